//! The solvers, for choosing one by hand. [`Engine`](crate::Engine) chooses for you.
//!
//! To learn how they work, begin with [`textbook`].

pub(crate) mod alpha_beta;
mod array;
pub(crate) mod chance;
pub(crate) mod components;
mod cycle_guard;
mod fallback;
pub(crate) mod grundy;
pub(crate) mod heap;
pub(crate) mod list;
pub(crate) mod method;
pub(crate) mod minimax;
mod model;
pub(crate) mod proof;
pub(crate) mod retrograde;
mod shortcut;
pub(crate) mod solitaire;
mod sweep;
pub(crate) mod tally;
pub mod textbook;

pub(crate) use list::{
    AnySolver, Candidate, Fit, IfCyclic, Listing, OfState, Role, Solvers, boxed,
};
pub(crate) use method::Method;
pub(crate) use tally::{ByState, CompactCensus, Counted, MakeTiered, Tally, Visit, lone, walked};

use std::any::Any;
use std::sync::Arc;

use crate::limits::Result;
use crate::rules::{Fraction, Game, Outcome, Verdict};

pub use alpha_beta::AlphaBeta;
pub use grundy::Grundy;
pub use minimax::Minimax;
pub use retrograde::Retrograde;
pub use sweep::Sweep;

pub(crate) type VisitSolved<'a, G> = &'a mut dyn FnMut(&<G as Game>::State, Verdict) -> Result<()>;

/// Something that knows, or can work out, the verdict on a game's states.
pub trait Solver<G: Game>: Send {
    /// The result of best play from `state`. What was learnt is kept for the next question.
    ///
    /// # Errors
    /// A limit of the [`Options`](crate::Options) was reached, or the game is outside what this
    /// solver allows. The solver can still be used afterwards.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict>;

    /// Who wins from `state`. A solver that can tell sooner than it finds the verdict does so here.
    ///
    /// # Errors
    /// As for [`verdict`](Solver::verdict).
    fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        self.verdict(state).map(|verdict| verdict.outcome())
    }

    /// In a game of chance, the exact value of `state`, if the [options](crate::Options::with_exact)
    /// ask for it.
    ///
    /// # Errors
    /// As for [`verdict`](Solver::verdict).
    fn fraction(&mut self, _state: &G::State) -> Result<Option<Fraction>> {
        Ok(None)
    }

    /// The value of a partisan position, which is of a type that this crate does not know. With
    /// `is_brief`, it is `None` if that would take more than a moment.
    #[doc(hidden)]
    fn appraise(
        &mut self,
        _state: &G::State,
        _is_brief: bool,
    ) -> Result<Option<Arc<dyn Any + Send + Sync>>> {
        Ok(None)
    }

    /// The verdict on `state`, if it takes only a look-up.
    fn known(&self, _state: &G::State) -> Option<Verdict> {
        None
    }

    /// Who wins from `state`, if it takes only a look-up.
    #[doc(hidden)]
    fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        self.known(state).map(|verdict| verdict.outcome())
    }

    /// Visits every state that it has valued, if it keeps them all in a hash table.
    #[doc(hidden)]
    fn for_each_solved(&self, _visit: VisitSolved<'_, G>) -> Result<()> {
        Ok(())
    }

    /// Announces questions to come, for a solver that does better to settle them in one pass.
    fn prepare(&mut self, _states: &[G::State]) {}

    /// A best move, if the solver can name one without valuing each in turn.
    ///
    /// # Errors
    /// As for [`verdict`](Solver::verdict).
    fn best_move(&mut self, _state: &G::State) -> Result<Option<G::Move>> {
        Ok(None)
    }

    /// How many plies of a line from `state` the solver can follow at little cost.
    fn horizon(&self, _state: &G::State) -> usize {
        usize::MAX
    }
}
