//! The value of a position in a game of chance, in words.

use optiplay_core::Expectation;
use optiplay_core::erased::AnyStep;

use crate::explain::{MOVES, Paragraph};
use crate::subject::{Choice, Study, Subject};

pub(crate) fn measure(value: Expectation) -> &'static str {
    match (value.is_margin(), value.may_draw()) {
        (true, _) => "expected lead",
        (_, true) => "expected share of a win",
        _ => "chance to win",
    }
}

/// The value of a position from those of its first moves.
pub(crate) fn by_moves(
    subject: &Subject<'_>,
    name: &str,
    study: &Study,
    value: Expectation,
) -> Paragraph {
    let what = measure(value);
    let mut cases: Vec<String> = study.some(MOVES).map(|choice| case(subject, choice)).collect();
    let is_cut = study.choices.len() > MOVES || !study.complete;
    let (opening, rest, closing) = match study.best() {
        Some(best) => (
            format!("At {name}, the player takes the move with the largest {what}:"),
            "The other moves do no better.",
            format!("So at {name} the {what} is {value}, with move {}.", best.name),
        ),
        None => (
            format!("At {name}, luck decides, so the {what} is the mean of what may happen:"),
            "And so on, for the other results.",
            format!("So at {name} the {what} is {value}."),
        ),
    };
    cases.extend(is_cut.then(|| rest.into()));
    let cases_about = study.some(MOVES).map(|choice| choice.step.to).collect();
    Paragraph { cases_about, opening, cases, closing, ..Paragraph::default() }
}

pub(crate) fn case(subject: &Subject<'_>, choice: &Choice) -> String {
    let Choice { name, step: AnyStep { gain, again, .. }, .. } = choice;
    let (after, worth) = choice
        .after
        .expectation()
        .zip(choice.verdict.expectation())
        .expect("it is a game of chance");
    let what = match choice.odds {
        Some(odds) => format!("With a chance of {odds}, {name}"),
        None => format!("Move {name}"),
    };
    let gains = if *gain == 0 { String::new() } else { format!(" gains {gain} and") };
    let term = if after.low() < 0.0 && after.value() != 0.0 {
        format!("({after})")
    } else {
        after.to_string()
    };
    let sum = match (again, after.is_margin()) {
        (true, _) if *gain == 0 => "the same player".to_owned(),
        (true, _) => format!("the same player: {gain} + {term} = {worth}"),
        (false, true) => format!("the opponent: {gain} - {term} = {worth}"),
        (false, false) => format!("the opponent: 1 - {term} = {worth}"),
    };
    format!("{what}{gains} leaves {}, worth {after} to {sum}.", subject.name(choice.step.to))
}
