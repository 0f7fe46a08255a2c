//! Answering from a smaller game with the same values.

use crate::limits::Result;
use crate::rules::{Game, Verdict};
use crate::solver::minimax::Minimax;
use crate::solver::{IfCyclic, Listing, Method, Solver, Solvers};

struct ByModel<'g, M: Game, F> {
    reduce: F,
    minimax: Minimax<'g, M>,
}

impl<G: Game, M: Game, F: Fn(&G::State) -> M::State + Send> Solver<G> for ByModel<'_, M, F> {
    /// The model's games may be shorter or longer, so its remoteness does not carry over.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.minimax.verdict(&(self.reduce)(state)).map(Verdict::bare)
    }
}

impl<'g, G: Game> Solvers<'g, G> {
    /// Solves a smaller game in place of this one: `reduce` maps each state to a state of `model`
    /// with the same outcome or score. `why` tells students in a few sentences why that holds.
    pub fn smaller_model<M: Game<Value = G::Value>>(
        mut self,
        model: &'g M,
        reduce: impl Fn(&G::State) -> M::State + Clone + Send + Sync + 'g,
        why: &'static str,
    ) -> Self {
        self.model_note = Some(why);
        let listing = Listing::new(Method::Minimax, move |options| ByModel {
            reduce: reduce.clone(),
            minimax: Minimax::new(model, options),
        });
        self.with(listing.if_cyclic(IfCyclic::ConfirmTies))
    }
}
