//! Finding the components by Tarjan's method, and handing each over as soon as it is whole.

use crate::limits::{Options, Reservation, Result, StepCounter};
use crate::solver::components::{Component, Kind, Link};

/// A graph that is found as it is walked. Its nodes are numbered from 0.
pub(crate) trait Explore {
    /// How many nodes have been met.
    fn count(&self) -> usize;
    /// Lists a node's moves, which may meet new nodes.
    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind>;
}

/// The moves of the open nodes.
pub(crate) struct Listed {
    links: Vec<Link>,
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
}

/// A node whose component is not yet whole.
struct Open {
    node: u32,
    kind: Kind,
    first_link: usize,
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
            moves: Listed { links: Vec::new(), memory: options.reservation(), counter },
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
        let place = self.open.len() as u32;
        let kind = graph.expand(node, &mut self.moves)?;
        while self.status.len() < graph.count() {
            self.memory.push(&mut self.status, Status::New)?;
        }
        let end_link = self.moves.links.len();
        let open = Open { node, kind, first_link, next_link: first_link, end_link, lowest: place };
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
        let Component { nodes, kinds, starts, links, depth } = &mut self.component;
        nodes.clear();
        kinds.clear();
        starts.clear();
        links.clear();
        *depth = 1;
        for open in order.iter().map(|&at| &self.open[at as usize]) {
            self.memory.push(nodes, open.node)?;
            self.memory.push(kinds, open.kind)?;
            self.memory.push(starts, links.len())?;
            for mut link in self.moves.links[open.first_link..open.end_link].iter().copied() {
                match self.status[link.to as usize] {
                    Status::Open(at) => {
                        (link.to, link.is_inner) = (self.open[at as usize].lowest, true)
                    }
                    Status::Done(below) => *depth = (below + 1).max(*depth),
                    Status::New => {
                        unreachable!("every link of a node that was left has been followed")
                    }
                }
                self.memory.push(links, link)?;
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
