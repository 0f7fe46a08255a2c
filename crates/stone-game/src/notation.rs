//! Making a game, from code or from the command line.

use std::ops::Range;

use optiplay_core::{About, Input, InputError, Layout, Notation, Picture, Score};

use crate::StoneGame;

impl StoneGame {
    /// The game on these piles.
    pub fn new(piles: impl Into<Vec<Score>>) -> Self {
        let piles = piles.into();
        let largest = piles.iter().map(|pile| pile.unsigned_abs()).max().unwrap_or(0);
        let small_piles: Option<_> = piles.iter().map(|&pile| i16::try_from(pile).ok()).collect();
        Self { piles, largest, small_piles: small_piles.unwrap_or_default() }
    }

    /// The state before any move.
    pub fn opening(&self) -> Range<usize> {
        0..self.piles.len()
    }
}

impl Notation for StoneGame {
    const ABOUT: About = About::new(
        "stone-game",
        "Piles of stones lie in a row. The players take turns taking the whole pile at the left or \
         the right end. The larger total wins. (LeetCode 877)",
        "5 3 4 5",
    )
    .with_title("Stone Game")
    .with_aliases(&["877", "stone-game-i"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        input.row().map(Self::new)
    }

    fn start(&self, _: &dyn Input) -> Result<Range<usize>, InputError> {
        Ok(self.opening())
    }

    fn layout(&self) -> Layout<'_, Range<usize>> {
        Layout::intervals(Range::clone, Range::clone)
    }

    fn picture(&self, row: &Range<usize>) -> Option<Picture> {
        Some(Picture::piles(&self.piles, row.clone()))
    }
}
