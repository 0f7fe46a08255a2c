//! The numbers of one position: typed on a line, or saved as a row or a column.

use crate::column::Column;
use crate::doubt::Doubt;
use crate::header::{self, Row, is_unnamed};
use crate::lines::Lines;
use crate::list::{empty_cell, opens_list, without_labels};
use crate::number::{Integer, integer};
use crate::refusal::{Flaw, Parsed, flaw};
use crate::table::{SEPARATORS, Table, bare};
use crate::words::{is_label, is_space, is_summary, is_value};
use crate::{Hint, Hints, Reader, fields, totals};

pub(crate) fn typed<'a, T: Integer>(reader: &mut Reader<'a>) -> Parsed<'a, Vec<T>> {
    let text = fields::without_output(reader.text)?.trim_matches(|c| is_space(c) && c != '\t');
    Sheet::new(reader, text).of_list(text)
}

pub(crate) fn saved<'a, T: Integer>(reader: &mut Reader<'a>) -> Parsed<'a, Vec<T>> {
    let hints = reader.hints;
    let lines = Lines::new(fields::without_output(reader.text)?, hints);
    if let Some(name) = hints.column.as_ref().filter(|_| !fields::has_names(lines.remainder())) {
        let mut sheet = Sheet::new(reader, lines.remainder());
        sheet.last = Column::find(name, lines, hints)?.read(sheet.reader, &mut sheet.numbers)?;
        return sheet.finish(true);
    }

    let (header, lines) = below_titles(lines, hints)?;
    let text = lines.remainder();
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return flaw(text, "there are no numbers here");
    }
    let mut sheet = Sheet::new(reader, lines.peek().unwrap_or(text));
    if opens_list(without_labels(text)) {
        return sheet.of_list(text);
    }
    match &header {
        Some(header) if names_columns(header) => sheet.add_table(header)?,
        _ => sheet.add_lines(lines)?,
    }
    if let Some(header) = header.as_ref().filter(|header| !header.is_set_apart()) {
        sheet.has_header = true;
        if header.cells.len() == 1 && sheet.first_count == 2 && is_split_by_comma(sheet.first) {
            return Doubt::DecimalComma(header.below.number).at(sheet.first);
        }
    }
    sheet.finish(true)
}

/// Several lists, each in brackets.
pub(crate) fn several<'a>(reader: &mut Reader<'a>) -> Parsed<'a, Vec<Vec<i64>>> {
    let lines = Lines::new(fields::without_output(reader.text)?, reader.hints);
    let text = below_titles(lines, reader.hints)?.1.remainder();
    let lists = fields::lists(text, reader.hints)?;
    let read = |list| {
        let mut numbers = Vec::new();
        reader.add_list(list, &mut None, &mut numbers)?;
        if numbers.is_empty() { flaw(list, "this list is empty") } else { Ok(numbers) }
    };
    lists.into_iter().map(read).collect()
}

pub(crate) fn below_titles<'a>(
    lines: Lines<'a>,
    hints: &Hints,
) -> Parsed<'a, (Option<Row<'a>>, Lines<'a>)> {
    let header =
        if hints.skip_lines.is_none() { header::over_numbers(lines, hints)? } else { None };
    let below = header.as_ref().map_or(lines, |header| header.below);
    Ok((header, below))
}

/// Whether a header has a cell for each column, and is not a title with a comma in it.
fn names_columns(header: &Row<'_>) -> bool {
    let text = header.text;
    let width = header.cells.len();
    let below = header.width_below();
    if header.separator == ' ' {
        return header.cells[0].is_empty();
    }
    let is_prose = below != width && (text.contains(", ") || below == 1 && text.contains(' '));
    !is_prose && header.names().skip(1).any(|name| !name.is_empty())
}

/// A line without its label, or without its row's number if it `is_numbered`.
fn without_first_cell(line: &str, is_numbered: bool) -> &str {
    let start = &line[..line.floor_char_boundary(1000)];
    let end = start.find(SEPARATORS).or_else(|| start.find(' ').filter(|_| is_numbered));
    let end = end.filter(|&end| is_numbered || is_label(bare(&line[..end])));
    end.map_or(line, |end| line[end + 1..].trim_start_matches(' '))
}

fn is_split_by_comma(line: &str) -> bool {
    line.contains(',') && !line.contains(", ")
}

/// The numbers so far, and how they were spread over lines.
struct Sheet<'r, 'a, T> {
    reader: &'r mut Reader<'a>,
    numbers: Vec<T>,
    has_header: bool,
    first: &'a str,
    first_count: usize,
    last: &'a str,
    rows: usize,
    /// Whether a later row has more than one number.
    is_wide: bool,
}

impl<'r, 'a, T: Integer> Sheet<'r, 'a, T> {
    fn new(reader: &'r mut Reader<'a>, first: &'a str) -> Self {
        Self {
            reader,
            numbers: Vec::new(),
            has_header: false,
            first,
            first_count: 0,
            last: first,
            rows: 0,
            is_wide: false,
        }
    }

    fn of_list(mut self, text: &'a str) -> Parsed<'a, Vec<T>> {
        let hints = self.reader.hints;
        let is_picked =
            fields::is_object(text) || hints.column.is_some() && fields::has_names(text);
        let list = if is_picked { fields::only_list(text, hints)? } else { text };
        self.reader.add_list(list, &mut None, &mut self.numbers)?;
        self.finish(false)
    }

    fn end_row(&mut self, text: &'a str, count: usize) {
        if self.rows == 0 {
            self.first_count = count;
        }
        self.is_wide |= self.rows > 0 && count > 1;
        self.rows += 1;
        self.last = text;
    }

    /// Reads each line as a list. A row may have 10^8 cells, so it is never held split up.
    fn add_lines(&mut self, lines: Lines<'a>) -> Parsed<'a, ()> {
        let hints = self.reader.hints;
        let is_alone = { lines }.nth(1).is_none();
        let first = self.first;
        let margin = &first
            [..if is_alone { 0 } else { first.len() - first.trim_start_matches(SEPARATORS).len() }];
        let mut separator = None;
        for line in lines {
            let mut list = line.strip_prefix(margin).unwrap_or(line);
            if hints.index || is_alone {
                list = without_first_cell(list, hints.index);
            }
            // In a column, `Total: 8` and an accountant's `(3)` are not piles.
            let unlabelled = without_labels(list);
            let may_follow_count =
                self.rows == 1 && opens_list(unlabelled) && list.contains([',', ' ']);
            if self.rows > 0
                && !may_follow_count
                && (opens_list(list) || unlabelled.len() < list.len())
            {
                return flaw(line, "this line is not written like those above it");
            }
            let before = self.numbers.len();
            let read = self.reader.add_list(list, &mut separator, &mut self.numbers);
            read.map_err(|flaw| self.suspect_title(flaw, line, lines))?;
            self.end_row(line, self.numbers.len() - before);
        }
        if is_alone && !hints.padded && first.ends_with(SEPARATORS) && self.first_count > 1 {
            return Doubt::Padding.at(&first[first.len() - 1..]);
        }
        Ok(())
    }

    /// A line that cannot be read may be a comment, or a title that does not look like one.
    #[cold]
    fn suspect_title(&self, flaw: Flaw<'a>, line: &str, lines: Lines<'a>) -> Flaw<'a> {
        if is_value(line) {
            return flaw;
        } else if line.starts_with(['#', '/']) && line.contains(char::is_alphanumeric) {
            return flaw.or_give([Hint::On("comments")], "if this is a comment");
        }
        let top = Row::all(lines).take(self.rows.min(3) + 5);
        let titles = top.take_while(|row| row.text.contains(char::is_alphabetic)).last();
        match titles.filter(|last| self.rows < 3 && last.below.peek().is_some()) {
            Some(last) => flaw.or_give(
                [Hint::Number("skip_lines", last.below.number)],
                "if the numbers start below that line",
            ),
            None => flaw,
        }
    }

    /// Reads the cells under a header that names several columns, or leaves the first unnamed.
    fn add_table(&mut self, header: &Row<'a>) -> Parsed<'a, ()> {
        let hints = self.reader.hints;
        let names: Vec<_> = header.names().collect();
        let named = names.iter().filter(|name| !is_unnamed(name)).count();
        let named_end = names.iter().rposition(|name| !is_unnamed(name)).map_or(0, |last| last + 1);
        let margin = names.iter().take_while(|name| is_unnamed(name)).count();
        let mut lines = header.below;
        let mut table = Table::new(header.separator);
        while let Some(line) = lines.next() {
            let row = table.row(line, &mut lines)?;
            let is_alone = self.rows == 0 && lines.peek().is_none();
            let is_filled = |cell: &&str| !bare(cell).is_empty();
            let start = table.cells.iter().position(is_filled).unwrap_or(0).min(margin);
            let end = table.cells.iter().rposition(is_filled).map_or(0, |last| last + 1);
            let mut cells = &table.cells[start..end.max(start)];
            let Some(&first) = cells.first() else { return empty_cell(row) };
            if hints.index || is_alone && is_label(bare(first)) {
                cells = &cells[1..];
            } else if !hints.uncounted && (start < margin || end == names.len() + 1) {
                return Doubt::Index.at(first);
            }
            if !is_alone && named > 1 && cells.len() > 1 && !hints.uncounted {
                return Doubt::Columns.at(row);
            }
            for &cell in cells {
                if !is_filled(&cell) {
                    return empty_cell(cell);
                }
                self.reader.add(integer(bare(cell), hints.no_thousands)?, &mut self.numbers)?;
            }
            if end < named_end {
                return empty_cell(&row[row.len()..]);
            }
            self.end_row(row, cells.len());
        }
        let data = &names[..named_end - usize::from(hints.totals && named_end > 0)];
        match data.iter().find(|name| is_summary(name)) {
            Some(name) if self.first_count > 1 && !hints.uncounted => Doubt::Summary.at(name),
            _ => Ok(()),
        }
    }

    /// Takes off a count and a total. Only a file's own rows or column `may_hide_total`.
    fn finish(mut self, may_hide_total: bool) -> Parsed<'a, Vec<T>> {
        let hints = self.reader.hints;
        let is_counted = self.starts_with_count()?;
        if is_counted {
            self.numbers.remove(0);
        }
        if hints.totals {
            totals::drop_total(&mut self.numbers, self.last)?;
        } else if may_hide_total
            && !is_counted
            && !hints.uncounted
            && totals::ends_in_total(&self.numbers)
        {
            return Doubt::Total.at(self.last);
        }
        Ok(self.numbers)
    }

    fn starts_with_count(&self) -> Parsed<'a, bool> {
        let hints = self.reader.hints;
        let Some((&first, rest)) = self.numbers.split_first() else {
            return flaw(self.first, "there are no numbers here");
        };
        let (first, rest): (i128, _) = (first.into(), rest.len());
        let counts = rest > 0 && first == rest as i128;
        match (self.first_count, self.is_wide) {
            _ if hints.counted && counts => Ok(true),
            _ if hints.counted => flaw(
                self.first,
                format!("this would be a count of {first}, but {rest} numbers follow"),
            ),
            _ if hints.uncounted || self.rows <= 1 => Ok(false),
            // A judge's input.
            (1, true) if counts => Ok(true),
            (1, true) => Doubt::WrongCount.at(self.first),
            (1, false) if counts && !self.has_header => Doubt::Count.at(self.first),
            (1, false) => Ok(false),
            _ => Doubt::Columns.at(self.first),
        }
    }
}
