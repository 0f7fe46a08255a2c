//! A spot check of the declared laws, which is quick enough to come before a game's first answer.

use rustc_hash::FxHashSet;

use crate::check::audit::{Audit, Complaint, Witness};
use crate::check::report::{Law, Report, Violation};
use crate::check::sample::{Sample, Size, whole_game};
use crate::check::splitting::PlainGrundy;
use crate::check::values::{self, PlainSolver};
use crate::check::{agreement, test_what_is_declared};
use crate::erased::AnyGame;
use crate::limits::{Error, Options, Result};
use crate::solver::Method;
use crate::view::{AnyStep, Moves, Position, Rules};

const SMALL: Size =
    Size { positions: 96, moves: 8, games: 3, plies: 300, choices: 12, enters_parts: true };
/// For a game whose `canonical` looks wrong where no end is near.
const DEEP: Size = Size { plies: 20_000, ..SMALL };
/// How many positions are tested that are too large to solve.
const LARGE: usize = 6;
/// A first question about a tiny position tests little, so checks go on until they have seen so many.
const ENOUGH: usize = 256;

impl dyn AnyGame + '_ {
    /// Tests the laws that the game declares on a few positions that `start` reaches, unless
    /// earlier calls have tested enough. A broken law is an [`Error::BrokenLaw`].
    pub fn spot_check(&mut self, start: Position) -> Result<()> {
        if *self.spot_checked() >= ENOUGH {
            return Ok(());
        }
        let tested = self.scope(|game| test_few(game, start));
        self.drop_solvers(0);
        *self.spot_checked() += match self.rules().confirm().and(tested) {
            Ok(count) => count,
            Err(error @ (Error::BrokenLaw(_) | Error::Rules(_))) => return Err(error),
            // The question itself may not need what the check could not solve.
            Err(_) => self.options().check_limits().map(|()| ENOUGH)?,
        };
        Ok(())
    }
}

/// Returns how much that counts towards [`ENOUGH`].
fn test_few(engine: &mut dyn AnyGame, start: Position) -> Result<usize> {
    let options = &engine.options().with_room(16 << 20).with_threads(1);
    let rules = engine.rules_mut();
    let mut sample = Sample::new(rules, start, SMALL, options)?;
    if sample.solvable.is_empty() && has_doubtful_symmetry(rules, &sample.all, options)? {
        sample = Sample::new(rules, start, DEEP, options)?;
    }
    let count = if sample.exhaustive { sample.all.len().max(8) } else { ENOUGH };
    let large = sample.all.split_off(sample.solvable.len());
    let large = Vec::from_iter(large.iter().copied().step_by(large.len().div_ceil(LARGE).max(1)));
    sample.all.extend(&large);
    let mut small =
        Small { known: sample.solvable.iter().copied().collect(), room: SMALL, options };
    for at in std::mem::take(&mut sample.solvable) {
        let stand_ins = [rules.parts(at)?, vec![rules.canonical(at)?]].concat();
        sample.solvable.extend(small.holds(rules, &stand_ins)?.then_some(at));
    }

    let mut report =
        Report { held: Vec::new(), violation: None, exhaustive: false, has_symmetry: false };
    let mut audit = Audit { report: &mut report, options };
    test_what_is_declared(&mut audit, rules, &sample)?;
    if rules.is_impartial() {
        audit.run_keeping_positions(Law::Splitting, rules, &large, &mut |rules, at| {
            small.test_parts(rules, at)
        })?;
    }

    let has_plain_values = rules.has_plain_values();
    let plain = &mut PlainSolver::new(engine, options);
    for (law, test) in values::LAWS {
        let is_relied_on = if law == Law::Symmetry { options.symmetry() } else { has_plain_values };
        if is_relied_on {
            audit.run(law, plain, &sample.solvable, &mut { test })?;
        }
    }
    if has_plain_values {
        if options.symmetry() {
            audit.run_keeping_positions(Law::Symmetry, plain, &large, &mut |plain, at| {
                small.test_canonical(plain, at)
            })?;
        }
        // Any other solver may fill a large array for the smallest question.
        let is_light = |method| matches!(method, Method::Grundy | Method::Shortcut);
        agreement::test_solvers(&mut audit, plain, &sample.solvable, is_light)?;
    }
    report.violation.map_or(Ok(count), |Violation { law, position, detail }| {
        Err(Error::BrokenLaw(format!("that of {law}, at {position}: {detail}")))
    })
}

/// Whether some position and its canonical state have moves to different canonical states, which
/// is never so for a true symmetry. The values may still be equal, and only solving can tell.
fn has_doubtful_symmetry(
    rules: &mut dyn Rules,
    positions: &[Position],
    options: &Options,
) -> Result<bool> {
    const TRIED: usize = 16;
    let reached = |rules: &mut dyn Rules, at| -> Result<FxHashSet<Position>> {
        let steps = few_steps(rules, at)?.unwrap_or_default();
        steps.iter().map(|step| rules.canonical(step.to)).collect()
    };
    for &at in positions.iter().step_by(positions.len().div_ceil(TRIED).max(1)) {
        let canonical = rules.canonical(at)?;
        if canonical != at && reached(rules, at)? != reached(rules, canonical)? {
            // A small one is tested as it is.
            let small = whole_game(rules, canonical, SMALL, &mut FxHashSet::default(), options)?;
            return Ok(small.is_none());
        }
    }
    Ok(false)
}

/// The positions that are small enough to solve plainly.
///
/// Play from a large position may never come near an end. But its canonical state or its parts
/// may be small, and those of its moves too, and then their values must fit together.
struct Small<'a> {
    known: FxHashSet<Position>,
    room: Size,
    options: &'a Options,
}

impl Small<'_> {
    fn holds(&mut self, rules: &mut dyn Rules, positions: &[Position]) -> Result<bool> {
        for &at in positions {
            match whole_game(rules, at, self.room, &mut self.known, self.options)? {
                Some(new) => self.room.positions -= new.len(),
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    fn test_canonical(&mut self, plain: &mut PlainSolver<'_>, at: Position) -> Complaint {
        let canonical = plain.rules().canonical(at)?;
        if canonical == at || !self.holds(plain.rules(), &[canonical])? {
            return Ok(None);
        }
        let Some(steps) = few_steps(plain.rules(), at)? else { return Ok(None) };
        let mut moves = Vec::new();
        for step in steps {
            let next = plain.rules().canonical(step.to)?;
            if !self.holds(plain.rules(), &[next])? {
                return Ok(None);
            }
            moves.push(plain.verdict(next)?.before(step.edge())?);
        }
        let claimed = plain.verdict(canonical)?;
        let name = plain.rules().show(canonical);
        Ok((!claimed.is_best_of(&moves)).then(|| {
            format!(
                "its canonical state {name} is a {claimed}, but its best move is not worth that"
            )
        }))
    }

    fn test_parts(&mut self, rules: &mut dyn Rules, at: Position) -> Complaint {
        if rules.parts(at)? == [at] {
            return Ok(None);
        }
        let Some(steps) = few_steps(rules, at)? else { return Ok(None) };
        let mut plain = PlainGrundy::new(self.options);
        let mut values = Vec::new();
        for position in [at].into_iter().chain(steps.iter().map(|step| step.to)) {
            let parts = rules.parts(position)?;
            let is_small = self.holds(rules, &parts)?;
            match if is_small { plain.xor(rules, &parts)? } else { None } {
                Some(value) => values.push(value),
                None => return Ok(None),
            }
        }
        let claimed = values[0];
        let mex = (0..).find(|value| !values[1..].contains(value));
        Ok(mex.filter(|&mex| mex != claimed).map(|mex| {
            format!("its parts XOR to {claimed}, but the mex over its moves' parts is {mex}")
        }))
    }
}

/// All moves of a position, if it has some and not many.
fn few_steps(rules: &mut dyn Rules, at: Position) -> Result<Option<Vec<AnyStep>>> {
    let steps = rules.steps(at, Moves::Legal, SMALL.positions)?;
    Ok(Some(steps).filter(|steps| (1..SMALL.positions).contains(&steps.len())))
}
