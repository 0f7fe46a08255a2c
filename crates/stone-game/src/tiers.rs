//! Rows of equal length form a tier, so a sweep needs only two arrays at a time.

use std::ops::Range;

use optiplay_core::{Sweepable, Tiered};

use crate::{End, StoneGame};

impl Tiered for StoneGame {
    #[inline]
    fn tier(&self, row: &Range<usize>) -> usize {
        row.end - row.start
    }
}

impl Sweepable for StoneGame {
    #[inline]
    fn place(&self, row: &Range<usize>) -> usize {
        row.start
    }

    #[inline]
    fn state_at(&self, length: usize, start: usize) -> Range<usize> {
        start..start + length
    }

    fn span(&self, whole: &Range<usize>, length: usize) -> Range<usize> {
        whole.start..whole.end - length + 1
    }

    #[inline]
    fn largest_gain(&self) -> Option<u64> {
        Some(self.largest)
    }

    #[inline]
    fn small_gain(&self, row: &Range<usize>, end: &End) -> Option<i16> {
        Some(match end {
            End::Left => self.small_piles[row.start],
            End::Right => self.small_piles[row.end - 1],
        })
    }
}
