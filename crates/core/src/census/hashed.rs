//! The census of a game that has nothing but rules.

use either::Either;

use crate::census::keys::Keys;
use crate::census::{Counted, Tally, Visit, count};
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::game::Game;
use crate::rules::value::{Ranked, Value};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::method::Method;
use crate::solver::minimax::Minimax;
use crate::solver::retrograde::Retrograde;

/// The census of a game that has nothing but rules: the table of a plain solver.
struct HashTable<'g, G: Game> {
    solver: Either<Minimax<'g, G>, Retrograde<'g, G>>,
    keys: Keys<'g, G>,
    options: Options,
}

pub(crate) fn by_hash_table<'g, G: Game>(
    keys: Keys<'g, G>,
    start: &G::State,
    method: Option<Method>,
    options: &Options,
) -> Counted<'g> {
    let game = keys.game;
    let tally = |solver| Box::new(HashTable { solver, keys, options: options.clone() });
    if method != Some(Method::Retrograde) {
        let mut minimax = Minimax::new(game, options);
        match minimax.verdict(start) {
            Err(Error::Cycle { .. }) if method.is_none() && !G::Value::IS_SCORE => {}
            verdict => return Ok((verdict?, tally(Either::Left(minimax)))),
        }
    }
    let mut retrograde = Retrograde::for_any_value(game, options);
    Ok((retrograde.verdict(start)?, tally(Either::Right(retrograde))))
}

impl<G: Game> HashTable<'_, G> {
    fn solved(&self) -> impl Iterator<Item = (&G::State, Verdict)> {
        self.solver.as_ref().map_either(Minimax::solved, Retrograde::solved)
    }
}

impl<G: Game> Tally for HashTable<'_, G> {
    fn counts(&self) -> [u64; 3] {
        count(self.solved().map(|(_, verdict)| verdict))
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        let (mut memory, mut entries) = (self.options.reservation(), Vec::new());
        for (state, verdict) in self.solved() {
            self.options.check_limits()?;
            let key = self.keys.key(state);
            memory.grow(key.capacity() as u64 + 16)?;
            memory.push(&mut entries, (key, verdict))?;
        }
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        if let Some([(key, _), _]) = entries.array_windows().find(|[a, b]| a.0 == b.0) {
            return Err(Error::BrokenLaw(format!(
                "two states both have the key {:?}; write a `table_key` that tells them apart",
                String::from_utf8_lossy(key)
            )));
        }
        let _ = entries.iter().try_for_each(|(key, verdict)| visit(key, *verdict));
        Ok(())
    }
}
