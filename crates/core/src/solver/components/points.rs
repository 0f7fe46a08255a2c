//! Points with cycles, and endless play that somebody wins.
//!
//! Either way one asks what a player can get by [forcing](super::forcing) play out of a component.
//! If endless play adds nothing, a player forces it for any lead above 0. If it wins for one seat,
//! the other must force it at any price.

use crate::limits::{Declined, Error, Options, Reservation, Result};
use crate::rules::value::{HasUtility, NO_UTILITY, Outcome, Utility, Value as _};
use crate::rules::{Game, Verdict};
use crate::solver::components::forcing::{Forced, Stakes, force};
use crate::solver::components::{Component, Explore, Explorer, Kind, Link, Walk};
use crate::solver::{Solver, VisitSolved};

/// What is known of a node, for the player to move.
#[derive(Clone, Copy, Default)]
struct Value {
    /// Where endless play wins, that is written as a utility of 1 or -1.
    utility: Utility,
    is_endless: bool,
    stage: u64,
}

pub(crate) struct CycleSolver<'g, G: Game> {
    explorer: Explorer<'g, G>,
    walk: Walk,
    values: Values,
}

impl<'g, G: Game> CycleSolver<'g, G> {
    /// Endless play adds nothing.
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self::of(Explorer::new(game, options), options)
    }

    /// Endless play wins if the explorer has seats.
    pub(crate) fn of(explorer: Explorer<'g, G>, options: &Options) -> Self {
        let values = Values {
            values: Vec::new(),
            is_scored: G::Value::IS_SCORE,
            endless_wins: explorer.is_favoured.is_some(),
            minimizes: explorer.minimizes,
            memory: options.reservation(),
            options: options.clone(),
        };
        Self { explorer, walk: Walk::new(options), values }
    }
}

impl<G: Game> Solver<G> for CycleSolver<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let start = self.explorer.node(state.clone())?;
        let mut scoring_cycle = Vec::new();
        let values = &mut self.values;
        let walked = self.walk.from(start, &mut self.explorer, &mut |component, count| {
            values.settle(component, count, &mut scoring_cycle)
        });
        if !scoring_cycle.is_empty() {
            return Err(self.explorer.cycle(&scoring_cycle));
        }
        walked.map(|()| self.values.verdict(start))
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        let node = self.explorer.find(state).filter(|&node| self.walk.is_done(node))?;
        Some(self.values.verdict(node))
    }

    fn for_each_solved(&self, visit: VisitSolved<'_, G>) -> Result<()> {
        let mut nodes = (0..self.explorer.count() as u32).filter(|&node| self.walk.is_done(node));
        nodes.try_for_each(|node| visit(self.explorer.state(node), self.values.verdict(node)))
    }
}

struct Values {
    values: Vec<Value>,
    is_scored: bool,
    endless_wins: bool,
    minimizes: bool,
    memory: Reservation,
    options: Options,
}

/// A component, with the values of the nodes beyond it.
struct Problem<'a> {
    component: &'a Component,
    known: &'a Values,
}

impl Values {
    fn verdict(&self, node: u32) -> Verdict {
        let Value { utility, is_endless, stage } = self.values[node as usize];
        let verdict = match self.is_scored {
            _ if self.minimizes && is_endless => Verdict::INFINITE_COST,
            _ if self.minimizes => Verdict::from_cost(-utility),
            _ if is_endless && self.endless_wins => {
                Verdict::from_outcome(Outcome::of_sign(utility))
            }
            true => Verdict::from_score(utility),
            false => Outcome::verdict(utility),
        };
        verdict.with_cycles(is_endless, stage)
    }

    /// A cycle that scores is refused, and its nodes are left in `scoring_cycle`.
    fn settle(
        &mut self,
        component: &Component,
        count: usize,
        scoring_cycle: &mut Vec<u32>,
    ) -> Result<()> {
        while self.values.len() < count {
            self.memory.push(&mut self.values, Value::default())?;
        }
        if let [Kind::End(utility)] = component.kinds[..] {
            self.values[component.nodes[0] as usize] = Value { utility, ..Value::default() };
            return Ok(());
        }
        let _scratch = self
            .options
            .reserve(250 * component.len() as u64 + 80 * component.link_count() as u64)?;
        let problem = Problem { component, known: self };
        if let Some((from, link)) =
            component.all_links().find(|&(from, link)| !problem.allows(from, link))
        {
            *scoring_cycle = component.cycle_through(from, link);
            return Err(Error::Declined(Declined::KnownCycle));
        }
        let forced = force(component, &problem, &self.options)?;
        let values = forced.iter().enumerate().map(|(place, &forced)| problem.value(place, forced));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        if !self.endless_wins {
            problem.find_endless(&mut values);
        }
        for (&node, value) in component.nodes.iter().zip(values) {
            self.values[node as usize] = value;
        }
        Ok(())
    }
}

impl Problem<'_> {
    /// Whether endless play wins for the player to move, if it wins for either.
    fn is_favoured(&self, place: usize) -> Option<bool> {
        match self.component.kinds[place] {
            Kind::Seat { is_favoured } => Some(is_favoured),
            _ => None,
        }
    }

    /// A gain on a cycle could be had without end, unless that is a win anyway.
    fn allows(&self, from: usize, link: &Link) -> bool {
        !link.is_inner || link.gain == 0 || self.is_favoured(from) == Some(link.gain > 0)
    }

    fn value(
        &self,
        place: usize,
        [if_other_forces, if_mover_forces]: [Option<Forced>; 2],
    ) -> Result<Value> {
        let by_mover = if_mover_forces.map(|forced| (forced.worth, forced.plies.0));
        let by_other = if_other_forces.map(|forced| (-forced.worth, forced.plies.0));
        let ahead =
            by_mover.filter(|&(worth, _)| worth > 0).or(by_other.filter(|&(worth, _)| worth < 0));
        let (forced, is_favoured) = match self.is_favoured(place) {
            None => (ahead, None),
            Some(true) => (ahead.or(by_other), Some(1)),
            Some(false) => (ahead.or(by_mover), Some(-1)),
        };
        let Some((worth, plies)) = forced else {
            return Ok(Value {
                utility: is_favoured.unwrap_or(0),
                is_endless: is_favoured.is_some(),
                stage: 0,
            });
        };
        let utility = Utility::try_from(worth)
            .ok()
            .filter(|&utility| utility != NO_UTILITY)
            .ok_or(Error::Overflow)?;
        // The plies of a won or lost game make progress by themselves.
        let has_stage = self.component.has_cycle() && (self.known.is_scored || utility == 0);
        Ok(Value {
            utility,
            is_endless: false,
            stage: if has_stage { self.component.stage(plies) } else { 0 },
        })
    }

    /// Marks the places from which some line of best moves never ends: those that keep a best move
    /// to such a place when all others are struck out.
    fn find_endless(&self, values: &mut [Value]) {
        let after = |link: &Link| if link.is_inner { &*values } else { &self.known.values[..] }[link.to as usize];
        let is_best = |from: usize, link: &Link| {
            let own = values[from];
            let next = after(link);
            let worth = i128::from(link.gain)
                + i128::from(if link.again { next.utility } else { -next.utility });
            worth == own.utility.into() && (own.stage == 0 || next.stage < own.stage)
        };
        let mut ways = vec![0; values.len()];
        for (from, link) in self.component.all_links() {
            ways[from] +=
                usize::from((link.is_inner || after(link).is_endless) && is_best(from, link));
        }
        let arrivals = self.component.arrivals();
        let mut struck: Vec<usize> = (0..ways.len()).filter(|&place| ways[place] == 0).collect();
        while let Some(place) = struck.pop() {
            for &(from, _) in arrivals[place].iter().filter(|&&(from, link)| is_best(from, link)) {
                ways[from] -= 1;
                struck.extend((ways[from] == 0).then_some(from));
            }
        }
        values.iter_mut().zip(ways).for_each(|(value, ways)| value.is_endless = ways > 0);
    }
}

impl Stakes for Problem<'_> {
    /// The seat that endless play favours has no score to force, only a win in fewer plies.
    fn is_possible(&self, place: usize, forcer_moves: bool) -> bool {
        !self.known.is_scored || self.is_favoured(place) != Some(forcer_moves)
    }

    fn exit(&self, link: &Link, forcer_moves: bool) -> Option<i128> {
        let next = self.known.values[link.to as usize];
        if next.is_endless && self.known.endless_wins {
            return None;
        }
        let after =
            i128::from(if forcer_moves == link.again { next.utility } else { -next.utility });
        (self.known.is_scored || after >= 0).then(|| self.inner(link, forcer_moves, after))
    }

    fn inner(&self, link: &Link, forcer_moves: bool, after: i128) -> i128 {
        match self.known.is_scored {
            true if forcer_moves => after + i128::from(link.gain),
            true => after - i128::from(link.gain),
            false => after - after.signum(),
        }
    }
}
