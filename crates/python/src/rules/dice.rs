//! The moves of compiled rules with chance. `optiplay._jit.chance` writes their records.

use optiplay::Fraction;

use super::{Move, Rules};
use crate::compiled::{Function, Records};
use crate::key::{Key, Numbers};
use crate::numbers::Amount;

/// The bits of a record's flags.
const AGAIN: i64 = 1;
const GAIN_IS_FLOAT: i64 = 2;
const WEIGHT_IS_FLOAT: i64 = 4;
const IS_CHANCE: i64 = 8;

/// The records of one state's moves. That of a `Chance` is followed by those of all its results.
pub(super) struct Reader<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: Key,
    pub(super) function: &'a Function,
    pub(super) numbers: &'a Numbers,
    pub(super) records: &'a mut Records,
}

impl Reader<'_> {
    /// The next move and its weight, or no move if that is 0. `None` at the end, and after a fault.
    pub(super) fn next(
        &mut self,
        number: u32,
        keeps_turn: bool,
    ) -> Option<(Fraction, Option<Move>)> {
        let Self { rules, state, .. } = *self;
        let record = self.records.next(self.function, &self.numbers.words);
        let record = record.map_err(|_| rules.fail_as_interpreted(state)).ok()??;
        let &[ref next @ .., gain, flags, weight, following] = record else { return None };
        let weight =
            exactly(weight, flags & WEIGHT_IS_FLOAT != 0).filter(|it| *it >= Fraction::ZERO);
        let weight = weight.or_else(|| self.rules.fault(state))?;
        if weight == Fraction::ZERO {
            for _ in 0..following {
                self.records.next(self.function, &self.numbers.words).ok()?;
            }
            return Some((weight, None));
        }
        let gain = rules.compiled_amount(state, gain, flags & GAIN_IS_FLOAT != 0)?;
        if gain != Amount::default() && !rules.interpreted.is_scored {
            return rules.fault(state);
        }
        let again = flags & AGAIN != 0 || keeps_turn;
        let mv = match flags & IS_CHANCE {
            0 => Move::new(rules.key_of(self.numbers.is_tuple, next)?, gain, number, again),
            _ => Move::new(self.chance_node(following as usize, again)?, gain, number, true),
        };
        Some((weight, Some(mv)))
    }

    fn chance_node(&mut self, records: usize, keeps_turn: bool) -> Option<Key> {
        let end = self.records.taken(self.function) + records;
        let mut moves = Vec::new();
        let mut weights = Vec::new();
        while self.records.taken(self.function) < end {
            if let (weight, Some(mv)) = self.next(moves.len() as u32, keeps_turn)? {
                moves.push(mv);
                weights.push(weight);
            }
        }
        if moves.is_empty() {
            return self.rules.fault(self.state);
        }
        let key = self.rules.interpreted.chance_nodes.key(self.state, moves, weights, None);
        key.map_err(|limit| self.rules.watch.fail(limit.into())).ok()
    }
}

impl Rules {
    pub(super) fn compiled_amount(&self, state: Key, word: i64, is_float: bool) -> Option<Amount> {
        let number = exactly(word, is_float).or_else(|| self.fault(state))?;
        let amount = self.interpreted.fractions.amount(number);
        amount.map_err(|limit| self.watch.fail(limit.into())).ok()?.or_else(|| self.fault(state))
    }

    /// The interpreter says what is wrong.
    fn fault<T>(&self, state: Key) -> Option<T> {
        self.fail_as_interpreted(state);
        None
    }
}

fn exactly(word: i64, is_float: bool) -> Option<Fraction> {
    if is_float { Fraction::from_decimal(f64::from_bits(word as u64)) } else { Some(word.into()) }
}
