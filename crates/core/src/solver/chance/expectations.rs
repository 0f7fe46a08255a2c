//! Solving a graph with chance to within the tolerance, whatever game it stands for.

use crate::limits::{Error, Options, Result};
use crate::rules::{Expectation, Fraction, Number, Verdict};
use crate::solver::chance::values::{Stakes, Values};
use crate::solver::components::{Explore, Walk};

pub(super) const USUAL_TOLERANCE: f64 = 1e-9;

pub(crate) struct Expectations {
    walk: Walk,
    values: Values,
    stakes: Stakes,
    tolerance: f64,
    options: Options,
}

impl Expectations {
    pub(crate) fn new(stakes: Stakes, options: &Options) -> Self {
        let tolerance = options.answer.tolerance.unwrap_or(USUAL_TOLERANCE);
        // A component may add this much to the width of those below it.
        let values = Values::new(stakes, tolerance / 512.0, options);
        Self { walk: Walk::new(options), values, stakes, tolerance, options: options.clone() }
    }

    /// Values `start` and all that it reaches. Every call must be given the same graph.
    pub(crate) fn solve(&mut self, graph: &mut dyn Explore, start: u32) -> Result<()> {
        loop {
            let values = &mut self.values;
            let mut scoring_cycle = Vec::new();
            let walked = self.walk.from(start, graph, &mut |component, count| {
                values.settle(component, count, &mut scoring_cycle)
            });
            if !scoring_cycle.is_empty() {
                return Err(graph.cycle(&scoring_cycle));
            }
            let Values { is_hurried, allowance, .. } = self.values;
            if !is_hurried {
                walked.clone()?;
                if self.is_close_enough(self.values.expectation(start)) {
                    return Ok(());
                }
            }
            let bounds = walked.map(|()| self.values.expectation(start));
            // Nothing that is too wide may be kept. The next try narrows all as far as it goes.
            self.walk = Walk::new(&self.options);
            let next_allowance = if is_hurried { allowance } else { 0.0 };
            self.values = Values::new(self.stakes, next_allowance, &self.options);
            let bounds = bounds?;
            let why = if is_hurried {
                "the time limit was reached".into()
            } else if allowance == 0.0 {
                format!("the bounds do not come within the tolerance of {:e}", self.tolerance)
            } else {
                continue;
            };
            let range = format!("between {} and {}", bounds.low(), bounds.high());
            return Err(Error::Unsettled(format!("{why}; the value lies {range}")));
        }
    }

    /// A float has only so many digits, so the usual tolerance grows with the value: a little at
    /// the first try, and in proportion at the last.
    fn is_close_enough(&self, bounds: Expectation) -> bool {
        let size = bounds.low().abs();
        let factor = match self.options.answer.tolerance {
            Some(_) => 1.0,
            None if self.values.allowance == 0.0 => size.max(1.0),
            None => (size / 100.0).max(1.0),
        };
        self.is_exact()
            || bounds.is_infinite()
            || bounds.high() - bounds.low() <= self.tolerance * factor
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.options.answer.is_exact
    }

    pub(crate) fn is_done(&self, node: u32) -> bool {
        self.walk.is_done(node)
    }

    pub(crate) fn verdict(&self, node: u32) -> Verdict {
        let verdict = Verdict::from_expectation(self.values.expectation(node));
        verdict.with_cycles(verdict.is_endless(), self.values.stage(node))
    }

    /// `None` unless exact values are wanted, and for an infinite cost.
    pub(crate) fn fraction(&self, node: u32) -> Option<Fraction> {
        (self.is_exact() && !self.values.is_endless(node)).then(|| self.values.fraction(node))
    }

    pub(crate) fn number(&self, node: u32) -> Number {
        self.fraction(node)
            .map_or_else(|| Number::Real(self.values.expectation(node).value()), Number::Exact)
    }

    /// Whether a move between two nodes is as good as any, as far as can be told. Its gain is that
    /// of the graph.
    pub(crate) fn keeps_value(&self, nodes: [u32; 2], gain: &Fraction, again: bool) -> bool {
        self.values.keeps_value(nodes, gain, again)
    }
}
