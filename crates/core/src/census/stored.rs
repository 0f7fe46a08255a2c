//! Testing a stored verdict against the rules. No name of a game says as surely that they are its
//! own.

use crate::limits::{Error, Result};
use crate::rules::{
    Expectation, Fraction, Game, HasUtility, Measure, Objective, Value, Verdict, opaque_debug,
};
use crate::view::{DynChance, Moves, any_move};

/// Gives the stored verdict on a state, if there is one.
type LookUp<'a, G> = &'a mut dyn FnMut(<G as Game>::State) -> Result<Option<Verdict>>;

/// See [`Chance::is_mid_move`](crate::Chance::is_mid_move).
const DEEPEST_MOVE: usize = 64;

/// What a game's rules make of the verdicts in a table. Each method passes on the errors of its
/// `look_up`.
#[doc(hidden)]
pub struct TableRules<'g, G: Game> {
    game: &'g G,
    chance: Option<&'g dyn DynChance<G::State, G::Move>>,
    minimizes: bool,
}

impl<'g, G: Game> TableRules<'g, G> {
    pub fn new(game: &'g G) -> Self {
        let claims = game.solvers().claims;
        Self { game, chance: claims.chance, minimizes: claims.objective == Objective::Minimize }
    }

    pub fn has_chance(&self) -> bool {
        self.chance.is_some()
    }

    /// Whether the game has such verdicts at all.
    pub fn is_of_its_kind(&self, verdict: Verdict) -> bool {
        let is_in_points = match verdict.expectation() {
            Some(expectation) => expectation.is_margin(),
            None => verdict.score().is_some() || verdict.is_cost(),
        };
        is_in_points == G::Value::IS_SCORE
            && verdict.expectation().is_some() == self.chance.is_some()
            && verdict.is_cost() == self.minimizes
    }

    /// The verdict on any state. That on the second half of a move is not stored, but worked out.
    pub fn verdict(&self, state: G::State, look_up: LookUp<'_, G>) -> Result<Option<Verdict>> {
        self.verdict_within(state, DEEPEST_MOVE, look_up)
    }

    fn verdict_within(
        &self,
        state: G::State,
        depth: usize,
        look_up: LookUp<'_, G>,
    ) -> Result<Option<Verdict>> {
        if !self.chance.is_some_and(|chance| chance.is_half_a_move(&state)) {
            return Ok(look_up(state)?.filter(|&verdict| self.is_of_its_kind(verdict)));
        }
        let Some(depth) = depth.checked_sub(1) else {
            return Err(Error::broken(self.game, &state, "too many half moves follow one another"));
        };
        let moves = self.moves(&state, depth, look_up)?;
        Ok(moves.map(|moves| if moves.is_empty() { self.end(&state) } else { mean(&moves) }))
    }

    /// Whether `verdict` is what the rules make of the verdicts after the moves of `state`. It is
    /// not if any of those is missing.
    pub fn follows(
        &self,
        state: &G::State,
        verdict: Verdict,
        look_up: LookUp<'_, G>,
    ) -> Result<bool> {
        let Some(moves) = self.moves(state, DEEPEST_MOVE, look_up)? else { return Ok(false) };
        if moves.is_empty() {
            return Ok(verdict.ties_with(&self.end(state)));
        }
        if self.chance.is_some_and(|chance| chance.is_chance_node(state)) {
            return Ok(verdict.ties_with(&mean(&moves)));
        }
        let moves = Vec::from_iter(moves.into_iter().map(|(_, worth)| worth));
        // On a cycle a false score can prop itself up, but no move then gets nearer to it.
        Ok(verdict.is_best_of(&moves) && moves.iter().any(|mv| mv.achieves(&verdict)))
    }

    /// The weight of each move that can be made, and what it is worth. `None` if any is not stored.
    fn moves(
        &self,
        state: &G::State,
        depth: usize,
        look_up: LookUp<'_, G>,
    ) -> Result<Option<Vec<(Fraction, Verdict)>>> {
        let mut legal = Vec::new();
        any_move(self.game, state, Moves::Legal, &mut |_, mv| {
            legal.push(mv);
            false
        });
        let dice = self.chance.filter(|chance| chance.is_chance_node(state));
        let mut moves = Vec::new();
        for mv in legal {
            let weight = dice.map_or(Fraction::ONE, |dice| dice.weight_of(state, &mv));
            if weight <= Fraction::ZERO {
                continue;
            }
            let step = self.game.play(state, &mv);
            let Some(after) = self.verdict_within(step.next, depth, look_up)? else {
                return Ok(None);
            };
            let worth = match self.chance {
                Some(it) => {
                    Ok(after.before_gain(&it.gain_of(state, &mv, step.edge.gain), step.edge.again))
                }
                None => after.before(step.edge),
            };
            let Ok(worth) = worth else { return Ok(None) };
            moves.push((weight, worth));
        }
        Ok(Some(moves))
    }

    fn end(&self, state: &G::State) -> Verdict {
        let utility = self.game.terminal(state).unwrap_or(G::Value::STUCK).utility();
        let Some(chance) = self.chance else {
            return if self.minimizes {
                Verdict::from_cost(utility)
            } else {
                G::Value::verdict(utility)
            };
        };
        let score = || chance.further_score(state).unwrap_or_default() + utility.into();
        Verdict::from_expectation(match G::Value::IS_SCORE {
            true if self.minimizes => Expectation::around(&score(), Measure::Cost),
            true => Expectation::around(&score(), Measure::Lead),
            false => Expectation::around(&Fraction::new(utility.signum() + 1, 2), Measure::Win),
        })
    }
}

fn mean(moves: &[(Fraction, Verdict)]) -> Verdict {
    let total = moves.iter().map(|(weight, _)| weight.clone()).sum();
    let terms =
        moves.iter().filter_map(|(it, worth)| Some((it.share_of(&total), worth.expectation()?)));
    Verdict::from_expectation(Expectation::mean(&Vec::from_iter(terms)))
}

impl<G: Game> Clone for TableRules<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for TableRules<'_, G> {}

opaque_debug!(TableRules);
