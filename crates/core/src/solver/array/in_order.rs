//! Dynamic programming over the indexes, for a game whose moves all go the same way along them.

use std::ops::Range;

use multiversion::multiversion;

use crate::limits::{Error, Options, Progress, Result};
use crate::rules::{
    HasUtility, Indexed, NO_UTILITY, Utility, Value, Verdict, back_up, end_utility, end_value,
    legal_moves,
};
use crate::solver::Solver;
use crate::solver::array::beyond_limit;
use crate::solver::minimax::Minimax;
use crate::storage::{Cells, Lane, UtilityArray, in_any_lane};

pub(super) struct InOrder<'g, G: Indexed> {
    game: &'g G,
    utilities: UtilityArray<G::Value>,
    order: Order,
    /// How many indexes the loop has passed.
    filled: u64,
    /// Finds the cycle or the overflow, if one is why the loop has left a cell empty.
    minimax: Minimax<'g, G>,
    options: Options,
}

/// The order in which the indexes below `limit` are filled.
#[derive(Clone, Copy)]
struct Order {
    limit: u64,
    /// Whether moves raise the index, so that the loop goes down.
    backwards: bool,
}

impl Order {
    /// The index that is filled in a turn, and equally the turn in which an index is filled.
    #[inline(always)]
    fn flip(self, number: u64) -> u64 {
        if self.backwards { self.limit - 1 - number } else { number }
    }
}

impl<'g, G: Indexed> InOrder<'g, G> {
    pub(super) fn new(game: &'g G, limit: u64, options: &Options) -> Result<Self> {
        Ok(Self {
            game,
            utilities: UtilityArray::new(limit, options)?,
            order: Order { limit, backwards: false },
            filled: 0,
            minimax: Minimax::new(game, options),
            options: options.clone(),
        })
    }

    fn fill_through(&mut self, last_turn: u64) -> Result<()> {
        let game = self.game;
        let order = self.order;
        while self.filled <= last_turn {
            // The more moves a state has, the sooner the limits are due for a look.
            let moves = legal_moves(game, &game.state(order.flip(self.filled))).count() as u64;
            let stride = ((1 << 16) / (moves + 1)).clamp(1, 1 << 12);
            let turns = self.filled..(last_turn + 1).min(self.filled + stride);
            let end = turns.end;
            self.filled = in_any_lane!(&mut self.utilities.cells, cells => fill_quickly(game, order, turns, cells));
            if self.filled < end {
                let index = order.flip(self.filled);
                if let Some(utility) = self.utility_carefully(&game.state(index)) {
                    self.utilities.set(index, utility)?;
                }
                self.filled += 1;
            }
            self.options.checkpoint(Progress::new(self.filled, "positions").of(last_turn + 1))?;
        }
        Ok(())
    }

    /// The recurrence in full width. A state has no utility if a move overflows or leads to an
    /// empty cell. That is no fault unless a question reaches it.
    fn utility_carefully(&self, state: &G::State) -> Option<Utility> {
        if let Some(end) = end_value(self.game, state) {
            return end_utility(end).ok();
        }
        self.game.moves(state).into_iter().try_fold(NO_UTILITY, |best, mv| {
            let step = self.game.play(state, &mv);
            let next = self.utilities.get(self.game.index(&step.next))?;
            Some(best.max(back_up::<G::Value>(step.edge, next).ok()?))
        })
    }
}

/// The recurrence on the lane's own scale. Returns the first of `turns` that is out of the
/// ordinary, or else their end.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn fill_quickly<G: Indexed, L: Lane>(
    game: &G,
    order: Order,
    turns: Range<u64>,
    cells: &mut [L],
) -> u64 {
    for turn in turns.clone() {
        let index = order.flip(turn);
        let state = game.state(index);
        if game.index(&state) != index {
            continue; // a gap in the numbering
        }
        let mut best = NO_UTILITY;
        let end = game.terminal(&state);
        if end.is_none() {
            for mv in game.moves(&state) {
                let step = game.play(&state, &mv);
                let cell =
                    cells.get(game.index(&step.next) as usize).filter(|&&cell| cell != L::MIN);
                let Some(next): Option<Utility> = cell.map(|&cell| cell.into()) else {
                    return turn;
                };
                // On an outcome's scale, the next step from ±1 would be a draw.
                let is_last_ply = !G::Value::IS_SCORE && next.abs() == 1;
                match G::Value::back_up(step.edge, next) {
                    Some(worth) if !is_last_ply => best = best.max(worth),
                    _ => return turn,
                }
            }
        }
        let cell = match best {
            NO_UTILITY => L::narrow::<G::Value>(end.unwrap_or(G::Value::STUCK).utility()),
            _ => (best.abs() <= L::MAX).then(|| L::truncate(best)),
        };
        let Some(cell) = cell else { return turn };
        cells[index as usize] = cell;
    }
    turns.end
}

impl<G: Indexed> Solver<G> for InOrder<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let game = self.game;
        let index = self.game.index(state);
        if index >= self.order.limit {
            return Err(beyond_limit(game, state, self.order.limit));
        }
        let Some(mv) = legal_moves(game, state).next() else { return self.minimax.verdict(state) };
        if self.filled == 0 {
            self.order.backwards = game.index(&game.play(state, &mv).next) > index;
        }
        self.fill_through(self.order.flip(index))?;
        if let Some(utility) = self.utilities.get(index) {
            return Ok(G::Value::verdict(utility));
        }
        self.minimax.verdict(state)?;
        let fault =
            "play goes on to a move that turns back along the indexes, or passes their limit";
        Err(Error::broken(game, state, fault))
    }
}
