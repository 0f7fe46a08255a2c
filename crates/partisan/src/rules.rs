//! The rules of a partisan game.

use std::fmt::Debug;
use std::hash::Hash;

use optiplay_core::{About, Input, InputError, Picture, PictureCell, Side};

use crate::Value;

/// A game in which Left and Right each have their own moves, and whoever cannot move loses.
///
/// Only [`options`](Partisan::options) is required. A position does not say whose turn it is,
/// since in a sum either player may move in it, and more than once in a row.
///
/// Law: no position can come again, even by moves of one side alone.
pub trait Partisan: Sync {
    /// All that the rest of the game depends on.
    type Position: Clone + Eq + Hash + Debug + Send + Sync;

    /// The positions that a side can move to, in the same order on every call.
    fn options(
        &self,
        position: &Self::Position,
        side: Side,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// The independent parts of a position: a move in one changes no other.
    ///
    /// Law: their values add up to the position's.
    fn parts(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position.clone()]
    }

    /// The one position that stands for all those symmetric to this one.
    ///
    /// Law: it is the same game for each side, and it is its own representative.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A part with the sides' roles swapped, if the game has that position. The two cancel in a sum,
    /// however large they are.
    fn negative(&self, _part: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// The value of a part, where a formula gives it.
    fn known_value(&self, _part: &Self::Position) -> Option<Value> {
        None
    }

    /// A position as one line of text.
    fn show(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// See [`Game::table_key`](optiplay_core::Game::table_key).
    fn table_key(&self, position: &Self::Position) -> String {
        self.show(position)
    }

    /// A move as people read and type it. By default, the position that it leads to.
    fn show_move(&self, _from: &Self::Position, _side: Side, to: &Self::Position) -> String {
        self.show(to)
    }

    /// See [`Game::failure`](optiplay_core::Game::failure).
    fn failure(&self) -> Option<String> {
        None
    }
}

/// What a partisan game adds to get every verb of the command line, as a [`Turns`](crate::Turns).
/// Each item is that of [`Notation`](optiplay_core::Notation), without the turn.
pub trait PartisanNotation: Partisan + Sized {
    /// The game's name, its rules in words, and an example.
    const ABOUT: About;

    /// Makes the game.
    ///
    /// # Errors
    /// The input does not describe such a game.
    fn from_input(input: &dyn Input) -> Result<Self, InputError>;

    /// The position to start from. If neither this nor [`from_input`](Self::from_input) reads the
    /// position, it is taken as the moves played so far.
    ///
    /// # Errors
    /// The input does not describe a position of this game.
    fn start(&self, input: &dyn Input) -> Result<Self::Position, InputError>;

    /// The position that [`Partisan::show`] writes as `text`, for a game whose position is otherwise
    /// the moves played. `None` if the text may be moves.
    fn read_position(&self, _text: &str) -> Option<Result<Self::Position, InputError>> {
        None
    }

    /// The position for lessons and the explorer. Left is the first of its players.
    fn picture(&self, _position: &Self::Position) -> Option<Picture> {
        None
    }

    /// The cells of the picture that a person clicks to make a move. `None` stands for those that
    /// the move changes.
    fn touches(&self, _from: &Self::Position, _to: &Self::Position) -> Option<Vec<PictureCell>> {
        None
    }

    /// The heading of a lesson.
    fn title(&self) -> Option<String> {
        Self::ABOUT.title().map(String::from)
    }

    /// The rules of this very game.
    fn rules_in_words(&self) -> String {
        Self::ABOUT.rules().into()
    }
}
