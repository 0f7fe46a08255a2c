//! The laws about values, tested against solvers that trust nothing but the rules.

use itertools::Itertools;

use crate::check::{Law, Probe, first_fault};
use crate::engine::Engine;
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::rules::capability::Impartial;
use crate::rules::game::{Game, end_value, legal_moves};
use crate::rules::value::{Outcome, Ranked, Value};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::grundy::Grundy;
use crate::solver::list::{Fit, Role};
use crate::solver::method::Method;
use crate::solver::minimax::Minimax;
use crate::solver::retrograde::Retrograde;

/// Plain minimax or, where cycles are possible, plain retrograde analysis.
fn reference<'g, G: Game>(game: &'g G, options: &Options) -> Box<dyn Solver<G> + 'g> {
    let options = options.clone().with_symmetry(false);
    if G::Value::IS_SCORE {
        Box::new(Minimax::new(game, &options))
    } else {
        Box::new(Retrograde::for_any_value(game, &options))
    }
}

type ValueTest<G> = fn(&G, &<G as Game>::State, &mut dyn Solver<G>) -> Result<Option<String>>;

/// A law tested on each state with the reference solver at hand.
fn against_reference<G: Game>(law: Law, game: &G, test: ValueTest<G>) -> Probe<'_, G::State> {
    Probe::solving(law, move |states, options| {
        let mut reference = reference(game, options);
        first_fault(game, states, options, &mut |state| test(game, state, reference.as_mut()))
    })
}

pub(super) fn symmetry<G: Game>(game: &G) -> Probe<'_, G::State> {
    against_reference(Law::Symmetry, game, |game, state, reference| {
        let canonical = game.canonical(state.clone());
        if game.canonical(canonical.clone()) != canonical {
            return Ok(Some(format!(
                "its canonical state {} is not its own canonical state",
                game.show(&canonical)
            )));
        }
        let (own, other) = (reference.verdict(state)?, reference.verdict(&canonical)?);
        Ok((own != other).then(|| {
            format!("it is a {own}, but its canonical state {} is a {other}", game.show(&canonical))
        }))
    })
}

pub(super) fn bounds<G: Game>(game: &G) -> Probe<'_, G::State> {
    against_reference(Law::Bounds, game, |game, state, reference| {
        if end_value(game, state).is_some() {
            return Ok(None);
        }
        let (bounds, verdict) = (game.bounds(state), reference.verdict(state)?);
        let rank = verdict.ranks().0;
        let (side, bound) =
            if rank < bounds.least { ("worse", bounds.least) } else { ("better", bounds.most) };
        let within = (bounds.least..=bounds.most).contains(&rank);
        Ok((!within).then(|| {
            format!(
                "it is a {verdict}, which is {side} than its bound, a {}",
                G::Value::verdict(bound)
            )
        }))
    })
}

pub(super) fn promising_moves<G: Game>(game: &G) -> Probe<'_, G::State> {
    against_reference(Law::PromisingMoves, game, |game, state, reference| {
        if end_value(game, state).is_some() {
            return Ok(None);
        }
        let verdict = reference.verdict(state)?;
        let legal: rustc_hash::FxHashSet<_> =
            game.moves(state).into_iter().map(|mv| format!("{mv:?}")).collect();
        let mut has_best = false;
        for mv in game.promising_moves(state) {
            if !legal.contains(&format!("{mv:?}")) {
                return Ok(Some(format!("the promising move {mv:?} is not legal")));
            }
            let step = game.play(state, &mv);
            has_best |= reference.verdict(&step.next)?.before(step.edge)?.ties_with(&verdict);
        }
        Ok((!has_best).then(|| format!("it is a {verdict}, but no promising move achieves that")))
    })
}

pub(crate) fn splitting<G: Impartial>(game: &G) -> Probe<'_, G::State> {
    Probe::solving(Law::Splitting, move |states, options| {
        let mut unaided = Grundy::unaided(game, options);
        let mut engine = Engine::for_grundy_values(game, options);
        let mut test = |state: &G::State| {
            let value = unaided.grundy(state)?;
            let parts = game.parts(state).into_iter().collect_vec();
            let xor = parts
                .iter()
                .try_fold(0, |xor, part| unaided.grundy(part).map(|value| xor ^ value))?;
            if xor != value {
                let parts = parts.iter().map(|part| game.show(part)).join(", ");
                return Ok(Some(format!(
                    "its Grundy value is {value}, but its parts ({parts}) XOR to {xor}"
                )));
            }
            let formula = game.known_grundy(state).filter(|_| parts.len() == 1);
            for claimed in formula.into_iter().chain(engine.verdict(state)?.grundy()) {
                if claimed != value {
                    return Ok(Some(format!("its Grundy value is {value}, not {claimed}")));
                }
            }
            for wanted in 0..value {
                let Some(mv) = game.move_to_grundy(state, wanted) else { continue };
                let legal =
                    legal_moves(game, state).any(|legal| format!("{legal:?}") == format!("{mv:?}"));
                if !legal || unaided.grundy(&game.play(state, &mv).next)? != wanted {
                    return Ok(Some(format!("{mv:?} is not a move to Grundy value {wanted}")));
                }
            }
            Ok(None)
        };
        first_fault(game, states, options, &mut |state| unless_cyclic(test(state)))
    })
}

/// A solver that refuses a cycle breaks no law.
fn unless_cyclic(fault: Result<Option<String>>) -> Result<Option<String>> {
    if matches!(fault, Err(Error::Cycle { .. })) { Ok(None) } else { fault }
}

fn disagreement(truth: Verdict, claim: Verdict, method: Method) -> Option<String> {
    let complaint = || format!("it is a {truth}, but {method} finds a {claim}");
    if !claim.ties_with(&truth) {
        Some(complaint())
    } else if truth.is_endless() && !claim.is_endless() {
        Some(format!("it is an endless draw, but {method} finds a tie; list `.may_cycle()`"))
    } else {
        (claim.is_endless() != truth.is_endless()).then(complaint)
    }
}

pub(super) fn agreement<G: Game>(game: &G) -> Probe<'_, G::State> {
    Probe::solving(Law::Agreement, move |states, options| {
        let mut reference = reference(game, options);
        let engine = Engine::new(game, options);
        // Without bounds alpha-beta is slow, so it is tested only if the game lists it.
        let listings = game.solvers().completed().listings;
        for listing in listings.iter().filter(|listing| listing.role != Role::ByName) {
            let mut options = options.clone();
            options.expects_cycles = true;
            let (mut solver, options) = ((listing.build)(&options), &options);
            solver.prepare(states);
            let fault = first_fault(game, states, options, &mut |state| {
                if (listing.fit)(state) == Fit::No {
                    return Ok(None);
                }
                let (truth, claim) = (reference.verdict(state)?, solver.verdict(state));
                match claim {
                    // The engine would go on to the next solver.
                    Err(Error::Cycle { .. } | Error::Memory { .. } | Error::TooLarge(_)) => {
                        Ok(None)
                    }
                    claim => Ok(disagreement(truth, claim?, listing.method)),
                }
            })?;
            if fault.is_some() {
                return Ok(fault);
            }
        }
        let Some(largest) = states.last().filter(|_| engine.solvers.census.is_some()) else {
            return Ok(None);
        };
        first_fault(game, std::slice::from_ref(largest), options, &mut |state| {
            let plain = Engine::new(game, options);
            let plain = if G::Value::IS_SCORE {
                plain.with_method(Method::Minimax)
            } else {
                plain.with_method(Method::Retrograde)
            };
            let (truth, claim) = (plain?.census(state)?, engine.census(state)?);
            let counts = |census: &crate::Census<'_>| {
                [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| census.count(outcome))
            };
            let (truth, claim) = (counts(&truth), counts(&claim));
            Ok((truth != claim).then(|| {
                format!(
                    "{truth:?} positions are won, drawn and lost, but the census finds {claim:?}"
                )
            }))
        })
    })
}
