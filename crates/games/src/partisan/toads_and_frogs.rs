//! Toads and Frogs.

use optiplay_core::{About, Side};
use smallvec::SmallVec;

use super::Rules;
use super::board::{Board, EMPTY};

const ANIMALS: [u8; 2] = *b"TF";

pub(super) struct ToadsAndFrogs;

impl Rules for ToadsAndFrogs {
    fn about(&self) -> About {
        About::new(
            "toads-and-frogs",
            "Left's toads go right, and Right's frogs go left: one step to an empty square, or a jump over one of the \
             others to an empty square. Whoever cannot move loses.",
            "TT.FF",
        ).with_title("Toads and Frogs")
    }

    fn marks(&self) -> &'static str {
        "TF."
    }

    fn options(&self, board: &Board, side: Side) -> Vec<Board> {
        let own = ANIMALS[side as usize];
        let ahead = |cell: usize| match side {
            Side::Left => board.east_of(cell),
            Side::Right => (!cell.is_multiple_of(board.columns)).then(|| cell - 1),
        };
        let hop = |from: usize| {
            let next = ahead(from).filter(|&next| board.cells[next] != own)?;
            let to = if board.cells[next] == EMPTY { next } else { ahead(next)? };
            (board.cells[to] == EMPTY).then(|| board.with(&[(from, EMPTY), (to, own)]))
        };
        (0..board.cells.len()).filter(|&cell| board.cells[cell] == own).filter_map(hop).collect()
    }

    fn negative(&self, board: &Board) -> Board {
        let mut negative = board.swapped(ANIMALS);
        negative.cells.reverse();
        negative
    }

    /// Each row is a game of its own.
    fn parts(&self, board: &Board) -> SmallVec<[Board; 2]> {
        board.rows().map(|row| Board { columns: board.columns, cells: row.into() }).collect()
    }
}
