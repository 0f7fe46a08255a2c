//! Lists of numbers packed into about a byte each, for tiers that are not being worked on.

use integer_encoding::VarInt;

use crate::limits::error::Result;
use crate::limits::memory::Reservation;
use crate::limits::options::Options;
use crate::rules::value::{Rank, Value, WON};

/// Numbers as varints: seven bits to a byte, so that a small number takes one.
pub(super) struct Block {
    bytes: Vec<u8>,
    count: usize,
    _memory: Reservation,
}

impl Block {
    fn new(numbers: impl ExactSizeIterator<Item = u64>, options: &Options) -> Result<Self> {
        let count = numbers.len();
        let mut bytes = Vec::with_capacity(2 * count);
        for number in numbers {
            let mut encoded = [0; 10];
            match number.encode_var(&mut encoded) {
                1 => bytes.push(encoded[0]),
                length => bytes.extend_from_slice(&encoded[..length]),
            }
        }
        bytes.shrink_to_fit();
        Ok(Self { _memory: options.reserve(bytes.len() as u64 + 128)?, bytes, count })
    }

    fn numbers(&self) -> impl Iterator<Item = u64> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || {
            let (number, length) = u64::decode_var(rest)?;
            rest = &rest[length..];
            Some(number)
        })
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// Rising indexes, as the gaps between them.
    pub(super) fn of_indexes(indexes: &[u64], options: &Options) -> Result<Self> {
        let mut last = 0;
        Self::new(indexes.iter().map(|&index| index - std::mem::replace(&mut last, index)), options)
    }

    pub(super) fn indexes(&self) -> impl Iterator<Item = u64> {
        self.numbers().scan(0, |index, gap| {
            *index += gap;
            Some(*index)
        })
    }

    /// Ranks, with the sign in the lowest bit.
    pub(super) fn of_ranks<V: Value>(ranks: &[Rank], options: &Options) -> Result<Self> {
        let code = |&rank: &Rank| {
            let small = fold::<V>(rank);
            ((small << 1) ^ (small >> 63)) as u64
        };
        Self::new(ranks.iter().map(code), options)
    }

    pub(super) fn ranks<V: Value>(&self) -> impl Iterator<Item = Rank> {
        self.numbers().map(decode::<V>)
    }
}

/// The ranks of several blocks, unpacked for looking up.
pub(super) enum Ranks {
    /// Every rank was packed into one byte, so the bytes can be indexed as they are.
    Narrow(Vec<u8>),
    Wide(Vec<Rank>),
}

impl Ranks {
    pub(super) fn unpack<V: Value>(blocks: &[Block], memory: &mut Reservation) -> Result<Self> {
        let count: usize = blocks.iter().map(Block::len).sum();
        if blocks.iter().all(|block| block.bytes.len() == block.count) {
            memory.grow(count as u64)?;
            return Ok(Self::Narrow(
                blocks.iter().map(|block| &block.bytes[..]).collect::<Vec<_>>().concat(),
            ));
        }
        memory.grow(8 * count as u64)?;
        let mut ranks = Vec::with_capacity(count);
        blocks.iter().for_each(|block| ranks.extend(block.ranks::<V>()));
        Ok(Self::Wide(ranks))
    }

    #[inline(always)]
    pub(super) fn get<V: Value>(&self, place: usize) -> Rank {
        match self {
            Self::Narrow(codes) => decode::<V>(codes[place].into()),
            Self::Wide(ranks) => ranks[place],
        }
    }
}

#[inline(always)]
fn decode<V: Value>(code: u64) -> Rank {
    fold::<V>((code >> 1) as i64 ^ -((code & 1) as i64))
}

/// Turns an outcome's rank into a small number, one more than its remoteness, and back again.
fn fold<V: Value>(rank: Rank) -> Rank {
    if V::IS_SCORE { rank } else { rank.signum() * (WON + 1) - rank }
}
