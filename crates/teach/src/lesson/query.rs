//! What the explorer's page asks of a tutor.

use optiplay_core::erased::AnyStep;
use optiplay_core::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::exercises::Exercises;
use super::node::{Move, Node, move_with_key};
use super::table::Tabulation;
use crate::Tutor;

/// A question about the position that some moves lead to.
#[derive(Clone, Debug, Deserialize)]
pub struct Query {
    moves: Vec<String>,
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
    Value,
    Why,
    Table,
    Graph,
    Exercises,
    Lesson {
        hidden: bool,
    },
}

impl Query {
    /// The answer as JSON. The tutor is left at the position asked about.
    ///
    /// # Errors
    /// The engine's, and a move that is not legal.
    pub fn answer(&self, tutor: &mut Tutor<'_>) -> Result<Value> {
        let known = if let Want::Line { known } = self.want { known } else { usize::MAX };
        let (heading, mut plies) = (tutor.heading(), Vec::new());
        if known == 0 {
            plies.push(json!({"node": Node::unsolved(&mut tutor.subject, tutor.start)?}));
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
                let played = Move::unsolved(&tutor.subject, from, name, step)?;
                let node = Node::unsolved(&mut tutor.subject, step.to)?;
                plies.push(json!({"move": played, "node": node}));
            }
        }

        let (subject, at) = (&mut tutor.subject, tutor.start);
        let answer = match self.want {
            Want::Line { .. } => json!({"heading": heading, "plies": plies}),
            Want::Value => json!(Node::solved(subject, at)?),
            Want::Why => json!(tutor.why()?),
            Want::Table => json!(Tabulation::of(subject, at)?),
            Want::Graph => json!(tutor.graph()?),
            Want::Exercises => json!(Exercises::of(subject, at)?),
            Want::Lesson { hidden } => {
                let lesson = tutor.lesson_with(hidden)?;
                json!({"html": lesson.html, "isWhole": lesson.is_whole})
            }
        };
        tutor.subject.confirm(answer)
    }
}

impl Tutor<'_> {
    fn advance(&mut self, step: AnyStep) {
        let seat = self.subject.seat(self.start) ^ usize::from(!step.again);
        self.points[0] += i128::from(step.gain);
        if !step.again {
            self.points.reverse();
        }
        self.start = step.to;
        self.subject.begin_at(step.to, seat);
    }
}
