//! Edge lists: `a b`, `a,b` or `a -> b` on each line, perhaps with a gain, perhaps under a header.
//! `c = won` marks an end.

use itertools::Itertools;

use super::{Builder, EdgeMarks, Meaning, at, marks_an_end, outcome};
use crate::read::number::whole_number;
use crate::read::{Hints, Parsed, cells, content_lines, delimiter, flaw, quote};

const TAILS: [&str; 9] =
    ["from", "source", "src", "parent", "tail", "origin", "position", "state", "node"];
const HEADS: [&str; 9] =
    ["to", "target", "dst", "dest", "destination", "child", "head", "next", "successor"];
const COLUMNS: &str = "gain again label move name id note notes comment color colour style";
/// Headers that could as well be two nodes.
const DOUBTFUL: [[&str; 2]; 4] =
    [["u", "v"], ["start", "end"], ["node1", "node2"], ["before", "after"]];
/// How far down a header may stand, under titles.
const TITLE_LINES: usize = 10;

/// The names of the columns, and which two hold the nodes.
struct Header {
    names: Vec<String>,
    from: usize,
    to: usize,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let names = split(line.trim_start_matches('#')).ok()?;
        let find = |known: [&str; 9]| {
            names.iter().position(|name| known.contains(&first_word(name).as_str()))
        };
        Some(Self { from: find(TAILS)?, to: find(HEADS)?, names })
    }

    fn implied() -> Self {
        Self { names: ["from", "to", "gain"].map(String::from).into(), from: 0, to: 1 }
    }
}

/// `From Node` and `from_id` are both `from`.
fn first_word(name: &str) -> String {
    name.split([' ', '_']).next().unwrap_or_default().to_lowercase()
}

pub(super) fn read<'a>(text: &'a str, hints: &Hints, builder: &mut Builder<'_>) -> Parsed<'a, ()> {
    let mut lines =
        content_lines(text, hints).map(|(line, _)| line).filter(|line| !line.starts_with("//"));
    let top = lines.clone().take(if hints.skip_lines.is_some() { 0 } else { TITLE_LINES });
    let header = top.enumerate().find_map(|(at, line)| Some((at + 1, Header::of(line)?)));
    let passed_over = lines
        .by_ref()
        .take(header.as_ref().map_or(usize::from(hints.counted), |header| header.0))
        .collect_vec();
    let (headed, header) =
        (header.is_some(), header.map_or_else(Header::implied, |(_, header)| header));

    let (mut first, mut last, mut has_gains) = (None, "", None);
    let style = |line: &str| (delimiter(line), line.contains("->"));
    for line in lines {
        if let Some((name, word)) =
            line.rsplit_once('=').filter(|(name, word)| is_end_mark(name, word))
        {
            let node = at(line, builder.node(unquoted(name.trim())))?;
            at(word, builder.end(node, word.trim_matches([' ', '\t', ',', ';'])))?;
            continue;
        }
        let cells = split(line)?;
        if let Some(marks) = at(line, add_row(&cells, &header, headed, builder))?
            && *has_gains.get_or_insert(marks.gain.is_some()) != marks.gain.is_some()
        {
            return flaw(
                line,
                "some edges have a gain and others have none; write 0 where there is none",
            );
        }
        first.get_or_insert((line, cells));
        last = line;
    }

    // What was taken for a title or a header must not be part of the graph.
    let may_be_an_edge = |line: &&&str| {
        split(line).is_ok_and(|cells| {
            let is_edge_shaped = cells.len() == header.names.len()
                && !cells.contains(&String::new())
                && delimiter(line) == passed_over.last().and_then(|last| delimiter(last))
                && Header::of(line).is_none();
            is_edge_shaped
                || (cells.len() > 1
                    && cells[..2].iter().any(|name| builder.list.find(name).is_some()))
        })
    };
    if let Some(line) = passed_over.iter().filter(|_| headed).find(may_be_an_edge) {
        return flaw(
            line,
            "this line could be a heading or an edge; give --skip-lines with the number of lines above the first edge",
        );
    }
    first.filter(|_| !headed && hints.skip_lines.is_none()).map_or(Ok(()), |(line, cells)| {
        doubt_first_line(line, &cells, style(line) != style(last), hints, builder)
    })
}

fn is_end_mark(name: &str, word: &str) -> bool {
    let name = name.trim();
    let one_name =
        unquoted(name).len() < name.len() || split(name).is_ok_and(|cells| cells.len() == 1);
    one_name && word.trim_matches([' ', '\t', ',', ';']).chars().all(char::is_alphabetic)
}

/// Adds the edge of one row, or the end that it marks.
fn add_row(
    cells: &[String],
    header: &Header,
    headed: bool,
    builder: &mut Builder<'_>,
) -> Meaning<Option<EdgeMarks>> {
    if cells.iter().skip(header.names.len()).any(|cell| !cell.is_empty()) {
        return Err("there are more cells than columns; write one edge a line, and quote a name that holds a space or a comma".into());
    }
    let cell = |column: usize| cells.get(column).map_or("", String::as_str);
    let outcome = header
        .names
        .iter()
        .position(|name| marks_an_end(name))
        .map(cell)
        .filter(|word| !word.is_empty());
    match (cell(header.from), cell(header.to), outcome) {
        (name, "", Some(word)) => {
            builder.node(name).and_then(|node| builder.end(node, word)).map(|()| None)
        }
        (_, _, Some(_)) => {
            Err("an outcome belongs on a row of its own, with the node and no target".into())
        }
        ("", ..) | (_, "", _) => {
            Err("an edge needs two nodes; if this is a title, give --skip-lines".into())
        }
        (from, to, None) => {
            let mut marks = EdgeMarks::default();
            for (column, name) in header
                .names
                .iter()
                .enumerate()
                .filter(|&(column, _)| column != header.from && column != header.to)
            {
                let known = marks_an_end(name)
                    || COLUMNS.split(' ').any(|known| name.eq_ignore_ascii_case(known));
                let row_number = name.is_empty() && column == 0;
                if !known && !row_number && !is_remark(cell(column)) {
                    return Err(format!(
                        "column {} has no meaning here; if it is the gain, call it gain, and if it is a remark, label",
                        column + 1
                    ));
                } else if headed || !cell(column).is_empty() {
                    marks.set(name, cell(column))?;
                }
            }
            let (from, to) = (builder.node(from)?, builder.node(to)?);
            builder.edge(from, to, marks).map(|()| Some(marks))
        }
    }
}

/// Whether a cell of an unknown column could not be a gain, an extra turn or an outcome.
fn is_remark(cell: &str) -> bool {
    let meaningful = outcome(cell).is_some()
        || "true false yes no".split(' ').any(|word| cell.eq_ignore_ascii_case(word));
    cell.is_empty() || (cell.starts_with(char::is_alphabetic) && !meaningful)
}

/// Refuses a first line that was read as an edge but looks like a judge's counts or a header.
fn doubt_first_line<'a>(
    line: &'a str,
    cells: &[String],
    written_otherwise: bool,
    hints: &Hints,
    builder: &Builder<'_>,
) -> Parsed<'a, ()> {
    let Some((first, rest)) =
        builder.list.edges().split_first().filter(|(_, rest)| !rest.is_empty())
    else {
        return Ok(());
    };
    let mut used = vec![false; builder.list.node_count()];
    rest.iter().for_each(|edge| (used[edge.from], used[edge.to]) = (true, true));
    let others = || used.iter().positions(|&used| used).map(|node| builder.list.name(node));
    let counts = [others().count(), rest.len()].map(|count| count.to_string());
    // A chain that counts down from its length starts with such a line, and goes on from it.
    let starts_a_chain = rest[0].from == first.to && rest.iter().all(|edge| edge.to != first.to);
    if cells == counts && !starts_a_chain && !hints.counted && !hints.uncounted {
        return flaw(
            line,
            "this line could be an edge, or the counts of nodes and edges; give --counted or --uncounted",
        );
    }
    let is_stranger = |name: &String| {
        whole_number(name).is_err() && builder.list.find(name).is_some_and(|node| !used[node])
    };
    let named_like_a_header = DOUBTFUL
        .iter()
        .any(|names| cells.iter().map(|name| name.to_lowercase()).eq(names.iter().copied()));
    let unlike_the_rest =
        written_otherwise || (rest.len() > 1 && others().all(|name| whole_number(name).is_ok()));
    if cells.iter().take(2).all(is_stranger) && (named_like_a_header || unlike_the_rest) {
        return flaw(
            line,
            "this line could be a header or an edge; give --skip-lines 1 or --skip-lines 0",
        );
    }
    Ok(())
}

fn unquoted(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}

fn split(line: &str) -> Parsed<'_, Vec<String>> {
    if line.starts_with('#') {
        return flaw(
            line,
            "put a space after the # of a comment, or quotes round a name that starts with one",
        );
    }
    let bare = |mark: &&str| line.split('"').step_by(2).any(|bare| bare.contains(*mark));
    let words =
        |text| Ok(cells(text, b' ')?.into_iter().filter(|cell| !cell.is_empty()).collect_vec());
    if let Some(mark) = ["<-", "←", "-->", " -- ", " #"].into_iter().find(bare) {
        return flaw(
            line,
            format!(
                "{} has no meaning in an edge list; write a -> b, or put the name in quotes",
                quote(mark.trim())
            ),
        );
    }
    if let Some((from, rest)) =
        ["->", "→"].into_iter().find(bare).and_then(|arrow| line.split_once(arrow))
    {
        let rest = rest.trim().trim_end_matches([';', ',']);
        if rest
            .split('"')
            .step_by(2)
            .any(|bare| bare.contains([',', '{', '→']) || bare.contains("->"))
        {
            return flaw(rest, "write one edge a line, or use DOT: digraph { a -> {b c} }");
        }
        return Ok([unquoted(from.trim()).to_owned()].into_iter().chain(words(rest)?).collect());
    }
    match delimiter(line.trim_matches('\t').trim_end_matches(';')) {
        Some(mark) => cells(line.trim_end_matches(';'), mark),
        None if line.split(' ').next().is_some_and(|first| first.ends_with(':')) => {
            flaw(line, "write one edge a line, as a b, or use JSON for adjacency lists")
        }
        None => words(line.trim().trim_end_matches(';')),
    }
}
