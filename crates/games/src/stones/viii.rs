//! Stone Game VIII (LeetCode 1872).

use optiplay_core::{
    About, Game, Input, InputError, Notation, Picture, PictureCell, Score, Solvers, Step,
};

use super::row::Row;

/// Merge the first X stones, at least two, into one, and score its value. A state is how many of
/// the original stones the first stone now holds, and a move is X.
#[derive(Clone, Debug)]
pub struct StoneGameViii {
    model: StopOrGoOn,
}

impl StoneGameViii {
    /// The game on these piles.
    ///
    /// # Errors
    /// Their sizes add up to more than a score holds.
    pub fn new(piles: impl Into<Vec<Score>>) -> Result<Self, InputError> {
        Ok(Self { model: StopOrGoOn { row: Row::new(piles.into())? } })
    }

    /// The state before any move.
    pub fn opening(&self) -> usize {
        1
    }
}

impl Game for StoneGameViii {
    type State = usize;
    type Move = usize;
    type Value = Score;

    fn moves(&self, merged: &usize) -> impl IntoIterator<Item = usize> {
        2..=self.model.row.len() + 1 - merged
    }

    fn play(&self, merged: &usize, x: &usize) -> Step<Self> {
        Step::to(merged + x - 1).gain(self.model.row.sum(0..merged + x - 1))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).acyclic().smaller_model(&self.model, |merged| merged + 1, WHY)
    }

    fn show(&self, &merged: &usize) -> String {
        let row = &self.model.row;
        let merged = merged.min(row.len());
        if merged <= 1 {
            row.show(0..row.len())
        } else {
            format!("{} then {}", row.sum(0..merged), row.show(merged..row.len()))
        }
    }
}

const WHY: &str = "A merge always scores the sum of the original stones up to where it stops, however they were \
    merged before. So a move can be made one stone at a time: stop here and score, or go on to the next stone and \
    choose again. That is two moves a position in place of one for every stone left.";

/// The same game in small steps. A state is how many original stones the mover has gathered.
#[derive(Clone, Debug)]
struct StopOrGoOn {
    row: Row,
}

impl Game for StopOrGoOn {
    type State = usize;
    /// Whether to stop.
    type Move = bool;
    type Value = Score;

    fn moves(&self, &gathered: &usize) -> impl IntoIterator<Item = bool> {
        [true, false].into_iter().take((self.row.len() + 1).saturating_sub(gathered))
    }

    fn play(&self, &gathered: &usize, &stop: &bool) -> Step<Self> {
        let step = Step::to(gathered + 1);
        if stop { step.gain(self.row.sum(0..gathered)) } else { step.again() }
    }
}

impl Notation for StoneGameViii {
    const ABOUT: About = About::new(
        "stone-game-viii",
        "Merge the first X stones of the row, at least 2, into one stone of their total value, and score that \
         total. Play ends at one stone. The larger total wins. (LeetCode 1872)",
        "-1 2 -3 4 -5",
    ).with_title("Stone Game VIII")
    .with_aliases(&["1872", "stone-game-8"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.row()?)
    }

    fn start(&self, _: &dyn Input) -> Result<usize, InputError> {
        Ok(self.opening())
    }

    fn picture(&self, &merged: &usize) -> Option<Picture> {
        let row = &self.model.row;
        let value = |place| row.sum(if place + 1 == merged { 0 } else { place }..place + 1);
        Some(Picture::row(row.len(), |place| place + 1 >= merged, value))
    }

    /// The last stone merged.
    fn touches(&self, merged: &usize, x: &usize) -> Option<Vec<PictureCell>> {
        Some(vec![(0, merged + x - 2)])
    }
}
