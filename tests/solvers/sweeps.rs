//! The sweep on games large enough for its tiles, and the promise of a largest gain.

use std::ops::Range;

use optiplay_core::solver::{Minimax, Solver, Sweep};
use optiplay_core::{Game, Law, Options, Outcome, Score, Solvers, Step, Sweepable, Tiered, check};

use crate::large_games::options;

/// A state is a tier and a place. A move goes down one or two tiers, and a little to the right.
struct Lattice<V> {
    seed: u64,
    ends: [V; 3],
    gain: Score,
    /// Whether `span` gives the same wide range for every start, so that tiles do not serve.
    vague: bool,
}

const TOP: usize = 260;

impl<V> Lattice<V> {
    fn dice(&self, &(tier, place): &(usize, usize), purpose: usize) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed ^ (tier << 32 | place << 4 | purpose) as u64)
    }

    fn step<G: Game<State = (usize, usize)>>(&self, at: &(usize, usize), mv: usize) -> Step<G> {
        let down = 1 + mv / 2;
        Step::to((at.0 - down, at.1 + mv % 2 * down)).again_if(self.dice(at, mv).u8(..7) == 0)
    }
}

macro_rules! lattice {
    ($value:ty, $step:expr) => {
        impl Game for Lattice<$value> {
            type State = (usize, usize);
            type Move = usize;
            type Value = $value;

            fn moves(&self, _: &(usize, usize)) -> impl IntoIterator<Item = usize> {
                [0, 1, 3]
            }

            fn play(&self, at: &(usize, usize), &mv: &usize) -> Step<Self> {
                let gain = self.dice(at, 4 + mv).i64(-self.gain..=self.gain);
                $step(self.step::<Self>(at, mv), gain)
            }

            fn terminal(&self, at: &(usize, usize)) -> Option<$value> {
                (at.0 < 2).then(|| self.ends[self.dice(at, 8).usize(..3)])
            }
        }
    };
}

lattice!(Score, Step::gain);
lattice!(Outcome, |step, _| step);

impl<V> Tiered for Lattice<V>
where
    Self: Game<State = (usize, usize)>,
{
    fn tier(&self, at: &(usize, usize)) -> usize {
        at.0
    }
}

impl<V> Sweepable for Lattice<V>
where
    Self: Game<State = (usize, usize)>,
{
    const REACH: usize = 2;

    fn place(&self, at: &(usize, usize)) -> usize {
        at.1
    }

    fn state_at(&self, tier: usize, place: usize) -> (usize, usize) {
        (tier, place)
    }

    fn span(&self, &(top, place): &(usize, usize), tier: usize) -> Range<usize> {
        if self.vague { 0..TOP - tier + 1 } else { place..place + top - tier + 1 }
    }

    fn largest_gain(&self) -> Option<u64> {
        self.seed.is_multiple_of(2).then_some(self.gain as u64)
    }
}

fn assert_swept<G: Sweepable<State = (usize, usize)>>(game: &G) {
    let mut minimax = Minimax::new(game, &Options::new());
    for threads in [1, 3] {
        let mut sweep = Sweep::new(game, &options(threads).with_memory(40_000));
        for state in [(TOP, 0), (TOP - 9, 4), (TOP - 20, 20)] {
            assert_eq!(sweep.verdict(&state), minimax.verdict(&state));
        }
    }
}

#[test]
fn a_sweep_in_tiles_matches_minimax() {
    for (seed, vague) in [(1, false), (2, false), (3, true)] {
        assert_swept(&Lattice {
            seed,
            ends: [Outcome::Loss, Outcome::Draw, Outcome::Win],
            gain: 0,
            vague,
        });
    }
    // Gains and ends that fit 32 bits, that fit at first, and that never do.
    for (gain, end) in [(500, 9), (1 << 23, 0), (1 << 40, 0), (9, (1 << 30) - 200), (9, 1 << 32)] {
        for seed in [4, 5] {
            assert_swept(&Lattice { seed, ends: [-end, 0, end], gain, vague: false });
        }
    }
}

#[test]
fn the_checker_finds_a_gain_above_the_largest() {
    struct Understated {
        small_gain_error: i16,
    }

    impl Game for Understated {
        type State = usize;
        type Move = ();
        type Value = Score;

        fn moves(&self, &left: &usize) -> impl IntoIterator<Item = ()> {
            (left > 0).then_some(())
        }

        fn play(&self, &left: &usize, (): &()) -> Step<Self> {
            Step::to(left - 1).gain(-(left as Score))
        }

        fn solvers(&self) -> Solvers<'_, Self> {
            Solvers::new(self).sweep()
        }
    }

    impl Tiered for Understated {
        fn tier(&self, &left: &usize) -> usize {
            left
        }
    }

    impl Sweepable for Understated {
        fn place(&self, _: &usize) -> usize {
            0
        }

        fn state_at(&self, tier: usize, _: usize) -> usize {
            tier
        }

        fn span(&self, _: &usize, _: usize) -> Range<usize> {
            0..1
        }

        fn largest_gain(&self) -> Option<u64> {
            Some(3)
        }

        fn small_gain(&self, &left: &usize, (): &()) -> Option<i16> {
            Some(self.small_gain_error - left as i16)
        }
    }

    let law = |start, small_gain_error| {
        let report = check(&Understated { small_gain_error }, &start, &options(1)).unwrap();
        report.violation().map(|it| it.law())
    };
    assert_eq!([law(3, 0), law(4, 0), law(3, 1)], [None, Some(Law::Spans), Some(Law::Spans)]);
}
