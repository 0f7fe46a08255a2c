//! The solved positions that a pattern is sought in, or that a plot shows.

use itertools::Itertools;
use optiplay_core::{Error, Options, Outcome, Reservation, Result, Verdict};

use crate::Int;

/// What is to be described or drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Which positions the player to move loses.
    Losing,
    /// The Grundy values.
    Grundy,
}

impl Subject {
    /// What a plot of it shows.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Losing => "outcomes for the player to move",
            Self::Grundy => "Grundy values",
        }
    }
}

/// The verdicts on some states that are integers, or tuples of them.
#[derive(Debug)]
pub struct Sample {
    pub(crate) subject: Subject,
    pub(crate) width: usize,
    pub(crate) is_tuple: bool,
    numbers: Vec<Int>,
    /// Grundy values, or else 0 for a loss, 1 for a draw and 2 for a win.
    values: Vec<u64>,
    pub(crate) options: Options,
    memory: Reservation,
}

impl Sample {
    /// For states that are one integer. It keeps to the limits of `options`.
    pub fn of_integers(subject: Subject, options: &Options) -> Self {
        Self { is_tuple: false, ..Self::of_tuples(1, subject, options) }
    }

    /// For states that are `width` integers.
    pub fn of_tuples(width: usize, subject: Subject, options: &Options) -> Self {
        Self {
            subject,
            width,
            is_tuple: true,
            numbers: Vec::new(),
            values: Vec::new(),
            options: options.clone(),
            memory: options.reservation(),
        }
    }

    /// Adds one state.
    ///
    /// # Errors
    /// The budget is spent, the state is of another width or has a number beyond 64 bits, or the
    /// verdict lacks what the sample is about.
    pub fn add(&mut self, state: &[i128], verdict: Verdict) -> Result<()> {
        let refuse = |why: &str| {
            Error::Unsupported(format!("the state ({}) {why}", state.iter().join(", ")))
        };
        if state.len() != self.width || state.is_empty() {
            return Err(refuse(&format!("is not of {} numbers", self.width.max(1))));
        }
        if state.iter().any(|number| number.unsigned_abs() > u64::MAX.into()) {
            return Err(refuse("has a number that does not fit in 64 bits"));
        }
        let value = match (self.subject, verdict.outcome()) {
            (Subject::Grundy, _) => {
                verdict.grundy().ok_or_else(|| refuse("has no Grundy value"))?
            }
            _ if verdict.expectation().is_some() => return Err(refuse("is decided by chance")),
            (_, Outcome::Loss) => 0,
            (_, Outcome::Draw) => 1,
            (_, Outcome::Win) => 2,
        };
        if self.values.len() == self.values.capacity() {
            let more = self.values.len().max(64);
            self.memory.grow((more * (size_of_val(state) + size_of::<u64>())) as u64)?;
            self.values.reserve_exact(more);
            self.numbers.reserve_exact(more * self.width);
        }
        self.numbers.extend(state);
        self.values.push(value);
        Ok(())
    }

    /// How many states have been added.
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// What it is about.
    pub fn subject(&self) -> Subject {
        self.subject
    }

    /// How many numbers a state has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The largest number in any state, or 0 if there is none.
    pub fn largest(&self) -> i128 {
        self.numbers.iter().copied().max().unwrap_or(0)
    }

    /// Where its states lie, such as `a from 0 to 9 and b from 1 to 9`.
    pub fn extent(&self) -> String {
        let of_axis = |(axis, name)| {
            let [least, most] = self.ends(axis);
            format!("{name} from {least} to {most}")
        };
        crate::formula::listed(self.names().into_iter().enumerate().map(of_axis), "and")
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&[Int], u64)> {
        self.numbers.chunks(self.width.max(1)).zip(self.values.iter().copied())
    }

    /// The least and the largest number at one place of the states.
    pub(crate) fn ends(&self, axis: usize) -> [Int; 2] {
        let ends = self.entries().map(|(state, _)| state[axis]).minmax();
        ends.into_option().unwrap_or_default().into()
    }

    /// What the numbers of a state are called.
    pub(crate) fn names(&self) -> Vec<String> {
        match self.width {
            1 => vec!["n".into()],
            // The letters from f on name functions and indexes.
            ..=5 => ('a'..).take(self.width).map(String::from).collect(),
            _ => (1..=self.width).map(|place| format!("x{place}")).collect(),
        }
    }
}
