//! The games that a program knows, and finding one by name.

use std::io::Write;

use itertools::Itertools;
use optiplay_core::{About, Input, Notation};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::request::{Out, Request};
use crate::{terminal, verbs};

/// A game with its type erased. Behind `run`, everything is compiled for that one type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) about: About,
    pub(crate) accepts: fn(&dyn Input) -> bool,
    pub(crate) run: fn(&Request<'_>, Out<'_, '_>) -> Result<()>,
}

impl Entry {
    pub(crate) fn of<G: Notation>() -> Self {
        Self { about: G::ABOUT, accepts: G::accepts, run: verbs::run::<G> }
    }
}

/// `Stone_Game IV` and `stone-game-iv` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn names(about: &About) -> impl Iterator<Item = String> {
    [about.name()].into_iter().chain(about.aliases().iter().copied()).map(plain)
}

/// The entries with this name or alias.
pub(crate) fn find<'e>(entries: &'e [Entry], name: &str) -> Vec<&'e Entry> {
    let wanted = plain(name);
    entries.iter().filter(|entry| names(&entry.about).contains(&wanted)).collect()
}

pub(crate) fn unknown(entries: &[Entry], name: &str, program: &str) -> Failure {
    let wanted = plain(name);
    let likeness = |entry: &&Entry| {
        names(&entry.about).map(|name| (strsim::jaro_winkler(&name, &wanted) * 1000.0) as u32).max()
    };
    let nearest =
        entries.iter().rev().max_by_key(likeness).filter(|entry| likeness(entry) > Some(800));
    let suggestion =
        nearest.map_or_else(String::new, |entry| format!("; did you mean {}", entry.about.name()));
    Failure::input(format!(
        "no game is called {name:?}{suggestion}{} `{program} games` lists them",
        if nearest.is_some() { "?" } else { "." }
    ))
}

/// A game's example, as it follows a verb.
pub(crate) fn example(about: &About) -> String {
    let colon = if about.example_rules().is_empty() { "" } else { ":" };
    format!("{}{colon}{} {}", about.name(), about.example_rules(), about.example())
        .trim_end()
        .into()
}

/// The `games` verb.
pub(crate) fn list(
    entries: &[Entry],
    program: &str,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    for about in entries.iter().map(|entry| entry.about).dedup() {
        let example = format!("{program} solve {}", example(&about));
        if as_json {
            writeln!(
                out,
                "{}",
                json!({"name": about.name(), "aliases": about.aliases(), "rules": about.rules(), "example": example})
            )?;
        } else {
            let rules =
                optiplay_teach::wrap(about.rules(), terminal::width().min(100).saturating_sub(4));
            writeln!(
                out,
                "{}\n{}\n    $ {example}\n",
                about.name(),
                rules.lines().map(|line| format!("    {line}")).join("\n")
            )?;
        }
    }
    Ok(())
}
