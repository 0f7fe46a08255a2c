//! A component in exact fractions: fix both strategies, solve the linear equations, and verify.
//!
//! A place stands for two nodes, `2 * place + side`, whose values are seen by one player, Max. On
//! side 0 Max moves there, and on side 1 Min does.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::limits::{Options, Result};
use crate::solver::chance::stalling::end_components;
use crate::solver::components::{Component, Kind};

pub(super) fn from_float(number: f64) -> BigRational {
    BigRational::from_float(number).expect("every bound is finite")
}

pub(super) fn rounded_down(fraction: &BigRational) -> f64 {
    let mut rounded = fraction.to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX);
    while from_float(rounded) > *fraction {
        rounded = rounded.next_down();
    }
    rounded
}

pub(super) fn bytes(fraction: &BigRational) -> u64 {
    (fraction.numer().bits() + fraction.denom().bits()) / 8 + 64
}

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

/// A node's value as a constant plus shares of other nodes' values.
#[derive(Default)]
struct Row {
    constant: BigRational,
    shares: BTreeMap<usize, BigRational>,
}

pub(super) struct Equations<'a> {
    nodes: Vec<Node>,
    /// The move that each node's player has chosen.
    strategy: Vec<usize>,
    /// About how many more nanoseconds it may take.
    effort: u64,
    options: &'a Options,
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
            let total: u128 = links.iter().map(|link| u128::from(link.weight)).sum();
            let moves = links.iter().map(|link| {
                let next_side = side ^ usize::from(!link.again);
                let gain = BigRational::from_integer(BigInt::from(link.gain) * [1, -1][side]);
                Move {
                    to: link.is_inner.then_some(2 * link.to as usize + next_side),
                    constant: if link.is_inner { gain } else { gain + exit(link.to, next_side) },
                    share: if is_chance_node {
                        BigRational::new(link.weight.into(), total.into())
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
            effort,
            options,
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

    fn is_in_play(&self, node: usize, number: usize) -> bool {
        self.nodes[node].is_chance_node || self.strategy[node] == number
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
                    self.is_in_play(at, number)
                        || (at % 2 == side && Self::worth(mv, side, values, &one) == own())
                };
                let moves =
                    node.moves.iter().enumerate().filter(|_| is_behind(at)).filter(may_be_played);
                (node.is_chance_node, moves.map(|(_, mv)| mv.to.map(|to| to as u32)).collect())
            });
            if end_components(graph.collect(), self.options)?.iter().any(Option::is_some) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The values under the chosen strategies, by Gaussian elimination. Nodes mostly lead to
    /// earlier ones, so the rows stay short.
    fn evaluate(&mut self, discount: &BigRational) -> Result<Option<Vec<BigRational>>> {
        let mut rows = Vec::<Row>::new();
        let mut memory = self.options.reservation();
        for at in 0..self.nodes.len() {
            let mut row = Row::default();
            for (_, mv) in self.nodes[at]
                .moves
                .iter()
                .enumerate()
                .filter(|&(number, _)| self.is_in_play(at, number))
            {
                row.constant += &mv.share * &mv.constant;
                if let Some(to) = mv.to {
                    *row.shares.entry(to).or_default() += &mv.share * discount;
                }
            }
            while let Some(first) = row.shares.first_entry().filter(|first| *first.key() < at) {
                let (earlier, share) = first.remove_entry();
                row.constant += &share * &rows[earlier].constant;
                for (&to, further) in &rows[earlier].shares {
                    *row.shares.entry(to).or_default() += &share * further;
                }
                if !self.spend(
                    rows[earlier].shares.len() + 1,
                    bytes(&share).max(bytes(&row.constant)),
                )? {
                    return Ok(None);
                }
            }
            // A node that leads only to itself is played for ever, and its row is empty: it pays 0.
            let rest = row.shares.remove(&at).map(|own| BigRational::one() - own);
            if let Some(rest) = rest.filter(|rest| !rest.is_zero()) {
                row.constant /= &rest;
                row.shares.values_mut().for_each(|share| *share /= &rest);
            }
            memory
                .grow(row.shares.values().chain([&row.constant]).map(|it| 2 * bytes(it)).sum())?;
            rows.push(row);
        }

        let mut values = vec![BigRational::zero(); rows.len()];
        while let Some(Row { constant, shares }) = rows.pop() {
            let value = shares.iter().fold(constant, |sum, (&to, share)| sum + share * &values[to]);
            memory.grow(bytes(&value))?;
            if !self.spend(shares.len() + 1, bytes(&value))? {
                return Ok(None);
            }
            values[rows.len()] = value;
        }
        Ok(Some(values))
    }

    /// Pays for some products of fractions of this size. Returns whether there was effort left.
    fn spend(&mut self, products: usize, bytes: u64) -> Result<bool> {
        self.options.check_limits()?;
        if self.effort != u64::MAX {
            self.effort = self
                .effort
                .saturating_sub((products as u64).saturating_mul(bytes.saturating_mul(bytes)));
        }
        Ok(self.effort > 0)
    }
}
