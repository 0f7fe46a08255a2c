//! The game on the command line.

use optiplay_core::{About, Input, InputError, Layout, Notation, draw_heaps};

use crate::StoneGameIv;

impl Notation for StoneGameIv {
    const ABOUT: About = About::new(
        "stone-game-iv",
        "The players take turns taking a square number of stones (1, 4, 9, ...) from one heap. \
         Whoever cannot move loses. (LeetCode 1510)",
        "7",
    )
    .with_title("Stone Game IV")
    .with_aliases(&["1510", "stone-game-4", "subtract-a-square"]);

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }

    fn draw(&self, &heap: &u64) -> String {
        draw_heaps(&[heap])
    }

    fn layout(&self) -> Layout<'_, u64> {
        Layout::heap()
    }
}
