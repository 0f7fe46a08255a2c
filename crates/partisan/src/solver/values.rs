//! The values of positions, each from those of its options' parts.

use optiplay_core::{Error, Options, Result, Side};

use crate::forms::{Forms, Id, ZERO};
use crate::solver::numbering::{Numbered, Part, Parts};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unknown,
    /// It waits for the values of its options.
    Open,
    Valued(Id),
}

/// What is known of each position, by its number.
pub(super) struct Values {
    statuses: Vec<Status>,
    /// Whether it relies on anything but the options.
    trusts: bool,
}

/// A position that waits for the values of its options.
struct Open {
    part: Part,
    /// Those that are still to be valued.
    waiting: Vec<(Side, Parts)>,
    valued: [Vec<Id>; 2],
    /// Its negative, if that is one part.
    negative: Option<Part>,
}

impl Values {
    pub(super) fn new(trusts: bool) -> Self {
        Self { statuses: Vec::new(), trusts }
    }

    pub(super) fn known(&self, part: Part) -> Option<Id> {
        if let Status::Valued(id) = self.status(part) { Some(id) } else { None }
    }

    fn status(&self, part: Part) -> Status {
        self.statuses.get(part as usize).copied().unwrap_or(Status::Unknown)
    }

    fn set(&mut self, part: Part, status: Status) {
        if self.statuses.len() <= part as usize {
            self.statuses.resize(part as usize + 1, Status::Unknown);
        }
        self.statuses[part as usize] = status;
    }

    /// The value of some parts side by side.
    pub(super) fn of_sum(
        &mut self,
        rules: &dyn Numbered,
        forms: &mut Forms,
        parts: &[Part],
    ) -> Result<Id> {
        let mut values = Vec::new();
        for &part in parts {
            let value = self.of(rules, forms, part)?;
            let negative = forms.negative(value)?;
            match values.iter().position(|&other| other == negative) {
                Some(place) => drop(values.swap_remove(place)),
                None => values.push(value),
            }
        }
        values.sort_by_key(|&value| forms.size(value));
        values.into_iter().try_fold(ZERO, |sum, value| forms.sum(sum, value))
    }

    pub(super) fn of(&mut self, rules: &dyn Numbered, forms: &mut Forms, part: Part) -> Result<Id> {
        let mut path = Vec::new();
        let found = self.follow(rules, forms, part, &mut path);
        path.iter().for_each(|open| self.set(open.part, Status::Unknown));
        found
    }

    fn follow(
        &mut self,
        rules: &dyn Numbered,
        forms: &mut Forms,
        start: Part,
        path: &mut Vec<Open>,
    ) -> Result<Id> {
        let options: Options = forms.options_in_force().clone();
        let mut memory = Vec::new();
        let mut wanted = Some(start);
        loop {
            if let Some(part) = wanted.take() {
                match self.status(part) {
                    Status::Valued(_) => {}
                    Status::Open => return Err(cycle(rules, path, part)),
                    Status::Unknown => {
                        if let Some(open) = self.open(rules, forms, part)? {
                            memory.push(options.reserve(256 + 64 * open.waiting.len() as u64)?);
                            self.set(part, Status::Open);
                            path.push(open);
                        }
                    }
                }
            }
            let Some(open) = path.last_mut() else {
                return Ok(self.known(start).expect("it is valued"));
            };
            if let Some((side, parts)) = open.waiting.last() {
                wanted = parts.iter().copied().find(|&part| self.known(part).is_none());
                if wanted.is_none() {
                    let mut values = parts.iter().filter_map(|&part| self.known(part));
                    open.valued[*side as usize]
                        .push(values.try_fold(ZERO, |sum, it| forms.sum(sum, it))?);
                    open.waiting.pop();
                }
                continue;
            }
            let value = forms.simplify(std::mem::take(&mut open.valued))?;
            if let Some(negative) = open.negative.filter(|&it| self.status(it) == Status::Unknown) {
                self.set(negative, Status::Valued(forms.negative(value)?));
            }
            self.set(open.part, Status::Valued(value));
            path.pop();
            memory.pop();
        }
    }

    /// `None` if a formula has given its value.
    fn open(
        &mut self,
        rules: &dyn Numbered,
        forms: &mut Forms,
        part: Part,
    ) -> Result<Option<Open>> {
        forms.step(32)?;
        if let Some(value) = self.trusts.then(|| rules.known_value(part)).flatten() {
            self.set(part, Status::Valued(value.put(forms)?));
            return Ok(None);
        }
        let mut waiting = Vec::new();
        let mut memory = forms.options_in_force().reservation();
        for side in Side::BOTH {
            rules.options(part, side, self.trusts, &mut |parts| {
                forms.step(0)?;
                // The list may be endless.
                if waiting.len() > 1 << 10 {
                    memory.grow(64)?;
                }
                waiting.push((side, parts.into()));
                Ok(())
            })?;
        }
        let negative = if self.trusts { rules.negative(part)? } else { None };
        Ok(Some(Open { part, waiting, valued: Default::default(), negative }))
    }
}

fn cycle(rules: &dyn Numbered, path: &[Open], again: Part) -> Error {
    let round = path.iter().map(|open| open.part).skip_while(|&part| part != again);
    Error::of_cycle(round.chain([again]).map(|part| rules.show(part)).collect())
}
