//! Graphs in JSON: adjacency lists such as `{"a": ["b", {"to": "c", "gain": 2}], "c": "won"}`, an
//! array of such lists for nodes numbered from 0, pairs, or networkx's node-link form.

use std::collections::HashSet;

use itertools::Itertools;

use super::Builder;
use super::header::tail_and_head;
use super::marks::{self, Attribute, Marks};
use crate::read::json::{Fields, distinct_fields, field, fields, items, text};
use crate::read::number::whole_number;
use crate::read::{Parsed, flaw, quote};

pub(super) fn read<'a>(json: &'a str, builder: &mut Builder<'a, '_, '_>) -> Parsed<'a, ()> {
    // For the slices that the text is taken apart into.
    builder.budget.charge(32 * json.matches(',').count())?;
    if json.starts_with('[') {
        return builder.array(json);
    }
    let object = fields(json)?;
    let edges = field(&object, "edges").or(field(&object, "links"));
    let directed = field(&object, "directed").filter(|value| ["true", "false"].contains(value));
    match (field(&object, "nodes").zip(edges), directed) {
        (Some((nodes, edges)), Some("true")) => builder.node_link(&object, nodes, edges),
        (None, Some(at)) => flaw(at, "of networkx's forms of JSON, only node_link_data is read"),
        (Some((_, edges)), _) if directed.is_some() || edges.contains("\"source\"") => flaw(
            directed.unwrap_or(json),
            "moves have a direction, so the graph must say \"directed\": true",
        ),
        _ => builder.doubt_lists(json, &object).and_then(|()| builder.lists(&object)),
    }
}

impl<'a> Builder<'a, '_, '_> {
    fn array(&mut self, json: &'a str) -> Parsed<'a, ()> {
        let rows = items(json)?;
        if self.reading.hints.pairs {
            return rows.into_iter().try_for_each(|pair| self.pair(pair));
        }
        let lists =
            rows.into_iter().enumerate().map(|(node, moves)| (node.to_string(), moves)).collect();
        let advice = if is_pairs(&lists) { "; if these are edges, give --pairs" } else { "" };
        self.doubt_lists(json, &lists).map_err(|flaw| flaw.advise(advice))?;
        self.lists(&lists).map_err(|flaw| flaw.advise(advice))?;
        let is_listed = |name: &str| {
            name.parse()
                .is_ok_and(|node: usize| lists.get(node).is_some_and(|(own, _)| own == name))
        };
        match (0..self.list.node_count())
            .map(|node| self.list.name(node))
            .find(|name| !is_listed(name))
        {
            Some(name) => flaw(
                json,
                format!(
                    "an array holds the moves of nodes 0 to {}, so there is no node {}; for named nodes write {{\"a\": [\"b\"]}}{advice}",
                    lists.len() - 1,
                    quote(name)
                ),
            ),
            None => Ok(()),
        }
    }

    /// Lists that are all of one length leave the game no end, and are more likely something else.
    fn doubt_lists(&mut self, json: &'a str, lists: &Fields<'a>) -> Parsed<'a, ()> {
        let rows = || lists.iter().map(|(_, moves)| items(moves).unwrap_or_default());
        let length = rows().map(|row| row.len()).all_equal_value().unwrap_or(0);
        if self.reading.hints.adjacency || length == 0 {
            return Ok(());
        }
        let is_square =
            length == lists.len() && rows().flatten().all(|cell| cell.parse::<f64>().is_ok());
        let names = lists.iter().take(8).map(|(name, _)| name.clone()).collect_vec();
        let advice =
            "write a list of moves for each node, or give --adjacency if that is what they are";
        if is_square && length > 2 && rows().any(|row| !row.iter().all_unique()) {
            return flaw(json, format!("these lists look like a matrix; {advice}"));
        } else if json.starts_with('[') && is_pairs(lists) {
            let doubt = "these lists are read as each node's moves, but may be edges";
            self.reading.warn(json, format!("{doubt}; give --pairs or --adjacency"));
        } else if is_square || lists.len() <= 4 && tail_and_head(&names).is_some() {
            self.reading.warn(json, format!("these lists may be a matrix or a table; {advice}"));
        }
        Ok(())
    }

    fn lists(&mut self, lists: &Fields<'a>) -> Parsed<'a, ()> {
        let mut listed = HashSet::new();
        for &(ref name, moves) in lists {
            let from = self.node(name, moves)?;
            if !listed.insert(name) {
                return flaw(moves, format!("node {} has two lists; join them", quote(name)));
            } else if moves.starts_with('"') {
                let outcome = marks::outcome(&text(moves)?, moves);
                self.end(
                    from,
                    outcome.map_err(|flaw| flaw.advise(", or put moves in a list"))?,
                    moves,
                )?;
            } else if moves.starts_with('[') {
                items(moves)?.into_iter().try_for_each(|mv| self.listed_move(from, mv))?;
            } else {
                return flaw(
                    moves,
                    format!(
                        "node {} needs a list of moves, or \"won\", \"lost\" or \"drawn\"",
                        quote(name)
                    ),
                );
            }
        }
        Ok(())
    }

    fn listed_move(&mut self, from: usize, mv: &'a str) -> Parsed<'a, ()> {
        let object = if mv.starts_with('{') { distinct_fields(mv)? } else { Vec::new() };
        let known =
            ["to", "gain", "again", "label", self.reading.hints.gain.as_deref().unwrap_or("gain")];
        if let Some((key, at)) = object.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            return flaw(
                at,
                format!("a move has the fields to, gain, again and label, but not {}", quote(key)),
            );
        }
        let to = self.named(field(&object, "to").unwrap_or(mv))?;
        self.edge(from, to, self.marks(&object, &["to"])?)
    }

    fn pair(&mut self, pair: &'a str) -> Parsed<'a, ()> {
        let (from, to, marks) = match items(pair)?[..] {
            [from, to] => (from, to, Marks::default()),
            [from, to, object] if object.starts_with('{') => {
                (from, to, self.marks(&distinct_fields(object)?, &[])?)
            }
            [from, to, gain] => {
                (from, to, Marks { gain: Some(Some(marks::gain(gain, gain)?)), again: None })
            }
            _ => return flaw(pair, "an edge is [from, to] or [from, to, gain]"),
        };
        let (from, to) = (self.named(from)?, self.named(to)?);
        self.edge(from, to, marks)
    }

    fn node_link(&mut self, graph: &Fields<'a>, nodes: &'a str, edges: &'a str) -> Parsed<'a, ()> {
        if let Some((_, at)) =
            graph.iter().filter(|(key, _)| key == "edges" || key == "links").nth(1)
        {
            return flaw(at, "the graph has two lists of edges; join them");
        }
        let required = |object: &Fields<'a>, name, at| {
            field(object, name).map_or_else(|| flaw(at, format!("the field {name} is missing")), Ok)
        };
        for at in items(nodes)? {
            let (object, known) = (distinct_fields(at)?, self.list.node_count());
            let node = self.named(required(&object, "id", at)?)?;
            if node < known && !self.reading.hints.merge_names {
                return flaw(at, format!("two nodes are called {}", quote(self.list.name(node))));
            }
            for &(ref key, at) in object.iter().filter(|(_, value)| *value != "null") {
                if let Some(outcome) =
                    marks::end(&Attribute { key, value: &text(at)?, at })?.flatten()
                {
                    self.end(node, outcome, at)?;
                }
            }
        }
        for at in items(edges)? {
            let object = distinct_fields(at)?;
            let from = self.named(required(&object, "source", at)?)?;
            let to = self.named(required(&object, "target", at)?)?;
            self.edge(from, to, self.marks(&object, &["source", "target"])?)?;
        }
        Ok(())
    }

    fn marks(&self, object: &Fields<'a>, ends: &[&str]) -> Parsed<'a, Marks> {
        let mut marks = Marks::default();
        for &(ref key, at) in object.iter().filter(|(key, _)| !ends.contains(&key.as_str())) {
            marks.set(&Attribute { key, value: &text(at)?, at }, self.reading.hints)?;
        }
        Ok(marks)
    }

    /// The node that a string or a whole number names.
    fn named(&mut self, value: &'a str) -> Parsed<'a, usize> {
        if value.starts_with('"') {
            return self.node(&text(value)?, value);
        }
        match whole_number(value) {
            Ok(number) => self.node(&number.to_string(), value),
            Err(_) => flaw(
                value,
                format!(
                    "{} is no node; write a name, or for a move {{\"to\": name, \"gain\": 1}}",
                    quote(value)
                ),
            ),
        }
    }
}

fn is_pairs(lists: &Fields<'_>) -> bool {
    let is_name = |cell: &&str| !cell.starts_with(['{', '[']);
    let is_pair =
        |cells: Vec<&str>| (2..=3).contains(&cells.len()) && cells[..2].iter().all(is_name);
    lists.iter().all(|(_, moves)| items(moves).is_ok_and(is_pair))
}
