//! [`Notation`] as a trait object, so that a game without it can be erased too.

use crate::limits::error::Result;
use crate::notation::Notation;
use crate::notation::input::{Input, InputError};
use crate::notation::layout::Layout;
use crate::notation::move_written_as;
use crate::notation::picture::{Picture, PictureCell};
use crate::rules::game::Game;
use crate::rules::player::Player;

pub(super) trait DynNotation<S, M>: Send {
    fn read_start(&self, input: &dyn Input) -> Result<S, InputError>;
    fn move_named(&self, state: &S, text: &str) -> Option<M>;
    fn has_short_moves(&self) -> bool;
    fn mover(&self, state: &S) -> Option<Player>;
    fn drawn(&self, state: &S) -> String;
    fn pictured(&self, state: &S) -> Option<Picture>;
    fn touched(&self, state: &S, mv: &str) -> Option<Vec<PictureCell>>;
    fn state_named(&self, text: &str) -> Option<Result<S, InputError>>;
    fn as_start(&self, state: &S) -> Option<S>;
    /// It is made anew each time, as a layout cannot be sent to another thread.
    fn arrangement(&self) -> Layout<'_, S>;
}

impl<G: Notation> DynNotation<G::State, G::Move> for &G {
    fn read_start(&self, input: &dyn Input) -> Result<G::State, InputError> {
        self.start(input)
    }

    fn move_named(&self, state: &G::State, text: &str) -> Option<G::Move> {
        self.read_move(state, text)
    }

    fn has_short_moves(&self) -> bool {
        self.moves_run_together()
    }

    fn mover(&self, state: &G::State) -> Option<Player> {
        self.player(state)
    }

    fn drawn(&self, state: &G::State) -> String {
        self.draw(state)
    }

    fn pictured(&self, state: &G::State) -> Option<Picture> {
        self.picture(state)
    }

    fn touched(&self, state: &G::State, mv: &str) -> Option<Vec<PictureCell>> {
        self.touches(state, &self.read_move(state, mv)?)
    }

    fn state_named(&self, text: &str) -> Option<Result<G::State, InputError>> {
        self.read_position(text)
    }

    fn as_start(&self, _: &G::State) -> Option<G::State> {
        None
    }

    fn arrangement(&self) -> Layout<'_, G::State> {
        self.layout()
    }
}

/// What [`Notation`] says, for a game that is defined while the program runs.
pub trait Dialect<S>: Sync {
    /// See [`Notation::start`].
    ///
    /// # Errors
    /// The input does not describe a position of this game.
    fn start(&self, input: &dyn Input) -> Result<S, InputError>;

    /// See [`Notation::read_position`].
    fn read_position(&self, _text: &str) -> Option<Result<S, InputError>> {
        None
    }

    /// See [`Notation::moves_run_together`].
    fn moves_run_together(&self) -> bool {
        false
    }

    /// What a state that moves have led to becomes when it is asked about, if that differs.
    fn as_start(&self, _state: &S) -> Option<S> {
        None
    }

    /// See [`Notation::player`].
    fn player(&self, _state: &S) -> Option<Player> {
        None
    }

    /// See [`Notation::draw`]. Without it, a state is [shown](Game::show).
    fn draw(&self, _state: &S) -> Option<String> {
        None
    }

    /// See [`Notation::picture`].
    fn picture(&self, _state: &S) -> Option<Picture> {
        None
    }

    /// See [`Notation::touches`]. The move is given by its name.
    fn touches(&self, _state: &S, _mv: &str) -> Option<Vec<PictureCell>> {
        None
    }

    /// See [`Notation::layout`].
    fn layout(&self) -> Layout<'_, S> {
        Layout::Reachable
    }
}

impl<G: Game> DynNotation<G::State, G::Move> for (&G, &dyn Dialect<G::State>) {
    fn read_start(&self, input: &dyn Input) -> Result<G::State, InputError> {
        self.1.start(input)
    }

    fn move_named(&self, state: &G::State, text: &str) -> Option<G::Move> {
        move_written_as(self.0, state, text)
    }

    fn has_short_moves(&self) -> bool {
        self.1.moves_run_together()
    }

    fn mover(&self, state: &G::State) -> Option<Player> {
        self.1.player(state)
    }

    fn drawn(&self, state: &G::State) -> String {
        self.1.draw(state).unwrap_or_else(|| self.0.show(state))
    }

    fn pictured(&self, state: &G::State) -> Option<Picture> {
        self.1.picture(state)
    }

    fn touched(&self, state: &G::State, mv: &str) -> Option<Vec<PictureCell>> {
        self.1.touches(state, mv)
    }

    fn state_named(&self, text: &str) -> Option<Result<G::State, InputError>> {
        self.1.read_position(text)
    }

    fn as_start(&self, state: &G::State) -> Option<G::State> {
        self.1.as_start(state)
    }

    fn arrangement(&self) -> Layout<'_, G::State> {
        self.1.layout()
    }
}
