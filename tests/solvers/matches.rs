//! Matches and mistakes, against exact linear algebra.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};
use optiplay::games::TicTacToe;
use optiplay_core::{
    Engine, Error, Fraction, Game, Match, Number, Objective, Options, Policy, mistakes, play_match,
    solve,
};
use proptest::prelude::*;

use crate::chains::whole;
use crate::seeded;
use crate::strategies::{Edge, Node, Tiny, Turn, tiny};

/// `None` if it is infinite.
fn exactly(number: &Number) -> Option<BigRational> {
    match number {
        Number::Exact(number) => Some(number.to_ratio()),
        Number::Integer(number) => Some(whole(*number as i64)),
        Number::Real(number) => BigRational::from_float(*number),
    }
}

fn is_near(a: &Number, b: &Number) -> bool {
    a.to_f64() == b.to_f64() || (a.to_f64() - b.to_f64()).abs() < 1e-9
}

impl<const SCORED: bool> Tiny<SCORED>
where
    Self: Game<State = usize, Move = usize>,
{
    /// Draws its move by the weights of the edges.
    fn by_weights(&self) -> Policy<'_, Self> {
        Policy::weighted(|&node: &usize| {
            self.nodes[node].edges.iter().map(|it| it.weight).enumerate()
        })
    }

    /// Plays in fractions and in floats, which must agree. `None` if a cycle scores.
    fn played<'a>(&'a self, policies: impl Fn() -> [Policy<'a, Self>; 2]) -> Option<Match> {
        let start = self.nodes.len() - 1;
        let exact = match play_match(self, &start, policies(), &Options::new().with_exact(true)) {
            Err(Error::Cycle { .. }) if self.may_be_refused(start) => return None,
            played => played.unwrap(),
        };
        let near = play_match(self, &start, policies(), &Options::new()).unwrap();
        let figures = |it: &Match| {
            [&it.value, &it.win, &it.draw, &it.loss, &it.endless, &it.plies].map(Number::clone)
        };
        assert!(
            figures(&exact).iter().zip(&figures(&near)).all(|(a, b)| is_near(a, b)),
            "{exact:?} {near:?}"
        );
        if SCORED && self.objective != Objective::Minimize {
            let mean: f64 =
                near.scores.iter().map(|(lead, chance)| lead.to_f64() * chance.to_f64()).sum();
            assert!((mean - exact.value.to_f64()).abs() < 1e-8, "{near:?}");
        }
        Some(exact)
    }

    fn match_value(&self, payoff: BigRational) -> BigRational {
        if SCORED { payoff } else { (payoff + whole(1)) / whole(2) }
    }

    fn two_policies_agree(&self) {
        let Some(played) = self.played(|| [self.by_weights(), Policy::random()]) else { return };
        let moves = |(node, is_first): Turn| {
            let Node { edges, is_chance_node, .. } = &self.nodes[node];
            let even =
                |&edge| if is_first || *is_chance_node { edge } else { Edge { weight: 1, ..edge } };
            edges.iter().map(even).collect()
        };
        let averages = self.averages(self.nodes.len() - 1, &moves);
        let endless = BigRational::one() - averages.ends.iter().sum::<BigRational>();
        assert_eq!(exactly(&played.value), Some(self.match_value(averages.payoff)));
        assert_eq!(exactly(&played.plies), averages.plies);
        assert!(is_near(&played.endless, &Number::Exact(endless.clone().into())));
        if !SCORED {
            let [loss, draw, win] = averages.ends;
            assert_eq!(
                [&played.win, &played.draw, &played.loss].map(exactly),
                [win, draw + endless, loss].map(Some)
            );
        }
    }

    /// The second player's reply is the best for them, and of those the quickest.
    fn best_reply_agrees(&self) {
        let Some(played) = self.played(|| [self.by_weights(), Policy::best()]) else { return };
        let against = |reply: Vec<Vec<Edge>>| {
            let moves = |(node, is_first): Turn| {
                if is_first { self.nodes[node].edges.clone() } else { reply[node].clone() }
            };
            let averages = self.averages(self.nodes.len() - 1, &moves);
            (averages.payoff, averages.plies.is_none(), averages.plies)
        };
        let (payoff, _, plies) = self.every_strategy().into_iter().map(against).min().unwrap();
        assert_eq!(
            (exactly(&played.value), exactly(&played.plies)),
            (Some(self.match_value(payoff)), plies)
        );
    }

    fn best_play_gets_the_value(&self) {
        let Some(played) = self.played(|| [Policy::best(), Policy::best()]) else { return };
        let start = self.nodes.len() - 1;
        if self.objective.is_alone() {
            return assert_eq!(exactly(&played.value), self.best_lone_value(start));
        }
        let Ok(verdict) = Engine::new(self, &Options::new()).verdict(&start) else { return };
        let plain =
            verdict.score().map_or(f64::from(verdict.outcome() as u8) / 2.0, |it| it as f64);
        assert!(is_near(
            &played.value,
            &Number::Real(verdict.expectation().map_or(plain, |it| it.value()))
        ));
    }

    /// Every line of play, of a game without cycles.
    fn spread(
        &self,
        turn: Turn,
        lead: i64,
        chance: BigRational,
        all: &mut BTreeMap<i64, BigRational>,
    ) {
        if let Some(payoff) = self.payoff(turn) {
            return *all.entry(lead + payoff as i64).or_default() += chance;
        }
        let edges = &self.nodes[turn.0].edges;
        let total = whole(edges.iter().map(|edge| edge.weight as i64).sum());
        for edge in edges {
            let lead = lead + if turn.1 { edge.gain } else { -edge.gain };
            self.spread(
                (edge.to, turn.1 == edge.again),
                lead,
                &chance * whole(edge.weight as i64) / &total,
                all,
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn two_policies_match_the_chain(to_win in tiny::<false>(true, 1), points in tiny::<true>(true, 4), in_thirds in any::<bool>()) {
        to_win.two_policies_agree();
        Tiny { in_thirds, ..points }.two_policies_agree();
    }

    #[test]
    fn the_best_reply_is_the_best_of_all(to_win in tiny::<false>(false, 1), with_dice in tiny::<false>(true, 1), points in tiny::<true>(true, 4)) {
        to_win.best_reply_agrees();
        with_dice.best_reply_agrees();
        points.best_reply_agrees();
    }

    #[test]
    fn best_play_gets_what_the_solver_says(to_win in tiny::<false>(false, 1), with_dice in tiny::<false>(true, 1), points in tiny::<true>(true, 4)) {
        to_win.best_play_gets_the_value();
        with_dice.best_play_gets_the_value();
        points.best_play_gets_the_value();
        with_dice.alone(Objective::Solitaire).best_play_gets_the_value();
        points.alone(Objective::Minimize).best_play_gets_the_value();
    }

    #[test]
    fn final_leads_match_every_line_of_play(mut game in tiny::<true>(true, 1)) {
        for (at, node) in game.nodes.iter_mut().enumerate() {
            node.edges.iter_mut().for_each(|edge| edge.to %= at);
        }
        let mut all = BTreeMap::new();
        game.spread((game.nodes.len() - 1, true), 0, One::one(), &mut all);
        let played = game.played(|| [game.by_weights(), game.by_weights()]).unwrap();
        prop_assert_eq!(exactly(&played.win), Some(all.range(1..).map(|(_, chance)| chance).sum()));
        let scores = all.into_iter().map(|(lead, chance)| (lead.into(), Number::Exact(chance.into())));
        prop_assert_eq!(played.scores, Vec::from_iter(scores));
    }

    #[test]
    fn a_mistake_costs_what_the_strategies_differ_by(game in tiny::<true>(true, 2)) {
        let game = game.alone(Objective::Minimize);
        let states = 0..game.nodes.len();
        let Ok(found) = mistakes(&game, &Policy::choosing(|_| 0), states.clone(), &Options::new().with_exact(true)) else {
            return Ok(());
        };
        let expected = states.filter(|&at| !game.nodes[at].is_chance_node).filter_map(|at| {
            let edge = game.nodes[at].edges.first()?;
            let had = game.best_lone_value(at)?;
            let cost = game.best_lone_value(edge.to).map(|after| after + whole(edge.gain) - had);
            cost.as_ref().is_none_or(|cost| !cost.is_zero()).then_some((at, cost))
        });
        prop_assert_eq!(Vec::from_iter(found.iter().map(|it| (it.state, exactly(&it.cost)))), Vec::from_iter(expected));
        let bounded = mistakes(&game, &Policy::choosing(|_| 0), 0..game.nodes.len(), &Options::new()).unwrap();
        prop_assert!(bounded.len() == found.len() && bounded.iter().zip(&found).all(|(a, b)| is_near(&a.cost, &b.cost)));
    }
}

/// A roll of 1 ends it, and one of `again` to 1 scores a point and rolls again.
fn streak(again: u64, gain: i64) -> Tiny<true> {
    let edge = |to, gain, weight| Edge { to, gain, again: true, weight };
    let end = Node { end: Some(0), is_chance_node: false, edges: Vec::new() };
    let roll =
        Node { end: None, is_chance_node: true, edges: vec![edge(0, 0, 1), edge(1, gain, again)] };
    Tiny::new(vec![end, roll], true)
}

#[test]
fn a_lead_without_bound_has_an_exact_mean_and_near_chances() {
    let played = streak(1, 1).played(|| [Policy::best(), Policy::best()]).unwrap();
    assert_eq!((played.value, played.win), (Number::Exact(Fraction::ONE), Number::Real(0.5)));
    assert_eq!(played.scores[3], (3.into(), Number::Real(0.0625)));
}

#[test]
fn a_slow_cycle_is_followed_to_its_end() {
    let mut game = streak(1 << 50, 0);
    game.nodes[1].is_chance_node = false;
    let played = game.played(|| [Policy::best(), Policy::best()]).unwrap();
    assert_eq!(played.plies, Number::Exact(Fraction::ONE));
    let played =
        play_match(&game, &1, [game.by_weights(), Policy::best()], &Options::new()).unwrap();
    assert_eq!(played.draw, Number::Real(1.0));
    assert!((played.plies.to_f64() / 2_f64.powi(50) - 1.0).abs() < 1e-9);
}

#[test]
fn random_players_of_tic_tac_toe_fare_alike_with_and_without_symmetry() {
    for symmetry in [true, false] {
        let options = Options::new().with_exact(true).with_symmetry(symmetry);
        let played = play_match(
            &TicTacToe,
            &Default::default(),
            [Policy::random(), Policy::random()],
            &options,
        )
        .unwrap();
        assert_eq!(
            [played.win, played.draw, played.loss].map(|it| it.to_string()),
            ["737/1260", "8/63", "121/420"]
        );
    }
}

#[test]
fn an_illegal_move_names_its_state() {
    let mut game = streak(1, 0);
    game.nodes[1].is_chance_node = false;
    assert!(solve(&game, &1).is_ok());
    let error = play_match(&game, &1, [Policy::choosing(|_| 7), Policy::best()], &Options::new());
    assert_eq!(
        error.unwrap_err().to_string(),
        "at 1, the first player's policy gives 7, which is not a legal move"
    );
    let error = mistakes(&game, &Policy::weighted(|_| [(0, -1), (1, 2)]), [1], &Options::new());
    assert!(error.unwrap_err().to_string().starts_with("at 1, the policy gives a negative weight"));
}
