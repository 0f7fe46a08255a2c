//! All positions of a game, whether or not play reaches them.

use itertools::{Itertools, iproduct};

use crate::erased::{AnyGame, AnyLayout, Place, Position};
use crate::limits::{Progress, Result};

impl dyn AnyGame + '_ {
    /// Every position of the game's table up to `largest`, or else every one that it numbers.
    /// `None` if it can neither list nor number them.
    pub fn all_positions(&mut self, largest: Position) -> Result<Option<Vec<Position>>> {
        let places: Box<dyn Iterator<Item = Vec<u64>>> = match (self.layout(), self.place(largest))
        {
            (AnyLayout::Numbered(count), _) => {
                Box::new((0..count as u64).map(|number| vec![number]))
            }
            (_, Place::Heaps(heaps)) => {
                Box::new(heaps.into_iter().map(|heap| 0..=heap).multi_cartesian_product())
            }
            (_, Place::Interval(row)) => {
                let ends = row.start as u64..=row.end as u64;
                Box::new(
                    iproduct!(ends.clone(), ends)
                        .filter(|(start, end)| start <= end)
                        .map(|(start, end)| vec![start, end]),
                )
            }
            _ => return self.numbered_positions(largest),
        };
        let mut all = Vec::new();
        let mut memory = self.options().reservation();
        for place in places {
            self.options().check_limits()?;
            memory.push(&mut all, self.at(&place)?)?;
        }
        Ok(Some(all))
    }

    fn numbered_positions(&mut self, largest: Position) -> Result<Option<Vec<Position>>> {
        let Some(limit) = self.rules().all_indexes(largest) else { return Ok(None) };
        let _memory = self.options().reserve(limit.saturating_mul(4))?;
        let mut all = Vec::new();
        for index in 0..limit {
            if index.is_multiple_of(1 << 12) {
                self.options().checkpoint(Progress::new(index, "positions listed").of(limit))?;
            }
            let count = self.rules().count();
            let Some(at) = self.rules_mut().with_index(index)? else { return Ok(None) };
            // A gap in the numbering stands for another state, or for one that could not be typed.
            let is_typed_back =
                self.read_position(&self.show(at)?)?.is_none_or(|read| read == Ok(at));
            if is_typed_back && self.rules().index(at) == Some(index) {
                all.push(at);
            } else {
                self.rules_mut().truncate(count);
            }
        }
        Ok(Some(all))
    }
}
