//! A row of piles that can sum any stretch of itself at once.

use std::ops::Range;

use optiplay_core::{InputError, Picture, Score, show_piles};

#[derive(Clone, Debug)]
pub(super) struct Row {
    piles: Vec<Score>,
    /// `sums[n]` is the sum of the first `n` piles.
    sums: Vec<Score>,
}

impl Row {
    /// Refuses a row in which the sum of some stretch might not fit a score.
    pub(super) fn new(piles: Vec<Score>) -> Result<Self, InputError> {
        let mut sums = vec![0];
        let mut size = Score::default();
        for (at, &pile) in piles.iter().enumerate() {
            size = pile.checked_abs().and_then(|pile| size.checked_add(pile)).ok_or_else(|| {
                InputError::new(format!(
                    "by pile {} the sizes of the piles add up to more than 64 bits hold",
                    at + 1
                ))
            })?;
            sums.push(sums[at] + pile);
        }
        Ok(Self { piles, sums })
    }

    pub(super) fn len(&self) -> usize {
        self.piles.len()
    }

    #[inline]
    pub(super) fn sum(&self, piles: Range<usize>) -> Score {
        self.sums[piles.end] - self.sums[piles.start]
    }

    pub(super) fn picture(&self, piles: Range<usize>) -> Picture {
        Picture::piles(&self.piles, piles)
    }

    pub(super) fn show(&self, piles: Range<usize>) -> String {
        show_piles(&self.piles, piles)
    }
}
