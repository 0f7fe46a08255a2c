//! How one cell of a table follows from the others, with its numbers in the recurrence.

use std::rc::Rc;

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Objective, Outcome, Player, Result, Verdict};
use serde::Serialize;

use crate::max_min::Turn;
use crate::subject::{Choice, Study, Subject};
use crate::words::{count, runs, symbol};
use crate::{cases, explain};

/// The most moves that are spelled out in a formula, and in words.
const TERMS: usize = 8;
const CASES: usize = 4;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Recurrence {
    Outcome,
    Points,
    /// Points from MAX's side.
    Minimax,
    Mex,
    Chance,
}

impl Recurrence {
    pub(super) fn of(subject: &Subject<'_>, root: Position, studies: &[Rc<Study>]) -> Self {
        let has_grundy_values = |study: &Rc<Study>| {
            let after = study.choices.iter().map(|choice| choice.after);
            study.complete && after.chain([study.verdict]).all(|it| it.grundy().is_some())
        };
        if subject.game.rules().has_chance() {
            Self::Chance
        } else if Turn::at(subject, root).is_some() {
            Self::Minimax
        } else if subject.game.rules().is_scored() {
            Self::Points
        } else if subject.shows_grundy && studies.iter().all(has_grundy_values) {
            Self::Mex
        } else {
            Self::Outcome
        }
    }

    /// Its cases, as lines of a program. The first is always the end of the game.
    pub(super) fn lines(self, subject: &Subject<'_>) -> Vec<&'static str> {
        let is_scored = subject.game.rules().is_scored();
        if subject.objective().is_alone() {
            return self.lone_lines(subject.objective(), is_scored);
        }
        let lines: &[_] = match self {
            Self::Outcome => &[
                "if the game is over: as the rules say",
                "else if some move leaves the opponent L: W",
                "else if some move leaves the opponent D: D",
                "else: L",
            ],
            Self::Points => &[
                "if the game is over: V = the final score",
                "else: V = max over moves of gain − V(next)",
            ],
            Self::Minimax => &[
                "if the game is over: V = what MAX gets",
                "else if MAX moves: V = max over moves of V(next)",
                "else: V = min over moves of V(next)",
            ],
            Self::Mex => &["if there is no move: G = 0", "else: G = mex { G(next) for each move }"],
            Self::Chance if is_scored => &[
                "if the game is over: V = the final score",
                "else if a player chooses: V = max over moves of gain − V(next)",
                "else: V = sum over results of chance × (gain − V(next))",
            ],
            Self::Chance => &[
                "if the game is over: V = 1 if won, 0 if lost, 0.5 if drawn",
                "else if a player chooses: V = max over moves of 1 − V(next)",
                "else: V = sum over results of chance × (1 − V(next))",
            ],
        };
        lines.into()
    }

    fn lone_lines(self, objective: Objective, is_scored: bool) -> Vec<&'static str> {
        let minimizes = objective == Objective::Minimize;
        match self {
            Self::Chance if minimizes => vec![
                "if the game is over: V = the final cost",
                "else if the player chooses: V = min over moves of cost + V(next)",
                "else: V = sum over results of chance × (cost + V(next))",
            ],
            Self::Chance if is_scored => vec![
                "if the game is over: V = the final score",
                "else if the player chooses: V = max over moves of gain + V(next)",
                "else: V = sum over results of chance × (gain + V(next))",
            ],
            Self::Chance => vec![
                "if the game is over: V = 1 if won, 0 if lost, 0.5 if drawn",
                "else if the player chooses: V = max over moves of V(next)",
                "else: V = sum over results of chance × V(next)",
            ],
            _ if minimizes => vec![
                "if the game is over: V = the final cost",
                "else: V = min over moves of cost + V(next)",
            ],
            _ if is_scored => vec![
                "if the game is over: V = the final score",
                "else: V = max over moves of gain + V(next)",
            ],
            _ => vec![
                "if the game is over: as the rules say",
                "else if some move leads to W: W",
                "else if some move leads to D: D",
                "else: L",
            ],
        }
    }

    /// What changes where one of these moves keeps the turn, or gains something for MAX or MIN.
    pub(super) fn footnote(
        self,
        subject: &Subject<'_>,
        studies: &[Rc<Study>],
    ) -> Option<&'static str> {
        let is_scored = subject.game.rules().is_scored();
        let mut steps = studies.iter().flat_map(|it| &it.choices).map(|it| it.step);
        let applies = steps.any(|it| if self == Self::Minimax { it.gain != 0 } else { it.again });
        (applies && !subject.objective().is_alone()).then_some(match self {
            Self::Minimax => "A gain of MAX's is added to V(next), and one of MIN's is subtracted.",
            Self::Outcome | Self::Mex => {
                "Where the same player moves again, W and L change places."
            }
            _ if is_scored => {
                "Where the same player moves again, V(next) is added, not subtracted."
            }
            _ => "Where the same player moves again, V(next) stands in place of 1 − V(next).",
        })
    }

    /// What a cell holds.
    pub(super) fn entry(self, turn: Option<Turn>, verdict: Verdict) -> String {
        match verdict.grundy() {
            _ if let Some(turn) = turn => turn.value(verdict).to_string(),
            Some(grundy) if self == Self::Mex => grundy.to_string(),
            _ => symbol(verdict),
        }
    }
}

/// The filling in of one cell.
#[derive(Default, Serialize)]
pub(super) struct Working {
    /// The line of the recurrence that applies.
    line: usize,
    /// That line with this cell's numbers, a step at a time.
    formula: Vec<String>,
    reasons: Vec<String>,
    /// For the mex: each position one move on, its Grundy value, and that as an XOR of its parts'.
    options: Vec<(String, u64, String)>,
}

/// `is_known` tells whether the table gives the value after a move yet. No other is quoted.
pub(super) fn work_out(
    subject: &mut Subject<'_>,
    recurrence: Recurrence,
    at: Position,
    is_known: &dyn Fn(&Choice) -> bool,
) -> Result<Working> {
    let study = subject.study(at)?;
    let name = subject.name(at);
    let turn = Turn::at(subject, at);
    let entry = recurrence.entry(turn, study.verdict);
    let left = match recurrence {
        Recurrence::Outcome => format!("result({name})"),
        Recurrence::Mex => format!("G({name})"),
        Recurrence::Points | Recurrence::Minimax | Recurrence::Chance => format!("V({name})"),
    };
    if study.choices.is_empty() {
        let formula = vec![format!("{left} = {entry}")];
        let reasons = vec![explain::game_over(subject.objective(), turn, &name, &study)];
        return Ok(Working { formula, reasons, ..Working::default() });
    }
    if recurrence == Recurrence::Mex {
        return by_mex(subject, &study, &name);
    }

    let list = |term: &dyn Fn(&Choice) -> String, between: &str| {
        let weighted = |choice: &Choice| {
            let term = if is_known(choice) { term(choice) } else { "?".into() };
            match &choice.odds {
                Some(odds) if term.contains(' ') => format!("{odds} × ({term})"),
                Some(odds) => format!("{odds} × {term}"),
                None => term,
            }
        };
        let more = (study.choices.len() > TERMS || !study.complete).then(|| "…".to_owned());
        study.some(TERMS).map(weighted).chain(more).join(between)
    };
    let (line, steps) = match (recurrence, study.verdict.outcome()) {
        (Recurrence::Outcome, outcome) if subject.objective().is_alone() => {
            let reached = list(&|choice| symbol(choice.after), ", ");
            (3 - outcome as usize, vec![format!("The moves lead to {reached},")])
        }
        (Recurrence::Outcome, outcome) => {
            let left_over = |choice: &Choice| {
                symbol(Verdict::from_outcome(choice.verdict.outcome().opposite()))
            };
            (
                3 - outcome as usize,
                vec![format!("The moves leave the opponent {},", list(&left_over, ", "))],
            )
        }
        _ if let Some(turn) = turn => {
            let values =
                list(&|choice| turn.value(choice.verdict).to_string().replace('-', "−"), ", ");
            match turn.0 {
                Player::Max => (1, vec![format!("= max({values})")]),
                Player::Min => (2, vec![format!("= min({values})")]),
            }
        }
        _ if study.is_chance_node() => (2, vec![format!("= {}", list(&worth, " + "))]),
        _ => {
            let result = |choice: &Choice| number(choice.verdict);
            let steps = [list(&worth, ", "), list(&result, ", ")];
            let best = if study.verdict.is_cost() { "min" } else { "max" };
            (1, steps.iter().dedup().map(|terms| format!("= {best}({terms})")).collect())
        }
    };
    let formula = match recurrence {
        Recurrence::Outcome => steps.into_iter().chain([format!("so {left} = {entry}")]).collect(),
        _ => [left].into_iter().chain(steps).chain([format!("= {entry}")]).collect(),
    };
    let reasons = in_words(subject, turn, &study, &name, is_known);
    Ok(Working { line, formula, reasons, options: Vec::new() })
}

fn number(verdict: Verdict) -> String {
    symbol(verdict).trim_start_matches('+').replace('-', "−")
}

/// A move's term in the recurrence: `5 − 3`, `1 − 0.4`.
fn worth(choice: &Choice) -> String {
    let after = number(choice.after);
    let has_points = choice.after.expectation().map(|it| it.is_margin());
    match (has_points, choice.step.again) {
        (Some(false), true) => after,
        (Some(false), false) => format!("1 − {after}"),
        // A win by endless play has no score to add to.
        (None, _) if choice.after.score().is_none() => symbol(choice.verdict),
        (_, again) => {
            let after = if after.starts_with('−') { format!("({after})") } else { after };
            let gain = choice.step.points().to_string().replace('-', "−");
            format!("{gain} {} {after}", if again { '+' } else { '−' })
        }
    }
}

fn in_words(
    subject: &Subject<'_>,
    turn: Option<Turn>,
    study: &Study,
    name: &str,
    is_known: &dyn Fn(&Choice) -> bool,
) -> Vec<String> {
    let (mut known, unknown): (Vec<_>, Vec<_>) = study.choices.iter().partition(|it| is_known(it));
    let is_cut = known.len() > CASES || !study.complete;
    if is_cut {
        known.sort_by_key(|choice| {
            (choice.verdict.outcome() != study.verdict.outcome(), !choice.best)
        });
    }
    let case = |choice: &&Choice| cases::case(subject, turn, choice, None);
    let mut reasons = known.iter().take(CASES).map(case).collect_vec();
    if is_cut {
        let rest = if study.is_chance_node() {
            "And so on."
        } else {
            "The other filled cells do no better."
        };
        reasons.push(rest.into());
    }
    if !unknown.is_empty() {
        let moves = count(unknown.len(), "move leads to a cell", "moves lead to cells");
        let is_plain = !subject.game.rules().is_scored() && !subject.game.rules().has_chance();
        let is_won = known.iter().any(|choice| choice.verdict.outcome() == Outcome::Win);
        let why = match study.verdict.outcome() {
            Outcome::Win if is_plain && is_won => "but one winning move is enough",
            _ if study.verdict.is_endless() && subject.endless_winner.is_some() => {
                "and play among those need never end, which here decides the game"
            }
            Outcome::Draw if is_plain => "and no empty cell can be forced to a win or a loss",
            _ => "as play can go round a cycle. Such cells are solved together",
        };
        reasons.push(format!("{moves} still empty, {why}."));
    }
    let is_worked_out = study.verdict.expectation().is_none()
        && (unknown.is_empty() || study.verdict.score().is_none());
    reasons.push(if turn.is_some() || is_worked_out {
        explain::conclusion(subject, turn, name, study)
    } else {
        let is = if study.verdict.is_cost() { "costs" } else { "is worth" };
        format!("So {name} {is} {}.", symbol(study.verdict))
    });
    reasons
}

fn by_mex(subject: &mut Subject<'_>, study: &Study, name: &str) -> Result<Working> {
    let mut options = Vec::new();
    for choice in study.choices.iter().unique_by(|choice| choice.step.to) {
        let mut parts = Vec::new();
        for part in subject.game.parts(choice.step.to)? {
            parts.extend(subject.game.verdict(part)?.grundy());
        }
        let grundy = choice.after.grundy().unwrap_or_default();
        let sum = if parts.len() > 1 { parts.iter().join(" XOR ") } else { grundy.to_string() };
        options.push((subject.name(choice.step.to), grundy, sum));
    }
    let more = if options.len() > TERMS { ", …" } else { "" };
    let some = || options.iter().take(TERMS);
    let grundy = study.verdict.grundy().unwrap_or_default();
    let present = runs(options.iter().map(|it| it.1));
    let sets = [
        some().map(|it| format!("G({})", it.0)).join(", ") + more,
        some().map(|it| &it.2).join(", ") + more,
        present.clone(),
    ];
    let sets = sets.iter().dedup().map(|set| format!("= mex {{{set}}}"));
    let formula = [format!("G({name})")].into_iter().chain(sets).chain([format!("= {grundy}")]);
    let meaning = match grundy {
        0 => format!("No move reaches a 0, so {name} is lost."),
        _ => format!("Some move reaches a 0, so {name} is won."),
    };
    let mex =
        format!("The moves reach the values {present}. The least number missing is {grundy}.");
    Ok(Working { line: 1, formula: formula.collect(), reasons: vec![mex, meaning], options })
}
