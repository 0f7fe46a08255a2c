//! Stone Game IX (LeetCode 2029).

use optiplay_core::{About, Game, Input, InputError, Notation, Outcome, Picture, Solvers, Step};

use super::taken::{Taken, show_left, unlisted_gaps};

/// Take any stone, but do not make the total taken a multiple of 3. A state is which stones of each
/// remainder are taken, and a move is a stone's place in the row, from 1.
#[derive(Clone, Debug)]
pub struct StoneGameIx {
    stones: Vec<i64>,
    /// The places of the stones with each remainder modulo 3.
    with_remainder: [Vec<usize>; 3],
}

impl StoneGameIx {
    /// The game on these stones.
    pub fn new(stones: impl Into<Vec<i64>>) -> Self {
        let stones = stones.into();
        let with_remainder = [0, 1, 2]
            .map(|r| (0..stones.len()).filter(|&at| stones[at].rem_euclid(3) == r).collect());
        Self { stones, with_remainder }
    }

    /// The state before any move.
    pub fn opening(&self) -> [Taken; 3] {
        Default::default()
    }

    /// A stone's remainder, and its place among the stones that share it.
    fn file(&self, place: usize) -> (usize, usize) {
        let remainder = self.stones[place].rem_euclid(3) as usize;
        (remainder, self.with_remainder[remainder].partition_point(|&other| other < place))
    }

    fn is_left(&self, taken: &[Taken; 3], place: usize) -> bool {
        let (remainder, within) = self.file(place);
        !taken[remainder].contains(within)
    }

    fn left(&self, taken: &[Taken; 3]) -> impl Iterator<Item = usize> {
        (0..self.stones.len()).filter(|&place| self.is_left(taken, place))
    }

    fn counts(&self, taken: &[Taken; 3]) -> Counts {
        let [zeros, ones, twos] = taken.each_ref().map(Taken::count);
        Counts {
            left: [0, 1, 2].map(|r| self.with_remainder[r].len() - taken[r].count()),
            total: (zeros + ones + twos > 0).then_some((ones + 2 * twos) % 3),
            alice_moves: (zeros + ones + twos) % 2 == 0,
        }
    }
}

impl Game for StoneGameIx {
    type State = [Taken; 3];
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, taken: &[Taken; 3]) -> impl IntoIterator<Item = usize> {
        self.left(taken).map(|place| place + 1)
    }

    fn play(&self, taken: &[Taken; 3], number: &usize) -> Step<Self> {
        let ((remainder, within), mut taken) = (self.file(number - 1), taken.clone());
        taken[remainder] = taken[remainder].with(within);
        Step::to(taken)
    }

    fn terminal(&self, taken: &[Taken; 3]) -> Option<Outcome> {
        ByRemainder.terminal(&self.counts(taken))
    }

    /// Stones with the same remainder are interchangeable.
    fn promising_moves(&self, taken: &[Taken; 3]) -> impl IntoIterator<Item = usize> {
        (0..3)
            .filter_map(|r| self.with_remainder[r].get(taken[r].first_left()))
            .map(|place| place + 1)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let without_pairs_of_passes = |taken: &[Taken; 3]| {
            let mut counts = self.counts(taken);
            counts.left[0] %= 2;
            counts
        };
        Solvers::new(self).acyclic().smaller_model(&ByRemainder, without_pairs_of_passes, WHY)
    }

    fn show(&self, taken: &[Taken; 3]) -> String {
        show_left(self.left(taken), |place| self.stones[place].to_string())
    }

    fn table_key(&self, taken: &[Taken; 3]) -> String {
        self.show(taken) + &unlisted_gaps(self.left(taken), self.stones.len())
    }
}

const WHY: &str = "Only a stone's remainder modulo 3 matters, so a position is three counts. A stone of remainder 0 \
    is a pass, and whoever is winning answers a pass with a pass, so those stones cancel in pairs. After the first \
    move only one of the other remainders is ever safe, which leaves a few positions for each stone.";

/// The same game, with the stones only counted.
struct ByRemainder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Counts {
    left: [usize; 3],
    /// The total taken modulo 3, once a stone has been taken.
    total: Option<usize>,
    alice_moves: bool,
}

impl Game for ByRemainder {
    type State = Counts;
    /// A remainder.
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, counts: &Counts) -> impl IntoIterator<Item = usize> {
        (0..3).filter(|&remainder| counts.left[remainder] > 0)
    }

    fn play(
        &self,
        &Counts { mut left, total, alice_moves }: &Counts,
        &remainder: &usize,
    ) -> Step<Self> {
        left[remainder] -= 1;
        Step::to(Counts {
            left,
            total: Some((total.unwrap_or(0) + remainder) % 3),
            alice_moves: !alice_moves,
        })
    }

    fn terminal(&self, counts: &Counts) -> Option<Outcome> {
        if counts.total == Some(0) {
            return Some(Outcome::Win);
        }
        (counts.left == [0; 3]).then_some(if counts.alice_moves {
            Outcome::Loss
        } else {
            Outcome::Win
        })
    }
}

impl Notation for StoneGameIx {
    const ABOUT: About = About::new(
        "stone-game-ix",
        "Take any stone, by its place in the row. Whoever makes the total taken a multiple of 3 loses. If the \
         stones run out first, the second player wins. (LeetCode 2029)",
        "5 1 2 4 3",
    ).with_title("Stone Game IX")
    .with_aliases(&["2029", "stone-game-9"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        input.row().map(Self::new)
    }

    fn start(&self, _: &dyn Input) -> Result<[Taken; 3], InputError> {
        Ok(self.opening())
    }

    fn picture(&self, taken: &[Taken; 3]) -> Option<Picture> {
        let is_left = |place| self.is_left(taken, place);
        let remainder = self.counts(taken).total.unwrap_or(0);
        let caption = format!("Total taken, modulo 3: {remainder}");
        Some(Picture::row(self.stones.len(), is_left, |at| self.stones[at]).with_caption(caption))
    }
}
