//! Domineering.

use optiplay_core::{About, Side};
use smallvec::SmallVec;

use super::Rules;
use super::board::{Board, EMPTY};

const TAKEN: u8 = b'#';

pub(super) const ABOUT: About = About::new(
    "domineering",
    "Left places a domino upright on two empty squares, and Right flat. The move r2c3 starts at row 2, column 3. \
     Whoever cannot move loses.",
    ".../...",
).with_title("Domineering");

pub(super) struct Domineering;

impl Rules for Domineering {
    fn about(&self) -> About {
        ABOUT
    }

    fn marks(&self) -> &'static str {
        ".#"
    }

    fn options(&self, board: &Board, side: Side) -> Vec<Board> {
        let domino = |first: usize| {
            let second =
                if side == Side::Left { board.south_of(first) } else { board.east_of(first) }?;
            (board.cells[second] == EMPTY).then(|| board.with(&[(first, TAKEN), (second, TAKEN)]))
        };
        (0..board.cells.len())
            .filter(|&cell| board.cells[cell] == EMPTY)
            .filter_map(domino)
            .collect()
    }

    fn negative(&self, board: &Board) -> Board {
        board.transposed()
    }

    fn parts(&self, board: &Board) -> SmallVec<[Board; 2]> {
        let mut regions = board.regions(TAKEN, |_, _| true);
        regions.retain(|region| region.cells.len() > 1);
        regions
    }

    fn canonical(&self, board: Board) -> Board {
        board.least_reflection()
    }

    fn opening(&self, rows: usize, columns: usize) -> Option<Board> {
        Some(Board { columns, cells: SmallVec::from_elem(EMPTY, rows * columns) })
    }
}
