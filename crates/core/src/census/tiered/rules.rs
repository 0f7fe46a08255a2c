//! The game as a tiered census sees it: numbers that lead to numbers. All else is compiled once.

use std::marker::PhantomData;

use multiversion::multiversion;

use crate::limits::error::{Error, Result};
use crate::rules::capability::{CyclicTiers, Indexed, Tiered};
use crate::rules::game::canonical_if;
use crate::rules::step::Edge;
use crate::rules::value::{NO_RANK, Rank, Ranked, Value, end_rank};

/// Where a position is filed. Without cycles, a pocket is a whole tier and has its number. With
/// them, its number is the tier's in the upper half and the [game's own](CyclicTiers::pocket) in
/// the lower.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) pocket: u64,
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
    pub(super) fn tier_of(self, pocket: u64) -> u64 {
        if self.is_cyclic { pocket >> 32 } else { pocket }
    }
}

pub(super) struct Child {
    pub(super) place: Place,
    pub(super) edge: Edge,
}

/// The moves of a few positions.
#[derive(Default)]
pub(super) struct Brood {
    children: Vec<Child>,
    /// For each position, where its children end, and its rank if the game is over there.
    ends: Vec<(usize, Rank)>,
}

impl Brood {
    /// So many positions' children stay in the nearest cache.
    pub(super) const PARENTS: usize = 128;

    pub(super) fn children(&self) -> &[Child] {
        &self.children
    }

    /// For each position, its children, and its final rank or else [`NO_RANK`].
    #[inline(always)]
    pub(super) fn families(&self) -> impl Iterator<Item = (&[Child], Rank)> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, rank)| {
            (&self.children[std::mem::replace(&mut start, end)..end], rank)
        })
    }
}

pub(super) trait TierRules: Sync {
    fn traits(&self) -> Traits;

    /// Fills `brood` with the moves of these positions of one pocket.
    fn expand(&self, pocket: u64, indexes: &[u64], brood: &mut Brood) -> Result<()>;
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
        Place { pocket: game.tier(state) as u64, index: game.index(state) }
    }
}

impl<G: CyclicTiers> Tiering<G> for Cyclic {
    const IS_CYCLIC: bool = true;

    #[inline(always)]
    fn place(game: &G, state: &G::State) -> Place {
        let pocket = u64::from(game.tier(state)) << 32 | u64::from(game.pocket(state));
        Place { pocket, index: game.index(state) }
    }
}

pub(super) struct Typed<'g, G, T> {
    game: &'g G,
    traits: Traits,
    tiering: PhantomData<T>,
}

impl<'g, G: Indexed, T: Tiering<G>> Typed<'g, G, T> {
    pub(super) fn new(game: &'g G, symmetry: bool, misere: bool) -> Self {
        let (is_score, is_cyclic) = (G::Value::IS_SCORE, T::IS_CYCLIC);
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

    fn expand(&self, pocket: u64, indexes: &[u64], brood: &mut Brood) -> Result<()> {
        expand::<G, T>(self.game, self.traits, pocket, indexes, brood)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand<G: Indexed, T: Tiering<G>>(
    game: &G,
    traits: Traits,
    pocket: u64,
    indexes: &[u64],
    Brood { children, ends }: &mut Brood,
) -> Result<()> {
    children.clear();
    ends.clear();
    // The highest pocket that a move may reach.
    let highest =
        if T::IS_CYCLIC { Some(pocket | u64::from(u32::MAX)) } else { pocket.checked_sub(1) };
    for &index in indexes {
        let (state, first) = (game.state(index), children.len());
        let end = game.terminal(&state);
        if end.is_none() {
            game.moves(&state).into_iter().for_each(|mv| {
                let step = game.play(&state, &mv);
                let place = T::place(game, &canonical_if(game, traits.symmetry, step.next));
                children.push(Child { place, edge: step.edge });
            });
        }
        if children[first..].iter().any(|child| Some(child.place.pocket) > highest) {
            let fault = match T::IS_CYCLIC {
                true => "a move leads to a higher tier",
                false => "a move does not lead to a lower tier",
            };
            return Err(Error::broken(game, &state, fault));
        }
        let mut rank = NO_RANK;
        if children.len() == first {
            let end = end.unwrap_or(G::Value::STUCK);
            rank = end_rank(if traits.misere { end.reversed() } else { end })?;
        }
        ends.push((children.len(), rank));
    }
    Ok(())
}
