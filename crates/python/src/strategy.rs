//! Strategies on their way in from Python.

use std::path::PathBuf;

use optiplay::erased::{MoveObject, Object};
use optiplay::{Error, Strategy};
use optiplay_questions::records::Checked;
use optiplay_questions::{Hints, Offered, OpenGame, Refusal, Request, Targets, TextFile};
use pyo3::prelude::*;

use crate::objects::{find_move, state_of};
use crate::watch::Watch;

/// What `check` has been given, or a policy.
#[derive(FromPyObject)]
pub(crate) enum GivenStrategy {
    Text {
        text: String,
    },
    File(PathBuf),
    /// A mapping from states to moves, or for a policy any function that gives them.
    Moves(Py<PyAny>),
}

impl GivenStrategy {
    pub(crate) fn check(
        &self,
        game: &mut OpenGame,
        request: &Request<'_>,
        watch: &Watch,
    ) -> Result<Checked, Refusal> {
        let strategy: Strategy = match self {
            Self::Text { text } => text.parse()?,
            Self::File(path) => {
                TextFile::read(path, &Hints::default(), game.options(), Targets::none())?
                    .strategy()?
            }
            Self::Moves(mapping) => {
                let pick = |state: &Object, moves: &[MoveObject]| -> Result<_, Error> {
                    Python::attach(|py| look_up(mapping.bind(py), state, moves))
                        .map_err(|error| watch.stop_for(error.into()))
                };
                return game.check_strategy(request, Offered::Picked(&pick));
            }
        };
        game.check_strategy(request, Offered::Written(&strategy))
    }
}

fn look_up(
    mapping: &Bound<'_, PyAny>,
    state: &Object,
    moves: &[MoveObject],
) -> PyResult<Option<usize>> {
    let state = state_of(mapping.py(), Some(state))?;
    if !mapping.contains(&state)? {
        return Ok(None);
    }
    Ok(Some(find_move(&mapping.get_item(state)?, moves)?.unwrap_or(moves.len())))
}
