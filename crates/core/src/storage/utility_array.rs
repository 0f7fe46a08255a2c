//! A utility for each index, in the fewest bytes that hold them all.

use std::marker::PhantomData;

use crate::limits::{Options, Reservation, Result};
use crate::rules::{Utility, Value};
use crate::storage::{Lane, extend_table, prefetch};

/// A cell holds [`Lane::MIN`] until it has a utility.
pub(crate) enum Cells {
    One(Vec<i8>),
    Two(Vec<i16>),
    Four(Vec<i32>),
    Eight(Vec<i64>),
}

/// Evaluates an expression for the vector in some [`Cells`], whatever its lane.
macro_rules! in_any_lane {
    ($cells:expr, $vector:ident => $body:expr) => {
        match $cells {
            Cells::One($vector) => $body,
            Cells::Two($vector) => $body,
            Cells::Four($vector) => $body,
            Cells::Eight($vector) => $body,
        }
    };
}
pub(crate) use in_any_lane;

/// It begins with a byte an index, and widens when a utility does not fit.
pub(crate) struct UtilityArray<V> {
    pub(crate) cells: Cells,
    memory: Reservation,
    options: Options,
    value: PhantomData<V>,
}

impl<V: Value> UtilityArray<V> {
    pub(crate) fn new(length: u64, options: &Options) -> Result<Self> {
        let mut cells = Vec::new();
        let mut memory = options.reservation();
        extend_table(&mut cells, length, || i8::MIN, &mut memory, options)?;
        Ok(Self { cells: Cells::One(cells), memory, options: options.clone(), value: PhantomData })
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u64) -> Option<Utility> {
        in_any_lane!(&self.cells, cells => cells.get(index as usize).and_then(|&cell| utility::<V, _>(cell)))
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: u64) {
        in_any_lane!(&self.cells, cells => cells.get(index as usize).into_iter().for_each(prefetch));
    }

    /// The index must lie within the array.
    #[inline]
    pub(crate) fn set(&mut self, index: u64, utility: Utility) -> Result<()> {
        loop {
            let stored = in_any_lane!(&mut self.cells, cells => {
                Lane::narrow::<V>(utility).map(|cell| cells[index as usize] = cell)
            });
            match stored {
                Some(()) => return Ok(()),
                None => self.widen()?,
            }
        }
    }

    #[cold]
    fn widen(&mut self) -> Result<()> {
        let mut memory = self.options.reservation();
        self.cells = match &self.cells {
            Cells::One(cells) => Cells::Two(self.widened(cells, &mut memory)?),
            Cells::Two(cells) => Cells::Four(self.widened(cells, &mut memory)?),
            Cells::Four(cells) => Cells::Eight(self.widened(cells, &mut memory)?),
            Cells::Eight(_) => unreachable!("eight bytes hold every utility"),
        };
        self.memory = memory;
        Ok(())
    }

    fn widened<N: Lane, W: Lane>(&self, narrow: &[N], memory: &mut Reservation) -> Result<Vec<W>> {
        let mut wide = Vec::new();
        let mut utilities = narrow.iter().map(|&cell| utility::<V, N>(cell));
        let next = || utilities.next().flatten().and_then(W::narrow::<V>).unwrap_or(W::MIN);
        extend_table(&mut wide, narrow.len() as u64, next, memory, &self.options)?;
        Ok(wide)
    }
}

#[inline(always)]
fn utility<V: Value, L: Lane>(cell: L) -> Option<Utility> {
    (cell != L::MIN).then(|| cell.widen::<V>())
}
