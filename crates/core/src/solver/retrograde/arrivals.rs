//! The moves of a graph at four bytes each, turned round so that they can be followed backwards.
//!
//! Moves come in order of the node that they leave, and are wanted by the node that they reach.
//! Sorting them all at once would need a second copy. So they are dealt into 64 stripes by the low
//! bits of the node reached, and each stripe is sorted on its own.

use std::sync::Mutex;

use crate::limits::{Error, Options, Reservation, Result, locked};
use crate::storage::{prefer_huge_pages, prefetch};

const STRIPES: usize = 64;

/// The bit of an [`Arrival`] that is not its node.
const AGAIN: u32 = 1 << 31;
pub(super) const MOST_NODES: usize = AGAIN as usize;

/// A move, seen from the node that it reaches.
#[derive(Clone, Copy)]
pub(super) struct Arrival(u32);

impl Arrival {
    pub(super) fn origin(self) -> u32 {
        self.0 & !AGAIN
    }

    pub(super) fn is_extra_turn(self) -> bool {
        self.0 & AGAIN != 0
    }
}

/// The moves into the nodes `64 * row + n`, for one `n`.
struct Stripe {
    /// Until it is sorted, a word is `row << 7 | again << 6 | gap`, where `gap` is how far the
    /// move's origin lies past that of the word before. Afterwards a word is an [`Arrival`].
    words: Vec<u32>,
    last_origin: u32,
    /// Once it is sorted, where the arrivals of each row begin.
    starts: Vec<u32>,
    memory: Reservation,
}

/// A word with this gap holds no move. It only bridges a gap that is too long for one word.
const BRIDGE: u32 = 63;

impl Stripe {
    fn add(&mut self, origin: u32, row: u32, again: bool) -> Result<()> {
        // An allocator may put a vector's spare room on pages that are in use already.
        if self.words.len() == self.words.capacity() && self.words.len() >= 1 << 18 {
            let more = self.words.len() / 8;
            self.memory.make_room(&mut self.words, more)?;
        }
        let mut gap = origin - std::mem::replace(&mut self.last_origin, origin);
        while gap >= BRIDGE {
            self.memory.push(&mut self.words, BRIDGE)?;
            gap -= BRIDGE;
        }
        self.memory.push(&mut self.words, row << 7 | u32::from(again) << 6 | gap)
    }

    /// Each move's row, and its arrival there.
    fn unsorted(&self) -> impl Iterator<Item = (usize, Arrival)> {
        let mut origin = 0;
        self.words.iter().filter_map(move |word| {
            let row = word >> 7;
            let again = word >> 6 & 1;
            let gap = word & BRIDGE;
            origin += gap;
            (gap != BRIDGE).then_some((row as usize, Arrival(origin | (again * AGAIN))))
        })
    }

    /// A counting sort by row.
    fn sort(&mut self, rows: usize, options: &Options) -> Result<()> {
        if u32::try_from(self.words.len()).is_err() {
            return Err(Error::TooLarge("retrograde analysis cannot store so many moves".into()));
        }
        let mut starts = self.memory.filled(0, rows as u64 + 1)?;
        prefer_huge_pages(&starts);
        self.unsorted().for_each(|(row, _)| starts[row] += 1);
        for row in 1..=rows {
            starts[row] += starts[row - 1];
        }
        options.check_limits()?;
        // Each row fills from its end, which leaves `starts` at the beginnings.
        let mut memory = options.reservation();
        let mut sorted = memory.filled(0, starts[rows].into())?;
        prefer_huge_pages(&sorted);
        for (row, Arrival(word)) in self.unsorted() {
            starts[row] -= 1;
            sorted[starts[row] as usize] = word;
        }
        self.memory.shrink(size_of::<u32>() as u64 * self.words.capacity() as u64);
        self.memory.absorb(memory);
        (self.words, self.starts) = (sorted, starts);
        Ok(())
    }
}

pub(super) struct Arrivals {
    stripes: Vec<Stripe>,
}

impl Arrivals {
    pub(super) fn new(options: &Options) -> Self {
        let stripe = |_| {
            let memory = options.reservation();
            Stripe { words: Vec::new(), last_origin: 0, starts: Vec::new(), memory }
        };
        Self { stripes: (0..STRIPES).map(stripe).collect() }
    }

    /// Moves must be added in rising order of `from`.
    pub(super) fn add(&mut self, from: u32, to: u32, again: bool) -> Result<()> {
        self.stripes[to as usize % STRIPES].add(from, to / STRIPES as u32, again)
    }

    /// Call it once, after the last move is added.
    pub(super) fn sort(&mut self, nodes: usize, options: &Options) -> Result<()> {
        let rows = nodes.div_ceil(STRIPES);
        let stripes = Mutex::new(self.stripes.iter_mut().take(nodes));
        let next = || locked(&stripes).next();
        // Each stripe at work needs a second copy of its moves.
        let threads = if nodes as u64 > options.round() { options.threads().min(8) } else { 1 };
        options.share_out(threads, &|_| {
            std::iter::from_fn(next).try_for_each(|stripe| stripe.sort(rows, options))
        })
    }

    /// The moves that reach a node.
    pub(super) fn at(&self, node: u32) -> impl Iterator<Item = Arrival> {
        self.words(node).iter().map(|&word| Arrival(word))
    }

    /// Starts the loads that [`at`](Arrivals::at) needs for these nodes.
    pub(super) fn prefetch(&self, nodes: &[u32]) {
        for &node in nodes {
            prefetch(&self.stripes[node as usize % STRIPES].starts[node as usize / STRIPES]);
        }
        nodes.iter().filter_map(|&node| self.words(node).first()).for_each(prefetch);
    }

    fn words(&self, node: u32) -> &[u32] {
        let stripe = &self.stripes[node as usize % STRIPES];
        let row = node as usize / STRIPES;
        &stripe.words[stripe.starts[row] as usize..stripe.starts[row + 1] as usize]
    }
}
