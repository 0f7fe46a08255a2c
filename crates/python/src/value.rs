//! `optiplay.Value`.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Arc;

use num_rational::BigRational;
use optiplay::{Fraction, Options, Side, partisan};
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use rustc_hash::FxBuildHasher;

use crate::gather::gather;
use crate::keywords::USUAL;
use crate::numbers::{exactly, plainest};
use crate::refusal::{InputError, brief};
use crate::watch::Watch;

/// Conway's value of a short game, in canonical form.
///
/// It is made from text such as "{2|1} + ^", from an integer or a `Fraction`, or from the lists of
/// Left's and Right's options. Values are ordered only partly: * is neither above nor below 0.
#[pyclass(frozen, module = "optiplay")]
pub(crate) struct Value(pub(crate) partisan::Value);

/// Does some work within the usual budget, and lets Ctrl-C stop it.
fn watched<T>(py: Python<'_>, work: impl FnOnce(&Options) -> optiplay::Result<T>) -> PyResult<T> {
    let watch = Arc::<Watch>::default();
    let options = watch.minding(USUAL.options());
    Ok(watch.during(py, || Ok(work(&options)?))?)
}

/// `None` unless it is a real number. A float is taken as it is, to its last bit.
fn number(given: &Bound<'_, PyAny>) -> PyResult<Option<Fraction>> {
    if !given.is_instance(&given.py().import("numbers")?.getattr("Real")?)? {
        return Ok(None);
    }
    let fraction = given.py().import("fractions")?.call_method1("Fraction", (given,));
    let ratio = fraction.and_then(|it| it.extract::<BigRational>());
    Ok(Some(ratio.map_err(|_| no_value(given))?.into()))
}

fn no_value(given: &Bound<'_, PyAny>) -> PyErr {
    let why = "is no value of a short game: its denominator is not a power of two";
    InputError::new_err(format!("{} {why}", brief(given)))
}

/// `None` unless it is a value or a number.
fn operand(given: &Bound<'_, PyAny>) -> PyResult<Option<partisan::Value>> {
    if let Ok(value) = given.cast::<Value>() {
        return Ok(Some(value.get().0.clone()));
    }
    let Some(number) = number(given)? else { return Ok(None) };
    // Whoever writes 0.1 means a tenth, and not the float that is nearest.
    let meant = exactly(given).flatten().filter(|meant| *meant == number);
    meant.and_then(|it| partisan::Value::number(&it)).map(Some).ok_or_else(|| no_value(given))
}

fn read(given: &Bound<'_, PyAny>) -> PyResult<partisan::Value> {
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_str()?;
        return watched(given.py(), |options| partisan::Value::read(text, options));
    }
    operand(given)?.ok_or_else(|| {
        let ways = "a value is made from text, a number, or two lists of options";
        PyTypeError::new_err(format!("{ways}, and not from {}", brief(given)))
    })
}

fn read_options(given: &Bound<'_, PyAny>) -> PyResult<Vec<partisan::Value>> {
    if given.is_instance_of::<PyString>() || !given.hasattr("__iter__")? {
        return Err(PyTypeError::new_err(format!("options are a list; write [{}]", brief(given))));
    }
    gather(given)?.0.iter().map(|option| read(&option)).collect()
}

impl Value {
    /// `terms` gives what is to be added up, from this and the other operand.
    fn combined(
        &self,
        other: &Bound<'_, PyAny>,
        terms: fn(partisan::Value, partisan::Value) -> [partisan::Value; 2],
    ) -> PyResult<Py<PyAny>> {
        let py = other.py();
        let Some(other) = operand(other)? else { return Ok(py.NotImplemented()) };
        let sum =
            watched(py, |options| partisan::Value::sum(&terms(self.0.clone(), other), options))?;
        Ok(Py::new(py, Self(sum))?.into_any())
    }

    fn options(&self, py: Python<'_>, side: Side) -> PyResult<Vec<Self>> {
        watched(py, |options| {
            // A nimber may have more than fit.
            let mut memory = options.reservation();
            let keep = |option| {
                memory.grow(200).and_then(|()| options.check_limits()).map(|()| Self(option))
            };
            self.0.options(side).map(keep).collect()
        })
    }
}

#[pymethods]
impl Value {
    #[new]
    #[pyo3(signature = (left, right = None, /))]
    fn new(left: &Bound<'_, PyAny>, right: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let Some(right) = right else { return read(left).map(Self) };
        let py = left.py();
        let [left, right] = [read_options(left)?, read_options(right)?];
        watched(py, |options| partisan::Value::of_options(&left, &right, options)).map(Self)
    }

    /// "L" or "R" if that side wins whoever starts, "N" if the first player wins, and else "P".
    #[getter]
    fn outcome_class(&self) -> &'static str {
        self.0.outcome_class().letter()
    }

    /// What it is worth on average, in a sum of many copies.
    #[getter]
    fn mean(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        plainest(py, &self.0.mean())
    }

    /// How urgent it is to move in it. For the number m/2**k that is -1/2**k.
    #[getter]
    fn temperature(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        plainest(py, &self.0.temperature())
    }

    /// The first number that best play reaches if Left starts, and if Right does.
    #[getter]
    fn stops(&self, py: Python<'_>) -> PyResult<(Py<PyAny>, Py<PyAny>)> {
        let [left, right] = self.0.stops();
        Ok((plainest(py, &left)?, plainest(py, &right)?))
    }

    /// Left's options in the canonical form.
    #[getter]
    fn left(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.options(py, Side::Left)
    }

    /// Right's options in the canonical form.
    #[getter]
    fn right(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.options(py, Side::Right)
    }

    /// Its stops under every tax on moving, as SVG.
    fn thermograph<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("optiplay._documents")?.call_method1("Drawing", (self.0.thermograph().to_svg(),))
    }

    fn __add__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.combined(other, |own, other| [own, other])
    }

    fn __radd__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.__add__(other)
    }

    fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.combined(other, |own, other| [own, -&other])
    }

    fn __rsub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.combined(other, |own, other| [-&own, other])
    }

    fn __neg__(&self) -> Self {
        Self(-&self.0)
    }

    fn __bool__(&self) -> bool {
        self.0 != 0.into()
    }

    fn __richcmp__(&self, other: &Bound<'_, PyAny>, test: CompareOp) -> PyResult<Py<PyAny>> {
        let py = other.py();
        let is_about_equality = matches!(test, CompareOp::Eq | CompareOp::Ne);
        let compare = |other: &partisan::Value| match is_about_equality {
            true => Ok((self.0 == *other).then_some(Ordering::Equal)),
            false => watched(py, |options| self.0.compare(other, options)),
        };
        let order = match number(other) {
            _ if let Ok(other) = other.cast::<Self>() => compare(&other.get().0)?,
            Ok(Some(number)) if let Some(other) = partisan::Value::number(&number) => {
                compare(&other)?
            }
            // No stop can be this number, so the stops decide.
            Ok(Some(number)) => {
                let [left, right] = self.0.stops().map(|stop| stop.cmp(&number));
                (left == right).then_some(left)
            }
            Ok(None) => return Ok(py.NotImplemented()),
            Err(_) if is_about_equality => None,
            Err(error) => return Err(error),
        };
        let holds = order.map_or(matches!(test, CompareOp::Ne), |order| test.matches(order));
        holds.into_py_any(py)
    }

    /// A number hashes as Python's own does, since the two are equal.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        match self.0.to_number() {
            Some(number) => plainest(py, &number)?.bind(py).hash(),
            None => Ok(FxBuildHasher.hash_one(&self.0) as isize),
        }
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        watched(py, |options| self.0.to_text(options))
    }

    fn __repr__(&self) -> String {
        match self.0.text_length() {
            ..=10_000 => format!("Value(\"{}\")", self.0),
            length => format!("<a value of {length} characters; str gives them>"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (self.__str__(py)?,)))
    }
}
