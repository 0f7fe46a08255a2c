//! The proof of a position's value, in words.

use std::collections::VecDeque;

use itertools::Itertools;
use optiplay_core::erased::{Place, Position};
use optiplay_core::{Objective, Outcome, Player, Points, Result};
use rustc_hash::FxHashSet;

use crate::Tutor;
use crate::cases::{called, case, leaves};
use crate::chance;
use crate::max_min::{POINT_OF_VIEW, Turn};
use crate::nim_sum::{NimSum, by_grundy_values};
use crate::partisan::by_conway_values;
use crate::pruning;
use crate::subject::{Choice, Seated, Study, Subject};
use crate::walk::best_line;
use crate::words::{adjective, count, symbol, the_mover, with_points_taken};

/// The most moves of one position, and the most positions, that a proof goes through.
pub(crate) const MOVES: usize = 12;
const POSITIONS: usize = 1000;

/// A claim, the cases that prove it, and what follows.
#[derive(Default)]
pub(crate) struct Paragraph {
    /// The position that the claim is about, and those of the first cases.
    pub(crate) about: Option<Seated>,
    pub(crate) cases_about: Vec<Seated>,
    /// Those that the cases go on to name.
    pub(crate) further: Vec<Seated>,
    pub(crate) opening: String,
    pub(crate) cases: Vec<String>,
    pub(crate) closing: String,
    pub(crate) nim_sum: Option<NimSum>,
    /// Whether the cases are the steps of a search, indented by their depth.
    pub(crate) is_trace: bool,
}

impl Paragraph {
    pub(crate) fn of(text: String) -> Self {
        Self { opening: text, ..Self::default() }
    }

    /// The positions on whose values the cases rest.
    fn relied_on(&self) -> &[Seated] {
        if self.further.is_empty() { &self.cases_about } else { &self.further }
    }
}

impl Tutor<'_> {
    /// Why the position has its value, one sentence a line.
    ///
    /// Depth 1 goes through its moves. Each further level proves the positions that the last
    /// one relied on.
    ///
    /// # Errors
    /// The engine's.
    pub fn explain(&mut self, depth: usize) -> Result<String> {
        let text = |paragraph: Paragraph| {
            let cases = paragraph.cases.iter().map(|case| format!("  {case}"));
            let lines = [paragraph.opening].into_iter().chain(cases).chain([paragraph.closing]);
            lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect::<String>()
        };
        let headline = Paragraph::of(self.headline()?);
        let proof = self.proof(depth)?;
        self.subject.confirm([headline].into_iter().chain(proof).map(text).join("\n"))
    }

    pub(crate) fn headline(&mut self) -> Result<String> {
        let verdict = self.subject.game.verdict(self.start)?;
        let objective = self.subject.objective();
        let result =
            self.subject.result(verdict) + &with_points_taken(objective, verdict, self.points);
        let claim = if let Some(turn) = Turn::at(&self.subject, self.start) {
            let value = turn.value(verdict);
            let lead = self.points[0] - self.points[1];
            let whole = match if turn.0 == Player::Max { lead } else { -lead } {
                Points::ZERO => String::new(),
                lead => format!(" from here on, and {} in all", lead + value.into()),
            };
            format!("{} is to move, and the value is {value}{whole}.", turn.0)
        } else if let Some(player) = self.subject.game.player(self.start) {
            format!("{player}, who is to move, {result}.")
        } else if let Some(side) = self.subject.game.rules().side(self.start) {
            format!("{side}, moving first, {result}.")
        } else {
            format!("{} {result}.", the_mover(objective))
        };
        Ok(format!("{} {}: {claim}", self.name, self.subject.name(self.start)))
    }

    pub(crate) fn proof(&mut self, depth: usize) -> Result<Vec<Paragraph>> {
        let subject = &mut self.subject;
        let start = self.start;
        let first = by_moves(subject, start)?;
        let mut waiting = VecDeque::new();
        wait_for(subject, &mut waiting, (start, 1), first.relied_on())?;
        let view = Turn::at(subject, start).map(|_| Paragraph::of(POINT_OF_VIEW.into()));
        let mut proof = view.into_iter().chain([first]).collect_vec();
        proof.extend(pruning::paragraph(subject, start)?);
        proof.extend(by_grundy_values(subject, start)?);
        proof.extend(by_conway_values(subject, start, true)?);
        proof.extend(how_it_is_drawn(subject, start)?);
        proof.extend(greed(subject, start)?);
        if let Some(note) = subject.game.model_note() {
            proof.push(Paragraph::of(format!("A smaller model of the same game. {note}")));
        }

        let mut proved = FxHashSet::from_iter([start]);
        while let Some(((id, seat), level)) =
            waiting.pop_front().filter(|&(_, level)| level <= depth)
        {
            if proved.len() == POSITIONS {
                proof.push(Paragraph::of(format!(
                    "The proof is cut here, after {POSITIONS} positions."
                )));
                break;
            }
            if proved.insert(id) {
                subject.reseat((id, seat));
                let paragraph = by_moves(subject, id)?;
                wait_for(subject, &mut waiting, (id, level), paragraph.relied_on())?;
                // The case that reaches a leaf has said all there is to say of it.
                if !paragraph.cases.is_empty() || Turn::at(subject, id).is_none() {
                    proof.push(paragraph);
                }
            }
        }
        Ok(proof)
    }
}

/// A chance node belongs to the choice that leads to it, and so to that choice's level of the
/// proof.
fn wait_for(
    subject: &Subject<'_>,
    waiting: &mut VecDeque<(Seated, usize)>,
    (id, level): (Position, usize),
    relied_on: &[Seated],
) -> Result<()> {
    let is_choice = subject.game.weights(id)?.is_none();
    let mut chance_nodes = 0;
    for &next in relied_on {
        if is_choice && subject.game.weights(next.0)?.is_some() {
            waiting.insert(chance_nodes, (next, level));
            chance_nodes += 1;
        } else {
            waiting.push_back((next, level + 1));
        }
    }
    Ok(())
}

/// The value of a position from those of its moves.
pub(crate) fn by_moves(subject: &mut Subject<'_>, id: Position) -> Result<Paragraph> {
    let study = subject.study(id)?;
    let name = subject.name(id);
    let seat = subject.seat(id);
    let about = Some((id, seat));
    if let Some(value) = study.verdict.expectation().filter(|_| !study.choices.is_empty()) {
        return Ok(Paragraph { about, ..chance::by_moves(subject, &name, &study, value) });
    }
    let turn = Turn::at(subject, id);
    let Some(best) = study.best() else {
        return Ok(Paragraph {
            about,
            ..Paragraph::of(game_over(subject.objective(), turn, &name, &study))
        });
    };
    let scored = study.verdict.score().is_some() || study.verdict.is_cost();
    let one_is_enough = !scored && study.verdict.outcome() == Outcome::Win;
    let shown = if one_is_enough { vec![best] } else { study.some(MOVES).collect() };

    let mut cases = Vec::new();
    let mut further = Vec::new();
    for choice in &shown {
        // A move that leaves a won position comes with the reply that wins it.
        let has_reply = turn.is_none()
            && !subject.objective().is_alone()
            && choice.verdict.score().is_none()
            && choice.after.outcome() == Outcome::Win;
        let after = has_reply.then(|| subject.study(choice.step.to)).transpose()?;
        let reply = after.as_ref().and_then(|after| after.best());
        cases.push(case(subject, turn, choice, reply));
        let next = choice.leads_to(seat);
        further.push(reply.map_or(next, |reply| reply.leads_to(next.1)));
    }
    if !one_is_enough && (shown.len() < study.choices.len() || !study.complete) {
        cases.push(match study.choices.len() - shown.len() {
            _ if !study.complete => "The other moves do no better.".into(),
            1 => "1 more move does no better.".into(),
            more => format!("{more} more moves do no better."),
        });
    }

    let place = match subject.game.player(id) {
        Some(player) => format!("{name}, where {player} moves"),
        None => name.clone(),
    };
    let opening = match study.verdict.outcome() {
        _ if let Some(turn) = turn => turn.opening(&name),
        _ if study.verdict.is_cost() => {
            format!("At {name}, the player takes the move with the least cost, now and afterwards:")
        }
        _ if scored && subject.objective().is_alone() => {
            format!("At {name}, a move is worth its gain plus what can be scored after it:")
        }
        _ if scored && shown.iter().all(|choice| choice.step.again) => format!(
            "At {name}, a move is worth its gain plus the lead that the same player then gets:"
        ),
        _ if scored => format!(
            "At {name}, a move is worth its gain minus the lead that the opponent then gets:"
        ),
        Outcome::Win => format!("At {place}, one winning move is enough:"),
        Outcome::Loss => format!("At {place}, every move loses:"),
        Outcome::Draw => format!("At {place}, no move wins, but not every move loses:"),
    };
    let cases_about = shown.iter().map(|it| it.leads_to(seat)).collect();
    let closing = conclusion(subject, turn, &name, &study);
    Ok(Paragraph { about, cases_about, further, opening, cases, closing, ..Paragraph::default() })
}

pub(crate) fn game_over(
    objective: Objective,
    turn: Option<Turn>,
    name: &str,
    study: &Study,
) -> String {
    let verdict = study.verdict;
    let result = match verdict.expectation() {
        _ if let Some(turn) = turn => return turn.at_the_end(name, study),
        Some(value) => format!(", so the {} is {value}", chance::measure(objective, value)),
        None if verdict.is_cost() => format!(", so it costs {}", symbol(verdict)),
        None if verdict.score().is_some() => format!(", so it is worth {}", symbol(verdict)),
        None => format!(": it is {} for {}", adjective(verdict.outcome()), the_mover(objective)),
    };
    format!("At {name} the game is over{result}.")
}

pub(crate) fn conclusion(
    subject: &Subject<'_>,
    turn: Option<Turn>,
    name: &str,
    study: &Study,
) -> String {
    match (study.verdict.score(), study.best()) {
        (_, Some(best)) if let Some(turn) = turn => {
            format!(
                "So {name} is worth {}, with {}.",
                turn.value(study.verdict),
                called(subject, best)
            )
        }
        (Some(cost), Some(best)) if study.verdict.is_cost() => {
            format!("So {name} costs {cost}, with {}.", called(subject, best))
        }
        _ if study.verdict.is_cost() => format!("So {name} has an infinite cost."),
        (Some(_), Some(best)) => {
            format!("So {name} is worth {}, with {}.", symbol(study.verdict), called(subject, best))
        }
        _ => format!("So {name} is {}.", adjective(study.verdict.outcome())),
    }
}

/// The cycle on which best play goes on for ever, or the line that ends in a tie.
fn how_it_is_drawn(subject: &mut Subject<'_>, id: Position) -> Result<Option<Paragraph>> {
    let verdict = subject.game.verdict(id)?;
    let is_tie = verdict.outcome() == Outcome::Draw
        && verdict.score().is_none()
        && verdict.expectation().is_none();
    if (!is_tie && !verdict.is_endless()) || subject.objective().is_alone() {
        return Ok(None);
    }
    let line = best_line(subject, id, POSITIONS)?;
    let names = |choices: &[Choice]| choices.iter().map(|choice| &choice.name).join(", ");
    let Some(from) = line.cycle_from else {
        let sentence = if line.finished {
            format!("Best play ends in a tie: {}.", names(&line.choices))
        } else {
            format!(
                "Best play goes on for more than {POSITIONS} moves: {}, ....",
                names(&line.choices)
            )
        };
        return Ok((!line.choices.is_empty()).then(|| Paragraph::of(sentence)));
    };
    let (approach, cycle) = line.choices.split_at(from);
    let entry = subject.name(approach.last().map_or(id, |last| last.step.to));
    let opening = if approach.is_empty() {
        format!("Best play goes round a cycle from {entry}:")
    } else {
        format!("After {}, best play goes round a cycle from {entry}:", names(approach))
    };
    let step = |choice: &Choice| format!("{}.", leaves(subject, choice, ""));
    let reached = line.choices.iter().scan(subject.seated(id), |at, choice| {
        *at = choice.leads_to(at.1);
        Some(*at)
    });
    let end = match verdict.outcome() {
        Outcome::Win if verdict.score().is_none() => {
            ", and here that is a win for the player to move"
        }
        Outcome::Loss if verdict.score().is_none() => ", and here that is a win for the opponent",
        _ => "",
    };
    let skipped = cycle
        .len()
        .checked_sub(2 * MOVES + 1)
        .map(|more| format!("{} on, play is back at {entry}.", count(more + 1, "move", "moves")));
    Ok(Some(Paragraph {
        opening,
        cases: cycle.iter().take(2 * MOVES).map(step).chain(skipped).collect(),
        closing: format!("Neither player gains by leaving it, so the game never ends{end}."),
        cases_about: reached.skip(from).take(2 * MOVES).collect(),
        ..Paragraph::default()
    }))
}

/// Says so if grabbing the most, in points or in counters, is a mistake.
fn greed(subject: &mut Subject<'_>, id: Position) -> Result<Option<Paragraph>> {
    let study = subject.study(id)?;
    let scored = study.verdict.score().is_some();
    if study.verdict.expectation().is_some() || Turn::at(subject, id).is_some() {
        return Ok(None);
    }
    let sign = if study.verdict.is_cost() { -1 } else { 1 };
    let grab = |choice: &&Choice| match subject.game.place(choice.step.to) {
        _ if scored => sign * i128::from(choice.step.gain),
        // The fewer counters are left, the more were taken.
        Place::Heaps(left) => -left.into_iter().map(i128::from).sum::<i128>(),
        _ => 0,
    };
    let value = |choice: &&Choice| {
        (choice.verdict.outcome(), choice.verdict.score().map(|score| sign * i128::from(score)))
    };
    let greediest = study.choices.iter().max_set_by_key(grab);
    let greedy = greediest.into_iter().max_by_key(value).filter(|_| study.complete);
    let Some((greedy, best)) =
        greedy.zip(study.best()).filter(|(greedy, best)| value(greedy) < value(best))
    else {
        return Ok(None);
    };
    let (greedy, fate) = (called(subject, greedy), subject.result(greedy.verdict));
    let (best, result) = (called(subject, best), subject.result(best.verdict));
    let grabs = match (scored, study.verdict.is_cost()) {
        (_, true) => "costs the least",
        (true, _) => "gains the most",
        _ => "takes the most",
    };
    Ok(Some(Paragraph::of(format!(
        "Greedy play goes wrong here: {greedy} {grabs}, but {fate} where best play, {best}, {result}."
    ))))
}
