//! The hints for reading a pasted position. The page offers each as a button.

use optiplay_questions::{Hint, Hints, Refusal, Result};
use serde::Serialize;

/// A button that settles a refusal.
#[derive(Debug, Serialize)]
pub(crate) struct Remedy {
    label: String,
    /// Each as `name` or `name=value`.
    hints: Vec<String>,
}

type Switch = (&'static str, &'static str, fn(&mut Hints) -> &mut bool);

const SWITCHES: [Switch; 7] = [
    ("counted", "Read the first number as a count", |it| &mut it.counted),
    ("uncounted", "Read every number as data", |it| &mut it.uncounted),
    ("totals", "Leave out the total", |it| &mut it.totals),
    ("index", "Leave out the row numbers", |it| &mut it.index),
    ("no_thousands", "Read no mark as one of thousands", |it| &mut it.no_thousands),
    ("padded", "Leave out the empty cells at the end", |it| &mut it.padded),
    ("comments", "Leave out the comments", |it| &mut it.comments),
];

/// `None` if the page cannot give one of them.
pub(crate) fn remedy(hints: &[Hint]) -> Option<Remedy> {
    let offer = |hint: &Hint| match hint {
        Hint::On(name) => {
            let (_, label, _) = SWITCHES.iter().find(|switch| switch.0 == *name)?;
            Some((String::from(*label), String::from(*name)))
        }
        Hint::Number("skip_lines", lines) => {
            let label = match lines {
                0 => "Leave out no line".into(),
                1 => "Leave out the first line".into(),
                _ => format!("Leave out the first {lines} lines"),
            };
            Some((label, format!("skip_lines={lines}")))
        }
        Hint::Text("column", names) if names != "NAME" => {
            Some((format!("Read only {names}"), format!("column={names}")))
        }
        _ => None,
    };
    let (labels, hints): (Vec<_>, _) = hints.iter().map(offer).collect::<Option<_>>()?;
    Some(Remedy { label: labels.join(". "), hints })
}

pub(crate) fn apply(mut hints: Hints, given: &[String]) -> Result<Hints> {
    for hint in given {
        let switch = SWITCHES.iter().find(|switch| switch.0 == hint);
        match (switch, hint.split_once('=')) {
            (Some((.., field)), _) => *field(&mut hints) = true,
            (_, Some(("column", names))) => hints.column = Some(names.into()),
            (_, Some(("skip_lines", lines))) if let Ok(lines) = lines.parse() => {
                hints.skip_lines = Some(lines);
            }
            _ => {
                return Err(Refusal::input(format!(
                    "the link asks for {hint:?}, which is no hint"
                )));
            }
        }
    }
    Ok(hints)
}
