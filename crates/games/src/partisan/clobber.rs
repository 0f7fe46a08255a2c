//! Clobber.

use optiplay_core::{About, Side};
use smallvec::SmallVec;

use super::Rules;
use super::board::{Board, EMPTY};

const STONES: [u8; 2] = *b"XO";

pub(super) struct Clobber;

impl Rules for Clobber {
    fn about(&self) -> About {
        About::new(
            "clobber",
            "Move one of your stones onto a neighbouring stone of the opponent's, which is removed. X is Left's and O is \
             Right's. Whoever cannot move loses.",
            "XOX/OXO",
        ).with_title("Clobber")
    }

    fn marks(&self) -> &'static str {
        "XO."
    }

    fn options(&self, board: &Board, side: Side) -> Vec<Board> {
        let own = STONES[side as usize];
        let other = STONES[side.opponent() as usize];
        let moves = |from: usize| {
            let victims = board.neighbours(from).filter(move |&to| board.cells[to] == other);
            victims.map(move |to| board.with(&[(from, EMPTY), (to, own)]))
        };
        (0..board.cells.len()).filter(|&cell| board.cells[cell] == own).flat_map(moves).collect()
    }

    fn negative(&self, board: &Board) -> Board {
        board.swapped(STONES)
    }

    fn parts(&self, board: &Board) -> SmallVec<[Board; 2]> {
        let mut groups = board.regions(EMPTY, |_, _| true);
        groups.retain(|group| STONES.iter().all(|stone| group.cells.contains(stone)));
        groups
    }

    fn canonical(&self, board: Board) -> Board {
        board.least_image()
    }

    /// A chequerboard.
    fn opening(&self, rows: usize, columns: usize) -> Option<Board> {
        let stone = |cell: usize| STONES[(cell / columns + cell % columns) % 2];
        Some(Board { columns, cells: (0..rows * columns).map(stone).collect() })
    }
}
