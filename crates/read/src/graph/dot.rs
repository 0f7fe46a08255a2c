//! Graphviz's DOT language: `digraph { a -> {b c} [gain=2]; c [outcome=won] }`.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use itertools::{Itertools, iproduct};
use smallvec::{SmallVec, smallvec};

use super::Builder;
use super::attributes::{Attribute, EdgeMarks, NodeMarks};
use super::dot_tokens::{Token, next_token};
use crate::refusal::{Parsed, flaw, quote};

/// How deep subgraphs may nest.
const NESTING: usize = 100;

/// Whether the text opens as DOT does: `[strict] (di)graph [name] {`.
pub(super) fn is_dot(mut text: &str) -> bool {
    let opening = std::iter::from_fn(|| next_token(&mut text).ok()).take(4).collect_vec();
    opening.iter().take(2).any(|token| token.is("digraph") || token.is("graph"))
        && opening.iter().any(|token| token.is("{"))
        || opening.first().is_some_and(|token| token.is("digraph"))
}

pub(super) fn read<'a>(mut text: &'a str, builder: &mut Builder<'_, 'a>) -> Parsed<'a, ()> {
    let graph = Graph { subgraphs: vec![Subgraph::default()], ..Graph::default() };
    let mut parser =
        Parser { token: next_token(&mut text)?, rest: text, graph, open: Vec::new(), builder };
    parser.graph.strict = parser.eat("strict")?;
    if !parser.eat("digraph")? {
        let why = "moves have a direction, so the graph must be a digraph, with a -> b for a move";
        return flaw(parser.token.text, why);
    }
    if !parser.token.is("{") {
        parser.name()?;
    }
    parser.block(0)?;
    parser.eat(";")?;
    if !parser.token.text.is_empty() {
        return flaw(parser.token.text, "there is more after the end of the graph");
    }
    let Graph { edges, marks, .. } = parser.graph;
    marks.into_iter().try_for_each(|(node, marks)| builder.mark(node, marks, text))?;
    edges.into_iter().try_for_each(|(from, to, marks)| builder.edge(from, to, marks))
}

/// The graph so far. A later statement may still change any node or edge of it.
#[derive(Default)]
struct Graph<'a> {
    strict: bool,
    marks: HashMap<usize, NodeMarks>,
    edges: Vec<(usize, usize, EdgeMarks)>,
    /// The edges that can be named again: by their key, or in a strict graph by their nodes.
    known: HashMap<(usize, usize, Option<Cow<'a, str>>), usize>,
    /// The first is the graph itself.
    subgraphs: Vec<Subgraph>,
    /// Subgraphs by their parent and their name.
    named: HashMap<(usize, Cow<'a, str>), usize>,
}

/// Its nodes, and what its own `edge [...]` and `node [...]` have set. All last if it is reopened.
#[derive(Default)]
struct Subgraph {
    nodes: BTreeSet<usize>,
    edge: EdgeMarks,
    node: NodeMarks,
}

/// Nearly always one.
type Nodes = SmallVec<[usize; 2]>;

/// What stands on one side of an arrow.
enum Side {
    Nodes(Nodes),
    Subgraph(usize),
}

struct Parser<'b, 'r, 'a> {
    token: Token<'a>,
    rest: &'a str,
    graph: Graph<'a>,
    /// The subgraphs around the token, the innermost last.
    open: Vec<usize>,
    builder: &'b mut Builder<'r, 'a>,
}

impl<'a> Parser<'_, '_, 'a> {
    fn advance(&mut self) -> Parsed<'a, ()> {
        next_token(&mut self.rest).map(|token| self.token = token)
    }

    fn eat(&mut self, text: &str) -> Parsed<'a, bool> {
        if self.token.is(text) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected<T>(&self, what: &str) -> Parsed<'a, T> {
        let at = self.token.text;
        let found = if at.is_empty() { "the end of the file".into() } else { quote(at) };
        flaw(at, format!("expected {what}, but found {found}"))
    }

    fn name(&mut self) -> Parsed<'a, Cow<'a, str>> {
        let Some(name) = self.token.name.take() else { return self.expected("a name") };
        self.advance().map(|()| name)
    }

    /// The open subgraphs from the innermost, whose defaults come first.
    fn scopes(&self) -> impl Iterator<Item = &Subgraph> {
        self.open.iter().rev().map(|&open| &self.graph.subgraphs[open])
    }

    /// `{ statements }`.
    fn block(&mut self, subgraph: usize) -> Parsed<'a, ()> {
        if self.open.len() > NESTING {
            return flaw(
                self.token.text,
                format!("subgraphs may nest {NESTING} deep; flatten them"),
            );
        }
        if !self.eat("{")? {
            return self.expected("{");
        }
        let hints = self.builder.reader.hints;
        self.open.push(subgraph);
        while !self.eat("}")? {
            if self.token.text.is_empty() {
                return self.expected("}");
            } else if self.eat("edge")? {
                let (marks, _) = self.edge_marks()?;
                let own = &mut self.graph.subgraphs[subgraph];
                own.edge = marks.or(own.edge);
            } else if self.eat("node")? {
                let marks = self.node_marks()?;
                let own = &mut self.graph.subgraphs[subgraph];
                own.node = marks.or(own.node);
            } else if self.eat("graph")? {
                self.attributes(|attribute| attribute.pass_over(hints))?;
            } else if self.token.name.is_some() && next_token(&mut { self.rest })?.is("=") {
                self.attribute(|attribute| attribute.pass_over(hints))?;
            } else if !self.eat(";")? {
                self.statement()?;
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Some nodes, a subgraph, or a chain of edges.
    fn statement(&mut self) -> Parsed<'a, ()> {
        let mut chain: SmallVec<[Side; 2]> = smallvec![self.side()?];
        while self.eat("->")? {
            chain.push(self.side()?);
        }
        let at = self.token.text;
        if self.token.is("--") {
            return flaw(at, "moves have a direction; write -> for a move");
        }
        if let [side] = &chain[..] {
            return match (side, self.node_marks()?) {
                (Side::Nodes(nodes), marks) => {
                    nodes.iter().try_for_each(|&node| self.mark(node, marks))
                }
                (_, marks) if marks == NodeMarks::default() => Ok(()),
                _ => flaw(at, "Graphviz ignores attributes after a }; write a, b [outcome=won]"),
            };
        }
        let (marks, key) = self.edge_marks()?;
        let nodes = chain.into_iter().map(|side| match side {
            Side::Nodes(nodes) => nodes,
            Side::Subgraph(subgraph) => {
                self.graph.subgraphs[subgraph].nodes.iter().copied().collect()
            }
        });
        for (tails, heads) in nodes.collect::<SmallVec<[Nodes; 2]>>().iter().tuple_windows() {
            iproduct!(tails, heads)
                .try_for_each(|(&from, &to)| self.edge(from, to, marks, key.clone(), at))?;
        }
        Ok(())
    }

    /// Makes an edge with the defaults, or changes the one that is named again.
    fn edge(
        &mut self,
        from: usize,
        to: usize,
        marks: EdgeMarks,
        key: Option<Cow<'a, str>>,
        at: &'a str,
    ) -> Parsed<'a, ()> {
        let with_defaults = self.scopes().fold(marks, |marks, scope| marks.or(scope.edge));
        let Graph { strict, edges, known, .. } = &mut self.graph;
        let name = (from, to, key);
        if let Some(&edge) = known.get(&name) {
            edges[edge].2 = marks.or(edges[edge].2);
            return self.builder.reader.charge(0);
        }
        if *strict && known.insert((from, to, None), edges.len()).is_some() {
            return flaw(
                at,
                "a strict graph joins two nodes only once, so this edge can have no new key",
            );
        }
        let is_known = *strict || name.2.is_some();
        known.extend(is_known.then_some((name, edges.len())));
        edges.push((from, to, with_defaults));
        self.builder.reader.charge(if is_known { 200 } else { 48 })
    }

    /// A subgraph, or nodes with commas between them.
    fn side(&mut self) -> Parsed<'a, Side> {
        if self.eat("subgraph")? || self.token.is("{") {
            let parent = self.open[self.open.len() - 1];
            let fresh = self.graph.subgraphs.len();
            let name = if self.token.is("{") { None } else { Some(self.name()?) };
            let subgraph =
                name.map_or(fresh, |name| *self.graph.named.entry((parent, name)).or_insert(fresh));
            if subgraph == fresh {
                self.builder.reader.charge(200)?;
                self.graph.subgraphs.push(Subgraph::default());
            }
            return self.block(subgraph).map(|()| Side::Subgraph(subgraph));
        }
        let mut nodes = Nodes::new();
        loop {
            let at = self.token.text;
            let name = self.name()?;
            let known = self.builder.list.node_count();
            let node = self.builder.node(&name, at)?;
            if node == known {
                let defaults =
                    self.scopes().fold(NodeMarks::default(), |it, scope| it.or(scope.node));
                self.mark(node, defaults)?;
            }
            for &open in &self.open[1..] {
                if self.graph.subgraphs[open].nodes.insert(node) {
                    self.builder.reader.charge(16)?;
                }
            }
            nodes.push(node);
            // A port says only where an edge is drawn.
            while self.eat(":")? {
                self.name()?;
            }
            if !self.eat(",")? {
                return Ok(Side::Nodes(nodes));
            }
        }
    }

    /// `key = value`.
    fn attribute(
        &mut self,
        take: impl FnOnce(&Attribute<'_, 'a>) -> Parsed<'a, ()>,
    ) -> Parsed<'a, ()> {
        let at = self.token.text;
        let key = self.name()?;
        let value = if self.eat("=")? { self.name()? } else { "true".into() };
        take(&Attribute { key: &key, value: &value, at, is_column: false })
    }

    fn attributes(
        &mut self,
        mut take: impl FnMut(&Attribute<'_, 'a>) -> Parsed<'a, ()>,
    ) -> Parsed<'a, ()> {
        while self.eat("[")? {
            while !self.eat("]")? {
                self.attribute(&mut take)?;
                let _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(())
    }

    /// The marks and the key in an edge's attributes.
    fn edge_marks(&mut self) -> Parsed<'a, (EdgeMarks, Option<Cow<'a, str>>)> {
        let mut marks = EdgeMarks::default();
        let mut key = None;
        let hints = self.builder.reader.hints;
        self.attributes(|attribute| {
            if attribute.key == "key" {
                key = Some(attribute.value.to_owned().into());
            }
            marks.take(attribute, hints)
        })?;
        Ok((marks, key))
    }

    fn node_marks(&mut self) -> Parsed<'a, NodeMarks> {
        let mut marks = NodeMarks::default();
        let hints = self.builder.reader.hints;
        self.attributes(|attribute| marks.take(attribute, hints))?;
        Ok(marks)
    }

    /// Puts `marks` over those that a node has.
    fn mark(&mut self, node: usize, marks: NodeMarks) -> Parsed<'a, ()> {
        if marks == NodeMarks::default() {
            return Ok(());
        }
        let own = self.graph.marks.entry(node).or_default();
        *own = marks.or(*own);
        self.builder.reader.charge(96)
    }
}
