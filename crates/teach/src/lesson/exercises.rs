//! Positions to ask a student about. The page makes the questions on cells from the table.

use itertools::Itertools;
use optiplay_core::Result;
use optiplay_core::erased::Position;
use serde::Serialize;

use super::COPIES;
use super::node::{BUTTONS, Node};
use super::table::small_table;
use super::why::Argument;
use crate::explain::by_moves;
use crate::subject::{Json, Study, Subject};

/// How many questions of each kind.
const EACH: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Exercises {
    who_wins: Vec<Exercise>,
    find_the_move: Vec<Exercise>,
}

#[derive(Serialize)]
struct Exercise {
    node: Node,
    reason: Argument,
}

/// They come from the table, the easiest first, and end with the start itself.
pub(super) fn part(subject: &mut Subject<'_>, start: Position) -> Result<Json> {
    let cells = small_table(subject, start)?.map_or_else(Vec::new, |(_, it)| it.cells);
    let mut candidates = Vec::new();
    for at in cells.iter().map(|cell| cell.2).filter(|&at| at != start).chain([start]) {
        let study = subject.study(at)?;
        if study.best().is_some() {
            candidates.push((at, study));
        }
    }

    let with_a_mistake = candidates.iter().filter(|(_, study)| can_go_wrong(study));
    let find_the_move = spread(&with_a_mistake.map(|it| it.0).collect_vec(), EACH);
    // Most positions are won, so each outcome gets its turn: guessing must not pay.
    let outcomes = candidates.iter().map(|(at, study)| (study.verdict.outcome(), *at));
    let by_outcome = outcomes.into_group_map();
    let each = EACH.div_ceil(by_outcome.len().max(1));
    let chosen = by_outcome.values().flat_map(|group| spread(group, each)).collect_vec();
    // A lone player has nobody to be ahead of.
    let rules = subject.game.rules();
    let has_winner = !rules.objective().is_alone() || !(rules.is_scored() || rules.has_chance());
    let who_wins = candidates.iter().map(|it| it.0).filter(|at| has_winner && chosen.contains(at));

    let mut exercise = |at| {
        let reason = by_moves(subject, at)?;
        Ok(Exercise { node: Node::solved(subject, at)?, reason: Argument::of(subject, reason)? })
    };
    let who_wins = who_wins.map(&mut exercise).collect::<Result<_>>()?;
    let find_the_move = find_the_move.into_iter().map(exercise).collect::<Result<_>>()?;
    subject.json(&Exercises { who_wins, find_the_move }, COPIES)
}

/// Whether some move does worse than another, and not merely takes longer.
fn can_go_wrong(study: &Study) -> bool {
    match study.verdict.expectation() {
        // A list that is cut ends with the best move, which gives it away.
        _ if !study.complete || study.choices.len() > BUTTONS => false,
        Some(_) => study.some(BUTTONS).any(|choice| !choice.best),
        None => {
            !study.some(BUTTONS).map(|it| (it.verdict.outcome(), it.verdict.score())).all_equal()
        }
    }
}

/// Up to `count` of the positions, evenly apart and with the last among them.
fn spread(positions: &[Position], count: usize) -> Vec<Position> {
    let ends = (1..=count).map(|part| (part * positions.len()).div_ceil(count));
    ends.dedup().filter_map(|end| positions[..end].last().copied()).collect()
}
