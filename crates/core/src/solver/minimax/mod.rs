//! Memoized minimax, in its negamax form: every value is seen by the player to move.
//!
//! ```text
//! value(state) = max over moves of  gain - value(next)     the turn passes
//!                                   gain + value(next)     the same player moves again
//! ```
//!
//! [`search`] is that recursion, [`memo`] is where it keeps its values, and [`team`] runs it on
//! all threads.

pub(super) mod memo;
mod search;
pub(super) mod team;

use crate::limits::{Options, Result};
use crate::rules::{Game, HasUtility, Verdict, opaque_debug};
use crate::solver::minimax::memo::HashMemo;
use crate::solver::minimax::team::Team;
use crate::solver::{Solver, VisitSolved};

/// Values every state reachable from the question, once. Needs only the rules; refuses cycles.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::solver::{Minimax, Solver};
/// use optiplay_core::{Options, Verdict};
///
/// let mut minimax = Minimax::new(&Coins, &Options::new());
/// assert_eq!(minimax.verdict(&9)?, Verdict::loss_in(6));
/// assert_eq!(minimax.verdict(&4)?, Verdict::win_in(3)); // already in the table
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Minimax<'g, G: Game>(Team<'g, G, HashMemo<G::State, G::Value>>);

impl<'g, G: Game> Minimax<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self(Team::new(game, HashMemo::new(options), options))
    }
}

impl<G: Game> Solver<G> for Minimax<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.0.verdict(state)
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        self.0.known(state)
    }

    fn for_each_solved(&self, visit: VisitSolved<'_, G>) -> Result<()> {
        self.0.memo.iter().try_for_each(|(state, utility)| visit(state, G::Value::verdict(utility)))
    }
}

opaque_debug!(Minimax);
