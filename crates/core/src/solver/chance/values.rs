//! The values found so far, and the choice of a method for the next component.

use num_rational::BigRational;

use crate::limits::{Declined, Error, Options, Progress, Reservation, Result};
use crate::rules::{Expectation, Fraction, Verdict, gain_down};
use crate::solver::chance::bounds::{Iteration, Secured, Swept, worth};
use crate::solver::chance::exact::{self, Equations};
use crate::solver::chance::stalling::{can_stall, end_components_of, stages};
use crate::solver::components::{Component, Kind, Link};

/// Sweeps after which a component is searched for end components, and again after each as many.
const PATIENCE: u64 = 48;
/// Sweeps after which fractions may be quicker, and again whenever that has doubled.
const SLOW: u64 = 1 << 12;

pub(super) struct Values {
    secured: Vec<Secured>,
    /// Only if exact values are wanted.
    fractions: Vec<BigRational>,
    /// Empty as far as all are 0.
    stages: Vec<u64>,
    /// Whether play from a node can end in a draw, or be kept from ending.
    may_draw: Vec<bool>,
    is_scored: bool,
    /// How much wider than those of its exits a component's bounds may be.
    pub(super) allowance: f64,
    /// Whether the time is up, so that any bounds must do.
    pub(super) is_hurried: bool,
    iteration: Iteration,
    memory: Reservation,
    options: Options,
}

impl Values {
    pub(super) fn new(is_scored: bool, allowance: f64, options: &Options) -> Self {
        Self {
            secured: Vec::new(),
            fractions: Vec::new(),
            stages: Vec::new(),
            may_draw: Vec::new(),
            is_scored,
            allowance,
            is_hurried: false,
            iteration: Iteration::default(),
            memory: options.reservation(),
            options: options.clone(),
        }
    }

    pub(super) fn verdict(&self, node: u32) -> Verdict {
        let [low, minus_high] = self.secured[node as usize];
        let stage = self.stages.get(node as usize).copied().unwrap_or(0);
        let may_draw = self.may_draw[node as usize];
        let expectation = Expectation::of_payoff(low, -minus_high, self.is_scored, may_draw);
        Verdict::from_expectation(expectation).with_cycles(false, stage)
    }

    pub(super) fn fraction(&self, node: u32) -> Fraction {
        Fraction::of_payoff(&self.fractions[node as usize], self.is_scored)
    }

    pub(super) fn is_close_enough(&self, node: u32) -> bool {
        let bounds = self.verdict(node).expectation();
        self.options.answer.is_exact
            || bounds.is_some_and(|it| it.high() - it.low() <= self.options.answer.tolerance)
    }

    /// A cycle that scores and can be kept to is refused, and its nodes are left in
    /// `scoring_cycle`.
    pub(super) fn settle(
        &mut self,
        component: &Component,
        count: usize,
        scoring_cycle: &mut Vec<u32>,
    ) -> Result<()> {
        while self.secured.len() < count {
            self.memory.push(&mut self.secured, [0.0; 2])?;
            self.memory.push(&mut self.may_draw, false)?;
            if self.options.answer.is_exact {
                self.memory.push(&mut self.fractions, BigRational::default())?;
            }
        }
        if let [Kind::End(utility)] = component.kinds[..] {
            let node = component.nodes[0] as usize;
            let payoff = if self.is_scored { utility } else { utility.signum() };
            self.secured[node] = [gain_down(payoff.into(), 0.0), gain_down((-payoff).into(), 0.0)];
            self.may_draw[node] = !self.is_scored && payoff == 0;
            if self.options.answer.is_exact {
                self.fractions[node] = BigRational::from_integer(payoff.into());
            }
            return Ok(());
        }

        let _scratch = self
            .options
            .reserve(200 * component.len() as u64 + 100 * component.link_count() as u64)?;
        self.iteration.begin(component, &self.secured);
        let is_bounded = self.bound_the_gains(component, scoring_cycle)?;
        if self.options.answer.is_exact {
            self.solve_exactly(component)?;
        } else if is_bounded {
            match self.narrow(component) {
                Err(Error::TimeLimit { .. }) => self.is_hurried = true,
                narrowed => narrowed?,
            }
        } else {
            self.bound_by_fractions(component, u64::MAX)?;
        }
        let may_draw = !self.is_scored && self.leads_to_a_draw(component)?;
        for (&node, &secured) in component.nodes.iter().zip(&self.iteration.secured) {
            self.secured[node as usize] = secured;
            self.may_draw[node as usize] = may_draw;
        }
        self.number_stages(component)
    }

    fn leads_to_a_draw(&self, component: &Component) -> Result<bool> {
        let mut exits = component.all_links().filter(|(_, link)| !link.is_inner);
        Ok(exits.any(|(_, link)| self.may_draw[link.to as usize])
            || (component.has_cycle() && (self.is_hurried || can_stall(component, &self.options)?)))
    }

    /// Widens the first bounds by all that can be gained within the component. Returns whether it
    /// could.
    fn bound_the_gains(
        &mut self,
        component: &Component,
        scoring_cycle: &mut Vec<u32>,
    ) -> Result<bool> {
        let gains = || component.all_links().filter(|(_, link)| link.is_inner && link.gain != 0);
        if !self.is_scored || gains().next().is_none() {
            return Ok(true);
        }
        let end_component_at = end_components_of(component, &self.options)?;
        if let Some((from, link)) = gains().find(|&(from, link)| {
            end_component_at[from].is_some()
                && end_component_at[from] == end_component_at[link.to as usize]
        }) {
            *scoring_cycle = component.cycle_through(from, link);
            return Err(Error::Declined(Declined::KnownCycle));
        }
        Ok(end_component_at.iter().all(Option::is_none)
            && self.iteration.widen_by_gains(component, &self.options)?)
    }

    fn narrow(&mut self, component: &Component) -> Result<()> {
        let goal = self.iteration.exit_width + self.allowance;
        let links = component.link_count() as u64;
        let mut may_stall = None;
        for sweeps in 1_u64.. {
            let Swept { widest, mut has_moved } = self.iteration.sweep();
            if widest <= goal || !component.has_cycle() || self.is_hurried {
                break;
            }
            if sweeps.is_multiple_of(PATIENCE) || !has_moved {
                if may_stall.is_none() {
                    may_stall = Some(can_stall(component, &self.options)?);
                }
                has_moved |= may_stall == Some(true)
                    && self.iteration.cut_to_exits(component, &self.secured, &self.options)?;
            }
            // Rounding alone keeps bounds a little apart, and only a slow cycle magnifies that.
            let is_stuck = !has_moved && widest > goal + 1e-13 * self.iteration.scale;
            if is_stuck || (sweeps >= SLOW && sweeps.is_power_of_two()) {
                match self.bound_by_fractions(component, 4 * (sweeps * links).max(1 << 24)) {
                    Ok(true) => break,
                    Ok(false) | Err(Error::Memory { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
            if !has_moved {
                break;
            }
            if sweeps.is_multiple_of((1_u64 << 18).div_ceil(links)) {
                self.options.checkpoint(Progress::new(sweeps, "sweeps of a cycle"))?;
            }
        }
        Ok(())
    }

    /// Solves the component exactly for the bounds of its exits. Returns whether `effort` was
    /// enough.
    fn bound_by_fractions(&mut self, component: &Component, effort: u64) -> Result<bool> {
        let exit = |node: u32, side: usize| exact::from_float(self.secured[node as usize][side]);
        let mut equations = Equations::new(component, &exit, effort, &self.options);
        let guess = self.iteration.likely_best(component, &self.secured);
        let Some(solution) = equations.solve(&guess)? else { return Ok(false) };
        for (secured, solved) in self.iteration.secured.iter_mut().zip(solution.chunks(2)) {
            *secured = [0, 1].map(|side| exact::rounded_down(&solved[side]));
        }
        Ok(true)
    }

    fn solve_exactly(&mut self, component: &Component) -> Result<()> {
        // Only to guess at the best moves.
        for _ in 0..if component.has_cycle() { 200 } else { 0 } {
            self.iteration.sweep();
        }
        let exit = |node: u32, side: usize| {
            let fraction = &self.fractions[node as usize];
            if side == 0 { fraction.clone() } else { -fraction }
        };
        let mut equations = Equations::new(component, &exit, u64::MAX, &self.options);
        let solution = equations.solve(&self.iteration.likely_best(component, &self.secured))?;
        let solution = solution.expect("its effort has no limit").into_iter().step_by(2);
        for (place, value) in solution.enumerate() {
            self.memory.grow(exact::bytes(&value))?;
            self.iteration.secured[place] =
                [exact::rounded_down(&value), exact::rounded_down(&-&value)];
            self.fractions[component.nodes[place] as usize] = value;
        }
        Ok(())
    }

    /// Whether a move is as good as any, as far as can be told.
    fn keeps_value(&self, component: &Component, from: usize, link: &Link) -> bool {
        let own = component.nodes[from] as usize;
        let next = if link.is_inner { component.nodes[link.to as usize] } else { link.to } as usize;
        if self.options.answer.is_exact {
            let after =
                if link.again { self.fractions[next].clone() } else { -&self.fractions[next] };
            return after + BigRational::from_integer(link.gain.into()) == self.fractions[own];
        }
        -worth(link, self.secured[next])[1] >= self.secured[own][0]
    }

    fn number_stages(&mut self, component: &Component) -> Result<()> {
        let keeps_value = |from: usize, link: &Link| self.keeps_value(component, from, link);
        // Only a player with two best moves can go round in vain.
        let has_ties = |place: usize| {
            let mut best = component.links(place).iter().filter(|link| keeps_value(place, link));
            component.kinds[place] == Kind::Choice && best.nth(1).is_some()
        };
        let may_go_round = || component.has_cycle() && (0..component.len()).any(has_ties);
        if self.is_hurried || !may_go_round() || !can_stall(component, &self.options)? {
            return Ok(());
        }
        let stages = stages(component, &self.iteration.secured, &keeps_value);
        while self.stages.len() < self.secured.len() {
            self.memory.push(&mut self.stages, 0)?;
        }
        for (&node, stage) in component.nodes.iter().zip(stages) {
            self.stages[node as usize] = stage;
        }
        Ok(())
    }
}
