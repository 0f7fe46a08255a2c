//! A game graph as plain data.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::rules::{Outcome, Player, Score};

/// Named nodes and directed edges, as read from a file or built by hand. Nodes are numbered
/// from 0 in order of first mention.
///
/// ```
/// use optiplay_core::{EdgeList, GraphEdge, Outcome};
///
/// let mut graph = EdgeList::new();
/// let (a, b) = (graph.insert_node("a"), graph.insert_node("b"));
/// graph.add_edge(GraphEdge::new(a, b));
/// graph.set_end(b, Outcome::Draw);
/// assert_eq!(graph.find("b"), Some(1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EdgeList {
    names: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, usize>,
    ends: FxHashMap<usize, Outcome>,
    values: FxHashMap<usize, Score>,
    owners: FxHashMap<usize, Player>,
    edges: Vec<GraphEdge>,
    has_gains: bool,
}

/// One edge of an [`EdgeList`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphEdge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it reaches.
    pub to: usize,
    /// What the mover gains. Any gain, even of 0, makes the graph a game of points.
    pub gain: Option<Score>,
    /// Whether the same player moves again.
    pub again: bool,
}

impl GraphEdge {
    /// An edge that gains nothing and passes the turn.
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to, gain: None, again: false }
    }
}

impl EdgeList {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of the node with this name, which is added if it is new.
    pub fn insert_node(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.numbers.insert(Arc::clone(&name), self.names.len());
            self.names.push(name);
            self.names.len() - 1
        })
    }

    /// Adds an edge.
    ///
    /// # Panics
    /// If one of its nodes is not in the graph.
    pub fn add_edge(&mut self, edge: GraphEdge) {
        assert!(edge.from.max(edge.to) < self.names.len(), "an edge joins two nodes of the graph");
        self.has_gains |= edge.gain.is_some();
        self.edges.push(edge);
    }

    /// Ends the game at a node, with this outcome for the player to move there.
    ///
    /// # Panics
    /// If the node is not in the graph.
    pub fn set_end(&mut self, node: usize, outcome: Outcome) {
        assert!(node < self.names.len(), "an end is a node of the graph");
        self.ends.insert(node, outcome);
    }

    /// Ends the game at a node, where MAX gets `value` from MIN.
    ///
    /// # Panics
    /// If the node is not in the graph.
    pub fn set_value(&mut self, node: usize, value: Score) {
        assert!(node < self.names.len(), "a leaf is a node of the graph");
        self.values.insert(node, value);
    }

    /// Says who moves at a node, so that one player may move twice.
    ///
    /// # Panics
    /// If the node is not in the graph.
    pub fn set_owner(&mut self, node: usize, owner: Player) {
        assert!(node < self.names.len(), "an owner moves at a node of the graph");
        self.owners.insert(node, owner);
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The number of the node with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The name of a node.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn name(&self, node: usize) -> &str {
        &self.names[node]
    }

    /// The outcome at a node marked as an end.
    pub fn end(&self, node: usize) -> Option<Outcome> {
        self.ends.get(&node).copied()
    }

    /// What MAX gets at a node that was given a value.
    pub fn value(&self, node: usize) -> Option<Score> {
        self.values.get(&node).copied()
    }

    /// Who moves at a node that was given an owner.
    pub fn owner(&self, node: usize) -> Option<Player> {
        self.owners.get(&node).copied()
    }

    /// The edges, in the order they were added.
    pub fn edges(&self) -> &[GraphEdge] {
        &self.edges
    }

    /// Whether any edge was given a gain.
    pub fn has_gains(&self) -> bool {
        self.has_gains
    }

    /// Whether any node was given a value.
    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    /// Whether any node was given an owner.
    pub fn has_owners(&self) -> bool {
        !self.owners.is_empty()
    }
}
