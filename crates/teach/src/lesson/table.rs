//! The table of a lesson, in the order in which a student fills it in.

use std::rc::Rc;

use itertools::Itertools;
use optiplay_core::erased::{Figure, Place, Position};
use optiplay_core::{Outcome, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::COPIES;
use super::effort::Effort;
use super::node::View;
use super::recurrence::{Recurrence, Working, work_out};
use crate::effect::gain;
use crate::grid::{Grid, Shape};
use crate::max_min::Turn;
use crate::subject::{Choice, Json, Study, Subject};

/// The most cells in a table.
const CELLS: usize = 140;
/// How far along the best line it looks for a position with so small a table.
const STEPS: usize = 500;
/// A table of fewer cells teaches nothing, and so many games at random look for a better one.
const FEWEST: usize = 6;
const TRIES: usize = 30;
/// The most moves that a student is asked to go through for one cell.
const MOVES: usize = 12;

/// A table, if there is a small one, and what a table saves.
#[derive(Serialize)]
struct Tabulation {
    table: Option<Table>,
    effort: Option<Effort>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Table {
    /// The position whose table this is, if that of the start is too large.
    later: Option<String>,
    caption: &'static str,
    /// Without headings, the cells are a list and each shows its position.
    rows: Vec<String>,
    columns: Vec<String>,
    /// Whether the cells of a list are told apart by their pictures.
    has_pictures: bool,
    recurrence: Recurrence,
    lines: Vec<&'static str>,
    footnote: Option<&'static str>,
    pub(super) steps: Vec<Step>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Step {
    #[serde(skip)]
    pub(super) at: Position,
    row: usize,
    column: usize,
    view: View,
    pub(super) entry: String,
    outcome: String,
    /// The earlier steps that it uses.
    reads: Vec<usize>,
    /// Whether a student can work it out from those.
    pub(super) is_fair: bool,
    /// Where each move leads, unless there are too many to go through.
    pub(super) moves: Vec<Lookup>,
    #[serde(flatten)]
    working: Working,
}

/// What a student needs to know of one move in order to fill a cell.
#[derive(Serialize)]
pub(super) struct Lookup {
    name: String,
    /// Its chance, its gain, and whether it keeps the turn.
    notes: Vec<String>,
    /// The steps that give the value after it: one, or one for each part.
    reads: Vec<usize>,
    /// That value, where the table has no cell for it.
    given: Option<String>,
}

/// The table of `start`, or of a later position if that is too large.
pub(super) fn tabulate(subject: &mut Subject<'_>, start: Position) -> Result<Option<Table>> {
    small_table(subject, start)?.map(|(root, grid)| table(subject, start, root, &grid)).transpose()
}

pub(super) fn part(subject: &mut Subject<'_>, start: Position) -> Result<Json> {
    let found = small_table(subject, start)?;
    let effort = Effort::of(subject, start, found.as_ref().map(|&(root, _)| root))?;
    let table = found.map(|(root, grid)| table(subject, start, root, &grid)).transpose()?;
    subject.json(&Tabulation { table, effort }, COPIES)
}

/// The start or a later position that has a small table, and that table.
fn small_table(subject: &mut Subject<'_>, start: Position) -> Result<Option<(Position, Grid)>> {
    // Each step along a long row would solve it again, and they would not get near its end.
    if matches!(subject.game.place(start), Place::Interval(piles) if piles.len() > STEPS + CELLS) {
        return Ok(None);
    }
    let mut found = first_along(subject, start, &mut |subject, at| {
        let study = subject.study(at)?;
        // At a chance node, luck is taken to favour the mover, which mostly brings the end nearer.
        let worth = |choice: &&Choice| choice.verdict.expectation().map_or(0.0, |it| it.low());
        let luckiest = || study.choices.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
        Ok(study.best().or_else(luckiest).map(|choice| choice.step.to))
    })?;
    let size = |table: &Option<(Position, Grid)>| table.as_ref().map_or(0, |it| it.1.cells.len());
    if found.as_ref().is_some_and(|&(root, _)| root != start) && size(&found) < FEWEST {
        let mut dice = fastrand::Rng::with_seed(0);
        for _ in 0..TRIES {
            let other = first_along(subject, start, &mut |subject, at| {
                Ok(dice.choice(subject.game.steps(at, CELLS)?).map(|step| step.to))
            })?;
            found = std::cmp::max_by_key(other, found, size);
        }
    }
    if let Some((root, grid)) = &found {
        // From the top down, so that each position learns whose turn it is.
        for at in [*root].into_iter().chain(grid.cells.iter().rev().map(|cell| cell.2)) {
            subject.study(at)?;
        }
    }
    Ok(found)
}

type Next<'a> = &'a mut dyn FnMut(&mut Subject<'_>, Position) -> Result<Option<Position>>;

fn first_along(
    subject: &mut Subject<'_>,
    mut at: Position,
    next: Next<'_>,
) -> Result<Option<(Position, Grid)>> {
    for _ in 0..STEPS {
        if let Some(grid) = Grid::new(subject, at, CELLS)? {
            return Ok(Some((at, grid)));
        }
        let Some(later) = next(subject, at)? else { break };
        at = later;
    }
    Ok(None)
}

/// Which cells are filled, and which each move needs.
struct Filling {
    /// For each position one move on, the cells that give its value: its own, or those of its
    /// parts.
    needs: FxHashMap<Position, Vec<usize>>,
    step_of: Vec<Option<usize>>,
}

impl Filling {
    fn new(subject: &mut Subject<'_>, grid: &Grid, studies: &[Rc<Study>]) -> Result<Self> {
        let cell_of: FxHashMap<_, _> = grid.cells.iter().map(|cell| cell.2).zip(0..).collect();
        let mut needs = FxHashMap::default();
        for to in studies.iter().flat_map(|study| &study.choices).map(|it| it.step.to).unique() {
            let sources =
                if cell_of.contains_key(&to) { vec![to] } else { subject.game.parts(to)? };
            needs.insert(to, sources.iter().filter_map(|at| cell_of.get(at).copied()).collect());
        }
        Ok(Self { needs, step_of: vec![None; studies.len()] })
    }

    fn knows(&self, choice: &Choice) -> bool {
        self.needs[&choice.step.to].iter().all(|&cell| self.step_of[cell].is_some())
    }

    /// Whether the filled cells are enough to give this one.
    fn decides(&self, study: &Study, recurrence: Recurrence) -> bool {
        let wins = |choice: &Choice| self.knows(choice) && choice.verdict.outcome() == Outcome::Win;
        study.choices.iter().all(|choice| self.knows(choice))
            || (recurrence == Recurrence::Outcome && study.choices.iter().any(wins))
    }

    /// The steps that give the value after a move, once all of them are filled.
    fn reads(&self, choice: &Choice) -> Vec<usize> {
        let steps = self.needs[&choice.step.to].iter().map(|&cell| self.step_of[cell]);
        steps.collect::<Option<_>>().unwrap_or_default()
    }

    fn look_up(&self, subject: &Subject<'_>, recurrence: Recurrence, choice: &Choice) -> Lookup {
        let keeps_turn = choice.step.again
            && !subject.objective().is_alone()
            && recurrence != Recurrence::Minimax;
        let notes = [
            choice.odds.as_ref().map(|odds| format!("chance {odds}")),
            gain(subject, choice.step),
            keeps_turn.then(|| "same player".into()),
        ];
        let given = self.needs[&choice.step.to].is_empty();
        Lookup {
            name: choice.name.clone(),
            notes: notes.into_iter().flatten().collect(),
            reads: self.reads(choice),
            given: given.then(|| recurrence.entry(Turn::at(subject, choice.step.to), choice.after)),
        }
    }
}

fn table(subject: &mut Subject<'_>, start: Position, root: Position, grid: &Grid) -> Result<Table> {
    let studies: Vec<_> = grid.cells.iter().map(|cell| subject.study(cell.2)).try_collect()?;
    let recurrence = Recurrence::of(subject, root, &studies);
    let mut filling = Filling::new(subject, grid, &studies)?;
    let mut steps = Vec::new();
    let mut empty = (0..studies.len()).collect_vec();
    while !empty.is_empty() {
        // Only on a cycle is no cell decided, and then the first one has to be given.
        let decided = empty.iter().position(|&cell| filling.decides(&studies[cell], recurrence));
        let cell = empty.remove(decided.unwrap_or(0));
        let ((row, column, at), study) = (grid.cells[cell], &studies[cell]);
        let turn = Turn::at(subject, at);
        let are_few = study.complete && study.choices.len() <= MOVES;
        let listed = study.choices.iter().filter(|_| are_few);
        steps.push(Step {
            at,
            moves: listed.map(|choice| filling.look_up(subject, recurrence, choice)).collect(),
            row,
            column,
            view: View::unseated(subject, at)?,
            entry: recurrence.entry(turn, study.verdict),
            outcome: turn
                .map_or(study.verdict.outcome(), |it| it.outcome(study.verdict))
                .to_string(),
            reads: study.choices.iter().flat_map(|it| filling.reads(it)).sorted().dedup().collect(),
            is_fair: decided.is_some(),
            working: work_out(subject, recurrence, at, &|choice| filling.knows(choice))?,
        });
        filling.step_of[cell] = Some(steps.len() - 1);
    }

    let figure = subject.game.picture(root)?.map(|picture| picture.figure);
    let has_pictures = matches!(figure, None | Some(Figure::Grid(_) | Figure::Pits(_)));
    let [rows, columns] = headings(figure, grid);
    Ok(Table {
        later: (root != start).then(|| subject.name(root)),
        caption: grid.caption(),
        rows,
        columns,
        has_pictures,
        recurrence,
        lines: recurrence.lines(subject),
        footnote: recurrence.footnote(subject, &studies),
        steps,
    })
}

/// Those of the rows and of the columns, each of two lines.
fn headings(figure: Option<Figure>, grid: &Grid) -> [Vec<String>; 2] {
    let piles = match figure {
        Some(Figure::Piles(_, piles)) => piles,
        _ => Vec::new(),
    };
    let pile = |from_or_to: &str, number: u64| {
        let size = piles.iter().find(|pile| pile.0 as u64 + 1 == number);
        format!("{from_or_to} pile {number}\n{}", size.map_or("", |pile| &pile.1))
    };
    let [rows, columns] = [grid.rows.iter(), grid.columns.iter()];
    match grid.shape {
        Shape::Triangle => [
            rows.map(|&number| pile("from", number)).collect(),
            columns.map(|&number| pile("to", number)).collect(),
        ],
        Shape::Square => [
            rows.map(|size| format!("heap 1\n{size}")).collect(),
            columns.map(|size| format!("heap 2\n{size}")).collect(),
        ],
        Shape::Pairs => [
            rows.map(|number| format!("first\n{number}")).collect(),
            columns.map(|number| format!("second\n{number}")).collect(),
        ],
        Shape::Strip | Shape::List => Default::default(),
    }
}
