//! Misère play: the last move loses.

use std::any::Any;
use std::sync::Arc;

use either::Either;

use crate::limits::Result;
use crate::notation::{About, Input, InputError, Layout, Notation, Picture, PictureCell};
use crate::rules::{
    Bounds, Fraction, Game, HeapRule, Outcome, Player, Seat, Step, Verdict, final_value,
};
use crate::solver::{AnySolver, Listing, MakeTiered, Method, Role, Solver, Solvers, VisitSolved};

/// A game with every end reversed: whoever would have lost it wins.
///
/// It is not [`Impartial`](crate::Impartial), so a misère sum is searched: XOR gives wrong
/// answers there. In a game of points only the final values change sign, not the gains.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::{Misere, Outcome, solve};
///
/// assert_eq!(solve(&Coins, &1)?.verdict().outcome(), Outcome::Win);
/// assert_eq!(solve(&Misere::new(Coins), &1)?.verdict().outcome(), Outcome::Loss);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Misere<G> {
    game: G,
    reversed: bool,
}

impl<G: Game> Misere<G> {
    /// The misère form of `game`.
    pub const fn new(game: G) -> Self {
        Self::when(true, game)
    }

    /// The misère form of `game` if `reversed` holds, and otherwise `game` as it is, with all its
    /// solvers. A program that offers both then compiles the engine once.
    pub const fn when(reversed: bool, game: G) -> Self {
        Self { game, reversed }
    }

    /// Out of line, so that normal play does not pay for a second copy of the moves.
    #[inline(never)]
    fn is_stuck(&self, state: &G::State) -> bool {
        self.game.moves(state).into_iter().next().is_none()
    }
}

impl<G: Default> Default for Misere<G> {
    fn default() -> Self {
        Self { game: G::default(), reversed: true }
    }
}

impl<G: Game> Game for Misere<G> {
    type State = G::State;
    type Move = G::Move;
    type Value = G::Value;
    const HASH_IS_UNIQUE: bool = G::HASH_IS_UNIQUE;

    #[inline]
    fn moves(&self, state: &G::State) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(state)
    }

    #[inline]
    fn play(&self, state: &G::State, mv: &G::Move) -> Step<Self> {
        self.game.play(state, mv).map(|next| next)
    }

    #[inline]
    fn terminal(&self, state: &G::State) -> Option<G::Value> {
        let end = self.game.terminal(state);
        let is_reversed = self.reversed && (end.is_some() || self.is_stuck(state));
        if is_reversed { Some(final_value(end, true)) } else { end }
    }

    #[inline]
    fn bounds(&self, state: &G::State) -> Bounds<G::Value> {
        if self.reversed { Bounds::unknown() } else { self.game.bounds(state) }
    }

    fn promising_moves(&self, state: &G::State) -> impl IntoIterator<Item = G::Move> {
        if self.reversed {
            Either::Left(self.game.moves(state).into_iter())
        } else {
            Either::Right(self.game.promising_moves(state).into_iter())
        }
    }

    fn move_key(&self, state: &G::State, mv: &G::Move) -> u64 {
        self.game.move_key(state, mv)
    }

    fn pot(&self, state: &G::State) -> Option<i128> {
        if self.reversed { None } else { self.game.pot(state) }
    }

    fn failure(&self) -> Option<String> {
        self.game.failure()
    }

    #[inline]
    fn canonical(&self, state: G::State) -> G::State {
        self.game.canonical(state)
    }

    /// Little of what the game knows for normal play carries over.
    fn solvers(&self) -> Solvers<'_, Self> {
        let mut inner = self.game.solvers();
        let tiered = inner.tiered.take().map(|make| {
            Box::new(move |misere: bool| make(misere != self.reversed)) as MakeTiered<'_, G::State>
        });
        let mut own = Solvers { tiered, least_states: inner.least_states, ..Solvers::new(self) };
        own.endless_winner = inner.endless_winner;
        own.may_cycle = inner.may_cycle;
        own.is_acyclic = inner.is_acyclic;
        own.has_fallbacks = inner.has_fallbacks;
        if self.reversed {
            own.listings = wrap(inner.for_misere.map_or_else(Vec::new, |make| make()));
            if let Some(build) = inner.misere_grundy.filter(|_| inner.has_fallbacks) {
                let mut listing =
                    Listing::new(Method::Grundy, move |options| Inner(build(options)));
                listing.candidate.role = Role::MisereGrundy;
                own.listings.push(listing);
            }
            own.claims.chance = inner.claims.chance;
            own.claims.objective = inner.claims.objective;
            own.claims.sided = inner.claims.sided;
            own.claims.sum = inner.claims.sum;
            if let Some(HeapRule::Subtract(takes)) = inner.heaps {
                own.heaps = Some(HeapRule::SubtractInMisere(takes));
            }
            return own;
        }
        Solvers {
            listings: wrap(inner.listings),
            for_misere: inner.for_misere.map(|make| Box::new(move || wrap(make())) as _),
            claims: inner.claims,
            heaps: inner.heaps,
            census: inner.census,
            model_note: inner.model_note,
            move_limit: inner.move_limit,
            heap_size: inner.heap_size,
            ..own
        }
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

fn wrap<'g, G: Game + 'g>(listings: Vec<Listing<'g, G>>) -> Vec<Listing<'g, Misere<G>>> {
    listings.into_iter().map(|listing| listing.wrapped(Inner, |fit| fit)).collect()
}

/// A solver that the game itself has listed, for normal play or for misère.
struct Inner<'g, G>(AnySolver<'g, G>);

impl<G: Game> Solver<Misere<G>> for Inner<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.0.verdict(state)
    }

    fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        self.0.outcome(state)
    }

    fn fraction(&mut self, state: &G::State) -> Result<Option<Fraction>> {
        self.0.fraction(state)
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        self.0.known(state)
    }

    fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        self.0.known_outcome(state)
    }

    fn appraise(
        &mut self,
        state: &G::State,
        is_brief: bool,
    ) -> Result<Option<Arc<dyn Any + Send + Sync>>> {
        self.0.appraise(state, is_brief)
    }

    fn for_each_solved(&self, visit: VisitSolved<'_, G>) -> Result<()> {
        self.0.for_each_solved(visit)
    }

    fn prepare(&mut self, states: &[G::State]) {
        self.0.prepare(states);
    }

    fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>> {
        self.0.best_move(state)
    }

    fn horizon(&self, state: &G::State) -> usize {
        self.0.horizon(state)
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

    fn read_position(&self, text: &str) -> Option<Result<G::State, InputError>> {
        self.game.read_position(text)
    }

    fn moves_run_together(&self) -> bool {
        self.game.moves_run_together()
    }

    fn player(&self, state: &G::State) -> Option<Player> {
        self.game.player(state)
    }

    fn seat(&self, state: &G::State) -> Seat {
        self.game.seat(state)
    }

    fn draw(&self, state: &G::State) -> String {
        self.game.draw(state)
    }

    fn picture(&self, state: &G::State) -> Option<Picture> {
        self.game.picture(state)
    }

    fn touches(&self, state: &G::State, mv: &G::Move) -> Option<Vec<PictureCell>> {
        self.game.touches(state, mv)
    }

    fn title(&self) -> Option<String> {
        self.game.title()
    }

    fn rules_in_words(&self) -> String {
        self.game.rules_in_words()
    }

    fn layout(&self) -> Layout<'_, G::State> {
        self.game.layout()
    }
}
