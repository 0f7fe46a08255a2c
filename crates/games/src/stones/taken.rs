//! A set of stones that stays small while they are taken in order.

use itertools::Itertools;
use smallvec::SmallVec;

/// Which stones of a list are gone. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Taken {
    /// All stones before this one are taken, and this one is not.
    first_left: usize,
    /// The later ones that are taken, in rising order.
    others: SmallVec<[usize; 2]>,
}

impl Taken {
    pub(super) fn first_left(&self) -> usize {
        self.first_left
    }

    pub(super) fn count(&self) -> usize {
        self.first_left + self.others.len()
    }

    pub(super) fn contains(&self, stone: usize) -> bool {
        stone < self.first_left || self.others.binary_search(&stone).is_ok()
    }

    pub(super) fn with(&self, stone: usize) -> Self {
        let mut taken = self.clone();
        taken.others.insert(self.others.partition_point(|&other| other < stone), stone);
        let run = taken
            .others
            .iter()
            .zip(self.first_left..)
            .take_while(|&(&other, next)| other == next)
            .count();
        taken.others.drain(..run);
        taken.first_left += run;
        taken
    }
}

/// The most stones that a position lists.
const SHOWN: usize = 16;

/// The stones left, each after its number from 1, as in `[1=5 3=2]`.
pub(super) fn show_left(
    left: impl Iterator<Item = usize>,
    value: impl Fn(usize) -> String,
) -> String {
    let left = left.collect_vec();
    let more = left.len().checked_sub(SHOWN + 1).map(|more| format!("({} more)", more + 1));
    let stones = left.iter().take(SHOWN).map(|&stone| format!("{}={}", stone + 1, value(stone)));
    format!("[{}]", stones.chain(more).join(" "))
}

/// What [`show_left`] leaves out of a row of `count` stones: which are gone among those that it
/// only counts, as in ` without 19 20`. Empty if none is.
pub(super) fn unlisted_gaps(left: impl Iterator<Item = usize>, count: usize) -> String {
    let left = left.collect_vec();
    if left.len() <= SHOWN {
        return String::new();
    }
    let unlisted = left[SHOWN - 1] + 1..count;
    let gone = unlisted.filter(|stone| left.binary_search(stone).is_err());
    let gone = gone.map(|stone| stone + 1).join(" ");
    if gone.is_empty() { gone } else { format!(" without {gone}") }
}
