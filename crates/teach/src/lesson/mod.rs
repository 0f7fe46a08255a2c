//! What the page shows of a position, as data. A lesson holds all of it, and the explorer asks for
//! one part at a time.

mod effort;
mod exercises;
mod graph;
mod node;
mod positions;
pub(crate) mod query;
mod recurrence;
mod table;
mod why;

use std::collections::BTreeMap;

use optiplay_core::Result;
use serde::Serialize;
use serde_json::json;

use crate::max_min::Turn;
use crate::subject::Json;
use crate::words::escape_markup;
use crate::{Tutor, page};

/// How often the data may be in memory at once, on its way into a page and out to its reader.
const COPIES: u64 = 3;

/// A page, and how much of the game it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The page.
    pub html: String,
    /// How many positions can be played in it.
    pub positions: usize,
    /// Whether those are all that play can reach.
    pub is_whole: bool,
}

impl Tutor<'_> {
    /// One HTML page with a game to play, the proof, the table filling in step by step, the graph
    /// and exercises. It works offline. With `hidden_answers`, a student sees no value without asking.
    ///
    /// # Errors
    /// The engine's.
    pub fn lesson(&mut self, hidden_answers: bool) -> Result<Lesson> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Data {
            heading: serde_json::Value,
            start: u32,
            is_whole: bool,
            parts: BTreeMap<&'static str, Json>,
            positions: BTreeMap<u32, Json>,
        }

        let parts = BTreeMap::from([
            ("why", self.why()?),
            ("graph", self.graph()?),
            ("table", table::part(&mut self.subject, self.start)?),
            ("exercises", exercises::part(&mut self.subject, self.start)?),
        ]);
        let (positions, is_whole) = positions::playable(&mut self.subject, self.start)?;
        let count = positions.len();
        let data = Data {
            heading: self.heading(),
            start: self.start.number(),
            is_whole,
            parts,
            positions,
        };
        let title =
            format!("{} {}: a lesson in optimal play", self.title, self.subject.name(self.start));
        let without_script = self.without_script(hidden_answers)?;
        let html = page::html(&title, &without_script, "lesson", data, hidden_answers);
        self.subject.confirm(Lesson { html, positions: count, is_whole })
    }

    fn heading(&self) -> serde_json::Value {
        let has_owners = self.subject.game.player(self.start).is_some();
        let seats = match self.subject.game.rules().side(self.start) {
            Some(_) => ["Left", "Right"],
            None if has_owners => ["MAX", "MIN"],
            None => ["Blue", "Orange"],
        };
        let objective = self.subject.objective();
        json!({
            "objective": format!("{objective:?}").to_lowercase(),
            "title": self.title,
            "rules": self.all_rules(seats),
            "seats": seats[..if objective.is_alone() { 1 } else { 2 }],
            "isFromMax": Turn::at(&self.subject, self.start).is_some(),
            "isScored": self.subject.game.rules().is_scored(),
            "seat": self.subject.seat(self.start),
            "points": self.points.map(|points| points.to_string()),
        })
    }

    /// What a browser shows that runs no script.
    fn without_script(&mut self, hidden_answers: bool) -> Result<String> {
        let depth = self.convincing_depth()?;
        let proof = escape_markup(&self.explain(depth)?);
        let graph = self.svg(None)?;
        let rules = escape_markup(&self.rules_from_here());
        let open = if hidden_answers { "" } else { " open" };
        Ok(format!(
            "<p>{rules}</p><details{open}><summary>The answer</summary><pre>{proof}</pre>\n{graph}</details>"
        ))
    }
}
