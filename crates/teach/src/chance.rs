//! The value of a position in a game of chance, in words.

use itertools::Itertools;
use optiplay_core::{Expectation, Objective, Points};

use crate::cases::{called, leaves};
use crate::explain::{MOVES, Paragraph};
use crate::subject::{Choice, Study, Subject};

pub(crate) fn measure(objective: Objective, value: Expectation) -> &'static str {
    match (value.is_margin(), value.may_draw()) {
        _ if objective == Objective::Minimize => "expected cost",
        (true, _) if objective.is_alone() => "expected score",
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
    let what = measure(subject.objective(), value);
    let extreme = if study.verdict.is_cost() { "least" } else { "largest" };
    let mut cases: Vec<String> = study.some(MOVES).map(|choice| case(subject, choice)).collect();
    let is_cut = study.choices.len() > MOVES || !study.complete;
    let (opening, rest, closing) = match study.best() {
        Some(best) => (
            format!("At {name}, the player takes the move with the {extreme} {what}:"),
            "The other moves do no better.",
            format!("So at {name} the {what} is {value}, with {}.", called(subject, best)),
        ),
        None => (
            format!("At {name}, luck decides, so the {what} is the mean of what may happen:"),
            "And so on, for the other results.",
            match weighted_sum(study, 6) {
                Some(sum) => format!("So at {name} the {what} is {sum} = {value}."),
                None => format!("So at {name} the {what} is {value}."),
            },
        ),
    };
    cases.extend(is_cut.then(|| rest.into()));
    let cases_about = study.some(MOVES).map(|it| it.leads_to(subject.seat(it.from))).collect();
    Paragraph { cases_about, opening, cases, closing, ..Paragraph::default() }
}

/// The mean at a chance node, term by term, if it has few results.
pub(crate) fn weighted_sum(study: &Study, decimals: usize) -> Option<String> {
    const TERMS: usize = 6;
    let term = |choice: &Choice| {
        let worth = format!("{:.decimals$}", choice.verdict.expectation()?);
        let worth = if worth.starts_with('-') { format!("({worth})") } else { worth };
        Some(format!("{} × {worth}", choice.odds.as_ref()?))
    };
    let is_short = study.complete && (1..=TERMS).contains(&study.choices.len());
    let terms: Option<Vec<_>> = study.choices.iter().take(TERMS).map(term).collect();
    terms.filter(|_| is_short).map(|terms| terms.iter().join(" + "))
}

pub(crate) fn case(subject: &Subject<'_>, choice: &Choice) -> String {
    let name = &choice.name;
    let gain = choice.step.points();
    let (after, worth) = choice
        .after
        .expectation()
        .zip(choice.verdict.expectation())
        .expect("it is a game of chance");
    let verb = if choice.verdict.is_cost() { "costs" } else { "gains" };
    let gains = if gain == Points::ZERO { String::new() } else { format!(" {verb} {gain} and") };
    let term = if after.low() < 0.0 && after.value() != 0.0 {
        format!("({after})")
    } else {
        after.to_string()
    };
    let next = subject.name(choice.step.to);
    let leaves = match &choice.odds {
        Some(odds) if subject.is_unnamed(choice) => {
            format!("With a chance of {odds}, luck{gains} leads to {next}")
        }
        Some(odds) => format!("With a chance of {odds}, {name}{gains} leaves {next}"),
        None => leaves(subject, choice, &gains),
    };
    if subject.objective().is_alone() {
        let total =
            if gains.is_empty() { String::new() } else { format!(": {gain} + {term} = {worth}") };
        let is = if choice.verdict.is_cost() { "which costs" } else { "worth" };
        return format!("{leaves}, {is} {after}{total}.");
    }
    let sum = match (choice.step.again, after.is_margin()) {
        (true, _) if gains.is_empty() => "the same player".to_owned(),
        (true, _) => format!("the same player: {gain} + {term} = {worth}"),
        (false, true) => format!("the opponent: {gain} - {term} = {worth}"),
        (false, false) => format!("the opponent: 1 - {term} = {worth}"),
    };
    format!("{leaves}, worth {after} to {sum}.")
}
