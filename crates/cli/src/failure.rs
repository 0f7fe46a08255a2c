//! What went wrong, in words and as an exit status.

use std::io;
use std::path::Path;

use optiplay_core::{Error, InputError};
use optiplay_store::TableError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Also for output that nobody reads any more.
    Answered = 0,
    /// A file could not be read or written, or a law is broken.
    Fault = 1,
    BadInput = 2,
    Limit = 3,
    /// 128 + SIGINT, as shells expect.
    Interrupted = 130,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    /// Empty if there is nothing more to say.
    pub(crate) message: String,
    pub(crate) obstacle: Option<Obstacle>,
}

/// A cause of failure that other flags may get round. Which flags depends on the command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Cycle,
    Memory,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub(crate) fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), obstacle: None }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Status::BadInput, message)
    }

    pub(crate) fn file(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(Status::Fault, format!("cannot {action} {}: {error}", path.display()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, obstacle) = match error {
            Error::Memory { .. } => (Status::Limit, Some(Obstacle::Memory)),
            Error::TimeLimit { .. } | Error::TooLarge(_) => (Status::Limit, None),
            Error::Cancelled { .. } => (Status::Interrupted, None),
            Error::Table(_) | Error::BrokenLaw(_) | Error::Rules(_) => (Status::Fault, None),
            Error::Cycle { .. } => (Status::BadInput, Some(Obstacle::Cycle)),
            _ => (Status::BadInput, None),
        };
        Self { status, message: error.to_string(), obstacle }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::input(error.to_string())
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Solver(error) => error.into(),
            TableError::Foreign { .. } => Self::input(error.to_string()),
            _ => Self::new(Status::Fault, error.to_string()),
        }
    }
}

/// An error on the stream of answers.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Error>() {
            Ok(error) => error.into(),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Self::new(Status::Answered, "")
            }
            Err(error) => Self::new(Status::Fault, format!("cannot write the answer: {error}")),
        }
    }
}
