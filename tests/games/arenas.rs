//! Graphs with owners and values, against minimax from MAX's side on the very same data.

use optiplay_core::solver::textbook::{Visit, Window, alpha_beta};
use optiplay_core::{EdgeList, Engine, Game, GraphEdge, Notation, Options, Player, Score};
use optiplay_games::Graph;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Whether MAX owns it, its value if it is a leaf, and its edges: how far back, and with what gain.
type Node = (bool, Score, Vec<(usize, Score)>);

fn owner(node: &Node) -> Player {
    if node.0 { Player::Max } else { Player::Min }
}

fn edges(nodes: &[Node], from: usize) -> impl Iterator<Item = (usize, Score)> {
    let edges = nodes[from].2.iter();
    edges.filter_map(move |&(back, gain)| Some((from.checked_sub(back)?, gain)))
}

fn brute_force(nodes: &[Node], at: usize) -> Score {
    let sign = if nodes[at].0 { 1 } else { -1 };
    let values = edges(nodes, at).map(|(to, gain)| sign * gain + brute_force(nodes, to));
    values.max_by_key(|value| sign * value).unwrap_or(nodes[at].1)
}

/// Every value is exact inside its window, and else a true bound.
fn assert_sound(nodes: &[Node], at: usize, lead: i128, visit: &Visit) {
    let truth = lead + i128::from(brute_force(nodes, at));
    let Window { alpha, beta } = visit.window;
    assert!(visit.value <= alpha || visit.value <= truth);
    assert!(visit.value >= beta || visit.value >= truth);
    for ((to, gain), child) in edges(nodes, at).zip(&visit.children) {
        assert_sound(nodes, to, lead + owner(&nodes[at]).view(gain), child);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn values_match_brute_force(
        nodes in vec((any::<bool>(), -9..=9i64, vec((1..5usize, -2..=2i64), 0..4)), 1..12),
        leaves_have_owners: bool,
    ) {
        let mut list = EdgeList::new();
        for (number, node) in nodes.iter().enumerate() {
            let is_leaf = edges(&nodes, number).next().is_none();
            list.insert_node(&number.to_string());
            for (to, gain) in edges(&nodes, number) {
                let mut edge = GraphEdge::new(number, to);
                edge.gain = Some(gain);
                list.add_edge(edge);
            }
            if is_leaf {
                list.set_value(number, node.1);
            }
            if !is_leaf || leaves_have_owners {
                list.set_owner(number, owner(node));
            }
        }
        let game = Graph::<Score>::new(list).unwrap();
        let mut engine = Engine::new(&game, &Options::new());
        for at in 0..nodes.len() {
            let (player, truth) = (game.player(&at).unwrap(), brute_force(&nodes, at).into());
            prop_assert!(game.terminal(&at).is_some() || player == owner(&nodes[at]));
            prop_assert_eq!(player.view(engine.verdict(&at).unwrap().score().unwrap()), truth);
            let visit = alpha_beta(&game, &at, player, 0, Window::WHOLE);
            prop_assert_eq!(visit.value, truth);
            assert_sound(&nodes, at, 0, &visit);
        }
    }
}

/// With the best move first, alpha-beta looks at b^ceil(d/2) + b^floor(d/2) - 1 leaves of a tree
/// of depth d with b moves a node: Knuth and Moore, "An analysis of alpha-beta pruning", 1975.
#[test]
fn a_well_ordered_tree_is_cut_to_the_minimum() {
    fn leaves(visit: &Visit) -> usize {
        visit.children.iter().map(leaves).sum::<usize>().max(1)
    }
    let mut list = EdgeList::new();
    for node in 0..1 + 3 + 9 + 27 + 81 + 243 {
        list.insert_node(&node.to_string());
        if node > 0 {
            list.add_edge(GraphEdge::new((node - 1) / 3, node));
        }
        if node > 3 + 9 + 27 + 81 {
            list.set_value(node, 0);
        }
    }
    let tree = Graph::<Score>::new(list).unwrap();
    assert_eq!(leaves(&alpha_beta(&tree, &0, Player::Max, 0, Window::WHOLE)), 27 + 9 - 1);
}
