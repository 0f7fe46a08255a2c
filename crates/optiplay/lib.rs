//! Exact solvers for two-player games of perfect information.
//!
//! Write a game's rules once as a [`Game`], and [`solve`] tells who wins, by how much and with
//! which moves.
//!
//! ```
//! use optiplay::solve;
//! use optiplay::stone_game::StoneGame;
//!
//! let game = StoneGame::new([5, 3, 4, 5]);
//! assert_eq!(solve(&game, &game.opening())?.totals(), Some([9, 8]));
//! # Ok::<(), optiplay::Error>(())
//! ```
//!
//! | Feature | Adds | On by default |
//! |---|---|---|
//! | none | the engine, the two stone games, [`partisan`] values and the [`games`] catalogue | |
//! | `store` | saved tables and work folders | yes |
//! | `teach` | explanations, drawings and lessons | yes |
//! | `pattern` | formulas, counts and plots | yes |
//! | `cli` | the command line and the explorer, for these games or your own | yes |
//! | `mpi` | `census --mpi`; it needs an MPI library to build | no |
//!
//! What this documentation shows keeps working in every later release. Items that it hides serve
//! optiplay's own crates, and may change.

#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
mod program;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use program::{catalogue, program};

#[cfg(feature = "cli")]
pub use optiplay_cli::Cli;
pub use optiplay_core::*;
pub use optiplay_games as games;
pub use optiplay_partisan as partisan;
#[cfg(feature = "pattern")]
pub use optiplay_pattern as pattern;
pub use optiplay_stone_game as stone_game;
pub use optiplay_stone_game_iv as stone_game_iv;
#[cfg(feature = "store")]
pub use optiplay_store as store;
#[cfg(feature = "teach")]
pub use optiplay_teach as teach;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../docs/matches.md")]
struct Matches;

#[cfg(doctest)]
#[doc = include_str!("../../docs/partisan.md")]
struct PartisanManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/explorer.md")]
struct Explorer;

#[cfg(doctest)]
#[doc = include_str!("../../docs/large-solves.md")]
struct LargeSolves;

#[cfg(doctest)]
#[doc = include_str!("../../docs/solvers.md")]
struct SolverManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/capabilities.md")]
struct Capabilities;
