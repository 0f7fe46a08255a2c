//! Proving that Grundy values repeat for ever from the finitely many computed.

use crate::limits::{Options, Result};

/// A proved period: `G(n + period) = G(n)` for all `n >= preperiod`. Both are the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    preperiod: u64,
    period: u64,
}

impl Period {
    /// The first heap from which the values repeat.
    pub fn preperiod(&self) -> u64 {
        self.preperiod
    }

    /// The length of the repeating part.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The least period of a property that has this one. `agree` says whether two heaps share it.
    #[doc(hidden)]
    pub fn least_for(self, agree: &dyn Fn(u64, u64) -> bool) -> Self {
        let repeats = |heap: u64, period: u64| agree(heap, heap + period);
        let round = self.preperiod..self.preperiod + self.period;
        let mut divisors = (1..=self.period).filter(|&period| self.period.is_multiple_of(period));
        let period = divisors
            .find(|&period| round.clone().all(|heap| repeats(heap, period)))
            .unwrap_or(self.period);
        let preperiod =
            (0..self.preperiod).rfind(|&heap| !repeats(heap, period)).map_or(0, |heap| heap + 1);
        Self { preperiod, period }
    }

    /// The least heap that the period gives the same value as `heap`.
    pub fn reduce(&self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }
}

/// The result of looking for a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeriodSearch {
    pub(crate) proved: Option<Period>,
    pub(crate) searched: u64,
    pub(crate) theorem: Option<Theorem>,
}

impl PeriodSearch {
    /// The period, if one was proved. `None` claims nothing about larger heaps.
    pub fn proved(&self) -> Option<Period> {
        self.proved
    }

    /// The largest heap whose value was computed.
    pub fn searched(&self) -> u64 {
        self.searched
    }

    /// Whether a theorem applies to this game, so that a longer search might succeed.
    pub fn is_provable(&self) -> bool {
        self.theorem.is_some()
    }

    /// The fewest values that could prove a period. Some moves first show near that heap.
    #[doc(hidden)]
    pub fn least_needed(&self) -> Option<u64> {
        self.theorem.map(|theorem| theorem.values_needed(0, 1))
    }
}

/// How long a repeat must last to last for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Theorem {
    /// A value depends only on the `largest_take` before it, so one such window is enough.
    Window { largest_take: u64 },
    /// Guy and Smith: in an octal game, `G(n + p) = G(n)` for `n0 <= n < 2 n0 + p + largest_take`
    /// implies it for all `n >= n0`. The proof needs `n0 >= 1`, as a part of a heap is not empty.
    GuySmith { largest_take: u64 },
}

impl Theorem {
    /// How many values prove the given period.
    pub(super) fn values_needed(self, preperiod: u64, period: u64) -> u64 {
        match self {
            Self::Window { largest_take } => {
                (preperiod + period).saturating_add(largest_take.max(1))
            }
            Self::GuySmith { largest_take } => 2 * (preperiod.max(1) + period) + largest_take,
        }
    }

    /// The least period that `values` prove.
    ///
    /// The least period divides any other and has the same preperiod, so it is proved first.
    pub(super) fn prove(self, values: &[u32], options: &Options) -> Result<Option<Period>> {
        // The Z-algorithm on the reversed values: `repeats[p]` counts how many values at the end
        // equal the one `p` before.
        let count = values.len();
        let from_end = |at: usize| values[count - 1 - at];
        let mut memory = options.reservation();
        let mut repeats = memory.filled(0usize, count as u64)?;
        let (mut left, mut right) = (0, 0);
        for period in 1..count {
            if period.is_multiple_of(1 << 22) {
                options.check_limits()?;
            }
            let mut run =
                if period < right { repeats[period - left].min(right - period) } else { 0 };
            while period + run < count && from_end(run) == from_end(period + run) {
                run += 1;
            }
            repeats[period] = run;
            if period + run > right {
                (left, right) = (period, period + run);
            }
            let preperiod = (count - period - run) as u64;
            let period = period as u64;
            if self.values_needed(preperiod, period) <= count as u64 {
                return Ok(Some(Period { preperiod, period }));
            }
        }
        Ok(None)
    }
}
