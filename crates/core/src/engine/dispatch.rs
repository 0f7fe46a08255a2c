//! Sending each question to a solver, so that the answer depends on nothing but the question.
//!
//! Solvers keep what they have solved, and so hold memory. That must never cost a later question
//! its answer: one that fails beside old tables is asked again without them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use smallvec::SmallVec;

use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::game::Game;
use crate::solver::Solver;
use crate::solver::list::{AnySolver, Fit, Listing, Role};
use crate::solver::method::Method;

/// Asks one solver, whose method is given, and keeps the answer.
pub(crate) type SolverCall<'a, G> = &'a mut dyn FnMut(&mut dyn Solver<G>, Method) -> Result<()>;

/// Puts the question with this number to a search. Any thread may call it.
pub(crate) type Search<'a, G> = &'a (dyn Fn(&mut dyn Solver<G>, usize) + Sync);

/// How much a question asks for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Outcome,
    Verdict,
}

pub(crate) struct Dispatcher<'g, G: Game> {
    /// In order of preference.
    slots: Vec<Slot<'g, G>>,
    options: Options,
    /// The only method that may answer, if one was asked for.
    method: Option<Method>,
}

/// A solver of the list, and what it has solved.
struct Slot<'g, G: Game> {
    listing: Listing<'g, G>,
    allowed: bool,
    /// Empty until it is needed. A batch of searches adds one for each further thread.
    solvers: Vec<AnySolver<'g, G>>,
    /// Whether it was built [on trial](Options::on_trial).
    on_trial: bool,
}

impl<'g, G: Game> Dispatcher<'g, G> {
    pub(crate) fn new(listings: Vec<Listing<'g, G>>, options: &Options) -> Self {
        let slot = |listing: Listing<'g, G>| Slot {
            allowed: listing.role != Role::ByName,
            listing,
            solvers: Vec::new(),
            on_trial: false,
        };
        let slots = listings.into_iter().map(slot).collect();
        Self { slots, options: options.clone(), method: None }
    }

    pub(crate) fn methods(&self) -> Vec<Method> {
        let mut methods = Vec::new();
        for Listing { method, role, .. } in self.listings() {
            if *role != Role::ForOutcomes && !methods.contains(method) {
                methods.push(*method);
            }
        }
        methods
    }

    pub(crate) fn listings(&self) -> impl Iterator<Item = &Listing<'g, G>> {
        self.slots.iter().map(|slot| &slot.listing)
    }

    pub(crate) fn listing(&self, at: usize) -> &Listing<'g, G> {
        &self.slots[at].listing
    }

    /// Allows this method only.
    pub(crate) fn hold_to(&mut self, method: Method) {
        if self.method.replace(method) != Some(method) {
            self.forget();
        }
        self.slots.iter_mut().for_each(|slot| slot.allowed = slot.listing.method == method);
    }

    /// Allows only the solvers that remember every state.
    pub(crate) fn keep_all_states(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.allowed &= slot.listing.suits_ranges);
    }

    /// Drops all that has been solved.
    #[inline(never)]
    pub(crate) fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.solvers.clear());
    }

    /// Tries the solvers in turn, until one neither meets a cycle nor finds the game too large.
    pub(crate) fn ask(
        &mut self,
        state: &G::State,
        wanted: Wanted,
        call: SolverCall<'_, G>,
    ) -> Result<()> {
        let mut tried = SmallVec::<[usize; 4]>::new();
        let (mut refusal, mut too_large) = (None, false);
        while let Some(mut at) = self.choose(state, wanted, &tried) {
            if self.slots[at].listing.role == Role::ForOutcomes {
                at = self.who_knows(state).filter(|at| !tried.contains(at)).unwrap_or(at);
            }
            tried.push(at);
            let Listing { method, role, .. } = self.slots[at].listing;
            // What was too large for a listed solver is likely hopeless for a plain search, so
            // that gets a small budget and gives up soon.
            let on_trial = too_large && role != Role::Listed && self.method.is_none();
            let Err(error) = self.ask_slot(at, on_trial, call) else { return Ok(()) };
            match error {
                Error::Cycle { .. } => {}
                // A packed array refuses a game for its length, which says nothing of its size.
                Error::TooLarge(_) if method == Method::Retrograde => {}
                // A search for the outcome may need more than the solvers after it.
                Error::Memory { .. } | Error::TooLarge(_) if role == Role::ForOutcomes => {}
                Error::Memory { .. } | Error::TooLarge(_) => too_large = true,
                _ => return Err(error),
            }
            // The first solver to be stopped by a limit knows best what the question needs.
            if matches!(refusal, None | Some(Error::Cycle { .. })) {
                refusal = Some(error);
            }
        }
        Err(refusal.unwrap_or_else(|| {
            let method = self.method.map_or("that solver", Method::name);
            Error::Unsupported(format!(
                "{method} cannot solve a position of several parts; try grundy"
            ))
        }))
    }

    /// A solver that has valued the state for an earlier question.
    fn who_knows(&self, state: &G::State) -> Option<usize> {
        self.slots.iter().position(|slot| {
            let knows = |solver: &AnySolver<'g, G>| solver.known(state).is_some();
            slot.allowed && !slot.on_trial && slot.solvers.first().is_some_and(knows)
        })
    }

    /// The first solver not yet `tried` that suits the state, or else the first that is only slow.
    #[inline(never)]
    fn choose(&self, state: &G::State, wanted: Wanted, tried: &[usize]) -> Option<usize> {
        let mut slow = None;
        for (at, slot) in self.slots.iter().enumerate() {
            if !slot.allowed || tried.contains(&at) {
                continue;
            }
            let Listing { method, role, .. } = slot.listing;
            // An unlisted search is the listed one again, if there is one.
            let is_repeat = || tried.iter().any(|&at| self.listing(at).method == method);
            let is_spare = matches!(role, Role::ByName | Role::ForOutcomes);
            if (is_spare && is_repeat()) || (role, wanted) == (Role::ForOutcomes, Wanted::Verdict) {
                continue;
            }
            if slot.listing.not_for_outcomes && wanted == Wanted::Outcome && self.method.is_none() {
                continue;
            }
            match slot.listing.fit(state) {
                Fit::No => {}
                Fit::Slow if self.method.is_none() => slow = slow.or(Some(at)),
                Fit::Slow | Fit::Good => return Some(at),
            }
        }
        slow
    }

    /// Asks one solver, and asks it afresh if earlier questions may be the cause of its failure.
    fn ask_slot(&mut self, at: usize, on_trial: bool, call: SolverCall<'_, G>) -> Result<()> {
        let is_used = |slot: &Slot<'g, G>| !slot.solvers.is_empty();
        let (was_used, any_was_used) = (is_used(&self.slots[at]), self.slots.iter().any(is_used));
        let held = self.options.used_memory();
        let answer = self.ask_once(at, on_trial, call);
        let may_succeed_afresh = match answer {
            // Its own tables may hold states that this question does not need. Those of the other
            // solvers matter only if dropping them would make enough room.
            Err(Error::Memory { needed, budget, .. }) => {
                was_used || (any_was_used && needed.saturating_sub(held) <= budget)
            }
            Err(Error::TooLarge(_) | Error::BrokenLaw(_)) => was_used,
            _ => false,
        };
        if !may_succeed_afresh {
            return answer;
        }
        self.forget();
        self.ask_once(at, on_trial, call)
    }

    fn ask_once(&mut self, at: usize, on_trial: bool, call: SolverCall<'_, G>) -> Result<()> {
        // The solver is out of its slot while it works, so a panic drops its half-solved tables.
        let mut solvers = self.take_solvers(at, on_trial, 1);
        let answer = call(solvers[0].as_mut(), self.slots[at].listing.method);
        // A search that has given up on dense cycles has filled much memory with them.
        let gave_up = self.slots[at].listing.role == Role::ForOutcomes
            && matches!(answer, Err(Error::Cycle { .. }));
        if !gave_up && !matches!(answer, Err(Error::Memory { .. } | Error::TooLarge(_))) {
            self.slots[at].solvers = solvers;
        }
        answer
    }

    /// Whether retrograde analysis will take over from a solver that meets a cycle.
    fn can_fall_back_on_retrograde(&self) -> bool {
        self.slots.iter().any(|slot| {
            let Listing { method, role, .. } = slot.listing;
            slot.allowed && (method, role) == (Method::Retrograde, Role::Fallback)
        })
    }

    /// Empties a slot, building its solvers if it has fewer than `count`.
    #[inline(never)]
    fn take_solvers(&mut self, at: usize, on_trial: bool, count: usize) -> Vec<AnySolver<'g, G>> {
        let slot = &mut self.slots[at];
        let mut solvers = std::mem::take(&mut slot.solvers);
        if slot.on_trial != on_trial {
            // They were built with the other budget.
            solvers.clear();
            slot.on_trial = on_trial;
        }
        while solvers.len() < count {
            let mut options = if on_trial { self.options.on_trial() } else { self.options.clone() };
            options.expects_cycles |= self.can_fall_back_on_retrograde();
            solvers.push((self.slots[at].listing.build)(&options));
        }
        solvers
    }

    /// Tells each solver which of the states will come to it. Those that go to alpha-beta are put
    /// to `search` now, by their place in `states`, on all threads.
    pub(crate) fn announce(&mut self, states: &[G::State], wanted: Wanted, search: Search<'_, G>) {
        let mut shares = vec![Vec::new(); self.slots.len()];
        for (place, state) in states.iter().enumerate() {
            if let Some(at) = self.choose(state, wanted, &[]) {
                shares[at].push(place);
            }
        }
        for (at, share) in shares.iter().enumerate().filter(|(_, share)| share.len() > 1) {
            let is_search = self.slots[at].listing.method == Method::AlphaBeta;
            let count = if is_search { self.options.threads() } else { 1 };
            let mut solvers = self.take_solvers(at, false, count);
            if is_search {
                share_out(&mut solvers, share, search, &self.options);
            } else {
                solvers[0].prepare(&share.iter().map(|&place| states[place].clone()).collect_vec());
            }
            self.slots[at].solvers = solvers;
        }
    }
}

/// Each solver gets a thread, and takes the next of the `places` whenever it is free.
fn share_out<G: Game>(
    solvers: &mut [AnySolver<'_, G>],
    places: &[usize],
    search: Search<'_, G>,
    options: &Options,
) {
    let next = AtomicUsize::new(0);
    // If no thread starts, the questions are still unanswered, and are asked one by one.
    let _ = options.side_by_side(solvers, &|solver| {
        while let Some(&place) = places.get(next.fetch_add(1, Relaxed)) {
            search(solver.as_mut(), place);
        }
    });
}
