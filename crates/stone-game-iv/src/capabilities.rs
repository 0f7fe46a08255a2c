//! What the faster solvers need to know.

use optiplay_core::{Impartial, Indexed, Reversible, Subtractive};

use crate::StoneGameIv;

impl Impartial for StoneGameIv {}

impl Subtractive for StoneGameIv {}

impl Indexed for StoneGameIv {
    #[inline]
    fn index(&self, &heap: &u64) -> u64 {
        heap
    }

    #[inline]
    fn state(&self, index: u64) -> u64 {
        index
    }
}

impl Reversible for StoneGameIv {
    const DESCENDS: bool = true;

    fn index_limit(&self, heap: &u64) -> u64 {
        heap.saturating_add(1)
    }

    #[inline]
    fn predecessors(&self, &heap: &u64, limit: u64) -> impl IntoIterator<Item = u64> {
        (1..limit.saturating_sub(heap).isqrt() + 1).map(move |root| heap + root * root)
    }
}
