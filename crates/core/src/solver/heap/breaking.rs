//! Grundy values of take-and-break games, by the sparse-space method.
//!
//! ```text
//! G(heap) = mex { G(a) XOR G(b) }    over the ways to leave two heaps a and b, or one, or none
//! ```
//!
//! A heap has about `heap / 2` ways to break, but most need no look. Sort the values into *rare*
//! and *common*, as [`Rarity`] does, so that two common values XOR to a rare one. Then:
//!
//! - Every break that gives a common value has a rare part. The list of rare heaps is short, and
//!   going through it finds all the common values among the options.
//! - Whether a rare value is among the options takes a search. That ends at the first break that
//!   gives it, and nearly always one does.
//!
//! The sorting decides only the speed: the values are exact whichever is chosen.
//!
//! Heaps are valued a block at a time. A heap is *old* if it lies below the block. Breaks into two
//! old heaps are marked for the whole block in parallel, and the few other moves heap by heap.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::limits::{Options, Progress, Reservation, Result};
use crate::rules::BreakRule;
use crate::solver::heap::rarity::Rarity;

/// How many heaps a block has.
const BLOCK: usize = 128;
/// Breaks whose smaller part is at most this are all marked, which finds most rare values without
/// a search.
const SMALL_PART: usize = 2 * BLOCK;

pub(super) struct SparseSpace<'g> {
    rule: &'g BreakRule,
    takes_leaving_none: Vec<usize>,
    takes_leaving_one: Vec<usize>,
    takes_leaving_two: Vec<usize>,
    rarity: Rarity,
    /// The heaps with a rare value, and that value, in rising order of heap.
    rare_heaps: Vec<(usize, u32)>,
    /// The heap at which the rarity is chosen anew.
    next_choice_at: usize,
    /// A power of two above every value, and so above every XOR of two.
    width: usize,
    memory: Reservation,
}

/// The values of one heap's options, as far as they are known.
#[derive(Clone, Default)]
struct OptionValues {
    seen: Vec<bool>,
    /// Every smaller value is known to be among them.
    mex: usize,
    /// Whether it is certain that no break into old heaps gives `mex`.
    old_breaks_miss_mex: bool,
    /// About how many options have been examined.
    effort: usize,
}

impl<'g> SparseSpace<'g> {
    pub(super) fn new(rule: &'g BreakRule, options: &Options) -> Self {
        Self {
            rule,
            takes_leaving_none: rule.takes_with(1),
            takes_leaving_one: rule.takes_with(2),
            takes_leaving_two: rule.takes_with(4),
            rarity: Rarity::default(),
            rare_heaps: Vec::new(),
            next_choice_at: 0,
            width: 1,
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
        let mut block = vec![OptionValues::default(); BLOCK];
        while values.len() < count {
            let start = values.len();
            options.checkpoint(Progress::new(start as u64, "heaps").of(count as u64))?;
            if start >= self.next_choice_at {
                self.choose_rarity(values)?;
            }
            let block = &mut block[..BLOCK.min(count - start)];
            block.par_iter_mut().enumerate().with_min_len(8).for_each(|(at, known)| {
                self.mark_old_breaks(values, start + at, known);
                self.raise_mex(values, start + at, known);
            });
            for (known, heap) in block.iter_mut().zip(start..) {
                self.mark_other_moves(values, start, known);
                self.raise_mex(&values[..start], heap, known);
                values.push(known.mex as u32);
                self.note_if_rare(heap, known.mex as u32)?;
                if known.mex == self.width {
                    // The rest of the block has no room to mark this value, so it starts again.
                    self.width *= 2;
                    break;
                }
            }
        }
        Ok(block.iter().map(|known| known.effort as u64).sum())
    }

    /// For each take that breaks `heap`: what is left in all, and the most that the smaller of the
    /// two parts can be.
    fn breaks(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let totals = self.takes_leaving_two.iter().filter_map(move |&take| heap.checked_sub(take));
        totals.map(|total| (total, self.rule.largest_small_part(total as u64) as usize))
    }

    /// Marks, among the breaks into two `old` heaps, those with a small part or a rare one.
    fn mark_old_breaks(&self, old: &[u32], heap: usize, known: &mut OptionValues) {
        known.seen.clear();
        known.seen.resize(self.width, false);
        (known.mex, known.old_breaks_miss_mex) = (0, false);
        let seen = &mut known.seen[..];
        for (total, most) in self.breaks(heap) {
            // With a smaller part than this, the larger one is not old.
            let least = (total + 1).saturating_sub(old.len()).max(1);
            for small in least..=most.min(SMALL_PART) {
                seen[(old[small] ^ old[total - small]) as usize] = true;
            }

            // The rare heaps that can be a part with neither part small.
            let first = self.rare_heaps.partition_point(|&(part, _)| part <= SMALL_PART);
            let end = self.rare_heaps.partition_point(|&(part, _)| part + SMALL_PART < total);
            let rare_parts = &self.rare_heaps[first..end.max(first)];
            // No part is 0, so that forbids nothing.
            let forbidden = if self.rule.unequal && total % 2 == 0 { total / 2 } else { 0 };
            for &(part, value) in rare_parts {
                if part != forbidden {
                    seen[(value ^ old[total - part]) as usize] = true;
                }
            }
            known.effort += SMALL_PART + rare_parts.len();
        }
    }

    /// Marks the moves of the next heap that leave no heap, one heap, or a part that is not old.
    /// The block begins at heap `start`.
    fn mark_other_moves(&self, values: &[u32], start: usize, known: &mut OptionValues) {
        let heap = values.len();
        known.seen[0] |= self.takes_leaving_none.contains(&heap);
        for take in self.takes_leaving_one.iter().filter(|&&take| take < heap) {
            known.seen[values[heap - take] as usize] = true;
        }
        for (total, most) in self.breaks(heap) {
            for small in 1..=most.min(total.saturating_sub(start)) {
                known.seen[(values[small] ^ values[total - small]) as usize] = true;
            }
        }
    }

    /// Raises the mex until it is a value that no move marked so far, and no break into two `old`
    /// heaps, gives.
    fn raise_mex(&self, old: &[u32], heap: usize, known: &mut OptionValues) {
        while let Some(&marked) = known.seen.get(known.mex) {
            let value = known.mex as u32;
            // An old break that gives a common value would have been marked.
            let needs_search = || !known.old_breaks_miss_mex && self.rarity.is_rare(heap, value);
            let is_option = marked || (needs_search() && self.search(old, heap, value, known));
            known.old_breaks_miss_mex = !is_option;
            if !is_option {
                return;
            }
            known.mex += 1;
        }
    }

    /// Whether some break with no small part gives `value`.
    fn search(&self, old: &[u32], heap: usize, value: u32, known: &mut OptionValues) -> bool {
        /// The takes have turns of this many breaks, since any of them may give the value soon.
        const STRETCH: usize = 2048;
        (SMALL_PART + 1..=heap / 2).step_by(STRETCH).any(|first| {
            self.breaks(heap).filter(|&(_, most)| first <= most).any(|(total, most)| {
                let last = most.min(first + STRETCH - 1);
                known.effort += STRETCH / 16; // vector instructions make these cheap
                any_xor(&old[first..=last], &old[total - last..=total - first], value)
            })
        })
    }

    fn choose_rarity(&mut self, values: &[u32]) -> Result<()> {
        self.next_choice_at = values.len() + values.len() / 2;
        self.rarity = Rarity::best_for(values, self.width, &self.takes_leaving_two);
        self.rare_heaps.clear();
        values.iter().enumerate().try_for_each(|(heap, &value)| self.note_if_rare(heap, value))
    }

    fn note_if_rare(&mut self, heap: usize, value: u32) -> Result<()> {
        if heap > 0 && self.rarity.is_rare(heap, value) {
            self.memory.push(&mut self.rare_heaps, (heap, value))?;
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
