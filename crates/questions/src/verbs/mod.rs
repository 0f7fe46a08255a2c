//! The verbs of an [`OpenGame`](crate::OpenGame). Each turns a request into
//! [records](crate::records), and prints nothing.

pub(crate) mod batch;
pub(crate) mod census;
mod check;
mod count;
mod course;
pub(crate) mod matches;
pub(crate) mod pattern;
mod period;
mod rules;
pub(crate) mod solve;
pub(crate) mod strategy;
pub(crate) mod table;
pub(crate) mod teach;
mod value;
