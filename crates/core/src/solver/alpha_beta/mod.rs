//! Negamax alpha-beta with null windows, driven by MTD(f).
//!
//! One null-window [`search`] asks "is this state worth at least `target`?" It is fail-soft: it
//! returns a utility `r` that may say more than yes or no.
//!
//! - If `r >= target`, the state is worth at least `r`.
//! - If `r < target`, it is worth at most `r`.
//!
//! One good move settles a yes, which is a cutoff, so most states are never visited. [`mtdf`]
//! chooses the targets.
//!
//! On several threads, each searches the whole question, and all share the [`transposition`]
//! table. A search puts off a state that another is busy with, so they spread over the tree. The
//! first to finish has a whole proof. This is Jean-Christophe Weill's ABDADA.

mod mtdf;
mod search;
mod transposition;

use std::sync::atomic::AtomicBool;

use multiversion::multiversion;

use crate::limits::{Error, Options, Result};
use crate::rules::{
    Bounds, Game, HasUtility, Outcome, Value, Verdict, WideUtility, end_utility, end_value,
    opaque_debug,
};
use crate::solver::alpha_beta::mtdf::{prove_outcome, prove_value};
use crate::solver::alpha_beta::search::{Effort, Round, Search};
use crate::solver::alpha_beta::transposition::TranspositionTable;
use crate::solver::minimax::Minimax;
use crate::solver::{IfCyclic, Listing, Method, Solver, Solvers};

/// Proves the value of one position without visiting all that follow. Works on any game without
/// cycles, and is fast when the game gives [`bounds`](Game::bounds) and
/// [`promising_moves`](Game::promising_moves).
///
/// It refuses a cycle that it follows. One that it prunes leaves the outcome right, but may make
/// an endless draw pass for a tie: see [`Solvers::may_cycle`](crate::Solvers::may_cycle).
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
    searches: Vec<Search<'g, G>>,
    advance: Advance<'g, G>,
    /// What the question at hand has taken.
    effort: Effort,
    /// Whether the search stops if the game turns out to be long and thin.
    may_give_up: bool,
    /// Finds the outcomes of scores once the search has given up.
    minimax: Option<Box<dyn Solver<G> + 'g>>,
    options: Options,
}

/// [`Search::advance`], as compiled for some processor.
type Advance<'g, G> = fn(&mut Search<'g, G>, &Round<'_, <G as Game>::State>);

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn advance_on_this_processor<G: Game>(search: &mut Search<'_, G>, round: &Round<'_, G::State>) {
    search.advance(round);
}

impl<'g, G: Game> AlphaBeta<'g, G> {
    /// A solver whose table grows with the work, as far as the budget allows.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::with_table_limit(game, options, usize::MAX)
    }

    /// A solver whose table never holds more than `entries` states, or two if that is fewer.
    pub fn with_table_limit(game: &'g G, options: &Options, entries: usize) -> Self {
        Self::with_search(game, options, entries, advance_on_this_processor)
    }

    /// For a game that does not list alpha-beta: the search is compiled once, not once more for
    /// newer processors.
    pub(crate) fn portable(game: &'g G, options: &Options) -> Self {
        Self::with_search(game, options, usize::MAX, Search::advance)
    }

    fn with_search(
        game: &'g G,
        options: &Options,
        entries: usize,
        advance: Advance<'g, G>,
    ) -> Self {
        let table = TranspositionTable::new(options, entries);
        let searches = vec![Search::new(game, options)];
        Self {
            game,
            table,
            searches,
            advance,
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
        self.searches.truncate(1);
        self.searches[0].begin(start, target);
        loop {
            let advance = self.advance;
            let over = AtomicBool::new(false);
            let steps = steps.min(self.table.stores_until_growth());
            let round =
                Round { table: &self.table, steps, visited: self.effort.visited, over: &over };
            self.options.side_by_side(&mut self.searches, &|search| advance(search, &round))?;
            let mut stores = 0;
            for search in &mut self.searches {
                let effort = std::mem::take(&mut search.effort);
                self.effort.visited += effort.visited;
                self.effort.revisited += effort.revisited;
                stores += effort.stores;
            }
            self.table.note_stores(stores, start)?;

            if let Some(&Ok(Some(utility))) = self.results().find(|it| matches!(it, Ok(Some(_)))) {
                return Ok(utility);
            }
            if self.results().any(Result::is_err) {
                if self.searches.len() == 1 {
                    std::mem::replace(&mut self.searches[0].result, Ok(None))?;
                }
                // Helpers take memory, and meet faults that one search would prune.
                self.options.check_limits()?;
                self.searches.truncate(1);
                self.searches[0].begin(start, target);
                threads = 1;
            }
            if self.may_give_up && self.is_long_and_thin(start) {
                return Err(Error::TooLarge("the game is too long and thin for alpha-beta".into()));
            }
            // In a long thin game, a second search would only follow the first.
            let is_wide = self.effort.visited / 64 >= self.searches[0].depth() as u64;
            while is_wide && self.searches.len() < threads {
                let mut helper = Search::new(self.game, &self.options);
                helper.begin(start, target);
                self.searches.push(helper);
            }
        }
    }

    /// The signs are a deep stack or, where no bounds end the lines, many returns to the same
    /// states.
    fn is_long_and_thin(&self, start: &G::State) -> bool {
        let Effort { visited, revisited, .. } = self.effort;
        self.searches[0].depth() > 1000
            || (revisited > visited / 4 && self.game.bounds(start) == Bounds::unknown())
    }

    fn prove_outcome(&mut self, start: &G::State, may_give_up: bool) -> Result<Outcome> {
        self.begin(start, may_give_up)?;
        prove_outcome(self.game.bounds(start), &mut |target| self.null_window(start, target))
    }

    fn results(&self) -> impl Iterator<Item = &Result<Option<WideUtility>>> {
        self.searches.iter().map(|search| &search.result)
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
        if let Some(value) = end_value(self.game, state) {
            return Ok(Outcome::of_sign(value.utility()));
        }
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
