//! A list of numbers as a file holds it: a row or a column, perhaps under a title or a count.

use std::cell::Cell;

use itertools::Itertools;

use super::column::Column;
use super::line::{self, Integer, Sink, opens_list, without_labels};
use super::records::{SEPARATORS, Splitter, separator, unquoted};
use super::titles::{holds_number, is_title, under_titles};
use super::{Hints, Parsed, Reading, flaw, json, offset, quote};

/// Reads a position that was typed on one line, or is one line of a batch.
pub(crate) fn typed<'a, T: Integer>(text: &'a str, hints: &'a Hints) -> Parsed<'a, Vec<T>> {
    let (mut numbers, mut reading) = (Vec::new(), Reading::new(text, hints));
    let list = if is_object(text) { only_field(&mut reading, text)? } else { text };
    if let Some(doubt) = reading.warnings.first() {
        return flaw(doubt.at, "this field has no meaning here; give only the list");
    }
    line::list(list, &mut None, hints, &mut line::collect(&mut numbers))?;
    without_count_or_total(numbers, &Shape { first: text, ..Shape::default() }, &mut reading)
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
        shape.read(header, lines.clone().map(|(line, _)| line), reading, &mut sink).map_err(
            |flaw| {
                // A first line with words in it may be a title that does not look like one.
                let below = lines.skip(1).find(|(line, _)| !is_title(line));
                match below.filter(|_| {
                    shape.lines == 0 && first.contains(char::is_alphabetic) && shape.named < 2
                }) {
                    Some((_, number)) => flaw
                        .advise(&format!("; if this is a title, give --skip-lines {}", number - 1)),
                    None => flaw,
                }
            },
        )?;
    }
    without_count_or_total(numbers, &shape, reading)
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

/// `{"piles": ...`, and not the list `{"5", "3"}`.
fn is_object(text: &str) -> bool {
    let name = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    name.and_then(|name| name.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The fields of an object that `--column` names, in its order, or else those that are lists.
fn lists_of<'a>(reading: &mut Reading<'a>, object: &'a str) -> Parsed<'a, json::Fields<'a>> {
    let fields = json::fields(object)?;
    if let Some((name, value)) = fields.iter().duplicates_by(|(name, _)| name).next() {
        return flaw(value, format!("two fields are called {}", quote(name)));
    }
    if let Some(names) = &reading.hints.column {
        let named = |name: &str| match json::field(&fields, name) {
            Some(value) => Ok((name.to_owned(), value)),
            None => flaw(object, format!("there is no field {}", quote(name))),
        };
        return names.split(',').map(named).collect();
    }
    let alone = fields.len() == 1;
    let (lists, others): (Vec<_>, Vec<_>) =
        fields.into_iter().partition(|(_, value)| alone || value.starts_with('['));
    if lists.is_empty() {
        return flaw(object, "no field here holds a list");
    }
    let names = quote(&lists.iter().map(|(name, _)| name).join(","));
    if let Some((name, value)) = others.iter().find(|(_, value)| holds_number(value)) {
        reading.warn(value, format!("{} is passed over; give --column {names}", quote(name)));
    } else if !lists.is_sorted_by_key(|(name, _)| name) {
        let doubt = "the lists are taken in this order, though JSON's fields have none";
        reading.warn(object, format!("{doubt}; give --column {names}, or the other order"));
    }
    Ok(lists)
}

fn only_field<'a>(reading: &mut Reading<'a>, object: &'a str) -> Parsed<'a, &'a str> {
    match &lists_of(reading, object)?[..] {
        [(_, list)] => Ok(list),
        _ => flaw(object, "several fields here hold lists; in a file, pick one with --column"),
    }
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
                let skip = super::line_number(reading.text, self.first) - 1;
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

    fn starts_with_count(&self, first: i128, rest: usize, hints: &Hints) -> Parsed<'a, bool> {
        let matches = rest > 0 && first == rest as i128;
        let mismatch = || format!("this would be a count of {first}, but {rest} numbers follow");
        let why = match (self.first_count, self.wide) {
            _ if hints.counted && matches => return Ok(true),
            _ if hints.counted => mismatch(),
            _ if hints.uncounted || self.lines <= 1 => return Ok(false),
            (1, true) if matches => return Ok(true),
            (1, true) => mismatch() + "; mend it, or give --uncounted if it is part of the position",
            (1, false) if matches => format!(
                "{first} could be a count of the numbers that follow, or the first of them; give --counted or --uncounted"
            ),
            (1, false) => return Ok(false),
            _ => "there are several rows and several columns; pick a column with --column, read every number in order \
                  with --uncounted, or solve each line with --batch".into(),
        };
        flaw(self.first, why)
    }
}

const INDEX: &str = "the first column may only number the rows; give --index to leave it out, or --uncounted to keep it";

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
        let is_label = alone
            && mark != ' '
            && cell.len() >= 3
            && is_title(cell)
            && !cell.contains(|c: char| c.is_ascii_digit());
        if is_label || hints.index && !cell.is_empty() {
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

fn without_count_or_total<'a, T: Integer>(
    mut numbers: Vec<T>,
    shape: &Shape<'a>,
    reading: &mut Reading<'a>,
) -> Parsed<'a, Vec<T>> {
    let (Some(&first), hints) = (numbers.first(), reading.hints) else {
        return flaw(shape.first, "there are no numbers here");
    };
    let counted = shape.starts_with_count(first.into(), numbers.len() - 1, hints)?;
    if counted {
        numbers.remove(0);
    }
    let (last, above) = (numbers[numbers.len() - 1].into(), &numbers[..numbers.len() - 1]);
    let sum = || above.iter().map(|&number| number.into()).sum::<i128>();
    // A bare `1 2 3` is too common to doubt.
    let fewest = if shape.lines > 1 || shape.named > 1 { 2 } else { 4 };
    if hints.totals {
        if above.is_empty() || last != sum() {
            return flaw(
                shape.first,
                format!("the last number, {last}, is no total: the others add up to {}", sum()),
            );
        }
        numbers.pop();
    } else if shape.lines > 0
        && !counted
        && !hints.uncounted
        && above.len() >= fewest
        && last != 0
        && last == sum()
    {
        let advice = "give --totals to leave it out, or --uncounted to keep it";
        reading.warn(
            shape.last,
            format!(
                "the last number, {last}, is read as data but is the sum of the others; {advice}"
            ),
        );
    }
    Ok(numbers)
}
