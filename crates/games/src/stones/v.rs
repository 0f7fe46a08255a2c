//! Stone Game V (LeetCode 1563).

use std::ops::Range;

use optiplay_core::{
    About, Game, Input, InputError, Layout, Notation, Objective, Picture, PictureCell, Score, Step,
};

use super::row::Row;

/// Cut the row in two, and score and keep the part with the smaller sum. It is a game for one
/// player. A state is the range of piles left, and a move is the
/// range kept.
#[derive(Clone, Debug)]
pub struct StoneGameV {
    row: Row,
}

impl StoneGameV {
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

impl Game for StoneGameV {
    type State = Range<usize>;
    type Move = Range<usize>;
    type Value = Score;
    const OBJECTIVE: Objective = Objective::Solitaire;

    fn moves(
        &self,
        &Range { start, end }: &Range<usize>,
    ) -> impl IntoIterator<Item = Range<usize>> {
        (start + 1..end).flat_map(move |cut| {
            let (left, right) = (self.row.sum(start..cut), self.row.sum(cut..end));
            (left <= right)
                .then_some(start..cut)
                .into_iter()
                .chain((right <= left).then_some(cut..end))
        })
    }

    fn play(&self, _: &Range<usize>, kept: &Range<usize>) -> Step<Self> {
        Step::to(kept.clone()).gain(self.row.sum(kept.clone()))
    }

    fn show(&self, piles: &Range<usize>) -> String {
        self.row.show(piles.clone())
    }

    fn show_move(&self, piles: &Range<usize>, kept: &Range<usize>) -> String {
        format!("{}:{}", if kept.start == piles.start { "left" } else { "right" }, kept.len())
    }
}

impl Notation for StoneGameV {
    const ABOUT: About = About::new(
        "stone-game-v",
        "One player cuts the row in two, scores the part with the smaller sum (either, if they are equal) and goes \
         on with that part until one pile is left. The move left:3 keeps the first 3 piles. (LeetCode 1563)",
        "6 2 3 4 5 5",
    ).with_title("Stone Game V")
    .with_aliases(&["1563", "stone-game-5"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.row()?)
    }

    fn start(&self, _: &dyn Input) -> Result<Range<usize>, InputError> {
        Ok(self.opening())
    }

    fn layout(&self) -> Layout<'_, Range<usize>> {
        Layout::intervals(Range::clone, Range::clone)
    }

    fn picture(&self, piles: &Range<usize>) -> Option<Picture> {
        Some(self.row.picture(piles.clone()))
    }

    /// The pile that is kept beside the cut.
    fn touches(&self, piles: &Range<usize>, kept: &Range<usize>) -> Option<Vec<PictureCell>> {
        Some(vec![(0, if kept.start == piles.start { kept.end - 1 } else { kept.start })])
    }
}
