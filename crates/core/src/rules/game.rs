//! The rules of a game.

use std::fmt::{self, Debug, Write};
use std::hash::Hash;

use crate::limits::{Error, Result};
use crate::rules::{Bounds, HasUtility, Objective, Step, Value};
use crate::solver::Solvers;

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
    /// [`Score`](crate::Score) for a game of points, [`Outcome`](crate::Outcome) for win, draw or
    /// loss.
    type Value: Value;

    /// Who plays, and for what. With one player, every [`Step`] keeps the turn.
    const OBJECTIVE: Objective = Objective::Versus;

    /// Whether different states always feed a hasher different integers, as Python's keys do.
    #[doc(hidden)]
    const HASH_IS_UNIQUE: bool = false;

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

    /// A number for a move that is the same in every position, such as that of its square. The search
    /// for who wins learns by it which moves are good, so it changes only the speed.
    ///
    /// By default it is made from the move's `Debug` text.
    fn move_key(&self, _state: &Self::State, mv: &Self::Move) -> u64 {
        key_of_text(mv)
    }

    /// In a game of points, those still to be shared out, if every line of play shares out the same
    /// number. Both players' totals then follow from the value, with no line to play through.
    ///
    /// Law: a move lowers the pot by its gain.
    fn pot(&self, _state: &Self::State) -> Option<i128> {
        None
    }

    /// The faster solvers that this game supports, in order of preference.
    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self)
    }

    /// Why the rules have failed, for rules that can, such as those written in another language.
    ///
    /// After a failure, [`moves`](Game::moves) should give no moves, so that the work ends soon.
    /// An [`Engine`](crate::Engine) asks this after each question. While it returns a reason, the
    /// engine keeps nothing that it has solved and answers [`Error::Rules`].
    fn failure(&self) -> Option<String> {
        None
    }

    /// A state as one line of text. If that leaves anything out, also write
    /// [`table_key`](Game::table_key).
    fn show(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// The text under which a saved table files a state. Return the same as [`show`](Game::show)
    /// wherever that fits only one state, so that tables keyed by `show` still answer for those.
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

/// Only the start of a long text counts, as a move may be a whole board.
fn key_of_text(mv: &dyn Debug) -> u64 {
    struct Key {
        key: u64,
        pieces: u32,
    }

    impl Write for Key {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.key =
                text.bytes().fold(self.key, |key, byte| key.wrapping_mul(131) ^ u64::from(byte));
            self.pieces += 1;
            if self.pieces < 48 { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut key = Key { key: 0, pieces: 0 };
    let _ = write!(key, "{mv:?}");
    key.key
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

/// An error if the rules have [failed](Game::failure).
pub(crate) fn confirm<G: Game>(game: &G) -> Result<()> {
    game.failure().map_or(Ok(()), |why| Err(Error::Rules(why)))
}

/// The state under which a solver files `state`.
#[inline(always)]
pub(crate) fn canonical_if<G: Game>(game: &G, symmetry: bool, state: G::State) -> G::State {
    if symmetry { game.canonical(state) } else { state }
}

impl Error {
    /// `states` go round the cycle, the first repeated at the end.
    pub(crate) fn cycle<G: Game>(game: &G, states: Vec<&G::State>) -> Self {
        Self::Cycle { positions: states.into_iter().map(|state| game.show(state)).collect() }
    }

    pub(crate) fn broken<G: Game>(game: &G, state: &G::State, what: &str) -> Self {
        Self::BrokenLaw(format!("at {}, {what}", game.show(state)))
    }
}
