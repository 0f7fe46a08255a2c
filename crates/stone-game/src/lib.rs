//! Stone Game (LeetCode 877): take the pile at either end of a row; the larger total wins.
//!
//! ```
//! use optiplay_core::solve;
//! use optiplay_stone_game::{End, StoneGame};
//!
//! let game = StoneGame::new([5, 3, 4, 5]);
//! let answer = solve(&game, &game.opening())?;
//! assert_eq!(answer.verdict().score(), Some(1));
//! assert_eq!(answer.totals(), Some([9, 8]));
//! assert_eq!(answer.line()[0], End::Left);
//! # Ok::<(), optiplay_core::Error>(())
//! ```

mod linear;
mod notation;
mod rules;
mod tiers;

use optiplay_core::{Engine, Options, Outcome, Result};

pub use rules::{End, StoneGame};

/// LeetCode's question: does the first player collect more than the second?
///
/// ```
/// assert!(optiplay_stone_game::stone_game(&[5, 3, 4, 5])?);
/// assert!(!optiplay_stone_game::stone_game(&[1, 5, 2])?); // an odd row can be lost
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// A difference of totals does not fit in 64 bits.
pub fn stone_game(piles: &[i64]) -> Result<bool> {
    let game = StoneGame::new(piles);
    let verdict = Engine::new(&game, &Options::new()).verdict(&game.opening())?;
    Ok(verdict.outcome() == Outcome::Win)
}
