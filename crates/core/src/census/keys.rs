//! The names under which a census files states.

use crate::rules::{Game, opaque_debug};
use crate::solver::CompactCensus;

/// Names a game's states by bytes that are the same on any machine, for saving a [`Census`](crate::Census).
pub struct Keys<'g, G: Game> {
    game: &'g G,
    compact: Option<CompactCensus<'g, G::State>>,
}

impl<'g, G: Game> Keys<'g, G> {
    /// The keys that a census of `game` uses.
    pub fn new(game: &'g G) -> Self {
        Self::preferring(game, "")
    }

    /// The keys of this [scheme](Keys::scheme) if the game has them, and else its usual ones. A
    /// census at a [`Workplace`](crate::Workplace) is a tiered one, whichever the game prefers.
    #[doc(hidden)]
    pub fn preferring(game: &'g G, scheme: &str) -> Self {
        let solvers = game.solvers();
        let tiered =
            solvers.tiered.map(|make| make(false)).filter(|tiered| tiered.scheme == scheme);
        Self { game, compact: tiered.or(solvers.census).filter(|_| solvers.has_fallbacks) }
    }

    /// `tier-index` for a game with a tiered census, `index` for one with packed retrograde
    /// analysis, and otherwise `text`, which is [`Game::table_key`].
    pub fn scheme(&self) -> &'static str {
        self.compact.as_ref().map_or("text", |compact| compact.scheme)
    }

    /// The key of a state, which must already be canonical if the census merges symmetry.
    pub fn key(&self, state: &G::State) -> Vec<u8> {
        match &self.compact {
            Some(compact) => (compact.key)(state),
            None => self.game.table_key(state).into_bytes(),
        }
    }
}

opaque_debug!(Keys);
