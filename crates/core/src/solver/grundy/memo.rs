//! The Grundy values that have been found.

use crate::limits::{Options, Reservation, Result};
use crate::rules::Game;
use crate::storage::{StateMap, as_integer};

const NONE: u64 = u64::MAX - 1;

/// Hashing scatters neighbouring heaps over memory. So a state that is known by a small integer
/// alone has its value in an array.
pub(super) struct Memo<G: Game> {
    small: Vec<u64>,
    others: StateMap<G::State, u64>,
    count: usize,
    memory: Reservation,
}

impl<G: Game> Memo<G> {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            small: Vec::new(),
            others: StateMap::new(options),
            count: 0,
            memory: options.reservation(),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn place(state: &G::State) -> Option<usize> {
        if G::HASH_IS_UNIQUE { as_integer(state) } else { None }
    }

    #[inline(always)]
    pub(super) fn get(&self, state: &G::State) -> Option<u64> {
        let small = Self::place(state).and_then(|place| self.small.get(place));
        small.filter(|&&value| value != NONE).or_else(|| self.others.get(state)).copied()
    }

    /// For a state that has no value yet.
    #[inline(always)]
    pub(super) fn add(&mut self, state: G::State, value: u64) -> Result<()> {
        self.count += 1;
        let Some(place) = Self::place(&state).filter(|&place| place < 2 * self.count + 64) else {
            return self.others.add(state, value);
        };
        while self.small.len() <= place {
            self.memory.push(&mut self.small, NONE)?;
        }
        self.small[place] = value;
        Ok(())
    }
}
