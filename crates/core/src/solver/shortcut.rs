//! Answering by the game's own method.

use crate::limits::{Options, Result};
use crate::rules::{Game, Shortcut, Verdict};
use crate::solver::{Listing, Method, Solver, Solvers};

struct ByShortcut<'g, G> {
    game: &'g G,
    options: Options,
}

impl<G: Shortcut> Solver<G> for ByShortcut<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.options.check_limits()?;
        self.game.shortcut(state, &self.options)
    }

    fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>> {
        Ok(self.game.best_move(state))
    }

    fn horizon(&self, state: &G::State) -> usize {
        const STEPS_FOR_A_LINE: u64 = 30_000_000;
        (STEPS_FOR_A_LINE / self.game.cost(state).max(1)) as usize
    }
}

impl<G: Game> Solvers<'_, G> {
    /// Adds the game's own method. List it last, so that it answers only where the others are slow.
    pub fn shortcut(self) -> Self
    where
        G: Shortcut,
    {
        let game = self.game;
        let build = move |options: &Options| ByShortcut { game, options: options.clone() };
        let mut listing = Listing::new(Method::Shortcut, build);
        listing.candidate.suits_ranges = G::IS_FORMULA;
        self.with(listing)
    }
}
