//! A game graph from DOT, an edge list or JSON.

mod attributes;
mod columns;
mod counts;
mod dot;
mod dot_tokens;
mod edge_line;
mod edges;
mod json;
mod names;

use std::borrow::Cow;

use itertools::Itertools;
use optiplay_core::{EdgeList, GraphEdge};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::doubt::Doubt;
use crate::lines::Lines;
use crate::refusal::{Parsed, flaw, quote};
use crate::{Hints, Reader};
use attributes::{EdgeMarks, NodeMarks};

/// Whether the text of a graph is neither DOT nor JSON.
pub fn is_edge_list(text: &str) -> bool {
    !dot::is_dot(text)
        && !Lines::new(text, &Hints::default())
            .peek()
            .is_some_and(|first| first.trim_start().starts_with(['{', '[']))
}

pub(crate) fn read<'a>(reader: &mut Reader<'a>) -> Parsed<'a, EdgeList> {
    let text = reader.text;
    let hints = reader.hints;
    let mut builder = Builder { list: EdgeList::new(), reader, untidy: FxHashMap::default() };
    if is_edge_list(text) {
        edges::read(&mut builder)?;
    } else if dot::is_dot(text) {
        dot::read(text, &mut builder)?;
    } else {
        json::read(Lines::new(text, &Hints::default()).remainder(), &mut builder)?;
    }
    if !hints.exact_names {
        names::doubt_spelling(&builder)?;
    }
    if let Some(name) =
        hints.gain.as_ref().filter(|name| *name != "gain" && !builder.list.has_gains())
    {
        return flaw(text, format!("no edge has a {} to take its gain from", quote(name)));
    }
    if builder.list.node_count() == 0 {
        return flaw(text, "the graph has no nodes");
    }
    Ok(builder.list)
}

/// Collects nodes and edges.
struct Builder<'r, 'a> {
    list: EdgeList,
    reader: &'r mut Reader<'a>,
    /// The nodes whose names are not tidy, by the tidy name.
    untidy: FxHashMap<String, usize>,
}

impl<'a> Builder<'_, 'a> {
    fn node(&mut self, name: &str, at: &'a str) -> Parsed<'a, usize> {
        let hints = self.reader.hints;
        let name = if hints.merge_names { tidy(name) } else { name.into() };
        let count = self.list.node_count();
        let node = self.list.insert_node(&name);
        if node < count {
            return Ok(node);
        }
        if name.trim().is_empty() || name.contains(char::is_control) {
            let why = "cannot name a node: it is empty or holds a control character";
            return flaw(at, format!("{} {why}", quote(&name)));
        }
        let tidy = tidy(&name);
        let mut twin = self.untidy.get(&*tidy).copied();
        if tidy != name {
            twin = twin.or(self.list.find(&tidy));
            self.reader.charge(tidy.len() + 96)?;
            self.untidy.insert(tidy.into_owned(), node);
        }
        match twin {
            Some(twin) if !hints.exact_names => Doubt::Twins(self.list.name(twin), &name).at(at),
            _ => self.reader.charge(name.len() + 128).map(|()| node),
        }
    }

    fn edge(&mut self, from: usize, to: usize, marks: EdgeMarks) -> Parsed<'a, ()> {
        let mut edge = GraphEdge::new(from, to);
        edge.gain = marks.gain.flatten();
        edge.again = marks.again.unwrap_or(false);
        self.list.add_edge(edge);
        self.reader.charge(64)
    }

    fn mark(&mut self, node: usize, marks: NodeMarks, at: &'a str) -> Parsed<'a, ()> {
        fn differ<T: PartialEq>(earlier: Option<T>, now: Option<T>) -> bool {
            earlier.is_some() && now.is_some() && earlier != now
        }
        let end = marks.end.flatten();
        let value = marks.value.flatten();
        let owner = marks.owner.flatten();
        let list = &mut self.list;
        if differ(list.end(node), end)
            || differ(list.value(node), value)
            || differ(list.owner(node), owner)
        {
            return flaw(at, format!("node {} is marked in two ways", quote(list.name(node))));
        }
        let marked = [
            end.map(|end| list.set_end(node, end)),
            value.map(|value| list.set_value(node, value)),
            owner.map(|owner| list.set_owner(node, owner)),
        ];
        self.reader.charge(48 * marked.iter().flatten().count())
    }
}

/// A name as it looks: in one Unicode form, with single spaces, and `2` for pandas's `2.0`.
fn tidy(name: &str) -> Cow<'_, str> {
    const INVISIBLE: [char; 4] = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];
    if name.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'.') {
        return name.into();
    }
    let normal: String = name.nfkc().filter(|c| !INVISIBLE.contains(c)).collect();
    let spaced = normal.split_whitespace().join(" ");
    let whole = spaced.trim_end_matches('0').strip_suffix('.');
    whole.filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(&spaced).to_owned().into()
}
