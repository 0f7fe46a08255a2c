//! Questions that are being answered, and how far they have come.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use optiplay_core::locked;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::trouble::{Blame, Trouble};

/// The most questions at work at once.
const MOST: usize = 128;
/// A job that nobody asks about for so long has lost its page. A page that closes says so itself,
/// but one in the background may be allowed to ask only once a minute.
const ABANDONED: Duration = Duration::from_secs(300);
/// How long past its time limit a worker has to stop by itself.
const GRACE: Duration = Duration::from_secs(3);

/// JSON, or else why there is none.
pub(crate) type Answer = Result<String, Trouble>;

/// Where a worker puts its progress and its answer.
#[derive(Debug)]
pub(crate) struct Reply {
    answer: oneshot::Sender<Answer>,
    progress: Weak<Mutex<String>>,
    _place: OwnedSemaphorePermit,
}

impl Reply {
    /// Whether nobody waits for the answer any more.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.answer.is_closed()
    }

    /// Says in words how far the work has come.
    pub(crate) fn report(&self, progress: String) {
        if let Some(shown) = self.progress.upgrade() {
            *locked(&shown) = progress;
        }
    }

    /// Gives the answer as JSON, or says why there is none.
    pub(crate) fn finish(self, answer: Answer) {
        let _ = self.answer.send(answer);
    }
}

/// Dropping it cancels the work.
pub(crate) struct Job {
    answer: oneshot::Receiver<Answer>,
    progress: Arc<Mutex<String>>,
    started: Instant,
    last_asked: Instant,
}

pub(crate) enum Status {
    Done(Answer),
    Working { number: u64, progress: String },
    Unknown,
}

pub(crate) struct Jobs {
    waiting: Mutex<HashMap<u64, Job>>,
    places: Arc<Semaphore>,
    time_limit: Duration,
}

impl Jobs {
    pub(crate) fn new(time_limit: Duration) -> Self {
        Self { waiting: Mutex::default(), places: Arc::new(Semaphore::new(MOST)), time_limit }
    }

    /// `None` if too many are at work.
    pub(crate) fn begin(&self) -> Option<(Job, Reply)> {
        let place = Arc::clone(&self.places).try_acquire_owned().ok()?;
        let (sender, answer) = oneshot::channel();
        let progress = Arc::default();
        let now = Instant::now();
        let reply = Reply { answer: sender, progress: Arc::downgrade(&progress), _place: place };
        Some((Job { answer, progress, started: now, last_asked: now }, reply))
    }

    /// Most answers come at once, and need no second request.
    pub(crate) async fn wait_briefly(&self, mut job: Job) -> Status {
        match tokio::time::timeout(Duration::from_millis(150), &mut job.answer).await {
            Ok(answer) => Status::Done(answer.unwrap_or_else(|_| crashed())),
            Err(_) => {
                // At random, so that one page cannot cancel another's job by counting.
                let number = fastrand::u64(..);
                locked(&self.waiting).insert(number, job);
                self.status(number)
            }
        }
    }

    pub(crate) fn status(&self, number: u64) -> Status {
        let mut waiting = locked(&self.waiting);
        let Some(job) = waiting.get_mut(&number) else { return Status::Unknown };
        job.last_asked = Instant::now();
        let answer = match job.answer.try_recv() {
            Ok(answer) => answer,
            Err(oneshot::error::TryRecvError::Closed) => crashed(),
            Err(_) if job.started.elapsed() > self.time_limit.saturating_add(GRACE) => {
                Err(Trouble::new(Blame::Size, "the time limit was reached"))
            }
            Err(_) => return Status::Working { number, progress: locked(&job.progress).clone() },
        };
        waiting.remove(&number);
        Status::Done(answer)
    }

    pub(crate) fn cancel(&self, number: u64) {
        locked(&self.waiting).remove(&number);
    }

    pub(crate) fn drop_abandoned(&self) {
        locked(&self.waiting).retain(|_, job| job.last_asked.elapsed() < ABANDONED);
    }
}

fn crashed() -> Answer {
    Err(Trouble::new(Blame::Other, "the work ended without an answer; the terminal may say why"))
}
