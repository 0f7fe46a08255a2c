//! What was typed or saved, offered to a game as its [`Input`].

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::erased::AnyGame;
use optiplay_core::{EdgeList, Input, InputError, Options, Reservation};
use optiplay_read::{self as read, Hints, Integer, Played, Reader};
use sha2::{Digest, Sha256};

use crate::catalogue::{Files, example_game};
use crate::game_type::GameType;
use crate::reading::TextFile;
use crate::refusal::{Kind, Refusal, Result, Term, refuse_together};
use crate::request::Given;
use crate::targets::Targets;

struct ReadGraph {
    list: Arc<EdgeList>,
    is_edge_list: bool,
    _memory: Reservation,
}

/// The part of the input that all positions of an open game share: the text after the colon.
pub(crate) struct RulesText {
    text: Option<String>,
    pub(crate) hints: Hints,
    files: Files,
    /// The file that the text names, once it has been read.
    file: OnceCell<PathBuf>,
    graph: OnceCell<Result<ReadGraph>>,
    /// How the game has read the text, if it has.
    meaning: RefCell<Option<String>>,
}

impl RulesText {
    pub(crate) fn new(text: Option<String>, hints: Hints, files: Files) -> Result<Self> {
        refuse_together(("counted", hints.counted), &[("uncounted", hints.uncounted)])?;
        refuse_together(("merge_names", hints.merge_names), &[("exact_names", hints.exact_names)])?;
        refuse_together(("pairs", hints.pairs), &[("adjacency", hints.adjacency)])?;
        if hints.first_node.is_some() && !hints.counted {
            let refusal = Refusal::input("only a counted graph has a first node");
            return Err(refusal.advise(", so {first_node} needs {counted}"));
        }
        let meaning = RefCell::default();
        Ok(Self { text, hints, files, file: OnceCell::new(), graph: OnceCell::new(), meaning })
    }

    pub(crate) fn is_read(&self) -> bool {
        self.meaning.borrow().is_some()
    }

    /// The text, if it was given and the game never asked for it.
    pub(crate) fn unread(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| !self.is_read())
    }

    /// The text in a form that does not depend on how it was typed.
    pub(crate) fn meaning(&self) -> Option<String> {
        self.text.as_ref().and(self.meaning.borrow().clone())
    }

    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.file.get().cloned()
    }

    pub(crate) fn graph(&self) -> Option<Arc<EdgeList>> {
        Some(Arc::clone(&self.graph.get()?.as_ref().ok()?.list))
    }

    /// The next question tries the file again. Standard input can be read only once.
    pub(crate) fn forget_failure(&mut self) {
        if self.text.as_deref() != Some("-") && self.graph.get().is_some_and(Result::is_err) {
            self.graph.take();
        }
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
    rules: &'a RulesText,
    options: &'a Options,
    targets: &'a Targets,
    position: Given<'a>,
    position_read: Cell<bool>,
    /// The numbers read, if a table will need to name them.
    numbers: Option<RefCell<String>>,
    memory: RefCell<Vec<Reservation>>,
    /// The refusal behind an [`InputError`], which can carry only its words.
    refusal: RefCell<Option<Refusal>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(
        rules: &'a RulesText,
        options: &'a Options,
        targets: &'a Targets,
        position: Given<'a>,
        for_table: bool,
    ) -> Self {
        let position = match position {
            Given::State(state) => {
                Given::Typed(state.origin.position.as_ref().map_or("", |it| &it.0))
            }
            position => position,
        };
        Self {
            rules,
            options,
            targets,
            position,
            position_read: Cell::new(false),
            numbers: for_table.then(RefCell::default),
            memory: RefCell::default(),
            refusal: RefCell::default(),
        }
    }

    /// The same rules, with another position.
    pub(crate) fn of<'b>(&'b self, position: Given<'b>) -> Source<'b> {
        Source::new(self.rules, self.options, self.targets, position, false)
    }

    /// For a state, the text that its game was made from.
    pub(crate) fn position(&self) -> Given<'a> {
        self.position
    }

    /// Whether the game has asked for the position.
    pub(crate) fn position_read(&self) -> bool {
        self.position_read.get()
    }

    /// For a game that read this position when it was made.
    pub(crate) fn note_position_read(&self) {
        self.position_read.set(true);
    }

    /// What pays for all that has been read so far.
    pub(crate) fn take_memory(&self) -> Vec<Reservation> {
        self.memory.take()
    }

    /// What a saved table's name says of the input, as far as the game has read it. A graph goes
    /// by its content, not by its file's name.
    pub(crate) fn identity(&self, misere: bool) -> String {
        let rules = self.rules.graph().map(|graph| digest(pieces(&graph))).or(self.rules.meaning());
        let numbers = self.numbers.iter().map(|numbers| numbers.borrow().clone());
        let mut identity = rules.map(|rules| format!(":{rules}")).unwrap_or_default();
        identity.extend(numbers.filter(|it| !it.is_empty()).map(|numbers| format!(" {numbers}")));
        identity + if misere { " misere" } else { "" }
    }

    /// The refusal behind an error that a game passed on. With no position at all, an example
    /// helps more than the place.
    pub(crate) fn complaint(&self, error: InputError, game_type: &dyn GameType) -> Refusal {
        let refusal = self.refusal.take().unwrap_or_else(|| error.into());
        match (self.position, game_type.about()) {
            (Given::Typed(""), Some(about)) if self.position_read() => {
                let example =
                    Term::Example { game: example_game(&about), position: about.example() };
                refusal.advise("; for example: ").naming(example)
            }
            _ => refusal,
        }
    }

    /// The board or the moves that the position is, for a game that does not read it itself.
    pub(crate) fn play(&self, game: &mut dyn AnyGame, start: Played) -> Result<Played> {
        match self.position {
            Given::File(file) if file.text.trim().is_empty() => {
                Err(Refusal::input(format!("{} is empty; write start for the opening", file.name)))
            }
            _ => self.read(|reader| reader.position(game, start)),
        }
    }

    /// Reads a text to which no hint applies.
    pub(crate) fn read_plainly<T>(
        &self,
        text: &str,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>,
    ) -> Result<T> {
        let hints = Hints { no_thousands: true, ..Hints::default() };
        read(&mut Reader::new(text, &hints, self.options)).map_err(|it| Refusal::of_text(it, None))
    }

    /// Reads a part of the text after the colon, for a game.
    fn read_rules<T>(
        &self,
        text: &str,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>,
    ) -> Result<T, InputError> {
        self.read_plainly(text, read).map_err(|mut refusal| {
            if refusal.kind == Kind::Input {
                refusal.place.insert_str(0, "after the colon, ");
            }
            self.fail(refusal)
        })
    }

    /// The file that the text after the colon names.
    fn rules_file(&self, path: &str) -> Result<TextFile> {
        match self.rules.files {
            Files::OnDisk => {
                self.rules.file.get_or_init(|| path.into());
                TextFile::read(Path::new(path), &self.rules.hints, self.options, self.targets)
            }
            Files::Given(text) => Ok(TextFile::of(path, text, self.options)),
            Files::Forbidden => Err(Refusal::input(
                "a page cannot name a file; give this game to the command that starts the explorer",
            )),
        }
    }

    fn read_graph(&self) -> Result<ReadGraph> {
        let path = self.rules.text.as_ref().ok_or_else(|| {
            Refusal::input("name the graph's file after a colon, as in graph:moves.dot")
        })?;
        let file = self.rules_file(path)?;
        let mut reader = Reader::new(&file.text, &self.rules.hints, self.options);
        let list = reader.graph().map_err(|error| file.refuse(error))?;
        let is_edge_list = read::is_edge_list(&file.text);
        Ok(ReadGraph { list: Arc::new(list), is_edge_list, _memory: reader.into_memory() })
    }

    fn read<T>(&self, read: impl FnOnce(&mut Reader<'_>) -> Result<T, read::Error>) -> Result<T> {
        let hints = &self.rules.hints;
        // In typed text, a count is meant for an edge list if there is one.
        let is_for_graph =
            self.rules.graph.get().is_some_and(|it| it.as_ref().is_ok_and(|it| it.is_edge_list));
        let (text, hints) = match self.position {
            Given::Typed(text) if is_for_graph => (text, &Hints::default()),
            Given::Typed(text) => (text, hints),
            Given::Line(text, hints) => (text, hints),
            Given::File(file) => (file.text.as_str(), hints),
            Given::State(_) | Given::Objects(_) => ("", hints),
        };
        let mut reader = Reader::new(text, hints, self.options);
        let value = read(&mut reader).map_err(|error| match self.position {
            Given::File(file) => file.refuse(error),
            _ => Refusal::of_text(error, None),
        })?;
        self.memory.borrow_mut().extend(Some(reader.into_memory()).filter(|it| it.bytes() > 0));
        Ok(value)
    }

    fn is_one_line(&self) -> bool {
        matches!(self.position, Given::Typed(text) | Given::Line(text, _) if !text.contains(['\n', '\r']))
    }

    fn fail(&self, refusal: Refusal) -> InputError {
        let error = InputError::new(&refusal.cause);
        self.refusal.replace(Some(refusal));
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
        self.read(read).map_err(|refusal| self.fail(refusal))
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
        let text = self.rules.text.as_deref();
        self.rules.meaning.borrow_mut().get_or_insert_with(|| text.unwrap_or_default().into());
        text
    }

    fn rule_numbers(&self) -> Result<Vec<u64>, InputError> {
        let Some(text) = &self.rules.text else { return Ok(Vec::new()) };
        let mut numbers = Vec::new();
        for side in text.split(['x', 'X', '×']) {
            numbers.extend(self.read_rules(side, |it| it.list::<u64>())?);
        }
        self.rules.meaning.replace(Some(numbers.iter().join(",")));
        Ok(numbers)
    }

    fn rule_set(&self) -> Result<Vec<u64>, InputError> {
        let set = match &self.rules.text {
            Some(text) if text.starts_with('@') => {
                let file = self.rules_file(&text[1..]).map_err(|it| self.fail(it))?;
                let source = self.of(Given::File(&file));
                source.heaps().inspect_err(|_| drop(self.refusal.replace(source.refusal.take())))?
            }
            Some(text) if text.contains("..") => {
                let ranges = self.read_rules(text, |it| it.ranges())?;
                let count = ranges
                    .iter()
                    .map(|range| (range.end() - range.start()).saturating_add(1))
                    .fold(0, u64::saturating_add);
                // The game keeps a sorted copy.
                let memory = self
                    .options
                    .reserve(count.saturating_mul(16))
                    .map_err(|it| self.fail(it.into()))?;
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
        let graph = self.rules.graph.get_or_init(|| self.read_graph());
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
