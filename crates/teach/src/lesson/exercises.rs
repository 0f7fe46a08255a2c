//! Questions for a student, the easiest first. None is answered by an earlier one or by its reason.

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Expectation, Result, Side};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::COPIES;
use super::node::{Move, Node, View};
use super::table::{Step, tabulate};
use super::why::Argument;
use crate::explain::by_moves;
use crate::nim_sum::by_grundy_values;
use crate::partisan::{appraise, by_conway_values};
use crate::subject::{Choice, Json, Study, Subject};

/// The most moves among which one is to be found.
const MOVES: usize = 60;
/// With chance, nobody could judge a smaller difference.
const CLEAR: f64 = 0.03;
/// How many values there are to choose among, and the longest.
const VALUES: usize = 5;
const LONGEST: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    WhoWins,
    FindTheMove,
    FindTheValue,
    FillTheCell,
}

#[derive(Clone)]
struct Question {
    at: Position,
    /// Its place in the table's order.
    step: usize,
    kind: Kind,
    answer: String,
    /// Whether the best move ends the game.
    is_last_move: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Exercise {
    WhoWins { node: Node, reasons: Vec<Argument> },
    FindTheMove { node: Node, reasons: Vec<Argument>, sequels: Vec<Sequel> },
    FindTheValue { view: View, choices: Vec<String>, answer: String, reasons: Vec<Argument> },
    FillTheCell { step: usize },
}

/// What a move leaves, and the best reply with what that leaves.
#[derive(Serialize)]
struct Sequel {
    view: View,
    reply: Option<(Move, View)>,
}

/// At most `count` questions, of which the last is about the start itself.
pub(super) fn part(subject: &mut Subject<'_>, start: Position, count: usize) -> Result<Json> {
    let steps = tabulate(subject, start)?.map_or_else(Vec::new, |table| table.steps);
    let mut possible = Vec::new();
    for (number, step) in steps.iter().enumerate().filter(|(_, step)| step.at != start) {
        let about_it = questions(subject, step.at, Some((number, step)))?;
        possible.extend((!about_it.is_empty()).then_some(about_it));
    }
    // Those next to the end are too easy, where there are enough others.
    let is_easy = |about_it: &Vec<Question>| about_it[0].is_last_move;
    if possible.iter().filter(|it| !is_easy(it)).count() >= count {
        possible.retain(|it| !is_easy(it));
    }
    let mut chosen = choose(subject, start, &possible, count - 1)?;
    let last = questions(subject, start, None)?;
    chosen.extend(last.into_iter().min_by_key(|it| it.kind != Kind::FindTheMove));

    let values = possible.iter().flatten().filter(|it| it.kind == Kind::FindTheValue);
    let values = values.map(|it| it.answer.as_str()).unique().collect_vec();
    let exercises = chosen.into_iter().map(|question| exercise(subject, question, &values));
    let exercises = exercises.collect::<Result<Vec<_>>>()?;
    subject.json(&exercises, COPIES)
}

/// All that can be asked about one position.
fn questions(
    subject: &mut Subject<'_>,
    at: Position,
    cell: Option<(usize, &Step)>,
) -> Result<Vec<Question>> {
    let study = subject.study(at)?;
    let Some(best) = study.best() else { return Ok(Vec::new()) };
    let rules = subject.game.rules();
    // A lone player has nobody to be ahead of.
    let has_winner = !rules.objective().is_alone() || !(rules.is_scored() || rules.has_chance());
    let is_close =
        |it: Expectation| (it.value() - if it.is_margin() { 0.0 } else { 0.5 }).abs() < CLEAR;
    let has_winner = has_winner && !study.verdict.expectation().is_some_and(is_close);
    let value = appraise(subject, at)?.map(|it| it.value).filter(|it| it.text_length() <= LONGEST);
    let fair = cell.filter(|(_, it)| it.is_fair && !it.moves.is_empty() && it.entry != "∞");
    let answers = [
        (Kind::WhoWins, has_winner.then(|| study.verdict.outcome().to_string())),
        (Kind::FindTheMove, can_go_wrong(&study).then(|| best.name.clone())),
        (Kind::FindTheValue, value.map(|value| value.to_string())),
        (Kind::FillTheCell, fair.map(|(_, it)| it.entry.clone())),
    ];
    let is_last_move = subject.study(best.step.to)?.choices.is_empty();
    let step = cell.map_or(0, |(number, _)| number);
    let question = |(kind, answer): (_, Option<_>)| {
        Some(Question { at, step, kind, answer: answer?, is_last_move })
    };
    Ok(answers.into_iter().filter_map(question).collect())
}

/// One from each stretch of the table. Kinds and answers that have come before are avoided, as
/// most positions are won and guessing must not pay.
fn choose(
    subject: &mut Subject<'_>,
    start: Position,
    possible: &[Vec<Question>],
    count: usize,
) -> Result<Vec<Question>> {
    let mut chosen = Vec::<Question>::new();
    let mut told = FxHashSet::default();
    let ends = (0..=count).map(|stretch| stretch * possible.len() / count);
    for (first, end) in ends.tuple_windows() {
        let staleness = |question: &&Question| {
            let earlier = chosen.iter().filter(|it| it.kind == question.kind);
            let repeats = earlier.map(|it| if it.answer == question.answer { 3 } else { 1 });
            (repeats.sum::<usize>(), question.kind)
        };
        for question in possible[first..end].iter().rev().flatten().sorted_by_key(staleness) {
            let tells = tells(subject, question.at)?;
            if !told.contains(&question.at) && !tells.contains(&start) {
                told.extend(tells);
                chosen.push(question.clone());
                break;
            }
        }
    }
    Ok(chosen)
}

/// The positions whose values a question or its reason may show.
fn tells(subject: &mut Subject<'_>, at: Position) -> Result<Vec<Position>> {
    let mut told = Vec::new();
    for at in for_both_sides(subject, at)? {
        told.push(at);
        told.extend(subject.game.parts(at)?);
        for choice in subject.study(at)?.some(MOVES) {
            let next = choice.step.to;
            told.extend(for_both_sides(subject, next)?);
            told.extend(subject.game.parts(next)?);
            told.extend(subject.study(next)?.best().map(|reply| reply.step.to));
        }
    }
    Ok(told)
}

/// A partisan position has one value, whoever is to move.
fn for_both_sides(subject: &mut Subject<'_>, at: Position) -> Result<Vec<Position>> {
    let sides = Side::BOTH.map(|side| subject.game.rules_mut().with_side(at, side));
    sides.into_iter().map_ok(|it| it.unwrap_or(at)).collect()
}

/// Whether some move does worse than another, and not merely takes longer.
fn can_go_wrong(study: &Study) -> bool {
    match study.verdict.expectation() {
        _ if !study.complete || study.choices.len() > MOVES => false,
        Some(best) => {
            let gap =
                |it: &Choice| it.verdict.expectation().map_or(0.0, |it| best.value() - it.value());
            let mut others = study.choices.iter().filter(|it| !it.best).peekable();
            others.peek().is_some() && others.all(|it| gap(it).abs() >= CLEAR)
        }
        None => {
            !study.choices.iter().map(|it| (it.verdict.outcome(), it.verdict.score())).all_equal()
        }
    }
}

fn exercise(subject: &mut Subject<'_>, question: Question, values: &[&str]) -> Result<Exercise> {
    let Question { at, step, kind, answer, .. } = question;
    Ok(match kind {
        Kind::WhoWins => {
            Exercise::WhoWins { node: Node::solved(subject, at)?, reasons: reasons(subject, at)? }
        }
        Kind::FindTheMove => Exercise::FindTheMove {
            node: Node::solved(subject, at)?,
            reasons: reasons(subject, at)?,
            sequels: sequels(subject, at)?,
        },
        Kind::FindTheValue => {
            let others = values.iter().copied().filter(|&value| value != answer).collect_vec();
            let others = fastrand::Rng::with_seed(step as u64).choose_multiple(others, VALUES - 1);
            let choices = others.into_iter().chain([answer.as_str()]).sorted();
            let reasons = by_conway_values(subject, at, false)?.into_iter();
            Exercise::FindTheValue {
                view: View::of(subject, subject.seated(at))?,
                choices: choices.map(String::from).collect(),
                reasons: reasons.map(|it| Argument::of(subject, it)).try_collect()?,
                answer,
            }
        }
        Kind::FillTheCell => Exercise::FillTheCell { step },
    })
}

/// By its moves, and then by its parts if it is a sum.
fn reasons(subject: &mut Subject<'_>, at: Position) -> Result<Vec<Argument>> {
    let mut paragraphs = vec![by_moves(subject, at)?];
    paragraphs.extend(by_grundy_values(subject, at)?);
    if appraise(subject, at)?.is_some_and(|it| it.parts.len() > 1) {
        paragraphs.extend(by_conway_values(subject, at, false)?);
    }
    paragraphs.into_iter().map(|it| Argument::of(subject, it)).collect()
}

fn sequels(subject: &mut Subject<'_>, at: Position) -> Result<Vec<Sequel>> {
    let mut sequels = Vec::new();
    for choice in &subject.study(at)?.choices {
        let (next, seat) = choice.leads_to(subject.seat(at));
        let reply = match subject.study(next)?.best() {
            Some(reply) => {
                let mut mv = Move::unsolved(subject, next, &reply.name, reply.step)?;
                mv.unnamed = subject.is_unnamed(reply);
                Some((mv, View::of(subject, reply.leads_to(seat))?))
            }
            None => None,
        };
        sequels.push(Sequel { view: View::of(subject, (next, seat))?, reply });
    }
    Ok(sequels)
}
