//! A table written one row at a time, so that it may be of any length.

use std::io::Write;

use optiplay_core::{Options, Outcome, Progress, Value, Verdict};
use serde::Serialize;

use super::answer::Fields;
use crate::args::{Format, TableFlags};
use crate::failure::{Failure, Result};

/// The number that a table has beside each outcome.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Columns {
    Grundy,
    Score,
    Remoteness,
    /// Heaps are valued by whichever solver suits each, so only the outcome is always there.
    OutcomeOnly,
}

impl Columns {
    pub(super) fn of<V: Value>(grundy: bool, single_heaps: bool) -> Self {
        match (grundy, V::IS_SCORE, single_heaps) {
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
            Self::OutcomeOnly => None,
        }
    }

    fn number(self, verdict: Verdict) -> Option<i128> {
        match self {
            Self::Grundy => verdict.grundy().map(i128::from),
            Self::Score => verdict.score().map(i128::from),
            Self::Remoteness => verdict.remoteness().map(i128::from),
            Self::OutcomeOnly => None,
        }
    }
}

pub(super) struct Rows<'a> {
    format: Format,
    flags: &'a TableFlags,
    columns: Columns,
    out: &'a mut dyn Write,
    seen: u64,
    written: u64,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        format: Format,
        flags: &'a TableFlags,
        columns: Columns,
        out: &'a mut dyn Write,
    ) -> Self {
        Self { format, flags, columns, out, seen: 0, written: 0 }
    }

    pub(super) fn add(
        &mut self,
        position: &dyn Fn() -> String,
        verdict: Verdict,
        options: &Options,
    ) -> Result<()> {
        self.seen += 1;
        if self.seen.is_multiple_of(1 << 12) {
            options.checkpoint(Progress::new(self.seen, "rows"))?;
        }
        if self.flags.losing && verdict.outcome() != Outcome::Loss {
            return Ok(());
        }
        if !self.flags.count {
            self.write(position(), verdict)?;
        }
        self.written += 1;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        match self.format {
            Format::Json if self.flags.count => {
                writeln!(self.out, "{{\"count\":{}}}", self.written)?
            }
            _ if self.flags.count => writeln!(self.out, "{}", self.written)?,
            Format::Csv if self.written == 0 => self.csv_header()?,
            _ => {}
        }
        Ok(())
    }

    fn csv_header(&mut self) -> std::io::Result<()> {
        writeln!(
            self.out,
            "position,outcome{}",
            self.columns.name().map_or_else(String::new, |name| format!(",{name}"))
        )
    }

    fn write(&mut self, position: String, verdict: Verdict) -> Result<()> {
        #[derive(Serialize)]
        struct Row {
            position: String,
            #[serde(flatten)]
            verdict: Fields,
        }

        let (outcome, number, index) =
            (verdict.outcome(), self.columns.number(verdict), self.written);
        let cell = |separator: char| {
            number.map_or_else(String::new, |number| format!("{separator}{number}"))
        };
        match self.format {
            Format::Json => {
                let verdict = if self.columns == Columns::OutcomeOnly && outcome != Outcome::Draw {
                    Verdict::from_outcome(outcome)
                } else {
                    verdict
                };
                super::write_json(&Row { position, verdict: Fields(verdict) }, self.out)?;
            }
            Format::Text if self.flags.losing => writeln!(self.out, "{position}")?,
            Format::Text => writeln!(self.out, "{position}\t{outcome}{}", cell('\t'))?,
            Format::Csv => {
                if index == 0 {
                    self.csv_header()?;
                }
                let empty_cell =
                    if number.is_none() && self.columns.name().is_some() { "," } else { "" };
                writeln!(self.out, "{},{outcome}{}{empty_cell}", csv_text(&position), cell(','))?;
            }
            Format::Bfile => match (number, outcome) {
                _ if self.flags.losing => writeln!(self.out, "{index} {position}")?,
                (Some(number), _) => writeln!(self.out, "{index} {number}")?,
                (None, Outcome::Draw) => {
                    return Err(Failure::input(format!(
                        "heap {position} is drawn, which a b-file cannot say; use --format csv"
                    )));
                }
                (None, _) => writeln!(self.out, "{index} {}", u8::from(outcome == Outcome::Win))?,
            },
        }
        Ok(())
    }
}

/// A cell of text. An apostrophe keeps a spreadsheet from running it as a formula.
fn csv_text(text: &str) -> String {
    let formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i128>().is_err();
    let text = if formula { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', ';', '"', '\t', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
