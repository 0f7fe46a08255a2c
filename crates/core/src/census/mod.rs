//! Solving every reachable position, and counting the won, lost and drawn ones.

pub(crate) mod hashed;
pub(crate) mod keys;
mod packed;
pub(crate) mod stored;
mod tiered;

use std::ops::ControlFlow;

use crate::limits::Result;
use crate::rules::{Outcome, Verdict};
use crate::solver::Tally;

/// Every position reachable from a start, solved. Made by [`Engine::census`](crate::Engine::census).
pub struct Census<'g> {
    pub(crate) counts: [u64; 3],
    pub(crate) start: Verdict,
    pub(crate) start_key: Vec<u8>,
    pub(crate) keys: &'static str,
    pub(crate) symmetry: bool,
    pub(crate) tally: Box<dyn Tally + 'g>,
}

impl Census<'_> {
    /// How many positions there are, the start and the finished ones included.
    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many have this outcome for the player to move. With chance, that is whom the position
    /// surely favours.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }

    /// The verdict on the start.
    pub fn start_verdict(&self) -> Verdict {
        self.start
    }

    /// The [key](crate::Keys::key) of the start. It is empty if there are several.
    pub fn start_key(&self) -> &[u8] {
        &self.start_key
    }

    /// Whether symmetric positions were counted as one.
    pub fn merges_symmetry(&self) -> bool {
        self.symmetry
    }

    /// The name of the scheme that the keys follow: see [`Keys::scheme`](crate::Keys::scheme).
    pub fn key_scheme(&self) -> &'static str {
        self.keys
    }

    /// Calls `visit` with each position's [key](crate::Keys::key) and verdict, in rising order of key,
    /// until it breaks.
    ///
    /// # Errors
    /// A limit was reached, or two positions have the same key.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8], Verdict) -> ControlFlow<()>) -> Result<()> {
        self.tally.visit(&mut visit)
    }
}

impl std::fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").field("lost_drawn_won", &self.counts).finish_non_exhaustive()
    }
}
