//! The sieve, the values of heaps and their periods, against the plain definitions.

use std::collections::{BTreeSet, HashSet};

use optiplay_core::{
    BreakRule, Engine, Game, Impartial, Method, Options, Outcome, Solvers, Step, Subtractive,
    TakeAndBreak,
};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

pub(crate) struct Takes(pub(crate) BTreeSet<u64>);

impl Game for Takes {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        self.0.range(..=heap).copied()
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).subtraction()
    }
}

impl Impartial for Takes {}

impl Subtractive for Takes {
    fn largest_take(&self) -> Option<u64> {
        self.0.last().copied()
    }
}

struct Breaks(BreakRule);

impl Game for Breaks {
    type State = Vec<u64>;
    type Move = (usize, [u64; 2]);
    type Value = Outcome;

    fn moves(&self, heaps: &Vec<u64>) -> impl IntoIterator<Item = Self::Move> {
        (0..heaps.len()).flat_map(|at| self.0.options(heaps[at]).map(move |left| (at, left)))
    }

    fn play(&self, heaps: &Vec<u64>, (at, left): &Self::Move) -> Step<Self> {
        Step::to([&heaps[..*at], left, &heaps[at + 1..]].concat())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).take_and_break()
    }
}

impl Impartial for Breaks {}

impl TakeAndBreak for Breaks {
    fn rule(&self) -> &BreakRule {
        &self.0
    }

    fn heaps(&self, heaps: &Vec<u64>) -> impl IntoIterator<Item = u64> {
        heaps.clone()
    }

    fn move_leaving(&self, _: &Vec<u64>, at: usize, left: [u64; 2]) -> Self::Move {
        (at, left)
    }
}

fn plain_values(count: u64, options: impl Fn(u64, &[u64]) -> HashSet<u64>) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..count {
        let seen = options(heap, &values);
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
    }
    values
}

fn plain_subtraction(game: &Takes, count: u64) -> Vec<u64> {
    plain_values(count, |heap, values| {
        game.0.range(..=heap).map(|take| values[(heap - take) as usize]).collect()
    })
}

/// Returns whether a period was proved.
fn assert_values<G: Game>(game: &G, state: impl Fn(u64) -> G::State, truth: &[u64]) -> bool {
    let mut engine = Engine::new(game, &Options::new()).with_method(Method::Grundy).unwrap();
    for (heap, &value) in truth.iter().enumerate().rev() {
        assert_eq!(
            engine.verdict(&state(heap as u64)).unwrap().grundy(),
            Some(value),
            "heap {heap}"
        );
    }
    // A period proved from a third of the values holds for the rest, and nothing smaller does.
    let proved = engine.period(Some(truth.len() as u64 / 3)).unwrap().unwrap().proved();
    if let Some(proved) = proved {
        let repeats = |from: usize, period: usize| {
            truth[from..].iter().zip(&truth[from + period..]).all(|(a, b)| a == b)
        };
        let (from, period) = (proved.preperiod() as usize, proved.period() as usize);
        assert!(repeats(from, period));
        assert!(from == 0 || !repeats(from - 1, period));
        assert!((1..period).all(|shorter| !repeats(from, shorter)));
    }
    proved.is_some()
}

fn assert_breaks(rule: BreakRule, count: u64) -> bool {
    let truth = plain_values(count, |heap, values| {
        rule.options(heap).map(|[a, b]| values[a as usize] ^ values[b as usize]).collect()
    });
    assert_values(&Breaks(rule), |heap| vec![heap], &truth)
}

fn assert_sieve(game: &Takes, to: u64) {
    let mut won = vec![false; to as usize + 1];
    let mut truth = Vec::new();
    for heap in 0..=to {
        if !won[heap as usize] {
            truth.push(heap);
            game.0.range(..=to - heap).for_each(|take| won[(heap + take) as usize] = true);
        }
    }
    let sieved = Engine::new(game, &Options::new()).losing_heaps(to).unwrap().unwrap();
    assert!(sieved.iter().eq(truth));
}

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn subtraction_values_and_periods(small in btree_set(1..14u64, 1..5), large in btree_set(1..2500u64, 0..60)) {
        let proved = |game: Takes| assert_values(&game, |heap| heap, &plain_subtraction(&game, 3000));
        proved(Takes(&small | &large));
        prop_assert!(proved(Takes(small)));
    }

    #[test]
    fn octal_values_and_periods(first in prop::sample::select(vec![0u8, 0, 4]), digits in vec(0..8u8, 1..4)) {
        assert_breaks(BreakRule::octal(&[&[first], &digits[..]].concat()).unwrap(), 1200);
    }

    /// Above 2^19 heaps the sieve marks in bulk.
    #[test]
    fn the_sieve_matches_a_plain_one(near in btree_set(1..40u64, 0..3), far in btree_set(1..400_000u64, 1..12), to in 450_000..800_000u64) {
        assert_sieve(&Takes(&near | &far), to);
    }
}

#[test]
fn the_sieve_handles_crowded_and_straggling_classes_together() {
    assert_sieve(&Takes((1..1100).map(|root| root * root).collect()), 1_100_000);
}

/// Blocks reach their full length from heap 65,536.
#[test]
fn long_blocks_match_the_definition() {
    let game = Takes((1..290).map(|root| root * root).collect());
    assert_values(&game, |heap| heap, &plain_subtraction(&game, 80_001));
}

#[test]
fn values_may_outgrow_a_vector() {
    let game = Takes((1..=300).chain(1100..1200).collect());
    assert_values(&game, |heap| heap, &plain_subtraction(&game, 2600));
}

/// Kayles, Dawson's chess and 0.4, whose periods are in *Winning Ways*.
#[test]
fn known_octal_periods_are_proved() {
    for digits in [&[0, 7, 7][..], &[0, 1, 3, 7], &[0, 4]] {
        assert!(assert_breaks(BreakRule::octal(digits).unwrap(), 1200));
    }
}

#[test]
fn sparse_and_unequal_breaks_match_the_definition() {
    assert_breaks(BreakRule::octal(&[0, 6]).unwrap(), 2500);
    assert_breaks(BreakRule::unequal_split(), 2500);
}
