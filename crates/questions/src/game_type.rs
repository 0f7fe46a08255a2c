//! A type of game, before any input has made one.

use std::path::PathBuf;
use std::sync::Arc;

use optiplay_core::erased::OwnedGame;
use optiplay_core::{About, Engine, Game, Input, InputError, Options};
use optiplay_store::SavedTable;
use optiplay_teach::Description;

use crate::listed::Origin;
use crate::records::Checked;
use crate::refusal::{Refusal, Result};

/// A Rust type in a [`Catalogue`](crate::Catalogue), or rules that are defined while the program
/// runs. The methods that have defaults are for those.
pub trait GameType: Send + Sync {
    /// What it is called in answers.
    fn name(&self) -> &str;

    fn is_scored(&self) -> bool;

    /// Whether its laws get a spot check before its first answer.
    fn needs_spot_check(&self) -> bool;

    fn make(&self, input: &dyn Input, making: &Making<'_>) -> Result<(OwnedGame, Description)>;

    /// The same type, for an open game that works beside this one's.
    fn copy(&self) -> Arc<dyn GameType>;

    /// Its entry in the catalogue.
    fn about(&self) -> Option<About> {
        None
    }

    /// See [`Notation::accepts`](optiplay_core::Notation::accepts).
    fn accepts(&self, _input: &dyn Input) -> bool {
        true
    }

    /// Makes a game and drops it, so that the input can tell what the game reads of it.
    fn probe(&self, _input: &dyn Input) {}

    /// Text that changes when its rules do. A table that was saved with another is tested in full.
    fn fingerprint(&self) -> Result<Option<String>> {
        Ok(None)
    }

    /// The files that its rules have been read from, which no answer may replace.
    fn files(&self) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    /// Runs a question, and tells it whether the rules have changed since the last.
    fn attend(
        &self,
        _options: &Options,
        question: &mut dyn FnMut(bool) -> Result<()>,
    ) -> Result<()> {
        question(false)
    }

    /// What has stopped its rules during the work just done. The engine can tell only that they
    /// have failed.
    fn take_obstacle(&self) -> Option<Refusal> {
        None
    }

    /// Runs `check`, and adds the laws that only this type can test.
    fn audit(&self, check: &mut dyn FnMut() -> Result<Checked>) -> Result<Checked> {
        check()
    }
}

/// How a game is to be made.
pub struct Making<'a> {
    /// Whether every end is to be reversed.
    pub misere: bool,
    pub options: &'a Options,
    /// Whether questions are about the heaps up to some size, and not about a position.
    pub wants_heaps: bool,
    /// Whether a table is saved or loaded.
    pub uses_table: bool,
    /// Whether answers hold states and moves as objects.
    pub has_objects: bool,
    /// Opens the saved table to answer from, if any. Call it once the input has been read.
    pub table: &'a dyn Fn() -> Result<Option<SavedTable>>,
    /// Explains input that makes no game.
    pub(crate) refuse: &'a dyn Fn(InputError) -> Refusal,
    pub(crate) origin: &'a dyn Fn() -> Origin,
}

/// An engine that answers from `table`, if there is one.
pub fn engine<'g, G: Game>(
    game: &'g G,
    options: &Options,
    table: Option<SavedTable>,
) -> Result<Engine<'g, G>> {
    let engine = Engine::new(game, options);
    Ok(match table {
        Some(table) => engine.with_table(table.into_solver(game)?),
        None => engine,
    })
}
