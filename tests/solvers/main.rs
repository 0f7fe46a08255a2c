//! The solvers against brute force, and the checker against games that are broken on purpose.

mod broken_games;
mod capable_game;
mod chains;
mod chance;
mod combinations;
mod cycles;
mod effort;
mod erased;
mod heaps;
mod large_games;
mod limits;
mod matches;
mod misere;
mod partisan;
mod patterns;
mod random_game;
mod regressions;
mod solitaire;
mod solvers;
mod strategies;
mod strategy_files;
mod sweeps;
mod who_wins;
mod workplaces;

use optiplay_core::erased::{BareRules, erase_at};
use optiplay_core::{Engine, Game, Options, Result};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(877), failure_persistence: None, ..Config::default() }
}

fn spot_check<G: Game>(game: &G, start: G::State) -> Result<()> {
    let (mut game, start) = erase_at(Engine::new(game, &Options::new()), BareRules, start);
    game.spot_check(start)
}
