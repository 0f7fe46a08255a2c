//! A list of numbers as a file holds it: a row or a column, perhaps under a title or a count.

use std::cell::Cell;

use itertools::Itertools;

use super::column::{Column, INDEX, TOTAL};
use super::line::{self, Integer, Sink, opens_list, without_labels};
use super::object::{is_object, lists_of, only_field};
use super::records::{SEPARATORS, Splitter, separator, unquoted};
use super::titles::{holds_number, is_label, is_title, under_titles};
use super::{Hints, Parsed, Reading, flaw, line_number, offset};

/// Reads a position that was typed on one line, or is one line of a batch.
pub(crate) fn typed<'a, T: Integer>(reading: &mut Reading<'a>) -> Parsed<'a, Vec<T>> {
    let (mut numbers, text) = (Vec::new(), reading.text);
    let list = if is_object(text) { only_field(reading, text)? } else { text };
    line::list(list, &mut None, reading.hints, &mut line::collect(&mut numbers))?;
    Shape { first: text, ..Shape::default() }.drop_count(&mut numbers, reading.hints)?;
    // Under --column the total is the last row of the batch, and no part of this cell.
    if reading.hints.totals && reading.hints.column.is_none() {
        drop_total(&mut numbers, text)?;
    }
    Ok(numbers)
}

/// Reads a file's numbers, asking `go_on` now and then.
pub(crate) fn row<'a, T: Integer>(
    reading: &mut Reading<'a>,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> Parsed<'a, Vec<T>> {
    let (text, hints) = (reading.text, reading.hints);
    let (header, lines) = under_titles(reading)?;
    let Some((first, _)) = lines.clone().next() else {
        return flaw(header.unwrap_or(text), "there are no numbers here");
    };
    let mut numbers = Vec::new();
    let mut sink = |number| {
        numbers.push(number);
        !numbers.len().is_multiple_of(1 << 16) || go_on(numbers.len())
    };
    let rest = text[offset(text, first)..].trim_end();
    let mut shape = Shape { first, ..Shape::default() };
    if is_object(rest) {
        line::list(only_field(reading, rest)?, &mut None, hints, &mut sink)?;
    } else if let Some(name) = &hints.column {
        Column::find(name, header, first)?.read(lines.map(|(line, _)| line), reading, &mut sink)?;
    } else if opens_list(without_labels(first)) {
        line::list(rest, &mut None, hints, &mut sink)?;
    } else {
        let read = shape.read(header, lines.clone().map(|(line, _)| line), reading, &mut sink);
        if let Err(flaw) = read {
            // A first line with words in it may be a title that does not look like one.
            let is_wordy = shape.lines == 0
                && first.contains(char::is_alphabetic)
                && hints.skip_lines.is_none();
            let below = lines.skip(1).find(|(line, _)| is_wordy && !is_title(line));
            let skip = below.map(|(_, number)| number - 1).filter(|&skip| {
                let hints = Hints { skip_lines: Some(skip), ..hints.clone() };
                reading.would_read(&hints, |trial| row::<T>(trial, go_on))
            });
            let advice = skip.map(|skip| format!("; if this is a title, give --skip-lines {skip}"));
            return Err(flaw.advise(&advice.unwrap_or_default()));
        }
    }
    let counted = shape.drop_count(&mut numbers, hints)?;
    // A bare `1 2 3` is too common to doubt.
    let fewest = if shape.lines > 1 || shape.named > 1 { 3 } else { 5 };
    if hints.totals {
        drop_total(&mut numbers, rest.lines().next_back().unwrap_or(first))?;
    } else if shape.lines > 0
        && !counted
        && !hints.uncounted
        && numbers.len() >= fewest
        && ends_in_total(&numbers)
    {
        reading.warn(shape.last, TOTAL);
    }
    Ok(numbers)
}

fn ends_in_total<T: Integer>(numbers: &[T]) -> bool {
    let mut numbers = numbers.iter().map(|&number| number.into());
    numbers.next_back().is_some_and(|last| last != 0 && last == numbers.sum::<i128>())
}

fn drop_total<'a, T: Integer>(numbers: &mut Vec<T>, at: &'a str) -> Parsed<'a, ()> {
    let last = numbers.pop().map(Into::into);
    let sum: i128 = numbers.iter().map(|&number| number.into()).sum();
    if numbers.is_empty() || last != Some(sum) {
        return flaw(at, format!("the last number is no total: the others add up to {sum}"));
    }
    Ok(())
}

/// Reads several rows: lists in brackets, or the lists of a JSON object.
pub(crate) fn rows<'a>(reading: &mut Reading<'a>) -> Parsed<'a, Vec<Vec<i64>>> {
    let (text, hints) = (reading.text, reading.hints);
    let first = under_titles(reading)?.1.next().map_or(text, |(line, _)| line);
    let rest = &text[offset(text, first)..];
    if !is_object(rest) {
        return line::lists(rest, hints);
    }
    let fields = lists_of(reading, rest)?;
    fields.into_iter().map(|(_, list)| line::lists(list, hints)).flatten_ok().collect()
}

/// The text from its first line that holds something, for a position that is not numbers.
pub(crate) fn plain<'a>(reading: &mut Reading<'a>) -> &'a str {
    reading.doubt_comments(holds_number);
    let first = reading.lines(false).next();
    first.map_or("", |(line, _)| reading.text[offset(reading.text, line)..].trim())
}

/// How the numbers were spread over lines.
#[derive(Default)]
struct Shape<'a> {
    first: &'a str,
    first_count: usize,
    last: &'a str,
    lines: usize,
    /// Whether a later line has more than one number.
    wide: bool,
    /// How many columns the header names.
    named: usize,
}

impl<'a> Shape<'a> {
    /// Reads every number of every line. A row may have 10^8 cells, so it is never split up.
    fn read<T: Integer>(
        &mut self,
        header: Option<&'a str>,
        lines: impl Iterator<Item = &'a str> + Clone,
        reading: &mut Reading<'a>,
        sink: Sink<'_, T>,
    ) -> Parsed<'a, ()> {
        let (hints, alone) = (reading.hints, lines.clone().nth(1).is_none());
        // A title may have a comma in it too, and then it fixes nothing.
        let mark = separator(self.first);
        let header = header.filter(|&line| {
            !line.contains(' ') || separator(line).is_none_or(|own| Some(own) == mark)
        });
        let mark = header.and_then(separator).or(mark).unwrap_or(' ');
        let names =
            header.filter(|_| mark != ' ').and_then(|line| Splitter::new(mark).cells(line).ok());
        let names = names.unwrap_or_default().into_iter().map(unquoted).collect_vec();
        let is_unnamed = |name: &str| name.is_empty() || name.starts_with("Unnamed: ");
        self.named = names.iter().filter(|name| !is_unnamed(name)).count();
        let margin = match hints.skip_lines {
            Some(1..) if !alone => self.first.len() - self.first.trim_start_matches(mark).len(),
            _ => names.iter().take_while(|name| is_unnamed(name)).count(),
        };

        let (mut fixed, count) = ((self.named > 1).then_some(mark), Cell::new(0));
        let advice =
            if self.named > 1 && !alone { "; to read one column, give --column" } else { "" };
        for line in lines {
            self.check_line(line, alone, hints)?;
            let (data, labels) = without_margin(line, mark, margin, alone, hints)?;
            let mut counting = |number| {
                count.update(|count| count + 1);
                sink(number)
            };
            line::list(data, &mut fixed, hints, &mut counting)
                .map_err(|flaw| flaw.advise(advice))?;
            let count = count.take();
            if self.named > 1 && count + labels < self.named {
                return flaw(
                    line,
                    "a cell under the header is empty; write 0, or take the column out",
                );
            } else if names.len() == 1 && count == 2 && mark == ',' && !line.contains(", ") {
                let skip = line_number(reading.text, self.first) - 1;
                let doubt = "the header names one column, so this comma may be a decimal one";
                return flaw(
                    line,
                    format!("{doubt}; write whole numbers, or give --skip-lines {skip}"),
                );
            } else if alone
                && self.named > 1
                && count == names.len() + 1
                && labels == 0
                && !hints.uncounted
            {
                reading.warn(line, INDEX);
            }
            if labels > 0 && margin == 0 && self.named > 1 && !hints.index {
                reading.warn(line, "the first cell is taken for a label; mend it, or give --index");
            }
            if self.lines == 0 {
                self.first_count = count;
            }
            self.wide |= self.lines > 0 && count > 1;
            (self.last, self.lines) = (line, self.lines + 1);
        }
        Ok(())
    }

    fn check_line(&self, line: &'a str, alone: bool, hints: &Hints) -> Parsed<'a, ()> {
        // In a column, `Total: 8` and an accountant's `(3)` are not piles.
        let list = without_labels(line);
        let follows_count = self.lines == 1 && opens_list(list) && line.contains([',', ' ']);
        if self.lines > 0 && !follows_count && (opens_list(line) || list.len() < line.len()) {
            return flaw(line, "this line is not written like those above it");
        }
        let filled = line.trim_end_matches(SEPARATORS);
        if alone
            && self.named <= 1
            && !hints.padded
            && filled.len() < line.len()
            && filled.contains(SEPARATORS)
        {
            let why = "the last cell is empty; write 0, or give --padded if it is only padding";
            return flaw(&line[line.len() - 1..], why);
        }
        Ok(())
    }

    /// Takes a judge's count off the front, and says whether there was one.
    fn drop_count<T: Integer>(&self, numbers: &mut Vec<T>, hints: &Hints) -> Parsed<'a, bool> {
        let Some(&first) = numbers.first() else {
            return flaw(self.first, "there are no numbers here");
        };
        let (first, rest): (i128, _) = (first.into(), numbers.len() - 1);
        let matches = rest > 0 && first == rest as i128;
        let mismatch = || format!("this would be a count of {first}, but {rest} numbers follow");
        let is_judges = self.first_count == 1 && self.wide && !hints.uncounted;
        if matches && (hints.counted || is_judges) {
            numbers.remove(0);
            return Ok(true);
        }
        let why = match (self.first_count, self.wide) {
            _ if hints.counted => mismatch(),
            _ if hints.uncounted || self.lines <= 1 => return Ok(false),

            (1, true) => mismatch() + "; mend it, or give --uncounted if it is data",
            (1, false) if matches => format!(
                "{first} could be a count of the numbers that follow, or the first of them; \
                 give --counted or --uncounted"
            ),
            (1, false) => return Ok(false),
            _ => "there are several rows and several columns; pick a column with --column, \
                  read every number in order with --uncounted, or solve each line with --batch"
                .into(),
        };
        flaw(self.first, why)
    }
}

/// A line without its `margin` of unnamed columns, its row number or its label, and how many
/// filled cells went with them.
fn without_margin<'a>(
    mut line: &'a str,
    mark: char,
    margin: usize,
    alone: bool,
    hints: &Hints,
) -> Parsed<'a, (&'a str, usize)> {
    for column in 0..margin + usize::from(alone || hints.index) {
        let Some((written, rest)) = line.split_once(mark) else { break };
        let cell = written.trim_matches(['"', ' ']);
        if alone && mark != ' ' && is_label(cell) || hints.index && !cell.is_empty() {
            return Ok((rest.trim_start_matches(' '), 1));
        } else if column == margin || !cell.is_empty() && hints.uncounted {
            break;
        } else if !cell.is_empty() {
            return flaw(written, INDEX);
        }
        line = rest;
    }
    Ok((line, 0))
}
