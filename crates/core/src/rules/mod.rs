//! What a game says: its rules, its values, and what it can add to be solved faster.

pub(crate) mod break_rule;
pub(crate) mod capability;
pub(crate) mod expectation;
pub(crate) mod fraction;
pub(crate) mod game;
pub(crate) mod heap_rule;
pub(crate) mod number;
pub(crate) mod objective;
pub(crate) mod player;
pub(crate) mod step;
pub(crate) mod value;
pub(crate) mod verdict;

pub(crate) use break_rule::BreakRule;
pub(crate) use capability::{
    Chance, CyclicTiers, Impartial, Indexed, Reversible, Shortcut, Subtractive, Sweepable,
    TakeAndBreak, Tiered,
};
pub(crate) use expectation::{Expectation, Measure, add_down};
pub(crate) use fraction::Fraction;
pub(crate) use game::{Game, canonical_if, confirm, end_value, legal_moves};
pub(crate) use heap_rule::{BoundedRule, BoundedTakes, HeapRule, TakeSet, size_of_heap};
pub(crate) use number::{Number, Points};
pub(crate) use objective::Objective;
pub(crate) use player::{Player, Seat, Side};
pub(crate) use step::{Edge, Step};
pub(crate) use value::{
    Bounds, HasUtility, NO_UTILITY, Outcome, Score, Utility, Value, WON, WideUtility, back_up,
    end_utility, final_value,
};
pub(crate) use verdict::Verdict;

/// A `Debug` that names the type alone, for types that hold a game or a large table.
macro_rules! opaque_debug {
    ($name:ident) => {
        impl<G: crate::rules::game::Game> std::fmt::Debug for $name<'_, G> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;
