//! Comparing compiled rules with the interpreted ones, on a sample of the states that they meet.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use indexmap::IndexSet;
use optiplay::{Fraction, locked};
use pyo3::prelude::*;
use rustc_hash::FxBuildHasher;

use super::{Move, Rules, shape};
use crate::key::{Key, Numbers};
use crate::numbers::Amount;
use crate::refusal::InputError;
use crate::states::to_python;
use crate::watch::Fault;

/// How many states `check` compares, and how many moves of any state are compared.
const STATES: usize = 50_000;
const MOVES: usize = 10_000;
/// Any other question compares the first so many states, and then ever fewer of the rest.
const FIRST: usize = 64;

/// What `check` has found of compiled rules.
#[derive(Default)]
pub(crate) struct Audit {
    pub(crate) positions: usize,
    /// A position, and how the two differ there.
    pub(crate) difference: Option<(String, String)>,
}

#[derive(Default)]
pub(super) struct Sample {
    /// A state is taken if none of these bits is set in its hash.
    mask: AtomicU64,
    asked: AtomicUsize,
    has_news: AtomicBool,
    is_for_check: AtomicBool,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    states: IndexSet<Key, FxBuildHasher>,
    /// How many of them have had their turn, and how many moves that has compared.
    done: usize,
    moves: usize,
    /// For `check`: the first state at which only the compiled rules have raised, and why.
    raised: Option<(Key, String)>,
}

impl Sample {
    #[inline(always)]
    pub(super) fn offer(&self, state: Key) {
        if state.scrambled() & self.mask.load(Relaxed) == 0 {
            self.take(state);
        }
    }

    pub(super) fn offer_asked(&self, state: Key) {
        if self.asked.load(Relaxed) < FIRST {
            self.asked.fetch_add(1, Relaxed);
            self.take(state);
        }
    }

    #[cold]
    fn take(&self, state: Key) {
        let states = &mut locked(&self.taken).states;
        if states.len() < STATES && states.insert(state) && !self.is_for_check.load(Relaxed) {
            // Four more each time the states met have doubled.
            let bits = (states.len().saturating_sub(FIRST) / 4).min(40);
            self.mask.store((1 << bits) - 1, Relaxed);
            self.has_news.store(true, Relaxed);
        }
    }

    fn begin(&self, is_for_check: bool) -> Taken {
        self.is_for_check.store(is_for_check, Relaxed);
        self.mask.store(0, Relaxed);
        self.has_news.store(false, Relaxed);
        std::mem::take(&mut *locked(&self.taken))
    }

    /// The next state to compare. States with very many moves are mostly passed over.
    fn next(&self) -> Option<Key> {
        let mut taken = locked(&self.taken);
        loop {
            let state = *taken.states.get_index(taken.done)?;
            taken.done += 1;
            if taken.moves < 100 * (FIRST + taken.done) {
                return Some(state);
            }
        }
    }
}

impl Rules {
    /// Why the rules have failed. The engine asks before it answers, so the states that it has met
    /// are compared now.
    pub(crate) fn failure(&self) -> Option<String> {
        if self.sample.has_news.load(Relaxed) && self.sample.has_news.swap(false, Relaxed) {
            self.attempt(|py| {
                while let Some(state) = self.sample.next() {
                    if let Some(difference) = self.difference_at(py, state)? {
                        return Err(self.disagreement(py, state, &difference).into());
                    }
                }
                Ok(())
            });
        }
        self.watch.failure()
    }

    /// Has the states noted that the solvers and the checker meet from now on.
    pub(crate) fn begin_audit(&self) {
        self.sample.begin(true);
    }

    pub(super) fn is_auditing(&self) -> bool {
        self.sample.is_for_check.load(Relaxed)
    }

    /// Compares the two in the states that were noted. Adds what it finds to `audit`.
    pub(crate) fn finish_audit(&self, audit: &mut Audit) {
        let states = locked(&self.sample.taken).states.clone();
        for state in states {
            let difference = self.attempt(|py| {
                self.options.check_limits()?;
                self.difference_at(py, state)
            });
            let raised = locked(&self.sample.taken).raised.take();
            let Some(difference) = difference else { break };
            if let Some((state, difference)) = raised.or(difference.map(|it| (state, it))) {
                audit.difference.get_or_insert((self.show(state), difference));
                break;
            }
            audit.positions += 1;
        }
        self.sample.begin(false);
    }

    fn difference_at(&self, py: Python<'_>, state: Key) -> Result<Option<String>, Fault> {
        let name = |state| self.interpreted.name(py, state);
        let differ = |function: &str, compiled: String, interpreted: String| {
            let place = self.source.call_method1(py, "place_of", (function,))?;
            Ok(Some(format!(
                "{function}, from {place}, gives {compiled} when compiled, but {interpreted} when interpreted"
            )))
        };

        let ends = (self.terminal(state), self.interpreted.terminal(py, state)?);
        if ends.0 != ends.1 {
            let shown = |end: Option<Amount>| match end {
                None => "None".into(),
                Some(score) if self.interpreted.is_scored => {
                    self.interpreted.fractions.get(score).to_string()
                }
                Some(sign) => ["'loss'", "'draw'", "'win'"][(sign.whole() + 1) as usize].into(),
            };
            return differ("terminal", shown(ends.0), shown(ends.1));
        }
        let canonical = (self.canonical(state), self.interpreted.canonical(py, state)?);
        if canonical.0 != canonical.1 {
            return differ("canonical", name(canonical.0), name(canonical.1));
        }
        let mut parts = (self.parts(state).into_vec(), Vec::new());
        self.interpreted.parts(py, state, &mut |part| {
            parts.1.push(part);
            Ok(())
        })?;
        if parts.0 != parts.1 {
            let shown = |parts: Vec<Key>| Vec::from_iter(parts.into_iter().map(name)).join(" + ");
            return differ("parts", shown(parts.0), shown(parts.1));
        }
        if ends.1.is_some() {
            return Ok(None);
        }

        let mut moves = (Vec::from_iter(self.moves(state).take(MOVES)), Vec::new());
        for (given, number) in self.interpreted.moves(py, state)?.take(MOVES).zip(0..) {
            moves.1.push(self.interpreted.read_move(state, number, &given?)?);
        }
        locked(&self.sample.taken).moves += moves.1.len();
        // Numba and Python walk a set in different orders.
        let stranger = |own: &[Move], other: &[Move]| {
            let is_new = |mv: &&Move| {
                let mut candidates = other.get(mv.number as usize).into_iter().chain(other);
                !candidates.any(|it| it.does_the_same_as(mv))
            };
            own.iter().find(is_new).copied()
        };
        let shown = |mv: Option<Move>| match mv {
            None => "no such move".into(),
            Some(mv @ Move { next, again, .. }) => {
                let gain = self.interpreted.fractions.get(mv.gain());
                let gain = if gain == Fraction::ZERO {
                    String::new()
                } else {
                    format!(" that gains {gain}")
                };
                format!(
                    "a move to {}{gain}{}",
                    name(next),
                    if again { " with an extra turn" } else { "" }
                )
            }
        };
        match (stranger(&moves.0, &moves.1), stranger(&moves.1, &moves.0)) {
            (None, None) => Ok(None),
            (compiled, interpreted) => differ("moves", shown(compiled), shown(interpreted)),
        }
    }

    /// Compiled code cannot say what it raised. If the interpreter raises too, that is the error.
    #[cold]
    pub(super) fn fail_as_interpreted(&self, state: Key) {
        self.attempt_at(state, |py| {
            if self.is_auditing() && locked(&self.sample.taken).raised.is_some() {
                return Ok(());
            }
            let interpreted = self.interpret(py, state);
            let why = self.why_it_raised(py, state)?;
            if let Err(Fault::Raised(error)) = &interpreted {
                error.add_note(py, format!("When they are compiled, {why}."))?;
            }
            interpreted?;
            if !self.is_auditing() {
                return Err(self.disagreement(py, state, &why).into());
            }
            locked(&self.sample.taken).raised = Some((state, why));
            Ok(())
        });
    }

    fn interpret(&self, py: Python<'_>, state: Key) -> Result<(), Fault> {
        self.interpreted.canonical(py, state)?;
        self.interpreted.parts(py, state, &mut |_| Ok(self.options.check_limits()?))?;
        if self.interpreted.terminal(py, state)?.is_none() {
            for given in self.interpreted.moves(py, state)?.take(100 * MOVES) {
                self.options.check_limits()?;
                self.interpreted.read_move(state, 0, &given?)?;
            }
        }
        Ok(())
    }

    fn why_it_raised(&self, py: Python<'_>, state: Key) -> PyResult<String> {
        let mut numbers = Numbers::default();
        self.interpreted.states.numbers.read(state, &mut numbers);
        let shapes = self.compiled.as_ref().expect("only compiled rules raise so");
        let code = shapes[shape(&numbers)].get().expect("it has just run");
        code.owner.call_method1(py, "why_it_raises", (to_python(py, &numbers)?,))?.extract(py)
    }

    pub(super) fn disagreement(&self, py: Python<'_>, state: Key, how: &str) -> PyErr {
        let state = self.interpreted.name(py, state);
        InputError::new_err(format!(
            "at the state {state}, the compiled rules differ from the interpreted ones: {how}. \
             Rewrite that, or leave out jit=True"
        ))
    }
}
