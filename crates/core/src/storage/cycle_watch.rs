//! Finding a cycle in a search that does not mark its path.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::game::Game;

/// Going round a cycle makes a search's path grow without end. So it is enough to look for a
/// repeat whenever the path's length doubles, which costs a constant a step.
pub(crate) struct CycleWatch {
    next_look: usize,
}

impl CycleWatch {
    pub(crate) fn new() -> Self {
        Self { next_look: 128 }
    }

    /// Call this when the path has grown. If it is time to look, finds the first item held twice.
    #[inline(always)]
    pub(crate) fn repeat<T: Copy + Eq + Hash>(
        &mut self,
        path: impl ExactSizeIterator<Item = T>,
        options: &Options,
    ) -> Result<Option<T>> {
        if path.len() < self.next_look {
            return Ok(None);
        }
        self.next_look *= 2;
        first_repeat(path, options)
    }

    /// [`repeat`](CycleWatch::repeat) for a path of states, with the cycle as an error.
    #[inline(always)]
    pub(crate) fn refuse<'a, G: Game<State: 'a>>(
        &mut self,
        game: &G,
        path: impl ExactSizeIterator<Item = &'a G::State> + Clone,
        options: &Options,
    ) -> Result<()> {
        match self.repeat(path.clone(), options)? {
            Some(repeated) => Err(Error::cycle(game, path, repeated)),
            None => Ok(()),
        }
    }
}

#[cold]
fn first_repeat<T: Copy + Eq + Hash>(
    mut path: impl ExactSizeIterator<Item = T>,
    options: &Options,
) -> Result<Option<T>> {
    let _memory = options.reserve(3 * (size_of::<T>() * path.len()) as u64)?;
    let mut seen = FxHashSet::with_capacity_and_hasher(path.len(), Default::default());
    Ok(path.find(|&item| !seen.insert(item)))
}
