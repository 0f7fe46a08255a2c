//! The Grundy value of every heap up to some size, and beyond it by a proved period.

use crate::limits::{Error, Options, Reservation, Result};
use crate::rules::{BreakRule, HeapRule, TakeSet};
use crate::solver::heap::bounded::TakesAbove;
use crate::solver::heap::breaking::SparseSpace;
use crate::solver::heap::period::{Period, PeriodSearch, Theorem};

/// Options examined before an open-ended search for a period gives up: some tens of seconds.
const EFFORT: u64 = 15_000_000_000;
/// Heaps examined before it gives up.
const FARTHEST: u64 = 1 << 27;
/// How far to look by default where no theorem could prove a period anyway.
const GLANCE: u64 = 10_000;

pub(crate) struct HeapValues<'g> {
    rule: Rule<'g>,
    theorem: Option<Theorem>,
    values: Vec<u32>,
    period: Option<Period>,
    /// The value of a lost heap. In misère play of a subtraction game it is 1, as Ferguson showed.
    losing_value: u32,
    effort: u64,
    options: Options,
    memory: Reservation,
}

enum Rule<'g> {
    Subtract(&'g dyn TakeSet),
    Break(SparseSpace<'g>),
    Bounded(TakesAbove<'g>),
}

impl<'g> HeapValues<'g> {
    pub(crate) fn new(rule: HeapRule<'g>, options: &Options) -> Self {
        let losing_value = u32::from(matches!(rule, HeapRule::SubtractInMisere(_)));
        let (rule, theorem) = match rule {
            HeapRule::Subtract(takes) | HeapRule::SubtractInMisere(takes) => {
                let theorem = takes.largest().map(|largest_take| Theorem::Window { largest_take });
                (Rule::Subtract(takes), theorem)
            }
            HeapRule::Bounded(rule) => {
                // The heap of just the largest take has moves of its own, so the window is one longer.
                let theorem = Theorem::Window { largest_take: rule.largest().saturating_add(1) };
                (Rule::Bounded(TakesAbove::new(rule)), Some(theorem))
            }
            HeapRule::Break(rule) => {
                let theorem = Theorem::GuySmith { largest_take: rule.largest_take() as u64 };
                (Rule::Break(SparseSpace::new(rule, options)), (!rule.unequal).then_some(theorem))
            }
        };
        Self {
            rule,
            theorem,
            values: Vec::new(),
            period: None,
            losing_value,
            effort: 0,
            options: options.clone(),
            memory: options.reservation(),
        }
    }

    pub(crate) fn grundy(&mut self, heap: u64) -> Result<u64> {
        if let Rule::Bounded(takes) = &mut self.rule {
            takes.confirm(heap)?;
        }
        if self.period.is_none() && heap >= self.count() {
            // A little beyond the question, so that a rising batch takes few rounds.
            let goal = heap.saturating_add(1).max(self.next_stop());
            let whole_table =
                self.options.reserve((goal - self.count()).saturating_mul(4)).map(drop);
            let may_prove = self.theorem.is_some_and(|it| it.values_needed(0, 1) <= FARTHEST);
            match whole_table {
                Ok(()) => self.search(goal, u64::MAX)?,
                Err(_) if may_prove => self.search(FARTHEST, EFFORT)?,
                Err(refusal) => return Err(refusal),
            }
        }
        let place = self.period.map_or(heap, |period| period.reduce(heap));
        match usize::try_from(place).ok().and_then(|place| self.values.get(place)) {
            Some(&value) => Ok(value.into()),
            None => Err(Error::TooLarge(format!(
                "heap {heap} is too large to tabulate, and the values up to heap {} prove no period",
                self.count() - 1
            ))),
        }
    }

    /// An option of `heap` whose two heaps XOR to `value`.
    pub(crate) fn option_with_value(
        &mut self,
        rule: &BreakRule,
        heap: u64,
        value: u64,
    ) -> Result<Option<[u64; 2]>> {
        // Past one whole period, the smaller heap of a break brings nothing new.
        let smallest = self.period.map_or(u64::MAX, |period| period.preperiod() + period.period());
        for [small, large] in rule.options_up_to(heap, smallest) {
            if self.grundy(small)? ^ self.grundy(large)? == value {
                return Ok(Some([small, large]));
            }
        }
        Ok(None)
    }

    /// Looks for a period among heaps `0..=to`, or as far as a fixed effort goes.
    pub(crate) fn period(&mut self, to: Option<u64>) -> Result<PeriodSearch> {
        match (to, self.theorem) {
            (None, Some(_)) => self.search(FARTHEST, EFFORT)?,
            (to, _) => self.search(to.unwrap_or(GLANCE).saturating_add(1), u64::MAX)?,
        }
        let of_outcomes = |period: Period| {
            let is_lost = |heap| self.values[period.reduce(heap) as usize] == self.losing_value;
            period.least_for(&|one, other| is_lost(one) == is_lost(other))
        };
        Ok(PeriodSearch {
            proved: if self.losing_value == 0 { self.period } else { self.period.map(of_outcomes) },
            searched: self.count() - 1,
            theorem: self.theorem,
        })
    }

    /// How many of the heaps `0..=to` are lost, unless the sieve is likely to tell that sooner.
    pub(crate) fn count_losing(&mut self, to: u64) -> Result<Option<u64>> {
        const SIEVABLE: u64 = 1 << 32;
        if self.theorem.is_none() {
            return Ok(None);
        }
        let has_sieve = matches!(self.rule, Rule::Subtract(_)) && self.losing_value == 0;
        let effort = if has_sieve && to < SIEVABLE { to / 8 + (1 << 20) } else { EFFORT };
        self.search(FARTHEST.min(to.saturating_add(1)), effort)?;
        if self.period.is_none() && self.count() <= to {
            return Ok(None);
        }
        let lost = self.histogram(to)?.get(self.losing_value as usize).copied().unwrap_or(0);
        Ok(lost.try_into().ok())
    }

    pub(crate) fn histograms(&mut self, bounds: &[u64]) -> Result<Vec<Vec<u128>>> {
        bounds.iter().map(|&to| self.histogram(to)).collect()
    }

    /// How many of the heaps `0..=to` have each value.
    fn histogram(&mut self, to: u64) -> Result<Vec<u128>> {
        self.grundy(to)?;
        let largest = self.values.iter().max().map_or(0, |&value| u64::from(value));
        let mut counts = self.memory.filled(0, largest + 1)?;
        let end = self.period.map_or(self.count(), |period| period.preperiod() + period.period());
        for (heap, &value) in (0..end).zip(&self.values).take_while(|&(heap, _)| heap <= to) {
            let repeating = self.period.filter(|period| heap >= period.preperiod());
            let repeats = repeating.map_or(0, |period| (to - heap) / period.period());
            counts[value as usize] += 1 + u128::from(repeats);
        }
        Ok(counts)
    }

    fn count(&self) -> u64 {
        self.values.len() as u64
    }

    fn next_stop(&self) -> u64 {
        self.count() + self.count() / 12 + 256
    }

    /// Computes `goal` values, or fewer if they prove a period or `effort` is spent.
    fn search(&mut self, goal: u64, effort: u64) -> Result<()> {
        while self.period.is_none() && self.count() < goal && self.effort < effort {
            let stop = if self.theorem.is_some() { goal.min(self.next_stop()) } else { goal };
            let more = usize::try_from(stop - self.count()).unwrap_or(usize::MAX);
            self.memory.make_room(&mut self.values, more)?;
            let values = &mut self.values;
            let stop = stop as usize;
            let options = &self.options;
            self.effort += match &mut self.rule {
                Rule::Subtract(set) => {
                    let mut memory = options.reservation();
                    let takes = set.up_to(stop as u64 - 1, &mut memory)?;
                    options.in_pool(|| super::subtraction::extend(&takes, values, stop, options))
                }
                Rule::Break(space) => options.in_pool(|| space.extend(values, stop, options)),
                Rule::Bounded(takes) => takes.extend(values, stop, options),
            }?;
            if let Some(theorem) = self.theorem {
                self.period = theorem.prove(values, options)?;
            }
        }
        Ok(())
    }
}
