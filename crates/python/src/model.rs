//! A definition's rules as an erased game, which reads and gives Python's own states.

use std::any::Any;
use std::sync::Arc;

use optiplay::erased::{AnyNotation, Object, Objects, OwnedGame, erase};
use optiplay::partisan::Turns;
use optiplay::store::SavedTable;
use optiplay::{
    Either, Game, Input, InputError, Layout, Misere, Options, Outcome, Parts, Picture, PictureCell,
    Score, Sum,
};
use optiplay_questions::{Making, Refusal, engine};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use crate::game::{Single, Summands};
use crate::key::Key;
use crate::partisan::Sides;
use crate::picture::side_by_side;
use crate::refusal::{self, brief};
use crate::rules::{Filing, Move, Rules};
use crate::watch::{Fault, Watch};

/// The states that a question is about.
pub(crate) enum Asked {
    One(Py<PyAny>),
    /// A range or a tuple.
    Many(Py<PyAny>),
}

/// What one game is made of.
pub(crate) struct Model<'a> {
    /// The `optiplay._rules.Definition`.
    pub(crate) definition: &'a Arc<Py<PyAny>>,
    /// One for each different game of a sum.
    pub(crate) rules: Vec<Arc<Rules>>,
    pub(crate) options: Options,
    pub(crate) misere: bool,
    pub(crate) table: Option<SavedTable>,
    pub(crate) making: &'a Making<'a>,
}

impl Model<'_> {
    /// `order` says which of the rules each part of a sum is played by.
    pub(crate) fn erase(self, order: Option<Vec<usize>>) -> Result<OwnedGame, Refusal> {
        let rules = Arc::clone(&self.rules[0]);
        match order {
            Some(order) => {
                let summands = Summands(self.rules.clone());
                // Keys are given out in the order in which states are met.
                let sum = Sum::new(summands.clone())
                    .sorting_keys(|it| it.0[0].filing == Filing::Saved { merges_symmetry: true });
                self.erase_game(sum, Arc::new(SumOf { summands, order }))
            }
            None if rules.is_partisan => {
                let sides = Sides(rules);
                self.erase_game(Turns(sides.clone()), Arc::new(sides))
            }
            None if rules.interpreted.is_scored => {
                self.erase_game(Single::<Score>::new(&rules), rules)
            }
            None => self.erase_game(Single::<Outcome>::new(&rules), rules),
        }
    }

    fn erase_game<G: Game + Send + 'static>(
        self,
        game: G,
        translator: Arc<dyn Translator<G::State, G::Move>>,
    ) -> Result<OwnedGame, Refusal> {
        let border = || Border::<G> {
            translator: Arc::clone(&translator),
            definition: Arc::clone(self.definition),
            watch: Arc::clone(&self.rules[0].watch),
            options: self.options.clone(),
            wants_heaps: self.making.wants_heaps,
        };
        OwnedGame::new(Arc::new(Misere::when(self.misere, game)), |game| {
            let objects = self.making.has_objects.then(|| Box::new(border()) as _);
            Ok(erase(engine(game, &self.options, self.table)?, border(), objects))
        })
    }
}

/// Between Python's states and a game's own, `S`. Its moves are `M`.
pub(crate) trait Translator<S, M>: Send + Sync {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<S, Fault>;

    fn object(&self, py: Python<'_>, state: &S) -> PyResult<Py<PyAny>>;

    fn picture(&self, state: &S) -> Option<Either<Picture, String>>;

    /// What the rules gave for a move.
    fn given(&self, _py: Python<'_>, _state: &S, _mv: &M) -> Result<Option<Object>, Fault> {
        Ok(None)
    }

    fn touches(&self, _state: &S, _mv: &str) -> Option<Vec<PictureCell>> {
        None
    }

    /// The strip of heaps, if a state can be one integer.
    fn heaps(&self) -> Option<Layout<'_, S>> {
        None
    }
}

impl Translator<Key, Move> for Rules {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        self.asked_key(state)
    }

    fn object(&self, py: Python<'_>, &state: &Key) -> PyResult<Py<PyAny>> {
        Rules::object(self, py, state)
    }

    fn picture(&self, &state: &Key) -> Option<Either<Picture, String>> {
        Rules::picture(self, state)
    }

    fn given(&self, py: Python<'_>, &state: &Key, mv: &Move) -> Result<Option<Object>, Fault> {
        Ok(Rules::given(self, py, state, mv)?.map(|given| given as _))
    }

    fn touches(&self, &state: &Key, mv: &str) -> Option<Vec<PictureCell>> {
        Rules::touches(self, state, mv)
    }

    fn heaps(&self) -> Option<Layout<'_, Key>> {
        Some(Layout::heaps(
            1,
            |heaps| self.key_of_heap(heaps[0]),
            |&key| self.heap_of(key).into_iter().collect(),
        ))
    }
}

struct SumOf {
    summands: Summands,
    /// Which of them each part is played by.
    order: Vec<usize>,
}

impl Translator<Parts<(usize, Key)>, (usize, Move)> for SumOf {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<Parts<(usize, Key)>, Fault> {
        let count = self.order.len();
        let Some(parts) = state.cast::<PyTuple>().ok().filter(|parts| parts.len() == count) else {
            let why = format!(
                "a state of this sum is a tuple of {count} states, and not {}",
                brief(state)
            );
            return Err(refusal::InputError::new_err(why).into());
        };
        let part = |(part, &game): (_, &usize)| Ok((game, self.summands.0[game].asked_key(&part)?));
        parts.iter().zip(&self.order).map(part).collect()
    }

    fn object(&self, py: Python<'_>, parts: &Parts<(usize, Key)>) -> PyResult<Py<PyAny>> {
        let parts =
            parts.iter().map(|&(game, state)| Rules::object(&self.summands.0[game], py, state));
        Ok(PyTuple::new(py, parts.collect::<PyResult<Vec<_>>>()?)?.into_any().unbind())
    }

    fn picture(&self, parts: &Parts<(usize, Key)>) -> Option<Either<Picture, String>> {
        let pictures = parts
            .iter()
            .map(|&(game, state)| Rules::picture(&self.summands.0[game], state)?.left());
        side_by_side(pictures).map(Either::Left)
    }
}

/// The notation and the objects of a game.
struct Border<G: Game> {
    translator: Arc<dyn Translator<G::State, G::Move>>,
    definition: Arc<Py<PyAny>>,
    watch: Arc<Watch>,
    options: Options,
    wants_heaps: bool,
}

impl<G: Game> Border<G> {
    fn attempt<T>(&self, work: impl FnOnce(Python<'_>) -> Result<T, Fault>) -> optiplay::Result<T> {
        Python::attach(work).map_err(|fault| self.watch.stop_for(fault))
    }
}

impl<G: Game> Objects<Misere<G>> for Border<G> {
    fn read(
        &self,
        objects: &dyn Any,
        keep: &mut dyn FnMut(G::State) -> optiplay::Result<()>,
    ) -> optiplay::Result<()> {
        // A limit that is met here leaves the rules as they were, and so passes as an answer.
        self.attempt(|py| match objects.downcast_ref().expect("a session gives nothing else") {
            Asked::One(state) => Ok(keep(self.translator.state(state.bind(py))?)),
            Asked::Many(states) => {
                for (state, count) in states.bind(py).try_iter()?.zip(1_u64..) {
                    let mut kept = keep(self.translator.state(&state?)?);
                    if count.is_multiple_of(1 << 12) {
                        kept = kept.and_then(|()| self.options.check_limits());
                    }
                    if kept.is_err() {
                        return Ok(kept);
                    }
                }
                Ok(Ok(()))
            }
        })?
    }

    fn object(&self, state: &G::State) -> optiplay::Result<Object> {
        self.attempt(|py| Ok(Arc::new(self.translator.object(py, state)?) as _))
    }

    fn given(&self, state: &G::State, mv: &G::Move) -> optiplay::Result<Option<Object>> {
        self.attempt(|py| self.translator.given(py, state, mv))
    }
}

impl<G: Game> AnyNotation<Misere<G>> for Border<G> {
    fn start(&self, _: &Misere<G>, input: &dyn Input) -> Result<G::State, InputError> {
        let text = input.text()?;
        Python::attach(|py| {
            let state = self.definition.bind(py).call_method1("read_state", (text,));
            let state = state.map_err(Fault::from).and_then(|state| self.translator.state(&state));
            state.map_err(|fault| match fault {
                Fault::Raised(error)
                    if error.is_instance_of::<PyValueError>(py)
                        || error.is_instance_of::<PyTypeError>(py) =>
                {
                    InputError::new(error.value(py).to_string())
                }
                fault => InputError::new(self.watch.stop_for(fault).to_string()),
            })
        })
    }

    fn draw(&self, game: &Misere<G>, state: &G::State) -> String {
        self.translator.picture(state).map_or_else(|| game.show(state), |it| it.to_string())
    }

    fn picture(&self, _: &Misere<G>, state: &G::State) -> Option<Picture> {
        self.translator.picture(state)?.left()
    }

    fn touches(&self, _: &Misere<G>, state: &G::State, name: &str) -> Option<Vec<PictureCell>> {
        self.translator.touches(state, name)
    }

    fn numbers(&self, state: &G::State) -> Option<Vec<u64>> {
        Python::attach(|py| {
            let state = self.translator.object(py, state).ok()?.into_bound(py);
            let number = |it: &Bound<'_, PyAny>| it.cast_exact::<PyInt>().ok()?.extract().ok();
            match state.cast::<PyTuple>() {
                Ok(numbers) => numbers.iter().map(|it| number(&it)).collect(),
                Err(_) => Some(vec![number(&state)?]),
            }
        })
    }

    fn layout<'a>(&'a self, _: &'a Misere<G>) -> Layout<'a, G::State> {
        self.translator.heaps().filter(|_| self.wants_heaps).unwrap_or(Layout::Reachable)
    }
}
