//! One game with every capability, broken in one way at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use optiplay_core::{
    Bounds, Engine, Error, Game, Impartial, Indexed, Law, Options, Outcome, Result, Reversible,
    Shortcut, Solvers, Step, Subtractive, Sweepable, Tiered, Verdict, check,
};

/// Take one or two counters. The heap at which each fault shows is 7.
struct Counters {
    broken: Option<Law>,
    calls: AtomicU64,
}

impl Counters {
    fn fails(&self, law: Law, heap: u64) -> bool {
        self.broken == Some(law) && heap >= 7
    }
}

impl Game for Counters {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        let forgetful = self.fails(Law::Determinism, heap)
            && self.calls.fetch_add(1, Relaxed).is_multiple_of(2);
        let most = if forgetful || self.fails(Law::Subtraction, heap) { 1 } else { 2 };
        1..=heap.min(most)
    }

    fn play(&self, &heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take).again_if(self.fails(Law::Impartial, heap))
    }

    fn canonical(&self, heap: u64) -> u64 {
        if self.fails(Law::Symmetry, heap) { 6 } else { heap }
    }

    fn bounds(&self, &heap: &u64) -> Bounds<Outcome> {
        if self.fails(Law::Bounds, heap) {
            Bounds::verdicts(Verdict::loss_in(1), Verdict::win_in(6))
        } else {
            Bounds::unknown()
        }
    }

    fn promising_moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        (1..=heap.min(2)).skip(self.fails(Law::PromisingMoves, heap).into())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let solvers = Solvers::new(self).packed_retrograde().subtraction().shortcut();
        // A wrong symmetry would break the law of tiers first.
        if self.broken == Some(Law::Symmetry) {
            Solvers::new(self)
        } else {
            solvers.sweep().tiered_census()
        }
    }

    fn show(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn show_move(&self, &heap: &u64, take: &u64) -> String {
        if self.fails(Law::Notation, heap) { "take".into() } else { take.to_string() }
    }
}

impl Indexed for Counters {
    fn index(&self, &heap: &u64) -> u64 {
        heap
    }

    fn state(&self, index: u64) -> u64 {
        index + u64::from(self.fails(Law::Index, index))
    }
}

impl Reversible for Counters {
    fn index_limit(&self, heap: &u64) -> u64 {
        heap + 1
    }

    fn predecessors(&self, &heap: &u64, _: u64) -> impl IntoIterator<Item = u64> {
        let may_take_two =
            |before| !self.fails(Law::Subtraction, before) && !self.fails(Law::Determinism, before);
        let has_the_move = move |&before: &u64| before == heap + 1 || may_take_two(before);
        (heap + 1..=heap + 2)
            .filter(has_the_move)
            .filter(|&before| !self.fails(Law::Predecessors, before))
    }
}

impl Tiered for Counters {
    fn tier(&self, &heap: &u64) -> usize {
        if self.fails(Law::Tiers, heap) { 6 } else { heap as usize }
    }
}

impl Sweepable for Counters {
    const REACH: usize = 2;

    fn place(&self, &heap: &u64) -> usize {
        self.fails(Law::Spans, heap).into()
    }

    fn state_at(&self, tier: usize, _: usize) -> u64 {
        tier as u64
    }

    fn span(&self, _: &u64, _: usize) -> Range<usize> {
        0..1
    }
}

impl Impartial for Counters {
    fn parts(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        if self.fails(Law::Splitting, heap) { vec![2, heap - 2] } else { vec![heap] }
    }
}

impl Subtractive for Counters {}

impl Shortcut for Counters {
    fn shortcut(&self, &heap: &u64, _: &Options) -> Result<Verdict> {
        let lost = heap % 3 == 0 || self.fails(Law::Agreement, heap);
        Ok(Verdict::from_outcome(if lost { Outcome::Loss } else { Outcome::Win }))
    }
}

const LAWS: [Law; 13] = [
    Law::Determinism,
    Law::Notation,
    Law::Index,
    Law::Predecessors,
    Law::Tiers,
    Law::Spans,
    Law::Impartial,
    Law::Subtraction,
    Law::Splitting,
    Law::Symmetry,
    Law::Bounds,
    Law::PromisingMoves,
    Law::Agreement,
];

#[test]
fn the_sound_game_keeps_every_law() {
    let report = check(&Counters { broken: None, calls: 0.into() }, &20, &Options::new()).unwrap();
    assert!(report.violation().is_none() && report.is_exhaustive());
    assert!(LAWS.iter().all(|&law| report.held().contains(&(law, 21))));
}

#[test]
fn each_broken_law_is_named_at_the_smallest_position() {
    for law in LAWS {
        let report =
            check(&Counters { broken: Some(law), calls: 0.into() }, &20, &Options::new()).unwrap();
        let violation = report.violation().unwrap_or_else(|| panic!("{law} went unnoticed"));
        assert_eq!((violation.law(), violation.position()), (law, "7"), "{violation}");
    }
}

#[test]
fn the_spot_check_finds_what_would_flip_an_answer_from_near_and_far() {
    for heap in [20, 200] {
        assert_eq!(crate::spot_check(&Counters { broken: None, calls: 0.into() }, heap), Ok(()));
        for law in [Law::Symmetry, Law::Splitting, Law::Impartial] {
            let found = crate::spot_check(&Counters { broken: Some(law), calls: 0.into() }, heap);
            let names_it = |why: &str| why.contains(&law.to_string());
            assert!(matches!(&found, Err(Error::BrokenLaw(why)) if names_it(why)), "{found:?}");
        }
    }
}

#[test]
fn a_game_too_large_to_list_is_sampled() {
    let report =
        check(&Counters { broken: Some(Law::Index), calls: 0.into() }, &1_000_000, &Options::new())
            .unwrap();
    assert!(!report.is_exhaustive());
    assert_eq!(report.violation().unwrap().law(), Law::Index);
}

#[test]
fn a_pot_must_fall_by_each_gain() {
    /// Each counter is a point, but the seventh pays two.
    struct Points;

    impl Game for Points {
        type State = i64;
        type Move = ();
        type Value = optiplay_core::Score;

        fn moves(&self, &heap: &i64) -> impl IntoIterator<Item = ()> {
            (heap > 0).then_some(())
        }

        fn play(&self, &heap: &i64, (): &()) -> Step<Self> {
            Step::to(heap - 1).gain(if heap == 7 { 2 } else { 1 })
        }

        fn pot(&self, &heap: &i64) -> Option<i128> {
            Some(heap.into())
        }
    }

    let report = check(&Points, &20, &Options::new()).unwrap();
    assert_eq!(
        report.violation().map(|found| (found.law(), found.position())),
        Some((Law::Pot, "7"))
    );
}

#[test]
fn a_move_may_stay_in_a_cyclic_tier_but_not_go_up() {
    /// A move flips the lowest bit, or takes two. The tier of 6 and 7 is given.
    struct Pairs(u32);

    impl Game for Pairs {
        type State = u64;
        type Move = u64;
        type Value = Outcome;

        fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
            heap.checked_sub(2).map(|lower| [lower, heap ^ 1]).into_iter().flatten()
        }

        fn play(&self, _: &u64, &next: &u64) -> Step<Self> {
            Step::to(next)
        }

        fn solvers(&self) -> Solvers<'_, Self> {
            Solvers::new(self).cyclic_tiered_census()
        }
    }

    impl Indexed for Pairs {
        fn index(&self, &heap: &u64) -> u64 {
            heap
        }

        fn state(&self, index: u64) -> u64 {
            index
        }
    }

    impl optiplay_core::CyclicTiers for Pairs {
        fn tier(&self, &heap: &u64) -> u32 {
            if heap / 2 == 3 { self.0 } else { heap as u32 / 2 }
        }
    }

    let sound = check(&Pairs(3), &10, &Options::new()).unwrap();
    assert!(sound.violation().is_none() && sound.held().contains(&(Law::Tiers, 12)));
    let broken = check(&Pairs(1), &10, &Options::new()).unwrap();
    let violation = broken.violation().unwrap();
    assert!(violation.law() == Law::Tiers && violation.detail().contains("tier 1 to tier 2"));
    let census = Engine::new(&Pairs(1), &Options::new()).census(&10);
    assert!(matches!(census, Err(Error::BrokenLaw(why)) if why.contains("higher tier")));
}
