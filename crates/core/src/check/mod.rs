//! The rule checker: tests the laws that the solvers take on trust.

pub(crate) mod laws;
mod sample;
mod values;

use std::fmt::{self, Display};

use itertools::Itertools;

use sample::Sample;

use crate::engine::Engine;
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::notation::Notation;
use crate::rules::capability::Impartial;
use crate::rules::game::Game;
use crate::rules::value::{Ranked, Value};

/// Something that a game promises and a solver relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// The same question to the rules gets the same answer.
    Determinism,
    /// Different states have different keys, and different moves of one state different names.
    Notation,
    /// [`Game::pot`] falls by each move's gain.
    Pot,
    /// [`Indexed`](crate::Indexed): a state survives the round trip through its index.
    Index,
    /// [`Reversible`](crate::Reversible): predecessors are the moves, backwards.
    Predecessors,
    /// [`Tiered`](crate::Tiered): every move leads to a lower tier.
    Tiers,
    /// [`Sweepable`](crate::Sweepable): places round-trip, and moves stay within the spans.
    Spans,
    /// [`Impartial`](crate::Impartial): no extra turns, and every end is a loss.
    Impartial,
    /// [`Subtractive`](crate::Subtractive): the moves subtract the members of one set.
    Subtraction,
    /// A state's Grundy value is the XOR of its parts', and the formulas for it hold.
    Splitting,
    /// [`Game::canonical`] keeps the value.
    Symmetry,
    /// The value lies within [`Game::bounds`].
    Bounds,
    /// [`Game::promising_moves`] are legal and include a best move.
    PromisingMoves,
    /// Every solver that the game lists agrees with the plain one.
    Agreement,
}

impl Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Determinism => "determinism",
            Self::Notation => "notation",
            Self::Pot => "pot",
            Self::Index => "index",
            Self::Predecessors => "predecessors",
            Self::Tiers => "tiers",
            Self::Spans => "spans",
            Self::Impartial => "impartial",
            Self::Subtraction => "subtraction",
            Self::Splitting => "splitting",
            Self::Symmetry => "symmetry",
            Self::Bounds => "bounds",
            Self::PromisingMoves => "promising-moves",
            Self::Agreement => "agreement",
        })
    }
}

/// A position at which a law fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the law of {law} is broken at {position}: {detail}")]
pub struct Violation {
    law: Law,
    position: String,
    detail: String,
}

impl Violation {
    /// The law.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The position, as [`Game::show`] writes it. It is as near the end of the game as any found.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What goes wrong there.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

/// What [`check`] tested and found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    held: Vec<(Law, usize)>,
    violation: Option<Violation>,
    exhaustive: bool,
}

impl Report {
    /// The laws that held, each with the number of positions on which it was tested.
    pub fn held(&self) -> &[(Law, usize)] {
        &self.held
    }

    /// The first law found broken. Later laws build on earlier ones, so the check stops there.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// Whether every reachable position was tested, rather than a sample.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }
}

/// Tests every law that the game's solvers rely on, on the positions reachable from `start`.
///
/// A game of up to 20,000 positions is tested on all of them. A larger one is tested along
/// seeded random games, and against the plain solver near their ends.
///
/// ```
/// # use optiplay_core::{Game, Outcome, Step};
/// use optiplay_core::{Law, Options, check};
///
/// struct Coins;
///
/// impl Game for Coins {
///     // ...
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
///     fn canonical(&self, coins: u64) -> u64 {
///         coins % 4 // wrong
///     }
/// }
///
/// let report = check(&Coins, &20, &Options::new())?;
/// let violation = report.violation().unwrap();
/// assert_eq!((violation.law(), violation.position()), (Law::Symmetry, "4"));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// # Errors
/// A limit was reached, a score overflowed, or a game of points has a cycle.
pub fn check<G: Game>(game: &G, start: &G::State, options: &Options) -> Result<Report> {
    let sample = Sample::new(game, start, options)?;
    let solvers = Engine::new(game, options).solvers;
    let mut probes = vec![laws::determinism(game), laws::notation(game)];
    probes.extend((G::Value::IS_SCORE && game.pot(start).is_some()).then(|| laws::pot(game)));
    probes.extend(solvers.probes);
    probes.extend([values::symmetry(game), values::bounds(game), values::promising_moves(game)]);
    probes.push(values::agreement(game));

    let mut report = Report { held: Vec::new(), violation: None, exhaustive: sample.exhaustive };
    for probe in probes {
        let states = if probe.solves { &sample.solvable } else { &sample.all };
        if let Some((position, detail)) = (probe.test)(states, options)? {
            report.violation = Some(Violation { law: probe.law, position, detail });
            break;
        }
        if report.held.iter().all(|&(law, _)| law != probe.law) {
            report.held.push((probe.law, states.len()));
        }
    }
    Ok(report)
}

/// The position at which a test failed, and how.
type Fault = Option<(String, String)>;
type Test<'g, S> = Box<dyn Fn(&[S], &Options) -> Result<Fault> + Send + Sync + 'g>;

/// The test of one law, apart from the traits that it needs.
pub(crate) struct Probe<'g, S> {
    pub(crate) law: Law,
    /// Whether it solves the states that it is given, so that they must be small.
    solves: bool,
    test: Test<'g, S>,
}

impl<'g, S: Clone + Eq + std::hash::Hash + 'g> Probe<'g, S> {
    /// A test that looks at one state at a time.
    fn local<G: Game<State = S>>(
        law: Law,
        game: &'g G,
        test: impl Fn(&S) -> Option<String> + Send + Sync + 'g,
    ) -> Self {
        let test = move |states: &[S], options: &Options| {
            first_fault(game, states, options, &mut |state| Ok(test(state)))
        };
        Self { law, solves: false, test: Box::new(test) }
    }

    fn solving(
        law: Law,
        test: impl Fn(&[S], &Options) -> Result<Fault> + Send + Sync + 'g,
    ) -> Self {
        Self { law, solves: true, test: Box::new(test) }
    }

    /// The same test for a game whose states are made of this game's.
    pub(crate) fn on_parts<T: 'g>(self, parts: fn(&T) -> Vec<S>) -> Probe<'g, T> {
        let Self { law, solves, test } = self;
        let test = move |states: &[T], options: &Options| {
            test(&states.iter().flat_map(parts).unique().collect_vec(), options)
        };
        Probe { law, solves, test: Box::new(test) }
    }
}

pub(crate) fn first_fault<G: Game>(
    game: &G,
    states: &[G::State],
    options: &Options,
    test: &mut dyn FnMut(&G::State) -> Result<Option<String>>,
) -> Result<Fault> {
    for state in states {
        options.check_limits()?;
        match test(state) {
            Ok(None) => {}
            Ok(Some(detail)) | Err(Error::BrokenLaw(detail)) => {
                return Ok(Some((game.show(state), detail)));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
