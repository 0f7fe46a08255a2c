//! One move of a proof, in a sentence: what it leaves, and what that makes it worth.

use optiplay_core::Outcome;

use crate::chance;
use crate::effect::gloss;
use crate::max_min::Turn;
use crate::subject::{Choice, Subject};
use crate::words::{adjective, symbol};

/// A move in the middle of a sentence: "move left", "the move to 6".
pub(crate) fn called(subject: &Subject<'_>, choice: &Choice) -> String {
    format!("{} {}", if subject.is_unnamed(choice) { "the move to" } else { "move" }, choice.name)
}

/// How a case begins: "Move left gains 5 and leaves [. 3 4]". `gains` is empty, or ends in "and".
pub(crate) fn leaves(subject: &Subject<'_>, choice: &Choice, gains: &str) -> String {
    let next = subject.name(choice.step.to);
    if subject.is_unnamed(choice) {
        return format!("One move{gains} leads to {next}");
    }
    let gloss = gloss(subject, choice).map(|it| format!(" ({it})")).unwrap_or_default();
    format!("Move {}{gloss}{gains} leaves {next}", choice.name)
}

/// One case of a proof. `reply` is how the position after the move is won, if that is to be shown.
pub(crate) fn case(
    subject: &Subject<'_>,
    turn: Option<Turn>,
    choice: &Choice,
    reply: Option<&Choice>,
) -> String {
    match choice.verdict.score() {
        _ if let Some(turn) = turn => turn.case(subject, choice),
        _ if choice.verdict.expectation().is_some() => chance::case(subject, choice),
        _ if subject.objective().is_alone() => lone_case(subject, choice),
        Some(_) => score_case(subject, choice),
        None => outcome_case(subject, choice, reply),
    }
}

fn lone_case(subject: &Subject<'_>, choice: &Choice) -> String {
    let gain = choice.step.gain;
    let Some((after, total)) = choice.after.score().zip(choice.verdict.score()) else {
        let leaves = leaves(subject, choice, "");
        return match choice.after.is_cost() {
            true => format!("{leaves}, from which no end can be reached."),
            false => format!("{leaves}, which is {}.", adjective(choice.after.outcome())),
        };
    };
    let (gains, is) =
        if choice.after.is_cost() { ("costs", "which costs") } else { ("gains", "worth") };
    let term = if after < 0 { format!("({after})") } else { after.to_string() };
    let leaves = leaves(subject, choice, &format!(" {gains} {gain} and"));
    format!("{leaves}, {is} {after}: {gain} + {term} = {total}.")
}

fn score_case(subject: &Subject<'_>, choice: &Choice) -> String {
    let gain = choice.step.gain;
    let leaves = leaves(subject, choice, &format!(" gains {gain} and"));
    let after = choice.after.score().unwrap_or(0);
    let worth = symbol(choice.verdict);
    let term = if after < 0 { format!("({after})") } else { after.to_string() };
    let (player, sign) = if choice.step.again { ("same player", '+') } else { ("opponent", '-') };
    format!("{leaves}, worth {after} to the {player}: {gain} {sign} {term} = {worth}.")
}

fn outcome_case(subject: &Subject<'_>, choice: &Choice, reply: Option<&Choice>) -> String {
    let leaves = leaves(subject, choice, "");
    let player =
        if choice.step.again { "the same player, who moves again" } else { "the opponent" };
    match (choice.after.outcome(), reply) {
        (Outcome::Win, Some(reply)) => {
            let last = subject.name(reply.step.to);
            // A full stop would pass for one more empty square.
            let stop = if last.ends_with('.') { "" } else { "." };
            let how = match subject.is_unnamed(reply) {
                true => format!("the move to {last}"),
                false => format!("the reply {}, which leaves {last}", reply.name),
            };
            format!("{leaves}, won by {player} with {how}{stop}")
        }
        (Outcome::Win, None) => format!("{leaves}, won by {player}."),
        (Outcome::Loss, _) => format!("{leaves}, lost for {player}."),
        (Outcome::Draw, _) => format!("{leaves}, which is drawn."),
    }
}
