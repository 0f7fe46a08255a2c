//! Alpha-beta, from MAX's side, with a record of what it looks at.

use crate::rules::{Game, Player, Score, legal_moves};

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
