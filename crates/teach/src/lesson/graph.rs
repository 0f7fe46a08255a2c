//! The game graph, laid out for the page to fill with pictures.

use itertools::Itertools;
use optiplay_core::Result;
use optiplay_core::erased::Figure;
use serde::Serialize;

use super::COPIES;
use super::node::View;
use crate::Tutor;
use crate::chance::weighted_sum;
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
    chance: bool,
    /// How a chance node gets its value.
    sum: Option<String>,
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
        // These pictures colour the sides, though a position does not say whose they are.
        let figure = self.subject.game.picture(self.start)?.map(|picture| picture.figure);
        let by_seat = matches!(figure, Some(Figure::Race(..) | Figure::Pits(_)));
        let drawing = self.drawing(None, by_seat)?;
        let ends = drawing.edges.iter().map(|edge| (edge.from, edge.to)).collect_vec();
        let layers = lay_out(&vec![NODE_WIDTH; drawing.nodes.len()], &ends);
        let nodes = drawing.nodes.into_iter().map(|mut node| {
            let study = node.is_chance.then(|| self.subject.study(node.at.0)).transpose()?;
            Ok(Node {
                view: View::of(&self.subject, node.at)?,
                label: node.lines.pop().unwrap_or_default(),
                outcome: node.outcome.to_string(),
                best: node.on_best_line,
                cut: node.cut,
                chance: node.is_chance,
                sum: study.and_then(|study| weighted_sum(&study, 4)),
                pruned: node.is_pruned,
            })
        });
        let edges = drawing.edges.into_iter().zip(layers.routes).map(|(edge, route)| {
            let graph::Edge { label, on_best_line, is_pruned, .. } = edge;
            Edge { label, best: on_best_line, pruned: is_pruned, route }
        });
        let graph = Graph {
            nodes: nodes.collect::<Result<_>>()?,
            notes: drawing.notes,
            edges: edges.collect(),
            points: layers.x.iter().map(|x| x.round() / NODE_WIDTH).zip(layers.layer).collect(),
        };
        self.subject.json(&graph, COPIES)
    }
}
