//! Chomp.

use itertools::Itertools;
use optiplay_core::{
    About, Game, Impartial, Indexed, Input, InputError, Notation, Outcome, Picture, PictureCell,
    Solvers, Step,
};

use crate::board::{draw_grid, from_one, is_grid, ones, two_sizes};

/// Eat a square of a chocolate bar, and all below it and to its right. The top left square is
/// poisoned and may not be eaten.
#[derive(Clone, Copy, Debug)]
pub struct Chomp {
    rows: u32,
    columns: u32,
}

/// What is left of a bar.
//
// Its ragged edge, walked from the bottom left corner. From the lowest bit, 0 is a step right and
// 1 a step up:
//
//     P # # #
//     # #          right, up, right, up, right, right, up  =  0b1001010
//     #
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bar(u64);

/// A square of a [`Bar`].
//
// The steps of the edge that pass under its column and beside its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bite {
    under: u32,
    beside: u32,
}

impl Chomp {
    /// A bar of this size.
    ///
    /// # Errors
    /// A side is 0, or the two add up to more than 63.
    pub fn new(rows: u32, columns: u32) -> Result<Self, InputError> {
        if rows.min(columns) == 0 || rows.saturating_add(columns) > 63 {
            return Err(InputError::new(
                "chomp needs at least 1 row and 1 column, and at most 63 of both together",
            ));
        }
        Ok(Self { rows, columns })
    }

    /// The bar before any bite.
    pub fn opening(&self) -> Bar {
        Bar(below(self.rows) << self.columns)
    }

    fn read_bar(&self, text: &str) -> Result<Bar, InputError> {
        let Self { rows, columns } = self;
        // An eaten square may be written as a dot.
        let eaten_away = text.split('/').map(|row| row.trim_end_matches('.')).join("/");
        let text = if text.contains('.') { eaten_away.trim_end_matches('/') } else { text };
        let Some(rest) =
            text.strip_prefix(['P', 'p']).filter(|rest| rest.chars().all(|c| "#/".contains(c)))
        else {
            return Err(InputError::new(
                "write a bar as its rows, with P for the first square and # for the others: P###/##",
            ));
        };
        let lengths = format!("#{rest}").split('/').map(str::len).collect_vec();
        if lengths.len() > *rows as usize || lengths[0] > *columns as usize {
            return Err(InputError::new(format!(
                "this is larger than the whole bar, {rows}x{columns}"
            )));
        }
        if !lengths.is_sorted_by(|above, below| above >= below && *below > 0) {
            return Err(InputError::new(
                "no row of a bar is empty, or longer than the one above it",
            ));
        }
        Ok(Bar(lengths.iter().rev().enumerate().map(|(ups, rights)| 1 << (ups + rights)).sum()))
    }
}

impl Bar {
    /// The row and the column of a bite, from 1.
    fn square(self, &Bite { under, beside }: &Bite) -> [u32; 2] {
        [(self.0 >> beside).count_ones(), (!self.0 & below(under)).count_ones() + 1]
    }

    /// How many bars fit within it: the ways to walk its steps without ever going further right.
    fn smaller_bars(self) -> u64 {
        let mut ways = [0_u64; 64];
        ways[0] = 1;
        for up in ones(self.0) {
            let length = (!self.0 & below(up)).count_ones() as usize;
            (1..=length).for_each(|right| ways[right] += ways[right - 1]);
        }
        ways.iter().sum()
    }
}

#[inline]
fn below(bit: u32) -> u64 {
    (1 << bit) - 1
}

impl Game for Chomp {
    type State = Bar;
    type Move = Bite;
    type Value = Outcome;

    #[inline]
    fn moves(&self, &Bar(edge): &Bar) -> impl IntoIterator<Item = Bite> {
        ones(edge).flat_map(move |beside| {
            let poison = u64::from(beside == edge.ilog2());
            ones(!edge & !poison & below(beside)).map(move |under| Bite { under, beside })
        })
    }

    /// Between the bite's two steps, the edge now goes up first and then right.
    #[inline]
    fn play(&self, &Bar(edge): &Bar, &Bite { under, beside }: &Bite) -> Step<Self> {
        let stretch = below(beside + 1) & !below(under);
        let edge = edge & !stretch | below((edge & stretch).count_ones()) << under;
        Step::to(Bar(edge >> edge.trailing_ones()))
    }

    /// Swapping rows and columns walks the edge backwards, with right and up exchanged.
    #[inline]
    fn canonical(&self, Bar(edge): Bar) -> Bar {
        Bar(edge.min((!edge).reverse_bits() >> edge.leading_zeros()))
    }

    /// A bar that is nearly square uses enough of its edges' numbers to fill an array.
    fn solvers(&self) -> Solvers<'_, Self> {
        let steps = self.rows + self.columns;
        let dense = 3 * self.rows.min(self.columns) >= steps;
        // A bar and its mirror image are one state.
        let solvers = Solvers::new(self).least_states(|bar| bar.smaller_bars() / 2);
        if dense { solvers.grundy_in_array(1 << steps) } else { solvers.grundy() }
    }

    fn show(&self, &Bar(edge): &Bar) -> String {
        let rows = ones(edge)
            .map(|up| "#".repeat((!edge & below(up)).count_ones() as usize))
            .collect_vec();
        rows.iter().rev().join("/").replacen('#', "P", 1)
    }

    fn show_move(&self, bar: &Bar, bite: &Bite) -> String {
        let [row, column] = bar.square(bite);
        format!("r{row}c{column}")
    }
}

impl Impartial for Chomp {}

impl Indexed for Chomp {
    #[inline]
    fn index(&self, bar: &Bar) -> u64 {
        bar.0
    }

    #[inline]
    fn state(&self, index: u64) -> Bar {
        Bar(index)
    }
}

impl Notation for Chomp {
    const ABOUT: About = About::new(
        "chomp",
        "Eat a square of a chocolate bar, with all below it and to its right: r2c3 is row 2, column 3. The top left \
         square P is poisoned, and whoever is left with it loses.",
        "",
    ).with_title("Chomp")
    .with_example_rules("3x4");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let [rows, columns] = two_sizes(input, "chomp:ROWSxCOLUMNS")?;
        Self::new(rows, columns)
    }

    fn start(&self, _: &dyn Input) -> Result<Bar, InputError> {
        Ok(self.opening())
    }

    fn read_position(&self, text: &str) -> Option<Result<Bar, InputError>> {
        is_grid(text, "P#").then(|| self.read_bar(text))
    }

    fn draw(&self, bar: &Bar) -> String {
        draw_grid(&self.show(bar), from_one, from_one)
    }

    fn picture(&self, bar: &Bar) -> Option<Picture> {
        let shown = self.show(bar);
        let rows = shown.split('/').pad_using(self.rows as usize, |_| "");
        let whole = rows.map(|row| format!("{row:.<0$}", self.columns as usize)).join("/");
        Some(Picture::grid(&whole).with_row_labels(1..).with_column_labels(1..))
    }

    fn touches(&self, bar: &Bar, bite: &Bite) -> Option<Vec<PictureCell>> {
        let [row, column] = bar.square(bite);
        Some(vec![(row as usize - 1, column as usize - 1)])
    }

    fn title(&self) -> Option<String> {
        Some(format!("Chomp, {} by {}", self.rows, self.columns))
    }
}
