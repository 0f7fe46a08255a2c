//! The lines of an edge list that are no plain cells: `c = won`, `a -> b` and `a b {'gain': 2}`.

use itertools::Itertools;

use super::attributes::Attribute;
use crate::refusal::{Parsed, flaw};

const ARROWS: [&str; 2] = ["->", "→"];

/// Whether `text` is one name, in quotes or with none of the `marks` in it.
fn is_one_name(text: &str, marks: &[char]) -> bool {
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inner) => !inner.replace("\"\"", "").contains('"'),
        None => !text.contains(marks) && !text.contains('"'),
    }
}

/// The node and the word of `c = won`.
pub(super) fn split_mark(line: &str, separator: char) -> Option<(&str, &str)> {
    let (name, word) = line.rsplit_once('=')?;
    let name = name.trim();
    let word = word.trim_matches([' ', '\t', ',', ';']);
    let marks = [separator, '\t', ',', ';', '>', '→'];
    (is_one_name(name, &marks) && is_one_name(word, &marks)).then_some((name, word))
}

pub(super) fn split_arrow(line: &str) -> Option<(&str, &str)> {
    if !line.contains(['>', '→']) {
        return None;
    }
    let arrows = ARROWS.into_iter().flat_map(|arrow| line.match_indices(arrow));
    let mut splits = arrows.map(|(at, arrow)| (line[..at].trim(), line[at + arrow.len()..].trim()));
    splits.find(|(from, _)| is_one_name(from, &[]))
}

/// Splits `a b {'gain': 2}`, as networkx writes it, into the edge and the inside of the braces.
pub(super) fn split_dictionary(line: &str) -> (&str, Option<&str>) {
    let split = || {
        let (edge, inside) = line.strip_suffix('}')?.split_once('{')?;
        let edge = edge.strip_suffix([' ', '\t', ',', ';'])?;
        (inside.is_empty() || inside.starts_with(['\'', '"'])).then_some((edge, Some(inside)))
    };
    split().unwrap_or((line, None))
}

/// The items inside a Python dictionary. Each starts after a comma, with a name in quotes.
pub(super) fn dictionary(inside: &str) -> impl Iterator<Item = Parsed<'_, Attribute<'_, '_>>> {
    fn split_item(text: &str) -> Option<(&str, &str)> {
        let (key, rest) = text.trim_start().strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?;
        Some((key, rest.trim_start().strip_prefix(':')?))
    }
    let commas = inside.match_indices(',').map(|(at, _)| at + 1);
    let starts = [0].into_iter().chain(commas.filter(|&at| split_item(&inside[at..]).is_some()));
    let bounds = starts.chain((!inside.is_empty()).then_some(inside.len() + 1)).tuple_windows();
    bounds.map(|(start, end)| match split_item(&inside[start..end - 1]) {
        Some((key, value)) => {
            let value = value.trim_matches([' ', '\'', '"']);
            Ok(Attribute {
                key,
                value: if value == "None" { "" } else { value },
                at: key,
                is_column: false,
            })
        }
        None => flaw(inside, "write an attribute as 'gain': 2"),
    })
}
