//! The m,n,k game, which is tic-tac-toe on any board. It has draws, and no hint for the search:
//!
//! ```text
//! cargo run --release --example mnk -- solve :4,4,4 --outcome-only
//! ```

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Input, InputError, Notation, Outcome, Picture, Step};

/// The players mark squares in turn, and whoever first has `line` in a row wins.
pub(crate) struct Mnk {
    rows: u32,
    columns: u32,
    line: u32,
    /// Bit `8 * row + column`. The eighth column stays clear, so that no line wraps round.
    squares: u64,
}

/// The marks of the player to move, and of the other.
pub(crate) type Marks = [u64; 2];

impl Mnk {
    pub(crate) fn new(rows: u32, columns: u32, line: u32) -> Self {
        let squares = (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum();
        Self { rows, columns, line, squares }
    }

    fn has_line(&self, marks: u64) -> bool {
        let mut starts = [marks; 4];
        for _ in 1..self.line {
            for (starts, step) in starts.iter_mut().zip([1, 7, 8, 9]) {
                *starts &= *starts >> step;
            }
        }
        starts != [0; 4]
    }
}

impl Game for Mnk {
    type State = Marks;
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, [own, other]: &Marks) -> impl IntoIterator<Item = u32> {
        let mut empty = self.squares & !(own | other);
        std::iter::from_fn(move || {
            let square = (empty != 0).then(|| empty.trailing_zeros())?;
            empty ^= 1 << square;
            Some(square)
        })
    }

    fn play(&self, &[own, other]: &Marks, square: &u32) -> Step<Self> {
        Step::to([other, own | 1 << square])
    }

    fn terminal(&self, &[own, other]: &Marks) -> Option<Outcome> {
        if self.has_line(other) {
            return Some(Outcome::Loss);
        }
        (own | other == self.squares).then_some(Outcome::Draw)
    }

    /// The least of the board and its mirror images.
    fn canonical(&self, marks: Marks) -> Marks {
        let upside_down = |marks: u64| marks.swap_bytes() >> (64 - 8 * self.rows);
        let turned = |marks: u64| marks.reverse_bits() >> (72 - 8 * self.rows - self.columns);
        let half_turn = marks.map(turned);
        marks.min(marks.map(upside_down)).min(half_turn).min(half_turn.map(upside_down))
    }

    fn show(&self, &[own, other]: &Marks) -> String {
        let [x, o] =
            if own.count_ones() == other.count_ones() { [own, other] } else { [other, own] };
        let mark =
            |square: u32| ['.', 'X', 'O'][(x >> square & 1 | (o >> square & 1) << 1) as usize];
        let row = |row| (0..self.columns).map(|column| mark(8 * row + column)).collect::<String>();
        (0..self.rows).map(row).collect::<Vec<_>>().join("/")
    }

    fn show_move(&self, _: &Marks, square: &u32) -> String {
        format!("{}{}", char::from(b'a' + (square % 8) as u8), square / 8 + 1)
    }
}

impl Notation for Mnk {
    const ABOUT: About = About::new(
        "mnk",
        "Mark a square of an m by n board. Whoever first has k in a row wins.",
        "",
    )
    .with_default_rules("3,3,3");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [rows @ 1..=8, columns @ 1..=7, line @ 1..=8] => {
                Ok(Self::new(rows as u32, columns as u32, line as u32))
            }
            _ => Err(InputError::new("give at most 8 rows, 7 columns and a line, as in mnk:4,4,3")),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Marks, InputError> {
        Ok([0, 0])
    }

    fn picture(&self, marks: &Marks) -> Option<Picture> {
        Some(Picture::grid(&self.show(marks)).with_row_labels(1..).with_column_labels('a'..))
    }
}

fn main() -> ExitCode {
    Cli::new("mnk").game::<Mnk>().run()
}
