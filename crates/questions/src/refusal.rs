//! What went wrong, in words and as an exit status.

use std::io;
use std::path::Path;

use optiplay_core::{Error, InputError};
use optiplay_store::TableError;

/// An exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Also for output that nobody reads any more.
    Answered = 0,
    /// A file could not be read or written, or a law is broken.
    Fault = 1,
    /// The question cannot be asked so.
    BadInput = 2,
    /// Memory or time ran out, or the question is too large.
    Limit = 3,
    /// 128 + SIGINT, as shells expect.
    Interrupted = 130,
}

/// Why a command gave no answer.
#[derive(Clone, Debug)]
pub struct Failure {
    /// How the command ends.
    pub status: Status,
    /// Empty if there is nothing more to say.
    pub message: String,
    /// The cause, if it calls for more than a message.
    pub obstacle: Option<Obstacle>,
    is_advised: bool,
}

/// A cause of failure that is told apart from others of its status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// Other flags may get round it. Which depends on the command.
    Cycle,
    /// A larger budget may get round it.
    Memory,
    /// A score does not fit.
    Overflow,
    /// The rules themselves have failed, so no later question can be answered either.
    Rules,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    /// A failure of no special cause.
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), obstacle: None, is_advised: false }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// Adds `advice` once, if this is the obstacle.
    pub(crate) fn advised(mut self, obstacle: Obstacle, advice: &str) -> Self {
        if self.obstacle == Some(obstacle) && !std::mem::replace(&mut self.is_advised, true) {
            self.message += advice;
        }
        self
    }

    pub(crate) fn file(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(Status::Fault, format!("cannot {action} {}: {error}", path.display()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, obstacle) = match error {
            Error::Memory { .. } => (Status::Limit, Some(Obstacle::Memory)),
            Error::TimeLimit { .. } | Error::TooLarge(_) | Error::Unsettled(_) => {
                (Status::Limit, None)
            }
            Error::Cancelled { .. } => (Status::Interrupted, None),
            Error::Table(_) | Error::BrokenLaw(_) => (Status::Fault, None),
            Error::Rules(_) => (Status::Fault, Some(Obstacle::Rules)),
            Error::Overflow => (Status::BadInput, Some(Obstacle::Overflow)),
            Error::Cycle { .. } => (Status::BadInput, Some(Obstacle::Cycle)),
            _ => (Status::BadInput, None),
        };
        Self { obstacle, ..Self::new(status, error.to_string()) }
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
