//! Partisan games, in which Left and Right have different moves, and Conway's values for them.
//!
//! Give each side's options as a [`Partisan`] game. [`value`] then finds the [`Value`] of a position,
//! and [`Turns`] makes it a [`Game`](optiplay_core::Game) that every other question works on.
//!
//! ```
//! use optiplay_core::{Options, Outcome, Side, solve};
//! use optiplay_partisan::{Partisan, Turns, value};
//!
//! /// Left takes one or two coins, and Right two or three.
//! struct Coins;
//!
//! impl Partisan for Coins {
//!     type Position = u64;
//!
//!     fn options(&self, &coins: &u64, side: Side) -> impl IntoIterator<Item = u64> {
//!         let takes = if side == Side::Left { [1, 2] } else { [2, 3] };
//!         takes.into_iter().filter_map(move |take| coins.checked_sub(take))
//!     }
//! }
//!
//! assert_eq!(value(&Coins, &2, &Options::new())?.to_string(), "{1|0}");
//! assert_eq!(solve(&Turns(Coins), &(2, Side::Right))?.verdict().outcome(), Outcome::Win);
//! # Ok::<(), optiplay_core::Error>(())
//! ```
//!
//! To learn how it works, begin with [`textbook`]. The methods are those of Aaron Siegel's
//! *Combinatorial Game Theory*, chapter II.

mod conway;
mod forms;
mod rules;
mod solver;
pub mod textbook;
mod thermograph;
mod turns;
mod value;

pub use conway::{Conway, Expression};
pub use rules::{Partisan, PartisanNotation};
#[doc(hidden)]
pub use solver::Appraisal;
pub use solver::value;
pub use thermograph::Thermograph;
pub use turns::Turns;
pub use value::{OutcomeClass, Value};
