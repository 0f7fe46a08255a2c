//! The search for who wins, on games that are large enough for it to change its method.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use optiplay_core::solver::{Retrograde, Solver};
use optiplay_core::{Claim, Engine, Game, Method, Options, Outcome, Step, Strategy};

/// A random game in layers. A state is its layer and its place there.
#[derive(Clone, Copy, Debug)]
struct Layered {
    seed: u64,
    layers: u32,
    width: u32,
    most_moves: u32,
    /// One move in so many goes back a few layers. With 0, none does.
    goes_back: u32,
    /// One end in so many is a draw.
    draws: u32,
}

impl Layered {
    fn dice(&self, (layer, place): (u32, u32), purpose: u32) -> fastrand::Rng {
        let state = u64::from(layer) << 48 | u64::from(place) << 16 | u64::from(purpose);
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(state).u64(..) ^ self.seed)
    }
}

impl Game for Layered {
    type State = (u32, u32);
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, &state: &(u32, u32)) -> impl IntoIterator<Item = u32> {
        // The search cannot tell how many there are, and a few states have none.
        let count = self.dice(state, 0).u32(..=8 * self.most_moves).div_ceil(8);
        (1..).take_while(move |&mv| mv <= count)
    }

    fn play(&self, &(layer, place): &(u32, u32), &mv: &u32) -> Step<Self> {
        let mut dice = self.dice((layer, place), mv + 1);
        let goes_back = self.goes_back > 0 && dice.u32(..self.goes_back) == 0;
        let next = if goes_back { layer.saturating_sub(dice.u32(..3)) } else { layer + 1 };
        Step::to((next, dice.u32(..self.width))).again_if(dice.u32(..8) == 0)
    }

    fn terminal(&self, &state: &(u32, u32)) -> Option<Outcome> {
        let mut dice = self.dice(state, 1);
        let is_lost = dice.u32(..self.most_moves / 2 + 1) == 0;
        let decided = if is_lost { Outcome::Loss } else { Outcome::Win };
        (state.0 == self.layers)
            .then(|| if dice.u32(..self.draws) == 0 { Outcome::Draw } else { decided })
    }

    /// Keys that several moves share must do no harm.
    fn move_key(&self, _: &(u32, u32), &mv: &u32) -> u64 {
        (mv % 5).into()
    }
}

#[test]
fn it_agrees_with_retrograde_analysis_on_any_threads_and_in_a_tiny_table() {
    let mut seen = [0; 3];
    for seed in 0..36 {
        let (layers, width, most_moves) = [(14, 700, 4), (9, 1500, 7), (3, 1200, 90)][seed % 3];
        let goes_back = [0, 0, 2000, 30][seed / 3 % 4];
        let draws = [u32::MAX, 2, 9][seed / 12];
        let game = Layered { seed: seed as u64, layers, width, most_moves, goes_back, draws };
        let mut truth = Retrograde::new(&game, &Options::new());
        // Only the search that can forget fits the small budget, and a cycle needs the other.
        let small = if goes_back == 0 { 60_000 } else { 1 << 26 };
        for (threads, memory) in [(1, 1 << 30), (3, 1 << 24), (1, small)] {
            let mut engine =
                Engine::new(&game, &Options::new().with_threads(threads).with_memory(memory));
            for start in (0..6).map(|place| (0, place)) {
                let wanted = truth.outcome(&start).unwrap();
                assert_eq!(engine.outcome(&start), Ok(wanted), "{game:?} {start:?} in {memory}");
                seen[wanted as usize] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn the_learning_search_proves_whole_verdicts_too() {
    for seed in 0..9 {
        let (layers, most_moves) = [(10, 4), (6, 8), (2, 200)][seed as usize % 3];
        let game = Layered { seed, layers, width: 300, most_moves, goes_back: 0, draws: 4 };
        let options = Options::new().with_threads(2).with_memory(1 << 20);
        let mut search = Engine::new(&game, &options).with_method(Method::AlphaBeta).unwrap();
        let mut truth = Retrograde::new(&game, &Options::new());
        for start in (0..4).map(|place| (0, place)) {
            assert_eq!(search.verdict(&start), truth.verdict(&start), "{game:?} {start:?}");
        }
    }
}

#[test]
fn a_strategy_is_far_smaller_than_the_game() {
    for (seed, goes_back) in [(1, 0), (2, 0), (3, 40), (4, 40)] {
        let game = Layered { seed, layers: 12, width: 900, most_moves: 5, goes_back, draws: 9 };
        let options = Options::new();
        let strategy = Strategy::find(&game, &(0, 0), &options).unwrap();
        let census = Engine::new(&game, &options).census(&(0, 0)).unwrap();
        let verified = strategy.check(&game, &(0, 0), &options).unwrap().unwrap();
        assert_eq!(verified.claim, Claim::Outcome(census.start_verdict().outcome()));
        assert!((strategy.to_string().lines().count() as u64) < census.positions() / 3);
    }
}

/// Euclid's game, which counts the moves that are drawn.
struct Euclid(AtomicU64);

impl Game for Euclid {
    type State = (u64, u64);
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &(large, small): &(u64, u64)) -> impl IntoIterator<Item = u64> {
        let rests = (small > 0).then(|| (large % small..large).step_by(small as usize));
        rests.into_iter().flatten().inspect(|_| _ = self.0.fetch_add(1, Relaxed))
    }

    fn play(&self, &(_, small): &(u64, u64), &rest: &u64) -> Step<Self> {
        Step::to((rest.max(small), rest.min(small)))
    }
}

#[test]
fn moves_are_drawn_only_as_they_are_needed() {
    let game = Euclid(AtomicU64::new(0));
    assert_eq!(Engine::new(&game, &Options::new()).outcome(&(2_000_000_003, 3)), Ok(Outcome::Win));
    assert!(game.0.load(Relaxed) < 20);
}
