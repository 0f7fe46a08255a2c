//! Solving a game one strongly connected component at a time, from its ends back.
//!
//! A component is a largest set of states that can all reach one another. Every move that leaves it
//! leads to a state that has its value already, so only the cycles within it need a method of their
//! own: [`points`] has one, and so has [`chance`](super::chance).

mod forcing;
pub(crate) mod points;
mod states;
mod walk;

use crate::rules::{Edge, Utility};

pub(crate) use states::Explorer;
pub(crate) use walk::{Explore, Listed, Walk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The game is over, with this utility.
    End(Utility),
    Choice,
    /// A choice in a game that endless play wins, for this mover or for the other.
    Seat {
        is_favoured: bool,
    },
    Chance,
}

/// A move between numbered nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// A place in the component if the move stays within it, and otherwise a node.
    pub(crate) to: u32,
    pub(crate) is_inner: bool,
    pub(crate) again: bool,
    pub(crate) gain: i64,
    /// For a move of a chance node.
    pub(crate) weight: u64,
}

impl Link {
    pub(crate) fn new(to: u32, Edge { gain, again }: Edge, weight: u64) -> Self {
        Self { to, is_inner: false, again, gain, weight }
    }
}

/// Its nodes have places from 0, each as far as possible after those that it leads to.
#[derive(Default)]
pub(crate) struct Component {
    pub(crate) nodes: Vec<u32>,
    pub(crate) kinds: Vec<Kind>,
    /// Where the links of each place begin, and then where the last end.
    starts: Vec<usize>,
    links: Vec<Link>,
    /// The longest chain of components from it to an end, itself included.
    depth: u32,
}

impl Component {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn links(&self, place: usize) -> &[Link] {
        &self.links[self.starts[place]..self.starts[place + 1]]
    }

    /// Every link, with the place that it leaves.
    pub(crate) fn all_links(&self) -> impl Iterator<Item = (usize, &Link)> {
        (0..self.len()).flat_map(|from| self.links(from).iter().map(move |link| (from, link)))
    }

    pub(crate) fn link_count(&self) -> usize {
        self.links.len()
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.len() > 1 || self.links.iter().any(|link| link.is_inner)
    }

    /// For each place, the inner links that reach it, each with the place that it leaves.
    pub(crate) fn arrivals(&self) -> Vec<Vec<(usize, &Link)>> {
        let mut arrivals = vec![Vec::new(); self.len()];
        for (from, link) in self.all_links().filter(|(_, link)| link.is_inner) {
            arrivals[link.to as usize].push((from, link));
        }
        arrivals
    }

    /// The [stage](crate::Verdict::stage) of a place that is so many plies from leaving. Any move
    /// out of the component lowers it.
    pub(crate) fn stage(&self, plies: u32) -> u64 {
        u64::from(self.depth) << 32 | u64::from(plies)
    }

    /// The nodes round a shortest cycle that begins with an inner link, the first repeated at the
    /// end.
    pub(crate) fn cycle_through(&self, from: usize, link: &Link) -> Vec<u32> {
        let arrivals = self.arrivals();
        let mut next = vec![None; self.len()];
        let mut waiting = std::collections::VecDeque::from([from]);
        while let Some(place) = waiting.pop_front() {
            for &(before, _) in &arrivals[place] {
                if before != from && next[before].is_none() {
                    next[before] = Some(place);
                    waiting.push_back(before);
                }
            }
        }
        let way_back = std::iter::successors(Some(link.to as usize), |&place| next[place]);
        [from].into_iter().chain(way_back).map(|place| self.nodes[place]).collect()
    }
}
