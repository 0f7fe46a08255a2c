//! Completing a game's list with the solvers that need only the rules.

use crate::limits::{Options, Result};
use crate::rules::{Game, Outcome, Value, Verdict};
use crate::solver::alpha_beta::AlphaBeta;
use crate::solver::components::points::CycleSolver;
use crate::solver::minimax::Minimax;
use crate::solver::proof::WhoWins;
use crate::solver::retrograde::Retrograde;
use crate::solver::{AnySolver, Build, IfCyclic, Listing, Method, Role, Solver, Solvers, boxed};

impl<'g, G: Game> Solvers<'g, G> {
    /// Takes the listed solvers, followed by those that need only the rules. All are safe if the
    /// game may cycle.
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

        if self.may_cycle {
            listings = listings.into_iter().map(|listing| made_safe(game, listing)).collect();
        }
        listings
    }
}

/// The listing, changed if need be so that a cycle cannot make it answer wrongly.
fn made_safe<'g, G: Game>(game: &'g G, mut listing: Listing<'g, G>) -> Listing<'g, G> {
    let guard = |build: Build<'g, G>, only_ties| {
        boxed(move |options| {
            let minimax = Minimax::new(game, options);
            Guarded { solver: build(options), minimax, only_ties }
        })
    };
    listing.build = match listing.if_cyclic {
        IfCyclic::Safe => listing.build,
        IfCyclic::Replace(build) => build,
        IfCyclic::RuleOutFirst => guard(listing.build, false),
        IfCyclic::ConfirmTies => guard(listing.build, true),
    };
    listing.if_cyclic = IfCyclic::Safe;
    listing
}

/// A solver that can pass over a cycle unseen, and the minimax that refuses the cycle for it.
struct Guarded<'g, G: Game> {
    solver: AnySolver<'g, G>,
    minimax: Minimax<'g, G>,
    only_ties: bool,
}

impl<G: Game> Solver<G> for Guarded<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let in_doubt = !self.only_ties || self.solver.verdict(state)? == Verdict::TIE;
        if in_doubt {
            // Only its error is wanted: it fails if a cycle is within reach.
            self.minimax.verdict(state)?;
        }
        self.solver.verdict(state)
    }

    /// A tie and endless play are both draws, so only a score needs the guard.
    fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        if G::Value::IS_SCORE {
            self.verdict(state).map(|verdict| verdict.outcome())
        } else {
            self.solver.outcome(state)
        }
    }
}
