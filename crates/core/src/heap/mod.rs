//! Games played on heaps: which heaps lose, their Grundy values, and proved periods.

mod breaking;
mod period;
mod rule;
pub(crate) mod sieve;
mod sieve_classes;
mod subtraction;
pub(crate) mod values;

pub use period::{Period, PeriodSearch};
pub use rule::BreakRule;
pub use sieve::LosingHeaps;

use crate::{Error, Reservation, Result, Subtractive};

/// A subtraction set, apart from the type of its game.
pub(crate) trait TakeSet: Sync {
    /// The members up to `heap`, rising.
    fn up_to(&self, heap: u64, memory: &mut Reservation) -> Result<Vec<usize>>;

    fn largest(&self) -> Option<u64>;
}

impl<G: Subtractive> TakeSet for G {
    fn up_to(&self, heap: u64, memory: &mut Reservation) -> Result<Vec<usize>> {
        let mut takes = Vec::new();
        for take in self.moves(&heap) {
            if take > heap || take as usize <= takes.last().copied().unwrap_or(0) {
                return Err(Error::broken(self, &heap, "the takes do not rise from 1 to the heap"));
            }
            memory.push(&mut takes, take as usize)?;
        }
        Ok(takes)
    }

    fn largest(&self) -> Option<u64> {
        self.largest_take()
    }
}
