//! The Grundy value of an impartial game, after Sprague and Grundy.

use std::collections::{HashMap, HashSet};

use crate::rules::{Impartial, legal_moves};

/// The Grundy value: the least number that is not the value after any move.
pub fn grundy<G: Impartial>(game: &G, state: &G::State, memo: &mut HashMap<G::State, u64>) -> u64 {
    if let Some(&value) = memo.get(state) {
        return value;
    }
    let mut reached = HashSet::new();
    for mv in legal_moves(game, state) {
        reached.insert(grundy(game, game.play(state, &mv).next(), memo));
    }
    let mut mex = 0;
    while reached.contains(&mex) {
        mex += 1;
    }
    memo.insert(state.clone(), mex);
    mex
}
