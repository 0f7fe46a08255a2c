//! Making sure that the work on a shelf was done by the rules that are now to go on with it.

use itertools::Itertools;

use crate::census::tiered::lookup::Valued;
use crate::census::tiered::page::ENDLESS;
use crate::census::tiered::plan::Piece;
use crate::census::tiered::rules::{Place, Successors, TierRules};
use crate::limits::{Error, Result};
use crate::rules::{Edge, HasUtility, Outcome, Score, Utility};
use crate::storage::Workplace;

/// A position, and what the rules give there.
pub(super) struct Sampled {
    place: Place,
    end: Option<Utility>,
    /// Sorted, as their order makes no other game.
    moves: Vec<(Place, Edge)>,
}

impl Sampled {
    fn numbers(&self) -> impl Iterator<Item = u64> {
        let moves = self
            .moves
            .iter()
            .flat_map(|(to, edge)| [to.bucket, to.index, edge.gain as u64, edge.again.into()]);
        moves.chain(self.end.map(|utility| utility as u64))
    }
}

/// The positions along some games, and a digest of all that the rules gave. The digest so far
/// chooses each move, so the same rules give the same in every release.
pub(super) fn sample(rules: &dyn TierRules, start: Place) -> Result<(Vec<Sampled>, u64)> {
    const POSITIONS: usize = 1 << 14;
    const PLIES: usize = 1 << 10;
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut sampled = Vec::new();
    let mut digest = 1_u64;
    let mut successors = Successors::default();
    let mut place = start;
    let mut plies = 0;
    while sampled.len() < POSITIONS {
        let piece = Piece { bucket: place.bucket, indexes: 0..=u64::MAX };
        rules.expand(&piece, &[place.index], 0, &mut successors)?;
        let moves =
            successors.outside().iter().chain(successors.inside()).map(|it| (it.place, it.edge));
        let moves = moves.sorted_by_key(|(to, it)| (to.bucket, to.index, it.gain, it.again));
        let end = successors.ends.first().map(|&(_, utility)| utility);
        let here = Sampled { place, end, moves: moves.collect() };
        for number in here.numbers() {
            digest = (digest.rotate_left(23) ^ number).wrapping_mul(MULTIPLIER).wrapping_add(1);
        }
        let choice = ((digest >> 32) as usize).checked_rem(here.moves.len());
        (place, plies) = match choice.filter(|_| plies < PLIES) {
            Some(choice) => (here.moves[choice].0, plies + 1),
            None => (start, 0),
        };
        sampled.push(here);
    }
    Ok((sampled, digest))
}

/// For a shelf that has no digest: each position must be worth what its best move is.
pub(super) fn test_values(
    sampled: &[Sampled],
    valued: &Valued,
    workplace: &Workplace,
    is_score: bool,
) -> Result<()> {
    /// Each look-up reads a page.
    const POSITIONS: usize = 400;
    let utility_at = |place| {
        let utility = valued.utility(place, workplace, is_score)?.ok_or_else(other_rules)?;
        Ok(if utility == ENDLESS { 0 } else { utility })
    };
    let back_up = if is_score { Score::back_up } else { Outcome::back_up };
    for Sampled { place, end, moves } in sampled.iter().take(POSITIONS) {
        let mut best = *end;
        for &(to, edge) in moves {
            best = best.max(back_up(edge, utility_at(to)?));
        }
        if best != Some(utility_at(*place)?) {
            return Err(other_rules());
        }
    }
    Ok(())
}

pub(super) fn other_rules() -> Error {
    Error::Table("the work so far was done by other rules; start again in a new folder".into())
}
