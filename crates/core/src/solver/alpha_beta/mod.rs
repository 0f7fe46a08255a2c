//! Alpha-beta with null windows.
//!
//! One search asks "is this state worth at least `target`?" and returns a rank `r`:
//!
//! - if `r >= target`, the state is worth at least `r`;
//! - if `r < target`, it is worth at most `r`.
//!
//! One good move settles a yes, so most states are never visited. A few such questions close in
//! on the exact value.

mod transposition;

use multiversion::multiversion;

use crate::limits::error::{Error, Result};
use crate::limits::memory::{Reservation, StackCharge};
use crate::limits::options::{Options, Pace};
use crate::rules::game::{Game, end_value, key};
use crate::rules::opaque_debug;
use crate::rules::step::Edge;
use crate::rules::value::{Bounds, Rank, Ranked, Value, WON, WideRank, end_rank};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::alpha_beta::transposition::{Finding, Side, Transpositions};
use crate::solver::minimax::Minimax;
use crate::storage::cycle_watch::CycleWatch;

/// Proves the value of one position without visiting all that follow. Works on any game without
/// cycles, and is fast when the game gives [`bounds`](Game::bounds) and
/// [`promising_moves`](Game::promising_moves).
///
/// It refuses a cycle that it follows. One that it prunes leaves the outcome right, but may make
/// an endless draw pass for a tie: see [`Solvers::may_cycle`](crate::Solvers::may_cycle).
///
/// ```
/// # use optiplay_core::{Game, Outcome, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// use optiplay_core::solver::{AlphaBeta, Solver};
/// use optiplay_core::{Options, Verdict};
///
/// let mut search = AlphaBeta::new(&Coins, &Options::new());
/// assert_eq!(search.verdict(&100)?, Verdict::win_in(67));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct AlphaBeta<'g, G: Game> {
    game: &'g G,
    table: Transpositions<G::State>,
    path: Vec<Call<G::State>>,
    /// The moves of the calls on the path, the innermost call's last.
    moves: Vec<G::Move>,
    visited: usize,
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
    target: WideRank,
    best: WideRank,
    /// Where this call's moves begin in `moves`, and how many it has tried.
    first_move: usize,
    tried: usize,
    /// The move that the table suggested, tried before the others.
    suggested: usize,
    visited_before: usize,
}

impl<S> Call<S> {
    /// Which move is tried in the given turn.
    #[inline(always)]
    fn move_number(&self, turn: usize) -> usize {
        if turn == 0 { self.suggested } else { turn - usize::from(turn <= self.suggested) }
    }
}

impl<'g, G: Game> AlphaBeta<'g, G> {
    /// A solver whose table grows with the work, up to a fixed share of the budget.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::with_table_limit(game, options, 1 << 26)
    }

    /// A solver whose table never holds more than `entries` states, or two if that is fewer.
    pub fn with_table_limit(game: &'g G, options: &Options, entries: usize) -> Self {
        Self {
            game,
            table: Transpositions::new(options, entries),
            path: Vec::new(),
            moves: Vec::new(),
            visited: 0,
            cycles: CycleWatch::new(),
            memory: options.reservation(),
            charge: StackCharge::default(),
            pace: Pace::new(options),
        }
    }

    /// Answers at once if the rules or the table can, or else opens a call for `state`.
    #[inline(always)]
    fn call(
        &mut self,
        state: G::State,
        edge: Edge,
        target: WideRank,
    ) -> Result<Option<(Edge, WideRank)>> {
        let game = self.game;
        let answer = |rank: Rank| Ok(Some((edge, rank.into())));
        self.visited += 1;
        self.pace.step(self.visited)?;
        let state = key(game, self.pace.options.symmetry(), state);
        if let Some(value) = end_value(game, &state) {
            return answer(value.rank());
        }
        // At the end of the range, a bound on a score stands for no bound.
        let Bounds { least, most, .. } = game.bounds(&state);
        if WideRank::from(least) >= target && (!G::Value::IS_SCORE || least != -Rank::MAX) {
            return answer(least);
        }
        if WideRank::from(most) < target && (!G::Value::IS_SCORE || most != Rank::MAX) {
            return answer(most);
        }

        let mut suggested = 0;
        if let Some(Finding { rank, side, good_move, .. }) = self.table.get(&state) {
            let settling =
                if WideRank::from(rank) >= target { Side::AtLeast } else { Side::AtMost };
            if side == settling || side == Side::Exactly {
                return answer(rank);
            }
            suggested = good_move.into();
        }

        let first_move = self.moves.len();
        for mv in game.promising_moves(&state) {
            self.memory.push(&mut self.moves, mv)?;
        }
        if self.moves.len() <= first_move + suggested {
            return Err(Error::broken(
                game,
                &state,
                "the promising moves are missing or have changed",
            ));
        }
        self.charge.note(&mut self.memory, self.path.len(), &state)?;
        let (best, tried, visited_before) = (WideRank::MIN, 0, self.visited);
        let call = Call { state, edge, target, best, first_move, tried, suggested, visited_before };
        self.memory.push(&mut self.path, call)?;
        let states = self.path.iter().map(|call| &call.state);
        self.cycles.refuse(game, states, &self.pace.options)?;
        Ok(None)
    }

    #[inline(always)]
    fn finish_call(&mut self) -> Option<(Edge, WideRank)> {
        let call = self.path.pop()?;
        self.moves.truncate(call.first_move);
        if let Ok(rank) = call.best.try_into() {
            let finding = Finding {
                rank,
                side: if call.best >= call.target { Side::AtLeast } else { Side::AtMost },
                good_move: call.move_number(call.tried - 1).try_into().unwrap_or(0),
                work: (self.visited - call.visited_before).try_into().unwrap_or(u32::MAX),
            };
            self.table.store(call.state, finding);
        }
        Some((call.edge, call.best))
    }
}

/// One null-window search: see the module's contract.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search<G: Game>(
    solver: &mut AlphaBeta<'_, G>,
    start: &G::State,
    target: WideRank,
) -> Result<WideRank> {
    solver.path.clear();
    solver.moves.clear();
    let mut next = (start.clone(), Edge::default(), target);
    loop {
        let mut returned = solver.call(next.0, next.1, next.2)?;
        next = loop {
            let Some(call) = solver.path.last_mut() else {
                return Ok(returned.expect("the outermost call has returned").1);
            };
            if let Some((edge, rank)) = returned {
                call.best = call.best.max(G::Value::back_up_wide(edge, rank));
            }
            if call.best >= call.target || call.first_move + call.tried == solver.moves.len() {
                returned = solver.finish_call();
                continue;
            }
            let mv = &solver.moves[call.first_move + call.move_number(call.tried)];
            call.tried += 1;
            let step = solver.game.play(&call.state, mv);
            // The mover gets at least `needed` exactly when the opponent cannot get `1 - needed`.
            let needed = G::Value::needed_after(step.edge, call.target);
            let target = if step.edge.again { needed } else { 1 - needed };
            break (step.next, step.edge, target);
        };
    }
}

/// The next question to ask of a score known to lie in `least..=most`: outwards from zero until
/// it is bracketed closely, then by halves.
fn score_target(least: WideRank, most: WideRank) -> WideRank {
    let middle = least.midpoint(most).max(least + 1);
    match (least, most) {
        (..0, 0..) => 0,
        (0.., _) => middle.min(least + least / 4 + 1),
        _ => middle.max(most + most / 4),
    }
}

/// The next question to ask of an outcome: who wins, then how soon, by halves.
fn outcome_target(least: WideRank, most: WideRank) -> WideRank {
    /// "Is it over within `n` plies?", for an `n` in `soonest..latest`.
    fn plies(soonest: WideRank, latest: WideRank) -> WideRank {
        soonest.midpoint(latest).min(2 * soonest + 8)
    }
    let won = WideRank::from(WON);
    match (least, most) {
        (1.., _) => won - plies(won - most, won - least),
        (_, ..=-1) => -won + plies(won + least, won + most) + 1,
        (_, 1..) => 1,
        _ => 0,
    }
}

impl<G: Game> Solver<G> for AlphaBeta<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if let Some(value) = end_value(self.game, state) {
            return end_rank(value).map(G::Value::verdict);
        }
        self.table.begin(state)?;
        self.cycles = CycleWatch::new();
        let bounds = self.game.bounds(state);
        let (mut least, mut most) = (WideRank::from(bounds.least), WideRank::from(bounds.most));
        if G::Value::IS_SCORE {
            // One step past the range stands for every score that does not fit.
            least -= WideRank::from(bounds.least == -Rank::MAX);
            most += WideRank::from(bounds.most == Rank::MAX);
        }
        while least < most {
            let target =
                if G::Value::IS_SCORE { score_target } else { outcome_target }(least, most);
            let rank = search(self, state, target)?;
            *if rank >= target { &mut least } else { &mut most } = rank;
        }
        let rank = Rank::try_from(least).ok().filter(|&rank| rank != Rank::MIN);
        rank.map(G::Value::verdict).ok_or(Error::Overflow)
    }
}

opaque_debug!(AlphaBeta);

/// Alpha-beta on a game that may have cycles, which minimax refuses first.
pub(crate) struct UnlessCyclic<'g, G: Game> {
    pub(crate) minimax: Minimax<'g, G>,
    pub(crate) search: AlphaBeta<'g, G>,
}

impl<G: Game> Solver<G> for UnlessCyclic<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.minimax.verdict(state).and_then(|_| self.search.verdict(state))
    }
}
