//! The verbs. Each is generic over the game as far as it must be, and no further.

mod answer;
mod batch;
mod census;
mod check;
mod period;
mod rows;
mod table;
mod teach;

use std::io::Write;

use optiplay_core::{Detail, Misere, Notation, Value};
use serde::Serialize;

use crate::args::GameVerb;
use crate::failure::{Failure, Result};
use crate::request::{Out, Request};
use answer::Answer;

pub(crate) fn run<G: Notation>(request: &Request<'_>, out: Out<'_, '_>) -> Result<()> {
    if !request.common().misere {
        dispatch::<G>(request, out)
    } else if const { G::Value::IS_SCORE } {
        Err(Failure::input(format!(
            "{} is played for points, so --misere has no meaning",
            G::ABOUT.name()
        )))
    } else {
        dispatch::<Misere<G>>(request, out)
    }
}

fn dispatch<G: Notation>(request: &Request<'_>, out: Out<'_, '_>) -> Result<()> {
    match request.verb {
        GameVerb::Solve { brief, batch, .. } => {
            let detail = if *brief { Detail::Verdict } else { Detail::Line };
            match batch {
                Some(path) => batch::run::<G>(request, path, detail, out),
                None => solve::<G>(request, request.position, detail)?.write(request, out),
            }
        }
        GameVerb::Table { table, .. } => table::run::<G>(request, table, out),
        GameVerb::Period { to, .. } => period::run::<G>(request, *to, out),
        GameVerb::Census { save, .. } => census::run::<G>(request, save.as_deref(), out),
        GameVerb::Check { .. } => check::run::<G>(request, out),
        _ => {
            let setup = request.setup::<G>(request.position)?;
            let start = request.start(&setup.game, &setup.source)?;
            teach::run(request, teach::tutor(request, request.engine(&setup)?, start.state), out)
        }
    }
}

fn solve<'a, G: Notation>(
    request: &Request<'a>,
    position: crate::source::Position<'a>,
    detail: Detail,
) -> Result<Answer> {
    let setup = request.setup::<G>(position)?;
    let start = request.start(&setup.game, &setup.source)?;
    let analysis = request.engine(&setup)?.analyse(&start.state, detail)?;
    Ok(Answer::new(request, &setup.game, &start, &analysis, detail))
}

fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// An answer in JSON, after the fields that say which game it is about.
fn write_about_game(
    request: &Request<'_>,
    answer: &impl Serialize,
    out: Out<'_, '_>,
) -> Result<()> {
    #[derive(Serialize)]
    struct AboutGame<'a, T> {
        game: &'a str,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        misere: bool,
        #[serde(flatten)]
        answer: T,
    }
    write_json(&AboutGame { game: &request.game, misere: request.common().misere, answer }, out)
}

/// For a verb that asks about the game as a whole.
fn refuse_flags(request: &Request<'_>, verb: &str) -> Result<()> {
    if request.common().load.is_some() || request.common().solver.0.is_some() {
        return Err(Failure::input(format!(
            "{verb} chooses its own solvers, so it takes neither --solver nor --load"
        )));
    }
    Ok(())
}
