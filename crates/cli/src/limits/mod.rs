//! The limits of one command: memory, time and signals, and the progress bar that goes with them.

mod memory;
pub(crate) mod progress;
pub(crate) mod stop;

use std::io::IsTerminal;
use std::thread;

use optiplay_core::Options;

use crate::args::Common;
use crate::failure::{Failure, Obstacle};
use progress::Bar;
use stop::Stop;

pub(crate) struct Limits {
    pub(crate) options: Options,
    pub(crate) bar: Bar,
    pub(crate) stop: Stop,
    /// Whether the system allows no larger budget, whatever `--memory` says.
    memory_is_capped: bool,
}

impl Limits {
    pub(crate) fn new(common: &Common, interactive: bool) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = common.threads.map_or_else(cores, usize::from);
        let wanted = common.memory.unwrap_or_else(memory::default_budget);
        let allowed = memory::largest_budget(threads);

        let bar = Bar::new();
        let stop = Stop::watch(common.time_limit, &bar);
        let mut options = Options::new()
            .with_memory(wanted.min(allowed))
            .with_threads(threads)
            .with_symmetry(!common.no_symmetry)
            .with_cancel(stop.flag());
        if let Some(limit) = common.time_limit {
            options = options.with_time_limit(limit);
        }
        if std::io::stderr().is_terminal() && !interactive {
            let bar = bar.clone();
            options = options.with_progress(move |progress| bar.show(progress));
        }
        Self { options, bar, stop, memory_is_capped: allowed <= wanted }
    }

    /// Adds to a failure for want of memory what can be done about it.
    pub(crate) fn advise(&self, mut failure: Failure) -> Failure {
        if failure.obstacle.take_if(|obstacle| *obstacle == Obstacle::Memory).is_some() {
            failure.message += if self.memory_is_capped {
                ". Try a smaller position: a cgroup or ulimit allows no larger budget"
            } else {
                ". Try a smaller position, or a larger --memory"
            };
        }
        failure
    }
}
