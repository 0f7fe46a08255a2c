//! What a game says: its rules, its values, and what it can add to be solved faster.

pub(crate) mod break_rule;
pub(crate) mod capability;
pub(crate) mod expectation;
pub(crate) mod game;
pub(crate) mod heap_rule;
pub(crate) mod player;
pub(crate) mod step;
pub(crate) mod value;
pub(crate) mod verdict;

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
