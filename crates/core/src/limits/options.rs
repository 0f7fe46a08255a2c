//! Budget, threads, cancellation and progress: one value that every solver takes.

use std::fmt::{self, Debug};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::limits::{Error, Ledger, Progress, Reservation, Result, locked};

/// Limits and hooks for a solver. Clones share one memory budget and one pool of threads.
///
/// ```
/// use std::time::Duration;
/// use optiplay_core::Options;
///
/// let options = Options::new()
///     .with_memory(512 << 20)
///     .with_threads(2)
///     .with_time_limit(Duration::from_secs(60))
///     .with_progress(|progress| eprintln!("{progress}"));
/// assert!(options.reserve(1 << 30).is_err());
/// ```
#[must_use]
pub struct Options {
    pub(super) limits: Limits,
    pub(crate) answer: AnswerForm,
    pub(crate) standing: Standing,
}

/// What bounds the work. Clones share all of it.
#[derive(Clone)]
pub(super) struct Limits {
    ledger: Arc<Ledger>,
    pub(super) threads: Option<usize>,
    pub(super) pool: Arc<OnceLock<Result<ThreadPool>>>,
    deadline: Arc<Deadline>,
    cancel: Option<Arc<AtomicBool>>,
    pub(super) poll: Option<Arc<dyn Fn() + Send + Sync>>,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The most steps that a search takes between two looks at the limits.
    stride: u64,
}

/// When the time is up, in microseconds from [`EPOCH`], or 0 for never. It is read for every move
/// of an analysis, so it has no lock.
#[derive(Default)]
struct Deadline(AtomicU64);

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

impl Deadline {
    fn set(&self, limit: Option<Duration>) {
        let end = limit
            .and_then(|limit| u64::try_from(EPOCH.elapsed().checked_add(limit)?.as_micros()).ok());
        self.0.store(end.map_or(0, |micros| micros.max(1)), Relaxed);
    }

    #[inline]
    fn get(&self) -> Option<Instant> {
        let micros = Some(self.0.load(Relaxed)).filter(|&micros| micros > 0)?;
        EPOCH.checked_add(Duration::from_micros(micros))
    }
}

/// What is asked for.
#[derive(Clone, Copy)]
pub(crate) struct AnswerForm {
    symmetry: bool,
    /// `None` unless it was given.
    pub(crate) tolerance: Option<f64>,
    pub(crate) is_exact: bool,
}

/// What the engine tells one solver about its place among the others.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// Reservations fail once the ledger would pass this, even within the budget.
    ceiling: u64,
    /// Whether a cycle only sends the question on to another solver, so that nobody reads its
    /// positions. A search may then remember where it met one, and decline at once the next time.
    pub(crate) expects_cycles: bool,
}

impl Options {
    /// 4 GiB of memory, all cores, no time limit, symmetric states merged.
    pub fn new() -> Self {
        Self {
            limits: Limits {
                ledger: Arc::new(Ledger::new(4 << 30, None)),
                threads: None,
                pool: Arc::default(),
                deadline: Arc::default(),
                cancel: None,
                poll: None,
                on_progress: None,
                stride: 1 << 12,
            },
            answer: AnswerForm { symmetry: true, tolerance: None, is_exact: false },
            standing: Standing { ceiling: u64::MAX, expects_cycles: false },
        }
    }

    /// Starts a new budget of `bytes`. Work that needs more ends in [`Error::Memory`].
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.limits.ledger = Arc::new(Ledger::new(bytes, None));
        self.standing.ceiling = u64::MAX;
        self
    }

    /// Starts a new budget of `bytes`, whose use also counts against the budget of `whole`. Several
    /// engines can so have a limit each, and one together.
    #[doc(hidden)]
    pub fn with_share_of(mut self, whole: &Self, bytes: u64) -> Self {
        self.limits.ledger = Arc::new(Ledger::new(bytes, Some(Arc::clone(&whole.limits.ledger))));
        self.standing.ceiling = u64::MAX;
        self
    }

    /// Uses this many threads, and at least one.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.limits.threads = Some(threads.max(1));
        self.limits.pool = Arc::default();
        self
    }

    /// Work that is still going on this long from now ends in [`Error::TimeLimit`].
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.limits.deadline = Arc::default();
        self.limits.deadline.set(Some(limit));
        self
    }

    /// Changes the budget and restarts the clock, for this value and all its clones. An
    /// [`Engine`](crate::Engine) can so keep what it has solved, and give each question its own limits.
    #[doc(hidden)]
    pub fn renew(&self, memory: u64, time_limit: Option<Duration>) {
        self.limits.ledger.set_budget(memory);
        *locked(&self.limits.ledger.reached) = None;
        self.limits.deadline.set(time_limit);
    }

    /// Work ends in [`Error::Cancelled`] once `flag` is set.
    pub fn with_cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `poll` before each look at the limits, from any thread. The thread that asked calls it
    /// every few milliseconds even while others do the work, so it can attend to what only it may,
    /// such as an interpreter's signals, and then [cancel](Options::with_cancel).
    #[doc(hidden)]
    pub fn with_poll(mut self, poll: impl Fn() + Send + Sync + 'static) -> Self {
        self.limits.poll = Some(Arc::new(poll));
        self
    }

    /// For rules whose calls take so long that a search should look at its limits more often.
    #[doc(hidden)]
    pub fn with_slow_rules(mut self) -> Self {
        self.limits.stride = 1 << 6;
        self
    }

    /// When the time is up, if it is limited.
    #[doc(hidden)]
    #[inline]
    pub fn deadline(&self) -> Option<Instant> {
        self.limits.deadline.get()
    }

    /// Calls `report` often during long work, from any thread.
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.limits.on_progress = Some(Arc::new(report));
        self
    }

    /// Whether solvers merge symmetric states by [`Game::canonical`](crate::Game::canonical).
    pub fn with_symmetry(mut self, merge: bool) -> Self {
        self.answer.symmetry = merge;
        self
    }

    /// In a game of chance, how far apart the bounds of an answer may be. By default that is 1e-9,
    /// or 1e-9 of the value where that is too large for a float to do better.
    pub fn with_tolerance(mut self, tolerance: f64) -> Self {
        self.answer.tolerance = Some(tolerance);
        self
    }

    /// Whether analyses of a game of chance also give exact [fractions](crate::Fraction), which
    /// takes far longer.
    pub fn with_exact(mut self, exact: bool) -> Self {
        self.answer.is_exact = exact;
        self
    }

    /// Whether symmetric states are merged.
    pub fn symmetry(&self) -> bool {
        self.answer.symmetry
    }

    /// Charges `bytes` of the caller's own data to the budget until the result is dropped.
    ///
    /// # Errors
    /// [`Error::Memory`] if they do not fit.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation> {
        let mut reservation = self.reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// Reports progress and looks at the limits. Long work calls it every few milliseconds.
    ///
    /// # Errors
    /// [`Error::Cancelled`] or [`Error::TimeLimit`] when the work must stop.
    pub fn checkpoint(&self, progress: Progress) -> Result<()> {
        let reached = (progress.done() > 0).then_some(progress);
        *locked(&self.limits.ledger.reached) = reached;
        if let Some(report) = &self.limits.on_progress {
            report(progress);
        }
        self.check_limits()
    }

    /// A checkpoint with nothing new to report.
    ///
    /// # Errors
    /// As for [`checkpoint`](Options::checkpoint).
    pub fn check_limits(&self) -> Result<()> {
        if let Some(poll) = &self.limits.poll {
            poll();
        }
        if self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::Cancelled { reached: self.limits.ledger.reached() });
        }
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::TimeLimit { reached: self.limits.ledger.reached() });
        }
        Ok(())
    }

    /// A share of the budget that is still empty, for data that will [grow](Reservation::grow).
    #[doc(hidden)]
    pub fn reservation(&self) -> Reservation {
        Reservation::new(Arc::clone(&self.limits.ledger), self.standing.ceiling)
    }

    pub(crate) fn budget(&self) -> u64 {
        self.limits.ledger.budget().min(self.standing.ceiling)
    }

    pub(crate) fn used_memory(&self) -> u64 {
        self.limits.ledger.used.load(Relaxed)
    }

    pub(crate) fn free_memory(&self) -> u64 {
        self.budget().saturating_sub(self.used_memory())
    }

    /// The options of a solver that is tried because a more compact one did not fit. If the
    /// position is small it needs little. If not, it would fill any budget, so it gets 256 MiB and
    /// the refusal comes in seconds.
    pub(crate) fn on_trial(&self) -> Self {
        self.with_room(256 << 20)
    }

    /// The same budget, of which work may take only `bytes` more than is used now.
    pub(crate) fn with_room(&self, bytes: u64) -> Self {
        let mut options = self.clone();
        options.standing.ceiling = self.standing.ceiling.min(self.used_memory() + bytes);
        options
    }
}

/// Not derived, as that would be inlined into every solver of every game.
impl Clone for Options {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self { limits: self.limits.clone(), ..*self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("memory", &self.limits.ledger.budget())
            .field("threads", &self.limits.threads)
            .field("deadline", &self.deadline())
            .field("symmetry", &self.answer.symmetry)
            .finish_non_exhaustive()
    }
}

/// Turns the steps of a hot loop into an occasional checkpoint. Where the rules are slow, it makes
/// one at every step.
#[derive(Debug)]
pub(crate) struct StepCounter {
    pub(crate) options: Options,
    steps: u64,
    /// The steps between two checkpoints, the step of the next, and the time of the last.
    stride: u64,
    next_look: u64,
    last_look: Instant,
}

impl StepCounter {
    #[inline(always)]
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn new(options: &Options) -> Self {
        let options = options.clone();
        Self { options, steps: 0, stride: 1, next_look: 1, last_look: Instant::now() }
    }

    /// One more step, with `positions` met so far.
    #[inline(always)]
    pub(crate) fn step(&mut self, positions: usize) -> Result<()> {
        self.steps += 1;
        if self.steps == self.next_look { self.look(positions) } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self, positions: usize) -> Result<()> {
        let earlier = std::mem::replace(&mut self.last_look, Instant::now());
        let is_slow = self.last_look - earlier > Duration::from_millis(5);
        self.stride = if is_slow { 1 } else { (2 * self.stride).min(self.options.limits.stride) };
        self.next_look = self.steps + self.stride;
        self.options.checkpoint(Progress::new(positions as u64, "positions"))
    }
}
