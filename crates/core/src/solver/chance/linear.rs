//! Linear equations in exact fractions, by Gaussian elimination.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::limits::{Options, Result};
use crate::rules::fraction::bytes_of;

/// An unknown as a constant plus shares of other unknowns.
#[derive(Default)]
pub(crate) struct Row {
    pub(crate) constant: BigRational,
    pub(crate) shares: BTreeMap<usize, BigRational>,
}

pub(crate) struct Elimination<'a> {
    /// About how many more nanoseconds it may take. `u64::MAX` is no limit.
    pub(crate) effort: u64,
    pub(crate) options: &'a Options,
}

impl Elimination<'_> {
    /// The value of each unknown, or `None` if the effort is spent. The rows stay short if they
    /// mostly name earlier unknowns.
    pub(crate) fn solve(
        &mut self,
        given: &mut dyn Iterator<Item = Row>,
    ) -> Result<Option<Vec<BigRational>>> {
        let mut rows = Vec::<Row>::new();
        let mut memory = self.options.reservation();
        for (at, mut row) in given.enumerate() {
            while let Some(first) = row.shares.first_entry().filter(|first| *first.key() < at) {
                let (earlier, share) = first.remove_entry();
                row.constant += &share * &rows[earlier].constant;
                for (&to, further) in &rows[earlier].shares {
                    *row.shares.entry(to).or_default() += &share * further;
                }
                let bytes = bytes_of(&share).max(bytes_of(&row.constant));
                if !self.spend(rows[earlier].shares.len() + 1, bytes)? {
                    return Ok(None);
                }
            }
            // A node that leads only to itself is played for ever, and its row is empty: it pays 0.
            let rest = row.shares.remove(&at).map(|own| BigRational::one() - own);
            if let Some(rest) = rest.filter(|rest| !rest.is_zero()) {
                row.constant /= &rest;
                row.shares.values_mut().for_each(|share| *share /= &rest);
            }
            memory.grow(
                row.shares.values().chain([&row.constant]).map(|it| 2 * bytes_of(it)).sum(),
            )?;
            rows.push(row);
        }

        let mut values = vec![BigRational::zero(); rows.len()];
        while let Some(Row { constant, shares }) = rows.pop() {
            let value = shares.iter().fold(constant, |sum, (&to, share)| sum + share * &values[to]);
            memory.grow(bytes_of(&value))?;
            if !self.spend(shares.len() + 1, bytes_of(&value))? {
                return Ok(None);
            }
            values[rows.len()] = value;
        }
        Ok(Some(values))
    }

    /// Pays for some products of fractions of this size. Returns whether there was effort left.
    fn spend(&mut self, products: usize, bytes: u64) -> Result<bool> {
        self.options.check_limits()?;
        if self.effort != u64::MAX {
            let spent = (products as u64).saturating_mul(bytes.saturating_mul(bytes));
            self.effort = self.effort.saturating_sub(spent);
        }
        Ok(self.effort > 0)
    }
}
