//! A depth-first search that stops at the first winning move, and keeps every state.
//!
//! This is [`textbook::outcome`](crate::solver::textbook::outcome), extended to cycles. A move back to a
//! state that is still undecided cannot be valued yet, so the state that makes it *waits*. When a
//! state is decided, those that wait for it hear the result, as in retrograde analysis. Whatever
//! still waits when the search is over is drawn. Each state is opened once and each move heard
//! once, so the time is linear. The method is Xinxin Liu and Scott Smolka's local algorithm.

use crate::limits::{Declined, Error, Options, Reservation, Result, StepCounter};
use crate::rules::{Game, HasUtility, Outcome, Step, canonical_if, end_value};
use crate::solver::proof::nodes::Nodes;
use crate::solver::proof::numbers::Numbers;

/// How many states a question meets before the search first asks what kind of game this is.
const FIRST_LOOK: usize = 1 << 9;
/// Moves are drawn all at once if they are known to be no more than this.
const FEW_MOVES: usize = 1 << 16;

pub(super) struct Linear<'g, G: Game> {
    game: &'g G,
    states: Numbers<G::State>,
    nodes: Nodes,
    calls: Vec<Call>,
    /// What the open calls have drawn and not yet tried, last first.
    moves: Vec<G::Move>,
    /// The first move to a new state, of the call that has just drawn its moves.
    first_new: Option<Step<G>>,
    /// Whether it leaves a [bushy](Shape::is_bushy) game to alpha-beta.
    pub(super) may_decline: bool,
    shape: Shape,
    counter: StepCounter,
    memory: Reservation,
}

#[derive(Clone, Copy)]
struct Call {
    node: u32,
    /// Where its moves begin in `moves`.
    first_move: usize,
    /// How many of its moves have been drawn, if there may be more.
    drawn: Option<usize>,
}

/// What the question at hand has seen of the game.
#[derive(Default)]
struct Shape {
    new_states: usize,
    /// Moves to states that had been met before.
    returns: usize,
    deepest: usize,
    has_cycle: bool,
}

impl Shape {
    /// In a heap game, play is long, or most moves lead to known states.
    fn is_bushy(&self) -> bool {
        !self.has_cycle && self.deepest <= 128 && self.returns <= 3 * self.new_states
    }
}

impl<'g, G: Game> Linear<'g, G> {
    #[inline(never)]
    pub(super) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            states: Numbers::new(options),
            nodes: Nodes::new(options),
            calls: Vec::new(),
            moves: Vec::new(),
            first_new: None,
            may_decline: true,
            shape: Shape::default(),
            counter: StepCounter::new(options),
            memory: options.reservation(),
        }
    }

    pub(super) fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        let earlier = self.nodes.count();
        self.shape = Shape::default();
        self.search(state).map_err(|error| {
            // Half-searched nodes would pass for draws, so only those of earlier questions stay.
            self.states.truncate(earlier);
            self.nodes.truncate(earlier);
            self.calls.clear();
            self.moves.clear();
            self.first_new = None;
            match error {
                Error::Memory { .. } if self.declines() => Error::Declined(Declined::Bushy),
                error => error,
            }
        })
    }

    fn declines(&self) -> bool {
        self.may_decline && self.shape.is_bushy()
    }

    fn search(&mut self, start: &G::State) -> Result<Outcome> {
        let root = self.visit(canonical_if(self.game, self.symmetry(), start.clone()))?;
        while let Some(&Call { node, first_move, drawn }) = self.calls.last() {
            let has_moves = self.moves.len() > first_move;
            let step = match self.first_new.take() {
                Some(step) => step,
                None if self.nodes.is_decided(node) || !(has_moves || drawn.is_some()) => {
                    self.calls.pop();
                    self.moves.truncate(first_move);
                    self.nodes.close(node)?;
                    continue;
                }
                None if !has_moves => {
                    self.draw_moves()?;
                    continue;
                }
                None => {
                    self.counter.step(self.states.count())?;
                    let mv = self.moves.pop().expect("the call has a move left");
                    self.play(node, &mv)
                }
            };
            let count = self.nodes.count();
            let next = self.visit(step.next)?;
            if (next as usize) < count {
                self.shape.returns += 1;
                self.shape.has_cycle |= !self.nodes.is_decided(next);
            }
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
            let call = Call { node, first_move: self.moves.len(), drawn: Some(0) };
            self.memory.push(&mut self.calls, call)?;
            self.shape.deepest = self.shape.deepest.max(self.calls.len());
        }
        self.shape.new_states += 1;
        let met = self.shape.new_states;
        if met >= FIRST_LOOK && met.is_power_of_two() && self.declines() {
            return Err(Error::Declined(Declined::Bushy));
        }
        Ok(node)
    }

    /// Draws moves of the innermost call. Those to states that were met before are valued at once,
    /// up to the first new state. If one of them wins, the rest need not even be drawn.
    ///
    /// The rules cannot be paused, so drawing more means asking again and skipping. Each time takes
    /// eight times as many, which keeps that cheap.
    fn draw_moves(&mut self) -> Result<()> {
        let game = self.game;
        let Some(Call { node, first_move, drawn: Some(earlier) }) = self.calls.pop() else {
            unreachable!("the call has moves to draw")
        };
        let state = self.states.state(node);
        let mut moves = game.promising_moves(state).into_iter().skip(earlier);
        let mut drawn = earlier;
        while self.first_new.is_none()
            && !self.nodes.is_decided(node)
            && let Some(mv) = moves.next()
        {
            self.counter.step(self.states.count())?;
            drawn += 1;
            let step = self.play(node, &mv);
            let Some(next) = self.states.find(&step.next, G::HASH_IS_UNIQUE) else {
                self.first_new = Some(step);
                continue;
            };
            self.shape.returns += 1;
            self.shape.has_cycle |= !self.nodes.is_decided(next);
            self.nodes.add_move(node, next, step.edge.again)?;
        }
        if drawn == 0 {
            return Err(Error::broken(game, state, "the promising moves are missing"));
        }

        let mut has_more = false;
        if self.first_new.is_some() {
            let are_few = moves.size_hint().1.is_some_and(|most| most <= FEW_MOVES);
            let most = if are_few { usize::MAX } else { 8 * earlier };
            for mv in moves.take(most) {
                self.counter.step(self.states.count())?;
                self.memory.push(&mut self.moves, mv)?;
            }
            let kept = &mut self.moves[first_move..];
            kept.reverse();
            drawn += kept.len();
            has_more = kept.len() == most;
        }
        self.calls.push(Call { node, first_move, drawn: has_more.then_some(drawn) });
        self.nodes.refuse_dense_cycles(self.moves.len())
    }
}
