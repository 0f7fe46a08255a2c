//! The answer of `census`.

use std::path::PathBuf;

use optiplay_core::Objective;
use serde::Serialize;

use super::Fields;

#[derive(Serialize)]
pub struct Counts {
    pub position: String,
    pub positions: u64,
    pub win: u64,
    pub loss: u64,
    pub draw: u64,
    pub symmetry: bool,
    pub start: Fields,
    #[serde(flatten)]
    pub histogram: Histogram,
    #[serde(skip)]
    pub objective: Objective,
    /// Which positions were counted.
    #[serde(skip)]
    pub extent: Extent,
    /// Which are counted once, if any were seen to have been merged.
    #[serde(skip)]
    pub merged: Option<&'static str>,
    /// The saved table that they come from, all of which has been verified.
    #[serde(skip)]
    pub verified: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    OneStart,
    Starts(usize),
    All,
}

/// What a census adds on request.
#[derive(Default, Serialize)]
pub struct Histogram {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_remoteness: Option<Vec<RemotenessCount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_value: Option<Vec<ValueCount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest: Option<Longest>,
}

#[derive(Serialize)]
pub struct RemotenessCount {
    pub remoteness: u64,
    pub win: u64,
    pub loss: u64,
}

#[derive(Serialize)]
pub struct ValueCount {
    pub value: i64,
    pub positions: u64,
}

#[derive(Serialize)]
pub struct Longest {
    pub position: String,
    pub remoteness: u64,
}
