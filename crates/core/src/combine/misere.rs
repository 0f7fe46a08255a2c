//! Misère play: the last move loses.

use crate::limits::error::Result;
use crate::notation::Notation;
use crate::notation::about::About;
use crate::notation::input::{Input, InputError};
use crate::notation::layout::Layout;
use crate::rules::game::{Game, end_value};
use crate::rules::step::Step;
use crate::rules::value::{Ranked, Value};
use crate::solver::list::Solvers;

/// A game with every end reversed: whoever would have lost it wins.
///
/// It is not [`Impartial`](crate::Impartial), so a misère sum is searched: XOR gives wrong
/// answers there. In a game of points only the final values change sign, not the gains.
///
/// ```
/// # use optiplay_core::{Game, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// use optiplay_core::{Misere, Outcome, solve};
///
/// assert_eq!(solve(&Coins, &1)?.verdict().outcome(), Outcome::Win);
/// assert_eq!(solve(&Misere::new(Coins), &1)?.verdict().outcome(), Outcome::Loss);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Misere<G> {
    game: G,
}

impl<G: Game> Misere<G> {
    /// The misère form of `game`.
    pub const fn new(game: G) -> Self {
        Self { game }
    }
}

impl<G: Game> Game for Misere<G> {
    type State = G::State;
    type Move = G::Move;
    type Value = G::Value;

    fn moves(&self, state: &G::State) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(state)
    }

    fn play(&self, state: &G::State, mv: &G::Move) -> Step<Self> {
        self.game.play(state, mv).map(|next| next)
    }

    fn terminal(&self, state: &G::State) -> Option<G::Value> {
        end_value(&self.game, state).map(Ranked::reversed)
    }

    fn canonical(&self, state: G::State) -> G::State {
        self.game.canonical(state)
    }

    /// Of what the game knows for normal play, only whether it has cycles carries over.
    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers { may_cycle: self.game.solvers().may_cycle, ..Solvers::new(self) }
    }

    fn show(&self, state: &G::State) -> String {
        self.game.show(state)
    }

    fn table_key(&self, state: &G::State) -> String {
        self.game.table_key(state)
    }

    fn show_move(&self, state: &G::State, mv: &G::Move) -> String {
        self.game.show_move(state, mv)
    }
}

impl<G: Notation> Notation for Misere<G> {
    const ABOUT: About = G::ABOUT;

    fn accepts(input: &dyn Input) -> bool {
        G::accepts(input)
    }

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        G::from_input(input).map(Self::new)
    }

    fn start(&self, input: &dyn Input) -> Result<G::State, InputError> {
        self.game.start(input)
    }

    fn read_move(&self, state: &G::State, text: &str) -> Option<G::Move> {
        self.game.read_move(state, text)
    }

    fn moves_run_together(&self) -> bool {
        self.game.moves_run_together()
    }

    fn draw(&self, state: &G::State) -> String {
        self.game.draw(state)
    }

    fn layout(&self) -> Layout<'_, G::State> {
        self.game.layout()
    }
}
