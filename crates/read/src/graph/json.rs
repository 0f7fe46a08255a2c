//! Graphs in JSON: adjacency lists such as `{"a": ["b", {"to": "c", "gain": 2}], "c": "won"}`, an
//! array of such lists for nodes numbered from 0, pairs, or networkx's node-link form.

use itertools::Itertools;

use super::Builder;
use super::attributes::{Attribute, EdgeMarks, NodeMarks};
use super::columns::are_header;
use crate::doubt::Doubt;
use crate::json::{Fields, distinct_fields, field, fields, items, text};
use crate::number::{integer, whole_number};
use crate::refusal::{Parsed, flaw, quote};
use crate::{Hint, Hints};

pub(super) fn read<'a>(json: &'a str, builder: &mut Builder<'_, 'a>) -> Parsed<'a, ()> {
    // For the slices that the text is taken apart into.
    builder.reader.charge(32 * json.matches(',').count())?;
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
        _ => {
            doubt_lists(json, &object, builder.reader.hints)?;
            builder.lists(&object)
        }
    }
}

/// Hands `take` the fields of an object, but for those that are `known`.
fn attributes<'a>(
    object: &Fields<'a>,
    known: &[&str],
    mut take: impl FnMut(&Attribute<'_, 'a>) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    object.iter().filter(|(key, _)| !known.contains(&&**key)).try_for_each(|&(ref key, at)| {
        let value = if at == "null" { "".into() } else { text(at)? };
        take(&Attribute { key, value: &value, at, is_column: false })
    })
}

fn required<'a>(object: &Fields<'a>, name: &str, at: &'a str) -> Parsed<'a, &'a str> {
    field(object, name).map_or_else(|| flaw(at, format!("the field {name} is missing")), Ok)
}

/// Lists that are all of one length leave the game no end, and are more likely something else.
fn doubt_lists<'a>(json: &'a str, lists: &Fields<'a>, hints: &Hints) -> Parsed<'a, ()> {
    if hints.adjacency {
        return Ok(());
    }
    let rows = || lists.iter().map(|(_, moves)| items(moves).unwrap_or_default());
    let is_number = |cell: &&str| cell.parse::<f64>().is_ok();
    let is_name = |cell: &&str| !cell.starts_with(['{', '[']);
    let length = rows().map(|row| row.len()).all_equal_value().unwrap_or(0);
    let is_square =
        length == lists.len() && length > 1 && rows().flatten().all(|it| is_number(&it));
    let names = lists.iter().take(5).map(|(name, _)| &**name).collect_vec();

    if is_square && length > 2 && rows().any(|row| !row.iter().all_unique()) {
        Doubt::Matrix.at(json)
    } else if json.starts_with('[')
        && (2..=3).contains(&length)
        && rows().all(|row| row[..2].iter().all(is_name))
    {
        Doubt::Pairs.at(json)
    } else if is_square || length > 0 && names.len() <= 4 && are_header(&names, hints) {
        Doubt::Matrix.at(json)
    } else {
        Ok(())
    }
}

impl<'a> Builder<'_, 'a> {
    fn array(&mut self, json: &'a str) -> Parsed<'a, ()> {
        let rows = items(json)?;
        if self.reader.hints.pairs {
            return rows.into_iter().try_for_each(|pair| self.pair(pair));
        }
        if let Some(other) = rows.iter().find(|row| !row.starts_with(['[', '"'])) {
            return flaw(
                other,
                "an array holds a list of moves for each node; nested lists of values are the game tree",
            );
        }
        let lists =
            rows.into_iter().enumerate().map(|(node, moves)| (node.to_string().into(), moves));
        let lists: Fields<'_> = lists.collect();
        doubt_lists(json, &lists, self.reader.hints)?;
        self.lists(&lists)?;
        let is_listed = |name: &str| {
            name.parse()
                .is_ok_and(|node: usize| lists.get(node).is_some_and(|(own, _)| own == name))
        };
        let mut names = (0..self.list.node_count()).map(|node| self.list.name(node));
        let Some(name) = names.find(|name| !is_listed(name)) else { return Ok(()) };
        let cause = format!(
            "an array holds the moves of nodes 0 to {}, so there is no node {}; for named nodes write {{\"a\": [\"b\"]}}",
            lists.len() - 1,
            quote(name)
        );
        flaw(json, cause)
            .map_err(|flaw| flaw.or_give([Hint::On("pairs")], "if the lists are edges"))
    }

    fn lists(&mut self, lists: &Fields<'a>) -> Parsed<'a, ()> {
        let hints = self.reader.hints;
        let numbers_are_nodes =
            hints.adjacency || lists.iter().any(|(name, _)| name.parse::<f64>().is_ok());
        let mut is_listed = Vec::new();
        for &(ref name, entry) in lists {
            let from = self.node(name, entry)?;
            is_listed.resize(self.list.node_count(), false);
            if std::mem::replace(&mut is_listed[from], true) && !hints.merge_names {
                return flaw(entry, format!("node {} has two lists; join them", quote(name)));
            }
            for mv in self.entry(from, entry)? {
                if !numbers_are_nodes
                    && !mv.starts_with(['"', '{', '['])
                    && mv.parse::<f64>().is_ok()
                {
                    return Doubt::Leaves.at(mv);
                }
                let object = if mv.starts_with('{') { distinct_fields(mv)? } else { Vec::new() };
                let to = self.named(field(&object, "to").unwrap_or(mv))?;
                self.edge(from, to, self.edge_marks(&object, &["to"])?)?;
            }
        }
        Ok(())
    }

    /// Marks a node as its entry says, and returns its moves.
    fn entry(&mut self, node: usize, entry: &'a str) -> Parsed<'a, Vec<&'a str>> {
        if entry.starts_with('[') {
            return items(entry);
        } else if !entry.starts_with('{') {
            let hints = Hints { no_thousands: true, ..Hints::default() };
            let marks = NodeMarks::of_word(&text(entry)?, entry, &hints)?;
            return self.mark(node, marks, entry).map(|()| Vec::new());
        }
        let object = distinct_fields(entry)?;
        let is_known = |key: &str| ["moves", "player", "value", "outcome"].contains(&key);
        if !object.is_empty() && !object.iter().any(|(key, _)| is_known(key)) {
            return flaw(entry, "a node needs a list of moves, as in {\"a\": [\"b\"]}");
        }
        self.mark(node, self.node_marks(&object, &["moves"])?, entry)?;
        field(&object, "moves").map_or(Ok(Vec::new()), items)
    }

    fn pair(&mut self, pair: &'a str) -> Parsed<'a, ()> {
        let (from, to, marks) = match items(pair)?[..] {
            [from, to] => (from, to, EdgeMarks::default()),
            [from, to, object] if object.starts_with('{') => {
                (from, to, self.edge_marks(&distinct_fields(object)?, &[])?)
            }
            [from, to, gain] => {
                (from, to, EdgeMarks { gain: Some(Some(integer(gain, true)?)), again: None })
            }
            _ => return flaw(pair, "an edge is [from, to] or [from, to, gain]"),
        };
        let (from, to) = (self.named(from)?, self.named(to)?);
        self.edge(from, to, marks)
    }

    fn node_link(&mut self, graph: &Fields<'a>, nodes: &'a str, edges: &'a str) -> Parsed<'a, ()> {
        let hints = self.reader.hints;
        let lists =
            |names: &'static [&str]| graph.iter().filter(|(key, _)| names.contains(&&**key));
        if let Some((_, at)) = lists(&["edges", "links"]).nth(1).or(lists(&["nodes"]).nth(1)) {
            return flaw(at, "the graph has two such lists; join them");
        }
        let known = ["directed", "multigraph", "graph", "nodes", "edges", "links"];
        attributes(graph, &known, |it| it.pass_over(hints))?;
        attributes(&fields(field(graph, "graph").unwrap_or("{}"))?, &[], |it| it.pass_over(hints))?;

        for at in items(nodes)? {
            let object = distinct_fields(at)?;
            let known = self.list.node_count();
            let node = self.named(required(&object, "id", at)?)?;
            if node < known && !hints.merge_names {
                return flaw(at, format!("two nodes are called {}", quote(self.list.name(node))));
            }
            self.mark(node, self.node_marks(&object, &["id"])?, at)?;
        }
        for at in items(edges)? {
            let object = distinct_fields(at)?;
            let from = self.named(required(&object, "source", at)?)?;
            let to = self.named(required(&object, "target", at)?)?;
            self.edge(from, to, self.edge_marks(&object, &["source", "target"])?)?;
        }
        Ok(())
    }

    fn node_marks(&self, object: &Fields<'a>, known: &[&str]) -> Parsed<'a, NodeMarks> {
        let mut marks = NodeMarks::default();
        attributes(object, known, |it| marks.take(it, self.reader.hints))?;
        Ok(marks)
    }

    fn edge_marks(&self, object: &Fields<'a>, known: &[&str]) -> Parsed<'a, EdgeMarks> {
        let mut marks = EdgeMarks::default();
        attributes(object, known, |it| marks.take(it, self.reader.hints))?;
        Ok(marks)
    }

    /// The node that a string or a whole number names.
    fn named(&mut self, value: &'a str) -> Parsed<'a, usize> {
        if value.starts_with('"') {
            return self.node(&text(value)?, value);
        }
        match whole_number(value, true) {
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
