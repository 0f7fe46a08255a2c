//! Filling one tier from those below it.

use std::collections::VecDeque;
use std::ops::Range;

use multiversion::multiversion;

use crate::limits::{Error, Result};
use crate::rules::{HasUtility, Sweepable, Utility, Value, back_up, end_utility};
use crate::storage::Lane;

/// The utilities of a run of places in one tier.
#[derive(Default)]
pub(super) struct Row<L = Utility> {
    pub(super) tier: usize,
    pub(super) first: usize,
    pub(super) utilities: Vec<L>,
}

impl<L> Row<L> {
    pub(super) fn places(&self) -> Range<usize> {
        self.first..self.first + self.utilities.len()
    }
}

/// Consecutive tiers, lowest first.
pub(super) type Rows<L = Utility> = VecDeque<Row<L>>;

/// Rules out overflow with no branch in the loop, which would keep it from being vectorised.
///
/// A value is a sum of the gains along one line and the score at its end. If each of those lies in
/// `-limit..limit`, and `limit` is small enough for the longest line, no sum can overflow.
#[derive(Clone, Copy)]
pub(super) struct OverflowGuard {
    /// A power of two.
    limit: Utility,
    /// The OR of `number + limit` over the numbers seen. For a small number that sum lies in
    /// `0..2 * limit`, and any other sets a higher bit.
    bits_seen: Utility,
}

impl OverflowGuard {
    /// Keeps every sum within a quarter of the lane's range.
    pub(super) fn for_lines_of<L: Lane>(moves: usize) -> Self {
        let numbers_in_a_sum = (moves as u128 + 1).next_power_of_two();
        Self {
            limit: ((L::MAX as u128 / 4 + 1) / numbers_in_a_sum).max(1) as Utility,
            bits_seen: 0,
        }
    }

    /// The stricter of two.
    pub(super) fn and(self, other: Self) -> Self {
        Self { limit: self.limit.min(other.limit), bits_seen: 0 }
    }

    #[inline(always)]
    fn note(&mut self, number: Utility) {
        self.bits_seen |= number.wrapping_add(self.limit);
    }

    fn all_were_small(self) -> bool {
        (0..2 * self.limit).contains(&self.bits_seen)
    }
}

#[inline(always)]
pub(super) fn look_up<G: Sweepable, L: Lane>(
    game: &G,
    rows: &Rows<L>,
    state: &G::State,
) -> Option<L> {
    let row = rows.get(game.tier(state).checked_sub(rows.front()?.tier)?)?;
    row.utilities.get(game.place(state).checked_sub(row.first)?).copied()
}

/// The recurrence, with every check.
pub(super) fn utility_carefully<G: Sweepable>(
    game: &G,
    rows: &Rows,
    state: &G::State,
) -> Result<Utility> {
    if let Some(value) = game.terminal(state) {
        return end_utility(value);
    }
    let mut best = None;
    for mv in game.moves(state) {
        let step = game.play(state, &mv);
        let next = look_up(game, rows, &step.next).ok_or_else(|| {
            Error::broken(game, state, "a move leaves the spans of the tiers within reach")
        })?;
        best = best.max(Some(back_up::<G::Value>(step.edge, next)?));
    }
    Ok(best.unwrap_or(G::Value::STUCK.utility()))
}

/// The recurrence with no branch on overflow, which the compiler can vectorise. Returns whether
/// the result is sound: every move stayed in the spans and every number was small.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub(super) fn fill_quickly<G: Sweepable, L: Lane>(
    game: &G,
    rows: &Rows<L>,
    tier: usize,
    first: usize,
    mut guard: OverflowGuard,
    utilities: &mut [L],
) -> bool {
    let (below_first, below) = rows.back().map_or((0, &[][..]), |row| (row.first, &row.utilities));
    let largest_gain = game.largest_gain();
    let is_narrow = size_of::<L>() < size_of::<Utility>();
    let limit = if is_narrow { guard.limit.min(1 << 15) } else { guard.limit };
    if largest_gain.is_some_and(|largest| largest >= limit as u64) {
        return false;
    }
    // A score that does not fit the lane does not pass the guard either.
    let of_end = |value: G::Value| L::narrow::<G::Value>(value.utility()).unwrap_or_default();

    for (offset, utility) in utilities.iter_mut().enumerate() {
        let state = game.state_at(tier, first + offset);
        if let Some(value) = game.terminal(&state) {
            *utility = of_end(value);
            guard.note(value.utility());
            continue;
        }
        let mut best = L::MIN;
        let mut stuck = true;
        for mv in game.moves(&state) {
            let mut step = game.play(&state, &mv);
            if is_narrow && largest_gain.is_some() {
                step.edge.gain = game.small_gain(&state, &mv).map_or(step.edge.gain, Into::into);
            }
            let next = if game.tier(&step.next).wrapping_add(1) == tier {
                below.get(game.place(&step.next).wrapping_sub(below_first)).copied()
            } else {
                look_up(game, rows, &step.next)
            };
            let Some(next) = next else { return false };
            if largest_gain.is_none() {
                guard.note(step.edge.gain);
            }
            let worth = L::truncate(G::Value::back_up_wrapping(step.edge, next.into()));
            (best, stuck) = (best.max(worth), false);
        }
        *utility = if stuck { of_end(G::Value::STUCK) } else { best };
    }
    !G::Value::IS_SCORE || guard.all_were_small()
}
