//! Sums of terms as a game, for the engine's search for who wins.

use std::sync::{Arc, Mutex};

use optiplay_core::{Error, Game, Outcome, Step, locked};

use crate::solver::numbering::Numbered;
use crate::solver::sum::{Move, State};
use crate::solver::terms::Terms;

pub(super) struct Sums<'g> {
    pub(super) rules: Arc<dyn Numbered + 'g>,
    pub(super) terms: Mutex<Terms>,
    /// What has stopped the listing of moves. The engine can tell only that the rules have failed.
    error: Mutex<Option<Error>>,
}

impl<'g> Sums<'g> {
    pub(super) fn new(rules: Arc<dyn Numbered + 'g>, terms: Terms) -> Self {
        Self { rules, terms: Mutex::new(terms), error: Mutex::default() }
    }

    pub(super) fn take_error(&self) -> Option<Error> {
        locked(&self.error).take()
    }
}

impl Game for Sums<'_> {
    type State = State;
    type Move = Move;
    type Value = Outcome;

    fn moves(&self, state: &State) -> impl IntoIterator<Item = Move> {
        let mut error = locked(&self.error);
        let (State::Open(sum), None) = (state, &*error) else { return Vec::new() };
        let moves = sum.moves(self.rules.as_ref(), &mut locked(&self.terms));
        moves.map_err(|stopped| *error = Some(stopped)).unwrap_or_default()
    }

    fn play(&self, _: &State, mv: &Move) -> Step<Self> {
        Step::to(mv.to.clone())
    }

    fn terminal(&self, state: &State) -> Option<Outcome> {
        if let State::Decided(outcome) = state { Some(*outcome) } else { None }
    }

    fn move_key(&self, _: &State, mv: &Move) -> u64 {
        mv.key
    }

    fn failure(&self) -> Option<String> {
        locked(&self.error).as_ref().map(Error::to_string)
    }
}
