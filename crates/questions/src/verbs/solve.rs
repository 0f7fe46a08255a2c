//! `solve`, and the questions that ask for one part of its answer.

use optiplay_core::erased::{AnyAnalysis, AnyGame, MoveObject, Place, Position};
use optiplay_core::{Detail, Error, Method, Outcome, Points, Seat, Side, Verdict};
use optiplay_partisan::OutcomeClass;
use optiplay_read::Played;

use crate::open::{OpenGame, Purpose};
use crate::records::{BestPlay, Fields, Figure, Move, Proved, Solution};
use crate::refusal::{Result, refuse_together};
use crate::request::{Given, Request};

/// A picture of more lines than this is left out.
const PICTURE_LINES: usize = 20;

/// How much the options of `solve` ask for.
pub fn detail(brief: bool, outcome_only: bool, whole_line: bool) -> Result<Detail> {
    let shorter = [("brief", brief), ("outcome_only", outcome_only)];
    refuse_together(("whole_line", whole_line), &shorter)?;
    Ok(match (outcome_only, brief, whole_line) {
        (true, ..) => Detail::Outcome,
        (_, true, _) => Detail::Verdict,
        (.., true) => Detail::WholeLine,
        _ => Detail::Line,
    })
}

impl OpenGame {
    pub fn solve(&mut self, request: &Request<'_>, detail: Detail) -> Result<Solution> {
        self.ask(request, Purpose::default(), |asking| {
            let start = asking.start()?;
            let game = &mut *asking.game;
            let analysis = game.analyse(start.position, detail)?;
            let mut solution = solution(game, start, analysis, detail)?;
            // Each heap takes a line, and there may be millions.
            let too_tall =
                || matches!(game.place(start.position), Place::Heaps(it) if it.len() > 1000);
            if detail > Detail::Verdict && request.is_for_people && !too_tall() {
                let picture = game.draw(start.position)?;
                solution.picture =
                    (2..=PICTURE_LINES).contains(&picture.lines().count()).then_some(picture);
            }
            Ok(solution)
        })
    }

    pub fn outcome(&mut self, request: &Request<'_>) -> Result<Outcome> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            Ok(asking.game.outcome(at)?)
        })
    }

    /// Who wins each of the request's positions.
    pub fn outcomes(&mut self, request: &Request<'_>) -> Result<Vec<Outcome>> {
        self.ask(request, Purpose::default(), |asking| {
            let mut outcomes = Vec::new();
            for position in asking.starts()? {
                outcomes.push(asking.game.outcome(position)?);
                if outcomes.len().is_multiple_of(1 << 12) {
                    asking.game.options().check_limits()?;
                }
            }
            Ok(outcomes)
        })
    }

    /// The Grundy value of each of the request's positions.
    pub fn grundies(&mut self, request: &Request<'_>) -> Result<Vec<u64>> {
        self.ask(request, Purpose::default(), |asking| {
            asking.hold_to_grundy()?;
            let mut values = Vec::new();
            let mut memory = asking.game.options().reservation();
            let mut take = |verdict| memory.push(&mut values, grundy_of(verdict)?);
            if let (Given::Objects(objects), []) = (request.position, request.after) {
                let last = asking.game.verdicts_of(objects, &mut take)?;
                last.map_or(Ok(()), |last| asking.spot_check(last))?;
            } else {
                for position in asking.starts()? {
                    take(asking.game.verdict(position)?)?;
                }
            }
            Ok(values)
        })
    }

    /// `None` at the end of the game, at a chance node, and if the game has no objects.
    pub fn best_move(&mut self, request: &Request<'_>) -> Result<Option<MoveObject>> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            Ok(asking.game.analyse(at, Detail::BestMove)?.move_objects.pop())
        })
    }
}

pub(super) fn grundy_of(verdict: Verdict) -> optiplay_core::Result<u64> {
    let missing = || Error::Unsupported("this form of the game has no Grundy values".into());
    verdict.grundy().ok_or_else(missing)
}

/// In a partisan game, from the mover's outcome and the other side's.
fn outcome_class(
    game: &mut dyn AnyGame,
    at: Position,
    outcome: Outcome,
) -> Result<Option<OutcomeClass>> {
    let Some(side) = game.rules().side(at) else { return Ok(None) };
    let Some(turned) = game.rules_mut().with_side(at, side.opponent())? else { return Ok(None) };
    let other = game.outcome(turned)?;
    Ok(OutcomeClass::of(if side == Side::Left { [outcome, other] } else { [other, outcome] }))
}

pub(super) fn solution(
    game: &mut dyn AnyGame,
    start: Played,
    analysis: AnyAnalysis,
    detail: Detail,
) -> Result<Solution> {
    let misere_grundy = match (detail > Detail::Outcome).then(|| game.misere_grundy(start.position))
    {
        // The verdict stands where there is no such value, or no room to find it.
        None
        | Some(Err(
            Error::Cycle { .. } | Error::BrokenLaw(_) | Error::Memory { .. } | Error::TooLarge(_),
        )) => None,
        Some(found) => found?,
    };
    let class = match detail {
        Detail::Outcome => None,
        // A table holds only what play reaches from its start.
        _ if analysis.method == Method::Table => None,
        _ => outcome_class(game, start.position, analysis.verdict.outcome())?,
    };
    let mut weights = game.weights(start.position)?.into_iter().flatten();
    let moves = analysis.moves.into_iter().map(|mv| Move {
        name: mv.name,
        verdict: Fields(mv.verdict),
        exact: mv.exact.map(|exact| exact.to_string()),
        weight: weights.next().map(Figure::of_whole),
        best: mv.best,
    });
    let play = BestPlay {
        moves: moves.collect(),
        move_objects: analysis.move_objects,
        moves_complete: analysis.moves_complete,
        line: analysis.line,
        line_objects: analysis.line_objects,
        line_complete: analysis.line_complete,
        is_whole_wanted: detail == Detail::WholeLine,
    };
    Ok(Solution {
        position: game.show(start.position)?,
        proved: match detail {
            Detail::Outcome => Proved::Outcome { outcome: analysis.verdict.outcome() },
            _ => Proved::Verdict(Fields(analysis.verdict)),
        },
        side: game.rules().side(start.position),
        class,
        misere_grundy,
        exact: analysis.exact.map(|exact| exact.to_string()),
        totals: analysis.totals,
        has_final_score: analysis.has_final_score,
        banked: Some(start.banked).filter(|&banked| banked != [Points::ZERO; 2]),
        mover: start.mover.map(Seat::name),
        play: (detail > Detail::Verdict).then_some(play),
        solver: analysis.method.name(),
        objective: game.rules().objective(),
        picture: None,
        state: game.object(start.position)?,
    })
}
