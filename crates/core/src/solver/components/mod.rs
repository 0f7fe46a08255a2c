//! Solving a game one strongly connected component at a time, from its ends back.
//!
//! A component is a largest set of states that can all reach one another. Every move that leaves it
//! leads to a state that has its value already, so only the cycles within it need a method of their
//! own: [`points`] has one, and so has [`chance`](super::chance).

mod forcing;
pub(crate) mod points;
mod states;
mod walk;

use crate::rules::{Edge, Fraction, Utility};

pub(crate) use states::{BAD_WEIGHTS, Explorer, are_weights};
pub(crate) use walk::{Explore, Listed, Walk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The game is over, with this utility.
    End(Utility),
    /// The same, with a score that is the gain of the component's only [`Fractional`].
    FractionalEnd,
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
    /// If so, `weight` is the place of its [`Fractional`], and `gain` only the sign of the gain.
    pub(crate) is_fractional: bool,
    pub(crate) gain: i64,
    /// For a move of a chance node.
    pub(crate) weight: u64,
}

/// The numbers of a move in a game of chance, where they do not fit a [`Link`].
#[derive(Clone, Debug)]
pub(crate) struct Fractional {
    pub(crate) gain: Fraction,
    pub(crate) weight: Fraction,
}

impl Fractional {
    pub(crate) fn heap_bytes(&self) -> u64 {
        self.gain.heap_bytes() + self.weight.heap_bytes()
    }
}

impl Link {
    pub(crate) fn new(to: u32, Edge { gain, again }: Edge, weight: u64) -> Self {
        Self { to, is_inner: false, again, is_fractional: false, gain, weight }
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
    pub(crate) fractionals: Vec<Fractional>,
    /// The longest chain of components from it to an end, itself included.
    depth: u32,
}

impl Component {
    /// One with the same numbers and no places yet, which [`push`](Component::push) adds.
    pub(crate) fn emptied(&self) -> Self {
        Self { starts: vec![0], fractionals: self.fractionals.clone(), ..Self::default() }
    }

    pub(crate) fn push(&mut self, kind: Kind, links: impl IntoIterator<Item = Link>) {
        self.kinds.push(kind);
        self.links.extend(links);
        self.starts.push(self.links.len());
    }

    #[inline]
    pub(crate) fn gain(&self, link: &Link) -> Fraction {
        if link.is_fractional {
            self.fractionals[link.weight as usize].gain.clone()
        } else {
            link.gain.into()
        }
    }

    pub(crate) fn weight(&self, link: &Link) -> Fraction {
        if link.is_fractional {
            self.fractionals[link.weight as usize].weight.clone()
        } else {
            link.weight.into()
        }
    }

    pub(crate) fn total_weight(&self, place: usize) -> Fraction {
        self.links(place).iter().map(|link| self.weight(link)).sum()
    }

    pub(crate) fn len(&self) -> usize {
        self.kinds.len()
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
