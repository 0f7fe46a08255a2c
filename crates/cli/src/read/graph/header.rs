//! The columns of an edge list, and what stands between them.

use itertools::Itertools;

use crate::read::records::{Splitter, has_bare, separator, unquoted};
use crate::read::{Hints, Parsed, flaw, quote};

const TAILS: [&str; 9] =
    ["from", "source", "src", "parent", "tail", "origin", "position", "state", "node"];
const HEADS: [&str; 9] =
    ["to", "target", "dst", "dest", "destination", "child", "head", "next", "successor"];
pub(super) const ARROWS: [&str; 2] = ["->", "→"];

/// How one file writes its edges.
pub(super) struct Header<'a> {
    pub(super) names: Vec<String>,
    pub(super) from: usize,
    pub(super) to: usize,
    /// Whether the edge being read is written with an arrow.
    pub(super) arrows: bool,
    pub(super) splitter: Splitter<'a>,
    after_arrow: Splitter<'a>,
}

impl<'a> Header<'a> {
    /// The header that a line is, if it names a tail and a head.
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let mut header = Self::implied(line, &Hints::default());
        let cells = header.cells(line.trim_start_matches(['#', ' '])).ok()?;
        header.names = cells.into_iter().map(|cell| unquoted(cell).trim().into()).collect();
        (header.from, header.to) = tail_and_head(&header.names)?;
        Some(header)
    }

    /// The columns of a file with no header, separated as in its first edge.
    pub(super) fn implied(first: &'a str, hints: &Hints) -> Self {
        let from = usize::from(hints.index);
        let names = ["", "from", "to", hints.gain.as_deref().unwrap_or("gain")];
        let names = names[1 - from..].iter().map(|&name| name.into()).collect();
        let (edge, dictionary) = split_dictionary(first);
        let arrows = has_arrow(edge);
        let mark = match dictionary {
            _ if arrows => None,
            Some(_) => first[edge.len()..].chars().next(),
            None => separator(edge.trim_matches('\t').trim_end_matches(';')),
        };
        let splitter = Splitter::new(mark.unwrap_or(' '));
        Self { names, from, to: from + 1, arrows, splitter, after_arrow: Splitter::new(' ') }
    }

    pub(super) fn cells(&mut self, line: &'a str) -> Parsed<'a, Vec<&'a str>> {
        if line.starts_with('#') {
            let advice =
                "put a space after the # of a comment, or quotes round a name that starts with one";
            return flaw(line, format!("{advice}; from networkx, use write_edgelist"));
        }
        let line = line.trim_end_matches(';');
        if !self.arrows {
            let mut cells = self.splitter.cells(line)?;
            if self.splitter.separator == ' ' && line.contains('\t') && !line.contains('"') {
                cells = line.split([' ', '\t']).filter(|cell| !cell.is_empty()).collect();
            }
            return Ok(cells);
        }
        let arrows = ARROWS.iter().flat_map(|arrow| line.match_indices(arrow));
        let bare = arrows.filter(|&(at, _)| line[..at].matches('"').count().is_multiple_of(2));
        let Ok((at, arrow)) = bare.take(2).exactly_one() else {
            return flaw(line, "write one edge a line, each with one arrow");
        };
        let mut cells =
            self.after_arrow.cells(line[at + arrow.len()..].trim().trim_end_matches(','))?;
        cells.insert(0, line[..at].trim());
        Ok(cells)
    }

    /// Refuses a name without quotes that holds what is more likely punctuation.
    pub(super) fn check_name(&self, cell: &'a str) -> Parsed<'a, ()> {
        if cell.starts_with('"') || cell.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(());
        }
        let others = if self.arrows {
            ",\t{"
        } else if self.splitter.separator == ' ' {
            ",;\t"
        } else {
            ""
        };
        let is_punctuation =
            ["->", "→", "<-", "←", " -- ", " #"].iter().any(|mark| cell.contains(mark))
                || cell.contains(|c| others.contains(c))
                || cell.trim_matches([',', ';']) != cell
                || self.arrows && cell.len() > 1 && cell.ends_with('-')
                || !others.is_empty()
                    && (["-", "--", ">", "=>", "|"].contains(&cell)
                        || cell.starts_with('#')
                        || cell.ends_with(':'));
        if is_punctuation {
            let advice = "write one edge a line, each like the first, or put the name in quotes";
            return flaw(cell, format!("{} is an unlikely name; {advice}", quote(cell)));
        }
        Ok(())
    }

    pub(super) fn node_columns(&self) -> [&str; 2] {
        [&self.names[self.from], &self.names[self.to]]
    }
}

pub(super) fn has_arrow(edge: &str) -> bool {
    ARROWS.iter().any(|arrow| has_bare(edge, arrow))
}

/// The columns of the two nodes. `From Node` and `from_id` are both `from`.
pub(super) fn tail_and_head(names: &[String]) -> Option<(usize, usize)> {
    let first_word =
        |name: &String| name.split([' ', '_']).next().unwrap_or_default().to_lowercase();
    let find = |known: [&str; 9]| names.iter().position(|name| known.contains(&&*first_word(name)));
    find(TAILS).zip(find(HEADS))
}

/// Splits `a b {'gain': 2}`, as networkx writes it, into the edge and the inside of the braces.
pub(super) fn split_dictionary(line: &str) -> (&str, Option<&str>) {
    let split = || {
        let (edge, inside) = line.strip_suffix('}')?.split_once('{')?;
        let edge = edge.strip_suffix([' ', '\t', ',', ';'])?;
        (inside.is_empty() || inside.starts_with(['\'', '"'])).then_some((edge, Some(inside)))
    };
    split().unwrap_or((line, None))
}

/// The keys and values inside a Python dictionary, without their quotes.
pub(super) fn dictionary(inside: &str) -> Parsed<'_, Vec<(&str, &str)>> {
    let (mut quote, mut escaped, mut depth) = (None, false, 0);
    let ends_item = |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open && !escaped => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        c == ',' && quote.is_none() && depth == 0
    };
    let padding = [' ', '\'', '"'];
    let items = inside.split_terminator(ends_item).map(|item| match item.split_once(':') {
        Some((key, value)) => Ok((key.trim_matches(padding), value.trim_matches(padding))),
        None => flaw(item, "write an attribute as 'gain': 2"),
    });
    let items = items.collect();
    if quote.is_some() || depth != 0 {
        flaw(inside, "a quote or a bracket here is never closed")
    } else {
        items
    }
}
