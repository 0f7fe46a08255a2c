//! The rules. A state is the range of piles still in the row.

use std::ops::Range;

use optiplay_core::{Game, Score, Solvers, Step, show_piles};

/// A row of piles, of any sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoneGame {
    pub(crate) piles: Vec<Score>,
    /// The size of the pile that is furthest from 0.
    pub(crate) largest: u64,
    /// The same piles for the sweep, or none if they do not all fit.
    pub(crate) small_piles: Vec<i16>,
}

/// The end from which a pile is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The first pile left.
    Left,
    /// The last pile left.
    Right,
}

impl Game for StoneGame {
    type State = Range<usize>;
    type Move = End;
    type Value = Score;

    #[inline]
    fn moves(&self, _: &Range<usize>) -> impl IntoIterator<Item = End> {
        [End::Left, End::Right]
    }

    #[inline]
    fn play(&self, row: &Range<usize>, end: &End) -> Step<Self> {
        match end {
            End::Left => Step::to(row.start + 1..row.end).gain(self.piles[row.start]),
            End::Right => Step::to(row.start..row.end - 1).gain(self.piles[row.end - 1]),
        }
    }

    #[inline]
    fn terminal(&self, row: &Range<usize>) -> Option<Score> {
        (row.start == row.end).then_some(0)
    }

    fn pot(&self, row: &Range<usize>) -> Option<i128> {
        Some(self.piles[row.clone()].iter().copied().map(i128::from).sum())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).sweep().shortcut()
    }

    fn show(&self, row: &Range<usize>) -> String {
        show_piles(&self.piles, row.clone())
    }

    fn show_move(&self, _: &Range<usize>, end: &End) -> String {
        format!("{end:?}").to_lowercase()
    }
}
