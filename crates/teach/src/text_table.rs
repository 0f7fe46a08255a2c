//! Tables for the terminal.

use std::fmt::Write;

use itertools::Itertools;
use optiplay_core::erased::{AnyLayout, Place, Position};
use optiplay_core::{Error, Objective, Outcome, Period, Result, Verdict};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::Tutor;
use crate::grid::{Grid, Shape};
use crate::subject::Subject;
use crate::words::{clip, label, symbol, wrap};
use optiplay_core::printable;

/// No person reads more cells than this.
const CELLS: usize = 20_000;

/// How [`Tutor::table`] prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TableStyle {
    width: usize,
    colour: bool,
    grundy: bool,
}

impl TableStyle {
    /// Plain text, at most `width` columns wide.
    pub fn new(width: usize) -> Self {
        Self { width, colour: false, grundy: false }
    }

    /// Whether cells are also coloured by outcome, with ANSI codes.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Whether cells hold Grundy values.
    pub fn with_grundy(self, grundy: bool) -> Self {
        Self { grundy, ..self }
    }

    fn paint(self, cell: &Cell, width: usize) -> String {
        let code = match cell.verdict.outcome() {
            Outcome::Win => "32",
            Outcome::Loss => "1;31",
            Outcome::Draw => "33",
        };
        let padding = " ".repeat(width.saturating_sub(cell.text.len()));
        if self.colour {
            format!("{padding}\x1b[{code}m{}\x1b[0m", cell.text)
        } else {
            padding + &cell.text
        }
    }

    fn paint_row(self, cells: &[Cell], width: usize) -> String {
        cells.iter().map(|cell| self.paint(cell, width)).collect()
    }
}

struct Cell {
    at: Position,
    text: String,
    verdict: Verdict,
}

impl Tutor<'_> {
    /// The position's table: a strip for a heap, a grid for two, the triangle of a row's
    /// intervals, or else a list. `None` if it has more than 20,000 cells.
    ///
    /// # Errors
    /// The engine's, or [`Error::Unsupported`] if Grundy values are asked of one that finds none.
    pub fn table(&mut self, style: TableStyle) -> Result<Option<String>> {
        let subject = &mut self.subject;
        let grid = match subject.game.layout() {
            AnyLayout::Numbered(count) if count > CELLS => None,
            AnyLayout::Numbered(count) => {
                let all: Result<Vec<_>> =
                    (0..count as u64).map(|n| subject.game.at(&[n])).collect();
                Some(Grid::list(all?.into_iter()))
            }
            _ if let Place::Heaps(heaps) = subject.game.place(self.start)
                && heaps.len() > 2 =>
            {
                Grid::of_many_heaps(subject, &heaps, CELLS)?
            }
            _ => Grid::new(subject, self.start, CELLS)?,
        };
        let Some(mut grid) = grid else { return Ok(None) };
        let has_chance = subject.game.rules().has_chance();
        if has_chance && grid.shape == Shape::List {
            grid.cells.retain(|&(_, _, id)| {
                subject.game.weights(id).is_ok_and(|weights| weights.is_none())
            });
        }

        // The largest first, so that one pass of the solver settles them all.
        let mut cells = Vec::new();
        for &(_, _, id) in grid.cells.iter().rev() {
            let verdict = subject.game.verdict(id)?;
            let text = match (style.grundy, verdict.grundy()) {
                (true, Some(grundy)) => grundy.to_string(),
                (true, None) => {
                    return Err(Error::Unsupported("this solver finds no Grundy values".into()));
                }
                _ if grid.shape == Shape::List && has_chance => {
                    let study = subject.study(id)?;
                    let best = study.best().map_or("", |best| &best.name);
                    format!("{:6}  {}", symbol(verdict), printable(best)).trim_end().into()
                }
                _ if grid.shape == Shape::List => label(verdict, true),
                _ => symbol(verdict),
            };
            cells.push(Cell { at: id, text, verdict });
        }
        cells.reverse();

        let may_draw = |cell: &Cell| cell.verdict.expectation().is_some_and(|it| it.may_draw());
        let objective = subject.objective();
        let is_scored = subject.game.rules().is_scored();
        let key = match cells.first().map(|cell| cell.verdict.score()) {
            _ if style.grundy => "Grundy values; 0 is lost for the player to move",
            _ if objective == Objective::Minimize && has_chance => "the least expected cost",
            _ if objective == Objective::Minimize => "the least cost",
            _ if objective.is_alone() && is_scored && has_chance => "the expected score",
            _ if objective.is_alone() && is_scored => "the best score",
            _ if has_chance && is_scored => "the mover's expected lead",
            _ if cells.iter().any(may_draw) => "the mover's chance to win, a draw counting half",
            _ if has_chance => "the mover's chance to win",
            Some(Some(_)) => "the lead that the player to move gets",
            _ if grid.shape == Shape::List => "the result for the player to move",
            _ => "W is won and L is lost for the player to move",
        };
        let position = if matches!(subject.game.layout(), AnyLayout::Numbered(_)) {
            String::new()
        } else {
            format!(" {}", subject.name(self.start))
        };
        let mut heading = format!("{}{position}: {key}. {}", self.name, grid.caption());
        if has_chance && grid.shape == Shape::List {
            heading += " A best move stands beside it.";
        }
        let body = match grid.shape {
            Shape::Strip
                if style.grundy
                    && let Some(period) = proved_period(subject, &cells)? =>
            {
                let length = period.period();
                let first = period.preperiod();
                let _ = write!(heading, " The values repeat every {length} from heap {first}.");
                folded(&cells, period, style)
            }
            Shape::Strip => strip(&cells, style),
            Shape::Square | Shape::Triangle | Shape::Pairs => matrix(&grid, &cells, style),
            Shape::List => list(subject, &cells, style),
        };
        subject.confirm(Some(wrap(&printable(&heading), style.width) + &body))
    }
}

fn proved_period(subject: &Subject<'_>, cells: &[Cell]) -> Result<Option<Period>> {
    let search = subject.game.period(Some((2 * cells.len() as u64).max(2000)))?;
    // In misère play it would be a period of the outcomes alone.
    Ok(search.and_then(|search| search.proved()).filter(|_| subject.game.rules().is_impartial()))
}

fn widest(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| cell.text.len()).max().unwrap_or(0)
}

/// Bands of heap sizes with their values beneath.
fn strip(cells: &[Cell], style: TableStyle) -> String {
    let width = widest(cells).max((cells.len() - 1).to_string().len()) + 1;
    let fit = (style.width / width).max(1);
    let per_band = if fit >= 10 && cells.len() > fit { fit / 5 * 5 } else { fit };
    let band = |(at, band): (usize, &[Cell])| {
        let heaps =
            (at * per_band..).take(band.len()).map(|heap| format!("{heap:>width$}")).join("");
        format!("\n{heaps}\n{}\n", style.paint_row(band, width))
    };
    cells.chunks(per_band).enumerate().map(band).collect()
}

/// One period to a row, each after its first heap, so that the repeat stands in columns.
fn folded(cells: &[Cell], period: Period, style: TableStyle) -> String {
    let width = widest(cells) + 1;
    let margin = (cells.len() - 1).to_string().len();
    let fit = (style.width.saturating_sub(margin + 2) / width).max(1);
    let length = usize::try_from(period.period()).unwrap_or(usize::MAX);
    // A short period is repeated, so that a row is not one or two cells long.
    let length = if length < 4 { length * (8 / length) } else { length };
    let mut out = String::from("\n");
    for (row, first) in cells.chunks(length).zip((0..).step_by(length)) {
        for (piece, heap) in row.chunks(fit).zip((first..).step_by(fit)) {
            let _ = writeln!(out, "{heap:>margin$} |{}", style.paint_row(piece, width));
        }
        out += if length > fit { "\n" } else { "" };
    }
    out
}

/// As many columns as fit, then the next panel of them.
fn matrix(grid: &Grid, cells: &[Cell], style: TableStyle) -> String {
    let digits = |numbers: &[u64]| numbers.last().map_or(0, |last| last.to_string().len());
    let margin = digits(&grid.rows);
    let width = widest(cells).max(digits(&grid.columns)) + 1;
    let fit = (style.width.saturating_sub(margin + 2) / width).max(1);
    let places = grid.cells.iter().map(|&(row, column, _)| (row, column));
    let at: FxHashMap<_, _> = places.zip(cells).collect();
    let mut out = String::new();
    for (labels, first) in grid.columns.chunks(fit).zip((0..).step_by(fit)) {
        let heading = labels.iter().map(|label| format!("{label:>width$}")).join("");
        let rule = "-".repeat(heading.len());
        let _ = writeln!(out, "\n{:margin$} |{heading}\n{:-<margin$}-+{rule}", "", "");
        for (row, label) in grid.rows.iter().enumerate() {
            let cell = |column| {
                at.get(&(row, column))
                    .map_or_else(|| " ".repeat(width), |cell| style.paint(cell, width))
            };
            let line = (first..first + labels.len()).map(cell).join("");
            if !line.trim().is_empty() {
                let _ = writeln!(out, "{label:>margin$} |{line}");
            }
        }
    }
    out
}

fn list(subject: &Subject<'_>, cells: &[Cell], style: TableStyle) -> String {
    let names =
        cells.iter().map(|cell| printable(&subject.name(cell.at)).into_owned()).collect_vec();
    let room = style.width.saturating_sub(widest(cells) + 2).max(8);
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).min(room);
    let line = |(name, cell): (&String, _)| {
        let name = clip(name, width);
        let padding = " ".repeat(width.saturating_sub(name.width()));
        format!("{name}{padding}  {}\n", style.paint(cell, 0))
    };
    ["\n".into()].into_iter().chain(names.iter().zip(cells).map(line)).collect()
}
