//! The containers in which solvers keep states, all charged to the budget.

pub(crate) mod bits;
pub(crate) mod cache;
pub(crate) mod frontier;
pub(crate) mod hash_filter;
mod integer;
pub(crate) mod lane;
pub(crate) mod once_slot;
pub(crate) mod place_index;
pub(crate) mod search_stack;
pub(crate) mod state_map;
pub(crate) mod utility_array;
pub(crate) mod utility_table;
pub(crate) mod workplace;

pub(crate) use bits::{Bits, ones};
pub(crate) use cache::{
    OVERLAP, extend_table, prefer_huge_pages, prefetch, release_freed_memory, whole_huge_pages,
};
pub(crate) use frontier::Frontier;
pub(crate) use hash_filter::HashFilter;
pub(crate) use integer::as_integer;
pub(crate) use lane::Lane;
use once_slot::OnceSlot;
use place_index::PlaceIndex;
pub(crate) use place_index::hash_of;
pub(crate) use search_stack::{Frame, SearchStack};
pub(crate) use state_map::StateMap;
pub(crate) use utility_array::{Cells, UtilityArray, in_any_lane};
pub(crate) use utility_table::UtilityTable;
pub(crate) use workplace::Workplace;
