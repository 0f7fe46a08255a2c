//! `games`: the catalogue.

use itertools::Itertools;
use optiplay_core::About;

use crate::catalogue::{GameType, example};
use crate::records::GameSummary;

pub(crate) fn games(games: &[GameType], program: &str) -> Vec<GameSummary> {
    let summary = |about: About| GameSummary {
        aliases: about.aliases(),
        example: format!("{program} solve {}", example(&about)),
        name: about.name(),
        rules: about.rules(),
    };
    games.iter().map(|game| game.about).dedup().map(summary).collect()
}
