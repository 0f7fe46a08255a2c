//! Connect Four.
//!
//! A board is a bit for each square, column by column, with a spare bit above each column so that
//! no line wraps round:
//!
//! ```text
//!  7 15 23 31   spare
//!  .  .  .  .
//!  1  9 17 25
//!  0  8 16 24   bottom row
//! ```

mod layout;
mod notation;
mod threats;

use num_traits::{One, PrimInt, Zero};
use optiplay_core::{Bounds, Game, InputError, Outcome, Solvers, Step};

pub use layout::{BitLayout, Small, Tall, Wide};

/// Drop discs into columns; four in a line win. A move is a column, from 1.
///
/// The type parameter says how the board is laid out in bits, and so how large it can be.
///
/// ```
/// use optiplay_core::{Engine, Options, Verdict};
/// use optiplay_games::ConnectFour;
///
/// let game: ConnectFour = ConnectFour::new(4, 4)?;
/// let verdict = Engine::new(&game, &Options::new()).verdict(&game.opening())?;
/// assert_eq!(verdict, Verdict::TIE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour<L: BitLayout = Small> {
    width: u32,
    height: u32,
    bottom_row: L::Bits,
    board: L::Bits,
    /// The top row, and every second row below it.
    upper_rows: L::Bits,
}

/// A position of [`ConnectFour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Discs<L: BitLayout = Small> {
    all: L::Bits,
    movers: L::Bits,
}

impl<L: BitLayout> ConnectFour<L> {
    /// A board of this size.
    ///
    /// # Errors
    /// A side is 0, or the layout does not hold such a board.
    pub fn new(width: u32, height: u32) -> Result<Self, InputError> {
        if !Self::holds(width, height) {
            return Err(InputError::new(format!(
                "this layout holds boards from 1x1 to {}x{}",
                L::MOST_COLUMNS,
                L::STRIDE - 1
            )));
        }
        let bottom_row =
            (0..width).fold(L::Bits::zero(), |row, column| row | Self::square(column, 0));
        let board = (bottom_row << height as usize) - bottom_row;
        let upper_rows = (0..height as usize)
            .rev()
            .step_by(2)
            .fold(L::Bits::zero(), |rows, row| rows | bottom_row << row);
        Ok(Self { width, height, bottom_row, board, upper_rows })
    }

    /// The board before any move.
    pub fn opening(&self) -> Discs<L> {
        Discs { all: L::Bits::zero(), movers: L::Bits::zero() }
    }

    fn holds(width: u32, height: u32) -> bool {
        (1..=L::MOST_COLUMNS).contains(&width) && (1..L::STRIDE as u32).contains(&height)
    }

    #[inline(always)]
    fn square(column: u32, row: u32) -> L::Bits {
        L::Bits::one() << (column as usize * L::STRIDE + row as usize)
    }

    #[inline(always)]
    fn has_four(squares: L::Bits) -> bool {
        let fours = |step: usize| {
            let pairs = squares & (squares >> step);
            pairs & (pairs >> (2 * step))
        };
        !(fours(1) | fours(L::STRIDE - 1) | fours(L::STRIDE) | fours(L::STRIDE + 1)).is_zero()
    }

    /// The lowest empty square of each column that has one.
    #[inline(always)]
    fn playable(&self, discs: &Discs<L>) -> L::Bits {
        (discs.all + self.bottom_row) & self.board
    }
}

/// The squares one at a time, each with its column's number from 1.
#[inline(always)]
fn with_columns<L: BitLayout>(mut squares: L::Bits) -> impl Iterator<Item = (L::Bits, u32)> {
    std::iter::from_fn(move || {
        if squares.is_zero() {
            return None;
        }
        let before = squares;
        let column = squares.trailing_zeros() / L::STRIDE as u32 + 1;
        squares = squares & (squares - L::Bits::one());
        Some((before ^ squares, column))
    })
}

impl<L: BitLayout> Game for ConnectFour<L> {
    type State = Discs<L>;
    type Move = u32;
    type Value = Outcome;

    #[inline(always)]
    fn moves(&self, discs: &Discs<L>) -> impl IntoIterator<Item = u32> {
        with_columns::<L>(self.playable(discs)).map(|(_, column)| column)
    }

    /// Adding a column's bottom bit carries up to its first empty square.
    #[inline(always)]
    fn play(&self, discs: &Discs<L>, column: &u32) -> Step<Self> {
        let all = discs.all | (discs.all + Self::square(column - 1, 0));
        Step::to(Discs { all, movers: discs.all ^ discs.movers })
    }

    #[inline(always)]
    fn terminal(&self, discs: &Discs<L>) -> Option<Outcome> {
        if Self::has_four(discs.all ^ discs.movers) {
            return Some(Outcome::Loss);
        }
        (discs.all == self.board).then_some(Outcome::Draw)
    }

    #[inline(always)]
    fn canonical(&self, discs: Discs<L>) -> Discs<L> {
        let mirror = |bits| {
            L::reverse_columns(bits) >> ((L::MOST_COLUMNS - self.width) as usize * L::STRIDE)
        };
        let mirrored = Discs { all: mirror(discs.all), movers: mirror(discs.movers) };
        discs.min(mirrored)
    }

    #[inline(always)]
    fn bounds(&self, discs: &Discs<L>) -> Bounds<Outcome> {
        self.bounds_by_threats(discs)
    }

    #[inline(always)]
    fn promising_moves(&self, discs: &Discs<L>) -> impl IntoIterator<Item = u32> {
        self.moves_by_threats(discs)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        L::with_census(Solvers::new(self).acyclic().alpha_beta())
    }

    fn show(&self, discs: &Discs<L>) -> String {
        self.show_discs(discs)
    }
}
