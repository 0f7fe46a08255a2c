//! Sending each question to a solver, so that the answer depends on nothing but the question.
//!
//! Solvers keep what they have solved, and so hold memory. That must never cost a later question
//! its answer: one that fails beside old tables is asked again without them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::analysis::Detail;
use crate::engine::choice::{Allowed, Attempt, Prospects, Setback, next_attempt};
use crate::limits::{Declined, Error, Options, Result};
use crate::rules::{Game, Outcome, confirm};
use crate::solver::{AnySolver, Candidate, Fit, Listing, Method, Role, Solver, Solvers};

/// Asks one solver, whose method is given, and keeps the answer.
pub(crate) type SolverCall<'a, G> = &'a mut dyn FnMut(&mut dyn Solver<G>, Method) -> Result<()>;

/// Puts the question with this number to a search. Any thread may call it.
pub(crate) type Search<'a, G> = &'a (dyn Fn(&mut dyn Solver<G>, usize) + Sync);

pub(crate) struct Dispatcher<'g, G: Game> {
    /// In order of preference.
    slots: Vec<Slot<'g, G>>,
    /// One for each slot.
    pub(crate) candidates: Vec<Candidate>,
    /// Answers in place of all solvers.
    pub(crate) table: Option<AnySolver<'g, G>>,
    options: Options,
    pub(crate) allowed: Allowed,
}

/// A solver of the list, and what it has solved.
struct Slot<'g, G: Game> {
    listing: Listing<'g, G>,
    /// Empty until it is needed. A batch of searches adds one for each further thread.
    solvers: Vec<AnySolver<'g, G>>,
    /// Whether they were built [on trial](Options::on_trial).
    on_trial: bool,
}

impl<G: Game> Prospects for (&[Slot<'_, G>], &G::State) {
    fn fit(&self, place: usize) -> Fit {
        self.0[place].listing.fit(self.1)
    }

    fn knows(&self, place: usize) -> bool {
        let slot = &self.0[place];
        !slot.on_trial && slot.solvers.first().is_some_and(|solver| solver.known(self.1).is_some())
    }
}

impl<'g, G: Game> Dispatcher<'g, G> {
    pub(crate) fn new(listings: Vec<Listing<'g, G>>, options: &Options) -> Self {
        let mut slots = Vec::new();
        let mut candidates = Vec::new();
        for listing in listings {
            candidates.push(listing.candidate);
            slots.push(Slot { listing, solvers: Vec::new(), on_trial: false });
        }
        Self { slots, candidates, table: None, options: options.clone(), allowed: Allowed::Any }
    }

    pub(crate) fn listing(&self, at: usize) -> &Listing<'g, G> {
        &self.slots[at].listing
    }

    /// Who wins, if any solver has that at hand.
    pub(crate) fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        self.slots.iter().flat_map(|slot| &slot.solvers).find_map(|it| it.known_outcome(state))
    }

    /// Whether the choice of a solver is the same for every state.
    pub(crate) fn treats_states_alike(&self) -> bool {
        let allowed = |slot: &&Slot<'g, G>| slot.listing.candidate.is_allowed(self.allowed);
        self.slots.iter().filter(allowed).all(|slot| slot.listing.fit.is_none())
    }

    /// Drops all that has been solved.
    #[inline(never)]
    pub(crate) fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.solvers.clear());
    }

    fn next_attempt(
        &self,
        state: &G::State,
        detail: Detail,
        tried: &[(usize, Setback)],
    ) -> Option<Attempt> {
        next_attempt(&self.candidates, self.allowed, detail, tried, &(&self.slots[..], state))
    }

    /// Puts a question to the table or to a solver. If the rules fail, all that was solved is dropped.
    pub(crate) fn ask(
        &mut self,
        solvers: &Solvers<'g, G>,
        state: &G::State,
        detail: Detail,
        call: SolverCall<'_, G>,
    ) -> Result<()> {
        if detail == Detail::Outcome && solvers.claims.chance.is_some() {
            let why = "in a game of chance nobody is sure to win; ask for its expected value";
            return Err(Error::Unsupported(why.into()));
        }
        let answered = match &mut self.table {
            Some(table) => call(table.as_mut(), Method::Table),
            None => solvers
                .refuse_if_hopeless(state, &self.options)
                .and_then(|()| self.ask_in_turn(state, detail, call)),
        };
        confirm(solvers.game).inspect_err(|_| self.forget()).and(answered)
    }

    /// Tries the solvers in turn, until one neither meets a cycle nor finds the game too large.
    fn ask_in_turn(
        &mut self,
        state: &G::State,
        detail: Detail,
        call: SolverCall<'_, G>,
    ) -> Result<()> {
        let mut tried = SmallVec::<[_; 4]>::new();
        let mut refusal = None::<Error>;
        while let Some(Attempt { place, on_trial }) = self.next_attempt(state, detail, &tried) {
            let Err(error) = self.ask_slot(place, on_trial, call) else { return Ok(()) };
            let Some(setback) = self.candidates[place].setback(&error) else { return Err(error) };
            tried.push((place, setback));
            // The first solver to be stopped by a limit knows best what the question needs.
            if refusal.as_ref().is_none_or(Error::comes_of_a_cycle) {
                refusal = Some(error);
            }
        }
        Err(refusal.unwrap_or_else(|| none_fits(self.allowed)))
    }

    /// Asks one solver, and asks it afresh if earlier questions may be the cause of its failure.
    fn ask_slot(&mut self, at: usize, on_trial: bool, call: SolverCall<'_, G>) -> Result<()> {
        let is_used = |slot: &Slot<'g, G>| !slot.solvers.is_empty();
        let was_used = is_used(&self.slots[at]);
        let any_was_used = self.slots.iter().any(is_used);
        let held = self.options.used_memory();
        let answer = self.ask_once(at, on_trial, call);
        let may_succeed_afresh = match answer {
            // Its own tables may hold states that this question does not need. Those of the other
            // solvers matter only if dropping them would make enough room.
            Err(Error::Memory { needed, budget, .. }) => {
                was_used || (any_was_used && needed.saturating_sub(held) <= budget)
            }
            Err(Error::TooLarge(_) | Error::BrokenLaw(_)) => was_used,
            // It was built when another solver would take over. Now it must show the cycle.
            Err(Error::Declined(_)) => was_used && !self.can_fall_back_on_retrograde(),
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
        let answer = call(solvers[0].as_mut(), self.candidates[at].method);
        let has_filled_memory = matches!(
            answer,
            Err(Error::Memory { .. } | Error::TooLarge(_) | Error::Declined(Declined::DenseCycles))
        );
        if !has_filled_memory {
            self.slots[at].solvers = solvers;
        }
        answer
    }

    /// Whether retrograde analysis will take over from a solver that meets a cycle.
    fn can_fall_back_on_retrograde(&self) -> bool {
        self.candidates.iter().any(|it| {
            it.is_allowed(self.allowed)
                && (it.method, it.role) == (Method::Retrograde, Role::Fallback)
        })
    }

    /// Empties a slot, building its solvers if it has fewer than `count`.
    #[inline(never)]
    fn take_solvers(&mut self, at: usize, on_trial: bool, count: usize) -> Vec<AnySolver<'g, G>> {
        let expects_cycles = self.can_fall_back_on_retrograde();
        let slot = &mut self.slots[at];
        let mut solvers = std::mem::take(&mut slot.solvers);
        if slot.on_trial != on_trial {
            // They were built with the other budget.
            solvers.clear();
            slot.on_trial = on_trial;
        }
        while solvers.len() < count {
            let mut options = if on_trial { self.options.on_trial() } else { self.options.clone() };
            options.standing.expects_cycles |= expects_cycles;
            solvers.push((slot.listing.build)(&options));
        }
        solvers
    }

    /// Tells each solver which of the states will come to it. Those that go to alpha-beta are put
    /// to `search` now, by their place in `states`, on all threads.
    pub(crate) fn announce(&mut self, states: &[G::State], detail: Detail, search: Search<'_, G>) {
        let mut shares = vec![Vec::new(); self.slots.len()];
        for (place, state) in states.iter().enumerate() {
            if let Some(attempt) = self.next_attempt(state, detail, &[]) {
                shares[attempt.place].push(place);
            }
        }
        for (at, share) in shares.iter().enumerate().filter(|(_, share)| share.len() > 1) {
            let is_search = self.candidates[at].method == Method::AlphaBeta;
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

fn none_fits(allowed: Allowed) -> Error {
    let method = if let Allowed::Only(method) = allowed { method.name() } else { "that solver" };
    Error::Unsupported(format!("{method} cannot solve a position of several parts; try grundy"))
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
