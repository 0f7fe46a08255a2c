//! Negamax alpha-beta with null windows, driven by MTD(f).
//!
//! One null-window search asks "is this state worth at least `target`?" It is fail-soft: it
//! returns a rank `r` that may say more than yes or no.
//!
//! - If `r >= target`, the state is worth at least `r`.
//! - If `r < target`, it is worth at most `r`.
//!
//! One good move settles a yes, which is a cutoff, so most states are never visited. MTD(f) repeats
//! such searches over one transposition table until the two bounds meet. Its targets here come
//! from bisection, which needs fewer searches than stepping by one.

mod transposition;

use multiversion::multiversion;

use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::game::{Game, canonical_if, end_value};
use crate::rules::opaque_debug;
use crate::rules::step::Edge;
use crate::rules::value::{Bounds, Rank, Ranked, Value, WON, WideRank, end_rank};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::alpha_beta::transposition::{Bound, Entry, TranspositionTable};
use crate::solver::list::{IfCyclic, Listing, Solvers};
use crate::solver::method::Method;
use crate::storage::search_stack::{Frame, SearchStack};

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
    table: TranspositionTable<G::State>,
    stack: SearchStack<G::State, Call, G::Move>,
    visited: usize,
    null_window_search: fn(&mut Self, &G::State, WideRank) -> Result<WideRank>,
}

/// The variables of one call of the recursion.
struct Call {
    /// The move that led here.
    edge: Edge,
    target: WideRank,
    best: WideRank,
    /// How many moves it has tried.
    tried: usize,
    /// The place of the move that the table suggested, which is tried before the others.
    hash_move: usize,
    visited_before: usize,
}

impl Call {
    /// The place of the move that is tried in the given turn.
    #[inline(always)]
    fn move_number(&self, turn: usize) -> usize {
        if turn == 0 { self.hash_move } else { turn - usize::from(turn <= self.hash_move) }
    }
}

/// What a finished call hands to its caller: the move that led to it, and its rank.
type Returned = Option<(Edge, WideRank)>;

const MOST_ENTRIES: usize = 1 << 26;

impl<'g, G: Game> AlphaBeta<'g, G> {
    /// A solver whose table grows with the work, up to a fixed share of the budget.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::with_table_limit(game, options, MOST_ENTRIES)
    }

    /// A solver whose table never holds more than `entries` states, or two if that is fewer.
    pub fn with_table_limit(game: &'g G, options: &Options, entries: usize) -> Self {
        Self::with_search(game, options, entries, search_on_this_processor)
    }

    /// For a game that does not list alpha-beta: the search is compiled once, not once more for
    /// newer processors.
    pub(crate) fn portable(game: &'g G, options: &Options) -> Self {
        Self::with_search(game, options, MOST_ENTRIES, Self::search)
    }

    fn with_search(
        game: &'g G,
        options: &Options,
        entries: usize,
        null_window_search: fn(&mut Self, &G::State, WideRank) -> Result<WideRank>,
    ) -> Self {
        let (table, stack) = (TranspositionTable::new(options, entries), SearchStack::new(options));
        Self { game, table, stack, visited: 0, null_window_search }
    }

    /// One null-window search: see the module's contract.
    #[inline(always)]
    fn search(&mut self, start: &G::State, target: WideRank) -> Result<WideRank> {
        let (mut state, mut edge, mut target) = (start.clone(), Edge::default(), target);
        loop {
            let mut returned = self.call(state, edge, target)?;
            // Hand ranks up the stack, until some call must try another move.
            (state, edge, target) = loop {
                let Some((Frame { state, locals: call, .. }, moves)) = self.stack.top() else {
                    return Ok(returned.expect("the outermost call has returned").1);
                };
                if let Some((edge, rank)) = returned {
                    call.best = call.best.max(G::Value::back_up_wide(edge, rank));
                }
                if call.best >= call.target || call.tried == moves.len() {
                    returned = self.finish_call();
                    continue;
                }
                let step = self.game.play(state, &moves[call.move_number(call.tried)]);
                call.tried += 1;
                // The mover gets at least `needed` exactly when the opponent cannot get `1 - needed`.
                let needed = G::Value::needed_after(step.edge, call.target);
                break (step.next, step.edge, if step.edge.again { needed } else { 1 - needed });
            };
        }
    }

    /// Answers at once if the rules or the table can, or else opens a call for `state`.
    #[inline(always)]
    fn call(&mut self, state: G::State, edge: Edge, target: WideRank) -> Result<Returned> {
        let game = self.game;
        let answer = |rank: Rank| Ok(Some((edge, rank.into())));
        let reaches_target = |rank: Rank| WideRank::from(rank) >= target;
        self.visited += 1;
        self.stack.step(self.visited)?;
        let state = canonical_if(game, self.stack.options().symmetry(), state);
        if let Some(value) = end_value(game, &state) {
            return answer(value.rank());
        }
        let Bounds { least, most, .. } = game.bounds(&state);
        if reaches_target(least) && is_bound::<G::Value>(least) {
            return answer(least);
        }
        if !reaches_target(most) && is_bound::<G::Value>(most) {
            return answer(most);
        }

        let mut hash_move = 0;
        if let Some(Entry { rank, bound, best_move, .. }) = self.table.get(&state) {
            let needed = if reaches_target(rank) { Bound::Lower } else { Bound::Upper };
            if bound == needed || bound == Bound::Exact {
                return answer(rank);
            }
            hash_move = best_move.into();
        }

        let mark = self.stack.mark();
        for mv in game.promising_moves(&state) {
            self.stack.push(mv)?;
        }
        if self.stack.mark() <= mark + hash_move {
            let fault = "the promising moves are missing or have changed";
            return Err(Error::broken(game, &state, fault));
        }
        let (best, visited_before) = (WideRank::MIN, self.visited);
        let call = Call { edge, target, best, tried: 0, hash_move, visited_before };
        self.stack.open(state, call, mark, |cycle| Error::cycle(game, cycle))?;
        Ok(None)
    }

    #[inline(always)]
    fn finish_call(&mut self) -> Returned {
        let Frame { state, locals: call, .. } = self.stack.close()?;
        if let Ok(rank) = call.best.try_into() {
            let entry = Entry {
                rank,
                bound: if call.best >= call.target { Bound::Lower } else { Bound::Upper },
                best_move: call.move_number(call.tried - 1).try_into().unwrap_or(0),
                work: (self.visited - call.visited_before).try_into().unwrap_or(u32::MAX),
            };
            self.table.store(state, entry);
        }
        Some((call.edge, call.best))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search_on_this_processor<G: Game>(
    solver: &mut AlphaBeta<'_, G>,
    start: &G::State,
    target: WideRank,
) -> Result<WideRank> {
    solver.search(start, target)
}

/// A bound on a score at the very end of the range stands for no bound: the true score may lie
/// beyond it, and must then be refused.
#[inline(always)]
fn is_bound<V: Value>(rank: Rank) -> bool {
    !V::IS_SCORE || rank.unsigned_abs() != Rank::MAX.unsigned_abs()
}

/// Narrows `bounds` by null-window searches until they meet.
fn mtdf<V: Value>(
    bounds: Bounds<V>,
    search: &mut dyn FnMut(WideRank) -> Result<WideRank>,
) -> Result<Verdict> {
    // One step past the range stands for every score that does not fit.
    let mut least = WideRank::from(bounds.least) - WideRank::from(!is_bound::<V>(bounds.least));
    let mut most = WideRank::from(bounds.most) + WideRank::from(!is_bound::<V>(bounds.most));
    while least < most {
        let target =
            if V::IS_SCORE { score_target(least, most) } else { outcome_target(least, most) };
        match search(target)? {
            rank if rank >= target => least = rank,
            rank => most = rank,
        }
    }
    let rank = Rank::try_from(least).ok().filter(|&rank| rank != Rank::MIN);
    rank.map(V::verdict).ok_or(Error::Overflow)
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
        self.stack.clear();
        mtdf(self.game.bounds(state), &mut |target| (self.null_window_search)(self, state, target))
    }
}

opaque_debug!(AlphaBeta);

impl<G: Game> Solvers<'_, G> {
    /// Prefers alpha-beta, for a game with good [`bounds`](Game::bounds) and
    /// [`promising_moves`](Game::promising_moves).
    pub fn alpha_beta(self) -> Self {
        let game = self.game;
        let listing = Listing::new(Method::AlphaBeta, |options| AlphaBeta::new(game, options));
        self.with(listing.if_cyclic(IfCyclic::RuleOutFirst))
    }
}
