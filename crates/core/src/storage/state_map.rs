//! The hash table in which solvers keep states.
//!
//! Entries stand in a vector in the order of their arrival, and the hash table holds only their
//! places. A search mostly asks for states that it met lately, which are then close together, and
//! the spare room of the hash table costs five bytes a bucket, not a whole entry.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::limits::error::{Error, Result};
use crate::limits::memory::{Reservation, heap_bytes};
use crate::limits::options::Options;

/// Entries that move to a larger hash table together.
const BATCH: usize = 256;

/// A map from states that stays within the budget.
pub(crate) struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    places: HashTable<u32>,
    entries_memory: Reservation,
    places_memory: Reservation,
    options: Options,
}

impl<S: Hash + Eq, V> StateMap<S, V> {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            entries: Vec::new(),
            places: HashTable::new(),
            entries_memory: options.reservation(),
            places_memory: options.reservation(),
            options: options.clone(),
        }
    }

    /// A map of one entry, which is not charged and must not be truncated. That cannot fail.
    pub(crate) fn of_one(options: &Options, state: S, value: V) -> Self {
        let mut map = Self { places: HashTable::with_capacity(1), ..Self::new(options) };
        map.places.insert_unique(FxBuildHasher.hash_one(&state), 0, has_room);
        map.entries = vec![(state, value)];
        map
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// In the order of their arrival.
    pub(crate) fn entries(&self) -> &[(S, V)] {
        &self.entries
    }

    /// Where `state` stands in [`entries`](StateMap::entries).
    #[inline(always)]
    pub(crate) fn place(&self, state: &S) -> Option<u32> {
        let is_state = |&place: &u32| self.entries[place as usize].0 == *state;
        self.places.find(FxBuildHasher.hash_one(state), is_state).copied()
    }

    #[inline(always)]
    pub(crate) fn get(&self, state: &S) -> Option<&V> {
        self.place(state).map(|place| &self.entries[place as usize].1)
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, state: &S) -> Option<&mut V> {
        self.place(state).map(|place| &mut self.entries[place as usize].1)
    }

    #[inline]
    pub(crate) fn set(&mut self, state: S, value: V) -> Result<()> {
        match self.place(&state) {
            Some(place) => self.entries[place as usize].1 = value,
            None => self.add(state, value)?,
        }
        Ok(())
    }

    /// [`set`](StateMap::set) for a state that is not in the table.
    #[inline(always)]
    pub(crate) fn add(&mut self, state: S, value: V) -> Result<()> {
        debug_assert!(self.place(&state).is_none(), "a state is added once");
        if self.places.len() == self.places.capacity() {
            self.enlarge()?;
        }
        if std::mem::needs_drop::<S>() {
            self.entries_memory.grow(heap_bytes(&state))?;
        }
        let (hash, place) = (FxBuildHasher.hash_one(&state), self.len() as u32);
        self.entries_memory.push(&mut self.entries, (state, value))?;
        self.places.insert_unique(hash, place, has_room);
        Ok(())
    }

    /// Drops all but the first `count` entries.
    pub(crate) fn truncate(&mut self, count: usize) {
        while self.len() > count
            && let Some((state, _)) = self.entries.pop()
        {
            let (hash, last) = (FxBuildHasher.hash_one(&state), self.entries.len() as u32);
            if let Ok(found) = self.places.find_entry(hash, |&place| place == last) {
                found.remove();
            }
            self.entries_memory.shrink(heap_bytes(&state));
        }
    }

    /// Moves to more buckets. The old ones stay until the new are whole, as a limit may stop this.
    #[cold]
    fn enlarge(&mut self) -> Result<()> {
        let hash_batch = |first: usize, hashes: &mut Vec<u64>| {
            let batch = self.entries[first..].iter().take(BATCH);
            hashes.extend(batch.map(|(state, _)| FxBuildHasher.hash_one(state)));
        };
        (self.places, self.places_memory) = rehash(self.len(), &hash_batch, &self.options)?;
        Ok(())
    }
}

/// A hash table of the places `0..count`, with room for as many again. `hash_batch` lists the
/// hashes of the next [`BATCH`] entries.
fn rehash(
    count: usize,
    hash_batch: &dyn Fn(usize, &mut Vec<u64>),
    options: &Options,
) -> Result<(HashTable<u32>, Reservation)> {
    let doubled = (2 * count as u64).next_power_of_two().max(8);
    // Doubling twice at once saves two thirds of the moves, where memory is plentiful.
    let plentiful = doubled < 1 << 26 && doubled * 64 < options.free_memory();
    let buckets = if plentiful { 2 * doubled } else { doubled };
    if buckets > 1 << u32::BITS {
        return Err(Error::TooLarge(format!(
            "a table is full at {count} positions; try a smaller game"
        )));
    }
    let memory = options.reserve(buckets * (size_of::<u32>() as u64 + 1))?;
    let mut places = HashTable::with_capacity((buckets / 8 * 7) as usize);
    let mut hashes = Vec::with_capacity(BATCH.min(count));
    for first in (0..count).step_by(BATCH) {
        options.check_limits()?;
        hash_batch(first, &mut hashes);
        // Reads overlap their cache misses where writes do not, so read the buckets first.
        hashes.iter().for_each(|&hash| _ = black_box(places.find(hash, |_| true)));
        for (hash, place) in hashes.drain(..).zip(first as u32..) {
            places.insert_unique(hash, place, has_room);
        }
    }
    Ok((places, memory))
}

/// What `insert_unique` would rehash with.
fn has_room(_: &u32) -> u64 {
    unreachable!("the table is enlarged before it is full")
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;

    /// Adds squares until a limit refuses one.
    fn fill(table: &mut StateMap<u64, u64>) -> Error {
        (table.len() as u64..).find_map(|n| table.add(n, n * n).err()).unwrap()
    }

    fn is_whole(table: &StateMap<u64, u64>) -> bool {
        let count = table.len() as u64;
        (0..count).all(|n| table.get(&n) == Some(&(n * n))) && table.get(&count).is_none()
    }

    #[test]
    fn a_table_that_cannot_grow_stays_whole() {
        let flag = Arc::new(AtomicBool::new(false));
        let options = Options::new().with_memory(1 << 20).with_cancel(Arc::clone(&flag));
        let mut table = StateMap::new(&options);
        (0..1000).for_each(|n| table.add(n, n * n).unwrap());

        flag.store(true, Relaxed);
        assert!(matches!(fill(&mut table), Error::Cancelled { .. }));
        assert!(is_whole(&table));

        flag.store(false, Relaxed);
        assert!(matches!(fill(&mut table), Error::Memory { .. }));
        assert!(is_whole(&table) && table.len() > 20_000);
    }

    #[test]
    fn a_table_can_be_cut_back_again_and_again() {
        let mut table = StateMap::new(&Options::new().with_memory(1 << 20));
        for round in 0..500 {
            (0..100).for_each(|n| table.add(1000 * (round + 1) + n, 0).unwrap());
            table.truncate(round as usize);
            table.add(round, round * round).unwrap();
        }
        assert!(is_whole(&table) && table.len() == 500);
    }
}
