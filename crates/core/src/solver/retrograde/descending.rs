//! Retrograde analysis on one bit a state, for games whose moves all lower the index.
//!
//! Going up the indexes, a state that no lost state has marked is lost, and marks its
//! predecessors as won.

use crate::limits::error::{Error, Result};
use crate::limits::memory::Reservation;
use crate::limits::options::Options;
use crate::limits::progress::Progress;
use crate::rules::capability::Reversible;
use crate::rules::value::Outcome;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::storage::bits::Bits;

pub(crate) struct Descending<'g, G> {
    game: &'g G,
    options: Options,
    won: Bits,
    /// Indexes below this are solved.
    limit: u64,
    /// The limit that the questions to come will need.
    expected: u64,
    memory: Reservation,
}

impl<'g, G: Reversible> Descending<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        let (options, memory) = (options.clone(), options.reservation());
        Self { game, options, won: Bits::default(), limit: 0, expected: 0, memory }
    }

    fn solve_below(&mut self, limit: u64) -> Result<()> {
        *self = Self::new(self.game, &self.options);
        let mut won = Bits::new(&mut self.memory, limit)?;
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
                None | Some(Outcome::Loss) => mark_predecessors(self.game, &state, limit, &mut won),
                Some(Outcome::Win) => won.insert(index),
                Some(Outcome::Draw) => {
                    return Err(Error::broken(self.game, &state, "a game that descends is drawn"));
                }
            }
        }
        (self.won, self.limit) = (won, limit);
        Ok(())
    }
}

#[inline(never)]
fn mark_predecessors<G: Reversible>(game: &G, lost: &G::State, limit: u64, won: &mut Bits) {
    let words = &mut won.words[..];
    let unfinished = |state: &G::State| game.terminal(state).is_none();
    game.predecessors(lost, limit).into_iter().filter(unfinished).for_each(|state| {
        let index = game.index(&state);
        if let Some(word) = words.get_mut((index / 64) as usize) {
            *word |= 1 << (index % 64);
        }
    });
}

impl<G: Reversible> Solver<G> for Descending<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let index = self.game.index(state);
        if index >= self.limit {
            let needed = self.game.index_limit(state).max(index.saturating_add(1));
            self.solve_below(needed.max(self.expected))?;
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
