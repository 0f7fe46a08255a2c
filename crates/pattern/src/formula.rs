//! One description of a table, in three forms: to compute with, in words and in Python.

use std::fmt::Display;

use itertools::Itertools;

use crate::Int;
use crate::table::{Point, Row, Table, Variable};

/// Words list no more items than this. The code has them all.
const MOST_LISTED: usize = 40;

pub(crate) type Evaluate = Box<dyn Fn(&[Int]) -> Int>;

pub(crate) struct Formula {
    pub(crate) evaluate: Evaluate,
    /// What follows "lost exactly where", or "the Grundy value is".
    pub(crate) words: String,
    /// An expression. It may be an operand only in brackets.
    pub(crate) python: String,
    /// The Python functions that the expression calls.
    pub(crate) helpers: Vec<String>,
    /// Its value, if it has only one.
    pub(crate) constant: Option<Int>,
}

impl Formula {
    pub(crate) fn new(
        words: String,
        python: String,
        evaluate: impl Fn(&[Int]) -> Int + 'static,
    ) -> Self {
        Self { evaluate: Box::new(evaluate), words, python, helpers: Vec::new(), constant: None }
    }

    pub(crate) fn constant(table: &Table, value: Int) -> Self {
        let [words, python] = match (table.is_condition, value) {
            (true, 0) => ["never", "False"].map(String::from),
            (true, _) => ["always", "True"].map(String::from),
            _ => [value.to_string(), value.to_string()],
        };
        Self { constant: Some(value), ..Self::new(words, python, move |_| value) }
    }

    pub(crate) fn calling(mut self, helpers: impl IntoIterator<Item: Into<String>>) -> Self {
        self.helpers.extend(helpers.into_iter().map(Into::into));
        self
    }

    /// The same for points that `reduce` turns into its own.
    pub(crate) fn after(self, reduce: impl Fn(&[Int]) -> Point + 'static) -> Self {
        let evaluate = self.evaluate;
        Self { evaluate: Box::new(move |at| evaluate(&reduce(at))), ..self }
    }

    pub(crate) fn fits(&self, row: &Row) -> bool {
        (self.evaluate)(&row.at) == row.value
    }

    /// The same but for these points, which have values of their own.
    pub(crate) fn except(self, table: &Table, mut exceptions: Vec<(Point, Int)>) -> Self {
        if exceptions.is_empty() {
            return self;
        }
        exceptions.sort();
        let Variable { words: name, python: key } = as_one(&table.variables);
        let (words, python) = if table.is_condition {
            self.condition_except(&name, &key, &exceptions)
        } else {
            self.number_except(&name, &key, &exceptions)
        };
        let evaluate = self.evaluate;
        let with_exceptions = move |at: &[Int]| {
            let place = exceptions.binary_search_by(|(point, _)| point[..].cmp(at));
            place.map_or_else(|_| evaluate(at), |place| exceptions[place].1)
        };
        Self::new(words, python, with_exceptions).calling(self.helpers)
    }

    fn condition_except(
        &self,
        name: &str,
        key: &str,
        exceptions: &[(Point, Int)],
    ) -> (String, String) {
        let [won, lost] = [0, 1].map(|value| {
            exceptions.iter().filter(|it| it.1 == value).map(|it| tuple(&it.0)).collect_vec()
        });
        let mut words = self.words.clone();
        let mut python = self.python.clone();
        if !won.is_empty() {
            let test = format!("{key} not in {{{}}}", won.join(", "));
            let won = listed(won, "or");
            (words, python) = match self.constant {
                Some(_) => (format!("{name} is not {won}"), test),
                None => {
                    (format!("{words}, unless {name} is {won}"), format!("{test} and ({python})"))
                }
            };
        }
        if !lost.is_empty() {
            let test = is_among(key, &lost);
            let lost = format!("{name} is {}", listed(lost, "or"));
            (words, python) = match self.constant {
                Some(_) => (lost, test),
                None => {
                    (format!("{words}, and also where {lost}"), format!("{test} or ({python})"))
                }
            };
        }
        (words, python)
    }

    fn number_except(
        &self,
        name: &str,
        key: &str,
        exceptions: &[(Point, Int)],
    ) -> (String, String) {
        let each =
            exceptions.iter().map(|(at, value)| format!("{value} at {name} = {}", tuple(at)));
        let each = listed(each, "and");
        let words = match self.words.contains("except") {
            true => format!("{each}, and otherwise {}", self.words),
            false => format!("{}, except that it is {each}", self.words),
        };
        let entries = exceptions.iter().map(|(at, value)| format!("{}: {value}", tuple(at)));
        (words, format!("{{{}}}.get({key}, {})", entries.format(", "), self.python))
    }
}

/// `7` for one item, and `(7, 8)` for several.
pub(crate) fn tuple(items: impl IntoIterator<Item: Display>) -> String {
    match &items.into_iter().collect_vec()[..] {
        [only] => only.to_string(),
        items => format!("({})", items.iter().join(", ")),
    }
}

/// The variables as one, which is a tuple if they are several.
pub(crate) fn as_one(variables: &[Variable]) -> Variable {
    Variable {
        words: tuple(variables.iter().map(|it| &it.words)),
        python: tuple(variables.iter().map(|it| &it.python)),
    }
}

/// `1, 2 or 3`.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    match &items[..] {
        [] => String::new(),
        [only] => only.to_string(),
        _ if items.len() > MOST_LISTED => {
            let more = items.len() - 8;
            format!("{} {conjunction} {more} more", items[..8].iter().join(", "))
        }
        [first @ .., last] => format!("{} {conjunction} {last}", first.iter().join(", ")),
    }
}

/// `2 * a - b + 1`, from each name and its factor. Terms that are 0 are left out.
pub(crate) fn linear(
    terms: impl IntoIterator<Item = (Int, impl Display)>,
    constant: Int,
) -> String {
    let term = |(factor, name): (Int, _)| match factor.abs() {
        1 => (factor, format!("{name}")),
        size => (factor, format!("{size} * {name}")),
    };
    let mut text = String::new();
    for (factor, term) in
        terms.into_iter().map(term).chain([(constant, constant.abs().to_string())])
    {
        let sign = match (factor.signum(), text.is_empty()) {
            (0, _) => continue,
            (1, true) => "",
            (1, false) => " + ",
            (_, true) => "-",
            (_, false) => " - ",
        };
        text.extend([sign, &term]);
    }
    if text.is_empty() { "0".into() } else { text }
}

/// In brackets, unless it is a plain name or call already.
pub(crate) fn operand(text: String) -> String {
    let mut depth = 0;
    let has_operator = text.chars().any(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && matches!(letter, ' ' | '-')
    });
    if has_operator { format!("({text})") } else { text }
}

/// Without the brackets that [`operand`] has given it.
pub(crate) fn unbracketed(text: &str) -> &str {
    let inner = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text);
    let mut depth = 0;
    let is_whole = inner.chars().all(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth >= 0
    });
    if is_whole { inner } else { text }
}

/// Python's test of whether `key` is one of the `items`.
pub(crate) fn is_among(key: &str, items: impl IntoIterator<Item: Display>) -> String {
    match &items.into_iter().collect_vec()[..] {
        [only] => format!("{key} == {only}"),
        items => format!("{key} in {{{}}}", items.iter().join(", ")),
    }
}
