//! A position that is a sum: the mex of each part, their XOR, and the move that makes it 0.

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Outcome, Result};
use serde::Serialize;

use crate::explain::{MOVES, Paragraph};
use crate::subject::{Study, Subject};
use crate::words::runs;

/// The sum as the page writes it in binary columns. The values are strings, as they may pass 2^53.
#[derive(Serialize)]
pub(crate) struct NimSum {
    /// The name and the Grundy value of each part.
    parts: Vec<(String, String)>,
    /// A winning move that lowers the value of one part, and which part that is.
    winning: Option<(String, usize)>,
}

pub(crate) fn by_grundy_values(
    subject: &mut Subject<'_>,
    id: Position,
) -> Result<Option<Paragraph>> {
    let parts = subject.game.parts(id)?;
    let study = subject.study(id)?;
    let Some(total) = study.verdict.grundy().filter(|_| parts.len() > 1 && subject.shows_grundy)
    else {
        return Ok(None);
    };
    let mut cases = Vec::new();
    let mut values = Vec::new();
    for (at, &part) in parts.iter().enumerate() {
        let Some(value) = subject.game.verdict(part)?.grundy() else { return Ok(None) };
        values.push(value);
        if at >= MOVES {
            continue;
        }
        let study = subject.study(part)?;
        let name = subject.name(part);
        let options: Option<Vec<u64>> =
            study.choices.iter().map(|choice| choice.after.grundy()).collect();
        cases.push(match options.filter(|_| study.complete) {
            Some(options) => format!("Part {name} has value mex {{{}}} = {value}.", runs(options)),
            None => format!("Part {name} has value {value}; its moves are too many to list."),
        });
    }
    if parts.len() > MOVES {
        cases.push(format!("And so on, for {} parts in all.", parts.len()));
    }

    let sum = values.iter().take(MOVES).join(" XOR ")
        + if values.len() > MOVES { " XOR ..." } else { "" };
    let meaning = match study.best().filter(|_| total != 0) {
        Some(best) => {
            format!("That is not 0, so the position is won: move {} makes it 0.", best.name)
        }
        None => {
            "A total of 0 is lost: every move changes one part's value, and so the total.".into()
        }
    };
    let opening = "The position is a sum. Each part's Grundy value is the mex of its moves' values, the least number not among them:";
    let nim_sum = match parts.len() {
        ..=MOVES => Some(NimSum {
            winning: lowering_move(subject, &study, &parts, &values)?,
            parts: parts
                .iter()
                .zip(values)
                .map(|(&at, it)| (subject.name(at), it.to_string()))
                .collect(),
        }),
        _ => None,
    };
    Ok(Some(Paragraph {
        opening: opening.into(),
        cases,
        cases_about: parts.into_iter().take(MOVES).map(|part| subject.seated(part)).collect(),
        closing: format!("Together: {sum} = {total}. {meaning}"),
        nim_sum,
        ..Paragraph::default()
    }))
}

fn lowering_move(
    subject: &mut Subject<'_>,
    study: &Study,
    parts: &[Position],
    values: &[u64],
) -> Result<Option<(String, usize)>> {
    let total = values.iter().fold(0, |total, value| total ^ value);
    for choice in study.choices.iter().filter(|it| it.verdict.outcome() == Outcome::Win) {
        let mut after = subject.game.parts(choice.step.to)?;
        let is_gone = |part: &Position| {
            after.iter().position(|other| other == part).map(|at| after.remove(at)).is_none()
        };
        if let Ok(part) = parts.iter().positions(is_gone).exactly_one()
            && values[part] ^ total < values[part]
        {
            return Ok(Some((choice.name.clone(), part)));
        }
    }
    Ok(None)
}
