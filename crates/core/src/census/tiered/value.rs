//! Coming up: each position of a block takes the value of its best move.

use crate::census::tiered::cycles::Cycles;
use crate::census::tiered::lookup::{Lookups, Valued};
use crate::census::tiered::page::{ENDLESS, Page};
use crate::census::tiered::plan::{Block, Piece};
use crate::census::tiered::rules::Successors;
use crate::census::tiered::steps::Task;
use crate::limits::Result;
use crate::rules::{NO_UTILITY, Outcome, Score, Utility, back_up};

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
        let mut indexes = Vec::with_capacity(count);
        let mut earlier = Vec::new();
        for page in piece.among(sources) {
            let (more, utilities) = page.read_valued(task.workplace, traits.is_score)?;
            memory.grow_by::<Utility>(2 * utilities.len() as u64)?;
            indexes.extend(more);
            earlier.extend(utilities);
        }
        let utilities = match traits.is_cyclic {
            false => without_cycles(piece, &indexes, valued, task)?,
            true => among_cycles(piece, &indexes, valued, task)?,
        };
        for &utility in &utilities {
            let outcome =
                if utility == ENDLESS { Outcome::Draw } else { Outcome::of_sign(utility) };
            task.report.counts[outcome as usize] += 1;
        }
        task.report.has_changed |= utilities != earlier;
        task.add_positions(piece.bucket, &indexes, &utilities)?;
    }
    Ok(())
}

fn without_cycles(
    piece: &Piece,
    indexes: &[u64],
    valued: &Valued,
    task: &Task<'_>,
) -> Result<Vec<Utility>> {
    let is_score = task.rules.traits().is_score;
    let mut best = vec![NO_UTILITY; indexes.len()];
    let mut successors = Successors::default();
    let mut lookups = Lookups::new(valued, task);
    let mut followed = 0;
    while followed < indexes.len() {
        followed = task.expand(piece, indexes, followed, &mut successors)?;
        successors.ends.iter().for_each(|&(parent, utility)| best[parent] = utility);
        successors.outside().iter().try_for_each(|child| lookups.ask(child))?;
        if lookups.is_full(task.room * 3 / 5) || followed == indexes.len() {
            lookups.answer(task, |parent, edge, utility| {
                let worth = if is_score {
                    back_up::<Score>(edge, utility)
                } else {
                    back_up::<Outcome>(edge, utility)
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
) -> Result<Vec<Utility>> {
    let traits = task.rules.traits();
    let mut cycles = Cycles::new(indexes, task)?;
    let mut successors = Successors::default();
    let mut lookups = Lookups::new(valued, task);
    let mut followed = 0;
    while followed < indexes.len() {
        followed = task.expand(piece, indexes, followed, &mut successors)?;
        successors.ends.iter().for_each(|&(parent, utility)| cycles.end(parent, utility));
        let left_over = cycles.add_moves(successors.inside())?;
        for child in successors.outside().iter().chain(left_over) {
            let bucket = child.place.bucket;
            let crosses = traits.tier_of(bucket) == traits.tier_of(piece.bucket);
            task.report.has_crossed |= crosses;
            if crosses && valued.pages_of(bucket).is_empty() {
                cycles.exit(child.parent as usize, child.edge, ENDLESS);
            } else {
                lookups.ask(child)?;
            }
        }
        if lookups.is_full(task.room / 5) || followed == indexes.len() {
            lookups.answer(task, |parent, edge, utility| {
                cycles.exit(parent, edge, utility);
                Ok(())
            })?;
        }
    }
    cycles.solve()
}
