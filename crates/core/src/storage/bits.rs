//! A set of small numbers, a bit each.

use crate::limits::{Reservation, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    pub(crate) words: Vec<u64>,
}

impl Bits {
    /// An empty set of numbers below `limit`.
    pub(crate) fn new(memory: &mut Reservation, limit: u64) -> Result<Self> {
        Ok(Self { words: memory.filled(0, limit.div_ceil(64))? })
    }

    #[inline(always)]
    pub(crate) fn contains(&self, number: u64) -> bool {
        self.words[(number / 64) as usize] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, number: u64) {
        self.words[(number / 64) as usize] |= 1 << (number % 64);
    }

    pub(crate) fn set(&mut self, number: u64, is_member: bool) {
        let word = &mut self.words[(number / 64) as usize];
        let bit = 1 << (number % 64);
        *word = if is_member { *word | bit } else { *word & !bit };
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.words.iter().zip(0..).flat_map(|(&word, at)| ones(word).map(move |bit| at * 64 + bit))
    }
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| u64::from(word.trailing_zeros()));
        word &= word.wrapping_sub(1);
        lowest
    })
}
