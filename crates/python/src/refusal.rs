//! Refusals as Python exceptions, in Python's words.

use optiplay_questions::{Hint, Kind, Refusal, Term};
use pyo3::prelude::*;

use crate::watch::Fault;

pyo3::import_exception!(optiplay._errors, Error);
pyo3::import_exception!(optiplay._errors, CycleError);
pyo3::import_exception!(optiplay._errors, InputError);
pyo3::import_exception!(optiplay._errors, LimitError);

pub(crate) fn spell(term: &Term) -> String {
    let with_value = |hint: &Hint| match hint {
        Hint::On(name) => format!("{name}=True"),
        Hint::Number(name, number) => format!("{name}={number}"),
        Hint::Text(name, text) => format!("{name}={text:?}"),
    };
    match term {
        // `from` is a keyword of Python's own.
        Term::Option("from") => "more=".into(),
        Term::Option(name) => format!("{name}="),
        Term::Values(hints) => Vec::from_iter(hints.iter().map(with_value)).join(" and "),
        Term::Verb(verb) => format!("optiplay.{verb}()"),
        Term::Field(name) => format!(".{name}"),
        Term::Example { game, position: "" } => format!("optiplay.solve({game:?})"),
        Term::Example { game, position } => format!("optiplay.solve({game:?}, {position:?})"),
    }
}

pub(crate) fn exception(refusal: Refusal) -> PyErr {
    let message = refusal.in_words(&spell);
    match refusal.kind {
        Kind::Cycle => CycleError::new_err(message),
        Kind::Memory | Kind::Limit => LimitError::new_err(message),
        Kind::Input | Kind::Overflow => InputError::new_err(message),
        Kind::Cancelled | Kind::Rules | Kind::Fault | Kind::Unread => Error::new_err(message),
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Raised(error) => error,
            Fault::Refused(refusal) => exception(*refusal),
        }
    }
}

/// A value's `repr`, cut to suit a message.
pub(crate) fn brief(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 200;
    let Ok(text) = value.repr() else { return format!("an object of {}", value.get_type()) };
    let text = text.to_string_lossy();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into_owned(),
    }
}
