//! Grundy values of a subtraction game: `G(n) = mex { G(n - take) }`, a block of heaps at a time.
//!
//! Each heap of the block has a row of bits, the set of its options' values. A take longer than
//! the block reads only finished values, and neighbouring heaps read neighbouring values. So those
//! takes are done first, in parallel and in cache order. Shorter ones follow a strip of the block
//! at a time, and the few shortest heap by heap.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::limits::{Options, Progress, Result};

/// Heaps that one thread treats together.
const LANES: usize = 256;
const STRIP: usize = 32;
/// The words of a row that fills one vector register. It holds any value that fits a byte.
const VECTOR: usize = 4;

/// The values so far.
struct Finished<'v> {
    values: &'v mut Vec<u32>,
    /// While the values fit in bytes, this copy stays in the cache.
    bytes: Vec<u8>,
    largest: usize,
    /// The words of a row, which has room for a new largest value.
    words: usize,
}

/// Extends `values` to `count` heaps. The `takes` rise. Returns how many options that examined.
pub(super) fn extend(
    takes: &[usize],
    values: &mut Vec<u32>,
    count: usize,
    options: &Options,
) -> Result<u64> {
    let mut memory = options.reservation();
    let largest = values.iter().max().map_or(0, |&value| value as usize);
    let mut bytes = Vec::new();
    memory.make_room(&mut bytes, count)?;
    bytes.extend(values.iter().map(|&value| value as u8));
    let mut finished = Finished { values, bytes, largest, words: VECTOR };
    let mut rows = Vec::new();
    let mut effort = 0;

    while finished.values.len() < count {
        let start = finished.values.len();
        options.checkpoint(Progress::new(start as u64, "heaps").of(count as u64))?;
        let words = (finished.largest + 2).div_ceil(64).max(VECTOR);
        finished.words = words;
        let usable = takes.partition_point(|&take| take <= start);
        // Long blocks wake the threads less often, but a row that runs out of room wastes the rest.
        let longest = if words == VECTOR { (start / 8).clamp(LANES, 8192) } else { 1024 };
        let length = ((1 << 27) / (usable + 1)).clamp(LANES, longest).min(count - start);
        rows.clear();
        memory.make_room(&mut rows, length * words)?;
        rows.resize(length * words, 0);

        let (short, long) = split(&takes[..usable], length);
        let mark = |(at, rows)| finished.mark(long, start + at * LANES, rows);
        if long.len() < 16 {
            rows.chunks_mut(LANES * words).enumerate().for_each(mark);
        } else {
            rows.par_chunks_mut(LANES * words).enumerate().for_each(mark);
        }
        finished.finish(short, &takes[usable..], &mut rows);
        effort += ((finished.values.len() - start) * (usable + finished.largest / 64)) as u64;
    }
    Ok(effort)
}

/// The takes below `length`, and the rest.
fn split(takes: &[usize], length: usize) -> (&[usize], &[usize]) {
    takes.split_at(takes.partition_point(|&take| take < length))
}

impl Finished<'_> {
    /// Marks in the rows from `first_heap` on the values that `takes` reach, all of them finished.
    fn mark(&self, takes: &[usize], first_heap: usize, rows: &mut [u64]) {
        let words = self.words;
        let done =
            if words == VECTOR { mark_in_vectors(&self.bytes, takes, first_heap, rows) } else { 0 };
        if done * words < rows.len() {
            mark_in_words(self.values, takes, first_heap + done, words, &mut rows[done * words..]);
        }
    }

    /// Values the block's heaps in order, until a row has no more room. The `short` takes, and
    /// those that were `too_large` for its first heap, are still to be marked.
    fn finish(&mut self, short: &[usize], too_large: &[usize], rows: &mut [u64]) {
        let (shortest, short) = split(short, STRIP);
        for strip in rows.chunks_mut(STRIP * self.words) {
            self.mark(short, self.values.len(), strip);
            for row in strip.chunks_exact_mut(self.words) {
                let heap = self.values.len();
                let newly_usable = too_large.iter().take_while(|&&take| take <= heap);
                newly_usable.for_each(|take| insert(row, self.values[heap - take]));
                let near = shortest.iter().rev().map(|take| self.values[heap - take]);
                match <&mut [u64; VECTOR]>::try_from(&mut *row) {
                    Ok(row) => *row = near.fold(*row, |row, value| with(row, value as u8)),
                    Err(_) => near.for_each(|value| insert(row, value)),
                }
                let full = row.iter().take_while(|&&word| word == u64::MAX).count();
                let mex = 64 * full + row[full].trailing_ones() as usize;
                self.values.push(mex as u32);
                self.bytes.push(mex as u8);
                self.largest = self.largest.max(mex);
                if self.largest + 1 >= 64 * self.words {
                    return;
                }
            }
        }
    }
}

#[inline(always)]
fn insert(row: &mut [u64], value: u32) {
    row[value as usize / 64] |= 1 << (value % 64);
}

/// [`insert`] for a row of one vector: a load and an OR.
#[inline(always)]
fn with(row: [u64; VECTOR], value: u8) -> [u64; VECTOR] {
    /// Aligned, so that no row lies across two cache lines.
    #[repr(align(32))]
    struct Singletons([[u64; VECTOR]; 256]);

    static SINGLETONS: Singletons = {
        let mut rows = [[0; VECTOR]; 256];
        let mut value = 0;
        while value < 256 {
            rows[value][value / 64] = 1 << (value % 64);
            value += 1;
        }
        Singletons(rows)
    };
    let single = &SINGLETONS.0[usize::from(value)];
    std::array::from_fn(|word| row[word] | single[word])
}

/// Marks the rows of whole groups of heaps, which stay in registers over many takes. Returns how
/// many rows that was.
#[multiversion(targets("x86_64+avx2"))]
fn mark_in_vectors(values: &[u8], takes: &[usize], first_heap: usize, rows: &mut [u64]) -> usize {
    const GROUP: usize = 8;
    let groups = rows.as_chunks_mut::<VECTOR>().0.as_chunks_mut::<GROUP>().0;
    for takes in takes.chunks(64) {
        for (group, heap) in groups.iter_mut().zip((first_heap..).step_by(GROUP)) {
            let mut seen = *group;
            for take in takes {
                let options = &values[heap - take..][..GROUP];
                for lane in 0..GROUP {
                    seen[lane] = with(seen[lane], options[lane]);
                }
            }
            *group = seen;
        }
    }
    groups.len() * GROUP
}

fn mark_in_words(
    values: &[u32],
    takes: &[usize],
    first_heap: usize,
    words: usize,
    rows: &mut [u64],
) {
    for take in takes {
        for (row, &value) in rows.chunks_exact_mut(words).zip(&values[first_heap - take..]) {
            insert(row, value);
        }
    }
}
