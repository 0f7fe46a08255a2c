//! Cram.

use optiplay_core::{
    About, Game, Impartial, Input, InputError, Notation, Outcome, Picture, Solvers, Step,
};

use crate::board::{draw_grid, from_one, is_grid, ones, read_grid, show_grid, two_sizes};

/// Place dominoes on a board, either way round, until none fits. A move is the two squares
/// covered, as bits `row * columns + column`.
#[derive(Clone, Copy, Debug)]
pub struct Cram {
    rows: u32,
    columns: u32,
    first_column: u64,
    last_column: u64,
    /// For each square, the first of its row.
    row_start: [u8; 64],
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
        let row_start = std::array::from_fn(|square| (square - square % columns as usize) as u8);
        Ok(Self {
            rows,
            columns,
            row_start,
            first_column,
            last_column: first_column << (columns - 1),
        })
    }

    /// The board before any domino.
    pub fn opening(&self) -> EmptySquares {
        EmptySquares(u64::MAX >> (64 - self.rows * self.columns))
    }

    #[inline(always)]
    fn rows_of(&self, squares: u64) -> impl Iterator<Item = u64> {
        (0..self.rows).map(move |row| squares >> (row * self.columns) & ((1 << self.columns) - 1))
    }

    /// A bit for each column that holds any of the squares.
    #[inline(always)]
    fn used_columns(&self, mut squares: u64) -> u64 {
        // Each step doubles the number of rows that are laid over the first.
        let mut shift = self.columns;
        while shift < self.rows * self.columns {
            squares |= squares >> shift;
            shift *= 2;
        }
        squares & ((1 << self.columns) - 1)
    }

    /// The squares moved one step east, west, south and north.
    #[inline(always)]
    fn shifts(&self, squares: u64) -> [u64; 4] {
        let east = (squares & !self.last_column) << 1;
        let west = (squares & !self.first_column) >> 1;
        [east, west, squares << self.columns, squares >> self.columns]
    }

    #[inline(always)]
    fn neighbours(&self, squares: u64) -> u64 {
        self.shifts(squares).into_iter().fold(0, |all, shifted| all | shifted)
    }

    /// Leaves out squares that make no difference. Call a square with one neighbour a leaf, and that
    /// neighbour its hub. A square next to hubs only can be covered only with a hub, which might
    /// as well be covered with its leaf.
    #[inline(always)]
    fn without_idle_squares(&self, empty: u64) -> u64 {
        let [a, b, c, d] = self.shifts(empty);
        let leaves = empty & (a ^ b ^ c ^ d) & !(a & b | c & d);
        let mut hubs = 0;
        let mut kept = 0;
        for way in 0..4 {
            let new = self.shifts(leaves)[way] & empty & !hubs;
            hubs |= new;
            kept |= self.shifts(new)[way ^ 1];
        }
        kept | empty & self.neighbours(empty & !hubs)
    }
}

impl Game for Cram {
    type State = EmptySquares;
    type Move = u64;
    type Value = Outcome;

    /// The middle columns first: dominoes there split the board soonest.
    #[inline(always)]
    fn moves(&self, &EmptySquares(empty): &EmptySquares) -> impl IntoIterator<Item = u64> {
        let last = (self.used_columns(empty) | 1).ilog2();
        let middle = self.first_column << (last / 2) | self.first_column << last.div_ceil(2);
        let across = empty & (empty >> 1) & !self.last_column;
        let down = empty & (empty >> self.columns);
        let dominoes = |corners, shape: u64| ones(corners).map(move |corner| shape << corner);
        let within = |columns| {
            dominoes(across & columns, 0b11).chain(dominoes(down & columns, 1 | 1 << self.columns))
        };
        within(middle).chain(within(!middle))
    }

    #[inline(always)]
    fn play(&self, empty: &EmptySquares, domino: &u64) -> Step<Self> {
        Step::to(EmptySquares(empty.0 & !domino))
    }

    /// The least of the four reflections, each pushed into the top left corner.
    #[inline(always)]
    fn canonical(&self, EmptySquares(empty): EmptySquares) -> EmptySquares {
        if empty == 0 {
            return EmptySquares(0);
        }
        let columns = self.used_columns(empty);
        let upside_down = self.rows_of(empty).fold(0, |board, row| board << self.columns | row);
        let top_left = |board: u64, left: u32| {
            board >> (self.row_start[board.trailing_zeros() as usize] as u32 + left)
        };
        let least = |board: u64| {
            // Turning by half a circle reverses the bits.
            let turned = board.reverse_bits() >> (64 - self.rows * self.columns);
            top_left(board, columns.trailing_zeros())
                .min(top_left(turned, self.columns - 1 - columns.ilog2()))
        };
        EmptySquares(least(empty).min(least(upside_down)))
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
    /// The connected regions of the squares that matter.
    #[inline(always)]
    fn parts(&self, &EmptySquares(empty): &EmptySquares) -> impl IntoIterator<Item = EmptySquares> {
        let mut left = self.without_idle_squares(empty);
        std::iter::from_fn(move || {
            // A region is filled soonest from the middle of the board.
            let seeds = Some(left & u64::MAX << (self.rows * self.columns / 2))
                .filter(|&seeds| seeds != 0)
                .unwrap_or(left);
            let mut region = seeds & seeds.wrapping_neg();
            loop {
                let grow = |region| region | self.neighbours(region) & left;
                let grown = grow(grow(grow(region)));
                if grown == region || grown == left {
                    left &= !grown;
                    return (grown != 0).then_some(EmptySquares(grown));
                }
                region = grown;
            }
        })
    }

    #[inline(always)]
    fn part_size(&self, part: &EmptySquares) -> usize {
        part.0.count_ones() as usize
    }
}

impl Notation for Cram {
    const ABOUT: About = About::new(
        "cram",
        "Place a domino on two empty squares: r2c3h lies across from row 2, column 3, and r2c3v goes down from \
         there. Whoever cannot move loses.",
        "",
    ).with_title("Cram")
    .with_example_rules("3x4")
    .with_merged("shifts and left-right or top-bottom flips of the empty squares");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let [rows, columns] = two_sizes(input, "cram:ROWSxCOLUMNS")?;
        Self::new(rows, columns)
    }

    fn start(&self, _: &dyn Input) -> Result<EmptySquares, InputError> {
        Ok(self.opening())
    }

    fn read_position(&self, text: &str) -> Option<Result<EmptySquares, InputError>> {
        is_grid(text, ".#").then(|| {
            let squares = read_grid(text, self.rows, self.columns, ".#")?.into_iter();
            Ok(EmptySquares(
                squares.rev().fold(0, |empty, (.., mark)| empty << 1 | u64::from(mark == '.')),
            ))
        })
    }

    fn draw(&self, empty: &EmptySquares) -> String {
        draw_grid(&self.show(empty), from_one, from_one)
    }

    fn picture(&self, empty: &EmptySquares) -> Option<Picture> {
        Some(Picture::grid(&self.show(empty)).with_row_labels(1..).with_column_labels(1..))
    }

    fn title(&self) -> Option<String> {
        Some(format!("Cram, {} by {}", self.rows, self.columns))
    }
}
