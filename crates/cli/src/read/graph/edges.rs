//! Edge lists: `a b`, `a,b` or `a -> b` on each line, perhaps with a gain, perhaps under a header.
//! `c = won` marks an end.

use itertools::Itertools;
use optiplay_core::Options;

use super::header::{ARROWS, Header, dictionary, has_arrow, split_dictionary};
use super::marks::{Attribute, Marks, marks_an_end, outcome};
use super::{Budget, Builder, counts};
use crate::read::records::{SEPARATORS, has_bare, separator, unquoted};
use crate::read::titles::{doubt_title, heads_an_index, holds_number};
use crate::read::{Hints, Parsed, Reading, flaw, line_number, offset};

/// How far down a header may stand, under titles.
const TITLE_LINES: usize = 10;

pub(super) fn read<'a>(builder: &mut Builder<'a, '_, '_>) -> Parsed<'a, ()> {
    let (text, hints) = (builder.reading.text, builder.reading.hints);
    let lines = builder.reading.lines(true).map(|(line, _)| line);
    let mut lines = lines.filter(|line| !line.starts_with("//"));
    let counts = if hints.counted { lines.next() } else { None };

    // Right below skipped lines there may still be a header, unless its names are nodes.
    let depth = hints.skip_lines.map_or(TITLE_LINES, |skipped| skipped.min(1));
    let found = lines.clone().take(depth).enumerate().find_map(|(at, line)| {
        let header = Header::of(line)?;
        let mut below =
            text[offset(text, line) + line.len()..].split([header.splitter.separator, '\n', '\r']);
        let is_node = |cell: &str| header.node_columns().contains(&cell.trim_matches([' ', '"']));
        (hints.skip_lines.is_none() || !below.any(is_node)).then_some((at + 1, header))
    });
    let top = lines.by_ref().take(found.as_ref().map_or(0, |(count, _)| *count)).collect_vec();
    let first = lines.clone().find(|line| end_mark(line).is_none()).unwrap_or_default();
    let implied = || {
        // An arrow needs no separator, so the first edge without one fixes that.
        let plain = lines.clone().find(|line| end_mark(line).is_none() && !has_arrow(line));
        Header::implied(plain.unwrap_or(first), hints)
    };
    let header = found.map_or_else(implied, |(_, header)| header);
    let mut list =
        EdgeRows { header, headed: !top.is_empty(), has_gains: None, padded: false, builder };

    lines.try_for_each(|line| list.add(line))?;
    match counts {
        Some(line) => counts::apply(line, list.builder)?,
        None if top.is_empty() => {
            counts::doubt_first_edge(first, list.header.splitter.separator, list.builder)?
        }
        None => {}
    }
    list.doubt_lines_passed_over(&top)?;
    // A column of pandas's with a gap in it turns every 2 into 2.0, and cuts the graph in two.
    builder.twins.take_if(|twins| twins.are_numbers).map_or(Ok(()), |twins| Err(twins.doubt))
}

/// The flags under which a list that went wrong `at` its top can be read, as advice.
pub(super) fn advice(at: &str, reading: &Reading<'_>, options: &Options) -> Option<String> {
    let (hints, mut top) = (reading.hints, reading.lines(true));
    let ((first, number), (second, last)) = top.next_tuple()?;
    let has_header = Header::of(first).is_some_and(|header| header.splitter.separator != ' ');
    if has_header || hints.skip_lines.is_some() || line_number(reading.text, at) > last {
        return None;
    }
    let reads = |hints| {
        Budget::new(options).is_ok_and(|mut budget| {
            reading.would_read(&hints, |trial| super::read_once(trial, &mut budget))
        })
    };
    let skipping = |lines| Hints { skip_lines: Some(lines), ..hints.clone() };
    if heads_an_index(first, second) {
        let advice =
            format!("; if the first column numbers the rows, give --index --skip-lines {number}");
        reads(Hints { index: true, ..skipping(number) }).then_some(advice)
    } else if reads(Hints { counted: true, ..hints.clone() }) {
        Some(format!("; if line {number} counts the nodes and edges, give --counted"))
    } else if first.starts_with('0') && reads(Hints { index: true, ..hints.clone() }) {
        Some("; if the first column numbers the rows, give --index".into())
    } else {
        let skip = [number, last].into_iter().find(|&lines| reads(skipping(lines)))?;
        Some(format!("; if the edges start below line {skip}, give --skip-lines {skip}"))
    }
}

/// The node and the word of `c = won`.
fn end_mark(line: &str) -> Option<(&str, &str)> {
    let (name, word) = line.rsplit_once('=')?;
    let (name, word) = (name.trim(), word.trim_matches([' ', '\t', ',', ';']));
    let is_edge = [" ", "\t", ",", ";"].iter().chain(&ARROWS).any(|mark| has_bare(name, mark));
    (!is_edge && word.chars().all(char::is_alphabetic)).then_some((name, word))
}

struct EdgeRows<'a, 'r, 'b, 'o> {
    header: Header<'a>,
    headed: bool,
    has_gains: Option<bool>,
    /// Whether a name has lost spaces from inside its quotes.
    padded: bool,
    builder: &'r mut Builder<'a, 'b, 'o>,
}

impl<'a> EdgeRows<'a, '_, '_, '_> {
    fn node(&mut self, cell: &'a str) -> Parsed<'a, usize> {
        // Under a header the separator is sure, so a name may hold anything else.
        if !self.headed || self.header.splitter.separator == ' ' {
            self.header.check_name(cell)?;
        }
        if cell.matches('"').count() % 2 == 1 {
            return flaw(cell, "this quote is never closed");
        }
        let (name, hints) = (unquoted(cell), self.builder.reading.hints);
        if name.trim() != name && !(self.padded || hints.exact_names || hints.merge_names) {
            self.padded = true;
            let advice = "give --merge-names, or --exact-names to keep them";
            self.builder
                .reading
                .warn(cell, format!("the spaces at the ends of this name are dropped; {advice}"));
        }
        self.builder.node(if hints.exact_names { &name } else { name.trim() }, cell)
    }

    fn end(&mut self, name: &'a str, word: &'a str) -> Parsed<'a, ()> {
        let node = self.node(name)?;
        self.builder.end(node, outcome(unquoted(word).trim(), word)?, word)
    }

    /// Adds the edge of one line, or the end that it marks.
    fn add(&mut self, line: &'a str) -> Parsed<'a, ()> {
        if let Some((name, word)) = end_mark(line) {
            return self.end(name, word);
        }
        let (edge, inside) = if self.headed { (line, None) } else { split_dictionary(line) };
        if !self.headed {
            self.header.arrows = has_arrow(edge);
        }
        let (cells, header) = (self.header.cells(edge)?, &self.header);
        let cell =
            |column: usize| cells.get(column).copied().filter(|cell| !unquoted(cell).is_empty());
        let width = if inside.is_some() { header.to + 1 } else { header.names.len() };
        if let Some(extra) = (width..cells.len()).find_map(cell) {
            return flaw(
                extra,
                "there are more cells than columns; write one edge a line, and quote a name that holds a space or a comma",
            );
        }
        let word = header.names.iter().position(|name| marks_an_end(name)).and_then(cell);
        let (from, to) = match (cell(header.from), cell(header.to), word) {
            (Some(from), Some(to), None) => (from, to),
            (Some(name), None, Some(word)) => return self.end(name, word),
            (_, _, Some(word)) => {
                return flaw(
                    word,
                    "an outcome belongs on a row of its own, with the node and no target",
                );
            }
            _ => return flaw(line, "an edge needs two nodes, separated as in the first line"),
        };

        let (mut marks, hints) = (Marks::default(), self.builder.reading.hints);
        for (column, key) in header.names.iter().enumerate() {
            let is_index =
                column == 0 && (hints.index || key.is_empty()) || key.starts_with("Unnamed: ");
            if !is_index
                && ![header.from, header.to].contains(&column)
                && (self.headed || cell(column).is_some())
            {
                let value = unquoted(cell(column).unwrap_or_default());
                marks.set(
                    &Attribute { key, value: value.trim(), at: cell(column).unwrap_or(line) },
                    hints,
                )?;
            }
        }
        for (key, value) in dictionary(inside.unwrap_or_default())? {
            marks.set(&Attribute { key, value, at: key }, hints)?;
        }
        if *self.has_gains.get_or_insert(marks.gain.is_some()) != marks.gain.is_some() {
            return flaw(
                line,
                "some edges have a gain and others have none; write 0 where there is none",
            );
        }
        let (from, to) = (self.node(from)?, self.node(to)?);
        self.builder.edge(from, to, marks)
    }

    /// What was taken for a title, a header or a comment must not be part of the graph.
    fn doubt_lines_passed_over(&mut self, top: &[&'a str]) -> Parsed<'a, ()> {
        let (header, Builder { list, reading, .. }) = (&mut self.header, &mut *self.builder);
        let is_node = |name: &str| list.find(name.trim().trim_matches('"')).is_some();
        let may_be_data = |line: &str| {
            let line =
                line.trim_start_matches(['#', '/']).replace("->", ",").replace(['=', '→'], ",");
            holds_number(&line)
                || line.split(SEPARATORS).any(is_node)
                || line.split_whitespace().count() <= 3 && line.split_whitespace().any(is_node)
        };
        // A header behind a # changes nothing, unless its columns are not the usual ones.
        let is_header = |line: &str| {
            top.is_empty()
                && Header::of(line).is_some_and(|header| {
                    header.from > header.to
                        || header.names.get(2).is_some_and(|name| name != "gain")
                })
        };
        reading.doubt_comments(|line| may_be_data(line) || is_header(line));

        let Some((&last, titles)) = top.split_last() else { return Ok(()) };
        let number = line_number(reading.text, last);
        let doubt = |skip| {
            format!(
                "this line could be a heading or an edge; give --skip-lines {skip}, or --skip-lines 0"
            )
        };
        if header.node_columns().into_iter().any(is_node) {
            return flaw(last, doubt(number));
        }
        let width = header.names.len();
        let is_row = |cells: Vec<&str>| {
            cells.len() == width && cells.iter().all(|cell| !unquoted(cell).is_empty())
        };
        if let Some(title) = titles
            .iter()
            .filter(|title| separator(title) == separator(last))
            .find(|title| header.cells(title).is_ok_and(is_row))
        {
            return flaw(title, doubt(number - 1));
        }
        if let Some(title) = titles.iter().find(|title| may_be_data(title)) {
            doubt_title(reading, title, number - 1);
        }
        Ok(())
    }
}
