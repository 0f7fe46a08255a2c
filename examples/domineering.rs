//! A board game with a size, a picture, symmetry and alpha-beta:
//!
//! ```text
//! cargo run --release --example domineering -- solve :5x5 c2
//! ```

use std::process::ExitCode;

use optiplay::{
    About, Bounds, Cli, Game, Input, InputError, Notation, Outcome, Solvers, Step, Verdict,
};

/// The first player places dominoes upright and the second flat. Whoever cannot move loses.
struct Domineering {
    rows: u32,
    columns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    /// Bit `8 * row + column`. The eighth column stays clear, so that no domino wraps round.
    empty: u64,
    upright: bool,
}

impl Board {
    /// How far a domino's second square is from its first, for the player to move.
    fn step(self) -> u32 {
        if self.upright { 8 } else { 1 }
    }

    /// The squares at which the player to move can start a domino.
    fn places(self) -> u64 {
        self.empty & self.empty >> self.step()
    }
}

impl Game for Domineering {
    type State = Board;
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = u32> {
        (0..64).filter(|square| board.places() >> square & 1 == 1)
    }

    fn play(&self, board: &Board, square: &u32) -> Step<Self> {
        let domino = (1 | 1 << board.step()) << square;
        Step::to(Board { empty: board.empty & !domino, upright: !board.upright })
    }

    /// The board or its reflection from top to bottom.
    fn canonical(&self, board: Board) -> Board {
        let reflected = board.empty.swap_bytes() >> (64 - 8 * self.rows);
        Board { empty: board.empty.min(reflected), ..board }
    }

    /// Only this player's last move can win, so a win takes an odd number of plies.
    fn bounds(&self, _: &Board) -> Bounds<Outcome> {
        Bounds::verdicts(Verdict::loss_in(2), Verdict::win_in(1))
    }

    /// First the moves that leave the opponent the fewest.
    fn promising_moves(&self, board: &Board) -> impl IntoIterator<Item = u32> {
        let mut moves: Vec<u32> = self.moves(board).into_iter().collect();
        moves.sort_by_key(|square| self.play(board, square).next().places().count_ones());
        moves
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).alpha_beta()
    }

    fn show(&self, board: &Board) -> String {
        let square = |bit: u32| if board.empty >> bit & 1 == 1 { '.' } else { '#' };
        let row =
            |row| (0..self.columns).map(|column| square(8 * row + column)).collect::<String>();
        let rows: Vec<String> = (0..self.rows).map(row).collect();
        format!("{} {}", rows.join("/"), if board.upright { "upright" } else { "flat" })
    }

    fn show_move(&self, _: &Board, square: &u32) -> String {
        format!("{}{}", char::from(b'a' + (square % 8) as u8), square / 8 + 1)
    }
}

impl Notation for Domineering {
    const ABOUT: About = About::new(
        "domineering",
        "One player places dominoes upright, the other flat. No move loses.",
        "",
    )
    .with_default_rules("4x4");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [rows @ 1..=8, columns @ 1..=7] => {
                Ok(Self { rows: rows as u32, columns: columns as u32 })
            }
            _ => Err(InputError::new("give a size of at most 8x7, as in domineering:3x4")),
        }
    }

    /// No position is read here, so what is typed is taken as the moves played.
    fn start(&self, _: &dyn Input) -> Result<Board, InputError> {
        let empty = (0..self.rows).map(|row| ((1 << self.columns) - 1) << (8 * row)).sum();
        Ok(Board { empty, upright: true })
    }

    fn draw(&self, board: &Board) -> String {
        self.show(board).replace(['/', ' '], "\n")
    }
}

fn main() -> ExitCode {
    Cli::new("domineering").game::<Domineering>().run()
}
