//! An open game, which one thread at a time asks while the others wait.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use optiplay::Options;
use optiplay_questions::{
    Allowance, Given, Hints, Kind, ListedState, Named, OpenGame, Refusal, Request,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyRange, PyTuple};
use smallvec::{SmallVec, smallvec};

use crate::definition::Definition;
use crate::gather::{Limited, gather};
use crate::keywords::Keywords;
use crate::model::Asked;
use crate::objects::BuiltInState;
use crate::refusal::{Error, brief, exception};
use crate::watch::{Fault, Watch};

/// Its methods are in `verbs`.
#[pyclass(frozen, module = "optiplay._engine")]
pub(crate) struct Session {
    pub(crate) game: Mutex<OpenGame>,
    /// `None` for a built-in game.
    pub(crate) definition: Option<Arc<Definition>>,
    pub(crate) watch: Arc<Watch>,
}

/// The positions of a question.
enum Positions {
    /// The states of a game in Python, which reads them itself.
    Own(Asked),
    Typed(String),
    State(Arc<ListedState>),
}

impl Positions {
    fn of_built_in(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        static AS_TYPED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if let Ok(state) = position.cast::<BuiltInState>() {
            return Ok(Self::State(Arc::clone(&state.get().0)));
        }
        let as_typed = AS_TYPED.import(position.py(), "optiplay._positions", "as_typed")?;
        Ok(Self::Typed(as_typed.call1((position,))?.extract()?))
    }

    fn given(&self) -> Given<'_> {
        match self {
            Self::Own(asked) => Given::Objects(asked),
            Self::Typed(text) => Given::Typed(text.trim()),
            Self::State(state) => Given::State(state),
        }
    }
}

impl Session {
    pub(crate) fn open(
        named: Named,
        hints: Hints,
        definition: Option<Arc<Definition>>,
        watch: Arc<Watch>,
    ) -> PyResult<Self> {
        let game = OpenGame::new(named, hints, watch.minding(Options::new())).map_err(exception)?;
        Ok(Self { game: Mutex::new(game.with_objects()), definition, watch })
    }

    /// Has `work` answer a question about one state.
    pub(crate) fn ask<T: Send>(
        &self,
        state: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
        work: impl FnOnce(&mut OpenGame, &Request<'_>) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let keywords = Keywords::read(options)?;
        let position = match self.definition {
            Some(_) => Positions::Own(Asked::One(state.clone().unbind())),
            None => Positions::of_built_in(state)?,
        };
        self.answer(state, &[position], keywords, |game, requests| work(game, &requests[0]))
    }

    /// The same for any number, with one request for all the states of a game in Python, or else one
    /// for each position. They are gathered before the question's turn, as a generator of them may
    /// itself ask the game.
    pub(crate) fn ask_of_each<T: Send>(
        &self,
        states: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
        work: impl FnOnce(&mut OpenGame, &[Request<'_>]) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let mut keywords = Keywords::read(options)?;
        let is_lazy = states.is_exact_instance_of::<PyRange>() && self.definition.is_some();
        let states = match is_lazy {
            true => states.clone(),
            false => gathered(states, &mut keywords.setup.allowance)?.into_any(),
        };
        let positions: SmallVec<[_; 1]> = match self.definition {
            Some(_) if states.is_truthy()? => {
                smallvec![Positions::Own(Asked::Many(states.clone().unbind()))]
            }
            _ => states
                .try_iter()?
                .map(|it| Positions::of_built_in(&it?))
                .collect::<PyResult<_>>()?,
        };
        self.answer(&states, &positions, keywords, work)
    }

    fn answer<T: Send>(
        &self,
        subject: &Bound<'_, PyAny>,
        positions: &[Positions],
        mut keywords: Keywords,
        work: impl FnOnce(&mut OpenGame, &[Request<'_>]) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let py = subject.py();
        let mut game = self.take_turn(py)?;
        let allowance = &mut keywords.setup.allowance;
        game.options().renew(allowance.memory, allowance.time_limit);
        let definition = self.definition.as_deref();
        let is_interpreted = definition.is_some_and(|it| !it.is_compiled());
        if is_interpreted {
            allowance.threads = 1;
        }
        let asked = if let [Positions::Own(asked)] = positions { Some(asked) } else { None };
        if definition.map_or(Ok(false), |it| it.begin(py, asked))? {
            game.forget();
        }

        let _limited = definition.and_then(|it| it.hold_to(game.options()));
        let requests = SmallVec::<[_; 1]>::from_iter(positions.iter().map(|positions| Request {
            after: &keywords.after,
            is_for_people: true,
            ..Request::new(&keywords.setup, positions.given())
        }));
        let game = &mut *game;
        let work = || work(game, &requests);
        let answer =
            self.watch.during(py, || Ok(if is_interpreted { work() } else { py.detach(work) }?));
        definition.map_or(Ok(()), |it| it.end(py))?;
        answer.map_err(|mut fault| {
            if let Fault::Refused(refusal) = &mut fault
                && refusal.kind == Kind::Overflow
            {
                refusal.place = format!("in play from {}, ", brief(subject));
            }
            fault.into()
        })
    }

    pub(crate) fn take_turn(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, OpenGame>> {
        loop {
            match self.game.try_lock() {
                Ok(game) => return Ok(game),
                Err(TryLockError::Poisoned(game)) => return Ok(game.into_inner()),
                Err(TryLockError::WouldBlock) if self.watch.may_never_end() => {
                    return Err(Error::new_err(
                        "this game is in the middle of a question, which may be waiting for this one; \
                         its rules can ask other games, but not itself",
                    ));
                }
                Err(TryLockError::WouldBlock) => {
                    py.detach(|| std::thread::sleep(Duration::from_millis(1)));
                    py.check_signals()?;
                }
            }
        }
    }
}

/// The items of an iterable, which may be endless. What that takes comes off the allowance.
pub(crate) fn gathered<'py>(
    items: &Bound<'py, PyAny>,
    allowance: &mut Allowance,
) -> PyResult<Bound<'py, PyTuple>> {
    if let Ok(tuple) = items.cast_exact::<PyTuple>() {
        return Ok(tuple.clone());
    }
    let started = Instant::now();
    let _limited = Limited::to(&allowance.options());
    let (all, memory) = gather(items).map_err(|fault| match fault {
        Fault::Refused(refusal) => exception(allowance.advise(*refusal)),
        fault => fault.into(),
    })?;
    allowance.memory -= memory.map_or(0, |memory| memory.bytes());
    allowance.time_limit = allowance.time_limit.map(|it| it.saturating_sub(started.elapsed()));
    Ok(all)
}
