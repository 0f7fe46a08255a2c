//! Points with cycles, and endless play that somebody wins.

use optiplay_core::{Detail, EndlessWins, Engine, Error, Game, Options, Outcome, Seat};
use proptest::prelude::*;

use crate::seeded;
use crate::strategies::{Tiny, tiny};

impl<const SCORED: bool> Tiny<SCORED> {
    /// The first player's lead, where endless play adds `endless`.
    fn brute_force(&self, start: usize, endless: f64) -> f64 {
        self.max_min(|moves| {
            let (mut turn, mut lead) = ((start, true), 0.0);
            for _ in 0..=2 * self.nodes.len() {
                let Some(&edge) = moves(turn).first() else {
                    return lead + self.payoff(turn).unwrap();
                };
                lead += if turn.1 { edge.gain } else { -edge.gain } as f64;
                turn = (edge.to, turn.1 == edge.again);
            }
            lead + endless
        })
    }
}

/// Whether some line of best moves from `state` is as long as only an endless one can be.
fn best_play_goes_on<G: Game>(engine: &mut Engine<'_, G>, state: &G::State) -> bool {
    let mut states = vec![state.clone()];
    for _ in 0..20 {
        let mut next = Vec::new();
        for state in &states {
            for mv in engine.analyse(state, Detail::Moves).unwrap().moves() {
                if mv.is_best() && !next.contains(mv.step().next()) {
                    next.push(mv.step().next().clone());
                }
            }
        }
        states = next;
    }
    !states.is_empty()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn points_with_cycles_match_the_best_strategies(game in tiny::<true>(false, 4)) {
        let mut engine = Engine::new(&game, &Options::new());
        for start in (0..game.nodes.len()).rev() {
            let answer = engine.analyse(&start, Detail::Line);
            if game.cycling_moves(start).iter().any(|(edge, _)| edge.gain != 0) {
                prop_assert!(matches!(answer, Err(Error::Cycle { positions, .. }) if positions.len() > 1), "it scores");
                continue;
            }
            let (answer, value) = (answer.unwrap(), game.brute_force(start, 0.0) as i64);
            prop_assert_eq!(answer.verdict().score(), Some(value));
            prop_assert_eq!(engine.outcome(&start).unwrap(), answer.verdict().outcome());
            prop_assert_eq!(answer.totals().map(|[own, other]| own - other), Some(value.into()));
            prop_assert_eq!(answer.line_complete(), !answer.verdict().is_endless());
            prop_assert_eq!(best_play_goes_on(&mut engine, &start), answer.verdict().is_endless());
            let afresh = Engine::new(&game, &Options::new()).analyse(&start, Detail::Line).unwrap();
            prop_assert_eq!(afresh.line(), answer.line());
            prop_assert_eq!(engine.census(&start).unwrap().start_verdict(), answer.verdict());
        }
    }

    #[test]
    fn endless_play_that_wins_matches_the_best_strategies(game in tiny::<false>(false, 1), first: bool) {
        let seated = EndlessWins::new(game.clone(), if first { Seat::First } else { Seat::Second });
        let mut engine = Engine::new(&seated, &Options::new());
        for start in 0..game.nodes.len() {
            // Endless play is put between a draw and an ordinary win.
            let value = game.brute_force(start, if first { 0.5 } else { -0.5 });
            let answer = engine.analyse(&(start, Seat::First), Detail::Line).unwrap();
            let (verdict, plain) = (answer.verdict(), Engine::new(&game, &Options::new()).verdict(&start).unwrap());
            let outcome = if value > 0.0 { Outcome::Win } else if value < 0.0 { Outcome::Loss } else { Outcome::Draw };
            prop_assert_eq!((verdict.outcome(), verdict.is_endless()), (outcome, value.abs() == 0.5));
            prop_assert_eq!(verdict.remoteness(), plain.remoteness());
            prop_assert_eq!(answer.line_complete(), !verdict.is_endless());
            prop_assert_eq!(best_play_goes_on(&mut engine, &(start, Seat::First)), verdict.is_endless());
        }
    }

    #[test]
    fn cycles_may_score_for_the_seat_that_endless_play_favours(game in tiny::<true>(false, 2), first: bool) {
        let seated = EndlessWins::new(game.clone(), if first { Seat::First } else { Seat::Second });
        let mut engine = Engine::new(&seated, &Options::new());
        for start in 0..game.nodes.len() {
            let answer = engine.analyse(&(start, Seat::First), Detail::Line);
            let favours_the_loser = |&(edge, by_first): &(crate::strategies::Edge, bool)| edge.gain != 0 && (edge.gain > 0) != (by_first == first);
            if game.cycling_moves(start).iter().any(favours_the_loser) {
                prop_assert!(matches!(answer, Err(Error::Cycle { .. })), "it scores");
                continue;
            }
            let value = game.brute_force(start, if first { f64::INFINITY } else { f64::NEG_INFINITY });
            let answer = answer.unwrap();
            prop_assert_eq!(answer.verdict().score(), value.is_finite().then_some(value as i64));
            prop_assert_eq!(answer.verdict().outcome() == Outcome::Win, value > 0.0);
            prop_assert_eq!(answer.line_complete(), value.is_finite());
            prop_assert_eq!(answer.totals().map(|[own, other]| (own - other) as i64), answer.verdict().score());
        }
    }
}
