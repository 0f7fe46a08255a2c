//! From lines to rows of cells, through csv-core.

use std::borrow::Cow;

use csv_core::ReadFieldResult::{End, Field, InputEmpty, OutputFull};

use crate::lines::Lines;
use crate::refusal::{Parsed, flaw, offset};
use crate::words::is_space;

/// What may stand between a spreadsheet's cells, the surest sign first. Else spaces do.
pub(crate) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The most columns of a table, and the most bytes of a header.
const WIDEST: usize = 1 << 18;
pub(crate) const LONGEST_HEADER: usize = 1 << 22;

/// Splits one row at a time.
pub(crate) struct Table<'a> {
    pub(crate) separator: char,
    /// Those of the last row, as they are written, so that a message can point at one.
    pub(crate) cells: Vec<&'a str>,
    csv: csv_core::Reader,
}

impl<'a> Table<'a> {
    pub(crate) fn new(separator: char) -> Self {
        let csv = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
        Self { separator, cells: Vec::new(), csv }
    }

    /// The table whose first rows start these texts. Its separator is one that splits the first,
    /// and if possible splits the second into as many cells.
    pub(crate) fn starting(first: &'a str, second: &'a str) -> Self {
        let top = &first[..first.floor_char_boundary(LONGEST_HEADER)];
        let present = SEPARATORS.into_iter().filter(|&separator| top.contains(separator));
        let splitting = present.map(Self::new).filter_map(|mut table| {
            let width = table.width(first);
            (width > 1).then(|| (table.width(second) != width, table))
        });
        splitting.min_by_key(|&(differs, _)| differs).map_or_else(|| Self::new(' '), |it| it.1)
    }

    /// How many cells the row at the start of `text` has, as far as it can be read.
    pub(crate) fn width(&mut self, text: &'a str) -> usize {
        let _ = self.split(&text[..text.floor_char_boundary(LONGEST_HEADER)]);
        self.cells.len()
    }

    /// Splits the row that starts with `line`, which `lines` has just given, and returns its text.
    pub(crate) fn row(&mut self, line: &'a str, lines: &mut Lines<'a>) -> Parsed<'a, &'a str> {
        // Only a quoted cell can go on below.
        if !line.contains('"') {
            return self.split(line);
        }
        let row = self.split(lines.from(line))?;
        lines.pass(row);
        Ok(row)
    }

    /// Splits the row at the start of `text`, and returns its text.
    pub(crate) fn split(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        let separator = self.separator;
        let is_padding =
            |c| is_space(c) && !['\n', '\r'].contains(&c) && (c != '\t' || separator != '\t');
        self.cells.clear();
        self.csv.reset();
        let mut rest = text;
        loop {
            let (cell, after) = self.cell(rest.trim_start_matches(is_padding))?;
            match separator {
                ' ' if !cell.starts_with('"') => {
                    self.cells.extend(cell.split_ascii_whitespace().take(WIDEST))
                }
                _ => self.cells.push(cell),
            }
            if self.cells.len() > WIDEST {
                return flaw(text, format!("a table may have {WIDEST} columns"));
            }
            let Some(after) = after else { return Ok(&text[..offset(text, cell) + cell.len()]) };
            rest = after;
        }
    }

    /// The first cell of `text`, and what follows it unless it ends its row.
    fn cell(&mut self, text: &'a str) -> Parsed<'a, (&'a str, Option<&'a str>)> {
        let is_quoted = text.starts_with('"');
        let mut read = 0;
        let mut needed = 2;
        let mut content = [0; 64];
        let (written, after) = loop {
            let input = &text.as_bytes()[read..];
            let (result, used, filled) = self.csv.read_field(input, &mut content);
            read += used;
            if is_quoted {
                needed += filled + memchr::memchr_iter(b'"', &content[..filled]).count();
            }
            match result {
                InputEmpty | OutputFull => {}
                Field { record_end } if !input.is_empty() => {
                    break (&text[..read - 1], (!record_end).then(|| &text[read..]));
                }
                Field { .. } | End => break (text, None),
            }
        };
        // csv-core mends bad quotes in silence, and would read "5"3 as 53.
        let cell = written.trim_end_matches(is_space);
        if is_quoted && !(written.len() == needed && cell.len() > 1 && cell.ends_with('"')) {
            return flaw(&text[..1], "this quote is not closed at the end of its cell");
        }
        Ok((cell, after))
    }
}

/// What a cell holds, without its quotes.
pub(crate) fn unquoted(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        inner => inner.unwrap_or(cell).into(),
    }
}

/// A cell without quotes and spaces at its ends, where it should hold a number or a word.
pub(crate) fn bare(cell: &str) -> &str {
    cell.trim_matches(|c| c == '"' || is_space(c))
}
