//! Keyword arguments as the options of a request.

use std::sync::{LazyLock, Mutex};

use optiplay::erased::MoveObject;
use optiplay::{Seat, locked};
use optiplay_questions::{Allowance, Hints, Move, Refusal, Setup, parse};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyList, PySet, PyTuple};
use rustc_hash::FxHashMap;

use crate::objects::find_move;
use crate::refusal::{InputError, brief};
use crate::rules::text_of;
use crate::step::Step;

pub(crate) static USUAL: LazyLock<Allowance> = LazyLock::new(|| allowance(None, None));

/// The options that any question takes.
pub(crate) struct Keywords {
    pub(crate) setup: Setup,
    pub(crate) after: Vec<Move<'static>>,
    pub(crate) has_budget: bool,
}

impl Keywords {
    pub(crate) fn read(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut setup = Setup::new(*USUAL);
        let mut after = Vec::new();
        let mut memory = None;
        let mut threads = None;
        for (name, value) in options {
            let name = name.extract()?;
            match name {
                "memory" => memory = optional(name, &value, parse::bytes)?,
                "time_limit" => {
                    let seconds = value.getattr_opt(intern!(value.py(), "total_seconds"))?;
                    let seconds = seconds.map_or(Ok(value), |method| method.call0())?;
                    setup.allowance.time_limit = optional(name, &seconds, parse::seconds)?;
                }
                "threads" => threads = optional(name, &value, parse::threads)?,
                "after" => {
                    after = items(name, &value)?
                        .iter()
                        .zip(1..)
                        .map(read_move)
                        .collect::<PyResult<_>>()?
                }
                "solver" => setup.solver = optional(name, &value, parse::solver)?.flatten(),
                "load" => setup.load = is_given(&value).then(|| value.extract()).transpose()?,
                "no_symmetry" => setup.variant.no_symmetry = value.is_truthy()?,
                "first" => setup.first = optional(name, &value, parse::side)?,
                "misere" => setup.variant.misere = value.is_truthy()?,
                "endless_wins" => setup.variant.endless_wins = optional(name, &value, seat)?,
                "tolerance" => setup.variant.tolerance = optional(name, &value, parse::tolerance)?,
                "exact" => setup.variant.exact = value.is_truthy()?,
                _ => return Err(unknown(options.py(), name, "Options")),
            }
        }
        if memory.is_some() || threads.is_some() {
            let time_limit = setup.allowance.time_limit;
            setup.allowance = allowance(memory, threads);
            setup.allowance.time_limit = time_limit;
        }
        Ok(Self { setup, after, has_budget: memory.is_some() })
    }
}

/// Asking the machine what it allows takes longer than a small question does, so it is remembered.
fn allowance(memory: Option<u64>, threads: Option<usize>) -> Allowance {
    type Given = (Option<u64>, Option<usize>);
    static KNOWN: LazyLock<Mutex<FxHashMap<Given, Allowance>>> = LazyLock::new(Mutex::default);
    let mut known = locked(&KNOWN);
    if known.len() > 256 {
        known.clear();
    }
    *known.entry((memory, threads)).or_insert_with(|| Allowance::new(memory, threads, None))
}

/// The options that say how a built-in game's input is read.
pub(crate) fn hints(options: &Bound<'_, PyDict>) -> PyResult<Hints> {
    let mut hints = Hints::default();
    let text = |text: &str| Ok(text.to_owned());
    for (name, value) in options {
        let name = name.extract()?;
        match name {
            "counted" => hints.counted = value.is_truthy()?,
            "uncounted" => hints.uncounted = value.is_truthy()?,
            "totals" => hints.totals = value.is_truthy()?,
            "index" => hints.index = value.is_truthy()?,
            "no_thousands" => hints.no_thousands = value.is_truthy()?,
            "padded" => hints.padded = value.is_truthy()?,
            "column" => hints.column = optional(name, &value, text)?,
            "skip_lines" => {
                hints.skip_lines = optional(name, &value, parse::count)?.map(|it| it as usize)
            }
            "comments" => hints.comments = value.is_truthy()?,
            "encoding" => hints.encoding = optional(name, &value, parse::encoding)?,
            "gain" => hints.gain = optional(name, &value, text)?,
            "ignore" => {
                hints.ignore = items(name, &value)?.iter().map(text_of).collect::<PyResult<_>>()?
            }
            "first_node" => hints.first_node = optional(name, &value, parse::first_node)?,
            "merge_names" => hints.merge_names = value.is_truthy()?,
            "exact_names" => hints.exact_names = value.is_truthy()?,
            "pairs" => hints.pairs = value.is_truthy()?,
            "adjacency" => hints.adjacency = value.is_truthy()?,
            _ => return Err(unknown(options.py(), name, "Hints")),
        }
    }
    Ok(hints)
}

/// `class` is the one in `optiplay._options` that lists the options.
fn unknown(py: Python<'_>, name: &str, class: &str) -> PyErr {
    let known = || -> PyResult<Vec<String>> {
        let names = py.import("optiplay._options")?.getattr(class)?.getattr("__annotations__")?;
        names.try_iter()?.map(|name| name?.extract()).collect()
    };
    known().map_or_else(
        |error| error,
        |known| {
            PyTypeError::new_err(format!(
                "there is no option {name}=; there are {}",
                known.join(", ")
            ))
        },
    )
}

fn is_given(value: &Bound<'_, PyAny>) -> bool {
    !value.is_none() && !value.cast::<PyBool>().is_ok_and(|switch| !switch.is_true())
}

/// A number may be given as text too, as in `memory="500M"`, so every value is read as text.
pub(crate) fn optional<T>(
    name: &str,
    value: &Bound<'_, PyAny>,
    parse: fn(&str) -> Result<T, String>,
) -> PyResult<Option<T>> {
    if !is_given(value) {
        return Ok(None);
    }
    let refuse =
        |why| InputError::new_err(format!("{name}={} cannot be used: {why}", brief(value)));
    parse(&text_of(value)?).map(Some).map_err(refuse)
}

pub(crate) fn seat(text: &str) -> Result<Seat, String> {
    let seat = [Seat::First, Seat::Second].into_iter().find(|seat| seat.name() == text);
    seat.ok_or_else(|| "write 'first' or 'second'".into())
}

/// Those of a list or a tuple, or else the one value.
fn items<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter()?.collect();
    }
    if value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyDict>()
    {
        return Err(PyTypeError::new_err(format!(
            "{name}= cannot be a {}",
            value.get_type().name()?
        )));
    }
    Ok(is_given(value).then(|| value.clone()).into_iter().collect())
}

/// A name, or a step, which need not say more than where it leads.
fn read_move((given, number): (&Bound<'_, PyAny>, usize)) -> PyResult<Move<'static>> {
    let Ok(step) = given.cast::<Step>() else { return Ok(Move::Named(text_of(given)?)) };
    let step = step.clone().unbind();
    Ok(Move::Picked(Box::new(move |moves: &[MoveObject]| {
        Python::attach(|py| {
            find_move(step.bind(py), moves).ok().flatten().ok_or_else(|| {
                Refusal::input(format!(
                    "move {number} of after=, {}, is not legal",
                    brief(step.bind(py))
                ))
            })
        })
    })))
}
