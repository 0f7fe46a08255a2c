//! The laws, and what the checker found of them.

use std::fmt::{self, Display};

/// Something that a game promises and a solver relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// The same question to the rules gets the same answer.
    Determinism,
    /// Different states have different keys, and different moves of one state different names.
    Notation,
    /// [`Game::pot`](crate::Game::pot) falls by each move's gain.
    Pot,
    /// [`Indexed`](crate::Indexed): a state survives the round trip through its index.
    Index,
    /// [`Reversible`](crate::Reversible): predecessors are the moves, backwards.
    Predecessors,
    /// [`Tiered`](crate::Tiered): every move leads to a lower tier.
    /// [`CyclicTiers`](crate::CyclicTiers): none leads to a higher one.
    Tiers,
    /// [`Sweepable`](crate::Sweepable): places round-trip, and moves stay within the spans.
    Spans,
    /// [`Impartial`](crate::Impartial): no extra turns, and every end is a loss.
    Impartial,
    /// [`Subtractive`](crate::Subtractive): the moves subtract the members of one set.
    Subtraction,
    /// A state's Grundy value is the XOR of its parts', and the formulas for it hold.
    Splitting,
    /// [`Game::canonical`](crate::Game::canonical) keeps the value.
    Symmetry,
    /// The value lies within [`Game::bounds`](crate::Game::bounds).
    Bounds,
    /// [`Game::promising_moves`](crate::Game::promising_moves) are legal and include a best move.
    PromisingMoves,
    /// Every solver that the game lists agrees with the plain one.
    Agreement,
    /// [`Chance`](crate::Chance): no weight of a chance node is negative, and not all are 0.
    Weights,
}

impl Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Determinism => "determinism",
            Self::Notation => "notation",
            Self::Pot => "pot",
            Self::Index => "index",
            Self::Predecessors => "predecessors",
            Self::Tiers => "tiers",
            Self::Spans => "spans",
            Self::Impartial => "impartial",
            Self::Subtraction => "subtraction",
            Self::Splitting => "splitting",
            Self::Symmetry => "symmetry",
            Self::Bounds => "bounds",
            Self::PromisingMoves => "promising-moves",
            Self::Agreement => "agreement",
            Self::Weights => "weights",
        })
    }
}

/// A position at which a law fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the law of {law} is broken at {position}: {detail}")]
pub struct Violation {
    pub(super) law: Law,
    pub(super) position: String,
    pub(super) detail: String,
}

impl Violation {
    /// The law.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The position, as [`Game::show`](crate::Game::show) writes it. It is as near the end of the
    /// game as any found.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What goes wrong there.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

/// What [`check`](crate::check) tested and found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    pub(super) held: Vec<(Law, usize)>,
    pub(super) violation: Option<Violation>,
    pub(super) exhaustive: bool,
    pub(super) has_symmetry: bool,
}

impl Report {
    /// The laws that held, each with the number of positions on which it was tested.
    pub fn held(&self) -> &[(Law, usize)] {
        &self.held
    }

    /// The first law found broken. Later laws build on earlier ones, so the check stops there.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// Whether any position tested has a symmetric twin. If none has, the law of symmetry says
    /// nothing.
    #[doc(hidden)]
    pub fn has_symmetry(&self) -> bool {
        self.has_symmetry
    }

    /// Whether every reachable position was tested, rather than a sample.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }
}
