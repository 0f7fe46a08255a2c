//! Policies on their way in from Python.

use optiplay::erased::{MoveObject, Object};
use optiplay::{Fraction, Picks};
use optiplay_questions::{Hints, OpenGame, Plays, Refusal, Targets};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::chance::read_weight;
use crate::objects::{find_move, state_of};
use crate::refusal::brief;
use crate::strategy::GivenStrategy;
use crate::watch::Watch;

/// A policy is given as a strategy is, but it may also be a name or a function.
pub(crate) fn plays<'a>(
    given: &'a GivenStrategy,
    game: &OpenGame,
    watch: &'a Watch,
) -> Result<Plays<'a>, Refusal> {
    match given {
        GivenStrategy::Text { text } => Ok(Plays::Written(text.parse()?)),
        GivenStrategy::File(path) => {
            Plays::read(path, &Hints::default(), game.options(), Targets::none())
        }
        GivenStrategy::Moves(policy) => Ok(Plays::Picked(Box::new(move |state, moves| {
            Python::attach(|py| pick(policy.bind(py), state, moves))
                .map_err(|error| watch.stop_for(error.into()))
        }))),
    }
}

fn pick(policy: &Bound<'_, PyAny>, state: &Object, moves: &[MoveObject]) -> PyResult<Picks> {
    let py = policy.py();
    let state = state_of(py, Some(state))?.into_bound(py);
    let given = if policy.is_callable() {
        policy.call1((&state,)).inspect_err(|error| {
            let _ =
                error.add_note(py, format!("The policy raised it at the state {}.", brief(&state)));
        })?
    } else if policy.contains(&state)? {
        policy.get_item(&state)?
    } else {
        return Ok(Ok(Vec::new()));
    };

    let mut weighted = Vec::new();
    if let Ok(weights) = given.cast::<PyDict>() {
        for (mv, weight) in weights.copy()? {
            let owner =
                || format!("the policy's move {} at the state {}", brief(&mv), brief(&state));
            let weight = read_weight(&weight, owner)?;
            weighted.extend((weight != Fraction::ZERO).then_some((mv, weight)));
        }
    } else {
        weighted.push((given, Fraction::ONE));
    }
    let mut picks = Vec::new();
    for (mv, weight) in weighted {
        match find_move(&mv, moves)? {
            Some(number) => picks.push((number, weight)),
            None => {
                return Ok(Err(format!(
                    "gives {}, which is not a legal move; {}",
                    brief(&mv),
                    legal(moves)
                )));
            }
        }
    }
    Ok(Ok(picks))
}

fn legal(moves: &[MoveObject]) -> String {
    const SHOWN: usize = 8;
    let names = Vec::from_iter(moves.iter().take(SHOWN).map(|mv| mv.name.as_str()));
    format!("the moves are {}{}", names.join(", "), if moves.len() > SHOWN { ", ..." } else { "" })
}
