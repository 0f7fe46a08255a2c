//! States and moves as people read them.

use std::sync::atomic::Ordering::Relaxed;

use optiplay::{Either, PictureCell};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Move, Rules};
use crate::key::Key;
use crate::locked;
use crate::lots::Chance;
use crate::picture::Picture;
use crate::refusal::refusal_of_input;
use crate::step::Step;
use crate::watch::Fault;

/// The first moves of the state whose names were last wanted.
#[derive(Default)]
pub(super) struct Names {
    state: Option<Key>,
    moves: Vec<(Move, Name)>,
}

#[derive(Clone)]
pub(super) enum Name {
    Given(String),
    /// It is shown as the state that it reaches, with this number if it is not the first way there.
    ByState(usize),
}

pub(crate) fn text_of(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.str()?.to_string_lossy().into_owned())
}

impl Rules {
    pub(crate) fn show(&self, state: Key) -> String {
        if let Some(lot) = self.interpreted.lots.get(state) {
            return match &lot.name {
                Some(name) => format!("{} after {name}", self.show(lot.from)),
                None => Vec::from_iter(lot.draws.iter().map(|draw| self.show(draw.mv.next)))
                    .join(" or "),
            };
        }
        let shown = self.attempt(|py| match &self.interpreted.functions.show {
            Some(show) => Ok(text_of(&self.interpreted.call(py, show, state)?)?),
            None => Ok(text_of(self.interpreted.states.state(py, state)?.repr()?.as_any())?),
        });
        shown.unwrap_or_default()
    }

    /// Unlike `show`, it must tell all states apart, in any process.
    pub(crate) fn table_key(&self, state: Key) -> String {
        if let Some(number) = state.lot_number() {
            return format!("<lot {number}>");
        }
        let key = self.attempt(|py| {
            let state = self.interpreted.states.state(py, state)?;
            let key = text_of(state.repr()?.as_any())?;
            if self.uses_table.load(Relaxed) && key.contains(" at 0x") {
                let why = format!(
                    "a saved table files a state by its repr, and {key} is only an address"
                );
                return Err(refusal_of_input(why).into());
            }
            Ok(key)
        });
        key.unwrap_or_default()
    }

    /// What the function `picture` gives: a `Picture`, or else text. A lot looks like the state
    /// that it is drawn in.
    pub(crate) fn picture(&self, state: Key) -> Option<Either<optiplay::Picture, String>> {
        let function = self.interpreted.functions.picture.as_ref()?;
        let state = self.interpreted.lots.get(state).map_or(state, |lot| lot.from);
        self.attempt(|py| {
            let given = self.interpreted.call(py, function, state)?;
            Ok(match given.cast::<Picture>() {
                Ok(picture) => Either::Left(picture.get().0.clone()),
                Err(_) => Either::Right(text_of(&given)?),
            })
        })
    }

    pub(crate) fn touches(&self, state: Key, name: &str) -> Option<Vec<PictureCell>> {
        let function =
            self.interpreted.functions.touched.as_ref().filter(|_| state.lot_number().is_none())?;
        self.attempt(|py| {
            Ok(function
                .call1(py, (self.interpreted.states.state(py, state)?, name))?
                .extract(py)?)
        })?
    }

    pub(crate) fn show_move(&self, state: Key, mv: &Move) -> String {
        match self.attempt(|py| self.name_of(py, state, mv)) {
            Some(Name::Given(name)) => name,
            Some(Name::ByState(count @ 2..)) => format!("{} #{count}", self.show(mv.next)),
            _ => self.show(mv.next),
        }
    }

    fn name_of(&self, py: Python<'_>, state: Key, mv: &Move) -> Result<Name, Fault> {
        if let Some(lot) = self.interpreted.lots.get(state) {
            let (earlier, own) = lot.draws.split_at(mv.number as usize);
            let ways = earlier.iter().filter(|draw| draw.mv.next == mv.next).count() + 1;
            return Ok(own[0].name.clone().map_or(Name::ByState(ways), Name::Given));
        }
        // Out of the lock while the rules run, as another thread may hold the interpreter.
        let mut names = std::mem::take(&mut *locked(&self.names));
        let number = mv.number as usize;
        if names.state != Some(state) || names.moves.len() <= number {
            names =
                Names { state: Some(state), moves: self.named_moves(py, state, 2 * number + 64)? };
        }
        // Rules that give their moves in a new order each time still get the right names.
        let mut candidates = names.moves.get(number).into_iter().chain(&names.moves);
        let found =
            candidates.find(|(other, _)| other.does_the_same_as(mv)).map(|(_, name)| name.clone());
        *locked(&self.names) = names;
        match found {
            Some(name) => Ok(name),
            // `check` is about to say how they differ.
            None if self.is_auditing() => Ok(Name::ByState(1)),
            None if self.compiled.is_some() => Err(self.disagreement(py, state).into()),
            None => {
                let state = self.interpreted.name(py, state);
                let why = format!(
                    "the rules gave other moves at the state {state} when they were asked again"
                );
                Err(PyRuntimeError::new_err(why).into())
            }
        }
    }

    /// The first `most` moves by the interpreted rules.
    pub(super) fn named_moves(
        &self,
        py: Python<'_>,
        state: Key,
        most: usize,
    ) -> Result<Vec<(Move, Name)>, Fault> {
        let (mut moves, mut ways) = (Vec::new(), FxHashMap::<Key, SmallVec<[_; 1]>>::default());
        for (given, number) in self.interpreted.moves(py, state)?.take(most).zip(0..) {
            let given = given?;
            let mv = self.interpreted.read_move(state, number, &given)?;
            let of_step = || given.cast::<Step>().ok()?.get().name.as_ref();
            let name = match of_step().or_else(|| given.cast::<Chance>().ok()?.get().name.as_ref())
            {
                Some(name) => Name::Given(text_of(name.bind(py))?),
                None => {
                    let (ways, way) = (ways.entry(mv.next).or_default(), (mv.gain, mv.again));
                    let earlier = ways.iter().take_while(|&&other| other != way).count();
                    ways.extend((earlier == ways.len()).then_some(way));
                    Name::ByState(earlier + 1)
                }
            };
            moves.push((mv, name));
        }
        Ok(moves)
    }
}
