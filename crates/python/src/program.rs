//! The built-in games, and the command line of `python -m optiplay`.

use std::ffi::OsString;
use std::sync::{Arc, LazyLock};

use optiplay::Cli;
use optiplay_questions::records::GameSummary;
use optiplay_questions::{Catalogue, Named, Refusal};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::definition::Definition;
use crate::refusal::{InputError, exception, spell};
use crate::watch::{Fault, Watch};

pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(optiplay::catalogue);

/// The fields of each built-in game.
#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let games = CATALOGUE.entries().map(|about| GameSummary::new(&about, &spell));
    Ok(pythonize(py, &Vec::from_iter(games))?)
}

/// The course, as HTML.
#[pyfunction]
pub(crate) fn course(py: Python<'_>) -> PyResult<String> {
    py.detach(|| CATALOGUE.course(false)).map_err(exception)
}

/// Runs a command, and returns its exit status. `load` gives the definition that a `GAME` argument
/// names, or `None`. An exception in the rules is raised once the command has ended.
#[pyfunction]
pub(crate) fn command_line(
    py: Python<'_>,
    arguments: Vec<OsString>,
    load: Py<PyAny>,
) -> PyResult<u8> {
    let watch = Arc::<Watch>::default();
    let cli =
        Cli::new("optiplay").version(env!("CARGO_PKG_VERSION")).with_catalogue(CATALOGUE.clone());
    let status = py.detach(|| cli.run_on(&arguments, &|game| find(game, &load, &watch)));
    match watch.take_fault() {
        Some(Fault::Raised(error)) => Err(error),
        _ => Ok(status),
    }
}

fn find(game: &str, load: &Py<PyAny>, watch: &Arc<Watch>) -> Result<Option<Named>, Refusal> {
    Python::attach(|py| {
        let found = load.bind(py).call1((game,)).and_then(|source| {
            (!source.is_none()).then(|| Definition::new(&source, watch, false)).transpose()
        });
        match found {
            Ok(found) => Ok(found.map(|definition| Named::unlisted(Arc::new(definition)))),
            Err(error) if error.is_instance_of::<InputError>(py) => {
                Err(Refusal::input(error.value(py).to_string()))
            }
            Err(error) => Err(watch.stop_for(error.into()).into()),
        }
    })
}
