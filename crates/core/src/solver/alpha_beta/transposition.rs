//! The transposition table: bounds that searches have proved. All threads share it, with a lock in
//! each bucket. When a bucket is full, the entry that took the least work is overwritten.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::limits::{Error, Options, Reservation, Result, heap_bytes, locked};
use crate::rules::{Utility, WideUtility};
use crate::storage::{extend_table, hash_of, prefetch};

/// What searches have proved about a state: a lower bound on its utility, an upper one, or both. It
/// is packed so that two fit a cache line.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Entry {
    utility: Utility,
    /// The true utility lies in `utility..=utility + gap`, unless this is one of the marks below.
    gap: u8,
    /// The place, among the promising moves, of the last that caused a cutoff.
    pub(super) best_move: u8,
    /// The logarithm of the steps that the proof took.
    work: u8,
}

const AT_LEAST: u8 = u8::MAX - 2;
const AT_MOST: u8 = u8::MAX - 1;
const UNKNOWN: u8 = u8::MAX;

impl Entry {
    const EMPTY: Self = Self { utility: 0, gap: UNKNOWN, best_move: 0, work: 0 };

    #[inline(always)]
    pub(super) fn new(utility: WideUtility, target: WideUtility, last_move: u8, work: u64) -> Self {
        let (gap, best_move) = if utility >= target { (AT_LEAST, last_move) } else { (AT_MOST, 0) };
        let work = (work + 1).ilog2() as u8;
        utility.try_into().map_or(Self::EMPTY, |utility| Self { utility, gap, best_move, work })
    }

    #[inline(always)]
    pub(super) fn is_known(self) -> bool {
        self.gap != UNKNOWN
    }

    #[inline(always)]
    fn least(self) -> Option<Utility> {
        (self.gap <= AT_LEAST).then_some(self.utility)
    }

    #[inline(always)]
    fn most(self) -> Option<Utility> {
        match self.gap {
            AT_LEAST | UNKNOWN => None,
            AT_MOST => Some(self.utility),
            gap => Some(self.utility + Utility::from(gap)),
        }
    }

    /// The bound that answers whether the state is worth `target`, if there is one.
    #[inline(always)]
    pub(super) fn settles(self, target: WideUtility) -> Option<WideUtility> {
        let least = self.least().map(WideUtility::from).filter(|&least| least >= target);
        least.or(self.most().map(WideUtility::from).filter(|&most| most < target))
    }

    /// A new entry, with the old one's other bound if that is close.
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if self.gap != AT_LEAST {
            self.best_move = old.best_move;
        }
        self.work = self.work.max(old.work);
        if let (Some(least), Some(most)) =
            (self.least().or(old.least()), self.most().or(old.most()))
            && let Some(gap) = most.checked_sub(least).and_then(|gap| u8::try_from(gap).ok())
            && gap < AT_LEAST
        {
            (self.utility, self.gap) = (least, gap);
        }
        self
    }
}

/// The costliest entry to land here, and the latest. The whole state is the key, so no other state
/// can pass for it.
struct Slots<S> {
    states: [S; 2],
    entries: [Entry; 2],
    /// The [`tag`] of a state that a search has entered and not yet left, or else 0. It only guides
    /// the order of moves, so it may be wrong.
    busy: u8,
}

const COSTLY: usize = 0;
const LATEST: usize = 1;

impl<S: Eq> Slots<S> {
    #[inline(always)]
    fn get(&self, state: &S) -> Entry {
        match self.states.iter().position(|held| held == state) {
            Some(slot) => self.entries[slot],
            None => Entry::EMPTY,
        }
    }

    #[inline(always)]
    fn leave(&mut self, hash: u64) {
        if self.busy == tag(hash) {
            self.busy = 0;
        }
    }

    #[inline(always)]
    fn put(&mut self, state: S, mut entry: Entry) {
        if self.states[COSTLY] == state {
            self.entries[COSTLY] = entry.merged(self.entries[COSTLY]);
            return;
        }
        if self.states[LATEST] == state {
            entry = entry.merged(self.entries[LATEST]);
        }
        (self.states[LATEST], self.entries[LATEST]) = (state, entry);
        if entry.work >= self.entries[COSTLY].work {
            self.states.swap(COSTLY, LATEST);
            self.entries.swap(COSTLY, LATEST);
        }
    }
}

/// With 16-byte states, one cache line.
#[repr(align(64))]
struct Bucket<S>(Mutex<Slots<S>>);

pub(super) struct TranspositionTable<S> {
    buckets: Vec<Bucket<S>>,
    stores_until_growth: u64,
    most_buckets: u64,
    /// How many stores a bucket of a large table takes, on average, before the table grows.
    patience: u64,
    /// Whether it is overfull, and has no room to grow.
    pub(super) is_overfull: bool,
    options: Options,
    memory: Reservation,
}

impl<S: Clone + Eq + Hash> TranspositionTable<S> {
    pub(super) fn new(options: &Options, most_entries: usize, patience: u64) -> Self {
        Self {
            buckets: Vec::new(),
            stores_until_growth: 0,
            most_buckets: (most_entries as u64 / 2).max(1),
            patience,
            is_overfull: false,
            options: options.clone(),
            memory: options.reservation(),
        }
    }

    /// Readies the table for a question. It starts small and grows only while a single question
    /// overfills it, so easy questions stay in the processor's cache.
    pub(super) fn begin(&mut self, sample: &S) -> Result<()> {
        if self.buckets.is_empty() {
            let affordable = self.options.free_memory() / 4 / bucket_bytes(sample);
            self.resize(sample, affordable.clamp(1, 1 << 10).min(self.most_buckets))?;
        }
        self.stores_until_growth = self.stores_before_growth();
        Ok(())
    }

    /// Fresh memory is slow to come by, so for a large table more overwriting is worth it.
    fn stores_before_growth(&self) -> u64 {
        let size = self.buckets.len() as u64;
        if size < 1 << 18 { 2 * size } else { size * self.patience }
    }

    /// Whether it lies in the processor's cache.
    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        size_of_val(&self.buckets[..]) <= 1 << 20
    }

    pub(super) fn stores_until_growth(&self) -> u64 {
        self.stores_until_growth
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket<S> {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn lock(&self, hash: u64) -> MutexGuard<'_, Slots<S>> {
        locked(&self.bucket(hash).0)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64, state: &S) -> Entry {
        self.lock(hash).get(state)
    }

    /// [`get`](Self::get), even before the first question.
    pub(super) fn find(&self, state: &S) -> Option<Entry> {
        (!self.buckets.is_empty()).then(|| self.get(hash_of(state), state))
    }

    /// The entry of a state that is about to be searched unless that settles `target`, and whether
    /// another search seems to be busy with it.
    #[inline(always)]
    pub(super) fn enter(&self, hash: u64, state: &S, target: WideUtility) -> (Entry, bool) {
        let mut slots = self.lock(hash);
        let entry = slots.get(state);
        let was_busy = slots.busy == tag(hash);
        // An older mark stays, as it belongs to a larger search.
        if slots.busy == 0 && entry.settles(target).is_none() {
            slots.busy = tag(hash);
        }
        (entry, was_busy)
    }

    pub(super) fn is_busy(&self, hash: u64) -> bool {
        self.lock(hash).busy == tag(hash)
    }

    pub(super) fn mark_busy(&self, hash: u64) {
        self.lock(hash).busy = tag(hash);
    }

    /// For a state that was entered, and will not be stored.
    pub(super) fn leave(&self, hash: u64) {
        self.lock(hash).leave(hash);
    }

    #[inline(always)]
    pub(super) fn store(&self, hash: u64, state: S, entry: Entry) {
        let mut slots = self.lock(hash);
        slots.leave(hash);
        slots.put(state, entry);
    }

    /// Grows the table once it is overfull. A quarter of the free budget is left to the stacks.
    pub(super) fn note_stores(&mut self, stores: u64, sample: &S) -> Result<()> {
        self.stores_until_growth = self.stores_until_growth.saturating_sub(stores);
        if self.stores_until_growth > 0 {
            return Ok(());
        }
        let size = self.buckets.len() as u64;
        let affordable = self.options.free_memory() / 4 * 3 / bucket_bytes(sample);
        let larger = (4 * size).min(affordable).min(self.most_buckets);
        self.is_overfull = larger <= size * 3 / 2;
        if !self.is_overfull {
            match self.resize(sample, larger) {
                // If another thread took the memory first, the old size still serves.
                Ok(()) | Err(Error::Memory { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        self.stores_until_growth = self.stores_before_growth();
        Ok(())
    }

    #[inline(never)]
    fn resize(&mut self, sample: &S, size: u64) -> Result<()> {
        let mut memory = self.options.reserve(size.saturating_mul(2 * heap_bytes(sample)))?;
        let empty = || {
            let states = [sample.clone(), sample.clone()];
            Bucket(Mutex::new(Slots { states, entries: [Entry::EMPTY; 2], busy: 0 }))
        };
        let mut buckets = Vec::new();
        extend_table(&mut buckets, size, empty, &mut memory, &self.options)?;
        let _old_memory = std::mem::replace(&mut self.memory, memory);
        for (at, Bucket(slots)) in
            std::mem::replace(&mut self.buckets, buckets).into_iter().enumerate()
        {
            if at.is_multiple_of(1 << 16) {
                // Entries that are left behind only cost time.
                self.options.check_limits()?;
            }
            let Slots { states, entries, .. } =
                slots.into_inner().unwrap_or_else(PoisonError::into_inner);
            for (state, entry) in states.into_iter().zip(entries) {
                if entry.is_known() {
                    self.store(hash_of(&state), state, entry);
                }
            }
        }
        Ok(())
    }
}

/// Tells most states of one bucket apart, as the high bits of a hash choose the bucket.
#[inline(always)]
fn tag(hash: u64) -> u8 {
    hash as u8 | 1
}

fn bucket_bytes<S: Hash>(sample: &S) -> u64 {
    size_of::<Bucket<S>>() as u64 + 2 * heap_bytes(sample)
}
