//! Pages: rising indexes of one bucket, and once they are valued their utilities, at about a byte
//! each.

use std::fmt::{self, Display};

use integer_encoding::VarInt;

use crate::limits::{Error, Result};
use crate::rules::{NO_UTILITY, Utility, WON};
use crate::storage::Workplace;

/// The utility of a draw on which best play need not end. A tie's is 0.
pub(super) const ENDLESS: Utility = NO_UTILITY;

/// What one block of one step has written. Its part 0 holds its positions, and the others runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Record {
    pub(super) step: u32,
    pub(super) block: u32,
    pub(super) part: u32,
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { step, block, part: 0 } => write!(f, "{step}-{block}.block"),
            Self { step, block, part } => write!(f, "{step}-{block}-{part}.runs"),
        }
    }
}

/// Where a page is, and what it holds.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) bucket: u64,
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) count: u32,
    pub(super) record: Record,
    pub(super) number: u32,
}

impl Page {
    /// The most indexes in a page of positions, and in one of a run. A block reads the whole of
    /// each page that it touches, and it may touch a page of every run.
    pub(super) const POSITIONS: usize = 1 << 14;
    pub(super) const RUN: usize = 1 << 12;

    pub(super) fn is_run(&self) -> bool {
        self.record.part > 0
    }

    pub(super) fn read(&self, workplace: &Workplace) -> Result<Vec<u64>> {
        let bytes = workplace.shelf.page(&self.record.to_string(), self.number)?;
        self.indexes(&mut &bytes[..])
    }

    /// There are no utilities if the page is not valued yet.
    pub(super) fn read_valued(
        &self,
        workplace: &Workplace,
        is_score: bool,
    ) -> Result<(Vec<u64>, Vec<Utility>)> {
        let bytes = workplace.shelf.page(&self.record.to_string(), self.number)?;
        let rest = &mut &bytes[..];
        let indexes = self.indexes(rest)?;
        let count = if rest.is_empty() { 0 } else { self.count };
        let utilities = self.numbers(rest, count, |code| utility_of(code, is_score))?;
        Ok((indexes, utilities))
    }

    fn indexes(&self, bytes: &mut &[u8]) -> Result<Vec<u64>> {
        let mut index = self.first;
        self.numbers(bytes, self.count, |gap| {
            index = index.wrapping_add(gap);
            index
        })
    }

    #[inline(always)]
    fn numbers<T>(
        &self,
        bytes: &mut &[u8],
        count: u32,
        mut decode: impl FnMut(u64) -> T,
    ) -> Result<Vec<T>> {
        let mut is_whole = true;
        let next = |_| {
            let number = take_number(bytes);
            is_whole &= number.is_some();
            decode(number.unwrap_or(0))
        };
        let numbers = (0..count).map(next).collect();
        if is_whole { Ok(numbers) } else { Err(unreadable(self.record)) }
    }
}

pub(super) fn unreadable(name: impl Display) -> Error {
    Error::Table(format!("the record {name} of the census does not hold what it should"))
}

/// A varint: seven bits to a byte, so that a small number takes one.
#[inline(always)]
pub(super) fn put_number(bytes: &mut Vec<u8>, number: u64) {
    if number < 0x80 {
        return bytes.push(number as u8);
    }
    let mut encoded = [0; 10];
    let length = number.encode_var(&mut encoded);
    bytes.extend_from_slice(&encoded[..length]);
}

#[inline(always)]
pub(super) fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let (number, length) = match *bytes.first()? {
        small @ ..0x80 => (small.into(), 1),
        _ => u64::decode_var(bytes)?,
    };
    *bytes = &bytes[length..];
    Some(number)
}

/// The gaps between the indexes, and then a code for each utility.
pub(super) fn encode(indexes: &[u64], utilities: &[Utility], is_score: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * indexes.len() + utilities.len());
    let mut last = indexes[0];
    for &index in indexes {
        put_number(&mut bytes, index - std::mem::replace(&mut last, index));
    }
    for &utility in utilities {
        put_number(&mut bytes, code_of(utility, is_score));
    }
    bytes.shrink_to_fit();
    bytes
}

/// A score has its sign in the lowest bit. Of outcomes, 0 is a tie and 1 endless; then come a loss
/// and a win in 0 plies, in 1, and so on.
#[inline(always)]
fn code_of(utility: Utility, is_score: bool) -> u64 {
    match utility {
        _ if is_score => ((utility << 1) ^ (utility >> 63)) as u64,
        0 => 0,
        ENDLESS => 1,
        _ => 2 * (WON + 1 - utility.abs()) as u64 + u64::from(utility > 0),
    }
}

#[inline(always)]
fn utility_of(code: u64, is_score: bool) -> Utility {
    let half = (code >> 1) as i64;
    let odd = (code & 1) as i64;
    match half {
        _ if is_score => half ^ -odd,
        0 => odd * ENDLESS,
        _ => (2 * odd - 1) * (WON + 1 - half),
    }
}
