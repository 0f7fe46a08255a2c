//! Retrograde analysis on a graph of numbered nodes. It never sees a state, so it is compiled once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use smallvec::SmallVec;

use crate::limits::{Error, Options, Progress, Reservation, Result, locked};
use crate::rules::{Outcome, Utility, Verdict};
use crate::solver::retrograde::arrivals::{Arrivals, MOST_NODES};
use crate::storage::{prefer_huge_pages, prefetch};

/// What is known of a node: `DECIDED + 2 * remoteness + (1 if won)`, or else how many of its moves
/// are still open. With none open it is a tie. If some stay open, it is an endless draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(u32);

impl Label {
    const TIE: Self = Self(0);
    const DECIDED: u32 = 1 << 31;
    const MOST_PLIES: u32 = Self::DECIDED / 2 - 1;

    fn decided(won: bool, plies: u32) -> Self {
        Self(Self::DECIDED + 2 * plies + u32::from(won))
    }

    pub(super) fn of_end(utility: Utility) -> Self {
        match Outcome::of_sign(utility) {
            Outcome::Draw => Self::TIE,
            outcome => Self::decided(outcome == Outcome::Win, 0),
        }
    }

    /// Whether the node is won, and in how many plies it ends.
    fn result(self) -> Option<(bool, u32)> {
        self.0.checked_sub(Self::DECIDED).map(|code| (code % 2 == 1, code / 2))
    }

    fn is_open(self) -> bool {
        self != Self::TIE && self.result().is_none()
    }

    pub(super) fn verdict(self) -> Verdict {
        match self.result() {
            Some((true, plies)) => Verdict::win_in(plies.into()),
            Some((false, plies)) => Verdict::loss_in(plies.into()),
            None if self == Self::TIE => Verdict::TIE,
            None => Verdict::ENDLESS,
        }
    }

    /// The label of an open node once one more of its moves is known to lead to `next`.
    fn after_move(self, next: Self, again: bool) -> Self {
        match next.result() {
            Some((won, plies)) if won == again => Self::decided(true, plies + 1),
            Some((_, plies)) if self.0 == 1 => Self::decided(false, plies + 1),
            _ => Self(self.0 - 1),
        }
    }
}

fn too_large() -> Error {
    Error::TooLarge("retrograde analysis stores fewer than 2^31 states, and 2^30 plies".into())
}

/// The next few nodes of a graph, with their moves.
pub(super) struct Expansion {
    /// Each node's label, and how many of `moves` are its own.
    nodes: Vec<(Label, u32)>,
    /// The node reached, and whether the same player moves there.
    moves: Vec<(u32, bool)>,
    memory: Reservation,
}

impl Expansion {
    pub(super) fn new(options: &Options) -> Self {
        Self { nodes: Vec::new(), moves: Vec::new(), memory: options.reservation() }
    }

    /// Returns the move's place, for [`set_target`](Expansion::set_target).
    #[inline]
    pub(super) fn add_move(&mut self, again: bool) -> Result<usize> {
        self.memory.push(&mut self.moves, (0, again)).map(|()| self.moves.len() - 1)
    }

    #[inline]
    pub(super) fn set_target(&mut self, mv: usize, node: u32) {
        self.moves[mv].0 = node;
    }

    /// Adds the node that has the last `moves` moves, or else a `known` label.
    pub(super) fn add_node(&mut self, known: Option<Label>, moves: usize) -> Result<()> {
        if moves >= MOST_NODES {
            return Err(too_large());
        }
        let open = if moves == 0 { Label::decided(false, 0) } else { Label(moves as u32) };
        self.memory.push(&mut self.nodes, (known.unwrap_or(open), moves as u32))
    }
}

pub(super) struct Graph {
    labels: Vec<AtomicU32>,
    arrivals: Arrivals,
    /// A recent average, by which rounds are sized.
    moves_per_node: usize,
    memory: Reservation,
    options: Options,
}

/// Nodes whose labels are final, and whose arrivals have yet to hear of them.
struct Frontier {
    nodes: Vec<u32>,
    memory: Reservation,
}

impl Frontier {
    fn new(options: &Options) -> Self {
        Self { nodes: Vec::new(), memory: options.reservation() }
    }

    fn extend(&mut self, nodes: &[u32]) -> Result<()> {
        nodes.iter().try_for_each(|&node| self.memory.push(&mut self.nodes, node))
    }
}

impl Graph {
    pub(super) fn new(options: &Options) -> Self {
        let arrivals = Arrivals::new(options);
        let memory = options.reservation();
        Self { labels: Vec::new(), arrivals, moves_per_node: 1, memory, options: options.clone() }
    }

    pub(super) fn node_count(&self) -> usize {
        self.labels.len()
    }

    /// The nodes to expand in the next round, a range for each thread, if `found` are numbered.
    pub(super) fn next_shares(&self, found: usize) -> SmallVec<[Range<usize>; 4]> {
        let first = self.node_count();
        let round = self.options.round() as usize / 2;
        // The nodes so far are no guide to a sample that is far larger.
        let share = (round / self.moves_per_node).min(first).max(1);
        let waiting = (found - first).min(share * self.options.threads());
        let is_small = waiting * self.moves_per_node < round / 8;
        let share = if is_small { waiting } else { waiting.div_ceil(self.options.threads()) };
        let end = first + waiting;
        (first..end).step_by(share).map(|start| start..end.min(start + share)).collect()
    }

    /// Empties `expansion` into the graph.
    pub(super) fn add(&mut self, expansion: &mut Expansion) -> Result<()> {
        let latest = expansion.moves.len().div_ceil(expansion.nodes.len());
        self.moves_per_node = latest.max(self.moves_per_node * 7 / 8).max(1);
        let mut moves = expansion.moves.drain(..);
        for (label, count) in expansion.nodes.drain(..) {
            let from = self.labels.len() as u32;
            if self.labels.len() == self.labels.capacity() {
                self.memory.enlarge(&mut self.labels)?;
                prefer_huge_pages(&self.labels);
            }
            self.labels.push(AtomicU32::new(label.0));
            for (to, again) in moves.by_ref().take(count as usize) {
                if to as usize >= MOST_NODES {
                    return Err(too_large());
                }
                self.arrivals.add(from, to, again)?;
            }
        }
        Ok(())
    }

    fn label(&self, node: u32) -> Label {
        Label(self.labels[node as usize].load(Relaxed))
    }

    /// The final label of each node, and the reservation that pays for them.
    pub(super) fn solve(mut self) -> Result<(Vec<Label>, Reservation)> {
        let options = &self.options;
        self.arrivals.sort(self.labels.len(), options)?;

        // Ties come last, so that of a node's moves that do not win, the last to be heard of is
        // the best.
        const TIES: u32 = u32::MAX;
        let mut by_plies = BTreeMap::new();
        for node in 0..self.labels.len() as u32 {
            let label = self.label(node);
            if !label.is_open() {
                let plies = label.result().map_or(TIES, |(_, plies)| plies);
                by_plies.entry(plies).or_insert_with(|| Frontier::new(options)).extend(&[node])?;
            }
        }

        let mut done = 0;
        while let Some((plies, frontier)) = by_plies.pop_first() {
            if plies == Label::MOST_PLIES {
                return Err(too_large());
            }
            let later = plies.saturating_add(1);
            let next =
                Mutex::new(by_plies.remove(&later).unwrap_or_else(|| Frontier::new(options)));
            let share = options.round() as usize / 4;
            options.share_out(frontier.nodes.len().div_ceil(share), &|job| {
                let nodes = frontier.nodes.chunks(share).nth(job).unwrap_or_default();
                let settled = self.announce(nodes)?;
                locked(&next).extend(&settled)
            })?;
            let next = next.into_inner().expect("nothing panics under the lock");
            by_plies.extend((!next.nodes.is_empty()).then_some((later, next)));

            let before = done;
            done += frontier.nodes.len() as u64;
            if before >> 12 != done >> 12 {
                options.checkpoint(Progress::new(done, "positions decided"))?;
            }
        }
        let labels = self.labels.into_iter().map(|label| Label(label.into_inner()));
        Ok((labels.collect(), self.memory))
    }

    /// Tells the open nodes with a move to any of `nodes` what that move is worth, and returns
    /// those that this settles. A winning move is never counted off, so the order does not matter.
    fn announce(&self, nodes: &[u32]) -> Result<Vec<u32>> {
        let mut settled = Vec::new();
        for (number, nodes) in nodes.chunks(32).enumerate() {
            if number % 64 == 63 {
                self.options.check_limits()?;
            }
            self.arrivals.prefetch(nodes);
            for &node in nodes {
                prefetch(&self.labels[node as usize]);
                let first_few = self.arrivals.at(node).take(16);
                first_few.for_each(|arrival| prefetch(&self.labels[arrival.origin() as usize]));
            }
            for &node in nodes {
                let next = self.label(node);
                for arrival in self.arrivals.at(node) {
                    let after = |label| Label(label).after_move(next, arrival.is_extra_turn());
                    let update = |label| Label(label).is_open().then(|| after(label).0);
                    let parent = &self.labels[arrival.origin() as usize];
                    if parent
                        .fetch_update(Relaxed, Relaxed, update)
                        .is_ok_and(|it| !after(it).is_open())
                    {
                        settled.push(arrival.origin());
                    }
                }
            }
        }
        Ok(settled)
    }
}
