//! Choosing a solver for each question, and keeping it for the next.

pub(crate) mod analysis;
mod analyst;
mod census;
pub(crate) mod choice;
pub(crate) mod dispatch;

use std::any::Any;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use crate::engine::analysis::{Analysis, Detail};
use crate::engine::analyst::Analyst;
use crate::engine::choice::Allowed;
use crate::engine::dispatch::Dispatcher;
use crate::limits::{Error, Options, Result, locked};
use crate::rules::{Game, HeapRule, Impartial, Outcome, Verdict, confirm, opaque_debug};
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::{LosingHeaps, sieve};
use crate::solver::heap::values::HeapValues;
use crate::solver::{Candidate, Method, Role, Solver, Solvers};
use crate::storage::Workplace;

/// Solves one position in full, with the best solver that the game supports.
///
/// See [`Game`] for an example, and [`Engine`] for limits and for many questions.
///
/// # Errors
/// The game has a cycle on which points are gained, a score overflows, or 4 GiB are not enough.
pub fn solve<G: Game>(game: &G, state: &G::State) -> Result<Analysis<G>> {
    Engine::new(game, &Options::new()).analyse(state, Detail::Line)
}

/// Answers any number of questions about one game, reusing what it has solved.
///
/// For each question it takes the first of the game's [`Solvers`] that is not slow for a position
/// of that size. If that one meets a cycle or does not fit the budget, it tries the next. Earlier
/// questions make an answer quicker, but do not change it.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::{Detail, Engine, Method, Options, Verdict};
///
/// let mut engine = Engine::new(&Coins, &Options::new()).with_method(Method::Retrograde)?;
/// assert_eq!(engine.verdict(&3)?, Verdict::loss_in(2));
///
/// let analysis = engine.analyse(&5, Detail::Moves)?;
/// let best: Vec<u64> = analysis.moves().iter().filter(|m| m.is_best()).map(|m| *m.mv()).collect();
/// assert_eq!(best, [2]);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Engine<'g, G: Game> {
    pub(crate) solvers: Solvers<'g, G>,
    pub(crate) options: Options,
    pub(crate) dispatcher: Dispatcher<'g, G>,
    workplace: Option<Workplace>,
}

impl<'g, G: Game> Engine<'g, G> {
    /// An engine that chooses its solvers.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::from_solvers(game.solvers(), options)
    }

    fn from_solvers(mut solvers: Solvers<'g, G>, options: &Options) -> Self {
        let dispatcher = Dispatcher::new(solvers.take_listings(), options);
        Self { solvers, options: options.clone(), dispatcher, workplace: None }
    }

    pub(crate) fn for_grundy_values(game: &'g G, options: &Options) -> Self
    where
        G: Impartial,
    {
        let engine = Self::from_solvers(game.solvers().grundy(), options);
        engine.with_method(Method::Grundy).expect("a Grundy solver was just listed")
    }

    /// Answers by this method only.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the game does not allow it.
    pub fn with_method(mut self, method: Method) -> Result<Self> {
        self.dispatcher.table = None;
        self.allow(Allowed::Only(method)).map(|_| self)
    }

    /// Says which solvers may answer from now on. What the others have solved is kept.
    pub(crate) fn allow(&mut self, allowed: Allowed) -> Result<Allowed> {
        refuse_unless_listed(allowed, &self.dispatcher.candidates)?;
        Ok(std::mem::replace(&mut self.dispatcher.allowed, allowed))
    }

    /// Answers from `table` only, such as a saved one. Analyses name [`Method::Table`].
    #[must_use]
    pub fn with_table(mut self, table: impl Solver<G> + 'g) -> Self {
        self.dispatcher.table = Some(Box::new(table));
        self
    }

    /// The only method that may answer, if it is held to one.
    pub(crate) fn method(&self) -> Option<Method> {
        match self.dispatcher.allowed {
            _ if self.dispatcher.table.is_some() => Some(Method::Table),
            Allowed::Only(method) => Some(method),
            Allowed::ForGrundyValues => Some(Method::Grundy),
            Allowed::Any | Allowed::ForRanges => None,
        }
    }

    /// The game.
    pub fn game(&self) -> &'g G {
        self.solvers.game
    }

    /// The limits under which it works.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The methods that the game allows, in order of preference.
    pub fn methods(&self) -> Vec<Method> {
        methods_of(&self.dispatcher.candidates)
    }

    /// Why a [smaller model](Solvers::smaller_model) may stand in for the game, if one does.
    pub fn model_note(&self) -> Option<&'static str> {
        self.solvers.model_note
    }

    /// Who wins from `state`, and no more. A search stops at the first winning move and proves no
    /// plies and no margin, so this can be far quicker than [`verdict`](Engine::verdict). A draw
    /// may be a tie or endless play.
    ///
    /// ```
    #[doc = crate::coins!()]
    /// use optiplay_core::{Engine, Options, Outcome};
    ///
    /// assert_eq!(Engine::new(&Coins, &Options::new()).outcome(&999)?, Outcome::Loss);
    /// # Ok::<(), optiplay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit was reached, or no allowed solver can answer.
    pub fn outcome(&mut self, state: &G::State) -> Result<Outcome> {
        let mut outcome = Outcome::Draw;
        self.dispatcher.ask(&self.solvers, state, Detail::Outcome, &mut |solver, _| {
            solver.outcome(state).map(|found| outcome = found)
        })?;
        Ok(outcome)
    }

    /// The result of best play from `state`.
    ///
    /// # Errors
    /// A limit was reached, or no allowed solver can answer.
    pub fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let mut verdict = Verdict::TIE;
        self.dispatcher.ask(&self.solvers, state, Detail::Verdict, &mut |solver, _| {
            solver.verdict(state).map(|found| verdict = found)
        })?;
        Ok(verdict)
    }

    /// The verdicts on several states. If one solver suits all alike, it is chosen only once.
    pub(crate) fn verdicts(&mut self, states: &[G::State]) -> Result<Vec<Verdict>> {
        let Some(first) = states.first().filter(|_| self.dispatcher.treats_states_alike()) else {
            return states.iter().map(|state| self.verdict(state)).collect();
        };
        let mut verdicts = Vec::with_capacity(states.len());
        self.dispatcher.ask(&self.solvers, first, Detail::Verdict, &mut |solver, _| {
            for state in &states[verdicts.len()..] {
                verdicts.push(solver.verdict(state)?);
            }
            Ok(())
        })?;
        Ok(verdicts)
    }

    /// For an impartial game in [misère](crate::Misere) play, the mex of the values after the moves,
    /// with 1 for a position that has none. It is 0 where the player to move loses, but such values
    /// do not add by XOR. `None` for any other game, and if the engine is held to a method.
    ///
    /// # Errors
    /// A limit was reached, or play can go round a cycle.
    pub fn misere_grundy(&mut self, state: &G::State) -> Result<Option<u64>> {
        let is_listed = self.dispatcher.candidates.iter().any(|it| it.role == Role::MisereGrundy);
        if !is_listed || self.method().is_some() {
            return Ok(None);
        }
        let allowed = std::mem::replace(&mut self.dispatcher.allowed, Allowed::ForGrundyValues);
        let verdict = self.verdict(state);
        self.dispatcher.allowed = allowed;
        Ok(verdict?.grundy())
    }

    /// See [`Solver::appraise`]. It is `None` too where no such solver is listed, or a table answers.
    pub(crate) fn appraise(
        &mut self,
        state: &G::State,
        is_brief: bool,
    ) -> Result<Option<Arc<dyn Any + Send + Sync>>> {
        let mut appraisal = None;
        if self.dispatcher.candidates.iter().any(|it| it.method == Method::Conway) {
            let allowed =
                std::mem::replace(&mut self.dispatcher.allowed, Allowed::Only(Method::Conway));
            let asked =
                self.dispatcher.ask(&self.solvers, state, Detail::Verdict, &mut |solver, _| {
                    solver.appraise(state, is_brief).map(|found| appraisal = found)
                });
            self.dispatcher.allowed = allowed;
            asked?;
        }
        Ok(appraisal)
    }

    /// The verdict on `state` and, as far as `detail` asks, its moves and its best line.
    ///
    /// # Errors
    /// A limit was reached, or no allowed solver can answer.
    pub fn analyse(&mut self, state: &G::State, detail: Detail) -> Result<Analysis<G>> {
        let mut analysis = None;
        self.dispatcher.ask(&self.solvers, state, detail, &mut |solver, method| {
            let mut analyst = Analyst::new(&self.solvers, solver, &self.options);
            match analyst.analyse(state, method, detail) {
                // Another solver would only take longer to come to the same.
                Err(error) if !analyst.is_too_large => return Err(error),
                found => analysis = Some(found),
            }
            Ok(())
        })?;
        analysis.expect("a solver has answered")
    }

    /// An analysis of each state, in order. Searches run on all threads, each with its own table;
    /// the other solvers share one.
    pub fn analyse_batch(
        &mut self,
        states: &[G::State],
        detail: Detail,
    ) -> Vec<Result<Analysis<G>>> {
        let searched = self.announce(states, detail).into_iter().zip(states);
        searched
            .map(|(found, state)| found.map_or_else(|| self.analyse(state, detail), Ok))
            .collect()
    }

    /// Readies the solvers for a batch. Returns the analyses that searches have found on all
    /// threads, with `None` for each state that is still to be asked about.
    pub(crate) fn announce(
        &mut self,
        states: &[G::State],
        detail: Detail,
    ) -> Vec<Option<Analysis<G>>> {
        let Self { solvers, options, dispatcher, .. } = self;
        let found = Mutex::new(Vec::from_iter(states.iter().map(|_| None)));
        if dispatcher.table.is_none() {
            dispatcher.announce(states, detail, &|solver, place| {
                let mut analyst = Analyst::new(solvers, solver, options);
                let analysis = analyst.analyse(&states[place], Method::AlphaBeta, detail);
                locked(&found)[place] = analysis.ok().filter(|_| confirm(solvers.game).is_ok());
            });
        }
        if confirm(solvers.game).is_err() {
            dispatcher.forget();
        }
        std::mem::take(&mut locked(&found))
    }

    /// The losing heaps `0..=to` by the sieve, or `None` if the engine has no sieve to use.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>> {
        match (self.solvers.heaps, self.method()) {
            (Some(HeapRule::Subtract(takes)), None | Some(Method::Sieve)) => {
                let sieved = sieve(takes, to.saturating_add(1), &self.options);
                confirm(self.game()).and(sieved).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// How many of the single heaps `0..=to` are lost, by a proved period. `None` if it is not soon
    /// proved, or the game has no [`period`](Engine::period).
    ///
    /// # Errors
    /// A limit was reached.
    pub fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>> {
        let rule =
            self.solvers.heaps.filter(|_| matches!(self.method(), None | Some(Method::Grundy)));
        let count =
            rule.map_or(Ok(None), |rule| HeapValues::new(rule, &self.options).count_losing(to));
        confirm(self.game()).and(count)
    }

    /// For each of the `bounds`, how many of the single heaps from 0 to it have each Grundy value.
    /// `None` unless the game has a [`period`](Engine::period) and is in normal play.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn grundy_histograms(&self, bounds: &[u64]) -> Result<Option<Vec<Vec<u128>>>> {
        let rule = self.solvers.heaps.filter(|_| self.solvers.claims.impartial.is_some());
        let histograms = rule.map(|rule| HeapValues::new(rule, &self.options).histograms(bounds));
        confirm(self.game()).and(histograms.transpose())
    }

    /// Looks for the least period of the Grundy values of single heaps up to `to`, or without `to`
    /// for a fixed effort. In misère play of a subtraction game it is that of the outcomes. `None`
    /// unless the game is [`Subtractive`](crate::Subtractive) or
    /// [`TakeAndBreak`](crate::TakeAndBreak).
    ///
    /// # Errors
    /// A limit was reached.
    pub fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>> {
        let search = self.solvers.heaps.map(|rule| HeapValues::new(rule, &self.options).period(to));
        confirm(self.game()).and(search.transpose())
    }
}

fn methods_of(candidates: &[Candidate]) -> Vec<Method> {
    let named = candidates
        .iter()
        .filter(|candidate| !matches!(candidate.role, Role::ForOutcomes | Role::MisereGrundy));
    named.map(|candidate| candidate.method).unique().collect()
}

fn refuse_unless_listed(allowed: Allowed, candidates: &[Candidate]) -> Result<()> {
    let method = match allowed {
        Allowed::Any | Allowed::ForRanges => return Ok(()),
        Allowed::ForGrundyValues => Method::Grundy,
        Allowed::Only(method) => method,
    };
    if candidates.iter().any(|it| it.is_allowed(allowed) && it.role != Role::ForOutcomes) {
        return Ok(());
    }
    let listed = methods_of(candidates).iter().join(", ");
    Err(Error::Unsupported(format!("this game cannot be solved by {method}; it allows {listed}")))
}

opaque_debug!(Engine);
