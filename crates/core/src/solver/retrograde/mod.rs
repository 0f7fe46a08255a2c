//! Retrograde analysis: working back from the ends of the game.
//!
//! A state is won as soon as one move is known to win, and lost once all are known to lose.
//! Deciding states in order of remoteness makes that first win the quickest and that last loss
//! the slowest. What is never decided is drawn.
//!
//! This file finds the game's graph, and [`graph`] solves it. [`packed`] and [`descending`] store
//! no graph, and ask the game for predecessors.

mod arrivals;
mod cell;
pub(crate) mod descending;
mod graph;
pub(crate) mod packed;
mod worker;

use crate::limits::{Options, Reservation, Result};
use crate::rules::{Game, HasUtility, Outcome, Value, Verdict, canonical_if, opaque_debug};
use crate::solver::retrograde::graph::{Graph, Label};
use crate::solver::retrograde::worker::Worker;
use crate::solver::{Solver, VisitSolved};
use crate::storage::{StateMap, hash_of};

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
    solved: StateMap<G::State, ()>,
    /// For each place in `solved`.
    labels: Vec<Label>,
    memory: Reservation,
    options: Options,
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
        let solved = StateMap::new(options);
        let memory = options.reservation();
        Self { game, solved, labels: Vec::new(), memory, options: options.clone() }
    }

    fn label(&self, state: &G::State) -> Option<Label> {
        self.solved.place(state).map(|place| self.labels[place as usize])
    }

    /// Builds the graph reachable from `start`, breadth first. A state's place in the table
    /// returned is the number of its node. In each round all threads list moves and look them up,
    /// and then one numbers the states that are new.
    fn explore(&self, start: G::State) -> Result<(StateMap<G::State, ()>, Graph)> {
        let options = &self.options;
        let mut states = StateMap::new(options);
        let mut graph = Graph::new(options);
        let mut workers = Vec::<Worker<G::State>>::new();
        states.add(start, ())?;
        while graph.node_count() < states.len() {
            let shares = graph.next_shares(states.len());
            while workers.len() < shares.len() {
                workers.push(Worker::new(options));
            }
            let workers = &mut workers[..shares.len()];
            workers.iter_mut().zip(shares).for_each(|(worker, share)| worker.share = share);
            options
                .side_by_side(workers, &|worker| worker.result = self.expand(&states, worker))?;
            for worker in workers {
                std::mem::replace(&mut worker.result, Ok(()))?;
                worker.number_new_states(&mut states)?;
                graph.add(&mut worker.found)?;
            }
        }
        Ok((states, graph))
    }

    /// Lists the moves of a worker's share of `states`. States solved earlier are leaves.
    fn expand(&self, states: &StateMap<G::State, ()>, worker: &mut Worker<G::State>) -> Result<()> {
        let game = self.game;
        let symmetry = self.options.symmetry();
        for (state, ()) in &states.entries()[worker.share.clone()] {
            let end = || game.terminal(state).map(|end| Label::of_end(end.utility()));
            let known = self.label(state).or_else(end);
            let mut moves = 0;
            if known.is_none() {
                for mv in game.moves(state) {
                    worker.counter.step(states.len())?;
                    let step = game.play(state, &mv);
                    worker.add_move(canonical_if(game, symmetry, step.next), step.edge.again)?;
                    moves += 1;
                }
            }
            worker.found.add_node(known, moves)?;
        }
        worker.drop_known_states(states);
        Ok(())
    }

    fn solve(&mut self, start: G::State) -> Result<Label> {
        let (mut states, graph) = self.explore(start)?;
        let (labels, memory) = states.without_index(|| graph.solve())?;
        let start = labels[0];
        if self.labels.is_empty() {
            (self.solved, self.labels, self.memory) = (states, labels, memory);
            return Ok(start);
        }
        for ((state, ()), label) in states.drain().zip(labels) {
            if self.labels.len() == self.labels.capacity() {
                self.memory.enlarge(&mut self.labels)?;
            }
            if self.solved.find_or_add(hash_of(&state), state, ())? as usize == self.labels.len() {
                self.labels.push(label);
            }
        }
        Ok(start)
    }
}

impl<G: Game> Solver<G> for Retrograde<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let start = canonical_if(self.game, self.options.symmetry(), state.clone());
        self.label(&start).map_or_else(|| self.solve(start), Ok).map(Label::verdict)
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        self.label(&canonical_if(self.game, self.options.symmetry(), state.clone()))
            .map(Label::verdict)
    }

    fn for_each_solved(&self, visit: VisitSolved<'_, G>) -> Result<()> {
        let mut solved = self.solved.entries().iter().zip(&self.labels);
        solved.try_for_each(|((state, ()), label)| visit(state, label.verdict()))
    }
}

opaque_debug!(Retrograde);
