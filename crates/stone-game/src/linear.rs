//! Tomasz Idziaszek's linear method, for rows too long to sweep.
//!
//! Where a pile `m` is at least as large as its neighbours `a` and `b`, whoever takes a neighbour
//! loses `m` to the opponent and then takes the other. So the three act as one pile `a - m + b`.
//! Once no such peak is left, the row falls and then rises, and taking the larger end is best.

use std::ops::Range;

use optiplay_core::{Error, Options, Progress, Result, Score, Shortcut, Verdict};

use crate::StoneGame;

/// Piles between two looks at the limits.
const STRETCH: usize = 1 << 16;

impl Shortcut for StoneGame {
    fn shortcut(&self, row: &Range<usize>, options: &Options) -> Result<Verdict> {
        // 128 bits hold any sum of piles, so only the answer can overflow.
        let mut valley = Vec::<i128>::new();
        let mut memory = options.reserve(0)?;
        let mut longest = 0;
        for (piles, done) in self.piles[row.clone()].chunks(STRETCH).zip((0..).step_by(STRETCH)) {
            options.checkpoint(Progress::new(done, "piles").of(row.len() as u64))?;
            piles.iter().for_each(|&pile| push_merging_peaks(&mut valley, pile.into()));
            memory.grow((valley.len().saturating_sub(longest) * size_of::<i128>()) as u64)?;
            longest = longest.max(valley.len());
        }
        let margin =
            Score::try_from(greedy_margin(&valley)).ok().filter(|&margin| margin != Score::MIN);
        margin.map(Verdict::from_score).ok_or(Error::Overflow)
    }

    fn cost(&self, row: &Range<usize>) -> u64 {
        row.len() as u64
    }
}

fn push_merging_peaks(valley: &mut Vec<i128>, mut b: i128) {
    while let [.., a, m] = valley[..]
        && m >= a
        && m >= b
    {
        valley.truncate(valley.len() - 2);
        b += a - m;
    }
    valley.push(b);
}

fn greedy_margin(mut row: &[i128]) -> i128 {
    let mut margin = 0;
    let mut sign = 1;
    while let (Some((left, without_left)), Some((right, without_right))) =
        (row.split_first(), row.split_last())
    {
        margin += sign * left.max(right);
        row = if left >= right { without_left } else { without_right };
        sign = -sign;
    }
    margin
}
