//! Testing a stored verdict against the rules. No name of a game says as surely that they are its
//! own.

use crate::limits::Result;
use crate::rules::{Game, HasUtility, Verdict};

/// Whether `verdict` is what the rules make of the verdicts that `look_up` has for the moves of
/// `state`. It is not if any of those is missing.
///
/// # Errors
/// Those of `look_up`.
pub fn follows_from_rules<G: Game>(
    game: &G,
    state: &G::State,
    verdict: Verdict,
    look_up: &mut dyn FnMut(G::State) -> Result<Option<Verdict>>,
) -> Result<bool> {
    let end = game.terminal(state);
    let mut moves = Vec::new();
    if end.is_none() {
        for mv in game.moves(state) {
            let step = game.play(state, &mv);
            match look_up(step.next)?.map(|after| after.before(step.edge)) {
                Some(Ok(worth)) => moves.push(worth),
                _ => return Ok(false),
            }
        }
    }
    if moves.is_empty() {
        return Ok(verdict.ties_with(&G::Value::verdict(end.unwrap_or(G::Value::STUCK).utility())));
    }
    // On a cycle a false score can prop itself up, but no move then gets nearer to it.
    Ok(verdict.is_best_of(&moves) && moves.iter().any(|mv| mv.achieves(&verdict)))
}
