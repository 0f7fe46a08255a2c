//! The engine's refusals as Python exceptions.

use optiplay_cli::host::{Allowance, Failure, Obstacle, Status};
use pyo3::prelude::*;

use crate::watch::Fault;

fn exception(class: &str, message: &str) -> PyErr {
    Python::attach(|py| {
        let made = py
            .import("optiplay._errors")
            .and_then(|errors| errors.call_method1("refusal", (class, message)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

pub(crate) fn refusal(failure: &Failure) -> PyErr {
    let class = match (failure.obstacle, failure.status) {
        (Some(Obstacle::Cycle), _) => "CycleError",
        (_, Status::Limit) => "LimitError",
        (_, Status::BadInput) => "InputError",
        _ => "Error",
    };
    exception(class, &failure.message)
}

pub(crate) fn refusal_of_input(message: String) -> PyErr {
    refusal(&Failure::new(Status::BadInput, message))
}

impl Fault {
    pub(crate) fn into_plain_exception(self) -> PyErr {
        match self {
            Self::Raised(error) => error,
            Self::Refused(failure) => refusal(&failure),
        }
    }

    /// The exception for a question about `asked`: a state, or several.
    pub(crate) fn into_exception(
        self,
        allowance: Allowance,
        asked: Option<&Bound<'_, PyAny>>,
    ) -> PyErr {
        let mut failure = match self {
            Self::Raised(error) => return error,
            Self::Refused(failure) => allowance.advise(*failure),
        };
        if let Some(asked) = asked.filter(|_| failure.obstacle == Some(Obstacle::Overflow)) {
            failure.message = format!("in play from {}, {}", brief(asked), failure.message);
        }
        refusal(&failure)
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
