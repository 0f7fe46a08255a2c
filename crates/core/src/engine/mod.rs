//! Choosing a solver for each question, and keeping it for the next.

pub(crate) mod analysis;
mod census;
mod dispatch;

use itertools::Itertools;

use crate::engine::analysis::{Analysis, Analyst, Detail};
use crate::engine::dispatch::Dispatcher;
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::capability::Impartial;
use crate::rules::game::Game;
use crate::rules::opaque_debug;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::{LosingHeaps, sieve};
use crate::solver::list::{HeapRule, Solvers};
use crate::solver::method::Method;

/// Solves one position in full, with the best solver that the game supports.
///
/// See [`Game`] for an example, and [`Engine`] for limits and for many questions.
///
/// # Errors
/// The game has a cycle and is played for points, a score overflows, or 4 GiB are not enough.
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
/// # use optiplay_core::{Game, Outcome, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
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
    dispatcher: Dispatcher<'g, G>,
    /// Answers in place of all solvers.
    table: Option<Box<dyn Solver<G> + 'g>>,
    pub(crate) method: Option<Method>,
}

impl<'g, G: Game> Engine<'g, G> {
    /// An engine that chooses its solvers.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::from_solvers(game.solvers(), options)
    }

    fn from_solvers(solvers: Solvers<'g, G>, options: &Options) -> Self {
        let mut solvers = solvers.completed();
        let dispatcher = Dispatcher::new(std::mem::take(&mut solvers.listings), options);
        Self { solvers, options: options.clone(), dispatcher, table: None, method: None }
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
        (self.method, self.table) = (Some(method), None);
        if self.methods().contains(&method) {
            self.dispatcher.hold_to(method);
        } else {
            let methods = self.methods().iter().join(", ");
            return Err(Error::Unsupported(format!(
                "this game cannot be solved by {method}; it allows {methods}"
            )));
        }
        Ok(self)
    }

    /// Answers from `table` only, such as a saved one. Analyses name [`Method::Table`].
    #[must_use]
    pub fn with_table(mut self, table: impl Solver<G> + 'g) -> Self {
        self.table = Some(Box::new(table));
        self.method = Some(Method::Table);
        self
    }

    /// Prefers solvers that remember every state, for questions about a whole range of them.
    #[must_use]
    pub fn for_ranges(mut self) -> Self {
        if self.method.is_none() {
            self.dispatcher.keep_all_states();
        }
        self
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
        self.dispatcher.methods()
    }

    /// The independent parts of a state, if the game is impartial.
    pub fn parts(&self, state: &G::State) -> Option<Vec<G::State>> {
        self.solvers.parts.as_ref().map(|parts| parts(state))
    }

    /// Why a [smaller model](Solvers::smaller_model) may stand in for the game, if one does.
    pub fn model_note(&self) -> Option<&'static str> {
        self.solvers.model_note
    }

    /// The result of best play from `state`.
    ///
    /// # Errors
    /// A limit was reached, or no allowed solver can answer.
    pub fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.ask(state, |solver, _| solver.verdict(state))
    }

    /// The verdict on `state` and, as far as `detail` asks, its moves and its best line.
    ///
    /// # Errors
    /// A limit was reached, or no allowed solver can answer.
    pub fn analyse(&mut self, state: &G::State, detail: Detail) -> Result<Analysis<G>> {
        let (game, options, move_limit) =
            (self.game(), self.options.clone(), self.solvers.move_limit);
        self.ask(state, |solver, method| {
            Analyst::new(game, solver, &options, move_limit).analyse(state, method, detail)
        })
    }

    /// An analysis of each state, in order. Searches run on all threads, each with its own table;
    /// the other solvers share one.
    pub fn analyse_batch(
        &mut self,
        states: &[G::State],
        detail: Detail,
    ) -> Vec<Result<Analysis<G>>> {
        self.analyses(states, detail).collect()
    }

    /// [`analyse_batch`](Engine::analyse_batch), for a caller that drops each analysis before it
    /// takes the next. Only searches are done beforehand, so a batch of large analyses needs the
    /// memory of one.
    pub fn analyses(
        &mut self,
        states: &[G::State],
        detail: Detail,
    ) -> impl Iterator<Item = Result<Analysis<G>>> {
        let (game, options, move_limit) = (self.game(), &self.options, self.solvers.move_limit);
        let analyse = |solver: &mut dyn Solver<G>, state: &G::State| {
            Analyst::new(game, solver, options, move_limit).analyse(
                state,
                Method::AlphaBeta,
                detail,
            )
        };
        let announced = if self.table.is_some() { &[] } else { states };
        let mut searched = self.dispatcher.announce(announced, &analyse).into_iter();
        states.iter().map(move |state| match searched.next().flatten() {
            Some(analysis) => Ok(analysis),
            None => self.analyse(state, detail),
        })
    }

    /// The losing heaps `0..=to` by the sieve, or `None` if the engine has no sieve to use.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>> {
        match (self.solvers.heaps, self.method) {
            (Some(HeapRule::Subtract(takes)), None | Some(Method::Sieve)) => {
                sieve(takes, to.saturating_add(1), &self.options).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Looks for the least period of the Grundy values of single heaps up to `to`, or without `to`
    /// for a fixed effort. `None` unless the game is [`Subtractive`](crate::Subtractive) or
    /// [`TakeAndBreak`](crate::TakeAndBreak).
    ///
    /// # Errors
    /// A limit was reached.
    pub fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>> {
        self.solvers.heaps.map(|rule| rule.values(&self.options).period(to)).transpose()
    }

    fn ask<T>(
        &mut self,
        state: &G::State,
        mut question: impl FnMut(&mut dyn Solver<G>, Method) -> Result<T>,
    ) -> Result<T> {
        match &mut self.table {
            Some(table) => question(table.as_mut(), Method::Table),
            None => {
                let mut answer = None;
                self.dispatcher.ask(state, &mut |solver, method| {
                    question(solver, method).map(|found| answer = Some(found))
                })?;
                Ok(answer.expect("a solver has answered"))
            }
        }
    }
}

opaque_debug!(Engine);
