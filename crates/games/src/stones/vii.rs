//! Stone Game VII (LeetCode 1690).

use std::ops::Range;

use optiplay_core::{
    About, Game, Input, InputError, Layout, Notation, Picture, Score, Solvers, Step, Sweepable,
    Tiered,
};

use super::row::Row;

/// Remove the stone at either end, and score the sum of the rest. A state is the range of stones
/// left, and a move is `"left"` or `"right"`.
#[derive(Clone, Debug)]
pub struct StoneGameVii {
    row: Row,
}

impl StoneGameVii {
    /// The game on these piles.
    ///
    /// # Errors
    /// Their sizes add up to more than a score holds.
    pub fn new(piles: impl Into<Vec<Score>>) -> Result<Self, InputError> {
        Ok(Self { row: Row::new(piles.into())? })
    }

    /// The state before any move.
    pub fn opening(&self) -> Range<usize> {
        0..self.row.len()
    }
}

impl Game for StoneGameVii {
    type State = Range<usize>;
    type Move = &'static str;
    type Value = Score;

    #[inline]
    fn moves(&self, _: &Range<usize>) -> impl IntoIterator<Item = &'static str> {
        ["left", "right"]
    }

    #[inline]
    fn play(&self, stones: &Range<usize>, &end: &&'static str) -> Step<Self> {
        let rest =
            if end == "left" { stones.start + 1..stones.end } else { stones.start..stones.end - 1 };
        Step::to(rest.clone()).gain(self.row.sum(rest))
    }

    #[inline]
    fn terminal(&self, stones: &Range<usize>) -> Option<Score> {
        (stones.start == stones.end).then_some(0)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).sweep()
    }

    fn show(&self, stones: &Range<usize>) -> String {
        self.row.show(stones.clone())
    }

    fn show_move(&self, _: &Range<usize>, end: &&'static str) -> String {
        end.to_string()
    }
}

impl Tiered for StoneGameVii {
    #[inline]
    fn tier(&self, stones: &Range<usize>) -> usize {
        stones.end - stones.start
    }
}

impl Sweepable for StoneGameVii {
    #[inline]
    fn place(&self, stones: &Range<usize>) -> usize {
        stones.start
    }

    #[inline]
    fn state_at(&self, length: usize, start: usize) -> Range<usize> {
        start..start + length
    }

    fn span(&self, whole: &Range<usize>, length: usize) -> Range<usize> {
        whole.start..whole.end - length + 1
    }
}

impl Notation for StoneGameVii {
    const ABOUT: About = About::new(
        "stone-game-vii",
        "Remove the stone at the left or the right end of the row, and score the sum of the stones that remain. \
         The larger total wins. (LeetCode 1690)",
        "5 3 1 4 2",
    ).with_title("Stone Game VII")
    .with_aliases(&["1690", "stone-game-7"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.row()?)
    }

    fn start(&self, _: &dyn Input) -> Result<Range<usize>, InputError> {
        Ok(self.opening())
    }

    fn layout(&self) -> Layout<'_, Range<usize>> {
        Layout::intervals(Range::clone, Range::clone)
    }

    fn picture(&self, stones: &Range<usize>) -> Option<Picture> {
        Some(self.row.picture(stones.clone()))
    }
}
