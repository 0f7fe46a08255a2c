//! What was typed or saved, offered to a game as its [`Input`].

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::{EdgeList, Input, InputError, Reservation};
use optiplay_read::{self as read, Hints, Integer, Played, Reader};
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Result};
use crate::host::Passed;
use crate::reading::{Reading, TextFile};

/// The text of one position.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    /// The arguments. Empty if none was given.
    Typed(&'a str),
    /// A line of a batch or a cell of it, with the hints that are left to apply.
    Line(&'a str, &'a Hints),
    File(&'a TextFile),
    /// No text: a [guest](crate::host::Guest) passes its positions as values.
    Passed(Passed),
}

/// A graph, which all positions of a command share.
struct ReadGraph {
    list: Arc<EdgeList>,
    is_edge_list: bool,
    _memory: Reservation,
}

/// The part of the input that all positions of a command share: the text after the colon.
pub(crate) struct RulesText<'a> {
    text: Option<&'a str>,
    pub(crate) reading: Reading<'a>,
    may_read_files: bool,
    graph: OnceCell<Result<ReadGraph>>,
    /// How the game has read the text, if it has.
    meaning: RefCell<Option<String>>,
}

impl<'a> RulesText<'a> {
    pub(crate) fn new(text: Option<&'a str>, reading: Reading<'a>) -> Self {
        let (graph, meaning) = Default::default();
        Self { text, reading, may_read_files: true, graph, meaning }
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
        self.reading.file(Path::new(path))
    }

    /// Reads a part of the text after the colon, or of `--after`, to which no hint applies.
    pub(crate) fn read_flag<T>(
        &self,
        place: &str,
        text: &str,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>,
    ) -> Result<T> {
        let hints = Hints { no_thousands: true, ..Hints::default() };
        read(&mut Reader::new(text, &hints, self.reading.options)).map_err(|error| {
            let is_refusal = matches!(error, read::Error::Refused(_));
            let mut failure = self.reading.door.refuse(error, None);
            if is_refusal {
                failure.message = format!("{place}, {}", failure.message);
            }
            failure
        })
    }

    /// The text, if it was given and the game never asked for it.
    pub(crate) fn unread(&self) -> Option<&str> {
        self.text.filter(|_| self.meaning.borrow().is_none())
    }

    /// The rules in the form that a saved table names them by. A graph goes by its content, not by
    /// its file's name.
    pub(crate) fn identity(&self) -> Option<String> {
        match self.graph.get() {
            Some(Ok(graph)) => Some(digest(pieces(&graph.list))),
            _ => self.text.and(self.meaning.borrow().clone()),
        }
    }

    fn read_graph(&self) -> Result<ReadGraph> {
        let path = self.text.ok_or_else(|| {
            Failure::input("name the graph's file after a colon, as in graph:moves.dot")
        })?;
        let Reading { hints, door, options, .. } = &self.reading;
        let file = self.file(path)?;
        let mut reader = Reader::new(&file.text, hints, options);
        let list = reader.graph().map_err(|error| door.refuse(error, Some(&file.name)))?;
        let is_edge_list = read::is_edge_list(&file.text);
        Ok(ReadGraph { list: Arc::new(list), is_edge_list, _memory: reader.into_memory() })
    }
}

/// A graph as text, for its digest. Saved tables are known by it.
fn pieces(list: &EdgeList) -> impl Iterator<Item = String> {
    let nodes = (0..list.node_count()).map(|node| {
        let end = list.end(node).map_or(0, |end| end as u8 + 1);
        let value = list.value(node).map(|value| format!("\t{value}")).unwrap_or_default();
        let owner = list.owner(node).map(|owner| format!("\t{owner}")).unwrap_or_default();
        format!("{}\t{end}{value}{owner}\n", list.name(node))
    });
    let edges = list.edges().iter().map(|edge| {
        format!("{} {} {} {}\n", edge.from, edge.to, edge.gain.unwrap_or(0), u8::from(edge.again))
    });
    nodes.chain(edges)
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

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.position, Given::Typed("") | Given::Passed(_))
    }

    /// The board or the moves that the position is, for a game that does not read it itself.
    pub(crate) fn play(&self, game: &mut AnyGame<'_>, start: Played) -> Result<Played> {
        match self.position {
            Given::File(file) if file.text.trim().is_empty() => {
                Err(Failure::input(format!("{} is empty; write start for the opening", file.name)))
            }
            _ => self.read(|reader| reader.position(game, start)),
        }
    }

    fn read<T>(&self, read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>) -> Result<T> {
        let Reading { hints, door, options, .. } = &self.rules.reading;
        // Among the arguments, `--counted` is meant for an edge list if there is one.
        let is_for_graph =
            self.rules.graph.get().is_some_and(|it| it.as_ref().is_ok_and(|it| it.is_edge_list));
        let (text, hints, origin) = match self.position {
            Given::Typed(text) if is_for_graph => (text, &Hints::default(), None),
            Given::Typed(text) => (text, hints, None),
            Given::Line(text, hints) => (text, hints, None),
            Given::File(file) => (file.text.as_str(), hints, Some(file.name.as_str())),
            Given::Passed(_) => ("", hints, None),
        };
        let mut reader = Reader::new(text, hints, options);
        let value = read(&mut reader).map_err(|error| door.refuse(error, origin))?;
        self.memory.borrow_mut().extend(Some(reader.into_memory()).filter(|it| it.bytes() > 0));
        Ok(value)
    }

    fn is_one_line(&self) -> bool {
        matches!(self.position, Given::Typed(text) | Given::Line(text, _) if !text.contains(['\n', '\r']))
    }

    fn fail(&self, failure: Failure) -> InputError {
        let error = InputError::new(&failure.message);
        self.failure.replace(Some(failure));
        error
    }

    /// Reads the position for a game.
    fn offer<T>(
        &self,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>,
    ) -> Result<T, InputError> {
        self.position_read.set(true);
        if matches!(self.position, Given::Typed("")) {
            return Err(InputError::new("the position is missing"));
        }
        self.read(read).map_err(|failure| self.fail(failure))
    }

    fn note_identity(&self, pieces: impl Iterator<Item = String>) {
        self.numbers
            .iter()
            .zip([pieces])
            .for_each(|(numbers, pieces)| *numbers.borrow_mut() = digest(pieces));
    }

    fn list<T: Integer + ToString>(&self) -> Result<Vec<T>, InputError> {
        let numbers: Vec<T> =
            self.offer(|it| if self.is_one_line() { it.list() } else { it.row() })?;
        self.note_identity(numbers.iter().map(|number| number.to_string() + " "));
        Ok(numbers)
    }
}

impl Input for Source<'_> {
    fn rules(&self) -> Option<&str> {
        self.rules
            .meaning
            .borrow_mut()
            .get_or_insert_with(|| self.rules.text.unwrap_or_default().into());
        self.rules.text
    }

    fn rule_numbers(&self) -> Result<Vec<u64>, InputError> {
        let Some(text) = self.rules.text else { return Ok(Vec::new()) };
        let mut numbers = Vec::new();
        for side in text.split(['x', 'X', '×']) {
            let read = self.rules.read_flag("after the colon", side, |it| it.list::<u64>());
            numbers.extend(read.map_err(|it| self.fail(it))?);
        }
        self.rules.meaning.replace(Some(numbers.iter().join(",")));
        Ok(numbers)
    }

    fn rule_set(&self) -> Result<Vec<u64>, InputError> {
        let (text, options) = (self.rules.text, self.rules.reading.options);
        let set = match text {
            Some(text) if text.starts_with('@') => {
                let file = self.rules.file(&text[1..]).map_err(|it| self.fail(it))?;
                Source::new(self.rules, Given::File(&file), false).heaps()?
            }
            Some(text) if text.contains("..") => {
                let ranges = self.rules.read_flag("after the colon", text, |it| it.ranges());
                let ranges = ranges.map_err(|it| self.fail(it))?;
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
        self.rules.meaning.replace(Some(digest(set.iter().map(|number| format!("{number},")))));
        Ok(set)
    }

    fn graph(&self) -> Result<Arc<EdgeList>, InputError> {
        self.rules();
        let graph = self.rules.graph.get_or_init(|| self.rules.read_graph());
        graph.as_ref().map(|it| Arc::clone(&it.list)).map_err(|it| self.fail(it.clone()))
    }

    fn text(&self) -> Result<String, InputError> {
        let text = self.offer(|it| it.words().map(String::from))?;
        self.note_identity([text.clone()].into_iter());
        Ok(text)
    }

    fn tree(&self) -> Result<EdgeList, InputError> {
        let tree = self.offer(|it| it.tree())?;
        self.note_identity(pieces(&tree));
        Ok(tree)
    }

    fn row(&self) -> Result<Vec<i64>, InputError> {
        self.list()
    }

    fn rows(&self) -> Result<Vec<Vec<i64>>, InputError> {
        let rows = self.offer(|it| it.rows())?;
        self.note_identity(rows.iter().map(|row| row.iter().join(" ") + "\n"));
        Ok(rows)
    }

    fn heaps(&self) -> Result<Vec<u64>, InputError> {
        self.list()
    }
}
