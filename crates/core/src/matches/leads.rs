//! The leads with which play may stand somewhere, and how likely each is.

use itertools::{EitherOrBoth, Itertools};
use num_rational::BigRational;
use smallvec::SmallVec;

use crate::rules::{Fraction, Number};

/// An amount of probability, as a float or as a fraction.
pub(super) trait Mass: Clone {
    const ZERO: Self;
    const IS_EXACT: bool;

    fn share(weight: &Fraction, total: &Fraction) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn to_ratio(&self) -> BigRational;
    fn size(&self) -> f64;
    fn heap_bytes(&self) -> u64;
    /// As a figure of the answer, given all that has come to an end.
    fn out_of(&self, total: &Self) -> Number;
}

impl Mass for f64 {
    const ZERO: Self = 0.0;
    const IS_EXACT: bool = false;

    fn share(weight: &Fraction, total: &Fraction) -> Self {
        weight.share_of(total)
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn to_ratio(&self) -> BigRational {
        BigRational::from_float(*self).expect("it is finite")
    }

    fn size(&self) -> f64 {
        *self
    }

    fn heap_bytes(&self) -> u64 {
        0
    }

    /// The last digits are only rounding.
    fn out_of(&self, total: &Self) -> Number {
        Number::Real(format!("{:.12e}", self / total).parse().expect("it is a float"))
    }
}

impl Mass for Fraction {
    const ZERO: Self = Self::ZERO;
    const IS_EXACT: bool = true;

    fn share(weight: &Fraction, total: &Fraction) -> Self {
        (weight.to_ratio() / total.to_ratio()).into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn to_ratio(&self) -> BigRational {
        self.to_ratio()
    }

    fn size(&self) -> f64 {
        self.to_f64()
    }

    fn heap_bytes(&self) -> u64 {
        self.heap_bytes()
    }

    fn out_of(&self, total: &Self) -> Number {
        Number::Exact(Self::share(self, total))
    }
}

/// The first player's leads in rising order, each with its probability.
#[derive(Clone)]
pub(super) struct Leads<M>(SmallVec<[(Fraction, M); 1]>);

impl<M: Mass> Leads<M> {
    pub(super) fn none() -> Self {
        Self(SmallVec::new())
    }

    pub(super) fn iter(&self) -> std::slice::Iter<'_, (Fraction, M)> {
        self.0.iter()
    }

    pub(super) fn total(&self) -> M {
        self.iter().fold(M::ZERO, |sum, (_, mass)| sum.plus(mass))
    }

    /// The leads must rise.
    pub(super) fn add(&mut self, mut more: impl ExactSizeIterator<Item = (Fraction, M)>) {
        if more.len() > 1 {
            let both =
                std::mem::take(&mut self.0).into_iter().merge_join_by(more, |a, b| a.0.cmp(&b.0));
            let sum =
                |both: EitherOrBoth<_>| both.reduce(|(lead, a): (_, M), (_, b)| (lead, a.plus(&b)));
            self.0.extend(both.map(sum));
        } else if let Some((lead, mass)) = more.next() {
            match self.0.binary_search_by(|(own, _)| own.cmp(&lead)) {
                Ok(place) => self.0[place].1 = self.0[place].1.plus(&mass),
                Err(place) => self.0.insert(place, (lead, mass)),
            }
        }
    }

    /// About what it holds beside itself.
    pub(super) fn heap_bytes(&self) -> u64 {
        let digits = self.0.last().map_or(0, |(lead, mass)| lead.heap_bytes() + mass.heap_bytes());
        let entries =
            if self.0.spilled() { self.0.capacity() * size_of::<(Fraction, M)>() } else { 0 };
        entries as u64 + digits * self.0.len() as u64
    }
}
