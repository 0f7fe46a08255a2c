//! Hackenbush on stalks. A board is one stalk, from the ground up.

use optiplay_core::{About, Fraction, Side};
use optiplay_partisan::Value;
use smallvec::{SmallVec, smallvec};

use super::Rules;
use super::board::{Board, EMPTY};

const COLOURS: [u8; 2] = *b"BR";
const GREEN: u8 = b'G';

pub(super) struct Hackenbush;

fn standing(stalk: &Board) -> &[u8] {
    &stalk.cells[..stalk.cells.iter().take_while(|&&edge| edge != EMPTY).count()]
}

/// A stalk as a column, as high as the highest of `all`.
pub(super) fn upright(stalk: &Board, all: &[Board]) -> Board {
    let height = all.iter().map(|it| it.cells.len()).max().unwrap_or(0);
    let edge = |level: usize| stalk.cells.get(level).copied().unwrap_or(b' ');
    Board { columns: 1, cells: (0..height).rev().map(edge).collect() }
}

impl Rules for Hackenbush {
    fn about(&self) -> About {
        About::new(
            "hackenbush",
            "Stalks are written from the ground up. Left cuts a blue edge, Right a red one, and either a green one. All \
             above the cut falls. The move 2 cuts the second edge, and 3:2 that of the third \
             stalk. Whoever cannot move loses.",
            "BRRB",
        ).with_title("Hackenbush")
    }

    fn marks(&self) -> &'static str {
        "BRG."
    }

    fn options(&self, stalk: &Board, side: Side) -> Vec<Board> {
        let cut = |edge: usize| {
            let mut stump = stalk.clone();
            stump.cells[edge..].fill(EMPTY);
            stump
        };
        let may_cut = |&edge: &usize| [COLOURS[side as usize], GREEN].contains(&stalk.cells[edge]);
        (0..stalk.cells.len()).filter(may_cut).map(cut).collect()
    }

    fn negative(&self, stalk: &Board) -> Board {
        stalk.swapped(COLOURS)
    }

    fn parts(&self, stalk: &Board) -> SmallVec<[Board; 2]> {
        match standing(stalk) {
            [] => SmallVec::new(),
            edges => smallvec![Board { columns: edges.len(), cells: edges.into() }],
        }
    }

    /// Green edges are a Nim heap. Without any, each edge counts 1 until the colour first changes,
    /// and from there on half as much as the one below. That rule is Thea van Roode's.
    fn known_value(&self, stalk: &Board) -> Option<Value> {
        let edges = standing(stalk);
        if edges.contains(&GREEN) {
            return edges
                .iter()
                .all(|&edge| edge == GREEN)
                .then(|| Value::nimber(edges.len() as u64));
        }
        let trunk = edges.iter().take_while(|&edge| Some(edge) == edges.first()).count();
        let sign = |edge: &u8| Fraction::from(if *edge == COLOURS[0] { 1 } else { -1 });
        let rest = edges[trunk..]
            .iter()
            .rev()
            .fold(Fraction::ZERO, |above, edge| (above + sign(edge)) * Fraction::new(1, 2));
        Value::number(&(edges[..trunk].iter().map(sign).sum::<Fraction>() + rest))
    }

    fn fault(&self, stalk: &Board) -> Option<&'static str> {
        if stalk.rows().len() > 1 {
            return Some("a stalk has no rows; write + between stalks");
        }
        let floats = stalk.cells[standing(stalk).len()..].iter().any(|&edge| edge != EMPTY);
        floats.then_some("an edge stands above a cut")
    }

    fn is_stalk(&self) -> bool {
        true
    }
}
