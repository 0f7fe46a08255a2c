//! The containers in which solvers keep states, all charged to the budget.

pub(crate) mod bits;
pub(crate) mod cache;
pub(crate) mod frontier;
pub(crate) mod hash_filter;
pub(crate) mod lane;
pub(crate) mod once_slot;
pub(crate) mod place_index;
pub(crate) mod search_stack;
pub(crate) mod state_map;
pub(crate) mod utility_array;
pub(crate) mod utility_table;
pub(crate) mod workplace;
