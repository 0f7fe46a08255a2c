//! The chance of each final lead. All probability starts at node 0 with a lead of 0, and flows
//! along the moves, one component after the other.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::erased::AnyGame;
use crate::limits::{Options, Progress, Reservation, Result, StepCounter};
use crate::matches::graph::{Asked, Graph, Move, Question, Turn};
use crate::matches::leads::{Leads, Mass};
use crate::rules::{Fraction, Seat};
use crate::solver::chance::linear::{Elimination, Row};
use crate::solver::components::Walk;

/// In a game without points, an end has the lead 1, 0 or -1.
pub(super) struct Ends<M> {
    pub(super) ended: Leads<M>,
    pub(super) endless: Leads<M>,
    /// The expected number of moves, if there is no cycle.
    pub(super) plies: Option<M>,
}

/// `None` if fractions are wanted, but there are leads without end.
pub(super) fn spread<M: Mass>(graph: &Graph, game: &dyn AnyGame) -> Result<Option<Ends<M>>> {
    let options = game.options();
    let mut memory = options.reservation();
    // The nodes of all components, and for each where they begin, and whether it has a cycle and an exit.
    let mut order = Vec::new();
    let mut components = Vec::new();
    let mut asked = Asked { graph, game, question: Question::Plies };
    Walk::new(options).from(0, &mut asked, &mut |component, _| {
        let has_exit = component.all_links().any(|(_, link)| !link.is_inner);
        memory.push(&mut components, (order.len() as u32, component.has_cycle(), has_exit))?;
        component.nodes.iter().try_for_each(|&node| memory.push(&mut order, node))
    })?;

    let leads = memory.filled(Leads::none(), graph.nodes.len() as u64 + 2)?;
    let mut flow = Flow { graph, leads, memory, counter: StepCounter::new(options), options };
    flow.give(0, [(Fraction::ZERO, M::share(&Fraction::ONE, &Fraction::ONE))].into_iter())?;
    let endless = graph.nodes.len() + 1;
    let mut plies = M::ZERO;
    let mut rest = &order[..];
    for &(first, has_cycle, has_exit) in components.iter().rev() {
        let nodes = rest.split_off(first as usize..).expect("it is within");
        if !has_cycle {
            if graph.nodes[nodes[0] as usize].turn == Turn::Policy {
                plies = plies.plus(&flow.leads[nodes[0] as usize].total());
            }
            flow.pass_on(nodes[0])?;
        } else if !has_exit {
            for &node in nodes {
                let trapped = flow.take(node as usize);
                flow.give(endless, trapped.iter().cloned())?;
            }
        } else if !flow.drain(nodes)? {
            return Ok(None);
        }
    }
    let plies = components.iter().all(|&(_, has_cycle, _)| !has_cycle).then_some(plies);
    Ok(Some(Ends { ended: flow.take(graph.nodes.len()), endless: flow.take(endless), plies }))
}

struct Flow<'a, M> {
    graph: &'a Graph,
    /// What waits at each node, then what has ended, and then what never will.
    leads: Vec<Leads<M>>,
    memory: Reservation,
    counter: StepCounter,
    options: &'a Options,
}

impl<M: Mass> Flow<'_, M> {
    fn take(&mut self, node: usize) -> Leads<M> {
        let leads = std::mem::replace(&mut self.leads[node], Leads::none());
        if let bytes @ 1.. = leads.heap_bytes() {
            self.memory.shrink(bytes);
        }
        leads
    }

    #[inline]
    fn give(
        &mut self,
        node: usize,
        more: impl ExactSizeIterator<Item = (Fraction, M)>,
    ) -> Result<()> {
        if more.len() > 16 {
            self.options.check_limits()?;
        }
        let leads = &mut self.leads[node];
        let before = leads.heap_bytes();
        leads.add(more);
        match leads.heap_bytes() {
            after if after > before => self.memory.grow(after - before)?,
            after if after < before => self.memory.shrink(before - after),
            _ => {}
        }
        self.counter.step(self.graph.nodes.len())
    }

    /// What a move adds to the first player's lead.
    fn gain(&self, from: u32, mv: &Move) -> Fraction {
        mv.gain.clone().negated_if(self.graph.nodes[from as usize].seat == Seat::Second)
    }

    fn total_weight(&self, node: u32) -> Fraction {
        self.graph.moves_of(node).iter().map(|mv| mv.weight.clone()).sum()
    }

    /// Sends on all that waits at a node.
    fn pass_on(&mut self, node: u32) -> Result<()> {
        let leads = self.take(node as usize);
        let is_over = self.graph.nodes[node as usize].turn == Turn::Over;
        let total = self.total_weight(node);
        for mv in self.graph.moves_of(node) {
            let gain = self.gain(node, mv);
            let share = M::share(&mv.weight, &total);
            let to = if is_over { self.graph.nodes.len() } else { mv.to as usize };
            self.give(to, leads.iter().map(|(lead, mass)| (lead + &gain, mass.times(&share))))?;
        }
        Ok(())
    }

    /// Empties a component with a cycle. Returns whether it could.
    fn drain(&mut self, nodes: &[u32]) -> Result<bool> {
        if M::IS_EXACT {
            return self.drain_by_equations(nodes, u64::MAX);
        }
        let within = |flow: &Self| {
            nodes.iter().map(|&it| flow.leads[it as usize].total().size()).sum::<f64>()
        };
        let negligible = (within(self) * 1e-16).max(f64::MIN_POSITIVE);
        for sweeps in 1_u64.. {
            nodes.iter().rev().try_for_each(|&node| self.pass_on(node))?;
            let is_slow = sweeps >= 1 << 12 && sweeps.is_power_of_two();
            let effort = (100 * sweeps * nodes.len() as u64).max(1 << 26);
            if within(self) < negligible || (is_slow && self.drain_by_equations(nodes, effort)?) {
                break;
            }
        }
        nodes.iter().for_each(|&node| drop(self.take(node as usize)));
        Ok(true)
    }

    /// Solves for how often each node is visited with each lead. Returns whether that was within
    /// the `effort`, which it is not if a cycle changes the lead.
    fn drain_by_equations(&mut self, nodes: &[u32], effort: u64) -> Result<bool> {
        let is_inner = FxHashSet::from_iter(nodes.iter().copied());
        let mut visits = Vec::new();
        let mut rows = Vec::new();
        for &node in nodes.iter().rev() {
            for (lead, mass) in self.leads[node as usize].iter() {
                visits.push((node, lead.clone()));
                rows.push(Row { constant: mass.to_ratio(), ..Row::default() });
            }
        }
        if self.changes_lead(nodes[0], &is_inner) {
            return Ok(false);
        }
        let mut numbers = FxHashMap::from_iter(visits.iter().cloned().zip(0..));
        let mut memory = self.options.reservation();
        let mut exits = Vec::new();
        let mut next = 0;
        while let Some((node, lead)) = visits.get(next).cloned() {
            self.options.checkpoint(Progress::new(next as u64, "leads on a cycle"))?;
            let total = self.total_weight(node).to_ratio();
            for mv in self.graph.moves_of(node) {
                memory.grow(500)?;
                let visit = (mv.to, &lead + &self.gain(node, mv));
                let share = mv.weight.to_ratio() / &total;
                if !is_inner.contains(&mv.to) {
                    exits.push((next, share, visit));
                    continue;
                }
                let number = *numbers.entry(visit.clone()).or_insert(visits.len());
                if number == visits.len() {
                    visits.push(visit);
                    rows.push(Row::default());
                }
                *rows[number].shares.entry(next).or_default() += share;
            }
            next += 1;
        }

        let mut elimination = Elimination { effort, options: self.options };
        let Some(counts) = elimination.solve(&mut rows.into_iter())? else { return Ok(false) };
        for (from, share, (to, lead)) in exits {
            let mass = M::share(&(share * &counts[from]).into(), &Fraction::ONE);
            self.give(to as usize, [(lead, mass)].into_iter())?;
        }
        nodes.iter().for_each(|&node| drop(self.take(node as usize)));
        Ok(true)
    }

    /// Whether two ways from `start` to one node of its component gain different amounts.
    fn changes_lead(&self, start: u32, is_inner: &FxHashSet<u32>) -> bool {
        let mut leads = FxHashMap::from_iter([(start, Fraction::ZERO)]);
        let mut waiting = vec![start];
        while let Some(node) = waiting.pop() {
            for mv in self.graph.moves_of(node).iter().filter(|mv| is_inner.contains(&mv.to)) {
                let lead = &leads[&node] + &self.gain(node, mv);
                match leads.insert(mv.to, lead.clone()) {
                    None => waiting.push(mv.to),
                    Some(other) if other != lead => return true,
                    Some(_) => {}
                }
            }
        }
        false
    }
}
