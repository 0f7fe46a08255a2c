//! Stone Game III (LeetCode 1406).

use optiplay_core::{About, Game, Input, InputError, Notation, Picture, PictureCell, Score, Step};

use super::row::Row;

/// Take the first one, two or three piles. A state is the number of piles taken.
#[derive(Clone, Debug)]
pub struct StoneGameIii {
    row: Row,
}

impl StoneGameIii {
    /// The game on these piles.
    ///
    /// # Errors
    /// Their sizes add up to more than a score holds.
    pub fn new(piles: impl Into<Vec<Score>>) -> Result<Self, InputError> {
        Ok(Self { row: Row::new(piles.into())? })
    }

    /// The state before any move.
    pub fn opening(&self) -> usize {
        0
    }
}

impl Game for StoneGameIii {
    type State = usize;
    type Move = usize;
    type Value = Score;

    fn moves(&self, taken: &usize) -> impl IntoIterator<Item = usize> {
        1..=(self.row.len() - taken).min(3)
    }

    fn play(&self, &taken: &usize, count: &usize) -> Step<Self> {
        Step::to(taken + count).gain(self.row.sum(taken..taken + count))
    }

    fn pot(&self, &taken: &usize) -> Option<i128> {
        Some(self.row.sum(taken..self.row.len()).into())
    }

    fn show(&self, &taken: &usize) -> String {
        self.row.show(taken..self.row.len())
    }
}

impl Notation for StoneGameIii {
    const ABOUT: About = About::new(
        "stone-game-iii",
        "Take the first 1, 2 or 3 piles of the row. The larger total wins. (LeetCode 1406)",
        "1 2 3 7",
    )
    .with_title("Stone Game III")
    .with_aliases(&["1406", "stone-game-3"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.row()?)
    }

    fn start(&self, _: &dyn Input) -> Result<usize, InputError> {
        Ok(self.opening())
    }

    fn picture(&self, &taken: &usize) -> Option<Picture> {
        Some(self.row.picture(taken..self.row.len()))
    }

    /// The last pile taken.
    fn touches(&self, taken: &usize, count: &usize) -> Option<Vec<PictureCell>> {
        Some(vec![(0, taken + count - 1)])
    }
}
