//! The capabilities that a game's listed solvers take on trust.
//!
//! A capability trait cannot be a trait object, so each has a twin here that can.

use std::ops::Range;

use either::Either;

use crate::limits::{Options, Result};
use crate::rules::{
    Chance, CyclicTiers, Fraction, Impartial, Indexed, Objective, Reversible, Score, Side,
    Subtractive, Sweepable, TakeSet, Tiered, Value,
};
use crate::view::Rules;

/// `S` is the game's state, and `M` its move.
pub(crate) struct Claims<'g, S, M> {
    pub(crate) indexed: Option<&'g dyn DynIndexed<S>>,
    pub(crate) reversible: Option<&'g dyn DynReversible<S>>,
    pub(crate) tiered: Option<&'g dyn DynTiered<S>>,
    pub(crate) cyclic_tiers: Option<&'g dyn DynCyclicTiers<S>>,
    pub(crate) sweepable: Option<&'g dyn DynSweepable<S>>,
    pub(crate) impartial: Option<&'g dyn DynImpartial<S, M>>,
    pub(crate) subtractive: Option<&'g dyn DynSubtractive<S>>,
    pub(crate) chance: Option<&'g dyn DynChance<S, M>>,
    pub(crate) objective: Objective,
    pub(crate) sided: Option<&'g dyn Sided<S>>,
    /// A number such that each one below it may be turned into a state.
    pub(crate) all_indexes: Option<u64>,
    pub(crate) sum: Option<&'g dyn DynSum<S>>,
}

impl<S, M> Claims<'_, S, M> {
    pub(crate) fn none() -> Self {
        Self {
            indexed: None,
            reversible: None,
            tiered: None,
            cyclic_tiers: None,
            sweepable: None,
            impartial: None,
            subtractive: None,
            chance: None,
            objective: Objective::Versus,
            sided: None,
            all_indexes: None,
            sum: None,
        }
    }
}

impl<S, M> Clone for Claims<'_, S, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, M> Copy for Claims<'_, S, M> {}

pub(crate) trait DynIndexed<S>: Sync {
    fn index_of(&self, state: &S) -> u64;
    fn with_index(&self, index: u64) -> S;
}

impl<G: Indexed> DynIndexed<G::State> for G {
    fn index_of(&self, state: &G::State) -> u64 {
        self.index(state)
    }

    fn with_index(&self, index: u64) -> G::State {
        self.state(index)
    }
}

pub(crate) trait DynReversible<S>: Sync {
    /// The index limit, and whether the game descends.
    fn limit_of(&self, state: &S) -> (u64, bool);
    /// Whether `test` holds for any predecessor.
    fn any_predecessor(&self, state: &S, limit: u64, test: &mut dyn FnMut(S) -> bool) -> bool;
}

impl<G: Reversible> DynReversible<G::State> for G {
    fn limit_of(&self, state: &G::State) -> (u64, bool) {
        (self.index_limit(state), G::DESCENDS)
    }

    fn any_predecessor(
        &self,
        state: &G::State,
        limit: u64,
        test: &mut dyn FnMut(G::State) -> bool,
    ) -> bool {
        self.predecessors(state, limit).into_iter().any(test)
    }
}

pub(crate) trait DynTiered<S>: Sync {
    fn tier_of(&self, state: &S) -> usize;
}

impl<G: Tiered> DynTiered<G::State> for G {
    fn tier_of(&self, state: &G::State) -> usize {
        self.tier(state)
    }
}

pub(crate) trait DynCyclicTiers<S>: Sync {
    fn cyclic_tier_of(&self, state: &S) -> u32;
}

impl<G: CyclicTiers> DynCyclicTiers<G::State> for G {
    fn cyclic_tier_of(&self, state: &G::State) -> u32 {
        self.tier(state)
    }
}

pub(crate) trait DynSweepable<S>: Sync {
    /// The place, and the game's reach.
    fn place_of(&self, state: &S) -> (usize, usize);
    fn with_place(&self, tier: usize, place: usize) -> S;
    fn span_of(&self, start: &S, tier: usize) -> Range<usize>;
    fn gain_limit(&self) -> Option<u64>;
    fn has_wrong_small_gain(&self, state: &S) -> bool;
}

impl<G: Sweepable> DynSweepable<G::State> for G {
    fn place_of(&self, state: &G::State) -> (usize, usize) {
        (self.place(state), G::REACH)
    }

    fn with_place(&self, tier: usize, place: usize) -> G::State {
        self.state_at(tier, place)
    }

    fn span_of(&self, start: &G::State, tier: usize) -> Range<usize> {
        self.span(start, tier)
    }

    fn gain_limit(&self) -> Option<u64> {
        self.largest_gain()
    }

    fn has_wrong_small_gain(&self, state: &G::State) -> bool {
        let is_wrong = |mv| {
            let small = self.small_gain(state, &mv);
            small.is_some_and(|small| i64::from(small) != self.play(state, &mv).edge.gain)
        };
        self.largest_gain().is_some_and(|largest| i16::try_from(largest).is_ok())
            && crate::rules::legal_moves(self, state).any(is_wrong)
    }
}

pub(crate) trait DynImpartial<S, M>: Sync {
    fn for_each_part(&self, state: &S, visit: &mut dyn FnMut(S) -> Result<()>) -> Result<()>;
    fn grundy_by_formula(&self, part: &S) -> Option<u64>;
    fn move_by_formula(&self, state: &S, grundy: u64) -> Option<M>;
}

impl<G: Impartial> DynImpartial<G::State, G::Move> for G {
    fn for_each_part(
        &self,
        state: &G::State,
        visit: &mut dyn FnMut(G::State) -> Result<()>,
    ) -> Result<()> {
        self.parts(state).into_iter().try_for_each(visit)
    }

    fn grundy_by_formula(&self, part: &G::State) -> Option<u64> {
        self.known_grundy(part)
    }

    fn move_by_formula(&self, state: &G::State, grundy: u64) -> Option<G::Move> {
        self.move_to_grundy(state, grundy)
    }
}

pub(crate) trait DynChance<S, M>: Sync {
    fn is_chance_node(&self, state: &S) -> bool;
    fn is_half_a_move(&self, state: &S) -> bool;
    /// A move's weight, in the form in which the game gives it.
    fn given_weight(&self, state: &S, mv: &M) -> Either<u64, Fraction>;
    /// What a move gains on top of its whole points, if anything.
    fn further_gain(&self, state: &S, mv: &M) -> Option<Fraction>;
    fn further_score(&self, state: &S) -> Option<Fraction>;

    fn weight_of(&self, state: &S, mv: &M) -> Fraction {
        self.given_weight(state, mv).right_or_else(Fraction::from)
    }

    /// All that a move gains, whose step gains `whole`.
    fn gain_of(&self, state: &S, mv: &M, whole: Score) -> Fraction {
        self.further_gain(state, mv).unwrap_or_default() + whole.into()
    }
}

impl<G: Chance> DynChance<G::State, G::Move> for G {
    #[inline]
    fn is_chance_node(&self, state: &G::State) -> bool {
        self.is_lot(state)
    }

    fn is_half_a_move(&self, state: &G::State) -> bool {
        self.is_lot(state) && self.is_mid_move(state) && self.terminal(state).is_none()
    }

    #[inline]
    fn given_weight(&self, state: &G::State, mv: &G::Move) -> Either<u64, Fraction> {
        self.fractional_weight(state, mv)
            .map_or_else(|| Either::Left(self.weight(state, mv)), Either::Right)
    }

    #[inline]
    fn further_gain(&self, state: &G::State, mv: &G::Move) -> Option<Fraction> {
        G::Value::IS_SCORE.then(|| self.fractional_gain(state, mv))?
    }

    fn further_score(&self, state: &G::State) -> Option<Fraction> {
        G::Value::IS_SCORE.then(|| self.fractional_score(state))?
    }
}

/// A state is a position and the side to move there, as in a partisan game.
#[doc(hidden)]
pub trait Sided<S>: Sync {
    fn side(&self, state: &S) -> Side;
    fn with_side(&self, state: &S, side: Side) -> S;
}

pub(crate) trait DynSubtractive<S>: Sync {
    fn as_heap(&self, state: &S) -> (u64, &dyn TakeSet);
}

impl<G: Subtractive> DynSubtractive<u64> for G {
    fn as_heap(&self, &heap: &u64) -> (u64, &dyn TakeSet) {
        (heap, self)
    }
}

/// A sum's solvers rely on the claims of the game that it is a sum of.
pub(crate) trait DynSum<S>: Sync {
    /// That game, whose positions are the parts of `sums`.
    fn summands(&self, sums: Vec<&S>, options: &Options) -> Result<Box<dyn Rules + '_>>;
}
