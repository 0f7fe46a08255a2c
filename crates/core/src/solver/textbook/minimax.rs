//! Minimax with a memo: a position is worth its best move.

use std::collections::HashMap;

use crate::rules::{Game, Outcome, Score};

/// The lead that the player to move gets, if both play their best.
///
/// # Panics
/// If a score does not fit in 64 bits.
pub fn minimax<G: Game<Value = Score>>(
    game: &G,
    state: &G::State,
    memo: &mut HashMap<G::State, Score>,
) -> Score {
    if let Some(score) = game.terminal(state).or(memo.get(state).copied()) {
        return score;
    }
    let mut best = None;
    for mv in game.moves(state) {
        let step = game.play(state, &mv);
        let lead = minimax(game, step.next(), memo);
        // The lead from there on is the opponent's, unless the same player moves again.
        let own_lead = if step.is_extra_turn() { lead } else { lead.strict_neg() };
        best = best.max(Some(step.gained().strict_add(own_lead)));
    }
    let score = best.unwrap_or(0); // with no move, nothing more is scored
    memo.insert(state.clone(), score);
    score
}

/// Whether the player to move wins, draws or loses, if both play their best.
pub fn outcome<G: Game<Value = Outcome>>(
    game: &G,
    state: &G::State,
    memo: &mut HashMap<G::State, Outcome>,
) -> Outcome {
    if let Some(known) = game.terminal(state).or(memo.get(state).copied()) {
        return known;
    }
    let mut best = Outcome::Loss; // whoever cannot move loses
    for mv in game.moves(state) {
        let step = game.play(state, &mv);
        let after = outcome(game, step.next(), memo);
        best = best.max(if step.is_extra_turn() { after } else { after.opposite() });
        if best == Outcome::Win {
            break; // one winning move is enough
        }
    }
    memo.insert(state.clone(), best);
    best
}
