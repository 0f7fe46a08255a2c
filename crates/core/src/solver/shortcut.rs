//! Answering by the game's own method.

use crate::limits::error::Result;
use crate::limits::options::Options;
use crate::rules::capability::Shortcut;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;

pub(crate) struct ByShortcut<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) options: Options,
}

impl<G: Shortcut> Solver<G> for ByShortcut<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.options.check_limits()?;
        self.game.shortcut(state, &self.options)
    }

    fn horizon(&self, state: &G::State) -> usize {
        const STEPS_FOR_A_LINE: u64 = 30_000_000;
        (STEPS_FOR_A_LINE / self.game.cost(state).max(1)) as usize
    }
}
