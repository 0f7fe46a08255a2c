//! `explain`, `graph`, `lesson` and `play`.

use std::io::Write;
use std::path::Path;

use optiplay_core::{Engine, Notation};
use optiplay_teach::{Tutor, wrap};
use serde_json::json;

use crate::args::{GameVerb, Picture, Side};
use crate::failure::{Failure, Result};
use crate::request::{Out, Request};
use crate::terminal;

pub(super) fn tutor<'g, G: Notation>(
    request: &Request<'_>,
    engine: Engine<'g, G>,
    start: G::State,
) -> Tutor<'g> {
    let misere = if request.common().misere {
        " In this misère form every end is reversed: whoever would lose, wins."
    } else {
        ""
    };
    Tutor::new(engine, start)
        .with_description(&request.title, format!("{}{misere}", G::ABOUT.rules()))
}

pub(super) fn run(request: &Request<'_>, mut tutor: Tutor<'_>, out: Out<'_, '_>) -> Result<()> {
    let common = request.common();
    let (field, text) = match *request.verb {
        GameVerb::Explain { depth, .. } if common.json => {
            ("explanation", tutor.explain(depth as usize)?)
        }
        GameVerb::Explain { depth, .. } => {
            ("explanation", wrap(&tutor.explain(depth as usize)?, terminal::width()))
        }
        GameVerb::Graph { depth, format, .. } => match picture(format, common.output.as_deref())? {
            Picture::Dot => ("dot", tutor.dot(depth)?),
            Picture::Svg => ("svg", tutor.svg(depth)?),
        },
        GameVerb::Play { .. } if common.json || common.output.is_some() => {
            return Err(Failure::input(
                "play is a conversation, so it takes neither --json nor -o",
            ));
        }
        GameVerb::Play { side, .. } => {
            let side = match side {
                Side::First => optiplay_teach::Side::First,
                Side::Second => optiplay_teach::Side::Second,
            };
            return Ok(tutor.play(side, &mut std::io::stdin().lock(), out)?);
        }
        _ => ("html", tutor.lesson()?),
    };
    if common.json {
        super::write_about_game(request, &json!({field: text}), out)
    } else {
        Ok(out.write_all(text.as_bytes())?)
    }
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
