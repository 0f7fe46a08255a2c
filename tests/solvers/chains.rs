//! Tiny games with every choice fixed, solved by exact linear algebra.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, Zero};
use optiplay_core::Verdict;

use crate::strategies::{Edge, Tiny, Turn};

pub(crate) fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

pub(crate) fn encloses(verdict: Verdict, exact: &BigRational) -> bool {
    let bounds = verdict.expectation().unwrap();
    let [low, high] = [bounds.low(), bounds.high()].map(|it| BigRational::from_float(it).unwrap());
    low <= *exact && *exact <= high && bounds.high() - bounds.low() <= 1e-9
}

/// What happens on average, for the first player.
#[derive(Debug)]
pub(crate) struct Averages {
    /// The points, or else 1 for a win and -1 for a loss. Endless play adds nothing.
    pub(crate) payoff: BigRational,
    /// The chances of an end that is lost, drawn or won, whatever was gained before it.
    pub(crate) ends: [BigRational; 3],
    /// `None` if play may never end.
    pub(crate) plies: Option<BigRational>,
}

impl<const SCORED: bool> Tiny<SCORED> {
    /// Each way to pick one move at every node where a player chooses.
    pub(crate) fn every_strategy(&self) -> Vec<Vec<Vec<Edge>>> {
        let choices =
            self.nodes.iter().map(|node| match node.is_chance_node || node.end.is_some() {
                true => vec![node.edges.clone()],
                false => node.edges.iter().map(|&edge| vec![edge]).collect(),
            });
        choices.multi_cartesian_product().collect()
    }

    /// At each turn, one of the `moves` is drawn by its weight.
    pub(crate) fn averages(&self, start: usize, moves: &dyn Fn(Turn) -> Vec<Edge>) -> Averages {
        let turns = self.reachable((start, true), moves);
        let count = turns.len();
        let unit = if self.in_thirds && SCORED { whole(1) / whole(3) } else { whole(1) };
        // After the unknowns come five right-hand sides: the payoff, the plies and the three ends.
        let mut rows = vec![vec![BigRational::zero(); count + 5]; count];
        for (at, &turn) in turns.iter().enumerate() {
            let row = &mut rows[at];
            row[at] = One::one();
            if let Some(payoff) = self.payoff(turn) {
                row[count] = whole(payoff as i64) * &unit;
                row[(count as i64 + 3 + (payoff as i64).signum()) as usize] = One::one();
                continue;
            }
            let later = self.reachable(turn, moves);
            if later.iter().all(|&it| self.reachable(it, moves).contains(&turn)) {
                // Play never leaves here.
                continue;
            }
            row[count + 1] = whole((!self.nodes[turn.0].is_chance_node).into());
            let total: u64 = moves(turn).iter().map(|edge| edge.weight).sum();
            for edge in moves(turn) {
                let share = whole(edge.weight as i64) / whole(total as i64);
                let to = turns.iter().position(|&it| it == (edge.to, turn.1 == edge.again));
                row[count] += &share * &unit * whole(if turn.1 { edge.gain } else { -edge.gain });
                row[to.unwrap()] -= share;
            }
        }
        for at in 0..count {
            let pivot = rows[at].iter().map(|cell| cell / &rows[at][at]).collect_vec();
            for row in rows.iter_mut().filter(|row| !row[at].is_zero()) {
                let factor = row[at].clone();
                row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= &factor * pivot);
            }
            rows[at] = pivot;
        }
        let [payoff, plies, ends @ ..] = <[_; 5]>::try_from(rows[0].split_off(count)).unwrap();
        let plies = ends.iter().sum::<BigRational>().is_one().then_some(plies);
        Averages { payoff, ends, plies }
    }
}
