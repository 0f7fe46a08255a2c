//! The limits of one command: memory, time and signals, and the progress bar that goes with them.

pub(crate) mod progress;
pub(crate) mod stop;

use std::io::IsTerminal;
use std::sync::Arc;

use optiplay_core::{Options, Team};
use optiplay_questions::{Allowance, fit_allocator_to};

use crate::args::Common;
use crate::ranks::Ranks;
use progress::Bar;
use stop::Stop;

pub(crate) struct Limits {
    pub(crate) options: Options,
    pub(crate) bar: Bar,
    pub(crate) stop: Stop,
    pub(crate) allowance: Allowance,
    pub(crate) ranks: Option<Arc<Ranks>>,
}

impl Limits {
    pub(crate) fn new(common: &Common, interactive: bool, ranks: Option<Arc<Ranks>>) -> Self {
        let mut allowance = common.allowance();
        // The ranks on this machine share its memory. A launcher gives each its own cores.
        if let Some(ranks) = ranks.as_ref().filter(|_| common.memory.is_none()) {
            allowance.memory /= ranks.neighbours() as u64;
        }
        fit_allocator_to(allowance.memory);
        let bar = Bar::new();
        let stop = Stop::watch(common.time_limit, &bar);
        let options = allowance.options().with_cancel(stop.flag());
        let mut limits = Self { options, bar, stop, allowance, ranks };
        if std::io::stderr().is_terminal() && !interactive && limits.speaks() {
            let bar = limits.bar.clone();
            limits.options = limits.options.with_progress(move |progress| bar.show(progress));
        }
        limits
    }

    /// Whether this process prints: it is alone, or the first rank.
    pub(crate) fn speaks(&self) -> bool {
        self.ranks.as_ref().is_none_or(|ranks| ranks.rank() == 0)
    }
}
