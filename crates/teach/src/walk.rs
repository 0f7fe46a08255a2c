//! Walks over the game graph that several views share.

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::{Progress, Reservation, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::subject::{Choice, Subject};

/// All positions reachable from a start.
pub(crate) struct Reachable {
    /// Each after those that it leads to, cycles apart.
    pub(crate) order: Vec<Position>,
    pub(crate) successors: FxHashMap<Position, Vec<Position>>,
    pub(crate) cyclic: bool,
    memory: Reservation,
}

/// `None` if there are more than `most` positions, or more than `most_moves` moves between them.
pub(crate) fn reachable(
    game: &mut dyn AnyGame,
    start: Position,
    most: usize,
    mut most_moves: usize,
) -> Result<Option<Reachable>> {
    let memory = game.options().reservation();
    let mut found =
        Reachable { order: Vec::new(), successors: FxHashMap::default(), cyclic: false, memory };
    let mut on_path = FxHashSet::default();
    let mut stack = vec![(start, false)];
    while let Some((id, expanded)) = stack.pop() {
        if expanded {
            on_path.remove(&id);
            found.order.push(id);
        } else if !found.successors.contains_key(&id) {
            game.options().checkpoint(Progress::new(found.successors.len() as u64, "positions"))?;
            let steps = game.steps(id, most_moves.min(most) + 1)?;
            let successors = steps.iter().map(|step| step.to).collect_vec();
            // Its entry here and in what is made of this, and its moves here and on the stack.
            found.memory.grow(160 + 16 * successors.len() as u64)?;
            if found.successors.len() == most || successors.len() > most_moves.min(most) {
                return Ok(None);
            }
            most_moves -= successors.len();
            on_path.insert(id);
            found.cyclic |= successors.iter().any(|next| on_path.contains(next));
            stack.push((id, true));
            stack.extend(successors.iter().rev().map(|&next| (next, false)));
            found.successors.insert(id, successors);
        }
    }
    Ok(Some(found))
}

/// Best play from a start.
pub(crate) struct Line {
    pub(crate) choices: Vec<Choice>,
    /// If it comes back to a position, how many moves are played before the cycle begins.
    pub(crate) cycle_from: Option<usize>,
    pub(crate) finished: bool,
}

pub(crate) fn best_line(subject: &mut Subject<'_>, start: Position, most: usize) -> Result<Line> {
    let mut line = Line { choices: Vec::new(), cycle_from: None, finished: false };
    let mut visited = FxHashMap::from_iter([(start, 0)]);
    let mut id = start;
    while line.cycle_from.is_none() {
        let study = subject.study(id)?;
        line.finished = study.choices.is_empty();
        let Some(best) = study.best().filter(|_| line.choices.len() < most) else { break };
        line.choices.push(best.clone());
        id = best.step.to;
        line.cycle_from = visited.insert(id, line.choices.len());
    }
    Ok(line)
}
