//! A set of indexes that any thread may add to, and that is quick to walk however few it holds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::limits::{Options, Reservation, Result};
use crate::storage::{extend_table, ones};

/// Words that one thread walks at a time.
const BLOCK: usize = 64;
/// So few blocks are not worth waking other threads for.
const FEW_BLOCKS: usize = 16;

#[derive(Default)]
pub(crate) struct Frontier {
    words: Vec<AtomicU64>,
    /// A bit for each block of words that holds anything.
    touched: Vec<AtomicU64>,
}

impl Frontier {
    /// Makes room for the indexes below `limit`.
    pub(crate) fn extend(
        &mut self,
        limit: u64,
        memory: &mut Reservation,
        options: &Options,
    ) -> Result<()> {
        let words = limit.div_ceil(64);
        extend_table(&mut self.words, words, AtomicU64::default, memory, options)?;
        let touched = words.div_ceil(64 * BLOCK as u64);
        extend_table(&mut self.touched, touched, AtomicU64::default, memory, options)
    }

    #[inline]
    pub(crate) fn insert(&self, index: u64) {
        let at = (index / 64) as usize;
        if set_bit(&self.words[at], index % 64) == Some(0) {
            set_bit(&self.touched[at / BLOCK / 64], (at / BLOCK % 64) as u64);
        }
    }

    /// Visits the members on all threads, and returns how many there are.
    pub(crate) fn visit(
        &self,
        options: &Options,
        visit: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<u64> {
        let visit_word = |first, word| ones(word).try_for_each(|bit| visit(first + bit));
        self.walk(false, options, &visit_word)
    }

    /// [`visit`](Frontier::visit), leaving the set empty.
    pub(crate) fn drain(
        &self,
        options: &Options,
        visit: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<u64> {
        let visit_word = |first, word| ones(word).try_for_each(|bit| visit(first + bit));
        self.walk(true, options, &visit_word)
    }

    fn walk(
        &self,
        empty: bool,
        options: &Options,
        visit_word: &(dyn Fn(u64, u64) -> Result<()> + Sync),
    ) -> Result<u64> {
        let take = |word: &AtomicU64| {
            let bits = word.load(Relaxed);
            if empty && bits != 0 {
                word.store(0, Relaxed);
            }
            bits
        };
        let mut blocks = Vec::new();
        for (word, first) in self.touched.iter().zip((0..).step_by(64)) {
            blocks.extend(ones(take(word)).map(|bit| first + bit as usize));
        }
        let count = AtomicU64::new(0);
        let visit_block = |job: usize| {
            options.check_limits()?;
            let mut members = 0;
            for (at, word) in self.words.iter().enumerate().skip(blocks[job] * BLOCK).take(BLOCK) {
                if let bits @ 1.. = take(word) {
                    members += u64::from(bits.count_ones());
                    visit_word(at as u64 * 64, bits)?;
                }
            }
            count.fetch_add(members, Relaxed);
            Ok(())
        };
        if blocks.len() <= FEW_BLOCKS {
            (0..blocks.len()).try_for_each(visit_block)?;
        } else {
            options.share_out(blocks.len(), &visit_block)?;
        }
        Ok(count.into_inner())
    }
}

/// Returns the word as this thread saw it, unless the bit was set already. Whichever thread sets
/// the first bit has seen 0.
#[inline]
fn set_bit(word: &AtomicU64, bit: u64) -> Option<u64> {
    let before = word.load(Relaxed);
    (before >> bit & 1 == 0).then(|| {
        word.fetch_or(1 << bit, Relaxed);
        before
    })
}
