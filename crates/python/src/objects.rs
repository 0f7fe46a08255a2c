//! The states and moves in an answer, as Python objects.

use std::hash::BuildHasher;
use std::sync::Arc;

use optiplay::erased::{MoveObject, Object};
use optiplay_questions::ListedState;
use optiplay_questions::records::LegalMoves;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use rustc_hash::FxBuildHasher;

use crate::chance::Chance;
use crate::numbers::plainest;
use crate::step::Step;

/// A state of a built-in game. It is hashable, and any question of that game takes it.
#[pyclass(frozen, module = "optiplay")]
pub(crate) struct BuiltInState(pub(crate) Arc<ListedState>);

#[pymethods]
impl BuiltInState {
    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(&self.0)
    }

    fn __repr__(&self) -> String {
        self.0.show()
    }

    /// An estimate, for the budget of a game that borrows such states.
    fn __sizeof__(&self) -> usize {
        160
    }
}

pub(crate) fn state_of(py: Python<'_>, state: Option<&Object>) -> PyResult<Py<PyAny>> {
    let state = state.expect("a session's game has objects");
    match state.downcast_ref::<Py<PyAny>>() {
        Some(own) => Ok(own.clone_ref(py)),
        None => BuiltInState(Arc::clone(state).downcast().expect("it is listed")).into_py_any(py),
    }
}

pub(crate) fn step_of<'py>(py: Python<'py>, mv: &MoveObject) -> PyResult<Bound<'py, Step>> {
    match mv.given.as_ref().and_then(|given| given.downcast_ref::<Py<PyAny>>()) {
        Some(given) => Step::of_given(given.bind(py)),
        None => Bound::new(
            py,
            Step::of(py, state_of(py, Some(&mv.next))?, &mv.gain, mv.again, Some(&mv.name))?,
        ),
    }
}

pub(crate) fn steps_of<'a, 'py>(
    py: Python<'py>,
    moves: impl IntoIterator<Item = &'a MoveObject>,
) -> PyResult<Vec<Bound<'py, Step>>> {
    moves.into_iter().map(|mv| step_of(py, mv)).collect()
}

/// The place of a move that is given as a step, a step's name or, where it has none, its next
/// state. A step need not say more than where it leads.
pub(crate) fn find_move(given: &Bound<'_, PyAny>, moves: &[MoveObject]) -> PyResult<Option<usize>> {
    let py = given.py();
    let legal = steps_of(py, moves)?;
    let find = |test: &dyn Fn(&Bound<'_, Step>) -> PyResult<bool>| {
        legal.iter().position(|step| test(step).unwrap_or(false))
    };
    let step = Step::of_given(given)?;
    let is_named = |it: &Bound<'_, Step>| Ok(it.get().name.is_some() && given.eq(&it.get().name)?);
    let found = find(&|it| it.eq(given)).or_else(|| find(&is_named));
    // A wrong name must not pass for the state that another move leads to.
    let is_bare = !given.is_instance_of::<Step>() && !given.is_instance_of::<Chance>();
    let is_described = |it: &Bound<'_, Step>| {
        Ok((!is_bare || it.get().name.is_none()) && step.get().describes(py, it.get())?)
    };
    // The names of a built-in game are text, even where they are numbers.
    let number = given.is_exact_instance_of::<PyInt>().then(|| given.to_string());
    let is_numbered = |mv: &MoveObject| mv.given.is_none() && Some(&mv.name) == number.as_ref();
    Ok(found.or_else(|| find(&is_described)).or_else(|| moves.iter().position(is_numbered)))
}

/// The moves as rules would give them. A chance node of a built-in game has one, which is the roll.
pub(crate) fn as_rules_give<'py>(
    py: Python<'py>,
    legal: &LegalMoves,
) -> PyResult<Vec<Bound<'py, Step>>> {
    let steps = steps_of(py, &legal.moves)?;
    let Some(weights) = &legal.weights else { return Ok(steps) };
    let weights =
        weights.iter().map(|weight| plainest(py, weight)).collect::<PyResult<Vec<_>>>()?;
    let results = PyTuple::new(py, weights.into_iter().zip(steps))?.unbind();
    Ok(vec![Step::of_given(Bound::new(py, Chance { results, name: None })?.as_any())?])
}
