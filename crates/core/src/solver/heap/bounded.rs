//! A game that becomes a subtraction game above its largest take.
//!
//! Small heaps are valued by their own moves. From there on the takes are those of the next heap,
//! which is a promise. It is tested on the next thousand heaps, on some far larger ones, and on
//! each that is asked about.

use crate::limits::{Error, Options, Progress, Result};
use crate::rules::{BoundedRule, BoundedTakes, HeapRule, Verdict, size_of_heap};
use crate::solver::grundy::mex::mex;
use crate::solver::heap::subtraction;
use crate::solver::heap::values::HeapValues;
use crate::solver::{Listing, Method, Solver, Solvers};

pub(super) struct TakesAbove<'g> {
    rule: &'g dyn BoundedRule,
    /// Those of every large heap, once they are needed.
    takes: Option<Vec<usize>>,
}

impl<'g> TakesAbove<'g> {
    pub(super) fn new(rule: &'g dyn BoundedRule) -> Self {
        Self { rule, takes: None }
    }

    /// Extends `values` to `count` heaps. Returns how many options that examined.
    pub(super) fn extend(
        &mut self,
        values: &mut Vec<u32>,
        count: usize,
        options: &Options,
    ) -> Result<u64> {
        let mut seen = Vec::new();
        while values.len() < count && values.len() as u64 <= self.rule.largest() {
            let heap = values.len();
            options.checkpoint(Progress::new(heap as u64, "heaps").of(count as u64))?;
            let takes = self.rule.takes(heap as u64)?;
            values.push(mex(takes.iter().map(|take| values[heap - take].into()), &mut seen) as u32);
        }
        if values.len() == count {
            return Ok(0);
        }
        let takes = self.takes()?;
        options.in_pool(|| subtraction::extend(takes, values, count, options))
    }

    /// Refuses a heap that breaks the promise.
    pub(super) fn confirm(&mut self, heap: u64) -> Result<()> {
        let rule = self.rule;
        if heap > rule.largest() { compare(rule, heap, self.takes()?) } else { Ok(()) }
    }

    fn takes(&mut self) -> Result<&[usize]> {
        if self.takes.is_none() {
            let first = self.rule.largest().saturating_add(1);
            let takes = self.rule.takes(first)?;
            let far = std::iter::successors(Some(1000), |step| Some(step + step / 4 + 1));
            for step in (1..1000).chain(far.take_while(|&step| step < 1 << 16)) {
                compare(self.rule, first.saturating_add(step), &takes)?;
            }
            self.takes = Some(takes);
        }
        Ok(self.takes.as_deref().unwrap_or_default())
    }
}

fn compare(rule: &dyn BoundedRule, heap: u64, promised: &[usize]) -> Result<()> {
    let takes = rule.takes(heap)?;
    if takes == promised {
        return Ok(());
    }
    let largest = rule.largest();
    Err(Error::BrokenLaw(format!(
        "every heap above the largest take, {largest}, must have the same takes, but heap {} has \
         {promised:?} and heap {heap} has {takes:?}",
        largest + 1
    )))
}

struct ByHeap<'g, G> {
    game: &'g G,
    values: HeapValues<'g>,
}

impl<G: BoundedTakes> Solver<G> for ByHeap<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.values.grundy(size_of_heap(self.game, state)?).map(Verdict::from_grundy)
    }
}

impl<G: BoundedTakes> Solvers<'_, G> {
    /// Adds Grundy values by heap, and proved periods.
    #[doc(hidden)]
    pub fn bounded_takes(mut self) -> Self {
        let game = self.game;
        let rule = HeapRule::Bounded(game);
        self.heaps = Some(rule);
        let build =
            move |options: &Options| ByHeap { game, values: HeapValues::new(rule, options) };
        self.impartial().with(Listing::new(Method::Grundy, build))
    }
}
