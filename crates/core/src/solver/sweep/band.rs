//! Sweeping hundreds of tiers at once, in tiles.
//!
//! A tier takes microseconds, which is too little to share among threads. So a band of tiers is
//! cut into tiles, each holding some thousand places of the top tier and all that they depend on:
//!
//! ```text
//! top tier     [  tile 1  ][  tile 2  ][  tile 3  ]
//!              [  tile 1   [] tile 2   [] tile 3    ]     lower tiers overlap a little,
//! known tier   [  tile 1   [ ] tile 2  [ ] tile 3    ]    and that part is filled twice
//! ```
//!
//! A tile needs nothing from another, fits the processor's cache, and works in 32 bits if the
//! numbers allow. Its outline is only a guess, from the spans of its two corners. But every move is
//! tested, and if one leaves the tile, the sweep goes on tier by tier.

use std::ops::Range;
use std::sync::OnceLock;

use crate::limits::{Options, Result};
use crate::rules::{Utility, Value};
use crate::solver::sweep::rows::{Row, Rows};
use crate::storage::Lane;

/// About how many places of the top tier a tile holds.
const TILE: usize = 1 << 13;

/// Fills a run of places of a tier, from the first given. Returns whether the result is sound.
type Fill<'a, L> = &'a (dyn Fn(&Rows<L>, usize, usize, &mut [L]) -> bool + Sync);

pub(super) struct Band<'a> {
    /// The tiers to fill.
    pub(super) tiers: Range<usize>,
    /// The most tiers that a move goes down.
    pub(super) reach: usize,
    /// The places of a tier that the question needs.
    pub(super) span: &'a (dyn Fn(usize) -> Range<usize> + Sync),
    /// The places of a tier, the second number, that one place of the top tier needs.
    pub(super) span_below: &'a (dyn Fn(usize, usize) -> Range<usize> + Sync),
}

impl Band<'_> {
    /// The band's top tiers, as many as are within reach, from the tiers `below` it. `None` if the
    /// tiles do not serve.
    pub(super) fn sweep<V: Value, L: Lane>(
        &self,
        fill: Fill<'_, L>,
        below: &Rows,
        options: &Options,
    ) -> Result<Option<Rows>> {
        let top = (self.span)(self.tiers.end - 1);
        // A tile that is narrower than the band is high would be mostly overlap.
        let most = top.len().div_ceil(2 * self.tiers.len());
        let count = top.len().div_ceil(TILE).next_multiple_of(options.threads()).min(most);
        let edge = |tile: usize| top.start + top.len() * tile / count;
        let tiles: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        let _memory = options.reserve(self.bytes())?;
        options.share_out(count, &|tile| {
            let rows = self.sweep_tile::<V, L>(fill, edge(tile)..edge(tile + 1), below);
            tiles[tile].get_or_init(|| rows);
            options.check_limits()
        })?;
        let tiles: Option<Vec<_>> = tiles.into_iter().map(|tile| tile.into_inner()?).collect();
        let kept = self.tiers.end - self.reach..self.tiers.end;
        Ok(tiles.and_then(|tiles| kept.map(|tier| self.join::<V, L>(&tiles, tier)).collect()))
    }

    /// The tiles and the joined rows, if no tile is more than twice as wide as its share.
    fn bytes(&self) -> u64 {
        let widest = (self.span)(self.tiers.start).len().max((self.span)(self.tiers.end - 1).len());
        (widest as u64).saturating_mul(24 * (self.reach as u64 + 1))
    }

    /// The places of a tier that belong to the tile with these `corners` in the top tier.
    fn window(&self, corners: &Range<usize>, tier: usize) -> Range<usize> {
        let top = (self.span)(self.tiers.end - 1);
        let span = (self.span)(tier);
        let [left, right] = [corners.start, corners.end - 1].map(|at| (self.span_below)(at, tier));
        let start = if corners.start == top.start { 0 } else { left.start.min(right.start) };
        let end = if corners.end == top.end { usize::MAX } else { left.end.max(right.end) };
        let start = start.clamp(span.start, span.end.max(span.start));
        start..end.min(span.end).max(start)
    }

    fn sweep_tile<V: Value, L: Lane>(
        &self,
        fill: Fill<'_, L>,
        corners: Range<usize>,
        below: &Rows,
    ) -> Option<Rows<L>> {
        let window =
            |tier| Some(self.window(&corners, tier)).filter(|it| it.len() <= 2 * corners.len());
        let mut rows = Rows::new();
        for row in below.iter().skip(below.len().saturating_sub(self.reach)) {
            let places = window(row.tier)?;
            let utilities = row.utilities.get(places.start - row.first..places.end - row.first)?;
            let utilities =
                utilities.iter().map(|&utility| narrow::<V, L>(utility)).collect::<Option<_>>()?;
            rows.push_back(Row { tier: row.tier, first: places.start, utilities });
        }
        let mut utilities = Vec::new();
        for tier in self.tiers.clone() {
            let places = window(tier)?;
            utilities.resize(places.len(), L::default());
            if !fill(&rows, tier, places.start, &mut utilities) {
                return None;
            }
            rows.push_back(Row { tier, first: places.start, utilities });
            let spare = if rows.len() > self.reach { rows.pop_front() } else { None };
            utilities = spare.map(|row| row.utilities).unwrap_or_default();
        }
        Some(rows)
    }

    /// One whole tier from the tiles' pieces, unless they leave a gap.
    fn join<V: Value, L: Lane>(&self, tiles: &[Rows<L>], tier: usize) -> Option<Row> {
        let span = (self.span)(tier);
        let mut row = Row { tier, first: span.start, utilities: Vec::with_capacity(span.len()) };
        for piece in tiles.iter().flatten().filter(|piece| piece.tier == tier) {
            let overlap = row.places().end.checked_sub(piece.first)?;
            row.utilities
                .extend(piece.utilities.iter().skip(overlap).map(|utility| utility.widen::<V>()));
        }
        (row.utilities.len() == span.len()).then_some(row)
    }
}

/// A utility in the lane, if that leaves room for what a band can add to it.
fn narrow<V: Value, L: Lane>(utility: Utility) -> Option<L> {
    let has_room = |&narrow: &L| match Into::<Utility>::into(narrow).abs() {
        score if V::IS_SCORE => score < L::MAX / 2,
        outcome => outcome == 0 || outcome > L::WON / 2,
    };
    L::narrow::<V>(utility).filter(has_room)
}
