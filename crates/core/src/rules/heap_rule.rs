//! What a game does to a heap, apart from the type of the game.

use crate::limits::{Error, Reservation, Result};
use crate::rules::{BreakRule, Subtractive, legal_moves};

/// For the questions that are about all heaps at once.
#[derive(Clone, Copy)]
pub(crate) enum HeapRule<'g> {
    Subtract(&'g dyn TakeSet),
    /// A subtraction game in misère play.
    SubtractInMisere(&'g dyn TakeSet),
    Break(&'g BreakRule),
}

/// A subtraction set, apart from the type of its game.
pub trait TakeSet: Sync {
    /// The members up to `heap`, rising.
    fn up_to(&self, heap: u64, memory: &mut Reservation) -> Result<Vec<usize>>;

    fn largest(&self) -> Option<u64>;

    /// The first `most` moves from `heap`, each with the heap that it leaves. Nothing is tested.
    fn first_moves(&self, heap: u64, most: usize) -> Vec<(u64, u64)>;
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

    fn first_moves(&self, heap: u64, most: usize) -> Vec<(u64, u64)> {
        let takes = legal_moves(self, &heap).take(most);
        takes.map(|take| (take, self.play(&heap, &take).next)).collect()
    }
}
