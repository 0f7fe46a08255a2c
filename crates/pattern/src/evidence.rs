//! When a formula may be believed.
//!
//! A formula is fitted to the smallest positions, and must then be right about all the others.
//! That counts for as much as those others are hard to guess: see [`surprise`].

use itertools::Itertools;

use crate::formula::Formula;
use crate::table::{Row, View};

/// How much a formula must predict.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bar {
    pub(crate) rows: usize,
    bits: f64,
}

impl Bar {
    /// Some hundred formulas are tried, and each passes by luck once in 2^24 times.
    pub(crate) const FULL: Self = Self { rows: 32, bits: 24.0 };
    /// For a simple piece of a formula whose form has passed the full test. A count of digits, say,
    /// takes only a few values in any table.
    pub(crate) const PIECE: Self = Self { rows: 4, bits: 4.0 };

    pub(crate) fn is_met_by(self, predicted: &[&Row]) -> bool {
        predicted.len() >= self.rows && surprise(predicted) >= self.bits
    }
}

/// The bits that it takes to write these values down with no formula. That is their entropy or, if
/// a sequence keeps its value for long, just what it takes to say where it changes.
fn surprise(rows: &[&Row]) -> f64 {
    let bits_of = |count: usize| count as f64 * (rows.len() as f64 / count as f64).log2();
    let values = rows.iter().map(|row| row.value).sorted_unstable();
    let entropy = values.dedup_with_count().map(|(count, _)| bits_of(count)).sum();
    if rows.iter().any(|row| row.at.len() > 1) {
        return entropy;
    }
    match rows.array_windows().filter(|[one, next]| one.value != next.value).count() {
        0 => 0.0,
        changes => f64::min(entropy, bits_of(changes) + changes as f64 * std::f64::consts::LOG2_E),
    }
}

/// Fits a formula to ever more of the first rows, up to half, until it predicts all the rest.
pub(crate) fn fit_and_test(
    view: View<'_>,
    bar: Bar,
    fit: fn(View<'_>) -> Option<Formula>,
) -> Option<Formula> {
    let half = view.rows.len() / 2;
    let counts = std::iter::successors(Some(2), |count| Some(count + count / 2));
    for count in counts.take_while(|&count| count < half).chain([half]) {
        let [seen, unseen] = view.split_at(count);
        if let Some(formula) = fit(seen)
            && unseen.rows.iter().chain(seen.rows).all(|row| formula.fits(row))
        {
            return bar.is_met_by(&unseen.rows.iter().collect_vec()).then_some(formula);
        }
    }
    None
}

/// Has `find` describe the table, or else all of it but a few early exceptions.
pub(crate) fn allowing_exceptions(
    view: View<'_>,
    find: &dyn Fn(View<'_>) -> Option<Formula>,
) -> Option<Formula> {
    let within = |reach: f64| view.rows.partition_point(|row| row.reach <= reach);
    let counts = [0, within(0.0), within(1.0 / 32.0), within(1.0 / 8.0), within(1.0 / 4.0)];
    counts.into_iter().dedup().find_map(|count| {
        let [early, rest] = view.split_at(count);
        let formula = find(rest).filter(|it| rest.rows.iter().all(|row| it.fits(row)))?;
        let exceptions = early.rows.iter().filter(|row| !formula.fits(row)).collect_vec();
        let entries = exceptions.iter().map(|row| (row.at.clone(), row.value));
        have_ended(&exceptions, &formula, view)
            .then(|| formula.except(view.table, entries.collect()))
    })
}

/// Whether the table goes on so far beyond the exceptions that no more are to be expected. They may
/// be the start of a thin, endless row, such as 1, 10, 100.
fn have_ended(exceptions: &[&Row], formula: &Formula, view: View<'_>) -> bool {
    const MOST: usize = 64;
    let reaches = exceptions.iter().map(|row| row.reach).filter(|&reach| reach > 0.0).collect_vec();
    // A constant predicts nothing, so this is all the evidence that it has.
    let least_margin = if formula.constant.is_some() || view.width() > 1 { 8.0 } else { 4.0 };
    let leaps = reaches.array_windows().map(|[one, next]| 2.0 * next / one);
    let margin = leaps.fold(least_margin, f64::max);
    exceptions.len() <= MOST && reaches.last().is_none_or(|last| last * margin <= 1.0)
}
