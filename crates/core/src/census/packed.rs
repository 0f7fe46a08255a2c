//! A census from the array of packed retrograde analysis, and the method that lists both.

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Reversible};
use crate::solver::retrograde::descending::Descending;
use crate::solver::retrograde::packed::Packed;
use crate::solver::{
    ByState, CompactCensus, Listing, Method, Solver, Solvers, Tally, Visit, lone, walked,
};
use crate::storage::Workplace;

fn packed_census<'g, G: Reversible>(game: &'g G) -> CompactCensus<'g, G::State> {
    let count = |starts: &[G::State],
                 options: &Options,
                 _: Option<&Workplace>,
                 by_state: ByState<'_, G::State>| {
        let mut packed = Packed::new(game, options);
        let verdict = packed.verdict(lone(starts)?)?;
        if packed.merges_symmetry() != options.symmetry() {
            return Err(Error::TooLarge("mirror images lie beyond the index limit".into()));
        }
        walked(game, Ok((verdict, Box::new(packed))), by_state)
    };
    let key = |state: &G::State| game.index(state).to_be_bytes().to_vec();
    CompactCensus { count: Box::new(count), key: Box::new(key), scheme: "index", is_array: true }
}

impl<G: Reversible> Tally for Packed<'_, G> {
    fn counts(&self) -> [u64; 3] {
        let mut counts = [0; 3];
        self.solved().for_each(|(_, verdict)| counts[verdict.outcome() as usize] += 1);
        counts
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        let _ = self.solved().try_for_each(|(index, verdict)| visit(&index.to_be_bytes(), verdict));
        Ok(())
    }
}

impl<G: Game> Solvers<'_, G> {
    /// Adds retrograde analysis on packed arrays, which also serves for a census.
    pub fn packed_retrograde(mut self) -> Self
    where
        G: Reversible,
    {
        let game = self.game;
        self.claims.indexed = Some(game);
        self.claims.reversible = Some(game);
        if G::DESCENDS {
            let build = |options: &Options| Descending::new(game, options);
            return self.with(Listing::new(Method::Retrograde, build));
        }
        self.census = Some(packed_census(game));
        let build = |options: &Options| Packed::new(game, options);
        self.may_cycle().with(Listing::new(Method::Retrograde, build))
    }
}
