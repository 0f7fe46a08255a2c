//! Going down: a block's positions are merged from the runs sent to it, and their moves make new
//! runs.

use crate::census::tiered::outbox::Outbox;
use crate::census::tiered::page::Page;
use crate::census::tiered::plan::{Block, Piece};
use crate::census::tiered::rules::{Child, Successors};
use crate::census::tiered::steps::Task;
use crate::census::tiered::words::{IndexSet, in_order};
use crate::limits::{Reservation, Result};

/// `sources` are the tier's runs, and the positions that earlier steps have found in it.
pub(super) fn find(block: &Block, sources: &[Page], task: &mut Task<'_>) -> Result<()> {
    let mut outbox = Outbox::new(task);
    for piece in &block.pieces {
        let mut memory = task.options.reservation();
        let pages = |are_runs| piece.among(sources).filter(move |page| page.is_run() == are_runs);
        let mut new = merge(piece, &mut pages(true), task, &mut memory)?;
        if task.rules.traits().is_cyclic {
            let known = merge(piece, &mut pages(false), task, &mut memory)?;
            new = close(piece, known, &new, &mut outbox, task)?;
        } else {
            let mut followed = 0;
            let mut successors = Successors::default();
            while followed < new.len() {
                followed = task.expand(piece, &new, followed, &mut successors)?;
                successors.outside().iter().try_for_each(|child| outbox.add(child.place))?;
                outbox.send_if_full(task)?;
            }
        }
        task.add_positions(piece.bucket, &new, &[])?;
    }
    outbox.send(task)
}

/// The indexes of the piece that any of the pages holds, in order.
fn merge(
    piece: &Piece,
    pages: &mut dyn Iterator<Item = &Page>,
    task: &Task<'_>,
    memory: &mut Reservation,
) -> Result<Vec<u64>> {
    let tidy = |indexes: &mut Vec<u64>| {
        // The stable sort is the one that makes use of sorted runs. It takes a copy.
        let _copy = task.options.reserve(size_of_val(&indexes[..]) as u64)?;
        indexes.sort();
        indexes.dedup();
        task.options.check_limits()
    };
    let mut indexes = Vec::new();
    let mut limit = task.most_positions();
    for page in pages {
        let run = page.read(task.workplace)?;
        let run = &run[run.partition_point(|index| index < piece.indexes.start())..];
        let run = &run[..run.partition_point(|index| index <= piece.indexes.end())];
        if indexes.capacity() - indexes.len() < run.len() {
            let more = run.len() + indexes.len() / 4;
            memory.make_room(&mut indexes, more)?;
        }
        indexes.extend_from_slice(run);
        if indexes.len() > limit {
            tidy(&mut indexes)?;
            limit = limit.max(indexes.len() * 3 / 2);
        }
    }
    tidy(&mut indexes)?;
    Ok(indexes)
}

/// Among cycles: `known`, whose moves have been followed, the `arrivals`, and all that those reach
/// within the piece. What does not fit is sent on, to this same tier.
fn close(
    piece: &Piece,
    mut positions: Vec<u64>,
    arrivals: &[u64],
    outbox: &mut Outbox,
    task: &mut Task<'_>,
) -> Result<Vec<u64>> {
    let mut seen = IndexSet::default();
    let mut memory = task.options.reservation();
    positions.iter().for_each(|&index| _ = seen.insert(index));
    let mut followed = positions.len();
    let mut successors = Successors::default();
    positions.extend(arrivals.iter().filter(|&&index| seen.insert(index)));
    let mut charged = 0;
    let most = positions.len() + task.most_positions();
    while followed < positions.len() {
        followed = task.expand(piece, &positions, followed, &mut successors)?;
        successors.outside().iter().try_for_each(|child| outbox.add(child.place))?;
        for &Child { place, .. } in successors.inside() {
            if positions.len() < most {
                positions.extend(seen.insert(place.index).then_some(place.index));
            } else if !seen.contains(place.index) {
                outbox.add(place)?;
            }
        }
        let bytes = seen.bytes() + 8 * positions.capacity() as u64;
        if bytes > charged {
            memory.grow(bytes - std::mem::replace(&mut charged, bytes))?;
        }
        outbox.send_if_full(task)?;
    }
    positions.clear();
    in_order(seen.into_words()).for_each(|index| positions.push(index));
    Ok(positions)
}
