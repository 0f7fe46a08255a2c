//! The explorer, serving in the background.

use std::sync::{Arc, Mutex};

use optiplay_cli::host;
use pyo3::prelude::*;

use crate::locked;
use crate::refusal::refusal;
use crate::verbs::{PROGRAM, find_guest};
use crate::watch::{Fault, Watch};

#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Server {
    #[pyo3(get)]
    url: String,
    explorer: Mutex<Option<host::Explorer>>,
}

#[pymethods]
impl Server {
    /// `arguments` and `load` are as for `command_line`, without the program's name.
    #[new]
    fn new(py: Python<'_>, arguments: Vec<String>, load: Py<PyAny>) -> PyResult<Self> {
        let watch = Arc::<Watch>::default();
        let started = py.detach(|| {
            host::explore(&PROGRAM, &arguments, &|game| find_guest(game, &load, &watch))
        });
        if let Some(Fault::Raised(error)) = watch.take_fault() {
            return Err(error);
        }
        let explorer = started.map_err(|failure| refusal(&failure))?;
        Ok(Self { url: explorer.url().into(), explorer: Mutex::new(Some(explorer)) })
    }

    fn show(&self) {
        locked(&self.explorer).iter().for_each(host::Explorer::show);
    }

    /// Its workers need the interpreter in order to end.
    fn close(&self, py: Python<'_>) {
        let explorer = locked(&self.explorer).take();
        py.detach(|| drop(explorer));
    }
}
