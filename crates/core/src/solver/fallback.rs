//! Completing a game's list with the solvers that need only the rules.

use crate::limits::Options;
use crate::rules::{Game, Value};
use crate::solver::alpha_beta::AlphaBeta;
use crate::solver::components::points::CycleSolver;
use crate::solver::cycle_guard::made_safe;
use crate::solver::minimax::Minimax;
use crate::solver::proof::WhoWins;
use crate::solver::retrograde::Retrograde;
use crate::solver::{IfCyclic, Listing, Method, Role, Solvers};

impl<'g, G: Game> Solvers<'g, G> {
    /// Takes the listed solvers, followed by those that need only the rules. Unless the game
    /// promises to have no cycles, those that can pass over one are guarded.
    pub(crate) fn take_listings(&mut self) -> Vec<Listing<'g, G>> {
        let game = self.game;
        let mut listings = std::mem::take(&mut self.listings);
        if !self.has_fallbacks {
            // A census that it has listed would solve it as an ordinary game.
            self.census = None;
            self.tiered = None;
            return listings;
        }
        let mut add = |mut listing: Listing<'g, G>, role| {
            listing.candidate.role = role;
            listings.push(listing);
        };
        if const { !G::Value::IS_SCORE } {
            let build = |options: &Options| WhoWins::new(game, options);
            add(Listing::new(Method::Proof, build), Role::ForOutcomes);
        }
        let search = || {
            let search =
                Listing::new(Method::AlphaBeta, |options| AlphaBeta::learning(game, options));
            search.if_cyclic(IfCyclic::RuleOutFirst)
        };
        let is_acyclic = !self.may_cycle && (self.is_acyclic || self.claims.tiered.is_some());
        if const { G::Value::IS_SCORE } && is_acyclic {
            add(search(), Role::ForOutcomes);
        }
        add(Listing::new(Method::Minimax, |options| Minimax::new(game, options)), Role::Fallback);
        if const { !G::Value::IS_SCORE } {
            let build = |options: &Options| Retrograde::for_any_value(game, options);
            add(Listing::new(Method::Retrograde, build), Role::Fallback);
        } else {
            let build = |options: &Options| CycleSolver::new(game, options);
            add(Listing::new(Method::Retrograde, build), Role::Fallback);
        }
        // Without bounds it proves a value more slowly than minimax.
        add(search(), Role::ByName);

        if is_acyclic {
            return listings;
        }
        listings.into_iter().map(|listing| made_safe(game, listing, self.may_cycle)).collect()
    }
}
