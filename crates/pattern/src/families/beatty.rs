//! Irrational slopes, such as the golden ratio in Wythoff's and Euclid's games.

use itertools::{Itertools, iproduct};

use super::periods;
use crate::Int;
use crate::evidence::{Bar, fit_and_test};
use crate::formula::{Formula, as_one, linear, tuple};
use crate::table::{Table, Variable, View};

const LARGEST_DISCRIMINANT: Int = 400;
/// The square of a larger number might overflow.
const LARGEST: Int = 1 << 50;

const IS_LISTED: &str = "def is_listed(state, listed):
    \"\"\"Whether listed(k) is the state for some k. It rises with k.\"\"\"
    low, high = 0, 1
    while listed(high) < state:
        high *= 2
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if listed(middle) < state else (low, middle)
    return listed(low) == state
";

/// The slope `(whole + sign * sqrt(discriminant)) / 2`, a root of `x^2 + b x + c` with whole `b` and `c`.
#[derive(Clone, Copy)]
struct Slope {
    whole: Int,
    sign: Int,
    discriminant: Int,
}

impl Slope {
    /// The floor of `n` times it. The root is never whole, but at 0.
    fn floor(self, n: Int) -> Int {
        let root = (self.discriminant * n * n).isqrt();
        let below = if self.sign > 0 || n == 0 { root } else { -root - 1 };
        (self.whole * n + below).div_euclid(2)
    }

    fn words(self) -> String {
        let Self { whole, sign, discriminant } = self;
        let written = |whole: Int, square| match (whole, sign) {
            (0, 1) => format!("sqrt({square})"),
            (1.., _) => format!("({whole} {} sqrt({square}))", if sign > 0 { '+' } else { '-' }),
            _ => format!("({})", linear([(sign, format!("sqrt({square})"))], whole)),
        };
        if whole % 2 == 0 {
            written(whole / 2, discriminant / 4)
        } else {
            written(whole, discriminant) + " / 2"
        }
    }

    fn python(self, n: &str) -> String {
        let root = format!("isqrt({} * {n} ** 2)", self.discriminant);
        let below = if self.sign > 0 { root } else { format!("({root} + ({n} > 0))") };
        format!("({}) // 2", linear([(self.whole, n), (self.sign, &below)], 0))
    }
}

/// Values that are `floor(n * slope)`, give or take one.
pub(super) fn fit(view: View<'_>) -> Option<Formula> {
    let Variable { words: name, python: key } = view.only_variable()?;
    if view.table.is_condition || view.has_negatives() || view.table.ends[0][1] > LARGEST {
        return None;
    }
    let pairs = view.pairs();
    let (slope, shift) =
        [0, 1, -1].into_iter().find_map(|shift| Some((simplest_slope(&pairs, shift)?, shift)))?;
    let words = linear([(1, format!("floor({name} * {})", slope.words()))], shift);
    let python = linear([(1, slope.python(key))], shift);
    let evaluate = move |at: &[Int]| slope.floor(at[0].clamp(0, LARGEST)) + shift;
    Some(Formula::new(words, python, evaluate).calling(["from math import isqrt\n"]))
}

/// The values leave a narrow range for the slope, but some irrational lies in any range. So the
/// search stops where one would turn up by luck.
fn simplest_slope(pairs: &[(Int, Int)], shift: Int) -> Option<Slope> {
    let mut low = 0.0_f64;
    let mut high = 1000.0_f64;
    for &(n, value) in pairs.iter().filter(|&&(n, _)| n > 0) {
        low = low.max((value - shift) as f64 / n as f64);
        high = high.min((value - shift + 1) as f64 / n as f64);
    }
    if low >= high {
        return None;
    }
    let discriminants =
        (5..=LARGEST_DISCRIMINANT).filter(|it| it % 4 < 2 && it.isqrt().pow(2) != *it);
    // Each of these has one slope between any two whole numbers.
    let affordable = (0.1 / (high - low)) as usize;
    iproduct!(discriminants, [1, -1]).take(affordable).find_map(|(discriminant, sign)| {
        let whole = (low + high - sign as f64 * (discriminant as f64).sqrt()).round() as Int;
        let slope = Slope { whole, sign, discriminant };
        let fits = pairs.iter().all(|&(n, value)| slope.floor(n) + shift == value);
        (fits && (whole - discriminant) % 2 == 0).then_some(slope)
    })
}

/// Lost positions that lie along a line, when each of their numbers is a simple sequence of its own.
pub(super) fn find_listed(view: View<'_>) -> Option<Formula> {
    let lost =
        view.rows.iter().filter(|row| row.value == 1).map(|row| &row.at).sorted().collect_vec();
    let rises = lost.array_windows().all(|[one, next]| one[0] < next[0]);
    let predicted = view.rows[view.rows.len() / 2..].iter().collect_vec();
    if !rises || !Bar::FULL.is_met_by(&predicted) || view.has_negatives() {
        return None;
    }
    let sequences = [0, 1].into_iter().find_map(|first| {
        let sequence = |axis| {
            let terms = (first..).zip(lost.iter().map(|at| at[axis]));
            let table = Table::sequence(Variable::new("k"), false, terms);
            // Even steps in a single heap are a period, which must pass a test of its own.
            let mut fits = [fit, periods::fit_line].into_iter().take(view.width());
            fits.find_map(|fit| fit_and_test(table.view(), Bar::PIECE, fit))
        };
        (0..view.width()).map(sequence).collect::<Option<Vec<_>>>()
    })?;
    // Both searches for `k` rely on it.
    let leading = |k| (sequences[0].evaluate)(&[k]);
    if (0..2 * lost.len() as Int).any(|k| leading(k) >= leading(k + 1)) {
        return None;
    }

    let Variable { words: name, python: key } = as_one(&view.table.variables);
    let words =
        format!("{name} is {} for some k from 0 on", tuple(sequences.iter().map(|it| &it.words)));
    let python =
        format!("is_listed({key}, lambda k: {})", tuple(sequences.iter().map(|it| &it.python)));
    let helpers = sequences.iter().flat_map(|it| it.helpers.clone()).collect_vec();
    let point = |k| sequences.iter().map(|it| (it.evaluate)(&[k])).collect_vec();
    let most = view.table.ends[0][1];
    let listed =
        (0..view.rows.len() as Int).map(point).take_while(|at| at[0] <= most).collect_vec();
    let evaluate = move |at: &[Int]| listed.binary_search_by(|it| it[..].cmp(at)).is_ok().into();
    Some(Formula::new(words, python, evaluate).calling(helpers).calling([IS_LISTED]))
}
