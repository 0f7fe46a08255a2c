//! A sample's pattern, as people and programs get it.

use itertools::Itertools;
use optiplay_core::{Period, Result};

use crate::Int;
use crate::families::{self, periods, xor};
use crate::formula::{Formula, unbracketed};
use crate::sample::{Sample, Subject};
use crate::table::{Point, Table, Variable};

/// A description that is right about every state of a [`Sample`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    statement: String,
    code: String,
    is_proved: bool,
}

impl Pattern {
    /// In words, such as `lost exactly where n is 0 or 2 modulo 7`.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// As Python that defines `lost(state)` or `grundy(state)`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether a theorem proves it for all sizes. Otherwise it is a guess that has passed a test.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

impl Sample {
    /// The simplest description that is fitted to a part of the states and predicts the rest.
    /// `None` if there is none, or if the states are too few to tell.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn pattern(&self) -> Result<Option<Pattern>> {
        // Up to four tables are alive at once.
        let row_bytes = 4 * (96 + size_of::<Int>() * self.width);
        let _memory = self.options.reserve((self.count() * row_bytes) as u64)?;
        let table = self.table();
        for family in families::for_table(&table) {
            self.options.check_limits()?;
            if let Some(formula) = family.describe(table.view()) {
                return Ok(Some(self.written(&formula, false)));
            }
        }
        Ok(None)
    }

    /// The kinds of description that [`pattern`](Sample::pattern) tries, in words.
    pub fn tried(&self) -> Vec<&'static str> {
        let empty = Table::new(self.variables(), self.subject == Subject::Losing, []);
        families::for_table(&empty).map(|family| family.name).collect()
    }

    /// The pattern that follows from a proved period of single heaps, if the states are such heaps
    /// or sums of them. `values` are those of the heaps up to the end of the period's first round.
    /// `None` if a state of the sample says otherwise.
    pub(crate) fn proved_pattern(&self, period: Period, values: &[u64]) -> Option<Pattern> {
        let table = self.table();
        let value = |heap| values.get(period.reduce(heap) as usize).map_or(-1, |&it| Int::from(it));
        let formula = if self.width == 1 {
            periods::proved(&table, period, &|heap| self.as_fitted(value(heap)))
        } else {
            let of_heap = periods::proved(&xor::one_heap([]), period, &value);
            xor::of_functions(&table, vec![of_heap])
        };
        let view = table.view();
        let holds = !view.has_negatives() && view.rows.iter().all(|row| formula.fits(row));
        holds.then(|| self.written(&formula, true))
    }

    fn variables(&self) -> Vec<Variable> {
        self.names().into_iter().map(Variable::new).collect()
    }

    fn as_fitted(&self, value: Int) -> Int {
        if self.subject == Subject::Losing { (value == 0).into() } else { value }
    }

    fn table(&self) -> Table {
        let entry =
            |(state, value): (&[Int], u64)| (Point::from(state), self.as_fitted(value.into()));
        Table::new(self.variables(), self.subject == Subject::Losing, self.entries().map(entry))
    }

    fn written(&self, formula: &Formula, is_proved: bool) -> Pattern {
        let Formula { words, python, helpers, .. } = formula;
        let (function, statement) = match (self.subject, formula.constant) {
            (Subject::Grundy, _) => {
                ("grundy", format!("the Grundy value is {}", unbracketed(words)))
            }
            (Subject::Losing, Some(_)) => ("lost", format!("{words} lost")),
            (Subject::Losing, None) => ("lost", format!("lost exactly where {words}")),
        };
        let names = match &self.names()[..] {
            [only] if self.is_tuple => format!("({only},)"),
            names => names.join(", "),
        };
        let own = format!("def {function}(state):\n    {names} = state\n    return {python}\n");
        let code = helpers.iter().unique().chain([&own]).join("\n\n");
        Pattern { statement, code, is_proved }
    }
}
