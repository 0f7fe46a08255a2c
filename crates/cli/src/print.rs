//! Printing records, as JSON or for people.

use std::io::{self, Write};

use optiplay_questions::records::{BadLine, Headed, Heading, Solution};
use optiplay_questions::text::{Readable, Style};
use optiplay_questions::{Answers, Result};
use serde::Serialize;
use serde_json::json;

use crate::door::{Door, Status};
use crate::terminal;

/// Prints records about one game.
pub(crate) struct Printer {
    pub(crate) door: Door,
    pub(crate) heading: Heading,
    pub(crate) json: bool,
}

impl Printer {
    pub(crate) fn print(
        &self,
        record: &(impl Readable + Serialize),
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.json {
            return write_json(&Headed { heading: &self.heading, record }, out);
        }
        write_text(record, &self.heading.title(), self.door, out)
    }
}

pub(crate) fn write_text(
    record: &dyn Readable,
    game: &str,
    door: Door,
    out: &mut dyn Write,
) -> io::Result<()> {
    record
        .write_text(&Style { game, width: terminal::width(), spell: &|term| door.spell(term) }, out)
}

/// One line of JSON.
pub(crate) fn write_json(record: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// Prints the answers of a batch, one a line.
pub(crate) struct BatchPrinter<'a> {
    printer: &'a Printer,
    title: String,
    out: &'a mut dyn Write,
    pub(crate) lines: u64,
    pub(crate) refused: u64,
    pub(crate) status: Status,
}

impl<'a> BatchPrinter<'a> {
    pub(crate) fn new(printer: &'a Printer, out: &'a mut dyn Write) -> Self {
        let title = printer.heading.title();
        Self { printer, title, out, lines: 0, refused: 0, status: Status::Answered }
    }

    fn refuse(&mut self, BadLine { refusal, number }: BadLine) -> io::Result<()> {
        self.refused += 1;
        if self.status != Status::BadInput {
            self.status = Status::of(refusal.kind);
        }
        let words = self.printer.door.word(&refusal);
        let error = words.lines().next().unwrap_or_default();
        if self.printer.json {
            return write_json(&json!({"error": error, "input_line": number}), self.out);
        }
        writeln!(self.out, "error: {error}")
    }
}

impl Answers for BatchPrinter<'_> {
    fn take(&mut self, answer: Result<Solution, BadLine>) -> Result<()> {
        self.lines += 1;
        Ok(match answer {
            Ok(solution) if self.printer.json => self.printer.print(&solution, self.out),
            Ok(solution) => writeln!(self.out, "{}", solution.headline(&self.title)),
            Err(line) => self.refuse(line),
        }?)
    }

    fn pause(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
