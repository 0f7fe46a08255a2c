//! Games large enough for threads, growing tables and widening arrays. A small budget
//! makes rounds short, so a few thousand states are enough.

use std::collections::HashMap;

use optiplay_core::solver::{Minimax, Solver, textbook};
use optiplay_core::{
    Engine, Error, Game, Indexed, Method, Options, Outcome, Score, Solvers, Step, Verdict,
};

use crate::random_game::{Edge, Random};

const NODES: usize = 2000;

pub(crate) fn options(threads: usize) -> Options {
    Options::new().with_memory(4 << 20).with_threads(threads)
}

/// A move goes down by at most `reach` nodes, and one in `cycles` goes up.
fn graph<V: Copy>(seed: u64, ends: &[V], reach: usize, cycles: usize, gain: Score) -> Random<V> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let node = |at: usize| {
        let end = (at == 0 || dice.u8(..60) == 0).then(|| ends[dice.usize(..ends.len())]);
        let edges = (0..dice.usize(1..8)).map(|_| Edge {
            to: match dice.usize(..cycles) {
                0 => dice.usize(at..NODES.min(at + reach)),
                _ => at.saturating_sub(dice.usize(1..=reach)),
            },
            gain: dice.i64(-gain..=gain),
            again: dice.u8(..5) == 0,
        });
        (end, edges.collect())
    };
    Random { nodes: (0..NODES).map(node).collect() }
}

#[derive(Clone, Copy)]
enum Storage {
    Hashed,
    Array,
    /// Whether moves raise the index.
    InOrder(bool),
}

/// A graph whose states are `S`, with every second index unused.
struct Dressed<'a, V, S> {
    graph: &'a Random<V>,
    storage: Storage,
    wrap: fn(usize) -> S,
    unwrap: fn(&S) -> usize,
}

impl<V, S> Game for Dressed<'_, V, S>
where
    Random<V>: Game<State = usize, Move = Edge>,
    S: Clone + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync,
{
    type State = S;
    type Move = Edge;
    type Value = <Random<V> as Game>::Value;

    fn moves(&self, state: &S) -> impl IntoIterator<Item = Edge> {
        self.graph.edges((self.unwrap)(state)).iter().copied()
    }

    fn play(&self, state: &S, edge: &Edge) -> Step<Self> {
        self.graph.play(&(self.unwrap)(state), edge).map(self.wrap)
    }

    fn terminal(&self, state: &S) -> Option<Self::Value> {
        self.graph.terminal(&(self.unwrap)(state))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        match self.storage {
            Storage::Hashed => Solvers::new(self),
            Storage::Array => Solvers::new(self).array(2 * NODES as u64),
            Storage::InOrder(_) => Solvers::new(self).array_in_order(2 * NODES as u64),
        }
    }
}

impl<V, S> Dressed<'_, V, S> {
    fn flip(&self, node: usize) -> usize {
        if matches!(self.storage, Storage::InOrder(true)) { NODES - 1 - node } else { node }
    }
}

impl<V, S> Indexed for Dressed<'_, V, S>
where
    Self: Game<State = S>,
{
    fn index(&self, state: &S) -> u64 {
        2 * self.flip((self.unwrap)(state)) as u64
    }

    fn state(&self, index: u64) -> S {
        (self.wrap)(self.flip(index as usize / 2))
    }
}

fn small<V>(graph: &Random<V>, storage: Storage) -> Dressed<'_, V, u32> {
    Dressed { graph, storage, wrap: |node| node as u32, unwrap: |&node| node as usize }
}

fn boxed<V>(graph: &Random<V>) -> Dressed<'_, V, Vec<usize>> {
    Dressed { graph, storage: Storage::Hashed, wrap: |node| vec![node], unwrap: |state| state[0] }
}

/// Asks about a node halfway first, so that the later questions meet what is solved already.
fn assert_solved<V, S, G>(game: &G, wrap: fn(usize) -> S, methods: &[Method], truth: &[Verdict])
where
    G: Game<State = S, Value = V>,
{
    let nodes = || [NODES / 2].into_iter().chain((0..NODES).rev().step_by(97));
    for threads in [1, 2, 3] {
        let mut weak = Engine::new(game, &options(threads));
        assert!(nodes().all(|node| weak.outcome(&wrap(node)) == Ok(truth[node].outcome())));
        for &method in methods {
            let mut engine = Engine::new(game, &options(threads)).with_method(method).unwrap();
            for node in nodes().take(if method == Method::AlphaBeta { 3 } else { NODES }) {
                assert_eq!(engine.verdict(&wrap(node)), Ok(truth[node]), "{method} on {threads}");
            }
        }
    }
}

fn assert_solved_in_every_storage<V>(graph: &Random<V>, plain: &[Method], truth: &[Verdict])
where
    Random<V>: Game<State = usize, Move = Edge>,
{
    assert_solved(&small(graph, Storage::Hashed), |node| node as u32, plain, truth);
    assert_solved(&boxed(graph), |node| vec![node], plain, truth);
    for storage in [Storage::Array, Storage::InOrder(false), Storage::InOrder(true)] {
        assert_solved(&small(graph, storage), |node| node as u32, &[Method::Array], truth);
    }
}

const OUTCOMES: [Outcome; 4] = [Outcome::Loss, Outcome::Loss, Outcome::Draw, Outcome::Win];

#[test]
fn scores_of_every_width_are_the_same_on_any_threads() {
    for (seed, gain) in [3, 100, 30_000, 1 << 30, 1 << 50].into_iter().enumerate() {
        let graph = graph(seed as u64, &[-gain, 0, gain], 400, usize::MAX, gain);
        let mut memo = HashMap::new();
        let score = |node| Verdict::from_score(textbook::minimax(&graph, &node, &mut memo));
        let truth: Vec<_> = graph.states().map(score).collect();
        assert_solved_in_every_storage(&graph, &[Method::Minimax, Method::AlphaBeta], &truth);
    }
}

#[test]
fn outcomes_are_the_same_on_any_threads() {
    for seed in 0..3 {
        let graph = graph(seed, &OUTCOMES, 300, usize::MAX, 0);
        let methods = [Method::Minimax, Method::Retrograde, Method::AlphaBeta];
        assert_solved_in_every_storage(&graph, &methods, &graph.brute_force());
    }
}

#[test]
fn an_array_widens_for_a_long_game() {
    let node = |at: usize| {
        (None, Vec::from_iter(at.checked_sub(1).map(|to| Edge { to, gain: 0, again: false })))
    };
    let line = Random::<Outcome> { nodes: (0..NODES).map(node).collect() };
    let truth = |plies: u64| [Verdict::loss_in, Verdict::win_in][plies as usize % 2](plies);
    assert_solved_in_every_storage(&line, &[], &Vec::from_iter((0..NODES as u64).map(truth)));
}

#[test]
fn a_broken_order_spoils_only_the_nodes_that_reach_it() {
    let mut graph = graph(0, &OUTCOMES, 300, 10, 0);
    for (node, (_, edges)) in graph.nodes.iter_mut().enumerate().take(NODES / 2) {
        edges.retain(|edge| edge.to < node);
    }
    let truth = graph.brute_force();
    let game = small(&graph, Storage::InOrder(false));
    let mut engine = Engine::new(&game, &options(2));
    for node in (0..NODES).step_by(97) {
        match engine.verdict(&(node as u32)) {
            Err(Error::BrokenLaw(_)) => assert!(node >= NODES / 2, "{node} keeps the order"),
            verdict => assert_eq!(verdict, Ok(truth[node])),
        }
    }
}

#[test]
fn cycles_are_solved_or_refused_alike_on_any_threads() {
    for (seed, cycles) in [2, 3, 10, 300].into_iter().enumerate() {
        let graph = graph(seed as u64, &OUTCOMES, 300, cycles, 0);
        let truth = graph.brute_force();
        let plain = textbook::retrograde(&graph, &(NODES - 1));
        assert!(plain.iter().all(|(&node, &(outcome, plies))| {
            (truth[node].outcome(), truth[node].remoteness()) == (outcome, Some(plies))
        }));
        assert_solved(
            &small(&graph, Storage::Hashed),
            |it| it as u32,
            &[Method::Retrograde],
            &truth,
        );
        assert_solved(&boxed(&graph), |node| vec![node], &[Method::Retrograde], &truth);
        let array = small(&graph, Storage::Array);
        let mut engine = Engine::new(&array, &options(2));
        for node in (0..NODES).step_by(97) {
            assert_eq!(engine.verdict(&(node as u32)), Ok(truth[node]));
        }

        let refusal = |threads| Minimax::new(&graph, &options(threads)).verdict(&(NODES - 1));
        assert!(matches!(refusal(1), Err(Error::Cycle { .. })));
        assert_eq!(refusal(3), refusal(1));
    }
}

#[test]
fn an_array_refuses_an_index_past_its_limit() {
    struct Short<'a>(Dressed<'a, Score, u32>, bool);

    impl Game for Short<'_> {
        type State = u32;
        type Move = Edge;
        type Value = Score;

        fn moves(&self, node: &u32) -> impl IntoIterator<Item = Edge> {
            self.0.moves(node)
        }

        fn play(&self, node: &u32, edge: &Edge) -> Step<Self> {
            self.0.play(node, edge).map(|next| next)
        }

        fn solvers(&self) -> Solvers<'_, Self> {
            if self.1 {
                Solvers::new(self).array_in_order(50)
            } else {
                Solvers::new(self).array(50)
            }
        }
    }

    impl Indexed for Short<'_> {
        fn index(&self, &node: &u32) -> u64 {
            node.into()
        }

        fn state(&self, index: u64) -> u32 {
            index as u32
        }
    }

    let graph = graph(0, &[0], 9, usize::MAX, 5);
    for in_order in [false, true] {
        let game = Short(small(&graph, Storage::Hashed), in_order);
        let error = Engine::new(&game, &options(1)).verdict(&50).unwrap_err();
        assert!(error.to_string().contains("the index 50 is not below the limit 50"), "{error}");
    }
}

#[test]
fn a_census_near_its_budget_is_whole_or_refused() {
    let graph = graph(7, &[0], 400, usize::MAX, 9);
    let game = small(&graph, Storage::Hashed);
    let count =
        |options: &Options| Engine::new(&game, options).census(&1999).map(|it| it.positions());
    let whole = count(&options(1));
    let counts: Vec<_> =
        (8..80).map(|kilobytes| count(&options(3).with_memory(kilobytes << 9))).collect();
    assert!(
        counts.iter().all(|count| *count == whole || matches!(count, Err(Error::Memory { .. })))
    );
    assert!(counts.contains(&whole) && counts.iter().any(Result::is_err));
}

#[test]
fn threads_share_a_position_with_very_many_ends() {
    struct Fan;

    impl Game for Fan {
        type State = i64;
        type Move = i64;
        type Value = Score;

        fn moves(&self, &node: &i64) -> impl IntoIterator<Item = i64> {
            1..if node == 0 { 300_000 } else { 0 }
        }

        fn play(&self, _: &i64, &node: &i64) -> Step<Self> {
            Step::to(node).gain(node)
        }
    }

    let census = Engine::new(&Fan, &Options::new().with_threads(2)).census(&0).unwrap();
    assert_eq!((census.positions(), census.start_verdict().score()), (300_000, Some(299_999)));
}
