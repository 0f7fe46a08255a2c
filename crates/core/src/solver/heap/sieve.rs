//! The losing heaps of a subtraction game, by a sieve.
//!
//! A heap is won exactly when it is a losing heap plus a take. So each losing heap marks the
//! heaps above it, and one that nothing has marked is the next to lose.
//!
//! The sieve works a cache-sized block at a time. Losing heaps of a crowded residue class mark
//! in bulk (see `sieve_classes`); the stragglers mark one bit at a time.

use std::collections::VecDeque;

use crate::limits::{Options, Progress, Reservation, Result};
use crate::rules::{Outcome, Subtractive, TakeSet, Verdict};
use crate::solver::Solver;
use crate::solver::heap::sieve_classes::Classes;
use crate::storage::Bits;

/// The heaps up to some size that the player to move loses.
#[derive(Debug)]
pub struct LosingHeaps {
    losing: Bits,
    /// Heaps below this were sieved.
    limit: u64,
    _memory: Reservation,
}

impl LosingHeaps {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.losing.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The heaps, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.losing.iter()
    }
}

/// A losing heap that marks on its own, and the first take that it has not used yet.
struct Straggler {
    heap: usize,
    next_take: usize,
}

impl Straggler {
    /// Marks what it reaches in the block `start..end`.
    #[inline(always)]
    fn mark(&mut self, takes: &[usize], start: usize, end: usize, won: &mut Bits) {
        let heap = self.heap;
        let before = self.next_take;
        let reached = takes[before..].iter().take_while(|&&take| take < end - heap);
        self.next_take += reached.map(|take| won.insert((heap + take - start) as u64)).count();
    }
}

/// Sieves the heaps below `limit`.
pub(crate) fn sieve(set: &dyn TakeSet, limit: u64, options: &Options) -> Result<LosingHeaps> {
    let mut memory = options.reservation();
    let mut losing = Bits::new(&mut memory, limit)?;
    let mut scratch = options.reservation();
    let takes = set.up_to(limit.saturating_sub(1), &mut scratch)?;

    // A much smaller run shows which classes are crowded.
    let mut classes = if limit < 1 << 19 {
        Classes::none()
    } else {
        let trial = sieve(set, (limit / 16).min(1 << 23), options)?;
        Classes::new(trial.iter(), trial.limit, &takes, limit, options)?
    };
    let length = classes.block_length();
    let mut won = Bits::new(&mut scratch, length as u64)?;
    let mut survivors = won.clone();
    let mut stragglers = VecDeque::<Straggler>::new();

    let mut sieve_block = |start: usize| {
        let end = (start + length).min(limit as usize);
        options.checkpoint(Progress::new(start as u64, "heaps").of(limit))?;
        won.words.fill(0);
        while stragglers.pop_front_if(|oldest| oldest.next_take == takes.len()).is_some() {}
        classes.find_survivors(start, &mut survivors, || {
            stragglers
                .iter_mut()
                .for_each(|straggler| straggler.mark(&takes, start, end, &mut won));
        });

        for offset in survivors.iter().take_while(|&offset| start + (offset as usize) < end) {
            if won.contains(offset) {
                continue;
            }
            let mut loser = Straggler { heap: start + offset as usize, next_take: 0 };
            losing.insert(loser.heap as u64);
            loser.mark(&takes, start, end, &mut won);
            if !classes.admit(loser.heap) && loser.next_take < takes.len() {
                if stragglers.len() == stragglers.capacity() {
                    scratch.grow_by::<Straggler>(stragglers.len() as u64)?;
                }
                stragglers.push_back(loser);
            }
        }
        Ok(())
    };
    let mut starts = (0..limit as usize).step_by(length);
    if limit < 1 << 19 {
        starts.try_for_each(sieve_block)?;
    } else {
        options.in_pool(|| starts.try_for_each(&mut sieve_block))?;
    }
    Ok(LosingHeaps { losing, limit, _memory: memory })
}

/// Answers questions from a sieve, which it makes anew when they outgrow it.
pub(crate) struct Sieve<'g, G> {
    game: &'g G,
    options: Options,
    sieved: Option<LosingHeaps>,
}

impl<'g, G> Sieve<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self { game, options: options.clone(), sieved: None }
    }
}

impl<G: Subtractive> Solver<G> for Sieve<'_, G> {
    fn verdict(&mut self, &heap: &u64) -> Result<Verdict> {
        let sieved = match &self.sieved {
            Some(sieved) if heap < sieved.limit => sieved,
            _ => {
                // Doubling keeps a rising batch from sieving once for each line.
                let doubled = self.sieved.take().map_or(0, |old| 2 * old.limit);
                let limit = doubled
                    .min(4 * self.options.free_memory().min(1 << 60))
                    .max(heap.saturating_add(1));
                self.sieved.insert(sieve(self.game, limit, &self.options)?)
            }
        };
        let lost = sieved.losing.contains(heap);
        Ok(Verdict::from_outcome(if lost { Outcome::Loss } else { Outcome::Win }))
    }
}
