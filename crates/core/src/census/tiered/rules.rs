//! The game as a tiered census sees it: numbers that lead to numbers. All else is compiled once.

use multiversion::multiversion;

use crate::census::tiered::plan::Piece;
use crate::limits::{Error, Result};
use crate::rules::{Edge, Indexed, Step, Utility, canonical_if, end_utility, final_value};

/// Where a position is filed. Without cycles, a bucket is a whole tier and has its number. With
/// them, its number is the tier's in the upper half and the [game's own](crate::CyclicTiers::pocket) in
/// the lower.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) bucket: u64,
    pub(super) index: u64,
}

/// All that decides the result, besides the moves and the start.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub(super) is_score: bool,
    pub(super) is_cyclic: bool,
    pub(super) symmetry: bool,
    pub(super) misere: bool,
}

impl Traits {
    #[inline(always)]
    pub(super) fn tier_of(self, bucket: u64) -> u64 {
        if self.is_cyclic { bucket >> 32 } else { bucket }
    }
}

pub(super) struct Child {
    pub(super) place: Place,
    pub(super) edge: Edge,
    /// The number of the position that the move leaves, and of the move among that position's.
    pub(super) parent: u32,
    pub(super) number: u32,
}

/// The moves of a few positions of one piece.
#[derive(Default)]
pub(super) struct Successors {
    /// Those that leave the piece, and those that stay.
    children: [Vec<Child>; 2],
    /// The number and the utility of each position where the game is over.
    pub(super) ends: Vec<(usize, Utility)>,
}

impl Successors {
    /// So many positions' children stay in the nearest cache.
    pub(super) const PARENTS: usize = 64;

    /// The moves that leave the piece.
    pub(super) fn outside(&self) -> &[Child] {
        &self.children[0]
    }

    /// The moves that stay in it, as they can only among cycles.
    pub(super) fn inside(&self) -> &[Child] {
        &self.children[1]
    }
}

pub(super) trait TierRules: Sync {
    fn traits(&self) -> Traits;

    /// Fills `successors` with the moves of the next few of a piece's positions, from the number
    /// `first` on. Returns the number after theirs.
    fn expand(
        &self,
        piece: &Piece,
        indexes: &[u64],
        first: usize,
        successors: &mut Successors,
    ) -> Result<usize>;
}

/// `place` says where a state is filed.
pub(super) struct Typed<'g, G, P, const IS_CYCLIC: bool> {
    pub(super) game: &'g G,
    pub(super) place: P,
    pub(super) traits: Traits,
}

impl<G: Indexed, P: Fn(&G::State) -> Place + Sync, const IS_CYCLIC: bool> TierRules
    for Typed<'_, G, P, IS_CYCLIC>
{
    fn traits(&self) -> Traits {
        self.traits
    }

    fn expand(
        &self,
        piece: &Piece,
        indexes: &[u64],
        first: usize,
        successors: &mut Successors,
    ) -> Result<usize> {
        let end = indexes.len().min(first + Successors::PARENTS);
        expand(self, piece, &indexes[first..end], first as u32, successors)?;

        let (highest, fault) = match IS_CYCLIC {
            true => (Some(piece.bucket | u64::from(u32::MAX)), "a move leads to a higher tier"),
            false => (piece.bucket.checked_sub(1), "a move does not lead to a lower tier"),
        };
        let Some(child) = successors.outside().iter().find(|it| Some(it.place.bucket) > highest)
        else {
            return Ok(end);
        };
        Err(Error::broken(self.game, &self.game.state(indexes[child.parent as usize]), fault))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand<G: Indexed, P: Fn(&G::State) -> Place, const IS_CYCLIC: bool>(
    rules: &Typed<'_, G, P, IS_CYCLIC>,
    piece: &Piece,
    indexes: &[u64],
    first: u32,
    Successors { children, ends }: &mut Successors,
) -> Result<()> {
    let Typed { game, traits, .. } = *rules;
    children.iter_mut().for_each(Vec::clear);
    ends.clear();
    for (&index, parent) in indexes.iter().zip(first..) {
        let state = game.state(index);
        let end = game.terminal(&state);
        let mut number = 0;
        if end.is_none() {
            game.moves(&state).into_iter().for_each(|mv| {
                let Step { next, edge } = game.play(&state, &mv);
                let place = (rules.place)(&canonical_if(game, traits.symmetry, next));
                // An index, where a branch would often be mispredicted.
                let list = usize::from(IS_CYCLIC && piece.holds(place));
                children[list].push(Child { place, edge, parent, number });
                number += 1;
            });
        }
        if number == 0 {
            ends.push((parent as usize, end_utility(final_value(end, traits.misere))?));
        }
    }
    Ok(())
}
