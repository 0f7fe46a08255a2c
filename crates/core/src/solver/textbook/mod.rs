//! Every kind of solver, as a textbook writes it. Start reading here.
//!
//! | Function | Is for |
//! |---|---|
//! | [`minimax()`], [`outcome`] | a game that always ends, played for points or to win |
//! | [`alpha_beta()`] | the same, without the moves that cannot matter |
//! | [`retrograde()`] | a game with cycles |
//! | [`grundy()`] | an impartial game, so that it can be added to others |
//! | [`expectiminimax()`] | a game with dice |
//!
//! Each works on any [`Game`](crate::Game) of its kind, on a plain map. They have no limits and take
//! no notice of symmetry, and all but `retrograde` overflow the stack on a cycle or a very long
//! game. The other solvers give the same answers without those faults, and are tested against these.
//!
//! ```
#![doc = crate::coins!()]
//! # use optiplay_core::{Impartial, Outcome};
//! # impl Impartial for Coins {}
//! use std::collections::HashMap;
//! use optiplay_core::solver::textbook;
//!
//! assert_eq!(textbook::outcome(&Coins, &9, &mut HashMap::new()), Outcome::Loss);
//! assert_eq!(textbook::grundy(&Coins, &11, &mut HashMap::new()), 2);
//! ```

mod alpha_beta;
mod expectiminimax;
mod grundy;
mod minimax;
mod retrograde;

pub use alpha_beta::{Visit, Window, alpha_beta};
pub use expectiminimax::expectiminimax;
pub use grundy::grundy;
pub use minimax::{minimax, outcome};
pub use retrograde::retrograde;
