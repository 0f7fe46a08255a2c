//! Games of chance, against every pair of strategies and against published figures.

use std::collections::HashMap;
use std::time::Duration;

use optiplay_core::solver::textbook;
use optiplay_core::{
    Chance, Detail, Engine, Error, Fraction, Game, Impartial, Law, Misere, Objective, Options,
    Outcome, Solvers, Step, Sum, check, solve,
};
use proptest::prelude::*;

use crate::chains::encloses;
use crate::seeded;
use crate::strategies::{Edge, Node, Tiny, Turn, tiny};

impl<const SCORED: bool> Tiny<SCORED> {
    /// The first player's expected payoff when these moves are played, by Gauss-Jordan elimination.
    fn expected(&self, start: usize, moves: &dyn Fn(Turn) -> Vec<Edge>) -> f64 {
        let turns = self.reachable((start, true), moves);
        let count = turns.len();
        let mut rows = vec![vec![0.0; count + 1]; count];
        for (at, &turn) in turns.iter().enumerate() {
            rows[at][at] = 1.0;
            rows[at][count] = self.payoff(turn).unwrap_or(0.0);
            let total: u64 = moves(turn).iter().map(|edge| edge.weight).sum();
            for edge in moves(turn) {
                let share = edge.weight as f64 / total as f64;
                let to =
                    turns.iter().position(|&it| it == (edge.to, turn.1 == edge.again)).unwrap();
                rows[at][to] -= share;
                rows[at][count] += share * if turn.1 { edge.gain } else { -edge.gain } as f64;
            }
        }
        for at in 0..count {
            // A turn that leads only to itself is played for ever, and pays 0.
            if rows[at][at].abs() < 1e-9 {
                rows[at].fill(0.0);
                rows[at][at] = 1.0;
            }
            let pivot: Vec<f64> = rows[at].iter().map(|cell| cell / rows[at][at]).collect();
            for row in &mut rows {
                let factor = row[at];
                row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
            }
            rows[at] = pivot;
        }
        rows[0][count]
    }
}

fn fraction(text: &str) -> f64 {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

fn agrees<const SCORED: bool>(game: &Tiny<SCORED>) -> Result<(), TestCaseError>
where
    Tiny<SCORED>: Game<State = usize, Move = usize>,
{
    let mut bounded = Engine::new(game, &Options::new());
    let mut exact = Engine::new(game, &Options::new().with_exact(true));
    for start in (0..game.nodes.len()).rev() {
        let answer = match bounded.analyse(&start, Detail::Line) {
            Err(Error::Cycle { .. }) => {
                prop_assert!(game.cycling_moves(start).iter().any(|(edge, _)| edge.gain != 0));
                continue;
            }
            answer => answer.unwrap(),
        };
        let payoff = game.max_min(|moves| game.expected(start, moves));
        let value = if SCORED { payoff } else { (payoff + 1.0) / 2.0 };
        let bounds = answer.verdict().expectation().unwrap();
        prop_assert!(
            bounds.low() - 1e-11 <= value && value <= bounds.high() + 1e-11,
            "{bounds:?} {value}"
        );
        prop_assert!(bounds.high() - bounds.low() <= 1e-9);
        let found =
            fraction(&exact.analyse(&start, Detail::Line).unwrap().exact().unwrap().to_string());
        prop_assert!(
            (found - value).abs() < 1e-11 && bounds.low() <= found && found <= bounds.high()
        );

        // Best moves must also get there, and not only keep the value.
        for engine in [&mut bounded, &mut exact] {
            let best: Vec<Vec<Edge>> = (game.nodes.iter().enumerate())
                .map(|(at, node)| match engine.analyse(&at, Detail::Line) {
                    Ok(answer) if !node.is_chance_node => {
                        answer.line().iter().take(1).map(|&mv| node.edges[mv]).collect()
                    }
                    _ => node.edges.clone(),
                })
                .collect();
            prop_assert!(
                (game.expected(start, &|(node, _)| best[node].clone()) - payoff).abs() < 1e-8
            );
        }
    }
    Ok(())
}

/// With every move led to an earlier node there is no cycle, so the plain recursion ends.
fn agrees_with_the_textbook<const SCORED: bool>(mut game: Tiny<SCORED>) -> Result<(), TestCaseError>
where
    Tiny<SCORED>: Chance<State = usize, Move = usize>,
{
    for (at, node) in game.nodes.iter_mut().enumerate() {
        node.edges.iter_mut().for_each(|edge| edge.to %= at);
    }
    let mut engine = Engine::new(&game, &Options::new());
    let mut memo = HashMap::new();
    for start in 0..game.nodes.len() {
        let payoff = textbook::expectiminimax(&game, &start, &mut memo);
        prop_assert!((payoff - game.max_min(|moves| game.expected(start, moves))).abs() < 1e-11);
        let value = if SCORED { payoff } else { (payoff + 1.0) / 2.0 };
        let bounds = engine.verdict(&start).unwrap().expectation().unwrap();
        prop_assert!(bounds.low() - 1e-11 <= value && value <= bounds.high() + 1e-11);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_that_end_match_the_textbook(to_win in tiny::<false>(true, 1), for_points in tiny::<true>(true, 1)) {
        agrees_with_the_textbook(to_win)?;
        agrees_with_the_textbook(for_points)?;
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chances_to_win_match_the_best_strategies(game in tiny::<false>(true, 1)) {
        agrees(&game)?;
        prop_assert_eq!(check(&game, &(game.nodes.len() - 1), &Options::new()).unwrap().violation().cloned(), None);
        prop_assert_eq!(crate::spot_check(&game, game.nodes.len() - 1), Ok(()));
    }

    #[test]
    fn expected_leads_match_the_best_strategies(game in tiny::<true>(true, 3)) {
        agrees(&game)?;
    }

    #[test]
    fn thirds_of_points_are_worth_a_third(game in tiny::<true>(true, 3)) {
        let options = Options::new().with_exact(true);
        let start = game.nodes.len() - 1;
        let thirds = Tiny { in_thirds: true, ..game.clone() };
        let Ok(whole) = Engine::new(&game, &options).analyse(&start, Detail::Moves) else { return Ok(()) };
        let exact = Engine::new(&thirds, &options).analyse(&start, Detail::Moves).unwrap();
        let bounded = solve(&thirds, &start).unwrap();
        for ((whole, exact), bounded) in whole.moves().iter().zip(exact.moves()).zip(bounded.moves()) {
            let third = whole.exact().unwrap() * &Fraction::new(1, 3);
            prop_assert!(encloses(bounded.verdict(), &third.to_ratio()));
            prop_assert_eq!((exact.exact(), exact.is_best()), (Some(&third), whole.is_best()));
        }
    }

    #[test]
    fn misere_play_keeps_the_chance_nodes(game in tiny::<false>(true, 1)) {
        let mut reversed = game.clone();
        reversed.nodes.iter_mut().for_each(|node| node.end = node.end.map(|end| -end));
        let start = game.nodes.len() - 1;
        prop_assert_eq!(solve(&Misere::new(game), &start).unwrap().verdict(), solve(&reversed, &start).unwrap().verdict());
    }
}

/// Haddad and Monmege's chain: from the middle, one side is reached with a chance of 7 in 10, but
/// only once in about `2^half` tries.
fn slow_chain(half: usize) -> Tiny<false> {
    let node = |at: usize| {
        let ways = match at.cmp(&half) {
            std::cmp::Ordering::Equal => [(7, at - 1), (3, at + 1)],
            std::cmp::Ordering::Less => [(1, at.saturating_sub(1)), (1, half)],
            std::cmp::Ordering::Greater => [(1, at + 1), (1, half)],
        };
        let end = [(0, 1), (2 * half, -1)].into_iter().find(|it| it.0 == at).map(|it| it.1);
        Node {
            end,
            is_chance_node: true,
            edges: ways.map(|(weight, to)| Edge { to, gain: 0, again: true, weight }).into(),
        }
    };
    Tiny::new((0..=2 * half).map(node).collect(), true)
}

#[test]
fn a_slow_cycle_is_not_taken_for_a_settled_one() {
    for half in [5, 20, 200] {
        let bounds = solve(&slow_chain(half), &half).unwrap().verdict().expectation().unwrap();
        assert!(bounds.low() <= 0.7 && 0.7 <= bounds.high() && bounds.value() == 0.7);
    }
}

#[test]
fn bounds_that_do_not_meet_are_given() {
    let options = Options::new().with_tolerance(1e-30);
    let too_fine = Engine::new(&slow_chain(5), &options).verdict(&5).unwrap_err();
    assert!(
        matches!(&too_fine, Error::Unsettled(why) if why.contains("between 0.69999999")),
        "{too_fine}"
    );

    // A cycle that is left once in 2^30 rounds. The time is up while it is being swept.
    let (mut game, options) = (slow_chain(1), Options::new());
    let stays = |_| Edge { to: 1, gain: 0, again: true, weight: 1 << 18 };
    game.nodes[1].edges.extend((0..1 << 12).map(stays));
    let options = options.clone().with_progress(move |progress| {
        if progress.to_string().contains("sweeps") {
            options.renew(1 << 30, Some(Duration::ZERO));
        }
    });
    let too_slow = Engine::new(&game, &options).verdict(&1).unwrap_err();
    assert!(
        matches!(&too_slow, Error::Unsettled(why) if why.contains("time limit") && why.contains("between"))
    );
}

#[test]
fn a_weight_of_0_is_left_out_unless_all_are() {
    let mut game = slow_chain(2);
    game.nodes[1].edges[0].weight = 0;
    assert_eq!(solve(&game, &2).unwrap().verdict().expectation().unwrap().value(), 0.0);
    game.nodes[1].edges[1].weight = 0;
    assert!(
        matches!(solve(&game, &2), Err(Error::BrokenLaw(why)) if why.contains("at 1, a weight is negative, or all are 0"))
    );
    assert_eq!(check(&game, &2, &Options::new()).unwrap().violation().unwrap().law(), Law::Weights);
}

#[test]
fn questions_that_have_no_meaning_are_refused() {
    let game = slow_chain(2);
    let mut engine = Engine::new(&game, &Options::new());
    assert!(matches!(engine.outcome(&2), Err(Error::Unsupported(_))));
    assert!(engine.with_method(optiplay_core::Method::Minimax).is_err());
}

/// Project Euler 232: one player tosses a coin for a point, and the other `T` coins for `2^(T-1)`.
struct Race;

impl Game for Race {
    /// The points that the mover and the opponent need, whether the mover is the one who chooses,
    /// and how many coins are in the air.
    type State = (u8, u8, bool, u8);
    type Move = u8;
    type Value = Outcome;

    fn moves(&self, &(.., chooses, coins): &Self::State) -> impl IntoIterator<Item = u8> {
        if coins > 0 { 0..2 } else { 1..if chooses { 9 } else { 2 } }
    }

    fn play(&self, &(own, other, chooses, coins): &Self::State, &mv: &u8) -> Step<Self> {
        match coins {
            0 => Step::to((own, other, chooses, mv)).again(),
            _ => Step::to((other, own.saturating_sub(mv << (coins - 1)), !chooses, 0)),
        }
    }

    fn terminal(&self, &(_, other, ..): &Self::State) -> Option<Outcome> {
        (other == 0).then_some(Outcome::Loss)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).chance()
    }
}

impl Chance for Race {
    fn is_lot(&self, state: &Self::State) -> bool {
        state.3 > 0
    }

    fn weight(&self, state: &Self::State, &all_heads: &u8) -> u64 {
        if all_heads == 1 { 1 } else { (1 << state.3) - 1 }
    }
}

#[test]
fn the_race_of_project_euler_232() {
    let first = solve(&Race, &(100, 100, false, 0)).unwrap().verdict().expectation().unwrap();
    assert_eq!(format!("{:.8}", 1.0 - first.value()), "0.83648556");
}

/// A coin decides who has lost. It has every capability that takes chance nodes for choices.
struct Toss;

impl Game for Toss {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        0..heap
    }

    fn play(&self, _: &u64, &left: &u64) -> Step<Self> {
        Step::to(left)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).chance().tame()
    }
}

impl Impartial for Toss {}

impl Chance for Toss {
    fn is_lot(&self, _: &u64) -> bool {
        true
    }

    fn weight(&self, _: &u64, _: &u64) -> u64 {
        1
    }
}

#[test]
fn other_capabilities_do_not_make_chance_nodes_into_choices() {
    let misere = solve(&Misere::new(Toss), &2).unwrap().verdict();
    assert_eq!(misere.expectation().unwrap().value(), 0.5);
    let sum = solve(&Sum::new(Toss), &[2, 3].into_iter().collect());
    assert!(matches!(sum, Err(Error::Unsupported(why)) if why.contains("part of a sum")));
}

#[test]
fn a_long_walk_with_a_pass_at_each_step() {
    let (steps, edge) = (30, |to| Edge { to, gain: 0, again: true, weight: 1 });
    let node = |at: usize| Node {
        end: [(0, 1), (2 * steps, 0)].into_iter().find(|it| it.0 == at).map(|it| it.1),
        is_chance_node: at % 2 == 1,
        edges: match at % 2 {
            0 => vec![edge(at), edge((at + 1).min(2 * steps))],
            _ => vec![edge(at.saturating_sub(3)), edge(at + 1)],
        },
    };
    let game = Tiny::<false>::new((0..=2 * steps).map(node).collect(), true);
    let chance = solve(&game, &steps).unwrap().verdict().expectation().unwrap();
    assert!(chance.low() <= 0.75 && 0.75 <= chance.high());
}

/// Too large for every pair of strategies, but large enough for the bounds to leap.
#[test]
fn bounds_on_larger_cycles_enclose_the_fractions() {
    let mut dice = fastrand::Rng::with_seed(640);
    for objective in [Objective::Versus, Objective::Solitaire, Objective::Minimize].repeat(8) {
        let count = 30;
        let node = |at: usize| {
            let is_chance_node = !at.is_multiple_of(3);
            let edge = |_| Edge {
                // A choice leads to a roll, and a roll rarely to an end.
                to: if is_chance_node {
                    dice.usize(..count)
                } else {
                    3 * dice.usize(1..count / 3) + 1
                },
                gain: if objective == Objective::Minimize { dice.i64(0..3) } else { 0 },
                again: dice.bool(),
                weight: dice.u64(1..9),
            };
            Node {
                end: (at < 3).then_some(at as i64 * 7 - 5),
                is_chance_node,
                edges: (0..3).map(edge).collect(),
            }
        };
        let game = Tiny::<true>::new((0..count).map(node).collect(), true);
        let game = if objective.is_alone() { game.alone(objective) } else { game };
        let mut bounded = Engine::new(&game, &Options::new());
        let mut exact = Engine::new(&game, &Options::new().with_exact(true));
        for start in 0..count {
            let verdict = bounded.verdict(&start).unwrap();
            match exact.analyse(&start, Detail::Verdict).unwrap().exact() {
                Some(exact) => assert!(encloses(verdict, &exact.to_ratio()), "{verdict:?} {exact}"),
                None => assert!(verdict.is_endless()),
            }
        }
    }
}
