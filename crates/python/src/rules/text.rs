//! States and moves as people read them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use optiplay::{Either, PictureCell, Reservation, locked};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::recent::is_plain_move;
use super::{Move, Rules};
use crate::chance::{Chance, ChanceNode, Labels};
use crate::key::Key;
use crate::numbers::plainest;
use crate::picture::Picture;
use crate::snapshot::{is_made_of, is_plain};
use crate::step::Step;
use crate::watch::Fault;

/// The first moves of a state.
pub(super) struct Names {
    pub(super) state: Key,
    /// Each with what the rules gave for it.
    pub(super) moves: Vec<(Move, Name, Given)>,
    /// Whether they are all its moves, and each is [plain](is_plain_move).
    pub(super) may_be_kept: bool,
    pub(super) memory: Reservation,
}

/// What the keys of states are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filing {
    /// They need only differ within this process.
    Unsaved,
    /// A table of version 1, which has states by their `repr`.
    ByRepr,
    Saved {
        merges_symmetry: bool,
    },
}

/// What `moves` gave for a move: a state, a `Step` or a `Chance`.
type Given = Arc<Py<PyAny>>;

#[derive(Clone)]
pub(super) enum Name {
    Given(String),
    /// It is shown as the state that it reaches, with this number if it is not the first way there.
    ByState(usize),
}

pub(crate) fn text_of(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.str()?.to_string_lossy().into_owned())
}

/// The name of a `Step` or a `Chance`. A step to a `Chance` that has none goes by that one's.
pub(crate) fn name_of(given: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let py = given.py();
    let of_chance =
        |it: &Bound<'_, PyAny>| Some(it.cast::<Chance>().ok()?.get().name.as_ref()?.clone_ref(py));
    let name = match given.cast::<Step>().map(|step| step.get()) {
        Ok(Step { name: Some(name), .. }) => Some(name.clone_ref(py)),
        Ok(Step { next, .. }) => of_chance(next.bind(py)),
        Err(_) => of_chance(given),
    };
    name.map(|name| text_of(name.bind(py))).transpose()
}

impl Rules {
    pub(crate) fn show(&self, state: Key) -> String {
        if let Some(node) = self.interpreted.chance_nodes.get(state) {
            return match &self.labels(state, &node).name {
                Some(name) => format!("{} after {name}", self.show(node.from)),
                None => self.show_results(&node),
            };
        }
        let shown = self.attempt_at(state, |py| match &self.interpreted.functions.show {
            Some(show) => Ok(text_of(&self.interpreted.call(py, show, state)?)?),
            None => Ok(text_of(self.interpreted.states.state(py, state)?.repr()?.as_any())?),
        });
        shown.unwrap_or_default()
    }

    /// A state as the rules know it, or a chance node as a `Chance`.
    pub(crate) fn object(&self, py: Python<'_>, state: Key) -> PyResult<Py<PyAny>> {
        let Some(node) = self.interpreted.chance_nodes.get(state) else {
            return Ok(self.interpreted.states.state(py, state)?.unbind());
        };
        let labels = self.labels(state, &node);
        let results = node.draws.iter().zip(&labels.draws).map(|((weight, mv), name)| {
            let gain = self.interpreted.fractions.get(mv.gain());
            let step = Step::of(py, self.object(py, mv.next)?, &gain, mv.again, name.as_deref())?;
            Ok((plainest(py, weight)?, step))
        });
        let results = PyTuple::new(py, results.collect::<PyResult<Vec<_>>>()?)?.unbind();
        let name = labels.name.as_ref().map(|name| name.into_py_any(py)).transpose()?;
        Chance { results, name }.into_py_any(py)
    }

    /// Compiled rules give none, so the interpreted ones are asked.
    fn labels(&self, state: Key, node: &ChanceNode) -> Arc<Labels> {
        let known = || self.interpreted.chance_nodes.labels(state);
        let ask = |py: Python<'_>| {
            for given in self.interpreted.moves(py, node.from)? {
                self.options.check_limits()?;
                self.interpreted.read_move(node.from, 0, &given?)?;
            }
            Ok(known())
        };
        let unnamed = || Arc::new(Labels { name: None, draws: vec![None; node.draws.len()] });
        known().or_else(|| self.attempt(ask)?).unwrap_or_else(unnamed)
    }

    fn show_results(&self, node: &ChanceNode) -> String {
        let shown = self.attempt(|_| {
            let mut texts = Vec::new();
            let mut memory = self.options.reservation();
            for (_, mv) in &node.draws {
                let text = self.show(mv.next);
                memory.grow(2 * text.len() as u64 + 32)?;
                texts.push(text);
            }
            Ok(texts.join(" or "))
        });
        shown.unwrap_or_default()
    }

    /// Unlike `show`, it is the same for equal states and for no others, in any process.
    pub(crate) fn table_key(&self, state: Key) -> String {
        static STATE_KEY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if let Some(number) = state.chance_node_number() {
            return format!("<chance node {number}>");
        }
        let filing = self.filing;
        let key = self.attempt(|py| {
            let state = self.interpreted.states.state(py, state)?;
            let key = if filing == Filing::ByRepr || is_made_of(&state, is_plain) {
                state.repr()?.into_any()
            } else {
                let is_saved = filing != Filing::Unsaved;
                STATE_KEY.import(py, "optiplay._keys", "state_key")?.call1((state, is_saved))?
            };
            Ok(text_of(&key)?)
        });
        key.unwrap_or_default()
    }

    /// What the function `picture` gives: a `Picture`, or else text. A chance node looks like the
    /// state that it is drawn in.
    pub(crate) fn picture(&self, state: Key) -> Option<Either<optiplay::Picture, String>> {
        let function = self.interpreted.functions.picture.as_ref()?;
        let state = self.interpreted.chance_nodes.get(state).map_or(state, |node| node.from);
        self.attempt_at(state, |py| {
            let given = self.interpreted.call(py, function, state)?;
            Ok(match given.cast::<Picture>() {
                Ok(picture) => Either::Left(picture.get().0.clone()),
                Err(_) => Either::Right(text_of(&given)?),
            })
        })
    }

    pub(crate) fn touches(&self, state: Key, name: &str) -> Option<Vec<PictureCell>> {
        let function = self
            .interpreted
            .functions
            .touched
            .as_ref()
            .filter(|_| state.chance_node_number().is_none())?;
        self.attempt_at(state, |py| {
            Ok(function
                .call1(py, (self.interpreted.states.state(py, state)?, name))?
                .extract(py)?)
        })?
    }

    pub(crate) fn show_move(&self, state: Key, mv: &Move) -> String {
        match self.attempt_at(state, |py| self.name_of(py, state, mv)) {
            Some(Name::Given(name)) => name,
            Some(Name::ByState(count @ 2..)) => format!("{} #{count}", self.show(mv.next)),
            _ => self.show(mv.next),
        }
    }

    fn name_of(&self, py: Python<'_>, state: Key, mv: &Move) -> Result<Name, Fault> {
        if let Some(node) = self.interpreted.chance_nodes.get(state) {
            let number = mv.number as usize;
            let ways = node.draws[..=number].iter().filter(|(_, it)| it.next == mv.next).count();
            return Ok(self.labels(state, &node).draws[number]
                .clone()
                .map_or(Name::ByState(ways), Name::Given));
        }
        // `check` is about to say how they differ.
        Ok(self.look_up(py, state, mv)?.map_or(Name::ByState(1), |(name, _)| name))
    }

    /// What `moves` gave for a move, unless that is a result of a `Chance`.
    pub(crate) fn given(
        &self,
        py: Python<'_>,
        state: Key,
        mv: &Move,
    ) -> Result<Option<Given>, Fault> {
        if state.chance_node_number().is_some() {
            return Ok(None);
        }
        Ok(self.look_up(py, state, mv)?.map(|(_, given)| given))
    }

    /// Finds a move among those that the interpreted rules give. Only `check` may find none.
    fn look_up(
        &self,
        py: Python<'_>,
        state: Key,
        mv: &Move,
    ) -> Result<Option<(Name, Given)>, Fault> {
        let number = mv.number as usize;
        let names = match self.recent_moves(state) {
            Some(names) => names,
            None => self.first_moves(py, state, number)?,
        };
        // Rules that give their moves in a new order each time still get the right names.
        let mut candidates = names.moves.get(number).into_iter().chain(&names.moves);
        let found = candidates.find(|(other, ..)| other.does_the_same_as(mv));
        let found = found.map(|(_, name, given)| (name.clone(), Arc::clone(given)));
        match found {
            Some(_) => Ok(found),
            None if self.is_auditing() => Ok(None),
            None if self.compiled.is_some() => {
                let place = self.source.call_method1(py, "place_of", ("moves",))?;
                Err(self
                    .disagreement(py, state, &format!("moves, from {place}, gives other moves"))
                    .into())
            }
            None => {
                let state = self.interpreted.name(py, state);
                let why = format!(
                    "the rules gave other moves at the state {state} when they were asked again"
                );
                Err(PyRuntimeError::new_err(why).into())
            }
        }
    }

    /// `check` must ask the rules every time, to see whether they keep to their word.
    #[inline(always)]
    pub(super) fn recent_moves(&self, state: Key) -> Option<Arc<Names>> {
        self.recent.get(state).filter(|_| !self.is_auditing())
    }

    /// They reach at least to the move with this number. The latest are kept for the next move.
    fn first_moves(&self, py: Python<'_>, state: Key, number: usize) -> Result<Arc<Names>, Fault> {
        // Out of the lock while the rules run, as another thread may hold the interpreter.
        let latest = locked(&self.names).take();
        let names = match latest.filter(|it| it.state == state && number < it.moves.len()) {
            Some(names) => names,
            None => Arc::new(self.named_moves(py, state, 2 * number + 64)?),
        };
        self.recent.offer(&names);
        *locked(&self.names) = Some(Arc::clone(&names));
        self.watch.has_leftovers.store(true, Relaxed);
        Ok(names)
    }

    /// The first `most` moves by the interpreted rules.
    fn named_moves(&self, py: Python<'_>, state: Key, most: usize) -> Result<Names, Fault> {
        let mut memory = self.options.reservation();
        let mut moves = Vec::new();
        let mut ways = FxHashMap::<Key, SmallVec<[_; 1]>>::default();
        for (given, number) in self.interpreted.moves(py, state)?.take(most).zip(0..) {
            let given = given?;
            let mv = self.interpreted.read_move(state, number, &given)?;
            let name = name_of(&given)?;
            memory.grow(300 + 2 * name.as_ref().map_or(0, String::len) as u64)?;
            self.options.check_limits()?;
            let name = match name {
                Some(name) => Name::Given(name),
                None => {
                    let ways = ways.entry(mv.next).or_default();
                    let way = (mv.gain(), mv.again);
                    let earlier = ways.iter().take_while(|&&other| other != way).count();
                    ways.extend((earlier == ways.len()).then_some(way));
                    Name::ByState(earlier + 1)
                }
            };
            moves.push((mv, name, Arc::new(given.unbind())));
        }
        let may_be_kept = moves.len() < most && moves.iter().all(|it| is_plain_move(it.2.bind(py)));
        Ok(Names { state, moves, may_be_kept, memory })
    }
}
