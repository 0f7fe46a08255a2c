//! Games played on heaps: which heaps lose, their Grundy values, and proved periods.

mod breaking;
pub(crate) mod period;
pub(crate) mod sieve;
mod sieve_classes;
mod subtraction;
pub(crate) mod values;

use crate::limits::error::{Error, Result};
use crate::limits::memory::Reservation;
use crate::rules::capability::{Subtractive, TakeAndBreak};
use crate::rules::game::Game;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::heap::values::HeapValues;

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

pub(crate) struct Subtracting<'g>(pub(crate) HeapValues<'g>);

impl<G: Subtractive> Solver<G> for Subtracting<'_> {
    fn verdict(&mut self, &heap: &u64) -> Result<Verdict> {
        self.0.grundy(heap).map(Verdict::from_grundy)
    }
}

pub(crate) struct ByHeaps<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) values: HeapValues<'g>,
}

impl<G: TakeAndBreak> Solver<G> for ByHeaps<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let mut heaps = self.game.heaps(state).into_iter();
        heaps.try_fold(0, |xor, heap| Ok(xor ^ self.values.grundy(heap)?)).map(Verdict::from_grundy)
    }

    fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>> {
        let game = self.game;
        let heaps: Vec<u64> = game.heaps(state).into_iter().collect();
        let total = self.verdict(state)?.grundy().unwrap_or(0);
        for (at, &heap) in heaps.iter().enumerate() {
            let value = self.values.grundy(heap)?;
            if value ^ total >= value {
                continue;
            }
            if let Some(left) = self.values.option_with_value(game.rule(), heap, value ^ total)? {
                return Ok(Some(game.move_leaving(state, at, left)));
            }
        }
        Ok(None)
    }
}
