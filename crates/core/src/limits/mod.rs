//! The limits under which a solver works, and the errors that end its work.

pub(crate) mod error;
pub(crate) mod memory;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod threads;

pub(crate) use error::{Declined, Error, Result};
pub(crate) use memory::{Ledger, Reservation, heap_bytes};
pub(crate) use options::{Options, StepCounter};
pub(crate) use progress::Progress;
pub(crate) use threads::locked;
