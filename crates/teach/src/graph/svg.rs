//! A drawing as an SVG picture.

use std::fmt::Write;

use itertools::Itertools;
use optiplay_core::escape_markup;
use unicode_width::UnicodeWidthStr;

use super::layers::{Layers, lay_out};
use super::{BEST_LINE, Drawing, Edge, Node, PRUNED, fill};
use crate::words::wrap;

/// The width of a character and the height of a line, in the nodes' font.
const CHARACTER: f64 = 7.9;
const LINE: f64 = 16.0;
const MARGIN: f64 = 24.0;
const PLAIN: &str = "#8a8f98";

type Point = (f64, f64);

/// Where everything lies on the page.
struct Page {
    layers: Layers,
    sizes: Vec<Point>,
    left: f64,
    top: f64,
    /// The height of the tallest node, and the distance from one layer to the next.
    band: f64,
    pitch: f64,
}

impl Page {
    fn centre(&self, at: usize) -> Point {
        (
            self.left + self.layers.x[at],
            self.top + self.layers.layer[at] as f64 * self.pitch + self.band / 2.0,
        )
    }

    /// The curves of an edge, each from where it leaves one layer to where it enters the next.
    fn hops(&self, route: &[usize]) -> Vec<(Point, Point)> {
        let hop = |(&a, &b): (&usize, &usize)| {
            let down = if self.layers.layer[a] < self.layers.layer[b] { 1.0 } else { -1.0 };
            let port = |at: usize, other: usize, way: f64| {
                let ((x, y), (width, height)) =
                    (self.centre(at), self.sizes.get(at).copied().unwrap_or((0.0, self.band)));
                // Edges fan out along the side, and one that points up keeps clear of its twin.
                let lean = (self.centre(other).0 - x) / 5.0 + if down < 0.0 { 14.0 } else { 0.0 };
                (x + lean.clamp(-0.4 * width, 0.4 * width), y + way * height / 2.0)
            };
            (port(a, b, down), port(b, a, -down))
        };
        route.iter().tuple_windows().map(hop).collect()
    }
}

pub(super) fn write(drawing: &Drawing) -> String {
    let size = |node: &Node| {
        let characters = node.lines.iter().map(|line| line.width()).max().unwrap_or(0);
        ((characters as f64 * CHARACTER + 18.0).max(56.0), node.lines.len() as f64 * LINE + 12.0)
    };
    let sizes = drawing.nodes.iter().map(size).collect_vec();
    let ends = drawing.edges.iter().map(|edge| (edge.from, edge.to)).collect_vec();
    // A node is given room for the labels of its moves, within reason.
    let mut labels = vec![0.0; sizes.len()];
    drawing.edges.iter().for_each(|edge| labels[edge.from] += label_width(edge) + 6.0);
    let widths =
        sizes.iter().zip(labels).map(|(size, labels)| size.0.max(labels.min(140.0))).collect_vec();
    let layers = lay_out(&widths, &ends);

    let width = layers.width.max(460.0) + 2.0 * MARGIN + 40.0;
    let fit = ((width - 2.0 * MARGIN) / 7.6) as usize;
    let heading = wrap(&[&drawing.title].into_iter().chain(&drawing.notes).join("\n"), fit);
    let band = sizes.iter().map(|size| size.1).fold(0.0, f64::max);
    let depth = layers.layer.iter().max().copied().unwrap_or(0) as f64;
    let top = MARGIN + 19.0 * heading.lines().count() as f64 + 8.0;
    let pitch = band + (layers.width / 10.0).clamp(52.0, 110.0);
    let height = top + depth * pitch + band + MARGIN;
    let page = Page { left: (width - layers.width) / 2.0, layers, sizes, top, band, pitch };

    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\" fill=\"#1b1f24\">\n<title>{}</title>\n<defs>",
        escape_markup(&drawing.title),
    );
    for (id, colour) in [("plain", PLAIN), ("best", BEST_LINE)] {
        let _ = write!(
            out,
            "<marker id=\"arrow-{id}\" viewBox=\"0 0 10 10\" refX=\"9\" refY=\"5\" markerWidth=\"10\" markerHeight=\"10\" \
             markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 0L10 5L0 10z\" fill=\"{colour}\"/></marker>"
        );
    }
    out += "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
    for (line, at) in heading.lines().zip(0..) {
        let _ = writeln!(
            out,
            "<text x=\"{:.0}\" y=\"{:.0}\">{}</text>",
            width / 2.0,
            MARGIN + 19.0 * f64::from(at),
            escape_markup(line)
        );
    }

    let boxes = (0..drawing.nodes.len()).map(|at| (page.centre(at), page.sizes[at]));
    let mut labels = Labels { boxes: boxes.collect(), ..Labels::default() };
    for (edge, route) in
        drawing.edges.iter().zip(&page.layers.routes).sorted_by_key(|(edge, _)| !edge.on_best_line)
    {
        out += &faded_if(edge.is_pruned, edge_path(&page, edge, route, &mut labels));
    }
    for (at, node) in drawing.nodes.iter().enumerate() {
        out += &faded_if(node.is_pruned, node_box(&page, at, node));
    }
    out + &labels.svg + "</svg>\n"
}

fn faded_if(is_pruned: bool, shapes: String) -> String {
    if is_pruned { format!("<g class=\"pruned\" opacity=\"0.4\">\n{shapes}</g>\n") } else { shapes }
}

fn label_width(edge: &Edge) -> f64 {
    edge.label.width() as f64 * 6.8 + 4.0
}

/// The edges' labels, each put where it covers no node and no earlier one.
#[derive(Default)]
struct Labels {
    /// The centre and the size of each node, and of each label so far.
    boxes: Vec<(Point, Point)>,
    svg: String,
}

impl Labels {
    /// Past so many boxes nobody reads the labels, and finding room would take long.
    const MOST: usize = 600;

    fn add(&mut self, edge: &Edge, places: &[Point]) {
        let size: Point = (label_width(edge), 13.0);
        let is_free = |&(x, y): &Point| {
            self.boxes.iter().all(|&((a, b), (width, height))| {
                (x - a).abs() > size.0.midpoint(width) || (y - b).abs() > size.1.midpoint(height)
            })
        };
        // On its edge if there is room, and else as little to the side as will do.
        let shifts = (0..12).flat_map(|step| [6.0, -6.0].map(|way| way * f64::from(step)));
        let mut spots = shifts.flat_map(|shift| places.iter().map(move |&(x, y)| (x + shift, y)));
        let free = if self.boxes.len() < Self::MOST { spots.find(is_free) } else { None };
        let (x, y) = free.unwrap_or(places[0]);
        self.boxes.push(((x, y), size));
        let emphasis = if edge.on_best_line {
            format!(" fill=\"{BEST_LINE}\" font-weight=\"bold\"")
        } else if edge.is_pruned {
            format!(" fill=\"{PRUNED}\"")
        } else {
            String::new()
        };
        let _ = writeln!(
            self.svg,
            "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"12\" stroke=\"#fff\" stroke-width=\"5\" stroke-linejoin=\"round\" paint-order=\"stroke\"{emphasis}>{}</text>",
            y + 4.0,
            escape_markup(&edge.label),
        );
    }
}

fn edge_path(page: &Page, edge: &Edge, route: &[usize], labels: &mut Labels) -> String {
    let mut path = String::new();
    if edge.from == edge.to {
        let (x, y) = page.centre(edge.from);
        let x = x + page.sizes[edge.from].0 / 2.0;
        let _ = write!(path, "M{x:.1} {:.1}c26 -16 26 32 0 16", y - 8.0);
        labels.add(edge, &[(x + 20.0, y - 16.0)]);
    } else {
        let mut places = Vec::new();
        for ((x0, y0), (x1, y1)) in page.hops(route) {
            let command = if path.is_empty() { 'M' } else { 'L' };
            let y = y0.midpoint(y1);
            let _ = write!(
                path,
                "{command}{x0:.1} {y0:.1}C{x0:.1} {y:.1} {x1:.1} {y:.1} {x1:.1} {y1:.1}"
            );
            let on_curve = |t: f64| {
                (
                    x0 + (x1 - x0) * t * t * (3.0 - 2.0 * t),
                    y0 + (y1 - y0) * t * (1.5 - 1.5 * t + t * t),
                )
            };
            places.extend([0.45, 0.25, 0.65, 0.35, 0.55, 0.15, 0.78, 0.88].map(on_curve));
        }
        labels.add(edge, &places);
    }
    let (colour, width, arrow) =
        if edge.on_best_line { (BEST_LINE, 3.0, "best") } else { (PLAIN, 1.2, "plain") };
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" marker-end=\"url(#arrow-{arrow})\"/>\n"
    )
}

fn node_box(page: &Page, at: usize, node: &Node) -> String {
    let ((x, y), (width, height)) = (page.centre(at), page.sizes[at]);
    let (stroke, weight) = if node.on_best_line { (BEST_LINE, 2.5) } else { (PLAIN, 1.2) };
    let corner = if node.is_chance { height / 2.0 } else { 7.0 };
    let mut out = format!(
        "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{corner:.0}\" fill=\"{}\" stroke=\"{stroke}\" stroke-width=\"{weight}\"{}/>\n",
        x - width / 2.0,
        y - height / 2.0,
        fill(node),
        if node.cut { " stroke-dasharray=\"5 3\"" } else { "" },
    );
    let columns = node.lines.iter().rev().skip(1).map(|line| line.width()).max().unwrap_or(0);
    for (row, line) in node.lines.iter().enumerate() {
        // The rows of a board share a left edge; the value is centred.
        let (x, style) = if row + 1 == node.lines.len() {
            (x, "font-weight=\"bold\"")
        } else {
            (
                x - columns as f64 * CHARACTER / 2.0,
                "font-family=\"monospace\" text-anchor=\"start\"",
            )
        };
        let y = y - height / 2.0 + 18.0 + row as f64 * LINE;
        let _ =
            writeln!(out, "<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>", escape_markup(line));
    }
    out
}
