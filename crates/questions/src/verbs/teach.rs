//! `explain`, `graph`, `lesson` and `play`.

use std::io::{BufRead, Write};
use std::path::Path;

use optiplay_teach::Tutor;

use crate::args::{Picture, Side};
use crate::failure::{Failure, Result};
use crate::records::Document;
use crate::request::{Opened, Request};
use crate::terminal;

fn with_tutor<T>(request: &Request<'_>, work: impl FnOnce(Tutor<'_>) -> Result<T>) -> Result<T> {
    request.open(request.position, |Opened { mut game, source, .. }| {
        let start = request.start(&mut game, source)?;
        work(Tutor::for_position(game, start.position).with_points(start.banked))
    })
}

pub(crate) fn explain(request: &Request<'_>, depth: u32) -> Result<Document> {
    with_tutor(request, |mut tutor| Ok(Document::Explanation(tutor.explain(depth as usize)?)))
}

pub(crate) fn graph(
    request: &Request<'_>,
    depth: Option<usize>,
    format: Option<Picture>,
) -> Result<Document> {
    with_tutor(request, |mut tutor| {
        Ok(match picture(format, request.common().output.as_deref())? {
            Picture::Dot => Document::Dot(tutor.dot(depth)?),
            Picture::Svg => Document::Svg(tutor.svg(depth)?),
        })
    })
}

pub(crate) fn lesson(request: &Request<'_>, hide_answers: bool) -> Result<Document> {
    let lesson = with_tutor(request, |mut tutor| Ok(tutor.lesson(hide_answers)?))?;
    if !lesson.is_whole {
        request.limits.bar.clear();
        terminal::warn(&format!(
            "the lesson holds only part of this game, {} positions, so play can reach its edge; \
             `{} explore` with the same game and position plays all of it",
            lesson.positions, request.program
        ));
    }
    Ok(Document::Html(lesson.html))
}

/// A conversation has no record: the tutor speaks as the game goes on.
pub(crate) fn play(
    request: &Request<'_>,
    side: Side,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<()> {
    if request.common().json || request.common().output.is_some() {
        return Err(Failure::input("play is a conversation, so it takes neither --json nor -o"));
    }
    let side = match side {
        Side::First => optiplay_teach::Side::First,
        Side::Second => optiplay_teach::Side::Second,
    };
    with_tutor(request, |mut tutor| Ok(tutor.play(side, input, output)?))
}

fn picture(format: Option<Picture>, path: Option<&Path>) -> Result<Picture> {
    let ending =
        path.and_then(Path::extension).map(|ending| ending.to_string_lossy().to_lowercase());
    match (format, ending.as_deref()) {
        (Some(format), _) => Ok(format),
        (None, Some("svg")) => Ok(Picture::Svg),
        (None, Some("dot" | "gv") | None) => Ok(Picture::Dot),
        (None, Some(other)) => Err(Failure::input(format!(
            "graph writes .svg or .dot, not .{other}; rename the file, or give --format"
        ))),
    }
}
