//! A random game dressed in a random choice of capabilities, each as awkward as its laws allow.
//!
//! Every node of the graph has two states, mirror images of each other: `2 * node` and
//! `2 * node + 1`.

use std::ops::Range;

use optiplay_core::{
    Bounds, Game, Impartial, Indexed, Options, Outcome, Result, Reversible, Score, Shortcut,
    Solvers, Step, Sweepable, Tiered, Verdict,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random_game::{Edge, Random, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Listed {
    AlphaBeta,
    Array,
    ArrayInOrder,
    Packed,
    Sweep,
    TieredCensus,
    Shortcut,
    Model,
    Grundy,
    GrundySearch,
    GrundyArray,
    GrundyWithRemoteness,
}

#[derive(Clone, Debug)]
pub(crate) struct Outfit {
    pub(crate) listed: Vec<Listed>,
    pub(crate) canonical: bool,
    pub(crate) bounds: bool,
    pub(crate) promising_moves: bool,
    /// Whether a game with cycles says so.
    pub(crate) declares_cycles: bool,
    /// The distance between two indexes in use.
    pub(crate) stride: u64,
    /// Decides every other choice.
    pub(crate) seed: u64,
}

pub(crate) fn outfits() -> impl Strategy<Value = Outfit> {
    use Listed::*;
    let listed = prop::sample::select(vec![
        AlphaBeta,
        Array,
        ArrayInOrder,
        Packed,
        Packed,
        Sweep,
        TieredCensus,
        Shortcut,
        Model,
        Grundy,
        GrundySearch,
        GrundySearch,
        GrundyArray,
        GrundyWithRemoteness,
    ]);
    (vec(listed, 0..4), any::<[bool; 3]>(), 1..4u64, any::<u64>()).prop_map(
        |(listed, [canonical, bounds, promising_moves], stride, seed)| Outfit {
            listed,
            canonical,
            bounds,
            promising_moves,
            declares_cycles: true,
            stride,
            seed,
        },
    )
}

#[derive(Clone, Debug)]
pub(crate) struct Capable<V, const DESCENDS: bool = false> {
    pub(crate) graph: Random<V>,
    /// For each node.
    pub(crate) truth: Vec<Verdict>,
    pub(crate) outfit: Outfit,
    has_cycles: bool,
    /// The states in the order of their indexes.
    order: Vec<usize>,
}

impl<V, const DESCENDS: bool> Capable<V, DESCENDS> {
    pub(crate) fn new(graph: Random<V>, truth: Vec<Verdict>, outfit: Outfit) -> Self {
        let has_cycles = graph.states().any(|node| graph.reaches_a_cycle(node));
        let order = (0..2 * truth.len()).collect();
        let mut game = Self { graph, truth, outfit, has_cycles, order };
        if !DESCENDS {
            let mut order = game.order.clone();
            order.sort_by_key(|&state| game.dice(0, state));
            game.order = order;
        }
        game
    }

    pub(crate) fn states(&self) -> Range<usize> {
        0..self.order.len()
    }

    /// A number that is fixed for one `purpose` and one `subject`, and otherwise arbitrary.
    fn dice(&self, purpose: u64, subject: usize) -> u64 {
        let mixed = self.outfit.seed ^ ((subject as u64) << 8 | purpose);
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
    }

    fn edges(&self, state: usize) -> Range<usize> {
        0..self.graph.nodes[state / 2].1.len()
    }

    /// Some moves turn the position over.
    fn follow(&self, state: usize, mv: usize) -> Edge {
        let edge = self.graph.nodes[state / 2].1[mv];
        let turns_over = self.dice(1, state / 2 * 4 + mv) as usize % 2;
        Edge { to: 2 * edge.to + ((state % 2) ^ turns_over), ..edge }
    }

    pub(crate) fn reachable(&self, start: usize) -> Vec<usize> {
        let (mut found, mut at) = (vec![start], 0);
        while let Some(&state) = found.get(at) {
            for mv in 0..self.graph.edges(state / 2).len() {
                let next = self.follow(state, mv).to;
                found.extend((!found.contains(&next)).then_some(next));
            }
            at += 1;
        }
        found
    }

    fn representative(&self, state: usize) -> usize {
        if self.outfit.canonical {
            state / 2 * 2 + self.dice(2, state / 2) as usize % 2
        } else {
            state
        }
    }

    /// A best move, with some of the others before and after it.
    fn promising(&self, state: usize) -> Vec<usize> {
        let mut moves: Vec<usize> = self.edges(state).collect();
        if self.outfit.promising_moves {
            let best = moves.iter().copied().max_by_key(|&mv| self.worth(self.follow(state, mv)));
            moves.retain(|&mv| Some(mv) == best || self.dice(3, state * 4 + mv).is_multiple_of(2));
            moves.sort_by_key(|&mv| self.dice(4, state * 4 + mv));
        }
        moves
    }

    /// Larger is better for the mover.
    fn worth(&self, edge: Edge) -> i64 {
        let after = self.truth[edge.to / 2];
        let urgency = 1000 - after.remoteness().unwrap_or(0) as i64;
        let sign = if edge.again { 1 } else { -1 };
        match after.score() {
            Some(score) => edge.gain + sign * score,
            None => sign * (after.outcome() as i64 - 1) * urgency,
        }
    }

    /// The solvers that serve for either kind of value.
    fn list<'g>(&'g self, solvers: Solvers<'g, Self>, listed: Listed) -> Solvers<'g, Self>
    where
        Self: Game<State = usize>,
        Random<V>: Game<State = usize, Value = <Self as Game>::Value>,
        V: Sync,
    {
        let limit = self.order.len() as u64 * self.outfit.stride;
        match listed {
            Listed::AlphaBeta => solvers.alpha_beta(),
            Listed::Array => solvers.array(limit),
            Listed::ArrayInOrder if DESCENDS => solvers.array_in_order(limit),
            Listed::Shortcut => solvers.shortcut().slow_if(|state| state % 3 == 0),
            Listed::Model => solvers.smaller_model(&self.graph, |state| state / 2, "No mirrors."),
            Listed::Sweep if self.graph.is_tiered() => solvers.sweep().slow_if(|&state| state > 30),
            Listed::TieredCensus if self.graph.is_tiered() => solvers.tiered_census(),
            _ => solvers,
        }
    }
}

impl Game for Capable<Score> {
    type State = usize;
    type Move = usize;
    type Value = Score;

    fn moves(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        self.edges(state)
    }

    fn play(&self, &state: &usize, &mv: &usize) -> Step<Self> {
        let edge = self.follow(state, mv);
        Step::to(edge.to).gain(edge.gain).again_if(edge.again)
    }

    fn terminal(&self, state: &usize) -> Option<Score> {
        self.graph.nodes[state / 2].0
    }

    fn canonical(&self, state: usize) -> usize {
        self.representative(state)
    }

    fn bounds(&self, &state: &usize) -> Bounds<Score> {
        let score = self.truth[state / 2].score().unwrap();
        let slack = |purpose| self.dice(purpose, state) as Score % 4;
        if self.outfit.bounds {
            Bounds::scores(score - slack(5), score + slack(6))
        } else {
            Bounds::unknown()
        }
    }

    fn promising_moves(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        self.promising(state)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let listed = self.outfit.listed.iter();
        listed.fold(Solvers::new(self), |solvers, &listed| self.list(solvers, listed))
    }
}

impl<const DESCENDS: bool> Game for Capable<Outcome, DESCENDS> {
    type State = usize;
    type Move = usize;
    type Value = Outcome;

    fn moves(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        self.edges(state)
    }

    fn play(&self, &state: &usize, &mv: &usize) -> Step<Self> {
        let edge = self.follow(state, mv);
        Step::to(edge.to).again_if(edge.again)
    }

    fn terminal(&self, state: &usize) -> Option<Outcome> {
        self.graph.nodes[state / 2].0
    }

    fn canonical(&self, state: usize) -> usize {
        self.representative(state)
    }

    fn bounds(&self, &state: &usize) -> Bounds<Outcome> {
        let truth = self.truth[state / 2];
        let bound = |purpose, loosest| {
            [truth, Verdict::from_outcome(truth.outcome()), loosest]
                [self.dice(purpose, state) as usize % 3]
        };
        if self.outfit.bounds {
            Bounds::verdicts(bound(5, Verdict::loss_in(1)), bound(6, Verdict::win_in(1)))
        } else {
            Bounds::unknown()
        }
    }

    fn promising_moves(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        self.promising(state)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let impartial = self.graph.nodes.iter().all(|(end, edges)| {
            matches!(end, None | Some(Outcome::Loss)) && edges.iter().all(|edge| !edge.again)
        });
        let mut solvers = Solvers::new(self);
        let declares = self.has_cycles && self.outfit.declares_cycles;
        let declares_first = self.dice(7, 0).is_multiple_of(2);
        if declares && declares_first {
            solvers = solvers.may_cycle();
        }
        for &listed in &self.outfit.listed {
            solvers = match listed {
                Listed::Packed => solvers.packed_retrograde(),
                Listed::Grundy if impartial => solvers.grundy(),
                Listed::GrundySearch if impartial => solvers.grundy_search(),
                Listed::GrundyArray if impartial => solvers.grundy_in_array(200),
                Listed::GrundyWithRemoteness if impartial => solvers.grundy_with_remoteness(),
                _ => self.list(solvers, listed),
            };
        }
        if declares && !declares_first { solvers.may_cycle() } else { solvers }
    }
}

impl<V, const DESCENDS: bool> Indexed for Capable<V, DESCENDS>
where
    Self: Game<State = usize>,
{
    fn index(&self, state: &usize) -> u64 {
        self.order.iter().position(|other| other == state).unwrap() as u64 * self.outfit.stride
    }

    fn state(&self, index: u64) -> usize {
        self.order[(index / self.outfit.stride) as usize]
    }
}

impl<const DESCENDS: bool> Reversible for Capable<Outcome, DESCENDS> {
    const DESCENDS: bool = DESCENDS;

    /// As low as it may be.
    fn index_limit(&self, &start: &usize) -> u64 {
        self.reachable(start).iter().map(|state| self.index(state)).max().unwrap() + 1
    }

    fn predecessors(&self, &state: &usize, limit: u64) -> impl IntoIterator<Item = usize> {
        self.states().filter(move |&before| {
            let mut moves = 0..self.graph.edges(before / 2).len();
            self.index(&before) < limit && moves.any(|mv| self.follow(before, mv).to == state)
        })
    }
}

impl<V, const DESCENDS: bool> Tiered for Capable<V, DESCENDS>
where
    Self: Game<State = usize>,
{
    fn tier(&self, state: &usize) -> usize {
        state / (2 * WIDTH)
    }
}

impl<V, const DESCENDS: bool> Sweepable for Capable<V, DESCENDS>
where
    Self: Game<State = usize>,
{
    const REACH: usize = 2;

    fn place(&self, state: &usize) -> usize {
        state % (2 * WIDTH)
    }

    fn state_at(&self, tier: usize, place: usize) -> usize {
        tier * 2 * WIDTH + place
    }

    fn span(&self, start: &usize, tier: usize) -> Range<usize> {
        let place = self.place(start);
        if tier == self.tier(start) { place..place + 1 } else { 0..2 * WIDTH }
    }
}

impl<V, const DESCENDS: bool> Shortcut for Capable<V, DESCENDS>
where
    Self: Game<State = usize>,
{
    fn shortcut(&self, state: &usize, _: &Options) -> Result<Verdict> {
        Ok(self.truth[state / 2])
    }
}

impl<const DESCENDS: bool> Impartial for Capable<Outcome, DESCENDS> {}
