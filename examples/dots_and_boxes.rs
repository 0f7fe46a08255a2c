//! Points, extra turns, and an index that buys an array:
//!
//! ```text
//! cargo run --release --example dots_and_boxes -- solve :3x3
//! cargo run --release --example dots_and_boxes -- solve :3x3 --solver minimax
//! ```

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Indexed, Input, InputError, Notation, Score, Solvers, Step};

/// A state has a bit for each line that is still to be drawn. A move is the number of a line.
pub(crate) struct DotsAndBoxes {
    lines: u32,
    /// For each line, the sides of the two boxes beside it. Off the board, all bits.
    boxes: [[u32; 2]; 32],
}

impl DotsAndBoxes {
    /// The flat lines are numbered first, then the upright ones. There must be fewer than 32.
    pub(crate) fn new(rows: u32, columns: u32) -> Self {
        let flat = (rows + 1) * columns;
        let mut boxes = [[u32::MAX; 2]; 32];
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |it| (row, it))) {
            let top = row * columns + column;
            let left = flat + row * (columns + 1) + column;
            let sides = [top, top + columns, left, left + 1];
            for (place, line) in sides.into_iter().enumerate() {
                boxes[line as usize][place % 2] = sides.iter().map(|side| 1 << side).sum();
            }
        }
        Self { lines: flat + rows * (columns + 1), boxes }
    }

    pub(crate) fn opening(&self) -> u32 {
        (1 << self.lines) - 1
    }
}

impl Game for DotsAndBoxes {
    type State = u32;
    type Move = u32;
    type Value = Score;

    #[inline]
    fn moves(&self, &(mut undrawn): &u32) -> impl IntoIterator<Item = u32> {
        std::iter::from_fn(move || {
            let line = (undrawn != 0).then(|| undrawn.trailing_zeros())?;
            undrawn &= undrawn - 1;
            Some(line)
        })
    }

    #[inline]
    fn play(&self, undrawn: &u32, &line: &u32) -> Step<Self> {
        let next = undrawn ^ 1 << line;
        // The top bit is no line, so a box off the board is never closed.
        let is_closed = |sides: u32| Score::from((next | 1 << 31) & sides == 0);
        let [one, other] = self.boxes[line as usize % 32].map(is_closed);
        Step::to(next).gain(one + other).again_if(one + other > 0)
    }

    /// Every move lowers the index, so one loop can fill the array.
    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).array_in_order(1 << self.lines)
    }

    fn show(&self, undrawn: &u32) -> String {
        (0..self.lines).map(|line| if undrawn >> line & 1 == 1 { '.' } else { '#' }).collect()
    }
}

impl Indexed for DotsAndBoxes {
    #[inline]
    fn index(&self, &undrawn: &u32) -> u64 {
        undrawn.into()
    }

    #[inline]
    fn state(&self, index: u64) -> u32 {
        index as u32
    }
}

impl Notation for DotsAndBoxes {
    const ABOUT: About = About::new(
        "dots-and-boxes",
        "Draw a line between two dots. Closing a box scores it and gives another turn.",
        "",
    )
    .with_default_rules("2x2");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [rows @ 1..=10, columns @ 1..=10] if 2 * rows * columns + rows + columns < 32 => {
                Ok(Self::new(rows as u32, columns as u32))
            }
            _ => {
                Err(InputError::new("give the boxes, as in :3x4, with fewer than 32 lines in all"))
            }
        }
    }

    fn start(&self, _: &dyn Input) -> Result<u32, InputError> {
        Ok(self.opening())
    }
}

fn main() -> ExitCode {
    Cli::new("dots_and_boxes").game::<DotsAndBoxes>().run()
}
