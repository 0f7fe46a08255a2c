//! The moves of the states that answers have lately shown.
//!
//! An answer lists the moves of a state several times: to value them, to follow the line, and to
//! name them. Once the game is solved, those calls of the rules are most of a small question's time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use optiplay::locked;
use pyo3::prelude::*;

use super::text::Names;
use crate::key::Key;
use crate::snapshot::{is_made_of, is_plain};
use crate::step::Step;

const SLOTS: usize = 128;
/// The most that one state's moves may take.
const MOST_BYTES: u64 = 4096;

pub(super) struct Recent {
    /// A hash of the state in each slot, so that a search can miss without taking the lock.
    hashes: [AtomicU64; SLOTS],
    slots: Mutex<[Option<Arc<Names>>; SLOTS]>,
}

impl Recent {
    pub(super) fn new() -> Self {
        let hashes = [const { AtomicU64::new(u64::MAX) }; SLOTS];
        Self { hashes, slots: Mutex::new([const { None }; SLOTS]) }
    }

    /// All the moves of a state.
    #[inline(always)]
    pub(super) fn get(&self, state: Key) -> Option<Arc<Names>> {
        let hash = state.scrambled();
        let slot = hash as usize % SLOTS;
        if self.hashes[slot].load(Relaxed) != hash {
            return None;
        }
        locked(&self.slots)[slot].clone().filter(|names| names.state == state)
    }

    /// Keeps them, if they may be kept and are few.
    pub(super) fn offer(&self, names: &Arc<Names>) {
        if names.may_be_kept && names.memory.bytes() <= MOST_BYTES {
            let hash = names.state.scrambled();
            let slot = hash as usize % SLOTS;
            self.hashes[slot].store(hash, Relaxed);
            locked(&self.slots)[slot] = Some(Arc::clone(names));
        }
    }
}

/// Whether a move can be kept. The garbage collector cannot look into a `Step`, so it must hold
/// nothing that could refer to the game.
pub(super) fn is_plain_move(given: &Bound<'_, PyAny>) -> bool {
    let Ok(step) = given.cast_exact::<Step>() else { return is_made_of(given, is_plain) };
    let Step { next, gain, name, .. } = step.get();
    [next].into_iter().chain(gain).chain(name).all(|it| is_made_of(it.bind(given.py()), is_plain))
}
