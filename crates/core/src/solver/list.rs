//! The list of solvers that a game supports.
//!
//! Rust cannot ask at run time which traits a type implements. So a game lists its solvers in
//! [`Game::solvers`], where asking for one that it cannot support is a compile error.

use std::fmt::Display;
use std::str::FromStr;

use crate::census::{Counted, by_packed_array, by_tiers};
use crate::check::Probe;
use crate::limits::options::Options;
use crate::rules::break_rule::BreakRule;
use crate::rules::capability::{
    Impartial, Indexed, Reversible, Shortcut, Subtractive, Sweepable, TakeAndBreak, Tiered,
};
use crate::rules::game::Game;
use crate::rules::opaque_debug;
use crate::rules::value::{Ranked, Value};
use crate::solver::Solver;
use crate::solver::alpha_beta::{AlphaBeta, UnlessCyclic};
use crate::solver::grundy::array::GrundyArray;
use crate::solver::grundy::couples::Couples;
use crate::solver::grundy::{Grundy, WithGrundy};
use crate::solver::heap::sieve::Sieve;
use crate::solver::heap::values::HeapValues;
use crate::solver::heap::{ByHeaps, Subtracting, TakeSet};
use crate::solver::method::Method;
use crate::solver::minimax::Minimax;
use crate::solver::model::{ByModel, UnlessEndless};
use crate::solver::retrograde::Retrograde;
use crate::solver::retrograde::descending::Descending;
use crate::solver::retrograde::packed::Packed;
use crate::solver::shortcut::ByShortcut;
use crate::solver::sweep::{Sweep, states_swept};

/// How well a solver suits a question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Good,
    /// It would answer, but keep a person waiting.
    Slow,
    No,
}

type Build<'g, G> = Box<dyn Fn(&Options) -> Box<dyn Solver<G> + 'g> + Send + Sync + 'g>;
type OfState<'g, S, T> = Box<dyn Fn(&S) -> T + Send + Sync + 'g>;
type Count<'g, S> = Box<dyn Fn(&S, &Options) -> Counted<'g> + Send + Sync + 'g>;

/// Why a solver is in the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The game has listed it.
    Listed,
    /// It needs only the rules, and answers where no listed solver can.
    Fallback,
    /// It needs only the rules, and answers only when asked for by name.
    ByName,
}

/// One solver in the list.
pub(crate) struct Listing<'g, G: Game> {
    pub(crate) method: Method,
    pub(crate) role: Role,
    pub(crate) fit: OfState<'g, G::State, Fit>,
    pub(crate) build: Build<'g, G>,
    /// For a solver that can pass over a cycle unseen, what stands in for it if the game
    /// [may cycle](Solvers::may_cycle).
    pub(crate) build_if_cyclic: Option<Build<'g, G>>,
    /// Whether one question leaves the solver knowing every state that follows from it.
    pub(crate) keeps_all: bool,
}

fn boxed<'g, G: Game, S: Solver<G> + 'g>(
    build: impl Fn(&Options) -> S + Send + Sync + 'g,
) -> Build<'g, G> {
    Box::new(move |options| Box::new(build(options)))
}

impl<'g, G: Game> Listing<'g, G> {
    pub(crate) fn new<S: Solver<G> + 'g>(
        method: Method,
        build: impl Fn(&Options) -> S + Send + Sync + 'g,
    ) -> Self {
        Self {
            method,
            role: Role::Listed,
            fit: Box::new(|_| Fit::Good),
            build: boxed(build),
            build_if_cyclic: None,
            keeps_all: !matches!(method, Method::Sweep | Method::AlphaBeta | Method::Shortcut),
        }
    }

    pub(crate) fn when(self, fit: impl Fn(&G::State) -> Fit + Send + Sync + 'g) -> Self {
        Self { fit: Box::new(fit), ..self }
    }

    fn if_cyclic<S: Solver<G> + 'g>(
        self,
        build: impl Fn(&Options) -> S + Send + Sync + 'g,
    ) -> Self {
        Self { build_if_cyclic: Some(boxed(build)), ..self }
    }

    fn unlisted(self, role: Role) -> Self {
        Self { role, ..self.when(|_| Fit::Slow) }
    }
}

fn alpha_beta<G: Game>(game: &G) -> Listing<'_, G> {
    Listing::new(Method::AlphaBeta, |options| AlphaBeta::new(game, options)).if_cyclic(|options| {
        UnlessCyclic { minimax: Minimax::new(game, options), search: AlphaBeta::new(game, options) }
    })
}

/// What the game does to a heap, for the questions that are about all heaps at once.
#[derive(Clone, Copy)]
pub(crate) enum HeapRule<'g> {
    Subtract(&'g dyn TakeSet),
    Break(&'g BreakRule),
}

impl<'g> HeapRule<'g> {
    pub(crate) fn values(self, options: &Options) -> HeapValues<'g> {
        match self {
            Self::Subtract(takes) => HeapValues::subtracting(takes, options),
            Self::Break(rule) => HeapValues::breaking(rule, options),
        }
    }
}

/// A census that needs no hash table, and the keys under which it files states.
pub(crate) struct CompactCensus<'g, S> {
    pub(crate) count: Count<'g, S>,
    pub(crate) key: OfState<'g, S, Vec<u8>>,
    pub(crate) scheme: &'static str,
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
    pub(crate) probes: Vec<Probe<'g, G::State>>,
    pub(crate) heaps: Option<HeapRule<'g>>,
    pub(crate) census: Option<CompactCensus<'g, G::State>>,
    pub(crate) parts: Option<OfState<'g, G::State, Vec<G::State>>>,
    pub(crate) model_note: Option<&'static str>,
    pub(crate) move_limit: usize,
    pub(crate) may_cycle: bool,
}

impl<'g, G: Game> Solvers<'g, G> {
    /// Only the solvers that need nothing but the rules.
    pub fn new(game: &'g G) -> Self {
        let (listings, probes) = (Vec::new(), Vec::new());
        Self {
            game,
            listings,
            probes,
            heaps: None,
            census: None,
            parts: None,
            model_note: None,
            move_limit: 100_000,
            may_cycle: false,
        }
    }

    pub(crate) fn with(mut self, listing: Listing<'g, G>) -> Self {
        self.listings.push(listing);
        self
    }

    /// Ends the list: adds the solvers that need only the rules, and applies `may_cycle`.
    pub(crate) fn completed(mut self) -> Self {
        let game = self.game;
        let minimax = Listing::new(Method::Minimax, |options| Minimax::new(game, options));
        self = self.with(minimax.unlisted(Role::Fallback));
        if !G::Value::IS_SCORE {
            let build = |options: &Options| Retrograde::for_any_value(game, options);
            self = self.with(Listing::new(Method::Retrograde, build).unlisted(Role::Fallback));
        }
        // Without bounds it is slower than minimax.
        self = self.with(alpha_beta(game).unlisted(Role::ByName));
        self.apply_may_cycle();
        self
    }

    pub(crate) fn apply_may_cycle(&mut self) {
        for listing in self.listings.iter_mut().filter(|_| self.may_cycle) {
            if let Some(build) = listing.build_if_cyclic.take() {
                listing.build = build;
            }
        }
    }

    fn testing(mut self, probes: impl IntoIterator<Item = Probe<'g, G::State>>) -> Self {
        for probe in probes {
            if self.probes.iter().all(|listed| listed.law != probe.law) {
                self.probes.push(probe);
            }
        }
        self
    }

    /// Prefers alpha-beta, for a game with good [`bounds`](Game::bounds) and
    /// [`promising_moves`](Game::promising_moves).
    pub fn alpha_beta(self) -> Self {
        let game = self.game;
        self.with(alpha_beta(game))
    }

    /// Adds the tier sweep.
    pub fn sweep(self) -> Self
    where
        G: Sweepable,
    {
        /// About half a second of sweeping.
        const PATIENCE: u64 = 1_000_000_000;
        let game = self.game;
        let fit = |state: &_| {
            if states_swept(game, state, PATIENCE) < PATIENCE { Fit::Good } else { Fit::Slow }
        };
        self.with(Listing::new(Method::Sweep, |options| Sweep::new(game, options)).when(fit))
            .testing([crate::check::laws::tiers(game), crate::check::laws::spans(game)])
    }

    /// Adds the game's own method. List it last, so that it answers only where the others are slow.
    pub fn shortcut(self) -> Self
    where
        G: Shortcut,
    {
        let game = self.game;
        self.with(Listing::new(Method::Shortcut, move |options| ByShortcut {
            game,
            options: options.clone(),
        }))
    }

    /// Adds retrograde analysis on packed arrays, which also serves for a census.
    pub fn packed_retrograde(mut self) -> Self
    where
        G: Reversible,
    {
        let game = self.game;
        self =
            self.testing([crate::check::laws::index(game), crate::check::laws::predecessors(game)]);
        if G::DESCENDS {
            return self
                .with(Listing::new(Method::Retrograde, |options| Descending::new(game, options)));
        }
        self.census = Some(by_packed_array(game));
        self.may_cycle()
            .with(Listing::new(Method::Retrograde, |options| Packed::new(game, options)))
    }

    /// Takes a census tier by tier, on sorted indexes.
    pub fn tiered_census(mut self) -> Self
    where
        G: Indexed + Tiered,
    {
        let game = self.game;
        self.census = Some(by_tiers(game));
        self.testing([crate::check::laws::index(game), crate::check::laws::tiers(game)])
    }

    /// Solves a smaller game in place of this one: `reduce` maps each state to a state of `model`
    /// with the same outcome or score. `why` tells students in a few sentences why that holds.
    pub fn smaller_model<M: Game<Value = G::Value>>(
        mut self,
        model: &'g M,
        reduce: impl Fn(&G::State) -> M::State + Clone + Send + Sync + 'g,
        why: &'static str,
    ) -> Self {
        self.model_note = Some(why);
        let by_model = move |options: &Options| ByModel {
            reduce: reduce.clone(),
            minimax: Minimax::new(model, options),
        };
        let game = self.game;
        let listing = Listing::new(Method::Minimax, by_model.clone());
        self.with(listing.if_cyclic(move |options| UnlessEndless {
            model: by_model(options),
            minimax: Minimax::new(game, options),
        }))
    }

    /// Passes over the solver listed last, unless it is asked for by name, at the states where it
    /// would keep a person waiting.
    pub fn slow_if(mut self, slow: impl Fn(&G::State) -> bool + Send + Sync + 'g) -> Self {
        if let Some(listing) = self.listings.last_mut() {
            let fit = std::mem::replace(&mut listing.fit, Box::new(|_| Fit::No));
            listing.fit = Box::new(move |state| {
                fit(state).max(if slow(state) { Fit::Slow } else { Fit::Good })
            });
        }
        self
    }

    /// Says that play may return to a position. Alpha-beta, the Grundy search and a smaller model
    /// can pass over a cycle unseen, so they then answer only where there is none. Packed retrograde analysis implies this.
    pub fn may_cycle(mut self) -> Self {
        self.may_cycle = true;
        self
    }

    /// Where a position has more than `moves` moves, an analysis values only the first few and a
    /// best one. The default is 100,000.
    pub fn move_limit(mut self, moves: usize) -> Self {
        self.move_limit = moves;
        self
    }
}

impl<'g, G: Impartial> Solvers<'g, G> {
    /// Notes that the game is impartial and may split, whichever solver uses that.
    pub(crate) fn splitting(mut self) -> Self {
        let game = self.game;
        self.parts = Some(Box::new(|state| game.parts(state).into_iter().collect()));
        self.testing([crate::check::laws::impartial(game), crate::check::laws::splitting(game)])
    }

    /// Adds Grundy values by the mex of every option.
    pub fn grundy(self) -> Self {
        let game = self.game;
        self.splitting().with(Listing::new(Method::Grundy, |options| Grundy::new(game, options)))
    }

    /// Adds Grundy values by the mex of every option, in an array of two bytes for each index
    /// below `limit`. Several times faster than [`grundy`](Solvers::grundy), but it never splits.
    /// Where the array does not fit the budget, [`grundy`](Solvers::grundy) answers.
    pub fn grundy_in_array(self, limit: u64) -> Self
    where
        G: Indexed,
    {
        let game = self.game;
        let build = move |options: &Options| GrundyArray::new(game, limit, options);
        self.testing([crate::check::laws::index(game)])
            .with(Listing::new(Method::Grundy, build))
            .grundy()
    }

    /// Adds Grundy values by a search that skips most options. Better than
    /// [`grundy`](Solvers::grundy) where values are small and positions split.
    pub fn grundy_search(self) -> Self {
        let game = self.game;
        let search = Listing::new(Method::Grundy, |options| Couples::new(game, options));
        self.splitting().with(search.if_cyclic(|options| Grundy::new(game, options)))
    }

    /// Adds Grundy values together with the plies to the end, at the cost of minimax.
    pub fn grundy_with_remoteness(self) -> Self {
        let game = self.game;
        let build = |options: &Options| WithGrundy {
            minimax: Minimax::new(game, options),
            grundy: Grundy::new(game, options),
        };
        self.splitting().with(Listing::new(Method::Grundy, build))
    }

    /// Adds Grundy values by heap, proved periods, and the sieve.
    pub fn subtraction(mut self) -> Self
    where
        G: Subtractive,
    {
        let game = self.game;
        self.heaps = Some(HeapRule::Subtract(game));
        // A period is likely with a small set; without one, values cost far more than the sieve.
        let fit = |&heap: &u64| {
            let reach = heap.min(game.largest_take().unwrap_or(u64::MAX));
            let cheap = reach <= 1 << 18
                && reach * game.moves(&reach).into_iter().count() as u64 <= 1 << 27;
            let unsievable = heap > 1 << 32 && game.largest_take().is_some();
            if cheap || unsievable { Fit::Good } else { Fit::Slow }
        };
        let values = |options: &Options| Subtracting(HeapValues::subtracting(game, options));
        self.testing([crate::check::laws::subtraction(game)])
            .splitting()
            .with(Listing::new(Method::Grundy, values).when(fit))
            .with(Listing::new(Method::Sieve, |options| Sieve::new(game, options)))
    }

    /// Adds Grundy values by heap, and proved periods for an octal rule.
    pub fn take_and_break(mut self) -> Self
    where
        G: TakeAndBreak,
    {
        let game = self.game;
        self.heaps = Some(HeapRule::Break(game.rule()));
        let build = move |options: &Options| ByHeaps {
            game,
            values: HeapValues::breaking(game.rule(), options),
        };
        self.splitting().with(Listing::new(Method::Grundy, build))
    }
}

opaque_debug!(Solvers);
