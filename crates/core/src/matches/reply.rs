//! The best reply: of the moves that keep the value the quickest, and of those the first.

use crate::erased::AnyGame;
use crate::limits::Result;
use crate::matches::graph::{Graph, Move, Question, Turn};
use crate::rules::Fraction;
use crate::solver::chance::Expectations;

/// Leaves each free player one move in each node that play can still reach.
pub(super) fn fix_best_moves(
    graph: &mut Graph,
    game: &dyn AnyGame,
    payoff: Question,
) -> Result<()> {
    let is_free = |&node: &u32| graph.nodes[node as usize].turn == Turn::Free;
    let _memory = game.options().reserve(48 * graph.nodes.len() as u64)?;
    let free = Vec::from_iter((0..graph.nodes.len() as u32).filter(is_free));
    if free.is_empty() {
        return Ok(());
    }

    let values = graph.solve(game, payoff)?;
    // Where play may never end, no move is quicker than another. But one must still get on.
    let mut onward = Vec::new();
    for &node in &free {
        let best = best_moves(graph, node, &values, payoff);
        let stage = |node: u32| values.verdict(node).stage();
        let gets_on = |mv: &&Move| {
            stage(node) == 0 || mv.gain != Fraction::ZERO || stage(mv.to) < stage(node)
        };
        onward.push(best.iter().find(gets_on).unwrap_or(&best[0]).clone());
        keep(graph, node, &best);
    }
    drop(values);

    let plies = graph.solve(game, Question::Plies)?;
    for (&node, onward) in free.iter().zip(onward) {
        let chosen = match plies.is_done(node) && !plies.verdict(node).is_endless() {
            true => best_moves(graph, node, &plies, Question::Plies).swap_remove(0),
            false => onward,
        };
        keep(graph, node, &[chosen]);
        graph.nodes[node as usize].turn = Turn::Policy;
    }
    Ok(())
}

fn best_moves(graph: &Graph, node: u32, values: &Expectations, question: Question) -> Vec<Move> {
    let keeps_value = |mv: &&Move| {
        let (gain, again) = graph.edge(node, mv, question);
        values.keeps_value([node, mv.to], &gain, again)
    };
    graph.moves_of(node).iter().filter(keeps_value).cloned().collect()
}

/// Leaves a node only these of its moves.
fn keep(graph: &mut Graph, node: u32, moves: &[Move]) {
    let range = &mut graph.nodes[node as usize].moves;
    range.end = range.start + moves.len() as u32;
    graph.moves[range.start as usize..range.end as usize].clone_from_slice(moves);
}
