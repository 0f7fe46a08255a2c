//! A hash table from small states to utilities, in which a look-up waits for memory once.
//!
//! A [`StateMap`](super::state_map::StateMap) waits twice, for the index and then for the entry.
//! Here the entry stands in its slot, or in the next free one. The price is whole spare entries.
//! Threads can add to it at the same time, but it grows only when one has it to itself.

use std::hash::Hash;

use crate::limits::{Options, Reservation, Result};
use crate::storage::{OnceSlot, extend_table, hash_of, prefetch, whole_huge_pages};

pub(crate) struct UtilityTable<S> {
    /// A run of full slots that reaches the end goes on past it, and never wraps round.
    slots: Vec<OnceSlot<S>>,
    /// How many slots are the home of some hash.
    homes: usize,
    len: usize,
    /// The length at which it next grows.
    room: usize,
    memory: Reservation,
    options: Options,
}

impl<S: Eq + Hash> UtilityTable<S> {
    /// Whether such states are cheap to compare, and to leave room for.
    pub(crate) const SUITS: bool = size_of::<S>() <= 8 && !std::mem::needs_drop::<S>();

    pub(crate) fn new(options: &Options) -> Self {
        let memory = options.reservation();
        let options = options.clone();
        Self { slots: Vec::new(), homes: 0, len: 0, room: 0, memory, options }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&S, i32)> {
        self.slots.iter().filter_map(OnceSlot::get)
    }

    /// A larger hash has a later home, so growing keeps the entries in their order.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.homes as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        // A state often stands a slot or two past its home, which may be in the next cache line.
        if let Some([home, _, later]) =
            self.slots.get(self.home(hash)..).and_then(<[_]>::first_chunk)
        {
            prefetch(home);
            prefetch(later);
        }
    }

    /// The utility of `state`, or else the free slot that would hold it.
    #[inline(always)]
    fn find(&self, hash: u64, state: &S) -> Result<i32, usize> {
        let mut at = self.home(hash);
        while let Some((held, utility)) = self.slots.get(at).and_then(OnceSlot::get) {
            if held == state {
                return Ok(utility);
            }
            at += 1;
        }
        Err(at)
    }

    /// It may miss a state while another thread is adding one.
    #[inline(always)]
    pub(crate) fn get(&self, hash: u64, state: &S) -> Option<i32> {
        self.find(hash, state).ok()
    }

    /// Adds a state, unless it is there.
    #[inline]
    pub(crate) fn add(&mut self, hash: u64, state: S, utility: i32) -> Result<()> {
        if self.len == self.room {
            self.enlarge()?;
        }
        let Err(at) = self.find(hash, &state) else { return Ok(()) };
        if at == self.slots.len() {
            self.memory.make_room(&mut self.slots, 1)?;
            self.slots.push(OnceSlot::empty());
        }
        self.slots[at].set(state, utility);
        self.len += 1;
        Ok(())
    }

    /// How many states threads may add together before it must grow.
    pub(crate) fn spare_room(&self) -> usize {
        self.room - self.len
    }

    /// [`add`](UtilityTable::add) from any thread. Returns whether the state is new, or gives it
    /// back if there is no slot. New states must be [counted](UtilityTable::count_added)
    /// afterwards.
    #[inline]
    pub(crate) fn add_shared(&self, hash: u64, mut state: S, utility: i32) -> Result<bool, S> {
        // The thread that takes the slot first may bring the same state, so look again.
        while let Err(at) = self.find(hash, &state) {
            let Some(slot) = self.slots.get(at) else { return Err(state) };
            match slot.fill(state, utility) {
                Ok(()) => return Ok(true),
                Err(refused) => state = refused,
            }
        }
        Ok(false)
    }

    pub(crate) fn count_added(&mut self, count: usize) {
        self.len += count;
    }

    /// Grows in place, so the old table and the new are never held at once.
    #[cold]
    fn enlarge(&mut self) -> Result<()> {
        let (length, homes, room) = plan(self.homes, size_of::<OnceSlot<S>>(), &self.options);
        let old_length = self.slots.len();
        extend_table(
            &mut self.slots,
            length.max(old_length) as u64,
            OnceSlot::empty,
            &mut self.memory,
            &self.options,
        )?;
        (self.homes, self.room) = (homes, room.max(self.len + 1));

        // Going backwards, an entry moves on into slots that are done with. The few whose new
        // home lies before them, or whose run reaches the end, wait until all slots are.
        let mut waiting = Vec::new();
        for at in (0..old_length).rev() {
            let Some((state, utility)) = self.slots[at].take() else { continue };
            let home = self.home(hash_of(&state));
            match self.slots[home..]
                .iter_mut()
                .find(|slot| slot.get().is_none())
                .filter(|_| home >= at)
            {
                Some(slot) => slot.set(state, utility),
                None => waiting.push((state, utility)),
            }
        }
        self.len -= waiting.len();
        waiting
            .into_iter()
            .try_for_each(|(state, utility)| self.add(hash_of(&state), state, utility))
    }
}

/// The slots, the homes and the room of the table after one with `homes`.
fn plan(homes: usize, slot_bytes: usize, options: &Options) -> (usize, usize, usize) {
    let bytes = homes * slot_bytes;
    let free = options.free_memory() as usize;
    // Short runs are quicker, and long ones save memory.
    let (bytes, percent_full) = match free / bytes.max(1) {
        64.. if bytes < 4 << 20 => (4 * bytes, 55),
        2.. => (bytes + bytes / 2, 55),
        _ => (bytes + bytes / 8, 85),
    };
    let length = (whole_huge_pages(bytes) / slot_bytes).max(homes + 32);
    let homes = (length - (length / 8).min(256)).max(homes + 1);
    (length, homes, homes * percent_full / 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_add_the_same_states_add_each_once() {
        let mut table = UtilityTable::new(&Options::new());
        (0..200_000u64).for_each(|n| table.add(hash_of(&n), n, 0).unwrap());
        let new = 1 << 40..(1 << 40) + table.spare_room() as u64;
        let add = || {
            new.clone().filter(|n| table.add_shared(hash_of(n), *n, *n as i32) == Ok(true)).count()
        };
        let added: usize = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(add)).into_iter().map(|it| it.join().unwrap()).sum()
        });
        assert!(added > 10_000 && added == new.clone().count());
        assert_eq!(table.iter().count(), 200_000 + added);
        assert!(new.into_iter().all(|n| table.get(hash_of(&n), &n) == Some(n as i32)));
    }

    #[test]
    fn a_table_stays_whole_as_it_grows_to_the_budget() {
        for budget in [10_000, 30_000, 1 << 20] {
            let mut table = UtilityTable::new(&Options::new().with_memory(budget));
            let count =
                (0u64..).take_while(|&n| table.add(hash_of(&n), n, -(n as i32)).is_ok()).count();
            assert!(count as u64 * 24 > budget, "{count} entries in {budget} bytes");
            assert_eq!((table.len(), table.iter().count()), (count, count));
            assert!((0..count as u64).all(|n| table.get(hash_of(&n), &n) == Some(-(n as i32))));
            assert_eq!(table.get(hash_of(&u64::MAX), &u64::MAX), None);
        }
    }
}
