//! Names that are more likely slips, or the marks of another notation.

use itertools::Itertools;

use super::Builder;
use crate::doubt::Doubt;
use crate::list::opens_list;
use crate::refusal::{Parsed, flaw, quote};
use crate::table::{SEPARATORS, unquoted};
use crate::words::is_missing;

impl<'a> Builder<'_, 'a> {
    /// The node that a cell of an edge list names. Its name is looked at when it is first met.
    pub(super) fn listed_node(&mut self, cell: &'a str, is_spaced: bool) -> Parsed<'a, usize> {
        let name = unquoted(cell);
        if self.reader.hints.exact_names {
            return self.node(&name, cell);
        }
        let known = self.list.node_count();
        match self.node(name.trim(), cell)? {
            node if node < known => Ok(node),
            _ if is_missing(name.trim()) || cell == "-" && !is_spaced => Doubt::Missing.at(cell),
            _ if !cell.starts_with('"') && is_punctuated(cell, is_spaced) => unlikely_name(cell),
            node => Ok(node),
        }
    }
}

pub(super) fn unlikely_name<T>(cell: &str) -> Parsed<'_, T> {
    let advice = "write one edge a line, each like the first, or put the name in quotes";
    flaw(cell, format!("{} is an unlikely name; {advice}", quote(cell)))
}

/// Whether a name holds what is more likely the punctuation of another notation, as the halves of
/// `step(p,q).` and the middle of `1 - 2` do.
fn is_punctuated(name: &str, is_spaced: bool) -> bool {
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
    let list = &builder.list;
    let text = builder.reader.text;
    let is_node = |part: &str| list.find(part.trim()).is_some();
    let doubt = |fewest: usize, has_form: fn(&str) -> bool, is_list: &dyn Fn(&str) -> bool| {
        let names = (0..list.node_count()).map(|node| list.name(node));
        match names.filter(|name| has_form(name) && is_list(name)).nth(fewest - 1) {
            Some(target) if !list.edges().iter().any(|edge| has_form(list.name(edge.from))) => {
                Doubt::Targets(target).at(text.matches(target).next().unwrap_or(text))
            }
            _ => Ok(()),
        }
    };
    doubt(1, opens_list, &|_| true)?;
    doubt(1, |name| name.contains(MARKS), &|name| name.split(MARKS).any(is_node))?;
    doubt(2, |name| name.contains(' '), &|name| name.split(' ').all(is_node))
}

/// Doubts `START`, `Start` or `start.` beside `start`. Boards such as `XOX` and `xox` are no words.
pub(super) fn doubt_spelling<'a>(builder: &Builder<'_, 'a>) -> Parsed<'a, ()> {
    let list = &builder.list;
    let text = builder.reader.text;
    for name in (0..list.node_count()).map(|node| list.name(node)) {
        let word = name.strip_suffix('.').unwrap_or(name);
        if word.len() < 4 || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            continue;
        }
        let lower = word.to_lowercase();
        let capitalised = word[..1].to_uppercase() + &lower[1..];
        let forms = [lower, capitalised, word.to_uppercase()];
        let is_word =
            forms[0].bytes().unique().count() >= 3 && forms.iter().any(|form| form == word);
        if let Some(other) =
            forms.iter().find(|&form| is_word && form != name && list.find(form).is_some())
        {
            return Doubt::Spelling(other).at(text.matches(name).next().unwrap_or(text));
        }
    }
    Ok(())
}
