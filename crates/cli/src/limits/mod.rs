//! The limits of one command: memory, time and signals, and the progress bar that goes with them.

#[path = "../../../questions/src/machine.rs"]
mod memory;
pub(crate) mod progress;
pub(crate) mod stop;

use std::io::IsTerminal;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use optiplay_core::{Options, Team};

use crate::args::Common;
use crate::failure::{Failure, Obstacle, Result};
use crate::ranks::Ranks;
pub(crate) use memory::fit_allocator_to;
use progress::Bar;
use stop::Stop;

pub(crate) struct Limits {
    pub(crate) options: Options,
    pub(crate) bar: Bar,
    pub(crate) stop: Stop,
    pub(crate) allowance: Allowance,
    pub(crate) ranks: Option<Arc<Ranks>>,
}

/// What the flags and the machine allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    /// The budget, in bytes.
    pub memory: u64,
    /// How many threads may work.
    pub threads: usize,
    /// How long the work may take.
    pub time_limit: Option<Duration>,
    /// Whether symmetric states are merged.
    pub symmetry: bool,
    /// With chance, how far apart bounds may be, if that is given.
    pub tolerance: Option<f64>,
    /// With chance, whether fractions are wanted.
    pub exact: bool,
    /// Whether the system allows no larger budget, whatever `--memory` says.
    memory_is_capped: bool,
}

impl Allowance {
    pub(crate) fn new(common: &Common) -> Self {
        Self::among(common, 1)
    }

    /// For one of so many processes on this machine. A launcher gives each its own cores.
    fn among(common: &Common, processes: u64) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = common.threads.map_or_else(cores, usize::from);
        let wanted = common.memory.unwrap_or_else(|| {
            memory::default_budget().min(memory::largest_budget(threads)) / processes
        });
        let allowed = memory::largest_budget(threads);
        Self {
            memory: wanted.min(allowed),
            threads,
            time_limit: common.time_limit,
            symmetry: !common.no_symmetry,
            tolerance: common.tolerance,
            exact: common.exact,
            memory_is_capped: allowed <= wanted,
        }
    }

    /// The same with at least the default budget, for many questions together.
    pub(crate) fn with_largest_budget(self) -> Self {
        let default = memory::default_budget().min(memory::largest_budget(self.threads));
        Self { memory: self.memory.max(default), time_limit: None, ..self }
    }

    pub(crate) fn with_budget_below(self, most: u64) -> Self {
        let memory_is_capped = self.memory_is_capped && self.memory <= most;
        Self { memory: self.memory.min(most), memory_is_capped, ..self }
    }

    /// Options whose clock starts now.
    pub fn options(&self) -> Options {
        let options = Options::new().with_threads(self.threads).with_symmetry(self.symmetry);
        let options = self
            .tolerance
            .into_iter()
            .fold(options, Options::with_tolerance)
            .with_exact(self.exact);
        options.renew(self.memory, self.time_limit);
        options
    }

    /// Adds to a failure for want of memory what can be done about it.
    pub fn advise(&self, failure: Failure) -> Failure {
        let advice = if self.memory_is_capped {
            ". Try a smaller position: a cgroup or ulimit allows no larger budget"
        } else {
            ". Try a smaller position, or a larger --memory"
        };
        failure.advised(Obstacle::Memory, advice)
    }
}

impl Limits {
    /// For a command that has the process to itself.
    pub(crate) fn new(common: &Common, interactive: bool, ranks: Option<Arc<Ranks>>) -> Self {
        let processes = ranks.as_ref().map_or(1, |ranks| ranks.neighbours() as u64);
        let (allowance, bar) = (Allowance::among(common, processes), Bar::new());
        fit_allocator_to(allowance.memory);
        let stop = Stop::watch(common.time_limit, &bar);
        let options = allowance.options().with_cancel(stop.flag());
        let mut limits = Self { options, bar, stop, allowance, ranks };
        if std::io::stderr().is_terminal() && !interactive && limits.speaks() {
            let bar = limits.bar.clone();
            limits.options = limits.options.with_progress(move |progress| bar.show(progress));
        }
        limits
    }

    /// Whether this process prints and saves: it is alone, or the first rank.
    pub(crate) fn speaks(&self) -> bool {
        self.ranks.as_ref().is_none_or(|ranks| ranks.rank() == 0)
    }

    /// See [`Ranks::agree`].
    pub(crate) fn agree(&self, own: Result<()>) -> Result<()> {
        match &self.ranks {
            Some(ranks) => ranks.agree(own),
            None => own,
        }
    }

    /// For a host, which minds the signals and shows the progress itself.
    pub(crate) fn hosted(allowance: Allowance, options: &Options) -> Self {
        Self {
            options: options.clone(),
            bar: Bar::new(),
            stop: Stop::default(),
            allowance,
            ranks: None,
        }
    }
}
