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
use crate::door::Status;
use crate::terminal;

/// How long the work has to stop by itself.
const GRACE: Duration = Duration::from_millis(600);

#[derive(Clone, Default)]
pub(crate) struct Stop {
    cancelled: Arc<AtomicBool>,
    /// The signal that arrived, or 0.
    signal: Arc<AtomicUsize>,
    has_reported: Arc<AtomicBool>,
}

impl Stop {
    pub(super) fn watch(time_limit: Option<Duration>, bar: &Bar) -> Self {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            // A signal that cannot be caught still ends the process.
            let _ = flag::register_usize(signal, Arc::clone(&stop.signal), signal as usize);
            let _ = flag::register(signal, stop.flag());
        }
        // A write past `ulimit -f` then fails with an error, and does not kill the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let watched = stop.clone();
        let bar = bar.clone();
        let started = Instant::now();
        let _ = thread::Builder::new().spawn(move || {
            let in_time = || time_limit.is_none_or(|limit| started.elapsed() < limit);
            while in_time() && !watched.cancelled.load(SeqCst) {
                thread::sleep(Duration::from_millis(20));
            }
            thread::sleep(GRACE);
            let _between_files = optiplay_store::files::hold_files();
            let _between_lines = terminal::hold_output();
            bar.clear();
            let cancelled = watched.cancelled.load(SeqCst);
            if !watched.has_reported.load(SeqCst) {
                terminal::complain(if cancelled {
                    "cancelled"
                } else {
                    "the time limit was reached"
                });
            }
            watched.die_if_signalled();
            std::process::exit(Status::Limit as i32);
        });
        stop
    }

    /// Set once a signal has arrived.
    pub(super) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// Says that the command's failure has been reported, so that the watchdog adds no second. When
    /// one rank fails, the launcher sends a signal to those that are still shutting down.
    pub(crate) fn note_reported(&self) {
        self.has_reported.store(true, SeqCst);
    }

    /// A shell stops its loop only if the command died of the signal, not if it exited.
    pub(crate) fn die_if_signalled(&self) {
        if let signal @ 1.. = self.signal.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
            std::process::exit(Status::Interrupted as i32);
        }
    }
}

/// A shell has its background jobs ignore Ctrl-C, and a handler would undo that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: Zeros are a valid `sigaction`. With no new action, the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}
