//! Two numbers, where one loses between bounds that depend on the other.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::describe_piece;
use crate::Int;
use crate::evidence::Bar;
use crate::formula::Formula;
use crate::table::{Table, Variable, View};

pub(super) fn find(view: View<'_>) -> Option<Formula> {
    if view.width() != 2 || !Bar::FULL.is_met_by(&view.rows.iter().collect_vec()) {
        return None;
    }
    (0..2).find_map(|given| {
        between_bounds(view, given).filter(|it| view.rows.iter().all(|row| it.fits(row)))
    })
}

fn between_bounds(view: View<'_>, given: usize) -> Option<Formula> {
    let bounded = 1 - given;
    let mut lines = BTreeMap::<Int, Vec<(Int, Int)>>::new();
    for row in view.rows {
        lines.entry(row.at[given]).or_default().push((row.at[bounded], row.value));
    }
    // A bound shows only where the table has a won position just beyond it.
    let mut lowest = Vec::new();
    let mut highest = Vec::new();
    for (&at, line) in &mut lines {
        line.sort_unstable();
        let changes = line.array_windows().filter(|[one, next]| one.1 != next.1).collect_vec();
        match changes[..] {
            [] => {}
            [&[_, (first, 1)]] => lowest.push((at, first)),
            [&[(last, 1), _]] => highest.push((at, last)),
            [&[_, (first, 1)], &[(last, _), _]] => {
                lowest.push((at, first));
                highest.push((at, last));
            }
            _ => return None,
        }
    }
    let describe = |bounds: Vec<(Int, Int)>| {
        if bounds.is_empty() {
            return Some(None);
        }
        let table = Table::sequence(view.table.variables[given].clone(), false, bounds);
        describe_piece(&table, Bar::PIECE).map(Some)
    };
    let low = describe(lowest)?;
    let high = describe(highest)?;

    let Variable { words: name, python: key } = &view.table.variables[bounded];
    let [words, python] = match (&low, &high) {
        (None, None) => return None,
        (Some(low), None) => {
            [format!("{name} is at least {}", low.words), format!("{key} >= {}", low.python)]
        }
        (None, Some(high)) => {
            [format!("{name} is at most {}", high.words), format!("{key} <= {}", high.python)]
        }
        (Some(low), Some(high)) if low.python == high.python => {
            [format!("{name} is {}", low.words), format!("{key} == {}", low.python)]
        }
        (Some(low), Some(high)) => [
            format!("{name} is at least {} and at most {}", low.words, high.words),
            format!("{} <= {key} <= {}", low.python, high.python),
        ],
    };
    let helpers = low.iter().chain(&high).flat_map(|it| it.helpers.clone()).collect_vec();
    let evaluate = move |at: &[Int]| {
        let bound = |formula: &Formula| (formula.evaluate)(&[at[given]]);
        let is_above = low.as_ref().is_none_or(|low| bound(low) <= at[bounded]);
        (is_above && high.as_ref().is_none_or(|high| at[bounded] <= bound(high))).into()
    };
    Some(Formula::new(words, python, evaluate).calling(helpers))
}
