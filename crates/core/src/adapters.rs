//! Small solvers that answer from something else: a formula, a table of heaps, another game.

use crate::heap::values::HeapValues;
use crate::solver::{AlphaBeta, Grundy, Minimax, Solver};
use crate::{Game, Impartial, Options, Result, Shortcut, Subtractive, TakeAndBreak, Verdict};

pub(crate) struct ByShortcut<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) options: Options,
}

impl<G: Shortcut> Solver<G> for ByShortcut<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.options.check_limits()?;
        self.game.shortcut(state, &self.options)
    }

    fn horizon(&self, state: &G::State) -> usize {
        const STEPS_FOR_A_LINE: u64 = 30_000_000;
        (STEPS_FOR_A_LINE / self.game.cost(state).max(1)) as usize
    }
}

pub(crate) struct ByModel<'g, M: Game, F> {
    pub(crate) reduce: F,
    pub(crate) minimax: Minimax<'g, M>,
}

impl<G: Game, M: Game, F: Fn(&G::State) -> M::State + Send> Solver<G> for ByModel<'_, M, F> {
    /// The model's games may be shorter or longer, so its remoteness does not carry over.
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.minimax.verdict(&(self.reduce)(state)).map(Verdict::bare)
    }
}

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

/// A model of a game that may have cycles. Only the game itself can tell a tie from endless play.
pub(crate) struct UnlessEndless<'g, G: Game, S> {
    pub(crate) model: S,
    pub(crate) minimax: Minimax<'g, G>,
}

impl<G: Game, S: Solver<G>> Solver<G> for UnlessEndless<'_, G, S> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        match self.model.verdict(state)? {
            Verdict::TIE => self.minimax.verdict(state),
            verdict => Ok(verdict),
        }
    }
}

pub(crate) struct WithGrundy<'g, G: Game> {
    pub(crate) minimax: Minimax<'g, G>,
    pub(crate) grundy: Grundy<'g, G>,
}

impl<G: Impartial> Solver<G> for WithGrundy<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        Ok(self.minimax.verdict(state)?.with_grundy(self.grundy.grundy(state)?))
    }
}

pub(crate) struct Subtracting<'g>(pub(crate) HeapValues<'g>);

impl<G: Subtractive> Solver<G> for Subtracting<'_> {
    fn verdict(&mut self, &heap: &u64) -> Result<Verdict> {
        self.0.grundy(heap).map(Verdict::from_grundy)
    }
}

pub(crate) struct ByHeaps<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) values: HeapValues<'g>,
}

impl<G: TakeAndBreak> Solver<G> for ByHeaps<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let mut heaps = self.game.heaps(state).into_iter();
        heaps.try_fold(0, |xor, heap| Ok(xor ^ self.values.grundy(heap)?)).map(Verdict::from_grundy)
    }

    fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>> {
        let game = self.game;
        let heaps: Vec<u64> = game.heaps(state).into_iter().collect();
        let total = self.verdict(state)?.grundy().unwrap_or(0);
        for (at, &heap) in heaps.iter().enumerate() {
            let value = self.values.grundy(heap)?;
            if value ^ total >= value {
                continue;
            }
            if let Some(left) = self.values.option_with_value(game.rule(), heap, value ^ total)? {
                return Ok(Some(game.move_leaving(state, at, left)));
            }
        }
        Ok(None)
    }
}
