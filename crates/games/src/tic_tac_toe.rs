//! Tic-tac-toe.

use itertools::Itertools;
use optiplay_core::{About, Game, Input, InputError, Notation, Outcome, Picture, Step};

use crate::board::{
    already_won, crosses_and_noughts, is_grid, is_x_to_move, ones, read_grid, show_grid,
};

/// Three in a row on three by three. A move is a square from 1 to 9, row by row from the top.
#[derive(Clone, Copy, Debug, Default)]
pub struct TicTacToe;

/// A [`TicTacToe`] board; the default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Marks {
    mover: u16,
    other: u16,
}

// In octal, each digit is a row.
const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
// Where each square goes.
const TURN: [u8; 9] = [2, 5, 8, 1, 4, 7, 0, 3, 6];
const MIRROR: [u8; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

impl Marks {
    fn read(text: &str) -> Result<Self, InputError> {
        let squares = read_grid(text, 3, 3, "XO.")?;
        let [x, o] = ['X', 'O']
            .map(|mark| squares.iter().positions(|it| it.2 == mark).map(|at| 1 << at).sum::<u16>());
        let (mover, other) =
            if is_x_to_move(x.count_ones(), o.count_ones())? { (x, o) } else { (o, x) };
        if has_line(mover) { Err(already_won()) } else { Ok(Self { mover, other }) }
    }

    fn moved(self, to: [u8; 9]) -> Self {
        let moved = |marks: u16| ones(marks.into()).map(|square| 1 << to[square as usize]).sum();
        Self { mover: moved(self.mover), other: moved(self.other) }
    }
}

impl Game for TicTacToe {
    type State = Marks;
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, marks: &Marks) -> impl IntoIterator<Item = u32> {
        ones((FULL & !marks.mover & !marks.other).into()).map(|bit| bit + 1)
    }

    fn play(&self, marks: &Marks, square: &u32) -> Step<Self> {
        Step::to(Marks { mover: marks.other, other: marks.mover | 1 << (square - 1) })
    }

    fn terminal(&self, marks: &Marks) -> Option<Outcome> {
        if has_line(marks.other) {
            return Some(Outcome::Loss);
        }
        (marks.mover | marks.other == FULL).then_some(Outcome::Draw)
    }

    fn canonical(&self, marks: Marks) -> Marks {
        let turns = itertools::iterate(marks, |marks| marks.moved(TURN)).take(4);
        turns.flat_map(|turned| [turned, turned.moved(MIRROR)]).fold(marks, Marks::min)
    }

    fn show(&self, &Marks { mover, other }: &Marks) -> String {
        let (x, o) =
            if mover.count_ones() == other.count_ones() { (mover, other) } else { (other, mover) };
        show_grid(3, 3, |row, column| match [x, o].map(|marks| marks >> (3 * row + column) & 1) {
            [1, _] => 'X',
            [_, 1] => 'O',
            _ => '.',
        })
    }
}

impl Notation for TicTacToe {
    const ABOUT: About = About::new(
        "tic-tac-toe",
        "X and O take turns marking a square, numbered 1 to 9 row by row. Three in a line win; a full board is a draw.",
        "5 2",
    ).with_title("Tic-tac-toe")
    .with_aliases(&["noughts-and-crosses"]);

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, _: &dyn Input) -> Result<Marks, InputError> {
        Ok(Marks::default())
    }

    fn read_position(&self, text: &str) -> Option<Result<Marks, InputError>> {
        is_grid(text, "XO.").then(|| Marks::read(text))
    }

    fn moves_run_together(&self) -> bool {
        true
    }

    fn draw(&self, marks: &Marks) -> String {
        let shown = self.show(marks);
        let rows = shown.split('/').zip(["1 2 3", "4 5 6", "7 8 9"]);
        rows.map(|(row, numbers)| format!("{}    {numbers}", row.chars().join(" "))).join("\n")
    }

    fn picture(&self, marks: &Marks) -> Option<Picture> {
        Some(crosses_and_noughts(&self.show(marks)))
    }
}
