//! Retrograde analysis on one bit a state, for games whose moves all lower the index.
//!
//! Going up the indexes, a state that no lost state has marked is lost, and marks its
//! predecessors as won.
//!
//! That pass cannot be extended, as each old lost state would mark again. So a question a little
//! above the others is answered from the moves of the new states, until that has cost as much as
//! a new pass.

use crate::limits::{Error, Options, Progress, Reservation, Result};
use crate::rules::{Outcome, Reversible, Verdict};
use crate::solver::Solver;
use crate::storage::Bits;

pub(crate) struct Descending<'g, G> {
    game: &'g G,
    options: Options,
    won: Bits,
    /// Indexes below this are solved.
    limit: u64,
    /// The limit that the questions to come will need.
    expected: u64,
    /// The steps of the last pass, less those spent on moves since.
    credit: u64,
    memory: Reservation,
}

impl<'g, G: Reversible> Descending<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        let memory = options.reservation();
        let options = options.clone();
        Self { game, options, won: Bits::default(), limit: 0, expected: 0, credit: 0, memory }
    }

    fn solve_below(&mut self, limit: u64) -> Result<()> {
        *self = Self::new(self.game, &self.options);
        let mut won = Bits::new(&mut self.memory, limit)?;
        let mut steps = limit;
        for index in 0..limit {
            if index.is_multiple_of(1 << 12) {
                self.options.checkpoint(Progress::new(index, "positions").of(limit))?;
            }
            if won.contains(index) {
                continue;
            }
            self.options.check_limits()?;
            let state = self.game.state(index);
            if self.game.index(&state) != index {
                continue; // a gap in the numbering
            }
            match self.game.terminal(&state) {
                None | Some(Outcome::Loss) => {
                    steps += mark_predecessors(self.game, &state, limit, &mut won);
                }
                Some(Outcome::Win) => won.insert(index),
                Some(Outcome::Draw) => return Err(self.drawn(&state)),
            }
        }
        (self.won, self.limit, self.credit) = (won, limit, steps);
        Ok(())
    }

    /// Goes on towards `limit` by the moves of each state, while the credit lasts.
    fn extend_below(&mut self, limit: u64) -> Result<()> {
        let game = self.game;
        while self.limit < limit && limit - self.limit <= self.credit {
            self.options.check_limits()?;
            let index = self.limit;
            let state = game.state(self.limit);
            if self.won.words.len() as u64 <= index / 64 {
                self.memory.push(&mut self.won.words, 0)?;
            }
            let mut steps = 1;
            let reaches_a_loss = |mv| {
                steps += 1;
                let next = game.index(&game.play(&state, &mv).next);
                next < index && !self.won.contains(next)
            };
            let is_won = game.index(&state) == index
                && match game.terminal(&state) {
                    None => game.moves(&state).into_iter().any(reaches_a_loss),
                    Some(Outcome::Draw) => return Err(self.drawn(&state)),
                    Some(end) => end == Outcome::Win,
                };
            self.won.set(index, is_won);
            (self.limit, self.credit) = (index + 1, self.credit.saturating_sub(steps));
        }
        Ok(())
    }

    fn drawn(&self, state: &G::State) -> Error {
        Error::broken(self.game, state, "a game that descends is drawn")
    }
}

/// Returns how many there are.
#[inline(never)]
fn mark_predecessors<G: Reversible>(game: &G, lost: &G::State, limit: u64, won: &mut Bits) -> u64 {
    let words = &mut won.words[..];
    let unfinished = |state: &G::State| game.terminal(state).is_none();
    game.predecessors(lost, limit).into_iter().filter(unfinished).fold(0, |count, state| {
        let index = game.index(&state);
        if let Some(word) = words.get_mut((index / 64) as usize) {
            *word |= 1 << (index % 64);
        }
        count + 1
    })
}

impl<G: Reversible> Solver<G> for Descending<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let index = self.game.index(state);
        if index >= self.limit {
            let needed = self.game.index_limit(state).max(index.saturating_add(1));
            let needed = needed.max(self.expected);
            self.extend_below(needed)?;
            if self.limit < needed {
                self.solve_below(needed)?;
            }
        }
        let won = self.won.contains(index);
        Ok(Verdict::from_outcome(if won { Outcome::Win } else { Outcome::Loss }))
    }

    fn prepare(&mut self, states: &[G::State]) {
        let limits = states.iter().map(|state| self.game.index_limit(state));
        self.expected =
            limits.filter(|limit| limit / 8 < self.options.free_memory()).max().unwrap_or(0);
    }
}
