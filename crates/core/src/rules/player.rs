//! The two players: by their turn, and as a textbook calls them.

use std::fmt::{self, Display};

use crate::rules::Score;

/// Who moves at a node of a tree or an arena. MAX wants a high value, and MIN a low one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Gets the value at the end of the game.
    Max,
    /// Pays it.
    Min,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }

    /// This player's lead as MAX sees it, or MAX's lead as this player sees it.
    pub fn view(self, lead: Score) -> i128 {
        match self {
            Self::Max => i128::from(lead),
            Self::Min => -i128::from(lead),
        }
    }
}

impl Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Max => "MAX",
            Self::Min => "MIN",
        })
    }
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The player to move in the position that is asked about.
    First,
    /// The other.
    Second,
}

impl Seat {
    /// `first` or `second`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }

    /// The other player.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}
