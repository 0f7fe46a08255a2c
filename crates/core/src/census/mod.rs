//! Solving every reachable position, and counting the won, lost and drawn ones.

pub(crate) mod hashed;
pub(crate) mod keys;
mod tiered;

use std::ops::ControlFlow;

use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::capability::{Indexed, Reversible, Tiered};
use crate::rules::value::Outcome;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::list::CompactCensus;
use crate::solver::retrograde::packed::Packed;

/// Receives a key and a verdict, and may ask to stop.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u8], Verdict) -> ControlFlow<()>;

/// The solved positions, however they are stored.
pub(crate) trait Tally {
    /// How many are lost, drawn and won.
    fn counts(&self) -> [u64; 3];

    /// Visits them in rising order of key.
    fn visit(&self, visit: Visit<'_>) -> Result<()>;
}

/// Every position reachable from a start, solved. Made by [`Engine::census`].
pub struct Census<'g> {
    pub(crate) counts: [u64; 3],
    pub(crate) start: Verdict,
    pub(crate) start_key: Vec<u8>,
    pub(crate) keys: &'static str,
    pub(crate) symmetry: bool,
    pub(crate) tally: Box<dyn Tally + 'g>,
}

impl Census<'_> {
    /// How many positions there are, the start and the finished ones included.
    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }

    /// The verdict on the start.
    pub fn start_verdict(&self) -> Verdict {
        self.start
    }

    /// The [key](Keys::key) of the start.
    pub fn start_key(&self) -> &[u8] {
        &self.start_key
    }

    /// Whether symmetric positions were counted as one.
    pub fn merges_symmetry(&self) -> bool {
        self.symmetry
    }

    /// The name of the scheme that the keys follow: see [`Keys::scheme`].
    pub fn key_scheme(&self) -> &'static str {
        self.keys
    }

    /// Calls `visit` with each position's [key](Keys::key) and verdict, in rising order of key,
    /// until it breaks.
    ///
    /// # Errors
    /// A limit was reached, or two positions have the same key.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8], Verdict) -> ControlFlow<()>) -> Result<()> {
        self.tally.visit(&mut visit)
    }
}

impl std::fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").field("lost_drawn_won", &self.counts).finish_non_exhaustive()
    }
}

/// The verdict on the start, and all positions.
pub(crate) type Counted<'g> = Result<(Verdict, Box<dyn Tally + 'g>)>;

pub(crate) fn count(verdicts: impl Iterator<Item = Verdict>) -> [u64; 3] {
    let mut counts = [0; 3];
    verdicts.for_each(|verdict| counts[verdict.outcome() as usize] += 1);
    counts
}

pub(crate) fn by_tiers<G: Indexed + Tiered>(game: &G) -> CompactCensus<'_, G::State> {
    CompactCensus {
        count: Box::new(|start, options| tiered::census(game, start, options)),
        key: Box::new(|state| tiered::key(game.tier(state), game.index(state)).to_vec()),
        scheme: "tier-index",
    }
}

pub(crate) fn by_packed_array<'g, G: Reversible>(game: &'g G) -> CompactCensus<'g, G::State> {
    let count = |start: &G::State, options: &Options| -> Counted<'g> {
        let mut packed = Packed::new(game, options);
        let verdict = packed.verdict(start)?;
        if packed.merges_symmetry() != options.symmetry() {
            return Err(Error::TooLarge("mirror images lie beyond the index limit".into()));
        }
        Ok((verdict, Box::new(packed)))
    };
    let key = |state: &G::State| game.index(state).to_be_bytes().to_vec();
    CompactCensus { count: Box::new(count), key: Box::new(key), scheme: "index" }
}

impl<G: Reversible> Tally for Packed<'_, G> {
    fn counts(&self) -> [u64; 3] {
        count(self.solved().map(|(_, verdict)| verdict))
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        let _ = self.solved().try_for_each(|(index, verdict)| visit(&index.to_be_bytes(), verdict));
        Ok(())
    }
}
