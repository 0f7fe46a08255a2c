//! Nim.

use optiplay_core::{About, Game, Impartial, Input, InputError, Notation, Outcome, Solvers, Step};

/// One heap of Nim: take any number of counters. Nim itself is a [`Sum`](optiplay_core::Sum) of it.
///
/// ```
/// use optiplay_core::{Parts, Sum, solve};
/// use optiplay_games::Nim;
///
/// let answer = solve(&Sum::new(Nim), &Parts::from([3, 4, 5]))?;
/// assert_eq!(answer.verdict().grundy(), Some(3 ^ 4 ^ 5));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Nim;

impl Game for Nim {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        1..=heap
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).tame()
    }
}

/// A heap can become any smaller heap, so its Grundy value is its size.
impl Impartial for Nim {
    fn known_grundy(&self, &heap: &u64) -> Option<u64> {
        Some(heap)
    }

    fn move_to_grundy(&self, &heap: &u64, grundy: u64) -> Option<u64> {
        (grundy < heap).then(|| heap - grundy)
    }
}

impl Notation for Nim {
    const ABOUT: About = About::new(
        "nim",
        "Take any number of counters from one heap. Whoever cannot move loses. The move 2:3 takes 3 from the second heap.",
        "3 4 5",
    ).with_title("Nim");

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }

    fn read_move(&self, &heap: &u64, text: &str) -> Option<u64> {
        text.parse().ok().filter(|take| (1..=heap).contains(take))
    }
}
