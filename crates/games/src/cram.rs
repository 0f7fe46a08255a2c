//! Cram.

use optiplay_core::{About, Game, Impartial, Input, InputError, Notation, Outcome, Solvers, Step};

use crate::board::{draw_grid, from_one, ones, show_grid, two_sizes};

/// Place dominoes on a board, either way round, until none fits. A move is the two squares
/// covered, as bits `row * columns + column`.
#[derive(Clone, Copy, Debug)]
pub struct Cram {
    rows: u32,
    columns: u32,
    first_column: u64,
    last_column: u64,
}

/// The squares of a [`Cram`] board that are not covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EmptySquares(u64);

impl Cram {
    /// A board of this size.
    ///
    /// # Errors
    /// A side is 0 or more than 63, or there are more than 64 squares.
    pub fn new(rows: u32, columns: u32) -> Result<Self, InputError> {
        if !(1..=64).contains(&rows.saturating_mul(columns)) || rows.max(columns) > 63 {
            return Err(InputError::new(
                "cram holds boards of 1 to 64 squares, with sides of at most 63",
            ));
        }
        let first_column = (0..rows).map(|row| 1 << (row * columns)).sum();
        Ok(Self { rows, columns, first_column, last_column: first_column << (columns - 1) })
    }

    /// The board before any domino.
    pub fn empty_board(&self) -> EmptySquares {
        EmptySquares(u64::MAX >> (64 - self.rows * self.columns))
    }

    #[inline]
    fn neighbours(&self, squares: u64) -> u64 {
        let sideways = (squares & !self.last_column) << 1 | (squares & !self.first_column) >> 1;
        sideways | squares << self.columns | squares >> self.columns
    }
}

impl Game for Cram {
    type State = EmptySquares;
    type Move = u64;
    type Value = Outcome;

    #[inline]
    fn moves(&self, &EmptySquares(empty): &EmptySquares) -> impl IntoIterator<Item = u64> {
        let across = ones(empty & (empty >> 1) & !self.last_column).map(|square| 0b11 << square);
        let down =
            ones(empty & (empty >> self.columns)).map(|square| (1 | 1 << self.columns) << square);
        across.chain(down)
    }

    #[inline]
    fn play(&self, empty: &EmptySquares, domino: &u64) -> Step<Self> {
        Step::to(EmptySquares(empty.0 & !domino))
    }

    /// The least of the four reflections, each pushed into the top left corner.
    #[inline]
    fn canonical(&self, EmptySquares(empty): EmptySquares) -> EmptySquares {
        let row_mask = (1 << self.columns) - 1;
        let (mut upside_down, mut used_columns, mut height) = (0, 0, 0);
        let mut rest = empty;
        while rest != 0 {
            let row = rest & row_mask;
            used_columns |= row;
            upside_down = upside_down << self.columns | row;
            height += u32::from(used_columns != 0);
            rest >>= self.columns;
        }
        if empty == 0 {
            return EmptySquares(0);
        }
        let blank_rows = (empty.trailing_zeros() - used_columns.trailing_zeros()) / self.columns;
        let (shift, width) = (blank_rows * self.columns, used_columns.ilog2() + 1);
        // Turning by half a circle reverses the bits of the bounding box.
        let spare = 64 - (height - 1) * self.columns - width;
        let least = |board: u64| {
            (board >> used_columns.trailing_zeros()).min(board.reverse_bits() >> spare)
        };
        EmptySquares(least(empty >> shift).min(least(upside_down)))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).grundy_search()
    }

    fn show(&self, empty: &EmptySquares) -> String {
        show_grid(self.rows, self.columns, |row, column| {
            if empty.0 >> (row * self.columns + column) & 1 == 1 { '.' } else { '#' }
        })
    }

    fn show_move(&self, _: &EmptySquares, domino: &u64) -> String {
        let square = domino.trailing_zeros();
        let way = if domino >> square == 1 | 1 << self.columns { 'v' } else { 'h' };
        format!("r{}c{}{way}", square / self.columns + 1, square % self.columns + 1)
    }
}

impl Impartial for Cram {
    /// The connected regions. A lone square takes no domino, so it is left out.
    #[inline]
    fn parts(&self, &EmptySquares(empty): &EmptySquares) -> impl IntoIterator<Item = EmptySquares> {
        let mut left = empty & self.neighbours(empty);
        std::iter::from_fn(move || {
            let mut region = left & left.wrapping_neg();
            loop {
                let grown = region | self.neighbours(region) & left;
                if grown == region {
                    left &= !region;
                    return (region != 0).then_some(EmptySquares(region));
                }
                region = grown;
            }
        })
    }
}

impl Notation for Cram {
    const ABOUT: About = About::new(
        "cram",
        "Place a domino on two empty squares: r2c3h lies across from row 2, column 3, and r2c3v goes down from \
         there. Whoever cannot move loses.",
        "",
    )
    .with_example_rules("3x4");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let [rows, columns] = two_sizes(input, "cram:ROWSxCOLUMNS")?;
        Self::new(rows, columns)
    }

    fn start(&self, _: &dyn Input) -> Result<EmptySquares, InputError> {
        Ok(self.empty_board())
    }

    fn draw(&self, empty: &EmptySquares) -> String {
        draw_grid(&self.show(empty), from_one, from_one)
    }
}
