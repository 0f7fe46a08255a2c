//! Where answers go: whole lines, with no character that a terminal would act on.

use std::io::{self, Write};
use std::path::Path;

use optiplay_core::printable;
use optiplay_questions::{Refusal, Result};

use crate::door::Status;
use crate::terminal::Screen;

/// A pipe takes this many bytes whole or not at all.
const ATOMIC: usize = 4096;

pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    /// Whole lines, and then the start of the next.
    pending: Vec<u8>,
    whole_lines: usize,
    escapes: bool,
}

impl<'a> Output<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, pending: Vec::new(), whole_lines: 0, escapes: true }
    }

    /// Passes text on as it is: for data that must arrive unchanged, and for colour codes round
    /// names that are already printable.
    pub(crate) fn verbatim(&mut self) -> &mut Self {
        self.escapes = false;
        self
    }

    fn send(&mut self, length: usize) -> io::Result<()> {
        let bytes = &self.pending[..length];
        // With no early exit, this test is vectorised.
        let is_plain = |plain, &byte| plain & matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        if self.escapes && !bytes.iter().fold(true, is_plain) {
            self.sink.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.sink.write_all(bytes)?;
        }
        self.pending.drain(..length);
        self.whole_lines = 0;
        Ok(())
    }

    /// Runs `answer`. If that fails, the line that it had begun is dropped.
    pub(crate) fn fill(
        mut self,
        answer: impl FnOnce(&mut Output<'_>) -> Result<Status>,
    ) -> Result<Status> {
        let done = answer(&mut self);
        if done.is_err() {
            self.pending.truncate(self.whole_lines);
        }
        self.flush().map_err(Refusal::from).and(done)
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let piece;
            (piece, rest) =
                rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
            if self.whole_lines > 0 && self.pending.len() + piece.len() > ATOMIC {
                self.send(self.whole_lines)?;
            }
            self.pending.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.whole_lines = self.pending.len();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(self.pending.len())?;
        self.sink.flush()
    }
}

/// Runs `answer` on the file at `path`, or without one on standard output.
pub(crate) fn deliver(
    path: Option<&Path>,
    clear_progress: &dyn Fn(),
    answer: impl FnOnce(&mut Output<'_>) -> Result<Status>,
) -> Result<Status> {
    let Some(path) = path else {
        return Output::new(&mut Screen::new(clear_progress)).fill(answer);
    };
    let write = |file: &mut dyn Write| Output::new(file).fill(answer);
    optiplay_store::write_whole(path, |error| Refusal::file("write", path, &error), write)
}
