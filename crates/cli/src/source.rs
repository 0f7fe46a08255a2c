//! What was typed or saved, offered to a game as its [`Input`].

use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{EdgeList, Input, InputError, Options, Progress, Reservation};
use optiplay_store::files::Blocking;
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Result};
use crate::host::Passed;
use crate::read::decode::decode;
use crate::read::line::Integer;
use crate::read::{self, Flaw, Hints, Parsed, Reading, graph, sheet};
use crate::targets::Targets;
use crate::terminal;

/// A file's text, charged to the memory budget.
pub(crate) struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
    _memory: Reservation,
}

impl TextFile {
    /// `-` is standard input.
    pub(crate) fn read(
        path: &Path,
        hints: &Hints,
        options: &Options,
        targets: &Targets,
    ) -> Result<Self> {
        const CHUNK: u64 = 1 << 22;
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
        let (text, encoding) = decode(bytes, hints.encoding)
            .map_err(|why| Failure::input(format!("cannot read {name}: {why}")))?;
        // A few bytes can mislead the detector, so a message about the file says what it guessed.
        let name = if hints.encoding.is_none() && encoding.output_encoding() != encoding_rs::UTF_8 {
            format!("{name} (read as {}; --encoding names another)", encoding.name())
        } else {
            name
        };
        Ok(Self { name, text, _memory: memory })
    }
}

/// The text of one position.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    /// The arguments, or a line of a batch. Empty if none was given.
    Typed(&'a str),
    File(&'a TextFile),
    /// No text: a [guest](crate::host::Guest) passes its positions as values.
    Passed(Passed),
}

impl<'a> Given<'a> {
    fn text_and_origin(self) -> (&'a str, Option<&'a str>) {
        match self {
            Self::Typed(text) => (text, None),
            Self::Passed(_) => ("", None),
            Self::File(file) => (&file.text, Some(&file.name)),
        }
    }

    fn locate(self, flaw: &Flaw<'_>) -> InputError {
        let (text, origin) = self.text_and_origin();
        InputError::new(flaw.locate(text, origin))
    }
}

/// The part of the input that all positions of a command share: the text after the colon.
pub(crate) struct RulesText<'a> {
    text: Option<&'a str>,
    hints: &'a Hints,
    options: &'a Options,
    pub(crate) targets: &'a Targets,
    may_read_files: bool,
    graph: OnceCell<Result<(Arc<EdgeList>, Reservation)>>,
    /// How the game has read the text, if it has.
    reading: RefCell<Option<String>>,
    /// The warnings printed so far, since a game may ask for the same text many times.
    warned: RefCell<Vec<String>>,
}

impl<'a> RulesText<'a> {
    pub(crate) fn new(
        text: Option<&'a str>,
        hints: &'a Hints,
        options: &'a Options,
        targets: &'a Targets,
    ) -> Self {
        let (graph, reading, warned) = Default::default();
        Self { text, hints, options, targets, may_read_files: true, graph, reading, warned }
    }

    pub(crate) fn with_files(self, may_read_files: bool) -> Self {
        Self { may_read_files, ..self }
    }

    /// The file that the text names.
    fn file(&self, path: &str) -> Result<TextFile> {
        if !self.may_read_files {
            return Err(Failure::input(
                "a page cannot name a file; give this game on the command line that starts the explorer",
            ));
        }
        TextFile::read(Path::new(path), self.hints, self.options, self.targets)
    }

    /// Runs a reader on a position or a file, and prints its warnings unless it refuses.
    pub(crate) fn read<'t, T>(
        &'t self,
        from: Given<'t>,
        reader: impl FnOnce(&mut Reading<'t>) -> Parsed<'t, T>,
    ) -> Result<T, InputError> {
        let (text, origin) = from.text_and_origin();
        let mut reading = Reading::new(text, self.hints);
        let read = reader(&mut reading).map_err(|flaw| from.locate(&flaw))?;
        let mut warned = self.warned.borrow_mut();
        for warning in reading.warnings.iter().map(|doubt| doubt.headline(text, origin)) {
            if !warned.contains(&warning) {
                terminal::warn(&warning);
                warned.push(warning);
            }
        }
        Ok(read)
    }

    /// The text, if it was given and the game never asked for it.
    pub(crate) fn unread(&self) -> Option<&str> {
        self.text.filter(|_| self.reading.borrow().is_none())
    }

    /// The rules in the form that a saved table names them by. A graph goes by its content, not by
    /// its file's name.
    pub(crate) fn identity(&self) -> Option<String> {
        let Some(Ok((list, _))) = self.graph.get() else {
            return self.text.and(self.reading.borrow().clone());
        };
        let nodes = (0..list.node_count()).map(|node| {
            format!("{}\t{}\n", list.name(node), list.end(node).map_or(0, |end| end as u8 + 1))
        });
        let edges = list.edges().iter().map(|edge| {
            format!(
                "{} {} {} {}\n",
                edge.from,
                edge.to,
                edge.gain.unwrap_or(0),
                u8::from(edge.again)
            )
        });
        Some(digest(nodes.chain(edges)))
    }

    fn read_graph(&self) -> Result<(Arc<EdgeList>, Reservation)> {
        let path = self.text.ok_or_else(|| {
            Failure::input("name the graph's file after a colon, as in graph:moves.dot")
        })?;
        let file = self.file(path)?;
        let mut budget = graph::Budget::new(self.options)?;
        match self.read(Given::File(&file), |reading| graph::read(reading, &mut budget)) {
            Ok(list) => Ok((Arc::new(list), budget.memory)),
            Err(error) => Err(budget.stopped.map_or_else(|| error.into(), Failure::from)),
        }
    }
}

pub(crate) fn digest(pieces: impl Iterator<Item = String>) -> String {
    let hash = pieces.fold(Sha256::new(), Sha256::chain_update).finalize();
    format!("sha256={}", hash.iter().map(|byte| format!("{byte:02x}")).join(""))
}

/// The rules and one position.
pub(crate) struct Source<'a> {
    pub(crate) rules: &'a RulesText<'a>,
    position: Given<'a>,
    position_read: Cell<bool>,
    /// The positions that a guest has passed as values, once it is open.
    pub(crate) passed: OnceCell<Vec<Position>>,
    /// The numbers read, if a table will need to name them.
    numbers: Option<RefCell<String>>,
    memory: RefCell<Vec<Reservation>>,
    /// A failure that is not the input's fault, which an [`InputError`] cannot carry.
    failure: RefCell<Option<Failure>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(rules: &'a RulesText<'a>, position: Given<'a>, for_table: bool) -> Self {
        let (numbers, memory, failure) =
            (for_table.then(RefCell::default), RefCell::default(), RefCell::default());
        let (position_read, passed) = Default::default();
        Self { rules, position, position_read, passed, numbers, memory, failure }
    }

    /// Whether the game has asked for the position.
    pub(crate) fn position_read(&self) -> bool {
        self.position_read.get()
    }

    /// A digest of the position, as far as the game has read it.
    pub(crate) fn position_identity(&self) -> Option<String> {
        self.numbers
            .as_ref()
            .map(|numbers| numbers.borrow().clone())
            .filter(|digest| !digest.is_empty())
    }

    /// The failure behind an error that a game passed on.
    pub(crate) fn failure(&self, error: InputError) -> Failure {
        self.failure.take().unwrap_or_else(|| error.into())
    }

    /// The position's text, without a file's blank lines and comments at either end.
    pub(crate) fn plain_text(&self) -> &'a str {
        match self.position {
            Given::Typed(text) => text,
            Given::Passed(_) => "",
            // Once it has been read, all that is doubtful has been said.
            Given::File(file) if self.position_read() => {
                sheet::plain(&mut Reading::new(&file.text, self.rules.hints))
            }
            file => self.rules.read(file, |reading| Ok(sheet::plain(reading))).unwrap_or_default(),
        }
    }

    pub(crate) fn locate(&self, flaw: &Flaw<'_>) -> InputError {
        self.position.locate(flaw)
    }

    fn fail(&self, failure: Failure) -> InputError {
        let error = InputError::new(&failure.message);
        self.failure.replace(Some(failure));
        error
    }

    fn begin_position(&self) -> Result<(), InputError> {
        self.position_read.set(true);
        match self.position {
            Given::Typed("") => Err(InputError::new("the position is missing")),
            _ => Ok(()),
        }
    }

    fn note_identity(&self, pieces: impl Iterator<Item = String>) {
        self.numbers
            .iter()
            .zip([pieces])
            .for_each(|(numbers, pieces)| *numbers.borrow_mut() = digest(pieces));
    }

    fn list<T: Integer + ToString>(&self) -> Result<Vec<T>, InputError> {
        self.begin_position()?;
        let options = self.rules.options;
        let mut charged = 0_usize;
        let mut go_on = |count: usize| {
            // The count starts again if the reader tries a flag before it recommends it.
            let bytes = count.saturating_sub(charged) * size_of::<T>();
            charged = charged.max(count);
            let paid = options
                .checkpoint(Progress::new(count as u64, "numbers read"))
                .and_then(|()| options.reserve(bytes as u64));
            paid.map(|memory| self.memory.borrow_mut().push(memory))
                .map_err(|limit| self.fail(limit.into()))
                .is_ok()
        };
        let numbers = self.rules.read(self.position, |reading| match self.position {
            Given::Typed(text) if !text.contains(['\n', '\r']) => sheet::typed::<T>(reading),
            _ => sheet::row(reading, &mut go_on),
        })?;
        self.note_identity(numbers.iter().map(|number| number.to_string() + " "));
        Ok(numbers)
    }
}

impl Input for Source<'_> {
    fn rules(&self) -> Option<&str> {
        self.rules
            .reading
            .borrow_mut()
            .get_or_insert_with(|| self.rules.text.unwrap_or_default().into());
        self.rules.text
    }

    fn rule_numbers(&self) -> Result<Vec<u64>, InputError> {
        let Some(text) = self.rules.text else { return Ok(Vec::new()) };
        let (mut numbers, hints) = (Vec::new(), Hints { no_thousands: true, ..Hints::default() });
        for side in text.split(['x', 'X', '×']) {
            numbers.extend(sheet::typed::<u64>(&mut Reading::new(side, &hints)).map_err(
                |flaw| InputError::new(format!("after the colon, {}", flaw.locate(text, None))),
            )?);
        }
        self.rules.reading.replace(Some(numbers.iter().join(",")));
        Ok(numbers)
    }

    fn rule_set(&self) -> Result<Vec<u64>, InputError> {
        let RulesText { text, options, .. } = *self.rules;
        let set = match text {
            Some(text) if text.starts_with('@') => {
                let file = self.rules.file(&text[1..]).map_err(|it| self.fail(it))?;
                Source::new(self.rules, Given::File(&file), false).heaps()?
            }
            Some(text) if text.contains("..") => {
                let locate = |flaw: Flaw<'_>| {
                    InputError::new(format!("after the colon, {}", flaw.locate(text, None)))
                };
                let ranges = read::ranges::ranges(text).map_err(locate)?;
                let count = ranges
                    .iter()
                    .map(|range| (range.end() - range.start()).saturating_add(1))
                    .fold(0, u64::saturating_add);
                // The game keeps a sorted copy.
                let memory =
                    options.reserve(count.saturating_mul(16)).map_err(|it| self.fail(it.into()))?;
                self.memory.borrow_mut().push(memory);
                ranges.into_iter().flatten().collect()
            }
            _ => return self.rule_numbers(),
        };
        self.rules.reading.replace(Some(digest(set.iter().map(|number| format!("{number},")))));
        Ok(set)
    }

    fn graph(&self) -> Result<Arc<EdgeList>, InputError> {
        self.rules();
        let graph = self.rules.graph.get_or_init(|| self.rules.read_graph());
        graph
            .as_ref()
            .map(|(list, _)| Arc::clone(list))
            .map_err(|failure| self.fail(failure.clone()))
    }

    fn text(&self) -> Result<String, InputError> {
        let text = self.plain_text();
        self.begin_position()?;
        self.note_identity([text.to_owned()].into_iter());
        Ok(text.into())
    }

    fn row(&self) -> Result<Vec<i64>, InputError> {
        self.list()
    }

    fn rows(&self) -> Result<Vec<Vec<i64>>, InputError> {
        self.begin_position()?;
        let rows = self.rules.read(self.position, sheet::rows)?;
        self.note_identity(rows.iter().map(|row| row.iter().join(" ") + "\n"));
        Ok(rows)
    }

    fn heaps(&self) -> Result<Vec<u64>, InputError> {
        self.list()
    }
}
