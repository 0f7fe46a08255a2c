//! Retrograde analysis: working back from the ends of the game.
//!
//! A state is won as soon as one move is known to win, and lost once all are known to lose.
//! Deciding states in order of remoteness makes that first win the quickest and that last loss
//! the slowest. What is never decided is drawn.

pub(crate) mod descending;
pub(crate) mod packed;

use std::collections::BinaryHeap;

use crate::limits::error::{Error, Result};
use crate::limits::memory::Reservation;
use crate::limits::options::{Options, StepCounter};
use crate::rules::game::{Game, canonical_if, legal_moves};
use crate::rules::opaque_debug;
use crate::rules::step::Edge;
use crate::rules::value::{Outcome, Rank, Ranked, Value};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::storage::state_map::StateMap;

/// Solves games of win, draw and loss, cycles included. Needs only the rules, and stores every
/// edge while it works.
///
/// ```
/// use optiplay_core::solver::{Retrograde, Solver};
/// use optiplay_core::{Game, Options, Outcome, Step, Verdict};
///
/// /// From 0, go to 1 or stay. From 1, go to 2, where there is no move.
/// struct Stall;
///
/// impl Game for Stall {
///     type State = usize;
///     type Move = usize;
///     type Value = Outcome;
///
///     fn moves(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
///         [&[0, 1][..], &[2], &[]][node].iter().copied()
///     }
///
///     fn play(&self, _: &usize, &node: &usize) -> Step<Self> {
///         Step::to(node)
///     }
/// }
///
/// let mut retrograde = Retrograde::new(&Stall, &Options::new());
/// assert_eq!(retrograde.verdict(&1)?, Verdict::win_in(1));
/// assert_eq!(retrograde.verdict(&0)?, Verdict::ENDLESS);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Retrograde<'g, G: Game> {
    game: &'g G,
    memo: StateMap<G::State, Label>,
    counter: StepCounter,
}

/// What is known of a state. One that stays `Open` is an endless draw.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Open,
    Decided(Rank),
}

impl Label {
    fn verdict(self) -> Verdict {
        match self {
            Self::Open => Verdict::ENDLESS,
            Self::Decided(rank) => Outcome::verdict(rank),
        }
    }
}

impl<'g, G: Game<Value = Outcome>> Retrograde<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::for_any_value(game, options)
    }
}

impl<'g, G: Game> Retrograde<'g, G> {
    /// For generic code, which has looked at [`Value::IS_SCORE`] itself.
    pub(crate) fn for_any_value(game: &'g G, options: &Options) -> Self {
        assert!(!G::Value::IS_SCORE, "retrograde analysis has no meaning for scores");
        Self { game, memo: StateMap::new(options), counter: StepCounter::new(options) }
    }

    /// Every state valued so far.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (&G::State, Verdict)> {
        self.memo.entries().iter().map(|(state, label)| (state, label.verdict()))
    }

    /// Builds the graph reachable from `start`. States solved earlier are leaves of it.
    /// A state's place in the table returned is the number of its node.
    fn explore(&mut self, start: G::State) -> Result<(StateMap<G::State, ()>, Graph)> {
        let (game, options) = (self.game, self.counter.options.clone());
        let mut graph = Graph::new(&options);
        let mut states = StateMap::new(&options);
        states.add(start, ())?;
        graph.add_node()?;

        let mut node = 0;
        while let Some((state, ())) = states.entries().get(node).cloned() {
            if let Some(&label) = self.memo.get(&state) {
                graph.nodes[node].label = label;
            } else {
                for mv in legal_moves(game, &state) {
                    self.counter.step(states.len())?;
                    let step = game.play(&state, &mv);
                    let next = canonical_if(game, options.symmetry(), step.next);
                    let to = match states.place(&next) {
                        Some(known) => known,
                        None => {
                            states.add(next, ())?;
                            graph.add_node()?
                        }
                    };
                    graph.add_move(node as u32, to, step.edge.again)?;
                }
                if graph.nodes[node].open_moves == 0 {
                    let end = game.terminal(&state).unwrap_or(G::Value::STUCK);
                    graph.nodes[node].label = Label::Decided(end.rank());
                }
            }
            node += 1;
        }
        Ok((states, graph))
    }
}

impl<G: Game> Solver<G> for Retrograde<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let start = canonical_if(self.game, self.counter.options.symmetry(), state.clone());
        if let Some(label) = self.memo.get(&start) {
            return Ok(label.verdict());
        }
        let (states, mut graph) = self.explore(start)?;
        graph.solve(&mut self.counter)?;
        for ((state, ()), node) in states.entries().iter().zip(&graph.nodes) {
            self.counter.step(graph.nodes.len())?;
            self.memo.set(state.clone(), node.label)?;
        }
        Ok(graph.nodes[0].label.verdict())
    }
}

opaque_debug!(Retrograde);

/// A game graph whose moves can be followed backwards.
struct Graph {
    nodes: Vec<Node>,
    moves: Vec<Move>,
    memory: Reservation,
}

#[derive(Clone, Copy)]
struct Node {
    label: Label,
    /// Moves that lead to a state still open.
    open_moves: u32,
    /// The head of the list of moves that arrive here.
    last_arrival: u32,
}

#[derive(Clone, Copy)]
struct Move {
    from: u32,
    again: bool,
    previous_arrival: u32,
}

const END_OF_LIST: u32 = u32::MAX;

fn next_number<T>(items: &[T]) -> Result<u32> {
    u32::try_from(items.len()).ok().filter(|&number| number != END_OF_LIST).ok_or_else(|| {
        Error::TooLarge("retrograde analysis stores fewer than 2^32 states or moves".into())
    })
}

impl Graph {
    fn new(options: &Options) -> Self {
        Self { nodes: Vec::new(), moves: Vec::new(), memory: options.reservation() }
    }

    fn add_node(&mut self) -> Result<u32> {
        let number = next_number(&self.nodes)?;
        let node = Node { label: Label::Open, open_moves: 0, last_arrival: END_OF_LIST };
        self.memory.push(&mut self.nodes, node)?;
        Ok(number)
    }

    fn add_move(&mut self, from: u32, to: u32, again: bool) -> Result<()> {
        let number = next_number(&self.moves)?;
        let previous_arrival = std::mem::replace(&mut self.nodes[to as usize].last_arrival, number);
        self.nodes[from as usize].open_moves += 1;
        self.memory.push(&mut self.moves, Move { from, again, previous_arrival })
    }

    fn solve(&mut self, counter: &mut StepCounter) -> Result<()> {
        // The nearer the end, the larger a rank's magnitude. Ties, of rank 0, come out last,
        // so of a state's moves that do not win, the last to be decided is the best.
        self.memory.grow_by::<(Rank, usize, Rank)>(self.nodes.len() as u64)?;
        let mut decided = BinaryHeap::new();
        for (number, node) in self.nodes.iter().enumerate() {
            if let Label::Decided(rank) = node.label {
                decided.push((rank.abs(), number, rank));
            }
        }

        while let Some((_, number, rank)) = decided.pop() {
            let mut arrival = self.nodes[number].last_arrival;
            while let Some(&Move { from, again, previous_arrival }) =
                self.moves.get(arrival as usize)
            {
                counter.step(self.nodes.len())?;
                arrival = previous_arrival;
                let parent = &mut self.nodes[from as usize];
                if parent.label != Label::Open {
                    continue;
                }
                let worth = Outcome::back_up_wrapping(Edge { gain: 0, again }, rank);
                parent.open_moves -= 1;
                if worth > 0 || parent.open_moves == 0 {
                    parent.label = Label::Decided(worth);
                    decided.push((worth.abs(), from as usize, worth));
                }
            }
        }
        Ok(())
    }
}
