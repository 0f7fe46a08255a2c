//! Names in an edge list that are more likely the marks of another notation.

use super::Builder;
use crate::doubt::Doubt;
use crate::list::opens_list;
use crate::refusal::{Parsed, flaw, quote};
use crate::table::SEPARATORS;

pub(super) fn unlikely_name<T>(cell: &str) -> Parsed<'_, T> {
    let advice = "write one edge a line, each like the first, or put the name in quotes";
    flaw(cell, format!("{} is an unlikely name; {advice}", quote(cell)))
}

/// Whether a name holds what is more likely the punctuation of another notation, as the halves of
/// `step(p,q).` and the middle of `1 - 2` do.
pub(super) fn is_punctuated(name: &str, is_spaced: bool) -> bool {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return false;
    }
    let is_unbalanced =
        |[open, close]: [char; 2]| name.matches(open).count() != name.matches(close).count();
    let is_among_spaces = name.contains(SEPARATORS)
        || ["-", "--", ">", "=>", "=", "|"].contains(&name)
        || name.starts_with(['#', '{'])
        || name.ends_with(':')
        || name.len() > 1 && name.ends_with('-');
    [['(', ')'], ['[', ']'], ['{', '}']].into_iter().any(is_unbalanced)
        || name.matches('"').count() % 2 == 1
        || ["->", "→", "<-", "←", " -- ", " #"].iter().any(|mark| name.contains(mark))
        || is_spaced && is_among_spaces
}

/// Doubts a target such as `['b', 'c']` or `b;c`, if no source is written so.
pub(super) fn doubt_targets<'a>(builder: &Builder<'_, 'a>) -> Parsed<'a, ()> {
    const MARKS: [char; 3] = [',', ';', '|'];
    let (list, text) = (&builder.list, builder.reader.text);
    let is_node = |part: &str| list.find(part.trim()).is_some();
    let doubt = |has_form: fn(&str) -> bool, is_list: &dyn Fn(&str) -> bool| {
        let mut names = (0..list.node_count()).map(|node| list.name(node));
        match names.find(|name| has_form(name) && is_list(name)) {
            Some(target) if !list.edges().iter().any(|edge| has_form(list.name(edge.from))) => {
                Doubt::Targets(target).at(text.matches(target).next().unwrap_or(text))
            }
            _ => Ok(()),
        }
    };
    doubt(opens_list, &|_| true)?;
    doubt(|name| name.contains(MARKS), &|name| name.split(MARKS).any(is_node))?;
    doubt(|name| name.contains(' '), &|name| name.split(' ').all(is_node))
}
