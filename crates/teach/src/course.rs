//! A course, as data over the parts that lessons have. No part of the stable API.
//!
//! This crate names no game, so the chapters themselves stand beside the list of built-in games.
//! In their text, `{name}` is a fact about the position at hand.
#![allow(missing_docs, missing_debug_implementations)]

use optiplay_core::{Error, Method, Outcome, Result};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::Tutor;
use crate::lesson::Extent;
pub use crate::lesson::Part;
use crate::lesson::effort::Effort;
use crate::partisan::appraise;

pub struct Course {
    pub title: &'static str,
    /// The lines that stay in view.
    pub recurrence: &'static str,
    pub chapters: &'static [Chapter],
    /// What is said before the first step, and after the last.
    pub welcome: &'static str,
    pub farewell: &'static str,
}

pub struct Chapter {
    pub title: &'static str,
    pub change: Change,
    /// The rules in Python, and a question about the position of the first step. Lines with a
    /// comment are marked.
    pub python: &'static str,
    pub steps: &'static [Step],
}

/// The one thing in the recurrence that a chapter changes.
#[derive(Serialize)]
pub struct Change {
    pub old: &'static str,
    pub new: &'static str,
    pub why: &'static str,
    /// Other pieces, and what stands for them in this game. They are not marked.
    pub also: &'static [[&'static str; 2]],
}

pub struct Step {
    pub title: &'static str,
    pub topic: Topic,
    pub parts: &'static [Part],
    /// Paragraphs that say what to do. A word between stars is a new term.
    pub task: &'static str,
    /// What the student should find or, for exercises, a hint. It is shown on request.
    pub finding: &'static str,
}

/// A position, as it would be typed.
#[derive(Clone, Copy)]
pub struct Topic {
    pub game: &'static str,
    pub position: &'static str,
    /// The text of the file that the game names.
    pub file: Option<&'static str>,
    pub solver: Option<Method>,
    pub shows_grundy: bool,
}

impl Topic {
    pub const fn new(game: &'static str, position: &'static str) -> Self {
        Self { game, position, file: None, solver: None, shows_grundy: false }
    }
}

/// A step, with what the engine has found.
#[derive(Serialize)]
pub struct SolvedStep {
    title: &'static str,
    parts: &'static [Part],
    task: String,
    finding: String,
    lesson: Box<RawValue>,
    /// The game and the position, if the explorer can open them.
    typed: Option<[&'static str; 2]>,
    /// The chapter's rules, with the value of this position.
    #[serde(skip)]
    python: String,
}

/// The course as a page. `steps` has those of each chapter.
pub fn page(course: &Course, steps: &[Vec<SolvedStep>], has_explorer: bool) -> String {
    #[derive(Serialize)]
    struct SolvedChapter<'a> {
        title: &'a str,
        change: &'a Change,
        python: &'a str,
        steps: &'a [SolvedStep],
    }

    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Data<'a> {
        title: &'a str,
        recurrence: &'a str,
        welcome: &'a str,
        farewell: &'a str,
        chapters: Vec<SolvedChapter<'a>>,
        has_explorer: bool,
    }

    let Course { title, recurrence, chapters, welcome, farewell } = *course;
    let chapters = chapters.iter().zip(steps).map(|(Chapter { title, change, .. }, steps)| {
        SolvedChapter { title, change, python: &steps[0].python, steps }
    });
    let data =
        Data { title, recurrence, welcome, farewell, chapters: chapters.collect(), has_explorer };
    crate::page::html(title, "", "course", data, false)
}

impl Tutor<'_> {
    /// Solves a step, whose topic is this tutor's position.
    ///
    /// # Errors
    /// The engine's, and a name in braces that is no fact.
    #[doc(hidden)]
    pub fn solve_step(&mut self, chapter: &Chapter, step: &Step) -> Result<SolvedStep> {
        let Step { title, topic, parts, task, finding } = *step;
        let material =
            self.with_grundy(topic.shows_grundy, |tutor| tutor.material(parts, Extent::COURSE))?;
        Ok(SolvedStep {
            title,
            parts,
            task: self.fill_in(task)?,
            finding: self.fill_in(finding)?,
            lesson: self.subject.json(&material, 1)?,
            typed: topic.file.is_none().then_some([topic.game, topic.position]),
            python: format!("{}  # {}", chapter.python, self.fact("value")?),
        })
    }

    /// Braces round anything but one word, as in `{0|1}`, are text.
    fn fill_in(&mut self, text: &str) -> Result<String> {
        let mut filled = String::new();
        for piece in text.split_inclusive('}') {
            match piece.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
                Some((before, name)) if name.chars().all(|c| c.is_ascii_lowercase()) => {
                    filled += before;
                    filled += &self.fact(name)?;
                }
                _ => filled += piece,
            }
        }
        Ok(filled)
    }

    fn fact(&mut self, name: &str) -> Result<String> {
        let (subject, start) = (&mut self.subject, self.start);
        let study = subject.study(start)?;
        let verdict = study.verdict;
        let fact = match name {
            // As Python's `value` gives it.
            "value" => Some(match (appraise(subject, start)?, verdict.expectation()) {
                (Some(appraisal), _) => appraisal.value.to_string(),
                (_, Some(expectation)) => format!("{expectation:.4}"),
                _ => {
                    let sign = verdict.outcome() as i64 - Outcome::Draw as i64;
                    verdict.score().unwrap_or(sign).to_string()
                }
            }),
            "result" => Some(subject.result(verdict)),
            "best" => study.best().map(|best| best.name.clone()),
            "grundy" => verdict.grundy().map(|grundy| grundy.to_string()),
            "calls" => Effort::of(subject, start, None)?.and_then(|effort| effort.plain),
            "positions" => Effort::of(subject, start, None)?.map(|effort| effort.memo),
            _ => None,
        };
        fact.ok_or_else(|| Error::Unsupported(format!("this position has no fact {name:?}")))
    }
}
