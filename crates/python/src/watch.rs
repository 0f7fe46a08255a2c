//! What must be minded while a question is answered: faults of the rules, signals and progress.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use optiplay::{Error, Options, Progress, locked};
use optiplay_questions::Refusal;
use pyo3::prelude::*;

/// Why a question got no answer.
pub(crate) enum Fault {
    /// By the rules, or by a signal's handler.
    Raised(PyErr),
    /// Boxed, as results are passed about in hot loops.
    Refused(Box<Refusal>),
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Refusal::from(error).into()
    }
}

/// An exception with its file, its line and its notes, for a reader who gets no traceback.
fn describe(error: &PyErr) -> String {
    let described = Python::attach(|py| {
        let error = error.clone_ref(py).into_value(py);
        py.import("optiplay._errors")?.call_method1("describe", (error,))?.extract()
    });
    described.unwrap_or_else(|_: PyErr| error.to_string())
}

/// How often signals are attended to, and other Python threads get their turn.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// When progress first shows, and how often it changes.
const SHOW_AFTER: Duration = Duration::from_millis(500);
const SHOW_EVERY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Watch {
    /// Also cancels the engine's work.
    has_failed: Arc<AtomicBool>,
    /// The first fault, and its message.
    fault: Mutex<Option<(Fault, String)>>,
    turn: Mutex<Option<Turn>>,
    /// Whether some rules hold on to what they gave, which they must drop when the question ends.
    pub(crate) has_leftovers: AtomicBool,
    /// Calls of the rules until the next look at the clock.
    countdown: AtomicU32,
}

/// The question at hand.
struct Turn {
    asker: ThreadId,
    last_sign_of_life: Instant,
    next_look: Instant,
    next_showing: Instant,
    progress: Option<Progress>,
    /// An `optiplay._progress.Meter`, once the work has lasted.
    meter: Option<Py<PyAny>>,
}

impl Watch {
    /// Options whose work this minds.
    pub(crate) fn minding(self: &Arc<Self>, options: Options) -> Options {
        let polled = Arc::clone(self);
        let told = Arc::clone(self);
        options
            .with_cancel(Arc::clone(&self.has_failed))
            .with_poll(move || polled.poll())
            .with_progress(move |progress| {
                locked(&told.turn).iter_mut().for_each(|turn| turn.progress = Some(progress));
            })
    }

    /// Answers one question on this thread. A fault that was met on the way outranks its result.
    pub(crate) fn during<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let now = Instant::now();
        *locked(&self.turn) = Some(Turn {
            asker: thread::current().id(),
            last_sign_of_life: now,
            next_look: now + LOOK_EVERY,
            next_showing: now + SHOW_AFTER,
            progress: None,
            meter: None,
        });
        let result = work();
        let turn = locked(&self.turn).take();
        let fault = self.take_fault();
        let closed = turn.and_then(|turn| turn.meter).map(|meter| meter.call_method0(py, "close"));
        fault.map_or(result, Err).and_then(|answer| Ok(closed.transpose().map(|_| answer)?))
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    #[cold]
    pub(crate) fn fail(&self, fault: Fault) {
        let message = match &fault {
            Fault::Raised(error) => describe(error),
            Fault::Refused(refusal) => refusal.cause.clone(),
        };
        self.keep_first(fault, message);
    }

    /// The state goes into the message alone, as the caller must get the exception as it was.
    pub(crate) fn fail_at(&self, error: PyErr, state: &str) {
        let message = format!("{} The rules raised it at the state {state}.", describe(&error));
        self.keep_first(error.into(), message);
    }

    fn keep_first(&self, fault: Fault, message: String) {
        let mut first = locked(&self.fault);
        if first.is_none() {
            *first = Some((fault, message));
        }
        self.has_failed.store(true, Relaxed);
    }

    /// [`fail`](Watch::fail), for a caller that must return an error itself.
    pub(crate) fn stop_for(&self, fault: Fault) -> Error {
        self.fail(fault);
        Error::Rules(self.failure().unwrap_or_default())
    }

    pub(crate) fn failure(&self) -> Option<String> {
        self.has_failed()
            .then(|| locked(&self.fault).as_ref().map(|(_, message)| message.clone()))?
    }

    /// What has stopped the rules. A limit is then forgotten, so that the question can be asked
    /// again. An exception stays, for the caller to get.
    pub(crate) fn take_obstacle(&self) -> Option<Refusal> {
        let why = self.failure()?;
        if matches!(*locked(&self.fault), Some((Fault::Refused(_), _)))
            && let Some(Fault::Refused(refusal)) = self.take_fault()
        {
            return Some(*refusal);
        }
        Some(Error::Rules(why).into())
    }

    pub(crate) fn take_fault(&self) -> Option<Fault> {
        if !self.has_failed() {
            return None;
        }
        self.has_failed.store(false, Relaxed);
        locked(&self.fault).take().map(|(fault, _)| fault)
    }

    /// Any call of the rules may be slow, and the engine does not look at the clock between all.
    #[inline(always)]
    pub(crate) fn mind_the_deadline(&self, options: &Options) {
        /// Stopping the engine from here costs what it has solved, so it gets a moment to stop by itself.
        const GRACE: Duration = Duration::from_millis(100);
        if options.deadline().is_some_and(|deadline| deadline.elapsed() > GRACE)
            && let Err(limit) = options.check_limits()
        {
            self.fail(limit.into());
        }
    }

    /// Now and then attends to signals and to other threads, which not every loop of the engine does.
    #[inline(always)]
    pub(crate) fn mind_the_host(&self, options: &Options) {
        match self.countdown.load(Relaxed) {
            0 => self.look_up_from_the_work(options),
            left => self.countdown.store(left - 1, Relaxed),
        }
    }

    #[cold]
    fn look_up_from_the_work(&self, options: &Options) {
        const QUICK: Duration = Duration::from_millis(1);
        let last = locked(&self.turn).as_ref().map(|turn| turn.last_sign_of_life);
        let is_slow = last.is_some_and(|last| last.elapsed() > QUICK);
        self.countdown.store(if is_slow { 0 } else { 31 }, Relaxed);
        if let Err(cancelled @ Error::Cancelled { .. }) = options.check_limits() {
            self.fail(cancelled.into());
        }
    }

    /// Whether waiting for the question at hand could be waiting for ever: it is this thread's own,
    /// or its rules have been stuck for a while, perhaps on this very thread.
    pub(crate) fn may_never_end(&self) -> bool {
        const PATIENCE: Duration = Duration::from_secs(2);
        locked(&self.turn).as_ref().is_some_and(|turn| {
            turn.asker == thread::current().id() || turn.last_sign_of_life.elapsed() > PATIENCE
        })
    }

    fn poll(&self) {
        let mut guard = locked(&self.turn);
        let now = Instant::now();
        let Some(turn) = guard.as_mut() else { return };
        turn.last_sign_of_life = now;
        if now < turn.next_look || turn.asker != thread::current().id() || self.has_failed() {
            return;
        }
        turn.next_look = now + LOOK_EVERY;
        let progress = turn.progress.filter(|_| now >= turn.next_showing);
        if progress.is_some() {
            turn.next_showing = now + SHOW_EVERY;
        }
        // Whoever holds the interpreter may be waiting for this lock.
        drop(guard);
        let looked = Python::attach(|py| {
            py.detach(|| ());
            py.check_signals()?;
            progress.map_or(Ok(()), |progress| self.show(py, progress))
        });
        if let Err(error) = looked {
            self.fail(error.into());
        }
    }

    fn show(&self, py: Python<'_>, progress: Progress) -> PyResult<()> {
        let meter =
            locked(&self.turn).as_ref().and_then(|turn| Some(turn.meter.as_ref()?.clone_ref(py)));
        let meter = match meter {
            Some(meter) => meter,
            None => {
                let meter = py.import("optiplay._progress")?.call_method0("Meter")?.unbind();
                locked(&self.turn)
                    .iter_mut()
                    .for_each(|turn| turn.meter = Some(meter.clone_ref(py)));
                meter
            }
        };
        meter
            .call_method1(py, "show", (progress.to_string(), progress.done(), progress.total()))
            .map(drop)
    }
}
