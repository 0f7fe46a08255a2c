//! A list of numbers as a file holds it: a row or a column, perhaps under a title or a count.

use itertools::Itertools;

use super::line::{self, BRACKETS, Integer, without_labels};
use super::number::whole_number;
use super::{DELIMITERS, Hints, Parsed, cells, content_lines, delimiter, flaw, quote};

/// Words that stand where a number should, and so are never a header.
const NUMBER_WORDS: &str = "nan na n/a null none nil inf infinity true false zero one two three four five six seven eight nine ten";

/// Words with which a spreadsheet labels a row that sums up the others.
const SUMMARY_WORDS: [&str; 7] =
    ["total", "totals", "subtotal", "sum", "average", "mean", "median"];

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
    let (header, lines) = under_titles(text, hints)?;
    let mut lines = lines.map(|(line, _)| line).peekable();
    let Some(&first) = lines.peek() else {
        return flaw(header.unwrap_or(text), "there are no numbers here");
    };
    let alone = lines.clone().nth(1).is_none();

    let mut numbers = Vec::new();
    let count = std::cell::Cell::new(0);
    let mut sink = |number| {
        numbers.push(number);
        count.set(numbers.len());
        !numbers.len().is_multiple_of(1 << 16) || go_on(numbers.len())
    };
    let mut shape = Shape { first_line: first, ..Shape::default() };
    if let Some(column) = Column::find(hints, header, first)? {
        for line in lines {
            let cell = column.cell(line)?;
            let number = whole_number(&cell).map_err(|flaw| flaw.message);
            match number
                .and_then(|number| T::try_from(number).map_err(|_| T::refusal(number).into()))
                .map(&mut sink)
            {
                Ok(true) => {}
                Ok(false) => return flaw(line, "reading stopped here"),
                Err(why) => return flaw(line, format!("in column {}, {why}", column.at + 1)),
            }
        }
    } else if opens_list(without_labels(first)) {
        line::list(from_line(text, first).trim_end(), hints, &mut sink)?;
    } else {
        let names = header.and_then(|header| cells(header, delimiter(header)?).ok());
        let named = names.map_or(0, |names| names.iter().filter(|name| !name.is_empty()).count());
        for line in lines {
            // In a column, `Total: 8` and an accountant's `(3)` are not piles.
            let is_list =
                shape.lines == 1 && line.contains([',', ' ']) && opens_list(without_labels(line));
            if shape.lines > 0
                && !is_list
                && (opens_list(line) || without_labels(line).len() < line.len())
            {
                return flaw(line, "this line is not written like those above it");
            }
            if alone
                && named <= 1
                && !hints.padded
                && line.ends_with(DELIMITERS)
                && line.trim_end_matches(DELIMITERS).contains(DELIMITERS)
            {
                return flaw(
                    &line[line.len() - 1..],
                    "the last cell is empty; write 0, or give --padded if it is only padding",
                );
            }
            let before = count.get();
            line::list(data_cells(line, header, alone)?, hints, &mut sink).map_err(
                |mut flaw| {
                    flaw.message += if named > 1 && !alone {
                        "; to read one column, give --column"
                    } else {
                        ""
                    };
                    flaw
                },
            )?;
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

type Lines<'a, I> = (Option<&'a str>, I);

/// The last title or header, and the numbered lines below it.
pub(crate) fn under_titles<'a>(
    text: &'a str,
    hints: &Hints,
) -> Parsed<'a, Lines<'a, impl Iterator<Item = (&'a str, usize)> + Clone + use<'a>>> {
    let mut lines = content_lines(text, hints).peekable();
    let mut header: Option<(&str, usize)> = None;
    let one_word = |line: &str| !line.trim_end_matches(DELIMITERS).contains([' ', ',', ';', '\t']);
    // Skipped lines are the only titles, but a column's name may still stand below them.
    let wanted =
        |line: &str| (hints.skip_lines.is_none() || hints.column.is_some()) && is_title(line);
    while let Some((title, number)) = lines.next_if(|&(line, _)| wanted(line)) {
        if header.is_some_and(|(above, at)| at + 1 == number && one_word(above) && one_word(title))
        {
            return flaw(
                title,
                format!(
                    "{} could be a header or a bad cell; mend it, or give --skip-lines {number}",
                    quote(title)
                ),
            );
        }
        header = Some((title, number));
        // Between a title and a header, a lone empty cell is a spreadsheet's blank row.
        if lines.clone().find(|&(line, _)| line != "\"\"").is_some_and(|(line, _)| wanted(line)) {
            while lines.next_if(|&(line, _)| line == "\"\"").is_some() {}
        }
    }
    Ok((header.map(|(header, _)| header), lines))
}

fn opens_list(text: &str) -> bool {
    text.starts_with(BRACKETS.map(|(open, _)| open))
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
    if opens_list(labelled) {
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
fn data_cells<'a>(line: &'a str, header: Option<&str>, alone: bool) -> Parsed<'a, &'a str> {
    let padded = line.starts_with(DELIMITERS) || line.ends_with(DELIMITERS);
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
    if named > 1 && filled < named {
        return flaw(line, "a cell under the header is empty; write 0, or take the column out");
    }

    let mark = char::from(mark);
    let mut data = line.trim_end_matches(mark);
    let unnamed = names.iter().take_while(|name| name.is_empty()).count();
    data = data.strip_prefix(&mark.to_string().repeat(unnamed)).unwrap_or(data);
    let label = own.first().filter(|label| {
        alone
            && label.len() >= 3
            && is_title(label)
            && !label.contains(|c: char| c.is_ascii_digit())
    });
    Ok(label.and_then(|_| data.split_once(mark)).map_or(data, |(_, rest)| rest))
}

/// The column that `--column` picks.
pub(crate) struct Column {
    at: usize,
    mark: u8,
    width: usize,
}

impl Column {
    pub(crate) fn find<'a>(
        hints: &Hints,
        header: Option<&'a str>,
        first: &'a str,
    ) -> Parsed<'a, Option<Self>> {
        let Some(name) = &hints.column else { return Ok(None) };
        let mark = delimiter(header.unwrap_or(first)).or(delimiter(first)).unwrap_or(b' ');
        let top = header.unwrap_or(first);
        let names = split(top, mark)?;
        let mut named =
            names.iter().positions(|other| header.is_some() && other.eq_ignore_ascii_case(name));
        match (named.next().or_else(|| name.parse::<usize>().ok()?.checked_sub(1)), named.next()) {
            (Some(at), None) if at < names.len() => Ok(Some(Self { at, mark, width: names.len() })),
            (Some(_), Some(_)) => {
                flaw(top, format!("two columns are called {}; give a number", quote(name)))
            }
            _ => flaw(top, format!("there is no column {}", quote(name))),
        }
    }

    pub(crate) fn cell<'a>(&self, line: &'a str) -> Parsed<'a, String> {
        let mut cells = split(line, self.mark)?;
        if cells.len() != self.width {
            return flaw(
                line,
                format!("this row has {} cells where the first has {}", cells.len(), self.width),
            );
        }
        let cell = cells.remove(self.at);
        if let Some(label) = cells.iter().find(|other| is_summary(other)) {
            let why = "may sum up the others; take it out, or change its label";
            return flaw(line, format!("the row called {} {why}", quote(label)));
        }
        if cell.is_empty() {
            return flaw(line, format!("in column {}, the cell is empty", self.at + 1));
        }
        Ok(cell)
    }
}

/// Whether a cell is a label like `Total:` or `Grand total`, and not a note that has such a word.
fn is_summary(cell: &str) -> bool {
    let mut words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.clone().count() <= 3
        && words.any(|word| SUMMARY_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn split(line: &str, mark: u8) -> Parsed<'_, Vec<String>> {
    Ok(cells(line, mark)?.into_iter().filter(|cell| mark != b' ' || !cell.is_empty()).collect())
}
