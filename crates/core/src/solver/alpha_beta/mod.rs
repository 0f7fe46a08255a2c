//! Negamax alpha-beta with null windows, driven by MTD(f).
//!
//! One null-window search asks "is this state worth at least `target`?" It is fail-soft: it
//! returns a utility `r` that may say more than yes or no.
//!
//! - If `r >= target`, the state is worth at least `r`.
//! - If `r < target`, it is worth at most `r`.
//!
//! One good move settles a yes, which is a cutoff, so most states are never visited. [`mtdf`]
//! chooses the targets. [`search`] takes the moves in the order that the game gives, and [`learning`]
//! finds an order of its own.
//!
//! On several threads, each searches the whole question, and all share the [`transposition`]
//! table. A search puts off a state that another is busy with, so they spread over the tree. The
//! first to finish has a whole proof. This is Jean-Christophe Weill's ABDADA.

mod history;
mod learning;
mod mtdf;
mod null_window;
mod search;
mod transposition;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::limits::{Error, Options, Result};
use crate::rules::{
    Bounds, Game, HasUtility, Outcome, Value, Verdict, WideUtility, canonical_if, end_utility,
    end_value, opaque_debug,
};
use crate::solver::alpha_beta::learning::Learning;
use crate::solver::alpha_beta::mtdf::{prove_outcome, prove_value};
use crate::solver::alpha_beta::null_window::{Effort, NullWindow, Round};
use crate::solver::alpha_beta::search::Search;
use crate::solver::alpha_beta::transposition::TranspositionTable;
use crate::solver::minimax::Minimax;
use crate::solver::{IfCyclic, Listing, Method, Solver, Solvers};

/// Proves the value of one position without visiting all that follow. Works on any game without
/// cycles, and is fast when the game gives [`bounds`](Game::bounds) and
/// [`promising_moves`](Game::promising_moves).
///
/// It refuses a cycle that it follows. One that it prunes leaves the outcome right, but may make
/// an endless draw pass for a tie. An [`Engine`](crate::Engine) confirms each tie, unless the game
/// is [acyclic](crate::Solvers::acyclic).
///
/// ```
#[doc = crate::coins!()]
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
    /// The first is always there. The others help with a large question.
    workers: Vec<Worker<'g, G::State>>,
    /// What the question at hand has taken.
    effort: Effort,
    /// Whether the search stops if the game turns out to be long and thin.
    may_give_up: bool,
    /// Finds the outcomes of scores once the search has given up.
    minimax: Option<Box<dyn Solver<G> + 'g>>,
    options: Options,
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Worker<'g, S> {
    search: Box<dyn NullWindow<'g, S> + 'g>,
    /// Those of the last round.
    effort: Effort,
    result: Result<Option<WideUtility>>,
}

impl<'g, S> Worker<'g, S> {
    fn new(search: Box<dyn NullWindow<'g, S> + 'g>) -> Self {
        Self { search, effort: Effort::default(), result: Ok(None) }
    }
}

impl<'g, G: Game> AlphaBeta<'g, G> {
    /// A solver whose table grows with the work, as far as the budget allows.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::with_table_limit(game, options, usize::MAX)
    }

    /// A solver whose table never holds more than `entries` states, or two if that is fewer.
    pub fn with_table_limit(game: &'g G, options: &Options, entries: usize) -> Self {
        let table = TranspositionTable::new(options, entries, 8);
        Self::with_search(game, options, table, Box::new(Search::new(game, options)))
    }

    /// For a game that does not list alpha-beta, and so may have no good order of moves.
    pub(crate) fn learning(game: &'g G, options: &Options) -> Self {
        // With no bounds to end its lines, an entry that is lost costs more.
        let table = TranspositionTable::new(options, usize::MAX, 2);
        Self::with_search(game, options, table, Box::new(Learning::new(game, options)))
    }

    fn with_search(
        game: &'g G,
        options: &Options,
        table: TranspositionTable<G::State>,
        search: Box<dyn NullWindow<'g, G::State> + 'g>,
    ) -> Self {
        Self {
            game,
            table,
            workers: vec![Worker::new(search)],
            effort: Effort::default(),
            may_give_up: false,
            minimax: None,
            options: options.clone(),
        }
    }

    fn begin(&mut self, start: &G::State, may_give_up: bool) -> Result<()> {
        (self.effort, self.may_give_up) = (Effort::default(), may_give_up);
        self.table.begin(start)
    }

    /// Searches in rounds, between which the table may grow and helpers may join.
    fn null_window(&mut self, start: &G::State, target: WideUtility) -> Result<WideUtility> {
        let steps = self.options.round();
        let mut threads = self.options.threads();
        self.workers.truncate(1);
        self.workers[0].search.begin(start, target);
        loop {
            let over = AtomicBool::new(false);
            let steps = steps.min(self.table.stores_until_growth());
            let round =
                Round { table: &self.table, steps, visited: self.effort.visited, over: &over };
            self.options.side_by_side(&mut self.workers, &|worker| {
                worker.result = worker.search.advance(&round, &mut worker.effort);
                over.store(true, Relaxed);
            })?;
            let mut stores = 0;
            let mut found = None;
            let mut fault = None;
            for worker in &mut self.workers {
                let effort = std::mem::take(&mut worker.effort);
                self.effort.visited += effort.visited;
                self.effort.revisited += effort.revisited;
                stores += effort.stores;
                match std::mem::replace(&mut worker.result, Ok(None)) {
                    Ok(utility) => found = found.or(utility),
                    Err(error) => fault = Some(error),
                }
            }
            self.table.note_stores(stores, start)?;

            match (found, fault) {
                (Some(utility), _) => return Ok(utility),
                (_, Some(fault)) if self.workers.len() == 1 => return Err(fault),
                // Helpers take memory, and meet faults that one search would prune.
                (_, Some(_)) => {
                    self.options.check_limits()?;
                    self.workers.truncate(1);
                    self.workers[0].search.begin(start, target);
                    threads = 1;
                }
                (None, None) => {}
            }
            if self.may_give_up && self.is_long_and_thin(start) {
                return Err(Error::TooLarge("the game is too long and thin for alpha-beta".into()));
            }
            if threads > 1 {
                // A table that has grown has lost its marks, by which the searches find each other.
                let open = self.workers.iter().flat_map(|worker| worker.search.outer_calls());
                open.for_each(|hash| self.table.mark_busy(hash));
            }
            // In a long thin game, a second search would only follow the first.
            let is_wide = self.effort.visited / 64 >= self.workers[0].search.depth() as u64;
            while is_wide && self.workers.len() < threads {
                let mut helper = self.workers[0].search.helper();
                helper.begin(start, target);
                self.workers.push(Worker::new(helper));
            }
        }
    }

    /// The signs are a deep stack or, where no bounds end the lines, many returns to the same
    /// states with other scores.
    fn is_long_and_thin(&self, start: &G::State) -> bool {
        let Effort { visited, revisited, .. } = self.effort;
        let is_unbounded = || self.game.bounds(start) == Bounds::unknown();
        self.workers[0].search.depth() > 1000
            || (G::Value::IS_SCORE && revisited > visited / 4 && is_unbounded())
    }

    /// With `may_give_up`, a game that is long and thin ends in [`Error::TooLarge`].
    pub(super) fn prove_outcome(&mut self, start: &G::State, may_give_up: bool) -> Result<Outcome> {
        if let Some(value) = end_value(self.game, start) {
            return Ok(Outcome::of_sign(value.utility()));
        }
        self.begin(start, may_give_up)?;
        prove_outcome(self.game.bounds(start), &mut |target| self.null_window(start, target))
    }
}

impl<G: Game> Solver<G> for AlphaBeta<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if let Some(value) = end_value(self.game, state) {
            return end_utility(value).map(G::Value::verdict);
        }
        self.begin(state, false)?;
        prove_value(self.game.bounds(state), &mut |target| self.null_window(state, target))
    }

    fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        // Lines with different gains meet in a long thin game, and each brings a target of its own.
        // Then one exact value is cheaper than ever closer bounds.
        if const { G::Value::IS_SCORE } {
            if self.minimax.is_none() {
                match self.prove_outcome(state, true) {
                    Err(Error::TooLarge(_)) => {}
                    proved => return proved,
                }
            }
            let new = || Box::new(Minimax::new(self.game, &self.options)) as _;
            match self.minimax.get_or_insert_with(new).outcome(state) {
                // The search may prune what minimax has failed on.
                Err(Error::Memory { .. } | Error::Overflow) => self.minimax = None,
                Err(error) if error.comes_of_a_cycle() => self.minimax = None,
                valued => return valued,
            }
        }
        self.prove_outcome(state, false)
    }

    fn known_outcome(&self, state: &G::State) -> Option<Outcome> {
        let state = canonical_if(self.game, self.options.symmetry(), state.clone());
        let entry = self.table.find(&state)?;
        let is_at_least = |target| Some(entry.settles(target)? >= target);
        match (is_at_least(1), is_at_least(0)) {
            (Some(true), _) => Some(Outcome::Win),
            (_, Some(false)) => Some(Outcome::Loss),
            (Some(false), Some(true)) => Some(Outcome::Draw),
            _ => None,
        }
    }
}

opaque_debug!(AlphaBeta);

impl<G: Game> Solvers<'_, G> {
    /// Prefers alpha-beta, for a game with good [`bounds`](Game::bounds) and
    /// [`promising_moves`](Game::promising_moves). A large game that can be drawn also needs
    /// [`acyclic`](Solvers::acyclic).
    pub fn alpha_beta(self) -> Self {
        let game = self.game;
        let listing = Listing::new(Method::AlphaBeta, |options| AlphaBeta::new(game, options));
        self.with(listing.if_cyclic(IfCyclic::RuleOutFirst))
    }
}
