//! The 64 bits that stand for a state in the solvers.
//!
//! The low four bits say what the other sixty hold:
//!
//! ```text
//! 0         an integer
//! 1 to 11   a tuple of so many integers, which share the bits equally
//! 12        the number of a node
//! 13, 14    the number of an integer, or of a tuple, that is too wide for that
//! 15        the number of any other Python object
//! ```

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;

use indexmap::IndexSet;
use optiplay::{Options, Reservation, Result, locked};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

const TAG_BITS: u32 = 4;
const LONGEST_PACKED: usize = 11;
const CHANCE_NODE: u64 = 12;
const WIDE_INTEGER: u64 = 13;
const WIDE_TUPLE: u64 = 14;
const OBJECT: u64 = 15;

/// The bits of one integer, by tag.
const WIDTHS: [u32; LONGEST_PACKED + 1] = [60, 60, 30, 20, 15, 12, 10, 8, 7, 6, 6, 5];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

/// A small integer hashes as itself, and no two keys hash alike. The search for who wins relies on it.
impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.rotate_right(TAG_BITS));
    }
}

/// A state that is an integer or a tuple of integers.
#[derive(Default)]
pub(crate) struct Numbers {
    pub(crate) is_tuple: bool,
    pub(crate) words: SmallVec<[i64; LONGEST_PACKED]>,
}

impl Key {
    /// Stands in where the rules have failed, and so is never read.
    pub(crate) const VOID: Self = Self(0);

    fn numbered(tag: u64, number: usize) -> Self {
        Self((number as u64) << TAG_BITS | tag)
    }

    pub(crate) fn of_object(number: usize) -> Self {
        Self::numbered(OBJECT, number)
    }

    pub(crate) fn of_chance_node(number: usize) -> Self {
        Self::numbered(CHANCE_NODE, number)
    }

    #[inline(always)]
    pub(crate) fn chance_node_number(self) -> Option<usize> {
        (self.tag() == CHANCE_NODE).then(|| self.number())
    }

    /// Its bits, mixed so that any few of them make a fair sample of states.
    #[inline(always)]
    pub(crate) fn scrambled(self) -> u64 {
        (self.0 ^ self.0 >> 29).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24
    }

    fn tag(self) -> u64 {
        self.0 % (1 << TAG_BITS)
    }

    fn number(self) -> usize {
        (self.0 >> TAG_BITS) as usize
    }

    pub(crate) fn object_number(self) -> Option<usize> {
        (self.tag() == OBJECT).then(|| self.number())
    }

    #[inline(always)]
    pub(crate) fn pack(is_tuple: bool, words: &[i64]) -> Option<Self> {
        if let (false, &[word]) = (is_tuple, words) {
            return (sign_extended(word as u64, WIDTHS[0]) == word)
                .then_some(Self((word as u64) << TAG_BITS));
        }
        let tag = words.len();
        let width = *WIDTHS.get(tag).filter(|_| !words.is_empty())?;
        let mut bits = 0;
        let mut all_fit = true;
        for &word in words {
            all_fit &= sign_extended(word as u64, width) == word;
            bits = bits << width | word as u64 & ((1 << width) - 1);
        }
        all_fit.then_some(Self(bits << TAG_BITS | tag as u64))
    }

    /// The integers of a key that holds them itself.
    #[inline(always)]
    fn unpack(self) -> Option<impl Iterator<Item = i64>> {
        let tag = self.tag() as u32;
        let bits = self.0 >> TAG_BITS;
        let width = *WIDTHS.get(tag as usize)?;
        Some((0..tag.max(1)).rev().map(move |place| sign_extended(bits >> (place * width), width)))
    }
}

#[inline(always)]
fn sign_extended(bits: u64, width: u32) -> i64 {
    ((bits << (64 - width)) as i64) >> (64 - width)
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unpack() {
            Some(words) if self.tag() == 0 => words.into_iter().try_for_each(|word| word.fmt(f)),
            Some(words) => f.debug_list().entries(words).finish(),
            None => write!(f, "state number {}", self.number()),
        }
    }
}

/// Gives keys to integers and their tuples. It needs no interpreter, so any thread may use it.
pub(crate) struct NumberKeys {
    /// Those that are too wide to pack. Threads seldom want the same shard.
    shards: Vec<Mutex<Shard>>,
}

const SHARDS: usize = 64;

struct Shard {
    states: IndexSet<SmallVec<[i64; 3]>, FxBuildHasher>,
    memory: Reservation,
}

impl Shard {
    fn new(options: &Options) -> Self {
        Self { states: IndexSet::default(), memory: options.reservation() }
    }
}

impl NumberKeys {
    pub(crate) fn new(options: &Options) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::new(Shard::new(options))).collect() }
    }

    #[inline(always)]
    pub(crate) fn key(&self, is_tuple: bool, words: &[i64]) -> Result<Key> {
        match Key::pack(is_tuple, words) {
            Some(key) => Ok(key),
            None => self.wide_key(is_tuple, words),
        }
    }

    fn wide_key(&self, is_tuple: bool, words: &[i64]) -> Result<Key> {
        /// An entry and its share of the index, with room to grow.
        const ENTRY_BYTES: usize = 80;
        // The shard's own table uses the lowest and the highest bits of the same hash.
        let at = (FxBuildHasher.hash_one(words) >> 32) as usize % SHARDS;
        let mut shard = locked(&self.shards[at]);
        let place = match shard.states.get_index_of(words) {
            Some(place) => place,
            None => {
                let state = SmallVec::from_slice(words);
                let on_heap = if state.spilled() { size_of_val(words) + 16 } else { 0 };
                shard.memory.grow((ENTRY_BYTES + on_heap) as u64)?;
                shard.states.insert_full(state).0
            }
        };
        Ok(Key::numbered(if is_tuple { WIDE_TUPLE } else { WIDE_INTEGER }, place * SHARDS + at))
    }

    /// Writes the integers of a key that is not an object's into empty `numbers`.
    #[inline(always)]
    pub(crate) fn read(&self, key: Key, numbers: &mut Numbers) {
        numbers.is_tuple = !matches!(key.tag(), 0 | WIDE_INTEGER);
        match key.unpack() {
            Some(words) => words.for_each(|word| numbers.words.push(word)),
            None => {
                let shard = locked(&self.shards[key.number() % SHARDS]);
                numbers.words.extend_from_slice(&shard.states[key.number() / SHARDS]);
            }
        }
    }
}
