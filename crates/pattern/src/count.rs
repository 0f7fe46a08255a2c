//! Counting the lost positions of a sum, from how many heaps have each Grundy value.
//!
//! A position is lost where the XOR of its values is 0. For any mask, give a value the sign
//! `(-1)^(ones in value & mask)`. The sign of a XOR is the product of its parts' signs, and its mean
//! over all masks is 1 for 0, and 0 for any other number. So the count is a mean of products. The
//! Walsh-Hadamard transform adds up a heap's signs for all masks at once.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use optiplay_core::{Options, Result};
use rustc_hash::FxHashMap;

/// Whether positions that differ only in the order of their heaps are counted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// They are.
    Matters,
    /// They are counted once. The heaps must then be of one game, and each range must hold the one
    /// before it.
    Ignored,
}

/// How many positions of a sum are lost. There is one histogram for each heap: its entry `g` says
/// how many of the heap's sizes have the Grundy value `g`.
///
/// ```
/// use optiplay_core::Options;
/// use optiplay_pattern::{Order, count_losing};
///
/// // Three heaps of Nim, each from 0 to 3.
/// let heaps = vec![vec![1, 1, 1, 1]; 3];
/// assert_eq!(count_losing(&heaps, Order::Matters, &Options::new())?, 16_u32.into());
/// assert_eq!(count_losing(&heaps, Order::Ignored, &Options::new())?, 5_u32.into());
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// A limit was reached.
pub fn count_losing(
    histograms: &[impl AsRef<[u128]>],
    order: Order,
    options: &Options,
) -> Result<BigUint> {
    let masks =
        histograms.iter().map(|it| it.as_ref().len()).max().unwrap_or(0).next_power_of_two();
    let like_heaps = histograms.iter().map(AsRef::as_ref).dedup_with_count().collect_vec();
    let mut memory = options.reserve((like_heaps.len() * masks * size_of::<i128>()) as u64)?;
    if order == Order::Ignored {
        // Three lists, with a number for each count of heaps, of up to 64 bits a heap.
        memory.grow((histograms.len() as u64).saturating_pow(2).saturating_mul(3 * 8))?;
    }
    let signs =
        like_heaps.iter().map(|(_, histogram)| sums_of_signs(histogram, masks)).collect_vec();

    // Many masks give the same sums, as all do in Nim but a few.
    let mut kinds = FxHashMap::<Vec<i128>, u64>::default();
    for mask in 0..masks {
        let count = kinds.entry(signs.iter().map(|sums| sums[mask]).collect()).or_default();
        if *count == 0 {
            memory.grow((100 + signs.len() * size_of::<i128>()) as u64)?;
        }
        *count += 1;
        if mask.is_multiple_of(1 << 16) {
            options.check_limits()?;
        }
    }
    let mut total = BigInt::ZERO;
    for (sums, count) in kinds {
        options.check_limits()?;
        let ranges = like_heaps.iter().zip(&signs).zip(sums);
        let ranges =
            ranges.map(|((&(heaps, _), all), signed)| Range { heaps, sizes: all[0], signed });
        total += count
            * match order {
                Order::Matters => {
                    ranges.map(|it| BigInt::from(it.signed).pow(it.heaps as u32)).product()
                }
                Order::Ignored => signed_multisets(ranges, histograms.len(), options)?,
            };
    }
    Ok(total.magnitude() / masks)
}

/// Some heaps that have the same sizes, as one mask sees them.
struct Range {
    heaps: usize,
    sizes: i128,
    /// The sum of the sizes' signs.
    signed: i128,
}

fn sums_of_signs(histogram: &[u128], masks: usize) -> Vec<i128> {
    let mut sums =
        histogram.iter().map(|&count| count as i128).pad_using(masks, |_| 0).collect_vec();
    for bit in (0..masks.ilog2()).map(|place| 1 << place) {
        for block in sums.chunks_mut(2 * bit) {
            let (without, with) = block.split_at_mut(bit);
            for (without, with) in without.iter_mut().zip(with) {
                (*without, *with) = (*without + *with, *without - *with);
            }
        }
    }
    sums
}

/// The sum of the signs of all rising rows of `heaps` sizes, each within its range.
fn signed_multisets(
    ranges: impl Iterator<Item = Range>,
    heaps: usize,
    options: &Options,
) -> Result<BigInt> {
    // By how many sizes have been chosen from the ranges so far.
    let mut chosen = vec![BigInt::from(1)];
    let mut before = Range { heaps: 0, sizes: 0, signed: 0 };
    for range in ranges {
        let new = repeated_choices(range.sizes - before.sizes, range.signed - before.signed, heaps);
        before = Range { heaps: before.heaps + range.heaps, ..range };
        let mut now = vec![BigInt::ZERO; before.heaps];
        for count in before.heaps..=heaps {
            options.check_limits()?;
            now.push(
                chosen.iter().zip(new[..=count].iter().rev()).map(|(old, new)| old * new).sum(),
            );
        }
        chosen = now;
    }
    Ok(chosen.swap_remove(heaps))
}

/// The sums of the signs of all ways to choose 0 to `most` of some sizes, with repeats.
///
/// With `P` sizes of one sign and `M` of the other, these are the coefficients of
/// `1 / ((1 - x)^P (1 + x)^M)`. The recurrence comes of its derivative.
fn repeated_choices(sizes: i128, signed: i128, most: usize) -> Vec<BigInt> {
    let mut sums = vec![BigInt::from(1), BigInt::from(signed)];
    for count in 2..=most {
        let next = &sums[count - 1] * signed + &sums[count - 2] * (sizes + count as i128 - 2);
        sums.push(next / count);
    }
    sums
}
