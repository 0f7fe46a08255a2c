//! Values that a small automaton finds from the digits, the lowest first.
//!
//! After some digits, what matters is how the value depends on the digits still to come. Each
//! different dependence is one state. These make up the *kernel* of an automatic sequence: see
//! Allouche and Shallit, *Automatic Sequences*, chapter 6.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Int;
use crate::formula::{Formula, as_one, listed};
use crate::table::{Point, View};

const MOST_STATES: usize = 8;
/// The most combinations of the heaps' digits.
const MOST_LETTERS: usize = 64;
/// So small an automaton shows itself within these.
const MOST_ROWS: usize = 1 << 13;

const RUN: &str = "def last_state(numbers, base, moves):
    \"\"\"Each step reads one digit of every number, as the digits of one letter.\"\"\"
    state = 0
    while max(numbers) > 0:
        state = moves[state][sum(n % base * base**place for place, n in enumerate(numbers))]
        numbers = [n // base for n in numbers]
    return state
";

/// The value for each rest of the numbers.
type Dependence = FxHashMap<Point, Int>;

pub(super) fn fit(view: View<'_>) -> Option<Formula> {
    if view.has_negatives() || view.rows.len() > MOST_ROWS {
        return None;
    }
    (2..=5).find_map(|base| in_base(view, base))
}

/// The last digits of the numbers as one letter, and what is left of them.
fn split(numbers: &[Int], base: Int) -> (usize, Point) {
    let letter = numbers.iter().rev().fold(0, |letter, n| letter * base + n % base);
    (letter as usize, numbers.iter().map(|n| n / base).collect())
}

fn in_base(view: View<'_>, base: Int) -> Option<Formula> {
    let letters =
        (base as usize).checked_pow(view.width() as u32).filter(|&it| it <= MOST_LETTERS)?;
    let mut states: Vec<Dependence> =
        vec![view.rows.iter().map(|row| (row.at.clone(), row.value)).collect()];
    let mut moves = Vec::new();
    while let Some(state) = states.get(moves.len()) {
        let mut after = vec![Dependence::default(); letters];
        for (numbers, &value) in state {
            let (letter, rest) = split(numbers, base);
            after[letter].insert(rest, value);
        }
        moves.push(
            after.into_iter().map(|it| state_for(it, &mut states)).collect::<Option<Vec<_>>>()?,
        );
    }
    let zero = Point::from_elem(0, view.width());
    let values = states.iter().map(|state| state.get(&zero).copied().unwrap_or(0)).collect_vec();

    let name = as_one(&view.table.variables).words;
    let automaton = format!(
        "the code's automaton of {} states, which reads {name} in base {base} from the last digit,",
        states.len()
    );
    let numbers = view.table.variables.iter().map(|it| &it.python).join(", ");
    let run = format!("last_state([{numbers}], {base}, {moves:?})");
    let [words, python] = if view.table.is_condition {
        let lost = values.iter().positions(|&value| value == 1).collect_vec();
        [
            format!("{automaton} ends in its state {}", listed(&lost, "or")),
            format!("{run} in {lost:?}"),
        ]
    } else {
        [
            format!("{} as {automaton} ends in each of them", listed(&values, "and")),
            format!("{values:?}[{run}]"),
        ]
    };
    let evaluate = move |at: &[Int]| {
        let mut state = 0;
        let mut numbers = Point::from(at);
        while numbers.iter().any(|&n| n > 0) {
            let (letter, rest) = split(&numbers, base);
            state = moves[state][letter];
            numbers = rest;
        }
        values[state]
    };
    Some(Formula::new(words, python, evaluate).calling([RUN]))
}

/// The first state that agrees with a dependence, or else a new one.
fn state_for(dependence: Dependence, states: &mut Vec<Dependence>) -> Option<usize> {
    if dependence.len() < 4 {
        return None;
    }
    let agrees = |state: &Dependence| {
        dependence.iter().all(|(rest, value)| state.get(rest).is_none_or(|own| own == value))
    };
    let place = states.iter().position(agrees).unwrap_or(states.len());
    match states.get_mut(place) {
        Some(state) => state.extend(dependence),
        None => states.push(dependence),
    }
    (place < MOST_STATES).then_some(place)
}
