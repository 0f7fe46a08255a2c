//! The census of a game that has nothing but rules.

use crate::census::keys::Keys;
use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Value, Verdict};
use crate::solver::components::points::CycleSolver;
use crate::solver::minimax::Minimax;
use crate::solver::retrograde::Retrograde;
use crate::solver::{AnySolver, ByState, Counted, Method, Tally, Visit};

/// The census of a game that has nothing but rules: the table of a plain solver.
struct Hashed<'g, G: Game> {
    table: AnySolver<'g, G>,
    keys: Keys<'g, G>,
    options: Options,
}

pub(crate) fn by_hash_table<'g, G: Game>(
    game: &'g G,
    starts: &[G::State],
    method: Option<Method>,
    options: &Options,
    by_state: ByState<'_, G::State>,
) -> Counted<'g> {
    if method != Some(Method::Retrograde) {
        match fill(game, Box::new(Minimax::new(game, options)), starts, options, by_state) {
            Err(Error::Cycle { .. }) if method.is_none() => {}
            counted => return counted,
        }
    }
    if const { G::Value::IS_SCORE } {
        fill(game, Box::new(CycleSolver::new(game, options)), starts, options, by_state)
    } else {
        fill(game, Box::new(Retrograde::for_any_value(game, options)), starts, options, by_state)
    }
}

/// Has a solver that keeps every state solve the starts.
pub(crate) fn fill<'g, G: Game>(
    game: &'g G,
    mut table: AnySolver<'g, G>,
    starts: &[G::State],
    options: &Options,
    by_state: ByState<'_, G::State>,
) -> Counted<'g> {
    let first = table.verdict(&starts[0])?;
    for start in &starts[1..] {
        options.check_limits()?;
        table.verdict(start)?;
    }
    if let Some(by_state) = by_state {
        table.for_each_solved(&mut |state, verdict| {
            by_state(state, verdict);
            Ok(())
        })?;
    }
    Ok((first, Box::new(Hashed { table, keys: Keys::new(game), options: options.clone() })))
}

impl<G: Game> Tally for Hashed<'_, G> {
    fn counts(&self) -> [u64; 3] {
        let mut counts = [0; 3];
        let _ = self.table.for_each_solved(&mut |_, verdict| {
            counts[verdict.outcome() as usize] += 1;
            Ok(())
        });
        counts
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        let mut entries = Vec::new();
        let mut memory = self.options.reservation();
        self.table.for_each_solved(&mut |state, verdict| {
            let key = self.keys.key(state);
            self.options.check_limits()?;
            memory.grow(key.capacity() as u64 + 16)?;
            memory.push(&mut entries, (key, verdict))
        })?;
        visit_in_order(entries, visit)
    }
}

fn visit_in_order(mut entries: Vec<(Vec<u8>, Verdict)>, visit: Visit<'_>) -> Result<()> {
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
