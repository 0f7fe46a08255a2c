//! How far long work has come.

use std::fmt::{self, Display};

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
    unit: &'static str,
    tier: Option<u64>,
}

impl Progress {
    /// `done` of some `unit`, a plural such as `"positions"`.
    pub const fn new(done: u64, unit: &'static str) -> Self {
        Self { done, total: None, unit, tier: None }
    }

    /// The same, out of a known total.
    #[must_use]
    pub const fn of(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    pub(crate) const fn in_tier(self, tier: u64) -> Self {
        Self { tier: Some(tier), ..self }
    }

    /// Units done so far.
    pub const fn done(&self) -> u64 {
        self.done
    }

    /// What is counted.
    pub const fn unit(&self) -> &'static str {
        self.unit
    }

    /// Units in all, if known.
    pub const fn total(&self) -> Option<u64> {
        self.total
    }
}

impl Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            Some(total) => write!(f, "{} of {total} {}", self.done, self.unit),
            None => write!(f, "{} {}", self.done, self.unit),
        }?;
        self.tier.map_or(Ok(()), |tier| write!(f, ", in tier {tier}"))
    }
}
