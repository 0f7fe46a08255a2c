//! The first line of an edge list with no header, which may be a judge's counts and no edge.

use itertools::Itertools;
use optiplay_core::EdgeList;

use super::Builder;
use crate::read::column::INDEX;
use crate::read::number::whole_number;
use crate::read::{Parsed, flaw, line_number, quote};

/// The numbers of a line that holds nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let cells = line.split([' ', '\t', ',', ';', '"']).filter(|cell| !cell.is_empty());
    cells.take(4).map(|cell| whole_number(cell).ok()?.try_into().ok()).collect()
}

/// The number that a node's name is. `01` is only a name.
fn label(list: &EdgeList, node: usize) -> Option<usize> {
    let name = list.name(node);
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

/// Holds the graph to its counts, and adds the nodes that no edge names.
pub(super) fn apply<'a>(line: &'a str, builder: &mut Builder<'a, '_, '_>) -> Parsed<'a, ()> {
    let (list, hints) = (&builder.list, builder.reading.hints);
    let (named, found) = (list.node_count(), list.edges().len());
    let skip =
        format!("--skip-lines {} without --counted", line_number(builder.reading.text, line));
    let (nodes, edges) = match numbers(line).unwrap_or_default()[..] {
        [edges] if edges == found => return Ok(()),
        [nodes] => (nodes, found),
        [nodes, edges] => (nodes, edges),
        [nodes, edges, ..] => {
            builder.reading.warn(
                line,
                format!("what follows the two counts is passed over; take it out, or give {skip}"),
            );
            (nodes, edges)
        }
        [] => return flaw(line, "this line does not count the nodes and the edges"),
    };
    if edges != found {
        return flaw(line, format!("this line counts {edges} edges, but {found} follow"));
    }
    let labels: Option<Vec<usize>> = (0..named).map(|node| label(list, node)).collect();
    let Some(labels) = labels else {
        let mismatch = format!("this line counts {nodes} nodes, but {named} are named");
        return if nodes == named { Ok(()) } else { flaw(line, mismatch) };
    };
    let first = hints.first_node.map_or(usize::from(!labels.contains(&0)), usize::from);
    if let Some(stray) = labels.iter().find(|&&label| label < first || label - first >= nodes) {
        let why =
            format!("this line counts {nodes} nodes from {first}, so there is no node {stray}");
        return flaw(line, format!("{why}; mend it, or give {skip}"));
    }
    if hints.first_node.is_none() && first == 1 && !labels.contains(&nodes) {
        let doubt =
            format!("no edge names node 0 or node {nodes}, and the nodes are taken to start at 1");
        builder.reading.warn(line, format!("{doubt}; give --first-node 1 or --first-node 0"));
    }
    (0..nodes).try_for_each(|node| builder.node(&(first + node).to_string(), line).map(drop))
}

/// Doubts a first line that was read as an edge but looks like counts, a header or a numbered row.
pub(super) fn doubt_first_edge<'a>(
    line: &'a str,
    separator: char,
    builder: &mut Builder<'a, '_, '_>,
) -> Parsed<'a, ()> {
    let Builder { list, reading, .. } = builder;
    let Some((first, rest @ [second, ..])) = list.edges().split_first() else { return Ok(()) };
    let mut used = vec![false; list.node_count()];
    rest.iter().for_each(|edge| (used[edge.from], used[edge.to]) = (true, true));
    let label = |node| label(list, node);
    let others = || used.iter().positions(|&used| used).map(label);
    let (hints, number) = (reading.hints, line_number(reading.text, line));
    let skip = format!("--skip-lines {number} or --skip-lines {}", number - 1);

    if let Some(&[nodes, edges, ..]) = numbers(line).as_deref()
        && edges == rest.len()
        && others().count() <= nodes
        && !hints.uncounted
    {
        let in_range = |first: usize| {
            others().all(|label| label.is_some_and(|label| label >= first && label - first < nodes))
        };
        let all_named = others().count() == nodes;
        let fits = in_range(0) || in_range(1) || all_named && others().any(|label| label.is_none());
        let flag = if fits { "--counted".into() } else { format!("--skip-lines {number}") };
        let doubt = format!("may be the counts of nodes and edges; give {flag} or --uncounted");
        // A chain that counts down from its length starts with such a line, and goes on from it.
        let starts_a_chain = second.from == first.to && rest.iter().all(|edge| edge.to != first.to);
        if all_named && !starts_a_chain {
            return flaw(line, format!("this line could be an edge, or it {doubt}"));
        } else if fits || others().any(|label| label.is_none()) {
            reading.warn(line, format!("{} is read as an edge, but {doubt}", quote(line)));
        }
    }
    let numbered = list.edges().iter().enumerate().all(|(row, edge)| label(edge.from) == Some(row));
    if numbered && list.has_gains() && separator != ' ' && !hints.index && !hints.uncounted {
        reading.warn(line, INDEX);
    }
    let is_stranger = |node: usize| !used[node] && list.name(node).contains(char::is_alphabetic);
    if first.from != first.to
        && is_stranger(first.from)
        && is_stranger(first.to)
        && hints.skip_lines.is_none()
    {
        if rest.len() > 1 && others().all(|label| label.is_some()) {
            return flaw(line, format!("this line could be a header or an edge; give {skip}"));
        }
        reading.warn(
            line,
            format!("{} is read as an edge, but may be a header; give {skip}", quote(line)),
        );
    }
    Ok(())
}
