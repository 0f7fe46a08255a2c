//! A list of numbers as a file holds it: a row or a column, perhaps under a title or a count.

use itertools::Itertools;

use super::line::{self, BRACKETS, Integer, Sink, without_labels};
use super::number::whole_number;
use super::{Hints, Parsed, cells, content_lines, delimiter, flaw, quote};

/// Words that stand where a number should, and so are never a header.
const NUMBER_WORDS: &str = "nan na n/a null none nil inf infinity true false zero one two three four five six seven eight nine ten";

/// How the numbers were spread over lines.
#[derive(Default)]
struct Shape<'a> {
    first_line: &'a str,
    first_count: usize,
    lines: usize,
    /// The first later line with more than one number.
    wide_line: Option<&'a str>,
}

/// Reads a file's numbers into `numbers`, asking `go_on` now and then.
pub(crate) fn read<'a, T: Integer>(
    text: &'a str,
    hints: &Hints,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> Parsed<'a, Vec<T>> {
    let mut lines = content_lines(text, hints).map(|(line, _)| line).peekable();
    let mut header = None;
    while let Some(title) = lines.next_if(|line| hints.skip_lines.is_none() && is_title(line)) {
        header = Some(title);
    }
    let Some(&first) = lines.peek() else {
        return flaw(header.unwrap_or(text), "there are no numbers here");
    };

    let mut numbers = Vec::new();
    let count = std::cell::Cell::new(0);
    let mut sink = |number| {
        numbers.push(number);
        count.set(numbers.len());
        !numbers.len().is_multiple_of(1 << 16) || go_on(numbers.len())
    };
    let mut shape = Shape { first_line: first, ..Shape::default() };
    if without_labels(first).starts_with(BRACKETS.map(|(open, _)| open)) {
        line::list(from_line(text, first).trim_end(), hints, &mut sink)?;
    } else {
        let column =
            hints.column.as_deref().map(|name| find_column(name, header, first)).transpose()?;
        for line in lines {
            let before = count.get();
            match column {
                Some(column) => one_cell(line, column, &mut sink)?,
                None => line::list(data_cells(line, header)?, hints, &mut sink)?,
            }
            shape.note(line, count.get() - before);
        }
    }
    if numbers.is_empty() {
        return flaw(first, "there are no numbers here");
    }
    if shape.starts_with_count(&numbers, hints)? {
        numbers.remove(0);
    }
    Ok(numbers)
}

/// Reads a position that was typed, or is one line of a batch.
pub(crate) fn read_typed<'a, T: Integer>(text: &'a str, hints: &Hints) -> Parsed<'a, Vec<T>> {
    if text.contains(['\n', '\r']) {
        return read(text, hints, &mut |_| true);
    }
    let mut numbers = Vec::new();
    line::list(text, hints, &mut |number| {
        numbers.push(number);
        true
    })?;
    if numbers.is_empty() {
        return flaw(text, "there are no numbers here");
    }
    let shape = Shape { first_line: text, ..Shape::default() };
    if shape.starts_with_count(&numbers, hints)? {
        numbers.remove(0);
    }
    Ok(numbers)
}

/// The text below any titles, for a position that is not a list of numbers.
pub(crate) fn below_titles<'a>(text: &'a str, hints: &Hints) -> &'a str {
    let mut lines = content_lines(text, hints)
        .skip_while(|(line, _)| hints.skip_lines.is_none() && is_title(line));
    lines.next().map_or(text, |(first, _)| from_line(text, first))
}

/// All of `text` from the start of one of its lines.
pub(crate) fn from_line<'a>(text: &'a str, line: &str) -> &'a str {
    &text[line.as_ptr() as usize - text.as_ptr() as usize..]
}

impl<'a> Shape<'a> {
    fn note(&mut self, line: &'a str, count: usize) {
        match self.lines {
            0 => self.first_count = count,
            _ if count > 1 => self.wide_line = self.wide_line.or(Some(line)),
            _ => {}
        }
        self.lines += 1;
    }

    fn starts_with_count<T: Integer>(&self, numbers: &[T], hints: &Hints) -> Parsed<'a, bool> {
        let (first, rest): (i128, usize) = (numbers[0].into(), numbers.len() - 1);
        let matches = rest > 0 && first == rest as i128;
        let mismatch = format!("this would be a count of {first}, but {rest} numbers follow");
        match (self.first_count, self.wide_line) {
            _ if hints.counted && matches => Ok(true),
            _ if hints.counted => flaw(self.first_line, mismatch),
            _ if hints.uncounted || hints.column.is_some() || self.lines <= 1 => Ok(false),
            (1, Some(_)) if matches => Ok(true),
            (1, Some(_)) => flaw(
                self.first_line,
                format!("{mismatch}; mend it, or give --uncounted if it is part of the position"),
            ),
            (1, None) if matches => flaw(
                self.first_line,
                format!(
                    "{first} could be a count of the numbers that follow, or the first of them; give --counted or --uncounted"
                ),
            ),
            (1, None) => Ok(false),
            _ => flaw(
                self.first_line,
                "there are several rows and several columns; pick a column with --column, read every number in order with \
                 --uncounted, or solve each line with --batch",
            ),
        }
    }
}

/// Whether a line is words about the numbers, and could not be numbers with a slip in them.
fn is_title(line: &str) -> bool {
    let starts_with_word =
        line.trim_start_matches(['"', '\'', ',', ';', '\t', ' ']).starts_with(char::is_alphabetic);
    let labelled = without_labels(line);
    if !starts_with_word
        || line.len() > 1 << 16
        || (labelled.len() < line.len()
            && line::list::<i64>(labelled, &Hints::default(), &mut |_| true).is_ok()
            && !labelled.is_empty())
    {
        return false;
    }
    if labelled.starts_with(BRACKETS.map(|(open, _)| open)) {
        return false;
    }
    let Ok(cells) = cells(line, delimiter(line).unwrap_or(b',')) else { return false };
    let cells = cells.iter().filter(|cell| !cell.is_empty()).collect_vec();
    let words = cells.iter().flat_map(|cell| cell.split_whitespace()).collect_vec();
    let is_number = |text: &str| whole_number(text).is_ok();
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let has_real_word =
        words.iter().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() >= 3);
    let is_slip = |cell: &&String| {
        NUMBER_WORDS.split(' ').any(|word| cell.eq_ignore_ascii_case(word))
            || cell.chars().all(|c| c.is_ascii_digit() || "OolIS".contains(c))
    };
    let plain_names =
        numbers == 0 && (cells.len() > 1 || !line.contains(|c: char| c.is_ascii_digit()));
    !cells.iter().any(|cell| is_number(cell))
        && !cells.iter().all(is_slip)
        && (plain_names || (has_real_word && 2 * numbers <= words.len()))
}

/// A line without a label in its first cell, or the empty columns that its header leaves unnamed.
fn data_cells<'a>(line: &'a str, header: Option<&str>) -> Parsed<'a, &'a str> {
    let padded = line.starts_with([',', ';', '\t']) || line.ends_with([',', ';', '\t']);
    if !padded
        && !line.trim_start_matches('"').starts_with(char::is_alphabetic)
        && (header.is_none() || line.len() > 1 << 16)
    {
        return Ok(line);
    }
    let Some(mark) = delimiter(line) else { return Ok(line) };
    let names = header.and_then(|header| cells(header, mark).ok()).unwrap_or_default();
    let (own, named) = (cells(line, mark)?, names.iter().filter(|name| !name.is_empty()).count());
    let filled = own.iter().filter(|cell| !cell.is_empty()).count();
    if named == 1 && names.len() == 1 && filled == 2 && mark == b',' && !line.contains(", ") {
        return flaw(
            line,
            "the header names one column, so this comma may be a decimal one; write whole numbers, or give --skip-lines",
        );
    }
    if names.len() == own.len() && named > 1 && filled < named {
        return flaw(line, "a cell under the header is empty; write 0, or take the column out");
    }

    let mark = char::from(mark);
    let mut data = line.trim_end_matches(mark);
    let unnamed = names.iter().take_while(|name| name.is_empty()).count();
    data = data.strip_prefix(&mark.to_string().repeat(unnamed)).unwrap_or(data);
    let label = own.first().filter(|label| {
        label.len() >= 3 && is_title(label) && !label.contains(|c: char| c.is_ascii_digit())
    });
    Ok(label.and_then(|_| data.split_once(mark)).map_or(data, |(_, rest)| rest))
}

fn find_column<'a>(name: &str, header: Option<&'a str>, first: &'a str) -> Parsed<'a, (usize, u8)> {
    let mark = delimiter(first).unwrap_or(b' ');
    let names = header.map(|header| split(header, mark)).transpose()?.unwrap_or_default();
    let mut named = names.iter().positions(|other| other.eq_ignore_ascii_case(name));
    match (named.next().or_else(|| name.parse::<usize>().ok()?.checked_sub(1)), named.next()) {
        (Some(column), None) => Ok((column, mark)),
        (Some(_), Some(_)) => flaw(
            header.unwrap_or(first),
            format!("two columns are called {}; give a number", quote(name)),
        ),
        (None, _) => flaw(header.unwrap_or(first), format!("no column is called {}", quote(name))),
    }
}

fn split(line: &str, mark: u8) -> Parsed<'_, Vec<String>> {
    Ok(cells(line, mark)?.into_iter().filter(|cell| mark != b' ' || !cell.is_empty()).collect())
}

fn one_cell<'a, T: Integer>(
    line: &'a str,
    (column, mark): (usize, u8),
    sink: Sink<'_, T>,
) -> Parsed<'a, ()> {
    let cells = split(line, mark)?;
    let problem =
        match cells.get(column).filter(|cell| !cell.is_empty()).map(|cell| whole_number(cell)) {
            None => "the cell is empty".into(),
            Some(Err(flaw)) => flaw.message,
            Some(Ok(number)) => match T::try_from(number).map(sink) {
                Ok(true) => return Ok(()),
                Ok(false) => "reading stopped here".into(),
                Err(_) => T::refusal(number).into(),
            },
        };
    flaw(line, format!("in column {}, {problem}", column + 1))
}
