//! The rules of a game.

use std::fmt::{self, Debug};
use std::hash::Hash;

use crate::value::Ranked;
use crate::{Bounds, Score, Solvers, Value};

/// The rules of a two-player game of perfect information.
///
/// Only [`moves`](Game::moves) and [`play`](Game::play) are required. Every value is seen by
/// the player to move, so a state says whose turn it is only if the players' moves differ.
///
/// ```
/// use optiplay_core::{Game, Outcome, Step, solve};
///
/// /// Take one or two coins. Whoever cannot move loses.
/// struct Coins;
///
/// impl Game for Coins {
///     type State = u64;
///     type Move = u64;
///     type Value = Outcome;
///
///     fn moves(&self, &coins: &u64) -> impl IntoIterator<Item = u64> {
///         1..=coins.min(2)
///     }
///
///     fn play(&self, coins: &u64, take: &u64) -> Step<Self> {
///         Step::to(coins - take)
///     }
/// }
///
/// assert_eq!(solve(&Coins, &9)?.verdict().outcome(), Outcome::Loss);
/// assert_eq!(solve(&Coins, &11)?.line()[0], 2);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub trait Game: Sized + Sync {
    /// All that the rest of the game depends on. Points already won do not belong here.
    type State: Clone + Eq + Hash + Debug + Send + Sync;
    /// A choice of the player to move.
    type Move: Clone + Debug + Send + Sync;
    /// [`Score`] for a game of points, [`Outcome`](crate::Outcome) for win, draw or loss.
    type Value: Value;

    /// The legal moves, in the same order on every call.
    ///
    /// Not called where [`terminal`](Game::terminal) has ended the game. A player with no move
    /// loses or, in a game of points, scores nothing more.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Move>;

    /// Where a legal move leads.
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Step<Self>;

    /// The value for the player to move, if the game is over for a reason other than having
    /// no move.
    fn terminal(&self, _state: &Self::State) -> Option<Self::Value> {
        None
    }

    /// The one state that stands for all those symmetric to `state`.
    ///
    /// Law: it is the same game as `state` up to the names of moves, not merely of equal value,
    /// and it is its own representative.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// What is known of an unfinished state's value without a search. Alpha-beta prunes by it.
    ///
    /// Law: the true value lies within the bounds.
    fn bounds(&self, _state: &Self::State) -> Bounds<Self::Value> {
        Bounds::unknown()
    }

    /// The moves worth a search, likeliest best first.
    ///
    /// Law: they are legal and one of them is a best move.
    fn promising_moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        self.moves(state)
    }

    /// In a game of points, those still to be shared out, if every line of play shares out the same number.
    /// Both players' totals then follow from the value, with no line to play through.
    ///
    /// Law: a move lowers the pot by its gain.
    fn pot(&self, _state: &Self::State) -> Option<i128> {
        None
    }

    /// The faster solvers that this game supports, in order of preference.
    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self)
    }

    /// A state as one line of text. If that leaves anything out, also write
    /// [`table_key`](Game::table_key).
    fn show(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// The text under which a saved table files a state. Return what [`show`](Game::show) does
    /// wherever that fits only one state, and tables saved without this method keep those states.
    ///
    /// Law: states that differ have different keys.
    fn table_key(&self, state: &Self::State) -> String {
        self.show(state)
    }

    /// A move as people read and type it. Law: moves that differ read differently.
    fn show_move(&self, _state: &Self::State, mv: &Self::Move) -> String {
        format!("{mv:?}")
    }
}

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
    /// A move to `next` that gains nothing and passes the turn.
    #[inline]
    pub fn to(next: G::State) -> Self {
        let edge = Edge::default();
        Self { next, edge }
    }

    /// The same player moves again.
    #[inline]
    pub fn again(self) -> Self {
        self.again_if(true)
    }

    /// The same player moves again if `extra_turn` holds.
    #[inline]
    pub fn again_if(mut self, extra_turn: bool) -> Self {
        self.edge.again = extra_turn;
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
        let (next, edge) = (wrap(self.next), self.edge);
        Step { next, edge }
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
        let (next, edge) = (self.next.clone(), self.edge);
        Self { next, edge }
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

/// The moves of any state: none where [`Game::terminal`] has ended the game.
pub fn legal_moves<G: Game>(game: &G, state: &G::State) -> impl Iterator<Item = G::Move> {
    let open = game.terminal(state).is_none();
    open.then(|| game.moves(state)).into_iter().flatten()
}

/// The value of a state in which the game is over, by either of the two ways to end.
pub(crate) fn end_value<G: Game>(game: &G, state: &G::State) -> Option<G::Value> {
    let stuck = || game.moves(state).into_iter().next().is_none();
    game.terminal(state).or_else(|| stuck().then_some(G::Value::STUCK))
}

/// The state under which a solver files `state`.
#[inline(always)]
pub(crate) fn key<G: Game>(game: &G, symmetry: bool, state: G::State) -> G::State {
    if symmetry { game.canonical(state) } else { state }
}
