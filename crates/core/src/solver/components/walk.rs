//! Finding the components by Tarjan's method, and handing each over as soon as it is whole.

use crate::limits::{Declined, Error, Options, Reservation, Result, StepCounter};
use crate::rules::{Edge, Fraction};
use crate::solver::components::{Component, Fractional, Kind, Link};
use crate::storage::prefetch;

/// A graph that is found as it is walked. Its nodes are numbered from 0.
pub(crate) trait Explore {
    /// How many nodes have been met.
    fn count(&self) -> usize;
    /// Lists a node's moves, which may meet new nodes.
    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind>;

    /// The refusal of the cycle through these nodes.
    fn cycle(&self, _nodes: &[u32]) -> Error {
        Error::Declined(Declined::KnownCycle)
    }
}

/// The moves of the open nodes.
pub(crate) struct Listed {
    links: Vec<Link>,
    fractionals: Vec<Fractional>,
    memory: Reservation,
    counter: StepCounter,
}

impl Listed {
    /// `count` nodes have been met.
    #[inline]
    pub(crate) fn add(&mut self, link: Link, count: usize) -> Result<()> {
        self.counter.step(count)?;
        self.memory.push(&mut self.links, link)
    }

    /// A link with any numbers, which is still to be added.
    #[inline]
    pub(crate) fn link(
        &mut self,
        to: u32,
        again: bool,
        gain: &Fraction,
        weight: &Fraction,
    ) -> Result<Link> {
        if let Some((gain, weight)) = gain.to_i64().zip(weight.to_i64()) {
            return Ok(Link::new(to, Edge { gain, again }, weight as u64));
        }
        self.fractional_link(to, again, gain.clone(), weight.clone())
    }

    fn fractional_link(
        &mut self,
        to: u32,
        again: bool,
        gain: Fraction,
        weight: Fraction,
    ) -> Result<Link> {
        let sign = gain.cmp(&Fraction::ZERO) as i64;
        let link = Link::new(to, Edge { gain: sign, again }, self.fractionals.len() as u64);
        self.keep(Fractional { gain, weight }).map(|()| Link { is_fractional: true, ..link })
    }

    /// The kind of a finished game with any score.
    pub(crate) fn end(&mut self, score: Fraction) -> Result<Kind> {
        match score.to_i64() {
            Some(score) => Ok(Kind::End(score)),
            None => self
                .keep(Fractional { gain: score, weight: Fraction::ONE })
                .map(|()| Kind::FractionalEnd),
        }
    }

    fn keep(&mut self, numbers: Fractional) -> Result<()> {
        if numbers.gain.to_f64().abs() > u64::MAX as f64 {
            return Err(Error::Overflow);
        }
        self.memory.grow(numbers.heap_bytes())?;
        self.memory.push(&mut self.fractionals, numbers)
    }
}

/// A node whose component is not yet whole.
struct Open {
    node: u32,
    kind: Kind,
    first_link: usize,
    first_fractional: usize,
    /// The next of its links to follow.
    next_link: usize,
    end_link: usize,
    /// The lowest place in `open` that it is known to reach.
    lowest: u32,
}

#[derive(Clone, Copy)]
enum Status {
    New,
    /// With its place in `open`.
    Open(u32),
    /// With the depth of its component.
    Done(u32),
}

pub(crate) struct Walk {
    status: Vec<Status>,
    open: Vec<Open>,
    /// The depth-first path, and the open nodes that it has left, both as places in `open`.
    path: Vec<u32>,
    left: Vec<u32>,
    moves: Listed,
    component: Component,
    memory: Reservation,
}

type Settle<'a> = &'a mut dyn FnMut(&Component, usize) -> Result<()>;

impl Walk {
    pub(crate) fn new(options: &Options) -> Self {
        let counter = StepCounter::new(options);
        Self {
            status: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
            left: Vec::new(),
            moves: Listed {
                links: Vec::new(),
                fractionals: Vec::new(),
                memory: options.reservation(),
                counter,
            },
            component: Component::default(),
            memory: options.reservation(),
        }
    }

    pub(crate) fn is_done(&self, node: u32) -> bool {
        matches!(self.status.get(node as usize), Some(Status::Done(_)))
    }

    /// Calls `settle` on each component that `start` reaches and no earlier walk has settled, each
    /// after those that it leads to. `settle` also learns how many nodes have been met.
    pub(crate) fn from(
        &mut self,
        start: u32,
        graph: &mut dyn Explore,
        settle: Settle<'_>,
    ) -> Result<()> {
        if self.is_done(start) {
            return Ok(());
        }
        let walked = self.walk(start, graph, settle);
        for open in self.open.drain(..) {
            self.status[open.node as usize] = Status::New;
        }
        self.path.clear();
        self.left.clear();
        self.moves.links.clear();
        self.moves.fractionals.clear();
        walked
    }

    fn walk(&mut self, start: u32, graph: &mut dyn Explore, settle: Settle<'_>) -> Result<()> {
        self.enter(start, graph)?;
        while let Some(&place) = self.path.last() {
            let open = &mut self.open[place as usize];
            if open.next_link < open.end_link {
                let next = self.moves.links[open.next_link].to;
                open.next_link += 1;
                match self.status[next as usize] {
                    Status::New => self.enter(next, graph)?,
                    Status::Open(reached) => open.lowest = open.lowest.min(reached),
                    Status::Done(_) => {}
                }
                continue;
            }
            let lowest = open.lowest;
            self.path.pop();
            self.memory.push(&mut self.left, place)?;
            if lowest == place {
                self.close(place as usize, graph.count(), settle)?;
            } else if let Some(&caller) = self.path.last() {
                let caller = &mut self.open[caller as usize];
                caller.lowest = caller.lowest.min(lowest);
            }
        }
        Ok(())
    }

    fn enter(&mut self, node: u32, graph: &mut dyn Explore) -> Result<()> {
        let first_link = self.moves.links.len();
        let first_fractional = self.moves.fractionals.len();
        let place = self.open.len() as u32;
        let kind = graph.expand(node, &mut self.moves)?;
        while self.status.len() < graph.count() {
            self.memory.push(&mut self.status, Status::New)?;
        }
        let end_link = self.moves.links.len();
        // The walk mostly goes a long way down the first link before it looks at the others.
        self.moves.links[first_link..].iter().for_each(|it| prefetch(&self.status[it.to as usize]));
        let open = Open {
            node,
            kind,
            first_link,
            first_fractional,
            next_link: first_link,
            end_link,
            lowest: place,
        };
        self.memory.push(&mut self.open, open)?;
        self.status[node as usize] = Status::Open(place);
        self.memory.push(&mut self.path, place)
    }

    /// The open nodes from `root` on are a component. They are the last of every list.
    fn close(&mut self, root: usize, count: usize, settle: Settle<'_>) -> Result<()> {
        let order = &self.left[root + self.left.len() - self.open.len()..];
        // `lowest` has done its work, and now holds the place in the component.
        for (place, &at) in order.iter().enumerate() {
            self.open[at as usize].lowest = place as u32;
        }
        let Component { nodes, kinds, starts, links, fractionals, depth } = &mut self.component;
        nodes.clear();
        kinds.clear();
        starts.clear();
        links.clear();
        *depth = 1;
        let first_fractional = self.open[root].first_fractional;
        fractionals.clear();
        if first_fractional < self.moves.fractionals.len() {
            fractionals.extend(self.moves.fractionals.drain(first_fractional..));
            self.moves.memory.shrink(fractionals.iter().map(Fractional::heap_bytes).sum());
        }
        self.memory.make_room(links, self.moves.links.len() - self.open[root].first_link)?;
        for open in order.iter().map(|&at| &self.open[at as usize]) {
            self.memory.push(nodes, open.node)?;
            self.memory.push(kinds, open.kind)?;
            let start = links.len();
            self.memory.push(starts, start)?;
            links.extend_from_slice(&self.moves.links[open.first_link..open.end_link]);
            for link in &mut links[start..] {
                match self.status[link.to as usize] {
                    Status::Open(at) => {
                        (link.to, link.is_inner) = (self.open[at as usize].lowest, true)
                    }
                    Status::Done(below) => *depth = (below + 1).max(*depth),
                    Status::New => {
                        unreachable!("every link of a node that was left has been followed")
                    }
                }
                if link.is_fractional {
                    link.weight -= first_fractional as u64;
                }
            }
        }
        self.memory.push(starts, links.len())?;
        settle(&self.component, count)?;

        self.left.truncate(self.left.len() - self.component.len());
        self.moves.links.truncate(self.open[root].first_link);
        for open in self.open.drain(root..) {
            self.status[open.node as usize] = Status::Done(self.component.depth);
        }
        Ok(())
    }
}
