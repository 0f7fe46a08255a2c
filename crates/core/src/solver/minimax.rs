//! Memoized minimax, in its negamax form: every value is seen by the player to move.
//!
//! ```text
//! value(state) = max over moves of  gain - value(next)     the turn passes
//!                                   gain + value(next)     the same player moves again
//! ```
//!
//! This is [`textbook::minimax`](super::textbook::minimax) with its recursion on an explicit stack,
//! so that no game is too deep for it.

use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::game::{Game, canonical_if};
use crate::rules::opaque_debug;
use crate::rules::step::{Edge, Step};
use crate::rules::value::{NO_RANK, Rank, Ranked, back_up, end_rank};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::storage::search_stack::{Frame, SearchStack};
use crate::storage::state_map::StateMap;

/// In the table, in place of a rank.
const LEADS_TO_CYCLE: Rank = NO_RANK;

/// Values every state reachable from the question, once. Needs only the rules; refuses cycles.
///
/// ```
/// # use optiplay_core::{Game, Outcome, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// use optiplay_core::solver::{Minimax, Solver};
/// use optiplay_core::{Options, Verdict};
///
/// let mut minimax = Minimax::new(&Coins, &Options::new());
/// assert_eq!(minimax.verdict(&9)?, Verdict::loss_in(6));
/// assert_eq!(minimax.verdict(&4)?, Verdict::win_in(3)); // already in the table
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Minimax<'g, G: Game> {
    game: &'g G,
    memo: StateMap<G::State, Rank>,
    stack: SearchStack<G::State, Call, G::Move>,
}

/// The variables of one call of the recursion.
struct Call {
    /// The move that led here.
    edge: Edge,
    best: Rank,
}

/// What a finished call hands to its caller: the move that led to it, and its rank.
type Returned = Option<(Edge, Rank)>;

impl<'g, G: Game> Minimax<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self { game, memo: StateMap::new(options), stack: SearchStack::new(options) }
    }

    /// Every state valued so far.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (&G::State, Verdict)> {
        self.memo.entries().iter().map(|(state, rank)| (state, G::Value::verdict(*rank)))
    }

    fn search(&mut self, start: &G::State) -> Result<Rank> {
        let (mut state, mut edge) = (start.clone(), Edge::default());
        loop {
            let mut returned = self.call(state, edge)?;
            // Hand ranks up the stack, until some call has a move left to try.
            Step { next: state, edge } = loop {
                let Some((caller, _)) = self.stack.top() else {
                    return Ok(returned.expect("the outermost call has returned").1);
                };
                if let Some((edge, rank)) = returned {
                    caller.locals.best = caller.locals.best.max(back_up::<G::Value>(edge, rank)?);
                }
                match self.stack.next_item() {
                    Some((caller, mv)) => break self.game.play(&caller.state, &mv),
                    None => returned = self.finish_call()?,
                }
            };
        }
    }

    /// Returns the rank of `state` at once if it is known, or else opens a call for it.
    #[inline(always)]
    fn call(&mut self, state: G::State, edge: Edge) -> Result<Returned> {
        let game = self.game;
        let state = canonical_if(game, self.stack.options().symmetry(), state);
        match self.memo.get(&state) {
            Some(&LEADS_TO_CYCLE) => return Err(Error::known_cycle()),
            Some(&rank) => return Ok(Some((edge, rank))),
            None => {}
        }

        let (mark, end) = (self.stack.mark(), game.terminal(&state));
        if end.is_none() {
            for mv in game.moves(&state) {
                self.stack.step(self.memo.len())?;
                self.stack.push(mv)?;
            }
        }
        if self.stack.mark() == mark {
            let rank = end_rank(end.unwrap_or(G::Value::STUCK))?;
            self.memo.add(state, rank)?;
            return Ok(Some((edge, rank)));
        }
        let call = Call { edge, best: NO_RANK };
        self.stack.open(state, call, mark, |cycle| Error::cycle(game, cycle))?;
        Ok(None)
    }

    #[inline(always)]
    fn finish_call(&mut self) -> Result<Returned> {
        let Some(Frame { state, locals: call, .. }) = self.stack.close() else { return Ok(None) };
        self.memo.add(state, call.best)?;
        Ok(Some((call.edge, call.best)))
    }
}

impl<G: Game> Solver<G> for Minimax<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.stack.clear();
        let rank = self.search(state);
        if matches!(rank, Err(Error::Cycle { .. })) && self.stack.options().expects_cycles {
            while let Some(frame) = self.stack.close() {
                self.memo.set(frame.state, LEADS_TO_CYCLE)?;
            }
        }
        rank.map(G::Value::verdict)
    }
}

opaque_debug!(Minimax);
