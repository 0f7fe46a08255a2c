//! Fractions whose denominator is a power of two. They are the numbers of short games.

use std::fmt::{self, Display};
use std::ops::{Add, Neg, Sub};

use num_rational::BigRational;
use optiplay_core::Fraction;

const SCALE: i64 = 1 << 24;

/// Of any size. It is kept times `SCALE`, so that all but unusual ones are small integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Dyadic(Fraction);

impl Dyadic {
    pub(crate) const ZERO: Self = Self(Fraction::ZERO);

    pub(crate) fn of_integer(number: i64) -> Self {
        Self(Fraction::from(number) * SCALE.into())
    }

    /// `None` unless its denominator is a power of two.
    pub(crate) fn new(number: &Fraction) -> Option<Self> {
        (number.to_ratio().denom().magnitude().count_ones() == 1)
            .then(|| Self(number * &SCALE.into()))
    }

    pub(crate) fn to_fraction(&self) -> Fraction {
        &self.0 * &Fraction::new(1, SCALE)
    }

    pub(crate) fn half(&self) -> Self {
        match self.0.to_i64() {
            Some(scaled) if scaled % 2 == 0 => Self((scaled / 2).into()),
            _ => Self(&self.0 * &Fraction::new(1, 2)),
        }
    }

    fn floor(&self) -> Self {
        match self.0.to_i64() {
            Some(scaled) => Self((scaled & -SCALE).into()),
            None => Self(Fraction::from(self.to_fraction().to_ratio().floor()) * SCALE.into()),
        }
    }

    /// One over its denominator.
    pub(crate) fn unit(&self) -> Self {
        match self.0.to_i64() {
            Some(scaled) => Self((1_i64 << (scaled | SCALE).trailing_zeros()).into()),
            None => Self(
                BigRational::new(SCALE.into(), self.to_fraction().to_ratio().denom().clone())
                    .into(),
            ),
        }
    }

    pub(crate) fn heap_bytes(&self) -> u64 {
        self.0.heap_bytes()
    }

    /// The one that is born first of those that lie between two bounds, which must leave room for
    /// one. Each bound comes with whether it is allowed itself.
    pub(crate) fn simplest_between(low: Option<(Self, bool)>, high: Option<(Self, bool)>) -> Self {
        let is_too_low =
            |x: &Self| low.as_ref().is_some_and(|(low, is_in)| x < low || (x == low && !is_in));
        let is_too_high =
            |x: &Self| high.as_ref().is_some_and(|(high, is_in)| x > high || (x == high && !is_in));
        if is_too_high(&Self::ZERO) {
            let negated =
                |bound: Option<(Self, bool)>| bound.map(|(number, is_in)| (-number, is_in));
            return -Self::simplest_between(negated(high), negated(low));
        }
        let Some((bound, _)) = low.as_ref().filter(|_| is_too_low(&Self::ZERO)) else {
            return Self::ZERO;
        };
        // Go up from the integer below by the largest step that does not overshoot.
        let mut number = bound.floor();
        let mut step = Self::of_integer(1);
        while is_too_low(&number) {
            let higher = &number + &step;
            if !is_too_high(&higher) {
                number = higher;
            }
            step = step.half();
        }
        number
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn add(self, other: Self) -> Dyadic {
        Dyadic(&self.0 + &other.0)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn sub(self, other: Self) -> Dyadic {
        Dyadic(&self.0 - &other.0)
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_fraction().fmt(f)
    }
}
