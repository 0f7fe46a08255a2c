//! What the page shows of a position, as data. A lesson holds all of it, a step of the course a
//! part or two, and the explorer asks for one part at a time.

mod clicks;
pub(crate) mod effort;
mod exercises;
mod graph;
mod matches;
mod node;
mod pattern;
mod positions;
pub(crate) mod query;
mod recurrence;
mod table;
mod value;
mod why;

use std::collections::BTreeMap;

use itertools::Itertools;
use optiplay_core::{Error, Result, escape_markup};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::max_min::Turn;
use crate::subject::Json;
use crate::{Tutor, page};

/// How often the data may be in memory at once, on its way into a page and out to its reader.
const COPIES: u64 = 3;

/// How much the parts hold.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The most positions of a game whose matches are played.
    positions_for_matches: usize,
    questions: usize,
    levels_of_proof: usize,
}

impl Extent {
    const LESSON: Self = Self { positions_for_matches: 6000, questions: 10, levels_of_proof: 2 };
    /// Only the part that is asked for is made, and that can be cancelled.
    const EXPLORER: Self = Self { positions_for_matches: 300_000, ..Self::LESSON };
    pub(crate) const COURSE: Self = Self { questions: 6, levels_of_proof: 1, ..Self::LESSON };
}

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

/// A teacher's choices for a [`Tutor::lesson`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LessonStyle {
    title: Option<String>,
    hides_answers: bool,
    hides_grundy: bool,
}

impl LessonStyle {
    /// The heading, in place of the game's name.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Whether a student sees no value without asking.
    pub fn with_hidden_answers(self, hides_answers: bool) -> Self {
        Self { hides_answers, ..self }
    }

    /// Whether an impartial game is taught by its Grundy values, as by default, or as won and lost.
    pub fn with_grundy(self, grundy: bool) -> Self {
        Self { hides_grundy: !grundy, ..self }
    }
}

/// One of the things that the page shows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Part {
    Play,
    Why,
    Table,
    Graph,
    Value,
    Pattern,
    Matches,
    Exercises,
}

/// Some parts of a position, which need no engine behind them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Material {
    heading: serde_json::Value,
    start: u32,
    is_whole: bool,
    parts: BTreeMap<Part, Json>,
    positions: BTreeMap<u32, Json>,
}

impl Tutor<'_> {
    /// One HTML page with a game to play, the proof, the table filling in step by step, the graph,
    /// exercises and a worksheet. It works offline.
    ///
    /// # Errors
    /// The engine's.
    pub fn lesson(&mut self, style: &LessonStyle) -> Result<Lesson> {
        let lesson = self.with_grundy(!style.hides_grundy, |tutor| {
            let mut material = tutor.material(&tutor.parts(), Extent::LESSON)?;
            let position = tutor.subject.name(tutor.start);
            let mut title = format!("{} {position}: a lesson in optimal play", tutor.title);
            if let Some(own) = &style.title {
                material.heading["lessonTitle"] = own.as_str().into();
                title.clone_from(own);
            }
            let positions = material.positions.len();
            let is_whole = material.is_whole;
            let without_script = tutor.without_script(style.hides_answers)?;
            let html = page::html(&title, &without_script, "lesson", material, style.hides_answers);
            Ok(Lesson { html, positions, is_whole })
        })?;
        self.subject.confirm(lesson)
    }

    pub(crate) fn with_grundy<T>(&mut self, grundy: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = std::mem::replace(&mut self.subject.shows_grundy, grundy);
        let result = work(self);
        self.subject.shows_grundy = earlier;
        result
    }

    /// Those that such a game has. One of them may still prove too large.
    fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Play, Part::Why, Part::Table, Part::Graph];
        parts.extend(self.subject.game.rules().side(self.start).map(|_| Part::Value));
        parts.extend(self.may_have_pattern().then_some(Part::Pattern));
        parts.extend([Part::Matches, Part::Exercises]);
        parts
    }

    pub(crate) fn material(&mut self, wanted: &[Part], extent: Extent) -> Result<Material> {
        let mut parts = BTreeMap::new();
        // Questions on cells are asked from the table.
        let needed = wanted.contains(&Part::Exercises).then_some(&Part::Table);
        for &part in wanted.iter().chain(needed).unique().filter(|&&part| part != Part::Play) {
            parts.insert(part, self.part(part, extent)?);
        }
        let start = self.start.number();
        let (positions, is_whole) = match wanted.contains(&Part::Play) {
            true => positions::playable(&mut self.subject, self.start)?,
            false => (BTreeMap::from([(start, self.part(Part::Play, extent)?)]), false),
        };
        Ok(Material { heading: self.heading(), start, is_whole, parts, positions })
    }

    /// For play, that is the position with the values of its moves.
    fn part(&mut self, part: Part, extent: Extent) -> Result<Json> {
        let start = self.start;
        let subject = &mut self.subject;
        match part {
            Part::Play => {
                node::Node::solved(subject, start).and_then(|it| subject.json(&it, COPIES))
            }
            Part::Why => self.why(extent.levels_of_proof),
            Part::Table => table::part(subject, start),
            Part::Graph => self.graph(),
            Part::Value => value::part(subject, start).and_then(|it| subject.json(&it, COPIES)),
            Part::Pattern => self.pattern().and_then(|it| self.subject.json(&it, COPIES)),
            Part::Matches => matches::part(subject, start, extent.positions_for_matches)
                .and_then(|it| subject.json(&it, COPIES)),
            Part::Exercises => exercises::part(subject, start, extent.questions),
        }
    }

    fn heading(&self) -> serde_json::Value {
        let rules = self.subject.game.rules();
        let has_owners = self.subject.game.player(self.start).is_some();
        let seats = match rules.side(self.start) {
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
            "isScored": rules.is_scored(),
            "isImpartial": rules.is_impartial(),
            "hasChance": rules.has_chance(),
            "parts": self.parts(),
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

/// For what the page can do without. Only the user's wish to stop, or broken rules, end the lesson.
fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    use Error::{BrokenLaw, Cancelled, Rules, TimeLimit};
    match result {
        Err(error @ (Cancelled { .. } | TimeLimit { .. } | Rules(_) | BrokenLaw(_))) => Err(error),
        result => Ok(result.ok()),
    }
}
