//! A tiered census on a shelf and on many ranks, stopped at random, against one in a hash table.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};

use optiplay_core::{
    CyclicTiers, Engine, Error, Game, Indexed, Misere, Options, Outcome, Result, Score, Shelf,
    Solvers, Step, Team, Tiered, Verdict, Workplace,
};
use proptest::prelude::*;

use crate::seeded;

/// A game whose moves are drawn from a hash of the state, so that it can be large. A state is a
/// tier and a place in it; two places that differ in the lowest bit are symmetric.
#[derive(Clone, Copy, Debug)]
struct Scatter<const POINTS: bool> {
    seed: u64,
    width: u64,
    /// With cycles, moves keep to so many places, and the game claims that they keep to `pocket`.
    reach: u64,
    pocket: u64,
}

const TOP: (u64, u64) = (9, 0);

impl<const POINTS: bool> Scatter<POINTS> {
    fn dice(&self, (tier, place): (u64, u64), throw: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(
            self.seed ^ (tier << 56 | (place / 2) << 8 | throw).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        )
    }

    fn move_count(&self, state: (u64, u64)) -> u64 {
        if state == TOP { 40 } else { self.dice(state, 255).u64(..7).min(7 * state.0) }
    }
}

impl Game for Scatter<false> {
    type State = (u64, u64);
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &state: &(u64, u64)) -> impl IntoIterator<Item = u64> {
        0..self.move_count(state)
    }

    fn play(&self, &(tier, place): &(u64, u64), &mv: &u64) -> Step<Self> {
        let mut dice = self.dice((tier, place), mv);
        let next = match dice.u8(..4) {
            0 => (tier - dice.u64(1..=tier.min(2)), dice.u64(..self.width)),
            _ => (tier, place / self.reach * self.reach + dice.u64(..self.reach)),
        };
        Step::to(next).again_if(dice.u8(..5) == 0)
    }

    fn terminal(&self, &state: &(u64, u64)) -> Option<Outcome> {
        let ends = [Outcome::Win, Outcome::Draw, Outcome::Draw];
        ends.get(self.dice(state, 254).usize(..40)).copied().filter(|_| state != TOP)
    }

    fn canonical(&self, (tier, place): (u64, u64)) -> (u64, u64) {
        (tier, place & !1)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).cyclic_tiered_census()
    }
}

impl CyclicTiers for Scatter<false> {
    fn tier(&self, state: &(u64, u64)) -> u32 {
        state.0 as u32
    }

    fn pocket(&self, state: &(u64, u64)) -> u32 {
        (state.1 / self.pocket) as u32
    }
}

impl Game for Scatter<true> {
    type State = (u64, u64);
    type Move = u64;
    type Value = Score;

    fn moves(&self, &state: &(u64, u64)) -> impl IntoIterator<Item = u64> {
        0..self.move_count(state)
    }

    fn play(&self, &state: &(u64, u64), &mv: &u64) -> Step<Self> {
        let mut dice = self.dice(state, mv);
        let next = (state.0 - dice.u64(1..=state.0.min(2)), dice.u64(..self.width));
        Step::to(next).gain(dice.i64(-300..300)).again_if(dice.u8(..5) == 0)
    }

    fn canonical(&self, (tier, place): (u64, u64)) -> (u64, u64) {
        (tier, place & !1)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).tiered_census()
    }
}

impl Tiered for Scatter<true> {
    fn tier(&self, state: &(u64, u64)) -> usize {
        state.0 as usize
    }
}

impl<const POINTS: bool> Indexed for Scatter<POINTS>
where
    Self: Game<State = (u64, u64)>,
{
    fn index(&self, &(tier, place): &(u64, u64)) -> u64 {
        place << 40 | tier
    }

    fn state(&self, index: u64) -> (u64, u64) {
        (index & 0xff, index >> 40)
    }
}

/// A shelf that is full once it has taken so many changes.
#[derive(Default)]
struct Flaky {
    records: Mutex<HashMap<String, Vec<Vec<u8>>>>,
    changes_left: AtomicI64,
}

impl Flaky {
    fn change(&self) -> Result<()> {
        if self.changes_left.fetch_sub(1, SeqCst) > 0 {
            Ok(())
        } else {
            Err(Error::Table("full".into()))
        }
    }
}

impl Shelf for Flaky {
    fn put(&self, name: &str, pages: &[Vec<u8>]) -> Result<()> {
        self.change().map(|()| drop(self.records.lock().unwrap().insert(name.into(), pages.into())))
    }

    fn has(&self, name: &str) -> Result<bool> {
        Ok(self.records.lock().unwrap().contains_key(name))
    }

    fn page(&self, name: &str, number: u32) -> Result<Vec<u8>> {
        Ok(self.records.lock().unwrap()[name][number as usize].clone())
    }

    fn remove(&self, name: &str) -> Result<()> {
        if self.has(name)? {
            self.change()?;
        }
        self.records.lock().unwrap().remove(name);
        Ok(())
    }
}

/// A thread as a rank.
struct Member {
    rank: usize,
    size: usize,
    meeting: Arc<(Barrier, Mutex<Result<()>>)>,
    agreed: Mutex<Result<()>>,
}

impl Team for Member {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn meet(&self, own: Result<()>) -> Result<()> {
        let ((barrier, failure), mut agreed) = (&*self.meeting, self.agreed.lock().unwrap());
        agreed.clone()?;
        if own.is_err() {
            *failure.lock().unwrap() = own;
        }
        barrier.wait();
        *agreed = failure.lock().unwrap().clone();
        barrier.wait();
        agreed.clone()
    }
}

type Verdicts = BTreeMap<(u64, u64), Verdict>;

fn walk<G: Game<State = (u64, u64)>>(engine: Engine<'_, G>) -> Result<Verdicts> {
    let mut verdicts = Verdicts::new();
    let census = engine.walk_census(&[TOP], |&state, verdict| {
        assert!(verdicts.insert(state, verdict).is_none())
    })?;
    for outcome in [Outcome::Loss, Outcome::Draw, Outcome::Win] {
        assert_eq!(
            census.count(outcome),
            verdicts.values().filter(|it| it.outcome() == outcome).count() as u64
        );
    }
    assert_eq!(census.start_verdict(), verdicts[&TOP]);
    Ok(verdicts)
}

/// How one run goes: its ranks, their threads, and how many changes its shelf takes.
type Attempt = (usize, usize, i64);

fn attempt<G: Game<State = (u64, u64)>>(
    game: &G,
    shelf: &Arc<Flaky>,
    (size, threads, changes): Attempt,
    options: &dyn Fn(usize) -> Options,
) -> Result<Verdicts> {
    shelf.changes_left.store(changes, SeqCst);
    let meeting = Arc::new((Barrier::new(size), Mutex::new(Ok(()))));
    std::thread::scope(|scope| {
        let start = |rank| {
            let team = Arc::new(Member {
                rank,
                size,
                meeting: Arc::clone(&meeting),
                agreed: Mutex::new(Ok(())),
            });
            let workplace =
                Workplace::new(Arc::clone(shelf) as _).with_team(Arc::clone(&team) as _);
            let options = options(threads);
            scope.spawn(move || {
                let verdicts = walk(Engine::new(game, &options).with_workplace(workplace));
                team.meet(verdicts.as_ref().map(drop).map_err(Error::clone)).and(verdicts)
            })
        };
        let ranks: Vec<_> = (0..size).map(start).collect();
        let mut results: Vec<_> = ranks.into_iter().map(|rank| rank.join().unwrap()).collect();
        assert!(results.iter().all(|result| *result == results[0]));
        results.remove(0)
    })
}

fn agrees_everywhere<G: Game<State = (u64, u64)>>(game: &G, symmetry: bool, stops: &[Attempt]) {
    let roomy = Options::new().with_symmetry(symmetry);
    let hashed = Engine::new(game, &roomy).with_method(optiplay_core::Method::Retrograde).unwrap();
    let expected = walk(hashed).unwrap();
    assert!(expected == walk(Engine::new(game, &roomy)).unwrap(), "in memory");

    // So little memory cuts the larger tiers into several blocks.
    let tight = |threads| roomy.clone().with_threads(threads).with_memory(threads as u64 * 600_000);
    let shelf = Arc::default();
    for &stop in stops.iter().chain(&[(2, 1, i64::MAX), (1, 1, 0)]) {
        match attempt(game, &shelf, stop, &tight) {
            Ok(verdicts) => assert!(expected == verdicts, "after {stop:?}"),
            Err(error) => assert!(stop.2 > 0 && error == Error::Table("full".into()), "{error}"),
        }
    }
    assert!(shelf.records.lock().unwrap().keys().all(|name| !name.ends_with(".runs")));
}

fn stops() -> impl Strategy<Value = Vec<Attempt>> {
    prop::collection::vec((1..4usize, 1..3usize, 1..120i64), 0..5)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn cycles_within_tiers_give_the_same_verdicts_everywhere(
        seed: u64,
        width in prop::sample::select(vec![6, 200, 9000]),
        [reach, pocket] in prop::array::uniform2(prop::sample::select(vec![4, 64, 9000])),
        symmetry: bool,
        misere: bool,
        stops in stops(),
    ) {
        let game = Scatter::<false> { seed, width, reach: reach.min(width), pocket: pocket.max(width / 30 * 2) };
        agrees_everywhere(&Misere::when(misere, game), symmetry, &stops);
    }

    #[test]
    fn points_give_the_same_verdicts_everywhere(
        seed: u64,
        width in prop::sample::select(vec![6, 3000, 40_000]),
        symmetry: bool,
        stops in stops(),
    ) {
        agrees_everywhere(&Scatter::<true> { seed, width, reach: 0, pocket: 0 }, symmetry, &stops);
    }
}

#[test]
fn a_shelf_serves_one_census() {
    let (game, shelf) =
        (Scatter::<true> { seed: 1, width: 6, reach: 0, pocket: 0 }, Arc::default());
    let run = |symmetry| {
        attempt(&game, &shelf, (1, 1, i64::MAX), &|_| Options::new().with_symmetry(symmetry))
    };
    assert!(run(true).is_ok() && matches!(run(false), Err(Error::Unsupported(_))));
}

#[test]
fn a_shelf_is_refused_to_other_rules_with_a_digest_or_without() {
    let shelf: Arc<Flaky> = Arc::default();
    let run = |seed| {
        let game = Scatter::<true> { seed, width: 6, reach: 0, pocket: 0 };
        attempt(&game, &shelf, (1, 1, i64::MAX), &|_| Options::new())
    };
    let is_refused = || run(2).is_err_and(|error| error.to_string().contains("other rules"));
    assert!(run(1).is_ok() && is_refused());
    shelf.records.lock().unwrap().remove("0.rules").unwrap();
    assert!(run(1).is_ok() && is_refused());
}
