//! All that can happen in a match, with the turns of a policy as chance nodes.

use std::ops::{ControlFlow, Range};

use crate::erased::AnyGame;
use crate::limits::{Error, Reservation, Result, StepCounter};
use crate::matches::policy::AnyPolicy;
use crate::rules::{Fraction, Seat};
use crate::solver::chance::{Expectations, Stakes};
use crate::solver::components::{BAD_WEIGHTS, Explore, Kind, Listed, are_weights};
use crate::view::{Moves, Position};

/// Who decides at a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    /// Nobody, as the game is over. Its one move holds the payoff, and leads nowhere.
    Over,
    Luck,
    Policy,
    /// A player whose best move is still to be found.
    Free,
}

/// A position, and who moves there.
pub(super) struct Node {
    at: Position,
    pub(super) seat: Seat,
    pub(super) turn: Turn,
    pub(super) moves: Range<u32>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub(super) to: u32,
    pub(super) gain: Fraction,
    pub(super) weight: Fraction,
}

/// Its start is node 0.
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) moves: Vec<Move>,
    /// The node of each position that has one, for either seat.
    numbers: Vec<[Option<u32>; 2]>,
    merges_symmetry: bool,
    memory: Reservation,
}

/// What the solver for chance is asked about a graph.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// The mover's payoff, less what endless play would pay. That is given for the first player.
    Lead {
        endless_payoff: i32,
    },
    Cost,
    /// The least number of moves, as if both players wanted that.
    Plies,
}

impl Graph {
    pub(super) fn of(
        game: &mut dyn AnyGame,
        start: Position,
        policies: [AnyPolicy<'_>; 2],
    ) -> Result<Self> {
        // Any other policy may tell a position from its mirror image, if only by the order of moves.
        let seats = if game.rules().objective().is_alone() { 1 } else { 2 };
        let is_blind = policies[..seats].iter().all(|policy| matches!(policy, AnyPolicy::Random));
        let mut graph = Self {
            nodes: Vec::new(),
            moves: Vec::new(),
            numbers: Vec::new(),
            merges_symmetry: is_blind && game.options().symmetry(),
            memory: game.options().reservation(),
        };
        graph.node(game, start, Seat::First)?;
        let has_chance = game.rules().has_chance();
        let mut counter = StepCounter::new(game.options());
        let mut steps = Vec::new();
        let mut weights = Vec::new();
        let mut next = 0;
        while let Some(&Node { at, seat, .. }) = graph.nodes.get(next) {
            counter.step(next)?;
            steps.clear();
            let mut listed = Ok(());
            game.rules_mut().follow(at, Moves::Legal, 0..usize::MAX, &mut |step| {
                listed = counter.step(next).and_then(|()| graph.memory.push(&mut steps, step));
                if listed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            listed?;

            let first = graph.moves.len() as u32;
            let policy = &policies[seat as usize];
            let turn = if steps.is_empty() {
                graph.add(Move { to: 0, gain: game.rules().payoff(at), weight: Fraction::ONE })?;
                Turn::Over
            } else if let Some(odds) = has_chance.then(|| game.rules().weights(at)).flatten() {
                if !are_weights(&odds) {
                    return Err(Error::BrokenLaw(format!("at {}, {BAD_WEIGHTS}", game.show(at)?)));
                }
                weights = odds;
                Turn::Luck
            } else {
                let who =
                    ["the first player's policy", "the second player's policy"][seat as usize];
                let repeats = if next < 64 { 12 } else { usize::from(next.is_multiple_of(16)) };
                policy.weigh(game, at, &steps, who, repeats, &mut weights)?;
                if matches!(policy, AnyPolicy::Best) && steps.len() > 1 {
                    Turn::Free
                } else {
                    Turn::Policy
                }
            };
            let mut gains =
                has_chance.then(|| game.rules().gains(at, &steps)).into_iter().flatten();
            for (step, weight) in steps.iter().zip(weights.drain(..)) {
                let gain = gains.next().unwrap_or_else(|| step.gain.into());
                if weight != Fraction::ZERO {
                    let to =
                        graph.node(game, step.to, if step.again { seat } else { seat.other() })?;
                    graph.add(Move { to, gain, weight })?;
                }
            }
            graph.nodes[next] = Node { at, seat, turn, moves: first..graph.moves.len() as u32 };
            next += 1;
        }
        Ok(graph)
    }

    #[inline]
    fn add(&mut self, mv: Move) -> Result<()> {
        if self.moves.len() == u32::MAX as usize {
            return Err(Error::TooLarge("a match has at most 2^32 moves".into()));
        }
        if let bytes @ 1.. = mv.gain.heap_bytes() + mv.weight.heap_bytes() {
            self.memory.grow(bytes)?;
        }
        self.memory.push(&mut self.moves, mv)
    }

    /// The number of a node, which is added if it is new.
    fn node(&mut self, game: &mut dyn AnyGame, given: Position, seat: Seat) -> Result<u32> {
        let side = seat as usize;
        if let Some(known) = self.numbers.get(given.number() as usize).and_then(|it| it[side]) {
            return Ok(known);
        }
        let at = if self.merges_symmetry { game.rules_mut().canonical(given)? } else { given };
        while self.numbers.len() <= at.max(given).number() as usize {
            self.memory.push(&mut self.numbers, [None; 2])?;
        }
        let new = self.nodes.len() as u32;
        let number = *self.numbers[at.number() as usize][side].get_or_insert(new);
        self.numbers[given.number() as usize][side] = Some(number);
        if number == new {
            self.memory.push(&mut self.nodes, Node { at, seat, turn: Turn::Over, moves: 0..0 })?;
        }
        Ok(number)
    }

    pub(super) fn moves_of(&self, node: u32) -> &[Move] {
        let Range { start, end } = self.nodes[node as usize].moves;
        &self.moves[start as usize..end as usize]
    }

    /// What a move gains for a question, and whether the same player moves after it.
    #[inline]
    pub(super) fn edge(&self, from: u32, mv: &Move, question: Question) -> (Fraction, bool) {
        let Node { seat, turn, .. } = self.nodes[from as usize];
        match question {
            Question::Lead { .. } => (mv.gain.clone(), self.nodes[mv.to as usize].seat == seat),
            Question::Cost => (-mv.gain.clone(), true),
            Question::Plies => ((-i32::from(turn != Turn::Luck)).into(), true),
        }
    }

    pub(super) fn solve(&self, game: &dyn AnyGame, question: Question) -> Result<Expectations> {
        let stakes =
            if matches!(question, Question::Lead { .. }) { Stakes::Points } else { Stakes::Costs };
        let mut expectations = Expectations::new(stakes, game.options());
        expectations.solve(&mut Asked { graph: self, game, question }, 0).map(|()| expectations)
    }
}

/// A graph as the game whose value answers a question.
pub(super) struct Asked<'a> {
    pub(super) graph: &'a Graph,
    pub(super) game: &'a dyn AnyGame,
    pub(super) question: Question,
}

impl Explore for Asked<'_> {
    fn count(&self) -> usize {
        self.graph.nodes.len()
    }

    fn expand(&mut self, node: u32, listed: &mut Listed) -> Result<Kind> {
        let Node { seat, turn, .. } = self.graph.nodes[node as usize];
        let moves = self.graph.moves_of(node);
        if turn == Turn::Over {
            let payoff = moves[0].gain.clone();
            return listed.end(match self.question {
                Question::Lead { endless_payoff } => {
                    payoff - Fraction::from(endless_payoff).negated_if(seat == Seat::Second)
                }
                Question::Cost => -payoff,
                Question::Plies => Fraction::ZERO,
            });
        }
        for mv in moves {
            let (gain, again) = self.graph.edge(node, mv, self.question);
            let link = listed.link(mv.to, again, &gain, &mv.weight)?;
            listed.add(link, self.count())?;
        }
        Ok(if turn == Turn::Free { Kind::Choice } else { Kind::Chance })
    }

    fn cycle(&self, nodes: &[u32]) -> Error {
        let show = |&node: &u32| self.game.rules().show(self.graph.nodes[node as usize].at);
        Error::Cycle { positions: nodes.iter().map(show).collect() }
    }
}
