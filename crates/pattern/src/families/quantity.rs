//! Tables whose values depend on one quantity alone, such as the total of the heaps.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::Int;
use crate::evidence::Bar;
use crate::formula::{Evaluate, Formula, unbracketed};
use crate::table::{Point, Table, Variable, View};

pub(super) struct Quantity {
    variable: Variable,
    evaluate: Evaluate,
    /// The Python function that it calls, if any.
    helper: Option<&'static str>,
}

impl Quantity {
    pub(super) fn new(
        words: String,
        python: String,
        evaluate: impl Fn(&[Int]) -> Int + 'static,
    ) -> Self {
        Self { variable: Variable { words, python }, evaluate: Box::new(evaluate), helper: None }
    }

    pub(super) fn calling(self, helper: &'static str) -> Self {
        Self { helper: Some(helper), ..self }
    }

    /// The first row with each amount of the quantity predicts all later ones. If it does so
    /// rightly, `describe` is to find how the value depends on that amount.
    pub(super) fn explain(
        self,
        view: View<'_>,
        describe: fn(&Table, Bar) -> Option<Formula>,
    ) -> Option<Formula> {
        let Self { mut variable, evaluate, helper } = self;
        if view.table.is_condition {
            // It will be the subject of a sentence, and no operand.
            variable.words = unbracketed(&variable.words).into();
        }
        let mut values = FxHashMap::default();
        let mut predicted = Vec::new();
        for row in view.rows {
            match values.entry(evaluate(&row.at)) {
                Entry::Vacant(entry) => drop(entry.insert(row.value)),
                Entry::Occupied(entry) if *entry.get() == row.value => predicted.push(row),
                Entry::Occupied(_) => return None,
            }
        }
        let bar = if Bar::FULL.is_met_by(&predicted) { Bar::PIECE } else { Bar::FULL };
        let formula = describe(&Table::sequence(variable, view.table.is_condition, values), bar)?;
        Some(formula.after(move |at| Point::from_slice(&[evaluate(at)])).calling(helper))
    }
}
