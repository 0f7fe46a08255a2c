//! One thread's part in a round of exploring a game's graph.

use std::hash::Hash;
use std::ops::Range;

use crate::limits::{Options, Reservation, Result, StepCounter, heap_bytes};
use crate::solver::retrograde::graph::Expansion;
use crate::storage::{OVERLAP, StateMap, hash_of};

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<S> {
    /// The nodes whose moves it lists.
    pub(super) share: Range<usize>,
    pub(super) found: Expansion,
    /// Where the moves lead whose node is not yet known.
    targets: Vec<Target<S>>,
    pub(super) result: Result<()>,
    pub(super) counter: StepCounter,
    memory: Reservation,
    /// How many targets have had the heap memory of a state paid for.
    paid: usize,
}

struct Target<S> {
    state: S,
    hash: u64,
    /// The place of its move in the expansion.
    mv: usize,
}

impl<S: Eq + Hash> Worker<S> {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            share: 0..0,
            found: Expansion::new(options),
            targets: Vec::new(),
            result: Ok(()),
            counter: StepCounter::new(options),
            memory: options.reservation(),
            paid: 0,
        }
    }

    #[inline]
    pub(super) fn add_move(&mut self, state: S, again: bool) -> Result<()> {
        if std::mem::needs_drop::<S>() && self.targets.len() == self.paid {
            self.memory.grow(heap_bytes(&state))?;
            self.paid += 1;
        }
        let target = Target { hash: hash_of(&state), state, mv: self.found.add_move(again)? };
        self.memory.push(&mut self.targets, target)
    }

    /// Settles the targets that are nodes already. Other threads do so at the same time.
    pub(super) fn drop_known_states(&mut self, states: &StateMap<S, ()>) {
        let mut kept = 0;
        for at in 0..self.targets.len() {
            if at.is_multiple_of(OVERLAP) {
                prefetch(states, &self.targets[at..]);
            }
            let Target { state, hash, mv } = &self.targets[at];
            match states.find(*hash, state) {
                Some(node) => self.found.set_target(*mv, node),
                None => {
                    self.targets.swap(kept, at);
                    kept += 1;
                }
            }
        }
        self.targets.truncate(kept);
    }

    /// Makes nodes of the other targets.
    pub(super) fn number_new_states(&mut self, states: &mut StateMap<S, ()>) -> Result<()> {
        states.make_room_in_place(self.targets.len())?;
        let mut targets = self.targets.drain(..);
        while targets.len() > 0 {
            prefetch(states, targets.as_slice());
            for Target { state, hash, mv } in targets.by_ref().take(OVERLAP) {
                self.found.set_target(mv, states.find_or_add(hash, state, ())?);
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn prefetch<S: Eq + Hash>(states: &StateMap<S, ()>, targets: &[Target<S>]) {
    states.prefetch(targets.iter().take(OVERLAP).map(|target| target.hash));
}
