//! Numbers of any size and kind, on their way in and out.

use std::sync::Mutex;

use indexmap::IndexSet;
use num_rational::BigRational;
use optiplay::{Fraction, Number, Options, Reservation, Result, locked};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyType};
use rustc_hash::FxBuildHasher;

/// A gain or a final score in one word, so that a move stays small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Amount {
    /// The number itself, or else its place among the [`Fractions`].
    pub(crate) number: i64,
    pub(crate) is_fractional: bool,
}

impl Amount {
    #[inline(always)]
    pub(crate) fn of_whole(number: i64) -> Self {
        Self { number, is_fractional: false }
    }

    /// What the engine takes for the whole points. Any fraction comes on top of those.
    #[inline(always)]
    pub(crate) fn whole(self) -> i64 {
        if self.is_fractional { 0 } else { self.number }
    }
}

/// The amounts that are not whole, each once.
pub(crate) struct Fractions(Mutex<(IndexSet<Fraction, FxBuildHasher>, Reservation)>);

impl Fractions {
    pub(crate) fn new(options: &Options) -> Self {
        Self(Mutex::new((IndexSet::default(), options.reservation())))
    }

    /// `None` if it lies outside the range of a score.
    pub(crate) fn amount(&self, number: Fraction) -> Result<Option<Amount>> {
        if number > i64::MAX.into() || number < (-i64::MAX).into() {
            return Ok(None);
        }
        if let Some(whole) = number.to_i64() {
            return Ok(Some(Amount::of_whole(whole)));
        }
        let (all, memory) = &mut *locked(&self.0);
        if !all.contains(&number) {
            memory.grow(64 + number.heap_bytes())?;
        }
        Ok(Some(Amount { number: all.insert_full(number).0 as i64, is_fractional: true }))
    }

    pub(crate) fn get(&self, amount: Amount) -> Fraction {
        match amount.is_fractional {
            true => locked(&self.0).0[amount.number as usize].clone(),
            false => amount.number.into(),
        }
    }
}

/// An integer, a `Fraction`, or any other real number as the decimal that it prints as. The outer
/// `None` is for what is no number, and the inner for one that is not finite.
pub(crate) fn exactly(given: &Bound<'_, PyAny>) -> Option<Option<Fraction>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if let Ok(float) = given.cast::<PyFloat>() {
        return Some(Fraction::from_decimal(float.value()));
    }
    if let Ok(whole) = given.extract::<i64>() {
        return Some(Some(whole.into()));
    }
    if let Ok(ratio) = given.extract::<BigRational>() {
        return Some(Some(ratio.into()));
    }
    // Such as a `Decimal`, or a float of NumPy's with fewer bits.
    if !given.extract::<f64>().ok()?.is_finite() {
        return Some(None);
    }
    let fraction = FRACTION.import(given.py(), "fractions", "Fraction").ok()?;
    let ratio = fraction.call1((given.str().ok()?,)).ok()?.extract::<BigRational>().ok()?;
    Some(Some(ratio.into()))
}

/// An `int` where it is whole, and otherwise a `Fraction`.
pub(crate) fn plainest(py: Python<'_>, number: &Fraction) -> PyResult<Py<PyAny>> {
    if let Some(whole) = number.to_i64() {
        return whole.into_py_any(py);
    }
    let ratio = number.to_ratio();
    if ratio.is_integer() { ratio.to_integer().into_py_any(py) } else { ratio.into_py_any(py) }
}

pub(crate) fn figure(py: Python<'_>, number: &Number) -> PyResult<Py<PyAny>> {
    match number {
        Number::Integer(number) => number.into_py_any(py),
        Number::Real(number) => number.into_py_any(py),
        Number::Exact(number) => number.to_ratio().into_py_any(py),
    }
}
