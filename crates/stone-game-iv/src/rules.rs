//! The rules. A state is the size of the heap, and a move is the number of stones taken.

use optiplay_core::{Game, Outcome, Solvers, Step};

/// Subtract a square, on one heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoneGameIv;

impl Game for StoneGameIv {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    #[inline]
    fn moves(&self, heap: &u64) -> impl IntoIterator<Item = u64> {
        (1..heap.isqrt() + 1).map(|root| root * root)
    }

    #[inline]
    fn play(&self, heap: &u64, square: &u64) -> Step<Self> {
        Step::to(heap - square)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).subtraction().packed_retrograde()
    }
}
