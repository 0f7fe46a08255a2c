//! How play goes between players who need not be perfect.
//!
//! A player who keeps to a [policy](policy) is a die: each of their turns becomes a chance node of a
//! [`graph`]. The solver for chance then finds the best [`reply`], which is fixed in the same way.
//! What is left is a Markov chain. The same solver gives its expected lead, and its length on cycles.
//! [`spread`] follows it forwards to its ends.

mod graph;
mod leads;
mod mistakes;
mod policy;
mod reply;
mod spread;
pub(crate) mod typed;

use crate::erased::AnyGame;
use crate::limits::{Error, Result};
use crate::matches::graph::{Graph, Question};
use crate::matches::leads::Mass;
use crate::matches::spread::{Ends, spread};
use crate::rules::{Fraction, Number, Objective, Seat};
use crate::view::Position;

pub use mistakes::AnyMistake;
pub use policy::{AnyPolicy, Picks};

/// How play goes, for the player who moves first. Made by [`play_match`](crate::play_match).
///
/// The figures are [exact](crate::Options::with_exact) if the options ask for that. The chances are
/// not if dice can make the lead as large as they like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The expected lead or cost, or else the chance to win, a draw counting half.
    pub value: Number,
    /// The chance of a win, of a lead above 0, or where there are costs of reaching the end.
    pub win: Number,
    /// The chance of a draw. Endless play is one, unless the game makes it a win or a loss.
    pub draw: Number,
    /// The chance of a loss.
    pub loss: Number,
    /// The chance that play never ends.
    pub endless: Number,
    /// The expected number of the players' moves. It is infinite if play may never end.
    pub plies: Number,
    /// In a game of points, each final lead or cost with its chance, in rising order. Endless play
    /// keeps the lead that it has, and has no final cost.
    pub scores: Vec<(Fraction, Number)>,
}

impl dyn AnyGame + '_ {
    /// See [`play_match`](crate::play_match).
    pub fn play_match(&mut self, start: Position, policies: [AnyPolicy<'_>; 2]) -> Result<Match> {
        let objective = self.rules().objective();
        let is_scored = self.rules().is_scored();
        if objective.is_alone() && !matches!(policies[1], AnyPolicy::Best) {
            return Err(Error::Unsupported("this game has no second player".into()));
        }
        if is_scored && self.endless_winner(start).is_some() {
            let why = "where endless play wins a game of points, a match has no expected lead";
            return Err(Error::Unsupported(why.into()));
        }
        let endless_payoff = match self.winner_of_endless_play(start) {
            Some(Seat::First) => 1,
            Some(Seat::Second) => -1,
            None => 0,
        };
        let graph = Graph::of(self, start, policies);
        let mut graph = self.rules().confirm().and(graph)?;
        let payoff = match objective {
            Objective::Minimize => Question::Cost,
            _ => Question::Lead { endless_payoff },
        };
        reply::fix_best_moves(&mut graph, self, payoff)?;

        // This comes first, as it refuses a cycle that scores for ever.
        let value =
            is_scored.then(|| graph.solve(self, payoff)).transpose()?.map(|it| it.number(0));
        let figures = Figures { graph: &graph, game: self, value, endless_payoff };
        if self.options().answer.is_exact
            && let Some(ends) = spread::<Fraction>(&graph, self)?
        {
            return figures.with(ends);
        }
        figures.with(spread::<f64>(&graph, self)?.expect("floats take any spread"))
    }
}

/// What is known before the chance of each end is.
struct Figures<'a> {
    graph: &'a Graph,
    game: &'a dyn AnyGame,
    /// In a game of points.
    value: Option<Number>,
    endless_payoff: i32,
}

impl Figures<'_> {
    fn with<M: Mass>(self, Ends { ended, endless, plies }: Ends<M>) -> Result<Match> {
        let minimizes = self.game.rules().objective() == Objective::Minimize;
        let endless_mass = endless.total();
        let total = ended.total().plus(&endless_mass);
        let mut by_sign = [M::ZERO, M::ZERO, M::ZERO];
        by_sign[(self.endless_payoff + 1) as usize] = endless_mass.clone();
        for (lead, mass) in ended.iter() {
            let sign = if minimizes { 1 } else { lead.cmp(&Fraction::ZERO) as i32 };
            by_sign[(sign + 1) as usize] = mass.plus(&by_sign[(sign + 1) as usize]);
        }
        let [loss, draw, win] = by_sign;

        let mut leads = ended;
        if !minimizes {
            leads.add(endless.iter().cloned());
        }
        let scores = leads.iter().map(|(lead, mass)| (lead.clone(), mass.out_of(&total)));
        let plies = match plies {
            Some(plies) => plies.out_of(&total),
            None => self.graph.solve(self.game, Question::Plies)?.number(0),
        };
        Ok(Match {
            scores: if self.value.is_some() { scores.collect() } else { Vec::new() },
            value: self
                .value
                .unwrap_or_else(|| win.plus(&win).plus(&draw).out_of(&total.plus(&total))),
            win: win.out_of(&total),
            draw: draw.out_of(&total),
            loss: loss.out_of(&total),
            endless: endless_mass.out_of(&total),
            plies,
        })
    }
}
