//! Breakthrough from its bare rules, with no hint for the search:
//!
//! ```text
//! cargo run --release --example breakthrough -- solve :3x7 --outcome-only
//! ```

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Input, InputError, Notation, Outcome, Step};

/// Each player has two rows of pawns. A pawn steps forward, straight or aslant, and captures only
/// aslant. Whoever first reaches the far row wins.
pub(crate) struct Breakthrough {
    columns: u32,
    rows: u32,
    /// Bit `8 * row + column`. The eighth column stays clear, so that no pawn wraps round.
    squares: u64,
}

/// The pawns of the player to move, and of the other. Row 0 is the mover's own.
pub(crate) type Pawns = [u64; 2];

impl Breakthrough {
    pub(crate) fn new(columns: u32, rows: u32) -> Self {
        let squares = (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum();
        Self { columns, rows, squares }
    }

    pub(crate) fn opening(&self) -> Pawns {
        let two_rows = self.squares & 0xffff;
        [two_rows, self.seen_from_across(two_rows)]
    }

    fn seen_from_across(&self, pawns: u64) -> u64 {
        pawns.swap_bytes() >> (64 - 8 * self.rows)
    }
}

impl Game for Breakthrough {
    type State = Pawns;
    /// The square that a pawn leaves, and the one that it reaches.
    type Move = (u8, u8);
    type Value = Outcome;

    fn moves(&self, &[own, other]: &Pawns) -> impl IntoIterator<Item = (u8, u8)> {
        let steps = [(7, own), (8, own | other), (9, own)];
        steps.into_iter().flat_map(move |(step, blocked)| {
            let mut reached = own << step & self.squares & !blocked;
            std::iter::from_fn(move || {
                let to = (reached != 0).then(|| reached.trailing_zeros() as u8)?;
                reached ^= 1 << to;
                Some((to - step, to))
            })
        })
    }

    fn play(&self, &[own, other]: &Pawns, (from, to): &(u8, u8)) -> Step<Self> {
        let pawns = [other & !(1 << to), own ^ (1 << from | 1 << to)];
        Step::to(pawns.map(|pawns| self.seen_from_across(pawns)))
    }

    fn terminal(&self, [_, other]: &Pawns) -> Option<Outcome> {
        (other & 0xff != 0).then_some(Outcome::Loss)
    }

    /// The board or its mirror image.
    fn canonical(&self, pawns: Pawns) -> Pawns {
        pawns.min(pawns.map(|pawns| pawns.reverse_bits().swap_bytes() >> (8 - self.columns)))
    }

    /// The mover's pawns are `X`, and go up.
    fn show(&self, [own, other]: &Pawns) -> String {
        let mark = |square: u32| {
            ['.', 'X', 'O'][(own >> square & 1 | (other >> square & 1) << 1) as usize]
        };
        let row = |row| (0..self.columns).map(|column| mark(8 * row + column)).collect::<String>();
        (0..self.rows).rev().map(row).collect::<Vec<_>>().join("/")
    }

    fn show_move(&self, _: &Pawns, &(from, to): &(u8, u8)) -> String {
        [from, to]
            .map(|square| format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1))
            .concat()
    }
}

impl Notation for Breakthrough {
    const ABOUT: About = About::new(
        "breakthrough",
        "Pawns step forward, and capture aslant. Whoever first reaches the far row wins.",
        "",
    )
    .with_default_rules("2x5");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [columns @ 1..=7, rows @ 4..=8] => Ok(Self::new(columns as u32, rows as u32)),
            _ => {
                Err(InputError::new("give up to 7 columns and 4 to 8 rows, as in breakthrough:3x5"))
            }
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Pawns, InputError> {
        Ok(self.opening())
    }

    fn draw(&self, pawns: &Pawns) -> String {
        self.show(pawns).replace('/', "\n")
    }
}

fn main() -> ExitCode {
    Cli::new("breakthrough").game::<Breakthrough>().run()
}
