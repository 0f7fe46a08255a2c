//! NoGo.

use optiplay_core::{About, Side};
use smallvec::SmallVec;

use super::Rules;
use super::board::{Board, EMPTY};

const STONES: [u8; 2] = *b"XO";
/// A point that is no part of the board.
const WALL: u8 = b'#';

pub(super) struct NoGo;

/// Whether the group at a cell touches an empty point. An empty point or a wall needs none.
fn breathes(board: &Board, cell: usize) -> bool {
    if !STONES.contains(&board.cells[cell]) {
        return true;
    }
    let mut seen = SmallVec::<[bool; 64]>::from_elem(false, board.cells.len());
    let group = board.flood(cell, &mut seen, |a, b| a == b);
    group.iter().flat_map(|&stone| board.neighbours(stone)).any(|it| board.cells[it] == EMPTY)
}

impl Rules for NoGo {
    fn about(&self) -> About {
        About::new(
            "nogo",
            "Place a stone on an empty point, so that every group of either colour still touches an empty point. X is \
             Left's and O is Right's. Whoever cannot move loses.",
            "X../..O",
        ).with_title("NoGo")
    }

    fn marks(&self) -> &'static str {
        "XO.#"
    }

    fn options(&self, board: &Board, side: Side) -> Vec<Board> {
        let place = |cell: usize| {
            let after = board.with(&[(cell, STONES[side as usize])]);
            board.neighbours(cell).chain([cell]).all(|it| breathes(&after, it)).then_some(after)
        };
        (0..board.cells.len())
            .filter(|&cell| board.cells[cell] == EMPTY)
            .filter_map(place)
            .collect()
    }

    fn negative(&self, board: &Board) -> Board {
        board.swapped(STONES)
    }

    /// No stone is ever taken, so two of different colours are a wall to each other.
    fn parts(&self, board: &Board) -> SmallVec<[Board; 2]> {
        board.regions(WALL, |a, b| a == b || a == EMPTY || b == EMPTY)
    }

    fn canonical(&self, board: Board) -> Board {
        board.least_image()
    }

    fn fault(&self, board: &Board) -> Option<&'static str> {
        let all_breathe = (0..board.cells.len()).all(|cell| breathes(board, cell));
        (!all_breathe).then_some("a group touches no empty point, which NoGo does not allow")
    }

    fn opening(&self, rows: usize, columns: usize) -> Option<Board> {
        Some(Board { columns, cells: SmallVec::from_elem(EMPTY, rows * columns) })
    }
}
