//! Games played on heaps: which heaps lose, their Grundy values, and proved periods.

mod bounded;
mod breaking;
pub(crate) mod period;
mod rarity;
pub(crate) mod sieve;
mod sieve_classes;
mod subtraction;
pub(crate) mod values;

use std::sync::OnceLock;

use crate::limits::{Options, Result};
use crate::rules::{HeapRule, Impartial, Subtractive, TakeAndBreak, Verdict};
use crate::solver::heap::sieve::Sieve;
use crate::solver::heap::values::HeapValues;
use crate::solver::{Fit, Listing, Method, Solver, Solvers};

impl<G: Subtractive> Solver<G> for HeapValues<'_> {
    fn verdict(&mut self, &heap: &u64) -> Result<Verdict> {
        self.grundy(heap).map(Verdict::from_grundy)
    }
}

struct ByHeaps<'g, G> {
    game: &'g G,
    values: HeapValues<'g>,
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

/// The largest heap whose size times its number of moves is at most 2^27, up to 2^18.
fn largest_cheap_reach(game: &impl Subtractive) -> u64 {
    const LARGEST: u64 = 1 << 18;
    let takes = game.moves(&LARGEST).into_iter().zip(1_u64..);
    takes
        .map(|(take, count)| ((1 << 27) / count).max(take.saturating_sub(1)))
        .fold(LARGEST, u64::min)
}

impl<G: Impartial> Solvers<'_, G> {
    /// Adds Grundy values by heap, proved periods, and the sieve. The game is also [tame](Solvers::tame).
    pub fn subtraction(mut self) -> Self
    where
        G: Subtractive,
    {
        let game = self.game;
        let rule = HeapRule::Subtract(self.game);
        self.heaps = Some(rule);
        self.claims.subtractive = Some(game);
        // A period is likely with a small set; without one, values cost far more than the sieve.
        let largest_cheap = OnceLock::new();
        let fit = move |&heap: &u64| {
            let reach = heap.min(game.largest_take().unwrap_or(u64::MAX));
            let cheap = reach <= *largest_cheap.get_or_init(|| largest_cheap_reach(game));
            let unsievable = heap > 1 << 32 && game.largest_take().is_some();
            if cheap || unsievable { Fit::Good } else { Fit::Slow }
        };
        let values = move |options: &Options| HeapValues::new(rule, options);
        self.impartial()
            .tame()
            .with(Listing::new(Method::Grundy, values).when(fit))
            .with(Listing::new(Method::Sieve, |options| Sieve::new(game, options)))
    }

    /// Adds Grundy values by heap, and proved periods for an octal rule.
    pub fn take_and_break(mut self) -> Self
    where
        G: TakeAndBreak,
    {
        let game = self.game;
        let rule = HeapRule::Break(self.game.rule());
        self.heaps = Some(rule);
        let build =
            move |options: &Options| ByHeaps { game, values: HeapValues::new(rule, options) };
        self.impartial().with(Listing::new(Method::Grundy, build))
    }
}
