//! Coming up: each position of a block takes the value of its best move.

use crate::census::tiered::cycles::Cycles;
use crate::census::tiered::lookup::{Lookups, Valued};
use crate::census::tiered::page::{ENDLESS, Page};
use crate::census::tiered::plan::{Block, Piece};
use crate::census::tiered::rules::Brood;
use crate::census::tiered::steps::Task;
use crate::limits::error::Result;
use crate::rules::step::Edge;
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
    let (mut best, mut brood) = (Vec::with_capacity(indexes.len()), Brood::default());
    let mut lookups = Lookups::new(valued, task);
    for parents in indexes.chunks(Brood::PARENTS) {
        task.rules.expand(piece.pocket, parents, &mut brood)?;
        for (children, end) in brood.families() {
            for (number, child) in children.iter().enumerate() {
                lookups.ask(best.len(), number, child)?;
            }
            best.push(end);
        }
        if lookups.is_full(task.room * 3 / 5) || best.len() == indexes.len() {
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
    let (mut lookups, mut parent) = (Lookups::new(valued, task), 0);
    for parents in indexes.chunks(Brood::PARENTS) {
        task.rules.expand(piece.pocket, parents, &mut brood)?;
        for (children, end) in brood.families() {
            if end != NO_RANK {
                cycles.end(parent, end);
            }
            for (number, child) in children.iter().enumerate() {
                let pocket = child.place.pocket;
                let is_inside =
                    pocket == piece.pocket && piece.indexes.contains(&child.place.index);
                if is_inside && cycles.add_move(parent, child)? {
                    continue;
                }
                let crosses = traits.tier_of(pocket) == traits.tier_of(piece.pocket);
                task.report.has_crossed |= crosses;
                if crosses && valued.pages_of(pocket).is_empty() {
                    cycles.exit(parent, Edge { gain: 0, again: false }, ENDLESS);
                } else {
                    lookups.ask(parent, number, child)?;
                }
            }
            parent += 1;
        }
        if lookups.is_full(task.room / 5) || parent == indexes.len() {
            lookups.answer(task, |parent, edge, rank| {
                cycles.exit(parent, edge, rank);
                Ok(())
            })?;
        }
    }
    cycles.solve()
}
