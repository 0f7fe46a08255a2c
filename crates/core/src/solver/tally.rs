//! The results of a census, as a solver hands them over.

use std::ops::ControlFlow;

use crate::limits::error::Result;
use crate::limits::options::Options;
use crate::rules::verdict::Verdict;

/// Receives a key and a verdict, and may ask to stop.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u8], Verdict) -> ControlFlow<()>;

/// The solved positions, however they are stored.
pub(crate) trait Tally {
    /// How many are lost, drawn and won.
    fn counts(&self) -> [u64; 3];

    /// Visits them in rising order of key.
    fn visit(&self, visit: Visit<'_>) -> Result<()>;
}

/// The verdict on the start, and all positions.
pub(crate) type Counted<'g> = Result<(Verdict, Box<dyn Tally + 'g>)>;

pub(crate) fn count_outcomes(verdicts: impl Iterator<Item = Verdict>) -> [u64; 3] {
    let mut counts = [0; 3];
    verdicts.for_each(|verdict| counts[verdict.outcome() as usize] += 1);
    counts
}

type KeyOf<'g, S> = Box<dyn Fn(&S) -> Vec<u8> + Send + Sync + 'g>;
type TakeCensus<'g, S> = Box<dyn Fn(&S, &Options) -> Counted<'g> + Send + Sync + 'g>;

/// A census that needs no hash table, and the keys under which it files states.
pub(crate) struct CompactCensus<'g, S> {
    pub(crate) count: TakeCensus<'g, S>,
    pub(crate) key: KeyOf<'g, S>,
    pub(crate) scheme: &'static str,
}
