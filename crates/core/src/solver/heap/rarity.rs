//! Which Grundy values of a take-and-break game are rare.
//!
//! Pick some bits, and call a value *common* if an odd number of them are set. Then two common
//! values XOR to a rare one. In many games some choice of bits makes nearly every heap common.

/// A way to tell rare values from common ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Rarity {
    /// The bits of a value that count.
    mask: u32,
    /// Whether the lowest bit of the heap's size counts too. Some games need that.
    counts_heap_parity: bool,
    /// Whether the rare values are those with an odd count. If the heap's parity counts and a break
    /// takes an odd number, two common heaps give an odd count, not an even one.
    rare_is_odd: bool,
}

impl Rarity {
    pub(super) fn is_rare(self, heap: usize, value: u32) -> bool {
        let heap_bit = u32::from(self.counts_heap_parity && heap % 2 == 1);
        let is_odd = ((value & self.mask).count_ones() + heap_bit) % 2 == 1;
        is_odd == self.rare_is_odd
    }

    /// The choice that leaves the fewest rare heaps. `values` are all below `width`, a power of
    /// two, and `breaking_takes` are the takes that may leave two heaps.
    pub(super) fn best_for(values: &[u32], width: usize, breaking_takes: &[usize]) -> Self {
        // A histogram of the values, with the heap's parity as one more bit on top.
        let mut histogram = vec![0; 2 * width];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            histogram[value as usize + heap % 2 * width] += 1;
        }
        let even_minus_odd = walsh_hadamard(histogram);

        // The heap's parity can count only if every break changes it in the same way.
        let odd_takes = breaking_takes.iter().filter(|&take| take % 2 == 1).count();
        let takes_agree = odd_takes == 0 || odd_takes == breaking_takes.len();
        let choices = (0..if takes_agree { 2 * width } else { width }).map(|bits| {
            let counts_heap_parity = bits >= width;
            let rare_is_odd = counts_heap_parity && odd_takes > 0;
            let rare_minus_common = even_minus_odd[bits] * if rare_is_odd { -1 } else { 1 };
            let choice = Self { mask: (bits % width) as u32, counts_heap_parity, rare_is_odd };
            (rare_minus_common, choice)
        });
        choices.min_by_key(|&(excess, _)| excess).map_or_else(Self::default, |(_, best)| best)
    }
}

/// The Walsh-Hadamard transform of a histogram: for every mask at once, how many more of the
/// numbers have an even count of its bits set than an odd one.
fn walsh_hadamard(mut counts: Vec<i64>) -> Vec<i64> {
    for bit in (0..counts.len().ilog2()).map(|place| 1 << place) {
        for without in (0..counts.len()).filter(|number| number & bit == 0) {
            let clear = counts[without];
            let set = counts[without + bit];
            (counts[without], counts[without + bit]) = (clear + set, clear - set);
        }
    }
    counts
}
