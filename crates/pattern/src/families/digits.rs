//! What one number may come down to: its digits, its factors, or its Fibonacci terms.

use super::quantity::Quantity;
use super::{SIMPLE_SEQUENCES, first_of};
use crate::Int;
use crate::formula::{Formula, linear, operand};
use crate::table::{Variable, View};

/// Numbers up to this are factored.
const FACTORED: Int = 10_000_000;

const DIGITS: &str = "def digits(n, base):
    \"\"\"The digits of n, the lowest first.\"\"\"
    return [n % base, *digits(n // base, base)] if n > 0 else []
";

const TRAILING_ZEROS: &str = "def trailing_zeros(n, base):
    return 1 + trailing_zeros(n // base, base) if n > 0 and n % base == 0 else 0
";

const ODD_PART: &str = "def odd_part(n):
    return n // (n & -n) if n else 0
";

const ZECKENDORF: &str = "def zeckendorf(n):
    \"\"\"The Fibonacci numbers that add up to n, taken greedily: their places and values.\"\"\"
    if n <= 0:
        return []
    place, term, after = 0, 1, 2
    while after <= n:
        place, term, after = place + 1, after, term + after
    return [(place, term), *zeckendorf(n - term)]
";

const PRIME_FACTORS: &str = "def prime_factors(n):
    factors, prime = [], 2
    while prime * prime <= n:
        if n % prime:
            prime += 1
        else:
            factors.append(prime)
            n //= prime
    return [*factors, n] if n > 1 else factors
";

pub(super) fn find(view: View<'_>) -> Option<Formula> {
    let variable = view.only_variable().filter(|_| !view.has_negatives())?;
    let [least, most] = view.table.ends[0];
    let shifts = [0, 1, -1].into_iter().filter(|shift| least + shift >= 0);
    let mut quantities = shifts.flat_map(|shift| quantities(variable, shift, most <= FACTORED));
    quantities.find_map(|it| it.explain(view, |table, bar| first_of(&SIMPLE_SEQUENCES, bar, table)))
}

/// Those of the variable plus `shift`.
fn quantities(variable: &Variable, shift: Int, may_factor: bool) -> Vec<Quantity> {
    let name = operand(linear([(1, operand(variable.words.clone()))], shift));
    let n = linear([(1, &variable.python)], shift);
    let mut all = Vec::new();
    let mut add = |words, python, helper, of: Box<dyn Fn(Int) -> Int>| {
        all.push(Quantity::new(words, python, move |at| of(at[0] + shift)).calling(helper));
    };

    for base in 2..=10 {
        let written =
            if base == 2 { format!("{name} in binary") } else { format!("{name} in base {base}") };
        let zeros = move |n| digits(n, base).take_while(|&digit| digit == 0).count() as Int;
        let call = format!("trailing_zeros({n}, {base})");
        add(
            format!("the number of trailing zeros of {written}"),
            call.clone(),
            TRAILING_ZEROS,
            Box::new(zeros),
        );
        add(
            format!("the largest power of {base} that divides {name}"),
            format!("({base} ** {call})"),
            TRAILING_ZEROS,
            Box::new(move |n| base.pow(zeros(n) as u32)),
        );
        add(
            format!("the number of digits of {written}"),
            format!("len(digits({n}, {base}))"),
            DIGITS,
            Box::new(move |n| digits(n, base).count() as Int),
        );
        add(
            format!("the sum of the digits of {written}"),
            format!("sum(digits({n}, {base}))"),
            DIGITS,
            Box::new(move |n| digits(n, base).sum()),
        );
    }
    add(
        format!("half the odd part of {name} (rounded down)"),
        format!("(odd_part({n}) // 2)"),
        ODD_PART,
        Box::new(|n| n.checked_shr(n.trailing_zeros() + 1).unwrap_or(0)),
    );
    add(
        format!("floor(sqrt({name}))"),
        format!("isqrt({n})"),
        "from math import isqrt\n",
        Box::new(Int::isqrt),
    );

    let form = format!("the Zeckendorf form of {name}");
    let lowest = format!("min(zeckendorf({n}), default=(0, 0))");
    let smallest = |n| zeckendorf(n).last().unwrap_or_default();
    add(
        format!("the number of trailing zeros in {form}"),
        format!("{lowest}[0]"),
        ZECKENDORF,
        Box::new(move |n| smallest(n).0),
    );
    add(
        format!("the smallest term in {form}"),
        format!("{lowest}[1]"),
        ZECKENDORF,
        Box::new(move |n| smallest(n).1),
    );
    add(
        format!("the number of terms in {form}"),
        format!("len(zeckendorf({n}))"),
        ZECKENDORF,
        Box::new(|n| zeckendorf(n).count() as Int),
    );
    if may_factor {
        add(
            format!("the number of prime factors of {name} (with repeats)"),
            format!("len(prime_factors({n}))"),
            PRIME_FACTORS,
            Box::new(|n| prime_factors(n).len() as Int),
        );
        add(
            format!("the number of different prime factors of {name}"),
            format!("len(set(prime_factors({n})))"),
            PRIME_FACTORS,
            Box::new(|n| prime_factors(n).chunk_by(u32::eq).count() as Int),
        );
    }
    all
}

/// The lowest first.
fn digits(n: Int, base: Int) -> impl Iterator<Item = Int> {
    let rests = std::iter::successors(Some(n), move |rest| Some(rest / base));
    rests.take_while(|&rest| rest > 0).map(move |rest| rest % base)
}

/// The Fibonacci numbers that add up to `n`, each with its place in 1, 2, 3, 5. The largest first.
fn zeckendorf(mut n: Int) -> impl Iterator<Item = (Int, Int)> {
    std::iter::from_fn(move || {
        let terms =
            std::iter::successors(Some((1, 2)), |&(term, after)| Some((after, term + after)));
        let largest = (0..).zip(terms.map(|it| it.0)).take_while(|&(_, term)| term <= n).last()?;
        n -= largest.1;
        Some(largest)
    })
}

fn prime_factors(n: Int) -> Vec<u32> {
    let mut rest = n as u32;
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= rest {
        if rest.is_multiple_of(prime) {
            factors.push(prime);
            rest /= prime;
        } else {
            prime += 1;
        }
    }
    factors.extend((rest > 1).then_some(rest));
    factors
}
