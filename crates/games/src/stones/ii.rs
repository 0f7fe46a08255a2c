//! Stone Game II (LeetCode 1140).

use optiplay_core::{About, Game, Input, InputError, Notation, Picture, PictureCell, Score, Step};

use super::row::Row;

/// Take the first X piles, for any X up to 2M; then M becomes at least X. A state is the number of
/// piles taken, and M.
#[derive(Clone, Debug)]
pub struct StoneGameIi {
    row: Row,
}

impl StoneGameIi {
    /// The game on these piles.
    ///
    /// # Errors
    /// Their sizes add up to more than a score holds.
    pub fn new(piles: impl Into<Vec<Score>>) -> Result<Self, InputError> {
        Ok(Self { row: Row::new(piles.into())? })
    }

    /// The state before any move.
    pub fn opening(&self) -> (usize, usize) {
        (0, 1)
    }
}

impl Game for StoneGameIi {
    type State = (usize, usize);
    type Move = usize;
    type Value = Score;

    fn moves(&self, &(taken, m): &(usize, usize)) -> impl IntoIterator<Item = usize> {
        1..=(2 * m).min(self.row.len() - taken)
    }

    fn play(&self, &(taken, m): &(usize, usize), &x: &usize) -> Step<Self> {
        Step::to((taken + x, m.max(x))).gain(self.row.sum(taken..taken + x))
    }

    fn pot(&self, &(taken, _): &(usize, usize)) -> Option<i128> {
        Some(self.row.sum(taken..self.row.len()).into())
    }

    fn show(&self, &(taken, m): &(usize, usize)) -> String {
        format!("{} M={m}", self.row.show(taken..self.row.len()))
    }
}

impl Notation for StoneGameIi {
    const ABOUT: About = About::new(
        "stone-game-ii",
        "Take the first X piles of the row, for any X from 1 to 2M. M starts at 1 and then becomes the largest X \
         so far. The larger total wins. (LeetCode 1140)",
        "2 7 9 4 4",
    ).with_title("Stone Game II")
    .with_aliases(&["1140", "stone-game-2"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.row()?)
    }

    fn start(&self, _: &dyn Input) -> Result<(usize, usize), InputError> {
        Ok(self.opening())
    }

    fn picture(&self, &(taken, m): &(usize, usize)) -> Option<Picture> {
        let caption = format!("M = {m}: take up to {}.", 2 * m);
        Some(self.row.picture(taken..self.row.len()).with_caption(caption))
    }

    /// The last pile taken.
    fn touches(&self, (taken, _): &(usize, usize), x: &usize) -> Option<Vec<PictureCell>> {
        Some(vec![(0, taken + x - 1)])
    }
}
