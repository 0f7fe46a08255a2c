//! Endless play as a win for one of the players.

use crate::limits::Options;
use crate::rules::{Game, Seat, Step};
use crate::solver::components::Explorer;
use crate::solver::components::points::CycleSolver;
use crate::solver::{Listing, Method, Solvers};

/// A game in which endless play is a win for one seat. A state also says which seat is to move.
///
/// A verdict that comes of endless play [is endless](crate::Verdict::is_endless), and has neither a score
/// nor a remoteness. In a game of points, moves on a cycle may gain if each gain favours the winner.
///
/// ```
/// # use optiplay_core::{Game, Step};
/// # struct Shuttle;
/// # impl Game for Shuttle {
/// #     type State = bool; type Move = (); type Value = Outcome;
/// #     fn moves(&self, _: &bool) -> impl IntoIterator<Item = ()> { [()] }
/// #     fn play(&self, side: &bool, _: &()) -> Step<Self> { Step::to(!side) }
/// # }
/// use optiplay_core::{EndlessWins, Outcome, Seat, solve};
///
/// let game = EndlessWins::new(Shuttle, Seat::Second);
/// assert_eq!(solve(&game, &(true, Seat::First))?.verdict().outcome(), Outcome::Loss);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct EndlessWins<G> {
    pub(crate) game: G,
    winner: Seat,
}

impl<G: Game> EndlessWins<G> {
    /// `game`, in which endless play is a win for `winner`.
    pub const fn new(game: G, winner: Seat) -> Self {
        Self { game, winner }
    }

    fn solver(&self, misere: bool, options: &Options) -> CycleSolver<'_, Self> {
        let mut explorer = Explorer::new(self, options);
        let winner = self.winner;
        explorer.is_favoured = Some(Box::new(move |(_, seat)| *seat == winner));
        explorer.misere = misere;
        CycleSolver::of(explorer, options)
    }
}

impl<G: Game> Game for EndlessWins<G> {
    type State = (G::State, Seat);
    type Move = G::Move;
    type Value = G::Value;

    fn moves(&self, (state, _): &Self::State) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(state)
    }

    fn play(&self, (state, seat): &Self::State, mv: &G::Move) -> Step<Self> {
        let step = self.game.play(state, mv);
        let seat = if step.is_extra_turn() { *seat } else { seat.other() };
        step.map(|next| (next, seat))
    }

    fn terminal(&self, (state, _): &Self::State) -> Option<G::Value> {
        self.game.terminal(state)
    }

    fn canonical(&self, (state, seat): Self::State) -> Self::State {
        (self.game.canonical(state), seat)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let inner = self.game.solvers();
        if !inner.has_fallbacks || inner.claims.objective.is_alone() {
            return Solvers::new(self).refusing(
                "in a game of chance or of one player, endless play cannot be made a win",
            );
        }
        let listing = move |misere| {
            Listing::new(Method::Retrograde, move |options| self.solver(misere, options))
        };
        let winner = self.winner;
        let seen_from =
            move |&(_, seat): &Self::State| if seat == winner { Seat::First } else { Seat::Second };
        Solvers { endless_winner: Some(Box::new(seen_from)), ..Solvers::new(self).only(listing) }
    }

    fn failure(&self) -> Option<String> {
        self.game.failure()
    }

    fn show(&self, (state, seat): &Self::State) -> String {
        seated(self.game.show(state), *seat)
    }

    fn table_key(&self, (state, seat): &Self::State) -> String {
        seated(self.game.table_key(state), *seat)
    }

    fn show_move(&self, (state, _): &Self::State, mv: &G::Move) -> String {
        self.game.show_move(state, mv)
    }
}

fn seated(text: String, seat: Seat) -> String {
    if seat == Seat::First { text } else { text + " (second to move)" }
}
