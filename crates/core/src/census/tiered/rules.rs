//! The game as a tiered census sees it: numbers that lead to numbers. All else is compiled once.

use std::marker::PhantomData;

use multiversion::multiversion;

use crate::census::tiered::plan::Piece;
use crate::limits::{Error, Result};
use crate::rules::{
    CyclicTiers, Edge, HasUtility, Indexed, Step, Tiered, Utility, Value, canonical_if, end_utility,
};

/// Where a position is filed. Without cycles, a bucket is a whole tier and has its number. With
/// them, its number is the tier's in the upper half and the [game's own](CyclicTiers::pocket) in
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

/// Which of the two traits gives a game's tiers.
pub(super) trait Tiering<G: Indexed>: Sync + 'static {
    const IS_CYCLIC: bool;
    fn place(game: &G, state: &G::State) -> Place;
}

pub(super) struct Strict;
pub(super) struct Cyclic;

impl<G: Indexed + Tiered> Tiering<G> for Strict {
    const IS_CYCLIC: bool = false;

    #[inline(always)]
    fn place(game: &G, state: &G::State) -> Place {
        Place { bucket: game.tier(state) as u64, index: game.index(state) }
    }
}

impl<G: CyclicTiers> Tiering<G> for Cyclic {
    const IS_CYCLIC: bool = true;

    #[inline(always)]
    fn place(game: &G, state: &G::State) -> Place {
        let bucket = u64::from(game.tier(state)) << 32 | u64::from(game.pocket(state));
        Place { bucket, index: game.index(state) }
    }
}

pub(super) struct Typed<'g, G, T> {
    game: &'g G,
    traits: Traits,
    tiering: PhantomData<T>,
}

impl<'g, G: Indexed, T: Tiering<G>> Typed<'g, G, T> {
    pub(super) fn new(game: &'g G, symmetry: bool, misere: bool) -> Self {
        let is_score = G::Value::IS_SCORE;
        let is_cyclic = T::IS_CYCLIC;
        Self {
            game,
            traits: Traits { is_score, is_cyclic, symmetry, misere },
            tiering: PhantomData,
        }
    }
}

impl<G: Indexed, T: Tiering<G>> TierRules for Typed<'_, G, T> {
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
        expand::<G, T>(
            self.game,
            self.traits,
            piece,
            &indexes[first..end],
            first as u32,
            successors,
        )?;

        let (highest, fault) = match T::IS_CYCLIC {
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
fn expand<G: Indexed, T: Tiering<G>>(
    game: &G,
    traits: Traits,
    piece: &Piece,
    indexes: &[u64],
    first: u32,
    Successors { children, ends }: &mut Successors,
) -> Result<()> {
    children.iter_mut().for_each(Vec::clear);
    ends.clear();
    for (&index, parent) in indexes.iter().zip(first..) {
        let state = game.state(index);
        let end = game.terminal(&state);
        let mut number = 0;
        if end.is_none() {
            game.moves(&state).into_iter().for_each(|mv| {
                let Step { next, edge } = game.play(&state, &mv);
                let place = T::place(game, &canonical_if(game, traits.symmetry, next));
                // An index, where a branch would often be mispredicted.
                let list = usize::from(T::IS_CYCLIC && piece.holds(place));
                children[list].push(Child { place, edge, parent, number });
                number += 1;
            });
        }
        if number == 0 {
            let end = end.unwrap_or(G::Value::STUCK);
            ends.push((
                parent as usize,
                end_utility(if traits.misere { end.reversed() } else { end })?,
            ));
        }
    }
    Ok(())
}
