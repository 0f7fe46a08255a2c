//! What threats say about a position, for alpha-beta. A threat is an empty square that would
//! complete four. The ideas are those of Pascal Pons's tutorial on solving Connect Four.

use num_traits::{PrimInt, Zero};
use optiplay_core::{Bounds, Outcome, Verdict};

use super::{BitLayout, ConnectFour, Discs, with_columns};

impl<L: BitLayout> ConnectFour<L> {
    /// The squares, empty or not, that would complete four with `own`.
    #[inline(always)]
    fn completing(&self, own: L::Bits) -> L::Bits {
        let along = |step: usize| {
            let (before, after) = (own << step, own >> step);
            let (two_before, two_after) =
                (before & (own << (2 * step)), after & (own >> (2 * step)));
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
        let (empty, others) = (self.board ^ discs.all, discs.all ^ discs.movers);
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
        let claimed = if plies % 2 == 0 { answerable } else { L::Bits::zero() };
        let best = if plies >= 3 && Self::has_four(discs.movers | (empty ^ claimed)) {
            Verdict::win_in(3)
        } else if Self::has_four(others | claimed) {
            Verdict::loss_in(plies.into())
        } else {
            Verdict::TIE
        };
        Bounds::verdicts(worst, best)
    }

    /// A win if there is one. Otherwise the safe moves: first those that make the most threats,
    /// then those nearest the centre.
    #[inline(always)]
    pub(super) fn moves_by_threats(&self, discs: &Discs<L>) -> impl Iterator<Item = u32> + use<L> {
        let choices =
            [self.winning(discs), self.safe(discs)].into_iter().find(|squares| !squares.is_zero());
        let (mut sorted, mut count) = ([0; 16], 0);
        for (square, column) in with_columns::<L>(choices.unwrap_or(self.playable(discs))) {
            let threats = (self.completing(discs.movers | square) & !discs.all).count_ones();
            let off_centre = (2 * column).abs_diff(self.width + 1);
            let promise = threats << 16 | (32 - off_centre) << 8 | column;
            let mut place = count;
            while place > 0 && sorted[place - 1] < promise {
                sorted[place] = sorted[place - 1];
                place -= 1;
            }
            sorted[place] = promise;
            count += 1;
        }
        (0..count).map(move |place| sorted[place] & 0xff)
    }
}
