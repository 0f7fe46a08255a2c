//! A game graph from DOT, an edge list or JSON adjacency lists.

mod dot;
mod dot_tokens;
mod edges;
mod json;

use optiplay_core::{EdgeList, Error, GraphEdge, Options, Outcome, Progress, Reservation};

use super::number::whole_number;
use super::{Hints, Parsed, flaw, quote};

/// The meaning of a column or attribute, or why it has none.
type Meaning<T> = Result<T, String>;

/// Collects nodes and edges within the limits.
pub(crate) struct Builder<'o> {
    pub(crate) list: EdgeList,
    pub(crate) memory: Reservation,
    /// The limit that stopped the reading, if one did.
    pub(crate) stopped: Option<Error>,
    options: &'o Options,
}

impl<'o> Builder<'o> {
    pub(crate) fn new(options: &'o Options) -> Result<Self, Error> {
        Ok(Self { list: EdgeList::new(), memory: options.reserve(0)?, stopped: None, options })
    }

    fn charge(&mut self, bytes: usize) -> Meaning<()> {
        let edges = self.list.edges().len() as u64;
        let paused = if edges % 4096 == 4095 {
            self.options.checkpoint(Progress::new(edges, "edges read"))
        } else {
            Ok(())
        };
        paused
            .and_then(|()| self.memory.grow(bytes as u64))
            .map_err(|limit| self.stopped.insert(limit).to_string())
    }

    fn node(&mut self, name: &str) -> Meaning<usize> {
        let count = self.list.node_count();
        let node = self.list.insert_node(name);
        if node == count {
            if name.trim().is_empty() || name.contains(char::is_control) {
                return Err(format!(
                    "{} cannot name a node: it is empty or holds a control character",
                    quote(name)
                ));
            }
            self.charge(name.len() + 128)?;
        }
        Ok(node)
    }

    fn edge(&mut self, from: usize, to: usize, marks: EdgeMarks) -> Meaning<()> {
        let mut edge = GraphEdge::new(from, to);
        (edge.gain, edge.again) = (marks.gain, marks.again);
        self.list.add_edge(edge);
        self.charge(64)
    }

    fn end(&mut self, node: usize, word: &str) -> Meaning<()> {
        let Some(outcome) = outcome(word) else {
            return Err(format!("{} is no outcome; write won, lost or drawn", quote(word)));
        };
        if self.list.end(node).is_some_and(|earlier| earlier != outcome) {
            return Err(format!("node {} is marked in two ways", quote(self.list.name(node))));
        }
        self.list.set_end(node, outcome);
        self.charge(32)
    }
}

/// What an edge says besides its two nodes.
#[derive(Clone, Copy, Default)]
struct EdgeMarks {
    gain: Option<i64>,
    again: bool,
}

impl EdgeMarks {
    /// Takes in a column or an attribute. One that is about drawing is passed over; one that may
    /// be meant as a gain is refused.
    fn set(&mut self, key: &str, value: &str) -> Meaning<()> {
        match key.to_lowercase().as_str() {
            "gain" | "again" if value.is_empty() => {
                return Err(format!("the {key} is empty; write 0"));
            }
            "gain" => {
                let gain =
                    whole_number(value).map_err(|flaw| format!("in the gain, {}", flaw.message))?;
                self.gain = Some(gain.try_into().map_err(|_| "the gain does not fit in 64 bits")?);
            }
            "again" => {
                self.again = match value.to_lowercase().as_str() {
                    "true" | "yes" | "1" => true,
                    "false" | "no" | "0" => false,
                    _ => return Err(format!("again must be true or false, not {}", quote(value))),
                }
            }
            other
                if ["score", "points", "value", "cost", "reward"].contains(&other)
                    || strsim::damerau_levenshtein(other, "gain") == 1 =>
            {
                return Err(format!(
                    "{} may be meant as the gain; call it gain, or take it out",
                    quote(key)
                ));
            }
            other if marks_an_end(other) && !value.is_empty() => {
                return Err("an outcome belongs on a node, not on an edge".into());
            }
            other if strsim::damerau_levenshtein(other, "again") == 1 => {
                return Err(format!("{} may be meant as again", quote(key)));
            }
            _ => {}
        }
        Ok(())
    }
}

fn outcome(word: &str) -> Option<Outcome> {
    match word.to_lowercase().as_str() {
        "win" | "won" => Some(Outcome::Win),
        "loss" | "lost" | "lose" => Some(Outcome::Loss),
        "draw" | "drawn" | "tie" => Some(Outcome::Draw),
        _ => None,
    }
}

fn marks_an_end(key: &str) -> bool {
    ["outcome", "result", "end", "terminal"].iter().any(|name| key.eq_ignore_ascii_case(name))
}

/// Gives a meaning's complaint its place.
fn at<T>(place: &str, meaning: Meaning<T>) -> Parsed<'_, T> {
    meaning.or_else(|message| flaw(place, message))
}

/// Reads a graph in whichever of the three formats the text is in.
pub(crate) fn read<'a>(text: &'a str, hints: &Hints, builder: &mut Builder<'_>) -> Parsed<'a, ()> {
    if dot::is_dot(text) {
        dot::read(text, builder)?;
    } else if text.trim_start().starts_with(['{', '[']) {
        json::read(text, builder)?;
    } else {
        edges::read(text, hints, builder)?;
    }
    if builder.list.node_count() == 0 { flaw(text, "the graph has no nodes") } else { Ok(()) }
}
