//! When a last number that is the sum of the others is no accident.

use num_integer::Integer as _;

use crate::number::Integer;
use crate::refusal::{Parsed, flaw};

fn sum<T: Integer>(numbers: &[T]) -> i128 {
    numbers.iter().map(|&number| number.into()).sum()
}

pub(crate) fn ends_in_sum<T: Integer>(numbers: &[T]) -> bool {
    let Some((&last, others @ [_, _, ..])) = numbers.split_last() else { return false };
    last.into() != 0 && last.into() == sum(others)
}

/// Whether the numbers alone show a total. Among random numbers up to `m`, the last is the sum of
/// the `k` before it about once in `k! m` files, and with mixed signs about once in `m`.
pub(crate) fn ends_in_total<T: Integer>(numbers: &[T]) -> bool {
    if !ends_in_sum(numbers) {
        return false;
    }
    let terms = || numbers.iter().map(|&number| number.into()).filter(|&term: &i128| term != 0);
    // 100, 200, 300 is as common as 1, 2, 3.
    let unit = terms().fold(0, |unit: i128, term| unit.gcd(&term));
    let size = numbers[numbers.len() - 1].into().abs() / unit;
    let has_one_sign = terms().all(|term| term > 0) || terms().all(|term| term < 0);
    match terms().count() - 1 {
        _ if !has_one_sign => size >= 1000,
        0 | 1 => false,
        2 => 2 * size >= 1000,
        3 => 6 * size >= 1000,
        _ => true,
    }
}

/// Takes off the last number, which is said to be the total of the others.
pub(crate) fn drop_total<'a, T: Integer>(numbers: &mut Vec<T>, at: &'a str) -> Parsed<'a, ()> {
    let last = numbers.pop().map(Into::into);
    let sum = sum(numbers);
    if numbers.is_empty() || last != Some(sum) {
        return flaw(at, format!("the last number is no total: the others add up to {sum}"));
    }
    Ok(())
}
