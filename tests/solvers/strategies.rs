//! Tiny games with cycles, and their values by trying every pair of strategies.

use itertools::Itertools;
use optiplay_core::{Chance, Fraction, Game, Objective, Outcome, Score, Solvers, Step};
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) gain: Score,
    pub(crate) again: bool,
    pub(crate) weight: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// A score, whose sign is the outcome.
    pub(crate) end: Option<Score>,
    pub(crate) is_chance_node: bool,
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiny<const SCORED: bool> {
    pub(crate) nodes: Vec<Node>,
    pub(crate) has_chance: bool,
    pub(crate) objective: Objective,
    /// Whether weights, gains and scores count in thirds, which takes chance.
    pub(crate) in_thirds: bool,
}

/// Three ends, and up to six nodes whose moves go anywhere. About one move in `gainless` gains.
pub(crate) fn tiny<const SCORED: bool>(
    has_chance: bool,
    gainless: u32,
) -> impl Strategy<Value = Tiny<SCORED>> {
    let gain = prop_oneof![gainless => Just(0), 1 => -5..=5_i64];
    let edge = (0..1000_usize, gain, prop::bool::weighted(0.3), 1..4_u64);
    let nodes =
        vec((prop::bool::weighted(0.4), vec(edge, 1..4)), 1..=if has_chance { 6 } else { 4 });
    (vec(-3..=3_i64, 3), nodes).prop_map(move |(ends, nodes)| {
        let count = ends.len() + nodes.len();
        let edge = |(to, gain, again, weight): (usize, Score, bool, u64)| Edge {
            to: to % count,
            gain: if SCORED { gain } else { 0 },
            again,
            weight,
        };
        let ends = ends.into_iter().map(|end| Node {
            end: Some(end),
            is_chance_node: false,
            edges: Vec::new(),
        });
        let inner = nodes.into_iter().map(|(is_chance_node, edges)| {
            let most = if has_chance && !is_chance_node { 2 } else { 3 };
            Node {
                end: None,
                is_chance_node: is_chance_node && has_chance,
                edges: edges.into_iter().take(most).map(edge).collect(),
            }
        });
        Tiny::new(ends.chain(inner).collect(), has_chance)
    })
}

/// A node, and whether the first player is to move there.
pub(crate) type Turn = (usize, bool);

impl<const SCORED: bool> Tiny<SCORED> {
    pub(crate) fn new(nodes: Vec<Node>, has_chance: bool) -> Self {
        Self { nodes, has_chance, objective: Objective::Versus, in_thirds: false }
    }

    /// The same for one player, whose gains are made costs if they minimize.
    pub(crate) fn alone(mut self, objective: Objective) -> Self {
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.again = true;
            // A few stay negative.
            edge.gain = if objective == Objective::Minimize && edge.gain > -5 {
                edge.gain.abs()
            } else {
                edge.gain
            };
        }
        Self { objective, ..self }
    }

    fn thirds(&self, number: i64) -> Option<Fraction> {
        self.in_thirds.then(|| Fraction::new(number, 3))
    }

    pub(crate) fn payoff(&self, (node, first_moves): Turn) -> Option<f64> {
        let end = self.nodes[node].end.map(|end| if SCORED { end } else { end.signum() })?;
        Some(if first_moves { end } else { -end } as f64)
    }

    /// The first player's best result, if the second knows their strategy. `result` is given the
    /// moves that may be played at each turn.
    pub(crate) fn max_min(&self, result: impl Fn(&dyn Fn(Turn) -> Vec<Edge>) -> f64) -> f64 {
        let choices =
            |node: &Node| 0..if node.is_chance_node { 1 } else { node.edges.len().max(1) };
        let strategies = self.nodes.iter().map(choices).multi_cartesian_product().collect_vec();
        let against = |first: &Vec<usize>, second: &Vec<usize>| {
            result(&|(node, first_moves)| {
                let (Node { is_chance_node, edges, .. }, chosen) =
                    (&self.nodes[node], if first_moves { first } else { second }[node]);
                if *is_chance_node {
                    edges.clone()
                } else {
                    edges.get(chosen).copied().into_iter().collect()
                }
            })
        };
        let worst = |first| {
            strategies.iter().map(|second| against(first, second)).fold(f64::INFINITY, f64::min)
        };
        strategies.iter().map(worst).fold(f64::NEG_INFINITY, f64::max)
    }

    pub(crate) fn reachable(&self, start: Turn, moves: &dyn Fn(Turn) -> Vec<Edge>) -> Vec<Turn> {
        let (mut found, mut at) = (vec![start], 0);
        while let Some(&turn) = found.get(at) {
            let next = moves(turn).into_iter().map(|edge| (edge.to, turn.1 == edge.again));
            found = found.into_iter().chain(next).unique().collect();
            at += 1;
        }
        found
    }

    /// The moves on cycles within reach of `start`, each with whether the first player makes it.
    pub(crate) fn cycling_moves(&self, start: usize) -> Vec<(Edge, bool)> {
        let all = |(node, _): Turn| self.nodes[node].edges.clone();
        let moves = self
            .reachable((start, true), &all)
            .into_iter()
            .flat_map(|turn| all(turn).into_iter().map(move |edge| (turn, edge)));
        let cycling = moves.filter(|&(turn, edge)| {
            self.reachable((edge.to, turn.1 == edge.again), &all).contains(&turn)
        });
        cycling.map(|(turn, edge)| (edge, turn.1)).collect()
    }
}

macro_rules! game {
    ($scored:literal, $value:ty, $step:expr, $end:expr) => {
        impl Game for Tiny<$scored> {
            type State = usize;
            type Move = usize;
            type Value = $value;

            fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
                0..self.nodes[node].edges.len()
            }

            fn play(&self, &node: &usize, &mv: &usize) -> Step<Self> {
                let edge = self.nodes[node].edges[mv];
                $step(
                    Step::to(edge.to).again_if(edge.again),
                    if self.in_thirds { 0 } else { edge.gain },
                )
            }

            fn terminal(&self, &node: &usize) -> Option<$value> {
                self.nodes[node]
                    .end
                    .map(|end| if self.in_thirds && $scored { 0 } else { end })
                    .map($end)
            }

            fn solvers(&self) -> Solvers<'_, Self> {
                let solvers = Solvers::new(self).with_objective(self.objective);
                if self.has_chance { solvers.chance() } else { solvers }
            }
        }

        impl Chance for Tiny<$scored> {
            fn is_lot(&self, &node: &usize) -> bool {
                self.nodes[node].is_chance_node
            }

            fn weight(&self, &node: &usize, &mv: &usize) -> u64 {
                self.nodes[node].edges[mv].weight
            }

            fn fractional_weight(&self, &node: &usize, &mv: &usize) -> Option<Fraction> {
                self.thirds(self.nodes[node].edges[mv].weight as i64)
            }

            fn fractional_gain(&self, &node: &usize, &mv: &usize) -> Option<Fraction> {
                self.thirds(self.nodes[node].edges[mv].gain)
            }

            fn fractional_score(&self, &node: &usize) -> Option<Fraction> {
                self.thirds(self.nodes[node].end?)
            }
        }
    };
}

game!(true, Score, Step::gain, |end| end);
game!(false, Outcome, |step, _| step, |end| optiplay_core::Verdict::from_score(end).outcome());
