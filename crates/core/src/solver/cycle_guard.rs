//! Keeping a solver right that can pass over a cycle unseen.
//!
//! What a pruning search proves of a win, a loss or a score holds whatever it has left out. But to
//! call a draw a tie is to say that no line of best play goes on for ever, and it has not seen them
//! all. Minimax sees every position, and fails on a cycle, so it serves as the guard.

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Outcome, Value, Verdict};
use crate::solver::minimax::Minimax;
use crate::solver::{AnySolver, IfCyclic, Listing, Solver, boxed};

/// The listing, changed if need be so that a cycle cannot make it answer wrongly. `may_cycle` is
/// whether the game has said that it has cycles, rather than nothing.
pub(super) fn made_safe<'g, G: Game>(
    game: &'g G,
    listing: Listing<'g, G>,
    may_cycle: bool,
) -> Listing<'g, G> {
    let Listing { build, if_cyclic, .. } = listing;
    let only_draws = !may_cycle || matches!(if_cyclic, IfCyclic::ConfirmTies);
    let build = match if_cyclic {
        IfCyclic::Replace(stand_in) if may_cycle => stand_in,
        IfCyclic::Safe | IfCyclic::Replace(_) => build,
        IfCyclic::RuleOutFirst | IfCyclic::ConfirmTies => boxed(move |options| Guarded {
            game,
            solver: build(options),
            minimax: None,
            options: options.clone(),
            only_draws,
            may_cycle,
        }),
    };
    Listing { build, if_cyclic: IfCyclic::Safe, ..listing }
}

struct Guarded<'g, G: Game> {
    game: &'g G,
    solver: AnySolver<'g, G>,
    /// Made when it is first needed.
    minimax: Option<Box<Minimax<'g, G>>>,
    options: Options,
    only_draws: bool,
    may_cycle: bool,
}

impl<G: Game> Guarded<'_, G> {
    /// Fails if a cycle is within reach of `state`.
    #[inline(never)]
    fn rule_out_cycles(&mut self, state: &G::State) -> Result<()> {
        let minimax = self.minimax.get_or_insert_with(|| {
            // A large game that is silent on cycles most likely has none, and should soon be told
            // to say so.
            let options =
                if self.may_cycle { self.options.clone() } else { self.options.on_trial() };
            Box::new(Minimax::new(self.game, &options))
        });
        match minimax.verdict(state) {
            Err(Error::Memory { .. }) if !self.may_cycle => Err(Error::TooLarge(UNSURE.into())),
            valued => valued.map(drop),
        }
    }

    /// A tie and endless play are both draws, so only a score needs the guard for its outcome.
    fn guards_outcomes(&self) -> bool {
        G::Value::IS_SCORE && !self.only_draws
    }
}

const UNSURE: &str = "a position is drawn, but too many follow it to tell a tie from endless play; \
    list `.acyclic()` among the game's solvers if no position can repeat, or else `.may_cycle()`";

impl<G: Game> Solver<G> for Guarded<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if !self.only_draws {
            self.rule_out_cycles(state)?;
        }
        let verdict = self.solver.verdict(state)?;
        if verdict.outcome() == Outcome::Draw {
            self.rule_out_cycles(state)?;
        }
        Ok(verdict)
    }

    fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        if self.guards_outcomes() {
            self.rule_out_cycles(state)?;
        }
        self.solver.outcome(state)
    }

    fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        self.solver.known_outcome(state).filter(|_| !self.guards_outcomes())
    }
}
