//! Numbers as answers give them, and as people are shown them.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::{Add, AddAssign, Neg, Sub};

use crate::rules::Fraction;

/// One figure of an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// A whole number of points, or for outcomes a number of steps from a loss by a draw to a win.
    Integer(i128),
    /// A chance or an expectation. It may be infinite.
    Real(f64),
    /// The same, where the [options](crate::Options::with_exact) ask for fractions.
    Exact(Fraction),
}

impl Number {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Integer(number) => *number as f64,
            Self::Real(number) => *number,
            Self::Exact(number) => number.to_f64(),
        }
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Exact(number) => number.fmt(f),
        }
    }
}

/// Points that moves have gained, for people to read. Whole points are exact, and the fractions
/// that a game of chance may add are rounded. No solver uses them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Points {
    whole: i128,
    /// At most a half either way.
    fraction: f64,
}

impl Points {
    pub const ZERO: Self = Self { whole: 0, fraction: 0.0 };

    pub fn new(whole: i128, more: f64) -> Self {
        let fraction = more - more.round();
        // Three thirds must make a whole point.
        let fraction = if fraction.abs() < 1e-12 { 0.0 } else { fraction };
        Self { whole: whole + more.round() as i128, fraction }
    }

    pub fn to_whole(self) -> Option<i128> {
        (self.fraction == 0.0).then_some(self.whole)
    }

    pub fn to_f64(self) -> f64 {
        self.whole as f64 + self.fraction
    }

    #[must_use]
    pub fn abs(self) -> Self {
        if self < Self::ZERO { -self } else { self }
    }
}

impl<T: Into<i128>> From<T> for Points {
    fn from(whole: T) -> Self {
        Self { whole: whole.into(), fraction: 0.0 }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.whole + other.whole, self.fraction + other.fraction)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.whole, -self.fraction)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl PartialOrd for Points {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (*self - *other).to_f64().partial_cmp(&0.0)
    }
}

/// With at most six decimals.
impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_whole() {
            Some(whole) => whole.fmt(f),
            None => ((self.to_f64() * 1e6).round() / 1e6).fmt(f),
        }
    }
}
