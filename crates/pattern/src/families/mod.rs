//! The kinds of formula, from the simplest on. To add one, write its file and list it here.

mod automaton;
mod beatty;
mod boundary;
mod cases;
mod digits;
mod heap_quantities;
pub(crate) mod periods;
mod quantity;
mod recurrence;
pub(crate) mod xor;

use crate::evidence::{Bar, allowing_exceptions, fit_and_test};
use crate::formula::Formula;
use crate::table::{Table, View};

#[derive(Clone, Copy)]
pub(crate) struct Family {
    /// What is tried, in words.
    pub(crate) name: &'static str,
    method: Method,
    is_for_conditions_only: bool,
}

#[derive(Clone, Copy)]
enum Method {
    /// It has no more to fit than a number or two, and sees all the rows.
    Plain(fn(View<'_>) -> Option<Formula>),
    /// It sees some of the rows, and must predict the others.
    Fit(fn(View<'_>) -> Option<Formula>),
    /// It brings the table down to smaller ones, whose formulas must pass the test.
    Reduce(fn(View<'_>) -> Option<Formula>),
    /// It has other families describe the table, exceptions and all.
    Delegate(fn(View<'_>) -> Option<Formula>),
}

impl Family {
    const fn new(name: &'static str, method: Method) -> Self {
        Self { name, method, is_for_conditions_only: false }
    }

    const fn of_conditions(name: &'static str, method: Method) -> Self {
        Self { name, method, is_for_conditions_only: true }
    }

    pub(crate) fn describe(self, view: View<'_>) -> Option<Formula> {
        self.describe_to(Bar::FULL, view)
    }

    fn describe_to(self, bar: Bar, view: View<'_>) -> Option<Formula> {
        if view.rows.len() < bar.rows || !self.suits(view.table) {
            return None;
        }
        match self.method {
            Method::Plain(find) => allowing_exceptions(view, &|rest| {
                Some(rest).filter(|rest| rest.rows.len() >= bar.rows).and_then(find)
            }),
            Method::Fit(fit) => allowing_exceptions(view, &|rest| fit_and_test(rest, bar, fit)),
            Method::Reduce(find) => allowing_exceptions(view, &find),
            Method::Delegate(find) => find(view),
        }
    }

    fn suits(self, table: &Table) -> bool {
        table.is_condition || !self.is_for_conditions_only
    }
}

const CONSTANT: Family = Family::new("a constant", Method::Plain(cases::constant));
const QUANTITIES: Family = Family::new(
    "a rule on a sum, difference, XOR or remainder of the heaps",
    Method::Reduce(heap_quantities::find),
);
const AUTOMATON: Family =
    Family::new("a small automaton on the digits", Method::Fit(automaton::fit));

const SIMPLE_SEQUENCES: [Family; 5] = [
    Family::of_conditions("a threshold", Method::Plain(cases::threshold)),
    CONSTANT,
    Family::new("a period", Method::Fit(periods::fit)),
    Family::new("a period with a steady rise", Method::Fit(periods::fit_rising)),
    Family::new("an irrational slope", Method::Fit(beatty::fit)),
];

const OTHER_SEQUENCES: [Family; 4] = [
    Family::of_conditions("a linear recurrence", Method::Fit(recurrence::fit)),
    Family::new("a rule on digits or factors", Method::Reduce(digits::find)),
    Family::of_conditions("a Beatty sequence", Method::Reduce(beatty::find_listed)),
    AUTOMATON,
];

const HEAPS: [Family; 7] = [
    CONSTANT,
    QUANTITIES,
    Family::new("a XOR of a function of each heap", Method::Reduce(xor::find)),
    Family::new("the residues of all heaps", Method::Fit(periods::fit_residues)),
    Family::new(
        "a rule on their OR, AND or greatest common divisor",
        Method::Reduce(heap_quantities::find_by_common_parts),
    ),
    Family::of_conditions("a slope or another boundary", Method::Reduce(boundary::find)),
    Family::of_conditions("Beatty pairs", Method::Reduce(beatty::find_listed)),
];

const SORTED: Family =
    Family::new("the same with the heaps in order", Method::Delegate(cases::sorted));

const OTHER_HEAPS: [Family; 3] = [
    SORTED,
    Family::new("a rule of its own where a heap is least", Method::Delegate(cases::edge_apart)),
    AUTOMATON,
];

pub(crate) fn for_table(table: &Table) -> impl Iterator<Item = Family> {
    let families = match table.variables.len() {
        1 => [&SIMPLE_SEQUENCES[..], &OTHER_SEQUENCES].concat(),
        _ => [&HEAPS[..], &OTHER_HEAPS].concat(),
    };
    families.into_iter().filter(|family| family.suits(table))
}

fn first_of(families: &[Family], bar: Bar, table: &Table) -> Option<Formula> {
    families.iter().find_map(|family| family.describe_to(bar, table.view()))
}

/// Describes a sequence that a larger table has come down to. The bar is lower only for a formula
/// that is too simple to fit by luck.
fn describe_piece(table: &Table, bar: Bar) -> Option<Formula> {
    first_of(&SIMPLE_SEQUENCES, bar, table).or_else(|| first_of(&OTHER_SEQUENCES, Bar::FULL, table))
}
