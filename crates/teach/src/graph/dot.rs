//! A drawing in Graphviz's DOT language.

use itertools::Itertools;
use optiplay_core::printable;

use super::{BEST_LINE, Drawing, PRUNED, fill};

pub(super) fn write(drawing: &Drawing) -> String {
    let emphasis = |on_best_line: bool, is_pruned: bool| match (on_best_line, is_pruned) {
        (true, _) => format!(", color=\"{BEST_LINE}\", penwidth=3"),
        (_, true) => format!(", color=\"{PRUNED}\", fontcolor=\"{PRUNED}\", class=pruned"),
        _ => String::new(),
    };
    let heading = quoted([&drawing.title].into_iter().chain(&drawing.notes));
    let mut lines = vec![
        "digraph game {".to_owned(),
        format!("  graph [label={heading}, labelloc=t, fontname=\"sans-serif\"];"),
        "  node [shape=box, fontname=\"monospace\"];".into(),
        "  edge [fontname=\"sans-serif\", fontsize=11];".into(),
    ];
    lines.extend(drawing.nodes.iter().enumerate().map(|(at, node)| {
        let style = if node.cut { "rounded,filled,dashed" } else { "rounded,filled" };
        let shape = if node.is_chance { ", shape=ellipse" } else { "" };
        let label = quoted(&node.lines);
        let fill = fill(node);
        let emphasis = emphasis(node.on_best_line, node.is_pruned);
        format!(
            "  n{at} [label={label}, style=\"{style}\", fillcolor=\"{fill}\"{shape}{emphasis}];"
        )
    }));
    lines.extend(drawing.edges.iter().map(|edge| {
        format!(
            "  n{} -> n{} [label={}{}];",
            edge.from,
            edge.to,
            quoted([&edge.label]),
            emphasis(edge.on_best_line, edge.is_pruned)
        )
    }));
    lines.join("\n") + "\n}\n"
}

/// A label of several lines. Graphviz gives a meaning to backslashes and to entities in one.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escape = |line: &String| {
        printable(&line.replace(char::is_control, " "))
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    format!("\"{}\"", lines.into_iter().map(escape).join("\\n"))
}
