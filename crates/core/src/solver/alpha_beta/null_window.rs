//! What the two null-window searches have in common.

use std::sync::atomic::AtomicBool;

use crate::limits::Result;
use crate::rules::{Bounds, Edge, Game, HasUtility, Value, WideUtility, end_value};
use crate::solver::alpha_beta::mtdf::is_bound;
use crate::solver::alpha_beta::transposition::TranspositionTable;

/// In so many of its outermost calls, a search minds what the others do.
pub(super) const WATCHED: usize = 24;

/// One thread's search, on a stack of its own, so that it can pause. `S` is a state.
pub(super) trait NullWindow<'g, S>: Send {
    /// `start` must be unfinished.
    fn begin(&mut self, start: &S, target: WideUtility);

    /// Goes on until it has the utility, or the round is over.
    fn advance(&mut self, round: &Round<'_, S>, effort: &mut Effort)
    -> Result<Option<WideUtility>>;

    /// How many calls are open.
    fn depth(&self) -> usize;

    /// The hashes of the states of its [`WATCHED`] outermost calls.
    fn outer_calls(&self) -> Vec<u64>;

    /// Another search of the same kind, for another thread.
    fn helper(&self) -> Box<dyn NullWindow<'g, S> + 'g>;
}

/// What all searches share until the next pause.
pub(super) struct Round<'a, S> {
    pub(super) table: &'a TranspositionTable<S>,
    /// The most states that a search may open.
    pub(super) steps: u64,
    /// States visited in earlier rounds.
    pub(super) visited: u64,
    /// Set by the first search to stop, so that no thread waits for another.
    pub(super) over: &'a AtomicBool,
}

/// What a search has done in a round.
#[derive(Default)]
pub(super) struct Effort {
    pub(super) visited: u64,
    /// Visits to a state that the table knew, but not well enough.
    pub(super) revisited: u64,
    pub(super) stores: u64,
}

/// What one call is asked, and the best move that it has found.
pub(super) struct Window {
    pub(super) target: WideUtility,
    pub(super) best: WideUtility,
}

impl Window {
    #[inline(always)]
    pub(super) fn new(target: WideUtility) -> Self {
        Self { target, best: WideUtility::MIN }
    }

    /// The target for the state after a move. The mover gets at least `needed` exactly when the
    /// opponent cannot get `1 - needed`.
    #[inline(always)]
    pub(super) fn target_after<V: Value>(&self, edge: Edge) -> WideUtility {
        let needed = V::needed_after(edge, self.target);
        if edge.again { needed } else { 1 - needed }
    }

    /// Takes the utility after a move, and returns whether that is a cutoff.
    #[inline(always)]
    pub(super) fn hear<V: Value>(&mut self, edge: Edge, utility: WideUtility) -> bool {
        self.best = self.best.max(V::back_up_wide(edge, utility));
        self.is_cut_off()
    }

    #[inline(always)]
    pub(super) fn is_cut_off(&self) -> bool {
        self.best >= self.target
    }
}

/// The end or the bound that answers whether a state is worth `target`, if the rules give one.
#[inline(always)]
pub(super) fn settle_by_rules<G: Game>(
    game: &G,
    state: &G::State,
    target: WideUtility,
) -> Option<WideUtility> {
    if let Some(value) = end_value(game, state) {
        return Some(value.utility().into());
    }
    let Bounds { least, most, .. } = game.bounds(state);
    if WideUtility::from(least) >= target && is_bound::<G::Value>(least) {
        return Some(least.into());
    }
    (WideUtility::from(most) < target && is_bound::<G::Value>(most)).then_some(most.into())
}
