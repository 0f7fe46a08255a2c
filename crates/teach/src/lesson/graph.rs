//! The game graph, laid out for the page to fill with pictures.

use itertools::Itertools;
use optiplay_core::Result;
use serde::Serialize;

use super::COPIES;
use super::node::View;
use crate::Tutor;
use crate::graph::{self, layers::lay_out};
use crate::subject::Json;

/// The width that the layout gives each node. The page scales it to that of its widest picture.
const NODE_WIDTH: f64 = 100.0;

#[derive(Serialize)]
struct Graph {
    notes: Vec<String>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The centre, in nodes' widths, and the layer of each node; then of each bend of an edge.
    points: Vec<(f64, usize)>,
}

#[derive(Serialize)]
struct Node {
    view: View,
    label: String,
    outcome: String,
    best: bool,
    cut: bool,
    pruned: bool,
}

#[derive(Serialize)]
struct Edge {
    label: String,
    best: bool,
    pruned: bool,
    /// The points that it passes.
    route: Vec<usize>,
}

impl Tutor<'_> {
    pub(super) fn graph(&mut self) -> Result<Json> {
        let drawing = self.drawing(None)?;
        let ends = drawing.edges.iter().map(|edge| (edge.from, edge.to)).collect_vec();
        let layers = lay_out(&vec![NODE_WIDTH; drawing.nodes.len()], &ends);
        let nodes = drawing.nodes.into_iter().map(|mut node| {
            Ok(Node {
                view: View::of(&self.subject, node.at)?,
                label: node.lines.pop().unwrap_or_default(),
                outcome: node.outcome.to_string(),
                best: node.on_best_line,
                cut: node.cut,
                pruned: node.is_pruned,
            })
        });
        let edges = drawing.edges.into_iter().zip(layers.routes).map(|(edge, route)| {
            let graph::Edge { label, on_best_line, is_pruned, .. } = edge;
            Edge { label, best: on_best_line, pruned: is_pruned, route }
        });
        let graph = Graph {
            notes: drawing.notes,
            nodes: nodes.collect::<Result<_>>()?,
            edges: edges.collect(),
            points: layers.x.iter().map(|x| x.round() / NODE_WIDTH).zip(layers.layer).collect(),
        };
        self.subject.json(&graph, COPIES)
    }
}
