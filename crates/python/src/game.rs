//! Rules from Python as games of the engine.

use std::marker::PhantomData;
use std::sync::Arc;

use optiplay::{
    BoundedTakes, Bounds, Chance, Either, Fraction, Game, Impartial, Outcome, Score, Solvers, Step,
    Value, Verdict,
};

use crate::interpreted::Interpreted;
use crate::key::Key;
use crate::rules::{Move, Rules};

/// What differs between a game of points and one of win, draw and loss.
pub(crate) trait Stakes: Value + Send + Sync {
    /// From what [`Rules::terminal`] gives.
    fn of_end(end: i64) -> Self;
    fn bounds(ends: [i64; 2]) -> Bounds<Self>;
    fn with_gain(step: Step<Single<Self>>, gain: i64) -> Step<Single<Self>>;
    fn solvers(game: &Single<Self>) -> Solvers<'_, Single<Self>>;
}

impl Stakes for Score {
    fn of_end(end: i64) -> Self {
        end
    }

    fn bounds([least, most]: [i64; 2]) -> Bounds<Self> {
        Bounds::scores(least, most)
    }

    #[inline(always)]
    fn with_gain(step: Step<Single<Self>>, gain: i64) -> Step<Single<Self>> {
        step.gain(gain)
    }

    fn solvers(game: &Single<Self>) -> Solvers<'_, Single<Self>> {
        let solvers = Solvers::new(game);
        if game.rules.is_acyclic { solvers.acyclic() } else { solvers.may_cycle() }
    }
}

impl Stakes for Outcome {
    fn of_end(end: i64) -> Self {
        [Self::Loss, Self::Draw, Self::Win][(end.signum() + 1) as usize]
    }

    fn bounds(ends: [i64; 2]) -> Bounds<Self> {
        let [worst, best] = ends.map(|end| Verdict::from_outcome(Self::of_end(end)));
        Bounds::verdicts(worst, best)
    }

    #[inline(always)]
    fn with_gain(step: Step<Single<Self>>, _: i64) -> Step<Single<Self>> {
        step
    }

    fn solvers(game: &Single<Self>) -> Solvers<'_, Single<Self>> {
        let solvers = Solvers::new(game).may_cycle();
        match (game.rules.is_impartial, game.rules.splits()) {
            (false, _) => solvers,
            _ if game.rules.largest_take.is_some() => solvers.bounded_takes(),
            (true, false) => solvers.grundy().not_for_outcomes(),
            (true, true) => solvers.grundy(),
        }
    }
}

/// A game that is not a sum.
pub(crate) struct Single<V> {
    pub(crate) rules: Arc<Rules>,
    stakes: PhantomData<V>,
}

impl<V> Single<V> {
    pub(crate) fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), stakes: PhantomData }
    }
}

impl<V: Stakes> Game for Single<V> {
    type State = Key;
    type Move = Move;
    type Value = V;
    const HASH_IS_UNIQUE: bool = true;

    #[inline(always)]
    fn moves(&self, &state: &Key) -> impl IntoIterator<Item = Move> {
        self.rules.moves(state)
    }

    #[inline(always)]
    fn play(&self, _: &Key, mv: &Move) -> Step<Self> {
        V::with_gain(Step::to(mv.next).again_if(mv.again), mv.gain().whole())
    }

    #[inline(always)]
    fn terminal(&self, &state: &Key) -> Option<V> {
        self.rules.terminal(state).map(|end| V::of_end(end.whole()))
    }

    #[inline(always)]
    fn canonical(&self, state: Key) -> Key {
        self.rules.canonical(state)
    }

    #[inline(always)]
    fn bounds(&self, &state: &Key) -> Bounds<V> {
        self.rules.bounds(state).map_or_else(Bounds::unknown, V::bounds)
    }

    #[inline(always)]
    fn promising_moves(&self, &state: &Key) -> impl IntoIterator<Item = Move> {
        match self.rules.promising_moves(state) {
            Some(moves) => Either::Left(moves.into_iter()),
            None => Either::Right(self.rules.moves(state)),
        }
    }

    fn move_key(&self, &state: &Key, mv: &Move) -> u64 {
        self.rules.move_key(state, mv)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let Interpreted { has_chance, objective, .. } = self.rules.interpreted;
        let solvers = V::solvers(self).with_objective(objective);
        if has_chance { solvers.chance() } else { solvers }
    }

    fn failure(&self) -> Option<String> {
        self.rules.failure()
    }

    fn show(&self, &state: &Key) -> String {
        self.rules.show(state)
    }

    fn table_key(&self, &state: &Key) -> String {
        self.rules.table_key(state)
    }

    fn show_move(&self, &state: &Key, mv: &Move) -> String {
        self.rules.show_move(state, mv)
    }
}

impl<V: Stakes> Chance for Single<V> {
    fn is_lot(&self, state: &Key) -> bool {
        state.chance_node_number().is_some()
    }

    fn fractional_weight(&self, &state: &Key, mv: &Move) -> Option<Fraction> {
        self.rules.interpreted.chance_nodes.weight(state, mv)
    }

    fn fractional_gain(&self, _: &Key, mv: &Move) -> Option<Fraction> {
        mv.gain().is_fractional.then(|| self.rules.interpreted.fractions.get(mv.gain()))
    }

    fn fractional_score(&self, &state: &Key) -> Option<Fraction> {
        let end = self.rules.terminal(state).filter(|end| end.is_fractional)?;
        Some(self.rules.interpreted.fractions.get(end))
    }

    fn is_mid_move(&self, _: &Key) -> bool {
        true
    }
}

/// Only rules that say so list a solver that relies on it.
impl Impartial for Single<Outcome> {
    #[inline(always)]
    fn parts(&self, &state: &Key) -> impl IntoIterator<Item = Key> {
        self.rules.parts(state)
    }
}

impl BoundedTakes for Single<Outcome> {
    fn largest_take(&self) -> u64 {
        self.rules.largest_take.unwrap_or(u64::MAX)
    }

    fn heap(&self, size: u64) -> Key {
        self.rules.key_of_heap(size)
    }

    fn size(&self, &state: &Key) -> Option<u64> {
        self.rules.heap_of(state)
    }
}

/// The different games of a sum, as one: a state is a game's place here, and a state of that game.
#[derive(Clone)]
pub(crate) struct Summands(pub(crate) Vec<Arc<Rules>>);

impl Game for Summands {
    type State = (usize, Key);
    type Move = Move;
    type Value = Outcome;

    fn moves(&self, &(game, state): &Self::State) -> impl IntoIterator<Item = Move> {
        self.0[game].moves(state)
    }

    fn play(&self, &(game, _): &Self::State, mv: &Move) -> Step<Self> {
        Step::to((game, mv.next)).again_if(mv.again)
    }

    fn terminal(&self, &(game, state): &Self::State) -> Option<Outcome> {
        self.0[game].terminal(state).map(|end| Outcome::of_end(end.whole()))
    }

    fn canonical(&self, (game, state): Self::State) -> Self::State {
        (game, self.0[game].canonical(state))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).may_cycle().grundy()
    }

    fn failure(&self) -> Option<String> {
        self.0.iter().find_map(|rules| rules.failure())
    }

    fn show(&self, &(game, state): &Self::State) -> String {
        self.0[game].show(state)
    }

    fn table_key(&self, &(game, state): &Self::State) -> String {
        format!("{game}:{}", self.0[game].table_key(state))
    }

    fn show_move(&self, &(game, state): &Self::State, mv: &Move) -> String {
        self.0[game].show_move(state, mv)
    }
}

impl Impartial for Summands {
    fn parts(&self, &(game, state): &Self::State) -> impl IntoIterator<Item = Self::State> {
        self.0[game].parts(state).into_iter().map(move |part| (game, part))
    }
}
