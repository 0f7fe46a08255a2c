//! What games whose heaps break have in common. A state lists the heaps that are not empty.

use itertools::Itertools;
use optiplay_core::{BreakRule, Layout, Parts, PictureCell};

pub(crate) type Heaps = Parts<u64>;

/// A move that replaces one heap by none, one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Break {
    pub(crate) at: usize,
    pub(crate) left: [u64; 2],
}

impl Break {
    /// The place of the heap, from 0.
    pub fn heap(&self) -> usize {
        self.at
    }

    /// The smaller and the larger heap that take its place, 0 standing for none.
    pub fn left(&self) -> [u64; 2] {
        self.left
    }

    pub(crate) fn all(rule: &BreakRule, heaps: &Heaps) -> impl Iterator<Item = Self> {
        (0..heaps.len()).flat_map(|at| rule.options(heaps[at]).map(move |left| Self { at, left }))
    }

    pub(crate) fn apply(&self, heaps: &Heaps) -> Heaps {
        nonempty(heaps[..self.at].iter().chain(&self.left).chain(&heaps[self.at + 1..]))
    }

    /// The move written as `text`, if `rule` allows it. Large heaps have too many moves to search.
    pub(crate) fn read(rule: &BreakRule, heaps: &Heaps, text: &str) -> Option<Self> {
        let (number, left) = text.split_once(':').or((heaps.len() == 1).then_some(("1", text)))?;
        let (small, large) = left.split_once('+').unwrap_or(("0", left));
        let at = number.parse::<usize>().ok()?.checked_sub(1)?;
        let left = [small.parse().ok()?, large.parse().ok()?];
        rule.allows(*heaps.get(at)?, left).then_some(Self { at, left })
    }

    /// The counters taken, between the two heaps that are left; if none is, the one after the cut.
    pub(crate) fn touches(&self, heaps: &Heaps) -> Vec<PictureCell> {
        let [small, large] = self.left;
        let taken = small..(heaps[self.at] - large).max(small + 1);
        taken.map(|counter| (self.at, counter as usize)).collect()
    }

    /// `2:1+3` leaves heaps of 1 and 3 in place of the second. A lone heap needs no number.
    pub(crate) fn show(&self, heaps: &Heaps) -> String {
        let left = match self.left {
            [0, only] => only.to_string(),
            [small, large] => format!("{small}+{large}"),
        };
        if heaps.len() == 1 { left } else { format!("{}:{left}", self.at + 1) }
    }
}

pub(crate) fn nonempty<'a>(heaps: impl IntoIterator<Item = &'a u64>) -> Heaps {
    heaps.into_iter().copied().filter(|&heap| heap > 0).collect()
}

pub(crate) fn sorted(heaps: &Heaps) -> Heaps {
    nonempty(heaps.iter().sorted_unstable())
}

pub(crate) fn show(heaps: &Heaps) -> String {
    if heaps.is_empty() { "0".into() } else { heaps.iter().join(" ") }
}

pub(crate) fn layout() -> Layout<'static, Heaps> {
    Layout::heaps(
        1,
        |heaps| nonempty(heaps),
        |heaps| if heaps.is_empty() { vec![0] } else { heaps.to_vec() },
    )
}
