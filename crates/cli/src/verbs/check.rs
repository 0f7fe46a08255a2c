//! `check`: the rule checker.

use optiplay_core::{Layout, Notation, Report, check};
use serde_json::json;
use std::io::Write;

use crate::failure::{Failure, Result, Status};
use crate::request::{Out, Request};
use crate::source::Position;

pub(super) fn run<G: Notation>(request: &Request<'_>, out: Out<'_, '_>) -> Result<()> {
    super::refuse_flags(request, "check")?;
    // With no position, start from the opening, or the first of a list, or else the example.
    let given = request.setup::<G>(request.position).and_then(|setup| {
        let start = match setup.game.layout() {
            Layout::Numbered { state, .. } if !request.has_position() => state(0),
            _ => request.start(&setup.game, &setup.source)?.state,
        };
        Ok((setup, start))
    });
    let (setup, start) = match given {
        Err(failure) if !request.has_position() && failure.status == Status::BadInput => {
            let setup = request.setup::<G>(Position::Typed(G::ABOUT.example()))?;
            let start = request.start(&setup.game, &setup.source)?.state;
            (setup, start)
        }
        given => given?,
    };
    write(request, &setup.game.show(&start), &check(&setup.game, &start, request.options)?, out)
}

fn write(request: &Request<'_>, position: &str, report: &Report, out: Out<'_, '_>) -> Result<()> {
    let (game, violation) = (&request.title, report.violation());
    if request.common().json {
        let laws: Vec<_> = report
            .held()
            .iter()
            .map(|(law, tested)| json!({"law": law.to_string(), "positions": tested}))
            .collect();
        let mut answer = json!({"position": position, "ok": violation.is_none(), "exhaustive": report.is_exhaustive(), "held": laws});
        if let Some(broken) = violation {
            answer["broken"] = json!({"law": broken.law().to_string(), "position": broken.position(), "detail": broken.detail()});
        }
        super::write_about_game(request, &answer, out)?;
    } else {
        match violation {
            Some(broken) => writeln!(out, "{game} {position}: {broken}.")?,
            None if report.is_exhaustive() => {
                writeln!(out, "{game} {position}: every law holds in every reachable position.")?
            }
            None => writeln!(
                out,
                "{game} {position}: no law is broken in a sample of positions. A smaller game is tested in full."
            )?,
        }
        for (law, tested) in report.held() {
            match tested {
                0 => writeln!(
                    out,
                    "  {law:16} not tested: no position in the sample is small enough"
                )?,
                _ => writeln!(out, "  {law:16} holds in {tested} positions")?,
            }
        }
    }
    violation.map_or(Ok(()), |_| Err(Failure::new(Status::Fault, "")))
}
