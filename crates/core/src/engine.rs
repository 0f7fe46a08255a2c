//! Choosing a solver for each question, and keeping it for the next.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use crate::adapters::UnlessCyclic;
use crate::analysis::Analyst;
use crate::heap::sieve::sieve;
use crate::solver::{AlphaBeta, Minimax, Retrograde, Solver, opaque_debug};
use crate::solvers::{Entry, Fit, HeapRule};
use crate::{
    Analysis, Detail, Error, Game, Impartial, LosingHeaps, Method, Options, PeriodSearch, Result,
    Solvers, Value, Verdict,
};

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
/// For each question it takes the first of the game's [`Solvers`] that will not keep a person
/// waiting. If that one meets a cycle, it goes on to one that allows them.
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
    /// The entries that may answer, in order of preference.
    order: Vec<usize>,
    /// For each entry, the solver once built.
    built: Vec<Option<Box<dyn Solver<G> + 'g>>>,
    /// The same for each further thread of a batch.
    helpers: Vec<Box<dyn Solver<G> + 'g>>,
    /// Answers in place of all entries.
    table: Option<Box<dyn Solver<G> + 'g>>,
    pub(crate) method: Option<Method>,
}

impl<'g, G: Game> Engine<'g, G> {
    /// An engine that chooses its solvers.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self::from_solvers(game.solvers(), options)
    }

    fn from_solvers(mut solvers: Solvers<'g, G>, options: &Options) -> Self {
        let game = solvers.game;
        // Unless the game lists nothing, these are for those who ask for them by name.
        let fit = if solvers.entries.is_empty() { Fit::Good } else { Fit::Slow };
        solvers = solvers.with(
            Entry::new(Method::Minimax, |options| Minimax::new(game, options)).when(move |_| fit),
        );
        if !G::Value::IS_SCORE {
            let retrograde =
                Entry::new(Method::Retrograde, |options| Retrograde::for_any_value(game, options));
            solvers = solvers.with(retrograde.when(|_| Fit::Slow));
        }
        // Last, and only for those who ask: without bounds it is slower than minimax.
        let guarded = |options: &Options| {
            UnlessCyclic(Minimax::new(game, options), AlphaBeta::new(game, options))
        };
        solvers = if solvers.may_cycle {
            solvers.with(Entry::new(Method::AlphaBeta, guarded))
        } else {
            solvers.alpha_beta()
        };
        let count = solvers.entries.len();
        Self {
            solvers,
            options: options.clone(),
            order: (0..count - 1).collect(),
            built: (0..count).map(|_| None).collect(),
            helpers: Vec::new(),
            table: None,
            method: None,
        }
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
        self.order =
            self.solvers.entries.iter().positions(|entry| entry.method == method).collect();
        (self.method, self.table) = (Some(method), None);
        if self.order.is_empty() {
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
            self.order.retain(|&at| self.solvers.entries[at].keeps_all);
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
        self.solvers.entries.iter().map(|entry| entry.method).unique().collect()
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
        let Some(at) =
            states.first().and_then(|first| self.choose(first)).filter(|_| self.table.is_none())
        else {
            return states.iter().map(|state| self.analyse(state, detail)).collect();
        };
        if self.solvers.entries[at].method == Method::AlphaBeta && states.len() > 1 {
            let searched = self.search_in_parallel(at, states, detail).unwrap_or_default();
            if searched.len() == states.len() {
                // What a search cannot answer, such as a game with cycles, the next solver may.
                let retry = |(result, state)| match result {
                    Err(Error::Cycle { .. }) => self.analyse(state, detail),
                    result => result,
                };
                return searched.into_iter().zip(states).map(retry).collect();
            }
        }
        self.solver(at).prepare(states);
        states.iter().map(|state| self.analyse(state, detail)).collect()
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

    fn choose(&self, state: &G::State) -> Option<usize> {
        let mut fallback = None;
        for &at in &self.order {
            match (self.solvers.entries[at].fit)(state) {
                Fit::No => {}
                Fit::Slow if self.method.is_none() => fallback = fallback.or(Some(at)),
                Fit::Slow | Fit::Good => return Some(at),
            }
        }
        fallback
    }

    fn solver(&mut self, at: usize) -> &mut (dyn Solver<G> + 'g) {
        self.built[at]
            .get_or_insert_with(|| (self.solvers.entries[at].build)(&self.options))
            .as_mut()
    }

    fn ask<T>(
        &mut self,
        state: &G::State,
        mut question: impl FnMut(&mut dyn Solver<G>, Method) -> Result<T>,
    ) -> Result<T> {
        if let Some(table) = &mut self.table {
            return question(table.as_mut(), Method::Table);
        }
        loop {
            let Some(at) = self.choose(state) else {
                let method = self.method.map_or("that solver", Method::name);
                return Err(Error::Unsupported(format!(
                    "{method} cannot solve a position of several parts; try grundy"
                )));
            };
            let method = self.solvers.entries[at].method;
            let answer = question(self.solver(at), method);
            // Stored edges handle any cycle and any length of game, so they are the last resort.
            let is_retrograde = |&at: &usize| self.solvers.entries[at].method == Method::Retrograde;
            let last_resort =
                self.order.iter().copied().rfind(is_retrograde).filter(|&last| last != at);
            match (answer, last_resort) {
                (Err(Error::Cycle { .. }), Some(_)) => {}
                (Err(Error::TooLarge(_)), Some(_)) if method == Method::Retrograde => {}
                (answer, _) => return answer,
            }
            self.order.retain(|&other| other != at);
            self.built[at] = None;
        }
    }

    fn search_in_parallel(
        &mut self,
        at: usize,
        states: &[G::State],
        detail: Detail,
    ) -> Result<Vec<Result<Analysis<G>>>> {
        let (game, options, move_limit) = (self.game(), &self.options, self.solvers.move_limit);
        let build = || (self.solvers.entries[at].build)(options);
        self.helpers.resize_with(options.threads() - 1, build);
        let own = self.built[at].get_or_insert_with(build);

        let next = &AtomicUsize::new(0);
        let answers = states.iter().map(|_| OnceLock::new()).collect_vec();
        let mut jobs = Vec::<Box<dyn FnOnce() + Send>>::new();
        for solver in self.helpers.iter_mut().chain([own]) {
            let answers = &answers;
            jobs.push(Box::new(move || {
                let mut analyst = Analyst::new(game, solver.as_mut(), options, move_limit);
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for at in claims.take_while(|&at| at < states.len()) {
                    let _ =
                        answers[at].set(analyst.analyse(&states[at], Method::AlphaBeta, detail));
                }
            }));
        }
        options.run_all(jobs)?;
        Ok(answers.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

opaque_debug!(Engine);
