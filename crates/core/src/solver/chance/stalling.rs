//! Sets of states in which play can be kept for ever, whatever is rolled: end components.

use std::collections::VecDeque;

use crate::limits::{Options, Result};
use crate::rules::Edge;
use crate::solver::components::{Component, Explore, Kind, Link, Listed, Walk};

/// Whether a node is a chance node, and where its moves lead; `None` for one that leaves the graph.
pub(super) type Node = (bool, Vec<Option<u32>>);

/// The end component of each place, if the two players together can keep play in one by the
/// links that they may use.
pub(super) fn end_components_of(
    component: &Component,
    may_use: &dyn Fn(&Link) -> bool,
    options: &Options,
) -> Result<Vec<Option<usize>>> {
    let node = |place| {
        let target = |link: &Link| (link.is_inner && may_use(link)).then_some(link.to);
        let targets = component.links(place).iter().map(target);
        (component.kinds[place] == Kind::Chance, targets.collect())
    };
    end_components((0..component.len()).map(node).collect(), options)
}

/// Whether the component has any end component. Most have none, which a few sweeps show at little
/// cost.
pub(super) fn can_stall(component: &Component, options: &Options) -> Result<bool> {
    let mut may_leave = vec![false; component.len()];
    for _ in 0..4 {
        for place in 0..component.len() {
            let leaves = |link: &Link| !link.is_inner || may_leave[link.to as usize];
            let mut links = component.links(place).iter();
            let is_chance_node = component.kinds[place] == Kind::Chance;
            may_leave[place] = if is_chance_node { links.any(leaves) } else { links.all(leaves) };
        }
        if !may_leave.contains(&false) {
            return Ok(false);
        }
    }
    Ok(end_components_of(component, &|_| true, options)?.iter().any(Option::is_some))
}

/// A link that `is_sought` and lies in an end component, with the place that it leaves.
pub(super) fn gain_in_end_component<'c>(
    component: &'c Component,
    is_sought: &dyn Fn(&Link) -> bool,
    options: &Options,
) -> Result<Option<(usize, &'c Link)>> {
    let sought = || component.all_links().filter(|(_, link)| link.is_inner && is_sought(link));
    if sought().next().is_none() {
        return Ok(None);
    }
    let sets = end_components_of(component, &|_| true, options)?;
    Ok(sought().find(|&(from, link)| sets[from].is_some() && sets[from] == sets[link.to as usize]))
}

/// The largest sets in which each node reaches every other, a choice has a move that stays, and a
/// chance node has no move that leaves. Each is named by one of its nodes.
pub(super) fn end_components(nodes: Vec<Node>, options: &Options) -> Result<Vec<Option<usize>>> {
    let mut graph = Graph { sets: vec![Some(0); nodes.len()], nodes };
    let mut arrivals = vec![Vec::new(); graph.nodes.len()];
    for (from, (_, targets)) in graph.nodes.iter().enumerate() {
        targets.iter().flatten().for_each(|&to| arrivals[to as usize].push(from));
    }
    graph.strike_out(&arrivals);
    loop {
        let mut walk = Walk::new(options);
        let mut split = graph.sets.clone();
        for start in 0..graph.nodes.len() {
            if graph.sets[start].is_some() {
                walk.from(start as u32, &mut graph, &mut |found, _| {
                    found
                        .nodes
                        .iter()
                        .for_each(|&node| split[node as usize] = Some(found.nodes[0] as usize));
                    Ok(())
                })?;
            }
        }
        graph.sets = split;
        if !graph.strike_out(&arrivals) {
            return Ok(graph.sets);
        }
    }
}

struct Graph {
    nodes: Vec<Node>,
    /// The set that each node may still be in.
    sets: Vec<Option<usize>>,
}

impl Graph {
    fn staying(&self, node: usize) -> impl Iterator<Item = u32> {
        self.nodes[node]
            .1
            .iter()
            .flatten()
            .copied()
            .filter(move |&to| self.sets[to as usize] == self.sets[node])
    }

    /// Removes the nodes that cannot keep play in their set. Returns whether there were any.
    fn strike_out(&mut self, arrivals: &[Vec<usize>]) -> bool {
        let count = self.nodes.len();
        let mut staying: Vec<usize> = (0..count).map(|node| self.staying(node).count()).collect();
        let needed = |(is_chance_node, targets): &Node| {
            if *is_chance_node { targets.len().max(1) } else { 1 }
        };
        let mut doubtful: Vec<usize> =
            (0..count).filter(|&node| staying[node] < needed(&self.nodes[node])).collect();
        let mut any = false;
        let mut new_sets = count..;
        while let Some(node) = doubtful.pop() {
            let Some(set) = self.sets[node] else { continue };
            any = true;
            let (leavers, new_set) = match staying[node] < needed(&self.nodes[node]) {
                true => (vec![node], None),
                false => (self.small_closed_set(node).unwrap_or_default(), new_sets.next()),
            };
            leavers.iter().for_each(|&leaver| self.sets[leaver] = new_set);
            for &from in leavers.iter().flat_map(|&leaver| &arrivals[leaver]) {
                if self.sets[from] == Some(set) {
                    staying[from] -= 1;
                    doubtful.push(from);
                }
            }
        }
        any
    }

    /// The nodes of its set that `start` reaches, if they are few. None of them leads back to the
    /// others, so they can be split off at once. A chain of such sets would otherwise take a walk
    /// of the whole graph for each.
    fn small_closed_set(&self, start: usize) -> Option<Vec<usize>> {
        let mut found = vec![start];
        let mut expanded = 0;
        let mut moves_left = 64_usize;
        while let Some(&node) = found.get(expanded) {
            moves_left = moves_left.checked_sub(self.nodes[node].1.len())?;
            for to in self.staying(node) {
                if !found.contains(&(to as usize)) {
                    found.push(to as usize);
                }
            }
            expanded += 1;
        }
        Some(found)
    }
}

impl Explore for Graph {
    fn count(&self) -> usize {
        self.nodes.len()
    }

    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind> {
        let link = |to| Link::new(to, Edge::default(), 0);
        self.staying(node as usize).try_for_each(|to| moves.add(link(to), self.nodes.len()))?;
        Ok(Kind::Choice)
    }
}

/// The [stage](crate::Verdict::stage) of each place: how soon play may leave the component or
/// become even, if the player who is ahead hurries and the other delays, both by best moves.
/// `is_ahead` says of each place whether the mover is, and whether the other player is.
pub(super) fn stages(
    component: &Component,
    is_ahead: &[[bool; 2]],
    keeps_value: &dyn Fn(usize, &Link) -> bool,
) -> Vec<u64> {
    let is_chance_node = |place: usize| component.kinds[place] == Kind::Chance;
    let counts = |from: usize, link: &Link| is_chance_node(from) || keeps_value(from, link);
    // How many more moves must be known to get on, before a place is.
    let needed = |place: usize| {
        let links = component.links(place).iter().filter(|link| counts(place, link));
        match is_ahead[place] {
            [false, false] => 0,
            [false, true] if !is_chance_node(place) => {
                links.filter(|link| link.is_inner && link.gain == 0).count()
            }
            _ => usize::from(links.into_iter().all(|link| link.is_inner && link.gain == 0)),
        }
    };
    let mut needed: Vec<usize> = (0..component.len()).map(needed).collect();
    let mut waiting: VecDeque<_> =
        (0..needed.len()).filter(|&place| needed[place] == 0).map(|place| (place, 1)).collect();
    let arrivals = component.arrivals();
    let mut stages = vec![0; component.len()];
    while let Some((place, plies)) = waiting.pop_front() {
        if is_ahead[place].contains(&true) {
            stages[place] = component.stage(plies);
        }
        for &(from, link) in &arrivals[place] {
            if needed[from] > 0 && link.gain == 0 && counts(from, link) {
                needed[from] -= 1;
                waiting.extend((needed[from] == 0).then_some((from, plies + 1)));
            }
        }
    }
    stages
}
