//! What a move does.

use std::fmt::{self, Debug};

use crate::rules::{Game, Score};

/// What a move does: `Step::to(next).gain(5).again()`.
#[must_use]
pub struct Step<G: Game> {
    pub(crate) next: G::State,
    pub(crate) edge: Edge,
}

/// A step without its destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    pub(crate) gain: Score,
    pub(crate) again: bool,
}

impl<G: Game> Step<G> {
    /// A move to `next` that gains nothing and passes the turn, if there is another player.
    #[inline]
    pub fn to(next: G::State) -> Self {
        Self { next, edge: Edge { gain: 0, again: G::OBJECTIVE.is_alone() } }
    }

    /// The same player moves again.
    #[inline]
    pub fn again(self) -> Self {
        self.again_if(true)
    }

    /// The same player moves again if `extra_turn` holds.
    #[inline]
    pub fn again_if(mut self, extra_turn: bool) -> Self {
        self.edge.again = extra_turn || G::OBJECTIVE.is_alone();
        self
    }

    /// The state after the move.
    pub fn next(&self) -> &G::State {
        &self.next
    }

    /// Takes the state after the move.
    pub fn into_next(self) -> G::State {
        self.next
    }

    /// The points that the mover gains; 0 in a game without points.
    pub fn gained(&self) -> Score {
        self.edge.gain
    }

    /// Whether the same player moves again.
    pub fn is_extra_turn(&self) -> bool {
        self.edge.again
    }

    /// The same step in a game that wraps this one.
    #[inline]
    pub fn map<H: Game<Value = G::Value>>(
        self,
        wrap: impl FnOnce(G::State) -> H::State,
    ) -> Step<H> {
        Step { next: wrap(self.next), edge: self.edge }
    }
}

impl<G: Game<Value = Score>> Step<G> {
    /// The mover gains `points`, which may be negative.
    #[inline]
    pub fn gain(mut self, points: Score) -> Self {
        self.edge.gain = points;
        self
    }
}

impl<G: Game> Clone for Step<G> {
    fn clone(&self) -> Self {
        Self { next: self.next.clone(), edge: self.edge }
    }
}

impl<G: Game> PartialEq for Step<G> {
    fn eq(&self, other: &Self) -> bool {
        self.next == other.next && self.edge == other.edge
    }
}

impl<G: Game> Eq for Step<G> {}

impl<G: Game> Debug for Step<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step")
            .field("next", &self.next)
            .field("gain", &self.edge.gain)
            .field("again", &self.edge.again)
            .finish()
    }
}
