//! Connect Four on the command line.

use itertools::Itertools;
use num_traits::{PrimInt, Zero};
use optiplay_core::{About, Input, InputError, Notation, Picture, PictureCell};

use super::layout::swap_on_odd_plies;
use super::{BitLayout, ConnectFour, Discs, Tall, Wide};
use crate::board::{
    already_won, crosses_and_noughts, draw_grid, from_one, is_grid, is_x_to_move, read_grid,
    show_grid, two_sizes,
};

/// The size after the colon, if some layout holds it.
fn size(input: &dyn Input) -> Result<[u32; 2], InputError> {
    let [width, height] = two_sizes(input, "connect-four:WIDTHxHEIGHT")?;
    if ConnectFour::<Wide>::holds(width, height) || ConnectFour::<Tall>::holds(width, height) {
        return Ok([width, height]);
    }
    Err(InputError::new(
        "connect-four holds boards from 1x1 up to 16 columns by 7 rows, or 8 columns by 15 rows",
    ))
}

impl<L: BitLayout> ConnectFour<L> {
    fn read_discs(&self, text: &str) -> Result<Discs<L>, InputError> {
        let squares = read_grid(text, self.height, self.width, "XO.")?;
        let [x, o] = ['X', 'O'].map(|mark| {
            let own = squares.iter().filter(|it| it.2 == mark);
            own.fold(L::Bits::zero(), |all, &(row, column, _)| {
                all | Self::square(column, self.height - 1 - row)
            })
        });
        let all = x | o;
        let movers = if is_x_to_move(x.count_ones(), o.count_ones())? { x } else { o };
        let floating = all & !(all << 1 | self.bottom_row);
        if !floating.is_zero() {
            let column = floating.trailing_zeros() as usize / L::STRIDE + 1;
            return Err(InputError::new(format!(
                "a disc in column {column} has nothing under it; write the top row first"
            )));
        }
        if Self::has_four(movers) { Err(already_won()) } else { Ok(Discs { all, movers }) }
    }

    pub(super) fn show_discs(&self, discs: &Discs<L>) -> String {
        let first_players = swap_on_odd_plies(discs.all, discs.movers);
        show_grid(self.height, self.width, |row, column| {
            let square = Self::square(column, self.height - 1 - row);
            match [discs.all, first_players].map(|discs| (discs & square).is_zero()) {
                [true, _] => '.',
                [_, true] => 'O',
                _ => 'X',
            }
        })
    }
}

impl<L: BitLayout> Notation for ConnectFour<L> {
    const ABOUT: About = About::new(
        "connect-four",
        "X and O take turns dropping a disc into a column, numbered from 1. Four in a line win; a full board is a \
         draw. The board is 7x6 unless a size is given.",
        "2233",
    ).with_title("Connect Four")
    .with_example_rules("4x4")
    .with_default_rules("7x6")
    .with_aliases(&["connect-4"]);

    fn accepts(input: &dyn Input) -> bool {
        size(input).map_or(true, |[width, height]| Self::holds(width, height))
    }

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let [width, height] = size(input)?;
        Self::new(width, height)
    }

    fn start(&self, _: &dyn Input) -> Result<Discs<L>, InputError> {
        Ok(self.opening())
    }

    fn read_position(&self, text: &str) -> Option<Result<Discs<L>, InputError>> {
        is_grid(text, "XO.").then(|| self.read_discs(text))
    }

    fn moves_run_together(&self) -> bool {
        self.width <= 9
    }

    fn draw(&self, discs: &Discs<L>) -> String {
        draw_grid(&self.show_discs(discs), |_| String::new(), from_one)
    }

    fn picture(&self, discs: &Discs<L>) -> Option<Picture> {
        Some(crosses_and_noughts(&self.show_discs(discs)).with_column_labels(1..))
    }

    /// The whole column, and first the square on which the disc lands.
    fn touches(&self, discs: &Discs<L>, &column: &u32) -> Option<Vec<PictureCell>> {
        let is_empty = |&row: &u32| (discs.all & Self::square(column - 1, row)).is_zero();
        let rows = (0..self.height).sorted_by_key(|row| !is_empty(row));
        Some(rows.map(|row| ((self.height - 1 - row) as usize, column as usize - 1)).collect())
    }

    fn title(&self) -> Option<String> {
        Some(format!("Connect Four, {} by {}", self.width, self.height))
    }

    fn rules_in_words(&self) -> String {
        "X and O take turns dropping a disc into a column, numbered from 1. Four in a line win; a \
         full board is a draw."
            .into()
    }
}
