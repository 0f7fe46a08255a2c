//! Values that repeat, perhaps with a steady rise.

use std::collections::BTreeMap;

use itertools::Itertools;
use optiplay_core::Period;

use crate::Int;
use crate::formula::{Formula, as_one, is_among, linear, listed, operand, tuple};
use crate::table::{Point, Table, Variable, View};

/// Each period up to this is tried in turn.
const SHORT: usize = 64;

pub(super) fn fit(view: View<'_>) -> Option<Formula> {
    let pairs = view.pairs();
    let periods = (2..=SHORT).chain([least_period(&pairs)]);
    let mut periods = periods.filter(|period| 2 * period <= pairs.len());
    let round = periods.find_map(|period| one_round(&pairs, period))?;
    Some(repeating(view.table, round))
}

/// Each residue rises in a straight line. Mostly all have the same slope.
pub(super) fn fit_rising(view: View<'_>) -> Option<Formula> {
    rising(view, SHORT)
}

pub(super) fn fit_line(view: View<'_>) -> Option<Formula> {
    rising(view, 1)
}

fn rising(view: View<'_>, longest: usize) -> Option<Formula> {
    let variable = view.only_variable().filter(|_| !view.table.is_condition)?;
    let pairs = view.pairs();
    let lines = (1..=longest.min(pairs.len() / 2)).find_map(|period| lines(&pairs, period))?;
    let period = lines.len() as Int;
    let Variable { words: name, python: key } = variable;
    let (starts, rises): (Vec<_>, Vec<_>) = lines.iter().copied().unzip();
    let in_turn = format!("{} as {name} is 0 to {}", listed(&starts, "and"), period - 1);
    let entry = |items: &[Int]| format!("{}[{key} % {period}]", tuple(items));
    let [words, python] = match (&starts[..], rises.iter().all_equal_value()) {
        (&[start], Ok(&rise)) => [line_in_words(name, rise, start), linear([(rise, key)], start)],
        (&[start, ..], Ok(1)) if starts.iter().all_equal() => [
            linear([(1, format!("floor({name} / {period})"))], start),
            linear([(1, format!("{key} // {period}"))], start),
        ],
        (_, Ok(rise)) => [
            format!("{in_turn}, and rises by {rise} with every {period} more"),
            format!("{} + {rise} * ({key} // {period})", entry(&starts)),
        ],
        (_, Err(_)) => [
            format!(
                "{in_turn}, and these rise by {} with every {period} more",
                listed(&rises, "and")
            ),
            format!("{} + {} * ({key} // {period})", entry(&starts), entry(&rises)),
        ],
    };
    Some(Formula::new(words, python, move |at| {
        let (start, rise) = lines[at[0].rem_euclid(period) as usize];
        rise.saturating_mul(at[0].div_euclid(period)).saturating_add(start)
    }))
}

/// After a phrase such as "the sum of the digits of n", a term would seem to belong to the `n`.
fn line_in_words(name: &str, rise: Int, start: Int) -> String {
    let line = linear([(rise, name)], 0);
    match start {
        0 => line,
        _ if operand(name.into()) == name => linear([(rise, name)], start),
        1.. => format!("{start} more than {line}"),
        _ => format!("{} less than {line}", -start),
    }
}

/// The value at the residue itself and the rise a period, for each residue.
fn lines(pairs: &[(Int, Int)], period: usize) -> Option<Vec<(Int, Int)>> {
    let step = period as Int;
    let line = |residue| {
        let mut class = pairs.iter().filter(|(n, _)| n.rem_euclid(step) == residue);
        let (&(first, value), &(second, next)) = class.next_tuple()?;
        let rise = (next - value) / ((second - first) / step);
        let start = value.checked_sub(rise.checked_mul(first.div_euclid(step))?)?;
        let is_on_line = |&(n, value): &(Int, Int)| {
            rise.saturating_mul(n.div_euclid(step)).saturating_add(start) == value
        };
        (is_on_line(&(second, next)) && class.all(is_on_line)).then_some((start, rise))
    };
    (0..step).map(line).collect()
}

/// The value for each residue, if it has one and no other.
fn one_round(pairs: &[(Int, Int)], period: usize) -> Option<Vec<Int>> {
    let mut round = vec![None; period];
    for &(n, value) in pairs {
        if *round[n.rem_euclid(period as Int) as usize].get_or_insert(value) != value {
            return None;
        }
    }
    round.into_iter().collect()
}

/// The least period of the values as a string, by the borders of Knuth, Morris and Pratt.
fn least_period(pairs: &[(Int, Int)]) -> usize {
    let mut borders = vec![0; pairs.len()];
    for end in 1..pairs.len() {
        let mut border = borders[end - 1];
        while border > 0 && pairs[border].1 != pairs[end].1 {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(pairs[border].1 == pairs[end].1);
    }
    borders.last().map_or(1, |border| pairs.len() - border)
}

/// `round` holds the value for each residue.
fn repeating(table: &Table, round: Vec<Int>) -> Formula {
    if round.iter().all_equal() {
        return Formula::constant(table, round[0]);
    }
    let Variable { words: name, python: key } = &table.variables[0];
    let period = round.len();
    let [words, python] = if table.is_condition {
        let lost = round.iter().positions(|&value| value == 1).collect_vec();
        [residues_in_words(name, &lost, period), is_among(&format!("{key} % {period}"), &lost)]
    } else if round.iter().copied().eq(0..period as Int) {
        [format!("{name} modulo {period}"), format!("{key} % {period}")]
    } else {
        [
            format!("{} as {name} is 0 to {} modulo {period}", listed(&round, "and"), period - 1),
            format!("{}[{key} % {period}]", tuple(&round)),
        ]
    };
    Formula::new(words, python, move |at| round[at[0].rem_euclid(period as Int) as usize])
}

fn residues_in_words(name: &str, residues: &[usize], period: usize) -> String {
    match (residues, period) {
        ([0], 2) => format!("{name} is even"),
        ([1], 2) => format!("{name} is odd"),
        _ => format!("{name} is {} modulo {period}", listed(residues, "or")),
    }
}

/// The formula of a sequence that is known to have this period.
pub(crate) fn proved(table: &Table, period: Period, value: &dyn Fn(u64) -> Int) -> Formula {
    let least = period.least_for(&|one, other| value(one) == value(other));
    let (first, length) = (least.preperiod(), least.period());
    let round = (0..length).map(|residue| value(first.next_multiple_of(length) + residue));
    let formula = repeating(table, round.collect());
    let early = (0..first).map(|heap| (Point::from_slice(&[heap.into()]), value(heap)));
    let exceptions = early.filter(|(at, value)| (formula.evaluate)(at) != *value).collect();
    formula.except(table, exceptions)
}

/// Several heaps, of which only the residues count.
pub(super) fn fit_residues(view: View<'_>) -> Option<Formula> {
    let cells = |modulus: &usize| modulus.saturating_pow(view.width() as u32);
    // As for one heap, each must go through at least four rounds.
    let mut moduli = (2..=(view.shortest_side() / 4).min(SHORT as Int / 2) as usize)
        .take_while(|modulus| cells(modulus) <= view.rows.len());
    let residues =
        |at: &[Int], modulus| at.iter().map(|n| n.rem_euclid(modulus)).collect::<Point>();
    let (modulus, values) = moduli.find_map(|modulus| {
        let mut values = BTreeMap::new();
        let agrees = view.rows.iter().all(|row| {
            *values.entry(residues(&row.at, modulus as Int)).or_insert(row.value) == row.value
        });
        (agrees && values.len() == cells(&modulus)).then_some((modulus, values))
    })?;

    let variables = &view.table.variables;
    let name = as_one(variables).words;
    let key = tuple(variables.iter().map(|it| format!("{} % {modulus}", it.python)));
    let [words, python] = if view.table.is_condition {
        let lost = values.keys().filter(|&at| values[at] == 1).collect_vec();
        let of_axis = |axis| lost.iter().map(|at| at[axis] as usize).sorted().dedup().collect_vec();
        let axes = (0..view.width()).map(of_axis).collect_vec();
        let words = if axes.iter().map(Vec::len).product::<usize>() == lost.len() {
            let each = variables.iter().zip(&axes).filter(|(_, axis)| axis.len() < modulus);
            listed(each.map(|(it, axis)| residues_in_words(&it.words, axis, modulus)), "and")
        } else {
            format!("{name} is {} modulo {modulus}", listed(lost.iter().copied().map(tuple), "or"))
        };
        [words, is_among(&key, lost.into_iter().map(tuple))]
    } else {
        let entries = values.iter().map(|(at, value)| format!("{}: {value}", tuple(at)));
        let all = listed(values.values(), "and");
        let points = listed(values.keys().map(tuple), "and");
        [
            format!("{all} as {name} is {points} modulo {modulus}"),
            format!("{{{}}}[{key}]", entries.format(", ")),
        ]
    };
    Some(Formula::new(words, python, move |at| values[&residues(at, modulus as Int)]))
}
