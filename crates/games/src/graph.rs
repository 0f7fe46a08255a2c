//! Any game, given as its graph.

use std::marker::PhantomData;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::{
    About, EdgeList, Game, GraphEdge, Impartial, Input, InputError, Layout, Notation, Outcome,
    Picture, PictureCell, Player, Score, Solvers, Step, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::owners::owners;

/// Both players move one token along directed edges. A state is a node's number, and a move is an
/// edge's. `Graph<Outcome>` may have marked ends, `Graph<Score>` gains and values at its ends.
/// Both may have cycles, and an owner for each node.
///
/// ```
/// use optiplay_core::{EdgeList, GraphEdge, Outcome, solve};
/// use optiplay_games::Graph;
///
/// let mut edges = EdgeList::new();
/// let (a, b) = (edges.insert_node("a"), edges.insert_node("b"));
/// edges.add_edge(GraphEdge::new(a, b));
/// edges.add_edge(GraphEdge::new(b, a));
/// assert!(solve(&Graph::<Outcome>::new(edges)?, &a)?.verdict().is_endless());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<V> {
    list: Arc<EdgeList>,
    /// The edges in order of the node that they leave, and where each node's begin.
    leaving: Vec<usize>,
    starts: Vec<usize>,
    /// The pairs of nodes that edges join in more than one way.
    twins: FxHashSet<(usize, usize)>,
    /// Who moves at each node. It is empty if either player may.
    owners: Vec<Player>,
    value: PhantomData<V>,
}

fn is_scored(list: &EdgeList) -> bool {
    list.has_gains() || list.has_values()
}

impl<V: Value> Graph<V> {
    /// The game on these edges.
    ///
    /// # Errors
    /// The graph has gains or values and is not played for a score, or has marked ends and is. Or
    /// it has values or owners, and leaves open who moves at some node.
    pub fn new(list: impl Into<Arc<EdgeList>>) -> Result<Self, InputError> {
        let list = list.into();
        if is_scored(&list) && !V::IS_SCORE {
            return Err(InputError::new("a graph with gains or values is played for a score"));
        }
        // A counting sort: each node's edges are filled in from where they end to where they begin.
        let mut starts = vec![0; list.node_count() + 1];
        list.edges().iter().for_each(|edge| starts[edge.from] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut leaving = vec![0; list.edges().len()];
        for (number, edge) in list.edges().iter().enumerate().rev() {
            starts[edge.from] -= 1;
            leaving[starts[edge.from]] = number;
        }
        let marks = |edge: &GraphEdge| (edge.gain.unwrap_or(0), edge.again);
        let marked: FxHashMap<_, _> = list
            .edges()
            .iter()
            .filter(|edge| marks(edge) != (0, false))
            .map(|edge| ((edge.from, edge.to), marks(edge)))
            .collect();
        let differs = |edge: &&GraphEdge| {
            marked.get(&(edge.from, edge.to)).is_some_and(|&other| other != marks(edge))
        };
        let twins = list.edges().iter().filter(differs).map(|edge| (edge.from, edge.to)).collect();
        let mut graph =
            Self { list, leaving, starts, twins, owners: Vec::new(), value: PhantomData };
        if V::IS_SCORE {
            (0..graph.list.node_count()).try_for_each(|node| graph.check_score(node))?;
        }
        let edges = graph.list.edges();
        graph.owners = owners(&graph.list, |node| graph.leaving(node).map(|edge| &edges[edge]))?;
        Ok(graph)
    }

    fn check_score(&self, node: usize) -> Result<(), InputError> {
        let is_bare_leaf =
            self.list.has_values() && !self.list.has_gains() && self.leaving(node).next().is_none();
        let fault = match self.list.value(node) {
            _ if self.list.end(node).is_some() => {
                "is marked won, lost or drawn, but the graph has gains or values; use one or the other"
            }
            Some(Score::MIN) => "has a value whose opposite does not fit in 64 bits",
            None if is_bare_leaf => {
                "has no move and no value; give it a value, as the other leaves have"
            }
            _ => return Ok(()),
        };
        Err(InputError::new(format!("node {:?} {fault}", self.list.name(node))))
    }

    pub(crate) fn list(&self) -> &EdgeList {
        &self.list
    }

    /// Whether the player who takes this edge moves again.
    fn keeps_turn(&self, edge: &GraphEdge) -> bool {
        match self.owners.get(edge.from) {
            Some(owner) => *owner == self.owners[edge.to],
            None => edge.again,
        }
    }

    /// Who moves at a node, or what MAX gets there.
    pub(crate) fn caption(&self, node: usize) -> String {
        match (self.list.value(node), self.owners.get(node)) {
            (Some(value), _) => format!("MAX gets {value}"),
            (None, Some(owner)) => format!("{owner} to move"),
            (None, None) => String::new(),
        }
    }

    pub(crate) fn is_impartial(&self) -> bool {
        let ends_in_a_loss = |node| matches!(self.list.end(node), None | Some(Outcome::Loss));
        self.owners.is_empty()
            && self.list.edges().iter().all(|edge| !edge.again)
            && (0..self.list.node_count()).all(ends_in_a_loss)
    }

    pub(crate) fn leaving(&self, node: usize) -> impl Iterator<Item = usize> {
        self.leaving[self.starts[node]..self.starts[node + 1]].iter().copied()
    }

    /// The node reached and, for an edge that gains or keeps the turn beside another to the same
    /// node, what tells it apart: `b(+3)`, `b(again)`.
    fn show_edge(&self, edge: usize) -> String {
        let GraphEdge { from, to, gain, again, .. } = self.list.edges()[edge];
        let gain = gain.unwrap_or(0);
        let marked = (gain != 0 || again) && self.twins.contains(&(from, to));
        let marks = [(gain != 0).then(|| format!("{gain:+}")), again.then(|| "again".into())];
        let name = self.list.name(to);
        if marked { format!("{name}({})", marks.iter().flatten().join("/")) } else { name.into() }
    }

    /// A token on each of these nodes.
    pub(crate) fn picture_of(&self, nodes: &[usize]) -> Picture {
        Picture::tokens(nodes.iter().map(|&node| {
            let edges = self
                .leaving(node)
                .filter(move |_| self.list.end(node).is_none() && self.list.value(node).is_none());
            (self.list.name(node).to_owned(), edges.map(|edge| self.show_edge(edge)))
        }))
    }

    /// The place, among the edges that leave a node, of the first that is written as `edge` is.
    pub(crate) fn choice(&self, node: usize, edge: usize) -> Option<usize> {
        let name = self.show_edge(edge);
        self.leaving(node).position(|other| self.show_edge(other) == name)
    }

    fn named_node(&self, input: &dyn Input) -> Result<usize, InputError> {
        let name = input.text()?;
        // A list of one token is that token.
        let item =
            name.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(&name).trim();
        let unquoted = item.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(item);
        [&name, item, unquoted].into_iter().find_map(|name| self.list.find(name)).ok_or_else(|| {
            let some =
                (0..self.list.node_count().min(5)).map(|node| self.list.name(node)).join(", ");
            InputError::new(format!("the graph has no node {name:?}; its first nodes are {some}"))
        })
    }
}

impl Game for Graph<Outcome> {
    type State = usize;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.leaving(node)
    }

    fn play(&self, _: &usize, &edge: &usize) -> Step<Self> {
        let edge = self.list.edges()[edge];
        Step::to(edge.to).again_if(self.keeps_turn(&edge))
    }

    fn terminal(&self, &node: &usize) -> Option<Outcome> {
        self.list.end(node)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let solvers = Solvers::new(self).may_cycle();
        if self.is_impartial() { solvers.grundy_with_remoteness() } else { solvers }
    }

    fn show(&self, &node: &usize) -> String {
        self.list.name(node).into()
    }

    fn show_move(&self, _: &usize, &edge: &usize) -> String {
        self.show_edge(edge)
    }
}

/// Holds for a graph with no extra turns and no end but a loss; Grundy solvers refuse any other.
impl Impartial for Graph<Outcome> {}

impl Game for Graph<Score> {
    type State = usize;
    type Move = usize;
    type Value = Score;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.leaving(node)
    }

    fn play(&self, _: &usize, &edge: &usize) -> Step<Self> {
        let edge = self.list.edges()[edge];
        Step::to(edge.to).gain(edge.gain.unwrap_or(0)).again_if(self.keeps_turn(&edge))
    }

    fn terminal(&self, &node: &usize) -> Option<Score> {
        let value = self.list.value(node)?;
        Some(if self.owners[node] == Player::Max { value } else { -value })
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).may_cycle()
    }

    fn show(&self, &node: &usize) -> String {
        self.list.name(node).into()
    }

    fn show_move(&self, _: &usize, &edge: &usize) -> String {
        self.show_edge(edge)
    }
}

impl<V: Value> Notation for Graph<V>
where
    Self: Game<State = usize, Move = usize>,
{
    const ABOUT: About = About::new(
        "graph",
        "Both players move one token along the edges of a directed graph, read from a file. A move is the node \
         reached. Whoever cannot move loses, unless the node is marked otherwise; with gains on the edges, the \
         larger total wins. Nodes may have owners, and leaves values. Several nodes put a token on each.",
        "NODE",
    ).with_title("A game on a graph")
    .with_example_rules("FILE");

    fn accepts(input: &dyn Input) -> bool {
        input.graph().is_ok_and(|list| is_scored(&list)) == V::IS_SCORE
    }

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(input.graph()?)
    }

    fn start(&self, input: &dyn Input) -> Result<usize, InputError> {
        self.named_node(input)
    }

    fn layout(&self) -> Layout<'_, usize> {
        Layout::numbered(self.list.node_count(), |node| node)
    }

    fn picture(&self, &node: &usize) -> Option<Picture> {
        Some(self.picture_of(&[node]).with_caption(self.caption(node)))
    }

    fn player(&self, &node: &usize) -> Option<Player> {
        self.owners.get(node).copied()
    }

    fn touches(&self, &node: &usize, &edge: &usize) -> Option<Vec<PictureCell>> {
        Some(vec![(0, self.choice(node, edge)?)])
    }

    fn rules_in_words(&self) -> String {
        let end = match V::IS_SCORE {
            true if !self.list.has_gains() && self.list.has_values() => {
                "At a leaf, MAX gets its value from MIN."
            }
            true if self.list.has_values() => {
                "The mover collects the gain on the edge. At a leaf, MAX gets its value from MIN."
            }
            true => "The mover collects the gain on the edge, and the larger total wins.",
            false => "Whoever cannot move loses, unless the node is marked as won or drawn.",
        };
        let who = if self.owners.is_empty() {
            "Both players move"
        } else {
            "The owner of a node, MAX or MIN, moves"
        };
        format!("{who} one token along the edges of a graph. {end}")
    }
}
