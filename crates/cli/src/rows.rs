//! The rows of `table`, written one at a time, so that there may be any number.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use optiplay_core::{Expectation, Outcome, Verdict};
use optiplay_questions::records::{Fields, Row};
use optiplay_questions::{Refusal, Result};

use crate::args::{Format, TableFlags};
use crate::print::write_json;

/// The number that a table has beside each outcome.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Columns {
    Grundy,
    Score,
    Remoteness,
    /// Heaps are valued by whichever solver suits each, so only the outcome is always there.
    OutcomeOnly,
    /// No outcome, but an expectation and a best move.
    Chance {
        exact: bool,
    },
}

impl Columns {
    pub(crate) fn of(grundy: bool, scored: bool, single_heaps: bool) -> Self {
        match (grundy, scored, single_heaps) {
            (true, ..) => Self::Grundy,
            (_, true, _) => Self::Score,
            (.., true) => Self::OutcomeOnly,
            _ => Self::Remoteness,
        }
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Grundy => Some("grundy"),
            Self::Score => Some("value"),
            Self::Remoteness => Some("remoteness"),
            Self::OutcomeOnly | Self::Chance { .. } => None,
        }
    }

    fn number(self, verdict: Verdict) -> Option<i128> {
        match self {
            Self::Grundy => verdict.grundy().map(i128::from),
            Self::Score => verdict.score().map(i128::from),
            Self::Remoteness => verdict.remoteness().map(i128::from),
            Self::OutcomeOnly | Self::Chance { .. } => None,
        }
    }
}

pub(crate) struct RowPrinter<'a> {
    form: Form<'a>,
    flags: &'a TableFlags,
    columns: Columns,
    written: u64,
}

enum Form<'a> {
    Csv(Box<csv::Writer<&'a mut dyn Write>>),
    Lines(Format, &'a mut dyn Write),
}

impl<'a> RowPrinter<'a> {
    pub(crate) fn new(
        format: Format,
        flags: &'a TableFlags,
        columns: Columns,
        out: &'a mut dyn Write,
    ) -> Self {
        let form = if format == Format::Csv && !flags.count {
            // Naming the semicolon has it quoted, for spreadsheets that take it for the separator.
            Form::Csv(Box::new(csv::WriterBuilder::new().comment(Some(b';')).from_writer(out)))
        } else {
            Form::Lines(format, out)
        };
        Self { form, flags, columns, written: 0 }
    }

    pub(crate) fn print(&mut self, row: Row) -> Result<()> {
        let Fields(verdict) = row.verdict;
        let outcome = verdict.outcome();
        let number = self.columns.number(verdict);
        let index = self.written;
        if index == 0 {
            self.write_header()?;
        }
        self.written += 1;
        if let Some(expectation) = verdict.expectation() {
            return Ok(self.print_chance(row, expectation)?);
        }
        let position = row.position;
        match &mut self.form {
            Form::Csv(writer) => {
                let name = without_formula(position);
                let number = self
                    .columns
                    .name()
                    .map(|_| number.map(|it| it.to_string()).unwrap_or_default());
                let cells = [&name, outcome.name()].into_iter().chain(number.as_deref());
                writer.write_record(cells).map_err(into_io)?;
            }
            Form::Lines(Format::Json, out) => {
                let bare = self.columns == Columns::OutcomeOnly
                    && outcome != Outcome::Draw
                    && !verdict.is_endless();
                let verdict = if bare { Verdict::from_outcome(outcome) } else { verdict };
                write_json(&Row::new(position, verdict), out)?;
            }
            Form::Lines(Format::Bfile, out) => match (number, outcome) {
                // As the OEIS has pairs: one after the other, in a single sequence.
                _ if !row.heaps.is_empty() => {
                    for (heap, index) in row.heaps.iter().zip(index * row.heaps.len() as u64..) {
                        writeln!(out, "{index} {heap}")?;
                    }
                }
                _ if self.flags.losing => writeln!(out, "{index} {position}")?,
                (Some(number), _) => writeln!(out, "{index} {number}")?,
                (None, Outcome::Draw) => {
                    return Err(Refusal::input(format!(
                        "heap {position} is drawn, which a b-file cannot say; use --format csv"
                    )));
                }
                (None, _) => writeln!(out, "{index} {}", u8::from(outcome == Outcome::Win))?,
            },
            Form::Lines(_, out) => match number {
                _ if self.flags.losing => writeln!(out, "{position}")?,
                Some(number) => writeln!(out, "{position}\t{outcome}\t{number}")?,
                None => writeln!(out, "{position}\t{outcome}")?,
            },
        }
        Ok(())
    }

    fn print_chance(&mut self, row: Row, expectation: Expectation) -> io::Result<()> {
        let wants_exact = self.columns == Columns::Chance { exact: true };
        match &mut self.form {
            Form::Lines(Format::Json, out) => write_json(&row, out),
            Form::Lines(_, out) => {
                let cells = [row.position, expectation.to_string()]
                    .into_iter()
                    .chain(row.exact)
                    .chain(row.best);
                writeln!(out, "{}", cells.format("\t"))
            }
            Form::Csv(writer) => {
                let numbers = [expectation.value(), expectation.low(), expectation.high()]
                    .map(|it| it.to_string());
                let best = without_formula(row.best.unwrap_or_default());
                let cells = [without_formula(row.position)]
                    .into_iter()
                    .chain(numbers)
                    .chain([best])
                    .chain(wants_exact.then(|| row.exact.unwrap_or_default()));
                writer.write_record(cells).map_err(into_io)
            }
        }
    }

    pub(crate) fn finish(mut self, count: &dyn Display) -> io::Result<()> {
        if self.written == 0 {
            self.write_header()?;
        }
        match &mut self.form {
            Form::Csv(writer) => writer.flush(),
            Form::Lines(..) if !self.flags.count => Ok(()),
            Form::Lines(Format::Json, out) => writeln!(out, r#"{{"count":{count}}}"#),
            Form::Lines(_, out) => writeln!(out, "{count}"),
        }
    }

    fn write_header(&mut self) -> io::Result<()> {
        let Form::Csv(writer) = &mut self.form else { return Ok(()) };
        if let Columns::Chance { exact } = self.columns {
            let names = ["position", "expected", "low", "high", "best"]
                .into_iter()
                .chain(exact.then_some("exact"));
            return writer.write_record(names).map_err(into_io);
        }
        let names = ["position", "outcome"].into_iter().chain(self.columns.name());
        writer.write_record(names).map_err(into_io)
    }
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn without_formula(name: String) -> String {
    let formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<i128>().is_err();
    if formula { format!("'{name}") } else { name }
}
