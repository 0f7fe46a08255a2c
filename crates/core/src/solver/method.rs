//! The names of the ways to solve a game.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::limits::{Error, Result};

/// A way to solve a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Memoized minimax.
    Minimax,
    /// Retrograde analysis, with stored edges or on packed arrays.
    Retrograde,
    /// A sweep over the tiers.
    Sweep,
    /// A sieve for the losing heaps of a subtraction game.
    Sieve,
    /// Grundy values.
    Grundy,
    /// Null-window alpha-beta search.
    AlphaBeta,
    /// The game's own method.
    Shortcut,
    /// Answers that were worked out before, such as a saved table's.
    Table,
    /// A solver that the game has [listed](crate::Solvers::custom) from outside this crate.
    Custom,
    /// Minimax in an array.
    Array,
    /// A search for the outcome alone. It cannot be asked for by name.
    Proof,
    /// Expected values, in a game of chance.
    Expectiminimax,
    /// Conway's values for the small parts of a partisan game, and a search of the rest.
    Conway,
}

impl Method {
    const CHOICES: [Self; 11] = [
        Self::Minimax,
        Self::Retrograde,
        Self::Array,
        Self::Sweep,
        Self::Sieve,
        Self::Grundy,
        Self::AlphaBeta,
        Self::Shortcut,
        Self::Expectiminimax,
        Self::Conway,
        Self::Custom,
    ];

    /// The name on the command line, such as `alpha-beta`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::Retrograde => "retrograde",
            Self::Sweep => "sweep",
            Self::Sieve => "sieve",
            Self::Grundy => "grundy",
            Self::AlphaBeta => "alpha-beta",
            Self::Shortcut => "shortcut",
            Self::Table => "table",
            Self::Custom => "custom",
            Self::Conway => "conway",
            Self::Array => "array",
            Self::Proof => "proof",
            Self::Expectiminimax => "expectiminimax",
        }
    }

    /// Whether one question leaves the solver knowing every state that follows from it.
    pub(crate) fn keeps_all(self) -> bool {
        !matches!(self, Self::Sweep | Self::AlphaBeta | Self::Shortcut)
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown = || {
            format!(
                "no solver is called {name:?}; there are {}",
                Self::CHOICES.map(Self::name).join(", ")
            )
        };
        Self::CHOICES
            .into_iter()
            .find(|method| method.name() == name)
            .ok_or_else(|| Error::Unsupported(unknown()))
    }
}
