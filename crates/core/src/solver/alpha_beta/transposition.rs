//! The transposition table: bounds that searches have proved. When a bucket is full, the entry
//! that took the least work is overwritten.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::limits::error::Result;
use crate::limits::memory::{Reservation, heap_bytes};
use crate::limits::options::Options;
use crate::rules::value::Rank;

/// The table grows only after this many stores for each bucket. A table that fits the processor's
/// cache is so much quicker that some overwriting is worth it.
const STORES_PER_BUCKET: usize = 8;

/// Which way a stored rank limits the true one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    /// The slot is empty.
    None,
    Lower,
    Upper,
    Exact,
}

/// What one search proved about a state.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) rank: Rank,
    pub(super) bound: Bound,
    /// The place, among the promising moves, of the last that caused a cutoff.
    pub(super) best_move: u16,
    /// States searched to prove it.
    pub(super) work: u32,
}

/// The whole state is the key, so no other state can pass for it.
#[derive(Clone)]
struct Slot<S> {
    state: S,
    entry: Entry,
}

/// The costliest entry to land here, and the latest. With 16-byte states, one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct Bucket<S>([Slot<S>; 2]);

pub(super) struct TranspositionTable<S> {
    buckets: Vec<Bucket<S>>,
    stores_until_growth: usize,
    most_buckets: usize,
    options: Options,
    memory: Reservation,
}

impl<S: Clone + Eq + Hash> TranspositionTable<S> {
    pub(super) fn new(options: &Options, most_entries: usize) -> Self {
        let (options, memory) = (options.clone(), options.reservation());
        Self {
            buckets: Vec::new(),
            stores_until_growth: 0,
            most_buckets: (most_entries / 2).max(1),
            options,
            memory,
        }
    }

    /// Readies the table for a question. It starts small and grows only while a single question
    /// overfills it, so easy questions stay in the processor's cache.
    pub(super) fn begin(&mut self, sample: &S) -> Result<()> {
        if self.buckets.is_empty() {
            let affordable = self.options.free_memory() / 4 / bucket_bytes(sample);
            self.resize(sample, (affordable as usize).clamp(1, 1 << 10).min(self.most_buckets))?;
        }
        self.stores_until_growth = STORES_PER_BUCKET * self.buckets.len();
        Ok(())
    }

    #[inline(always)]
    fn place(&self, state: &S) -> usize {
        // FxHash leaves patterns of similar boards in its result; one more multiply spreads them.
        let hash = FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, state: &S) -> Option<Entry> {
        let Bucket(slots) = &self.buckets[self.place(state)];
        slots.iter().find(|slot| slot.state == *state).map(|slot| slot.entry)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, state: S, entry: Entry) {
        self.stores_until_growth -= 1;
        if self.stores_until_growth == 0 {
            self.grow(&state);
        }
        self.put(Slot { state, entry });
    }

    #[inline(always)]
    fn put(&mut self, mut new: Slot<S>) {
        let place = self.place(&new.state);
        let Bucket([costly, latest]) = &mut self.buckets[place];
        if costly.state == new.state {
            costly.entry = new.entry.merged(costly.entry);
            return;
        }
        if latest.state == new.state {
            new.entry = new.entry.merged(latest.entry);
        }
        *latest =
            if new.entry.work >= costly.entry.work { std::mem::replace(costly, new) } else { new };
    }

    /// Leaves half of the free budget to the stack and to other threads' tables.
    #[cold]
    fn grow(&mut self, sample: &S) {
        let affordable = self.options.free_memory() / 2 / bucket_bytes(sample);
        let size = (4 * self.buckets.len()).min(self.most_buckets).min(affordable as usize);
        if size > self.buckets.len() * 3 / 2 {
            // If another thread took the memory first, the old size still serves.
            let _ = self.resize(sample, size);
        }
        self.stores_until_growth = STORES_PER_BUCKET * self.buckets.len();
    }

    fn resize(&mut self, sample: &S, size: usize) -> Result<()> {
        let memory = self.options.reserve(size as u64 * bucket_bytes(sample))?;
        let entry = Entry { rank: 0, bound: Bound::None, best_move: 0, work: 0 };
        let empty = Slot { state: sample.clone(), entry };
        let old = std::mem::replace(&mut self.buckets, vec![Bucket([empty.clone(), empty]); size]);
        for slot in old.into_iter().flat_map(|Bucket(slots)| slots) {
            if slot.entry.bound != Bound::None {
                self.put(slot);
            }
        }
        self.memory = memory;
        Ok(())
    }
}

fn bucket_bytes<S: Hash>(sample: &S) -> u64 {
    size_of::<Bucket<S>>() as u64 + 2 * heap_bytes(sample)
}

impl Entry {
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if old.bound != Bound::None && old.bound != self.bound && old.rank == self.rank {
            self.bound = Bound::Exact;
        }
        if self.bound == Bound::Upper {
            self.best_move = old.best_move;
        }
        self.work = self.work.saturating_add(old.work);
        self
    }
}
