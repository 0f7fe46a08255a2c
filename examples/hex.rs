//! Hex from its bare rules, with no hint for the search:
//!
//! ```text
//! cargo run --release --example hex -- solve :4 b2 --outcome-only
//! cargo run --release --example hex -- solve :5 --outcome-only
//! ```

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Input, InputError, Notation, Outcome, Step};

/// The first player joins the top to the bottom, and the second the left to the right.
pub(crate) struct Hex {
    size: u32,
    /// The cells of the board. Bit `8 * row + column`; the eighth column stays clear.
    cells: u64,
    /// The two edges that each player must join.
    edges: [[u64; 2]; 2],
}

/// The stones of the first player and of the second.
pub(crate) type Stones = [u64; 2];

fn mover([first, second]: Stones) -> usize {
    usize::from(first.count_ones() > second.count_ones())
}

impl Hex {
    pub(crate) fn new(size: u32) -> Self {
        let top: u64 = (1 << size) - 1;
        let left: u64 = (0..size).map(|row| 1 << (8 * row)).sum();
        let edges = [[top, top << (8 * (size - 1))], [left, left << (size - 1)]];
        Self { size, cells: top * left, edges }
    }

    fn has_joined(&self, player: usize, stones: u64) -> bool {
        let [from, to] = self.edges[player];
        let mut reached = stones & from;
        loop {
            let later = reached << 1 | reached << 7 | reached << 8;
            let earlier = reached >> 1 | reached >> 7 | reached >> 8;
            let more = stones & (later | earlier) & !reached;
            if more == 0 {
                return reached & to != 0;
            }
            reached |= more;
        }
    }
}

impl Game for Hex {
    type State = Stones;
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, [first, second]: &Stones) -> impl IntoIterator<Item = u32> {
        let mut empty = self.cells & !(first | second);
        std::iter::from_fn(move || {
            let cell = (empty != 0).then(|| empty.trailing_zeros())?;
            empty ^= 1 << cell;
            Some(cell)
        })
    }

    fn play(&self, &stones: &Stones, cell: &u32) -> Step<Self> {
        let [first, second] = stones;
        let stone = 1 << cell;
        Step::to(if mover(stones) == 0 { [first | stone, second] } else { [first, second | stone] })
    }

    fn terminal(&self, &stones: &Stones) -> Option<Outcome> {
        let last = 1 - mover(stones);
        self.has_joined(last, stones[last]).then_some(Outcome::Loss)
    }

    fn show(&self, [first, second]: &Stones) -> String {
        let mark =
            |cell: u32| ['.', 'X', 'O'][(first >> cell & 1 | (second >> cell & 1) << 1) as usize];
        let row = |row| (0..self.size).map(|column| mark(8 * row + column)).collect::<String>();
        (0..self.size).map(row).collect::<Vec<_>>().join("/")
    }

    fn show_move(&self, _: &Stones, cell: &u32) -> String {
        format!("{}{}", char::from(b'a' + (cell % 8) as u8), cell / 8 + 1)
    }
}

impl Notation for Hex {
    const ABOUT: About =
        About::new("hex", "X joins the top to the bottom, and O the left to the right.", "")
            .with_default_rules("3");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [size @ 1..=7] => Ok(Self::new(size as u32)),
            _ => Err(InputError::new("give a side of at most 7, as in hex:4")),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Stones, InputError> {
        Ok([0, 0])
    }

    /// Each row is set half a cell further right than the one above.
    fn draw(&self, stones: &Stones) -> String {
        let shown = self.show(stones).replace('.', ". ").replace('X', "X ").replace('O', "O ");
        let rows =
            shown.split('/').enumerate().map(|(row, marks)| " ".repeat(row) + marks.trim_end());
        rows.collect::<Vec<_>>().join("\n")
    }
}

fn main() -> ExitCode {
    Cli::new("hex").game::<Hex>().run()
}
