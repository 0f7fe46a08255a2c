//! Conway's value of a partisan position, beside those of its options, and its thermograph.

use optiplay_core::erased::Position;
use optiplay_core::{Result, Side};
use optiplay_partisan::Appraisal;
use serde::Serialize;

use super::node::View;
use crate::explain::MOVES;
use crate::partisan::{LONGEST, appraise, written};
use crate::subject::Subject;

#[derive(Serialize)]
pub(super) struct Appraised {
    view: View,
    value: String,
    /// Who wins, in words.
    class: &'static str,
    /// The name and the value of each, in a sum.
    parts: Vec<(String, String)>,
    /// Left's and Right's.
    options: [Options; 2],
    mean: String,
    temperature: String,
    stops: [String; 2],
    /// As SVG.
    thermograph: String,
}

#[derive(Serialize)]
struct Options {
    /// The first positions that a side can move to, each with its value.
    shown: Vec<(View, String)>,
    more: bool,
}

/// `None` unless the game is partisan, and its value is short and quickly found.
pub(super) fn part(subject: &mut Subject<'_>, at: Position) -> Result<Option<Appraised>> {
    let found = appraise(subject, at)?.filter(|it| it.value.text_length() <= 10 * LONGEST);
    let Some(Appraisal { value, parts }) = found else { return Ok(None) };
    let thermograph = value.thermograph();
    let parts = parts.into_iter().take(MOVES).map(|(name, value)| (name, written(&value)));
    Ok(Some(Appraised {
        view: View::unseated(subject, at)?,
        value: value.to_string(),
        class: value.outcome_class().in_words(),
        parts: parts.collect(),
        options: [options(subject, at, Side::Left)?, options(subject, at, Side::Right)?],
        mean: thermograph.mean().to_string(),
        temperature: thermograph.temperature().to_string(),
        stops: thermograph.stops().map(|stop| stop.to_string()),
        thermograph: thermograph.to_svg(),
    }))
}

fn options(subject: &mut Subject<'_>, at: Position, side: Side) -> Result<Options> {
    let at = subject.game.rules_mut().with_side(at, side)?.unwrap_or(at);
    let steps = subject.game.steps(at, MOVES + 1)?;
    let mut shown = Vec::new();
    for step in steps.iter().take(MOVES) {
        let value = appraise(subject, step.to)?.map_or_else(|| "?".into(), |it| written(&it.value));
        shown.push((View::unseated(subject, step.to)?, value));
    }
    Ok(Options { shown, more: steps.len() > MOVES })
}
