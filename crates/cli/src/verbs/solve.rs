//! `solve`: one position.

use optiplay_core::Detail;
use optiplay_core::erased::{AnyAnalysis, AnyGame, Place};

use crate::failure::Result;
use crate::read::moves::Played;
use crate::records::{BestPlay, Fields, Move, Solution};
use crate::request::{Opened, Request};
use crate::source::Given;

/// A picture of more lines than this is left out.
const PICTURE_LINES: usize = 20;

pub(crate) fn solve<'a>(
    request: &Request<'a>,
    position: Given<'a>,
    detail: Detail,
) -> Result<Solution> {
    request.open(position, |Opened { mut game, source, .. }| {
        let start = request.start(&mut game, source)?;
        let analysis = game.analyse(start.position, detail)?;
        let mut solution = solution(&game, start, analysis, detail)?;
        // Each heap takes a line, and there may be millions.
        let too_tall = || matches!(game.place(start.position), Place::Heaps(it) if it.len() > 1000);
        if detail > Detail::Verdict && !request.common().json && !too_tall() {
            let picture = game.draw(start.position)?;
            solution.picture =
                (2..=PICTURE_LINES).contains(&picture.lines().count()).then_some(picture);
        }
        Ok(solution)
    })
}

pub(super) fn solution(
    game: &AnyGame<'_>,
    start: Played,
    analysis: AnyAnalysis,
    detail: Detail,
) -> Result<Solution> {
    let moves = analysis.moves.into_iter();
    let moves = moves.map(|mv| Move { name: mv.name, verdict: Fields(mv.verdict), best: mv.best });
    let play = BestPlay {
        moves: moves.collect(),
        moves_complete: analysis.moves_complete,
        line: analysis.line,
        line_complete: analysis.line_complete,
    };
    Ok(Solution {
        position: game.show(start.position)?,
        verdict: Fields(analysis.verdict),
        totals: analysis.totals,
        banked: Some(start.banked).filter(|&banked| banked != [0; 2]),
        play: (detail > Detail::Verdict).then_some(play),
        solver: analysis.method.name(),
        picture: None,
    })
}
