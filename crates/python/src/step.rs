//! `optiplay.Step`. It is native because rules make one for every move.

use optiplay::Fraction;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::chance::Chance;
use crate::numbers::plainest;

/// A move to the state `next`, on which the mover gains `gain` points.
///
/// With `again`, the same player moves next. A move with no `name` is shown as its state. If `next`
/// is a `Chance`, the mover gains the points and then rolls.
#[pyclass(frozen, generic, module = "optiplay")]
pub(crate) struct Step {
    #[pyo3(get)]
    pub(crate) next: Py<PyAny>,
    /// It is checked when the move is played, so that an error can name the state.
    pub(crate) gain: Option<Py<PyAny>>,
    #[pyo3(get)]
    pub(crate) again: bool,
    #[pyo3(get)]
    pub(crate) name: Option<Py<PyAny>>,
}

impl Step {
    pub(crate) fn of(
        py: Python<'_>,
        next: Py<PyAny>,
        gain: &Fraction,
        again: bool,
        name: Option<&str>,
    ) -> PyResult<Self> {
        let gain = (*gain != Fraction::ZERO).then(|| plainest(py, gain)).transpose()?;
        Ok(Self { next, gain, again, name: name.map(|name| name.into_py_any(py)).transpose()? })
    }

    /// Anything that `moves` may give, as a step.
    pub(crate) fn of_given<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        let py = given.py();
        if let Ok(step) = given.cast_exact::<Self>() {
            return Ok(step.clone());
        }
        let name = given
            .cast_exact::<Chance>()
            .ok()
            .and_then(|it| Some(it.get().name.as_ref()?.clone_ref(py)));
        Bound::new(py, Self { next: given.clone().unbind(), gain: None, again: false, name })
    }

    /// Whether `other` has its `next`, and whatever else it says.
    pub(crate) fn describes(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.next.bind(py).eq(&other.next)?
            && (!self.again || other.again)
            && (self.gain.is_none() || self.gain(py)?.eq(other.gain(py)?)?)
            && self.name.as_ref().map_or(Ok(true), |name| name.bind(py).eq(&other.name))?)
    }
}

#[pymethods]
impl Step {
    #[new]
    #[pyo3(signature = (next, gain = None, again = None, name = None))]
    #[pyo3(text_signature = "(next, gain=0, again=False, name=None)")]
    fn new(
        next: Py<PyAny>,
        #[pyo3(from_py_with = given)] gain: Option<Py<PyAny>>,
        again: Option<&Bound<'_, PyAny>>,
        name: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        step(next, gain, again, name)
    }

    #[getter]
    fn gain<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.gain {
            Some(gain) => Ok(gain.bind(py).clone()),
            None => Ok(0_i64.into_pyobject(py)?.into_any()),
        }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.next, self.gain(py)?, self.again, &self.name).into_pyobject(py)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.__getnewargs__(py)?.eq(other.__getnewargs__(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.__getnewargs__(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("Step({}", self.next.bind(py).repr()?);
        if let Some(gain) = &self.gain {
            text += &format!(", gain={}", gain.bind(py).repr()?);
        }
        if self.again {
            text += ", again=True";
        }
        if let Some(name) = &self.name {
            text += &format!(", name={}", name.bind(py).repr()?);
        }
        Ok(text + ")")
    }
}

/// The constructor as a plain function, for [`redirect`](crate::vectorcall::redirect).
#[pyfunction(name = "Step")]
#[pyo3(signature = (next, gain = None, again = None, name = None))]
pub(crate) fn step(
    next: Py<PyAny>,
    #[pyo3(from_py_with = given)] gain: Option<Py<PyAny>>,
    again: Option<&Bound<'_, PyAny>>,
    name: Option<Py<PyAny>>,
) -> PyResult<Step> {
    let again = again.map(|again| again.is_truthy()).transpose()?.unwrap_or(false);
    Ok(Step { next, gain, again, name })
}

/// Tells `gain=None`, which is a mistake, from no gain.
fn given(value: &Bound<'_, PyAny>) -> PyResult<Option<Py<PyAny>>> {
    Ok(Some(value.clone().unbind()))
}
