//! Sets of indexes as sparse bitmaps. Neighbouring indexes share a word of 64 bits, so there is
//! several times less to hash and to sort, and it stays in the processor's cache.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::storage::ones;

/// The indexes from `64 * number` on whose bits are set.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub(super) number: u64,
    pub(super) bits: u64,
}

impl Word {
    #[inline(always)]
    pub(super) fn of(index: u64) -> Self {
        Self { number: index / 64, bits: 1 << (index % 64) }
    }
}

/// The indexes that any of the words holds, in order.
pub(super) fn in_order(mut words: Vec<Word>) -> impl Iterator<Item = u64> {
    words.sort_unstable_by_key(|word| word.number);
    let joined = words.into_iter().coalesce(|a, b| match a.number == b.number {
        true => Ok(Word { bits: a.bits | b.bits, ..a }),
        false => Err((a, b)),
    });
    joined.flat_map(|Word { number, bits }| ones(bits).map(move |bit| 64 * number + bit))
}

#[derive(Default)]
pub(super) struct IndexSet(FxHashMap<u64, u64>);

impl IndexSet {
    /// Whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, index: u64) -> bool {
        let Word { number, bits: bit } = Word::of(index);
        let bits = self.0.entry(number).or_default();
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    pub(super) fn contains(&self, index: u64) -> bool {
        let Word { number, bits: bit } = Word::of(index);
        self.0.get(&number).is_some_and(|bits| bits & bit != 0)
    }

    /// The most that it can take while it next doubles.
    pub(super) fn bytes(&self) -> u64 {
        60 * self.0.len() as u64
    }

    pub(super) fn into_words(self) -> Vec<Word> {
        self.0.into_iter().map(|(number, bits)| Word { number, bits }).collect()
    }
}

/// Finds an index's place in a rising list. Each word has its bits, and the place of its first index.
pub(super) struct Numbering(FxHashMap<u64, (u64, u32)>);

impl Numbering {
    pub(super) fn new(indexes: &[u64]) -> Self {
        let mut words =
            FxHashMap::with_capacity_and_hasher(count_words(indexes), Default::default());
        let mut first = 0;
        for indexes in indexes.chunk_by(|a, b| a / 64 == b / 64) {
            let bits = indexes.iter().fold(0, |bits, &index| bits | Word::of(index).bits);
            words.insert(indexes[0] / 64, (bits, first));
            first += indexes.len() as u32;
        }
        Self(words)
    }

    /// The most that a numbering of these takes.
    pub(super) fn bytes(indexes: &[u64]) -> u64 {
        60 * count_words(indexes) as u64
    }

    #[inline(always)]
    pub(super) fn place_of(&self, index: u64) -> Option<u32> {
        let Word { number, bits: bit } = Word::of(index);
        let &(bits, first) = self.0.get(&number)?;
        (bits & bit != 0).then(|| first + (bits & (bit - 1)).count_ones())
    }
}

fn count_words(indexes: &[u64]) -> usize {
    1 + indexes.windows(2).filter(|pair| pair[0] / 64 != pair[1] / 64).count()
}
