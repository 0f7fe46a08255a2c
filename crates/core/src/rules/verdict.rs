//! What a solver finds out about one position.

use std::fmt::{self, Display};

use crate::limits::Result;
use crate::rules::{
    Edge, Expectation, Fraction, Measure, NO_UTILITY, Outcome, Score, Utility, WON, back_up,
};

/// The result of best play for the player to move, with whatever else the solver knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    outcome: Outcome,
    endless: bool,
    is_cost: bool,
    score: Option<Score>,
    remoteness: Option<u64>,
    grundy: Option<u64>,
    expectation: Option<Expectation>,
    stage: u64,
}

impl Verdict {
    /// A draw in which every line of best play comes to an end.
    pub const TIE: Self = Self::from_outcome(Outcome::Draw);

    /// A draw in which best play can go on for ever.
    pub const ENDLESS: Self = Self { endless: true, ..Self::TIE };

    /// The cost of a game whose end cannot be reached, which counts as a loss by endless play.
    pub const INFINITE_COST: Self =
        Self { endless: true, is_cost: true, ..Self::from_outcome(Outcome::Loss) };

    /// A bare outcome.
    #[inline]
    pub const fn from_outcome(outcome: Outcome) -> Self {
        Self {
            outcome,
            endless: false,
            is_cost: false,
            score: None,
            remoteness: None,
            grundy: None,
            expectation: None,
            stage: 0,
        }
    }

    #[doc(hidden)]
    pub fn from_expectation(expectation: Expectation) -> Self {
        Self {
            expectation: Some(expectation),
            endless: expectation.is_infinite(),
            is_cost: expectation.measure() == Measure::Cost,
            ..Self::from_outcome(expectation.favours())
        }
    }

    /// The [least cost](crate::Objective::Minimize) of reaching the end, which counts as a win.
    pub const fn from_cost(cost: Score) -> Self {
        Self { score: Some(cost), is_cost: true, ..Self::from_outcome(Outcome::Win) }
    }

    /// A difference of points, whose sign is the outcome.
    pub const fn from_score(score: Score) -> Self {
        Self { score: Some(score), ..Self::from_outcome(Outcome::of_sign(score)) }
    }

    /// A Grundy value: lost if 0, otherwise won.
    pub const fn from_grundy(grundy: u64) -> Self {
        let outcome = if grundy == 0 { Outcome::Loss } else { Outcome::Win };
        Self::from_outcome(outcome).with_grundy(grundy)
    }

    /// A win that ends the game after `plies` moves of either player.
    #[inline]
    pub const fn win_in(plies: u64) -> Self {
        Self::from_outcome(Outcome::Win).with_remoteness(plies)
    }

    /// A loss that ends the game after `plies` moves of either player.
    #[inline]
    pub const fn loss_in(plies: u64) -> Self {
        Self::from_outcome(Outcome::Loss).with_remoteness(plies)
    }

    /// Who wins. In a game of chance, whom the [`expectation`](Verdict::expectation) surely
    /// favours.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// In a game of points, the mover's total minus the opponent's, from here on.
    pub const fn score(&self) -> Option<Score> {
        self.score
    }

    /// Whether the score or the expectation is a [cost](crate::Objective::Minimize), so that less is
    /// better.
    pub const fn is_cost(&self) -> bool {
        self.is_cost
    }

    /// Plies to the end when the winner hurries and the loser delays. A draw has none.
    pub const fn remoteness(&self) -> Option<u64> {
        self.remoteness
    }

    /// The Grundy value of an impartial position.
    pub const fn grundy(&self) -> Option<u64> {
        self.grundy
    }

    /// In a game of chance, what the position is worth.
    pub const fn expectation(&self) -> Option<Expectation> {
        self.expectation
    }

    /// Whether best play can go on for ever: in a draw, in a game of points, or where
    /// [endless play wins](crate::EndlessWins).
    pub const fn is_endless(&self) -> bool {
        self.endless
    }

    /// On a cycle, moves can keep a value and yet get no nearer to it. There a best move that gains
    /// nothing must lower this number. Elsewhere it is 0.
    #[doc(hidden)]
    pub const fn stage(&self) -> u64 {
        self.stage
    }

    /// The same, with what a solver knows of cycles. For those who store verdicts.
    #[must_use]
    #[doc(hidden)]
    pub const fn with_cycles(self, endless: bool, stage: u64) -> Self {
        Self { endless, stage, ..self }
    }

    #[inline]
    pub(crate) const fn with_remoteness(self, plies: u64) -> Self {
        Self { remoteness: Some(plies), ..self }
    }

    pub(crate) const fn with_grundy(self, grundy: u64) -> Self {
        Self { grundy: Some(grundy), ..self }
    }

    /// The outcome or the score alone.
    pub(crate) const fn bare(self) -> Self {
        Self { remoteness: None, grundy: None, ..self }
    }

    /// What a move is worth to the mover when `self` is the verdict after it.
    pub(crate) fn before(self, edge: Edge) -> Result<Self> {
        if let Some(score) = self.score {
            let stage = if edge.gain == 0 { self.stage } else { 0 };
            let score = back_up::<Score>(edge, score)?;
            let before =
                if self.is_cost { Self::from_cost(score) } else { Self::from_score(score) };
            return Ok(before.with_cycles(self.endless, stage));
        }
        if self.expectation.is_some() {
            return Ok(self.before_gain(&edge.gain.into(), edge.again));
        }
        Ok(Self {
            outcome: if edge.again { self.outcome } else { self.outcome.opposite() },
            remoteness: self.remoteness.map(|plies| plies.saturating_add(1)),
            grundy: None,
            ..self
        })
    }

    /// The same in a game of chance, where a gain need not be whole.
    pub(crate) fn before_gain(self, gain: &Fraction, again: bool) -> Self {
        let after = self.expectation.expect("it is a game of chance");
        let stage = if *gain == Fraction::ZERO { self.stage } else { 0 };
        Self { stage, ..Self::from_expectation(after.before(gain, again)) }
    }

    /// Whether the two are equally good, as far as both know.
    pub(crate) fn ties_with(&self, other: &Self) -> bool {
        if let Some((own, other)) = self.expectation.zip(other.expectation) {
            return own.overlaps(&other);
        }
        // Where endless play wins, it is the slowest of wins.
        let is_timed = self.score.is_none() && self.outcome != Outcome::Draw;
        (self.outcome, self.score) == (other.outcome, other.score)
            && self.remoteness.zip(other.remoteness).is_none_or(|(a, b)| a == b)
            && (!is_timed || self.endless == other.endless)
    }

    /// Whether a move that is worth this is a best move of a position that is worth `target`.
    pub(crate) fn achieves(&self, target: &Self) -> bool {
        self.ties_with(target) && (target.stage == 0 || self.stage < target.stage)
    }

    /// Whether a position is worth this, given what each of its moves is worth.
    pub(crate) fn is_best_of(&self, moves: &[Self]) -> bool {
        let is_surely_better = |mv: &Self| match mv.expectation.zip(self.expectation) {
            Some((mv, own)) if self.is_cost => mv.high() < own.low(),
            Some((mv, own)) => mv.low() > own.high(),
            None => mv.utilities().0 > self.utilities().1,
        };
        moves.iter().any(|mv| mv.ties_with(self)) && !moves.iter().any(is_surely_better)
    }

    /// The lowest and the highest utility that this verdict can stand for.
    #[inline]
    pub(crate) fn utilities(&self) -> (Utility, Utility) {
        const FARTHEST: u64 = WON as u64 / 2;
        match self.score {
            Some(cost) if self.is_cost => return (-cost, -cost),
            Some(score) => return (score, score),
            None if self.is_cost => return (NO_UTILITY, NO_UTILITY),
            None => {}
        }
        let utility = |unknown| WON - self.remoteness.unwrap_or(unknown).min(FARTHEST) as Utility;
        match self.outcome {
            Outcome::Loss => (-utility(0), -utility(FARTHEST)),
            Outcome::Draw => (0, 0),
            Outcome::Win => (utility(FARTHEST), utility(0)),
        }
    }
}

/// `win by 3`, `loss in 4`, `draw`, `endless draw` or `win (Grundy value 2)`.
impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(expectation) = self.expectation {
            let what = match expectation.measure() {
                Measure::Lead => "mean lead",
                Measure::Cost => "mean cost",
                Measure::Win | Measure::WinOrDraw => "chance",
            };
            let draws = if expectation.may_draw() { ", a draw counting half" } else { "" };
            return write!(f, "{what} of {expectation}{draws}");
        }
        match self.score {
            Some(cost) if self.is_cost => return write!(f, "cost of {cost}"),
            None if self.is_cost => return f.write_str("cost of ∞"),
            _ => {}
        }
        write!(f, "{}{}", if self.endless { "endless " } else { "" }, self.outcome)?;
        if let Some(score) = self.score.filter(|&score| score != 0) {
            write!(f, " by {}", score.unsigned_abs())?;
        }
        if let Some(plies) = self.remoteness {
            write!(f, " in {plies}")?;
        }
        match self.grundy {
            Some(grundy) => write!(f, " (Grundy value {grundy})"),
            None => Ok(()),
        }
    }
}
