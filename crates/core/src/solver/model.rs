//! Answering from a smaller game with the same values.

use crate::limits::error::Result;
use crate::rules::game::Game;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::minimax::Minimax;

pub(crate) struct ByModel<'g, M: Game, F> {
    pub(crate) reduce: F,
    pub(crate) minimax: Minimax<'g, M>,
}

impl<G: Game, M: Game, F: Fn(&G::State) -> M::State + Send> Solver<G> for ByModel<'_, M, F> {
    /// The model's games may be shorter or longer, so its remoteness does not carry over.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.minimax.verdict(&(self.reduce)(state)).map(Verdict::bare)
    }
}

/// A model of a game that may have cycles. Only the game itself can tell a tie from endless play.
pub(crate) struct UnlessEndless<'g, G: Game, S> {
    pub(crate) model: S,
    pub(crate) minimax: Minimax<'g, G>,
}

impl<G: Game, S: Solver<G>> Solver<G> for UnlessEndless<'_, G, S> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        match self.model.verdict(state)? {
            Verdict::TIE => self.minimax.verdict(state),
            verdict => Ok(verdict),
        }
    }
}
