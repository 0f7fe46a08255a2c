//! [`Notation`] as a trait object, so that a game without it can be erased too.

use crate::limits::error::Result;
use crate::notation::Notation;
use crate::notation::input::{Input, InputError};

pub(super) trait DynNotation<S, M> {
    fn read_start(&self, input: &dyn Input) -> Result<S, InputError>;
    fn move_named(&self, state: &S, text: &str) -> Option<M>;
    fn has_short_moves(&self) -> bool;
    fn picture(&self, state: &S) -> String;
}

impl<G: Notation> DynNotation<G::State, G::Move> for G {
    fn read_start(&self, input: &dyn Input) -> Result<G::State, InputError> {
        self.start(input)
    }

    fn move_named(&self, state: &G::State, text: &str) -> Option<G::Move> {
        self.read_move(state, text)
    }

    fn has_short_moves(&self) -> bool {
        self.moves_run_together()
    }

    fn picture(&self, state: &G::State) -> String {
        self.draw(state)
    }
}
