//! A game tree as nested lists, with numbers for its leaves: `[[3, 12], [2, 4]]`.

use optiplay_core::{EdgeList, GraphEdge};

use crate::doubt::Doubt;
use crate::list::{closing, is_group_of_thousands, never_closed, split_label};
use crate::number::{leading_number, narrow};
use crate::refusal::{Parsed, flaw, quote};
use crate::words::is_space;
use crate::{Reader, sheet};

const DEEPEST: usize = 500;

pub(crate) fn read<'a>(reader: &mut Reader<'a>) -> Parsed<'a, EdgeList> {
    let text = sheet::below_titles(reader.lines(), reader.hints)?.1.remainder();
    let (label, lists) = split_label(text);
    if label.is_some_and(|label| label.eq_ignore_ascii_case("min")) {
        return flaw(
            text,
            "MAX moves at the root; to let MIN begin, put the tree in one more pair of brackets",
        );
    }
    let mut tree = EdgeList::new();
    match node(reader, &mut tree, lists, 0)? {
        "" => Ok(tree),
        rest => flaw(rest, format!("{} follows the end of the tree", quote(rest))),
    }
}

/// Adds the subtree at the start of `text`, and returns what follows it.
fn node<'a>(
    reader: &mut Reader<'a>,
    tree: &mut EdgeList,
    text: &'a str,
    depth: usize,
) -> Parsed<'a, &'a str> {
    let own = tree.insert_node(&tree.node_count().to_string());
    reader.charge(256)?;
    let Some(close) = closing(text) else {
        let no_thousands = reader.hints.no_thousands;
        let (value, rest) = leading_number(text, no_thousands)?;
        let written = &text[..text.len() - rest.len()];
        if !no_thousands && is_group_of_thousands(",", written) {
            return Doubt::Thousands.at(written);
        }
        tree.set_value(own, narrow(value, written)?);
        return Ok(rest.trim_start_matches(is_space));
    };
    let mut rest = text[1..].trim_start_matches(is_space);
    if depth == DEEPEST {
        return flaw(
            text,
            format!("lists may nest {DEEPEST} deep; write a deeper tree as a graph"),
        );
    } else if rest.starts_with(close) {
        return flaw(text, "this list is empty, so it has no value; write a number for a leaf");
    }
    while !rest.starts_with(close) {
        if rest.is_empty() {
            return never_closed(text);
        }
        let child = tree.node_count();
        rest = node(reader, tree, rest, depth + 1)?;
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(is_space);
        tree.add_edge(GraphEdge::new(own, child));
    }
    Ok(rest[1..].trim_start_matches(is_space))
}
