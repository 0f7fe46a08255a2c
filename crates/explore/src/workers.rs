//! The threads that answer a page's questions. Each has one game open, and keeps what it has
//! solved for the next question about it. A question that finds none idle gets a new one.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use optiplay_core::Options;
use optiplay_explore::{Backend, Reply};
use optiplay_teach::Tutor;
use optiplay_teach::page::Query;
use serde::Deserialize;

use super::setting::{Setting, Site};
use crate::door::Door;
use crate::failure::{Failure, Obstacle, Result};

/// The most games that are kept open with nothing to do.
const IDLE: usize = 16;
/// As much as a main thread has, since a user's rules may recurse.
const STACK: usize = 8 << 20;

#[derive(Clone, Deserialize)]
struct PageRequest {
    setting: Setting,
    query: Query,
}

struct Job {
    request: PageRequest,
    reply: Reply,
}

/// The job that a worker has in hand, where the engine's hooks can reach it.
type InHand = Arc<Mutex<Option<Job>>>;

pub(super) struct Workers {
    site: Site,
    /// Its budget is that of all workers together.
    together: Options,
    /// The longest idle first. A worker ends when its sender is dropped.
    idle: Mutex<VecDeque<(Setting, mpsc::Sender<Job>)>>,
    count: AtomicUsize,
    is_closed: AtomicBool,
}

impl Backend for Workers {
    fn page(&self) -> String {
        self.site.page()
    }

    fn ask(self: Arc<Self>, question: &[u8], reply: Reply) {
        let mut job = match serde_json::from_slice(question) {
            Ok(request) => Job { request, reply },
            Err(error) => {
                return reply.finish(Err(format!("this is no question of the page: {error}")));
            }
        };
        while let Some(worker) = self.take_idle(&job.request.setting) {
            match worker.send(job) {
                Ok(()) => return,
                Err(unsent) => job = unsent.0,
            }
        }
        // If no thread can be started, dropping the reply tells the page.
        let _ = thread::Builder::new().stack_size(STACK).spawn(move || {
            self.count.fetch_add(1, SeqCst);
            self.work(job);
            self.count.fetch_sub(1, SeqCst);
        });
    }
}

impl Workers {
    pub(super) fn new(site: Site, together: Options) -> Self {
        let (idle, count, is_closed) = Default::default();
        Self { site, together, idle, count, is_closed }
    }

    /// Stops all work, and waits a moment for that: a host's interpreter may be about to end.
    pub(super) fn dismiss(&self) {
        self.is_closed.store(true, SeqCst);
        let started = Instant::now();
        while self.count.load(SeqCst) > 0 && started.elapsed() < Duration::from_secs(2) {
            locked(&self.idle).clear();
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn take_idle(&self, setting: &Setting) -> Option<mpsc::Sender<Job>> {
        let mut idle = locked(&self.idle);
        let place = idle.iter().rposition(|(own, _)| own == setting)?;
        idle.remove(place).map(|(_, worker)| worker)
    }

    fn work(self: &Arc<Self>, first: Job) {
        let in_hand = Arc::new(Mutex::new(Some(first)));
        let mut has_made_room = false;
        let failure = loop {
            let mut answered = 0;
            let failure = match self.answer_all(&in_hand, &mut answered) {
                Ok(()) if locked(&in_hand).is_none() => return,
                Ok(()) => continue,
                Err(failure) => failure,
            };
            if failure.obstacle != Some(Obstacle::Memory) {
                break failure.message;
            }
            // What was kept from earlier questions, here or by others, must not refuse this one.
            let is_crowded = self.together.reserve(self.site.allowance.memory).is_err();
            has_made_room &= answered == 0;
            if is_crowded && !has_made_room {
                locked(&self.idle).clear();
                thread::sleep(Duration::from_millis(200));
                has_made_room = true;
            } else if answered == 0 {
                let others = if is_crowded { ". Other pages are using memory too" } else { "" };
                break failure.message + others;
            }
        };
        if let Some(job) = locked(&in_hand).take() {
            job.reply.finish(Err(failure));
        }
    }

    /// Opens the game, and answers until it is dismissed. A failure leaves its job in hand, and so
    /// do rules that have changed since the last.
    fn answer_all(self: &Arc<Self>, in_hand: &InHand, answered: &mut usize) -> Result<()> {
        let request = || locked(in_hand).as_ref().map(|job| job.request.clone());
        let Some(PageRequest { setting, .. }) = request() else { return Ok(()) };
        let (options, allowance) = (self.options(in_hand), self.site.allowance);
        self.site.open(&setting, Door::Page, &options, &mut |mut game, start, guest| {
            while let Some(PageRequest { query, .. }) = request() {
                let mut tutor = Tutor::for_position(game, start.position).with_points(start.banked);
                let answer = query.answer(&mut tutor).map_err(Failure::from)?;
                game = tutor.into_game();
                *answered += 1;

                // Idle before the answer is out, so that the page's next question finds it.
                let (next, done) = (self.become_idle(&setting), locked(in_hand).take());
                if let Some(job) = done {
                    job.reply.finish(Ok(answer));
                }
                let in_hand = Arc::clone(in_hand);
                let mut wait = move || {
                    let job = next.recv().ok();
                    *locked(&in_hand) = job;
                };
                match guest {
                    Some(guest) if !guest.pause(&mut wait) => break,
                    Some(_) => {}
                    None => wait(),
                }
                options.renew(allowance.memory, allowance.time_limit);
            }
            Ok(())
        })
    }

    fn become_idle(&self, setting: &Setting) -> mpsc::Receiver<Job> {
        let ((sender, receiver), mut idle) = (mpsc::channel(), locked(&self.idle));
        idle.push_back((setting.clone(), sender));
        if idle.len() > IDLE {
            idle.pop_front();
        }
        receiver
    }

    /// Options that report to the job in hand, and stop when that is cancelled.
    fn options(self: &Arc<Self>, in_hand: &InHand) -> Options {
        let (allowance, cancelled) = (self.site.allowance, Arc::new(AtomicBool::new(false)));
        let (polled, told, workers) = (Arc::clone(in_hand), Arc::clone(in_hand), Arc::clone(self));
        let options = allowance.options().with_share_of(&self.together, allowance.memory);
        options
            .with_cancel(Arc::clone(&cancelled))
            .with_poll(move || {
                let is_unwanted = locked(&polled).iter().any(|job| job.reply.is_cancelled());
                cancelled.fetch_or(is_unwanted || workers.is_closed.load(SeqCst), SeqCst);
            })
            .with_progress(move |progress| {
                locked(&told).iter().for_each(|job| job.reply.report(progress.to_string()));
            })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
