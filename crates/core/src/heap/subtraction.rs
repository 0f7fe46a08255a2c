//! Grundy values of a subtraction game: `G(n) = mex { G(n - take) }`, a block of heaps at a time.
//!
//! A take longer than the block reads only finished values, and neighbouring heaps read
//! neighbouring values. So those takes are done first, in parallel and in cache order; the few
//! short ones follow heap by heap.

use rayon::prelude::*;

use super::TakeSet;
use crate::{Options, Progress, Result};

/// Heaps that one thread treats together; their flags fit the first-level cache.
const LANES: usize = 64;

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
    let (mut seen, mut effort) = (Vec::new(), 0);

    while values.len() < count {
        let start = values.len();
        options.checkpoint(Progress::new(start as u64, "heaps").of(count as u64))?;
        // A row of flags for each heap, with room for one new value; the block ends if it appears.
        let width = (largest + 2).next_multiple_of(32);
        let usable = takes.partition_point(|&take| take <= start);
        let length =
            ((1 << 21) / width).min((1 << 27) / (usable + 1)).clamp(LANES, 4096).min(count - start);
        seen.clear();
        memory.make_room(&mut seen, length * width)?;
        seen.resize(length * width, false);

        let short = takes[..usable].partition_point(|&take| take < length);
        let long = &takes[short..usable];
        if !long.is_empty() {
            let known = &values[..];
            let mark = |(at, rows)| mark_long_takes(known, long, start + at * LANES, width, rows);
            if long.len() < 16 {
                seen.chunks_mut(LANES * width).enumerate().for_each(mark);
            } else {
                options.in_pool(|| {
                    seen.par_chunks_mut(LANES * width).enumerate().for_each(mark);
                    Ok(())
                })?;
            }
        }

        for (row, heap) in seen.chunks_exact_mut(width).zip(start..) {
            let newly_usable = takes[usable..].iter().take_while(|&&take| take <= heap);
            for take in takes[..short].iter().chain(newly_usable) {
                row[values[heap - take] as usize] = true;
            }
            let mex = row.iter().take_while(|&&seen| seen).count();
            values.push(mex as u32);
            largest = largest.max(mex);
            effort += (usable + mex) as u64;
            if largest + 1 >= width {
                break;
            }
        }
    }
    Ok(effort)
}

fn mark_long_takes(
    values: &[u32],
    takes: &[usize],
    first_heap: usize,
    width: usize,
    rows: &mut [bool],
) {
    let lanes = rows.len() / width;
    let (groups, rest) = takes.as_chunks::<8>();
    for group in groups {
        let sources = group.map(|take| &values[first_heap - take..][..lanes]);
        for (lane, row) in (0..lanes).zip(rows.chunks_exact_mut(width)) {
            sources.iter().for_each(|source| row[source[lane] as usize] = true);
        }
    }
    for take in rest {
        for (row, &value) in rows.chunks_exact_mut(width).zip(&values[first_heap - take..]) {
            row[value as usize] = true;
        }
    }
}
