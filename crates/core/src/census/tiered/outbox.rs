//! The positions that a block's moves have reached, by bucket, until there are enough for runs.

use std::collections::BTreeMap;

use crate::census::tiered::page::Page;
use crate::census::tiered::rules::Place;
use crate::census::tiered::steps::Task;
use crate::census::tiered::words::{Word, in_order};
use crate::limits::{Reservation, Result};
use crate::storage::hash_of;

const OPEN_WORDS: usize = 1 << 10;

/// A word, its vector's spare room, and its share of the pages, with the shelf's copy of them.
const BYTES_PER_WORD: usize = 64;

pub(super) struct Outbox {
    /// Recent words with their buckets, by hash. Each gathers bits until another needs its slot.
    open: Box<[(u64, Word); OPEN_WORDS]>,
    closed: BTreeMap<u64, Vec<Word>>,
    closed_words: usize,
    memory: Reservation,
}

impl Outbox {
    pub(super) fn new(task: &Task<'_>) -> Self {
        Self {
            open: Box::new([Default::default(); OPEN_WORDS]),
            closed: BTreeMap::new(),
            closed_words: 0,
            memory: task.options.reservation(),
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Place { bucket, index }: Place) -> Result<()> {
        let word = Word::of(index);
        let slot = &mut self.open[hash_of(&(word.number ^ bucket)) as usize % OPEN_WORDS];
        if (slot.0 == bucket) & (slot.1.number == word.number) {
            slot.1.bits |= word.bits;
            return Ok(());
        }
        let displaced = std::mem::replace(slot, (bucket, word));
        self.close(displaced)
    }

    #[inline(always)]
    fn close(&mut self, (bucket, word): (u64, Word)) -> Result<()> {
        if word.bits == 0 {
            return Ok(());
        }
        self.closed_words += 1;
        self.memory.push(self.closed.entry(bucket).or_default(), word)
    }

    pub(super) fn send_if_full(&mut self, task: &mut Task<'_>) -> Result<()> {
        if self.closed_words * BYTES_PER_WORD > task.room { self.send(task) } else { Ok(()) }
    }

    pub(super) fn send(&mut self, task: &mut Task<'_>) -> Result<()> {
        let mut full = std::mem::replace(self, Self::new(task));
        (0..OPEN_WORDS).try_for_each(|slot| full.close(full.open[slot]))?;
        let mut page = Vec::with_capacity(Page::RUN);
        for (bucket, words) in full.closed {
            in_order(words).try_for_each(|index| {
                if page.len() == Page::RUN {
                    task.add_run(bucket, &page)?;
                    page.clear();
                }
                page.push(index);
                Result::Ok(())
            })?;
            task.add_run(bucket, &page)?;
            page.clear();
        }
        task.write_runs()
    }
}
