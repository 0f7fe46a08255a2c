//! Retrograde analysis within one piece of a tier, once the moves that leave it have values.

use std::collections::BTreeMap;

use crate::census::tiered::changed_rules;
use crate::census::tiered::page::ENDLESS;
use crate::census::tiered::rules::Child;
use crate::census::tiered::steps::Task;
use crate::census::tiered::words::Numbering;
use crate::limits::{Reservation, Result};
use crate::rules::{Edge, HasUtility, NO_UTILITY, Outcome, Utility, WON};

#[derive(Clone, Copy)]
struct Node {
    /// The best of the moves whose values are known.
    best: Utility,
    /// How many moves are not known to end.
    open: u32,
    /// The last move that leads here, or [`NONE`].
    arrival: u32,
}

/// A move within the piece, in the list of those that lead to one position.
struct Arrival {
    /// The position that it leaves, times two, and one more if the turn is kept.
    from: u32,
    earlier: u32,
}

const NONE: u32 = u32::MAX;

pub(super) struct Cycles {
    nodes: Vec<Node>,
    numbering: Numbering,
    arrivals: Vec<Arrival>,
    most_arrivals: usize,
    memory: Reservation,
}

impl Cycles {
    pub(super) fn new(indexes: &[u64], task: &Task<'_>) -> Result<Self> {
        /// A node, and its place in a queue.
        const BYTES: u64 = 16 + 8;
        Ok(Self {
            memory: task
                .options
                .reserve(BYTES * indexes.len() as u64 + Numbering::bytes(indexes))?,
            nodes: vec![Node { best: NO_UTILITY, open: 0, arrival: NONE }; indexes.len()],
            numbering: Numbering::new(indexes),
            arrivals: Vec::new(),
            most_arrivals: (task.room / 4 / size_of::<Arrival>()).min(NONE as usize),
        })
    }

    pub(super) fn end(&mut self, node: usize, utility: Utility) {
        self.nodes[node].best = utility;
    }

    /// Adds moves that stay within the piece. Returns those for which there is no room.
    pub(super) fn add_moves<'a>(&mut self, children: &'a [Child]) -> Result<&'a [Child]> {
        let room = self.most_arrivals - self.arrivals.len();
        let (added, left_over) = children.split_at(room.min(children.len()));
        for child in added {
            let to = self.numbering.place_of(child.place.index).ok_or_else(changed_rules)?;
            let earlier =
                std::mem::replace(&mut self.nodes[to as usize].arrival, self.arrivals.len() as u32);
            let from = 2 * child.parent + u32::from(child.edge.again);
            self.nodes[child.parent as usize].open += 1;
            self.memory.push(&mut self.arrivals, Arrival { from, earlier })?;
        }
        Ok(left_over)
    }

    /// Adds a move to a position outside, which has this utility.
    #[inline(always)]
    pub(super) fn exit(&mut self, node: usize, edge: Edge, utility: Utility) {
        let node = &mut self.nodes[node];
        if utility == ENDLESS {
            node.open += 1;
        } else {
            node.best = node.best.max(Outcome::back_up_wrapping(edge, utility));
        }
    }

    /// Settles wins and losses, those nearest the end first, and then ties. The rest is endless.
    pub(super) fn solve(mut self) -> Result<Vec<Utility>> {
        let mut utilities = vec![ENDLESS; self.nodes.len()];
        // By plies to the end. A tie has none, and so comes last.
        let mut queues = BTreeMap::<Utility, Vec<u32>>::new();
        let plies = |node: &Node| WON - node.best.abs();
        for (node, number) in self.nodes.iter().zip(0..) {
            if node.best > 0 || node.open == 0 {
                queues.entry(plies(node)).or_default().push(number);
            }
        }
        while let Some((_, queue)) = queues.pop_first() {
            for number in queue {
                let Node { best: utility, mut arrival, .. } = self.nodes[number as usize];
                if std::mem::replace(&mut utilities[number as usize], utility) != ENDLESS {
                    continue;
                }
                while let Some(&Arrival { from, earlier }) = self.arrivals.get(arrival as usize) {
                    let worth =
                        Outcome::back_up_wrapping(Edge { gain: 0, again: from % 2 == 1 }, utility);
                    let node = &mut self.nodes[from as usize / 2];
                    let wins_sooner = worth > node.best.max(0);
                    node.best = node.best.max(worth);
                    node.open -= 1;
                    if wins_sooner || (node.open == 0 && node.best <= 0) {
                        queues.entry(plies(node)).or_default().push(from / 2);
                    }
                    arrival = earlier;
                }
            }
        }
        Ok(utilities)
    }
}
