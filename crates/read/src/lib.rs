//! Reads what people type and save: numbers, tables, moves, boards, graphs and trees. It serves
//! optiplay's own crates, and is no part of the stable API.
//!
//! A text is read rightly or refused. A [`Refusal`] holds the cause, the place and the options that
//! would settle it, and whoever asked puts those into words. `doubt.rs` lists every text that could
//! mean two things.
//!
//! ```
//! use optiplay_core::Options;
//! use optiplay_read::{Error, Hint, Hints, Reader};
//!
//! let (text, options) = ("2\n5\n3\n", Options::new());
//! let Err(Error::Refused(refusal)) = Reader::new(text, &Hints::default(), &options).row::<i64>()
//! else {
//!     panic!("the 2 may count the others");
//! };
//! assert_eq!(refusal.remedies[0].hints, [Hint::On("counted")]);
//!
//! let counted = Hints { counted: true, ..Hints::default() };
//! assert_eq!(Reader::new(text, &counted, &options).row::<i64>().unwrap(), [5, 3]);
//! ```

mod batch;
mod board;
mod cases;
mod column;
mod decode;
mod doubt;
mod fields;
mod graph;
mod header;
mod hints;
mod json;
mod lines;
mod list;
mod moves;
mod number;
mod refusal;
mod sheet;
mod table;
mod totals;
mod tree;
mod words;

use std::ops::RangeInclusive;

use optiplay_core::erased::AnyGame;
use optiplay_core::{EdgeList, Options, Progress, Reservation};

pub use batch::{Batch, BatchLine};
pub use decode::decode;
pub use encoding_rs::Encoding;
pub use graph::is_edge_list;
pub use hints::{Hint, Hints};
pub use moves::Played;
pub use number::Integer;
pub use refusal::{Error, Place, Refusal, Remedy};

use lines::Lines;
use refusal::Parsed;

/// One text, to be read in whichever way a game asks for.
#[derive(Debug)]
pub struct Reader<'a> {
    text: &'a str,
    hints: &'a Hints,
    options: &'a Options,
    memory: Reservation,
    charges: u64,
}

impl<'a> Reader<'a> {
    /// A reader that keeps to the limits of `options`.
    pub fn new(text: &'a str, hints: &'a Hints, options: &'a Options) -> Self {
        Self { text, hints, options, memory: options.reservation(), charges: 0 }
    }

    /// The numbers that were typed on one line.
    pub fn list<T: Integer>(&mut self) -> Result<Vec<T>, Error> {
        self.run(sheet::typed)
    }

    /// The numbers of a file, which may stand in a row or a column, under titles and a header.
    pub fn row<T: Integer>(&mut self) -> Result<Vec<T>, Error> {
        self.run(sheet::saved)
    }

    /// Several lists of numbers, each in brackets.
    pub fn rows(&mut self) -> Result<Vec<Vec<i64>>, Error> {
        self.run(sheet::several)
    }

    /// A set of numbers with ranges in it, such as `1..10,15`. Both ends of a range are included.
    pub fn ranges(&mut self) -> Result<Vec<RangeInclusive<u64>>, Error> {
        self.run(|reader| reader.text.split(',').map(number::range).collect())
    }

    /// A graph, in any of its formats.
    pub fn graph(&mut self) -> Result<EdgeList, Error> {
        self.run(graph::read)
    }

    /// A tree as nested lists. Its nodes are numbered in the order of the text.
    pub fn tree(&mut self) -> Result<EdgeList, Error> {
        self.run(tree::read)
    }

    /// One position a line, or a cell of one column.
    pub fn batch(&mut self) -> Result<Batch<'a>, Error> {
        self.run(batch::read)
    }

    /// A judge's file of several cases.
    pub fn cases(&mut self) -> Result<Batch<'a>, Error> {
        self.run(cases::read)
    }

    /// A position that is not numbers, without the comments round it or a count before it.
    pub fn words(&mut self) -> Result<&'a str, Error> {
        // A line alone is never a comment, as a board may start with a `#`.
        let is_one_line = !self.text.trim().contains(['\n', '\r']);
        let text = if is_one_line { self.text.trim() } else { self.lines().remainder_as_board() };
        self.run(|reader| cases::without_count(text, reader.hints))
    }

    /// A board, or else moves that are played from `start`.
    pub fn position(&mut self, game: &mut dyn AnyGame, start: Played) -> Result<Played, Error> {
        let words = self.words()?;
        self.run(|reader| moves::position(game, start, reader.text, words))
    }

    /// Moves that are played from `start`. If they were given in pieces, `ends` says where each
    /// piece ends.
    pub fn moves(
        &mut self,
        game: &mut dyn AnyGame,
        start: Played,
        ends: &[usize],
    ) -> Result<Played, Error> {
        self.run(|reader| moves::play(game, start, reader.text, ends))
    }

    /// The share of the budget that pays for what has been read.
    pub fn into_memory(self) -> Reservation {
        self.memory
    }

    fn run<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<'a, T>) -> Result<T, Error> {
        read(self).map_err(|flaw| flaw.placed_in(self.text))
    }

    fn lines(&self) -> Lines<'a> {
        Lines::new(self.text, self.hints)
    }

    /// Pays for `bytes`, and looks at the clock now and then.
    fn charge(&mut self, bytes: usize) -> Parsed<'a, ()> {
        self.charges += 1;
        if self.charges.is_multiple_of(4096) {
            self.options.checkpoint(Progress::new(self.charges, "nodes and edges read"))?;
        }
        Ok(self.memory.grow(bytes as u64)?)
    }
}

/// A text that is one whole number, not negative, however it is written.
pub fn count(text: &str) -> Result<u64, Error> {
    number::integer(text, false).map_err(|flaw| flaw.placed_in(text))
}
