//! Every solver, on random games with gains, extra turns, repeated edges and cycles.

use std::collections::HashMap;

use optiplay_core::solver::{AlphaBeta, Minimax, Retrograde, Solver, textbook};
use optiplay_core::{
    Detail, Engine, Error, Game, Method, Misere, Options, Outcome, Score, Verdict, check,
    legal_moves,
};
use proptest::prelude::*;

use crate::random_game::{Random, Tokens, WIDTH, games, outcomes};

fn options(threads: usize) -> Options {
    Options::new().with_threads(threads)
}

/// Each method that the game allows, and a search whose table holds two states.
fn every_solver_finds<G: Game<State = usize>>(game: &G, truth: &[Verdict]) {
    let options = options(2);
    for method in Engine::new(game, &options).methods() {
        let mut engine = Engine::new(game, &options).with_method(method).unwrap();
        for (node, &truth) in truth.iter().enumerate() {
            assert_eq!(engine.verdict(&node), Ok(truth), "{method} at {node}");
        }
    }
    let mut forgetful = AlphaBeta::with_table_limit(game, &options, 2);
    for (node, &truth) in truth.iter().enumerate().rev() {
        assert_eq!(forgetful.verdict(&node), Ok(truth), "a tiny table at {node}");
    }
}

fn every_census_finds<V>(game: &Random<V>, truth: &[Verdict], plain: Method)
where
    Random<V>: Game<State = usize>,
{
    let start = truth.len() - 1;
    let reachable = game.reachable(start);
    let entries = |engine: Engine<'_, _>| {
        let (census, mut entries) = (engine.census(&start).unwrap(), Vec::new());
        for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
            assert_eq!(
                census.count(outcome),
                reachable.iter().filter(|&&node| truth[node].outcome() == outcome).count() as u64
            );
        }
        let keep = |key: &[u8], verdict| {
            entries.push((key.to_vec(), verdict));
            std::ops::ControlFlow::Continue(())
        };
        census.for_each(keep).unwrap();
        entries
    };
    let wanted = entries(Engine::new(game, &options(1)).with_method(plain).unwrap());
    assert_eq!(entries(Engine::new(game, &options(1))), wanted);
    assert_eq!(entries(Engine::new(game, &options(3))), wanted);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn scores_match_brute_force(game in prop_oneof![games(-9..=9i64, false, true), games(-999..=999i64, false, true)]) {
        let truth: Vec<_> = game.states().map(|node| Verdict::from_score(game.brute_force(node))).collect();
        let mut memo = HashMap::new();
        prop_assert!(game.states().all(|node| textbook::minimax(&game, &node, &mut memo) == game.brute_force(node)));
        every_solver_finds(&game, &truth);
        every_census_finds(&game, &truth, Method::Minimax);
        prop_assert_eq!(check(&game, &(truth.len() - 1), &options(1)).unwrap().violation().cloned(), None);
    }

    #[test]
    fn outcomes_match_brute_force(game in games(outcomes(), false, true)) {
        let (truth, mut memo) = (game.brute_force(), HashMap::new());
        prop_assert!(game.states().all(|node| textbook::outcome(&game, &node, &mut memo) == truth[node].outcome()));
        every_solver_finds(&game, &truth);
        every_census_finds(&game, &game.brute_force(), Method::Minimax);
    }

    #[test]
    fn retrograde_matches_brute_force_with_cycles(game in games(outcomes(), true, true)) {
        let (truth, options) = (game.brute_force(), options(2));
        let (mut stored, mut packed) = (Retrograde::new(&game, &options), Engine::new(&game, &options));
        for node in game.states() {
            prop_assert_eq!(stored.verdict(&node), Ok(truth[node]));
            prop_assert_eq!(packed.verdict(&node), Ok(truth[node]));
            let plain = textbook::retrograde(&game, &node).get(&node).copied();
            prop_assert_eq!(plain, truth[node].remoteness().map(|plies| (truth[node].outcome(), plies)));
        }
        every_census_finds(&game, &truth, Method::Retrograde);
    }

    #[test]
    fn a_search_refuses_a_cycle_or_is_right(game in games(outcomes(), true, true)) {
        let (truth, options) = (game.brute_force(), options(1));
        let searches: [&mut dyn Solver<_>; 2] = [&mut Minimax::new(&game, &options), &mut AlphaBeta::new(&game, &options)];
        for search in searches {
            for node in game.states() {
                match search.verdict(&node) {
                    Ok(Verdict::TIE) => prop_assert_eq!(truth[node].outcome(), Outcome::Draw),
                    Ok(verdict) => prop_assert_eq!(verdict, truth[node]),
                    Err(Error::Cycle { positions: cycle, .. }) => {
                        let cycle: Vec<usize> = cycle.iter().map(|name| name.parse().unwrap()).collect();
                        prop_assert!(cycle.len() > 1 && cycle.first() == cycle.last());
                        prop_assert!(cycle.windows(2).all(|pair| game.edges(pair[0]).iter().any(|edge| edge.to == pair[1])));
                    }
                    Err(other) => panic!("{other}"),
                }
            }
        }
    }

    #[test]
    fn the_line_makes_progress(game in games(outcomes(), true, true)) {
        let (truth, mut engine) = (game.brute_force(), Engine::new(&game, &options(1)));
        for node in game.states() {
            let analysis = engine.analyse(&node, Detail::Line).unwrap();
            prop_assert_eq!(analysis.line_complete(), !truth[node].is_endless());
            prop_assert!(truth[node].remoteness().is_none_or(|plies| plies == analysis.line().len() as u64));
            let end = analysis.line().last().map_or(node, |edge| edge.to);
            prop_assert_eq!(legal_moves(&game, &end).next().is_none(), analysis.line_complete());
        }
    }

    #[test]
    fn the_totals_differ_by_the_value(game in games(-9..=9i64, false, true)) {
        let states: Vec<_> = game.states().collect();
        for method in [Method::Sweep, Method::AlphaBeta] {
            let mut engine = Engine::new(&game, &options(2)).with_method(method).unwrap();
            for (node, analysis) in engine.analyse_batch(&states, Detail::Line).into_iter().enumerate() {
                let [own, other] = analysis.unwrap().totals().unwrap();
                prop_assert_eq!(own - other, game.brute_force(node).into());
            }
        }
    }

    #[test]
    fn huge_scores_are_refused_only_if_one_does_not_fit(mut game in games(Just(0i64), false, true), shift in 57..60) {
        let small = game.clone();
        game.nodes.iter_mut().flat_map(|node| &mut node.1).for_each(|edge| edge.gain <<= shift);
        let exact = |score: Score| Score::try_from(i128::from(score) << shift).ok().filter(|&score| score != Score::MIN);
        let truth = |node| exact(small.brute_force(node)).map(Verdict::from_score).ok_or(Error::Overflow);
        let moves_fit = |node| small.edges(node).iter().all(|edge| {
            exact(edge.gain + if edge.again { 1 } else { -1 } * small.brute_force(edge.to)).is_some()
        });
        for method in [Method::Minimax, Method::Sweep, Method::AlphaBeta] {
            let mut engine = Engine::new(&game, &options(1)).with_method(method).unwrap();
            for node in game.states() {
                // Minimax values every move that can follow, and the sweep whole tiers.
                let may_refuse = match method {
                    Method::Minimax => !small.reachable(node).into_iter().all(moves_fit),
                    Method::Sweep => !(0..(node / WIDTH + 1) * WIDTH).all(moves_fit),
                    _ => false,
                };
                let found = engine.verdict(&node);
                prop_assert!(found == truth(node) || (may_refuse && found == Err(Error::Overflow)), "{method}");
            }
        }
    }

    #[test]
    fn grundy_values_match_brute_force(graph in games(Just(Outcome::Loss), false, false), solver in 0..4usize) {
        let game = Tokens { graph: &graph, solver };
        let mut engine = Engine::new(&game, &options(1));
        let mut memo = HashMap::new();
        for (a, b) in graph.states().rev().zip(graph.states()) {
            // The textbook does not split the position, so this tests the XOR too.
            let truth = textbook::grundy(&game, &[Some(a), Some(b)], &mut memo);
            prop_assert_eq!(truth, graph.brute_force_grundy(a) ^ graph.brute_force_grundy(b));
            prop_assert_eq!(engine.verdict(&[Some(a), Some(b)]).unwrap().grundy(), Some(truth));
        }
    }

    #[test]
    fn an_impartial_game_with_cycles_falls_back_to_retrograde(graph in games(Just(Outcome::Loss), true, false), solver in 0..4usize) {
        let (game, truth) = (Tokens { graph: &graph, solver }, graph.brute_force());
        let mut engine = Engine::new(&game, &options(1));
        for node in graph.states() {
            prop_assert_eq!(engine.verdict(&[Some(node), None]).unwrap().outcome(), truth[node].outcome());
        }
    }

    #[test]
    fn misere_reverses_every_end(game in games(outcomes(), true, true)) {
        let mut reversed = game.clone();
        for (end, edges) in &mut reversed.nodes {
            *end = end.map(Outcome::opposite).or(edges.is_empty().then_some(Outcome::Win));
        }
        let (misere, truth) = (Misere::new(game), reversed.brute_force());
        let mut engine = Engine::new(&misere, &options(1));
        for node in reversed.states() {
            prop_assert_eq!(engine.verdict(&node), Ok(truth[node]));
        }
    }
}
