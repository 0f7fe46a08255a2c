//! One game's rules on keys, whether they are interpreted or compiled.
//!
//! A solver expects rules that cannot fail. So a fault goes to the [`Watch`], and from then on
//! there are no moves. The engine learns of it through [`Game::failure`](optiplay::Game::failure).

use std::sync::{Arc, Mutex, OnceLock};

use optiplay::{Objective, Options, locked};
use optiplay_questions::Refusal;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyException;
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use smallvec::SmallVec;

use crate::chance::ChanceNodes;
use crate::compiled::{Compiled, Raised, Records};
use crate::interpreted::Interpreted;
use crate::key::{Key, Numbers};
use crate::numbers::{Amount, Fractions};
use crate::refusal::InputError;
use crate::states::States;
use crate::watch::{Fault, Watch};

mod audit;
mod dice;
mod hints;
mod moves;
mod recent;
mod sides;
mod text;

pub(crate) use audit::Audit;
pub(crate) use text::{Filing, name_of, text_of};

/// The longest tuple that compiled rules take.
const WIDEST: usize = 64;

/// Its name is not kept, but asked of the rules again when it is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(crate) next: Key,
    /// The two parts of an [`Amount`], which would take more room as one.
    gain: i64,
    is_fractional: bool,
    /// Its place among the state's moves.
    pub(crate) number: u32,
    pub(crate) again: bool,
}

impl Move {
    #[inline(always)]
    pub(crate) fn new(next: Key, gain: Amount, number: u32, again: bool) -> Self {
        Self { next, gain: gain.number, is_fractional: gain.is_fractional, number, again }
    }

    #[inline(always)]
    pub(crate) fn gain(&self) -> Amount {
        Amount { number: self.gain, is_fractional: self.is_fractional }
    }

    fn does_the_same_as(&self, other: &Self) -> bool {
        (self.next, self.gain(), self.again) == (other.next, other.gain(), other.again)
    }
}

pub(crate) struct Rules {
    /// The `optiplay._rules.Rules` that these are made from.
    source: Py<PyAny>,
    pub(crate) interpreted: Interpreted,
    /// With `jit=True`, the code for an integer and then for a tuple of each length, once a
    /// question has needed it.
    compiled: Option<Vec<OnceLock<Compiled>>>,
    pub(crate) is_impartial: bool,
    /// Whether `moves` takes a side too.
    pub(crate) is_partisan: bool,
    pub(crate) is_acyclic: bool,
    pub(crate) largest_take: Option<u64>,
    pub(crate) watch: Arc<Watch>,
    options: Options,
    /// Those of the state whose names were last wanted.
    names: Mutex<Option<Arc<text::Names>>>,
    recent: recent::Recent,
    begun: moves::Begun,
    pub(crate) filing: Filing,
    sample: audit::Sample,
    has_heaps_in_tuples: PyOnceLock<bool>,
}

impl Rules {
    pub(crate) fn new(
        source: &Bound<'_, PyAny>,
        watch: &Arc<Watch>,
        options: &Options,
        filing: Filing,
    ) -> PyResult<Self> {
        let flag = |name: &str| source.getattr(name)?.is_truthy();
        Ok(Self {
            source: source.clone().unbind(),
            interpreted: Interpreted {
                functions: source.extract()?,
                states: States::new(source.py(), options),
                chance_nodes: ChanceNodes::new(flag("jit")?, options),
                fractions: Fractions::new(options),
                objective: match (flag("solitaire")?, flag("minimize")?) {
                    (_, true) => Objective::Minimize,
                    (true, _) => Objective::Solitaire,
                    _ => Objective::Versus,
                },
                is_scored: flag("scored")?,
                has_chance: flag("chance")?,
                options: options.clone(),
            },
            compiled: flag("jit")?.then(|| (0..=WIDEST).map(|_| OnceLock::new()).collect()),
            is_impartial: flag("impartial")?,
            is_partisan: flag("partisan")?,
            is_acyclic: flag("acyclic")?,
            largest_take: source.getattr("largest_take")?.extract()?,
            watch: Arc::clone(watch),
            options: options.clone(),
            names: Mutex::default(),
            recent: recent::Recent::new(),
            begun: moves::Begun::default(),
            filing,
            sample: audit::Sample::default(),
            has_heaps_in_tuples: PyOnceLock::new(),
        })
    }

    /// The key of a state that a question names. Compiles the rules for it, if need be.
    pub(crate) fn asked_key(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        let key = self.interpreted.states.asked_key(state)?;
        let Some(shapes) = &self.compiled else { return Ok(key) };
        let mut numbers = Numbers::default();
        if key.object_number().is_none() {
            self.interpreted.states.numbers.read(key, &mut numbers);
        }
        let slot = shapes.get(shape(&numbers)).filter(|_| !numbers.words.is_empty());
        let Some(slot) = slot else {
            let state = self.interpreted.name(state.py(), key);
            return Err(InputError::new_err(format!(
                "with jit=True a state is an integer of 64 bits, or a tuple of 1 to {WIDEST} of them; {state} is not"
            ))
            .into());
        };
        if slot.get().is_none() {
            let addresses = self.source.bind(state.py()).call_method1("compiled_for", (state,))?;
            let _ = slot.set(Compiled::new(addresses)?);
        }
        self.sample.offer_asked(key);
        Ok(key)
    }

    /// The state that is the integer `heap`, or a tuple of just that.
    pub(crate) fn key_of_heap(&self, heap: u64) -> Key {
        let key = self.attempt(|py| {
            let in_tuple = self.has_heaps_in_tuples.get_or_try_init(py, || {
                // `largest_take` is a promise that a state is one integer.
                if self.largest_take.is_some() {
                    return Ok(false);
                }
                let form = self.source.call_method0(py, "has_heaps_in_tuples");
                form.and_then(|it| it.extract(py)).map_err(|error| {
                    match error.is_instance_of::<InputError>(py) {
                        true => Fault::from(Refusal::input(error.value(py).to_string())),
                        false => error.into(),
                    }
                })
            })?;
            let state =
                if *in_tuple { (heap,).into_bound_py_any(py) } else { heap.into_bound_py_any(py) };
            self.asked_key(&state?)
        });
        key.unwrap_or(Key::VOID)
    }

    pub(crate) fn heap_of(&self, state: Key) -> Option<u64> {
        let state = Some(state).filter(|state| state.chance_node_number().is_none())?;
        self.attempt(|py| {
            let state = self.interpreted.states.state(py, state)?;
            Ok(state.extract().or_else(|_| state.extract().map(|(heap,): (u64,)| heap)).ok())
        })?
    }

    /// Runs Python code, unless the rules have failed. A fault is kept for the end of the question.
    #[inline(always)]
    fn attempt<T>(&self, work: impl FnOnce(Python<'_>) -> Result<T, Fault>) -> Option<T> {
        self.watch.mind_the_deadline(&self.options);
        if self.watch.has_failed() {
            return None;
        }
        Python::attach(work).map_err(|fault| self.watch.fail(fault)).ok()
    }

    /// The same for a call of the user's functions at a state, which a report of an exception names.
    #[inline(always)]
    fn attempt_at<T>(
        &self,
        state: Key,
        work: impl FnOnce(Python<'_>) -> Result<T, Fault>,
    ) -> Option<T> {
        self.attempt(|py| work(py).inspect_err(|fault| self.note_state(py, fault, state)))
    }

    #[cold]
    fn note_state(&self, py: Python<'_>, fault: &Fault, state: Key) {
        // An error with no traceback is the engine's own, and names the state already.
        if let Fault::Raised(error) = fault
            && error.is_instance_of::<PyException>(py)
            && error.traceback(py).is_some()
        {
            self.watch.fail_at(error.clone_ref(py), &self.interpreted.name(py, state));
        }
    }

    /// The code for a state, if the rules are compiled and have not failed. `numbers` receives
    /// the state.
    #[inline(always)]
    fn code_for(&self, state: Key, numbers: &mut Numbers) -> Option<&Compiled> {
        let shapes = self.compiled.as_ref().filter(|_| !self.watch.has_failed())?;
        self.interpreted.states.numbers.read(state, numbers);
        Some(
            shapes[shape(numbers)]
                .get()
                .expect("every state has the shape of one that was asked about"),
        )
    }

    /// The final score, or else 1 for a win, 0 for a draw and -1 for a loss.
    #[inline(always)]
    pub(crate) fn terminal(&self, state: Key) -> Option<Amount> {
        if self.compiled.is_some() && state.chance_node_number().is_none() {
            self.sample.offer(state);
        }
        self.interpreted
            .functions
            .terminal
            .as_ref()
            .filter(|_| state.chance_node_number().is_none())?;
        self.call_terminal(state)
    }

    fn call_terminal(&self, state: Key) -> Option<Amount> {
        let mut numbers = Numbers::default();
        let mut records = Records::default();
        let Some(code) = self.code_for(state, &mut numbers) else {
            return self.attempt_at(state, |py| self.interpreted.terminal(py, state))?;
        };
        let end = records.next(code.terminal.as_ref()?, &numbers.words);
        let end = end.map_err(|Raised| self.fail_as_interpreted(state)).ok()??;
        match *end {
            [word, 1] => self.compiled_amount(state, word, true),
            _ => Some(Amount::of_whole(end[0])),
        }
    }

    #[inline(always)]
    pub(crate) fn canonical(&self, state: Key) -> Key {
        match self.interpreted.functions.canonical {
            Some(_) if state.chance_node_number().is_none() => {
                self.call_canonical(state).unwrap_or(state)
            }
            _ => state,
        }
    }

    fn call_canonical(&self, state: Key) -> Option<Key> {
        let mut numbers = Numbers::default();
        let mut records = Records::default();
        let Some(code) = self.code_for(state, &mut numbers) else {
            return self.attempt_at(state, |py| self.interpreted.canonical(py, state));
        };
        let canonical = records.next(code.canonical.as_ref()?, &numbers.words);
        self.key_of(
            numbers.is_tuple,
            canonical.map_err(|Raised| self.fail_as_interpreted(state)).ok()??,
        )
    }

    pub(crate) fn splits(&self) -> bool {
        self.interpreted.functions.parts.is_some()
    }

    #[inline(always)]
    pub(crate) fn parts(&self, state: Key) -> SmallVec<[Key; 4]> {
        let mut parts = SmallVec::new();
        if self.splits() {
            self.call_parts(state, &mut parts);
        } else {
            parts.push(state);
        }
        parts
    }

    fn call_parts(&self, state: Key, parts: &mut SmallVec<[Key; 4]>) -> Option<()> {
        let mut memory = self.options.reservation();
        let mut keep = |part| {
            parts.push(part);
            // The list may be endless.
            if parts.len().is_multiple_of(1 << 12) {
                memory.grow(1 << 16).and_then(|()| self.options.check_limits())?;
            }
            Ok(())
        };
        let mut numbers = Numbers::default();
        let mut records = Records::default();
        let Some(code) = self.code_for(state, &mut numbers) else {
            return self.attempt_at(state, |py| self.interpreted.parts(py, state, &mut keep));
        };
        loop {
            let part = records.next(code.parts.as_ref()?, &numbers.words);
            let part = part.map_err(|Raised| self.fail_as_interpreted(state)).ok()??;
            keep(self.key_of(numbers.is_tuple, part)?)
                .map_err(|fault| self.watch.fail(fault))
                .ok()?;
        }
    }

    #[inline(always)]
    fn key_of(&self, is_tuple: bool, words: &[i64]) -> Option<Key> {
        let key = self.interpreted.states.numbers.key(is_tuple, words);
        key.map_err(|limit| self.watch.fail(limit.into())).ok()
    }

    /// Lets go of any generator, and of any long list of moves.
    pub(crate) fn end_question(&self) {
        self.begun.take();
        let _names = locked(&self.names).take();
    }

    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let mut compiled = self.compiled.iter().flatten().filter_map(OnceLock::get);
        compiled.try_for_each(|code| visit.call(&code.owner))?;
        visit.call(&self.source).and_then(|()| self.interpreted.traverse(visit))
    }
}

/// 0 for an integer, or else the length of the tuple.
#[inline(always)]
fn shape(numbers: &Numbers) -> usize {
    if numbers.is_tuple { numbers.words.len() } else { 0 }
}
