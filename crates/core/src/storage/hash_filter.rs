//! A bit for each hash in a table, to tell without waiting for memory that a state is not there.
//!
//! It pays only while the table has outgrown the processor's cache and the bits have not.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::limits::{Options, Reservation};
use crate::storage::{extend_table, prefetch};

const WORDS: usize = 1 << 18;

pub(crate) struct HashFilter {
    words: Vec<AtomicU64>,
    _memory: Reservation,
}

impl HashFilter {
    /// The sizes of table for which it pays.
    pub(crate) const WORTH_IT: std::ops::Range<usize> = 1 << 16..1 << 23;

    /// `None` unless the budget has plenty of room for it.
    pub(crate) fn of(hashes: &mut dyn Iterator<Item = u64>, options: &Options) -> Option<Self> {
        if options.free_memory() < 64 * size_of::<[u64; WORDS]>() as u64 {
            return None;
        }
        let mut words = Vec::new();
        let mut memory = options.reservation();
        extend_table(&mut words, WORDS as u64, AtomicU64::default, &mut memory, options).ok()?;
        let mut filter = Self { words, _memory: memory };
        hashes.for_each(|hash| filter.add(hash));
        Some(filter)
    }

    /// The tables choose a place by the high bits of a hash, and a tag by the lowest eight.
    #[inline(always)]
    fn word_and_bit(hash: u64) -> (usize, u64) {
        ((hash >> 14) as usize % WORDS, 1 << ((hash >> 8) % 64))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, hash: u64) {
        let (word, bit) = Self::word_and_bit(hash);
        *self.words[word].get_mut() |= bit;
    }

    #[inline(always)]
    pub(crate) fn add_shared(&self, hash: u64) {
        let (word, bit) = Self::word_and_bit(hash);
        self.words[word].fetch_or(bit, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.words[Self::word_and_bit(hash).0]);
    }

    #[inline(always)]
    pub(crate) fn lacks(&self, hash: u64) -> bool {
        let (word, bit) = Self::word_and_bit(hash);
        self.words[word].load(Relaxed) & bit == 0
    }
}
