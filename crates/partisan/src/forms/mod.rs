//! Canonical forms, each kept once under a number. Equal games then have equal numbers, and every
//! comparison and sum can be remembered.
//!
//! Forms may be very deep, so nothing here recurses.

mod arithmetic;
mod dyadic;
mod nus;
mod order;
mod simplify;

use std::sync::Arc;

use optiplay_core::{Error, Options, Progress, Reservation, Result, Side};
use rustc_hash::FxHashMap;

pub(crate) use dyadic::Dyadic;
pub(crate) use nus::Nus;

pub(crate) type Id = u32;

/// The place of the form that is being simplified, which is not yet canonical.
const DRAFT: Id = 0;
pub(crate) const ZERO: Id = 1;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Named(Nus),
    /// Left's and Right's, each in rising order. Neither has none, as that would be a number.
    Options([Arc<[Id]>; 2]),
}

/// The number that is reached if one side moves first, and both stop at the first number.
#[derive(Clone, Default)]
pub(crate) struct Stop {
    pub(crate) number: Dyadic,
    /// Whether the game is no better for that side than this number is.
    is_bound: bool,
}

struct Entry {
    form: Form,
    stops: [Stop; 2],
    /// For a named form, once they are wanted.
    options: [Option<Arc<[Id]>>; 2],
    negative: Option<Id>,
    /// The nodes of its tree, a name counting as one.
    size: u32,
}

pub(crate) struct Forms {
    entries: Vec<Entry>,
    ids: FxHashMap<Form, Id>,
    /// Whether the first of a pair is at most the second. Pairs with the draft are kept apart.
    order: [FxHashMap<(Id, Id), bool>; 2],
    sums: FxHashMap<(Id, Id), Id>,
    memory: Reservation,
    /// What is left of the last piece of the budget that was reserved.
    spare_bytes: u64,
    steps: u64,
    /// The step at which the work in hand is given up.
    last_step: u64,
    options: Options,
}

impl Forms {
    pub(crate) fn new(options: &Options) -> Self {
        let zero = Form::Named(Nus::default());
        let entry = || Entry {
            form: zero.clone(),
            stops: [(); 2].map(|()| Stop { number: Dyadic::ZERO, is_bound: true }),
            options: [None, None],
            negative: Some(ZERO),
            size: 1,
        };
        Self {
            entries: vec![entry(), entry()],
            ids: FxHashMap::from_iter([(zero, ZERO)]),
            order: Default::default(),
            sums: FxHashMap::default(),
            memory: options.reservation(),
            spare_bytes: 0,
            steps: 0,
            last_step: u64::MAX,
            options: options.clone(),
        }
    }

    /// Counts a step of work that keeps so many bytes.
    #[inline]
    pub(crate) fn step(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.spare_bytes {
            self.memory.grow(bytes + (1 << 12))?;
            self.spare_bytes += bytes + (1 << 12);
        }
        self.spare_bytes -= bytes;
        self.steps += 1;
        if self.steps > self.last_step {
            return Err(Error::TooLarge("this value takes too long to find".into()));
        }
        if self.steps.is_multiple_of(1 << 8) {
            self.options.checkpoint(Progress::new(self.entries.len() as u64, "values"))?;
        }
        Ok(())
    }

    /// What `work` gives, or `None` if it takes more than so many steps.
    pub(crate) fn within<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.last_step = self.steps.saturating_add(steps);
        let done = work(self);
        let is_spent = self.steps > std::mem::replace(&mut self.last_step, u64::MAX);
        if is_spent && matches!(done, Err(Error::TooLarge(_))) { Ok(None) } else { done.map(Some) }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn options_in_force(&self) -> &Options {
        &self.options
    }

    pub(crate) fn form(&self, id: Id) -> &Form {
        &self.entries[id as usize].form
    }

    #[inline]
    pub(crate) fn name(&self, id: Id) -> Option<&Nus> {
        if let Form::Named(nus) = self.form(id) { Some(nus) } else { None }
    }

    #[inline]
    fn is_number(&self, id: Id) -> bool {
        self.name(id).is_some_and(Nus::is_number)
    }

    #[inline]
    pub(crate) fn stop(&self, id: Id, side: Side) -> &Stop {
        &self.entries[id as usize].stops[side as usize]
    }

    pub(crate) fn size(&self, id: Id) -> u32 {
        self.entries[id as usize].size
    }

    pub(crate) fn options(&mut self, id: Id, side: Side) -> Result<Arc<[Id]>> {
        let entry = &self.entries[id as usize];
        let nus = match (&entry.form, &entry.options[side as usize]) {
            (Form::Options(options), _) => return Ok(Arc::clone(&options[side as usize])),
            (_, Some(options)) => return Ok(Arc::clone(options)),
            (Form::Named(nus), None) => nus.clone(),
        };
        self.step(nus.option_count(side).saturating_mul(8).min(1 << 62) + 32)?;
        let mut options = nus.options(side).map(|it| self.named(it)).collect::<Result<Vec<_>>>()?;
        options.sort_unstable();
        Ok(Arc::clone(self.entries[id as usize].options[side as usize].insert(options.into())))
    }

    pub(crate) fn named(&mut self, nus: Nus) -> Result<Id> {
        self.keep(Form::Named(nus))
    }

    /// The number of a form that is canonical already.
    pub(crate) fn keep(&mut self, form: Form) -> Result<Id> {
        if let Some(&id) = self.ids.get(&form) {
            return Ok(id);
        }
        let own_bytes = match &form {
            Form::Named(nus) => 2 * nus.number.heap_bytes(),
            Form::Options([left, right]) => 4 * (left.len() + right.len()) as u64 + 64,
        };
        // The tables have room to grow.
        self.step(2 * (size_of::<Entry>() + size_of::<(Form, Id)>()) as u64 + own_bytes)?;
        let id = Id::try_from(self.entries.len()).ok().filter(|&id| id < 1 << 31);
        let id = id.ok_or_else(|| Error::TooLarge("there are too many values".into()))?;
        self.entries.push(self.entry(form.clone()));
        self.ids.insert(form, id);
        Ok(id)
    }

    fn entry(&self, form: Form) -> Entry {
        let (stops, size) = match &form {
            Form::Named(nus) => {
                let number = Nus::of_number(nus.number.clone());
                let bounds = [nus.is_at_most(&number), number.is_at_most(nus)];
                (bounds.map(|is_bound| Stop { number: nus.number.clone(), is_bound }), 1)
            }
            Form::Options(options) => {
                let stop =
                    |side| self.best_stop(&options[side as usize], side).expect("it has options");
                let sizes = options.iter().flat_map(|it| it.iter()).map(|&it| self.size(it));
                (Side::BOTH.map(stop), sizes.fold(1, u32::saturating_add))
            }
        };
        Entry { form, stops, options: [None, None], negative: None, size }
    }

    /// The stop that a side reaches by the best of its options, if it has any.
    fn best_stop(&self, options: &[Id], side: Side) -> Option<Stop> {
        let stops = options.iter().map(|&option| self.stop(option, side.opponent()));
        let numbers = stops.clone().map(|stop| &stop.number);
        let number = if side == Side::Left { numbers.max() } else { numbers.min() }?;
        let is_bound = !stops.into_iter().any(|stop| stop.is_bound && stop.number == *number);
        Some(Stop { number: number.clone(), is_bound })
    }
}
