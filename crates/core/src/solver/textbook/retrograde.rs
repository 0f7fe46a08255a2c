//! Retrograde analysis: working back from the ends of a game that may have cycles.
//!
//! See Ken Thompson, "Retrograde analysis of certain endgames", 1986.

use std::collections::{HashMap, VecDeque};

use crate::rules::{Game, Outcome, legal_moves};

/// The outcome of each position that `start` reaches and that a player can win, with the plies to
/// the end when the winner hurries and the loser delays. A position that is left out is a draw.
pub fn retrograde<G: Game<Value = Outcome>>(
    game: &G,
    start: &G::State,
) -> HashMap<G::State, (Outcome, u64)> {
    let Graph { parents, mut open_moves } = explore(game, start);

    let mut solved = HashMap::new();
    let mut queue = VecDeque::new();
    for (state, _) in open_moves.iter().filter(|&(_, &moves)| moves == 0) {
        let outcome = game.terminal(state).unwrap_or(Outcome::Loss); // whoever cannot move loses
        if outcome != Outcome::Draw {
            solved.insert(state.clone(), (outcome, 0));
            queue.push_back(state.clone());
        }
    }

    // The queue holds the nearest ends first. So the first winning move that is found is the
    // quickest, and the last losing move the slowest.
    while let Some(state) = queue.pop_front() {
        let (outcome, plies) = solved[&state];
        for (parent, is_extra_turn) in parents.get(&state).into_iter().flatten() {
            let for_mover = if *is_extra_turn { outcome } else { outcome.opposite() };
            let moves_left = open_moves.entry(parent.clone()).or_default();
            *moves_left -= 1;
            // One winning move is enough, but a position is lost only once every move is.
            let is_decided = for_mover == Outcome::Win || *moves_left == 0;
            if is_decided && !solved.contains_key(parent) {
                solved.insert(parent.clone(), (for_mover, plies + 1));
                queue.push_back(parent.clone());
            }
        }
    }
    solved
}

struct Graph<S> {
    /// The positions with a move to this one, and whether that move keeps the turn.
    parents: HashMap<S, Vec<(S, bool)>>,
    /// How many moves of each position are not yet known to win or to lose.
    open_moves: HashMap<S, usize>,
}

fn explore<G: Game>(game: &G, start: &G::State) -> Graph<G::State> {
    let mut graph = Graph { parents: HashMap::new(), open_moves: HashMap::new() };
    let mut waiting = vec![start.clone()];
    while let Some(state) = waiting.pop() {
        if graph.open_moves.contains_key(&state) {
            continue;
        }
        let mut moves = 0;
        for mv in legal_moves(game, &state) {
            let step = game.play(&state, &mv);
            let parents = graph.parents.entry(step.next().clone()).or_default();
            parents.push((state.clone(), step.is_extra_turn()));
            waiting.push(step.next().clone());
            moves += 1;
        }
        graph.open_moves.insert(state, moves);
    }
    graph
}
