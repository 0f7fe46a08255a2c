//! [`textbook::minimax`](crate::solver::textbook::minimax()) with its recursion on an explicit stack,
//! so that no game is too deep for it, and so that it can pause.

use crate::limits::{Declined, Error, Options, Result};
use crate::rules::{
    Edge, Game, HasUtility, NO_UTILITY, Step, Utility, back_up, canonical_if, end_utility,
};
use crate::solver::minimax::memo::{Access, Memo};
use crate::storage::{Frame, OVERLAP, SearchStack, StateMap, hash_of};

/// So few moves are not worth playing twice.
const FEW_MOVES: usize = 3;

pub(super) struct Search<'g, G: Game> {
    game: &'g G,
    pub(super) stack: SearchStack<G::State, Call, G::Move>,
    /// The call to make when the search goes on.
    next_call: Option<Step<G>>,
    /// Searches of different numbers try the moves in different orders.
    number: usize,
    /// A memo of fewer states lies in the processor's cache, where looking ahead gains nothing.
    cached: usize,
    /// The steps that are being looked up together, with their keys.
    ahead: Vec<(Step<G>, u64)>,
    /// The most moves that a state has had in this round.
    most_moves: usize,
}

/// The variables of one call of the recursion.
pub(super) struct Call {
    /// The move that led here.
    edge: Edge,
    best: Utility,
}

/// What a finished call hands to its caller: the move that led to it, and its utility.
type Returned = Option<(Edge, Utility)>;

impl<'g, G: Game> Search<'g, G> {
    pub(super) fn new(game: &'g G, number: usize, options: &Options) -> Self {
        let stack = SearchStack::new(options);
        let cached = options.round() as usize / 2;
        Self { game, stack, next_call: None, number, cached, ahead: Vec::new(), most_moves: 0 }
    }

    #[inline(never)]
    pub(super) fn begin(&mut self, start: &G::State) {
        self.stack.clear();
        self.ahead.clear();
        self.next_call = Some(Step::to(start.clone()));
    }

    /// Whether the states of this round have all had too few moves to look them up together.
    pub(super) fn is_thin(&self) -> bool {
        self.most_moves <= FEW_MOVES
    }

    /// Goes on for about `steps` moves. Returns the utility of the start, if that is then known.
    /// `cyclic` holds the states that are known to lead to a cycle.
    #[inline(never)]
    pub(super) fn advance<M: Memo<G::State>>(
        &mut self,
        mut table: Access<'_, G, M>,
        cyclic: &StateMap<G::State, ()>,
        steps: u64,
    ) -> Result<Option<Utility>> {
        self.most_moves = 0;
        let pause = self.stack.steps() + steps;
        let mut step = self.next_call.take().expect("the search has begun");
        while self.stack.steps() < pause && !table.is_round_over() {
            let mut returned = self.call(step, &mut table, cyclic)?;
            // Hand utilities up the stack, until some call has a move left to try.
            step = loop {
                let Some((caller, _)) = self.stack.top() else {
                    return Ok(returned.map(|(_, utility)| utility));
                };
                if let Some((edge, utility)) = returned {
                    caller.locals.best =
                        caller.locals.best.max(back_up::<G::Value>(edge, utility)?);
                }
                if let Some((caller, mv)) = self.stack.next_item() {
                    break self.game.play(&caller.state, &mv);
                }
                let Frame { state, locals: call, .. } = self.stack.close().expect("a call is open");
                table.store(state, call.best)?;
                returned = Some((call.edge, call.best));
            };
        }
        self.next_call = Some(step);
        Ok(None)
    }

    /// Returns the utility after `step` at once if it is known, or else opens a call for it.
    #[inline(always)]
    fn call<M: Memo<G::State>>(
        &mut self,
        Step { next, edge }: Step<G>,
        table: &mut Access<'_, G, M>,
        cyclic: &StateMap<G::State, ()>,
    ) -> Result<Returned> {
        let game = self.game;
        let count = table.memo().count();
        let state = canonical_if(game, self.stack.options().symmetry(), next);
        if let Some(utility) = table.utility(table.memo().key(&state), &state) {
            return Ok(Some((edge, utility)));
        }
        if cyclic.len() > 0 && cyclic.place(&state).is_some() {
            return Err(Error::Declined(Declined::KnownCycle));
        }

        self.stack.step(count)?;
        let mark = self.stack.mark();
        let end = game.terminal(&state);
        if end.is_none() {
            for mv in game.moves(&state) {
                self.stack.step(count)?;
                // A state that owns memory costs more to make twice than this saves.
                if !std::mem::needs_drop::<G::State>() && self.is_thin() && count > self.cached {
                    table.memo().expect(table.memo().key(game.play(&state, &mv).next()));
                }
                self.stack.push(mv)?;
            }
        }
        let moves = self.stack.mark() - mark;
        self.most_moves = self.most_moves.max(moves);
        let best = if moves == 0 {
            end_utility(end.unwrap_or(G::Value::STUCK))?
        } else if count > self.cached && moves > FEW_MOVES {
            self.settle_known_moves(&state, mark, table)
        } else {
            NO_UTILITY
        };
        if self.number > 0 {
            let depth = self.stack.frames().len();
            vary_order(self.stack.since(mark), self.number, depth);
        }
        self.stack.open(state, Call { edge, best }, mark, |cycle| Error::cycle(game, cycle))?;
        if self.stack.is_crowded() {
            self.look_ahead()?;
        }
        Ok(None)
    }

    #[cold]
    fn look_ahead(&mut self) -> Result<()> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let next = |state: &G::State, mv: &G::Move| {
            canonical_if(game, symmetry, game.play(state, mv).next)
        };
        self.stack.look_ahead(&next, &|cycle| Error::cycle(game, cycle))
    }

    /// Drops the moves since `mark` that lead to a known utility, and returns the best of them. One
    /// by one, each look-up would wait for memory. Here they all wait together.
    #[inline(always)]
    fn settle_known_moves<M: Memo<G::State>>(
        &mut self,
        state: &G::State,
        mark: usize,
        table: &Access<'_, G, M>,
    ) -> Utility {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let memo = table.memo();
        let moves = self.stack.since(mark);
        let mut best = NO_UTILITY;
        let mut kept = 0;
        let mut at = 0;
        while at < moves.len() {
            for mv in moves[at..].iter().take(OVERLAP) {
                let step = game.play(state, mv).map(|next| canonical_if(game, symmetry, next));
                let key = memo.key(&step.next);
                self.ahead.push((step, key));
            }
            memo.prefetch(self.ahead.iter().map(|&(_, key)| key));
            for (step, key) in &self.ahead {
                // An overflow is left for the search to meet, so that errors keep their order.
                let utility = table.utility(*key, &step.next);
                match utility.and_then(|utility| G::Value::back_up(step.edge, utility)) {
                    Some(worth) => best = best.max(worth),
                    None => {
                        moves.swap(kept, at);
                        kept += 1;
                    }
                }
                at += 1;
            }
            self.ahead.clear();
        }
        self.stack.rewind(mark + kept);
        best
    }
}

/// The second search takes the moves from the other end. Further ones start in between.
#[inline(never)]
fn vary_order<T>(moves: &mut [T], number: usize, depth: usize) {
    moves.reverse();
    if number > 1 && !moves.is_empty() {
        let first = hash_of(&(number, depth)) as usize % moves.len();
        moves.swap(first, moves.len() - 1);
    }
}
