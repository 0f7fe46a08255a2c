//! The explorer, serving in the background.

use std::sync::{Arc, Mutex};

use optiplay::locked;
use optiplay_explore::{Explorer, Serving};
use optiplay_questions::{Move, Named, parse};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::definition::Definition;
use crate::keywords::{Keywords, hints, optional};
use crate::program::CATALOGUE;
use crate::refusal::exception;
use crate::watch::{Fault, Watch};

#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Server {
    #[pyo3(get)]
    url: String,
    explorer: Mutex<Option<Explorer>>,
}

#[pymethods]
impl Server {
    /// `game` is a definition, or the name of a built-in game, or empty for the first of those.
    #[new]
    fn new(
        game: &Bound<'_, PyAny>,
        position: &str,
        options: &Bound<'_, PyDict>,
        reading: &Bound<'_, PyDict>,
        host: String,
        port: &Bound<'_, PyAny>,
        hide_answers: bool,
    ) -> PyResult<Self> {
        let watch = Arc::<Watch>::default();
        let first = CATALOGUE.entries().next().map_or("", |about| about.name());
        let named = match game.extract::<&str>() {
            Ok(name) => {
                CATALOGUE.find(if name.is_empty() { first } else { name }).map_err(exception)?
            }
            Err(_) => Named::unlisted(Arc::new(Definition::new(game, &watch, false)?)),
        };
        let Keywords { setup, after, has_budget } = Keywords::read(options)?;
        let after = after.into_iter().map(|mv| match mv {
            Move::Named(name) => Ok(name),
            Move::Picked(_) => {
                Err(PyTypeError::new_err("a page knows moves by name, so give after= names"))
            }
        });
        let port = optional("port", port, |text| {
            parse::count(text)?.try_into().map_err(|_| "write a number up to 65535".into())
        })?;
        let serving = Serving {
            catalogue: CATALOGUE.clone(),
            game: named,
            opens_on_course: game.extract::<&str>().is_ok_and(str::is_empty) && position.is_empty(),
            position: position.trim().into(),
            file: None,
            after: after.collect::<PyResult<_>>()?,
            hints: hints(reading)?,
            setup,
            has_budget,
            host,
            port,
            hide_answers,
        };
        let started = game.py().detach(|| Explorer::start(serving));
        if let Some(Fault::Raised(error)) = watch.take_fault() {
            return Err(error);
        }
        let explorer = started.map_err(exception)?;
        Ok(Self { url: explorer.url().into(), explorer: Mutex::new(Some(explorer)) })
    }

    fn show(&self) {
        locked(&self.explorer).iter().for_each(Explorer::show);
    }

    /// Its workers need the interpreter in order to end.
    fn close(&self, py: Python<'_>) {
        let explorer = locked(&self.explorer).take();
        py.detach(|| drop(explorer));
    }
}
