//! A component in exact fractions: fix both strategies, solve the linear equations, and verify.
//!
//! A place stands for two nodes, `2 * place + side`, whose values are seen by one player, Max. On
//! side 0 Max moves there, and on side 1 Min does.

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::limits::{Options, Result};
use crate::solver::chance::linear::{Elimination, Row};
use crate::solver::chance::stalling::end_components;
use crate::solver::components::{Component, Kind};

struct Move {
    to: Option<usize>,
    /// Max's gain, and for a move that leaves, all that follows too.
    constant: BigRational,
    /// Its probability in a chance node, and otherwise 1.
    share: BigRational,
}

struct Node {
    is_chance_node: bool,
    moves: Vec<Move>,
}

pub(super) struct Equations<'a> {
    nodes: Vec<Node>,
    /// The move that each node's player has chosen.
    strategy: Vec<usize>,
    elimination: Elimination<'a>,
}

impl<'a> Equations<'a> {
    /// `exit` gives Max's value of a node beyond the component, on a side.
    pub(super) fn new(
        component: &Component,
        exit: &dyn Fn(u32, usize) -> BigRational,
        effort: u64,
        options: &'a Options,
    ) -> Self {
        let node = |node: usize| {
            let links = component.links(node / 2);
            let side = node % 2;
            let is_chance_node = component.kinds[node / 2] == Kind::Chance;
            let total = component.total_weight(node / 2).to_ratio();
            let moves = links.iter().map(|link| {
                let next_side = side ^ usize::from(!link.again);
                let gain = component.gain(link).negated_if(side == 1).to_ratio();
                Move {
                    to: link.is_inner.then_some(2 * link.to as usize + next_side),
                    constant: if link.is_inner { gain } else { gain + exit(link.to, next_side) },
                    share: if is_chance_node {
                        component.weight(link).to_ratio() / &total
                    } else {
                        One::one()
                    },
                }
            });
            Node { is_chance_node, moves: moves.collect() }
        };
        Self {
            nodes: (0..2 * component.len()).map(node).collect(),
            strategy: Vec::new(),
            elimination: Elimination { effort, options },
        }
    }

    /// The value of every node, or `None` if the effort is spent. `guess` has a move for each
    /// place.
    ///
    /// Improving a strategy move by move can get stuck where a player may stall. It cannot if later
    /// payoffs count a little less, and if that is little enough, the strategies are best without
    /// it.
    pub(super) fn solve(&mut self, guess: &[usize]) -> Result<Option<Vec<BigRational>>> {
        self.strategy = guess.iter().flat_map(|&mv| [mv; 2]).collect();
        let mut loss = BigRational::new(1.into(), (1 << 20).into());
        loop {
            let Some(values) = self.evaluate(&One::one())? else { return Ok(None) };
            if self.is_optimal(&values)? {
                return Ok(Some(values));
            }
            // Hoffman and Karp's method: Max improves only when Min has found a best reply.
            let discount = BigRational::one() - &loss;
            loop {
                let Some(values) = self.evaluate(&discount)? else { return Ok(None) };
                if !self.improve(1, &values, &discount) && !self.improve(0, &values, &discount) {
                    break;
                }
            }
            loss = &loss * &loss;
        }
    }

    /// The same for a [reduced](super::costs) component, given moves by which play surely leaves
    /// it. Every cycle there has a cost, so better moves keep that so.
    pub(super) fn solve_for_costs(&mut self, first: &[usize]) -> Result<Option<Vec<BigRational>>> {
        self.strategy = first.iter().flat_map(|&mv| [mv; 2]).collect();
        let one = BigRational::one();
        while let Some(values) = self.evaluate(&one)? {
            if !(self.improve(0, &values, &one) | self.improve(1, &values, &one)) {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// What a move is worth to the player of `side`.
    fn worth(
        mv: &Move,
        side: usize,
        values: &[BigRational],
        discount: &BigRational,
    ) -> BigRational {
        let worth =
            mv.to.map_or_else(BigRational::zero, |to| discount * &values[to]) + &mv.constant;
        if side == 0 { worth } else { -worth }
    }

    /// Has the player of `side` switch to better moves. Returns whether there were any.
    fn improve(&mut self, side: usize, values: &[BigRational], discount: &BigRational) -> bool {
        let mut any = false;
        for (node, chosen) in self.nodes.iter().zip(&mut self.strategy).skip(side).step_by(2) {
            if node.is_chance_node || node.moves.len() == 1 {
                continue;
            }
            let worths: Vec<_> =
                node.moves.iter().map(|mv| Self::worth(mv, side, values, discount)).collect();
            for number in 0..worths.len() {
                if worths[number] > worths[*chosen] {
                    (*chosen, any) = (number, true);
                }
            }
        }
        any
    }

    /// Whether neither player gains by another move, nor by stalling where they are behind.
    fn is_optimal(&mut self, values: &[BigRational]) -> Result<bool> {
        let one = BigRational::one();
        for side in 0..2 {
            let chosen = self.strategy.clone();
            if self.improve(side, values, &one) {
                self.strategy = chosen;
                return Ok(false);
            }
            let is_behind = |node: usize| {
                if side == 0 { values[node].is_negative() } else { values[node].is_positive() }
            };
            let graph = self.nodes.iter().enumerate().map(|(at, node)| {
                let own = || if side == 0 { values[at].clone() } else { -&values[at] };
                let may_be_played = |&(number, mv): &(usize, &Move)| {
                    node.is_chance_node
                        || self.strategy[at] == number
                        || (at % 2 == side && Self::worth(mv, side, values, &one) == own())
                };
                let moves =
                    node.moves.iter().enumerate().filter(|_| is_behind(at)).filter(may_be_played);
                (node.is_chance_node, moves.map(|(_, mv)| mv.to.map(|to| to as u32)).collect())
            });
            if end_components(graph.collect(), self.elimination.options)?
                .iter()
                .any(Option::is_some)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The values under the chosen strategies.
    fn evaluate(&mut self, discount: &BigRational) -> Result<Option<Vec<BigRational>>> {
        let row = |(node, &chosen): (&Node, &usize)| {
            let mut row = Row::default();
            for mv in
                if node.is_chance_node { &node.moves[..] } else { &node.moves[chosen..=chosen] }
            {
                row.constant += &mv.share * &mv.constant;
                if let Some(to) = mv.to {
                    *row.shares.entry(to).or_default() += &mv.share * discount;
                }
            }
            row
        };
        self.elimination.solve(&mut self.nodes.iter().zip(&self.strategy).map(row))
    }
}
