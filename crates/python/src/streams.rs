//! Saving a document, and the streams of `play`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use optiplay::printable;
use pyo3::exceptions::PyEOFError;
use pyo3::prelude::*;

use crate::watch::Watch;

/// Writes a document, whole or not at all. A failure is an `OSError`, as it is for `open`.
#[pyfunction]
pub(crate) fn write_whole(py: Python<'_>, path: PathBuf, content: &[u8]) -> io::Result<()> {
    let write = || optiplay::store::write_whole(&path, |error| error, |out| out.write_all(content));
    py.detach(write).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}

/// Runs `play` on Python's own `print` and `input`, which a notebook replaces.
pub(crate) fn converse<T>(
    watch: &Watch,
    verb: impl FnOnce(&mut dyn Read, &mut dyn Write) -> T,
) -> T {
    let prompt = RefCell::default();
    let mut keyboard = Keyboard { watch, prompt: &prompt, typed: VecDeque::new() };
    verb(&mut keyboard, &mut Screen { watch, prompt: &prompt })
}

fn call_builtin(watch: &Watch, name: &str, text: &str) -> io::Result<Option<String>> {
    Python::attach(|py| {
        let called = py
            .import("builtins")
            .and_then(|builtins| builtins.call_method1(name, (text,))?.extract());
        called.or_else(|error| {
            if error.is_instance_of::<PyEOFError>(py) {
                return Ok(None);
            }
            Err(io::Error::other(watch.stop_for(error.into())))
        })
    })
}

/// Prints whole lines, and keeps the rest as the next prompt.
struct Screen<'a> {
    watch: &'a Watch,
    prompt: &'a RefCell<String>,
}

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = self.prompt.take() + &printable(&String::from_utf8_lossy(bytes));
        let (lines, rest) =
            text.rsplit_once('\n').map_or((None, &*text), |(lines, rest)| (Some(lines), rest));
        lines.map(|lines| call_builtin(self.watch, "print", lines)).transpose()?;
        self.prompt.replace(rest.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Keyboard<'a> {
    watch: &'a Watch,
    prompt: &'a RefCell<String>,
    typed: VecDeque<u8>,
}

impl Read for Keyboard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.typed.is_empty()
            && let Some(line) = call_builtin(self.watch, "input", &self.prompt.take())?
        {
            self.typed.extend(line.bytes().chain(*b"\n"));
        }
        self.typed.read(buffer)
    }
}
