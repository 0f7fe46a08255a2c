//! A state and its utility, written once by any thread and then read by all.
//!
//! A `OnceLock` does the same with a flag of its own, which makes a table half as large again. Here
//! the utility is the flag.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::{Acquire, Release};

const EMPTY: i32 = i32::MIN;
/// One thread is writing the state.
const CLAIMED: i32 = 1 << 30;

/// Whether a slot can hold this utility: all but two.
#[inline(always)]
pub(crate) fn holds(utility: i32) -> bool {
    utility != EMPTY && utility != CLAIMED
}

/// The state is initialised whenever `utility` [`holds`]. It is never dropped.
pub(super) struct OnceSlot<S> {
    utility: AtomicI32,
    state: UnsafeCell<MaybeUninit<S>>,
}

// SAFETY: through `&self`, one thread moves a state in, and all then share it.
unsafe impl<S: Send + Sync> Sync for OnceSlot<S> {}

impl<S> OnceSlot<S> {
    pub(super) fn empty() -> Self {
        Self { utility: AtomicI32::new(EMPTY), state: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    /// `None` also while another thread is filling it.
    #[inline(always)]
    pub(super) fn get(&self) -> Option<(&S, i32)> {
        let utility = self.utility.load(Acquire);
        // SAFETY: such a utility is released only after the state is written, and only `take`,
        // which has the slot to itself, lets it be written again.
        holds(utility).then(|| (unsafe { (*self.state.get()).assume_init_ref() }, utility))
    }

    /// Gives the state back if another thread came first.
    #[inline(always)]
    pub(super) fn fill(&self, state: S, utility: i32) -> Result<(), S> {
        assert!(holds(utility));
        if self.utility.compare_exchange(EMPTY, CLAIMED, Acquire, Acquire).is_err() {
            return Err(state);
        }
        // SAFETY: only this thread has claimed the slot, and none reads it while it is claimed.
        unsafe { (*self.state.get()).write(state) };
        self.utility.store(utility, Release);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn set(&mut self, state: S, utility: i32) {
        assert!(holds(utility));
        self.state.get_mut().write(state);
        *self.utility.get_mut() = utility;
    }

    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<(S, i32)> {
        let utility = std::mem::replace(self.utility.get_mut(), EMPTY);
        // SAFETY: the utility showed a state, and the slot is now empty, so it is read only once.
        holds(utility).then(|| (unsafe { self.state.get_mut().assume_init_read() }, utility))
    }
}
