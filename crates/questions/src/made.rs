//! Making one form of an open game, and telling whether one that is kept will do.

use std::cell::Cell;
use std::path::Path;

use optiplay_core::erased::OwnedGame;
use optiplay_core::{Options, Reservation};
use optiplay_store::SavedTable;
use optiplay_teach::Description;

use crate::game_type::{GameType, Making};
use crate::listed::Origin;
use crate::open::OpenGame;
use crate::refusal::{Refusal, Result};
use crate::request::{Given, Request, Variant};
use crate::source::{Source, digest};

/// What a game and its engine are made for. A question that differs in any of it needs others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Form {
    /// Which of the types.
    pub(crate) number: usize,
    pub(crate) variant: Variant,
    pub(crate) threads: usize,
    pub(crate) loads_table: bool,
    pub(crate) saves_table: bool,
    pub(crate) wants_heaps: bool,
}

/// The position that a game was made from, as a row of piles is.
#[derive(PartialEq)]
pub(crate) enum Basis {
    None,
    Text(String),
    File(String),
    /// A line of a batch, which will not come again.
    Line,
}

pub(crate) struct Made {
    pub(crate) form: Form,
    pub(crate) basis: Basis,
    pub(crate) game: OwnedGame,
    pub(crate) description: Description,
    /// All of the name of its saved tables that follows its own name and its fingerprint.
    pub(crate) identity: String,
    /// The checksum of the table that it answers from.
    table: Option<u32>,
    /// Pays for what the game has read.
    _memory: Vec<Reservation>,
}

impl OpenGame {
    /// Whether a game of the right form was also made from the right position and table.
    pub(crate) fn suits(
        &self,
        made: &Made,
        request: &Request<'_>,
        source: &Source<'_>,
    ) -> Result<bool> {
        let has_position = match (&made.basis, source.position()) {
            (Basis::None, _) => true,
            (Basis::Text(own), Given::Typed(text)) => own == text,
            (Basis::File(own), Given::File(file)) => *own == file.name,
            _ => false,
        };
        let Some(path) = request.setup.load.as_ref().filter(|_| has_position) else {
            return Ok(has_position);
        };
        let game_type = self.types[made.form.number].as_ref();
        let table = open_table(path, game_type, &made.identity, &self.options)?;
        Ok(made.table == Some(table.checksum()))
    }

    pub(crate) fn make(
        &self,
        request: &Request<'_>,
        form: Form,
        source: &Source<'_>,
    ) -> Result<Made> {
        let game_type = self.types[form.number].as_ref();
        let name = game_type.name();
        let Variant { misere, endless_wins, no_symmetry, tolerance, exact } = form.variant;
        let uses_table = form.loads_table || form.saves_table;
        let identity = || if uses_table { source.identity(misere) } else { String::new() };
        let checksum = Cell::new(None);
        let table = || {
            if let Some(rules) = self.rules.unread() {
                return Err(Refusal::input(format!(
                    "{name} takes nothing after a colon, so {rules:?} has no meaning"
                )));
            }
            let Some(path) = &request.setup.load else { return Ok(None) };
            let table = open_table(path, game_type, &identity(), &self.options)?;
            checksum.set(Some(table.checksum()));
            Ok(Some(table))
        };
        let options = self.options().clone().with_symmetry(!no_symmetry).with_exact(exact);
        let making = Making {
            misere,
            options: &tolerance.into_iter().fold(options, Options::with_tolerance),
            wants_heaps: form.wants_heaps,
            uses_table,
            has_objects: self.has_objects,
            table: &table,
            refuse: &|error| source.complaint(error, game_type),
            origin: &|| self.origin(form.number, source),
        };
        let (mut game, mut description) = game_type.make(source, &making)?;

        description.name = self.heading(request.setup).title();
        description.endless_winner = endless_wins.or(description.endless_winner);
        if misere {
            description.rules +=
                " In this misère form every end is reversed: whoever would lose, wins.";
            description.title = description.title.map(|title| title + ", misère");
        }
        if let Some(winner) = description.endless_winner {
            if uses_table {
                return Err(Refusal::input(
                    "a table is not saved or loaded where endless play wins",
                ));
            }
            game = game.with_endless_winner(winner, self.has_objects)?;
        }
        let basis = match source.position() {
            _ if !source.position_read() => Basis::None,
            Given::Typed(text) => Basis::Text(text.into()),
            Given::File(file) => Basis::File(file.name.clone()),
            _ => Basis::Line,
        };
        let table = checksum.get();
        Ok(Made {
            form,
            basis,
            game,
            description,
            identity: identity(),
            table,
            _memory: source.take_memory(),
        })
    }

    fn origin(&self, number: usize, source: &Source<'_>) -> Origin {
        let position = match source.position() {
            Given::Typed(text) if source.position_read() => Some(text),
            _ => None,
        };
        Origin {
            name: self.types[number].name().into(),
            number,
            rules: self.rules.meaning(),
            graph: self.rules.graph(),
            position: position.map(|text| (text.into(), self.rules.hints.clone())),
        }
    }
}

/// The name under which a table of a game is saved. `rest` is its [`Made::identity`].
pub(crate) fn table_name(game_type: &dyn GameType, rest: &str) -> Result<String> {
    let digest = game_type.fingerprint()?.map(|text| format!(":{}", digest([text].into_iter())));
    Ok(format!("{}{}{rest}", game_type.name(), digest.unwrap_or_default()))
}

pub(crate) fn open_table(
    path: &Path,
    game_type: &dyn GameType,
    rest: &str,
    options: &Options,
) -> Result<SavedTable> {
    let name = table_name(game_type, rest)?;
    Ok(match game_type.about() {
        Some(_) => SavedTable::open(path, &name),
        None => SavedTable::open_by_digest(path, &name, options),
    }?)
}
