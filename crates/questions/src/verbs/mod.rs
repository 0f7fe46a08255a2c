//! The verbs. Each turns a request into [records](crate::records), and prints nothing.

pub(crate) mod batch;
pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod games;
pub(crate) mod period;
pub(crate) mod solve;
pub(crate) mod table;
pub(crate) mod teach;
