//! The law of agreement: each solver, and the census, against the plain one.

use crate::check::audit::{Audit, Complaint, Witness};
use crate::check::report::Law;
use crate::check::splitting::PlainGrundy;
use crate::check::values::PlainSolver;
use crate::erased::CensusPlan;
use crate::limits::{Error, Result};
use crate::rules::{Outcome, Verdict};
use crate::solver::{Method, Role};
use crate::view::Position;

pub(super) fn test_solvers(
    audit: &mut Audit<'_>,
    plain: &mut PlainSolver<'_>,
    positions: &[Position],
    wanted: fn(Method) -> bool,
) -> Result<()> {
    let mut options = audit.options.clone();
    options.standing.expects_cycles = true;
    let mut grundy = PlainGrundy::new(audit.options);
    for (listing, (method, role)) in plain.engine.listings().into_iter().enumerate() {
        // Without bounds alpha-beta is slow, so it is tested only if the game lists it.
        if !matches!(role, Role::Listed | Role::Fallback) || !wanted(method) || audit.is_over() {
            continue;
        }
        let solver = plain.engine.build_solver(listing, &options, positions);
        let mut fits = true;
        let law = if method == Method::Grundy { Law::Splitting } else { Law::Agreement };
        audit.run_keeping_positions(law, plain, positions, &mut |plain, at| {
            let claim = match fits.then(|| plain.engine.ask_solver(solver, at)) {
                Some(Ok(Some(claim))) => claim,
                // The engine would go on to the next solver.
                None | Some(Ok(None) | Err(Error::Cycle { .. } | Error::Declined(_))) => {
                    return Ok(None);
                }
                Some(Err(Error::Memory { .. } | Error::TooLarge(_))) if role == Role::Listed => {
                    fits = false;
                    return Ok(None);
                }
                Some(Err(error)) => return Err(error),
            };
            if let Some(claimed) = claim.grundy()
                && let Some(value) = grundy.value(plain.rules(), at)?.filter(|&it| it != claimed)
            {
                return Ok(Some(format!("its Grundy value is {value}, not {claimed}")));
            }
            Ok(disagreement(plain.verdict(at)?, claim, method))
        })?;
        plain.engine.drop_solvers(solver);
    }
    Ok(())
}

pub(super) fn test_census(
    audit: &mut Audit<'_>,
    plain: &mut PlainSolver<'_>,
    positions: &[Position],
) -> Result<()> {
    match positions.last() {
        Some(&largest) if plain.engine.has_compact_census() => {
            audit.run(Law::Agreement, plain, &[largest], &mut census)
        }
        _ => Ok(()),
    }
}

fn disagreement(truth: Verdict, claim: Verdict, method: Method) -> Option<String> {
    if claim.ties_with(&truth) && claim.is_endless() == truth.is_endless() {
        None
    } else if (truth, claim) == (Verdict::ENDLESS, Verdict::TIE) {
        Some(format!("it is an endless draw, but {method} finds a tie; the game is not acyclic"))
    } else {
        Some(format!("it is a {truth}, but {method} finds a {claim}"))
    }
}

fn census(plain: &mut PlainSolver<'_>, start: Position) -> Complaint {
    let counts = |method| {
        let census =
            plain.engine.census(&[start], CensusPlan { method, ..CensusPlan::default() })?;
        Ok([Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| census.count(outcome)))
    };
    let truth = counts(Some(plain.method))?;
    let claim = counts(None)?;
    Ok((truth != claim).then(|| {
        format!("{truth:?} positions are won, drawn and lost, but the census finds {claim:?}")
    }))
}
