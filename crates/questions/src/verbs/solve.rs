//! `solve`: one position.

use optiplay_core::erased::{AnyAnalysis, AnyGame, Place};
use optiplay_core::{Detail, Method, Outcome};
use optiplay_read::Played;

use crate::failure::Result;
use crate::print::Form;
use crate::records::{BestPlay, Fields, Move, Proved, Solution};
use crate::request::{Opened, Request};
use crate::source::Given;

/// A picture of more lines than this is left out.
const PICTURE_LINES: usize = 20;

/// How much is to be worked out about a position.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Outcome,
    Analysis(Detail),
}

pub(crate) fn solve<'a>(
    request: &Request<'a>,
    position: Given<'a>,
    wanted: Wanted,
) -> Result<Solution> {
    request.open(position, |Opened { mut game, source, .. }| {
        let start = request.start(&mut game, source)?;
        let Wanted::Analysis(detail) = wanted else {
            let found = game.outcomes(&[start.position]).remove(0)?;
            return outcome_alone(&game, start, found);
        };
        let analysis = game.analyse(start.position, detail)?;
        let mut solution = solution(&game, start, analysis, detail)?;
        // Each heap takes a line, and there may be millions.
        let too_tall = || matches!(game.place(start.position), Place::Heaps(it) if it.len() > 1000);
        if detail > Detail::Verdict && request.form != Form::Json && !too_tall() {
            let picture = game.draw(start.position)?;
            solution.picture =
                (2..=PICTURE_LINES).contains(&picture.lines().count()).then_some(picture);
        }
        Ok(solution)
    })
}

/// Who wins each of the positions that a guest has passed, as one question.
pub(crate) fn outcome_of_each(
    request: &Request<'_>,
    emit: &mut dyn FnMut(Proved) -> Result<()>,
) -> Result<()> {
    request.open(request.position, |Opened { mut game, source, .. }| {
        for &position in source.passed.get().into_iter().flatten() {
            game.options().check_limits()?;
            let start = request.go_on_from(&mut game, Played { position, banked: [0; 2] })?;
            let (outcome, _) = game.outcomes(&[start.position]).remove(0)?;
            emit(Proved::Outcome { outcome })?;
        }
        Ok(())
    })
}

pub(super) fn solution(
    game: &AnyGame<'_>,
    start: Played,
    analysis: AnyAnalysis,
    detail: Detail,
) -> Result<Solution> {
    let mut weights = game.weights(start.position)?.into_iter().flatten();
    let moves = analysis.moves.into_iter().map(|mv| Move {
        name: mv.name,
        verdict: Fields(mv.verdict),
        exact: mv.exact.map(|exact| exact.to_string()),
        weight: weights.next(),
        best: mv.best,
    });
    let play = BestPlay {
        moves: moves.collect(),
        moves_complete: analysis.moves_complete,
        line: analysis.line,
        line_complete: analysis.line_complete,
        is_whole_wanted: detail == Detail::WholeLine,
    };
    Ok(Solution {
        exact: analysis.exact.map(|exact| exact.to_string()),
        totals: analysis.totals,
        has_final_score: analysis.has_final_score,
        play: (detail > Detail::Verdict).then_some(play),
        ..headline(game, start, Proved::Verdict(Fields(analysis.verdict)), analysis.method)?
    })
}

pub(super) fn outcome_alone(
    game: &AnyGame<'_>,
    start: Played,
    (outcome, method): (Outcome, Method),
) -> Result<Solution> {
    headline(game, start, Proved::Outcome { outcome }, method)
}

fn headline(game: &AnyGame<'_>, start: Played, proved: Proved, method: Method) -> Result<Solution> {
    Ok(Solution {
        position: game.show(start.position)?,
        proved,
        exact: None,
        totals: None,
        has_final_score: false,
        banked: Some(start.banked).filter(|&banked| banked != [0; 2]),
        play: None,
        solver: method.name(),
        picture: None,
    })
}
