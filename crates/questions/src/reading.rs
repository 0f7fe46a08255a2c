//! Files as text, within the budget.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use optiplay_core::{Options, Progress, Reservation};
use optiplay_read::{Hints, decode};
use optiplay_store::files::Blocking;

use crate::refusal::{Kind, Refusal, Result};
use crate::targets::Targets;

/// A file's text, charged to the memory budget.
pub struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Whether its encoding is a guess. A few bytes can mislead the detector.
    is_guessed: bool,
    _memory: Reservation,
}

impl TextFile {
    /// `-` is standard input.
    pub fn read(path: &Path, hints: &Hints, options: &Options, targets: &Targets) -> Result<Self> {
        const CHUNK: u64 = 1 << 22;
        targets.spare(path)?;
        let failed = |error| Refusal::file("read", path, &error);
        let (mut name, mut stream, size): (_, Box<dyn Read>, _) = if path == Path::new("-") {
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
            decode(bytes, hints.encoding).map_err(|it| Refusal::of_text(it, Some(&name)))?;
        let is_guessed = hints.encoding.is_none() && !encoding.name().starts_with("UTF");
        if is_guessed {
            name += &format!(" (read as {})", encoding.name());
        }
        Ok(Self { name, text, is_guessed, _memory: memory })
    }

    /// One that is part of the program.
    pub(crate) fn of(name: &str, text: &str, options: &Options) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            is_guessed: false,
            _memory: options.reservation(),
        }
    }

    pub(crate) fn refuse(&self, error: optiplay_read::Error) -> Refusal {
        self.doubt_encoding(Refusal::of_text(error, Some(&self.name)))
    }

    pub(crate) fn doubt_encoding(&self, refusal: Refusal) -> Refusal {
        if self.is_guessed && refusal.kind == Kind::Input {
            return refusal.advise(". {encoding} names another encoding");
        }
        refusal
    }
}
