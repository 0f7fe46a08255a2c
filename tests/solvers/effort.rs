//! How much work a question takes, counted in calls of the rules and not in seconds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use optiplay_core::{
    Engine, Game, Indexed, Method, Options, Outcome, Reversible, Score, Solvers, Step,
};

/// Take 1, 2 or 5 counters. It counts the states that it is asked to make.
#[derive(Default)]
struct Heap<const DESCENDS: bool> {
    is_packed: bool,
    work: AtomicU64,
}

impl<const DESCENDS: bool> Game for Heap<DESCENDS> {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        [1, 2, 5].into_iter().filter(move |&take| take <= heap)
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(self.state(heap - take))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        if self.is_packed { Solvers::new(self).packed_retrograde() } else { Solvers::new(self) }
    }
}

impl<const DESCENDS: bool> Indexed for Heap<DESCENDS> {
    fn index(&self, &heap: &u64) -> u64 {
        heap
    }

    fn state(&self, heap: u64) -> u64 {
        self.work.fetch_add(1, Relaxed);
        heap
    }
}

impl<const DESCENDS: bool> Reversible for Heap<DESCENDS> {
    const DESCENDS: bool = DESCENDS;

    fn index_limit(&self, heap: &u64) -> u64 {
        heap + 1
    }

    fn predecessors(&self, &heap: &u64, _: u64) -> impl IntoIterator<Item = u64> {
        [1, 2, 5].map(|take| heap + take)
    }
}

fn outcome(heap: u64) -> Outcome {
    if heap.is_multiple_of(3) { Outcome::Loss } else { Outcome::Win }
}

#[test]
fn a_loop_of_questions_to_a_packed_array_is_linear() {
    fn work_of_a_loop<const DESCENDS: bool>(heaps: u64) -> u64 {
        let game = Heap::<DESCENDS> { is_packed: true, ..Heap::default() };
        let mut engine = Engine::new(&game, &Options::new());
        assert!((0..heaps).all(|heap| engine.verdict(&heap).unwrap().outcome() == outcome(heap)));
        game.work.load(Relaxed)
    }
    assert!(work_of_a_loop::<false>(3000) < 20 * 3000);
    assert!(work_of_a_loop::<true>(3000) < 20 * 3000);
}

#[test]
fn the_outcome_of_a_long_thin_game_is_linear() {
    const HEAP: u64 = 99_999;
    for method in [None, Some(Method::AlphaBeta)] {
        let game = Heap::<false>::default();
        let mut engine = Engine::new(&game, &Options::new().with_threads(2));
        if let Some(method) = method {
            engine = engine.with_method(method).unwrap();
        }
        assert_eq!(engine.outcome(&HEAP), Ok(Outcome::Loss));
        assert!(game.work.load(Relaxed) < 20 * HEAP, "{method:?}: {:?}", game.work);
    }
}

#[test]
fn so_is_that_of_a_long_row_of_points() {
    /// Take the next one, two or three piles.
    struct Row(AtomicU64);

    impl Game for Row {
        type State = i64;
        type Move = i64;
        type Value = Score;

        fn moves(&self, &left: &i64) -> impl IntoIterator<Item = i64> {
            1..=left.min(3)
        }

        fn play(&self, &left: &i64, &take: &i64) -> Step<Self> {
            self.0.fetch_add(1, Relaxed);
            Step::to(left - take).gain((left - take..left).map(|at| at * at % 1009 - 504).sum())
        }
    }

    for piles in [1_500, 50_000] {
        let (game, options) = (Row(AtomicU64::new(0)), Options::new().with_threads(1));
        let found = Engine::new(&game, &options).outcome(&piles);
        assert!(game.0.load(Relaxed) < 200 * piles as u64, "{:?}", game.0);
        assert_eq!(found, Engine::new(&game, &options).verdict(&piles).map(|it| it.outcome()));
    }
}

#[test]
fn the_search_stops_at_the_first_winning_move_even_past_a_cycle() {
    /// From 1 the moves go round a cycle through 2, to the end at 0, and up for ever.
    struct Exit;

    impl Game for Exit {
        type State = u64;
        type Move = u64;
        type Value = Outcome;

        fn moves(&self, &node: &u64) -> impl IntoIterator<Item = u64> {
            match node {
                0 => vec![],
                1 => vec![2, 0, 3],
                2 => vec![1],
                _ => vec![node + 1],
            }
        }

        fn play(&self, _: &u64, &node: &u64) -> Step<Self> {
            Step::to(node)
        }
    }

    let mut engine = Engine::new(&Exit, &Options::new().with_memory(100_000));
    assert_eq!([1, 2].map(|node| engine.outcome(&node)), [Ok(Outcome::Win), Ok(Outcome::Loss)]);
    assert!(engine.verdict(&1).is_err() && engine.outcome(&3).is_err());
    assert_eq!(engine.outcome(&2), Ok(Outcome::Loss));
}

#[test]
fn retrograde_analysis_answers_where_a_proof_search_does_not_fit() {
    /// Every node has a move to every other.
    struct Clique;

    impl Game for Clique {
        type State = u32;
        type Move = u32;
        type Value = Outcome;

        fn moves(&self, _: &u32) -> impl IntoIterator<Item = u32> {
            0..500
        }

        fn play(&self, _: &u32, &node: &u32) -> Step<Self> {
            Step::to(node)
        }
    }

    let options = Options::new().with_memory(2 << 20).with_threads(1);
    assert_eq!(Engine::new(&Clique, &options).outcome(&0), Ok(Outcome::Draw));
}

/// Codeforces 787C: every state has thousands of moves, and a search goes far before it repeats one.
#[test]
fn dense_cycles_take_little_more_memory_than_their_moves() {
    use optiplay_core::{Engine, Game, Options, Outcome, Step};
    const PLANETS: u64 = 2000;
    struct Ring;

    impl Game for Ring {
        type State = u64;
        type Move = [u64; 4];
        type Value = Outcome;

        fn moves(&self, _: &u64) -> impl IntoIterator<Item = [u64; 4]> {
            (1..PLANETS).map(|jump| [jump; 4])
        }

        fn play(&self, planet: &u64, jump: &[u64; 4]) -> Step<Self> {
            Step::to((planet + jump[0]) % PLANETS)
        }
    }

    let mut engine = Engine::new(&Ring, &Options::new().with_memory(40 << 20));
    assert!(engine.verdict(&0).unwrap().is_endless());
    let mut engine = Engine::new(&Ring, &Options::new().with_memory(40 << 20));
    assert!((0..PLANETS).all(|planet| engine.outcome(&planet) == Ok(Outcome::Draw)));
}
