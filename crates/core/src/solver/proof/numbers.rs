//! The states of a proof search, numbered in order of arrival.

use std::hash::Hash;

use crate::limits::{Options, Reservation, Result};
use crate::storage::{StateMap, as_integer, hash_of};

/// Hashing scatters neighbouring heaps over memory, and a heap game does little but look them up.
/// So a state that is a small integer is also noted in an array.
pub(super) struct Numbers<S> {
    states: StateMap<S, ()>,
    /// A guess at the number of each small integer.
    guesses: Vec<u32>,
    memory: Reservation,
}

const NO_GUESS: u32 = u32::MAX;

impl<S: Eq + Hash> Numbers<S> {
    pub(super) fn new(options: &Options) -> Self {
        Self { states: StateMap::new(options), guesses: Vec::new(), memory: options.reservation() }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.states.len()
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.states.truncate(count);
        self.guesses.iter_mut().filter(|it| **it as usize >= count).for_each(|it| *it = NO_GUESS);
    }

    #[inline(always)]
    pub(super) fn state(&self, number: u32) -> &S {
        &self.states.entries()[number as usize].0
    }

    /// Unless `hash_is_unique`, a guess is compared with the state, which takes a second load.
    #[inline(always)]
    pub(super) fn find(&self, state: &S, hash_is_unique: bool) -> Option<u32> {
        let guess = as_integer(state).and_then(|integer| self.guesses.get(integer).copied());
        let is_right = |&guess: &u32| {
            self.states
                .entries()
                .get(guess as usize)
                .is_some_and(|it| hash_is_unique || it.0 == *state)
        };
        guess.filter(is_right).or_else(|| self.states.place(state))
    }

    #[inline]
    pub(super) fn find_or_add(&mut self, state: S) -> Result<u32> {
        let integer = as_integer(&state).filter(|&integer| integer < 4 * self.count() + 64);
        let number = self.states.find_or_add(hash_of(&state), state, ())?;
        if let Some(integer) = integer {
            while self.guesses.len() <= integer {
                self.memory.push(&mut self.guesses, NO_GUESS)?;
            }
            self.guesses[integer] = number;
        }
        Ok(number)
    }
}
