//! Rolling before choosing: the Royal Game of Ur by Irving Finkel's rules, with two pieces a side.
//!
//! Try `cargo run --release --example ur -- solve`, and `-- play`.

use std::process::ExitCode;

use itertools::Itertools;
use optiplay::{About, Chance, Cli, Game, Input, InputError, Notation, Outcome, Solvers, Step};

struct Ur;

/// A piece waits at 0, runs over the squares 1 to 14, and is home at 15.
const HOME: u8 = 15;
/// Only here can the two sides meet.
const SHARED: std::ops::RangeInclusive<u8> = 5..=12;
/// Landing on a rosette gives another roll, and a piece there is safe.
const ROSETTES: [u8; 3] = [4, 8, 14];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Board {
    /// Each side's pieces, the hindmost first.
    own: [u8; 2],
    other: [u8; 2],
    /// `None` until the dice are thrown.
    roll: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
enum Move {
    /// How many of four two-sided dice show a mark.
    Roll(u8),
    From(u8),
    Pass,
}

impl Board {
    fn may_move(&self, from: u8, roll: u8) -> bool {
        let to = from + roll;
        let is_guarded = SHARED.contains(&to) && ROSETTES.contains(&to) && self.other.contains(&to);
        roll > 0 && (to == HOME || (to < HOME && !self.own.contains(&to) && !is_guarded))
    }

    fn passed(self) -> Self {
        Self { own: self.other, other: self.own, roll: None }
    }
}

impl Game for Ur {
    type State = Board;
    type Move = Move;
    type Value = Outcome;

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = Move> {
        let Some(roll) = board.roll else { return (0..=4).map(Move::Roll).collect_vec() };
        let free = board.own.into_iter().dedup().filter(|&from| board.may_move(from, roll));
        free.map(Move::From).pad_using(1, |_| Move::Pass).collect()
    }

    fn play(&self, &(mut board): &Board, mv: &Move) -> Step<Self> {
        let from = match *mv {
            Move::Roll(roll) => return Step::to(Board { roll: Some(roll), ..board }).again(),
            Move::Pass => return Step::to(board.passed()),
            Move::From(from) => from,
        };
        let to = from + board.roll.take().expect("a piece moves after a roll");
        board.own[usize::from(board.own[0] != from)] = to;
        board.other =
            board.other.map(|piece| if piece == to && SHARED.contains(&to) { 0 } else { piece });
        board.own.sort_unstable();
        board.other.sort_unstable();
        if ROSETTES.contains(&to) { Step::to(board).again() } else { Step::to(board.passed()) }
    }

    fn terminal(&self, board: &Board) -> Option<Outcome> {
        (board.other == [HOME; 2]).then_some(Outcome::Loss)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).chance()
    }

    fn show(&self, Board { own, other, roll }: &Board) -> String {
        let rolled = roll.map(|roll| format!(" rolled {roll}")).unwrap_or_default();
        format!("{} | {}{rolled}", own.iter().join(" "), other.iter().join(" "))
    }

    fn show_move(&self, _: &Board, mv: &Move) -> String {
        match mv {
            Move::Roll(roll) => roll.to_string(),
            Move::From(from) => format!("from-{from}"),
            Move::Pass => "pass".into(),
        }
    }
}

impl Chance for Ur {
    fn is_lot(&self, board: &Board) -> bool {
        board.roll.is_none()
    }

    fn weight(&self, _: &Board, mv: &Move) -> u64 {
        if let Move::Roll(roll) = *mv { [1, 4, 6, 4, 1][usize::from(roll)] } else { 1 }
    }
}

impl Notation for Ur {
    const ABOUT: About = About::new(
        "ur",
        "Roll, and move one piece so far, from 0 to home at 15. On 5 to 12 you send back a piece that you \
         land on. The rosettes 4, 8 and 14 are safe, and give another roll. Bring both pieces home to win.",
        "",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, _: &dyn Input) -> Result<Board, InputError> {
        Ok(Board::default())
    }

    fn read_position(&self, text: &str) -> Option<Result<Board, InputError>> {
        let (own, rest) = text.split_once('|')?;
        let (other, roll) =
            rest.split_once("rolled").map_or((rest, None), |(other, roll)| (other, Some(roll)));
        let side = |text: &str| {
            let pieces: Vec<u8> =
                text.split_whitespace().map(str::parse::<u8>).try_collect().ok()?;
            pieces.into_iter().sorted().collect_array().filter(|&[_, first]| first <= HOME)
        };
        let board = || {
            let roll = roll.map(|roll| roll.trim().parse()).transpose().ok()?;
            let board = Board { own: side(own)?, other: side(other)?, roll };
            let is_doubled = |[a, b]: [u8; 2]| a == b && (1..HOME).contains(&a);
            let meets =
                board.own.iter().any(|piece| SHARED.contains(piece) && board.other.contains(piece));
            let is_impossible =
                is_doubled(board.own) || is_doubled(board.other) || meets || board.own == [HOME; 2];
            (!is_impossible && roll <= Some(4)).then_some(board)
        };
        Some(board().ok_or_else(|| {
            InputError::new("write your pieces and the opponent's, as in 0 7 | 3 15")
        }))
    }
}

fn main() -> ExitCode {
    Cli::new("ur").game::<Ur>().run()
}
