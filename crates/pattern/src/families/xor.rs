//! Heaps that are games of their own: by Sprague and Grundy, their values add by XOR.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::describe_piece;
use crate::Int;
use crate::evidence::Bar;
use crate::formula::Formula;
use crate::table::{Row, Table, Variable, View};

pub(super) fn find(view: View<'_>) -> Option<Formula> {
    let values = (0..view.width()).map(|axis| values_of_heap(view, axis)).collect_vec();
    let agrees = |row: &&Row| {
        let xor =
            values.iter().zip(&row.at).try_fold(0, |xor, (of_heap, n)| Some(xor ^ of_heap.get(n)?));
        xor.is_none_or(|xor| {
            row.value == if view.table.is_condition { (xor == 0).into() } else { xor }
        })
    };
    // The values were read off the rows in which few heaps are in play.
    let is_predicted = |row: &&Row| in_play(view, row).count() > 1;
    let predicted = view.rows.iter().filter(is_predicted).collect_vec();
    if !view.rows.iter().all(|row| agrees(&row)) || !Bar::FULL.is_met_by(&predicted) {
        return None;
    }
    let mut functions = Vec::new();
    for of_heap in values {
        functions.push(describe_piece(&one_heap(of_heap), Bar::PIECE)?);
    }
    if functions.iter().map(|it| &it.python).all_equal() {
        functions.truncate(1);
    }
    Some(of_functions(view.table, functions))
}

/// The places of the heaps that are above their least size.
fn in_play<'a>(view: View<'a>, row: &'a Row) -> impl Iterator<Item = usize> + 'a {
    row.at.iter().zip(&view.table.ends).positions(|(n, ends)| *n != ends[0])
}

/// The Grundy value of each size of one heap, if the least size has 0.
fn values_of_heap(view: View<'_>, axis: usize) -> BTreeMap<Int, Int> {
    let only = |places: [usize; 2]| {
        view.rows.iter().filter(move |row| in_play(view, row).all(|place| places.contains(&place)))
    };
    if !view.table.is_condition {
        return only([axis; 2]).map(|row| (row.at[axis], row.value)).collect();
    }
    // Two sizes have the same value if they lose beside the same size of another heap. As a value
    // is a mex, each new one is the next number.
    let other = (axis + 1) % view.width();
    let lost = only([axis, other]).filter(|row| row.value == 1);
    let partners =
        lost.map(|row| (row.at[axis], row.at[other])).sorted().dedup_by(|a, b| a.0 == b.0);
    let mut values = FxHashMap::default();
    let value = |(size, partner)| {
        let next = values.len() as Int;
        (size, *values.entry(partner).or_insert(next))
    };
    partners.map(value).collect()
}

/// The table in which the function of one heap is sought.
pub(crate) fn one_heap(values: impl IntoIterator<Item = (Int, Int)>) -> Table {
    Table::sequence(Variable::new("n"), false, values)
}

/// `functions` has one for each heap, or one for all.
pub(crate) fn of_functions(table: &Table, functions: Vec<Formula>) -> Formula {
    let count = functions.len();
    let name = |heap: usize| if count == 1 { "f".into() } else { format!("f{}", heap + 1) };
    let heaps = || table.variables.iter().enumerate();
    let sum = heaps().map(|(heap, it)| format!("{}({})", name(heap), it.words)).join(" XOR ");
    let xor = heaps().map(|(heap, it)| format!("{}({})", name(heap), it.python)).join(" ^ ");
    let mut meanings = Vec::new();
    let mut helpers = Vec::new();
    for (heap, function) in functions.iter().enumerate() {
        meanings.push(format!("{}(n) is {}", name(heap), function.words));
        helpers.extend(function.helpers.iter().cloned());
        helpers.push(format!("def {}(n):\n    return {}\n", name(heap), function.python));
    }
    let meanings = meanings.join("; ");
    let is_condition = table.is_condition;
    let [words, python] = match is_condition {
        true => [format!("{sum} is 0, where {meanings}"), format!("({xor}) == 0")],
        false => [format!("{sum}, where {meanings}"), xor],
    };
    let evaluate = move |at: &[Int]| {
        let values = at.iter().zip(functions.iter().cycle()).map(|(&n, it)| (it.evaluate)(&[n]));
        let xor = values.fold(0, |xor, value| xor ^ value);
        if is_condition { (xor == 0).into() } else { xor }
    };
    Formula::new(words, python, evaluate).calling(helpers)
}
