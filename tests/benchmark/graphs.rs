//! One graph with four edges a node, in each format that is read.

use std::io::{self, Write};

use itertools::Itertools;

fn targets(node: u64) -> impl Iterator<Item = u64> + Clone {
    (1..=4).map(move |edge| (node * 2_654_435_761 + edge * 40_503) % node)
}

/// Every edge leads to a lower number, so node 0 has no move.
pub(crate) fn write(format: &str, edges: u64, out: &mut dyn Write) -> io::Result<()> {
    let last = edges / 4;
    let edges = (1..=last).flat_map(|node| targets(node).map(move |to| (node, to)));
    let lines = |line: fn(u64, u64) -> String, between| {
        edges.clone().map(move |(from, to)| line(from, to)).format(between)
    };
    match format {
        "spaces" => writeln!(out, "{}", lines(|from, to| format!("{from} {to}"), "\n")),
        "csv" => {
            writeln!(out, "from,to,gain\n{}", lines(|from, to| format!("{from},{to},1"), "\n"))
        }
        "dot" => {
            writeln!(out, "digraph {{\n{}\n}}", lines(|from, to| format!("{from} -> {to};"), "\n"))
        }
        "lists" => {
            let list = |node| format!("\"{node}\": [{}]", targets(node).format(", "));
            writeln!(out, "{{{}}}", (1..=last).map(list).format(",\n"))
        }
        "node-link" => {
            let nodes = (0..=last).map(|node| format!("{{\"id\": {node}}}")).format(", ");
            let edges = lines(|from, to| format!("{{\"source\": {from}, \"target\": {to}}}"), ", ");
            writeln!(out, "{{\"directed\": true, \"nodes\": [{nodes}], \"edges\": [{edges}]}}")
        }
        _ => panic!("no format is called {format}"),
    }
}
