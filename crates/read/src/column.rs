//! The one column of a table that the hints pick, for a row of numbers or for a batch.

use itertools::Itertools;

use crate::doubt::Doubt;
use crate::header::{self, Row};
use crate::lines::Lines;
use crate::list::empty_cell;
use crate::number::{Integer, integer};
use crate::refusal::{Parsed, flaw, quote};
use crate::table::{SEPARATORS, Table, bare};
use crate::words::{is_summary, is_value};
use crate::{Hints, Reader, totals};

pub(crate) struct Column<'a> {
    pub(crate) lines: Lines<'a>,
    table: Table<'a>,
    at: usize,
    width: usize,
}

impl<'a> Column<'a> {
    /// The column of this name, or else of this number.
    pub(crate) fn find(wanted: &str, mut lines: Lines<'a>, hints: &Hints) -> Parsed<'a, Self> {
        // A header may be a comment, or start as one does.
        let plain =
            |name: &str| (name.is_empty(), bare(bare(name).trim_start_matches('#')).to_lowercase());
        let is_wanted = |name: &str| plain(name) == plain(wanted);
        let is_only = |row: &Row<'_>| row.separator == ' ' && is_wanted(row.text);
        let place = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let names_it = |row: &Row<'_>| {
            // A title in words may hold the name too.
            let is_split = row.separator != ' ' || row.is_aligned();
            // A number is a name only if there is no such place, as with 2024.
            let widest = row.cells.len().max(1 + row.text.matches(SEPARATORS).count());
            place.is_none_or(|place| place >= widest)
                && (is_only(row) || is_split && row.names().any(is_wanted))
        };
        let header = match (header::find(lines, hints, names_it)?, place) {
            (None, Some(place)) => header_over(place, lines, hints)?,
            (named, _) => named,
        };
        lines = header.as_ref().map_or(lines, |header| header.below);
        let Some(first) = Row::first(lines) else {
            return flaw(lines.remainder(), "the table has no rows");
        };
        let (at, top) = match header {
            // Spaces part no cells under a single name.
            Some(only) if is_only(&only) => {
                (Some(0), Row { cells: vec![only.text], separator: ',', ..only })
            }
            Some(header) if header.names().any(is_wanted) => {
                let Ok(at) = header.names().positions(is_wanted).exactly_one() else {
                    let cause =
                        format!("two columns are called {}; pick one by its number", quote(wanted));
                    return flaw(header.text, cause);
                };
                (Some(at), header)
            }
            Some(header) if header.separator != ' ' && header.is_aligned() => (place, header),
            Some(_) => (place, first),
            None => (place, doubt_years(first, hints)?),
        };
        let width = top.cells.len();
        match at.filter(|&at| at < width) {
            Some(at) => Ok(Self { lines, table: Table::new(top.separator), at, width }),
            None => flaw(top.text, format!("there is no column {}", quote(wanted))),
        }
    }

    /// The cell in the row that starts with `line`.
    pub(crate) fn cell(&mut self, line: &'a str) -> Parsed<'a, &'a str> {
        self.table.row(line, &mut self.lines)?;
        let found = self.table.cells.len();
        let width = self.width;
        if found != width {
            return flaw(line, format!("this row has {found} cells where the first has {width}"));
        }
        let cell = self.table.cells[self.at];
        if bare(cell).is_empty() { empty_cell(cell) } else { Ok(cell) }
    }

    /// What the last row is called: its first cell, unless that is the one being read.
    fn label(&self) -> &'a str {
        self.table.cells.get(usize::from(self.at == 0)).map_or("", |cell| bare(cell))
    }

    /// Doubts the last row if it is called a total, unless the hints say what it is.
    pub(crate) fn doubt_summary(&self, hints: &Hints) -> Parsed<'a, ()> {
        let others = self.table.cells.iter().take(self.at.max(2)).enumerate();
        let mut labels = others.filter(|&(at, _)| at != self.at).map(|(_, cell)| bare(cell));
        match labels.find(|label| is_summary(label)) {
            Some(_) if hints.uncounted || hints.totals && self.lines.peek().is_none() => Ok(()),
            Some(label) => Doubt::Summary.at(label),
            None => Ok(()),
        }
    }

    /// Reads the numbers, and returns the last of them as it is written.
    pub(crate) fn read<T: Integer>(
        mut self,
        reader: &mut Reader<'a>,
        numbers: &mut Vec<T>,
    ) -> Parsed<'a, &'a str> {
        let hints = reader.hints;
        let mut cell = "";
        let mut form = None;
        let mut changes = 0;
        let mut has_changed = false;
        while let Some(line) = self.lines.next() {
            cell = self.cell(line)?;
            self.doubt_summary(hints)?;
            reader.add(integer(bare(cell), hints.no_thousands)?, numbers)?;
            if changes < 2 {
                let own = Form::of(self.label());
                has_changed = form.replace(own).is_some_and(|above| above != own);
                changes += usize::from(has_changed);
            }
        }
        // A total stands out, as a blank or a word does under 1, 2, 3.
        let stands_out = changes == 1 && has_changed;
        if stands_out && !hints.uncounted && !hints.totals && totals::ends_in_sum(numbers) {
            return Doubt::Total.at(cell);
        }
        Ok(cell)
    }
}

/// The header over a column that is known by its place. A row with a gap or a slip there is none.
fn header_over<'a>(place: usize, lines: Lines<'a>, hints: &Hints) -> Parsed<'a, Option<Row<'a>>> {
    let is_name = |cell: &str| {
        cell.contains(char::is_alphabetic) && !cell.starts_with(|c: char| c.is_ascii_digit())
    };
    let has_name =
        |row: &Row<'_>| row.heads_an_index() || row.names().nth(place).is_some_and(is_name);
    match Row::first(lines)
        .filter(|row| row.is_aligned() && row.filled() > 1 && !row.is_set_apart())
    {
        Some(first) => Ok(Some(first).filter(|row| row.is_words() && has_name(row))),
        None => {
            Ok(header::over_numbers(lines, hints)?.filter(|it| !it.is_aligned() || has_name(it)))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Empty,
    Number,
    Letter,
    Text,
}

impl Form {
    fn of(cell: &str) -> Self {
        match cell.chars().next() {
            None => Self::Empty,
            Some('0'..='9' | '-') if is_value(cell) => Self::Number,
            Some(first) if first.len_utf8() == cell.len() => Self::Letter,
            Some(_) => Self::Text,
        }
    }
}

fn doubt_years<'a>(first: Row<'a>, hints: &Hints) -> Parsed<'a, Row<'a>> {
    let years = first.names().filter_map(|name| name.parse::<i32>().ok()).collect_vec();
    let is_run = years.len() > 1 && years.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) == 1);
    if is_run && (1900..2100).contains(&years[0]) && hints.skip_lines.is_none() {
        return Doubt::Years(first.below.number).at(first.text);
    }
    Ok(first)
}
