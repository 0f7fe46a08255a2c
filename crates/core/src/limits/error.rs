//! Why a solver gave no answer.

use bytesize::ByteSize;
use itertools::Itertools;

use crate::limits::Progress;

/// The result of a solver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Play can return to a position, which this solver does not allow.
    #[error("play can go round a cycle: {}", show_cycle(.positions))]
    #[non_exhaustive]
    Cycle {
        /// The positions round the cycle, the first repeated at the end.
        positions: Vec<String>,
    },

    /// A score left the range of `±i64::MAX`.
    #[error("a score does not fit in 64 bits (at most 9223372036854775807 either way)")]
    Overflow,

    /// The memory budget is too small.
    #[error(
        "this needs at least {} of memory and the budget is {}{}",
        ByteSize(*.needed), ByteSize(*.budget), show_reached(.reached)
    )]
    #[non_exhaustive]
    Memory {
        /// Bytes that the next step would have taken in all.
        needed: u64,
        /// Bytes allowed.
        budget: u64,
        /// How far the work got, if it started.
        reached: Option<Progress>,
    },

    /// The time limit has passed.
    #[error("the time limit was reached{}", show_reached(.reached))]
    #[non_exhaustive]
    TimeLimit {
        /// How far the work got, if it started.
        reached: Option<Progress>,
    },

    /// The work was cancelled.
    #[error("cancelled{}", show_reached(.reached))]
    #[non_exhaustive]
    Cancelled {
        /// How far the work got, if it started.
        reached: Option<Progress>,
    },

    /// The question is beyond a limit of the solver, whatever the budget.
    #[error("{0}")]
    TooLarge(String),

    /// In a game of chance, the bounds did not meet within the limits. The message gives them.
    #[error("{0}")]
    Unsettled(String),

    /// The game or the solver cannot answer this kind of question.
    #[error("{0}")]
    Unsupported(String),

    /// A table of answers could not be read.
    #[error("{0}")]
    Table(String),

    /// The rules broke a law that the solver relies on; [`check`](crate::check) finds these.
    #[error("the rules break a law: {0}")]
    BrokenLaw(String),

    /// The rules themselves have [failed](crate::Game::failure).
    #[error("the rules failed: {0}")]
    Rules(String),

    /// A solver passes the question on to the next. The engine never ends with this.
    #[doc(hidden)]
    #[error("play can go round a cycle")]
    Declined(Declined),
}

/// Why a solver passes a question on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declined {
    /// It has met a cycle from here before, and did not keep the positions.
    KnownCycle,
    /// There are so many cycles that retrograde analysis will be quicker.
    DenseCycles,
    /// The game is short and wide, so alpha-beta will be quicker.
    Bushy,
}

impl Error {
    /// The positions go round the cycle, the first repeated at the end.
    #[doc(hidden)]
    pub fn of_cycle(positions: Vec<String>) -> Self {
        Self::Cycle { positions }
    }

    pub(crate) fn comes_of_a_cycle(&self) -> bool {
        matches!(self, Self::Cycle { .. } | Self::Declined(_))
    }
}

fn show_cycle(states: &[String]) -> String {
    const SHOWN: usize = 12;
    match states {
        [.., last] if states.len() > SHOWN + 1 => {
            let start = states.iter().take(SHOWN).join(" -> ");
            let more = states.len() - SHOWN - 1;
            format!("{start} -> ({more} more) -> {last}")
        }
        _ => states.join(" -> "),
    }
}

fn show_reached(reached: &Option<Progress>) -> String {
    reached.map_or_else(String::new, |progress| format!("; stopped after {progress}"))
}
