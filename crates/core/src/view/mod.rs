//! A game's rules with their types erased: positions are numbers, and moves are text.
//!
//! Code that is written against [`Rules`] is compiled once for all games. Only the few short
//! methods in `typed` are compiled for each.

pub(crate) mod claims;
pub(crate) mod typed;

pub(crate) use claims::{Claims, DynChance, DynSum, Sided};
pub(crate) use typed::{NameAccount, TypedRules, any_move};

use std::ops::{ControlFlow, Range};

use crate::limits::Result;
use crate::rules::{Edge, Fraction, Objective, Outcome, Points, Score, Side, TakeSet, Verdict};

/// A state of one [`AnyGame`](crate::erased::AnyGame). Equal states are the same position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(pub(crate) u32);

impl Position {
    /// Its number, counted from 0 in the order in which positions were met.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// A [`Step`](crate::Step) with its type erased.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnyStep {
    /// The position after the move.
    pub to: Position,
    /// The whole points that the mover gains.
    pub gain: Score,
    /// In a game of chance, about what the mover gains on top of those.
    pub(crate) further_gain: f64,
    /// Whether the same player moves again.
    pub again: bool,
}

impl AnyStep {
    /// All that the mover gains, for people to read.
    pub fn points(self) -> Points {
        Points::new(self.gain.into(), self.further_gain)
    }

    /// What the move gets its mover, if this is the outcome after it.
    pub fn outcome(self, after: Outcome) -> Outcome {
        if self.again { after } else { after.opposite() }
    }

    pub(crate) fn edge(self) -> Edge {
        Edge { gain: self.gain, again: self.again }
    }
}

/// Which of a position's moves are meant. A finished game has none of either kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    Legal,
    Promising,
}

/// How a state or a move is written.
#[derive(Clone, Copy, Debug)]
pub enum Text {
    Shown,
    Debug,
}

/// A position is numbered when it is first met, and its state is kept until [`Rules::truncate`].
/// So each method that returns positions can run out of memory.
pub trait Rules {
    fn is_scored(&self) -> bool;
    fn objective(&self) -> Objective;
    /// An error if the rules have failed.
    fn confirm(&self) -> Result<()>;

    /// How many positions have a number.
    fn count(&self) -> usize;
    /// Forgets all but the first `count` positions.
    fn truncate(&mut self, count: usize);

    fn write(&self, at: Position, text: Text) -> String;
    fn table_key(&self, at: Position) -> String;
    fn terminal(&self, at: Position) -> Option<Verdict>;
    fn canonical(&mut self, at: Position) -> Result<Position>;
    /// The worst and the best that the game's bounds allow.
    fn bounds(&self, at: Position) -> [Verdict; 2];
    fn pot(&self, at: Position) -> Option<i128>;

    /// The names of the first `most` moves.
    fn move_names(
        &self,
        at: Position,
        moves: Moves,
        most: usize,
        text: Text,
    ) -> Result<Vec<String>>;
    /// How many legal moves there are, up to `most`.
    fn count_moves(&self, at: Position, most: usize) -> usize;
    /// Plays the moves with these numbers, until `visit` breaks.
    fn follow(
        &mut self,
        at: Position,
        moves: Moves,
        numbers: Range<usize>,
        visit: &mut dyn FnMut(AnyStep) -> ControlFlow<()>,
    ) -> Result<()>;
    /// Whether one of the first `most` moves leads to `to`, or else there are more moves than that.
    fn may_move_to(&self, at: Position, to: Position, most: usize) -> bool;

    // The rest are the game's claims. Each gives `None`, or nothing, if the game does not make it.

    fn index(&self, at: Position) -> Option<u64>;
    fn with_index(&mut self, index: u64) -> Result<Option<Position>>;

    /// The index limit, and whether the game descends.
    fn index_limit(&self, at: Position) -> Option<(u64, bool)>;
    fn predecessors(&mut self, at: Position, limit: u64, most: usize) -> Result<Vec<Position>>;
    /// Whether `before` is among the first `most` predecessors, or else there are more than that.
    fn may_precede(&self, before: Position, at: Position, limit: u64, most: usize) -> bool;

    fn tier(&self, at: Position) -> Option<usize>;
    fn cyclic_tier(&self, at: Position) -> Option<usize>;
    /// The place within its tier, and the game's reach.
    fn place_in_tier(&self, at: Position) -> Option<(usize, usize)>;
    fn with_place(&mut self, tier: usize, place: usize) -> Result<Option<Position>>;
    fn span(&self, start: Position, tier: usize) -> Option<Range<usize>>;
    fn largest_gain(&self) -> Option<u64>;
    fn has_wrong_small_gain(&self, at: Position) -> bool;

    /// A number such that each one below it may be turned into a state.
    fn all_indexes(&self, at: Position) -> Option<u64>;

    fn has_chance(&self) -> bool;
    /// The weight of each move as a whole number, if the move here is drawn at random.
    fn weights(&self, at: Position) -> Option<Vec<Fraction>>;
    /// What each move gains on top of its whole points.
    fn further_gains(&self, at: Position) -> Vec<Fraction>;
    /// What a finished game is worth on top of its whole final score.
    fn further_score(&self, at: Position) -> Option<Fraction>;

    /// Who moves, in a partisan game.
    fn side(&self, at: Position) -> Option<Side>;
    /// The same position with that side to move.
    fn with_side(&mut self, at: Position, side: Side) -> Result<Option<Position>>;

    fn is_impartial(&self) -> bool;
    fn parts(&mut self, at: Position) -> Result<Vec<Position>>;
    fn known_grundy(&self, at: Position) -> Option<u64>;
    /// The move to a Grundy value that a formula gives, and where it leads if it is legal.
    fn move_to_grundy(
        &mut self,
        at: Position,
        grundy: u64,
    ) -> Result<Option<(String, Option<Position>)>>;

    /// The size of the heap, and the game's takes.
    fn as_heap(&self, at: Position) -> Option<(u64, &dyn TakeSet)>;

    /// For a sum, the game that it is a sum of. Its positions are the parts of `sums`.
    fn summands(&self, sums: &[Position]) -> Result<Option<Box<dyn Rules + '_>>>;
}

impl dyn Rules + '_ {
    pub(crate) fn show(&self, at: Position) -> String {
        self.write(at, Text::Shown)
    }

    /// Where the first `most` moves lead.
    pub(crate) fn steps(
        &mut self,
        at: Position,
        moves: Moves,
        most: usize,
    ) -> Result<Vec<AnyStep>> {
        let mut steps = Vec::new();
        self.follow(at, moves, 0..most, &mut |step| {
            steps.push(step);
            ControlFlow::Continue(())
        })?;
        Ok(steps)
    }

    /// Where the legal move with this number leads.
    pub fn step(&mut self, at: Position, number: usize) -> Result<Option<AnyStep>> {
        let mut found = None;
        self.follow(at, Moves::Legal, number..number + 1, &mut |step| {
            found = Some(step);
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// All that each of a position's `steps` gains.
    pub(crate) fn gains(&self, at: Position, steps: &[AnyStep]) -> Vec<Fraction> {
        let mut further = self.further_gains(at).into_iter();
        steps.iter().map(|step| further.next().unwrap_or_default() + step.gain.into()).collect()
    }

    /// For the mover in a finished game: the final score, or else 1 for a win, 0 for a draw and -1
    /// for a loss.
    pub(crate) fn payoff(&self, at: Position) -> Fraction {
        let whole = match self.terminal(at) {
            Some(end) => end.score().unwrap_or(end.outcome() as Score - 1),
            None => -Score::from(!self.is_scored()),
        };
        self.further_score(at).map_or(whole.into(), |further| further + whole.into())
    }

    /// Whether its values are on the scale of [`bounds`](Rules::bounds), so that searches can use them.
    pub(crate) fn has_plain_values(&self) -> bool {
        !self.has_chance() && self.objective() != Objective::Minimize
    }

    /// Whether the game is over, by either of the two ways to end.
    pub(crate) fn is_over(&self, at: Position) -> bool {
        self.count_moves(at, 1) == 0
    }
}
