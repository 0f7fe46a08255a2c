//! What a position of a game of chance is worth: between two proved bounds, or as a fraction.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use num_rational::BigRational;
use num_traits::One;

use crate::rules::{Edge, Outcome};

/// The mover's chance to win, a draw counting half; or in a game of points, their expected lead.
/// The true value lies between [`low`](Expectation::low) and [`high`](Expectation::high).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectation {
    low: f64,
    high: f64,
    is_margin: bool,
    may_draw: bool,
}

impl Expectation {
    /// From bounds on the expected payoff, a win paying 1 and a loss -1.
    pub(crate) fn of_payoff(low: f64, high: f64, is_margin: bool, may_draw: bool) -> Self {
        if is_margin {
            // Adding 0 turns -0 into 0.
            return Self { low: low + 0.0, high: high + 0.0, is_margin, may_draw };
        }
        let (low, high) = (add_down(1.0, low) / 2.0, add_up(1.0, high) / 2.0);
        Self { low: low.max(0.0) + 0.0, high: high.min(1.0) + 0.0, is_margin, may_draw }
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

    /// Whether this is an expected lead in points, and not a chance to win.
    pub const fn is_margin(&self) -> bool {
        self.is_margin
    }

    /// Whether some play ends in a draw or never ends, so that this is more than the chance to win.
    /// In a game of points it is false.
    pub const fn may_draw(&self) -> bool {
        self.may_draw
    }

    /// Whom it surely favours. A draw if the bounds allow an even game.
    pub(crate) fn favours(&self) -> Outcome {
        let even = if self.is_margin { 0.0 } else { 0.5 };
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
    pub(crate) fn before(self, edge: Edge) -> Self {
        let (low, high) = if edge.again { (self.low, self.high) } else { (-self.high, -self.low) };
        let added = if self.is_margin { edge.gain.into() } else { i128::from(!edge.again) };
        Self { low: gain_down(added, low) + 0.0, high: 0.0 - gain_down(-added, -high), ..self }
    }
}

/// No bound is ever NaN or -0.
impl Eq for Expectation {}

impl Hash for Expectation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.low.to_bits(), self.high.to_bits(), self.is_margin).hash(hasher);
    }
}

/// Only the decimals that are proved: up to six, or as many as the precision asks for. If the
/// bounds do not agree on any, it writes both. What is not 0, or not a sure win, gets as many more
/// as it takes to show that.
impl Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
            "1" if !self.is_margin => 1.0,
            _ => return f.write_str(&both),
        };
        if (self.low..=self.high).contains(&extreme) {
            let is_proved = self.is_margin || self.low == self.high;
            return write!(f, "{}{both}", if is_proved { "" } else { "about " });
        }
        let mut finer = (most..18).map(|it| (rounded(self.low, it), rounded(self.high, it)));
        match finer.find(|(low, high)| low == high && *low != both) {
            Some((finer, _)) => f.write_str(&finer),
            None => write!(f, "about {}", self.value()),
        }
    }
}

/// An exact [`Expectation`]. It is written in lowest terms, as `4/7` or `-2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    value: BigRational,
    is_margin: bool,
}

impl Fraction {
    pub(crate) fn of_payoff(payoff: &BigRational, is_margin: bool) -> Self {
        let two = BigRational::from_integer(2.into());
        let value = if is_margin { payoff.clone() } else { (payoff + BigRational::one()) / two };
        Self { value, is_margin }
    }

    pub(crate) fn before(self, edge: Edge) -> Self {
        let added = if self.is_margin { edge.gain } else { i64::from(!edge.again) };
        let seen = if edge.again { self.value } else { -self.value };
        Self { value: seen + BigRational::from_integer(added.into()), ..self }
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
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

#[inline]
pub(crate) fn add_up(a: f64, b: f64) -> f64 {
    -add_down(-a, -b)
}

/// `gain + rest`, rounded down.
#[inline]
pub(crate) fn gain_down(gain: i128, rest: f64) -> f64 {
    if gain == 0 {
        return rest;
    }
    let nearest = gain as f64;
    add_down(if nearest as i128 > gain { nearest.next_down() } else { nearest }, rest)
}
