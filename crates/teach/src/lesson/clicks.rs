//! Making every click that a person would try settle on the move that they mean.

use optiplay_core::Result;
use optiplay_core::erased::{Figure, Position};
use rustc_hash::FxHashMap;

use super::node::Move;
use crate::subject::Subject;

/// Where moves knock counters out of a row, a game lists only one of two that are mirror images.
pub(super) fn add_mirrors(subject: &Subject<'_>, at: Position, moves: &mut [Move]) -> Result<()> {
    let Some(old) = heaps(subject, at)? else { return Ok(()) };
    let total = |heaps: &[u64]| heaps.iter().copied().map(i128::from).sum::<i128>();
    let mut mirrors = Vec::new();
    for mv in moves.iter() {
        let new = heaps(subject, mv.step.to)?.unwrap_or_default();
        let taken = total(&old) - total(&new);
        let Some(&(heap, first)) = mv.cells.first() else { return Ok(()) };
        // A cut that takes nothing is made at the counter after it.
        let count = mv.cells.len();
        let is_run = mv.cells.iter().copied().eq((first..).take(count).map(|it| (heap, it)));
        let size = old.get(heap).copied().map_or(0, i128::from);
        let start = usize::try_from(size - first as i128 - taken);
        match start {
            Ok(start) if is_run && taken.max(1) == count as i128 => {
                mirrors.push(Vec::from_iter((start..).take(count).map(|it| (heap, it))));
            }
            _ => return Ok(()),
        }
    }
    // In a game such as Nim the other end may be a move of its own.
    for (at, mirror) in mirrors.into_iter().enumerate() {
        if moves.iter().all(|mv| mv.cells != mirror) {
            moves[at].mirror = mirror;
        }
    }
    Ok(())
}

/// The last pile of a row can be taken from the left or from the right, but is one click.
pub(super) fn mark_twins(subject: &Subject<'_>, moves: &mut [Move]) -> Result<()> {
    let mut first_steps = FxHashMap::default();
    for mv in moves.iter_mut().filter(|mv| !mv.cells.is_empty()) {
        let step = mv.step;
        let Some(first) = first_steps.get(&mv.cells) else {
            first_steps.insert(mv.cells.clone(), step);
            continue;
        };
        mv.twin = (first.points(), first.again) == (step.points(), step.again)
            && subject.game.picture(first.to)? == subject.game.picture(step.to)?;
    }
    Ok(())
}

fn heaps(subject: &Subject<'_>, at: Position) -> Result<Option<Vec<u64>>> {
    Ok(match subject.game.picture(at)?.map(|picture| picture.figure) {
        Some(Figure::Heaps(heaps)) => Some(heaps),
        _ => None,
    })
}
