//! Minimax in an array, for a game that numbers its states. A state takes no room but its value's.

mod in_order;

use crate::limits::{Error, Options, Result};
use crate::rules::{Indexed, Utility, Verdict};
use crate::solver::array::in_order::InOrder;
use crate::solver::minimax::memo::Memo;
use crate::solver::minimax::team::Team;
use crate::solver::{Listing, Method, Solver, Solvers};
use crate::storage::UtilityArray;

/// The array in place of minimax's hash table.
struct ArrayMemo<'g, G: Indexed> {
    game: &'g G,
    limit: u64,
    utilities: UtilityArray<G::Value>,
    count: usize,
}

impl<G: Indexed> Memo<G::State> for ArrayMemo<'_, G> {
    #[inline(always)]
    fn key(&self, state: &G::State) -> u64 {
        self.game.index(state)
    }

    #[inline(always)]
    fn prefetch(&self, indexes: impl Iterator<Item = u64> + Clone) {
        indexes.for_each(|index| self.utilities.prefetch(index));
    }

    #[inline(always)]
    fn utility(&self, index: u64, _: &G::State) -> Option<Utility> {
        self.utilities.get(index)
    }

    #[inline]
    fn store(&mut self, index: u64, state: G::State, utility: Utility) -> Result<()> {
        if index >= self.limit {
            return Err(beyond_limit(self.game, &state, self.limit));
        }
        self.count += 1;
        self.utilities.set(index, utility)
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count
    }
}

#[cold]
fn beyond_limit<G: Indexed>(game: &G, state: &G::State, limit: u64) -> Error {
    let index = game.index(state);
    Error::broken(game, state, &format!("the index {index} is not below the limit {limit}"))
}

/// Building a solver cannot fail, and allocating its array can. So that waits for a question.
struct OnFirstUse<S, F> {
    solver: Option<S>,
    build: F,
    options: Options,
}

impl<G: Indexed, S: Solver<G>, F: Fn(&Options) -> Result<S> + Send> Solver<G> for OnFirstUse<S, F> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        match &mut self.solver {
            Some(solver) => solver.verdict(state),
            None => self.solver.insert((self.build)(&self.options)?).verdict(state),
        }
    }
}

impl<'g, G: Indexed> Solvers<'g, G> {
    /// Adds minimax with an array in place of its hash table. Every state that play reaches, and
    /// its [`canonical`](crate::Game::canonical) one, must have an index below `limit`.
    ///
    /// An index takes one byte, or two, four or eight if the scores or the plies need them. Only
    /// the states that a question reaches are valued. If the array does not fit the budget, or
    /// the game has a cycle, the solvers that need only the rules answer.
    pub fn array(self, limit: u64) -> Self {
        let game = self.game;
        self.with_array(move |options| {
            let utilities = UtilityArray::new(limit, options)?;
            Ok(Team::new(game, ArrayMemo { game, limit, utilities, count: 0 }, options))
        })
    }

    /// Like [`array`](Solvers::array) and several times faster, for a game in which every move
    /// lowers the index, or every move raises it. One loop then fills the array, from the end of
    /// the game to the question.
    ///
    /// [`state`](Indexed::state) is called for each number on the way. For a gap in the numbering
    /// it may return any state, but must not panic. Symmetric states are not merged.
    pub fn array_in_order(mut self, limit: u64) -> Self {
        let game = self.game;
        self.claims.all_indexes = Some(limit);
        self.with_array(move |options| InOrder::new(game, limit, options))
    }

    fn with_array<S: Solver<G> + 'g>(
        mut self,
        build: impl Fn(&Options) -> Result<S> + Copy + Send + Sync + 'g,
    ) -> Self {
        self.claims.indexed = Some(self.game);
        let later =
            move |options: &Options| OnFirstUse { solver: None, build, options: options.clone() };
        self.with(Listing::new(Method::Array, later))
    }
}
