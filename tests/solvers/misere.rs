//! Misère Grundy values and misère sums, against their definitions.

use std::collections::HashMap;

use optiplay::games::{Cram, Nim, Octal, Subtraction};
use optiplay_core::{
    Engine, Error, Game, Impartial, Method, Misere, Options, Outcome, Parts, Step, Sum, Verdict,
    legal_moves,
};
use proptest::collection::vec;
use proptest::prelude::*;

/// The moves of each node. Those of an acyclic one lead to lower nodes.
#[derive(Clone, Debug)]
struct Moves(Vec<Vec<usize>>);

impl Game for Moves {
    type State = usize;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.0[node].iter().copied()
    }

    fn play(&self, _: &usize, &next: &usize) -> Step<Self> {
        Step::to(next)
    }
}

impl Impartial for Moves {}

fn graphs(may_cycle: bool) -> impl Strategy<Value = Moves> {
    vec(vec(0..7_usize, 0..3), 7).prop_map(move |mut moves| {
        for (node, reached) in moves.iter_mut().enumerate() {
            reached.retain(|&next| may_cycle || next < node);
        }
        Moves(moves)
    })
}

fn by_definition<G: Game>(game: &G, state: &G::State, memo: &mut HashMap<G::State, u64>) -> u64 {
    if let Some(&value) = memo.get(state) {
        return value;
    }
    let after = |mv| by_definition(game, game.play(state, &mv).next(), memo);
    let reached: Vec<_> = legal_moves(game, state).map(after).collect();
    let mex = (0..).find(|value| !reached.contains(value)).unwrap();
    *memo.entry(state.clone()).or_insert(if reached.is_empty() { 1 } else { mex })
}

fn assert_values<G: Game + Clone>(game: &G, states: impl IntoIterator<Item = G::State>) {
    let misere = Misere::new(game.clone());
    let mut engine = Engine::new(&misere, &Options::new());
    let mut memo = HashMap::new();
    for state in states {
        let value = by_definition(game, &state, &mut memo);
        assert_eq!(engine.misere_grundy(&state), Ok(Some(value)), "{state:?}");
        assert_eq!(engine.verdict(&state).unwrap().outcome() == Outcome::Loss, value == 0);
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn sums_have_the_values_of_the_definition(game in graphs(false), sums in vec(vec(0..7_usize, 0..5), 4)) {
        assert_values(&Sum::new(game), sums.into_iter().map(Parts::from_iter));
    }

    #[test]
    fn the_model_of_a_sum_plays_as_the_sum_does(game in graphs(true), sums in vec(vec(0..7_usize, 0..4), 4)) {
        let misere = Misere::new(Sum::new(game));
        let options = Options::new().with_threads(2);
        let mut engine = Engine::new(&misere, &options);
        let mut plain = Engine::new(&misere, &options).with_method(Method::Retrograde).unwrap();
        for parts in sums.into_iter().map(Parts::from_iter) {
            let truth = plain.verdict(&parts).unwrap();
            prop_assert_eq!(engine.outcome(&parts), Ok(truth.outcome()));
            prop_assert_eq!(engine.verdict(&parts), Ok(truth));
        }
    }

    #[test]
    fn tame_games_have_them_by_formula(takes in vec(1..7_u64, 1..4), sums in vec(vec(0..9_u64, 1..4), 4)) {
        let states = || sums.iter().map(|heaps| Parts::from_iter(heaps.iter().copied()));
        assert_values(&Sum::new(Subtraction::list(takes).unwrap()), states());
        assert_values(&Sum::new(Nim), states());
    }
}

#[test]
fn games_that_split_are_not_split() {
    let kayles: Octal = "0.77".parse().unwrap();
    assert_values(&kayles, (1..12).map(|heap| Parts::from([heap])));
    let cram = Cram::new(3, 4).unwrap();
    assert_values(&cram, [cram.opening()]);
}

#[test]
fn only_misere_play_without_cycles_has_them() {
    let options = Options::new();
    let heaps = Parts::from([0, 1]);
    let looping = Sum::new(Moves(vec![vec![1], vec![0]]));
    assert_eq!(Engine::new(&looping, &options).misere_grundy(&heaps), Ok(None));
    let misere = Misere::new(looping);
    let mut engine = Engine::new(&misere, &options);
    assert!(matches!(engine.misere_grundy(&heaps), Err(Error::Cycle { .. })));
    assert_eq!(engine.verdict(&heaps), Ok(Verdict::ENDLESS));
}
