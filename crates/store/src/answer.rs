//! Answering from a table, whose values are believed only as far as they follow from the rules.

use std::collections::VecDeque;

use optiplay_core::solver::Solver;
use optiplay_core::{
    Error, Game, Keys, Options, Progress, Reservation, Result, Value, Verdict, follows_from_rules,
};
use rustc_hash::FxHashSet;

use crate::block::Block;
use crate::read::SavedTable;

/// How much of what a question reaches is tested against the rules.
#[derive(Debug)]
pub(crate) enum Scrutiny {
    /// A little, since a digest says that the rules are the same.
    Glance,
    /// As much as takes a moment, which is all of a small table.
    Sample,
    Whole(Options),
}

/// The effort of reading a block, that of a look-up being 1.
const BLOCK_EFFORT: u64 = 500;

/// The part of a [`TableSolver`] that does not depend on the game.
struct Reader {
    table: SavedTable,
    /// The blocks last read, the latest first.
    recent: VecDeque<(usize, Block)>,
    /// The keys of the states that have been tested, or wait for it.
    met: FxHashSet<Vec<u8>>,
    memory: Option<Reservation>,
    effort: u64,
    answers: u64,
    is_refuted: bool,
}

impl Reader {
    fn look_up(&mut self, key: &[u8]) -> Result<Option<Verdict>> {
        const KEPT: usize = 8;
        self.effort += 1 + key.len() as u64 / 32;
        let after =
            self.table.directory.blocks.partition_point(|block| &block.first_key[..] <= key);
        let Some(at) = after.checked_sub(1) else { return Ok(None) };
        if let Some((_, block)) = self.recent.iter().find(|&&(kept, _)| kept == at) {
            return Ok(block.get(key));
        }
        self.effort += BLOCK_EFFORT;
        self.recent.truncate(KEPT - 1);
        let block = self.table.block(at).map_err(|error| Error::Table(error.to_string()))?;
        self.recent.push_front((at, block));
        Ok(self.recent[0].1.get(key))
    }

    fn allowance(&self) -> u64 {
        match self.table.scrutiny {
            Scrutiny::Glance => 1 << 12,
            Scrutiny::Sample => 1 << 17,
            Scrutiny::Whole(_) => u64::MAX / 4,
        }
    }

    /// Whether to go on testing states that nobody has asked about.
    fn may_explore(&self) -> bool {
        self.effort < self.allowance()
    }

    /// After that, states that are asked about are still tested, but less often as they get many.
    fn may_test(&self) -> bool {
        self.effort < 2 * (self.allowance() + self.answers)
    }

    /// Returns whether the key is new, and its state should wait to be tested.
    fn meet(&mut self, key: &[u8]) -> Result<bool> {
        if !self.may_explore() || self.met.contains(key) {
            return Ok(false);
        }
        if let Scrutiny::Whole(options) = &self.table.scrutiny {
            options.checkpoint(Progress::new(self.met.len() as u64, "positions verified"))?;
            let memory = self.memory.get_or_insert_with(|| options.reservation());
            memory.grow(2 * key.len() as u64 + 160)?;
        }
        Ok(self.met.insert(key.into()))
    }

    fn refute(&mut self, why: &str) -> Error {
        self.is_refuted = true;
        let path = self.table.path().display();
        Error::Unsupported(format!("{path} was saved by other rules: {why}; take the census again"))
    }

    fn stored(&mut self, key: &[u8], scored: bool, show: &dyn Fn() -> String) -> Result<Verdict> {
        if self.is_refuted {
            return Err(self.refute("its values do not follow from these"));
        }
        self.answers += 1;
        let found = self.look_up(key)?;
        let path = self.table.path().display();
        match found {
            Some(verdict) if verdict.score().is_some() == scored => Ok(verdict),
            Some(_) => {
                Err(Error::Table(format!("{path} holds the wrong kind of value for this game")))
            }
            None => {
                Err(Error::Unsupported(format!("{path} does not hold the position {}", show())))
            }
        }
    }
}

pub(crate) struct TableSolver<'g, G: Game> {
    reader: Reader,
    game: &'g G,
    keys: Keys<'g, G>,
    /// The states that wait to be tested, each with its stored verdict.
    waiting: Vec<(G::State, Verdict)>,
    dice: fastrand::Rng,
}

impl<'g, G: Game> TableSolver<'g, G> {
    pub(crate) fn new(table: SavedTable, game: &'g G, keys: Keys<'g, G>) -> Self {
        let reader = Reader {
            table,
            recent: VecDeque::new(),
            met: FxHashSet::default(),
            memory: None,
            effort: 0,
            answers: 0,
            is_refuted: false,
        };
        Self { reader, game, keys, waiting: Vec::new(), dice: fastrand::Rng::with_seed(877) }
    }

    /// The state that the table holds in place of this one, and its key.
    fn filed(&self, state: G::State) -> (G::State, Vec<u8>) {
        let table = &self.reader.table;
        let state = if table.merges_symmetry() { self.game.canonical(state) } else { state };
        let key = table.filed(self.keys.key(&state));
        (state, key)
    }

    /// Tests one state against its moves, which then wait for their turn.
    fn test(&mut self, state: &G::State, verdict: Verdict) -> Result<()> {
        let game = self.game;
        let follows = follows_from_rules(game, state, verdict, &mut |next| {
            let (next, key) = self.filed(next);
            let Some(found) = self.reader.look_up(&key)? else { return Ok(None) };
            self.waiting.extend(self.reader.meet(&key)?.then_some((next, found)));
            Ok(Some(found))
        })?;
        if follows {
            return Ok(());
        }
        let position = game.show(state);
        Err(self.reader.refute(&format!("its {verdict} at {position} does not follow from these")))
    }

    /// Plays at random from `start` until nothing is new, and then again from anywhere that waits.
    fn explore(&mut self, start: G::State, verdict: Verdict) -> Result<()> {
        let mut newest = self.waiting.len();
        self.test(&start, verdict)?;
        while !self.waiting.is_empty() && self.reader.may_explore() {
            let first = if newest < self.waiting.len() { newest } else { 0 };
            let chosen = self.dice.usize(first..self.waiting.len());
            let (state, verdict) = self.waiting.swap_remove(chosen);
            newest = self.waiting.len();
            self.test(&state, verdict)?;
        }
        Ok(())
    }
}

impl<G: Game> Solver<G> for TableSolver<'_, G> {
    fn verdict(&mut self, asked: &G::State) -> Result<Verdict> {
        let (game, (state, key)) = (self.game, self.filed(asked.clone()));
        let verdict = self.reader.stored(&key, G::Value::IS_SCORE, &|| game.show(asked))?;
        let is_tested = self.waiting.is_empty() && self.reader.met.contains(&key);
        if is_tested || !self.reader.may_test() {
            return Ok(verdict);
        }
        let directory = &self.reader.table.directory;
        let reaches_all = self.reader.met.is_empty() && key == directory.start_key;
        let positions: u64 = directory.counts.iter().sum();
        // What a limit has cut short has not been tested.
        self.reader.meet(&key).and_then(|_| self.explore(state, verdict)).inspect_err(|_| {
            self.reader.met = FxHashSet::default();
            self.reader.memory = None;
            self.waiting.clear();
        })?;
        if reaches_all && self.reader.may_explore() && self.reader.met.len() as u64 != positions {
            return Err(self.reader.refute("it holds positions that these do not reach"));
        }
        Ok(verdict)
    }
}
