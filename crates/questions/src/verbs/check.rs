//! `check`: the rule checker.

use optiplay_core::erased::AnyLayout;

use crate::catalogue::Subject;
use crate::failure::{Result, Status};
use crate::records::{BrokenLaw, Checked, HeldLaw};
use crate::request::{Opened, Request};
use crate::source::Given;

/// With no position, it starts from the opening, or the first of a list, or else the example.
pub(crate) fn check(request: &Request<'_>) -> Result<Checked> {
    request.refuse_choice_of_solver("check")?;
    let mut checked = match (check_from(request, request.position), request.subject.about()) {
        (Err(failure), Some(about))
            if !request.has_position() && failure.status == Status::BadInput =>
        {
            check_from(request, Given::Typed(about.example()))?
        }
        (started, _) => started?,
    }?;
    if let Subject::Guest(guest) = request.subject {
        guest.amend(&mut checked);
    }
    Ok(checked)
}

/// The outer error is a failure to start.
fn check_from<'a>(request: &Request<'a>, position: Given<'a>) -> Result<Result<Checked>> {
    request.open(position, |Opened { mut game, source, .. }| {
        let start = match game.layout() {
            AnyLayout::Numbered(_) if !request.has_position() => game.at(&[0])?,
            _ => request.start(&mut game, source)?.position,
        };
        let position = game.show(start)?;
        Ok(game.check(start).map_err(Into::into).map(|report| {
            let held = report.held().iter();
            let held = held.map(|&(law, positions)| HeldLaw { law: law.to_string(), positions });
            let broken = report.violation().map(|violation| BrokenLaw {
                detail: violation.detail().into(),
                law: violation.law().to_string(),
                position: violation.position().into(),
            });
            let (ok, exhaustive) = (broken.is_none(), report.is_exhaustive());
            Checked {
                broken,
                exhaustive,
                held: held.collect(),
                ok,
                position,
                has_symmetry: report.has_symmetry(),
            }
        }))
    })
}
