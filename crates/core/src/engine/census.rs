//! Taking a census with the most compact method that the game allows.

use crate::census::Census;
use crate::census::hashed::by_hash_table;
use crate::census::keys::Keys;
use crate::engine::Engine;
use crate::limits::error::{Error, Result};
use crate::rules::game::{Game, canonical_if, confirm};
use crate::solver::method::Method;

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
        self.census_by(start, self.method)
    }

    pub(crate) fn census_by(&self, start: &G::State, method: Option<Method>) -> Result<Census<'g>> {
        let census = self.take_census(start, method);
        confirm(self.game()).and(census)
    }

    fn take_census(&self, start: &G::State, method: Option<Method>) -> Result<Census<'g>> {
        let (game, options) = (self.game(), &self.options);
        let keys = Keys::new(game);
        let scheme = keys.scheme();
        let start = canonical_if(game, options.symmetry(), start.clone());
        let start_key = keys.key(&start);
        let (verdict, tally) = match (method, &self.solvers.census) {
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
                by_hash_table(keys, &start, method, options)?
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
