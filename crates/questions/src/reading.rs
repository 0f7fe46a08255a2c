//! Files as text, within the budget.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use optiplay_core::{Options, Progress, Reservation};
use optiplay_read::{Hints, decode};
use optiplay_store::files::Blocking;

use crate::args::Common;
use crate::door::Door;
use crate::failure::{Failure, Result};
use crate::targets::Targets;

/// A file's text, charged to the memory budget.
pub(crate) struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
    _memory: Reservation,
}

/// How one command reads all its input.
pub(crate) struct Reading<'a> {
    pub(crate) hints: Hints,
    pub(crate) door: Door,
    pub(crate) options: &'a Options,
    pub(crate) targets: &'a Targets,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(
        common: &Common,
        door: Door,
        options: &'a Options,
        targets: &'a Targets,
    ) -> Self {
        Self { hints: common.hints.to_hints(), door, options, targets }
    }

    /// `-` is standard input.
    pub(crate) fn file(&self, path: &Path) -> Result<TextFile> {
        const CHUNK: u64 = 1 << 22;
        let Self { hints, door, options, targets } = self;
        targets.spare(path)?;
        let failed = |error| Failure::file("read", path, &error);
        let (name, mut stream, size): (_, Box<dyn Read>, _) = if path == Path::new("-") {
            ("standard input".into(), Box::new(Blocking(std::io::stdin())), 0)
        } else {
            let file = File::open(path).map_err(failed)?;
            let size = file.metadata().map_err(failed)?.len();
            (path.display().to_string(), Box::new(file), size)
        };
        let mut memory = options.reserve(size)?;
        let mut bytes = Vec::with_capacity(size as usize + 1);
        while let count @ 1.. = (&mut stream).take(CHUNK).read_to_end(&mut bytes).map_err(failed)? {
            memory.grow((bytes.len() as u64).saturating_sub(size).min(count as u64))?;
            options.checkpoint(Progress::new(bytes.len() as u64, "bytes read"))?;
        }
        // Any encoding but UTF-8 is copied, and may grow.
        let in_place = bytes.is_ascii() && hints.encoding.is_none();
        let _copy = options.reserve(if in_place { 0 } else { 2 * bytes.len() as u64 })?;
        let (text, encoding) =
            decode(bytes, hints.encoding).map_err(|it| door.refuse(it, Some(&name)))?;
        // A few bytes can mislead the detector, so a message about the file says what it guessed.
        let name = if hints.encoding.is_none() && !encoding.name().starts_with("UTF") {
            format!("{name} (read as {}; --encoding names another)", encoding.name())
        } else {
            name
        };
        Ok(TextFile { name, text, _memory: memory })
    }
}
