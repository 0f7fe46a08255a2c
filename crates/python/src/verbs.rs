//! The verbs of the command line, for the built-in games and for `python -m optiplay`.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use optiplay::{Cli, Method, Options};
use optiplay_cli::host::{self, Failure, Guest, Status, Target};
use pyo3::prelude::*;

use crate::guest::{PythonGuest, Stage};
use crate::refusal::refusal;
use crate::streams;
use crate::watch::{Fault, Watch};

pyo3::import_exception!(optiplay._errors, InputError);

pub(crate) static PROGRAM: LazyLock<Cli> = LazyLock::new(optiplay::program);

/// A verb and its flags.
#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Question(pub(crate) host::Question);

#[pymethods]
impl Question {
    #[new]
    fn new(arguments: Vec<String>) -> PyResult<Self> {
        host::Question::parse(&arguments).map(Self).map_err(|failure| refusal(&failure))
    }

    /// What an engine is built for. A question that differs in any of it needs another.
    #[getter]
    fn engine_settings(&self) -> (usize, bool, bool, Option<f64>, bool, Option<&str>) {
        let allowance = self.0.allowance();
        (
            allowance.threads,
            allowance.symmetry,
            self.0.is_misere(),
            allowance.tolerance,
            allowance.exact,
            self.0.solver().map(Method::name),
        )
    }
}

impl Question {
    /// Its records, a line of JSON each. Call it without the interpreter.
    pub(crate) fn ask(
        &self,
        target: Target<'_>,
        watch: &Watch,
        options: &Options,
    ) -> Result<String, Failure> {
        let verb = |typed: &mut dyn Read, out: &mut dyn Write| {
            self.0.ask(&PROGRAM, target, options, typed, out)
        };
        if self.0.is_conversation() {
            streams::converse(watch, verb)
        } else {
            streams::collect(options, verb)
        }
    }
}

/// The records of a verb on a built-in game, a line of JSON each.
#[pyfunction]
pub(crate) fn ask_built_in(
    py: Python<'_>,
    question: &Question,
    game: &str,
    position: &str,
) -> PyResult<String> {
    let (watch, allowance) = (Arc::<Watch>::default(), question.0.allowance());
    let options = watch.minding(allowance.options());
    let ask = || question.ask(Target::Listed(game, position), &watch, &options);
    watch.during(py, || Ok(py.detach(ask)?)).map_err(|fault| fault.into_exception(allowance, None))
}

/// The records of `games`, a line of JSON each.
#[pyfunction]
pub(crate) fn games() -> PyResult<String> {
    let listed = streams::collect(&Options::new(), |_, out| host::list_games(&PROGRAM, out));
    listed.map_err(|failure| refusal(&failure))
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
    let status =
        py.detach(|| host::run(&PROGRAM, &arguments, &|game| find_guest(game, &load, &watch)));
    match watch.take_fault() {
        Some(Fault::Raised(error)) => Err(error),
        _ => Ok(status),
    }
}

pub(crate) fn find_guest<'a>(
    game: &str,
    load: &Py<PyAny>,
    watch: &'a Arc<Watch>,
) -> Result<Option<Box<dyn Guest + 'a>>, Failure> {
    Python::attach(|py| {
        let guest = || -> PyResult<Option<Box<dyn Guest + 'a>>> {
            let Some(definition) = load.call1(py, (game,))?.extract::<Option<Py<PyAny>>>(py)?
            else {
                return Ok(None);
            };
            let description = definition.extract(py)?;
            Ok(Some(Box::new(PythonGuest::new(
                description,
                Stage::Fresh { definition, watch: Arc::clone(watch) },
            ))))
        };
        guest().map_err(|error| {
            if error.is_instance_of::<InputError>(py) {
                Failure::new(Status::BadInput, error.value(py).to_string())
            } else {
                watch.stop_for(error.into())
            }
        })
    })
}
