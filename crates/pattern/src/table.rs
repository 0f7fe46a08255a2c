//! A table of values to be described. It is a sample, or something that a sample comes down to.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::Int;

pub(crate) type Point = SmallVec<[Int; 3]>;

/// What one number of a point stands for. Both forms can be an operand as they are.
#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) words: String,
    pub(crate) python: String,
}

impl Variable {
    /// One that is written alike for people and for Python.
    pub(crate) fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { words: name.clone(), python: name }
    }
}

pub(crate) struct Row {
    pub(crate) at: Point,
    pub(crate) value: Int,
    /// How far out it lies: 0 nearest the origin, and 1 at the edge of the table.
    pub(crate) reach: f64,
}

pub(crate) struct Table {
    pub(crate) variables: Vec<Variable>,
    /// Whether the values are 1 for lost and 0 for not, rather than numbers.
    pub(crate) is_condition: bool,
    /// The least and the largest of each variable.
    pub(crate) ends: Vec<[Int; 2]>,
    /// By reach, so that the first few are always a small copy of the whole range.
    rows: Vec<Row>,
}

impl Table {
    /// A point that comes twice is kept once.
    pub(crate) fn new(
        variables: Vec<Variable>,
        is_condition: bool,
        entries: impl IntoIterator<Item = (Point, Int)>,
    ) -> Self {
        let row = |(at, value)| Row { at, value, reach: 0.0 };
        let mut rows = entries.into_iter().map(row).collect_vec();
        let ends_of = |axis| rows.iter().map(|row| row.at[axis]).minmax().into_option();
        let ends: Vec<[Int; 2]> =
            (0..variables.len()).map(|axis| ends_of(axis).unwrap_or_default().into()).collect();
        for row in &mut rows {
            for (number, &[least, most]) in row.at.iter().zip(&ends) {
                let origin = 0.clamp(least, most);
                let farthest = (most - origin).max(origin - least).max(1);
                row.reach = row.reach.max((number - origin).abs() as f64 / farthest as f64);
            }
        }
        rows.sort_by(|one, other| one.reach.total_cmp(&other.reach).then(one.at.cmp(&other.at)));
        rows.dedup_by(|one, other| one.at == other.at);
        Self { variables, is_condition, ends, rows }
    }

    /// A table of one variable.
    pub(crate) fn sequence(
        variable: Variable,
        is_condition: bool,
        entries: impl IntoIterator<Item = (Int, Int)>,
    ) -> Self {
        let entries = entries.into_iter().map(|(at, value)| (Point::from_slice(&[at]), value));
        Self::new(vec![variable], is_condition, entries)
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { table: self, rows: &self.rows }
    }
}

/// A run of a table's rows.
#[derive(Clone, Copy)]
pub(crate) struct View<'t> {
    pub(crate) table: &'t Table,
    pub(crate) rows: &'t [Row],
}

impl<'t> View<'t> {
    pub(crate) fn split_at(self, count: usize) -> [Self; 2] {
        let (first, rest) = self.rows.split_at(count);
        [first, rest].map(|rows| Self { rows, ..self })
    }

    pub(crate) fn width(self) -> usize {
        self.table.variables.len()
    }

    pub(crate) fn has_negatives(self) -> bool {
        self.table.ends.iter().any(|&[least, _]| least < 0)
    }

    /// How many whole numbers the variable with the least range spans.
    pub(crate) fn shortest_side(self) -> Int {
        self.table.ends.iter().map(|[least, most]| most - least + 1).min().unwrap_or(0)
    }

    /// The rows of a table of one variable, in rising order.
    pub(crate) fn pairs(self) -> Vec<(Int, Int)> {
        self.rows.iter().map(|row| (row.at[0], row.value)).sorted().collect()
    }

    /// The variable, if there is just one.
    pub(crate) fn only_variable(self) -> Option<&'t Variable> {
        self.table.variables.iter().exactly_one().ok()
    }
}
