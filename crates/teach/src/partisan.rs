//! Why a partisan position has its value: how its parts add up, and which options count.

use std::cmp::Ordering;

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Options, Result, Side};
use optiplay_partisan::{Appraisal, OutcomeClass, Value};

use crate::explain::{MOVES, Paragraph};
use crate::subject::Subject;

/// The longest value that is written out.
pub(crate) const LONGEST: u64 = 200;
/// The most options of one side that are compared.
const OPTIONS: usize = 100;

/// A value, and the moves of one side that leave it.
struct Group {
    value: Value,
    moves: Vec<String>,
}

/// Nothing unless the game is partisan, and its value is quickly found. Without `is_thorough`, the
/// options of a sum are not gone through.
pub(crate) fn by_conway_values(
    subject: &mut Subject<'_>,
    at: Position,
    is_thorough: bool,
) -> Result<Vec<Paragraph>> {
    let Some(Appraisal { value, parts }) = appraise(subject, at)? else { return Ok(Vec::new()) };
    let mut paragraphs = Vec::new();
    if parts.len() > 1 {
        paragraphs.push(by_parts(&value, &parts));
    }
    if is_thorough || parts.len() <= 1 {
        paragraphs.extend(by_options(subject, at, &value)?);
    }
    let class = value.outcome_class();
    let relation = match class {
        OutcomeClass::Left => "above 0",
        OutcomeClass::Right => "below 0",
        OutcomeClass::Next => "neither above, below nor equal to 0",
        OutcomeClass::Previous => "equal to 0",
    };
    let conclusion =
        format!("The value is {}. That is {relation}, so {}.", written(&value), class.in_words());
    paragraphs.push(Paragraph::of(conclusion));
    Ok(paragraphs)
}

pub(crate) fn appraise(subject: &mut Subject<'_>, at: Position) -> Result<Option<Appraisal>> {
    let found = match subject.game.appraise(at, true) {
        // Its outcome stands, though it has no value.
        Err(optiplay_core::Error::Cycle { .. }) => None,
        found => found?,
    };
    Ok(found.and_then(|it| it.downcast_ref().cloned()))
}

pub(crate) fn written(value: &Value) -> String {
    if value.text_length() > LONGEST { "too long to show".into() } else { value.to_string() }
}

fn by_parts(value: &Value, parts: &[(String, Value)]) -> Paragraph {
    let shown = &parts[..parts.len().min(MOVES)];
    let case =
        |(name, value): &(String, Value)| format!("The value of {name} is {}.", written(value));
    let more =
        (parts.len() > MOVES).then(|| format!("And so on, for {} parts in all.", parts.len()));
    let values = shown.iter().map(|(_, value)| value);
    let closing = match values.clone().chain([value]).all(|it| it.text_length() <= LONGEST) {
        true => {
            let rest = if more.is_some() { " + ..." } else { "" };
            format!("So they add up to {}{rest} = {value}.", values.format(" + "))
        }
        false => String::new(),
    };
    Paragraph {
        opening: "The position is a sum, and its value is the sum of its parts' values:".into(),
        cases: shown.iter().map(case).chain(more).collect(),
        closing,
        ..Paragraph::default()
    }
}

fn by_options(subject: &mut Subject<'_>, at: Position, value: &Value) -> Result<Option<Paragraph>> {
    let mut cases = Vec::new();
    for side in Side::BOTH {
        let Some(groups) = groups(subject, at, side)?.filter(|_| value.text_length() <= LONGEST)
        else {
            return Ok(None);
        };
        for group in groups.iter().take(MOVES) {
            let fate = fate(group, &groups, value, side, subject.game.options())?;
            let more = if group.moves.len() > 4 { ", ..." } else { "" };
            let names = group.moves.iter().take(4).join(", ");
            cases.push(format!("{side} can move to {}, by {names}{more}. {fate}.", group.value));
        }
        match groups.len() {
            0 => cases.push(format!("{side} has no move.")),
            1..=MOVES => {}
            count => cases.push(format!("And so on, for {side}'s {count} different options.")),
        }
    }
    let [left, right] = Side::BOTH.map(|side| {
        let options = value.options(side).take(MOVES + 1).enumerate();
        options
            .map(|(place, it)| if place < MOVES { it.to_string() } else { "...".into() })
            .join(",")
    });
    let form = format!("{{{left}|{right}}}");
    let name = if form == value.to_string() {
        String::new()
    } else {
        format!(", which is called {value}")
    };
    Ok(Some(Paragraph {
        opening: "A value lists what Left can move to, and then what Right can. Larger is better for Left:".into(),
        cases,
        closing: format!("What remains is {form}{name}."),
        ..Paragraph::default()
    }))
}

/// `None` if they are too many or too long to show.
fn groups(subject: &mut Subject<'_>, at: Position, side: Side) -> Result<Option<Vec<Group>>> {
    let Some(at) = subject.game.rules_mut().with_side(at, side)? else { return Ok(None) };
    let study = subject.study(at)?;
    if !study.complete || study.choices.len() > OPTIONS {
        return Ok(None);
    }
    let mut groups = Vec::<Group>::new();
    for choice in &study.choices {
        let value = appraise(subject, choice.step.to)?.map(|it| it.value);
        let Some(value) = value.filter(|it| it.text_length() <= LONGEST) else { return Ok(None) };
        match groups.iter_mut().find(|group| group.value == value) {
            Some(group) => group.moves.push(choice.name.clone()),
            None => groups.push(Group { value, moves: vec![choice.name.clone()] }),
        }
    }
    Ok(Some(groups))
}

/// What becomes of an option in the canonical form of `whole`.
fn fate(
    option: &Group,
    all: &[Group],
    whole: &Value,
    side: Side,
    limits: &Options,
) -> Result<String> {
    let worse = if side == Side::Left { Ordering::Less } else { Ordering::Greater };
    for other in all {
        if option.value.compare(&other.value, limits)? == Some(worse) {
            return Ok(format!("That is dominated, as {} is better for {side}", other.value));
        }
    }
    let opponent = side.opponent();
    for answer in option.value.options(opponent).take(OPTIONS) {
        if answer.compare(whole, limits)?.is_some_and(|order| order != worse.reverse()) {
            let next = answer.options(side).take(MOVES).join(" and ");
            let instead = match next.is_empty() {
                true => format!("{side} has no move from there, so the option goes"),
                false => format!("{side}'s options from there take its place: {next}"),
            };
            return Ok(format!(
                "That is reversible, as {opponent}'s answer {answer} is no better for {side} than this position. {instead}"
            ));
        }
    }
    Ok(match whole.options(side).take(OPTIONS).contains(&option.value) {
        true => "That stays".into(),
        false => "That is dominated by an option which replaces a reversible one".into(),
    })
}
