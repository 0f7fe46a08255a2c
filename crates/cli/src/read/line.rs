//! A list of numbers as one types it: `5 3 4`, `5,3,4`, `[5, 3, 4]`, `piles = [5,3,4]`.

use super::number::{leading_number, word};
use super::records::SEPARATORS;
use super::{Hints, Parsed, flaw, quote};

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// The kinds of number that a position is made of.
pub(crate) trait Integer: TryFrom<i128> + Into<i128> + Copy {
    /// Why a number is not of this kind.
    fn refusal(number: i128) -> &'static str;
}

impl Integer for i64 {
    fn refusal(_: i128) -> &'static str {
        "this number does not fit in 64 bits"
    }
}

impl Integer for u64 {
    fn refusal(number: i128) -> &'static str {
        if number < 0 { "this number cannot be negative" } else { i64::refusal(number) }
    }
}

/// Where numbers go as they are read. It may refuse them, when a limit has been reached.
pub(crate) type Sink<'s, T> = &'s mut dyn FnMut(T) -> bool;

/// A sink that takes every number.
pub(super) fn collect<T>(numbers: &mut Vec<T>) -> impl FnMut(T) -> bool {
    |number| {
        numbers.push(number);
        true
    }
}

pub(super) fn opens_list(text: &str) -> bool {
    text.starts_with(BRACKETS.map(|(open, _)| open))
}

/// Reads one list, bracketed or not. If no `separator` is fixed yet, its first fixes it.
pub(super) fn list<'a, T: Integer>(
    text: &'a str,
    separator: &mut Option<char>,
    hints: &Hints,
    sink: Sink<'_, T>,
) -> Parsed<'a, ()> {
    let text = without_labels(unquoted(text.trim_matches(' ')));
    let rest = match bracketed(text, hints, sink)? {
        Some(rest) => rest.trim_start().trim_start_matches([';', ',']).trim_start(),
        None => items(text, None, separator, hints, sink)?,
    };
    if rest.is_empty() {
        Ok(())
    } else {
        flaw(rest, format!("{} follows the end of the list", quote(rest)))
    }
}

/// Reads several bracketed lists, which may stand in one more pair of brackets.
pub(super) fn lists<'a>(text: &'a str, hints: &Hints) -> Parsed<'a, Vec<Vec<i64>>> {
    let mut rest = without_labels(text.trim());
    if let Some(inner) = rest
        .strip_prefix('[')
        .and_then(|inner| inner.strip_suffix(']'))
        .filter(|inner| inner.trim_start().starts_with('['))
    {
        rest = inner.trim();
    }
    let mut lists = Vec::new();
    while !rest.is_empty() {
        let mut numbers = Vec::new();
        let Some(after) = bracketed(rest, hints, &mut collect(&mut numbers))? else {
            return flaw(word(rest), "each list must stand in brackets, as in [1,3] [2,1]");
        };
        if numbers.is_empty() {
            return flaw(word(rest), "this list is empty");
        }
        lists.push(numbers);
        rest = without_labels(after.trim_start().trim_start_matches([',', ';']).trim_start());
    }
    Ok(lists)
}

/// A whole list in one pair of quotes, as a spreadsheet saves a cell.
fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inner
        .filter(|inner| {
            !inner.is_empty() && !inner.contains('"') && inner.matches(',').count() != 1
        })
        .unwrap_or(text)
}

/// Drops `Input:` and `piles =` from the front.
pub(crate) fn without_labels(mut text: &str) -> &str {
    while text.starts_with(char::is_alphabetic) {
        let after_name = text
            .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
            .trim_start_matches(' ');
        let Some(rest) = after_name.strip_prefix(['=', ':']) else { break };
        text = rest.trim_start();
    }
    text
}

/// Reads a list in brackets and returns what follows, or `None` if `text` opens no bracket.
fn bracketed<'a, T: Integer>(
    text: &'a str,
    hints: &Hints,
    sink: Sink<'_, T>,
) -> Parsed<'a, Option<&'a str>> {
    let Some(&(open, close)) = BRACKETS.iter().find(|(open, _)| text.starts_with(*open)) else {
        return Ok(None);
    };
    match items(&text[1..], Some(close), &mut None, hints, sink)?.strip_prefix(close) {
        Some(rest) => Ok(Some(rest)),
        None => flaw(&text[..1], format!("this {open} is never closed by a {close}")),
    }
}

/// Reads numbers up to `close` or the end, and returns the text from there.
fn items<'a, T: Integer>(
    text: &'a str,
    close: Option<char>,
    separator: &mut Option<char>,
    hints: &Hints,
    sink: Sink<'_, T>,
) -> Parsed<'a, &'a str> {
    let at_end = |rest: &str| rest.is_empty() || close.is_some_and(|close| rest.starts_with(close));
    // LeetCode's `[100,200]` is two numbers, but `[100,200, 300]` is not so plain.
    let commas_may_group = !hints.no_thousands && (close.is_none() || text.contains(", "));
    let mut rest = if close.is_some() { text.trim_start() } else { text };
    let (mut is_first, mut after_space) = (true, true);
    while !at_end(rest) {
        if rest.starts_with(SEPARATORS) || rest.starts_with("\"\"") {
            return flaw(&rest[..1], "this cell is empty; write 0, or take the cell out");
        }
        if after_space && commas_may_group {
            refuse_grouped_thousands(rest)?;
        }
        let start = rest;
        let number;
        (number, rest) = quoted_number(rest)?;
        let written = &start[..start.len() - rest.len()];
        if !is_first
            && !hints.no_thousands
            && written.len() == 3
            && written.starts_with('0')
            && written.bytes().all(|b| b.is_ascii_digit())
        {
            return flaw(
                written,
                "this looks like a group of thousands; write the number in one piece, as 1000000 or 10^6, or give --no-thousands",
            );
        }
        let Ok(value) = T::try_from(number) else { return flaw(written, T::refusal(number)) };
        if !sink(value) {
            return flaw(written, "reading stopped here");
        }

        let (gap, mark);
        (gap, mark, rest) = split_gap(rest);
        (is_first, after_space) = (false, gap.ends_with(char::is_whitespace));
        if at_end(rest) || rest.chars().all(|c| c == mark) {
            return Ok(rest.trim_start_matches(mark));
        }
        if gap.is_empty() {
            return flaw(word(rest), format!("{} does not belong here", quote(word(rest))));
        }
        if !hints.no_thousands
            && gap.starts_with(['\u{a0}', '\u{2009}', '\u{202f}'])
            && gap.chars().count() == 1
            && word(rest).len() == 3
        {
            return flaw(
                gap,
                "this narrow space may group thousands; write the number in one piece, or give --no-thousands",
            );
        }
        if *separator.get_or_insert(mark) != mark {
            return flaw(
                gap,
                "this separator differs from the one before, as if one were a decimal comma; use one kind throughout",
            );
        }
    }
    Ok(rest)
}

/// Splits off one separator with the spaces around it, and says which it is.
fn split_gap(text: &str) -> (&str, char, &str) {
    if let [b' ', b'0'..=b'9', ..] = text.as_bytes() {
        return (&text[..1], ' ', &text[1..]);
    }
    let space = |c: char| c.is_whitespace() && c != '\t';
    let after_spaces = text.trim_start_matches(space);
    let (mark, rest) = match after_spaces.chars().next() {
        Some('\t') => ('\t', after_spaces[1..].trim_start_matches(space)),
        Some(mark @ (',' | ';')) => (mark, after_spaces[1..].trim_start()),
        _ => (' ', after_spaces),
    };
    (&text[..text.len() - rest.len()], mark, rest)
}

fn quoted_number(text: &str) -> Parsed<'_, (i128, &str)> {
    let Some(mark @ (b'"' | b'\'')) = text.bytes().next() else { return leading_number(text) };
    let (number, rest) = leading_number(text[1..].trim_start())?;
    match rest.trim_start().strip_prefix(char::from(mark)) {
        Some(rest) => Ok((number, rest)),
        None => flaw(
            word(text),
            "a cell in quotes must hold one whole number, with no comma or space in it",
        ),
    }
}

/// `1,234,567` may be one number or three.
fn refuse_grouped_thousands(text: &str) -> Parsed<'_, ()> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let head = unsigned.bytes().take(4).take_while(u8::is_ascii_digit).count();
    if !(1..=3).contains(&head)
        || unsigned.as_bytes().get(head) != Some(&b',')
        || unsigned.starts_with('0')
    {
        return Ok(());
    }
    let length = unsigned.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(unsigned.len());
    let chunk = unsigned[..length].trim_end_matches(',');
    // More groups than any 64-bit number has are a list.
    if (head + 4..=26).contains(&chunk.len())
        && chunk.split(',').skip(1).all(|group| group.len() == 3)
    {
        let one = chunk.replace(',', "");
        return flaw(
            chunk,
            format!(
                "{chunk} could be one number or several; write {one}, or [{chunk}] or --no-thousands for several"
            ),
        );
    }
    Ok(())
}
