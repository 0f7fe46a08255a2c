//! The rules of take-and-break games, in octal notation.

/// What a move may do to a heap, as an octal code `d0.d1d2...`.
///
/// Digit `k` is the sum of 1 if `k` counters may be taken to leave nothing, 2 to leave one heap,
/// and 4 to leave two.
///
/// ```
/// use optiplay_core::BreakRule;
///
/// let kayles = BreakRule::octal(&[0, 7, 7]).unwrap();
/// let options: Vec<_> = kayles.options(3).collect();
/// assert_eq!(options, [[0, 2], [1, 1], [0, 1]]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BreakRule {
    digits: Vec<u8>,
    pub(crate) unequal: bool,
}

impl BreakRule {
    /// The rule with these digits, `d0` first. `None` if a digit is above 7, or if `d0` is
    /// neither 0 nor 4: taking nothing must break the heap.
    pub fn octal(digits: &[u8]) -> Option<Self> {
        let valid = matches!(digits.first(), Some(0 | 4)) && digits.iter().all(|&digit| digit < 8);
        let used = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
        valid.then(|| Self { digits: digits[..=used].to_vec(), unequal: false })
    }

    /// The rule of Grundy's game: take nothing, and leave two heaps that differ.
    pub fn unequal_split() -> Self {
        Self { digits: vec![4], unequal: true }
    }

    /// What one move can leave of `heap`: the smaller heap and the larger, 0 standing for none.
    pub fn options(&self, heap: u64) -> impl Iterator<Item = [u64; 2]> + use<'_> {
        self.options_up_to(heap, u64::MAX)
    }

    /// Whether `left` is among the [`options`](BreakRule::options) of `heap`.
    pub fn allows(&self, heap: u64, [small, large]: [u64; 2]) -> bool {
        let take = small.checked_add(large).and_then(|left| heap.checked_sub(left));
        let digit = take.and_then(|take| self.digits.get(usize::try_from(take).ok()?));
        let heaps_left = u8::from(small > 0) + u8::from(large > 0);
        digit.is_some_and(|digit| {
            digit >> heaps_left & 1 == 1 && small <= self.largest_small_part(small + large)
        })
    }

    /// The digits of its octal code, `d0` first, without the zeros at the end.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The options whose smaller heap is at most `most`.
    pub(crate) fn options_up_to(
        &self,
        heap: u64,
        most: u64,
    ) -> impl Iterator<Item = [u64; 2]> + use<'_> {
        let digits = self.digits.iter().zip(0..=heap);
        digits.flat_map(move |(&digit, take)| {
            let left = heap - take;
            let whole = (digit & if left == 0 { 1 } else { 2 } != 0).then_some([0, left]);
            let splits =
                1..=if digit & 4 == 0 { 0 } else { self.largest_small_part(left).min(most) };
            whole.into_iter().chain(splits.map(move |small| [small, left - small]))
        })
    }

    /// How large the smaller heap can be when `total` counters are broken in two.
    pub(crate) fn largest_small_part(&self, total: u64) -> u64 {
        total.saturating_sub(self.unequal.into()) / 2
    }

    /// The takes whose digit includes `bit`.
    pub(crate) fn takes_with(&self, bit: u8) -> Vec<usize> {
        (0..self.digits.len()).filter(|&take| self.digits[take] & bit != 0).collect()
    }

    pub(crate) fn largest_take(&self) -> usize {
        self.digits.len() - 1
    }
}
