//! The hashed half of a [`StateMap`](super::state_map::StateMap): from a hash to the few places
//! at which its state may stand. It never sees a state, so it is compiled once.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::limits::{Error, Options, Reservation, Result};
use crate::storage::{OVERLAP, extend_table, prefetch};

const SLOTS: usize = 12;
/// The most places in a bucket, on average. Past it, too many spill into the next.
const LOAD: usize = 9;

/// FxHash leaves the patterns of similar boards in its result. One more multiply spreads them.
#[inline(always)]
pub(crate) fn hash_of<S: Hash>(state: &S) -> u64 {
    let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// One cache line, so that a look-up misses the cache once. A full bucket spills into the next.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// A byte of each hash, which rules out most places without a look at their states.
    tags: [u8; SLOTS],
    count: u32,
    places: [u32; SLOTS],
}

impl Bucket {
    /// The places whose tag is that of `hash`, and rarely another.
    #[inline(always)]
    fn candidates(&self, hash: u64) -> impl Iterator<Item = u32> {
        // All tags are compared at once: equal bytes XOR to zero, and only zero borrows.
        const ONES: u128 = (u128::MAX / 0xff) >> (8 * (16 - SLOTS));
        let mut bytes = [0; 16];
        bytes[..SLOTS].copy_from_slice(&self.tags);
        let differences = u128::from_le_bytes(bytes) ^ (ONES * u128::from(tag(hash)));
        let mut matches = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        std::iter::from_fn(move || {
            let place = self.places.get(matches.trailing_zeros() as usize / 8)?;
            matches &= matches - 1;
            Some(*place)
        })
    }
}

/// Never 0 or 1, so that no tag matches an empty slot, even by a borrow.
#[inline(always)]
fn tag(hash: u64) -> u8 {
    (hash as u8).max(2)
}

pub(super) struct PlaceIndex {
    buckets: Vec<Bucket>,
    memory: Reservation,
}

impl PlaceIndex {
    pub(super) fn new(options: &Options) -> Self {
        Self { buckets: Vec::new(), memory: options.reservation() }
    }

    /// An index of one bucket, which is not charged.
    pub(super) fn tiny(options: &Options) -> Self {
        Self { buckets: vec![Bucket::default()], ..Self::new(options) }
    }

    /// An index of the places `0..count` with room for `wanted` in all. `hash_at` gives the hashes.
    pub(super) fn build(
        count: usize,
        wanted: usize,
        hash_at: &dyn Fn(usize) -> u64,
        options: &Options,
    ) -> Result<Self> {
        if wanted >= u32::MAX as usize {
            let why = format!("a table is full at {count} positions; try a smaller game");
            return Err(Error::TooLarge(why));
        }
        let mut index = Self::new(options);
        let size = wanted.div_ceil(LOAD) as u64;
        extend_table(&mut index.buckets, size, Bucket::default, &mut index.memory, options)?;
        let mut hashes = [0; OVERLAP];
        for first in (0..count).step_by(hashes.len()) {
            if first.is_multiple_of(1 << 14) {
                options.check_limits()?;
            }
            for (hash, place) in hashes.iter_mut().zip(first..count) {
                *hash = hash_at(place);
            }
            hashes.iter().take(count - first).for_each(|&hash| index.prefetch(hash));
            for (&hash, place) in hashes.iter().zip(first..count) {
                index.insert(hash, place as u32);
            }
        }
        Ok(index)
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.buckets.len() * LOAD
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() { 0 } else { at + 1 }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        if let Some(bucket) = self.buckets.get(self.home(hash)) {
            prefetch(bucket);
        }
    }

    /// The place with this hash that passes `test`.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, mut test: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let bucket = self.buckets.get(at)?;
            for place in bucket.candidates(hash) {
                if test(place) {
                    return Some(place);
                }
            }
            if (bucket.count as usize) < SLOTS {
                return None;
            }
            at = self.after(at);
        }
    }

    /// The index must hold fewer places than its capacity.
    #[inline]
    pub(super) fn insert(&mut self, hash: u64, place: u32) {
        let mut at = self.home(hash);
        while self.buckets[at].count as usize >= SLOTS {
            at = self.after(at);
        }
        let bucket = &mut self.buckets[at];
        let slot = bucket.count as usize;
        (bucket.tags[slot], bucket.places[slot]) = (tag(hash), place);
        bucket.count += 1;
    }

    /// Takes back the latest insertion, which is therefore the last in its bucket.
    pub(super) fn remove_latest(&mut self, hash: u64, place: u32) {
        let mut at = self.home(hash);
        while !self.buckets[at].places[..self.buckets[at].count as usize].ends_with(&[place]) {
            at = self.after(at);
        }
        let bucket = &mut self.buckets[at];
        bucket.count -= 1;
        bucket.tags[bucket.count as usize] = 0;
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
    }
}
