//! A game's engine, kept from one question to the next.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use optiplay::{Options, Outcome};
use optiplay_cli::host::{Allowance, Failure, Obstacle, Passed, Status, Target};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PyString, PyTuple};
use self_cell::self_cell;

use crate::gather::{Limited, gather};
use crate::guest::{PythonGuest, Stage};
use crate::model::{AnyEngine, Model};
use crate::refusal::refusal;
use crate::snapshot::{Data, is_made_of, is_plain};
use crate::verbs::Question;
use crate::watch::{Fault, Watch};

type BoxedEngine<'m> = Box<dyn AnyEngine + 'm>;

self_cell!(
    /// An engine, and the model that it borrows.
    struct Solved {
        owner: Model,
        #[not_covariant]
        dependent: BoxedEngine,
    }
);

/// What has been solved, and what must stay the same for that to hold.
struct Kept {
    solved: Solved,
    /// That of the rules' data.
    version: u64,
    /// The set of the types in the states asked about whose values can pass for plain ones, as a
    /// NumPy integer does. Equal states are one, but rules may treat them differently.
    lookalikes: Option<Py<PyAny>>,
}

/// One thread at a time asks it, and the others wait.
#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Session {
    definition: Py<PyAny>,
    data: Vec<Data>,
    is_misere: bool,
    options: Options,
    watch: Arc<Watch>,
    /// Empty until the first question, and after one that has failed.
    kept: Mutex<Option<Kept>>,
    /// The limits of a question that sets none.
    usual: Allowance,
}

/// What a question is about.
#[derive(Clone, Copy)]
enum Asked<'a, 'py> {
    One(&'a Bound<'py, PyAny>),
    /// A range or a tuple.
    Many(&'a Bound<'py, PyAny>),
}

#[pymethods]
impl Session {
    /// The `engine_settings` of `like` hold for all its questions. Their
    /// limits are those of `usual`, unless they come with their own.
    #[new]
    fn new(definition: Bound<'_, PyAny>, like: &Question, usual: &Question) -> PyResult<Self> {
        let watch = Arc::<Watch>::default();
        Ok(Self {
            data: Data::of_each(&definition)?,
            definition: definition.unbind(),
            is_misere: like.0.is_misere(),
            options: watch.minding(like.0.allowance().options()),
            watch,
            kept: Mutex::default(),
            usual: usual.0.allowance(),
        })
    }

    #[pyo3(signature = (state, limits = None, /))]
    fn outcome<'py>(
        &self,
        state: &Bound<'py, PyAny>,
        limits: Option<&Question>,
    ) -> PyResult<Bound<'py, PyString>> {
        let work = &mut |_: &Model, engine: &mut dyn AnyEngine| engine.outcome(state);
        Ok(name_of(state.py(), self.answer(Asked::One(state), self.allowance(limits), work)?))
    }

    #[pyo3(signature = (states, limits = None, /))]
    fn outcomes<'py>(
        &self,
        states: &Bound<'py, PyAny>,
        limits: Option<&Question>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (states, allowance) = gathered(states, self.allowance(limits))?;
        let outcomes = self
            .answer(Asked::Many(&states), allowance, &mut |_, engine| engine.outcomes(&states))?;
        PyList::new(states.py(), outcomes.into_iter().map(|outcome| name_of(states.py(), outcome)))
    }

    #[pyo3(signature = (state, limits = None, /))]
    fn grundy(&self, state: &Bound<'_, PyAny>, limits: Option<&Question>) -> PyResult<Option<u64>> {
        self.answer(Asked::One(state), self.allowance(limits), &mut |_, engine| {
            engine.grundy(state)
        })
    }

    /// The records of a verb, a line of JSON each. With `as_rows`, each state gets one.
    fn ask(
        &self,
        question: &Question,
        states: &Bound<'_, PyAny>,
        as_rows: bool,
    ) -> PyResult<String> {
        let py = states.py();
        let passed = if as_rows { Passed::List } else { Passed::Starts };
        let (states, allowance) = gathered(states, question.0.allowance())?;
        if !states.is_truthy()? {
            return Ok(String::new());
        }
        let only = (!as_rows && states.len()? == 1).then(|| states.get_item(0)).transpose()?;
        let asked = only.as_ref().map_or(Asked::Many(&states), Asked::One);
        let states = states.as_unbound();
        self.answer(asked, allowance, &mut |model, engine| {
            let description = model.definition.extract(py)?;
            Ok(py.detach(|| {
                let guest = PythonGuest::new(
                    description,
                    Stage::Kept { model, engine: RefCell::new(engine), states },
                );
                question.ask(Target::Guest(&guest, passed), &model.watch, &model.options)
            })?)
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.definition)?;
        self.data.iter().try_for_each(|data| data.traverse(&visit))?;
        // A session that is locked is in use, and then all that it holds is alive anyway.
        let Ok(kept) = self.kept.try_lock() else { return Ok(()) };
        kept.iter().try_for_each(|kept| {
            visit.call(&kept.lookalikes)?;
            kept.solved.borrow_owner().traverse(&visit)
        })
    }
}

/// The states in a form that can be gone through again, and what is left of the allowance. They are
/// gathered before the question's turn, as a generator of them may itself ask the game.
fn gathered<'py>(
    states: &Bound<'py, PyAny>,
    mut allowance: Allowance,
) -> PyResult<(Bound<'py, PyAny>, Allowance)> {
    if states.is_exact_instance_of::<PyRange>() || states.is_exact_instance_of::<PyTuple>() {
        return Ok((states.clone(), allowance));
    }
    let (started, options) = (Instant::now(), allowance.options());
    let _limited = Limited::to(&options);
    let (states, memory) = gather(states).map_err(|fault| fault.into_exception(allowance, None))?;
    allowance.memory -= memory.map_or(0, |memory| memory.bytes());
    allowance.time_limit = allowance.time_limit.map(|it| it.saturating_sub(started.elapsed()));
    Ok((states.into_any(), allowance))
}

type Work<'a, T> = &'a mut dyn FnMut(&Model, &mut dyn AnyEngine) -> Result<T, Fault>;

impl Session {
    fn allowance(&self, limits: Option<&Question>) -> Allowance {
        limits.map_or(self.usual, |it| it.0.allowance())
    }

    fn answer<T>(
        &self,
        asked: Asked<'_, '_>,
        allowance: Allowance,
        work: Work<'_, T>,
    ) -> PyResult<T> {
        let (Asked::One(subject) | Asked::Many(subject)) = asked;
        let py = subject.py();
        let mut kept = self.take_turn(py)?;
        self.options.renew(allowance.memory, allowance.time_limit);
        self.watch.note_the_deadline(&self.options);
        let version = Data::version(&self.data, py)?;
        let lookalikes = self.note_states(asked)?;
        kept.take_if(|kept| {
            kept.version != version || !are_equal(py, &kept.lookalikes, &lookalikes)
        });

        let mut attempt = |solved: Option<Solved>| self.attempt(py, solved, work);
        let solved = kept.take().map(|kept| kept.solved);
        let was_used = solved.is_some();
        let (mut answer, mut solved) = attempt(solved);
        // The engine drops its own tables to make room, but cannot drop the states behind its keys.
        if was_used && is_out_of_memory(&answer) {
            drop(solved);
            (answer, solved) = attempt(None);
        }
        let solved = solved.filter(|_| !is_out_of_memory(&answer));
        // Compiled rules change no data.
        if solved.as_ref().is_none_or(|solved| !solved.borrow_owner().is_compiled) {
            Data::catch_up(&self.data, py)?;
        }
        *kept = solved.map(|solved| Kept { solved, version, lookalikes });
        answer.map_err(|fault| fault.into_exception(allowance, Some(subject)))
    }

    /// Has the data that the states lead to watched, and returns their [`Kept::lookalikes`].
    fn note_states(&self, asked: Asked<'_, '_>) -> PyResult<Option<Py<PyAny>>> {
        let is_unusual = |state: &Bound<'_, PyAny>| !is_made_of(state, is_plain);
        let unusual: Vec<_> = match asked {
            Asked::One(state) => is_unusual(state).then(|| state.clone()).into_iter().collect(),
            Asked::Many(states) => {
                states.cast::<PyTuple>().into_iter().flatten().filter(is_unusual).collect()
            }
        };
        let Some(py) = unusual.first().map(Bound::py) else { return Ok(None) };
        Ok(self.definition.call_method1(py, intern!(py, "note_states"), (unusual,))?.extract(py)?)
    }

    /// Gives the engine back, unless its rules have failed.
    fn attempt<T>(
        &self,
        py: Python<'_>,
        solved: Option<Solved>,
        work: Work<'_, T>,
    ) -> (Result<T, Fault>, Option<Solved>) {
        let new = || {
            let model =
                Model::new(self.definition.bind(py), self.is_misere, &self.watch, &self.options);
            model.map(|model| Solved::new(model, Model::engine))
        };
        let mut solved = match solved.map_or_else(new, Ok) {
            Ok(solved) => solved,
            Err(error) => return (Err(error.into()), None),
        };
        let mut has_failed = false;
        let answer = self.watch.during(py, || {
            let answer = solved.with_dependent_mut(|model, engine| {
                let _limited = model.has_chance().then(|| Limited::to(&self.options));
                let answer = work(model, engine.as_mut());
                model.rules.iter().for_each(|rules| rules.end_question());
                answer
            });
            has_failed = self.watch.has_failed();
            answer
        });
        // The engine forgets by itself only if it has seen the failure, and the last call may fail.
        (answer, (!has_failed).then_some(solved))
    }

    fn take_turn(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, Option<Kept>>> {
        loop {
            match self.kept.try_lock() {
                Ok(kept) => return Ok(kept),
                Err(TryLockError::Poisoned(kept)) => return Ok(kept.into_inner()),
                Err(TryLockError::WouldBlock) if self.watch.may_never_end() => {
                    let why = "this game is in the middle of a question, which may be waiting for this one; \
                               its rules can ask other games, but not itself";
                    return Err(refusal(&Failure::new(Status::Fault, why)));
                }
                Err(TryLockError::WouldBlock) => {
                    py.detach(|| std::thread::sleep(Duration::from_millis(1)));
                    py.check_signals()?;
                }
            }
        }
    }
}

fn are_equal(py: Python<'_>, one: &Option<Py<PyAny>>, other: &Option<Py<PyAny>>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.bind(py).eq(other).unwrap_or(false),
        _ => one.is_none() && other.is_none(),
    }
}

fn is_out_of_memory<T>(answer: &Result<T, Fault>) -> bool {
    matches!(answer, Err(Fault::Refused(failure)) if failure.obstacle == Some(Obstacle::Memory))
}

fn name_of(py: Python<'_>, outcome: Outcome) -> Bound<'_, PyString> {
    match outcome {
        Outcome::Win => intern!(py, "win"),
        Outcome::Draw => intern!(py, "draw"),
        Outcome::Loss => intern!(py, "loss"),
    }
    .clone()
}
