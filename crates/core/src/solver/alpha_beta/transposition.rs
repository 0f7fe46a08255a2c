//! Alpha-beta's memory: bounds on states, in a table that overwrites what matters least.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::limits::error::Result;
use crate::limits::memory::{Reservation, heap_bytes};
use crate::limits::options::Options;
use crate::rules::value::Rank;

/// Stores for each bucket before the table grows. A table that fits the processor's cache pays
/// for a good deal of overwriting.
const PATIENCE: usize = 8;

/// Which way a stored rank limits the true one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Empty,
    AtLeast,
    AtMost,
    Exactly,
}

/// What one search proved about a state.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) rank: Rank,
    pub(super) side: Side,
    /// The place, among the promising moves, of the last that was good enough.
    pub(super) good_move: u16,
    /// States searched to prove it.
    pub(super) work: u32,
}

/// The whole state is the key, so no other state can pass for it.
#[derive(Clone)]
struct Entry<S> {
    state: S,
    finding: Finding,
}

/// The costliest entry to land here, and the latest. With 16-byte states, one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct Bucket<S>([Entry<S>; 2]);

pub(super) struct Transpositions<S> {
    buckets: Vec<Bucket<S>>,
    /// Stores left until the table tries to grow.
    patience: usize,
    most_buckets: usize,
    options: Options,
    memory: Reservation,
}

impl<S: Clone + Eq + Hash> Transpositions<S> {
    pub(super) fn new(options: &Options, most_entries: usize) -> Self {
        let (options, memory) = (options.clone(), options.reservation());
        Self {
            buckets: Vec::new(),
            patience: 0,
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
        self.patience = PATIENCE * self.buckets.len();
        Ok(())
    }

    #[inline(always)]
    fn place(&self, state: &S) -> usize {
        // FxHash leaves patterns of similar boards in its result; one more multiply spreads them.
        let hash = FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, state: &S) -> Option<Finding> {
        let Bucket(entries) = &self.buckets[self.place(state)];
        entries.iter().find(|entry| entry.state == *state).map(|entry| entry.finding)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, state: S, finding: Finding) {
        self.patience -= 1;
        if self.patience == 0 {
            self.grow(&state);
        }
        self.put(Entry { state, finding });
    }

    #[inline(always)]
    fn put(&mut self, mut new: Entry<S>) {
        let place = self.place(&new.state);
        let Bucket([costly, latest]) = &mut self.buckets[place];
        if costly.state == new.state {
            costly.finding = new.finding.merged(costly.finding);
            return;
        }
        if latest.state == new.state {
            new.finding = new.finding.merged(latest.finding);
        }
        *latest = if new.finding.work >= costly.finding.work {
            std::mem::replace(costly, new)
        } else {
            new
        };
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
        self.patience = PATIENCE * self.buckets.len();
    }

    fn resize(&mut self, sample: &S, size: usize) -> Result<()> {
        let memory = self.options.reserve(size as u64 * bucket_bytes(sample))?;
        let finding = Finding { rank: 0, side: Side::Empty, good_move: 0, work: 0 };
        let empty = Entry { state: sample.clone(), finding };
        let old = std::mem::replace(&mut self.buckets, vec![Bucket([empty.clone(), empty]); size]);
        for entry in old.into_iter().flat_map(|Bucket(entries)| entries) {
            if entry.finding.side != Side::Empty {
                self.put(entry);
            }
        }
        self.memory = memory;
        Ok(())
    }
}

fn bucket_bytes<S: Hash>(sample: &S) -> u64 {
    size_of::<Bucket<S>>() as u64 + 2 * heap_bytes(sample)
}

impl Finding {
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if old.side != Side::Empty && old.side != self.side && old.rank == self.rank {
            self.side = Side::Exactly;
        }
        if self.side == Side::AtMost {
            self.good_move = old.good_move;
        }
        self.work = self.work.saturating_add(old.work);
        self
    }
}
