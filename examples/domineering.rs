//! A board game with a size, a picture, symmetry, bounds and alpha-beta:
//!
//! ```text
//! cargo run --release --example domineering -- solve :5x5 c2
//! cargo run --release --example domineering -- solve :7x7 --outcome-only
//! ```

use std::process::ExitCode;

use optiplay::{
    About, Bounds, Cli, Game, Input, InputError, Notation, Outcome, Picture, Solvers, Step, Verdict,
};

/// The first player places dominoes upright and the second flat. Whoever cannot move loses.
pub(crate) struct Domineering {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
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

    fn passed(self) -> Self {
        Self { upright: !self.upright, ..self }
    }

    /// The squares of the most dominoes that the player to move could place within `squares`.
    fn packing(self, squares: u64) -> u64 {
        let mut places = Self { empty: squares, ..self }.places();
        let mut covered = 0;
        while places != 0 {
            let firsts = places & !(places << self.step());
            covered |= firsts | firsts << self.step();
            places &= !covered;
        }
        covered
    }

    /// What the player to move has room for.
    fn room(self) -> Room {
        let theirs = self.passed().places();
        let safe = self.packing(self.empty & !(theirs | theirs << self.passed().step()));
        let covered = [self.packing(self.empty), safe, self.packing(self.empty & !safe)];
        let [most, safe, exposed] = covered.map(|squares| squares.count_ones() / 2);
        Room { most, safe, exposed }
    }
}

/// Counts of one player's dominoes.
struct Room {
    /// If the opponent never moved.
    most: u32,
    /// On squares that the opponent can never take.
    safe: u32,
    /// On the other squares.
    exposed: u32,
}

impl Domineering {
    pub(crate) fn opening(&self) -> Board {
        let empty = (0..self.rows).map(|row| ((1 << self.columns) - 1) << (8 * row)).sum();
        Board { empty, upright: true }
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

    /// A player is sure of the safe moves, and of every third other one: a reply spoils at most two.
    fn bounds(&self, &board: &Board) -> Bounds<Outcome> {
        let (own, other) = (board.room(), board.passed().room());
        let outcome = if own.safe + own.exposed.div_ceil(3) > other.most {
            Outcome::Win
        } else if other.safe + other.exposed / 3 >= own.most {
            Outcome::Loss
        } else {
            return Bounds::unknown();
        };
        Bounds::verdicts(Verdict::from_outcome(outcome), Verdict::from_outcome(outcome))
    }

    /// First the moves that leave the opponent the least room, and this player the most.
    fn promising_moves(&self, board: &Board) -> impl IntoIterator<Item = u32> {
        let freedom = |board: Board| {
            let Room { most, safe, .. } = board.room();
            (board.places().count_ones() + 2 * (most + safe)) as i32
        };
        let mut moves: Vec<u32> = self.moves(board).into_iter().collect();
        moves.sort_by_cached_key(|square| {
            let next = self.play(board, square).into_next();
            freedom(next) - freedom(next.passed())
        });
        moves
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).acyclic().alpha_beta()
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
        Ok(self.opening())
    }

    fn draw(&self, board: &Board) -> String {
        self.show(board).replace(['/', ' '], "\n")
    }

    fn picture(&self, board: &Board) -> Option<Picture> {
        let shown = self.show(board);
        let (rows, way) = shown.split_once(' ')?;
        let grid = Picture::grid(rows).with_row_labels(1..).with_column_labels('a'..);
        Some(grid.with_caption(format!("The next domino is {way}.")))
    }
}

fn main() -> ExitCode {
    Cli::new("domineering").game::<Domineering>().run()
}
