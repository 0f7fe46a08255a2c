//! Sums and negatives. Each waits on a stack until those of its options are known.

use optiplay_core::{Result, Side};

use crate::forms::{Form, Forms, Id, ZERO};

impl Forms {
    pub(crate) fn sum(&mut self, g: Id, h: Id) -> Result<Id> {
        if let Some(sum) = self.known_sum(g, h)? {
            return Ok(sum);
        }
        let mut waiting = vec![(g, h)];
        let mut memory = self.options.reservation();
        while let Some(&(g, h)) = waiting.last() {
            if self.known_sum(g, h)?.is_some() {
                waiting.pop();
                continue;
            }
            let height = waiting.len();
            let mut options = [Vec::new(), Vec::new()];
            for side in Side::BOTH {
                for (moved, other) in [(g, h), (h, g)] {
                    // Nobody need move in a number while there is something else.
                    if self.is_number(moved) {
                        continue;
                    }
                    for &option in self.options(moved, side)?.iter() {
                        match self.known_sum(option, other)? {
                            Some(sum) => options[side as usize].push(sum),
                            None => memory.push(&mut waiting, (option, other))?,
                        }
                    }
                }
            }
            if waiting.len() == height {
                let sum = self.simplify(options)?;
                self.step(36)?;
                self.sums.insert((g.min(h), g.max(h)), sum);
            }
        }
        Ok(self.sums[&(g.min(h), g.max(h))])
    }

    #[inline]
    fn known_sum(&mut self, g: Id, h: Id) -> Result<Option<Id>> {
        if g == ZERO || h == ZERO {
            return Ok(Some(g.max(h)));
        }
        if let Some(&sum) = self.sums.get(&(g.min(h), g.max(h))) {
            return Ok(Some(sum));
        }
        if self.entries[g as usize].negative == Some(h) {
            return Ok(Some(ZERO));
        }
        let Some((first, second)) = self.name(g).zip(self.name(h)) else { return Ok(None) };
        let sum = self.named(first.plus(second)?)?;
        self.step(36)?;
        self.sums.insert((g.min(h), g.max(h)), sum);
        Ok(Some(sum))
    }

    pub(crate) fn negative(&mut self, id: Id) -> Result<Id> {
        let mut waiting = Vec::new();
        let mut next = id;
        loop {
            let known = |id: Id| self.entries[id as usize].negative;
            if let Some(negative) = known(next) {
                let Some(earlier) = waiting.pop() else { return Ok(negative) };
                next = earlier;
                continue;
            }
            let form = match self.form(next) {
                Form::Named(nus) => Form::Named(nus.negative()),
                Form::Options([left, right]) => {
                    if let Some(&option) =
                        left.iter().chain(right.iter()).find(|&&it| known(it).is_none())
                    {
                        waiting.push(std::mem::replace(&mut next, option));
                        continue;
                    }
                    let negated = |options: &[Id]| {
                        let mut negated =
                            Vec::from_iter(options.iter().filter_map(|&it| known(it)));
                        negated.sort_unstable();
                        negated.into()
                    };
                    Form::Options([negated(right), negated(left)])
                }
            };
            let negative = self.keep(form)?;
            self.entries[next as usize].negative = Some(negative);
            self.entries[negative as usize].negative = Some(next);
        }
    }
}
