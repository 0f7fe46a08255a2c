//! The column that `--column` picks from a table, for a row of numbers or for a batch.

use std::borrow::Cow;

use itertools::Itertools;

use super::line::{Integer, Sink};
use super::number::whole_number;
use super::records::{Splitter, separator, unquoted};

use super::{Parsed, Reading, flaw, quote};

pub(super) const TOTAL: &str = "the last number may be the total of the others; \
    give --totals to leave it out, or --uncounted to keep it";
pub(super) const INDEX: &str = "the first column may only number the rows; \
    give --index to leave it out, or --uncounted to keep it";
const SUMMARY: &str = "this row may sum up the others; take it out, or give --uncounted";

pub(super) struct Column<'a> {
    splitter: Splitter<'a>,
    at: usize,
    width: usize,
}

impl<'a> Column<'a> {
    pub(super) fn find(name: &str, header: Option<&'a str>, first: &'a str) -> Parsed<'a, Self> {
        let top = header.unwrap_or(first);
        let is_named = |cell: &str| unquoted(cell).trim().to_lowercase() == name.to_lowercase();
        let mut splitter =
            Splitter::new(separator(top).unwrap_or(if is_named(top) { ',' } else { ' ' }));
        let names = splitter.cells(top)?;
        let mut named = names.iter().positions(|cell| header.is_some() && is_named(cell));
        match (named.next().or_else(|| name.parse::<usize>().ok()?.checked_sub(1)), named.next()) {
            (Some(at), None) if at < names.len() => Ok(Self { splitter, at, width: names.len() }),
            (_, Some(_)) => {
                flaw(top, format!("two columns are called {}; give a number", quote(name)))
            }
            _ => flaw(top, format!("there is no column {}", quote(name))),
        }
    }

    pub(super) fn cell(&mut self, line: &'a str) -> Parsed<'a, &'a str> {
        let cells = self.splitter.cells(line)?;
        if cells.len() != self.width {
            let width = self.width;
            return flaw(
                line,
                format!("this row has {} cells where the first has {width}", cells.len()),
            );
        }
        if unquoted(cells[self.at]).trim().is_empty() {
            return flaw(cells[self.at], format!("in column {}, the cell is empty", self.at + 1));
        }
        Ok(cells[self.at])
    }

    fn number(&mut self, line: &'a str) -> Parsed<'a, i128> {
        let cell = self.cell(line)?;
        whole_number(&unquoted(cell))
            .or_else(|why| flaw(cell, format!("in column {}, {}", self.at + 1, why.message)))
    }

    /// Reads the numbers, and doubts a row that is the sum or the mean of the others.
    pub(super) fn read<T: Integer>(
        &mut self,
        lines: impl Iterator<Item = &'a str>,
        reading: &mut Reading<'a>,
        sink: Sink<'_, T>,
    ) -> Parsed<'a, ()> {
        let (mut sum, mut above, mut doubt) = (0, [""; 2], None);
        let mut top = None;
        let settled = reading.hints.uncounted || reading.hints.totals;
        for (count, (place, line)) in lines.with_position().enumerate() {
            let number = self.number(line)?;
            let Ok(value) = T::try_from(number) else { return flaw(line, T::refusal(number)) };
            if !sink(value) {
                return flaw(line, "reading stopped here");
            }
            let (is_last, is_sum) = (place == itertools::Position::Last, number == sum && sum != 0);
            if !settled && is_last && is_sum {
                if self.stands_out(line, above)? || count > 2 && self.has_label(line)? {
                    return flaw(line, TOTAL);
                }
                doubt = doubt.or((count > 1 || self.has_label(line)?).then_some((line, TOTAL)));
            } else if !(reading.hints.uncounted || is_last && settled) && doubt.is_none() {
                // A sheet shows a mean rounded.
                let is_mean = is_last && (number * count as i128 - sum).abs() < count as i128;
                if count > 1 && (is_sum || is_mean) && self.stands_out(line, above)? {
                    doubt = Some((line, SUMMARY));
                }
            }
            let (first, first_number) = *top.get_or_insert((line, number));
            let first_is_sum = first_number != 0 && 2 * first_number == sum + number;
            if is_last && count > 1 && first_is_sum && !reading.hints.uncounted {
                let stands_out = self.stands_out(first, [above[1], line])?;
                if stands_out || count > 2 && self.has_label(first)? {
                    doubt = doubt.or(Some((first, SUMMARY)));
                }
            }
            (sum, above) = (sum + number, [if count == 0 { line } else { above[1] }, line]);
        }
        doubt.into_iter().for_each(|(line, why)| reading.warn(line, why));
        Ok(())
    }

    /// Each cell as a number, or as a text of some length.
    fn form(&mut self, line: &'a str) -> Parsed<'a, Vec<Option<usize>>> {
        let form = |cell: Cow<'_, str>| whole_number(&cell).is_err().then(|| cell.chars().count());
        Ok(self.splitter.cells(line)?.into_iter().map(unquoted).map(form).collect())
    }

    fn has_label(&mut self, line: &'a str) -> Parsed<'a, bool> {
        Ok(self.form(line)?.into_iter().flatten().any(|length| length > 1))
    }

    /// Whether a row breaks a pattern that two others share, as `Total` does under `1`, `2`.
    fn stands_out(&mut self, line: &'a str, [first, second]: [&'a str; 2]) -> Parsed<'a, bool> {
        let mut forms = itertools::izip!(self.form(first)?, self.form(second)?, self.form(line)?);
        Ok(forms.any(|(first, second, own)| first == second && own != first))
    }
}
