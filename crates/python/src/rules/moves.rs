//! The moves of a state, asked of the rules only as far as they are wanted.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use optiplay::locked;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::dice::Reader;
use super::text::Names;
use super::{Move, Rules};
use crate::chance::ChanceNode;
use crate::compiled::{Function, Records};
use crate::key::{Key, Numbers};
use crate::numbers::Amount;

pub(crate) struct Moves<'r> {
    rules: &'r Rules,
    state: Key,
    /// How many have been asked for.
    number: u32,
    source: Source<'r>,
}

// One is made for every state, so the large one must not be boxed.
#[allow(clippy::large_enum_variant)]
enum Source<'r> {
    Interpreted(Listing),
    Recent(Arc<Names>),
    ChanceNode(Arc<ChanceNode>),
    Compiled { function: &'r Function, numbers: Numbers, records: Records },
}

/// A call of the interpreted rules, whose first move is taken at once.
#[derive(Default)]
pub(super) struct Listing {
    first: Option<Move>,
    rest: Option<Py<PyIterator>>,
    /// How many there are, if the rules have made them all at once.
    count: Option<usize>,
}

/// A listing that was left after its first move. The engine does that to learn whether the game
/// is over, and then asks for all the moves, which need not cost a second call of the rules.
#[derive(Default)]
pub(super) struct Begun {
    is_held: AtomicBool,
    listing: Mutex<Option<(Key, Listing)>>,
}

impl Begun {
    #[inline(always)]
    pub(super) fn take(&self) -> Option<(Key, Listing)> {
        if !self.is_held.load(Relaxed) {
            return None;
        }
        self.is_held.store(false, Relaxed);
        locked(&self.listing).take()
    }
}

impl Rules {
    #[inline(always)]
    pub(crate) fn moves(&self, state: Key) -> Moves<'_> {
        let mut numbers = Numbers::default();
        let source = if let Some(node) = self.interpreted.chance_nodes.get(state) {
            Source::ChanceNode(node)
        } else if let Some(code) = self.code_for(state, &mut numbers) {
            Source::Compiled { function: &code.moves, numbers, records: Records::default() }
        } else if let Some(names) = self.recent_moves(state).filter(|_| !self.watch.has_failed()) {
            Source::Recent(names)
        } else {
            Source::Interpreted(self.listing(state))
        };
        Moves { rules: self, state, number: 0, source }
    }

    #[inline(never)]
    fn listing(&self, state: Key) -> Listing {
        if let Some((_, listing)) = self.begun.take().filter(|&(begun, _)| begun == state) {
            return listing;
        }
        self.watch.mind_the_host(&self.options);
        let listing = self.attempt_at(state, |py| {
            let given = self.interpreted.call(py, &self.interpreted.functions.moves, state)?;
            let count = given.cast_exact::<PyList>().ok().map(|list| list.len());
            let mut rest = self.interpreted.iterate(given, "the moves", state)?;
            let Some(first) = rest.next().transpose()? else { return Ok(Listing::default()) };
            let first = Some(self.interpreted.read_move(state, 0, &first)?);
            Ok(Listing { first, rest: Some(rest.unbind()), count })
        });
        listing.unwrap_or_default()
    }

    #[inline(never)]
    fn next_interpreted(&self, listing: &mut Listing, state: Key, number: u32) -> Option<Move> {
        let rest = listing.rest.take()?;
        self.attempt_at(state, |py| {
            let mut rest = rest.into_bound(py);
            let Some(given) = rest.next().transpose()? else { return Ok(None) };
            listing.rest = Some(rest.unbind());
            self.interpreted.read_move(state, number, &given).map(Some)
        })?
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let Self { rules, state, number, .. } = *self;
        self.number = number.saturating_add(1);
        let is_alone = rules.interpreted.objective.is_alone();
        match &mut self.source {
            Source::Recent(names) => names.moves.get(number as usize).map(|&(mv, ..)| mv),
            Source::ChanceNode(node) => node.draws.get(number as usize).map(|&(_, mv)| mv),
            Source::Interpreted(listing) if number == 0 => listing.first,
            Source::Interpreted(listing) if listing.count == Some(number as usize) => None,
            Source::Interpreted(listing) => rules.next_interpreted(listing, state, number),
            Source::Compiled { function, numbers, records } if rules.interpreted.has_chance => {
                Reader { rules, state, function, numbers, records }.next(number, is_alone)?.1
            }
            Source::Compiled { function, numbers, records } => {
                match records.next(function, &numbers.words) {
                    Ok(None) => None,
                    Ok(Some(&[ref next @ .., gain, again]))
                        if gain == 0 || rules.interpreted.is_scored =>
                    {
                        let next = rules.key_of(numbers.is_tuple, next)?;
                        Some(Move::new(
                            next,
                            Amount::of_whole(gain),
                            number,
                            again != 0 || is_alone,
                        ))
                    }
                    _ => {
                        rules.fail_as_interpreted(state);
                        None
                    }
                }
            }
        }
    }

    /// A search draws all moves at once if they are few, and otherwise may ask for them again.
    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let most = match &self.source {
            Source::Recent(names) => Some(names.moves.len()),
            Source::ChanceNode(node) => Some(node.draws.len()),
            Source::Interpreted(listing) => listing.count,
            Source::Compiled { records, .. } => records.count(),
        };
        (0, most)
    }
}

impl Drop for Moves<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Source::Interpreted(listing) = &mut self.source
            && self.number == 1
            && listing.first.is_some()
        {
            let Begun { is_held, listing: held } = &self.rules.begun;
            // Dropping an older one may run Python code, which must not happen under the lock.
            let older = locked(held).replace((self.state, std::mem::take(listing)));
            is_held.store(true, Relaxed);
            self.rules.watch.has_leftovers.store(true, Relaxed);
            drop(older);
        }
    }
}
