//! A list of numbers as one types it: `5 3 4`, `5,3,4`, `[5, 3, 4]`, `piles = [5,3,4]`.

use optiplay_core::Progress;

use crate::Reader;
use crate::doubt::Doubt;
use crate::number::{Integer, leading_number, narrow, word};
use crate::refusal::{Parsed, flaw, quote};
use crate::table::SEPARATORS;
use crate::words::is_space;

/// The bracket that closes the list which `text` opens, if it opens one.
pub(crate) fn closing(text: &str) -> Option<char> {
    match text.bytes().next()? {
        b'[' => Some(']'),
        b'(' => Some(')'),
        b'{' => Some('}'),
        _ => None,
    }
}

pub(crate) fn opens_list(text: &str) -> bool {
    closing(text).is_some()
}

pub(crate) fn never_closed<T>(list: &str) -> Parsed<'_, T> {
    flaw(&list[..1], format!("this {} is never closed", &list[..1]))
}

/// Splits `Input: piles = ...` into its last label and the rest. An example's output is no input.
pub(crate) fn split_label(mut text: &str) -> (Option<&str>, &str) {
    let mut label = None;
    while text.starts_with(char::is_alphabetic) {
        let after = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &text[..text.len() - after.len()];
        let rest = after.trim_start_matches(is_space).strip_prefix(['=', ':', '：']);
        let Some(rest) = rest.filter(|_| name != "Output") else { break };
        (label, text) = (Some(name), rest.trim_start_matches(is_space));
    }
    (label, text)
}

pub(crate) fn without_labels(text: &str) -> &str {
    split_label(text).1
}

impl<'a> Reader<'a> {
    /// Adds one list, bracketed or not, to `numbers`. If no `separator` is fixed yet, its first
    /// fixes it.
    pub(crate) fn add_list<T: Integer>(
        &mut self,
        text: &'a str,
        separator: &mut Option<char>,
        numbers: &mut Vec<T>,
    ) -> Parsed<'a, ()> {
        let text = without_labels(whole_cell(text));
        let rest = match closing(text) {
            Some(close) => {
                let rest = self.add_items(&text[1..], Some(close), &mut None, numbers)?;
                let Some(rest) = rest.strip_prefix(close) else { return never_closed(text) };
                rest.trim_start_matches(|c| is_space(c) || SEPARATORS.contains(&c))
            }
            None => self.add_items(text, None, separator, numbers)?,
        };
        if rest.is_empty() {
            return Ok(());
        }
        flaw(rest, format!("{} follows the end of the list", quote(rest)))
    }

    #[inline(always)]
    pub(crate) fn add<T: Integer>(&mut self, number: T, numbers: &mut Vec<T>) -> Parsed<'a, ()> {
        const STRIDE: usize = 1 << 16;
        numbers.push(number);
        if numbers.len().is_multiple_of(STRIDE) {
            self.options.checkpoint(Progress::new(numbers.len() as u64, "numbers read"))?;
            self.memory.grow((STRIDE * size_of::<T>()) as u64)?;
        }
        Ok(())
    }

    /// Reads numbers up to `close` or the end, and returns the text from there.
    fn add_items<T: Integer>(
        &mut self,
        text: &'a str,
        close: Option<char>,
        separator: &mut Option<char>,
        numbers: &mut Vec<T>,
    ) -> Parsed<'a, &'a str> {
        let no_thousands = self.hints.no_thousands;
        let at_end = |rest: &str| rest.is_empty() || close.is_some_and(|it| rest.starts_with(it));
        // LeetCode's `[100,200]` is two numbers, but `[100,200, 300]` is not so plain.
        let commas_may_group = !no_thousands && (close.is_none() || text.contains(", "));
        let mut rest = if close.is_some() { text.trim_start_matches(is_space) } else { text };
        let mut gap = "";
        let mut previous = rest;
        while !at_end(rest) {
            if rest.starts_with(SEPARATORS) || rest.starts_with("\"\"") {
                return empty_cell(&rest[..1]);
            }
            if commas_may_group && !gap.ends_with(',') {
                doubt_commas(rest)?;
            }
            let (number, after) = number_in_quotes(rest, no_thousands)?;
            let written = &rest[..rest.len() - after.len()];
            if !no_thousands && is_group_of_thousands(gap, written) {
                return Doubt::Thousands.at(all_groups(previous, rest, gap));
            }
            self.add(narrow(number, written)?, numbers)?;

            let mark;
            previous = rest;
            (gap, mark, rest) = split_gap(after);
            if at_end(rest) || rest.chars().all(|c| c == mark) {
                return Ok(rest.trim_start_matches(mark));
            }
            if gap.is_empty() {
                return flaw(word(rest), format!("{} does not belong here", quote(word(rest))));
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
}

pub(crate) fn empty_cell<T>(at: &str) -> Parsed<'_, T> {
    flaw(at, "this cell is empty; write 0, or take the cell out")
}

/// A whole list in one pair of quotes, as a spreadsheet saves a cell. `"2,5"` is no list.
fn whole_cell(text: &str) -> &str {
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let is_list = |it: &&str| !it.is_empty() && !it.contains('"') && it.matches(',').count() != 1;
    inner.filter(is_list).unwrap_or(text)
}

/// Splits off one separator with the spaces around it, and says which it is.
#[inline(always)]
fn split_gap(text: &str) -> (&str, char, &str) {
    if let [mark @ (b' ' | b','), b'0'..=b'9', ..] = *text.as_bytes() {
        return (&text[..1], mark.into(), &text[1..]);
    }
    let is_padding = |c| is_space(c) && c != '\t';
    let after_spaces = text.trim_start_matches(is_padding);
    let (mark, rest) = match after_spaces.chars().next() {
        Some('\t') => ('\t', after_spaces[1..].trim_start_matches(is_padding)),
        Some(mark @ (',' | ';')) => (mark, after_spaces[1..].trim_start_matches(is_space)),
        _ => (' ', after_spaces),
    };
    (&text[..text.len() - rest.len()], mark, rest)
}

/// A number, with or without quotes round it.
#[inline(always)]
fn number_in_quotes(text: &str, no_thousands: bool) -> Parsed<'_, (i128, &str)> {
    let Some(mark @ (b'"' | b'\'')) = text.bytes().next() else {
        return leading_number(text, no_thousands);
    };
    let (number, rest) = leading_number(text[1..].trim_start(), no_thousands)?;
    match rest.trim_start().strip_prefix(char::from(mark)) {
        Some(rest) => Ok((number, rest)),
        None => flaw(
            word(text),
            "a cell in quotes must hold one whole number, with no comma or space in it",
        ),
    }
}

/// Whether three digits start with a 0, or follow a space of the kind that groups thousands.
#[inline(always)]
pub(crate) fn is_group_of_thousands(gap: &str, written: &str) -> bool {
    written.len() == 3
        && !gap.is_empty()
        && (written.starts_with('0') || ["\u{a0}", "\u{2009}", "\u{202f}"].contains(&gap))
        && written.bytes().all(|byte| byte.is_ascii_digit())
}

/// The start of `text`, to the end of the groups of three digits that begin at `groups`.
#[cold]
fn all_groups<'a>(text: &'a str, groups: &str, gap: &str) -> &'a str {
    let is_group = |piece: &&str| piece.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let mut rest = &groups[3..];
    while let Some(group) = rest.strip_prefix(gap).filter(is_group) {
        rest = &group[3..];
    }
    &text[..text.len() - rest.len()]
}

/// `1,234,567` may be one number or three.
#[inline(always)]
fn doubt_commas(text: &str) -> Parsed<'_, ()> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let head = unsigned.bytes().take(4).take_while(u8::is_ascii_digit).count();
    if head > 3 || unsigned.as_bytes().get(head) != Some(&b',') || unsigned.starts_with(['0', ','])
    {
        return Ok(());
    }
    // More groups than any 64-bit number has are a list.
    let length =
        unsigned.bytes().take(32).take_while(|&it| it.is_ascii_digit() || it == b',').count();
    let groups = unsigned[..length].trim_end_matches(',');
    if (head + 4..=26).contains(&groups.len()) && groups.split(',').skip(1).all(|it| it.len() == 3)
    {
        return Doubt::Thousands.at(groups);
    }
    Ok(())
}
