//! The laws about values, tested against a solver that trusts nothing but the rules.

use rustc_hash::FxHashSet;

use crate::check::audit::{Complaint, Witness};
use crate::check::report::Law;
use crate::erased::AnyGame;
use crate::limits::{Options, Result};
use crate::rules::Verdict;
use crate::solver::{Method, Role};
use crate::view::{Moves, Position, Rules, Text};

type ValueLaw = fn(&mut PlainSolver<'_>, Position) -> Complaint;

/// The first is the only one that a game of chance or of costs relies on.
pub(super) const LAWS: [(Law, ValueLaw); 3] =
    [(Law::Symmetry, symmetry), (Law::Bounds, bounds), (Law::PromisingMoves, promising_moves)];

/// Plain retrograde analysis, or the only solver that the game allows, with no symmetric states
/// merged.
pub(super) struct PlainSolver<'a> {
    pub(super) engine: &'a mut dyn AnyGame,
    pub(super) method: Method,
    solver: usize,
}

impl<'a> PlainSolver<'a> {
    pub(super) fn new(engine: &'a mut dyn AnyGame, options: &Options) -> Self {
        let listings = engine.listings();
        let listing =
            listings.iter().position(|&it| it == (Method::Retrograde, Role::Fallback)).unwrap_or(0);
        let options = options.clone().with_symmetry(false).with_exact(false);
        let method = listings[listing].0;
        let solver = engine.build_solver(listing, &options, &[]);
        Self { engine, method, solver }
    }

    pub(super) fn verdict(&mut self, at: Position) -> Result<Verdict> {
        Ok(self.engine.ask_solver(self.solver, at)?.expect("it takes any position"))
    }
}

impl Witness for PlainSolver<'_> {
    fn rules(&mut self) -> &mut dyn Rules {
        self.engine.rules_mut()
    }
}

fn symmetry(plain: &mut PlainSolver<'_>, at: Position) -> Complaint {
    let canonical = plain.rules().canonical(at)?;
    if plain.rules().canonical(canonical)? != canonical {
        let name = plain.rules().show(canonical);
        return Ok(Some(format!("its canonical state {name} is not its own canonical state")));
    }
    let (own, other) = (plain.verdict(at)?, plain.verdict(canonical)?);
    Ok((!own.ties_with(&other) || own.is_endless() != other.is_endless()).then(|| {
        let name = plain.rules().show(canonical);
        format!("it is a {own}, but its canonical state {name} is a {other}")
    }))
}

fn bounds(plain: &mut PlainSolver<'_>, at: Position) -> Complaint {
    if plain.rules().is_over(at) {
        return Ok(None);
    }
    let ([worst, best], verdict) = (plain.rules().bounds(at), plain.verdict(at)?);
    let (side, bound) = match verdict.utilities() {
        (_, most) if most < worst.utilities().0 => ("worse", worst),
        (least, _) if least > best.utilities().1 => ("better", best),
        _ => return Ok(None),
    };
    Ok(Some(format!("it is a {verdict}, which is {side} than its bound, a {bound}")))
}

fn promising_moves(plain: &mut PlainSolver<'_>, at: Position) -> Complaint {
    let rules = plain.rules();
    if rules.is_over(at) {
        return Ok(None);
    }
    let names = |moves| rules.move_names(at, moves, usize::MAX, Text::Debug);
    let legal = FxHashSet::from_iter(names(Moves::Legal)?);
    if let Some(name) = names(Moves::Promising)?.iter().find(|&name| !legal.contains(name)) {
        return Ok(Some(format!("the promising move {name} is not legal")));
    }
    let steps = rules.steps(at, Moves::Promising, usize::MAX)?;
    let verdict = plain.verdict(at)?;
    for step in steps {
        if plain.verdict(step.to)?.before(step.edge())?.ties_with(&verdict) {
            return Ok(None);
        }
    }
    Ok(Some(format!("it is a {verdict}, but no promising move achieves that")))
}
