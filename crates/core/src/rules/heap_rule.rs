//! What a game does to a heap, apart from the type of the game.

use crate::limits::{Error, Reservation, Result};
use crate::rules::{BreakRule, Impartial, Outcome, Subtractive, legal_moves};

/// For the questions that are about all heaps at once.
#[derive(Clone, Copy)]
pub(crate) enum HeapRule<'g> {
    Subtract(&'g dyn TakeSet),
    /// A subtraction game in misère play.
    SubtractInMisere(&'g dyn TakeSet),
    Break(&'g BreakRule),
    Bounded(&'g dyn BoundedRule),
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

/// One heap, which is not a `u64` and so cannot be [`Subtractive`].
///
/// Law: every move takes from 1 to `largest_take`, and all heaps above that have the same takes.
pub trait BoundedTakes: Impartial {
    /// No move takes more.
    fn largest_take(&self) -> u64;

    /// The heap of this size.
    fn heap(&self, size: u64) -> Self::State;

    /// `None` for a state that is no heap.
    fn size(&self, state: &Self::State) -> Option<u64>;
}

pub(crate) fn size_of_heap<G: BoundedTakes>(game: &G, state: &G::State) -> Result<u64> {
    let why = "with a largest take, a state must be a whole number from 0 to 2^64 - 1";
    game.size(state).ok_or_else(|| Error::broken(game, state, why))
}

/// [`BoundedTakes`], apart from the type of its game.
pub(crate) trait BoundedRule: Sync {
    fn largest(&self) -> u64;

    /// What the moves from `heap` take, rising.
    fn takes(&self, heap: u64) -> Result<Vec<usize>>;
}

impl<G: BoundedTakes> BoundedRule for G {
    fn largest(&self) -> u64 {
        self.largest_take()
    }

    fn takes(&self, heap: u64) -> Result<Vec<usize>> {
        let state = self.heap(heap);
        let mut takes = Vec::new();
        let mut is_impartial = self.terminal(&state).is_none_or(|end| end == Outcome::Loss);
        for mv in legal_moves(self, &state) {
            let step = self.play(&state, &mv);
            is_impartial &= !step.edge.again;
            let left = size_of_heap(self, &step.next)?;
            if left >= heap || heap - left > self.largest() {
                let why = format!("the move to {left} does not take from 1 to {}", self.largest());
                return Err(Error::broken(self, &state, &why));
            }
            takes.push((heap - left) as usize);
        }
        if !is_impartial {
            let why = "an impartial game has an extra turn, or ends in something other than a loss";
            return Err(Error::broken(self, &state, why));
        }
        takes.sort_unstable();
        takes.dedup();
        Ok(takes)
    }
}
