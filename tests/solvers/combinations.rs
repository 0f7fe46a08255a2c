//! Capabilities, alone and combined, against brute force.

use std::collections::{BTreeSet, HashMap};

use optiplay_core::Either::{Left, Right};
use optiplay_core::solver::textbook;
use optiplay_core::{
    Analysis, Detail, Engine, Error, Game, Method, OneOf, Options, Outcome, Parts, Result, Score,
    Sum, Verdict, check,
};
use proptest::prelude::*;

use crate::capable_game::{Capable, Listed, Outfit, outfits};
use crate::random_game::{Random, games, outcomes};

fn options(threads: usize) -> Options {
    Options::new().with_threads(threads)
}

/// A solver need not know the remoteness, but what it says must be so.
#[track_caller]
fn assert_agrees(found: Verdict, truth: Verdict) {
    let facts = |verdict: Verdict| (verdict.outcome(), verdict.score(), verdict.is_endless());
    assert_eq!(facts(found), facts(truth));
    assert!(found.remoteness().is_none() || found.remoteness() == truth.remoteness());
}

/// All that a caller can see of an answer.
fn whole<G: Game>(analysis: Result<Analysis<G>>) -> String {
    format!("{:?}", analysis.map(|it| (it.method(), it.totals(), it.line_complete(), it)))
}

fn assert_order_is_irrelevant<G: Game>(game: &G, states: &[G::State], seed: u64) {
    let (options, detail) = (options(2), Detail::Line);
    let mut states = states.to_vec();
    let mut keys = (1..).map(|at: u64| seed.wrapping_mul(at * at) >> 32);
    states.sort_by_cached_key(|_| keys.next());
    let alone = |state| whole(Engine::new(game, &options).analyse(state, detail));
    let alone: Vec<_> = states.iter().map(alone).collect();

    let mut engine = Engine::new(game, &options);
    assert!(states.iter().map(|state| whole(engine.analyse(state, detail))).eq(alone.clone()));
    let batch = Engine::new(game, &options).analyse_batch(&states, detail);
    assert_eq!(batch.into_iter().map(whole).collect::<Vec<_>>(), alone);
}

fn assert_solved<V, const DESCENDS: bool>(game: &Capable<V, DESCENDS>)
where
    Capable<V, DESCENDS>: Game<State = usize>,
{
    let start = game.states().end - 1;
    for symmetry in [true, false] {
        let options = options(2).with_symmetry(symmetry);
        let chosen = || Engine::new(game, &options);
        let mut engine = chosen();
        for state in game.states() {
            assert_agrees(engine.verdict(&state).unwrap(), game.truth[state / 2]);
        }
        let mut weak = chosen();
        for state in game.states().rev() {
            assert_eq!(weak.outcome(&state), Ok(game.truth[state / 2].outcome()));
            assert_eq!(chosen().outcome(&state), Ok(game.truth[state / 2].outcome()));
        }
        for method in chosen().methods() {
            let mut engine = chosen().with_method(method).unwrap();
            for state in game.states().rev() {
                match engine.outcome(&state) {
                    Err(Error::Cycle { .. }) => assert!(game.graph.reaches_a_cycle(state / 2)),
                    outcome => assert_eq!(outcome, Ok(game.truth[state / 2].outcome())),
                }
                match engine.verdict(&state) {
                    Err(Error::Cycle { positions, .. }) => {
                        assert!(positions.len() > 1 && game.graph.reaches_a_cycle(state / 2))
                    }
                    verdict => assert_agrees(verdict.unwrap(), game.truth[state / 2]),
                }
            }
        }

        let merge = |state| if symmetry { game.canonical(state) } else { state };
        let reached: BTreeSet<_> = game.reachable(start).into_iter().map(merge).collect();
        let census = chosen().census(&start).unwrap();
        for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
            let with_it =
                reached.iter().filter(|&state| game.truth[state / 2].outcome() == outcome);
            assert_eq!(census.count(outcome), with_it.count() as u64);
        }
    }
    assert_eq!(check(game, &start, &options(1)).unwrap().violation(), None);
    assert_eq!(crate::spot_check(game, start), Ok(()));
    assert_order_is_irrelevant(game, &Vec::from_iter(game.states()), game.outfit.seed);
}

fn dress<const DESCENDS: bool>(
    graph: Random<Outcome>,
    outfit: Outfit,
) -> Capable<Outcome, DESCENDS> {
    let truth = graph.brute_force();
    Capable::new(graph, truth, outfit)
}

/// Small enough for brute force on two at once.
fn summands(declares_cycles: bool) -> impl Strategy<Value = Capable<Outcome>> {
    let graphs = any::<bool>().prop_flat_map(|cycles| games(Just(Outcome::Loss), cycles, false));
    (graphs.prop_filter("small", |graph| graph.nodes.len() <= 9), outfits())
        .prop_map(move |(graph, outfit)| dress(graph, Outfit { declares_cycles, ..outfit }))
}

fn assert_sum_is_solved<G: Game<Value = Outcome>>(game: &G, sums: &[G::State]) {
    let mut engine = Engine::new(game, &options(1));
    for sum in sums {
        let truth = Random::of(game, sum).brute_force()[0];
        assert_eq!(engine.outcome(sum), Ok(truth.outcome()));
        assert_agrees(engine.verdict(sum).unwrap(), truth);
        let mut search = Engine::new(game, &options(1)).with_method(Method::AlphaBeta).unwrap();
        match search.verdict(sum) {
            Err(Error::Cycle { .. }) => assert!(Random::of(game, sum).reaches_a_cycle(0)),
            verdict => assert_agrees(verdict.unwrap(), truth),
        }
    }
    assert_order_is_irrelevant(game, sums, 877);
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn scores(graph in games(-9..=9i64, false, true), outfit in outfits()) {
        let mut memo = HashMap::new();
        let truth = graph.states().map(|node| Verdict::from_score(textbook::minimax(&graph, &node, &mut memo))).collect();
        assert_solved(&Capable::<Score>::new(graph, truth, outfit));
    }

    #[test]
    fn outcomes_without_cycles(graph in games(outcomes(), false, true), outfit in outfits()) {
        assert_solved(&dress::<false>(graph, outfit));
    }

    #[test]
    fn outcomes_with_cycles(graph in games(outcomes(), true, true), outfit in outfits()) {
        assert_solved(&dress::<false>(graph, outfit));
    }

    #[test]
    fn outcomes_with_cycles_that_are_not_declared(graph in games(outcomes(), true, true), outfit in outfits()) {
        assert_solved(&dress::<false>(graph, Outfit { declares_cycles: false, ..outfit }));
    }

    #[test]
    fn impartial_games(graph in any::<bool>().prop_flat_map(|cycles| games(Just(Outcome::Loss), cycles, false)), outfit in outfits()) {
        assert_solved(&dress::<false>(graph, outfit));
    }

    #[test]
    fn games_that_descend(graph in games(prop_oneof![Just(Outcome::Loss), Just(Outcome::Win)], false, false), mut outfit in outfits()) {
        outfit.listed.insert(0, Listed::Packed);
        assert_solved(&dress::<true>(graph, outfit));
    }

    #[test]
    fn sums(part in summands(true), picks in any::<[[u8; 2]; 3]>()) {
        let pick = |pick: u8| usize::from(pick) % part.states().end;
        let mut sums = picks.map(|picks| Parts::from(picks.map(pick))).to_vec();
        sums.push(Parts::from([pick(picks[0][0])]));
        assert_sum_is_solved(&Sum::new(part), &sums);
    }

    #[test]
    fn sums_of_two_games(left in summands(true), right in summands(true), picks in any::<[[u8; 2]; 3]>()) {
        let pair = |[a, b]: [u8; 2]| {
            [Left(usize::from(a) % left.states().end), Right(usize::from(b) % right.states().end)]
        };
        let pairs = picks.map(pair);
        let game = OneOf::new(left, right);
        assert_sum_is_solved(&game, pairs.as_flattened());
        assert_sum_is_solved(&Sum::new(game), &pairs.map(Parts::from));
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_grundy_search_needs_no_warning_of_cycles(mut part in summands(false), picks in any::<[u8; 2]>()) {
        part.outfit.listed = vec![Listed::GrundySearch];
        let sum = Parts::from(picks.map(|pick| usize::from(pick) % part.states().end));
        let game = Sum::new(part);
        let found = Engine::new(&game, &options(1)).verdict(&sum).unwrap();
        assert_agrees(found, Random::of(&game, &sum).brute_force()[0]);
    }
}
