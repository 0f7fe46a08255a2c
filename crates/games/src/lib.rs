//! A catalogue of games, a short file each, written with only the public API of `optiplay-core`.
//!
//! | To model a game with | Copy |
//! |---|---|
//! | one heap, and a formula | [`Nim`] |
//! | a set of takes | [`Subtraction`] |
//! | heaps that break | [`Octal`] |
//! | a board that splits | [`Cram`] |
//! | symmetry and draws | [`TicTacToe`] |
//! | bounds and move ordering | [`ConnectFour`] |
//! | points and extra turns | [`Kalah`] |
//! | cycles, and players with different moves | [`Dodgem`] |
//! | different moves for Left and Right, and values that add | [`partisan`] |
//! | dice | [`Pig`] |
//! | a smaller model of itself | [`stones::StoneGameViii`] |
//!
//! ```
//! use optiplay_core::{Outcome, solve};
//! use optiplay_games::TicTacToe;
//!
//! let answer = solve(&TicTacToe, &Default::default())?;
//! assert_eq!(answer.verdict().outcome(), Outcome::Draw);
//! # Ok::<(), optiplay_core::Error>(())
//! ```

mod board;
mod chomp;
pub mod connect_four;
mod cram;
mod dodgem;
mod graph;
mod kalah;
mod nim;
mod octal;
mod owners;
pub mod partisan;
mod pig;
pub mod stones;
mod subtraction;
mod tic_tac_toe;
mod tokens;
mod tree;
mod words;
mod wythoff;

pub use chomp::{Bar, Bite, Chomp};
pub use connect_four::ConnectFour;
pub use cram::{Cram, EmptySquares};
pub use dodgem::{Cars, Dodgem, Drive};
pub use graph::Graph;
pub use kalah::{Holes, Kalah};
pub use nim::Nim;
pub use octal::{Break, Octal};
pub use pig::{Pig, PigMove, PigState, Piglet};
pub use subtraction::Subtraction;
pub use tic_tac_toe::{Marks, TicTacToe};
pub use tokens::Tokens;
pub use tree::Tree;
pub use wythoff::Wythoff;
