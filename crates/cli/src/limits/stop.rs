//! Stopping at a signal or at the time limit.
//!
//! Solvers stop by themselves, but cannot while they wait for input or move a huge table. So a
//! watchdog ends the process if the work goes on for too long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::progress::Bar;
use crate::failure::Status;
use crate::terminal;

/// How long the work has to stop by itself.
const GRACE: Duration = Duration::from_millis(600);

#[derive(Clone, Default)]
pub(crate) struct Stop {
    cancelled: Arc<AtomicBool>,
    /// The signal that arrived, or 0.
    signal: Arc<AtomicUsize>,
}

impl Stop {
    pub(super) fn watch(time_limit: Option<Duration>, bar: &Bar) -> Self {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // A signal that cannot be caught still ends the process.
            let _ = flag::register_usize(signal, Arc::clone(&stop.signal), signal as usize);
            let _ = flag::register(signal, stop.flag());
        }
        let (watched, bar, started) = (stop.clone(), bar.clone(), Instant::now());
        let _ = thread::Builder::new().spawn(move || {
            let in_time = || time_limit.is_none_or(|limit| started.elapsed() < limit);
            while in_time() && !watched.cancelled.load(SeqCst) {
                thread::sleep(Duration::from_millis(20));
            }
            thread::sleep(GRACE);
            let _between_lines = terminal::hold_output();
            bar.clear();
            let cancelled = watched.cancelled.load(SeqCst);
            terminal::complain(if cancelled { "cancelled" } else { "the time limit was reached" });
            watched.die_if_signalled();
            std::process::exit(Status::Limit as i32);
        });
        stop
    }

    /// Set once a signal has arrived.
    pub(super) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// A shell stops its loop only if the command died of the signal, not if it exited.
    pub(crate) fn die_if_signalled(&self) {
        if let signal @ 1.. = self.signal.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
            std::process::exit(Status::Interrupted as i32);
        }
    }
}
