//! How many positions plain recursion visits, beside how many a memo does.

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Error, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::subject::Subject;
use crate::walk::{Reachable, reachable};

const POSITIONS: usize = 50_000;

/// A count that may outgrow any integer.
#[derive(Clone, Copy)]
struct Count {
    exact: Option<u64>,
    log10: f64,
}

impl Count {
    fn of(number: usize) -> Self {
        Self { exact: Some(number as u64), log10: (number as f64).log10() }
    }

    fn plus(self, other: Self) -> Self {
        let (high, low) = (self.log10.max(other.log10), self.log10.min(other.log10));
        let exact = self.exact.zip(other.exact).and_then(|(a, b)| a.checked_add(b));
        Self { exact, log10: high + (1.0 + 10f64.powf(low - high)).log10() }
    }

    fn in_words(self) -> String {
        let Some(exact) = self.exact else {
            let digits = (10f64.powf(self.log10.fract()) * 10.0).floor() / 10.0;
            let power = self.log10.trunc();
            return format!("about {digits:.1} × 10^{power}");
        };
        let digits = exact.to_string();
        digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
    }
}

/// The size of the game tree: a call for the position, and all the calls under each move.
fn calls(game: &Reachable, start: Position) -> Count {
    let mut calls = FxHashMap::default();
    for &id in &game.order {
        calls.insert(
            id,
            game.successors[&id].iter().fold(Count::of(1), |sum, next| sum.plus(calls[next])),
        );
    }
    calls[&start]
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Effort {
    /// Whether a later position is counted, as the start is too large.
    is_later: bool,
    /// None where plain recursion goes round a cycle.
    pub(crate) plain: Option<String>,
    pub(crate) memo: String,
}

impl Effort {
    /// The comparison for `start` or, if that is too large to count, for `later`.
    pub(crate) fn of(
        subject: &mut Subject<'_>,
        start: Position,
        later: Option<Position>,
    ) -> Result<Option<Self>> {
        for id in [start].into_iter().chain(later) {
            let counted = subject.game.scope(|game| reachable(game, id, POSITIONS, 40 * POSITIONS));
            let game = match counted {
                Ok(Some(game)) => game,
                Ok(None) | Err(Error::Memory { .. }) => continue,
                Err(error) => return Err(error),
            };
            return Ok(Some(Self {
                is_later: id != start,
                plain: (!game.cyclic).then(|| calls(&game, id).in_words()),
                memo: Count::of(game.order.len()).in_words(),
            }));
        }
        Ok(None)
    }
}
