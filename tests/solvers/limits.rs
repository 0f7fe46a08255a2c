//! Depth, budgets, cancellation and panics.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use optiplay_core::{
    Detail, Engine, Error, Game, Method, Options, Outcome, Parts, Step, Sum, Verdict,
};

use crate::heaps::Takes;

const METHODS: [Method; 5] =
    [Method::Minimax, Method::Retrograde, Method::AlphaBeta, Method::Grundy, Method::Sieve];

fn ask(options: &Options, method: Method, heap: u64) -> Result<Verdict, Error> {
    let game = Takes([1, 1 << 40].into());
    Engine::new(&game, options).with_method(method)?.verdict(&heap)
}

#[test]
fn a_game_may_be_a_million_moves_deep() {
    for method in [Method::Minimax, Method::Retrograde] {
        assert_eq!(ask(&Options::new(), method, 1_000_000), Ok(Verdict::loss_in(1_000_000)));
    }
    assert_eq!(ask(&Options::new(), Method::AlphaBeta, 50_001), Ok(Verdict::win_in(50_001)));
}

#[test]
fn every_solver_keeps_to_the_budget_and_gives_it_back() {
    let options = Options::new().with_memory(100_000);
    for method in METHODS {
        let error = ask(&options, method, 1 << 30).unwrap_err();
        assert!(matches!(error, Error::Memory { budget: 100_000, .. }), "{method}: {error}");
        assert!(options.reserve(100_000).is_ok());
    }
}

#[test]
fn every_solver_stops_at_the_time_limit() {
    for method in METHODS {
        let error =
            ask(&Options::new().with_time_limit(Duration::ZERO), method, 1 << 22).unwrap_err();
        assert!(matches!(error, Error::TimeLimit { .. }), "{method}: {error}");
    }
}

#[test]
fn a_cancelled_solver_says_how_far_it_got_and_can_go_on() {
    let game = Takes([1, 1 << 40].into());
    for method in [Method::Minimax, Method::Retrograde, Method::AlphaBeta, Method::Grundy] {
        let (flag, armed) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(true));
        let trigger = Arc::clone(&flag);
        let cancel_once = move |progress: optiplay_core::Progress| {
            trigger.fetch_or(progress.done() > 1000 && armed.swap(false, Relaxed), Relaxed);
        };
        let options = Options::new().with_cancel(Arc::clone(&flag)).with_progress(cancel_once);
        let mut engine = Engine::new(&game, &options).with_method(method).unwrap();
        assert!(
            matches!(engine.verdict(&20_001), Err(Error::Cancelled { reached: Some(reached), .. }) if reached.done() > 1000),
            "{method}"
        );
        flag.store(false, Relaxed);
        assert_eq!(engine.verdict(&20_001).unwrap().outcome(), Outcome::Win, "{method}");
    }
}

#[test]
fn a_panic_on_a_worker_thread_reaches_the_caller() {
    struct Faulty;

    impl Game for Faulty {
        type State = u64;
        type Move = ();
        type Value = Outcome;

        fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = ()> {
            assert_ne!(heap, 5, "a fault in the rules");
            (heap > 0).then_some(())
        }

        fn play(&self, heap: &u64, (): &()) -> Step<Self> {
            Step::to(heap - 1)
        }
    }

    let caught = std::panic::catch_unwind(|| {
        let mut engine = Engine::new(&Faulty, &Options::new().with_threads(2))
            .with_method(Method::AlphaBeta)
            .unwrap();
        engine.analyse_batch(&[1, 2, 9, 3], Detail::Verdict).len()
    });
    assert!(caught.unwrap_err().downcast_ref::<String>().unwrap().contains("a fault in the rules"));
}

#[test]
fn a_sum_refuses_a_solver_of_single_heaps() {
    let game = Sum::new(Takes([1, 2].into()));
    let mut engine = Engine::new(&game, &Options::new()).with_method(Method::Sieve).unwrap();
    assert_eq!(engine.verdict(&Parts::from([3])).unwrap().outcome(), Outcome::Loss);
    assert!(matches!(engine.verdict(&Parts::from([1, 2])), Err(Error::Unsupported(_))));
}

#[test]
fn shares_of_a_budget_have_a_limit_each_and_one_together() {
    let whole = Options::new().with_memory(100);
    let [first, second] = [60, 60].map(|bytes| Options::new().with_share_of(&whole, bytes));
    assert!(matches!(first.reserve(61), Err(Error::Memory { budget: 60, .. })));
    let held = first.reserve(50).unwrap();
    assert!(matches!(second.reserve(60), Err(Error::Memory { budget: 100, .. })));
    drop(held);
    assert!(second.reserve(60).is_ok() && whole.reserve(100).is_ok());
}
