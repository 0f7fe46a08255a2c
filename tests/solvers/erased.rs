//! The erased game, rules that fail, and a solver from outside.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use optiplay_core::erased::{BareRules, erase_at};
use optiplay_core::solver::Solver;
use optiplay_core::{
    About, Detail, Engine, Error, Game, Impartial, Input, InputError, Law, Method, Misere,
    Notation, Options, Outcome, Parts, Result, Solvers, Step, Sum, Verdict, check,
};

use crate::heaps::Takes;

/// Take one counter. The rules fail at the heap `fails_at`.
#[derive(Default)]
struct Fallible {
    fails_at: AtomicU64,
    failed: AtomicBool,
    /// What a solver of its own says of every heap, if it lists one.
    claim: Option<Outcome>,
}

impl Game for Fallible {
    type State = u64;
    type Move = ();
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = ()> {
        self.failed.fetch_or(heap > 0 && heap == self.fails_at.load(Relaxed), Relaxed);
        (heap > 0 && !self.failed.load(Relaxed)).then_some(())
    }

    fn play(&self, heap: &u64, (): &()) -> Step<Self> {
        Step::to(heap - 1)
    }

    fn failure(&self) -> Option<String> {
        self.failed.load(Relaxed).then(|| "division by zero".into())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        match self.claim {
            Some(outcome) => Solvers::new(self).custom(move |_| Always(outcome)),
            None => Solvers::new(self),
        }
    }
}

impl Impartial for Fallible {}

impl Notation for Fallible {
    const ABOUT: About = About::new("dozens", "Take one. Heaps are given in dozens.", "1");

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self::default())
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()?.checked_mul(12).ok_or_else(|| InputError::new("too many dozens"))
    }
}

struct Always(Outcome);

impl Solver<Fallible> for Always {
    fn verdict(&mut self, _: &u64) -> Result<Verdict> {
        Ok(Verdict::from_outcome(self.0))
    }
}

#[test]
fn after_the_rules_fail_nothing_is_answered_or_kept() {
    let failure = Error::Rules("division by zero".into());
    for method in [Method::Minimax, Method::Retrograde, Method::AlphaBeta] {
        let game = Fallible { fails_at: 5.into(), ..Fallible::default() };
        let mut engine = Engine::new(&game, &Options::new()).with_method(method).unwrap();
        for analysis in engine.analyse_batch(&[8, 9], Detail::Line) {
            assert_eq!(analysis.unwrap_err(), failure);
        }
        assert_eq!(check(&game, &8, &Options::new()), Err(failure.clone()));
        game.fails_at.store(0, Relaxed);
        game.failed.store(false, Relaxed);
        assert_eq!(engine.verdict(&8), Ok(Verdict::loss_in(8)));
    }

    let game = Misere::new(Sum::new(Fallible { fails_at: 5.into(), ..Fallible::default() }));
    let engine = Engine::new(&game, &Options::new());
    assert_eq!(engine.census(&Parts::from([8, 1])).unwrap_err(), failure);
    let (mut game, start) = erase_at(engine, BareRules, Parts::from([8, 1]));
    assert_eq!(game.steps(start, 2), Err(failure));
}

#[test]
fn a_solver_from_outside_is_chosen_and_checked() {
    let game = Fallible { claim: Some(Outcome::Loss), ..Fallible::default() };
    let analysis = Engine::new(&game, &Options::new()).analyse(&4, Detail::Verdict).unwrap();
    assert_eq!(analysis.method(), Method::Custom);
    let report = check(&game, &4, &Options::new()).unwrap();
    assert_eq!(report.violation().map(|it| (it.law(), it.position())), Some((Law::Agreement, "1")));
}

#[test]
fn a_sum_starts_each_heap_as_its_game_does() {
    struct Heaps(Vec<u64>);

    impl Input for Heaps {
        fn rules(&self) -> Option<&str> {
            None
        }

        fn rule_numbers(&self) -> Result<Vec<u64>, InputError> {
            Ok(Vec::new())
        }

        fn graph(&self) -> Result<std::sync::Arc<optiplay_core::EdgeList>, InputError> {
            Err(InputError::new("no graph"))
        }

        fn text(&self) -> Result<String, InputError> {
            Err(InputError::new("no text"))
        }

        fn row(&self) -> Result<Vec<i64>, InputError> {
            Err(InputError::new("no row"))
        }

        fn rows(&self) -> Result<Vec<Vec<i64>>, InputError> {
            Err(InputError::new("no rows"))
        }

        fn heaps(&self) -> Result<Vec<u64>, InputError> {
            Ok(self.0.clone())
        }
    }

    let game = Sum::new(Fallible::default());
    assert_eq!(game.start(&Heaps(vec![1, 3])), Ok(Parts::from([12, 36])));
    assert_eq!(game.start(&Heaps(vec![1, u64::MAX])), Err(InputError::new("too many dozens")));
}

#[test]
fn a_scope_gives_back_the_memory_of_its_positions() {
    let game = Takes((1..=1000).collect());
    let engine = Engine::new(&game, &Options::new().with_memory(100_000));
    let (mut game, mut at) = erase_at(engine, BareRules, 1 << 40);
    for _ in 0..100 {
        assert_eq!(game.scope(|game| game.steps(at, 1000)).unwrap().len(), 1000);
        at = game.play(at, "1000").unwrap().unwrap().to;
    }
    assert_eq!(game.show(at).unwrap(), ((1u64 << 40) - 100_000).to_string());
}

#[test]
fn a_switch_that_reverses_nothing_keeps_the_games_solvers() {
    let verdict = |reversed, heap| {
        let game = Misere::when(reversed, Takes([1, 2].into()));
        Engine::new(&game, &Options::new()).verdict(&heap).unwrap()
    };
    assert_eq!(verdict(false, 10u64.pow(18)), Verdict::from_grundy(1));
    assert_eq!(verdict(true, 1), Verdict::loss_in(1));
}
