//! Answering a page's questions, each on a thread of its own. The game stays open afterwards, and
//! keeps what it has solved for the next question about it.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use optiplay_core::{Options, locked, release_freed_memory};
use optiplay_questions::{Kind, OpenGame, Refusal, Result};
use optiplay_teach::page::Query;
use serde::Deserialize;

use crate::jobs::{Answer, Reply};
use crate::site::{Setting, Site};
use crate::trouble::{Blame, Trouble};

/// The most games that are kept open with nothing to do.
const IDLE: usize = 16;
/// As much as a main thread has, since a user's rules may recurse.
const STACK: usize = 8 << 20;

#[derive(Deserialize)]
struct PageRequest {
    setting: Setting,
    /// Without one, the page asks what the game is properly called.
    query: Option<Query>,
}

/// The reply that is being worked on, where the engine's hooks can reach it.
#[derive(Default)]
struct InHand {
    reply: Mutex<Option<Reply>>,
    is_cancelled: Arc<AtomicBool>,
}

struct Worker {
    setting: Setting,
    game: OpenGame,
    in_hand: Arc<InHand>,
}

pub(crate) struct Workers {
    pub(crate) site: Site,
    /// Its budget is that of all workers together.
    together: Options,
    /// The longest idle first.
    idle: Mutex<VecDeque<Worker>>,
    busy: Mutex<usize>,
    has_finished: Condvar,
    is_closed: Arc<AtomicBool>,
}

impl Workers {
    pub(crate) fn new(site: Site, together: Options) -> Self {
        Self {
            site,
            together,
            idle: Mutex::default(),
            busy: Mutex::new(0),
            has_finished: Condvar::new(),
            is_closed: Arc::default(),
        }
    }

    /// Hands a question to another thread, and returns at once.
    pub(crate) fn ask(self: Arc<Self>, question: &[u8], reply: Reply) {
        let request = match serde_json::from_slice(question) {
            Ok(request) => request,
            Err(error) => {
                let why = format!("this is no question of the page: {error}");
                return reply.finish(Err(Trouble::new(Blame::Other, why)));
            }
        };
        // If no thread can be started, dropping the reply tells the page.
        let _ = thread::Builder::new().stack_size(STACK).spawn(move || {
            *locked(&self.busy) += 1;
            self.answer(request, reply);
            *locked(&self.busy) -= 1;
            self.has_finished.notify_all();
        });
    }

    /// Stops all work, and waits a moment for that: the rules' interpreter may be about to end.
    pub(crate) fn dismiss(&self) {
        self.is_closed.store(true, SeqCst);
        let patience = Duration::from_secs(2);
        drop(self.has_finished.wait_timeout_while(locked(&self.busy), patience, |busy| *busy > 0));
        self.drop_idle();
    }

    fn answer(self: &Arc<Self>, PageRequest { setting, query }: PageRequest, reply: Reply) {
        let Some(query) = query else {
            let name = self.site.proper_name(&setting).map(|it| serde_json::json!(it).to_string());
            return reply.finish(name.map_err(|refusal| self.trouble(refusal, &setting)));
        };
        let mut worker = match self.take_idle(&setting).map_or_else(|| self.hire(&setting), Ok) {
            Ok(worker) => worker,
            Err(refusal) => return reply.finish(Err(self.trouble(refusal, &setting))),
        };
        let Worker { game, in_hand, .. } = &mut worker;
        let allowance = self.site.serving.setup.allowance;
        game.options().renew(allowance.memory, allowance.time_limit);
        in_hand.is_cancelled.store(false, SeqCst);
        *locked(&in_hand.reply) = Some(reply);
        let answer = catch_unwind(AssertUnwindSafe(|| {
            self.site.with_request(&setting, |it| game.teach(it, |tutor| query.answer(tutor)))
        }));
        let reply = locked(&in_hand.reply).take();
        // The next question has another thread, which would not reuse what this one has freed.
        release_freed_memory();

        // Idle before the answer is out, so that the page's next question finds it.
        if !matches!(answer, Err(_) | Ok(Err(Refusal { kind: Kind::Rules, .. }))) {
            let mut idle = locked(&self.idle);
            idle.push_back(worker);
            let _oldest = if idle.len() > IDLE { idle.pop_front() } else { None };
            drop(idle);
        }
        let answer: Answer = match answer {
            Ok(answer) => answer.map_err(|refusal| self.trouble(refusal, &setting)),
            Err(payload) => Err(Trouble::of_panic(&*payload)),
        };
        if let Some(reply) = reply {
            reply.finish(answer);
        }
    }

    fn trouble(&self, mut refusal: Refusal, setting: &Setting) -> Trouble {
        if refusal.kind == Kind::Memory && self.is_crowded() {
            refusal.cause += ". Other pages are using memory too";
        }
        Trouble::of(&refusal, setting.name())
    }

    /// Whether others leave a request less than its own budget.
    fn is_crowded(&self) -> bool {
        self.together.reserve(self.site.serving.setup.allowance.memory).is_err()
    }

    fn take_idle(&self, setting: &Setting) -> Option<Worker> {
        let mut idle = locked(&self.idle);
        let place = idle.iter().rposition(|worker| worker.setting == *setting)?;
        idle.remove(place)
    }

    /// Returns whether there were any.
    fn drop_idle(&self) -> bool {
        let idle = std::mem::take(&mut *locked(&self.idle));
        !idle.is_empty()
    }

    fn hire(self: &Arc<Self>, setting: &Setting) -> Result<Worker> {
        let in_hand = Arc::<InHand>::default();
        let workers = Arc::downgrade(self);
        let make_room =
            move || workers.upgrade().is_some_and(|it| it.is_crowded() && it.drop_idle());
        let game = self.site.open(setting, self.options(&in_hand))?.with_neighbours(make_room);
        Ok(Worker { setting: setting.clone(), game, in_hand })
    }

    /// Options that report to the reply in hand, and stop when that is cancelled.
    fn options(&self, in_hand: &Arc<InHand>) -> Options {
        let allowance = self.site.serving.setup.allowance;
        let polled = Arc::clone(in_hand);
        let told = Arc::clone(in_hand);
        let is_closed = Arc::clone(&self.is_closed);
        let options = allowance.options().with_share_of(&self.together, allowance.memory);
        options
            .with_cancel(Arc::clone(&in_hand.is_cancelled))
            .with_poll(move || {
                let is_unwanted = locked(&polled.reply).iter().any(Reply::is_cancelled);
                polled.is_cancelled.fetch_or(is_unwanted || is_closed.load(SeqCst), SeqCst);
            })
            .with_progress(move |progress| {
                locked(&told.reply).iter().for_each(|reply| reply.report(progress.to_string()));
            })
    }
}
