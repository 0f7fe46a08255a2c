//! Grundy values of a subtraction game: `G(n) = mex { G(n - take) }`, a block of heaps at a time.
//!
//! Each heap of the block has a row of bits, the set of its options' values. A take longer than
//! the block reads only finished values, and neighbouring heaps read neighbouring values. So those
//! takes are done first, in parallel and in cache order; the few short ones follow heap by heap.

use multiversion::multiversion;
use rayon::prelude::*;

use super::TakeSet;
use crate::{Options, Progress, Result};

/// Heaps that one thread treats together.
const LANES: usize = 256;
/// The words of a row that fills one vector register. It holds any value that fits a byte.
const VECTOR: usize = 4;

/// Extends `values` to `count` heaps. Returns how many options that examined.
pub(super) fn extend(
    set: &dyn TakeSet,
    values: &mut Vec<u32>,
    count: usize,
    options: &Options,
) -> Result<u64> {
    let mut memory = options.reservation();
    let takes = set.up_to(count as u64 - 1, &mut memory)?;
    let mut largest = values.iter().max().map_or(0, |&value| value as usize);
    let (mut rows, mut effort) = (Vec::new(), 0);
    // While the values fit in bytes, a copy in bytes stays in the cache.
    let mut bytes = Vec::new();
    memory.make_room(&mut bytes, count)?;

    while values.len() < count {
        let start = values.len();
        options.checkpoint(Progress::new(start as u64, "heaps").of(count as u64))?;
        // A row has room for a new largest value; the block ends when that room is used.
        let words = (largest + 2).div_ceil(64).max(VECTOR);
        let usable = takes.partition_point(|&take| take <= start);
        let length = ((1 << 27) / (usable + 1)).clamp(LANES, 1024).min(count - start);
        rows.clear();
        memory.make_room(&mut rows, length * words)?;
        rows.resize(length * words, 0);
        bytes.extend(values[bytes.len()..].iter().map(|&value| value as u8));

        let short = takes[..usable].partition_point(|&take| take < length);
        let long = &takes[short..usable];
        let mark = |(at, rows): (usize, &mut [u64])| {
            let heap = start + at * LANES;
            let done = if words == VECTOR { mark_in_vectors(&bytes, long, heap, rows) } else { 0 };
            mark_in_words(values, long, heap + done, words, &mut rows[done * words..]);
        };
        if long.len() < 16 {
            rows.chunks_mut(LANES * words).enumerate().for_each(mark);
        } else {
            rows.par_chunks_mut(LANES * words).enumerate().for_each(mark);
        }

        for (row, heap) in rows.chunks_exact_mut(words).zip(start..) {
            let newly_usable = takes[usable..].iter().take_while(|&&take| take <= heap);
            newly_usable.for_each(|take| insert(row, values[heap - take]));
            let near = takes[..short].iter().rev().map(|take| values[heap - take]);
            match <&mut [u64; VECTOR]>::try_from(&mut *row) {
                Ok(row) => *row = near.fold(*row, |row, value| with(row, value as u8)),
                Err(_) => near.for_each(|value| insert(row, value)),
            }
            let full = row.iter().take_while(|&&word| word == u64::MAX).count();
            let mex = 64 * full + row[full].trailing_ones() as usize;
            values.push(mex as u32);
            largest = largest.max(mex);
            effort += (usable + full) as u64;
            if largest + 1 >= 64 * words {
                break;
            }
        }
    }
    Ok(effort)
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
        let (mut rows, mut value) = ([[0; VECTOR]; 256], 0);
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
