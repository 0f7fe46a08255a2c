//! A score game with extra turns: Dots and Boxes on a strip of boxes.
//!
//! Draw one side of a box. Closing a box scores a point and gives another turn.

use optiplay::{Game, Score, Step, solve};

struct DotsAndBoxes {
    boxes: u32,
}

impl DotsAndBoxes {
    /// Box `n` has sides `3n` (left), `3n + 1` (top), `3n + 2` (bottom) and `3n + 3` (right).
    fn closed(&self, drawn: u32) -> Score {
        (0..self.boxes).filter(|n| drawn >> (3 * n) & 0b1111 == 0b1111).count() as Score
    }
}

impl Game for DotsAndBoxes {
    /// The sides drawn, a bit each. Who closed which box does not matter to the rest of the game.
    type State = u32;
    type Move = u32;
    type Value = Score;

    fn moves(&self, &drawn: &u32) -> impl IntoIterator<Item = u32> {
        (0..=3 * self.boxes).filter(move |side| drawn >> side & 1 == 0)
    }

    fn play(&self, &drawn: &u32, side: &u32) -> Step<Self> {
        let next = drawn | 1 << side;
        let points = self.closed(next) - self.closed(drawn);
        Step::to(next).gain(points).again_if(points > 0)
    }
}

fn main() -> optiplay::Result<()> {
    for boxes in 1..=4 {
        let answer = solve(&DotsAndBoxes { boxes }, &0)?;
        println!("{boxes} boxes: {}, totals {:?}", answer.verdict(), answer.totals());
    }
    Ok(())
}
