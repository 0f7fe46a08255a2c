//! Expectiminimax: minimax with one more line.
//!
//! ```text
//! value(state) = max over moves of   gain - value(next)      where a player chooses
//!                mean over moves of  gain - value(next)      where the move is drawn at random
//! ```
//!
//! A win pays 1, a loss -1, and endless play nothing. On a cycle these are equations and no longer
//! a recursion, and they are solved [component by component](super::components): between proved
//! [`bounds`], or in [`exact`] fractions. [`stalling`] is about cycles that a player can stay on,
//! and [`costs`] about a lone player who must get off them.

mod bounds;
mod costs;
mod equations;
mod exact;
mod expectations;
pub(crate) mod linear;
mod stalling;
mod values;

use crate::limits::{Error, Options, Result};
use crate::rules::{Chance, Fraction, Game, Objective, Value, Verdict};
use crate::solver::components::{Explore, Explorer, Kind, Listed};
use crate::solver::solitaire::NO_COSTS;
use crate::solver::{Listing, Method, Solver, Solvers, VisitSolved};
use crate::view::DynChance;

pub(crate) use expectations::Expectations;
pub(crate) use values::Stakes;

struct Expectiminimax<'g, G: Game> {
    graph: WithChance<'g, G>,
    expectations: Expectations,
}

struct WithChance<'g, G: Game> {
    game: &'g G,
    explorer: Explorer<'g, G>,
}

impl<G: Chance> Explore for WithChance<'_, G> {
    fn count(&self) -> usize {
        self.explorer.count()
    }

    fn expand(&mut self, node: u32, moves: &mut Listed) -> Result<Kind> {
        self.explorer.expand_with(Some(self.game), node, moves)
    }

    fn cycle(&self, nodes: &[u32]) -> Error {
        self.explorer.cycle(nodes)
    }
}

impl<'g, G: Chance> Expectiminimax<'g, G> {
    fn new(game: &'g G, stakes: Stakes, misere: bool, options: &Options) -> Self {
        let mut explorer = Explorer::new(game, options);
        explorer.misere = misere;
        explorer.minimizes = stakes == Stakes::Costs;
        Self {
            graph: WithChance { game, explorer },
            expectations: Expectations::new(stakes, options),
        }
    }

    fn solve(&mut self, state: &G::State) -> Result<u32> {
        let start = self.graph.explorer.node(state.clone())?;
        self.expectations.solve(&mut self.graph, start).map(|()| start)
    }
}

impl<G: Chance> Solver<G> for Expectiminimax<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.solve(state).map(|node| self.expectations.verdict(node))
    }

    fn fraction(&mut self, state: &G::State) -> Result<Option<Fraction>> {
        if !self.expectations.is_exact() {
            return Ok(None);
        }
        self.solve(state).map(|node| self.expectations.fraction(node))
    }

    fn for_each_solved(&self, visit: VisitSolved<'_, G>) -> Result<()> {
        let WithChance { game, explorer } = &self.graph;
        for node in (0..explorer.count() as u32).filter(|&node| self.expectations.is_done(node)) {
            if !game.is_half_a_move(explorer.state(node)) {
                visit(explorer.state(node), self.expectations.verdict(node))?;
            }
        }
        Ok(())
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
        let stakes = match (self.claims.objective, G::Value::IS_SCORE) {
            (Objective::Minimize, false) => return self.refusing(NO_COSTS),
            (Objective::Minimize, true) => Stakes::Costs,
            (_, true) => Stakes::Points,
            (Objective::Solitaire, false) => Stakes::LoneWin,
            (Objective::Versus, false) => Stakes::Win,
        };
        let listing = move |misere| {
            Listing::new(Method::Expectiminimax, move |options| {
                Expectiminimax::new(game, stakes, misere, options)
            })
        };
        self.claims.chance = Some(game);
        self.only(listing)
    }
}
