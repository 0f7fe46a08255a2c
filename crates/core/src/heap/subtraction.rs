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
const LANES: usize = 128;
/// The words of a row that fills one vector register.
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

        let short = takes[..usable].partition_point(|&take| take < length);
        let long = &takes[short..usable];
        let mark = |(at, rows)| mark_long_takes(values, long, start + at * LANES, words, rows);
        if long.len() < 16 {
            rows.chunks_mut(LANES * words).enumerate().for_each(mark);
        } else {
            rows.par_chunks_mut(LANES * words).enumerate().for_each(mark);
        }

        for (row, heap) in rows.chunks_exact_mut(words).zip(start..) {
            let newly_usable = takes[usable..].iter().take_while(|&&take| take <= heap);
            takes[..short]
                .iter()
                .chain(newly_usable)
                .for_each(|take| insert(row, values[heap - take]));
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

/// The row that holds just one value, for each value that fits a vector.
static SINGLETONS: [[u64; VECTOR]; 256] = {
    let (mut rows, mut value) = ([[0; VECTOR]; 256], 0);
    while value < 256 {
        rows[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    rows
};

#[multiversion(targets("x86_64+avx2"))]
fn mark_long_takes(
    values: &[u32],
    takes: &[usize],
    first_heap: usize,
    words: usize,
    rows: &mut [u64],
) {
    const GROUP: usize = 8;
    let mut done = 0;
    // While a row is one vector, the rows of a group of heaps stay in registers over many takes.
    if words == VECTOR {
        let groups = rows.as_chunks_mut::<VECTOR>().0.as_chunks_mut::<GROUP>().0;
        for takes in takes.chunks(32) {
            for (group, heap) in groups.iter_mut().zip((first_heap..).step_by(GROUP)) {
                let mut seen = *group;
                for take in takes {
                    let options = &values[heap - take..][..GROUP];
                    for lane in 0..GROUP {
                        let single = &SINGLETONS[usize::from(options[lane] as u8)];
                        seen[lane] = std::array::from_fn(|word| seen[lane][word] | single[word]);
                    }
                }
                *group = seen;
            }
        }
        done = groups.len() * GROUP;
    }
    for take in takes {
        for (row, &value) in
            rows[done * words..].chunks_exact_mut(words).zip(&values[first_heap + done - take..])
        {
            insert(row, value);
        }
    }
}
