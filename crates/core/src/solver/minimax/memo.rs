//! Where minimax keeps the utilities that it has found.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::limits::{Options, Result};
use crate::rules::{Game, Utility, Value};
use crate::storage::{HashFilter, Lane, StateMap, UtilityTable, hash_of, once_slot};

/// A table from states to utilities. A look-up comes in steps, so that several can overlap.
pub(crate) trait Memo<S>: Send + Sync {
    /// Where to look for a state: its hash, or its index.
    fn key(&self, state: &S) -> u64;
    /// Starts the loads of several look-ups.
    fn prefetch(&self, keys: impl Iterator<Item = u64> + Clone);
    fn utility(&self, key: u64, state: &S) -> Option<Utility>;
    /// The state may be there already, with the same utility.
    fn store(&mut self, key: u64, state: S, utility: Utility) -> Result<()>;
    /// How many states it holds.
    fn count(&self) -> usize;

    /// Starts the loads of one look-up, and of storing the state afterwards. It waits for none.
    fn expect(&self, _key: u64) {}

    /// Whether a state is surely not there, if that is quicker to tell than a look-up.
    fn lacks(&self, _key: u64) -> bool {
        false
    }

    /// Called between two rounds. In a thin game, look-ups cannot be started together.
    fn adapt(&mut self, _is_thin: bool, _options: &Options) {}

    /// How many states it can take through [`store_shared`](Memo::store_shared).
    fn spare_room(&self) -> usize {
        0
    }

    /// Stores from any thread. Returns whether the state is new, or gives it back if it cannot.
    fn store_shared(&self, state: S, _utility: Utility) -> Result<bool, S> {
        Err(state)
    }

    /// Tells it how many new states that has added.
    fn count_added(&mut self, _count: usize) {}
}

/// The memo of a game that has nothing but rules.
pub(crate) struct HashMemo<S, V> {
    /// For small states with utilities that fit 32 bits.
    small: UtilityTable<S>,
    /// For all others.
    large: StateMap<S, Utility>,
    filter: Option<HashFilter>,
    value: PhantomData<V>,
}

impl<S: Eq + Hash + Send + Sync, V: Value> HashMemo<S, V> {
    #[inline(never)]
    pub(super) fn new(options: &Options) -> Self {
        let small = UtilityTable::new(options);
        let large = StateMap::new(options);
        Self { small, large, filter: None, value: PhantomData }
    }

    #[inline(always)]
    fn small_utility(utility: Utility) -> Option<i32> {
        i32::narrow::<V>(utility)
            .filter(|&utility| UtilityTable::<S>::SUITS && once_slot::holds(utility))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&S, Utility)> {
        let small = self.small.iter().map(|(state, utility)| (state, utility.widen::<V>()));
        small.chain(self.large.entries().iter().map(|(state, utility)| (state, *utility)))
    }
}

impl<S: Eq + Hash + Send + Sync, V: Value> Memo<S> for HashMemo<S, V> {
    #[inline(always)]
    fn key(&self, state: &S) -> u64 {
        hash_of(state)
    }

    #[inline(always)]
    fn prefetch(&self, hashes: impl Iterator<Item = u64> + Clone) {
        if UtilityTable::<S>::SUITS && self.small.len() > 0 {
            hashes.clone().for_each(|hash| self.small.prefetch(hash));
        }
        if self.large.len() > 0 {
            self.large.prefetch(hashes);
        }
    }

    #[inline(always)]
    fn utility(&self, hash: u64, state: &S) -> Option<Utility> {
        if UtilityTable::<S>::SUITS
            && let Some(utility) = self.small.get(hash, state)
        {
            return Some(utility.widen::<V>());
        }
        if self.large.len() == 0 {
            return None;
        }
        self.large.find(hash, state).map(|place| self.large.entries()[place as usize].1)
    }

    #[inline]
    fn store(&mut self, hash: u64, state: S, utility: Utility) -> Result<()> {
        if let Some(filter) = &mut self.filter {
            filter.add(hash);
        }
        match Self::small_utility(utility) {
            Some(utility) => self.small.add(hash, state, utility),
            None => self.large.find_or_add(hash, state, utility).map(drop),
        }
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.small.len() + self.large.len()
    }

    #[inline(always)]
    fn expect(&self, hash: u64) {
        self.filter.iter().for_each(|filter| filter.prefetch(hash));
        if UtilityTable::<S>::SUITS {
            self.small.prefetch(hash);
        }
        self.large.prefetch_place(hash);
    }

    #[inline(always)]
    fn lacks(&self, hash: u64) -> bool {
        self.filter.as_ref().is_some_and(|filter| filter.lacks(hash))
    }

    #[inline(never)]
    fn adapt(&mut self, is_thin: bool, options: &Options) {
        if !HashFilter::WORTH_IT.contains(&self.count()) {
            self.filter = None;
        } else if is_thin && self.filter.is_none() {
            let filter = HashFilter::of(&mut self.iter().map(|(state, _)| hash_of(state)), options);
            self.filter = filter;
        }
    }

    fn spare_room(&self) -> usize {
        self.small.spare_room()
    }

    #[inline]
    fn store_shared(&self, state: S, utility: Utility) -> Result<bool, S> {
        let Some(utility) = Self::small_utility(utility) else { return Err(state) };
        let hash = hash_of(&state);
        self.filter.iter().for_each(|filter| filter.add_shared(hash));
        self.small.add_shared(hash, state, utility)
    }

    fn count_added(&mut self, count: usize) {
        self.small.count_added(count);
    }
}

/// The memo as one search sees it.
pub(super) enum Access<'a, G: Game, M> {
    Alone(&'a mut M),
    Shared {
        memo: &'a M,
        /// How many more states this search may add to the memo.
        room: &'a mut usize,
        /// What the memo cannot take while it is shared.
        notes: &'a mut StateMap<G::State, Utility>,
        /// Set by the first search to stop, so that no thread waits for another.
        over: &'a AtomicBool,
    },
}

impl<G: Game, M: Memo<G::State>> Access<'_, G, M> {
    #[inline(always)]
    pub(super) fn memo(&self) -> &M {
        match self {
            Self::Alone(memo) => memo,
            Self::Shared { memo, .. } => memo,
        }
    }

    #[inline(always)]
    pub(super) fn utility(&self, key: u64, state: &G::State) -> Option<Utility> {
        let memo = self.memo();
        match (if memo.lacks(key) { None } else { memo.utility(key, state) }, self) {
            (None, Self::Shared { notes, .. }) if notes.len() > 0 => notes.get(state).copied(),
            (utility, _) => utility,
        }
    }

    #[inline]
    pub(super) fn store(&mut self, mut state: G::State, utility: Utility) -> Result<()> {
        match self {
            Self::Alone(memo) => memo.store(memo.key(&state), state, utility),
            Self::Shared { memo, room, notes, .. } => {
                if **room > 0 {
                    match memo.store_shared(state, utility) {
                        Ok(is_new) => {
                            **room -= usize::from(is_new);
                            return Ok(());
                        }
                        Err(refused) => state = refused,
                    }
                }
                notes.find_or_add(hash_of(&state), state, utility).map(drop)
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_round_over(&self) -> bool {
        matches!(self, Self::Shared { over, .. } if over.load(Relaxed))
    }
}
