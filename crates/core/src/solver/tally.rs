//! The results of a census, as a solver hands them over.

use std::ops::ControlFlow;

use crate::limits::{Error, Options, Result};
use crate::rules::{Indexed, Verdict};
use crate::storage::Workplace;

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

type KeyOf<'g, S> = Box<dyn Fn(&S) -> Vec<u8> + Send + Sync + 'g>;
type TakeCensus<'g, S> = Box<
    dyn Fn(&[S], &Options, Option<&Workplace>, ByState<'_, S>) -> Counted<'g> + Send + Sync + 'g,
>;

/// Receives every state of a census with its verdict, if that is wanted.
pub(crate) type ByState<'a, S> = Option<&'a dyn Fn(&S, Verdict)>;

/// Passes on a census whose keys end in the states' indexes, once `by_state` has seen it.
pub(crate) fn walked<'g, G: Indexed>(
    game: &G,
    counted: Counted<'g>,
    by_state: ByState<'_, G::State>,
) -> Counted<'g> {
    let (start, tally) = counted?;
    if let Some(by_state) = by_state {
        tally.visit(&mut |key, verdict| {
            let index = key.last_chunk().expect("a key ends in an index");
            by_state(&game.state(u64::from_be_bytes(*index)), verdict);
            ControlFlow::Continue(())
        })?;
    }
    Ok((start, tally))
}

/// The start of a census that can have only one. Any other goes to a hash table.
pub(crate) fn lone<S>(starts: &[S]) -> Result<&S> {
    match starts {
        [start] => Ok(start),
        _ => Err(Error::TooLarge("this census has one start".into())),
    }
}

/// A census that needs no hash table, and the keys under which it files states.
pub(crate) struct CompactCensus<'g, S> {
    pub(crate) count: TakeCensus<'g, S>,
    pub(crate) key: KeyOf<'g, S>,
    pub(crate) scheme: &'static str,
    /// Whether it takes memory for every index, and not only for the states that are reached.
    pub(crate) is_array: bool,
}

/// Makes a tiered census, in misère play or in normal.
pub(crate) type MakeTiered<'g, S> = Box<dyn Fn(bool) -> CompactCensus<'g, S> + Send + Sync + 'g>;
