//! The two kinds of value, and the one scale on which solvers compare them.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;

use crate::limits::{Error, Result};
use crate::rules::{Edge, Verdict};

/// A difference of points: the mover's minus the opponent's, from now to the end.
///
/// Scores lie within `±i64::MAX`, so that either player's view of one is a score too.
pub type Score = i64;

/// How a game ends for the player to move: `Loss < Draw < Win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent wins.
    Loss,
    /// A tie, or play that never ends.
    Draw,
    /// The player to move wins.
    Win,
}

impl Outcome {
    /// The same result as the other player sees it.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    pub(crate) const fn of_sign(number: i64) -> Self {
        match number {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a game is played for: a [`Score`] or an [`Outcome`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a game is not played for `{Self}`",
    note = "write `type Value = Outcome` for win, draw or loss, or `type Value = Score` for whole points",
    note = "for probabilities, keep one of those, implement `Chance`, and list `.chance()` in `solvers`"
)]
pub trait Value: HasUtility + Copy + Debug + Eq + Send + Sync + 'static {
    /// Whether this is [`Score`].
    const IS_SCORE: bool;
}

impl Value for Score {
    const IS_SCORE: bool = true;
}

impl Value for Outcome {
    const IS_SCORE: bool = false;
}

/// A value as one integer, larger being better for the player to move.
///
/// A score is its own utility. An outcome's utility also counts the plies to the end, so that
/// maximising it makes the winner hurry and the loser delay:
///
/// ```text
/// lost now   lost in 1   ...   draw   ...   won in 1   won now
///   -WON      -WON + 1          0           WON - 1      WON
/// ```
pub(crate) type Utility = i64;

/// A utility with room for any sum of gains. Alpha-beta's targets and bounds can lie far outside
/// the range of a score even when every true value lies inside it.
pub(crate) type WideUtility = i128;

pub(crate) const WON: Utility = 1 << 60;

/// Below every utility: the best move so far, before any move is tried.
pub(crate) const NO_UTILITY: Utility = Utility::MIN;

/// The arithmetic of utilities. It cannot be named outside the crate, which seals [`Value`].
#[diagnostic::on_unimplemented(
    message = "a game is not played for `{Self}`",
    note = "write `type Value = Outcome` for win, draw or loss, or `type Value = Score` for whole points",
    note = "for probabilities, keep one of those, implement `Chance`, and list `.chance()` in `solvers`"
)]
pub trait HasUtility: Sized {
    /// The value of having no move.
    #[doc(hidden)]
    const STUCK: Self;
    /// No unfinished state has a higher one.
    #[doc(hidden)]
    const HIGHEST: Utility;

    /// The utility of a game that has ended with this value.
    #[doc(hidden)]
    fn utility(self) -> Utility;
    /// This end under misère rules.
    #[doc(hidden)]
    fn reversed(self) -> Self;
    /// What a move is worth to the mover when the state after it has utility `next`.
    #[doc(hidden)]
    fn back_up(edge: Edge, next: Utility) -> Option<Utility>;
    /// [`back_up`](HasUtility::back_up), for a caller that rules out overflow by other means.
    #[doc(hidden)]
    fn back_up_wrapping(edge: Edge, next: Utility) -> Utility;
    /// [`back_up`](HasUtility::back_up) where nothing can overflow.
    #[doc(hidden)]
    fn back_up_wide(edge: Edge, next: WideUtility) -> WideUtility;
    /// What must follow a move, as its mover sees it, for the move to be worth `target`.
    #[doc(hidden)]
    fn needed_after(edge: Edge, target: WideUtility) -> WideUtility;
    /// A utility in plain terms.
    #[doc(hidden)]
    fn verdict(utility: Utility) -> Verdict;
}

impl HasUtility for Score {
    const STUCK: Self = 0;
    const HIGHEST: Utility = Utility::MAX;

    #[inline]
    fn utility(self) -> Utility {
        self
    }

    fn reversed(self) -> Self {
        self.wrapping_neg()
    }

    #[inline]
    fn back_up(edge: Edge, next: Utility) -> Option<Utility> {
        let worth =
            if edge.again { edge.gain.checked_add(next) } else { edge.gain.checked_sub(next) };
        worth.filter(|&worth| worth != NO_UTILITY)
    }

    #[inline]
    fn back_up_wrapping(edge: Edge, next: Utility) -> Utility {
        if edge.again { edge.gain.wrapping_add(next) } else { edge.gain.wrapping_sub(next) }
    }

    #[inline]
    fn back_up_wide(edge: Edge, next: WideUtility) -> WideUtility {
        WideUtility::from(edge.gain) + if edge.again { next } else { -next }
    }

    #[inline]
    fn needed_after(edge: Edge, target: WideUtility) -> WideUtility {
        target - WideUtility::from(edge.gain)
    }

    fn verdict(utility: Utility) -> Verdict {
        Verdict::from_score(utility)
    }
}

impl HasUtility for Outcome {
    const STUCK: Self = Self::Loss;
    const HIGHEST: Utility = WON - 1;

    #[inline]
    fn utility(self) -> Utility {
        match self {
            Self::Loss => -WON,
            Self::Draw => 0,
            Self::Win => WON,
        }
    }

    fn reversed(self) -> Self {
        self.opposite()
    }

    #[inline]
    fn back_up(edge: Edge, next: Utility) -> Option<Utility> {
        Some(Self::back_up_wrapping(edge, next))
    }

    #[inline]
    fn back_up_wrapping(edge: Edge, next: Utility) -> Utility {
        let seen = if edge.again { next } else { -next };
        seen - seen.signum()
    }

    #[inline]
    fn back_up_wide(edge: Edge, next: WideUtility) -> WideUtility {
        Self::back_up_wrapping(edge, next as Utility).into()
    }

    #[inline]
    fn needed_after(_: Edge, target: WideUtility) -> WideUtility {
        let target = target as Utility;
        (target + target.signum()).into()
    }

    fn verdict(utility: Utility) -> Verdict {
        match Self::of_sign(utility) {
            Self::Draw => Verdict::from_outcome(Self::Draw),
            decided => Verdict::from_outcome(decided).with_remoteness((WON - utility.abs()) as u64),
        }
    }
}

/// The utility of a finished game. `i64::MIN` is no score: the opponent could not be told theirs.
#[inline]
pub(crate) fn end_utility<V: Value>(value: V) -> Result<Utility> {
    match value.utility() {
        NO_UTILITY => Err(Error::Overflow),
        utility => Ok(utility),
    }
}

/// The value of a state with no legal move, of which [`terminal`](crate::Game::terminal) said `end`.
#[inline]
pub(crate) fn final_value<V: Value>(end: Option<V>, misere: bool) -> V {
    let end = end.unwrap_or(V::STUCK);
    if misere { end.reversed() } else { end }
}

/// What a move is worth to the mover when the state after it has utility `next`.
#[inline]
pub(crate) fn back_up<V: Value>(edge: Edge, next: Utility) -> Result<Utility> {
    match V::back_up(edge, next) {
        Some(utility) => Ok(utility),
        None => Err(Error::Overflow),
    }
}

/// The least and the most that a state can be worth: see [`Game::bounds`](crate::Game::bounds).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds<V> {
    pub(crate) least: Utility,
    pub(crate) most: Utility,
    kind: PhantomData<V>,
}

impl<V: Value> Bounds<V> {
    /// Any value is possible.
    #[inline]
    pub fn unknown() -> Self {
        Self::utilities(-V::HIGHEST, V::HIGHEST)
    }

    #[inline]
    fn utilities(least: Utility, most: Utility) -> Self {
        Self { least: least.max(-V::HIGHEST), most, kind: PhantomData }
    }
}

impl Bounds<Score> {
    /// The value lies in `least..=most`.
    #[inline]
    pub fn scores(least: Score, most: Score) -> Self {
        Self::utilities(least, most)
    }
}

impl Bounds<Outcome> {
    /// The result is no worse than `worst` and no better than `best`, such as
    /// [`Verdict::loss_in(4)`](Verdict::loss_in) and [`Verdict::win_in(3)`](Verdict::win_in).
    ///
    /// A win or loss with no remoteness stands for one of any length.
    #[inline]
    pub fn verdicts(worst: Verdict, best: Verdict) -> Self {
        Self::utilities(worst.utilities().0, best.utilities().1)
    }
}
