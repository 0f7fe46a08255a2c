//! What the explorer's page asks of a tutor.

use optiplay_core::erased::AnyStep;
use optiplay_core::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::node::{Move, Node, move_with_key};
use super::{COPIES, Extent, LessonStyle, Part};
use crate::Tutor;
use crate::subject::Json;

/// A question about the position that some moves lead to.
#[derive(Clone, Debug, Deserialize)]
pub struct Query {
    moves: Vec<String>,
    /// Whether an impartial game is told as won and lost, and not by its Grundy values.
    #[serde(default)]
    outcomes: bool,
    #[serde(flatten)]
    want: Want,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "want", rename_all = "lowercase")]
enum Want {
    /// The positions on the way, unsolved, but for the first `known`.
    Line {
        known: usize,
    },
    Part {
        part: Part,
    },
    Lesson {
        hidden: bool,
    },
}

impl Query {
    /// The answer as JSON. The tutor is left at the position asked about.
    ///
    /// # Errors
    /// The engine's, and a move that is not legal.
    pub fn answer(&self, tutor: &mut Tutor<'_>) -> Result<String> {
        let known = if let Want::Line { known } = self.want { known } else { usize::MAX };
        let mut line = Line { heading: tutor.heading(), plies: Vec::new() };
        if known == 0 {
            let node = Node::unsolved(&mut tutor.subject, tutor.start)?;
            line.plies.push(tutor.subject.json(&Ply { played: None, node }, COPIES)?);
        }
        for (key, number) in self.moves.iter().zip(1..) {
            let from = tutor.start;
            let Some((name, step)) = move_with_key(&mut tutor.subject, from, key)? else {
                let position = tutor.subject.name(from);
                let why = format!("move {number}, {key:?}, is not legal at {position}");
                return Err(Error::Unsupported(why));
            };
            tutor.advance(step);
            if number >= known {
                let played = Some(Move::unsolved(&tutor.subject, from, name, step)?);
                let node = Node::unsolved(&mut tutor.subject, step.to)?;
                line.plies.push(tutor.subject.json(&Ply { played, node }, COPIES)?);
            }
        }

        let answer = match self.want {
            Want::Line { .. } => tutor.subject.json(&line, 0),
            Want::Part { part } => {
                tutor.with_grundy(!self.outcomes, |it| it.part(part, Extent::EXPLORER))
            }
            Want::Lesson { hidden } => {
                let style = LessonStyle::default().with_hidden_answers(hidden);
                let lesson = tutor.lesson(&style.with_grundy(!self.outcomes))?;
                tutor.subject.json(&json!({"html": lesson.html, "isWhole": lesson.is_whole}), 1)
            }
        };
        answer.map(|json| Box::<str>::from(json).into())
    }
}

#[derive(Serialize)]
struct Line {
    heading: Value,
    plies: Vec<Json>,
}

#[derive(Serialize)]
struct Ply {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    played: Option<Move>,
    node: Node,
}

impl Tutor<'_> {
    fn advance(&mut self, step: AnyStep) {
        let seat = self.subject.seat(self.start) ^ usize::from(!step.again);
        self.points[0] += step.points();
        if !step.again {
            self.points.reverse();
        }
        self.start = step.to;
        self.subject.begin_at(step.to, seat);
    }
}
