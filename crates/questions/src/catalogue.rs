//! The games that a program knows, and finding one by name.

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::{About, Engine, Input, InputError, Misere, Notation, Options, Value};
use optiplay_store::SavedTable;

use crate::failure::{Failure, Result};
use crate::host::Guest;
use crate::targets::Targets;

/// A type of game, before any input has made one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameType {
    pub(crate) about: About,
    pub(crate) is_scored: bool,
    pub(crate) accepts: fn(&dyn Input) -> bool,
    /// Makes a game and drops it, so that the input can tell what the game reads of it.
    pub(crate) probe: fn(&dyn Input),
    pub(crate) open: fn(&dyn Input, Opening<'_>) -> Result<()>,
}

/// The game that a command is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Listed(&'a GameType),
    Guest(&'a dyn Guest),
}

impl Subject<'_> {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Listed(game) => game.about.name(),
            Self::Guest(guest) => guest.name(),
        }
    }

    /// Whether both are the same type of the program's.
    pub(crate) fn is(self, other: Subject<'_>) -> bool {
        matches!((self, other), (Self::Listed(own), Subject::Listed(other)) if std::ptr::eq(own, other))
    }

    pub(crate) fn is_scored(self) -> bool {
        match self {
            Self::Listed(game) => game.is_scored,
            Self::Guest(guest) => guest.is_scored(),
        }
    }

    pub(crate) fn about(self) -> Option<About> {
        match self {
            Self::Listed(game) => Some(game.about),
            Self::Guest(_) => None,
        }
    }

    /// Rules can open a file whenever they run, so this is asked before the work and after it.
    pub(crate) fn spare_files(self, targets: &Targets) -> Result<()> {
        match self {
            Self::Guest(guest) if !targets.is_empty() => {
                guest.files()?.iter().try_for_each(|file| targets.spare(file))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn open(self, input: &dyn Input, opening: Opening<'_>) -> Result<()> {
        match self {
            Self::Listed(game) => (game.open)(input, opening),
            Self::Guest(guest) => guest.open(opening),
        }
    }
}

/// What to do once the input has made a game. An engine borrows its game, so the game stays on the
/// stack of whoever made it, and the work is passed in.
pub struct Opening<'a> {
    /// Whether every end is to be reversed.
    pub misere: bool,
    /// The limits of the command.
    pub options: &'a Options,
    /// Whether the command asks about the heaps up to some size, and not about a position.
    pub wants_heaps: bool,
    /// Whether the command is `check`.
    pub is_check: bool,
    /// Whether the command saves or loads a table.
    pub uses_table: bool,
    /// Whether the work will hold the engine to Grundy values.
    pub(crate) wants_grundy: bool,
    /// Explains input that makes no game.
    pub(crate) refuse: &'a dyn Fn(InputError) -> Failure,
    /// The saved table to answer from, if any. Its name depends on what the game has read.
    pub table: &'a dyn Fn() -> Result<Option<SavedTable>>,
    /// Gets the game, and any positions that were passed as values.
    pub(crate) work: &'a mut dyn FnMut(AnyGame<'_>, Vec<Position>) -> Result<()>,
}

impl std::fmt::Debug for Opening<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Opening").field("misere", &self.misere).finish_non_exhaustive()
    }
}

impl GameType {
    pub(crate) fn of<G: Notation>() -> Self {
        Self {
            about: G::ABOUT,
            is_scored: G::Value::IS_SCORE,
            accepts: G::accepts,
            probe: |input| drop(G::from_input(input)),
            open: open::<G>,
        }
    }
}

/// The only function of the command line that is compiled for each game.
fn open<G: Notation>(input: &dyn Input, opening: Opening<'_>) -> Result<()> {
    let game = Misere::when(opening.misere, G::from_input(input).map_err(opening.refuse)?);
    let table = (opening.table)()?.map(|table| table.into_solver(&game)).transpose()?;
    let mut engine = Engine::new(&game, opening.options);
    if let Some(table) = table {
        engine = engine.with_table(table);
    }
    (opening.work)(AnyGame::new(engine), Vec::new())
}

/// `Stone_Game IV` and `stone-game-iv` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn names(about: &About) -> impl Iterator<Item = String> {
    [about.name()].into_iter().chain(about.aliases().iter().copied()).map(plain)
}

/// The games with this name or alias.
pub(crate) fn find<'e>(games: &'e [GameType], name: &str) -> Vec<&'e GameType> {
    let wanted = plain(name);
    games.iter().filter(|game| names(&game.about).contains(&wanted)).collect()
}

pub(crate) fn unknown(games: &[GameType], name: &str, program: &str) -> Failure {
    let wanted = plain(name);
    let likeness = |game: &&GameType| {
        names(&game.about).map(|name| (strsim::jaro_winkler(&name, &wanted) * 1000.0) as u32).max()
    };
    let nearest = games.iter().rev().max_by_key(likeness).filter(|game| likeness(game) > Some(800));
    let suggestion =
        nearest.map_or_else(String::new, |game| format!("; did you mean {}", game.about.name()));
    Failure::input(format!(
        "no game is called {name:?}{suggestion}{} `{program} games` lists them",
        if nearest.is_some() { "?" } else { "." }
    ))
}

/// A game's example, as it follows a verb.
pub(crate) fn example(about: &About) -> String {
    let colon = if about.example_rules().is_empty() { "" } else { ":" };
    format!("{}{colon}{} {}", about.name(), about.example_rules(), about.example())
        .trim_end()
        .into()
}
