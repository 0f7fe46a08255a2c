//! Grundy values of take-and-break games, by the sparse-space method.
//!
//! A heap has about `n / 2` ways to break, but most need no look. Sort the values into *rare* and
//! *common* by the parity of some of their bits. Two common values XOR to a rare one, so every
//! common option has a rare part, and the short list of rare heaps yields them all. A rare value
//! needs a search, but one ends at the first break that gives it, and one nearly always does.
//!
//! The sorting decides only the speed: the values are exact whichever is chosen.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::limits::error::Result;
use crate::limits::memory::Reservation;
use crate::limits::options::Options;
use crate::limits::progress::Progress;
use crate::rules::break_rule::BreakRule;

/// Heaps treated in parallel. The few breaks with a part inside the block are done afterwards.
const BLOCK: usize = 128;
/// Breaks that are marked outright, which finds most rare values without a search.
const HEAD: usize = 2 * BLOCK;

pub(super) struct SparseSpace<'g> {
    rule: &'g BreakRule,
    /// The takes that may leave no heap, one heap and two heaps.
    takes: [Vec<usize>; 3],
    sorting: Sorting,
    /// The heaps with a rare value, and that value, in rising order of heap.
    rare: Vec<(usize, u32)>,
    /// A power of two above every value, and so above every XOR of two.
    width: usize,
    next_sorting_at: usize,
    memory: Reservation,
}

/// Tells rare from common. Some games need the parity of the heap as one more bit.
#[derive(Clone, Copy, Default)]
struct Sorting {
    mask: u32,
    with_heap_parity: bool,
    rare_is_odd: bool,
}

impl Sorting {
    fn is_rare(self, heap: usize, value: u32) -> bool {
        let odd = (value & self.mask).count_ones() % 2 == 1;
        (odd != (self.with_heap_parity && heap % 2 == 1)) == self.rare_is_odd
    }
}

/// The options of one heap, as far as they are known.
#[derive(Clone, Default)]
struct Row {
    seen: Vec<bool>,
    /// The least value not seen.
    mex: usize,
    /// Whether a search has shown that no break into old heaps gives `mex`.
    searched: bool,
    effort: usize,
}

impl<'g> SparseSpace<'g> {
    pub(super) fn new(rule: &'g BreakRule, options: &Options) -> Self {
        Self {
            rule,
            takes: [1, 2, 4].map(|bit| rule.takes_with(bit)),
            sorting: Sorting::default(),
            rare: Vec::new(),
            width: 1,
            next_sorting_at: 0,
            memory: options.reservation(),
        }
    }

    /// Extends `values` to `count` heaps. Returns about how many options that examined.
    pub(super) fn extend(
        &mut self,
        values: &mut Vec<u32>,
        count: usize,
        options: &Options,
    ) -> Result<u64> {
        let mut rows = vec![Row::default(); BLOCK];
        while values.len() < count {
            let start = values.len();
            options.checkpoint(Progress::new(start as u64, "heaps").of(count as u64))?;
            if start >= self.next_sorting_at {
                self.choose_sorting(values)?;
            }
            let rows = &mut rows[..BLOCK.min(count - start)];
            rows.par_iter_mut().enumerate().with_min_len(8).for_each(|(at, row)| {
                self.mark_old_breaks(values, start + at, row);
                self.settle(values, start + at, row);
            });
            for (row, heap) in rows.iter_mut().zip(start..) {
                self.mark_the_rest(values, start, row);
                self.settle(&values[..start], heap, row);
                let value = row.mex as u32;
                if heap > 0 && self.sorting.is_rare(heap, value) {
                    self.memory.push(&mut self.rare, (heap, value))?;
                }
                values.push(value);
                if row.mex == self.width {
                    self.width *= 2;
                    break;
                }
            }
        }
        Ok(rows.iter().map(|row| row.effort as u64).sum())
    }

    /// Each way to leave two heaps of `heap`: their total, and the most that the smaller can be.
    fn totals(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let totals = self.takes[2].iter().filter_map(move |&take| heap.checked_sub(take));
        totals.map(|total| (total, self.rule.largest_small_part(total as u64) as usize))
    }

    /// Marks, among the breaks into two `old` heaps, the first few and all with a rare part.
    fn mark_old_breaks(&self, old: &[u32], heap: usize, row: &mut Row) {
        row.seen.clear();
        row.seen.resize(self.width, false);
        (row.mex, row.searched) = (0, false);
        let seen = &mut row.seen[..];
        for (total, half) in self.totals(heap) {
            for small in (total + 1).saturating_sub(old.len()).max(1)..=half.min(HEAD) {
                seen[(old[small] ^ old[total - small]) as usize] = true;
            }
            let first = self.rare.partition_point(|&(part, _)| part <= HEAD);
            let end = self.rare.partition_point(|&(part, _)| part + HEAD < total).max(first);
            let forbidden = if self.rule.unequal && total % 2 == 0 { total / 2 } else { 0 };
            for &(part, value) in &self.rare[first..end] {
                if part != forbidden {
                    seen[(value ^ old[total - part]) as usize] = true;
                }
            }
            row.effort += HEAD + end - first;
        }
    }

    /// Marks the moves of the next heap that leave at most one heap, or one of `start` or more.
    fn mark_the_rest(&self, values: &[u32], start: usize, row: &mut Row) {
        let heap = values.len();
        row.seen[0] |= self.takes[0].contains(&heap);
        for take in self.takes[1].iter().filter(|&&take| take < heap) {
            row.seen[values[heap - take] as usize] = true;
        }
        for (total, half) in self.totals(heap) {
            for small in 1..=half.min(total.saturating_sub(start)) {
                row.seen[(values[small] ^ values[total - small]) as usize] = true;
            }
        }
    }

    /// Raises `row.mex` until it is a value that no move marked so far, and no break into two
    /// `old` heaps, gives.
    fn settle(&self, old: &[u32], heap: usize, row: &mut Row) {
        while let Some(&seen) = row.seen.get(row.mex) {
            if !seen {
                let value = row.mex as u32;
                if row.searched
                    || !self.sorting.is_rare(heap, value)
                    || !self.search(old, heap, value, row)
                {
                    row.searched = true;
                    return;
                }
            }
            (row.mex, row.searched) = (row.mex + 1, false);
        }
    }

    /// Whether some break beyond the head gives `value`.
    fn search(&self, old: &[u32], heap: usize, value: u32, row: &mut Row) -> bool {
        const STRETCH: usize = 2048;
        (HEAD + 1..=heap / 2).step_by(STRETCH).any(|first| {
            self.totals(heap).filter(|&(_, half)| first <= half).any(|(total, half)| {
                let last = half.min(first + STRETCH - 1);
                row.effort += STRETCH / 16;
                any_xor(&old[first..=last], &old[total - last..=total - first], value)
            })
        })
    }

    /// Picks the sorting that leaves the fewest rare heaps.
    fn choose_sorting(&mut self, values: &[u32]) -> Result<()> {
        self.next_sorting_at = values.len() + values.len() / 2;
        // The Walsh-Hadamard transform of the histogram gives, for every mask at once, how many
        // more heaps are even under it than odd.
        let mut excess = vec![0i64; 2 * self.width];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            excess[value as usize + heap % 2 * self.width] += 1;
        }
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for at in (0..excess.len()).filter(|at| at & half == 0) {
                (excess[at], excess[at + half]) =
                    (excess[at] + excess[at + half], excess[at] - excess[at + half]);
            }
        }

        // With the heap's parity as a bit, the take's parity says which class two commons give.
        let odd_takes = self.takes[2].iter().filter(|&take| take % 2 == 1).count();
        let takes_agree = odd_takes == 0 || odd_takes == self.takes[2].len();
        let sortings = (0..self.width * if takes_agree { 2 } else { 1 }).map(|bits| {
            let with_heap_parity = bits >= self.width;
            let rare_is_odd = with_heap_parity && odd_takes > 0;
            let sorting =
                Sorting { mask: (bits % self.width) as u32, with_heap_parity, rare_is_odd };
            (if rare_is_odd { -excess[bits] } else { excess[bits] }, sorting)
        });
        self.sorting =
            sortings.min_by_key(|&(rare, _)| rare).map_or(self.sorting, |(_, sorting)| sorting);

        self.rare.clear();
        for (heap, &value) in values.iter().enumerate().skip(1) {
            if self.sorting.is_rare(heap, value) {
                self.memory.push(&mut self.rare, (heap, value))?;
            }
        }
        Ok(())
    }
}

/// Whether `value` is the XOR of an item of `rising` and its mirror image in `falling`.
#[multiversion(targets("x86_64+avx2"))]
fn any_xor(rising: &[u32], falling: &[u32], value: u32) -> bool {
    const RUN: usize = 128;
    let (rising_runs, rising_rest) = rising.as_chunks::<RUN>();
    let (falling_rest, falling_runs) = falling.as_rchunks::<RUN>();
    for (a, b) in rising_runs.iter().zip(falling_runs.iter().rev()) {
        // No early exit within a run, so that it vectorises.
        let mut hits = 0;
        for at in 0..RUN {
            hits += u32::from(a[at] ^ b[RUN - 1 - at] == value);
        }
        if hits > 0 {
            return true;
        }
    }
    rising_rest.iter().zip(falling_rest.iter().rev()).any(|(a, b)| a ^ b == value)
}
