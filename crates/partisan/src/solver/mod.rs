//! The solver of a partisan game: [`values`] where they are cheap, and a [`search`] of the sums that
//! are left.

mod numbering;
mod search;
mod spot_check;
mod sum;
mod terms;
mod values;

use std::sync::Arc;

use optiplay_core::erased::Object;
use optiplay_core::solver::Solver;
use optiplay_core::{Engine, Error, Options, Outcome, Result, Side, Verdict, locked};
use self_cell::self_cell;

use crate::forms::Forms;
use crate::solver::numbering::{Numbered, Numbering, Part};
use crate::solver::search::Sums;
use crate::solver::spot_check::spot_check;
use crate::solver::sum::State;
use crate::solver::terms::Terms;
use crate::solver::values::Values;
use crate::{Partisan, Turns, Value};

/// In steps.
const A_MOMENT: u64 = 1_000_000;

/// The value of a position.
///
/// # Errors
/// A limit was reached, a position can come again, or the rules break a law.
pub fn value<P: Partisan>(game: &P, position: &P::Position, options: &Options) -> Result<Value> {
    let rules = Numbering::new(game, options);
    let start = rules.number(position.clone())?;
    let mut forms = Forms::new(options);
    let mut values = Values::new(true);
    spot_check(&rules, &mut forms, &mut values, start)?;
    let id = values.of_sum(&rules, &mut forms, &rules.parts(start)?)?;
    Ok(Value::of(&forms, id))
}

/// What the solver hands to the verbs and the tutor.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub value: Value,
    /// The name and the value of each part, if they were asked for.
    pub parts: Vec<(String, Value)>,
}

type Search<'a> = Engine<'a, Sums<'a>>;

self_cell!(
    struct Searched<'g> {
        owner: Sums<'g>,
        #[not_covariant]
        dependent: Search,
    }
);

/// The part of the solver that does not depend on the game.
struct Appraiser<'g> {
    searched: Searched<'g>,
    /// How many more positions that are asked about get a spot check.
    spot_checks: u32,
}

impl<'g> Appraiser<'g> {
    fn new(rules: Arc<dyn Numbered + 'g>, options: &Options) -> Self {
        // All threads would wait for one table of values.
        let alone = options.clone().with_threads(1);
        let searched =
            Searched::new(Sums::new(rules, Terms::new(options)), |sums| Engine::new(sums, &alone));
        Self { searched, spot_checks: 4 }
    }

    fn ask<T>(
        &mut self,
        position: Part,
        question: impl FnOnce(&dyn Numbered, &mut Terms) -> Result<T>,
    ) -> Result<T> {
        let Sums { rules, terms, .. } = self.searched.borrow_owner();
        let terms = &mut *locked(terms);
        if self.spot_checks > 0 {
            spot_check(rules.as_ref(), &mut terms.forms, &mut terms.values, position)?;
            self.spot_checks -= 1;
        }
        question(rules.as_ref(), terms)
    }

    fn outcome(&mut self, position: Part, side: Side) -> Result<Outcome> {
        let sum = self.ask(position, |rules, terms| State::of(rules, terms, position, side))?;
        let outcome = self.searched.with_dependent_mut(|_, search| search.outcome(&sum));
        match self.searched.borrow_owner().take_error().map_or(outcome, Err)? {
            // Only a cycle can draw, and the search for the value shows it.
            Outcome::Draw => Err(self
                .appraise(position, false)
                .err()
                .unwrap_or_else(|| Error::of_cycle(Vec::new()))),
            outcome => Ok(outcome),
        }
    }

    /// With `is_brief` it has the parts too, but is `None` if that takes more than a moment.
    fn appraise(&mut self, position: Part, is_brief: bool) -> Result<Option<Appraisal>> {
        self.ask(position, |rules, Terms { forms, values, .. }| {
            let parts = rules.parts(position)?;
            let steps = if is_brief { A_MOMENT } else { u64::MAX };
            let Some(id) = forms.within(steps, |forms| values.of_sum(rules, forms, &parts))? else {
                return Ok(None);
            };
            let names = if is_brief { rules.show_parts(position) } else { Vec::new() };
            let values = parts.iter().filter_map(|&part| values.known(part));
            let parts = names.into_iter().zip(values.map(|it| Value::of(forms, it))).collect();
            Ok(Some(Appraisal { value: Value::of(forms, id), parts }))
        })
    }
}

pub(crate) struct ByValues<'g, P: Partisan> {
    numbering: Arc<Numbering<'g, P>>,
    appraiser: Appraiser<'g>,
}

impl<'g, P: Partisan> ByValues<'g, P> {
    pub(crate) fn new(game: &'g P, options: &Options) -> Self {
        let numbering = Arc::new(Numbering::new(game, options));
        Self { appraiser: Appraiser::new(Arc::clone(&numbering) as _, options), numbering }
    }
}

impl<P: Partisan> Solver<Turns<P>> for ByValues<'_, P> {
    fn verdict(&mut self, (position, side): &(P::Position, Side)) -> Result<Verdict> {
        self.appraiser
            .outcome(self.numbering.number(position.clone())?, *side)
            .map(Verdict::from_outcome)
    }

    fn appraise(
        &mut self,
        (position, _): &(P::Position, Side),
        is_brief: bool,
    ) -> Result<Option<Object>> {
        let appraisal =
            self.appraiser.appraise(self.numbering.number(position.clone())?, is_brief)?;
        Ok(appraisal.map(|it| Arc::new(it) as _))
    }
}
