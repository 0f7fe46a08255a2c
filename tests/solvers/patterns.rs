//! How often a false formula is offered, and counts against listing.

use itertools::Itertools;
use optiplay::pattern::{BigUint, Order, Pattern, Sample, Subject, count_losing};
use optiplay::{Options, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;

fn pattern_of(subject: Subject, values: impl IntoIterator<Item = u64>) -> Option<Pattern> {
    let mut sample = Sample::of_integers(subject, &Options::new());
    for (n, value) in (0..).zip(values) {
        sample.add(&[n], Verdict::from_grundy(value)).unwrap();
    }
    sample.pattern().unwrap()
}

const SUBJECTS: [Subject; 2] = [Subject::Losing, Subject::Grundy];

/// The Grundy values of a subtraction game whose takes depend on the heap.
fn grundies<'t>(count: usize, takes: impl Fn(usize) -> &'t [usize]) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..count {
        let is_reached =
            |value| takes(heap).iter().any(|&it| it <= heap && values[heap - it] == value);
        values.push((0..).find(|&value| !is_reached(value)).unwrap());
    }
    values
}

#[test]
fn random_sequences_get_no_offer_unless_they_are_constant() {
    let mut random = fastrand::Rng::with_seed(310);
    let mut offers = Vec::new();
    for trial in 0..600 {
        let count = [20, 50, 100, 300][trial % 4];
        // From a lost position in ten to nine in ten, singly or in runs.
        let share = 0.1 + 0.8 * random.f64();
        let run = [1, 1, 4][trial % 3];
        let value = |_| vec![if random.f64() < share { 0 } else { random.u64(1..4) }; run];
        let values = (0..count).flat_map(value).take(count).collect_vec();
        let subject = SUBJECTS[random.usize(..2)];
        offers.extend(pattern_of(subject, values).map(|it| it.statement().to_owned()));
    }
    // Two short ones happen to be constant, and no test could tell those from the truth.
    assert_eq!(offers, ["always lost", "never lost"]);
}

#[test]
fn random_tables_of_two_heaps_get_no_offer() {
    let mut random = fastrand::Rng::with_seed(260);
    for trial in 0..120 {
        let mut sample = Sample::of_tuples(2, SUBJECTS[trial % 2], &Options::new());
        // Noise in each position, in each total, or in each heap.
        let noise = (0..1000).map(|_| random.u64(..3)).collect_vec();
        for (a, b) in (0..30).cartesian_product(0..30) {
            let value = [noise[30 * a + b], noise[a + b], noise[a] ^ noise[b]][trial % 3];
            sample.add(&[a as i128, b as i128], Verdict::from_grundy(value)).unwrap();
        }
        assert_eq!(sample.pattern().unwrap(), None, "trial {trial}");
    }
}

#[test]
fn a_late_change_of_the_rules_stops_the_offer() {
    let mut random = fastrand::Rng::with_seed(1510);
    let mut found_before = 0;
    let mut changed = 0;
    for trial in 0..200 {
        let [early, late] = [(); 2].map(|()| (0..3).map(|_| random.usize(1..8)).collect_vec());
        let change = random.usize(200..396);
        let values = grundies(400, |heap| if heap < change { &early } else { &late });
        let subject = SUBJECTS[trial % 2];
        found_before += usize::from(pattern_of(subject, values[..change].to_vec()).is_some());

        let unchanged = grundies(400, |_| &early);
        let differs = |(&one, &other): (&u64, &u64)| match subject {
            Subject::Losing => (one == 0) != (other == 0),
            Subject::Grundy => one != other,
        };
        if values.iter().zip(&unchanged).any(differs) {
            changed += 1;
            assert_eq!(pattern_of(subject, values), None, "{early:?}, and {late:?} from {change}");
        }
    }
    assert!(found_before >= 190 && changed >= 150, "{found_before}, {changed}");
}

#[test]
fn a_thin_endless_row_does_not_pass_for_a_few_exceptions() {
    let is_lost = |n: u64| [1, 9, 100].contains(&n);
    let up_to = |count| pattern_of(Subject::Losing, (0..count).map(|n| (!is_lost(n)).into()));
    assert_eq!(up_to(1000), None);
    assert_eq!(up_to(3000).unwrap().statement(), "lost exactly where n is 1, 9 or 100");
}

#[test]
fn stone_game_iv_is_not_taken_for_its_first_period() {
    let squares = (1..40).map(|root| root * root).collect_vec();
    let values = grundies(1500, |_| &squares);
    for (subject, count) in SUBJECTS.into_iter().cartesian_product((1..70).chain([200, 1500])) {
        assert_eq!(pattern_of(subject, values[..count].to_vec()), None, "{count} heaps");
    }
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn counts_agree_with_listing(values in vec(0..6_usize, 8), mut bounds in vec(0..8_usize, 1..5)) {
        bounds.sort_unstable();
        let histogram = |&bound: &usize| {
            (0..6).map(|value| values[..=bound].iter().filter(|&&it| it == value).count() as u128).collect_vec()
        };
        let histograms = bounds.iter().map(histogram).collect_vec();
        let all = bounds.iter().map(|&bound| 0..=bound).multi_cartesian_product();
        let lost = all.filter(|heaps| heaps.iter().fold(0, |xor, &heap| xor ^ values[heap]) == 0).collect_vec();
        let rising = lost.iter().filter(|heaps| heaps.is_sorted()).count();
        for (order, count) in [(Order::Matters, lost.len()), (Order::Ignored, rising)] {
            prop_assert_eq!(count_losing(&histograms, order, &Options::new()), Ok(BigUint::from(count)));
        }
    }
}
