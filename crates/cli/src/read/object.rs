//! The rows that a JSON object holds: `{"piles": [5, 3, 4, 5]}`.

use itertools::Itertools;

use super::titles::holds_number;
use super::{Parsed, Reading, flaw, json, quote};

/// `{"piles": ...`, and not the list `{"5", "3"}`.
pub(super) fn is_object(text: &str) -> bool {
    let name = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    name.and_then(|name| name.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The fields of an object that `--column` names, in its order, or else those that are lists.
pub(super) fn lists_of<'a>(
    reading: &mut Reading<'a>,
    object: &'a str,
) -> Parsed<'a, json::Fields<'a>> {
    let fields = json::distinct_fields(object)?;
    if let Some(names) = &reading.hints.column {
        let named = |name: &str| match json::field(&fields, name) {
            Some(value) => Ok((name.to_owned(), value)),
            None => flaw(object, format!("there is no field {}", quote(name))),
        };
        return names.split(',').map(named).collect();
    }
    let alone = fields.len() == 1;
    let (lists, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|(_, value)| alone || value.starts_with('['));
    if lists.is_empty() {
        return flaw(object, "no field here holds a list");
    }
    let names = quote(&lists.iter().map(|(name, _)| name).join(","));
    if let Some((name, value)) = others.iter().find(|(_, value)| holds_number(value)) {
        reading.warn(
            value,
            format!(
                "{} is passed over; take it out, or with --input give --column {names}",
                quote(name)
            ),
        );
    } else if !lists.is_sorted_by_key(|(name, _)| name) {
        let doubt = "the lists are taken in this order, though JSON's fields have none";
        reading.warn(object, format!("{doubt}; with --input, --column {names} fixes one"));
    }
    Ok(lists)
}

pub(super) fn only_field<'a>(reading: &mut Reading<'a>, object: &'a str) -> Parsed<'a, &'a str> {
    match &lists_of(reading, object)?[..] {
        [(_, list)] => Ok(list),
        _ => flaw(object, "several fields here hold lists; with --input, pick one with --column"),
    }
}
