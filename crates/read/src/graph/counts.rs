//! The first line of an edge list, which may be a judge's counts or a header, and no edge.

use itertools::Itertools;
use optiplay_core::{EdgeList, GraphEdge};

use super::Builder;
use super::columns::names_a_node;
use crate::Hint::{Number, On};
use crate::doubt::Doubt;
use crate::header::Row;
use crate::lines::Lines;
use crate::number::integer;
use crate::refusal::{Flaw, Parsed, flaw};
use crate::words::is_one_of;

/// The numbers of a row that holds nothing else.
fn numbers(row: &Row<'_>) -> Option<Vec<usize>> {
    let cells = row.names().filter(|cell| !cell.is_empty());
    cells.map(|cell| integer::<u64>(cell, false).ok()?.try_into().ok()).collect()
}

/// The number that a node's name is. `01` is only a name.
fn label(list: &EdgeList, node: usize) -> Option<usize> {
    let name = list.name(node);
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

/// Holds the graph to its counts, and adds the nodes that no edge names.
pub(super) fn apply<'a>(row: &Row<'a>, builder: &mut Builder<'_, 'a>) -> Parsed<'a, ()> {
    let list = &builder.list;
    let hints = builder.reader.hints;
    let named = list.node_count();
    let found = list.edges().len();
    let nodes = match numbers(row).unwrap_or_default()[..] {
        [edges] if edges == found => return Ok(()),
        [nodes] => nodes,
        [nodes, edges] if edges == found => nodes,
        [_, edges] => {
            return flaw(row.text, format!("this line counts {edges} edges, but {found} follow"));
        }
        [] => return flaw(row.text, "this line does not count the nodes and the edges"),
        _ => {
            return flaw(
                row.text,
                "this line holds more than the counts of the nodes and the edges; take the rest out",
            );
        }
    };
    let Some(labels) = (0..named).map(|node| label(list, node)).collect::<Option<Vec<_>>>() else {
        let mismatch = format!("this line counts {nodes} nodes, but {named} are named");
        return if nodes == named { Ok(()) } else { flaw(row.text, mismatch) };
    };
    let first = hints.first_node.map_or(usize::from(!labels.contains(&0)), usize::from);
    if let Some(stray) = labels.iter().find(|&&label| label < first || label - first >= nodes) {
        return flaw(
            row.text,
            format!("this line counts {nodes} nodes from {first}, so there is no node {stray}"),
        );
    }
    if hints.first_node.is_none() && first == 1 && !labels.contains(&nodes) {
        return Doubt::FirstNode(nodes).at(row.text);
    }
    (0..nodes).try_for_each(|node| builder.node(&(first + node).to_string(), row.text).map(drop))
}

/// What may be the matter with the top of a list with no header, if one of its first rows is no edge.
pub(super) fn suspect_first_line<'a>(flaw: Flaw<'a>, lines: Lines<'a>, failed: usize) -> Flaw<'a> {
    let Some(first) = Row::first(lines).filter(|first| first.below.peek().is_some()) else {
        return flaw;
    };
    let skip = Number("skip_lines", first.below.number);
    if first.heads_an_index() {
        flaw.or_give([On("index"), skip], "if the first column numbers the rows")
    } else if first.cells.len() > 2 && first.names().next() == Some("0") && failed == 0 {
        flaw.or_give([On("index")], "if the first column numbers the rows")
    } else if failed < 2 && numbers(&first).is_some() {
        flaw.or_give([On("counted")], "if the first line counts the nodes and the edges")
    } else if failed < 2
        && first.text.contains(char::is_alphabetic)
        && !first.text.contains(['>', '→'])
    {
        flaw.or_give([skip], "if the first line is a title")
    } else {
        flaw
    }
}

/// Doubts a first line that was read as an edge but looks like counts, a header or a numbered row.
pub(super) fn doubt_first_edge<'a>(
    row: &Row<'a>,
    separator: char,
    builder: &Builder<'_, 'a>,
) -> Parsed<'a, ()> {
    let list = &builder.list;
    let hints = builder.reader.hints;
    let Some((first, rest @ [_, ..])) = list.edges().split_first() else { return Ok(()) };
    let mut used = vec![false; list.node_count()];
    rest.iter().flat_map(|edge| [edge.from, edge.to]).for_each(|node| used[node] = true);
    let others = || used.iter().positions(|&used| used);

    if let Some(&[nodes, edges, ..]) = numbers(row).as_deref()
        && edges == rest.len()
        && others().count() <= nodes
        && others().all(|node| label(list, node).is_none_or(|label| label <= nodes))
        && !hints.uncounted
    {
        return Doubt::GraphCounts.at(row.text);
    }

    // A chain of edges with gains runs 0, 1, 2 as well.
    let runs = |node: fn(&GraphEdge) -> usize, start: usize| {
        list.edges()
            .iter()
            .zip(start..)
            .all(|(edge, number)| label(list, node(edge)) == Some(number))
    };
    let may_be_numbered = list.has_gains() && separator != ' ' && !hints.index && !hints.uncounted;
    if may_be_numbered && runs(|edge| edge.from, 0) && !runs(|edge| edge.to, 1) {
        return Doubt::Index.at(row.text);
    }

    let names = [first.from, first.to].map(|node| list.name(node));
    let are_strangers = first.from != first.to
        && !used[first.from]
        && !used[first.to]
        && names.iter().all(|name| row.text.contains(name));
    let stand_out = || {
        // pandas calls its columns 0 and 1, if they have no names.
        if !names.iter().all(|name| name.contains(char::is_alphabetic)) {
            return names == ["0", "1"] && others().all(|node| label(list, node).is_none());
        }
        let shortest = names[0].len().min(names[1].len());
        names.iter().any(|name| names_a_node(name))
            || is_one_of(&names.join(" "), &["u v", "start end", "node1 node2", "von nach"])
            || others().all(|node| label(list, node).is_some())
            || others().all(|node| list.name(node).len() < shortest)
    };
    if are_strangers && hints.skip_lines.is_none() && stand_out() {
        return Doubt::Header(row.below.number).at(row.text);
    }
    Ok(())
}
