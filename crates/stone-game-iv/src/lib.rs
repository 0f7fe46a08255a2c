//! Stone Game IV (LeetCode 1510): take a square number of stones; whoever cannot move loses.
//!
//! ```
//! use optiplay_core::{Outcome, solve};
//! use optiplay_stone_game_iv::StoneGameIv;
//!
//! assert_eq!(solve(&StoneGameIv, &7)?.verdict().outcome(), Outcome::Loss);
//! assert_eq!(solve(&StoneGameIv, &8)?.line()[0], 1);
//! # Ok::<(), optiplay_core::Error>(())
//! ```
//!
//! For several heaps, wrap the game in [`Sum`](optiplay_core::Sum).

mod capabilities;
mod notation;
mod rules;

use optiplay_core::{Engine, Method, Options, Outcome, Result};

pub use rules::StoneGameIv;

/// LeetCode's question: does the first player win from a heap of `n` stones?
///
/// ```
/// use optiplay_stone_game_iv::winner_square_game;
///
/// assert!(winner_square_game(4)?);
/// assert!(!winner_square_game(7)?);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// A bit for each smaller heap does not fit in 4 GiB.
pub fn winner_square_game(n: u64) -> Result<bool> {
    let mut engine = Engine::new(&StoneGameIv, &Options::new()).with_method(Method::Sieve)?;
    Ok(engine.verdict(&n)?.outcome() == Outcome::Win)
}
