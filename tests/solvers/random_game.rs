//! Random games with every capability, and their values by brute force.

use std::ops::Range;

use optiplay_core::{
    Game, Impartial, Indexed, Outcome, Reversible, Score, Solvers, Step, Sweepable, Tiered,
    Verdict, legal_moves,
};
use proptest::collection::vec;
use proptest::prelude::*;

/// Nodes in one tier.
pub(crate) const WIDTH: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) gain: Score,
    pub(crate) again: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Random<V> {
    pub(crate) nodes: Vec<(Option<V>, Vec<Edge>)>,
}

/// Without `cycles`, a move goes down one or two tiers. Edges may repeat.
pub(crate) fn games<V: Clone + std::fmt::Debug>(
    ends: impl Strategy<Value = V>,
    cycles: bool,
    extra_turns: bool,
) -> impl Strategy<Value = Random<V>> {
    let edge = (0..1000usize, -9..=9i64, prop::bool::weighted(0.25));
    vec((prop::option::weighted(0.15, ends), vec(edge, 0..4)), WIDTH..8 * WIDTH)
        .prop_map(move |nodes| build(nodes, cycles, extra_turns))
}

type Drawn<V> = Vec<(Option<V>, Vec<(usize, Score, bool)>)>;

fn build<V>(mut nodes: Drawn<V>, cycles: bool, extra_turns: bool) -> Random<V> {
    nodes.truncate(nodes.len() / WIDTH * WIDTH);
    let count = nodes.len();
    let node = |(at, (end, edges)): (usize, (Option<V>, Vec<_>))| {
        let tier = at / WIDTH;
        let targets = if cycles { 0..count } else { tier.saturating_sub(2) * WIDTH..tier * WIDTH };
        let edge = |(pick, gain, again): (usize, Score, bool)| {
            Some(Edge {
                to: targets.start + pick.checked_rem(targets.len())?,
                gain,
                again: again && extra_turns,
            })
        };
        (end, edges.into_iter().filter_map(edge).collect())
    };
    Random { nodes: nodes.into_iter().enumerate().map(node).collect() }
}

pub(crate) fn outcomes() -> impl Strategy<Value = Outcome> {
    prop::sample::select(vec![Outcome::Loss, Outcome::Draw, Outcome::Win])
}

impl<V> Random<V> {
    pub(crate) fn states(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    /// The moves of a node that has not ended the game.
    pub(crate) fn edges(&self, node: usize) -> &[Edge] {
        if self.nodes[node].0.is_some() { &[] } else { &self.nodes[node].1 }
    }

    pub(crate) fn is_tiered(&self) -> bool {
        self.states().all(|node| {
            self.edges(node)
                .iter()
                .all(|edge| (1..=2).contains(&(node / WIDTH).wrapping_sub(edge.to / WIDTH)))
        })
    }

    pub(crate) fn reaches_a_cycle(&self, start: usize) -> bool {
        let returns = |&node: &usize| {
            self.edges(node).iter().any(|edge| self.reachable(edge.to).contains(&node))
        };
        self.reachable(start).iter().any(returns)
    }

    pub(crate) fn reachable(&self, start: usize) -> Vec<usize> {
        let mut found = vec![start];
        while let Some(new) =
            found.iter().flat_map(|&node| self.edges(node)).find(|edge| !found.contains(&edge.to))
        {
            found.push(new.to);
        }
        found
    }
}

impl Random<Score> {
    /// Plain recursion, with no table.
    pub(crate) fn brute_force(&self, node: usize) -> Score {
        let worth =
            |edge: &Edge| edge.gain + if edge.again { 1 } else { -1 } * self.brute_force(edge.to);
        self.edges(node).iter().map(worth).max().unwrap_or(self.nodes[node].0.unwrap_or(0))
    }
}

impl Random<Outcome> {
    /// The graph of any game, with `start` as node 0.
    pub(crate) fn of<G: Game<Value = Outcome>>(game: &G, start: &G::State) -> Self {
        let (mut states, mut nodes) = (vec![start.clone()], Vec::new());
        while let Some(state) = states.get(nodes.len()).cloned() {
            let edge = |mv| {
                let step = game.play(&state, &mv);
                let to = states.iter().position(|known| known == step.next());
                let to = to.unwrap_or_else(|| {
                    states.push(step.next().clone());
                    states.len() - 1
                });
                Edge { to, gain: 0, again: step.is_extra_turn() }
            };
            nodes.push((game.terminal(&state), legal_moves(game, &state).map(edge).collect()));
        }
        Self { nodes }
    }

    /// By the definitions: won within `n` plies if some move wins within `n - 1`, and so on.
    pub(crate) fn brute_force(&self) -> Vec<Verdict> {
        let mut known: Vec<Option<Verdict>> = vec![None; self.nodes.len()];
        for plies in 0..=self.nodes.len() as u64 {
            let before = known.clone();
            let wins = |edge: &Edge| {
                before[edge.to]
                    .filter(|next| next.outcome() != Outcome::Draw)
                    .map(|next| (next.outcome() == Outcome::Win) == edge.again)
            };
            for node in self.states().filter(|&node| before[node].is_none()) {
                known[node] = match self.nodes[node].0 {
                    Some(Outcome::Draw) => None,
                    Some(Outcome::Win) => Some(Verdict::win_in(0)),
                    _ if self.edges(node).iter().any(|edge| wins(edge) == Some(true)) => {
                        Some(Verdict::win_in(plies))
                    }
                    _ => self
                        .edges(node)
                        .iter()
                        .all(|edge| wins(edge) == Some(false))
                        .then_some(Verdict::loss_in(plies)),
                };
            }
            if known == before {
                break;
            }
        }
        // A draw is endless if a walk through draws can be as long as there are nodes.
        let mut walks: Vec<bool> = known.iter().map(Option::is_none).collect();
        for _ in self.states() {
            walks = self
                .states()
                .map(|node| walks[node] && self.edges(node).iter().any(|edge| walks[edge.to]))
                .collect();
        }
        self.states()
            .map(|node| {
                known[node].unwrap_or(if walks[node] { Verdict::ENDLESS } else { Verdict::TIE })
            })
            .collect()
    }

    pub(crate) fn brute_force_grundy(&self, node: usize) -> u64 {
        let options: Vec<u64> =
            self.edges(node).iter().map(|edge| self.brute_force_grundy(edge.to)).collect();
        (0..).find(|value| !options.contains(value)).unwrap()
    }
}

impl Game for Random<Score> {
    type State = usize;
    type Move = Edge;
    type Value = Score;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        self.nodes[node].1.clone()
    }

    fn play(&self, _: &usize, edge: &Edge) -> Step<Self> {
        Step::to(edge.to).gain(edge.gain).again_if(edge.again)
    }

    fn terminal(&self, &node: &usize) -> Option<Score> {
        self.nodes[node].0
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        if self.is_tiered() {
            Solvers::new(self).sweep().tiered_census()
        } else {
            Solvers::new(self)
        }
    }
}

impl Game for Random<Outcome> {
    type State = usize;
    type Move = Edge;
    type Value = Outcome;

    fn moves(&self, &node: &usize) -> impl IntoIterator<Item = Edge> {
        self.nodes[node].1.clone()
    }

    fn play(&self, _: &usize, edge: &Edge) -> Step<Self> {
        Step::to(edge.to).again_if(edge.again)
    }

    fn terminal(&self, &node: &usize) -> Option<Outcome> {
        self.nodes[node].0
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let solvers = Solvers::new(self).packed_retrograde();
        if self.is_tiered() { solvers.sweep().tiered_census() } else { solvers }
    }
}

impl<V> Indexed for Random<V>
where
    Self: Game<State = usize>,
{
    fn index(&self, &node: &usize) -> u64 {
        node as u64
    }

    fn state(&self, index: u64) -> usize {
        index as usize
    }
}

impl<V> Tiered for Random<V>
where
    Self: Game<State = usize>,
{
    fn tier(&self, node: &usize) -> usize {
        node / WIDTH
    }
}

impl<V> Sweepable for Random<V>
where
    Self: Game<State = usize>,
{
    const REACH: usize = 2;

    fn place(&self, node: &usize) -> usize {
        node % WIDTH
    }

    fn state_at(&self, tier: usize, place: usize) -> usize {
        tier * WIDTH + place
    }

    fn span(&self, _: &usize, _: usize) -> Range<usize> {
        0..WIDTH
    }
}

impl Reversible for Random<Outcome> {
    fn index_limit(&self, _: &usize) -> u64 {
        self.nodes.len() as u64
    }

    fn predecessors(&self, &node: &usize, _: u64) -> impl IntoIterator<Item = usize> {
        self.states().filter(move |&before| self.edges(before).iter().any(|edge| edge.to == node))
    }
}

/// Several tokens on one impartial graph, solved in the way that `solver` chooses.
pub(crate) struct Tokens<'a> {
    pub(crate) graph: &'a Random<Outcome>,
    pub(crate) solver: usize,
}

impl Game for Tokens<'_> {
    type State = [Option<usize>; 2];
    type Move = (usize, usize);
    type Value = Outcome;

    fn moves(&self, tokens: &Self::State) -> impl IntoIterator<Item = (usize, usize)> {
        (0..2).flat_map(|at| {
            tokens[at]
                .into_iter()
                .flat_map(|node| self.graph.edges(node))
                .map(move |edge| (at, edge.to))
        })
    }

    fn play(&self, &(mut tokens): &Self::State, &(at, to): &(usize, usize)) -> Step<Self> {
        tokens[at] = Some(to);
        Step::to(tokens)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        match self.solver {
            0 => Solvers::new(self).grundy(),
            1 => Solvers::new(self).grundy_search(),
            2 => Solvers::new(self).grundy_with_remoteness(),
            _ => Solvers::new(self).grundy_in_array(1 << 12),
        }
    }
}

impl Impartial for Tokens<'_> {
    fn parts(&self, tokens: &Self::State) -> impl IntoIterator<Item = Self::State> {
        tokens.map(|token| [token, None])
    }
}

impl Indexed for Tokens<'_> {
    fn index(&self, tokens: &Self::State) -> u64 {
        tokens.iter().fold(0, |index, token| index << 6 | token.map_or(0, |node| node as u64 + 1))
    }

    fn state(&self, index: u64) -> Self::State {
        [index >> 6, index & 63].map(|code| (code as usize).checked_sub(1))
    }
}
