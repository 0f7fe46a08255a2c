//! The options of each side, by the rules of a partisan game.

use std::sync::Arc;

use optiplay::Side;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::{Rules, name_of};
use crate::key::Key;
use crate::watch::Fault;

impl Rules {
    /// They are asked of the rules only as far as they are wanted.
    pub(crate) fn options_of(&self, position: Key, side: Side) -> impl Iterator<Item = Key> {
        self.watch.mind_the_host(&self.options);
        let listing =
            self.attempt_at(position, |py| Ok(self.list_options(py, position, side)?.unbind()));
        std::iter::from_fn(move || {
            self.attempt_at(position, |py| {
                let given =
                    listing.as_ref().and_then(|it| it.bind(py).clone().next()).transpose()?;
                given.map(|given| self.read_option(position, &given)).transpose()
            })?
        })
    }

    /// What the rules give for a side's move to a position.
    pub(crate) fn given_option(
        &self,
        py: Python<'_>,
        from: Key,
        side: Side,
        to: Key,
    ) -> Result<Option<Arc<Py<PyAny>>>, Fault> {
        for given in self.list_options(py, from, side)? {
            let given = given?;
            if self.read_option(from, &given)? == to {
                return Ok(Some(Arc::new(given.unbind())));
            }
            self.options.check_limits()?;
        }
        Ok(None)
    }

    pub(crate) fn show_option(&self, from: Key, side: Side, to: Key) -> String {
        let name = self.attempt(|py| match self.given_option(py, from, side, to)? {
            Some(given) => Ok(name_of(given.bind(py))?),
            None => Ok(None),
        });
        name.flatten().unwrap_or_else(|| self.show(to))
    }

    fn list_options<'py>(
        &self,
        py: Python<'py>,
        position: Key,
        side: Side,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let arguments = (self.interpreted.states.state(py, position)?, side.name());
        let given = self.interpreted.functions.moves.bind(py).call1(arguments)?;
        self.interpreted.iterate(given, "the options", position)
    }

    fn read_option(&self, from: Key, given: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        let mv = self.interpreted.read_move(from, 0, given)?;
        if mv.again {
            let from = self.interpreted.name(given.py(), from);
            let why = format!(
                "a move from the state {from} has again=True, which no move of a partisan game may"
            );
            return Err(PyValueError::new_err(why).into());
        }
        Ok(mv.next)
    }
}
