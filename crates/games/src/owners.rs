//! Who moves at each node of a graph that has owners, or values on its leaves.

use optiplay_core::{EdgeList, GraphEdge, InputError, Outcome, Player};

/// An owner for every node, or none at all for a graph on which either player may stand anywhere.
pub(crate) fn owners<'l, I: Iterator<Item = &'l GraphEdge>>(
    list: &'l EdgeList,
    leaving: impl Fn(usize) -> I,
) -> Result<Vec<Player>, InputError> {
    if !list.has_owners() && !list.has_values() {
        return Ok(Vec::new());
    }
    let nodes = 0..list.node_count();
    let mut is_root = vec![true; nodes.len()];
    list.edges().iter().for_each(|edge| is_root[edge.to] = false);
    // Unless a node below the roots has an owner, the players take turns from there.
    let takes_turns = nodes.clone().all(|node| is_root[node] || list.owner(node).is_none());
    // Where MAX gets a value or the game is drawn, it is all the same who would move.
    let is_indifferent = |node| {
        list.has_owners() && (list.value(node).is_some() || list.end(node) == Some(Outcome::Draw))
    };
    let unsure = |node, why: &str| {
        let name = list.name(node);
        InputError::new(format!("{why} at node {name:?}; add player, as max or min, to each node"))
    };

    let first_owner = |node| {
        let starts = is_root[node] && (!list.has_owners() || is_indifferent(node));
        list.owner(node).or(starts.then_some(Player::Max))
    };
    let mut owners: Vec<_> = nodes.clone().map(first_owner).collect();
    let mut waiting: Vec<_> =
        nodes.clone().filter_map(|node| Some((node, owners[node]?))).collect();
    while let Some((node, owner)) = waiting.pop() {
        for &GraphEdge { to, again, .. } in leaving(node) {
            let next = if again { owner } else { owner.opponent() };
            match owners[to] {
                None if takes_turns || is_indifferent(to) => {
                    owners[to] = Some(next);
                    waiting.push((to, next));
                }
                Some(other) if other != next && !is_indifferent(to) && takes_turns => {
                    return Err(unsure(to, "as the players take turns, both come to move"));
                }
                Some(other) if other != next && again && list.owner(to).is_some() => {
                    let [from, to] = [node, to].map(|node| list.name(node));
                    return Err(InputError::new(format!(
                        "the edge from {from:?} to {to:?} is an extra turn, but their players differ"
                    )));
                }
                _ => {}
            }
        }
    }
    nodes.map(|node| owners[node].ok_or_else(|| unsure(node, "nothing says who moves"))).collect()
}
