//! A large game with cycles, from nothing but its rules and its mirror image:
//!
//! ```text
//! cargo run --release --example dobutsu -- census --memory 10G
//! ```
//!
//! Dobutsu shogi is by Madoka Kitao and Maiko Fujita. Tetsuro Tanaka solved it in 2009: of
//! 246,803,167 positions, 196,773,087 are won, 47,347,380 lost and 2,682,700 drawn.

use std::process::ExitCode;

use itertools::Itertools;
use optiplay::{About, Cli, Game, Input, InputError, Notation, Outcome, Step};

/// Shogi on three files and four ranks. A piece steps one square, and a captured piece may later
/// be dropped on any empty square.
pub(crate) struct Dobutsu;

const CHICK: u64 = 1;
const GIRAFFE: u64 = 2;
const ELEPHANT: u64 = 3;
const LION: u64 = 4;
const HEN: u64 = 5;
/// Added to a piece of the opponent's.
const ENEMY: u64 = 8;

/// Seen by the player to move. Bits `4 * square` hold a piece, where `square` is
/// `3 * rank + file` from the mover's left corner. Above them, two bits count each kind of piece in
/// the mover's hand, and then in the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Board(u64);

const SQUARES: u64 = (1 << 48) - 1;
/// The lowest bit of each square.
const EACH_SQUARE: u64 = SQUARES / 0xf;
const LEFT_FILE: u64 = SQUARES / 0xfff * 0xf;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    Step { from: u32, to: u32 },
    Drop { piece: u64, to: u32 },
}

/// The bits of the squares that a piece steps to, like [`EACH_SQUARE`].
fn reach(piece: u64, square: u32) -> u64 {
    let here = 0xf << (4 * square);
    let aside = (here & !LEFT_FILE) >> 4 | (here << 4 & SQUARES & !LEFT_FILE);
    let ahead = here << 12;
    let behind = here >> 12;
    let squares = match piece {
        CHICK => ahead,
        GIRAFFE => ahead | behind | aside,
        ELEPHANT => aside << 12 | aside >> 12,
        HEN => ahead | behind | aside | aside << 12,
        _ => ahead | behind | aside | aside << 12 | aside >> 12,
    };
    squares & EACH_SQUARE
}

fn squares(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| bits.trailing_zeros() / 4)?;
        bits &= bits - 1;
        Some(square)
    })
}

/// One piece of this kind in the mover's hand.
fn in_hand(piece: u64) -> u64 {
    1 << (46 + 2 * piece)
}

impl Board {
    pub(crate) const OPENING: Self = {
        let own = ELEPHANT | LION << 4 | GIRAFFE << 8 | CHICK << 16;
        Self(own | Self(own).turned().0)
    };

    fn at(self, square: u32) -> u64 {
        self.0 >> (4 * square) & 0xf
    }

    const fn occupied(self) -> u64 {
        (self.0 | self.0 >> 1 | self.0 >> 2) & EACH_SQUARE
    }

    fn own(self) -> u64 {
        self.occupied() & !(self.0 >> 3)
    }

    /// The same position as the opponent sees it.
    const fn turned(self) -> Self {
        const LOW_HALVES: u64 = SQUARES / 0xff * 0xf;
        let bytes = ((self.0 & SQUARES) ^ (self.occupied() * ENEMY)).swap_bytes() >> 16;
        let squares = (bytes & LOW_HALVES) << 4 | (bytes >> 4 & LOW_HALVES);
        let hands = (self.0 >> 48 & 0x3f) << 6 | self.0 >> 54;
        Self(squares | hands << 48)
    }
}

impl Game for Dobutsu {
    type State = Board;
    type Move = Move;
    type Value = Outcome;

    fn moves(&self, &board: &Board) -> impl IntoIterator<Item = Move> {
        let steps = squares(board.own()).flat_map(move |from| {
            squares(reach(board.at(from), from) & !board.own())
                .map(move |to| Move::Step { from, to })
        });
        let held = (CHICK..=ELEPHANT).filter(move |&piece| board.0 & (3 * in_hand(piece)) != 0);
        steps.chain(held.flat_map(move |piece| {
            squares(EACH_SQUARE ^ board.occupied()).map(move |to| Move::Drop { piece, to })
        }))
    }

    fn play(&self, &board: &Board, &mv: &Move) -> Step<Self> {
        let next = match mv {
            Move::Drop { piece, to } => board.0 - in_hand(piece) + (piece << (4 * to)),
            Move::Step { from, to } => {
                let piece = if board.at(from) == CHICK && to >= 9 { HEN } else { board.at(from) };
                let captured = match board.at(to) % ENEMY {
                    0 => 0,
                    HEN => in_hand(CHICK),
                    other => in_hand(other),
                };
                (board.0 & !(0xf << (4 * from) | 0xf << (4 * to)) | piece << (4 * to)) + captured
            }
        };
        Step::to(Board(next).turned())
    }

    /// Whoever can take the lion has won. Failing that, a lion on the far rank has won.
    fn terminal(&self, &board: &Board) -> Option<Outcome> {
        let lion = (0..12).find(|&square| board.at(square) == ENEMY + LION)?;
        if squares(board.own()).any(|from| reach(board.at(from), from) >> (4 * lion) & 1 == 1) {
            return Some(Outcome::Win);
        }
        (lion < 3).then_some(Outcome::Loss)
    }

    fn canonical(&self, board: Board) -> Board {
        let differences = (board.0 ^ board.0 >> 8) & LEFT_FILE;
        board.min(Board(board.0 ^ differences ^ differences << 8))
    }

    /// The far rank first, then the hands. The mover's pieces are capitals.
    fn show(&self, &board: &Board) -> String {
        let letter = |piece: u64| char::from(b".CGELH...cgelh"[piece as usize]);
        let rank = |rank: u32| (0..3).map(|file| letter(board.at(3 * rank + file))).join("");
        let held = |board: Board, side: u64| {
            let count = move |piece| (board.0 / in_hand(piece) % 4) as usize;
            (CHICK..=ELEPHANT).flat_map(move |it| std::iter::repeat_n(letter(it + side), count(it)))
        };
        let hands = held(board, 0).chain(held(board.turned(), ENEMY)).join("");
        format!("{} [{hands}]", (0..4).rev().map(rank).join("/"))
    }

    fn show_move(&self, _: &Board, &mv: &Move) -> String {
        let name =
            |square: u32| format!("{}{}", ["a", "b", "c"][square as usize % 3], square / 3 + 1);
        match mv {
            Move::Step { from, to } => name(from) + &name(to),
            Move::Drop { piece, to } => {
                format!("{}@{}", ["C", "G", "E"][piece as usize - 1], name(to))
            }
        }
    }
}

impl Notation for Dobutsu {
    const ABOUT: About = About::new(
        "dobutsu",
        "Take the lion, or bring yours safely to the far rank. Squares are named as the mover sees them.",
        "",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, _: &dyn Input) -> Result<Board, InputError> {
        Ok(Board::OPENING)
    }
}

fn main() -> ExitCode {
    Cli::new("dobutsu").game::<Dobutsu>().run()
}
