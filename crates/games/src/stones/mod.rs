//! The rest of LeetCode's Stone Game family. Stone Game and Stone Game IV have crates of their own.
//!
//! Each type holds the rules as the problem states them. VI, VIII and IX add a
//! [smaller model](optiplay_core::Solvers::smaller_model) of the same game, to reach 100,000 piles.
//!
//! ```
//! use optiplay_core::solve;
//! use optiplay_games::stones::StoneGameVii;
//!
//! let game = StoneGameVii::new([5, 3, 1, 4, 2])?;
//! assert_eq!(solve(&game, &game.opening())?.verdict().score(), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ii;
mod iii;
mod ix;
mod row;
mod taken;
mod v;
mod vi;
mod vii;
mod viii;

pub use ii::StoneGameIi;
pub use iii::StoneGameIii;
pub use ix::StoneGameIx;
pub use taken::Taken;
pub use v::StoneGameV;
pub use vi::StoneGameVi;
pub use vii::StoneGameVii;
pub use viii::StoneGameViii;
