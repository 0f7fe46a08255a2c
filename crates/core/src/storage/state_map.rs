//! The hash table in which solvers keep states.
//!
//! Entries stand in a vector in the order of their arrival, and a hashed index holds only their
//! places. A search mostly asks for states that it met lately, which are then close together, and
//! the spare room of the index costs five bytes a slot, not a whole entry.

use std::hash::Hash;

use crate::limits::{Options, Reservation, Result, heap_bytes};
use crate::storage::{OVERLAP, PlaceIndex, hash_of, prefer_huge_pages, prefetch};

/// A map from states that stays within the budget.
pub(crate) struct StateMap<S, V> {
    entries: Vec<(S, V)>,
    index: PlaceIndex,
    memory: Reservation,
    options: Options,
}

impl<S: Hash + Eq, V> StateMap<S, V> {
    #[inline(never)]
    pub(crate) fn new(options: &Options) -> Self {
        let index = PlaceIndex::new(options);
        let memory = options.reservation();
        Self { entries: Vec::new(), index, memory, options: options.clone() }
    }

    /// A map of one entry, which is not charged and must not be truncated. That cannot fail.
    pub(crate) fn of_one(options: &Options, state: S, value: V) -> Self {
        let mut map = Self { index: PlaceIndex::tiny(options), ..Self::new(options) };
        map.index.insert(hash_of(&state), 0);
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
        self.find(hash_of(state), state)
    }

    /// [`place`](StateMap::place), for a caller that has the state's [hash](hash_of).
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, state: &S) -> Option<u32> {
        self.index.find(hash, |place| self.entries[place as usize].0 == *state)
    }

    /// Starts the loads of several look-ups: first of the index, and then of the entries.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hashes: impl Iterator<Item = u64> + Clone) {
        hashes.clone().for_each(|hash| self.index.prefetch(hash));
        let mut places = [0; OVERLAP];
        let found = hashes.filter_map(|hash| self.index.find(hash, |_| true));
        let count = places.iter_mut().zip(found).map(|(slot, place)| *slot = place).count();
        places[..count].iter().for_each(|&place| prefetch(&self.entries[place as usize]));
    }

    /// Starts the load that adding a state will need.
    #[inline(always)]
    pub(crate) fn prefetch_place(&self, hash: u64) {
        self.index.prefetch(hash);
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

    /// The place of `state`, which is added with `value` if it is new.
    #[inline]
    pub(crate) fn find_or_add(&mut self, hash: u64, state: S, value: V) -> Result<u32> {
        match self.find(hash, &state) {
            Some(place) => Ok(place),
            None => self.add_hashed(hash, state, value),
        }
    }

    /// [`set`](StateMap::set) for a state that is not in the table.
    #[inline(always)]
    pub(crate) fn add(&mut self, state: S, value: V) -> Result<()> {
        debug_assert!(self.place(&state).is_none(), "a state is added once");
        self.add_hashed(hash_of(&state), state, value).map(drop)
    }

    #[inline(always)]
    fn add_hashed(&mut self, hash: u64, state: S, value: V) -> Result<u32> {
        if self.len() >= self.index.capacity().min(self.entries.capacity()) {
            self.enlarge()?;
        }
        if std::mem::needs_drop::<S>() {
            self.memory.grow(heap_bytes(&state))?;
        }
        let place = self.len() as u32;
        self.entries.push((state, value));
        self.index.insert(hash, place);
        Ok(place)
    }

    /// Drops all but the first `count` entries.
    pub(crate) fn truncate(&mut self, count: usize) {
        while self.len() > count
            && let Some((state, _)) = self.entries.pop()
        {
            self.index.remove_latest(hash_of(&state), self.entries.len() as u32);
            self.memory.shrink(heap_bytes(&state));
        }
    }

    /// Takes all entries, and keeps the room for as many.
    pub(crate) fn drain(&mut self) -> std::vec::Drain<'_, (S, V)> {
        self.index.clear();
        self.memory.shrink(self.entries.iter().map(|(state, _)| heap_bytes(state)).sum());
        self.entries.drain(..)
    }

    /// Makes room for `more` states without holding two indexes at once. If that fails, the map is
    /// of no more use.
    pub(crate) fn make_room_in_place(&mut self, more: usize) -> Result<()> {
        let wanted = self.len() + more;
        if wanted > self.index.capacity() && self.len() >= 1 << 24 {
            self.index = PlaceIndex::new(&self.options);
            self.reindex(wanted + wanted / 2)?;
        }
        Ok(())
    }

    /// Lends the memory of the index to `work`. If either fails, the map is of no more use.
    pub(crate) fn without_index<T>(&mut self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.index = PlaceIndex::new(&self.options);
        let result = work()?;
        self.reindex(self.len())?;
        Ok(result)
    }

    #[cold]
    fn enlarge(&mut self) -> Result<()> {
        if self.len() == self.entries.capacity() {
            self.memory.enlarge(&mut self.entries)?;
            prefer_huge_pages(&self.entries);
        }
        let count = self.len();
        if count == self.index.capacity() {
            // Growing fourfold saves two thirds of the moves, where memory is plentiful.
            let plentiful = count < 1 << 24 && count as u64 * 256 < self.options.free_memory();
            self.reindex(if plentiful { 4 * count + 1 } else { 2 * count + 1 })?;
        }
        Ok(())
    }

    /// The old index stays until the new one is whole, as a limit may stop this.
    fn reindex(&mut self, room: usize) -> Result<()> {
        let hash_at = |place: usize| hash_of(&self.entries[place].0);
        self.index = PlaceIndex::build(self.len(), room, &hash_at, &self.options)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::limits::error::Error;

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
