//! The positions of a batch: its lines, or the cells of one column.

use std::borrow::Cow;
use std::fmt;

use crate::column::Column;
use crate::doubt::Doubt;
use crate::header::Row;
use crate::lines::Lines;
use crate::refusal::{Flaw, Parsed};
use crate::table::{SEPARATORS, bare, unquoted};
use crate::{Error, Hints, Reader};

/// Many positions, which are read as they are wanted.
pub struct Batch<'a> {
    /// How many there are.
    pub count: u64,
    /// What is left of the hints, for reading each.
    pub hints: Hints,
    /// Each of them, in order.
    pub lines: Box<dyn Iterator<Item = BatchLine<'a>> + 'a>,
}

/// One position of a batch.
#[derive(Clone, Debug)]
pub struct BatchLine<'a> {
    /// The line on which it starts, from 1.
    pub number: usize,
    /// Its text, or why it has none.
    pub text: Result<Cow<'a, str>, Error>,
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("count", &self.count).finish_non_exhaustive()
    }
}

pub(crate) fn read<'a>(reader: &mut Reader<'a>) -> Parsed<'a, Batch<'a>> {
    match &reader.hints.column {
        Some(name) => cells(Column::find(name, reader.lines(), reader.hints)?, reader.hints),
        None => whole_lines(reader.lines(), reader.hints),
    }
}

fn cells<'a>(mut column: Column<'a>, hints: &Hints) -> Parsed<'a, Batch<'a>> {
    let top = column.lines;
    let mut count = 0;
    while let Some(line) = column.lines.next() {
        count += 1;
        if column.cell(line).is_ok() {
            column.doubt_summary(hints)?;
        }
    }
    count -= usize::from(hints.totals);
    column.lines = top;
    let lines = std::iter::from_fn(move || {
        let line = column.lines.next()?;
        let number = column.lines.number;
        let text = column.cell(line).map(|cell| unquoted(cell).trim().to_owned().into());
        Some(BatchLine { number, text: text.map_err(Flaw::unplaced) })
    });
    let hints = Hints { totals: false, ..for_each_line(hints) };
    Ok(Batch { count: count as u64, hints, lines: Box::new(lines.take(count)) })
}

/// No line is taken for a header: each gets an answer.
fn whole_lines<'a>(mut lines: Lines<'a>, hints: &Hints) -> Parsed<'a, Batch<'a>> {
    let count = lines.count();
    let is_numbered = |(row, line): (usize, &str)| {
        line.split_once(SEPARATORS).is_some_and(|(cell, _)| bare(cell).parse() == Ok(row))
    };
    if let Some(first) = Row::first(lines).filter(|_| !hints.index && !hints.uncounted)
        && (first.heads_an_index() || count >= 3 && lines.enumerate().all(is_numbered))
    {
        return Doubt::Index.at(first.text);
    }
    let has_index = hints.index;
    let lines = std::iter::from_fn(move || {
        let line = lines.next()?;
        let split = || line.split_once(SEPARATORS).or_else(|| line.split_once(' '));
        let text = has_index.then(split).flatten().map_or(line, |(_, rest)| rest);
        Some(BatchLine { number: lines.number, text: Ok(text.into()) })
    });
    Ok(Batch { count: count as u64, hints: for_each_line(hints), lines: Box::new(lines) })
}

pub(crate) fn for_each_line(hints: &Hints) -> Hints {
    Hints { column: None, skip_lines: None, index: false, ..hints.clone() }
}
