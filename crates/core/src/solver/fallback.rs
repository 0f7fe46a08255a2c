//! Completing a game's list with the solvers that need only the rules.

use crate::limits::error::Result;
use crate::limits::options::Options;
use crate::rules::game::Game;
use crate::rules::value::Value;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::alpha_beta::AlphaBeta;
use crate::solver::list::{AnySolver, IfCyclic, Listing, Role, Solvers, boxed};
use crate::solver::method::Method;
use crate::solver::minimax::Minimax;
use crate::solver::retrograde::Retrograde;

impl<'g, G: Game> Solvers<'g, G> {
    /// Takes the listed solvers, followed by those that need only the rules. All are safe if the
    /// game may cycle.
    pub(crate) fn take_listings(&mut self) -> Vec<Listing<'g, G>> {
        let (game, mut listings) = (self.game, std::mem::take(&mut self.listings));
        let mut add = |mut listing: Listing<'g, G>, role| {
            listing.role = role;
            listings.push(listing);
        };
        add(Listing::new(Method::Minimax, |options| Minimax::new(game, options)), Role::Fallback);
        if const { !G::Value::IS_SCORE } {
            let build = |options: &Options| Retrograde::for_any_value(game, options);
            add(Listing::new(Method::Retrograde, build), Role::Fallback);
        }
        // Without bounds it is slower than minimax.
        let search = Listing::new(Method::AlphaBeta, |options| AlphaBeta::portable(game, options));
        add(search.if_cyclic(IfCyclic::RuleOutFirst), Role::ByName);

        if self.may_cycle {
            listings.iter_mut().for_each(|listing| make_safe(game, listing));
        }
        listings
    }
}

fn make_safe<'g, G: Game>(game: &'g G, listing: &mut Listing<'g, G>) {
    let only_ties = match std::mem::replace(&mut listing.if_cyclic, IfCyclic::Safe) {
        IfCyclic::Safe => return,
        IfCyclic::Replace(build) => return listing.build = build,
        IfCyclic::RuleOutFirst => false,
        IfCyclic::ConfirmTies => true,
    };
    let minimax = boxed(|options| Minimax::new(game, options));
    let build = std::mem::replace(&mut listing.build, minimax);
    listing.build = boxed(move |options| Guarded {
        solver: build(options),
        minimax: Minimax::new(game, options),
        only_ties,
    });
}

/// A solver that can pass over a cycle unseen, and the minimax that refuses the cycle for it.
struct Guarded<'g, G: Game> {
    solver: AnySolver<'g, G>,
    minimax: Minimax<'g, G>,
    only_ties: bool,
}

impl<G: Game> Solver<G> for Guarded<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if !self.only_ties || self.solver.verdict(state)? == Verdict::TIE {
            self.minimax.verdict(state)?;
        }
        self.solver.verdict(state)
    }
}
