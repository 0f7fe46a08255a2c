//! The values found so far, and the choice of a method for the next component.

use num_rational::BigRational;

use crate::limits::{Declined, Error, Options, Progress, Reservation, Result};
use crate::rules::{Expectation, Fraction, Measure, add_down};
use crate::solver::chance::bounds::{Iteration, Swept};
use crate::solver::chance::costs::{self, Reduced};
use crate::solver::chance::equations::{self, ENDLESS, Secured, around, worth};
use crate::solver::chance::exact::Equations;
use crate::solver::chance::expectations::USUAL_TOLERANCE;
use crate::solver::chance::stalling::{can_stall, gain_in_end_component, stages};
use crate::solver::components::{Component, Kind, Link};

/// Sweeps after which a component is searched for end components, and again after each as many.
const PATIENCE: u64 = 48;
/// Sweeps after which fractions may be quicker, and again whenever that has doubled.
const SLOW: u64 = 1 << 12;

/// What the graph's payoffs stand for. Endless play pays 0, unless they are costs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stakes {
    /// A win pays 1, and a loss -1.
    Win,
    /// For a lone player a win pays 2, and a loss as little as endless play.
    LoneWin,
    Points,
    /// A lone player's payoff is minus the cost, and that of endless play is infinite.
    Costs,
}

pub(super) struct Values {
    secured: Vec<Secured>,
    /// Only if exact values are wanted.
    fractions: Vec<Fraction>,
    /// Empty as far as all are 0.
    stages: Vec<u64>,
    /// Whether play from a node can end in a draw, or come to one by never ending.
    may_draw: Vec<bool>,
    /// Whether that holds for any node.
    has_draws: bool,
    stakes: Stakes,
    /// How much wider than those of its exits a component's bounds may be.
    pub(super) allowance: f64,
    /// Whether the time is up, so that any bounds must do.
    pub(super) is_hurried: bool,
    iteration: Iteration,
    memory: Reservation,
    options: Options,
}

impl Values {
    pub(super) fn new(stakes: Stakes, allowance: f64, options: &Options) -> Self {
        Self {
            secured: Vec::new(),
            fractions: Vec::new(),
            stages: Vec::new(),
            may_draw: Vec::new(),
            has_draws: false,
            stakes,
            allowance,
            is_hurried: false,
            iteration: Iteration::default(),
            memory: options.reservation(),
            options: options.clone(),
        }
    }

    pub(super) fn expectation(&self, node: u32) -> Expectation {
        let [own, other] = self.secured[node as usize];
        let chance = if self.may_draw[node as usize] { Measure::WinOrDraw } else { Measure::Win };
        match self.stakes {
            Stakes::Win => {
                Expectation::new(add_down(1.0, own) / 2.0, -add_down(-1.0, other) / 2.0, chance)
            }
            Stakes::LoneWin => Expectation::new(own / 2.0, -other / 2.0, chance),
            Stakes::Points => Expectation::new(own, -other, Measure::Lead),
            Stakes::Costs => Expectation::new(other, -own, Measure::Cost),
        }
    }

    pub(super) fn fraction(&self, node: u32) -> Fraction {
        let payoff = self.fractions[node as usize].clone();
        match self.stakes {
            Stakes::Win => (payoff + Fraction::ONE) * Fraction::new(1, 2),
            Stakes::LoneWin => payoff * Fraction::new(1, 2),
            Stakes::Points => payoff,
            Stakes::Costs => -payoff,
        }
    }

    pub(super) fn stage(&self, node: u32) -> u64 {
        self.stages.get(node as usize).copied().unwrap_or(0)
    }

    pub(super) fn is_endless(&self, node: u32) -> bool {
        self.secured[node as usize] == ENDLESS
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
                self.memory.push(&mut self.fractions, Fraction::ZERO)?;
            }
        }
        let first = component.nodes[0];
        match component.kinds[0] {
            Kind::End(utility) => return self.settle_end(first, utility.into()),
            Kind::FractionalEnd => {
                return self.settle_end(first, component.fractionals[0].gain.clone());
            }
            _ if !component.has_cycle() && !self.options.answer.is_exact => {
                self.secured[first as usize] = equations::without_cycle(component, &self.secured);
                self.may_draw[first as usize] = self.has_exit_to_draw(component);
                return Ok(());
            }
            _ => {}
        }

        if component.len() > u32::MAX as usize / 2 {
            return Err(Error::TooLarge("too many states lie on one cycle".into()));
        }
        let _scratch = self
            .options
            .reserve(300 * component.len() as u64 + 120 * component.link_count() as u64)?;
        let may_stall = component.has_cycle() && can_stall(component, &self.options)?;
        if may_stall && let Some((from, link)) = self.forbidden_gain(component)? {
            *scoring_cycle = component.cycle_through(from, link);
            return Err(Error::Declined(Declined::KnownCycle));
        }
        let reduced = match self.stakes {
            Stakes::Costs => Some(Reduced::of(component, &self.secured, may_stall, &self.options)?),
            _ => None,
        };
        let solved = reduced.as_ref().map_or(component, |reduced| &reduced.component);
        let fractions = self.solve(solved, may_stall)?;

        let may_draw =
            self.has_exit_to_draw(component) || (may_stall && self.stakes == Stakes::Win);
        self.has_draws |= may_draw;
        for (place, &node) in component.nodes.iter().enumerate() {
            let place = reduced.as_ref().map_or(Some(place), |reduced| reduced.places[place]);
            self.secured[node as usize] = place.map_or(ENDLESS, |it| self.iteration.secured[it]);
            self.may_draw[node as usize] = may_draw;
            if let Some(fraction) = place.and_then(|place| fractions.get(place)) {
                self.memory.grow(fraction.heap_bytes())?;
                self.fractions[node as usize] = fraction.clone();
            }
        }
        if may_stall && !self.is_hurried { self.number_stages(component) } else { Ok(()) }
    }

    /// `score` is a utility, unless the game is played for points.
    fn settle_end(&mut self, node: u32, score: Fraction) -> Result<()> {
        let sign = score.cmp(&Fraction::ZERO) as i32;
        let payoff = match self.stakes {
            Stakes::Win => sign.into(),
            Stakes::LoneWin => (sign + 1).into(),
            Stakes::Points | Stakes::Costs => score,
        };
        self.secured[node as usize] = finite(around(&payoff))?;
        self.may_draw[node as usize] = sign == 0;
        self.has_draws |= sign == 0 && matches!(self.stakes, Stakes::Win | Stakes::LoneWin);
        if self.options.answer.is_exact {
            self.fractions[node as usize] = payoff;
        }
        Ok(())
    }

    fn has_exit_to_draw(&self, component: &Component) -> bool {
        let leads_to_draw =
            |(_, link): (_, &Link)| !link.is_inner && self.may_draw[link.to as usize];
        self.has_draws && component.all_links().any(leads_to_draw)
    }

    /// One that could be had again and again. A cost cannot, as nobody wants it.
    fn forbidden_gain<'c>(&self, component: &'c Component) -> Result<Option<(usize, &'c Link)>> {
        let is_forbidden =
            |link: &Link| link.gain > 0 || (link.gain < 0 && self.stakes != Stakes::Costs);
        gain_in_end_component(component, &is_forbidden, &self.options)
    }

    /// Leaves the bounds of each place in `iteration`, and returns the fractions if they are wanted.
    fn solve(&mut self, component: &Component, may_stall: bool) -> Result<Vec<Fraction>> {
        if component.len() == 0 {
            return Ok(Vec::new());
        }
        self.iteration.begin(component, &self.secured);
        let is_bounded = self.bound_the_gains(component, may_stall)?;
        if self.options.answer.is_exact {
            return self.solve_exactly(component);
        }
        if is_bounded {
            // Staying is no option for a player who must reach the end.
            match self.narrow(component, may_stall && self.stakes != Stakes::Costs) {
                Err(Error::TimeLimit { .. }) => self.is_hurried = true,
                narrowed => narrowed?,
            }
        } else {
            self.bound_by_fractions(component, u64::MAX)?;
        }
        Ok(Vec::new())
    }

    /// Widens the first bounds by all that can be gained within the component. Returns whether it
    /// could.
    fn bound_the_gains(&mut self, component: &Component, may_stall: bool) -> Result<bool> {
        let gains = || component.all_links().filter(|(_, it)| it.is_inner).map(|(_, it)| it.gain);
        if matches!(self.stakes, Stakes::Win | Stakes::LoneWin) || gains().all(|gain| gain == 0) {
            return Ok(true);
        }
        if self.stakes == Stakes::Costs && gains().all(|gain| gain <= 0) {
            return self.iteration.widen_by_costs(&self.options);
        }
        Ok(!may_stall && self.iteration.widen_by_gains(&self.options)?)
    }

    fn narrow(&mut self, component: &Component, may_stall: bool) -> Result<()> {
        let links = component.link_count() as u64;
        let exit_width = self.iteration.exit_width;
        // Large components are few and slow, so they share out the first 128 allowances.
        let spare = if links > 100_000 { (128.0 * self.allowance - exit_width) / 2.0 } else { 0.0 };
        let goal = exit_width + self.allowance.max(spare);
        // Rounding alone keeps bounds a little apart, and only a slow cycle magnifies that.
        let rounding =
            if self.options.answer.tolerance.is_some() { 1e-13 } else { USUAL_TOLERANCE / 512.0 };
        for sweeps in 1_u64.. {
            let Swept { widest, mut has_moved } = match may_stall {
                true => self.iteration.sweep(),
                false => self.iteration.sweep_or_leap(),
            };
            if widest <= goal || self.is_hurried {
                break;
            }
            if may_stall && (sweeps.is_multiple_of(PATIENCE) || !has_moved) {
                has_moved |=
                    self.iteration.cut_to_exits(component, &self.secured, &self.options)?;
            }
            let is_stuck = !has_moved && widest > goal + rounding * self.iteration.largest();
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
        let exit = |node: u32, side: usize| {
            BigRational::from_float(self.secured[node as usize][side]).expect("it is finite")
        };
        let Some(solution) = self.by_equations(component, &exit, effort)? else { return Ok(false) };
        for (secured, solved) in self.iteration.secured.iter_mut().zip(solution.chunks(2)) {
            *secured = finite([solved[0].rounded_down(), solved[1].rounded_down()])?;
        }
        Ok(true)
    }

    fn solve_exactly(&mut self, component: &Component) -> Result<Vec<Fraction>> {
        // Only to guess at the best moves.
        for _ in 0..if component.has_cycle() { 200 } else { 0 } {
            self.iteration.sweep();
        }
        let exit = |node: u32, side: usize| {
            self.fractions[node as usize].clone().negated_if(side == 1).to_ratio()
        };
        let solution = self.by_equations(component, &exit, u64::MAX)?;
        let values =
            Vec::from_iter(solution.expect("its effort has no limit").into_iter().step_by(2));
        for (secured, value) in self.iteration.secured.iter_mut().zip(&values) {
            *secured = finite(around(value))?;
        }
        Ok(values)
    }

    fn by_equations(
        &self,
        component: &Component,
        exit: &dyn Fn(u32, usize) -> BigRational,
        effort: u64,
    ) -> Result<Option<Vec<Fraction>>> {
        let mut equations = Equations::new(component, exit, effort, &self.options);
        let guess = self.iteration.likely_best(component, &self.secured);
        let solution = match self.stakes {
            Stakes::Costs => equations.solve_for_costs(&costs::sure_to_leave(component, guess)),
            _ => equations.solve(&guess),
        };
        Ok(solution?.map(|values| values.into_iter().map(Fraction::from).collect()))
    }

    /// Whether a move is as good as any, as far as can be told.
    pub(super) fn keeps_value(&self, [from, to]: [u32; 2], gain: &Fraction, again: bool) -> bool {
        if self.is_endless(from) || self.is_endless(to) {
            return self.is_endless(from);
        }
        if self.options.answer.is_exact {
            let after = self.fractions[to as usize].clone().negated_if(!again);
            return gain + &after == self.fractions[from as usize];
        }
        let [_, other] = worth(around(gain), again, self.secured[to as usize]);
        -other >= self.secured[from as usize][0]
    }

    fn number_stages(&mut self, component: &Component) -> Result<()> {
        let keeps_value = |from: usize, link: &Link| {
            let to = if link.is_inner { component.nodes[link.to as usize] } else { link.to };
            self.keeps_value([component.nodes[from], to], &component.gain(link), link.again)
        };
        // Only a player with two best moves can go round in vain.
        let has_ties = |place: usize| {
            let mut best = component.links(place).iter().filter(|link| keeps_value(place, link));
            component.kinds[place] == Kind::Choice && best.nth(1).is_some()
        };
        if !(0..component.len()).any(has_ties) {
            return Ok(());
        }
        let is_ahead = |&node: &u32| match self.stakes {
            Stakes::Costs => [!self.is_endless(node), false],
            _ => self.secured[node as usize].map(|sure| sure > 0.0),
        };
        let stages =
            stages(component, &Vec::from_iter(component.nodes.iter().map(is_ahead)), &keeps_value);
        while self.stages.len() < self.secured.len() {
            self.memory.push(&mut self.stages, 0)?;
        }
        for (&node, stage) in component.nodes.iter().zip(stages) {
            self.stages[node as usize] = stage;
        }
        Ok(())
    }
}

/// No sum of so many values as memory holds can then overflow.
fn finite(secured: Secured) -> Result<Secured> {
    match secured.iter().all(|bound| bound.abs() < 1e280) {
        true => Ok(secured),
        false => Err(Error::TooLarge("an expected value is too large for a float".into())),
    }
}
