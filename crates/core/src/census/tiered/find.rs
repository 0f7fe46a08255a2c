//! Going down: a block's positions are merged from the runs sent to it, and their moves make new runs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::census::tiered::page::Page;
use crate::census::tiered::plan::{Block, Piece};
use crate::census::tiered::rules::{Brood, Place};
use crate::census::tiered::steps::Task;
use crate::limits::error::Result;
use crate::limits::memory::Reservation;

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
            let mut brood = Brood::default();
            for parents in new.chunks(Brood::PARENTS) {
                task.rules.expand(piece.pocket, parents, &mut brood)?;
                brood.children().iter().try_for_each(|child| outbox.add(child.place))?;
                outbox.send_if_full(task)?;
            }
        }
        task.add_positions(piece.pocket, &new, &[])?;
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
    let (mut indexes, mut limit) = (Vec::new(), task.most_positions());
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
    /// A position in the list and in the set, each of which may have just doubled.
    const BYTES: u64 = 48;
    let mut memory = task.options.reserve(BYTES * (positions.len() + arrivals.len()) as u64)?;
    let mut seen =
        FxHashSet::with_capacity_and_hasher(positions.len() + arrivals.len(), Default::default());
    seen.extend(&positions);
    let (mut followed, mut brood) = (positions.len(), Brood::default());
    positions.extend(arrivals.iter().filter(|&&index| seen.insert(index)));
    let (mut charged, most) = (positions.len(), positions.len() + task.most_positions());
    while followed < positions.len() {
        let parents = &positions[followed..positions.len().min(followed + Brood::PARENTS)];
        task.rules.expand(piece.pocket, parents, &mut brood)?;
        followed += parents.len();
        for &place in brood.children().iter().map(|child| &child.place) {
            if place.pocket != piece.pocket || !piece.indexes.contains(&place.index) {
                outbox.add(place)?;
            } else if positions.len() < most {
                positions.extend(seen.insert(place.index).then_some(place.index));
            } else if !seen.contains(&place.index) {
                outbox.add(place)?;
            }
        }
        memory.grow(
            BYTES * (positions.len() - std::mem::replace(&mut charged, positions.len())) as u64,
        )?;
        outbox.send_if_full(task)?;
    }
    positions.sort_unstable();
    Ok(positions)
}

/// The positions that a block's moves have reached, by pocket, until there are enough for runs.
struct Outbox {
    pockets: Vec<(u64, Vec<u64>)>,
    places: FxHashMap<u64, usize>,
    /// The place in `pockets` that was used last.
    last: usize,
    count: usize,
    calls: usize,
    memory: Reservation,
}

impl Outbox {
    fn new(task: &Task<'_>) -> Self {
        let (pockets, places, memory) =
            (Vec::new(), FxHashMap::default(), task.options.reservation());
        Self { pockets, places, last: 0, count: 0, calls: 0, memory }
    }

    #[inline(always)]
    fn add(&mut self, Place { pocket, index }: Place) -> Result<()> {
        if self.pockets.get(self.last).is_none_or(|last| last.0 != pocket) {
            self.last = *self.places.entry(pocket).or_insert_with(|| {
                self.pockets.push((pocket, Vec::new()));
                self.pockets.len() - 1
            });
        }
        self.count += 1;
        self.memory.push(&mut self.pockets[self.last].1, index)
    }

    fn send_if_full(&mut self, task: &mut Task<'_>) -> Result<()> {
        self.calls += 1;
        if self.calls.is_multiple_of(64) {
            task.options.check_limits()?;
        }
        if self.count * 32 > task.room { self.send(task) } else { Ok(()) }
    }

    fn send(&mut self, task: &mut Task<'_>) -> Result<()> {
        let full = std::mem::replace(self, Self::new(task));
        for (pocket, mut indexes) in full.pockets {
            indexes.sort_unstable();
            indexes.dedup();
            task.add_run(pocket, &indexes)?;
        }
        task.write_runs()
    }
}
