//! What the board games share.

use itertools::Itertools;
use optiplay_core::{Input, InputError, Picture};

/// The two numbers after the colon, as in `chomp:3x4`. `form` shows how to write them.
pub(crate) fn two_sizes(input: &dyn Input, form: &str) -> Result<[u32; 2], InputError> {
    match input.rule_numbers()?[..] {
        [a, b] => Ok([a, b].map(|size| size.try_into().unwrap_or(u32::MAX))),
        _ => Err(InputError::new(format!("give two sizes after the colon, as {form}"))),
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(bits: u64) -> Ones {
    Ones(bits)
}

pub(crate) struct Ones(u64);

impl Iterator for Ones {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros());
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Adds up a weight for each square of a set, by looking up nine squares at a time.
#[derive(Clone, Debug)]
pub(crate) struct SquareSums(Box<[[u64; 512]; 4]>);

impl SquareSums {
    /// There may be up to 36 squares.
    pub(crate) fn new(squares: u32, weight: impl Fn(u32) -> u64) -> Self {
        let sum = |set: u64| ones(set % (1 << squares)).map(&weight).sum();
        let table = |part: usize| std::array::from_fn(|set| sum((set as u64) << (9 * part)));
        Self(Box::new(std::array::from_fn(table)))
    }

    #[inline(always)]
    pub(crate) fn over(&self, set: u64) -> u64 {
        (0..4).map(|part| self.0[part][(set >> (9 * part)) as usize % 512]).sum()
    }
}

/// A board on one line, rows from the top with `/` between them.
pub(crate) fn show_grid(rows: u32, columns: u32, cell: impl Fn(u32, u32) -> char) -> String {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect::<String>()).join("/")
}

/// Whether a text is meant as a board with these `marks`, and not as moves.
pub(crate) fn is_grid(text: &str, marks: &str) -> bool {
    text.contains('/')
        || (!text.is_empty() && text.chars().all(|c| marks.contains(c.to_ascii_uppercase())))
}

/// The row, the column and the mark of each square of a board that [`show_grid`] has written.
pub(crate) fn read_grid(
    text: &str,
    rows: u32,
    columns: u32,
    marks: &str,
) -> Result<Vec<(u32, u32, char)>, InputError> {
    let lines = text.split('/').map(str::trim).collect_vec();
    if lines.len() != rows as usize {
        return Err(InputError::new(format!("the board has {rows} rows, not {}", lines.len())));
    }
    let mut squares = Vec::new();
    for (line, row) in lines.into_iter().zip(0..) {
        let fault =
            |what: String| Err(InputError::new(format!("row {} of the board {what}", row + 1)));
        if let Some(mark) = line.chars().find(|c| !marks.contains(c.to_ascii_uppercase())) {
            return fault(format!("holds {mark:?}; the marks are {}", marks.chars().join(" ")));
        }
        if line.len() != columns as usize {
            return fault(format!("has {} squares, not {columns}", line.len()));
        }
        squares.extend(
            line.chars().zip(0..).map(|(mark, column)| (row, column, mark.to_ascii_uppercase())),
        );
    }
    Ok(squares)
}

/// Whether X, who moves first, is to move on a board with these numbers of marks.
pub(crate) fn is_x_to_move(x: u32, o: u32) -> Result<bool, InputError> {
    match x.checked_sub(o) {
        Some(lead @ (0 | 1)) => Ok(lead == 0),
        _ => Err(InputError::new(format!(
            "X moves first, so a board cannot have {x} of X and {o} of O"
        ))),
    }
}

pub(crate) fn already_won() -> InputError {
    InputError::new("the player to move has won already, so the last move could not be played")
}

/// A board written by [`show_grid`] as a picture, with a label beside each row and under each
/// column.
pub(crate) fn draw_grid(
    shown: &str,
    row_label: impl Fn(usize) -> String,
    column_label: impl Fn(usize) -> String,
) -> String {
    let columns = shown.split('/').map(|row| row.chars().count()).max().unwrap_or(0);
    let labels = (0..columns).map(column_label).collect_vec();
    let width = labels.iter().map(String::len).max().unwrap_or(0);
    let margin = (0..shown.split('/').count()).map(|row| row_label(row).len()).max().unwrap_or(0);
    let line = |label: String, cells: Vec<String>| {
        let cells = cells.iter().map(|cell| format!("{cell:>width$}")).join(" ");
        if margin == 0 { cells } else { format!("{label:>margin$} {cells}") }
    };
    let rows = shown
        .split('/')
        .enumerate()
        .map(|(at, row)| line(row_label(at), row.chars().map(String::from).collect()));
    rows.chain([line(String::new(), labels)]).join("\n")
}

/// A board that [`show_grid`] has written, on which X and O take turns.
pub(crate) fn crosses_and_noughts(shown: &str) -> Picture {
    let mover = if shown.matches('X').count() == shown.matches('O').count() { 'X' } else { 'O' };
    Picture::grid(shown).with_players("X", "O").with_mover(mover)
}

/// The label of a row or column that is counted from 1.
pub(crate) fn from_one(place: usize) -> String {
    (place + 1).to_string()
}

/// Up to `N` moves in order of promise, sorted by insertion. Of equals, the higher move is first.
pub(crate) struct BestFirst<const N: usize> {
    keys: [i32; N],
    count: usize,
}

impl<const N: usize> BestFirst<N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { keys: [0; N], count: 0 }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, mv: u8, promise: i32) {
        let key = promise << 8 | i32::from(mv);
        let mut place = self.count;
        while place > 0 && self.keys[place - 1] < key {
            self.keys[place] = self.keys[place - 1];
            place -= 1;
        }
        self.keys[place] = key;
        self.count += 1;
    }

    #[inline(always)]
    pub(crate) fn moves(self) -> impl Iterator<Item = u8> {
        (0..self.count).map(move |place| self.keys[place] as u8)
    }
}
