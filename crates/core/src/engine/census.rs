//! Taking a census with the most compact method that the game allows.

use std::cell::RefCell;

use crate::census::Census;
use crate::census::hashed::{by_hash_table, fill};
use crate::census::keys::Keys;
use crate::engine::Engine;
use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Verdict, canonical_if, confirm};
use crate::solver::{ByState, CompactCensus, Method};
use crate::storage::Workplace;

impl<'g, G: Game> Engine<'g, G> {
    /// Takes each census at `workplace`: on its shelf, within the budget however large the game is,
    /// and going on from whatever an earlier run has left there. The game must list a
    /// [tiered census](crate::Solvers::tiered_census), and one shelf serves one census.
    #[must_use]
    pub fn with_workplace(self, workplace: Workplace) -> Self {
        Self { workplace: Some(workplace), ..self }
    }

    /// Solves every position reachable from `start`. The result does not depend on the threads.
    ///
    /// ```
    #[doc = crate::coins!()]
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
        self.census_from(std::slice::from_ref(start))
    }

    /// Solves every position reachable from any of `starts`, and counts each once. The census
    /// calls the first of them its start.
    ///
    /// # Errors
    /// As for [`census`](Engine::census), or there is no start.
    pub fn census_from(&self, starts: &[G::State]) -> Result<Census<'g>> {
        self.census_by(starts, self.method(), self.workplace.as_ref(), None)
    }

    /// [`census_from`](Engine::census_from), which also calls `visit` with each state and its
    /// verdict, in no particular order. Where symmetric states are merged, it gets the canonical one.
    ///
    /// # Errors
    /// As for [`census_from`](Engine::census_from).
    pub fn walk_census(
        &self,
        starts: &[G::State],
        visit: impl FnMut(&G::State, Verdict),
    ) -> Result<Census<'g>> {
        let visit = RefCell::new(visit);
        self.census_by(
            starts,
            self.method(),
            self.workplace.as_ref(),
            Some(&|state, verdict| visit.borrow_mut()(state, verdict)),
        )
    }

    pub(crate) fn census_by(
        &self,
        starts: &[G::State],
        method: Option<Method>,
        workplace: Option<&Workplace>,
        by_state: ByState<'_, G::State>,
    ) -> Result<Census<'g>> {
        let census = self.take_census(starts, method, workplace, by_state);
        confirm(self.game()).and(census)
    }

    fn take_census(
        &self,
        starts: &[G::State],
        method: Option<Method>,
        workplace: Option<&Workplace>,
        by_state: ByState<'_, G::State>,
    ) -> Result<Census<'g>> {
        let Self { options, solvers, .. } = self;
        let game = self.game();
        let first =
            starts.first().ok_or_else(|| Error::Unsupported("a census needs a start".into()))?;
        if workplace.is_none() {
            solvers.refuse_if_hopeless(first, options)?;
        }
        let lone = [canonical_if(game, options.symmetry(), first.clone())];
        let starts = if starts.len() == 1 { &lone[..] } else { starts };
        let tiered = match workplace {
            Some(_) => {
                Some(fit_for_a_workplace(solvers.tiered.as_ref(), starts.len(), method)?(false))
            }
            None => None,
        };
        let compact = tiered.as_ref().or(solvers.census.as_ref());
        let compactly =
            |it: &CompactCensus<'g, _>| (it.count)(starts, options, workplace, by_state);
        let hashed = |options: &Options| by_hash_table(game, starts, method, options, by_state);
        let (verdict, tally) = match (method, compact) {
            _ if !solvers.has_fallbacks => {
                let solver = (self.dispatcher.listing(0).build)(options);
                // With chance, a later start may make the solver begin again with finer bounds.
                let rounds = if solvers.claims.chance.is_some() { 2 } else { 1 };
                let starts =
                    Vec::from_iter(starts.iter().cycle().take(rounds * starts.len()).cloned());
                fill(game, solver, &starts, options, by_state)
            }
            (Some(method), _) if !matches!(method, Method::Minimax | Method::Retrograde) => {
                Err(Error::Unsupported(format!(
                    "{method} does not visit every position, so it cannot take a census"
                )))
            }
            (_, Some(compact)) if tiered.is_some() => compactly(compact),
            (None, Some(compact)) => match compactly(compact) {
                Err(Error::TooLarge(_)) => hashed(options),
                // The size of an array says nothing of how many states are reached.
                Err(refusal @ Error::Memory { .. }) if compact.is_array => {
                    match hashed(&options.on_trial()) {
                        Err(Error::Memory { .. }) => Err(refusal),
                        counted => counted,
                    }
                }
                counted => counted,
            },
            _ => hashed(options),
        }?;
        let keys = Keys::preferring(game, compact.map_or("text", |compact| compact.scheme));
        Ok(Census {
            counts: tally.counts(),
            start: verdict,
            start_key: if starts.len() == 1 { keys.key(&lone[0]) } else { Vec::new() },
            keys: keys.scheme(),
            symmetry: options.symmetry(),
            tally,
        })
    }
}

fn fit_for_a_workplace<T>(tiered: Option<T>, starts: usize, method: Option<Method>) -> Result<T> {
    let why = match (tiered, starts, method) {
        (Some(tiered), 1, None) => return Ok(tiered),
        (None, ..) => {
            "needs a game that numbers its states and lists a tiered census, and this one does not"
        }
        (_, 2.., _) => "has one start",
        _ => "is taken in tiers, and by no other solver",
    };
    Err(Error::Unsupported(format!("a census outside memory {why}")))
}
