//! Answering from a table, whose values are believed only as far as they follow from the rules.

use std::collections::VecDeque;

use optiplay_core::solver::Solver;
use optiplay_core::{
    Engine, Error, Game, Keys, Options, Progress, Reservation, Result, TableRules, Verdict,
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
    dice: fastrand::Rng,
}

/// The states that wait to be tested, with their type erased.
trait Waiting {
    fn len(&self) -> usize;

    fn clear(&mut self);

    /// Takes out the state at this place and tests it against its moves, which then wait last.
    fn test(&mut self, at: usize, reader: &mut Reader) -> Result<()>;
}

impl Reader {
    fn new(table: SavedTable) -> Box<Self> {
        Box::new(Self {
            table,
            recent: VecDeque::new(),
            met: FxHashSet::default(),
            memory: None,
            effort: 0,
            answers: 0,
            is_refuted: false,
            dice: fastrand::Rng::with_seed(877),
        })
    }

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
    fn should_test(&self, key: &[u8], waiting: usize) -> bool {
        let is_tested = waiting == 0 && self.met.contains(key);
        !is_tested && self.effort < 2 * (self.allowance() + self.answers)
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

    fn refute_at(&mut self, position: &str, verdict: Verdict) -> Error {
        self.refute(&format!("its {verdict} at {position} does not follow from these"))
    }

    fn stored(
        &mut self,
        key: &[u8],
        is_of_its_kind: &dyn Fn(Verdict) -> bool,
        show: &dyn Fn() -> String,
    ) -> Result<Verdict> {
        if self.is_refuted {
            return Err(self.refute("its values do not follow from these"));
        }
        self.answers += 1;
        let found = self.look_up(key)?;
        let path = self.table.path().display();
        match found {
            Some(verdict) if is_of_its_kind(verdict) => Ok(verdict),
            Some(_) => {
                Err(Error::Table(format!("{path} holds the wrong kind of value for this game")))
            }
            None => {
                Err(Error::Unsupported(format!("{path} does not hold the position {}", show())))
            }
        }
    }

    /// Tests the state that was asked about, which has this key and waits last, and what it reaches.
    fn test_from(&mut self, key: &[u8], waiting: &mut dyn Waiting) -> Result<()> {
        let directory = &self.table.directory;
        let reaches_all = self.met.is_empty() && key == directory.start_key;
        let positions: u64 = directory.counts.iter().sum();
        // What a limit has cut short has not been tested.
        self.meet(key).and_then(|_| self.explore(waiting)).inspect_err(|_| {
            self.met = FxHashSet::default();
            self.memory = None;
            waiting.clear();
        })?;
        if reaches_all && self.may_explore() && self.met.len() as u64 != positions {
            return Err(self.refute("it holds positions that these do not reach"));
        }
        Ok(())
    }

    /// Plays at random from the last state until nothing is new, and then again from any that waits.
    fn explore(&mut self, waiting: &mut dyn Waiting) -> Result<()> {
        let mut newest = waiting.len() - 1;
        waiting.test(newest, self)?;
        while waiting.len() > 0 && self.may_explore() {
            let first = if newest < waiting.len() { newest } else { 0 };
            newest = waiting.len() - 1;
            waiting.test(self.dice.usize(first..waiting.len()), self)?;
        }
        Ok(())
    }
}

/// The part that is compiled for each game.
struct States<'g, G: Game> {
    game: &'g G,
    rules: TableRules<'g, G>,
    keys: Keys<'g, G>,
    /// The states that wait to be tested, each with its stored verdict.
    waiting: Vec<(G::State, Verdict)>,
}

/// The state that the table holds in place of this one, and its key.
#[inline(never)]
fn filed<G: Game>(
    game: &G,
    keys: &Keys<'_, G>,
    state: G::State,
    table: &SavedTable,
) -> (G::State, Vec<u8>) {
    let state = if table.merges_symmetry() { game.canonical(state) } else { state };
    let key = table.filed(keys.key(&state));
    (state, key)
}

impl<G: Game> Waiting for States<'_, G> {
    fn len(&self) -> usize {
        self.waiting.len()
    }

    fn clear(&mut self) {
        self.waiting.clear();
    }

    fn test(&mut self, at: usize, reader: &mut Reader) -> Result<()> {
        let (state, verdict) = self.waiting.swap_remove(at);
        let follows = self.rules.follows(&state, verdict, &mut |next| {
            let (next, key) = filed(self.game, &self.keys, next, &reader.table);
            let Some(found) = reader.look_up(&key)? else { return Ok(None) };
            if reader.meet(&key)? {
                self.waiting.push((next, found));
            }
            Ok(Some(found))
        })?;
        if follows { Ok(()) } else { Err(reader.refute_at(&self.game.show(&state), verdict)) }
    }
}

impl<G: Game> States<'_, G> {
    fn stored(&mut self, asked: &G::State, reader: &mut Reader) -> Result<Verdict> {
        let (state, key) = filed(self.game, &self.keys, asked.clone(), &reader.table);
        let is_of_its_kind = |verdict| self.rules.is_of_its_kind(verdict);
        let verdict = reader.stored(&key, &is_of_its_kind, &|| self.game.show(asked))?;
        if reader.should_test(&key, self.len()) {
            self.waiting.push((state, verdict));
            reader.test_from(&key, self)?;
        }
        Ok(verdict)
    }
}

pub(crate) struct TableSolver<'g, G: Game> {
    reader: Box<Reader>,
    states: States<'g, G>,
    /// Bounds may follow from other rules at every step, and yet a slow cycle can carry them far
    /// from the truth. So where the rules may be others, a game of chance is solved again.
    afresh: Option<Engine<'g, G>>,
}

impl<'g, G: Game> TableSolver<'g, G> {
    pub(crate) fn new(table: SavedTable, game: &'g G, keys: Keys<'g, G>) -> Self {
        let rules = TableRules::new(game);
        let afresh = match &table.scrutiny {
            Scrutiny::Whole(options) if rules.has_chance() => Some(Engine::new(game, options)),
            _ => None,
        };
        Self {
            reader: Reader::new(table),
            states: States { game, rules, keys, waiting: Vec::new() },
            afresh,
        }
    }
}

impl<G: Game> Solver<G> for TableSolver<'_, G> {
    fn verdict(&mut self, asked: &G::State) -> Result<Verdict> {
        let Self { reader, states, afresh } = self;
        let rules = states.rules;
        let stored =
            rules.verdict(asked.clone(), &mut |state| states.stored(&state, reader).map(Some))?;
        let stored = stored.expect("a missing verdict is an error");
        let Some(engine) = afresh else { return Ok(stored) };
        let fresh = engine.verdict(asked)?;
        match fresh.expectation().zip(stored.expectation()) {
            Some((own, saved)) if own.low() <= saved.high() && saved.low() <= own.high() => {
                Ok(fresh)
            }
            _ => Err(reader.refute_at(&states.game.show(asked), stored)),
        }
    }
}
