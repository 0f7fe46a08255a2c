//! From verdicts on positions to the value of each move, the best line and the totals.

use std::hash::Hash;

use crate::engine::analysis::{Analysis, Detail, ValuedMove};
use crate::limits::{Error, Options, Reservation, Result, heap_bytes};
use crate::rules::{Game, HasUtility, Verdict, end_value};
use crate::solver::{Method, Solver, Solvers};
use crate::storage::StateMap;
use crate::view::{DynChance, Moves, any_move};

/// The longest line that an analysis writes down.
const LINE_LIMIT: usize = 10_000;
/// How many moves are listed of a position that has too many.
const FIRST_FEW: usize = 20;
/// The most that the states after all moves may take, and those along a line.
const STATE_BYTES: u64 = 1 << 30;

/// Puts questions to one solver until an [`Analysis`] is complete.
pub(crate) struct Analyst<'a, G: Game> {
    game: &'a G,
    chance: Option<&'a dyn DynChance<G::State, G::Move>>,
    solver: &'a mut dyn Solver<G>,
    options: &'a Options,
    move_limit: usize,
    is_alone: bool,
    /// Pays for the states that the analysis holds.
    memory: Reservation,
    /// Whether the analysis alone is more than the budget, whichever solver is asked.
    pub(crate) is_too_large: bool,
}

impl<'a, G: Game> Analyst<'a, G> {
    pub(crate) fn new(
        solvers: &'a Solvers<'_, G>,
        solver: &'a mut dyn Solver<G>,
        options: &'a Options,
    ) -> Self {
        let Solvers { game, move_limit, .. } = *solvers;
        let chance = solvers.claims.chance;
        let memory = options.reservation();
        let is_alone = solvers.claims.objective.is_alone();
        Self { game, chance, solver, options, move_limit, is_alone, memory, is_too_large: false }
    }

    fn is_chance_node(&self, state: &G::State) -> bool {
        self.chance.is_some_and(|chance| chance.is_chance_node(state))
    }

    pub(crate) fn analyse(
        &mut self,
        state: &G::State,
        method: Method,
        detail: Detail,
    ) -> Result<Analysis<G>> {
        let verdict = match detail {
            Detail::Outcome => Verdict::from_outcome(self.solver.outcome(state)?),
            _ => self.solver.verdict(state)?,
        };
        let totals =
            verdict.score().zip(self.game.pot(state)).filter(|_| !verdict.is_endless()).map(
                |(score, pot)| {
                    let own = pot.midpoint(score.into());
                    [own, pot - own]
                },
            );
        let mut analysis = Analysis {
            verdict,
            method,
            moves: Vec::new(),
            moves_complete: false,
            line: Vec::new(),
            line_complete: false,
            totals,
            has_final_score: false,
            exact: self.solver.fraction(state)?.map(Box::new),
        };
        if detail == Detail::BestMove && !self.is_chance_node(state) {
            analysis.moves.extend(self.best_move(state, verdict)?);
        }
        if detail >= Detail::Moves {
            self.value_moves(state, &mut analysis)?;
        }
        if detail >= Detail::Line {
            self.follow_line(state, detail, &mut analysis)?;
        }
        Ok(analysis)
    }

    #[inline(never)]
    fn value(&mut self, state: &G::State, mv: G::Move, target: Verdict) -> Result<ValuedMove<G>> {
        self.options.check_limits()?;
        let step = self.game.play(state, &mv);
        let after = self.solver.verdict(&step.next)?;
        let Some(chance) = self.chance else {
            let verdict = after.before(step.edge)?;
            let best = verdict.achieves(&target);
            return Ok(ValuedMove { mv, step, after, verdict, best, exact: None });
        };
        let gain = chance.gain_of(state, &mv, step.edge.gain);
        let verdict = after.before_gain(&gain, step.edge.again);
        let exact = self.solver.fraction(&step.next)?.zip(after.expectation());
        let exact = exact.map(|(exact, bounds)| bounds.exact_before(exact, &gain, step.edge.again));
        let best = verdict.achieves(&target)
            && !self.is_chance_node(state)
            && exact == self.solver.fraction(state)?;
        Ok(ValuedMove { mv, step, after, verdict, best, exact: exact.map(Box::new) })
    }

    /// Values at most `most` moves, and hands each to `take` until that has had enough.
    #[inline(never)]
    fn value_each(
        &mut self,
        state: &G::State,
        moves: Moves,
        most: usize,
        target: Verdict,
        take: &mut dyn FnMut(&mut Reservation, ValuedMove<G>) -> Result<bool>,
    ) -> Result<()> {
        let mut is_enough = Ok(false);
        any_move(self.game, state, moves, &mut |number, mv| {
            is_enough = self.value(state, mv, target).and_then(|it| take(&mut self.memory, it));
            is_enough != Ok(false) || number + 1 >= most
        });
        is_enough.map(drop)
    }

    fn value_moves(&mut self, state: &G::State, analysis: &mut Analysis<G>) -> Result<()> {
        let verdict = analysis.verdict;
        let move_limit = self.move_limit.min(states_that_fit(state));
        let mut count = 0;
        any_move(self.game, state, Moves::Legal, &mut |_, _| {
            count += 1;
            count > move_limit
        });
        analysis.moves_complete = self.is_chance_node(state) || count <= move_limit;
        let most = if analysis.moves_complete { usize::MAX } else { FIRST_FEW };
        self.make_room(&mut analysis.moves, count.min(most), heap_bytes(state))?;
        self.value_each(state, Moves::Legal, most, verdict, &mut |memory, valued| {
            memory.grow(heap_bytes(&valued.step.next))?;
            memory.push(&mut analysis.moves, valued).map(|()| false)
        })?;
        if !analysis.moves.iter().any(|valued| valued.best) && !self.is_chance_node(state) {
            analysis.moves.extend(self.best_move(state, verdict)?);
        }
        Ok(())
    }

    /// For `count` moves, each to a state that owns about `bytes`.
    fn make_room(
        &mut self,
        moves: &mut Vec<ValuedMove<G>>,
        count: usize,
        bytes: u64,
    ) -> Result<()> {
        let needed = count as u64 * (size_of::<ValuedMove<G>>() as u64 + bytes);
        let budget = self.options.budget();
        // A solver needs a little, too.
        self.is_too_large = needed > budget / 16 * 15;
        if self.is_too_large {
            return Err(Error::Memory { needed: needed / 15 * 16, budget, reached: None });
        }
        self.memory.make_room(moves, count)
    }

    /// A move that keeps the verdict, or `None` at the end of the game.
    #[inline(never)]
    fn best_move(&mut self, state: &G::State, verdict: Verdict) -> Result<Option<ValuedMove<G>>> {
        let game = self.game;
        if end_value(game, state).is_some() {
            return Ok(None);
        }
        let named = self.solver.best_move(state)?;
        let mut best = named.map(|mv| self.value(state, mv, verdict)).transpose()?;
        best.take_if(|valued| !valued.keeps(verdict));
        // A promising move is sure to draw where that is best, but not to draw in the same way.
        for (moves, most) in [(Moves::Promising, usize::MAX), (Moves::Legal, self.move_limit)] {
            if best.is_none() {
                self.value_each(state, moves, most, verdict, &mut |_, valued| {
                    best = Some(valued).filter(|valued| valued.keeps(verdict));
                    Ok(best.is_some())
                })?;
            }
        }
        best.map(Some)
            .ok_or_else(|| Error::broken(game, state, "no move achieves the position's value"))
    }

    fn follow_line(
        &mut self,
        start: &G::State,
        detail: Detail,
        analysis: &mut Analysis<G>,
    ) -> Result<()> {
        let needs_totals = analysis.verdict.score().is_some() && analysis.totals.is_none();
        let (longest, horizon) = match detail {
            Detail::WholeLine => (usize::MAX, usize::MAX),
            _ => (
                LINE_LIMIT,
                self.solver.horizon(start).min(states_that_fit(start) / 8).clamp(1, LINE_LIMIT),
            ),
        };
        let mut state = start.clone();
        let mut verdict = analysis.verdict;
        let mut totals = [0; 2];
        let mut mover = 0;
        let mut plies = 0;
        let mut drawn_states = StateMap::new(self.options);
        let mut landmark = Landmark { state: start.clone(), since: Vec::new() };
        let mut ready = analysis.moves.iter().find(|valued| valued.keeps(verdict)).cloned();

        let end = loop {
            if let Some(end) = end_value(self.game, &state) {
                break end.utility();
            }
            if (plies >= horizon && !needs_totals) || self.is_chance_node(&state) {
                return Ok(());
            }
            if verdict.is_endless() || self.chance.is_some() {
                if drawn_states.get(&state).is_some() {
                    // Going round adds nothing more.
                    analysis.totals = needs_totals.then_some(totals);
                    return Ok(());
                }
                drawn_states.add(state.clone(), ())?;
            }
            let found = match ready.take() {
                None => self.best_move(&state, verdict)?,
                ready => ready,
            };
            // Rules that have just failed list no moves where a moment ago they did.
            let vanished = || Error::broken(self.game, &state, "the moves have vanished");
            let ValuedMove { mv, step, after, .. } = found.ok_or_else(vanished)?;
            plies += 1;
            if plies <= longest {
                self.memory.push(&mut analysis.line, mv)?;
            }
            totals[mover] += i128::from(step.edge.gain);
            mover ^= usize::from(!step.edge.again);
            (state, verdict) = (step.next, after);
            if !verdict.is_endless() && self.chance.is_none() {
                landmark.pass(self.game, &state, plies)?;
            }
        };

        analysis.line_complete = plies <= longest;
        if needs_totals {
            // A final score goes to the player whom it favours.
            match self.is_alone {
                true => totals[0] += i128::from(end),
                false => totals[mover ^ usize::from(end < 0)] += i128::from(end).abs(),
            }
            analysis.totals = Some(totals);
            analysis.has_final_score = end != 0;
        }
        Ok(())
    }
}

/// Notices that a line which should end goes round, as it can after a search has pruned a cycle.
/// This is Richard Brent's method: it keeps the state after 1, 2, 4, 8 ... plies.
struct Landmark<S> {
    state: S,
    /// The names of the states on the second way round.
    since: Vec<String>,
}

impl<S: Clone + Eq> Landmark<S> {
    fn pass<G: Game<State = S>>(&mut self, game: &G, state: &S, plies: usize) -> Result<()> {
        let is_back = *state == self.state;
        if is_back || !self.since.is_empty() {
            self.since.push(game.show(state));
        } else if plies.is_power_of_two() {
            self.state = state.clone();
        }
        if is_back && self.since.len() > 1 {
            return Err(Error::Cycle { positions: std::mem::take(&mut self.since) });
        }
        Ok(())
    }
}

fn states_that_fit(state: &impl Hash) -> usize {
    (STATE_BYTES / heap_bytes(state).max(1)) as usize
}

impl<G: Game> ValuedMove<G> {
    /// Whether it is a best move, and in a draw one that keeps a tie a tie and endless play
    /// endless.
    fn keeps(&self, verdict: Verdict) -> bool {
        self.best && self.verdict.is_endless() == verdict.is_endless()
    }
}
