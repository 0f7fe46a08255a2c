//! Lists with names: the fields of a JSON object, and the input of a LeetCode example.

use itertools::Itertools;

use crate::doubt::Doubt;
use crate::json::{self, Fields};
use crate::lines::Lines;
use crate::list::{closing, never_closed, split_label};
use crate::number::word;
use crate::refusal::{Parsed, flaw, offset, quote};
use crate::table::bare;
use crate::words::{is_space, is_value};
use crate::{Hint, Hints};

/// The text of an example up to its `Output:`, or else the whole text.
pub(crate) fn without_output(text: &str) -> Parsed<'_, &str> {
    let starts = |text: &str, heading: &str| {
        let after = text.strip_prefix(heading).map(|it| it.trim_start_matches([' ', '\u{a0}']));
        after.is_some_and(|it| it.is_empty() || it.starts_with([':', '：', '\n', '\r']))
    };
    let top = &text[..text.floor_char_boundary(1000)];
    if !Lines::new(top, &Hints::default()).take(3).any(|line| starts(line, "Input")) {
        return Ok(text);
    }
    let find = |text: &str, heading: &str| {
        text.match_indices(heading).map(|(at, _)| at).find(|&at| starts(&text[at..], heading))
    };
    let (input, output) = text.split_at(find(text, "Output").unwrap_or(text.len()));
    match find(output, "Input") {
        Some(at) => flaw(word(&output[at..]), "here starts another example; keep one of them"),
        None => Ok(input.trim_end_matches(is_space)),
    }
}

/// `{"piles": ...`, and not the list `{"5", "3"}`.
pub(crate) fn is_object(text: &str) -> bool {
    let name = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    name.and_then(|name| name.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub(crate) fn has_names(text: &str) -> bool {
    is_object(text) || matches!(split_label(text), (Some(_), list) if closing(list).is_some())
}

/// The one list that a text with names holds, or that the hints pick.
pub(crate) fn only_list<'a>(text: &'a str, hints: &Hints) -> Parsed<'a, &'a str> {
    match &chosen(text, hints)?[..] {
        [(_, list)] => Ok(list),
        _ => flaw(text, "there are several lists here, where one is wanted")
            .map_err(|flaw| flaw.or_give([Hint::Text("column", "NAME".into())], "to pick one")),
    }
}

/// All the lists, in the order of the players.
pub(crate) fn lists<'a>(text: &'a str, hints: &Hints) -> Parsed<'a, Vec<&'a str>> {
    let fields = chosen(text, hints)?;
    let names = fields.iter().map(|(name, _)| name.to_lowercase()).collect_vec();
    if hints.column.is_none() && !names.contains(&String::new()) && !names.is_sorted() {
        return Doubt::Order(&names).at(text);
    }
    let inner = fields.into_iter().map(|(_, list)| bracketed(list));
    inner.flatten_ok().map_ok(|(_, list)| list).collect()
}

/// The fields that the hints name, in that order, or else those that are lists.
fn chosen<'a>(text: &'a str, hints: &Hints) -> Parsed<'a, Fields<'a>> {
    let fields = if is_object(text) { json::distinct_fields(text)? } else { bracketed(text)? };
    if let Some(names) = &hints.column {
        let named = |name: &str| {
            let called = fields.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name)).cloned();
            let refuse = |_| flaw(text, format!("there must be one list called {}", quote(name)));
            called.exactly_one().or_else(refuse)
        };
        return names.split(',').map(str::trim).map(named).collect();
    }
    let is_alone = fields.len() == 1;
    let (lists, others): (Fields<'_>, Fields<'_>) = fields
        .into_iter()
        .partition(|(_, value)| is_alone || closing(value).is_some() && !is_object(value));
    let is_remark =
        |value: &str| value == "null" || value.starts_with('"') && !is_value(bare(value));
    match others.iter().find(|(_, value)| !is_remark(value)) {
        _ if lists.is_empty() => flaw(text, "there is no list of numbers here"),
        Some((_, value)) => Doubt::Field(&lists.iter().map(|(name, _)| name).join(",")).at(value),
        None => Ok(lists),
    }
}

/// `a = [1,3], b = [2,1]`, where the names may be left out, and brackets may stand round it all.
fn bracketed(text: &str) -> Parsed<'_, Fields<'_>> {
    let whole = split_label(text).1;
    let inner = whole.strip_prefix('[').and_then(|it| it.strip_suffix(']')).map(str::trim);
    let mut rest = inner.filter(|inner| inner.starts_with('[')).unwrap_or(text);
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let (name, list) = split_label(rest);
        let Some(close) = closing(list) else {
            return flaw(word(list), "each list must stand in brackets, as in [1,3] [2,1]");
        };
        let Some(end) = list.find(close) else { return never_closed(list) };
        fields.push((name.unwrap_or_default().into(), &list[..=end]));
        rest = rest[offset(rest, list) + end + 1..]
            .trim_start_matches(|c| is_space(c) || c == ',' || c == ';');
    }
    Ok(fields)
}
