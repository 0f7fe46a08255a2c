//! What a position looks like, as data. The page draws it, and a person moves by clicking it.

use std::fmt::{self, Display};
use std::ops::Range;

use itertools::Itertools;

use crate::notation::draw_heaps;
use crate::rules::{Seat, Side};

/// A row and a column of a [`Picture`], both from 0. Each of its constructors says what they are.
pub type PictureCell = (usize, usize);

/// The most heaps, tokens, or moves of a token, that are drawn.
const MOST: usize = 24;

/// What a position looks like: see [`Notation::picture`](crate::Notation::picture).
///
/// ```
/// use optiplay_core::Picture;
///
/// let board = Picture::grid("XO./.X./...").with_players("X", "O").with_mover('O');
/// assert_eq!(board.to_string(), "X O .\n. X .\n. . .");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Picture {
    /// What is drawn.
    #[doc(hidden)]
    pub figure: Figure,
    /// What stands beside each row of a grid.
    #[doc(hidden)]
    pub row_labels: Vec<String>,
    /// What stands under each column of a grid, or at each pit.
    #[doc(hidden)]
    pub column_labels: Vec<String>,
    /// The marks of the first player's pieces, and of the second's.
    #[doc(hidden)]
    pub players: [String; 2],
    /// A mark of the player to move.
    #[doc(hidden)]
    pub mover: Option<char>,
    /// A line under the picture.
    #[doc(hidden)]
    pub caption: String,
}

/// The kinds of [`Picture`]. Each is made by the constructor of its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// How many piles there are; and of those drawn, the place, the label and whether it is left.
    Piles(usize, Vec<(usize, String, bool)>),
    /// The size of each heap.
    Heaps(Vec<u64>),
    /// The marks of each row, from the top.
    Grid(Vec<Vec<char>>),
    /// The mover's pits, and the opponent's.
    Pits([Vec<u64>; 2]),
    /// The goal, the scores of the mover and the opponent, and what the mover has at stake.
    Race(u64, [u64; 2], u64),
    /// Where each token is, and where it can go.
    Tokens(Vec<(String, Vec<String>)>),
}

impl Picture {
    fn of(figure: Figure) -> Self {
        let (row_labels, column_labels, players, caption) = Default::default();
        Self { figure, row_labels, column_labels, players, mover: None, caption }
    }

    /// Piles in a row, of which these are `left`. The cell `(0, n)` is pile `n`.
    pub fn piles(piles: &[impl Display], left: Range<usize>) -> Self {
        Self::row(piles.len(), |place| left.contains(&place), |place| &piles[place])
    }

    /// The same, where any pile may be gone. A long row shows only the ends of what is left.
    pub fn row<T: Display>(
        count: usize,
        is_left: impl Fn(usize) -> bool,
        label: impl Fn(usize) -> T,
    ) -> Self {
        let first = (0..count).find(|&place| is_left(place)).unwrap_or(count);
        let end = (first..count).rfind(|&place| is_left(place)).map_or(count, |last| last + 1);
        let [head, tail] = match count {
            ..=MOST => [0..count, 0..0],
            _ => [first.saturating_sub(2)..first + 8, end.saturating_sub(8)..end + 2],
        };
        let places = head.merge(tail).dedup().filter(|&place| place < count);
        let piles = places.map(|place| (place, label(place).to_string(), is_left(place)));
        Self::of(Figure::Piles(count, piles.collect()))
    }

    /// Heaps of counters. The cell `(h, n)` is the counter of heap `h` that has `n` before it.
    pub fn heaps(heaps: &[u64]) -> Self {
        Self::of(Figure::Heaps(heaps.iter().copied().take(MOST).collect()))
            .noting_the_rest(heaps.len(), "heaps")
    }

    /// A board, as its rows from the top with `/` or a new line between them. A `.` is an empty
    /// square, `#` a filled one, a space no square, and any other character a piece.
    pub fn grid(rows: &str) -> Self {
        let rows = rows.lines().flat_map(|line| line.split('/'));
        Self::of(Figure::Grid(rows.map(|row| row.chars().collect()).collect()))
    }

    /// Two sides of pits, each in the direction of sowing. Row 0 is the mover's.
    pub fn pits<T: Copy + Into<u64>>(mover: &[T], opponent: &[T]) -> Self {
        let side = |pits: &[T]| pits.iter().map(|&seeds| seeds.into()).collect();
        Self::of(Figure::Pits([side(mover), side(opponent)]))
    }

    /// A race to `goal`, with the mover's score first. The mover may yet lose `at_stake` more. It
    /// has no cells.
    pub fn race(goal: u64, scores: [u64; 2], at_stake: u64) -> Self {
        Self::of(Figure::Race(goal, scores, at_stake))
    }

    /// Tokens, each with its place and those that it can go to. The cell `(t, n)` is choice `n` of
    /// token `t`.
    pub fn tokens<T: Display>(
        tokens: impl ExactSizeIterator<Item = (T, impl IntoIterator<Item = T>)>,
    ) -> Self {
        let count = tokens.len();
        let drawn = tokens.take(MOST).map(|(place, next)| (place.to_string(), texts(next, MOST)));
        Self::of(Figure::Tokens(drawn.collect())).noting_the_rest(count, "tokens")
    }

    fn noting_the_rest(self, count: usize, things: &str) -> Self {
        if count <= MOST {
            return self;
        }
        self.with_caption(format!("The first {MOST} of {count} {things}."))
    }

    /// Labels the rows of a grid, from the top. Spare labels are ignored, so `1..` will do.
    pub fn with_row_labels(self, labels: impl IntoIterator<Item = impl Display>) -> Self {
        let rows = if let Figure::Grid(rows) = &self.figure { rows.len() } else { 0 };
        Self { row_labels: texts(labels, rows), ..self }
    }

    /// Labels the columns of a grid, or the pits of a side.
    pub fn with_column_labels(self, labels: impl IntoIterator<Item = impl Display>) -> Self {
        let columns = match &self.figure {
            Figure::Grid(rows) => rows.iter().map(Vec::len).max().unwrap_or(0),
            Figure::Pits([mover, opponent]) => mover.len().max(opponent.len()),
            _ => 0,
        };
        Self { column_labels: texts(labels, columns), ..self }
    }

    /// Gives the pieces with these marks the first player's colour, and the second's.
    pub fn with_players(self, first: &str, second: &str) -> Self {
        Self { players: [first.into(), second.into()], ..self }
    }

    /// Says who is to move, by one of their marks. Otherwise play begins with the first player.
    pub fn with_mover(self, mark: char) -> Self {
        Self { mover: Some(mark), ..self }
    }

    /// Puts a line under the picture, for what else a player must know.
    pub fn with_caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Says in the caption whose turn it is, and makes them the mover if they have a mark.
    #[doc(hidden)]
    pub fn with_side(self, side: Side) -> Self {
        let caption = format!("{} {side} is to move.", self.caption).trim_start().into();
        Self { mover: self.players[side as usize].chars().next(), caption, ..self }
    }

    /// The player whose mark is the mover's.
    pub(crate) fn seat(&self) -> Seat {
        let is_second = self.mover.is_some_and(|mark| self.players[1].contains(mark));
        if is_second { Seat::Second } else { Seat::First }
    }

    /// The cells that differ in the picture `after` a move. Of a heap, that is the first counter
    /// taken; of pits, the mover's that lose seeds.
    pub(crate) fn changes(&self, after: &Self, same_mover: bool) -> Vec<PictureCell> {
        match (&self.figure, &after.figure) {
            (Figure::Piles(_, old), Figure::Piles(_, new)) => {
                let changed = old.iter().filter(|&a| new.iter().any(|b| a.0 == b.0 && a != b));
                changed.map(|pile| (0, pile.0)).collect()
            }
            (Figure::Heaps(old), Figure::Heaps(new)) => {
                let left = |heap| new.get(heap).copied().unwrap_or(0);
                let changed = (0..old.len()).filter(|&heap| old[heap] != left(heap));
                // Once a heap has split or gone, the later ones have only changed places.
                let changed = changed.take(if old.len() == new.len() { MOST } else { 1 });
                let first_taken = |heap: usize| left(heap).min(old[heap].saturating_sub(1));
                changed.map(|heap| (heap, first_taken(heap) as usize)).collect()
            }
            (Figure::Grid(old), Figure::Grid(new)) => {
                let cells = (0..old.len()).flat_map(|r| (0..old[r].len()).map(move |c| (r, c)));
                let mark = |r: usize, c: usize| new.get(r).and_then(|row| row.get(c));
                cells.filter(|&(r, c)| mark(r, c).unwrap_or(&' ') != &old[r][c]).collect()
            }
            (Figure::Pits([old, _]), Figure::Pits([mover, opponent])) => {
                let new = if same_mover { mover } else { opponent };
                let lessened = old.iter().zip(new).positions(|(old, new)| new < old);
                lessened.map(|pit| (0, pit)).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn texts(items: impl IntoIterator<Item = impl Display>, most: usize) -> Vec<String> {
    items.into_iter().take(most).map(|item| item.to_string()).collect()
}

/// The picture in lines of fixed-width text.
impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = match &self.figure {
            Figure::Piles(_, piles) => {
                let mut text = String::new();
                for (at, (place, label, is_left)) in piles.iter().enumerate() {
                    text += if at > 0 && piles[at - 1].0 + 1 < *place { " ... " } else { " " };
                    text += if *is_left { label } else { "." };
                }
                format!("[{}]", text.trim_start())
            }
            Figure::Heaps(heaps) => draw_heaps(heaps),
            Figure::Grid(rows) => rows.iter().map(|row| row.iter().join(" ")).join("\n"),
            Figure::Pits([mover, opponent]) => {
                format!("{} | {}", mover.iter().join(" "), opponent.iter().join(" "))
            }
            Figure::Race(goal, [mover, opponent], at_stake) => {
                format!("{mover} and {at_stake} at stake, against {opponent}; goal: {goal}")
            }
            Figure::Tokens(tokens) => {
                tokens.iter().map(|(at, next)| format!("{at} → {}", next.join(", "))).join("\n")
            }
        };
        let lines = [&figure, &self.caption].into_iter().filter(|line| !line.is_empty());
        write!(f, "{}", lines.format("\n"))
    }
}
