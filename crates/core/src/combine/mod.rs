//! Games made of other games.

pub(crate) mod endless_wins;
pub(crate) mod misere;
mod misere_sum;
pub(crate) mod one_of;
pub(crate) mod sum;
mod sum_notation;
