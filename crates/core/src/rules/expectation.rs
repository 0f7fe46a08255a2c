//! What a position of a game of chance is worth: a number between two proved bounds.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use crate::rules::{Fraction, Outcome};

/// The mover's chance to win, a draw counting half; or in a game of points, their expected lead or
/// cost. The true value lies between [`low`](Expectation::low) and [`high`](Expectation::high).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectation {
    low: f64,
    high: f64,
    measure: Measure,
}

/// What is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Measure {
    Win,
    /// A win, with a draw counting half.
    WinOrDraw,
    Lead,
    Cost,
}

impl Expectation {
    #[doc(hidden)]
    pub fn new(low: f64, high: f64, measure: Measure) -> Self {
        let is_chance = matches!(measure, Measure::Win | Measure::WinOrDraw);
        let (low, high) = if is_chance { (low.max(0.0), high.min(1.0)) } else { (low, high) };
        // Adding 0 turns -0 into 0.
        Self { low: low + 0.0, high: high + 0.0, measure }
    }

    pub(crate) fn around(exact: &Fraction, measure: Measure) -> Self {
        Self::new(exact.rounded_down(), -(-exact.clone()).rounded_down(), measure)
    }

    /// The mean of some, each with a probability that has been rounded a few times.
    pub(crate) fn mean(terms: &[(f64, Self)]) -> Self {
        let has_draws = terms.iter().any(|(_, term)| term.may_draw());
        let measure = if has_draws { Measure::WinOrDraw } else { terms[0].1.measure };
        if terms.iter().any(|(_, term)| term.is_infinite()) {
            return Self::new(f64::INFINITY, f64::INFINITY, measure);
        }
        let sum = |part: &dyn Fn(&Self) -> f64| -> f64 {
            terms.iter().map(|(probability, term)| probability * part(term)).sum()
        };
        let size = sum(&|term| term.low.abs().max(term.high.abs()));
        let error = size * (terms.len() + 4) as f64 * f64::EPSILON + f64::MIN_POSITIVE;
        Self::new(sum(&Self::low) - error, sum(&Self::high) + error, measure)
    }

    /// The true value is at least this.
    pub const fn low(&self) -> f64 {
        self.low
    }

    /// The true value is at most this.
    pub const fn high(&self) -> f64 {
        self.high
    }

    /// The number with the fewest decimals between the bounds.
    pub fn value(&self) -> f64 {
        let middle = self.low.midpoint(self.high);
        let rounded = (0..17).filter_map(|decimals| format!("{middle:.decimals$}").parse().ok());
        rounded.into_iter().find(|value| (self.low..=self.high).contains(value)).unwrap_or(middle)
            + 0.0
    }

    /// Whether this is in points, and not a chance to win.
    pub const fn is_margin(&self) -> bool {
        matches!(self.measure, Measure::Lead | Measure::Cost)
    }

    #[doc(hidden)]
    pub const fn measure(&self) -> Measure {
        self.measure
    }

    /// Whether this is the cost of a game whose end cannot be made sure.
    pub const fn is_infinite(&self) -> bool {
        self.low == f64::INFINITY
    }

    /// Whether some play ends in a draw or never ends, so that this is more than the chance to win.
    /// In a game of points it is false.
    pub const fn may_draw(&self) -> bool {
        matches!(self.measure, Measure::WinOrDraw)
    }

    /// Whom it surely favours. A draw if the bounds allow an even game.
    pub(crate) fn favours(&self) -> Outcome {
        let even = match self.measure {
            Measure::Cost if self.is_infinite() => return Outcome::Loss,
            Measure::Cost => return Outcome::Win,
            Measure::Lead => 0.0,
            Measure::Win | Measure::WinOrDraw => 0.5,
        };
        match (self.low > even, self.high < even) {
            (true, _) => Outcome::Win,
            (_, true) => Outcome::Loss,
            _ => Outcome::Draw,
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// What a move is worth to the mover when this is the expectation after it.
    pub(crate) fn before(self, gain: &Fraction, again: bool) -> Self {
        let (low, high) = if again { (self.low, self.high) } else { (-self.high, -self.low) };
        let added = Self::around(&self.added_by(gain, again), Measure::Lead);
        Self::new(add_down(added.low, low), -add_down(-added.high, -high), self.measure)
    }

    /// The same for `after`, the exact value that this one encloses.
    pub(crate) fn exact_before(&self, after: Fraction, gain: &Fraction, again: bool) -> Fraction {
        self.added_by(gain, again) + after.negated_if(!again)
    }

    /// A chance to win is 1 minus the opponent's.
    fn added_by(&self, gain: &Fraction, again: bool) -> Fraction {
        if self.is_margin() { gain.clone() } else { i32::from(!again).into() }
    }
}

/// No bound is ever NaN or -0.
impl Eq for Expectation {}

impl Hash for Expectation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.low.to_bits(), self.high.to_bits(), self.measure).hash(hasher);
    }
}

/// Only the decimals that are proved: up to six, or as many as the precision asks for. If the
/// bounds do not agree on any, it writes both. What is not 0, or not a sure win, gets as many more
/// as it takes to show that.
impl Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_infinite() {
            return f.write_str("∞");
        }
        let rounded = |value: f64, decimals: usize| {
            let text = format!("{value:.decimals$}");
            let text = text.trim_end_matches('0').trim_end_matches('.');
            if text == "-0" { "0".to_owned() } else { text.to_owned() }
        };
        let most = f.precision().unwrap_or(6).max(1);
        // A value that lies just where rounding turns needs one decimal more.
        let tried = [most, most + 1].into_iter().chain((1..most).rev());
        let mut agreed =
            tried.map(|decimals| (rounded(self.low, decimals), rounded(self.high, decimals)));
        let Some((both, _)) = agreed.find(|(low, high)| low == high) else {
            return write!(f, "{} to {}", self.low, self.high);
        };
        let extreme = match both.as_str() {
            "0" => 0.0,
            "1" if !self.is_margin() => 1.0,
            _ => return f.write_str(&both),
        };
        if (self.low..=self.high).contains(&extreme) {
            let is_proved = self.is_margin() || self.low == self.high;
            return write!(f, "{}{both}", if is_proved { "" } else { "about " });
        }
        let mut finer = (most..18).map(|it| (rounded(self.low, it), rounded(self.high, it)));
        match finer.find(|(low, high)| low == high && *low != both) {
            Some((finer, _)) => f.write_str(&finer),
            None => write!(f, "about {}", self.value()),
        }
    }
}

/// `a + b`, rounded down. Knuth's two-sum finds the error of the addition exactly.
#[inline]
pub(crate) fn add_down(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let b_part = sum - a;
    let error = (a - (sum - b_part)) + (b - b_part);
    if error < 0.0 { sum.next_down() } else { sum }
}
