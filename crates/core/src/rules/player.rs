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

/// One of the two players of a partisan game, each of whom has their own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Likes a value the better the larger it is, and by default moves first.
    Left,
    /// Likes a value the better the smaller it is.
    Right,
}

impl Side {
    /// Left, and then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// `left` or `right`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// Left is the player who opens the game.
    #[doc(hidden)]
    pub const fn seat(self) -> Seat {
        match self {
            Self::Left => Seat::First,
            Self::Right => Seat::Second,
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}
