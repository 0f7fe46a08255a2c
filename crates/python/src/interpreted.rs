//! Calling a game's functions in the interpreter, and making sure of what they give.

use optiplay::{Objective, Options};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyIterator, PyString};

use crate::chance::{Chance, ChanceNodes};
use crate::key::Key;
use crate::numbers::{Amount, Fractions, exactly};
use crate::refusal::brief;
use crate::rules::Move;
use crate::states::States;
use crate::step::Step;
use crate::vectorcall::call_with;
use crate::watch::Fault;

/// The functions of an `optiplay._rules.Rules`.
#[derive(FromPyObject)]
pub(crate) struct Functions {
    pub(crate) moves: Py<PyAny>,
    pub(crate) terminal: Option<Py<PyAny>>,
    pub(crate) canonical: Option<Py<PyAny>>,
    pub(crate) parts: Option<Py<PyAny>>,
    pub(crate) bounds: Option<Py<PyAny>>,
    pub(crate) promising_moves: Option<Py<PyAny>>,
    pub(crate) show: Option<Py<PyAny>>,
    pub(crate) picture: Option<Py<PyAny>>,
    pub(crate) touched: Option<Py<PyAny>>,
}

pub(crate) struct Interpreted {
    pub(crate) functions: Functions,
    pub(crate) states: States,
    pub(crate) chance_nodes: ChanceNodes,
    pub(crate) fractions: Fractions,
    pub(crate) objective: Objective,
    pub(crate) is_scored: bool,
    pub(crate) has_chance: bool,
    pub(crate) options: Options,
}

impl Interpreted {
    pub(crate) fn call<'py>(
        &self,
        py: Python<'py>,
        function: &Py<PyAny>,
        state: Key,
    ) -> PyResult<Bound<'py, PyAny>> {
        call_with(function.bind(py), &self.states.state(py, state)?)
    }

    /// A state, for a message.
    pub(crate) fn name(&self, py: Python<'_>, state: Key) -> String {
        if state.chance_node_number().is_some() {
            return "a Chance".into();
        }
        self.states.state(py, state).map_or_else(|_| format!("{state:?}"), |state| brief(&state))
    }

    pub(crate) fn moves<'py>(
        &self,
        py: Python<'py>,
        state: Key,
    ) -> PyResult<Bound<'py, PyIterator>> {
        self.iterate(self.call(py, &self.functions.moves, state)?, "the moves", state)
    }

    pub(crate) fn iterate<'py>(
        &self,
        given: Bound<'py, PyAny>,
        what: &str,
        state: Key,
    ) -> PyResult<Bound<'py, PyIterator>> {
        given.try_iter().map_err(|error| {
            if given.hasattr(intern!(given.py(), "__iter__")).unwrap_or(true) {
                return error;
            }
            let state = self.name(given.py(), state);
            let given = brief(&given);
            PyTypeError::new_err(format!(
                "{what} of the state {state} are given as {given}; give an iterable, such as [] for none"
            ))
        })
    }

    /// One thing that `moves` gave at the state `from`.
    #[inline(always)]
    pub(crate) fn read_move(
        &self,
        from: Key,
        number: u32,
        given: &Bound<'_, PyAny>,
    ) -> Result<Move, Fault> {
        self.read_result(from, number, given, self.objective.is_alone())
    }

    /// A move, or a result of a `Chance`. With `keeps_turn`, the same player moves after it anyway.
    #[inline(always)]
    pub(crate) fn read_result(
        &self,
        from: Key,
        number: u32,
        given: &Bound<'_, PyAny>,
        keeps_turn: bool,
    ) -> Result<Move, Fault> {
        let py = given.py();
        let key = |next| self.states.key(next).map_err(|fault| self.noting(py, fault, from));
        let Ok(step) = given.cast_exact::<Step>() else {
            if let Ok(chance) = given.cast_exact::<Chance>() {
                return self.read_chance(py, from, number, chance.get(), keeps_turn, None);
            }
            return Ok(Move::new(key(given)?, Amount::default(), number, keeps_turn));
        };
        let Step { next, gain, again, name } = step.get();
        let gain = match gain {
            Some(gain) => self.amount(gain.bind(py), "the gain", from)?,
            None => Amount::default(),
        };
        if !self.is_scored && gain != Amount::default() {
            let from = self.name(py, from);
            let why =
                format!("a move from the state {from} has a gain, so the game needs scored=True");
            return Err(PyValueError::new_err(why).into());
        }
        let next = next.bind(py);
        let again = *again || keeps_turn;
        if let Ok(chance) = next.cast_exact::<Chance>() {
            let roll = self.read_chance(py, from, number, chance.get(), again, name.as_ref())?;
            return Ok(Move::new(roll.next, gain, number, true));
        }
        Ok(Move::new(key(next)?, gain, number, again))
    }

    /// An error in making a key knows the new state, but not where it came from.
    #[cold]
    fn noting(&self, py: Python<'_>, fault: Fault, from: Key) -> Fault {
        if let Fault::Raised(error) = &fault {
            let _ = error
                .add_note(py, format!("The rules gave it at the state {}.", self.name(py, from)));
        }
        fault
    }

    /// Points that, with chance, need not be whole.
    #[inline(always)]
    fn amount(&self, given: &Bound<'_, PyAny>, what: &str, state: Key) -> Result<Amount, Fault> {
        match self.has_chance {
            true => self.any_amount(given, what, state),
            false => Ok(Amount::of_whole(self.points(given, what, state)?)),
        }
    }

    fn any_amount(
        &self,
        given: &Bound<'_, PyAny>,
        what: &str,
        state: Key,
    ) -> Result<Amount, Fault> {
        let about = |fault| {
            format!("{what} {} at the state {} {fault}", brief(given), self.name(given.py(), state))
        };
        let number =
            exactly(given).ok_or_else(|| PyTypeError::new_err(about("is not a number")))?;
        let number = number.ok_or_else(|| PyValueError::new_err(about("is not finite")))?;
        let amount = self.fractions.amount(number)?;
        Ok(amount.ok_or_else(|| PyOverflowError::new_err(about("does not fit in 64 bits")))?)
    }

    #[inline(always)]
    pub(crate) fn points(&self, given: &Bound<'_, PyAny>, what: &str, state: Key) -> PyResult<i64> {
        match given.extract::<i64>() {
            Ok(points) if points != i64::MIN => Ok(points),
            read => Err(self.bad_points(given, what, state, read.err())),
        }
    }

    #[cold]
    fn bad_points(
        &self,
        given: &Bound<'_, PyAny>,
        what: &str,
        state: Key,
        error: Option<PyErr>,
    ) -> PyErr {
        let py = given.py();
        let subject = format!("{what} {} at the state {}", brief(given), self.name(py, state));
        match error {
            Some(error) if error.is_instance_of::<PyTypeError>(py) => {
                PyTypeError::new_err(format!(
                    "{subject} is not an integer; scale the points until all are, or give chance=True"
                ))
            }
            Some(error) if !error.is_instance_of::<PyOverflowError>(py) => error,
            _ => PyOverflowError::new_err(format!("{subject} does not fit in 64 bits")),
        }
    }

    /// The final score, or else 1 for a win, 0 for a draw and -1 for a loss.
    pub(crate) fn terminal(&self, py: Python<'_>, state: Key) -> Result<Option<Amount>, Fault> {
        let Some(function) = &self.functions.terminal else { return Ok(None) };
        let end = self.call(py, function, state)?;
        let word = end.cast::<PyString>().ok().and_then(|word| word.to_str().ok());
        let wanted = match (self.is_scored, word) {
            _ if end.is_none() => return Ok(None),
            (false, Some("win")) => return Ok(Some(Amount::of_whole(1))),
            (false, Some("draw")) => return Ok(Some(Amount::of_whole(0))),
            (false, Some("loss")) => return Ok(Some(Amount::of_whole(-1))),
            (true, None) if !end.is_instance_of::<PyBool>() => {
                return Ok(Some(self.amount(&end, "the final score", state)?));
            }
            (true, _) => "a game with scored=True ends in a number",
            (false, _) => "without scored=True a game ends in 'win', 'loss' or 'draw'",
        };
        let end = brief(&end);
        let state = self.name(py, state);
        let why =
            format!("terminal gave {end} at the state {state}; {wanted}, or goes on with None");
        Err(PyValueError::new_err(why).into())
    }

    pub(crate) fn canonical(&self, py: Python<'_>, state: Key) -> Result<Key, Fault> {
        let Some(function) = &self.functions.canonical else { return Ok(state) };
        let canonical = self.call(py, function, state)?;
        self.states.key(&canonical).map_err(|fault| self.noting(py, fault, state))
    }

    pub(crate) fn parts(
        &self,
        py: Python<'_>,
        state: Key,
        keep: &mut dyn FnMut(Key) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Some(function) = &self.functions.parts else { return keep(state) };
        for part in self.iterate(self.call(py, function, state)?, "the parts", state)? {
            keep(self.states.key(&part?).map_err(|fault| self.noting(py, fault, state))?)?;
        }
        Ok(())
    }

    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Functions {
            moves,
            terminal,
            canonical,
            parts,
            bounds,
            promising_moves,
            show,
            picture,
            touched,
        } = &self.functions;
        visit.call(moves)?;
        [terminal, canonical, parts, bounds, promising_moves, show, picture, touched]
            .into_iter()
            .try_for_each(|it| visit.call(it))?;
        self.states.traverse(visit)
    }
}
