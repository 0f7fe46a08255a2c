//! The tier sweep: dynamic programming from the lowest tier up, keeping only the live tiers.

mod band;
mod rows;

use std::ops::Range;

use rayon::prelude::*;

use crate::limits::{Error, Options, Progress, Reservation, Result};
use crate::rules::{Game, HasUtility, Sweepable, Utility, Verdict, opaque_debug};
use crate::solver::sweep::band::Band;
use crate::solver::sweep::rows::{
    OverflowGuard, Row, Rows, fill_quickly, look_up, utility_carefully,
};
use crate::solver::{Fit, Listing, Method, Solver, Solvers};
use crate::storage::Lane;

/// Values kept from the tiers nearest the question, to value moves and follow the line.
const KEPT: u64 = 1 << 21;
/// The least part of a tier worth handing to another thread.
const SHARE: usize = 1 << 14;
/// The most tiers in a band. It has at most an eighth as many as a tier has places.
const BAND: usize = 511;

/// Solves a [`Sweepable`] game in memory proportional to its widest tier.
pub struct Sweep<'g, G: Game> {
    game: &'g G,
    options: Options,
    /// The top tiers of the last sweep, lowest first.
    rows: Rows,
    memory: Reservation,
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
        Self { game, options, rows: Rows::new(), memory }
    }

    fn kept(&self, state: &G::State) -> Option<Utility> {
        look_up(self.game, &self.rows, state)
    }

    /// The lowest tier to keep when the sweep is done, with `memory` bytes to go round.
    fn lowest_kept(&self, start: &G::State, memory: u64) -> usize {
        let mut room = KEPT.min(memory / 32);
        let too_much = |&tier: &usize| {
            let cost = self.game.span(start, tier).len() + size_of::<Row>() / size_of::<Utility>();
            room.checked_sub(cost as u64).map(|left| room = left).is_none()
        };
        (0..=self.game.tier(start)).rev().find(too_much).map_or(0, |tier| tier + 1)
    }

    fn sweep(&mut self, start: &G::State) -> Result<()> {
        *self = Self::new(self.game, &self.options);
        let top = self.game.tier(start);
        let lowest_kept = self.lowest_kept(start, self.options.free_memory());
        let mut guard = Some(OverflowGuard::for_lines_of::<Utility>(top));
        let mut row = Row::default();
        let mut since_checkpoint = 0;
        // Each way that fails is dropped.
        let mut ways = &[Self::sweep_band::<i32>, Self::sweep_band::<i64>][..];

        let mut tier = 0;
        while tier <= top {
            let width = self.game.span(start, tier).len();
            let height = BAND.min(width / 8).min(lowest_kept.saturating_sub(tier));
            if let (Some(guard), [sweep_band, others @ ..]) = (guard, ways)
                && tier > 0
                && height > G::REACH
            {
                match sweep_band(self, start, tier..tier + height, guard)? {
                    true => tier += height,
                    false => ways = others,
                }
                self.options.checkpoint(Progress::new(tier as u64, "tiers").of(top as u64))?;
                continue;
            }
            let span = self.game.span(start, tier);
            (row.tier, row.first) = (tier, span.start);
            let more = span.len().saturating_sub(row.utilities.len());
            self.memory.make_room(&mut row.utilities, more)?;
            row.utilities.resize(span.len(), 0);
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
            tier += 1;
        }
        Ok(())
    }

    /// Fills several tiers in tiles, and returns whether that has worked.
    fn sweep_band<L: Lane>(
        &mut self,
        start: &G::State,
        tiers: Range<usize>,
        guard: OverflowGuard,
    ) -> Result<bool> {
        let game = self.game;
        let top = tiers.end - 1;
        let guard = guard.and(OverflowGuard::for_lines_of::<L>(tiers.len()));
        let band = Band {
            tiers,
            reach: G::REACH,
            span: &|tier| game.span(start, tier),
            span_below: &|place, tier| game.span(&game.state_at(top, place), tier),
        };
        let fill = |rows: &Rows<L>, tier, first, utilities: &mut [L]| {
            fill_quickly(game, rows, tier, first, guard, utilities)
        };
        let rows = match band.sweep::<G::Value, L>(&fill, &self.rows, &self.options) {
            Ok(Some(rows)) => rows,
            Ok(None) | Err(Error::Memory { .. }) => return Ok(false),
            Err(error) => return Err(error),
        };
        let places =
            |rows: &Rows| rows.iter().map(|row| row.utilities.capacity() as u64).sum::<u64>();
        self.memory.shrink(size_of::<Utility>() as u64 * places(&self.rows));
        self.rows = rows;
        self.memory.grow_by::<Utility>(places(&self.rows)).map(|()| true)
    }

    /// Fills a row by the vectorised loop. Once that has met a large number or a broken law, there
    /// is no `guard` any more, and the careful loop fills this row and all later ones.
    fn fill(&self, row: &mut Row, guard: &mut Option<OverflowGuard>) -> Result<()> {
        let game = self.game;
        let rows = &self.rows;
        let tier = row.tier;
        let first = row.first;
        if let Some(fresh) = *guard {
            let sound = if row.utilities.len() >= 2 * SHARE && self.options.threads() > 1 {
                let shares = row.utilities.par_chunks_mut(SHARE).enumerate();
                let fill =
                    |(at, share)| fill_quickly(game, rows, tier, first + at * SHARE, fresh, share);
                self.options.in_pool(|| Ok(shares.all(fill)))?
            } else {
                fill_quickly(game, rows, tier, first, fresh, &mut row.utilities)
            };
            if sound {
                return Ok(());
            }
            *guard = None;
        }
        for (utility, place) in row.utilities.iter_mut().zip(first..) {
            *utility = utility_carefully(game, rows, &game.state_at(tier, place))?;
        }
        Ok(())
    }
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
