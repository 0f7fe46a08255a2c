//! The values of moves that leave a block. Questions wait by page, so that each page is read once.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::census::tiered::changed_rules;
use crate::census::tiered::page::Page;
use crate::census::tiered::rules::{Child, Place};
use crate::census::tiered::steps::Task;
use crate::limits::{Reservation, Result};
use crate::rules::{Edge, Utility};
use crate::storage::Workplace;

/// The valued pages of each bucket, in order.
#[derive(Default)]
pub(super) struct Valued(BTreeMap<u64, Vec<Page>>);

impl Valued {
    /// `pages` are all those of their buckets, in order.
    pub(super) fn replace(&mut self, pages: &[Page]) {
        let buckets = pages.chunk_by(|a, b| a.bucket == b.bucket);
        self.0.extend(buckets.map(|pages| (pages[0].bucket, pages.to_vec())));
    }

    pub(super) fn pages_of(&self, bucket: u64) -> &[Page] {
        self.0.get(&bucket).map_or(&[], Vec::as_slice)
    }

    /// The utility of one position, if it was found.
    pub(super) fn utility(
        &self,
        Place { bucket, index }: Place,
        workplace: &Workplace,
        is_score: bool,
    ) -> Result<Option<Utility>> {
        let page = self.pages_of(bucket).iter().rfind(|page| page.first <= index);
        let Some(page) = page else { return Ok(None) };
        let (indexes, utilities) = page.read_valued(workplace, is_score)?;
        Ok(indexes.binary_search(&index).ok().map(|at| utilities[at]))
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = &Page> {
        self.0.values().flatten()
    }
}

struct Lookup {
    index: u64,
    parent: u32,
    /// A place in the list of edges, which mostly are alike, times [`FINGERS`], and the move's
    /// finger.
    edge_and_finger: u32,
}

/// Neighbouring positions have neighbouring children. So the search for a position's first move
/// starts where that for the last position's ended, and so on for this many moves.
const FINGERS: usize = 16;

/// The lookups about one bucket.
struct Queues<'a> {
    bucket: u64,
    pages: &'a [Page],
    by_page: Vec<Vec<Lookup>>,
}

pub(super) struct Lookups<'a> {
    valued: &'a Valued,
    buckets: Vec<Queues<'a>>,
    places: FxHashMap<u64, usize>,
    /// A place in `buckets`, and a page there.
    fingers: [(usize, usize); FINGERS],
    edges: Vec<Edge>,
    count: usize,
    memory: Reservation,
}

impl<'a> Lookups<'a> {
    pub(super) fn new(valued: &'a Valued, task: &Task<'_>) -> Self {
        Self {
            valued,
            buckets: Vec::new(),
            places: FxHashMap::default(),
            fingers: [(0, 0); FINGERS],
            edges: Vec::new(),
            count: 0,
            memory: task.options.reservation(),
        }
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, child: &Child) -> Result<()> {
        let index = child.place.index;
        let finger = child.number as usize % FINGERS;
        if self.buckets.get(self.fingers[finger].0).is_none_or(|it| it.bucket != child.place.bucket)
        {
            self.fingers[finger] = (self.open(child.place.bucket)?, 0);
        }
        let (bucket, page) = &mut self.fingers[finger];
        let Queues { pages, by_page, .. } = &mut self.buckets[*bucket];
        if !pages.get(*page).is_some_and(|page| (page.first..=page.last).contains(&index)) {
            *page = pages.partition_point(|page| page.last < index);
        }
        if self.edges.last() != Some(&child.edge) {
            self.memory.push(&mut self.edges, child.edge)?;
        }
        self.count += 1;
        let edge_and_finger = ((self.edges.len() - 1) * FINGERS + finger) as u32;
        let lookup = Lookup { index, parent: child.parent, edge_and_finger };
        self.memory.push(by_page.get_mut(*page).ok_or_else(changed_rules)?, lookup)
    }

    fn open(&mut self, bucket: u64) -> Result<usize> {
        if let Some(&place) = self.places.get(&bucket) {
            return Ok(place);
        }
        let pages = self.valued.pages_of(bucket);
        self.memory.grow_by::<Vec<Lookup>>(pages.len() as u64 + 4)?;
        self.places.insert(bucket, self.buckets.len());
        self.buckets.push(Queues {
            bucket,
            pages,
            by_page: pages.iter().map(|_| Vec::new()).collect(),
        });
        Ok(self.buckets.len() - 1)
    }

    pub(super) fn is_full(&self, room: usize) -> bool {
        // A queue has up to half as much again to spare.
        (self.count + self.edges.len()) * size_of::<Lookup>() * 3 / 2 > room.min(1 << 31)
    }

    /// Gives `take` the parent, the edge and the child's utility of each lookup so far.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        task: &Task<'_>,
        mut take: impl FnMut(usize, Edge, Utility) -> Result<()>,
    ) -> Result<()> {
        let asked = std::mem::replace(self, Self::new(self.valued, task));
        let queues = asked.buckets.into_iter().flat_map(|it| it.pages.iter().zip(it.by_page));
        for (page, lookups) in queues.filter(|(_, lookups)| !lookups.is_empty()) {
            task.options.check_limits()?;
            let (indexes, utilities) =
                page.read_valued(task.workplace, task.rules.traits().is_score)?;
            let mut fingers = [0; FINGERS];
            for Lookup { index, parent, edge_and_finger } in lookups {
                let edge = edge_and_finger as usize / FINGERS;
                let finger = edge_and_finger as usize % FINGERS;
                let place =
                    search_from(&indexes, fingers[finger], index).ok_or_else(changed_rules)?;
                fingers[finger] = place;
                take(parent as usize, asked.edges[edge], utilities[place])?;
            }
        }
        Ok(())
    }
}

/// The place of `index`, which is likely to lie a little after `finger`.
#[inline(always)]
fn search_from(indexes: &[u64], finger: usize, index: u64) -> Option<usize> {
    let within = |reach: usize| {
        indexes
            .get(finger..finger + reach)
            .filter(|near| (near[0]..=near[reach - 1]).contains(&index))
    };
    let place = if let Some(near) = within(8) {
        finger + near.iter().filter(|&&other| other < index).count()
    } else if let Some(near) = within(128) {
        finger + near.partition_point(|&other| other < index)
    } else {
        indexes.partition_point(|&other| other < index)
    };
    (indexes.get(place) == Some(&index)).then_some(place)
}
