//! The solvers, for choosing one by hand. [`Engine`](crate::Engine) chooses for you.

/// A `Debug` that names the type alone, for types that hold a game or a large table.
macro_rules! opaque_debug {
    ($($name:ident),+) => {$(
        impl<G: crate::Game> std::fmt::Debug for $name<'_, G> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}
pub(crate) use opaque_debug;

mod alpha_beta;
mod cycle;
mod descending;
mod minimax;
pub(crate) mod packed;
mod retrograde;
mod sweep;
mod transposition;

pub use crate::impartial::grundy::Grundy;
pub use alpha_beta::AlphaBeta;
pub(crate) use cycle::CycleWatch;
pub(crate) use descending::Descending;
pub use minimax::Minimax;
pub use retrograde::Retrograde;
pub use sweep::Sweep;
pub(crate) use sweep::states_swept;

use crate::{Game, Result, Verdict};

/// Something that knows, or can work out, the verdict on a game's states.
pub trait Solver<G: Game>: Send {
    /// The result of best play from `state`. What was learnt is kept for the next question.
    ///
    /// # Errors
    /// A limit of the [`Options`](crate::Options) was reached, or the game is outside what this
    /// solver allows. The solver can still be used afterwards.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict>;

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
