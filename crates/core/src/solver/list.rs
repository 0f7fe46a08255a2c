//! The list of solvers that a game supports.
//!
//! Rust cannot ask at run time which traits a type implements. So a game lists its solvers in
//! [`Game::solvers`], where asking for one that it cannot support is a compile error. The list is
//! plain data, and the method that adds a solver to it stands beside that solver.

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, HeapRule, Impartial, Seat, Verdict, opaque_debug};
use crate::solver::{CompactCensus, Grundy, MakeTiered, Method, Solver};
use crate::view::{Claims, Sided};

/// How well a solver suits a question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Good,
    /// It would answer, but take seconds or more. It is used only if no other is good.
    Slow,
    No,
}

/// Why a solver is in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The game has listed it.
    Listed,
    /// It needs only the rules, and answers where no listed solver can.
    Fallback,
    /// It needs only the rules, and answers only when asked for by name.
    ByName,
    /// It needs only the rules, and answers before the fallbacks where only the outcome is wanted.
    ForOutcomes,
    /// It answers only where the Grundy values of misère play are wanted.
    MisereGrundy,
}

/// What makes a solver safe in a game that [may cycle](Solvers::may_cycle). Where a game says nothing
/// of cycles, only ties are confirmed.
pub(crate) enum IfCyclic<'g, G: Game> {
    /// Nothing is needed: it handles every cycle within reach, or refuses it.
    Safe,
    /// It can prune a cycle unseen, so minimax must first find that there is none.
    RuleOutFirst,
    /// It cannot tell a tie from endless play, so minimax must confirm each tie.
    ConfirmTies,
    /// Another solver stands in for it.
    Replace(Build<'g, G>),
}

pub(crate) type AnySolver<'g, G> = Box<dyn Solver<G> + 'g>;
pub(crate) type Build<'g, G> = Box<dyn Fn(&Options) -> AnySolver<'g, G> + Send + Sync + 'g>;
pub(crate) type OfState<'g, S, T> = Box<dyn Fn(&S) -> T + Send + Sync + 'g>;

pub(crate) fn boxed<'g, G: Game, S: Solver<G> + 'g>(
    build: impl Fn(&Options) -> S + Send + Sync + 'g,
) -> Build<'g, G> {
    Box::new(move |options| Box::new(build(options)))
}

/// What the choice of a solver needs to know of one in the list.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) method: Method,
    pub(crate) role: Role,
    pub(crate) not_for_outcomes: bool,
    /// Whether it can be asked about every state of a table at little further cost.
    pub(crate) suits_ranges: bool,
}

/// One solver in the list.
pub(crate) struct Listing<'g, G: Game> {
    pub(crate) candidate: Candidate,
    /// `None` if it is good for every state.
    pub(crate) fit: Option<OfState<'g, G::State, Fit>>,
    pub(crate) build: Build<'g, G>,
    pub(crate) if_cyclic: IfCyclic<'g, G>,
}

impl<'g, G: Game> Listing<'g, G> {
    pub(crate) fn new<S: Solver<G> + 'g>(
        method: Method,
        build: impl Fn(&Options) -> S + Send + Sync + 'g,
    ) -> Self {
        let suits_ranges = method.keeps_all();
        let candidate =
            Candidate { method, role: Role::Listed, not_for_outcomes: false, suits_ranges };
        Self { candidate, fit: None, build: boxed(build), if_cyclic: IfCyclic::Safe }
    }

    pub(crate) fn when(mut self, fit: impl Fn(&G::State) -> Fit + Send + Sync + 'g) -> Self {
        self.fit = Some(Box::new(fit));
        self
    }

    pub(crate) fn if_cyclic(mut self, if_cyclic: IfCyclic<'g, G>) -> Self {
        self.if_cyclic = if_cyclic;
        self
    }

    pub(crate) fn fit(&self, state: &G::State) -> Fit {
        match &self.fit {
            _ if self.candidate.role != Role::Listed => Fit::Slow,
            Some(fit) => fit(state),
            None => Fit::Good,
        }
    }

    /// The same solver for a game that wraps this one. `wrap` adapts the solver, and `refit`
    /// adapts its fit.
    pub(crate) fn wrapped<H: Game, S: Solver<H> + 'g>(
        self,
        wrap: impl Fn(AnySolver<'g, G>) -> S + Copy + Send + Sync + 'g,
        refit: impl FnOnce(Option<OfState<'g, G::State, Fit>>) -> Option<OfState<'g, H::State, Fit>>,
    ) -> Listing<'g, H>
    where
        G: 'g,
    {
        let wrap_build = |build: Build<'g, G>| boxed(move |options| wrap(build(options)));
        let if_cyclic = match self.if_cyclic {
            IfCyclic::Safe => IfCyclic::Safe,
            IfCyclic::RuleOutFirst => IfCyclic::RuleOutFirst,
            IfCyclic::ConfirmTies => IfCyclic::ConfirmTies,
            IfCyclic::Replace(build) => IfCyclic::Replace(wrap_build(build)),
        };
        let build = wrap_build(self.build);
        Listing { candidate: self.candidate, fit: refit(self.fit), build, if_cyclic }
    }
}

/// The solvers that a game supports, in order of preference: see [`Game::solvers`].
///
/// Minimax, retrograde analysis and alpha-beta need only the rules. They come after the listed
/// ones without being named.
///
/// ```
/// use optiplay_core::{Game, Impartial, Method, Outcome, Solvers, Step, Subtractive, solve};
///
/// struct Coins;
///
/// impl Game for Coins {
///     // ...
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
///     fn solvers(&self) -> Solvers<'_, Self> {
///         Solvers::new(self).subtraction()
///     }
/// }
///
/// impl Impartial for Coins {}
///
/// impl Subtractive for Coins {
///     fn largest_take(&self) -> Option<u64> {
///         Some(2)
///     }
/// }
///
/// let answer = solve(&Coins, &10u64.pow(18))?;
/// assert_eq!((answer.verdict().grundy(), answer.method()), (Some(1), Method::Grundy));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[must_use]
pub struct Solvers<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) listings: Vec<Listing<'g, G>>,
    /// What the listed solvers take on trust, for the checker.
    pub(crate) claims: Claims<'g, G::State, G::Move>,
    pub(crate) heaps: Option<HeapRule<'g>>,
    pub(crate) census: Option<CompactCensus<'g, G::State>>,
    /// The census that can leave memory, if there is one.
    pub(crate) tiered: Option<MakeTiered<'g, G::State>>,
    pub(crate) model_note: Option<&'static str>,
    pub(crate) move_limit: usize,
    pub(crate) may_cycle: bool,
    pub(crate) is_acyclic: bool,
    /// Whether the solvers that need only the rules would give right answers.
    pub(crate) has_fallbacks: bool,
    /// Solvers that answer for misère play.
    pub(crate) for_misere: Option<MakeListings<'g, G>>,
    /// Makes a solver whose Grundy values are those of misère play.
    pub(crate) misere_grundy: Option<Build<'g, G>>,
    /// For a [tame](Solvers::tame) game.
    pub(crate) heap_size: Option<fn(&G::State) -> u64>,
    /// In a game that endless play wins: who does, if the player to move in a state is the first.
    pub(crate) endless_winner: Option<OfState<'g, G::State, Seat>>,
    pub(crate) least_states: Option<OfState<'g, G::State, u64>>,
}

type MakeListings<'g, G> = Box<dyn FnOnce() -> Vec<Listing<'g, G>> + Send + Sync + 'g>;

impl<'g, G: Game> Solvers<'g, G> {
    /// Only the solvers that need nothing but the rules.
    pub fn new(game: &'g G) -> Self {
        let solvers = Self {
            game,
            listings: Vec::new(),
            claims: Claims::none(),
            heaps: None,
            census: None,
            tiered: None,
            model_note: None,
            move_limit: 100_000,
            may_cycle: false,
            is_acyclic: false,
            has_fallbacks: true,
            for_misere: None,
            misere_grundy: None,
            heap_size: None,
            endless_winner: None,
            least_states: None,
        };
        if const { G::OBJECTIVE.is_alone() } {
            solvers.with_objective(G::OBJECTIVE)
        } else {
            solvers
        }
    }

    pub(crate) fn with(mut self, listing: Listing<'g, G>) -> Self {
        if self.has_fallbacks {
            self.listings.push(listing);
        }
        self
    }

    /// Makes this the only solver. `listing` is told whether it is for misère play.
    pub(crate) fn only(
        mut self,
        listing: impl Fn(bool) -> Listing<'g, G> + Send + Sync + 'g,
    ) -> Self {
        self.listings = vec![listing(false)];
        self.has_fallbacks = false;
        self.misere_grundy = None;
        self.for_misere = Some(Box::new(move || vec![listing(true)]));
        self
    }

    /// Answers every question with `why`.
    pub(crate) fn refusing(self, why: &'static str) -> Self {
        struct Refusal(&'static str);

        impl<G: Game> Solver<G> for Refusal {
            fn verdict(&mut self, _: &G::State) -> Result<Verdict> {
                Err(Error::Unsupported(self.0.into()))
            }
        }
        self.only(move |_| Listing::new(Method::Retrograde, move |_| Refusal(why)))
    }

    /// Adds a solver of your own, as [`Method::Custom`]. `build` makes it when it is first needed,
    /// and again after a panic or a failure for want of memory. [`check`](crate::check) compares it
    /// with the plain solver.
    ///
    /// ```
    /// use optiplay_core::solver::Solver;
    /// use optiplay_core::{Game, Method, Outcome, Result, Solvers, Step, Verdict, solve};
    ///
    /// struct Coins;
    ///
    /// impl Game for Coins {
    ///     // ...
    /// #     type State = u64; type Move = u64; type Value = Outcome;
    /// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
    /// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
    ///     fn solvers(&self) -> Solvers<'_, Self> {
    ///         Solvers::new(self).custom(|_options| ByRemainder)
    ///     }
    /// }
    ///
    /// struct ByRemainder;
    ///
    /// impl Solver<Coins> for ByRemainder {
    ///     fn verdict(&mut self, coins: &u64) -> Result<Verdict> {
    ///         Ok(Verdict::from_grundy(coins % 3))
    ///     }
    /// }
    ///
    /// let answer = solve(&Coins, &10u64.pow(18))?;
    /// assert_eq!((answer.verdict().outcome(), answer.method()), (Outcome::Win, Method::Custom));
    /// # Ok::<(), optiplay_core::Error>(())
    /// ```
    pub fn custom<S: Solver<G> + 'g>(
        self,
        build: impl Fn(&Options) -> S + Send + Sync + 'g,
    ) -> Self {
        self.with(Listing::new(Method::Custom, build))
    }

    /// Makes it a partisan game, whose solver [appraises](Solver::appraise) positions.
    #[doc(hidden)]
    pub fn by_values<S: Solver<G> + 'g>(
        mut self,
        build: impl Fn(&Options) -> S + Send + Sync + 'g,
    ) -> Self
    where
        G: Sided<G::State>,
    {
        self.claims.sided = Some(self.game);
        self.with(Listing::new(Method::Conway, build))
    }

    /// Says that the solver listed last is slow at some states. There the engine uses it only if
    /// it is asked for by name, or if no other listed solver is quick.
    pub fn slow_if(mut self, slow: impl Fn(&G::State) -> bool + Send + Sync + 'g) -> Self {
        if let Some(listing) = self.listings.last_mut() {
            let before = listing.fit.take();
            listing.fit = Some(Box::new(move |state| {
                let before = before.as_ref().map_or(Fit::Good, |fit| fit(state));
                before.max(if slow(state) { Fit::Slow } else { Fit::Good })
            }));
        }
        self
    }

    /// Says that the solver listed last does more work than it takes to tell who wins, as Grundy
    /// values do in a game that never splits. [`Engine::outcome`](crate::Engine::outcome) then
    /// searches instead, and stops at the first winning move.
    pub fn not_for_outcomes(mut self) -> Self {
        if let Some(listing) = self.listings.last_mut() {
            listing.candidate.not_for_outcomes = true;
        }
        self
    }

    /// Says that play may return to a position. Alpha-beta and the Grundy search then answer only
    /// where no cycle is within reach, and the search for one gets the whole budget. Packed
    /// retrograde analysis implies this.
    pub fn may_cycle(mut self) -> Self {
        self.may_cycle = true;
        self
    }

    /// Promises that play never returns to a position, as tiers do too. Without that, a draw that
    /// alpha-beta or a smaller model finds is called a tie only once every position after it has
    /// been seen. So must all be for the [outcome](crate::Engine::outcome) of a game of points, since
    /// a cycle that gains would leave the game without a value.
    pub fn acyclic(mut self) -> Self {
        self.is_acyclic = true;
        self
    }

    /// Says that solving a state takes at least so many states. One that cannot fit the budget is
    /// then refused at once, and not when the memory is full.
    pub fn least_states(mut self, count: impl Fn(&G::State) -> u64 + Send + Sync + 'g) -> Self {
        self.least_states = Some(Box::new(count));
        self
    }

    /// Where a position has more than `moves` moves, an analysis values only the first few and a
    /// best one. The default is 100,000.
    pub fn move_limit(mut self, moves: usize) -> Self {
        self.move_limit = moves;
        self
    }

    pub(crate) fn refuse_if_hopeless(&self, state: &G::State, options: &Options) -> Result<()> {
        let Some(least_states) = &self.least_states else { return Ok(()) };
        // No solver keeps a state in less than a byte.
        let needed = least_states(state);
        let budget = options.budget();
        if needed > budget { Err(Error::Memory { needed, budget, reached: None }) } else { Ok(()) }
    }

    /// Notes that the game is impartial and may split, whichever solver uses that.
    pub(crate) fn impartial(mut self) -> Self
    where
        G: Impartial,
    {
        let game = self.game;
        self.claims.impartial = Some(game);
        self.misere_grundy
            .get_or_insert_with(|| boxed(|options| Grundy::for_misere(game, options)));
        self
    }
}

opaque_debug!(Solvers);
