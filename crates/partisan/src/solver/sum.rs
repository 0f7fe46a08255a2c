//! A sum of [terms](super::terms) with a side to move: a state of the search.

use std::hash::BuildHasher;

use optiplay_core::{Outcome, Result, Side};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::forms::{Dyadic, Id, ZERO};
use crate::solver::numbering::{Numbered, Part};
use crate::solver::terms::{Term, Terms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum State {
    Decided(Outcome),
    Open(Sum),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    /// The terms that add up to a small value, as that.
    small: Id,
    /// The others in order, with no two that cancel.
    others: SmallVec<[Term; 4]>,
    side: Side,
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) to: State,
    /// The same for the same move in the same term, whatever stands beside it.
    pub(super) key: u64,
}

impl State {
    pub(super) fn of(
        rules: &dyn Numbered,
        terms: &mut Terms,
        position: Part,
        side: Side,
    ) -> Result<Self> {
        let mut sum = Sum { small: ZERO, others: SmallVec::new(), side };
        for part in rules.parts(position)? {
            let term = terms.of_part(rules, part)?;
            sum.add(terms, term)?;
        }
        sum.into_state(terms)
    }
}

impl Sum {
    fn add(&mut self, terms: &mut Terms, term: Term) -> Result<()> {
        let negative = terms.facts(term).negative;
        if let Some(place) = negative.and_then(|it| self.others.binary_search(&it).ok()) {
            self.others.remove(place);
        } else if let Term::Value(id) = term
            && let Some(small) = terms.small_sum(self.small, id)?
        {
            self.small = small;
        } else {
            self.others.insert(self.others.partition_point(|&other| other < term), term);
        }
        Ok(())
    }

    fn into_state(self, terms: &mut Terms) -> Result<State> {
        Ok(match self.mover_wins(terms)? {
            Some(true) => State::Decided(Outcome::Win),
            Some(false) => State::Decided(Outcome::Loss),
            None => State::Open(self),
        })
    }

    /// `None` if it takes a search to tell.
    fn mover_wins(&self, Terms { forms, .. }: &mut Terms) -> Result<Option<bool>> {
        let mut values = SmallVec::<[Id; 8]>::from_slice(&[self.small]);
        for &term in self.others.iter().rev() {
            let Term::Value(id) = term else { return Ok(None) };
            values.push(id);
        }
        if values.len() <= 2 {
            let negative = forms.negative(values.get(1).copied().unwrap_or(ZERO))?;
            return Ok(Some(!forms.is_no_better(self.small, negative, self.side)?));
        }
        // The stops of a sum lie between the sums of its terms' stops.
        let total =
            |side| values.iter().fold(Dyadic::ZERO, |sum, &id| &sum + &forms.stop(id, side).number);
        Ok(if total(Side::Right) > Dyadic::ZERO {
            Some(self.side == Side::Left)
        } else {
            (total(Side::Left) < Dyadic::ZERO).then_some(self.side == Side::Right)
        })
    }

    /// One that is known to win, or else all that are not known to lose, the most promising first.
    pub(super) fn moves(&self, rules: &dyn Numbered, terms: &mut Terms) -> Result<Vec<Move>> {
        terms.earn();
        let mut moves = Vec::new();
        let small = terms.of_value(self.small)?;
        for (place, &term) in self.others.iter().chain([&small]).enumerate() {
            let mut rest = Self { side: self.side.opponent(), ..self.clone() };
            if place == self.others.len() {
                rest.small = ZERO;
            } else if place > 0 && self.others[place - 1] == term {
                continue;
            } else {
                rest.others.remove(place);
            }
            for (number, option) in terms.options(rules, term, self.side)?.iter().enumerate() {
                terms.forms.step(0)?;
                let mut next = rest.clone();
                option.iter().try_for_each(|&part| next.add(terms, part))?;
                let key = FxBuildHasher.hash_one((term, number, self.side));
                let to = next.into_state(terms)?;
                match &to {
                    State::Decided(Outcome::Loss) => return Ok(vec![Move { to, key }]),
                    State::Decided(_) => {}
                    State::Open(next) => moves.push((next.promise(terms)?, Move { to, key })),
                }
            }
        }
        moves.sort_by_key(|&(promise, _)| promise);
        Ok(moves.into_iter().map(|(_, mv)| mv).collect())
    }

    /// Lowest where the side to move seems worst off, and then where least play is left.
    fn promise(&self, terms: &mut Terms) -> Result<(i32, u32)> {
        let small = terms.of_value(self.small)?;
        let facts = self.others.iter().map(|&term| terms.facts(term));
        let lead = terms.facts(small).lead + facts.clone().map(|it| it.lead).sum::<f32>();
        let lead = if self.side == Side::Left { lead } else { -lead };
        Ok(((4.0 * lead) as i32, facts.map(|it| it.length).sum()))
    }
}
