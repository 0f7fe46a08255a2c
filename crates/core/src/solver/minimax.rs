//! Memoized minimax.
//!
//! ```text
//! value(state) = max over moves of  gain - value(next)     the turn passes
//!                                   gain + value(next)     the same player moves again
//! ```
//!
//! The recursion runs on an explicit stack, so no game is too deep for it.

use crate::limits::error::{Error, Result};
use crate::limits::memory::{Reservation, StackCharge};
use crate::limits::options::{Options, Pace};
use crate::rules::game::{Game, key};
use crate::rules::opaque_debug;
use crate::rules::step::Edge;
use crate::rules::value::{NO_RANK, Rank, Ranked, back_up, end_rank};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::storage::cycle_watch::CycleWatch;
use crate::storage::state_map::Table;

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
    table: Table<G::State, Rank>,
    path: Vec<Call<G::State>>,
    /// The moves that the calls on the path have yet to try, the innermost call's last.
    untried: Vec<G::Move>,
    cycles: CycleWatch,
    memory: Reservation,
    charge: StackCharge,
    pace: Pace,
}

/// One call of the recursion.
struct Call<S> {
    state: S,
    /// The move that led here.
    edge: Edge,
    /// Where this call's moves begin in `untried`.
    first_move: usize,
    best: Rank,
}

impl<'g, G: Game> Minimax<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            table: Table::new(options),
            path: Vec::new(),
            untried: Vec::new(),
            cycles: CycleWatch::new(),
            memory: options.reservation(),
            charge: StackCharge::default(),
            pace: Pace::new(options),
        }
    }

    /// Every state valued so far.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (&G::State, Verdict)> {
        self.table.entries().iter().map(|(state, rank)| (state, G::Value::verdict(*rank)))
    }

    fn search(&mut self, start: &G::State) -> Result<Rank> {
        let mut returned = self.call(start.clone(), Edge::default())?;
        while let Some(call) = self.path.last_mut() {
            if let Some((edge, next)) = returned {
                call.best = call.best.max(back_up::<G::Value>(edge, next)?);
            }
            returned = if self.untried.len() > call.first_move
                && let Some(mv) = self.untried.pop()
            {
                let step = self.game.play(&call.state, &mv);
                self.call(step.next, step.edge)?
            } else {
                self.finish_call()?
            };
        }
        Ok(returned.expect("the outermost call has returned").1)
    }

    /// Returns the rank of `state` at once if it is known, or else opens a call for it.
    #[inline(always)]
    fn call(&mut self, state: G::State, edge: Edge) -> Result<Option<(Edge, Rank)>> {
        let game = self.game;
        let state = key(game, self.pace.options.symmetry(), state);
        match self.table.get(&state) {
            Some(&LEADS_TO_CYCLE) => return Err(Error::known_cycle()),
            Some(&rank) => return Ok(Some((edge, rank))),
            None => {}
        }

        let (first_move, end) = (self.untried.len(), game.terminal(&state));
        if end.is_none() {
            for mv in game.moves(&state) {
                self.pace.step(self.table.len() + self.path.len())?;
                self.memory.push(&mut self.untried, mv)?;
            }
        }
        if self.untried.len() == first_move {
            let rank = end_rank(end.unwrap_or(G::Value::STUCK))?;
            self.table.add(state, rank)?;
            return Ok(Some((edge, rank)));
        }

        self.charge.note(&mut self.memory, self.path.len(), &state)?;
        self.memory.push(&mut self.path, Call { state, edge, first_move, best: NO_RANK })?;
        let states = self.path.iter().map(|call| &call.state);
        self.cycles.refuse(game, states, &self.pace.options)?;
        Ok(None)
    }

    #[inline(always)]
    fn finish_call(&mut self) -> Result<Option<(Edge, Rank)>> {
        let Some(call) = self.path.pop() else { return Ok(None) };
        self.table.add(call.state, call.best)?;
        Ok(Some((call.edge, call.best)))
    }
}

impl<G: Game> Solver<G> for Minimax<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        // An error may have left calls open.
        self.path.clear();
        self.untried.clear();
        self.cycles = CycleWatch::new();
        let rank = self.search(state);
        if matches!(rank, Err(Error::Cycle { .. })) && self.pace.options.expects_cycles {
            for call in self.path.drain(..) {
                self.table.set(call.state, LEADS_TO_CYCLE)?;
            }
        }
        rank.map(G::Value::verdict)
    }
}

opaque_debug!(Minimax);
