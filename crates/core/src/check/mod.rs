//! The rule checker: tests the laws that the solvers take on trust.

mod agreement;
mod audit;
mod local;
pub(crate) mod report;
mod sample;
mod splitting;
mod spot;
mod values;

use crate::check::audit::Audit;
use crate::check::local::LocalLaw;
use crate::check::report::{Law, Report};
use crate::check::sample::Sample;
use crate::check::splitting::PlainGrundy;
use crate::check::values::PlainSolver;
use crate::engine::Engine;
use crate::erased::{AnyGame, BareRules, erase_at};
use crate::limits::{Options, Result};
use crate::rules::Game;
use crate::view::{Position, Rules};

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
/// A limit was reached, a score overflowed, or points are gained on a cycle.
pub fn check<G: Game>(game: &G, start: &G::State, options: &Options) -> Result<Report> {
    let (mut game, start) = erase_at(Engine::new(game, options), BareRules, start.clone());
    game.check(start)
}

impl dyn AnyGame + '_ {
    /// See [`check`].
    pub fn check(&mut self, start: Position) -> Result<Report> {
        let report = self.scope(|game| test_all_laws(game, start));
        self.drop_solvers(0);
        self.rules().confirm().and(report)
    }

    /// Whether [`Game::canonical`] changes any of a sample of the positions that `start` reaches.
    pub fn has_symmetry(&mut self, start: Position) -> Result<bool> {
        let options = self.options().clone();
        let found = self.scope(|game| {
            let rules = game.rules_mut();
            let sample = sample::random_games(rules, start, &options)?;
            has_symmetry(rules, &sample)
        });
        self.rules().confirm().and(found)
    }
}

fn test_all_laws(engine: &mut dyn AnyGame, start: Position) -> Result<Report> {
    let options = engine.options().clone();
    let sample = Sample::new(engine.rules_mut(), start, sample::FULL, &options)?;
    let has_symmetry = has_symmetry(engine.rules_mut(), &sample.all)?;
    let exhaustive = sample.exhaustive;
    let mut report = Report { held: Vec::new(), violation: None, exhaustive, has_symmetry };
    let mut audit = Audit { report: &mut report, options: &options };

    let rules = engine.rules_mut();
    audit.run(Law::Determinism, rules, &sample.all, &mut local::determinism)?;
    audit.run(Law::Notation, rules, &sample.all, &mut local::notation(&options))?;
    test_what_is_declared(&mut audit, rules, &sample)?;

    let has_plain_values = rules.has_plain_values();
    let mut plain = PlainSolver::new(engine, &options);
    for (law, test) in values::LAWS.into_iter().take(if has_plain_values { usize::MAX } else { 1 })
    {
        audit.run(law, &mut plain, &sample.solvable, &mut { test })?;
    }
    if has_plain_values {
        agreement::test_solvers(&mut audit, &mut plain, &sample.solvable, |_| true)?;
        agreement::test_census(&mut audit, &mut plain, &sample.solvable)?;
    }
    Ok(report)
}

/// The laws of the pot and of the capabilities, and for a sum those of its parts.
fn test_what_is_declared(
    audit: &mut Audit<'_>,
    rules: &mut (dyn Rules + '_),
    Sample { all, solvable, .. }: &Sample,
) -> Result<()> {
    if rules.is_scored() && all.iter().any(|&at| rules.pot(at).is_some()) {
        audit.run(Law::Pot, rules, all, &mut local::pot)?;
    }
    test_claims(audit, rules, all, solvable)?;
    if let Some(mut summands) = rules.summands(solvable)? {
        // The parts of the small sums come first, and are the small parts.
        let small = positions(summands.as_ref());
        summands = rules.summands(&[&solvable[..], all].concat())?.expect("it is still a sum");
        let all = positions(summands.as_ref());
        test_claims(audit, summands.as_mut(), &all, &small)?;
    }
    Ok(())
}

fn has_symmetry(rules: &mut dyn Rules, positions: &[Position]) -> Result<bool> {
    let count = rules.count();
    for &at in positions {
        if rules.canonical(at)? != at {
            rules.truncate(count);
            return Ok(true);
        }
    }
    Ok(false)
}

/// The laws of the capabilities that the game's listed solvers use.
fn test_claims(
    audit: &mut Audit<'_>,
    rules: &mut (dyn Rules + '_),
    all: &[Position],
    solvable: &[Position],
) -> Result<()> {
    let Some(&any) = all.first() else { return Ok(()) };
    let claims: [(bool, Law, LocalLaw); 7] = [
        (rules.has_chance(), Law::Weights, local::weights),
        (rules.index(any).is_some(), Law::Index, local::index),
        (rules.index_limit(any).is_some(), Law::Predecessors, local::predecessors),
        (rules.tier(any).or(rules.cyclic_tier(any)).is_some(), Law::Tiers, local::tiers),
        (rules.place_in_tier(any).is_some(), Law::Spans, local::spans),
        (rules.is_impartial(), Law::Impartial, local::impartial),
        (rules.as_heap(any).is_some(), Law::Subtraction, local::subtraction),
    ];
    for (_, law, mut test) in claims.into_iter().filter(|&(claimed, ..)| claimed) {
        audit.run(law, rules, all, &mut test)?;
    }
    if rules.is_impartial() {
        let mut values = PlainGrundy::new(audit.options);
        audit.run_keeping_positions(Law::Splitting, rules, solvable, &mut |rules, at| {
            splitting::test(rules, &mut values, at)
        })?;
    }
    Ok(())
}

fn positions(rules: &dyn Rules) -> Vec<Position> {
    (0..rules.count() as u32).map(Position).collect()
}
