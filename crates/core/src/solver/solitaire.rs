//! One player, with no dice: a game in which the opponent never moves, and wins endless play.

use crate::limits::Options;
use crate::rules::{Game, Objective, Value};
use crate::solver::components::Explorer;
use crate::solver::components::points::CycleSolver;
use crate::solver::{Listing, Method, Solvers};

impl<G: Game> Solvers<'_, G> {
    /// In place of [`Game::OBJECTIVE`], for rules that are made while the program runs. With one
    /// player, each of their steps must keep the turn.
    #[doc(hidden)]
    pub fn with_objective(mut self, objective: Objective) -> Self {
        self.claims.objective = objective;
        match (objective, G::Value::IS_SCORE) {
            // Endless play adds no points, as the usual solvers have it.
            (Objective::Versus, _) | (Objective::Solitaire, true) => return self,
            (Objective::Minimize, false) => return self.refusing(NO_COSTS),
            _ => {}
        }
        let game = self.game;
        let build = move |misere, options: &Options| {
            let mut explorer = Explorer::new(game, options);
            explorer.is_favoured = Some(Box::new(|_| false));
            explorer.misere = misere;
            explorer.minimizes = objective == Objective::Minimize;
            CycleSolver::of(explorer, options)
        };
        self.only(move |misere| Listing::new(Method::Retrograde, move |it| build(misere, it)))
    }
}

pub(super) const NO_COSTS: &str = "only a game of points has costs to minimize";
