//! Coming up: each position of a block takes the value of its best move.

use crate::census::tiered::cycles::Cycles;
use crate::census::tiered::lookup::{Lookups, Valued};
use crate::census::tiered::page::{ENDLESS, Page};
use crate::census::tiered::plan::{Block, Piece};
use crate::census::tiered::rules::Brood;
use crate::census::tiered::steps::Task;
use crate::limits::error::Result;
use crate::rules::value::{NO_RANK, Outcome, Rank, Score, back_up};

/// `sources` are the tier's positions: as they were found, or as the step before has valued them.
pub(super) fn value(
    block: &Block,
    sources: &[Page],
    valued: &Valued,
    task: &mut Task<'_>,
) -> Result<()> {
    let traits = task.rules.traits();
    for piece in &block.pieces {
        let count: usize = piece.among(sources).map(|page| page.count as usize).sum();
        let mut memory = task.options.reserve(16 * count as u64)?;
        let (mut indexes, mut earlier) = (Vec::with_capacity(count), Vec::new());
        for page in piece.among(sources) {
            let (more, ranks) = page.read_valued(task.workplace, traits.is_score)?;
            memory.grow_by::<Rank>(2 * ranks.len() as u64)?;
            indexes.extend(more);
            earlier.extend(ranks);
        }
        let ranks = match traits.is_cyclic {
            false => without_cycles(piece, &indexes, valued, task)?,
            true => among_cycles(piece, &indexes, valued, task)?,
        };
        for &rank in &ranks {
            let outcome = if rank == ENDLESS { Outcome::Draw } else { Outcome::of_sign(rank) };
            task.report.counts[outcome as usize] += 1;
        }
        task.report.has_changed |= ranks != earlier;
        task.add_positions(piece.pocket, &indexes, &ranks)?;
    }
    Ok(())
}

fn without_cycles(
    piece: &Piece,
    indexes: &[u64],
    valued: &Valued,
    task: &Task<'_>,
) -> Result<Vec<Rank>> {
    let is_score = task.rules.traits().is_score;
    let (mut best, mut brood) = (vec![NO_RANK; indexes.len()], Brood::default());
    let (mut lookups, mut followed) = (Lookups::new(valued, task), 0);
    while followed < indexes.len() {
        followed = task.expand(piece, indexes, followed, &mut brood)?;
        brood.ends.iter().for_each(|&(parent, rank)| best[parent] = rank);
        brood.outside().iter().try_for_each(|child| lookups.ask(child))?;
        if lookups.is_full(task.room * 3 / 5) || followed == indexes.len() {
            lookups.answer(task, |parent, edge, rank| {
                let worth = if is_score {
                    back_up::<Score>(edge, rank)
                } else {
                    back_up::<Outcome>(edge, rank)
                };
                best[parent] = worth?.max(best[parent]);
                Ok(())
            })?;
        }
    }
    Ok(best)
}

/// A move to another piece of the tier has the value that the step before gave it, and at first
/// counts as endless. From step to step a win or loss can only appear or get quicker, so the values
/// settle, and on the true ones.
fn among_cycles(
    piece: &Piece,
    indexes: &[u64],
    valued: &Valued,
    task: &mut Task<'_>,
) -> Result<Vec<Rank>> {
    let traits = task.rules.traits();
    let (mut cycles, mut brood) = (Cycles::new(indexes, task)?, Brood::default());
    let (mut lookups, mut followed) = (Lookups::new(valued, task), 0);
    while followed < indexes.len() {
        followed = task.expand(piece, indexes, followed, &mut brood)?;
        brood.ends.iter().for_each(|&(parent, rank)| cycles.end(parent, rank));
        let left_over = cycles.add_moves(brood.inside())?;
        for child in brood.outside().iter().chain(left_over) {
            let pocket = child.place.pocket;
            let crosses = traits.tier_of(pocket) == traits.tier_of(piece.pocket);
            task.report.has_crossed |= crosses;
            if crosses && valued.pages_of(pocket).is_empty() {
                cycles.exit(child.parent as usize, child.edge, ENDLESS);
            } else {
                lookups.ask(child)?;
            }
        }
        if lookups.is_full(task.room / 5) || followed == indexes.len() {
            lookups.answer(task, |parent, edge, rank| {
                cycles.exit(parent, edge, rank);
                Ok(())
            })?;
        }
    }
    cycles.solve()
}
