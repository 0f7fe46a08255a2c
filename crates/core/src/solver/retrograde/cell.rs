//! What packed retrograde analysis knows of a state, in two bytes.

use crate::rules::{Outcome, Verdict};

/// One of two marks, or `OPEN + a byte of the index that it watches`, or
/// `DECIDED + 2 * remoteness + (1 if won)`. A state that stays open is an endless draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell(pub(super) u16);

impl Cell {
    pub(super) const UNREACHED: Self = Self(0);
    pub(super) const TIE: Self = Self(1);
    const OPEN: u16 = 2;
    const DECIDED: u16 = Self::OPEN + 256;
    pub(super) const MOST_PLIES: u16 = (u16::MAX - Self::DECIDED) / 2;

    /// An open state that cannot be lost until the state with this index is won. So news of its
    /// other moves need no look at it.
    #[inline]
    pub(super) fn watching(index: u64) -> Self {
        Self(Self::OPEN + (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u16)
    }

    /// Past [`MOST_PLIES`](Cell::MOST_PLIES) the cell is wrong, and the caller refuses the game.
    #[inline]
    pub(super) fn decided(won: bool, plies: u16) -> Self {
        Self(Self::DECIDED + 2 * plies.min(Self::MOST_PLIES) + u16::from(won))
    }

    #[inline]
    pub(super) fn of_end(outcome: Outcome) -> Self {
        if outcome == Outcome::Draw { Self::TIE } else { Self::decided(outcome == Outcome::Win, 0) }
    }

    #[inline]
    pub(super) fn is_open(self) -> bool {
        (Self::OPEN..Self::DECIDED).contains(&self.0)
    }

    /// Whether the state is won, and in how many plies it ends.
    #[inline]
    pub(super) fn result(self) -> Option<(bool, u16)> {
        self.0.checked_sub(Self::DECIDED).map(|code| (code % 2 == 1, code / 2))
    }

    /// Whether the state is won, if it was decided before this round.
    #[inline]
    pub(super) fn won_before(self, round: u16) -> Option<bool> {
        self.result().filter(|&(_, plies)| plies < round).map(|(won, _)| won)
    }

    #[inline]
    pub(super) fn verdict(self) -> Option<Verdict> {
        match (self, self.result()) {
            (_, Some((true, plies))) => Some(Verdict::win_in(plies.into())),
            (_, Some((false, plies))) => Some(Verdict::loss_in(plies.into())),
            (Self::UNREACHED, _) => None,
            (Self::TIE, _) => Some(Verdict::TIE),
            _ => Some(Verdict::ENDLESS),
        }
    }
}
