//! What guides a search: `bounds`, `promising_moves`, and a key for each move.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyInt, PyString, PyTuple};
use rustc_hash::FxHashMap;

use super::{Move, Rules};
use crate::key::{Key, Numbers};
use crate::refusal::brief;
use crate::watch::Fault;

impl Rules {
    /// The least and the most: points, or else 1 for a win, 0 for a draw and -1 for a loss.
    #[inline(always)]
    pub(crate) fn bounds(&self, state: Key) -> Option<[i64; 2]> {
        let function = self.interpreted.functions.bounds.as_ref()?;
        self.attempt_at(state, |py| {
            self.read_bounds(&self.interpreted.call(py, function, state)?, state)
        })?
    }

    fn read_bounds(&self, given: &Bound<'_, PyAny>, state: Key) -> Result<Option<[i64; 2]>, Fault> {
        if given.is_none() {
            return Ok(None);
        }
        let is_scored = self.interpreted.is_scored;
        let refuse = |wanted| {
            let state = self.interpreted.name(given.py(), state);
            PyValueError::new_err(format!(
                "bounds gave {} at the state {state}; {wanted}",
                brief(given)
            ))
        };
        let read =
            |bound: &Bound<'_, PyAny>| match (bound.extract::<&str>(), bound.extract::<f64>()) {
                (_, Ok(number)) if is_scored && number.is_infinite() => {
                    Ok(number.signum() as i64 * i64::MAX)
                }
                _ if is_scored => self.interpreted.points(bound, "the bound", state),
                (Ok("loss"), _) | (_, Ok(-1.0)) => Ok(-1),
                (Ok("draw"), _) | (_, Ok(0.0)) => Ok(0),
                (Ok("win"), _) | (_, Ok(1.0)) => Ok(1),
                _ => Err(refuse(
                    "without scored=True each is 'loss', 'draw' or 'win', or -1, 0 or 1",
                )),
            };
        let [low, high] = given.extract().map_err(|_| refuse("give (low, high), or None"))?;
        let bounds = [read(&low)?, read(&high)?];
        if bounds.is_sorted() {
            Ok(Some(bounds))
        } else {
            Err(refuse("the lower comes first").into())
        }
    }

    /// `None` if the game has no such function. Each is found among the legal moves.
    pub(crate) fn promising_moves(&self, state: Key) -> Option<Vec<Move>> {
        let function = self.interpreted.functions.promising_moves.as_ref()?;
        let moves = self.attempt_at(state, |py| {
            let mut memory = self.options.reservation();
            let mut moves = Vec::new();
            let given = self.interpreted.call(py, function, state)?;
            for mv in self.interpreted.iterate(given, "the promising moves", state)? {
                memory.grow(100).and_then(|()| self.options.check_limits())?;
                moves.push(self.interpreted.read_move(state, 0, &mv?)?);
            }
            let effect = |mv: &Move| (mv.next, mv.gain, mv.again);
            let mut legal = FxHashMap::default();
            let mut unseen = self.moves(state);
            for mv in &mut moves {
                while !legal.contains_key(&effect(mv))
                    && let Some(next) = unseen.next()
                {
                    memory.grow(100).and_then(|()| self.options.check_limits())?;
                    legal.entry(effect(&next)).or_insert(next);
                }
                *mv = *legal.get(&effect(mv)).ok_or_else(|| {
                    let [from, to] = [state, mv.next].map(|it| self.interpreted.name(py, it));
                    PyValueError::new_err(format!(
                        "at the state {from}, the promising move to {to} is not one of the moves"
                    ))
                })?;
            }
            Ok(moves)
        });
        Some(moves.unwrap_or_default())
    }

    /// A move is known by what it changes, such as the square that it fills.
    pub(crate) fn move_key(&self, state: Key, mv: &Move) -> u64 {
        self.sum_of(mv.next).wrapping_sub(self.sum_of(state))
    }

    fn sum_of(&self, state: Key) -> u64 {
        let states = &self.interpreted.states;
        if state.object_number().is_some() {
            return self.attempt(|py| Ok(sum_of_object(&states.state(py, state)?, 0))).unwrap_or(0);
        }
        let mut numbers = Numbers::default();
        states.numbers.read(state, &mut numbers);
        weighted_sum(numbers.words.iter().map(|&word| word as u64), 0)
    }
}

/// A number to which each part of a state adds its own share.
fn sum_of_object(part: &Bound<'_, PyAny>, depth: u64) -> u64 {
    if let Ok(tuple) = part.cast::<PyTuple>() {
        let share = |item| if depth < 3 { sum_of_object(&item, depth + 1) } else { 0 };
        weighted_sum(tuple.iter().map(share), depth)
    } else if let Ok(set) = part.cast::<PyFrozenSet>() {
        set.iter().map(|item| weight(item.hash().unwrap_or(0) as u64)).fold(0, u64::wrapping_add)
    } else if let Ok(text) = part.cast::<PyString>() {
        weighted_sum(text.to_string_lossy().bytes().map(u64::from), depth)
    } else if let Ok(bytes) = part.cast::<PyBytes>() {
        weighted_sum(bytes.as_bytes().iter().map(|&byte| byte.into()), depth)
    } else if part.is_instance_of::<PyInt>() {
        // The hash of an integer is its remainder by a prime, and so adds up too.
        part.hash().unwrap_or(0) as u64
    } else {
        0
    }
}

/// A long sequence is a board, on which the place counts. In a short one, such as the mover's
/// pieces and the other's, the parts may change places with every move.
fn weighted_sum(parts: impl ExactSizeIterator<Item = u64>, depth: u64) -> u64 {
    let is_board = parts.len() > 3;
    let share = |(part, place): (u64, u64)| {
        if is_board { part.wrapping_mul(weight(place << 2 | depth)) } else { part }
    };
    parts.zip(0..).map(share).fold(0, u64::wrapping_add)
}

fn weight(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29 | 1
}
