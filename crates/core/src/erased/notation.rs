//! [`Notation`] as a trait object, so that a game without it can be erased too.

use crate::notation::{Input, InputError, Layout, Notation, Picture, PictureCell, move_written_as};
use crate::rules::{Game, Player, Seat};

/// The methods of [`Notation`], for a game that may be defined while the program runs.
pub trait AnyNotation<G: Game>: Send {
    fn start(&self, _game: &G, _input: &dyn Input) -> Result<G::State, InputError> {
        Err(InputError::new("this game does not say how it is read"))
    }

    fn read_position(&self, _game: &G, _text: &str) -> Option<Result<G::State, InputError>> {
        None
    }

    fn read_move(&self, game: &G, state: &G::State, text: &str) -> Option<G::Move> {
        move_written_as(game, state, text)
    }

    fn moves_run_together(&self, _game: &G) -> bool {
        false
    }

    /// What a state that moves have led to becomes when it is asked about, if that differs.
    fn as_start(&self, _state: &G::State) -> Option<G::State> {
        None
    }

    fn player(&self, _game: &G, _state: &G::State) -> Option<Player> {
        None
    }

    fn seat(&self, game: &G, state: &G::State) -> Seat {
        self.picture(game, state).map_or(Seat::First, |picture| picture.seat())
    }

    fn draw(&self, game: &G, state: &G::State) -> String {
        game.show(state)
    }

    fn picture(&self, _game: &G, _state: &G::State) -> Option<Picture> {
        None
    }

    /// The move is given by its name.
    fn touches(&self, _game: &G, _state: &G::State, _name: &str) -> Option<Vec<PictureCell>> {
        None
    }

    /// The numbers that a state consists of, for a game that has no layout of its own.
    fn numbers(&self, _state: &G::State) -> Option<Vec<u64>> {
        None
    }

    /// It is made anew each time, as a layout cannot be sent to another thread.
    fn layout<'a>(&'a self, _game: &'a G) -> Layout<'a, G::State> {
        Layout::Reachable
    }
}

/// The notation of a game that has none.
#[derive(Clone, Copy, Debug)]
pub struct BareRules;

impl<G: Game> AnyNotation<G> for BareRules {}

/// A game's own [`Notation`].
#[derive(Clone, Copy, Debug)]
pub struct ByNotation;

impl<G: Notation> AnyNotation<G> for ByNotation {
    fn start(&self, game: &G, input: &dyn Input) -> Result<G::State, InputError> {
        game.start(input)
    }

    fn read_position(&self, game: &G, text: &str) -> Option<Result<G::State, InputError>> {
        game.read_position(text)
    }

    fn read_move(&self, game: &G, state: &G::State, text: &str) -> Option<G::Move> {
        game.read_move(state, text)
    }

    fn moves_run_together(&self, game: &G) -> bool {
        game.moves_run_together()
    }

    fn player(&self, game: &G, state: &G::State) -> Option<Player> {
        game.player(state)
    }

    fn seat(&self, game: &G, state: &G::State) -> Seat {
        game.seat(state)
    }

    fn draw(&self, game: &G, state: &G::State) -> String {
        game.draw(state)
    }

    fn picture(&self, game: &G, state: &G::State) -> Option<Picture> {
        game.picture(state)
    }

    fn touches(&self, game: &G, state: &G::State, name: &str) -> Option<Vec<PictureCell>> {
        game.touches(state, &game.read_move(state, name)?)
    }

    fn layout<'a>(&'a self, game: &'a G) -> Layout<'a, G::State> {
        game.layout()
    }
}
