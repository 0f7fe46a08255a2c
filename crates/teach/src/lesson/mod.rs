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

use optiplay_core::Result;
use serde_json::json;

use crate::words::escape_markup;
use crate::{Tutor, page};
use exercises::Exercises;
use table::Tabulation;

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
    /// and exercises. It works offline.
    ///
    /// # Errors
    /// The engine's.
    pub fn lesson(&mut self) -> Result<String> {
        self.lesson_with(false).map(|lesson| lesson.html)
    }

    /// The same, with how much of the game it holds. With `hidden_answers`, a student sees no value
    /// without asking.
    ///
    /// # Errors
    /// The engine's.
    #[doc(hidden)]
    pub fn lesson_with(&mut self, hidden_answers: bool) -> Result<Lesson> {
        let (why, graph) = (self.why()?, self.graph()?);
        let (subject, start) = (&mut self.subject, self.start);
        let (table, exercises) = (Tabulation::of(subject, start)?, Exercises::of(subject, start)?);
        let (positions, is_whole) = positions::playable(subject, start)?;
        let data = json!({
            "hiddenAnswers": hidden_answers,
            "lesson": {
                "heading": self.heading(),
                "start": start.number(),
                "isWhole": is_whole,
                "parts": {"why": why, "table": table, "graph": graph, "exercises": exercises},
                "positions": positions,
            },
        });
        let title =
            format!("{} {}: a lesson in optimal play", self.title, self.subject.name(start));
        let html = page::html(&title, &self.without_script(hidden_answers)?, &data);
        self.subject.confirm(Lesson { html, positions: positions.len(), is_whole })
    }

    fn heading(&self) -> serde_json::Value {
        json!({
            "title": self.title,
            "rules": self.all_rules(["Blue", "Orange"]),
            "isScored": self.subject.game.is_scored(),
            "seat": self.subject.seat(self.start),
            "points": self.points.map(|points| points.to_string()),
        })
    }

    /// What a browser shows that runs no script.
    fn without_script(&mut self, hidden_answers: bool) -> Result<String> {
        let depth = self.convincing_depth()?;
        let (proof, graph) = (escape_markup(&self.explain(depth)?), self.svg(None)?);
        let (rules, open) =
            (escape_markup(&self.rules_from_here()), if hidden_answers { "" } else { " open" });
        Ok(format!(
            "<p>{rules}</p><details{open}><summary>The answer</summary><pre>{proof}</pre>\n{graph}</details>"
        ))
    }
}
