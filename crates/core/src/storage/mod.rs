//! The containers in which solvers keep states, all charged to the budget.

pub(crate) mod bits;
pub(crate) mod search_stack;
pub(crate) mod state_map;
