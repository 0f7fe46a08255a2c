//! Expectiminimax: minimax with one more line.
//!
//! ```text
//! value(state) = max over moves of   gain - value(next)      where a player chooses
//!                mean over moves of  gain - value(next)      where the move is drawn at random
//! ```
//!
//! A win pays 1, a loss -1, and endless play nothing. On a cycle these are equations and no longer
//! a recursion, and they are solved [component by component](super::components): between proved
//! [`bounds`], or in [`exact`] fractions. [`stalling`] is about cycles that a player can stay on.

mod bounds;
mod exact;
mod stalling;
mod values;

use crate::limits::{Error, Options, Result};
use crate::rules::{Chance, Fraction, Game, Value, Verdict};
use crate::solver::chance::values::Values;
use crate::solver::components::{Explorer, Walk};
use crate::solver::{Listing, Method, Solver, Solvers};

struct Expectiminimax<'g, G: Game> {
    explorer: Explorer<'g, G>,
    walk: Walk,
    values: Values,
    options: Options,
}

impl<'g, G: Chance> Expectiminimax<'g, G> {
    fn new(game: &'g G, misere: bool, options: &Options) -> Self {
        let mut explorer = Explorer::new(game, options);
        explorer.chance = Some(game);
        explorer.misere = misere;
        // A component may add this much to the width of those below it.
        let values = Values::new(G::Value::IS_SCORE, options.answer.tolerance / 512.0, options);
        Self { explorer, walk: Walk::new(options), values, options: options.clone() }
    }

    fn solve(&mut self, state: &G::State) -> Result<u32> {
        let start = self.explorer.node(state.clone())?;
        loop {
            let values = &mut self.values;
            let mut scoring_cycle = Vec::new();
            let walked = self.walk.from(start, &mut self.explorer, &mut |component, count| {
                values.settle(component, count, &mut scoring_cycle)
            });
            if !scoring_cycle.is_empty() {
                return Err(self.explorer.cycle(&scoring_cycle));
            }
            let Values { is_hurried, allowance, .. } = self.values;
            if !is_hurried {
                walked.clone()?;
                if self.values.is_close_enough(start) {
                    return Ok(start);
                }
            }
            let bounds = walked.map(|()| self.values.verdict(start).expectation());
            // Nothing that is too wide may be kept. The next try narrows all as far as it goes.
            self.walk = Walk::new(&self.options);
            let next_allowance = if is_hurried { allowance } else { 0.0 };
            self.values = Values::new(G::Value::IS_SCORE, next_allowance, &self.options);
            let tolerance = self.options.answer.tolerance;
            let Some(bounds) = bounds? else { continue };
            let why = if is_hurried {
                "the time limit was reached".into()
            } else if allowance == 0.0 {
                format!("the bounds do not come within the tolerance of {tolerance:e}")
            } else {
                continue;
            };
            let range = format!("between {} and {}", bounds.low(), bounds.high());
            return Err(Error::Unsettled(format!("{why}; the value lies {range}")));
        }
    }
}

impl<G: Chance> Solver<G> for Expectiminimax<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.solve(state).map(|node| self.values.verdict(node))
    }

    fn fraction(&mut self, state: &G::State) -> Result<Option<Fraction>> {
        if !self.options.answer.is_exact {
            return Ok(None);
        }
        self.solve(state).map(|node| Some(self.values.fraction(node)))
    }
}

impl<'g, G: Game> Solvers<'g, G> {
    /// Makes it a game of chance, which expectiminimax alone solves. Its verdicts have an
    /// [`expectation`](Verdict::expectation).
    ///
    /// ```
    /// use optiplay_core::{Chance, Game, Outcome, Solvers, Step, solve};
    ///
    /// /// The players take turns tossing a coin, and the first to throw heads wins.
    /// struct Toss;
    ///
    /// impl Game for Toss {
    ///     type State = bool; // whether heads has come up
    ///     type Move = bool;
    ///     type Value = Outcome;
    ///
    ///     fn moves(&self, &over: &bool) -> impl IntoIterator<Item = bool> {
    ///         [true, false].into_iter().filter(move |_| !over)
    ///     }
    ///
    ///     fn play(&self, _: &bool, &heads: &bool) -> Step<Self> {
    ///         Step::to(heads)
    ///     }
    ///
    ///     fn solvers(&self) -> Solvers<'_, Self> {
    ///         Solvers::new(self).chance()
    ///     }
    /// }
    ///
    /// impl Chance for Toss {
    ///     fn is_lot(&self, _: &bool) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let chance = solve(&Toss, &false)?.verdict().expectation().unwrap();
    /// assert!(chance.low() < 2.0 / 3.0 && 2.0 / 3.0 < chance.high());
    /// assert_eq!(chance.to_string(), "0.666667");
    /// # Ok::<(), optiplay_core::Error>(())
    /// ```
    pub fn chance(mut self) -> Self
    where
        G: Chance,
    {
        let game = self.game;
        let listing = move |misere| {
            Listing::new(Method::Expectiminimax, move |options| {
                Expectiminimax::new(game, misere, options)
            })
        };
        self.claims.chance = Some(game);
        self.only(listing)
    }
}
