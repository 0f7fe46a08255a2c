//! The tier sweep: dynamic programming from the lowest tier up, keeping only the live tiers.

use std::collections::VecDeque;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::limits::error::{Error, Result};
use crate::limits::memory::Reservation;
use crate::limits::options::Options;
use crate::limits::progress::Progress;
use crate::rules::capability::Sweepable;
use crate::rules::game::Game;
use crate::rules::opaque_debug;
use crate::rules::value::{NO_RANK, Rank, Ranked, Value, back_up, end_rank};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::list::{Fit, Listing, Solvers};
use crate::solver::method::Method;

/// Values kept from the tiers nearest the question, to value moves and follow the line.
const KEPT: u64 = 1 << 21;
/// The least part of a tier worth handing to another thread.
const SHARE: usize = 1 << 14;

/// Solves a [`Sweepable`] game in memory proportional to its widest tier.
pub struct Sweep<'g, G: Game> {
    game: &'g G,
    options: Options,
    /// The top tiers of the last sweep, lowest first.
    rows: VecDeque<Row>,
    memory: Reservation,
}

/// The ranks of one tier's span.
#[derive(Default)]
struct Row {
    tier: usize,
    first: usize,
    ranks: Vec<Rank>,
}

/// Rules out overflow with no branch in the loop, which would keep it from being vectorised.
///
/// A value is a sum of the gains along one line and the score at its end. If each of those lies in
/// `-limit..limit`, and `limit` is small enough for the longest line, no sum can overflow.
#[derive(Clone, Copy)]
struct OverflowGuard {
    /// A power of two.
    limit: Rank,
    /// The OR of `number + limit` over the numbers seen. For a small number that sum lies in
    /// `0..2 * limit`, and any other sets a higher bit.
    bits_seen: Rank,
}

impl OverflowGuard {
    fn for_lines_of(moves: usize) -> Self {
        let numbers_in_a_sum = (moves as u128 + 1).next_power_of_two();
        Self { limit: ((1 << 61) / numbers_in_a_sum).max(1) as Rank, bits_seen: 0 }
    }

    #[inline(always)]
    fn note(&mut self, number: Rank) {
        self.bits_seen |= number.wrapping_add(self.limit);
    }

    fn all_were_small(self) -> bool {
        (0..2 * self.limit).contains(&self.bits_seen)
    }
}

/// How many states a sweep from `start` values, or `cap` if that is fewer.
fn states_swept<G: Sweepable>(game: &G, start: &G::State, cap: u64) -> u64 {
    let mut widths = (0..=game.tier(start)).map(|tier| game.span(start, tier).len().max(1) as u64);
    widths.try_fold(0, |sum, width| Some(sum + width).filter(|&sum| sum < cap)).unwrap_or(cap)
}

impl<'g, G: Sweepable> Sweep<'g, G> {
    /// A solver that has swept nothing yet.
    pub fn new(game: &'g G, options: &Options) -> Self {
        let (options, memory) = (options.clone(), options.reservation());
        Self { game, options, rows: VecDeque::new(), memory }
    }

    fn kept(&self, state: &G::State) -> Option<Rank> {
        look_up(self.game, &self.rows, state)
    }

    /// The lowest tier to keep when the sweep is done, with `memory` bytes to go round.
    fn lowest_kept(&self, start: &G::State, memory: u64) -> usize {
        let mut room = KEPT.min(memory / 32);
        let too_much = |&tier: &usize| {
            let cost = self.game.span(start, tier).len() + size_of::<Row>() / size_of::<Rank>();
            room.checked_sub(cost as u64).map(|left| room = left).is_none()
        };
        (0..=self.game.tier(start)).rev().find(too_much).map_or(0, |tier| tier + 1)
    }

    fn sweep(&mut self, start: &G::State) -> Result<()> {
        *self = Self::new(self.game, &self.options);
        let (top, lowest_kept) =
            (self.game.tier(start), self.lowest_kept(start, self.options.free_memory()));
        let mut guard = Some(OverflowGuard::for_lines_of(top));
        let (mut row, mut since_checkpoint) = (Row::default(), 0);

        for tier in 0..=top {
            let span = self.game.span(start, tier);
            (row.tier, row.first) = (tier, span.start);
            let more = span.len().saturating_sub(row.ranks.len());
            self.memory.make_room(&mut row.ranks, more)?;
            row.ranks.resize(span.len(), 0);
            self.fill(&mut row, &mut guard)?;

            since_checkpoint += span.len() + 1;
            if since_checkpoint > 1 << 16 {
                since_checkpoint = 0;
                self.options.checkpoint(Progress::new(tier as u64, "tiers").of(top as u64))?;
            }

            self.rows.push_back(std::mem::take(&mut row));
            let dead =
                |oldest: &mut Row| oldest.tier + G::REACH <= tier && oldest.tier < lowest_kept;
            if tier < top
                && let Some(oldest) = self.rows.pop_front_if(dead)
            {
                row = oldest;
            }
        }
        Ok(())
    }

    /// Fills a row by the vectorised loop. Once that has met a large number or a broken law, there
    /// is no `guard` any more, and the careful loop fills this row and all later ones.
    fn fill(&self, row: &mut Row, guard: &mut Option<OverflowGuard>) -> Result<()> {
        let (game, rows, tier, first) = (self.game, &self.rows, row.tier, row.first);
        if let Some(fresh) = *guard {
            let sound = if row.ranks.len() >= 2 * SHARE && self.options.threads() > 1 {
                let shares = row.ranks.par_chunks_mut(SHARE).enumerate();
                let fill =
                    |(at, share)| fill_quickly(game, rows, tier, first + at * SHARE, fresh, share);
                self.options.in_pool(|| Ok(shares.all(fill)))?
            } else {
                fill_quickly(game, rows, tier, first, fresh, &mut row.ranks)
            };
            if sound {
                return Ok(());
            }
            *guard = None;
        }
        for (rank, place) in row.ranks.iter_mut().zip(first..) {
            *rank = rank_carefully(game, rows, &game.state_at(tier, place))?;
        }
        Ok(())
    }
}

#[inline(always)]
fn look_up<G: Sweepable>(game: &G, rows: &VecDeque<Row>, state: &G::State) -> Option<Rank> {
    let row = rows.get(game.tier(state).checked_sub(rows.front()?.tier)?)?;
    row.ranks.get(game.place(state).checked_sub(row.first)?).copied()
}

/// The recurrence, with every check.
fn rank_carefully<G: Sweepable>(game: &G, rows: &VecDeque<Row>, state: &G::State) -> Result<Rank> {
    if let Some(value) = game.terminal(state) {
        return end_rank(value);
    }
    let mut best = None;
    for mv in game.moves(state) {
        let step = game.play(state, &mv);
        let next = look_up(game, rows, &step.next).ok_or_else(|| {
            Error::broken(game, state, "a move leaves the spans of the tiers within reach")
        })?;
        best = best.max(Some(back_up::<G::Value>(step.edge, next)?));
    }
    Ok(best.unwrap_or(G::Value::STUCK.rank()))
}

/// The recurrence with no branch on overflow, which the compiler can vectorise. Returns whether
/// the result is sound: every move stayed in the spans and every number was small.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn fill_quickly<G: Sweepable>(
    game: &G,
    rows: &VecDeque<Row>,
    tier: usize,
    first: usize,
    mut guard: OverflowGuard,
    ranks: &mut [Rank],
) -> bool {
    let (below_first, below) = rows.back().map_or((0, &[][..]), |row| (row.first, &row.ranks));

    for (offset, rank) in ranks.iter_mut().enumerate() {
        let state = game.state_at(tier, first + offset);
        if let Some(value) = game.terminal(&state) {
            *rank = value.rank();
            guard.note(*rank);
            continue;
        }
        let (mut best, mut stuck) = (NO_RANK, true);
        for mv in game.moves(&state) {
            let step = game.play(&state, &mv);
            let next = if game.tier(&step.next).wrapping_add(1) == tier {
                below.get(game.place(&step.next).wrapping_sub(below_first)).copied()
            } else {
                look_up(game, rows, &step.next)
            };
            let Some(next) = next else { return false };
            guard.note(step.edge.gain);
            (best, stuck) = (best.max(G::Value::back_up_wrapping(step.edge, next)), false);
        }
        *rank = if stuck { G::Value::STUCK.rank() } else { best };
    }
    !G::Value::IS_SCORE || guard.all_were_small()
}

impl<G: Sweepable> Solver<G> for Sweep<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if self.kept(state).is_none() {
            self.sweep(state)?;
        }
        let outside = || Error::broken(self.game, state, "the state lies outside its own span");
        self.kept(state).map(G::Value::verdict).ok_or_else(outside)
    }

    fn horizon(&self, state: &G::State) -> usize {
        // Not from the rows at hand, which depend on the questions before.
        match self.lowest_kept(state, self.options.budget()) {
            0 => usize::MAX,
            lowest => self.game.tier(state).saturating_sub(lowest) / G::REACH.max(1),
        }
    }
}

opaque_debug!(Sweep);

impl<G: Game> Solvers<'_, G> {
    /// Adds the tier sweep.
    pub fn sweep(mut self) -> Self
    where
        G: Sweepable,
    {
        /// About half a second of sweeping.
        const MANY_STATES: u64 = 1_000_000_000;
        let game = self.game;
        self.claims.tiered = Some(game);
        self.claims.sweepable = Some(game);
        let fit = |state: &_| match states_swept(game, state, MANY_STATES) {
            MANY_STATES => Fit::Slow,
            _ => Fit::Good,
        };
        self.with(Listing::new(Method::Sweep, |options| Sweep::new(game, options)).when(fit))
    }
}
