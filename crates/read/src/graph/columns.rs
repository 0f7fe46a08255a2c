//! The columns of an edge list: which are the two nodes, and what the others are called.

use itertools::Itertools;

use super::attributes::is_ignored;
use crate::Hints;
use crate::header::{Row, is_unnamed};
use crate::refusal::{Parsed, flaw};

/// The names of each node's column. A name beats those in the groups after its own.
const TAILS: [&[&str]; 3] =
    [&["from"], &["source"], &["src", "parent", "tail", "origin", "position", "state", "node"]];
const HEADS: [&[&str]; 3] =
    [&["to"], &["target"], &["dst", "dest", "destination", "child", "head", "next", "successor"]];

pub(super) struct Columns<'a> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The places and the names of the columns that hold attributes.
    pub(super) others: Vec<(usize, &'a str)>,
    pub(super) width: usize,
}

impl<'a> Columns<'a> {
    /// Those of a list with no header.
    pub(super) fn implied(hints: &'a Hints) -> Self {
        let from = usize::from(hints.index);
        Self { from, to: from + 1, others: vec![(from + 2, hints.gain_name())], width: from + 3 }
    }

    pub(super) fn under(header: &Row<'a>, hints: &Hints) -> Parsed<'a, Self> {
        let names = header.names().collect_vec();
        let only = |known| match best_matches(&names, known, hints)[..] {
            [at] => Ok(at),
            _ => flaw(
                header.text,
                "two columns could hold the same node; call the right ones from and to",
            ),
        };
        let (from, to) = (only(TAILS)?, only(HEADS)?);
        // Row numbers come first, and any later column with no name may hold anything.
        let is_index =
            |at: usize| at < from.min(to) && (is_unnamed(names[at]) || at == 0 && hints.index);
        let others = names
            .iter()
            .copied()
            .enumerate()
            .filter(|&(at, _)| at != from && at != to && !is_index(at));
        Ok(Self { from, to, others: others.collect(), width: names.len() })
    }
}

pub(super) fn are_header(names: &[&str], hints: &Hints) -> bool {
    [TAILS, HEADS].into_iter().all(|known| !best_matches(names, known, hints).is_empty())
}

pub(super) fn names_a_node(name: &str) -> bool {
    [TAILS, HEADS].into_iter().any(|known| precedence(name, known).is_some())
}

fn best_matches(names: &[&str], known: [&[&str]; 3], hints: &Hints) -> Vec<usize> {
    let heeded = names.iter().enumerate().filter(|(_, name)| !is_ignored(name, hints));
    let matches = heeded.filter_map(|(at, name)| Some((precedence(name, known)?, at)));
    matches.min_set_by_key(|&(precedence, _)| precedence).into_iter().map(|(_, at)| at).collect()
}

/// `From Node` and `from_id` are `from` too, but `next_player` is not `next`.
fn precedence(name: &str, known: [&[&str]; 3]) -> Option<(usize, bool)> {
    let name = name.replace([' ', '_', '-', '.', '#'], "").to_lowercase();
    let endings = ["", "node", "id", "nodeid", "state", "position", "vertex", "name"];
    endings.into_iter().find_map(|ending| {
        let stem = name.strip_suffix(ending)?;
        Some((known.iter().position(|group| group.contains(&stem))?, !ending.is_empty()))
    })
}
