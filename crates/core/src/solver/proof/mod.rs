//! Who wins, and no more, in a game of win, draw and loss.
//!
//! Two searches serve. The [`linear`] one keeps every state and opens none twice, which suits heaps,
//! long games and cycles. [Alpha-beta](super::alpha_beta) cuts off at a draw, learns an order of
//! moves, runs on all threads and can forget, which suits boards. Questions go to the first, until
//! its opening steps show that the game is a board.

mod linear;
mod nodes;
mod numbers;

use crate::limits::{Declined, Error, Options, Result};
use crate::rules::{Game, Outcome, Verdict};
use crate::solver::Solver;
use crate::solver::alpha_beta::AlphaBeta;
use crate::solver::proof::linear::Linear;

pub(crate) struct WhoWins<'g, G: Game> {
    game: &'g G,
    linear: Linear<'g, G>,
    /// Once the game has looked like a board, and until that proves wrong.
    alpha_beta: Option<AlphaBeta<'g, G>>,
    options: Options,
}

impl<'g, G: Game> WhoWins<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            linear: Linear::new(game, options),
            alpha_beta: None,
            options: options.clone(),
        }
    }
}

impl<G: Game> Solver<G> for WhoWins<'_, G> {
    /// It does not tell a tie from endless play, so the engine asks it only for outcomes.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        loop {
            let found = match &mut self.alpha_beta {
                Some(search) => search.prove_outcome(state, true),
                None => self.linear.outcome(state),
            };
            match found {
                Err(Error::Declined(Declined::Bushy)) => {
                    self.linear = Linear::new(self.game, &self.options);
                    self.alpha_beta = Some(AlphaBeta::learning(self.game, &self.options));
                }
                Err(Error::Cycle { .. } | Error::TooLarge(_) | Error::Memory { .. })
                    if self.alpha_beta.is_some() =>
                {
                    self.alpha_beta = None;
                    self.linear.may_decline = false;
                }
                found => return found.map(Verdict::from_outcome),
            }
        }
    }

    fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        self.alpha_beta.as_ref()?.known_outcome(state)
    }
}
