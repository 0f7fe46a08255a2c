//! Graphviz's DOT language: `digraph { a -> {b c} [gain=2]; c [outcome=won] }`.

use std::borrow::Cow;

use itertools::{Itertools, iproduct};

use super::dot_tokens::{Kind, Token, next_token};
use super::{Builder, EdgeMarks, at, marks_an_end, outcome};
use crate::read::{Parsed, flaw, quote};

/// How deep subgraphs may nest.
const NESTING: usize = 100;

/// Whether the text opens as DOT does: `[strict] (di)graph [name] {`.
pub(super) fn is_dot(mut text: &str) -> bool {
    let opening = std::iter::from_fn(|| next_token(&mut text).ok()).take(4).collect_vec();
    opening.iter().take(2).any(|token| token.is("digraph") || token.is("graph"))
        && opening.iter().any(|token| token.is("{"))
        || opening.first().is_some_and(|token| token.is("digraph"))
}

pub(super) fn read<'a>(mut text: &'a str, builder: &mut Builder<'_>) -> Parsed<'a, ()> {
    let mut parser = Parser { token: next_token(&mut text)?, rest: text, builder };
    let (first, strict) = (parser.token.text, parser.eat("strict")?);
    if !parser.eat("digraph")? {
        return flaw(
            parser.token.text,
            "moves have a direction, so the graph must be a digraph, with a -> b for a move",
        );
    }
    if !parser.token.is("{") {
        parser.name()?;
    }
    parser.block(Defaults::default(), 0)?;
    parser.eat(";")?;
    if parser.token.kind != Kind::End {
        return flaw(parser.token.text, "there is more after the end of the graph");
    }
    let edges = builder.list.edges();
    if strict
        && edges.iter().any(|edge| edge.gain.is_some() || edge.again)
        && !edges.iter().map(|edge| (edge.from, edge.to)).all_unique()
    {
        return flaw(
            first,
            "a strict graph merges repeated edges, and here they may differ; write each edge once",
        );
    }
    Ok(())
}

/// What `edge [...]` and `node [...]` have set, until the end of the block.
#[derive(Clone, Default)]
struct Defaults<'a> {
    edge: EdgeMarks,
    end: Option<Cow<'a, str>>,
}

struct Attribute<'a> {
    key: Cow<'a, str>,
    value: Cow<'a, str>,
    place: &'a str,
}

struct Parser<'a, 'b, 'o> {
    token: Token<'a>,
    rest: &'a str,
    builder: &'b mut Builder<'o>,
}

impl<'a> Parser<'a, '_, '_> {
    fn advance(&mut self) -> Parsed<'a, ()> {
        next_token(&mut self.rest).map(|token| self.token = token)
    }

    fn eat(&mut self, text: &str) -> Parsed<'a, bool> {
        if self.token.is(text) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected<T>(&self, what: &str) -> Parsed<'a, T> {
        let found = if self.token.kind == Kind::End {
            "the end of the file".into()
        } else {
            quote(self.token.text)
        };
        flaw(self.token.text, format!("expected {what}, but found {found}"))
    }

    fn name(&mut self) -> Parsed<'a, Cow<'a, str>> {
        let Some(name) = self.token.name() else { return self.expected("a name") };
        self.advance().map(|()| name)
    }

    /// `{ statements }`. Returns the nodes named in it.
    fn block(&mut self, mut defaults: Defaults<'a>, depth: usize) -> Parsed<'a, Vec<usize>> {
        if depth > NESTING {
            return flaw(
                self.token.text,
                format!("subgraphs may nest {NESTING} deep; flatten them"),
            );
        }
        if !self.eat("{")? {
            return self.expected("{");
        }
        let mut nodes = Vec::new();
        while !self.eat("}")? {
            if self.token.kind == Kind::End {
                return self.expected("}");
            } else if self.eat("edge")? {
                self.edge_marks(&mut defaults.edge)?;
            } else if self.eat("node")? {
                defaults.end = self.end_mark()?.map(|mark| mark.value).or(defaults.end);
            } else if self.eat("graph")? {
                self.attributes()?;
            } else if !self.eat(";")? {
                let named = self.statement(&defaults, depth)?;
                nodes.extend(named.into_iter().filter(|_| depth > 0));
            }
        }
        Ok(nodes.into_iter().unique().collect())
    }

    /// A chain of edges, some nodes, or `key = value`. Returns the nodes named in it.
    fn statement(&mut self, defaults: &Defaults<'a>, depth: usize) -> Parsed<'a, Vec<usize>> {
        let place = self.token.text;
        if self.token.name().is_some() && next_token(&mut { self.rest })?.is("=") {
            self.advance()?;
            self.advance()?;
            return self.name().map(|_| Vec::new());
        }
        let mut chain = vec![self.nodes(defaults, depth)?];
        while self.eat("->")? {
            chain.push(self.nodes(defaults, depth)?);
        }
        if self.token.is("--") {
            return flaw(self.token.text, "moves have a direction; write -> for a move");
        }

        if let [nodes] = &chain[..] {
            if let Some(mark) = self.end_mark()? {
                nodes
                    .iter()
                    .try_for_each(|&node| at(mark.place, self.builder.end(node, &mark.value)))?;
            }
        } else {
            let mut marks = defaults.edge;
            self.edge_marks(&mut marks)?;
            for (&from, &to) in
                chain.iter().tuple_windows().flat_map(|(tails, heads)| iproduct!(tails, heads))
            {
                at(place, self.builder.edge(from, to, marks))?;
            }
        }
        Ok(chain.concat())
    }

    /// A subgraph, or nodes with commas between them.
    fn nodes(&mut self, defaults: &Defaults<'a>, depth: usize) -> Parsed<'a, Vec<usize>> {
        if self.eat("subgraph")? || self.token.is("{") {
            if !self.token.is("{") {
                self.name()?;
            }
            return self.block(defaults.clone(), depth + 1);
        }
        let mut nodes = Vec::new();
        loop {
            let (place, name, known) =
                (self.token.text, self.name()?, self.builder.list.node_count());
            let node = at(place, self.builder.node(&name))?;
            if let Some(word) = defaults.end.as_ref().filter(|_| node == known) {
                at(place, self.builder.end(node, word))?;
            }
            nodes.push(node);
            // A port says only where an edge is drawn.
            while self.eat(":")? {
                self.name()?;
            }
            if !self.eat(",")? {
                return Ok(nodes);
            }
        }
    }

    fn attributes(&mut self) -> Parsed<'a, Vec<Attribute<'a>>> {
        let mut attributes = Vec::new();
        while self.eat("[")? {
            while !self.eat("]")? {
                let (place, key) = (self.token.text, self.name()?);
                let value = if self.eat("=")? { self.name()? } else { "true".into() };
                attributes.push(Attribute { key, value, place });
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(attributes)
    }

    fn edge_marks(&mut self, marks: &mut EdgeMarks) -> Parsed<'a, ()> {
        self.attributes()?.iter().try_for_each(|attribute| {
            at(attribute.place, marks.set(&attribute.key, &attribute.value))
        })
    }

    fn end_mark(&mut self) -> Parsed<'a, Option<Attribute<'a>>> {
        let attributes = self.attributes()?;
        if let Some(gain) =
            attributes.iter().find(|attribute| attribute.key.eq_ignore_ascii_case("gain"))
        {
            return flaw(gain.place, "a gain belongs on an edge, not on a node");
        }
        let slip =
            |key: &str| strsim::damerau_levenshtein(key, "outcome") == 1 || outcome(key).is_some();
        if let Some(slip) = attributes.iter().find(|attribute| slip(&attribute.key.to_lowercase()))
        {
            return flaw(
                slip.place,
                "to mark an end, write outcome=won, outcome=lost or outcome=drawn",
            );
        }
        Ok(attributes.into_iter().rfind(|attribute| marks_an_end(&attribute.key)))
    }
}
