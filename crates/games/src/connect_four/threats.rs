//! What threats say about a position, for alpha-beta. A threat is an empty square that would
//! complete four. The ideas are those of Pascal Pons's tutorial on solving Connect Four.

use num_traits::{PrimInt, Zero};
use optiplay_core::{Bounds, Outcome, Verdict};

use super::{BitLayout, ConnectFour, Discs, with_columns};
use crate::board::BestFirst;

impl<L: BitLayout> ConnectFour<L> {
    /// The bits from one square to the next in a line that rises, is flat, or falls.
    const SLOPES: [usize; 3] = [L::STRIDE + 1, L::STRIDE, L::STRIDE - 1];

    /// The squares, empty or not, that would complete four with `own`.
    #[inline(always)]
    fn completing(&self, own: L::Bits) -> L::Bits {
        let along = |step: usize| {
            let (before, after) = (own << step, own >> step);
            let two_before = before & (own << (2 * step));
            let two_after = after & (own >> (2 * step));
            (two_before & (after | (own << (3 * step))))
                | (two_after & (before | (own >> (3 * step))))
        };
        let on_top = (own << 1) & (own << 2) & (own << 3);
        (on_top | along(L::STRIDE - 1) | along(L::STRIDE) | along(L::STRIDE + 1)) & self.board
    }

    /// The playable squares that win at once.
    #[inline(always)]
    fn winning(&self, discs: &Discs<L>) -> L::Bits {
        self.completing(discs.movers) & self.playable(discs)
    }

    /// The playable squares after which the opponent cannot win at once.
    #[inline(always)]
    fn safe(&self, discs: &Discs<L>) -> L::Bits {
        let threats = self.completing(discs.all ^ discs.movers) & !discs.all;
        let to_block = threats & self.playable(discs);
        let allowed = match to_block.count_ones() {
            0 => self.playable(discs),
            1 => to_block,
            _ => L::Bits::zero(),
        };
        allowed & !(threats >> 1)
    }

    #[inline(always)]
    pub(super) fn bounds_by_threats(&self, discs: &Discs<L>) -> Bounds<Outcome> {
        if !self.winning(discs).is_zero() {
            return Bounds::verdicts(Verdict::win_in(1), Verdict::win_in(1));
        }
        if self.safe(discs).is_zero() {
            return Bounds::verdicts(Verdict::loss_in(2), Verdict::loss_in(2));
        }
        let empty = self.board ^ discs.all;
        let others = discs.all ^ discs.movers;
        let plies = empty.count_ones();
        let worst = if plies >= 4 && Self::has_four(others | empty) {
            Verdict::loss_in(4)
        } else {
            Verdict::TIE
        };

        // With an even number of squares left, the opponent can claim the upper rows by answering
        // each disc on top of it (Victor Allis's "claimeven"). Columns with an odd number left
        // come in pairs, and a disc in one is answered in another.
        let answerable = empty & self.upper_rows & !self.playable(discs);
        let claimed = if plies.is_multiple_of(2) { answerable } else { L::Bits::zero() };
        let best = if plies >= 3 && Self::has_four(discs.movers | (empty ^ claimed)) {
            Verdict::win_in(3)
        } else if Self::has_four(others | claimed) {
            Verdict::loss_in(plies.into())
        } else {
            Verdict::TIE
        };
        Bounds::verdicts(worst, best)
    }

    /// For each slope, where the lines of four start that lie within `squares`.
    #[inline(always)]
    fn open_lines(squares: L::Bits) -> [L::Bits; 3] {
        Self::SLOPES.map(|step| {
            let pairs = squares & (squares >> step);
            pairs & (pairs >> (2 * step))
        })
    }

    /// How many of those lines pass through `square`.
    #[inline(always)]
    fn lines_through(square: L::Bits, lines: [L::Bits; 3]) -> i32 {
        let through = |slope: usize| {
            let step = Self::SLOPES[slope];
            let two = square | square >> step;
            (lines[slope] & (two | two >> (2 * step))).count_ones() as i32
        };
        through(0) + through(1) + through(2)
    }

    /// A win if there is one, and otherwise the safe moves. The weights of their order were fitted
    /// to make the search of a few 7x6 openings small. They change no result.
    #[inline(always)]
    pub(super) fn moves_by_threats(&self, discs: &Discs<L>) -> impl Iterator<Item = u32> + use<L> {
        let choices =
            [self.winning(discs), self.safe(discs)].into_iter().find(|squares| !squares.is_zero());
        let choices = choices.unwrap_or(self.playable(discs));

        let empty = self.board ^ discs.all;
        let others = discs.all ^ discs.movers;
        let own_lines = Self::open_lines(empty | discs.movers);
        let other_lines = Self::open_lines(empty | others);
        // When the board fills up, the player who moves last gets the upper rows.
        let own_rows = if empty.count_ones() % 2 == 1 { self.upper_rows } else { !self.upper_rows };
        // A disc under an own threat lets the opponent block it, and a threat over theirs is late.
        let spoiling = self.completing(discs.movers) >> 1;
        let too_late = (self.completing(others) & empty) << 1;

        let count = |squares: L::Bits| squares.count_ones() as i32;
        let mut sorted = BestFirst::<16>::new();
        for (square, column) in with_columns::<L>(choices) {
            if square == choices {
                sorted.add(column as u8, 0);
                break;
            }
            let threats = self.completing(discs.movers | square) & (empty ^ square) & !too_late;
            let lasting = threats & !(discs.all + square + self.bottom_row);
            let row = square.trailing_zeros() % L::STRIDE as u32;
            let off_centre = (2 * column).abs_diff(self.width + 1);
            let promise = 18 * count(threats)
                + 6 * count(lasting)
                + 4 * count(lasting & own_rows)
                + 10 * count(threats & threats >> 1)
                - 30 * count(square & spoiling)
                + 2 * count(square & own_rows)
                + 2 * Self::lines_through(square, own_lines)
                + Self::lines_through(square, other_lines)
                + (row as i32 - off_centre as i32);
            sorted.add(column as u8, promise);
        }
        sorted.moves().map(u32::from)
    }
}
