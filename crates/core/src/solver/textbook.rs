//! The three recurrences of optimal play, and alpha-beta, as a textbook writes them. Start reading
//! here.
//!
//! Each is a recursive function that works on any [`Game`]. They have no limits, take no notice of
//! symmetry, and overflow the stack on a cycle or a very long game. The other solvers give the same
//! answers without those faults, and are tested against these.
//!
//! ```
//! # use optiplay_core::{Game, Impartial, Outcome, Step};
//! # struct Coins;
//! # impl Game for Coins {
//! #     type State = u64; type Move = u64; type Value = Outcome;
//! #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
//! #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
//! # }
//! # impl Impartial for Coins {}
//! use std::collections::HashMap;
//! use optiplay_core::solver::textbook;
//!
//! assert_eq!(textbook::outcome(&Coins, &9, &mut HashMap::new()), Outcome::Loss);
//! assert_eq!(textbook::grundy(&Coins, &11, &mut HashMap::new()), 2);
//! ```

use std::collections::{HashMap, HashSet};

use crate::rules::capability::Impartial;
use crate::rules::game::{Game, legal_moves};
use crate::rules::player::Player;
use crate::rules::value::{Outcome, Score};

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

/// The values that can still matter: MAX is sure of `alpha` elsewhere, and MIN of `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// A value this low or lower is one that MAX will avoid.
    pub alpha: i128,
    /// A value this high or higher is one that MIN will avoid.
    pub beta: i128,
}

impl Window {
    /// From minus infinity to infinity.
    pub const WHOLE: Self = Self { alpha: i128::MIN, beta: i128::MAX };

    /// The window once `player` has found a move that is worth `value`.
    #[must_use]
    pub fn after(self, player: Player, value: i128) -> Self {
        match player {
            Player::Max => Self { alpha: self.alpha.max(value), ..self },
            Player::Min => Self { beta: self.beta.min(value), ..self },
        }
    }
}

/// What [`alpha_beta`] did at one node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The window on arrival.
    pub window: Window,
    /// What MAX gets. It is exact inside the window, and else only a bound.
    pub value: i128,
    /// A visit for each move that was searched, in order. The other moves were cut.
    pub children: Vec<Visit>,
}

/// Minimax from MAX's side, from left to right, leaving out the moves that cannot matter. `player`
/// is to move, and MAX is `lead` ahead. Start with a lead of 0 and [`Window::WHOLE`].
///
/// See Knuth and Moore, "An analysis of alpha-beta pruning", 1975.
pub fn alpha_beta<G: Game<Value = Score>>(
    game: &G,
    state: &G::State,
    player: Player,
    lead: i128,
    window: Window,
) -> Visit {
    let mut children = Vec::new();
    let mut narrowed = window;
    for mv in legal_moves(game, state) {
        let step = game.play(state, &mv);
        let next_player = if step.is_extra_turn() { player } else { player.opponent() };
        let next_lead = lead + player.view(step.gained());
        let child = alpha_beta(game, step.next(), next_player, next_lead, narrowed);
        narrowed = narrowed.after(player, child.value);
        children.push(child);
        if narrowed.alpha >= narrowed.beta {
            break; // the opponent has something as good elsewhere, and will not come here
        }
    }
    let values = children.iter().map(|child| child.value);
    let best = match player {
        Player::Max => values.max(),
        Player::Min => values.min(),
    };
    let at_the_end = || lead + player.view(game.terminal(state).unwrap_or(0));
    Visit { window, value: best.unwrap_or_else(at_the_end), children }
}
