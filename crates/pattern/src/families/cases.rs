//! Constants, and formulas that tell cases apart.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{CONSTANT, HEAPS, QUANTITIES, SORTED, first_of};
use crate::Int;
use crate::evidence::Bar;
use crate::formula::Formula;
use crate::table::{Point, Table, Variable, View};

pub(super) fn constant(view: View<'_>) -> Option<Formula> {
    let value = view.rows.iter().map(|row| row.value).all_equal_value().ok()?;
    Some(Formula::constant(view.table, value))
}

/// Lost on one side of a number that lies near the origin.
pub(super) fn threshold(view: View<'_>) -> Option<Formula> {
    let Variable { words, python } = view.only_variable()?;
    let pairs = view.pairs();
    let changes = pairs.array_windows().filter(|[one, next]| one.1 != next.1);
    let &[(below, is_lost_below), (above, _)] = changes.exactly_one().ok()?;
    let is_early = |at| view.rows.iter().any(|row| row.at[0] == at && row.reach <= 1.0 / 8.0);
    // A few numbers are plainer as a list.
    let is_listable = below < pairs[0].0 + 3;
    if is_listable || !is_early(below) || !is_early(above) {
        return None;
    }
    let [words, python] = match is_lost_below {
        0 => [format!("{words} is at least {above}"), format!("{python} >= {above}")],
        _ => [format!("{words} is at most {below}"), format!("{python} <= {below}")],
    };
    let is_lost = move |n| if is_lost_below == 0 { n >= above } else { n <= below };
    Some(Formula::new(words, python, move |at| is_lost(at[0]).into()))
}

/// For a table in which the order of the heaps makes no difference.
pub(super) fn sorted(view: View<'_>) -> Option<Formula> {
    let in_order = |at: &[Int]| at.iter().copied().sorted_unstable().collect::<Point>();
    let mut values = FxHashMap::default();
    if view
        .rows
        .iter()
        .any(|row| *values.entry(in_order(&row.at)).or_insert(row.value) != row.value)
    {
        return None;
    }
    let all = names(view);
    let variable = |place| match place {
        0 => Variable::new(format!("min({all})")),
        _ if place + 1 == view.width() => Variable::new(format!("max({all})")),
        _ => Variable::new(format!("sorted([{all}])[{place}]")),
    };
    let table =
        Table::new((0..view.width()).map(variable).collect(), view.table.is_condition, values);
    Some(first_of(&HEAPS, Bar::FULL, &table)?.after(in_order))
}

/// A game often plays differently once a heap is empty.
pub(super) fn edge_apart(view: View<'_>) -> Option<Formula> {
    let least = view.table.ends.iter().map(|ends| ends[0]).min()?;
    let part = |is_edge| {
        let rows = view.rows.iter().filter(|row| row.at.contains(&least) == is_edge);
        let entries = rows.map(|row| (row.at.clone(), row.value));
        Table::new(view.table.variables.clone(), view.table.is_condition, entries)
    };
    let edge = first_of(&[CONSTANT, QUANTITIES], Bar::FULL, &part(true))?;
    let inside = first_of(&[&HEAPS[..], &[SORTED]].concat(), Bar::FULL, &part(false))?;

    let on_edge = format!("min({}) is {least}", names(view));
    let off_edge = format!("min({}) is above {least}", names(view));
    let words = if view.table.is_condition {
        let case = |(place, formula): (&String, &Formula)| match formula.constant {
            Some(value) => (value != 0).then(|| place.clone()),
            None => Some(format!("{place} and {}", formula.words)),
        };
        [(&on_edge, &edge), (&off_edge, &inside)].into_iter().filter_map(case).join(", or where ")
    } else {
        format!("{} where {on_edge}, and otherwise {}", edge.words, inside.words)
    };
    let python =
        format!("({}) if min({}) == {least} else ({})", edge.python, names(view), inside.python);
    let (of_edge, of_inside) = (edge.evaluate, inside.evaluate);
    let evaluate = move |at: &[Int]| if at.contains(&least) { of_edge(at) } else { of_inside(at) };
    Some(Formula::new(words, python, evaluate).calling(edge.helpers).calling(inside.helpers))
}

fn names(view: View<'_>) -> String {
    view.table.variables.iter().map(|it| &it.python).join(", ")
}
