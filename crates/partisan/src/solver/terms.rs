//! What the search adds up: values, and parts whose values would cost too much.

use std::sync::Arc;

use optiplay_core::{Options, Result, Side};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::forms::{Forms, Id};
use crate::solver::numbering::{Numbered, Part};
use crate::solver::values::Values;

/// The steps that values may take before the search has earned any.
const FIRST_CREDIT: u64 = 300_000;
/// The steps that each searched sum earns.
const INCOME: u64 = 5;
/// The steps that any one value may take.
const MOST_STEPS: u64 = 30_000;
/// The most nodes of a value that is added to others. Sums of larger ones grow too fast.
const SMALL: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Value(Id),
    /// A part that is searched as it is.
    Large(Part),
}

/// A side's options, each as the terms that it leaves.
pub(super) type TermOptions = Arc<[SmallVec<[Term; 2]>]>;

pub(super) struct Facts {
    pub(super) negative: Option<Term>,
    /// A guess at how much play it holds.
    pub(super) length: u32,
    /// A guess at how far Left is ahead, in options. A spare move counts as two.
    pub(super) lead: f32,
    options: [Option<TermOptions>; 2],
}

pub(super) struct Terms {
    pub(super) forms: Forms,
    pub(super) values: Values,
    of_parts: FxHashMap<Part, Term>,
    facts: FxHashMap<Term, Facts>,
    small_sums: FxHashMap<(Id, Id), Option<Id>>,
    /// A part with so many options has taken too long, so no other is tried.
    too_many: u32,
    /// A value pays where its part comes again and again, as in a row of Clobber. Where most parts
    /// are new, this runs low, and only the smallest are valued.
    credit: u64,
}

impl Terms {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            forms: Forms::new(options),
            values: Values::new(true),
            of_parts: FxHashMap::default(),
            facts: FxHashMap::default(),
            small_sums: FxHashMap::default(),
            too_many: u32::MAX,
            credit: FIRST_CREDIT,
        }
    }

    pub(super) fn facts(&self, term: Term) -> &Facts {
        &self.facts[&term]
    }

    pub(super) fn earn(&mut self) {
        self.credit += INCOME;
    }

    pub(super) fn of_part(&mut self, rules: &dyn Numbered, part: Part) -> Result<Term> {
        if let Some(&term) = self.of_parts.get(&part) {
            return Ok(term);
        }
        self.forms.step(200)?;
        let [left, right] = rules.mobility(part);
        let term = match self.cheap_value(rules, part, left + right)? {
            Some(id) => self.of_value(id)?,
            None => {
                let facts = Facts {
                    negative: rules.negative(part)?.map(Term::Large),
                    length: left + right,
                    lead: left as f32 - right as f32,
                    options: [None, None],
                };
                self.facts.insert(Term::Large(part), facts);
                Term::Large(part)
            }
        };
        self.of_parts.insert(part, term);
        Ok(term)
    }

    fn cheap_value(
        &mut self,
        rules: &dyn Numbered,
        part: Part,
        options: u32,
    ) -> Result<Option<Id>> {
        if let Some(id) = self.values.known(part) {
            return Ok(Some(id));
        }
        if let Some(value) = rules.known_value(part) {
            return value.put(&mut self.forms).map(Some);
        }
        if options >= self.too_many || 50 * u64::from(options).pow(2) > self.credit {
            return Ok(None);
        }
        let before = self.forms.steps();
        let value = self.forms.within(MOST_STEPS, |forms| self.values.of(rules, forms, part))?;
        self.credit = self.credit.saturating_sub(self.forms.steps() - before);
        if value.is_none() {
            self.too_many = options;
        }
        Ok(value)
    }

    pub(super) fn of_value(&mut self, id: Id) -> Result<Term> {
        if !self.facts.contains_key(&Term::Value(id)) {
            self.forms.step(200)?;
            let stops =
                Side::BOTH.map(|side| self.forms.stop(id, side).number.to_fraction().to_f64());
            let facts = Facts {
                negative: Some(Term::Value(self.forms.negative(id)?)),
                length: 2 * self.forms.size(id).ilog2(),
                lead: (stops[0] + stops[1]) as f32,
                options: [None, None],
            };
            self.facts.insert(Term::Value(id), facts);
        }
        Ok(Term::Value(id))
    }

    /// The sum of a small value and another, if that is small too.
    pub(super) fn small_sum(&mut self, small: Id, other: Id) -> Result<Option<Id>> {
        if self.forms.size(other) > SMALL {
            return Ok(None);
        }
        if let Some(&known) = self.small_sums.get(&(small, other)) {
            return Ok(known);
        }
        let sum = self.forms.within(MOST_STEPS, |forms| forms.sum(small, other))?;
        let sum = sum.filter(|&id| self.forms.size(id) <= SMALL);
        self.forms.step(40)?;
        self.small_sums.insert((small, other), sum);
        Ok(sum)
    }

    pub(super) fn options(
        &mut self,
        rules: &dyn Numbered,
        term: Term,
        side: Side,
    ) -> Result<TermOptions> {
        if let Some(options) = &self.facts(term).options[side as usize] {
            return Ok(Arc::clone(options));
        }
        let mut options = Vec::<SmallVec<[Term; 2]>>::new();
        match term {
            Term::Value(id) => {
                for &option in self.forms.options(id, side)?.iter() {
                    self.forms.step(24)?;
                    options.push(SmallVec::from_slice(&[self.of_value(option)?]));
                }
            }
            Term::Large(part) => rules.options(part, side, true, &mut |parts| {
                self.forms.step(48)?;
                let terms = parts.iter().map(|&part| self.of_part(rules, part));
                options.push(terms.collect::<Result<_>>()?);
                Ok(())
            })?,
        }
        options.iter_mut().for_each(|terms| terms.sort_unstable());
        options.sort_unstable();
        options.dedup();
        let facts = self.facts.get_mut(&term).expect("every term has its facts");
        Ok(Arc::clone(facts.options[side as usize].insert(options.into())))
    }
}
