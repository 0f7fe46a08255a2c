//! Records as dictionaries, from which `optiplay._records` makes its classes.

use optiplay::printable;
use optiplay_questions::records::{Headed, Heading};
use optiplay_questions::text::{Readable, Style};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

use crate::refusal::spell;

/// A record as people read it. It is written only when it is wanted.
#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Text {
    heading: Heading,
    record: Box<dyn Readable + Send + Sync>,
}

impl Text {
    pub(crate) fn new(heading: Heading, record: impl Readable + Send + Sync + 'static) -> Self {
        Self { heading, record: Box::new(record) }
    }
}

#[pymethods]
impl Text {
    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let size = py.import("shutil")?.call_method0("get_terminal_size")?;
        let width = size.getattr("columns")?.extract()?;
        let mut text = Vec::new();
        self.record
            .write_text(&Style { game: &self.heading.title(), width, spell: &spell }, &mut text)?;
        Ok(printable(&String::from_utf8_lossy(&text)).into())
    }
}

/// The fields of a record, and its text.
pub(crate) type Printed<'py> = (Bound<'py, PyAny>, Text);

pub(crate) fn printed<T: Readable + Serialize + Send + Sync + 'static>(
    py: Python<'_>,
    (heading, record): (Heading, T),
) -> PyResult<Printed<'_>> {
    let fields = pythonize(py, &Headed { heading: &heading, record: &record })?;
    Ok((fields, Text::new(heading, record)))
}
