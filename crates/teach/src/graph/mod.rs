//! The solved game graph, cut to a size that can be drawn.

mod dot;
pub(crate) mod layers;
mod svg;

use optiplay_core::erased::{AnyLayout, Position};
use optiplay_core::{Outcome, Points, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Tutor;
use crate::effect::{gloss, is_extra_turn};
use crate::max_min::{POINT_OF_VIEW, Turn};
use crate::pruning;
use crate::subject::{Choice, Seated, Subject};
use crate::walk::best_line;
use crate::words::{clip, count, label};

/// Nodes and edges in a drawing whose depth is left open, and in any drawing.
const READABLE: (usize, usize) = (40, 90);
const LARGEST: (usize, usize) = (2000, 20_000);
/// Moves drawn from one node.
const MOVES: usize = 30;

pub(crate) struct Drawing {
    pub(crate) title: String,
    /// The key, and what was left out.
    pub(crate) notes: Vec<String>,
    /// The start comes first.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
}

pub(crate) struct Node {
    pub(crate) at: Seated,
    /// The position, and under it its value.
    pub(crate) lines: Vec<String>,
    /// For the player whose value that is.
    pub(crate) outcome: Outcome,
    pub(crate) on_best_line: bool,
    /// Whether its move is drawn at random.
    pub(crate) is_chance: bool,
    /// Whether some of its moves are not drawn.
    pub(crate) cut: bool,
    /// Whether alpha-beta never looks at it.
    pub(crate) is_pruned: bool,
}

pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) label: String,
    pub(crate) on_best_line: bool,
    pub(crate) is_pruned: bool,
}

impl Tutor<'_> {
    /// The solved game graph in Graphviz's DOT language, to `depth` moves from the position or,
    /// without one, as deep as stays readable.
    ///
    /// # Errors
    /// The engine's.
    pub fn dot(&mut self, depth: Option<usize>) -> Result<String> {
        self.drawing(depth, false).map(|drawing| dot::write(&drawing))
    }

    /// The same graph as an SVG picture, laid out without Graphviz.
    ///
    /// # Errors
    /// The engine's.
    pub fn svg(&mut self, depth: Option<usize>) -> Result<String> {
        self.drawing(depth, false).map(|drawing| svg::write(&drawing))
    }

    /// With `by_seat`, a position that both players can reach has a node for each.
    pub(crate) fn drawing(&mut self, depth: Option<usize>, by_seat: bool) -> Result<Drawing> {
        let title = self.headline()?;
        let subject = &mut self.subject;
        let start = subject.seated(self.start);
        let next = |choice: &Choice, seat| {
            if by_seat { choice.leads_to(seat) } else { (choice.step.to, seat) }
        };
        let (ids, expanded, reached) = within_depth(subject, start, depth, &next)?;
        let number: FxHashMap<Seated, usize> = ids.iter().copied().zip(0..).collect();

        let line = best_line(subject, self.start, expanded.min(ids.len()))?;
        let mut on_line = vec![start];
        let mut end = start;
        for choice in &line.choices {
            // Where its moves are no longer drawn it ends, although it may pass drawn positions later.
            if number.get(&end).is_none_or(|&node| node >= expanded) {
                break;
            }
            end = next(choice, end.1);
            on_line.push(end);
        }
        let line_moves: FxHashSet<_> = on_line
            .iter()
            .zip(&line.choices)
            .map(|(&from, choice)| (from, choice.name.as_str()))
            .collect();

        let tried = pruning::tried(subject, self.start)?;
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut example = None;
        for (from, &(id, seat)) in ids.iter().enumerate() {
            let mut drawn = 0;
            if from < expanded {
                let study = subject.study(id)?;
                for choice in study.some(MOVES) {
                    let place = study.choices.element_offset(choice).unwrap_or(0);
                    example = example.or_else(|| {
                        gloss(subject, choice)
                            .map(|it| format!("A move such as {} means: {it}.", choice.name))
                    });
                    edges.push(Edge {
                        from,
                        to: number[&next(choice, seat)],
                        label: edge_label(subject, id, choice)?,
                        on_best_line: line_moves.contains(&((id, seat), choice.name.as_str())),
                        is_pruned: tried.as_ref().is_some_and(|it| !it.contains(&(id, place))),
                    });
                    drawn += 1;
                }
            }
            let moves = subject.game.steps(id, drawn + 1)?.len();
            let (value, outcome) = value_label(subject, id, moves == 0)?;
            let mut lines = node_lines(subject, id);
            // A leaf of a tree is its own value.
            lines.retain(|line| *line != value || subject.game.player(id).is_none());
            lines.push(value);
            nodes.push(Node {
                at: if by_seat { (id, seat) } else { subject.seated(id) },
                lines,
                outcome,
                on_best_line: on_line.contains(&(id, seat)),
                is_chance: moves > 0 && subject.game.weights(id)?.is_some(),
                cut: moves > drawn,
                is_pruned: from > 0 && tried.is_some(),
            });
        }
        edges
            .iter()
            .filter(|edge| !edge.is_pruned)
            .for_each(|edge| nodes[edge.to].is_pruned = false);

        let view = match Turn::at(subject, self.start) {
            Some(_) => POINT_OF_VIEW,
            None => "Values are for the player to move.",
        };
        let pruning = if tried.is_some() { " Alpha-beta never looks at what is grey." } else { "" };
        let mut notes = vec![format!("{view} The thick line is best play.{pruning}")];
        if nodes.iter().any(|node| node.is_chance) {
            notes.push("In a round node luck decides, so its value is a weighted sum.".into());
        }
        notes.extend(example);
        if nodes.iter().any(|node| node.cut) {
            notes.push(format!(
                "Cut at depth {reached} ({}): dashed positions have more moves.",
                count(nodes.len(), "position", "positions")
            ));
        }
        subject.confirm(Drawing { title, notes, nodes, edges })
    }
}

/// The positions to draw, level by level; how many of them have their moves drawn; and the depth.
fn within_depth(
    subject: &mut Subject<'_>,
    start: Seated,
    depth: Option<usize>,
    next: &dyn Fn(&Choice, usize) -> Seated,
) -> Result<(Vec<Seated>, usize, usize)> {
    let (most_nodes, most_edges) = if depth.is_some() { LARGEST } else { READABLE };
    let mut ids = vec![start];
    let mut seen = FxHashSet::from_iter([start]);
    let mut expanded = 0;
    let mut reached = 0;
    let mut edges = 0;
    while expanded < ids.len() && depth.is_none_or(|depth| reached < depth) {
        let level_end = ids.len();
        for at in expanded..level_end {
            let (id, seat) = ids[at];
            for choice in subject.study(id)?.some(MOVES) {
                edges += 1;
                ids.extend(Some(next(choice, seat)).filter(|&it| seen.insert(it)));
            }
            if ids.len() > most_nodes || edges > most_edges {
                ids.truncate(level_end);
                return Ok((ids, expanded, reached));
            }
        }
        (expanded, reached) = (level_end, reached + 1);
    }
    Ok((ids, expanded, reached))
}

fn edge_label(subject: &Subject<'_>, from: Position, choice: &Choice) -> Result<String> {
    let step = choice.step;
    let gain = match Turn::at(subject, from).map_or(step.points(), |it| it.0.view(step.gain).into())
    {
        Points::ZERO => String::new(),
        gain => format!(" {gain:+}"),
    };
    let odds = choice.odds.as_ref().map(|odds| format!(" ({odds})")).unwrap_or_default();
    let again = if is_extra_turn(subject, from, step)? { ", again" } else { "" };
    Ok(format!("{}{odds}{gain}{again}", clip(&choice.name, 20)))
}

/// What stands under a position, and the outcome that gives it its colour.
fn value_label(subject: &mut Subject<'_>, id: Position, is_end: bool) -> Result<(String, Outcome)> {
    let verdict = subject.game.verdict(id)?;
    let label = label(verdict, subject.shows_grundy);
    Ok(match (Turn::at(subject, id), subject.game.player(id)) {
        (Some(turn), _) if is_end => (turn.value(verdict).to_string(), turn.outcome(verdict)),
        (Some(turn), _) => (format!("{}: {}", turn.0, turn.value(verdict)), turn.outcome(verdict)),
        (None, Some(player)) => (format!("{player}: {label}"), verdict.outcome()),
        (None, None) => (label, verdict.outcome()),
    })
}

/// A position's name, with a board's rows under one another.
fn node_lines(subject: &Subject<'_>, id: Position) -> Vec<String> {
    let name = subject.name(id);
    let is_board =
        subject.game.layout() == AnyLayout::Reachable && subject.drawn(id).contains('\n');
    let lines: Vec<&str> =
        if is_board { name.split(['/', '|']).map(str::trim).collect() } else { vec![&name] };
    let lines = lines.iter().flat_map(|line| {
        if is_board && name.contains('/') { line.split(' ').collect() } else { vec![*line] }
    });
    lines.map(|line| clip(line, 40)).collect()
}

/// The fill of a node, which its label repeats in words.
fn fill(node: &Node) -> &'static str {
    if node.is_pruned {
        "#f4f4f4"
    } else {
        ["#fbe0dc", "#f0eee6", "#dcf2e0"][node.outcome as usize]
    }
}

const BEST_LINE: &str = "#1450c8";
const PRUNED: &str = "#b0b0b0";
