//! `explain`, `graph`, `lesson` and `play`.

use std::io::{BufRead, Write};

use optiplay_core::Seat;
use optiplay_teach::{Lesson, LessonStyle, Tutor};

use crate::open::{OpenGame, Purpose};
use crate::records::Document;
use crate::refusal::Result;
use crate::request::Request;

#[derive(Clone, Copy)]
pub enum GraphFormat {
    Dot,
    Svg,
}

/// What an impartial game is taught by.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Outcomes,
    Grundy,
}

pub struct LessonRequest<'a> {
    pub title: Option<&'a str>,
    pub hide_answers: bool,
    /// By default, Grundy values where the game has them.
    pub values: Option<Values>,
}

impl OpenGame {
    /// Has `work` ask a tutor for the request's position. It may run twice.
    pub fn teach<T>(
        &mut self,
        request: &Request<'_>,
        mut work: impl FnMut(&mut Tutor<'_>) -> optiplay_core::Result<T>,
    ) -> Result<T> {
        self.ask(request, Purpose::default(), |asking| {
            let start = asking.start()?;
            Ok(work(&mut asking.tutor(start))?)
        })
    }

    pub fn explain(&mut self, request: &Request<'_>, depth: usize) -> Result<Document> {
        self.teach(request, |tutor| tutor.explain(depth).map(Document::Explanation))
    }

    pub fn graph(
        &mut self,
        request: &Request<'_>,
        depth: Option<usize>,
        format: GraphFormat,
    ) -> Result<Document> {
        self.teach(request, |tutor| match format {
            GraphFormat::Dot => tutor.dot(depth).map(Document::Dot),
            GraphFormat::Svg => tutor.svg(depth).map(Document::Svg),
        })
    }

    pub fn lesson(&mut self, request: &Request<'_>, wanted: &LessonRequest<'_>) -> Result<Lesson> {
        let style = LessonStyle::default()
            .with_hidden_answers(wanted.hide_answers)
            .with_grundy(wanted.values != Some(Values::Outcomes));
        let title = wanted.title.filter(|title| !title.trim().is_empty());
        let style = title.into_iter().fold(style, LessonStyle::with_title);
        self.ask(request, Purpose::default(), |asking| {
            let start = asking.start()?;
            if wanted.values == Some(Values::Grundy) {
                asking.hold_to_grundy()?;
            }
            Ok(asking.tutor(start).lesson(&style)?)
        })
    }

    /// A conversation has no record: the tutor speaks as the game goes on.
    pub fn play(
        &mut self,
        request: &Request<'_>,
        side: Seat,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<()> {
        let played = self.ask(request, Purpose::default(), |asking| {
            let start = asking.start()?;
            let played = asking.tutor(start).play(side, input, output);
            // A game that has begun must not begin again, so its refusal passes as an answer.
            Ok(played.map_err(|error| asking.advise_on_cycles(error.into())))
        })?;
        played.map_err(|refusal| request.setup.allowance.advise(refusal))
    }
}
