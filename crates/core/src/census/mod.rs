//! Solving every reachable position, and counting the won, lost and drawn ones.

mod block;
mod tiers;

use std::ops::ControlFlow;

use either::Either;

use crate::game::key;
use crate::solver::packed::Packed;
use crate::solver::{Minimax, Retrograde, Solver};
use crate::solvers::CompactCensus;
use crate::{
    Engine, Error, Game, Indexed, Method, Options, Outcome, Result, Reversible, Tiered, Value,
    Verdict,
};

/// Receives a key and a verdict, and may ask to stop.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u8], Verdict) -> ControlFlow<()>;

/// The solved positions, however they are stored.
pub(crate) trait Tally {
    /// How many are lost, drawn and won.
    fn counts(&self) -> [u64; 3];

    /// Visits them in rising order of key.
    fn visit(&self, visit: Visit<'_>) -> Result<()>;
}

/// Every position reachable from a start, solved. Made by [`Engine::census`].
pub struct Census<'g> {
    counts: [u64; 3],
    start: Verdict,
    start_key: Vec<u8>,
    keys: &'static str,
    symmetry: bool,
    tally: Box<dyn Tally + 'g>,
}

impl Census<'_> {
    /// How many positions there are, the start and the finished ones included.
    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }

    /// The verdict on the start.
    pub fn start_verdict(&self) -> Verdict {
        self.start
    }

    /// The [key](Keys::key) of the start.
    pub fn start_key(&self) -> &[u8] {
        &self.start_key
    }

    /// Whether symmetric positions were counted as one.
    pub fn merges_symmetry(&self) -> bool {
        self.symmetry
    }

    /// The name of the scheme that the keys follow: see [`Keys::scheme`].
    pub fn key_scheme(&self) -> &'static str {
        self.keys
    }

    /// Calls `visit` with each position's [key](Keys::key) and verdict, in rising order of key,
    /// until it breaks.
    ///
    /// # Errors
    /// A limit was reached, or two positions have the same key.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8], Verdict) -> ControlFlow<()>) -> Result<()> {
        self.tally.visit(&mut visit)
    }
}

impl std::fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").field("lost_drawn_won", &self.counts).finish_non_exhaustive()
    }
}

/// Names a game's states by bytes that are the same on any machine, for saving a [`Census`].
pub struct Keys<'g, G: Game> {
    game: &'g G,
    compact: Option<CompactCensus<'g, G::State>>,
}

impl<'g, G: Game> Keys<'g, G> {
    /// The keys that a census of `game` uses.
    pub fn new(game: &'g G) -> Self {
        Self { game, compact: game.solvers().census }
    }

    /// `tier-index` for a game with a tiered census, `index` for one with packed retrograde
    /// analysis, and otherwise `text`, which is [`Game::table_key`].
    pub fn scheme(&self) -> &'static str {
        self.compact.as_ref().map_or("text", |compact| compact.scheme)
    }

    /// The key of a state, which must already be canonical if the census merges symmetry.
    pub fn key(&self, state: &G::State) -> Vec<u8> {
        match &self.compact {
            Some(compact) => (compact.key)(state),
            None => self.game.table_key(state).into_bytes(),
        }
    }
}

crate::solver::opaque_debug!(Keys);

impl<'g, G: Game> Engine<'g, G> {
    /// Solves every position reachable from `start`. The result does not depend on the threads.
    ///
    /// ```
    /// # use optiplay_core::{Game, Step};
    /// # struct Coins;
    /// # impl Game for Coins {
    /// #     type State = u64; type Move = u64; type Value = Outcome;
    /// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
    /// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
    /// # }
    /// use optiplay_core::{Engine, Options, Outcome};
    ///
    /// let census = Engine::new(&Coins, &Options::new()).census(&10)?;
    /// assert_eq!((census.positions(), census.count(Outcome::Loss)), (11, 4));
    /// # Ok::<(), optiplay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit was reached, or the engine is held to a method that does not visit every position.
    pub fn census(&self, start: &G::State) -> Result<Census<'g>> {
        let (game, options) = (self.game(), &self.options);
        let keys = Keys::new(game);
        let scheme = keys.scheme();
        let start = key(game, options.symmetry(), start.clone());
        let start_key = keys.key(&start);
        let (verdict, tally) = match (self.method, &self.solvers.census) {
            (None, Some(compact)) => match (compact.count)(&start, options) {
                Err(Error::TooLarge(_)) => by_hash_table(keys, &start, None, options)?,
                // An array as long as the index limit says nothing of how many states are reached.
                Err(refusal @ Error::Memory { .. }) => {
                    by_hash_table(keys, &start, None, &options.on_trial()).map_err(|error| {
                        if matches!(error, Error::Memory { .. }) { refusal } else { error }
                    })?
                }
                counted => counted?,
            },
            (None | Some(Method::Minimax | Method::Retrograde), _) => {
                by_hash_table(keys, &start, self.method, options)?
            }
            (Some(method), _) => {
                return Err(Error::Unsupported(format!(
                    "{method} does not visit every position, so it cannot take a census"
                )));
            }
        };
        Ok(Census {
            counts: tally.counts(),
            start: verdict,
            start_key,
            keys: scheme,
            symmetry: options.symmetry(),
            tally,
        })
    }
}

/// The verdict on the start, and all positions.
pub(crate) type Counted<'g> = Result<(Verdict, Box<dyn Tally + 'g>)>;

fn count(verdicts: impl Iterator<Item = Verdict>) -> [u64; 3] {
    let mut counts = [0; 3];
    verdicts.for_each(|verdict| counts[verdict.outcome() as usize] += 1);
    counts
}

pub(crate) fn by_tiers<G: Indexed + Tiered>(game: &G) -> CompactCensus<'_, G::State> {
    CompactCensus {
        count: Box::new(|start, options| tiers::census(game, start, options)),
        key: Box::new(|state| tiers::key(game.tier(state), game.index(state)).to_vec()),
        scheme: "tier-index",
    }
}

pub(crate) fn by_packed_array<'g, G: Reversible>(game: &'g G) -> CompactCensus<'g, G::State> {
    let count = |start: &G::State, options: &Options| -> Counted<'g> {
        let mut packed = Packed::new(game, options);
        let verdict = packed.verdict(start)?;
        if packed.merges_symmetry() != options.symmetry() {
            return Err(Error::TooLarge("mirror images lie beyond the index limit".into()));
        }
        Ok((verdict, Box::new(packed)))
    };
    let key = |state: &G::State| game.index(state).to_be_bytes().to_vec();
    CompactCensus { count: Box::new(count), key: Box::new(key), scheme: "index" }
}

impl<G: Reversible> Tally for Packed<'_, G> {
    fn counts(&self) -> [u64; 3] {
        count(self.solved().map(|(_, verdict)| verdict))
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        let _ = self.solved().try_for_each(|(index, verdict)| visit(&index.to_be_bytes(), verdict));
        Ok(())
    }
}

/// The census of a game that has nothing but rules: the table of a plain solver.
struct HashTable<'g, G: Game> {
    solver: Either<Minimax<'g, G>, Retrograde<'g, G>>,
    keys: Keys<'g, G>,
    options: Options,
}

fn by_hash_table<'g, G: Game>(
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
