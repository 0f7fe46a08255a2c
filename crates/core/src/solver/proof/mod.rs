//! Who wins, and no more: a depth-first search that stops at the first winning move.
//!
//! This is [`textbook::outcome`](super::textbook::outcome), extended to cycles. A move back to a
//! state that is still undecided cannot be valued yet, so the state that makes it *waits*. When a
//! state is decided, those that wait for it hear the result, as in retrograde analysis. Whatever
//! still waits when the search is over is drawn. Each state is opened once and each move heard
//! once, so the time is linear. The method is Xinxin Liu and Scott Smolka's local algorithm.

mod nodes;
mod numbers;

use crate::limits::{Error, Options, Reservation, Result, StepCounter};
use crate::rules::{Game, HasUtility, Outcome, Step, Verdict, canonical_if, end_value};
use crate::solver::Solver;
use crate::solver::proof::nodes::Nodes;
use crate::solver::proof::numbers::Numbers;

/// For a game of win, draw and loss.
pub(crate) struct ProofSearch<'g, G: Game> {
    game: &'g G,
    states: Numbers<G::State>,
    nodes: Nodes,
    /// The open calls: a node, and where its moves begin in `moves`.
    calls: Vec<(u32, usize)>,
    /// What the open calls have yet to try, last first.
    moves: Vec<G::Move>,
    /// The first move to a new state, of the call that has just opened.
    first_new: Option<Step<G>>,
    counter: StepCounter,
    memory: Reservation,
}

impl<'g, G: Game> ProofSearch<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            states: Numbers::new(options),
            nodes: Nodes::new(options),
            calls: Vec::new(),
            moves: Vec::new(),
            first_new: None,
            counter: StepCounter::new(options),
            memory: options.reservation(),
        }
    }

    fn search(&mut self, start: &G::State) -> Result<Outcome> {
        let root = self.visit(canonical_if(self.game, self.symmetry(), start.clone()))?;
        while let Some(&(node, first_move)) = self.calls.last() {
            let step = match self.first_new.take() {
                Some(step) => step,
                None if self.moves.len() == first_move || self.nodes.is_decided(node) => {
                    self.calls.pop();
                    self.moves.truncate(first_move);
                    self.nodes.close(node)?;
                    continue;
                }
                None => {
                    self.counter.step(self.states.count())?;
                    let mv = self.moves.pop().expect("the call has a move left");
                    self.play(node, &mv)
                }
            };
            let next = self.visit(step.next)?;
            self.nodes.add_move(node, next, step.edge.again)?;
        }
        Ok(self.nodes.finish(root))
    }

    fn symmetry(&self) -> bool {
        self.counter.options.symmetry()
    }

    #[inline]
    fn play(&self, node: u32, mv: &G::Move) -> Step<G> {
        let step = self.game.play(self.states.state(node), mv);
        step.map(|next| canonical_if(self.game, self.symmetry(), next))
    }

    /// The node of `state`. If it is new and the rules do not decide it, a call opens for it.
    #[inline(never)]
    fn visit(&mut self, state: G::State) -> Result<u32> {
        let game = self.game;
        let node = self.states.find_or_add(state)?;
        if (node as usize) < self.nodes.count() {
            return Ok(node);
        }
        let state = self.states.state(node);
        let (least, most) = match end_value(game, state) {
            Some(end) => (end.utility(), end.utility()),
            None => {
                let bounds = game.bounds(state);
                (bounds.least, bounds.most)
            }
        };
        self.nodes.add(Outcome::of_sign(least), Outcome::of_sign(most))?;
        if !self.nodes.is_decided(node) {
            self.open(node)?;
        }
        Ok(node)
    }

    /// Moves to states that were met before are valued as they are listed, up to the first new
    /// state. If one of them wins, the rest need not even be listed.
    fn open(&mut self, node: u32) -> Result<()> {
        let game = self.game;
        let state = self.states.state(node);
        let first_move = self.moves.len();
        let steps = self.counter.steps();
        for mv in game.promising_moves(state) {
            self.counter.step(self.states.count())?;
            if self.first_new.is_some() {
                self.memory.push(&mut self.moves, mv)?;
                continue;
            }
            let step = self.play(node, &mv);
            match self.states.find(&step.next) {
                Some(next) => self.nodes.add_move(node, next, step.edge.again)?,
                None => self.first_new = Some(step),
            }
            if self.nodes.is_decided(node) {
                break;
            }
        }
        if self.counter.steps() == steps {
            return Err(Error::broken(game, state, "the promising moves are missing"));
        }
        self.nodes.refuse_dense_cycles(self.moves.len())?;
        self.moves[first_move..].reverse();
        self.memory.push(&mut self.calls, (node, first_move))
    }
}

impl<G: Game> Solver<G> for ProofSearch<'_, G> {
    /// It does not tell a tie from endless play, so the engine asks it only for outcomes.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let earlier = self.nodes.count();
        // Half-searched nodes would pass for draws, so only those of earlier questions stay.
        let found = self.search(state).inspect_err(|_| {
            self.states.truncate(earlier);
            self.nodes.truncate(earlier);
            self.calls.clear();
            self.moves.clear();
            self.first_new = None;
        });
        found.map(Verdict::from_outcome)
    }
}
