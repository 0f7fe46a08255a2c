//! The three ways to lay a board out in bits. Columns of whole bytes make mirroring one instruction.

use std::fmt::Debug;
use std::hash::Hash;

use num_traits::PrimInt;
use optiplay_core::{Indexed, Solvers, Tiered};

use super::{ConnectFour, Discs};

/// How a [`ConnectFour`] board is laid out in bits: [`Small`], [`Wide`] or [`Tall`]. Sealed.
pub trait BitLayout: Sealed {}

impl<L: Sealed> BitLayout for L {}

pub trait Sealed: Copy + Debug + Ord + Hash + Send + Sync + 'static {
    #[doc(hidden)]
    type Bits: PrimInt + Debug + Hash + Send + Sync;
    /// Bits for each column, the spare one included.
    #[doc(hidden)]
    const STRIDE: usize;
    #[doc(hidden)]
    const MOST_COLUMNS: u32 = (8 * size_of::<Self::Bits>() / Self::STRIDE) as u32;

    #[inline(always)]
    #[doc(hidden)]
    fn reverse_columns(bits: Self::Bits) -> Self::Bits {
        bits.swap_bytes()
    }

    #[doc(hidden)]
    fn with_census(solvers: Solvers<'_, ConnectFour<Self>>) -> Solvers<'_, ConnectFour<Self>> {
        solvers
    }
}

/// Up to 8 columns and 7 rows, in 64 bits. The fastest, and the only one with a tiered census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Small {}

/// Up to 16 columns and 7 rows, in 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Wide {}

/// Up to 8 columns and 15 rows, in 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tall {}

impl Sealed for Small {
    type Bits = u64;
    const STRIDE: usize = 8;

    fn with_census(solvers: Solvers<'_, ConnectFour>) -> Solvers<'_, ConnectFour> {
        solvers.tiered_census()
    }
}

impl Sealed for Wide {
    type Bits = u128;
    const STRIDE: usize = 8;
}

impl Sealed for Tall {
    type Bits = u128;
    const STRIDE: usize = 16;

    #[inline(always)]
    fn reverse_columns(bits: u128) -> u128 {
        const LOW_BYTES: u128 = u128::MAX / 0xffff * 0xff;
        let bytes = bits.swap_bytes();
        (bytes & LOW_BYTES) << 8 | (bytes >> 8) & LOW_BYTES
    }
}

impl<L: BitLayout> Tiered for ConnectFour<L> {
    #[inline(always)]
    fn tier(&self, discs: &Discs<L>) -> usize {
        (self.board ^ discs.all).count_ones() as usize
    }
}

/// In each column, the first player's discs and a 1 just above the top disc.
impl Indexed for ConnectFour {
    #[inline(always)]
    fn index(&self, discs: &Discs) -> u64 {
        discs.all + self.bottom_row + swap_on_odd_plies(discs.all, discs.movers)
    }

    #[inline(always)]
    fn state(&self, index: u64) -> Discs {
        const BYTES: u64 = u64::MAX / 0xff;
        let mut all = index >> 1 & (BYTES * 0x7f);
        for (shift, kept) in [(1, 0x7f), (2, 0x3f), (4, 0x0f)] {
            all |= all >> shift & (BYTES * kept);
        }
        Discs { all, movers: swap_on_odd_plies(all, index & all) }
    }
}

/// Turns the mover's discs into the first player's, and back.
#[inline(always)]
pub(super) fn swap_on_odd_plies<B: PrimInt>(all: B, discs: B) -> B {
    if all.count_ones().is_multiple_of(2) { discs } else { all ^ discs }
}
