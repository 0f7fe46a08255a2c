//! Exact numbers of any size.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive};

/// An exact rational number. It is written in lowest terms, as `4/7` or `-2`.
///
/// ```
/// use optiplay_core::Fraction;
///
/// let sum = Fraction::new(1, 6) + Fraction::from_decimal(0.1).unwrap();
/// assert_eq!(sum.to_string(), "4/15");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction(Form);

/// Whatever can be `Small` is, so equal numbers have equal forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Small(i64),
    Large(Arc<BigRational>),
}

impl Fraction {
    /// The number 0.
    pub const ZERO: Self = Self(Form::Small(0));
    /// The number 1.
    pub const ONE: Self = Self(Form::Small(1));

    /// `numerator / denominator`.
    ///
    /// # Panics
    /// The denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Self {
        BigRational::new(numerator.into(), denominator.into()).into()
    }

    /// The shortest decimal that stands for a float, so that 0.1 is 1/10. `None` unless it is finite.
    pub fn from_decimal(number: f64) -> Option<Self> {
        let text = format!("{number:e}");
        let (mantissa, exponent) = text.split_once('e')?;
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: i64 = format!("{whole}{decimals}").parse().ok()?;
        let exponent = exponent.parse::<i32>().ok()? - decimals.len() as i32;
        let power = BigInt::from(10).pow(exponent.unsigned_abs());
        Some(match exponent {
            0.. => BigRational::from_integer(power * digits).into(),
            _ => BigRational::new(digits.into(), power).into(),
        })
    }

    /// The number as an integer, if it is one of 64 bits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(number) => Some(number),
            Form::Large(_) => None,
        }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small(number) => *number as f64,
            Form::Large(number) => number.to_f64().expect("its denominator is not 0"),
        }
    }

    #[doc(hidden)]
    pub fn to_ratio(&self) -> BigRational {
        match &self.0 {
            Form::Small(number) => BigRational::from_integer((*number).into()),
            Form::Large(number) => BigRational::clone(number),
        }
    }

    /// About `self / total`, even where neither fits a float.
    #[doc(hidden)]
    pub fn share_of(&self, total: &Self) -> f64 {
        if let Some((own, total)) = self.to_i64().zip(total.to_i64()) {
            return own as f64 / total as f64;
        }
        let own = self.to_ratio();
        let total = total.to_ratio();
        let share = BigRational::new_raw(own.numer() * total.denom(), own.denom() * total.numer());
        share.to_f64().unwrap_or(f64::NAN)
    }

    /// Multiplies all by the least number that makes them whole.
    #[doc(hidden)]
    pub fn make_whole(numbers: &mut [Self]) {
        let mut factor = Self::ONE;
        for number in numbers.iter().filter(|number| number.to_i64().is_none()) {
            let lacking = (number * &factor).to_ratio().denom().clone();
            factor = factor * Self::from(lacking);
        }
        numbers.iter_mut().for_each(|number| *number = &*number * &factor);
    }

    /// The bytes that it holds beside itself.
    #[doc(hidden)]
    #[inline]
    pub fn heap_bytes(&self) -> u64 {
        match &self.0 {
            Form::Small(_) => 0,
            Form::Large(number) => bytes_of(number) + 64,
        }
    }

    /// The largest float that is not above it.
    pub(crate) fn rounded_down(&self) -> f64 {
        let nearest = self.to_f64();
        let is_above = match &self.0 {
            Form::Small(number) => nearest as i128 > i128::from(*number),
            Form::Large(number) => {
                BigRational::from_float(nearest).map_or(nearest > 0.0, |float| float > **number)
            }
        };
        if is_above { nearest.next_down() } else { nearest }
    }

    /// Out of line, so that the arithmetic of small numbers can be inlined.
    #[inline(never)]
    fn in_ratios(
        &self,
        other: &Self,
        operation: fn(BigRational, BigRational) -> BigRational,
    ) -> Self {
        operation(self.to_ratio(), other.to_ratio()).into()
    }

    /// Its negative if `is_negated` holds.
    #[inline]
    pub(crate) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { -self } else { self }
    }
}

pub(crate) fn bytes_of(number: &BigRational) -> u64 {
    (number.numer().bits() + number.denom().bits()) / 8 + 64
}

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

#[doc(hidden)]
impl From<BigRational> for Fraction {
    fn from(number: BigRational) -> Self {
        match number.numer().to_i64().filter(|_| number.is_integer()) {
            Some(small) => Self(Form::Small(small)),
            None => Self(Form::Large(Arc::new(number))),
        }
    }
}

#[doc(hidden)]
impl From<BigInt> for Fraction {
    fn from(number: BigInt) -> Self {
        BigRational::from_integer(number).into()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fraction {
            #[inline]
            fn from(number: $integer) -> Self {
                match number.to_i64() {
                    Some(small) => Self(Form::Small(small)),
                    None => BigInt::from(number).into(),
                }
            }
        }
    )*};
}
from_integers!(i32, i64, u64, i128, u128);

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name for &Fraction {
            type Output = Fraction;

            #[inline]
            fn $method(self, other: Self) -> Fraction {
                match self.to_i64().zip(other.to_i64()).and_then(|(a, b)| a.$checked(b)) {
                    Some(small) => small.into(),
                    None => self.in_ratios(other, BigRational::$method),
                }
            }
        }

        impl $name for Fraction {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    };
}
operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for Fraction {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.to_i64().zip(other.to_i64()) {
            Some((own, other)) => own.cmp(&other),
            None => self.to_ratio().cmp(&other.to_ratio()),
        }
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_ratio().fmt(f)
    }
}
