//! Edge lists: `a b`, `a,b` or `a -> b` on each line, perhaps with a gain, perhaps under a header.
//! `c = won`, `p = 5` and `a = max` mark a node, and so does a row with no target.

use itertools::Itertools;

use super::attributes::{Attribute, EdgeMarks, NodeMarks, is_ignored};
use super::columns::{Columns, are_header};
use super::edge_line::{dictionary, split_arrow, split_dictionary, split_mark};
use super::names::{doubt_targets, unlikely_name};
use super::{Builder, counts};
use crate::doubt::Doubt;
use crate::header::{self, Row};
use crate::lines::Lines;
use crate::refusal::{Parsed, flaw};
use crate::table::{SEPARATORS, Table, bare};
use crate::words::{is_missing, is_summary};

pub(super) fn read<'a>(builder: &mut Builder<'_, 'a>) -> Parsed<'a, ()> {
    let hints = builder.reader.hints;
    let mut lines = builder.reader.lines();
    let counts = hints.counted.then(|| Row::first(lines)).flatten();
    lines = counts.as_ref().map_or(lines, |row| row.below);

    let is_header = |row: &Row<'_>| {
        let names = row.names().collect_vec();
        // A title in words may say "from" and "to" as well.
        let is_split = row.separator != ' ' || names.len() <= row.width_below().max(3);
        is_split && are_header(&names, hints) && !(hints.skip_lines.is_some() && names_nodes(row))
    };
    let header = match hints.skip_lines {
        Some(0) => None,
        _ => header::find(lines, hints, is_header)?,
    };
    let (columns, separator) = match &header {
        Some(header) => (Columns::under(header, hints)?, header.separator),
        None => (Columns::implied(hints), implied_separator(lines)),
    };
    let names_gain = |&(_, name): &(usize, &str)| {
        name.eq_ignore_ascii_case(hints.gain_name()) && !is_ignored(name, hints)
    };
    let has_gains = (header.is_some() && columns.others.iter().any(names_gain)).then_some(true);
    let mut rows = Rows { builder, columns, separator, has_gains };
    match &header {
        Some(header) => rows.add_under(header, lines)?,
        None => rows.add_bare(lines)?,
    }
    if !hints.exact_names {
        doubt_targets(builder)?;
    }
    match (counts, Row::first(lines)) {
        (Some(counts), _) => counts::apply(&counts, builder),
        (None, Some(first)) if header.is_none() => {
            counts::doubt_first_edge(&first, separator, builder)
        }
        _ => Ok(()),
    }
}

/// Whether a name in this row is also a cell below it.
fn names_nodes(row: &Row<'_>) -> bool {
    let mut below = row.below.flat_map(|line| line.split(row.separator)).map(bare);
    below.any(|cell| !cell.is_empty() && row.names().any(|name| name == cell))
}

/// With no header, the first edge that has no arrow fixes the separator.
fn implied_separator(lines: Lines<'_>) -> char {
    let mut plain =
        lines.filter(|line| split_mark(line, ' ').is_none() && split_arrow(line).is_none());
    let Some(first) = plain.next() else { return ' ' };
    let edge = |line| split_dictionary(line).0.trim_matches('\t').trim_end_matches(';');
    Table::starting(edge(first), plain.next().map_or("", edge)).separator
}

struct Rows<'b, 'r, 'a> {
    builder: &'b mut Builder<'r, 'a>,
    columns: Columns<'a>,
    separator: char,
    has_gains: Option<bool>,
}

impl<'a> Rows<'_, '_, 'a> {
    fn add_under(&mut self, header: &Row<'a>, top: Lines<'a>) -> Parsed<'a, ()> {
        // What stands above the header must not be part of the graph.
        let titles = top.take_while(|line| line.as_ptr() < header.text.as_ptr()).collect_vec();
        let mut lines = header.below;
        let mut table = Table::new(self.separator);
        while let Some(line) = lines.next() {
            if !self.add_mark(line)? {
                table.row(line, &mut lines)?;
                self.add_cells(line, &table.cells, None, self.separator == ' ')?;
            }
        }
        let is_node = |name: &str| self.builder.list.find(bare(name)).is_some();
        let speaks_of_node = |title: &&&str| {
            let first = split_mark(title, ' ').or_else(|| split_arrow(title));
            first.is_some_and(|(name, other)| is_node(name) || is_node(other))
                || title.contains(header.separator)
                    && header.separator != ' '
                    && title.split(header.separator).any(is_node)
        };
        if let Some(title) = titles.iter().find(speaks_of_node) {
            return Doubt::Title(header.below.number - 1).at(title);
        }
        if [self.columns.from, self.columns.to].iter().any(|&at| is_node(header.cells[at])) {
            return Doubt::Header(header.below.number).at(header.text);
        }
        Ok(())
    }

    fn add_bare(&mut self, lines: Lines<'a>) -> Parsed<'a, ()> {
        let mut plain = Table::new(self.separator);
        let mut after_arrow = Table::new(' ');
        for (row, line) in lines.enumerate() {
            let may_be_top = row < 3 && self.builder.reader.hints.skip_lines.is_none();
            self.add_line(line, &mut plain, &mut after_arrow).map_err(|flaw| {
                if may_be_top { counts::suspect_first_line(flaw, lines, row) } else { flaw }
            })?;
        }
        Ok(())
    }

    fn add_line(
        &mut self,
        line: &'a str,
        plain: &mut Table<'a>,
        after_arrow: &mut Table<'a>,
    ) -> Parsed<'a, ()> {
        if self.add_mark(line)? {
            return Ok(());
        }
        let (edge, dictionary) = split_dictionary(line);
        let edge = edge.trim_end_matches(';');
        let table = match split_arrow(edge) {
            Some((from, rest)) => {
                // In `pile 3 -> pile 2`, the 2 is no gain.
                let is_split = from.contains(SEPARATORS)
                    || from.contains(' ') && rest.contains(' ') && !rest.starts_with('"');
                if is_split && !from.starts_with('"') {
                    return unlikely_name(from);
                }
                after_arrow.split(rest.trim_end_matches(','))?;
                after_arrow.cells.insert(0, from);
                after_arrow
            }
            None => plain.split(edge).map(|_| plain)?,
        };
        if let Some(extra) = dictionary.and(table.cells.get(self.columns.to + 1)) {
            return too_wide(extra);
        }
        self.add_cells(line, &table.cells, dictionary, table.separator == ' ')
    }

    /// Takes a line such as `c = won`, and says whether it was one.
    fn add_mark(&mut self, line: &'a str) -> Parsed<'a, bool> {
        if line.starts_with("//")
            || line.starts_with('#') && self.columns.from.min(self.columns.to) == 0
        {
            return Doubt::Comment.at(line);
        }
        let Some((name, word)) = split_mark(line, self.separator) else { return Ok(false) };
        let marks = NodeMarks::of_word(bare(word), word, self.builder.reader.hints)?;
        let node = self.builder.listed_node(name, false)?;
        self.builder.mark(node, marks, word).map(|()| true)
    }

    fn add_cells(
        &mut self,
        line: &'a str,
        cells: &[&'a str],
        inside: Option<&'a str>,
        is_spaced: bool,
    ) -> Parsed<'a, ()> {
        let hints = self.builder.reader.hints;
        let cell = |at: usize| cells.get(at).copied().filter(|cell| !bare(cell).is_empty());
        if let Some(extra) = (self.columns.width..cells.len()).find_map(cell) {
            return too_wide(extra);
        }
        let attributes = self.columns.others.iter().map(|&(at, key)| {
            let value = cell(at).map(bare).filter(|value| !is_missing(value)).unwrap_or_default();
            Attribute { key, value, at: cell(at).unwrap_or(line), is_column: true }
        });
        let (from, to) = (cell(self.columns.from), cell(self.columns.to));
        if to.is_none_or(|to| is_missing(bare(to)) && !hints.exact_names)
            && let Some(name) = from.filter(|_| attributes.clone().any(|it| it.marks_a_node()))
        {
            if is_summary(bare(name))
                && self.builder.list.find(bare(name)).is_none()
                && !hints.uncounted
            {
                return Doubt::Summary.at(name);
            }
            let mut marks = NodeMarks::default();
            attributes.clone().try_for_each(|it| marks.take(&it, hints))?;
            let node = self.builder.listed_node(name, is_spaced)?;
            return self.builder.mark(node, marks, line);
        }
        let Some((from, to)) = from.zip(to) else {
            let is_split = cells.len() > self.columns.from.max(self.columns.to);
            let why = if is_split {
                "and a cell for one is empty"
            } else {
                "separated as in the first line"
            };
            return flaw(line, format!("an edge needs two nodes, {why}"));
        };
        let (from, to) =
            (self.builder.listed_node(from, is_spaced)?, self.builder.listed_node(to, is_spaced)?);

        let mut marks = EdgeMarks::default();
        for attribute in attributes.map(Ok).chain(inside.into_iter().flat_map(dictionary)) {
            marks.take(&attribute?, hints)?;
        }
        let has_gain = marks.gain.flatten().is_some();
        if *self.has_gains.get_or_insert(has_gain) != has_gain {
            return flaw(
                line,
                "every edge needs a gain, or none may have one; write 0 where there is none",
            );
        }
        self.builder.edge(from, to, marks)
    }
}

fn too_wide<T>(extra: &str) -> Parsed<'_, T> {
    flaw(
        extra,
        "there are more cells than columns; write one edge a line, and quote a name that holds a space or a comma",
    )
}
