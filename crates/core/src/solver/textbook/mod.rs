//! The three recurrences of optimal play, and alpha-beta, as a textbook writes them. Start reading
//! here.
//!
//! Each is a recursive function that works on any [`Game`]. They have no limits, take no notice of
//! symmetry, and overflow the stack on a cycle or a very long game. The other solvers give the same
//! answers without those faults, and are tested against these.
//!
//! ```
//! # use optiplay_core::{Game, Impartial, Outcome, Step};
//! # struct Coins;
//! # impl Game for Coins {
//! #     type State = u64; type Move = u64; type Value = Outcome;
//! #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
//! #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
//! # }
//! # impl Impartial for Coins {}
//! use std::collections::HashMap;
//! use optiplay_core::solver::textbook;
//!
//! assert_eq!(textbook::outcome(&Coins, &9, &mut HashMap::new()), Outcome::Loss);
//! assert_eq!(textbook::grundy(&Coins, &11, &mut HashMap::new()), 2);
//! ```

mod alpha_beta;
mod grundy;
mod minimax;

pub use alpha_beta::{Visit, Window, alpha_beta};
pub use grundy::grundy;
pub use minimax::{minimax, outcome};
