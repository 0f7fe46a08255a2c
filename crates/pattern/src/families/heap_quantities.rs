//! What several heaps may come down to.

use itertools::{Itertools, iproduct};

use super::describe_piece;
use super::quantity::Quantity;
use crate::Int;
use crate::formula::{Formula, linear, operand};
use crate::table::{Variable, View};

pub(super) fn find(view: View<'_>) -> Option<Formula> {
    let variables = &view.table.variables;
    let mut quantities = linear_forms(view);
    if !view.has_negatives() {
        quantities.extend(xors(variables));
        quantities.extend(remainders(view));
    }
    quantities.push(of_all(variables, "min", Int::min));
    quantities.push(of_all(variables, "max", Int::max));
    quantities.into_iter().find_map(|quantity| quantity.explain(view, describe_piece))
}

/// These can mimic a rule on residues, which is plainer, so they come after it.
pub(super) fn find_by_common_parts(view: View<'_>) -> Option<Formula> {
    let variables = Some(&view.table.variables).filter(|_| !view.has_negatives())?;
    let all = || (0..variables.len()).map(|heap| (heap, None)).collect();
    let bits = iproduct!([OR, AND], [0, -1, 1])
        .map(|(operator, shift)| bitwise(variables, operator, all(), shift));
    let divisor = of_all(variables, "gcd", gcd).calling("from math import gcd\n");
    bits.chain([divisor]).find_map(|quantity| quantity.explain(view, describe_piece))
}

/// The factors that are tried, the smallest first.
fn factors(width: usize, range: std::ops::RangeInclusive<Int>) -> Vec<Vec<Int>> {
    if width > 5 {
        // Too many to try all: each heap alone, every other heap, and all of them.
        let each = |factor: &dyn Fn(usize) -> Int| (0..width).map(factor).collect_vec();
        let alone = (0..width).map(|one| each(&|place| (place == one).into()));
        let by_turns = [[1, 1], [1, 0], [0, 1], [1, -1]].map(|turn| each(&|place| turn[place % 2]));
        return alone.chain(by_turns).filter(|it| it.iter().all(|it| range.contains(it))).collect();
    }
    let all = std::iter::repeat_n(range.rev(), width).multi_cartesian_product();
    let is_in_lowest_terms = |factors: &Vec<Int>| {
        factors.iter().find(|&&factor| factor != 0) > Some(&0)
            && factors.iter().fold(0, |common, &factor| gcd(common, factor)) == 1
    };
    let size = |factors: &Vec<Int>| factors.iter().map(|factor| factor.abs()).sum::<Int>();
    all.filter(is_in_lowest_terms).sorted_by_key(size).collect()
}

fn linear_forms(view: View<'_>) -> Vec<Quantity> {
    let variables = &view.table.variables;
    let largest = [5, 2].get(variables.len().saturating_sub(2)).copied().unwrap_or(1);
    // In a small table, a ratio such as 5 to 3 passes for the golden one.
    let largest = largest.min(view.shortest_side() / 8).max(1);
    let form = |factors: Vec<Int>| {
        let terms = || factors.iter().copied().zip(variables);
        let words = linear(terms().map(|(factor, it)| (factor, &it.words)), 0);
        let python = linear(terms().map(|(factor, it)| (factor, &it.python)), 0);
        let evaluate =
            move |at: &[Int]| at.iter().zip(&factors).map(|(n, factor)| n * factor).sum();
        Quantity::new(operand(words), operand(python), evaluate)
    };
    factors(variables.len(), -largest..=largest).into_iter().map(form).collect()
}

/// An operator in words and in Python, and what it does.
type Operator = (&'static str, &'static str, fn(Int, Int) -> Int);

const XOR: Operator = (" XOR ", " ^ ", |a, b| a ^ b);
const OR: Operator = (" OR ", " | ", |a, b| a | b);
const AND: Operator = (" AND ", " & ", |a, b| a & b);

/// A heap, and another that is to be subtracted from it.
type Term = (usize, Option<usize>);

/// The operator on the terms, when `shift` is added to each.
fn bitwise(
    variables: &[Variable],
    (word, sign, apply): Operator,
    terms: Vec<Term>,
    shift: Int,
) -> Quantity {
    let text = |sign, name: fn(&Variable) -> &String| {
        let term = |&(heap, less): &Term| {
            let heaps = [(1, heap)].into_iter().chain(less.map(|less| (-1, less)));
            operand(linear(heaps.map(|(factor, it)| (factor, name(&variables[it]))), shift))
        };
        operand(terms.iter().map(term).join(sign))
    };
    Quantity::new(text(word, |it| &it.words), text(sign, |it| &it.python), move |at| {
        let term = |&(heap, less): &Term| at[heap] - less.map_or(0, |less| at[less]) + shift;
        terms.iter().map(term).reduce(apply).unwrap_or(0)
    })
}

fn xors(variables: &[Variable]) -> Vec<Quantity> {
    let width = variables.len();
    let heaps = |chosen: Vec<Int>| {
        chosen.iter().positions(|&it| it == 1).map(|it| (it, None)).collect_vec()
    };
    let mut choices =
        factors(width, 0..=1).into_iter().map(heaps).filter(|it| it.len() > 1).collect_vec();
    if width > 2 {
        // Coins on a strip play as Nim on every other gap between them.
        let ends = (0..width).rev().step_by(2).rev();
        choices.push(ends.map(|heap| (heap, heap.checked_sub(1))).collect());
    }
    iproduct!([0, -1, 1], choices)
        .map(|(shift, terms)| bitwise(variables, XOR, terms, shift))
        .collect()
}

/// One of two numbers is often a limit on what may be taken from the other.
fn remainders(view: View<'_>) -> Vec<Quantity> {
    let [first, second] = &view.table.variables[..] else { return Vec::new() };
    let pair = [first, second];
    let mut all = Vec::new();
    for (heap, shift) in iproduct!(0..2, [1, 0, 2]) {
        let other = 1 - heap;
        let by_words = operand(linear([(1, &pair[other].words)], shift));
        let by_python = operand(linear([(1, &pair[other].python)], shift));
        if view.table.ends[other][0] + shift > 0 {
            all.push(Quantity::new(
                format!("({} modulo {by_words})", pair[heap].words),
                format!("({} % {by_python})", pair[heap].python),
                move |at| at[heap] % (at[other] + shift),
            ));
            all.push(Quantity::new(
                format!("floor({} / {by_words})", pair[heap].words),
                format!("({} // {by_python})", pair[heap].python),
                move |at| at[heap] / (at[other] + shift),
            ));
        }
    }
    all
}

fn of_all(variables: &[Variable], function: &str, apply: fn(Int, Int) -> Int) -> Quantity {
    let words = format!("{function}({})", variables.iter().map(|it| &it.words).join(", "));
    let python = format!("{function}({})", variables.iter().map(|it| &it.python).join(", "));
    Quantity::new(words, python, move |at| at.iter().copied().reduce(apply).unwrap_or(0))
}

fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
