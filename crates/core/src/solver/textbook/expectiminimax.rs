//! Expectiminimax: minimax in which a chance node is worth the mean of its moves.
//!
//! See Russell and Norvig, *Artificial Intelligence: A Modern Approach*, on stochastic games.

use std::collections::HashMap;

use crate::rules::{Chance, HasUtility, Value, legal_moves};
use crate::view::DynChance;

/// What the player to move can expect, if both play their best: the lead in a game of points, and
/// else 1 for a win, 0 for a draw and -1 for a loss.
pub fn expectiminimax<G: Chance>(
    game: &G,
    state: &G::State,
    memo: &mut HashMap<G::State, f64>,
) -> f64 {
    if let Some(&value) = memo.get(state) {
        return value;
    }
    let mut moves = Vec::new();
    for mv in legal_moves(game, state) {
        let step = game.play(state, &mv);
        let gain = game.gain_of(state, &mv, step.edge.gain).to_f64();
        let after = expectiminimax(game, step.next(), memo);
        let own = if step.is_extra_turn() { after } else { -after };
        moves.push((mv, gain + own));
    }
    let value = if moves.is_empty() {
        let further = game.further_score(state).unwrap_or_default();
        payoff(game.terminal(state).unwrap_or(G::Value::STUCK)) + further.to_f64()
    } else if game.is_lot(state) {
        let weight = |mv| game.weight_of(state, mv).to_f64();
        let total: f64 = moves.iter().map(|(mv, _)| weight(mv)).sum();
        moves.iter().map(|(mv, value)| weight(mv) / total * value).sum()
    } else {
        moves.iter().map(|&(_, value)| value).fold(f64::NEG_INFINITY, f64::max)
    };
    memo.insert(state.clone(), value);
    value
}

fn payoff<V: Value>(end: V) -> f64 {
    let utility = end.utility();
    if V::IS_SCORE { utility as f64 } else { utility.signum() as f64 }
}
