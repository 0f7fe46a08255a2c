//! A game graph from DOT, an edge list or JSON.

mod counts;
mod dot;
mod dot_tokens;
mod edges;
mod header;
mod json;
mod marks;

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;
use optiplay_core::{EdgeList, Error, GraphEdge, Options, Outcome, Progress, Reservation};
use unicode_normalization::UnicodeNormalization;

use super::{Flaw, Parsed, Reading, flaw, quote};
use marks::Marks;

/// Reads a graph in whichever of the three formats the text is in.
pub(crate) fn read<'a>(reading: &mut Reading<'a>, budget: &mut Budget<'_>) -> Parsed<'a, EdgeList> {
    read_once(reading, budget).map_err(|flaw| {
        let is_list =
            !dot::is_dot(reading.text) && !is_json(reading.text) && budget.stopped.is_none();
        let names_a_flag = flaw.message.contains(" --");
        let advice = (is_list && !names_a_flag)
            .then(|| edges::advice(flaw.at, reading, budget.options))
            .flatten();
        flaw.advise(&advice.unwrap_or_default())
    })
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

fn read_once<'a>(reading: &mut Reading<'a>, budget: &mut Budget<'_>) -> Parsed<'a, EdgeList> {
    let text = reading.text;
    let mut builder =
        Builder { list: EdgeList::new(), reading, budget, untidy: HashMap::new(), twins: None };
    if dot::is_dot(text) {
        dot::read(text, &mut builder)?;
    } else if is_json(text) {
        json::read(text.trim(), &mut builder)?;
    } else {
        edges::read(&mut builder)?;
    }
    if let Some(name) = builder.reading.hints.gain.as_ref().filter(|name| *name != "gain")
        && !builder.list.has_gains()
    {
        return flaw(text, format!("no edge has a {} to take its gain from", quote(name)));
    }
    builder.reading.warnings.extend(builder.twins.map(|twins| twins.doubt));
    if builder.list.node_count() == 0 {
        flaw(text, "the graph has no nodes")
    } else {
        Ok(builder.list)
    }
}

/// The memory and the time that a graph may take.
pub(crate) struct Budget<'o> {
    pub(crate) memory: Reservation,
    /// The limit that stopped the reading, if one did.
    pub(crate) stopped: Option<Error>,
    options: &'o Options,
    charges: u64,
}

impl<'o> Budget<'o> {
    pub(crate) fn new(options: &'o Options) -> Result<Self, Error> {
        Ok(Self { memory: options.reserve(0)?, stopped: None, options, charges: 0 })
    }

    fn charge(&mut self, bytes: usize) -> Parsed<'static, ()> {
        self.charges += 1;
        let mut paid = self.memory.grow(bytes as u64);
        if self.charges.is_multiple_of(4096) {
            paid = paid
                .and(self.options.checkpoint(Progress::new(self.charges, "nodes and edges read")));
        }
        paid.or_else(|limit| flaw("", self.stopped.insert(limit).to_string()))
    }
}

/// Collects nodes and edges.
struct Builder<'a, 'b, 'o> {
    list: EdgeList,
    reading: &'b mut Reading<'a>,
    budget: &'b mut Budget<'o>,
    /// The nodes whose names are not tidy, by the tidy name.
    untidy: HashMap<String, usize>,
    twins: Option<Twins<'a>>,
}

/// The first two nodes that may be meant as one.
struct Twins<'a> {
    doubt: Flaw<'a>,
    are_numbers: bool,
}

impl<'a> Builder<'a, '_, '_> {
    fn node(&mut self, name: &str, at: &'a str) -> Parsed<'a, usize> {
        let hints = self.reading.hints;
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
            self.budget.charge(tidy.len() + 96)?;
            self.untidy.insert(tidy.into_owned(), node);
        }
        if let Some(twin) = twin.filter(|_| !hints.exact_names && self.twins.is_none()) {
            let names = format!("{} and {}", quote(self.list.name(twin)), quote(&name));
            let advice = "give --merge-names to make them one, or --exact-names";
            let doubt = Flaw { at, message: format!("{names} are two nodes; {advice}") };
            let are_numbers =
                [self.list.name(twin), &name].iter().all(|name| name.parse::<f64>().is_ok());
            self.twins = Some(Twins { doubt, are_numbers });
        }
        self.budget.charge(name.len() + 128).map(|()| node)
    }

    fn edge(&mut self, from: usize, to: usize, marks: Marks) -> Parsed<'a, ()> {
        let mut edge = GraphEdge::new(from, to);
        (edge.gain, edge.again) = (marks.gain.flatten(), marks.again.unwrap_or(false));
        self.list.add_edge(edge);
        self.budget.charge(64)
    }

    fn end(&mut self, node: usize, outcome: Outcome, at: &'a str) -> Parsed<'a, ()> {
        if self.list.end(node).is_some_and(|earlier| earlier != outcome) {
            return flaw(at, format!("node {} is marked in two ways", quote(self.list.name(node))));
        }
        self.list.set_end(node, outcome);
        self.budget.charge(32)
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
