//! How states are arranged in a table.

use std::ops::Range;

/// How a game's states are arranged in a table: see [`Notation::layout`](crate::Notation::layout).
#[non_exhaustive]
pub enum Layout<'g, S> {
    /// A list of the states reachable from the position.
    Reachable,
    /// A strip for one heap, a grid for two.
    #[non_exhaustive]
    Heaps {
        /// How many heaps a table has when it is given only a size.
        count: usize,
        /// The state with these heaps.
        state: Convert<'g, [u64], S>,
        /// The heaps of a state.
        sizes: Convert<'g, S, Vec<u64>>,
    },
    /// The triangle of a row's intervals.
    #[non_exhaustive]
    Intervals {
        /// The state in which these piles are left.
        state: Convert<'g, Range<usize>, S>,
        /// The piles left in a state.
        piles: Convert<'g, S, Range<usize>>,
    },
    /// A list of all the game's states.
    #[non_exhaustive]
    Numbered {
        /// How many states there are.
        count: usize,
        /// The state with a number below `count`.
        state: Box<dyn Fn(usize) -> S + 'g>,
    },
}

type Convert<'g, From, To> = Box<dyn Fn(&From) -> To + 'g>;

impl<'g, S> Layout<'g, S> {
    /// Makes [`Layout::Heaps`].
    pub fn heaps(
        count: usize,
        state: impl Fn(&[u64]) -> S + 'g,
        sizes: impl Fn(&S) -> Vec<u64> + 'g,
    ) -> Self {
        Self::Heaps { count, state: Box::new(state), sizes: Box::new(sizes) }
    }

    /// Makes [`Layout::Intervals`].
    pub fn intervals(
        state: impl Fn(&Range<usize>) -> S + 'g,
        piles: impl Fn(&S) -> Range<usize> + 'g,
    ) -> Self {
        Self::Intervals { state: Box::new(state), piles: Box::new(piles) }
    }

    /// Makes [`Layout::Numbered`].
    pub fn numbered(count: usize, state: impl Fn(usize) -> S + 'g) -> Self {
        Self::Numbered { count, state: Box::new(state) }
    }
}

impl Layout<'_, u64> {
    /// The strip of a game whose state is one heap.
    pub fn heap() -> Self {
        Self::heaps(1, |heaps| heaps[0], |&heap| vec![heap])
    }
}

impl<S> std::fmt::Debug for Layout<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}
