//! Running work on the threads of an [`Options`].

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::limits::{Error, Options, Result};

/// No lock of ours guards anything that a panic could leave half changed.
#[inline(always)]
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Options {
    pub(crate) fn threads(&self) -> usize {
        // Counting the cores reads files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let count = || std::thread::available_parallelism().map_or(1, usize::from);
        self.limits.threads.unwrap_or_else(|| *CORES.get_or_init(count))
    }

    /// How many steps threads take between two meetings, and one takes before it calls for more:
    /// some milliseconds' worth. What a round finds waits in memory, so a small budget shortens it.
    pub(crate) fn round(&self) -> u64 {
        (self.budget() >> 14).clamp(4, 1 << 17)
    }

    /// Runs `work` where rayon's iterators use this value's threads. A panic reaches the caller.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let mut result = None;
        self.run_all(vec![Box::new(|| result = Some(work()))])?;
        result.expect("the job has run")
    }

    /// Runs `work` on each worker, side by side. A lone worker stays on the caller's thread.
    pub(crate) fn side_by_side<W: Send>(
        &self,
        workers: &mut [W],
        work: &(dyn Fn(&mut W) + Sync),
    ) -> Result<()> {
        if let [worker] = workers {
            work(worker);
            return Ok(());
        }
        let mut jobs = Vec::<Box<dyn FnOnce() + Send>>::new();
        for worker in workers {
            jobs.push(Box::new(move || work(worker)));
        }
        self.run_all(jobs)
    }

    /// Runs the jobs `0..count` on all threads, until one fails. A lone job, or a lone thread,
    /// stays on the caller's.
    pub(crate) fn share_out(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<()> {
        if count <= 1 || self.threads() == 1 {
            return (0..count).try_for_each(job);
        }
        self.in_pool(|| (0..count).into_par_iter().with_max_len(1).try_for_each(job))
    }

    /// Runs the jobs side by side. Boxing them keeps rayon from being compiled for every game.
    pub(crate) fn run_all(&self, jobs: Vec<Box<dyn FnOnce() + Send + '_>>) -> Result<()> {
        let pool = self.limits.pool.get_or_init(|| {
            let threads = self.threads();
            let built = ThreadPoolBuilder::new().num_threads(threads).build();
            built.map_err(|why| Error::TooLarge(format!("cannot start {threads} threads: {why}")))
        });
        let pool = pool.as_ref().map_err(Error::clone)?;
        let run = || jobs.into_par_iter().with_max_len(1).for_each(|job| job());
        match self.limits.poll.as_ref().filter(|_| pool.current_thread_index().is_none()) {
            None => pool.install(run),
            Some(poll) => pool.in_place_scope(|scope| {
                let (working, watched) = mpsc::channel::<()>();
                scope.spawn(move |_| {
                    run();
                    drop(working);
                });
                poll();
                while watched.recv_timeout(Duration::from_millis(20))
                    == Err(RecvTimeoutError::Timeout)
                {
                    poll();
                }
            }),
        }
        Ok(())
    }
}
