//! The lines above the numbers: titles, and a header.

use itertools::Itertools;

use super::line::{self, opens_list, without_labels};
use super::number::whole_number;
use super::records::{SEPARATORS, separator};
use super::{Hints, Parsed, Reading, flaw, line_ends, quote};

/// Passes over the titles. Returns the last, which may be a header, and the lines below it.
pub(super) fn under_titles<'a>(
    reading: &mut Reading<'a>,
) -> Parsed<'a, (Option<&'a str>, impl Iterator<Item = (&'a str, usize)> + Clone + use<'a>)> {
    reading.doubt_comments(holds_number);
    let mut lines = reading.lines(true).peekable();
    let wants_header = reading.hints.column.is_some();
    let (mut header, mut last, mut doubtful) = (None, 0, None);
    let one_word = |line: &str| !line.trim_end_matches(SEPARATORS).contains([' ', ',', ';', '\t']);
    let mut over_index = false;
    // Skipped lines are the only titles, but a column's name may still stand below them.
    while reading.hints.skip_lines.is_none() || wants_header {
        // Above a header, a lone empty cell is a spreadsheet's blank row.
        let mut below = lines.clone();
        let Some((title, number)) = below.find(|&(line, _)| line != "\"\"") else { break };
        let heads_index = below.peek().is_some_and(|(next, _)| heads_an_index(title, next));
        if !is_title(title) && !heads_index {
            break;
        }
        if header.is_some_and(one_word) && last + 1 == number && one_word(title) {
            let skip = number - usize::from(wants_header);
            let doubt = "could be a header or a bad cell; mend it, or give --skip-lines";
            return flaw(title, format!("{} {doubt} {skip}", quote(title)));
        }
        doubtful = doubtful.or(header.filter(|above| holds_number(above)));
        (header, last, over_index, lines) = (Some(title), number, heads_index, below);
    }
    let names_column =
        reading.hints.column.as_ref().is_some_and(|name| name.parse::<usize>().is_err());
    let may_be_data = |line: &&str| match over_index {
        // pandas numbers its columns too, if they have no names.
        true => {
            !is_title(line)
                && !line.split(SEPARATORS).skip(1).zip(0..).all(|(name, at)| name.parse() == Ok(at))
        }
        false => !names_column && (holds_number(line) || one_word(line) && !has_word(line)),
    };
    if let Some(title) = doubtful.or(header.filter(may_be_data)) {
        let keeps_header = wants_header && doubtful.is_some();
        let skip = if keeps_header { last - 1 } else { last + header.map_or(0, line_ends) };
        doubt_title(reading, title, skip);
    }
    Ok((header, lines))
}

pub(super) fn doubt_title<'a>(reading: &mut Reading<'a>, title: &'a str, skip: usize) {
    let advice = format!("mend it if it is data, or give --skip-lines {skip}");
    reading.warn(title, format!("{} is passed over as a title; {advice}", quote(title)));
}

/// `Homework 3` holds a number, and `pile3` does not.
pub(super) fn holds_number(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a line is the header over pandas's row numbers, which have no name and start at 0.
pub(super) fn heads_an_index(line: &str, next: &str) -> bool {
    separator(line).is_some_and(|mark| {
        let first_cell = |line: &str, text| {
            line.split(mark).next().is_some_and(|cell| cell.trim_matches('"') == text)
        };
        (first_cell(line, "") || first_cell(line, "Unnamed: 0")) && first_cell(next, "0")
    })
}

/// Whether a cell names its row, as `piles` does in `piles,5,3`.
pub(super) fn is_label(cell: &str) -> bool {
    has_word(cell) && is_title(cell) && !cell.contains(|c: char| c.is_ascii_digit())
}

/// A letter or two may be a slip of the finger for a number.
fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}

/// Whether a line is words about the numbers, and could not be numbers with a slip in them.
pub(super) fn is_title(line: &str) -> bool {
    let start = line.trim_start_matches(['"', '\'', ',', ';', '\t', ' ']);
    if !start.starts_with(char::is_alphabetic) || line.len() > 1 << 16 {
        return false;
    }
    let list = without_labels(line);
    let reads = line::list::<i64>(list, &mut None, &Hints::default(), &mut |_| true).is_ok();
    if opens_list(list) || line.matches('"').count() % 2 == 1 || reads && !list.is_empty() {
        return false;
    }
    let mark = separator(line).unwrap_or('\t');
    let cells = line.split(mark).map(|cell| cell.trim_matches(['"', ' ']));
    let cells = cells.filter(|cell| !cell.is_empty()).collect_vec();
    let words = cells.iter().flat_map(|cell| cell.split_whitespace()).collect_vec();
    let numbers = words.iter().filter(|word| whole_number(word).is_ok()).count();
    // What programs write where a number is missing: NaN, inf, null, false.
    let is_value = |cell: &&str| {
        cell.parse::<f64>().is_ok()
            || serde_json::from_str::<Option<bool>>(&cell.to_lowercase()).is_ok()
    };
    let plain_names =
        numbers == 0 && (cells.len() > 1 || !line.contains(|c: char| c.is_ascii_digit()));
    !cells.iter().any(|cell| whole_number(cell).is_ok())
        && !cells.iter().all(is_value)
        && (plain_names || has_word(line) && 2 * numbers <= words.len())
}
