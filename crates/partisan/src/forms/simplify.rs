//! From any options to the canonical form. [`textbook`](crate::textbook) has the same in short.

use optiplay_core::{Result, Side};

use crate::forms::{DRAFT, Dyadic, Form, Forms, Id, Nus, Stop};

impl Forms {
    /// The value of the game with these options, Left's and then Right's.
    pub(crate) fn simplify(&mut self, options: [Vec<Id>; 2]) -> Result<Id> {
        self.step(0)?;
        if let Some(number) = self.as_number(&options) {
            return self.named(Nus::of_number(number));
        }
        let [left, right] = options;
        let mut options =
            [self.undominated(left, Side::Left)?, self.undominated(right, Side::Right)?];

        self.entries[DRAFT as usize] =
            self.entry(Form::Options(options.each_ref().map(|it| it[..].into())));
        // Clearing takes as long as the table has ever been large.
        if self.order[1].capacity() > 256 {
            self.order[1] = Default::default();
        }
        self.order[1].clear();
        for side in Side::BOTH {
            if let Some(bypassed) = self.bypass_reversible(&options[side as usize], side)? {
                options[side as usize] = self.undominated(bypassed, side)?;
            }
        }
        match self.as_named(&options) {
            Some(nus) => self.named(nus),
            None => self.keep(Form::Options(options.map(Into::into))),
        }
    }

    /// The simplicity theorem: if some number is better for each side than all its options are, the
    /// game is the simplest such number.
    fn as_number(&self, [left, right]: &[Vec<Id>; 2]) -> Option<Dyadic> {
        let bound = |stop: Stop| (stop.number, stop.is_bound);
        let low = self.best_stop(left, Side::Left).map(bound);
        let high = self.best_stop(right, Side::Right).map(bound);
        let has_room = match (&low, &high) {
            (Some(low), Some(high)) => low.0 < high.0 || (low.0 == high.0 && low.1 && high.1),
            _ => true,
        };
        has_room.then(|| Dyadic::simplest_between(low, high))
    }

    /// In rising order.
    fn undominated(&mut self, mut options: Vec<Id>, side: Side) -> Result<Vec<Id>> {
        options.sort_unstable();
        options.dedup();
        let mut best: Vec<Id> = Vec::new();
        'options: for option in options {
            self.step(0)?;
            let mut place = 0;
            while let Some(&other) = best.get(place) {
                if self.is_no_better(option, other, side)? {
                    continue 'options;
                }
                if self.is_no_better(other, option, side)? {
                    best.remove(place);
                } else {
                    place += 1;
                }
            }
            best.push(option);
        }
        Ok(best)
    }

    /// The draft's options once none is reversible. `None` if none was.
    fn bypass_reversible(&mut self, options: &[Id], side: Side) -> Result<Option<Vec<Id>>> {
        let mut waiting = options.to_vec();
        let mut met = waiting.clone();
        let mut kept = Vec::new();
        let mut has_changed = false;
        'options: while let Some(option) = waiting.pop() {
            for &answer in self.options(option, side.opponent())?.iter() {
                if self.is_no_better(answer, DRAFT, side)? {
                    for &next in self.options(answer, side)?.iter() {
                        if let Err(place) = met.binary_search(&next) {
                            met.insert(place, next);
                            waiting.push(next);
                        }
                    }
                    has_changed = true;
                    continue 'options;
                }
            }
            kept.push(option);
        }
        Ok(has_changed.then_some(kept))
    }

    /// The name of a canonical form that is no number, if it has one.
    fn as_named(&self, options: &[Vec<Id>; 2]) -> Option<Nus> {
        let [left, right] = options
            .each_ref()
            .map(|it| it.iter().map(|&id| self.name(id)).collect::<Option<Vec<_>>>());
        let mut names = [left?, right?];
        names.iter_mut().for_each(|names| names.sort_unstable());
        let [left, right] = &names;
        let number = &left[0].number;
        let candidates = [
            (0, left.len() as u64),
            (1, 1),
            (-1, 1),
            (right[0].ups.saturating_add(1), right[0].star ^ 1),
            (left[0].ups.saturating_sub(1).max(-i64::MAX), left[0].star ^ 1),
        ];
        let mut candidates =
            candidates.into_iter().map(|(ups, star)| Nus { number: number.clone(), ups, star });
        candidates.find(|nus| {
            Side::BOTH
                .into_iter()
                .all(|side| nus.options(side).eq(names[side as usize].iter().map(|&it| it.clone())))
        })
    }
}
