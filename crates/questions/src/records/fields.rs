//! How values that serde knows nothing of are written as fields.

use optiplay_core::{Fraction, Number, Outcome, Points, Side};
use optiplay_partisan::OutcomeClass;
use serde::{Serialize, Serializer};

pub(super) fn outcome_name<S: Serializer>(
    outcome: &Outcome,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(outcome.name())
}

pub(super) fn side_name<S: Serializer>(
    side: &Option<Side>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    side.map(Side::name).serialize(serializer)
}

pub(super) fn class_letter<C, S>(class: &C, serializer: S) -> Result<S::Ok, S::Error>
where
    C: Copy + Into<Option<OutcomeClass>>,
    S: Serializer,
{
    (*class).into().map(OutcomeClass::letter).serialize(serializer)
}

/// An array would be a tuple in Python.
pub(super) fn as_list<T, S>(pair: &Option<[T; 2]>, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + Into<Points>,
    S: Serializer,
{
    let figure =
        |points: Points| points.to_whole().map_or(Number::Real(points.to_f64()), Number::Integer);
    serializer.collect_seq(pair.iter().flatten().map(|&points| Figure(figure(points.into()))))
}

/// A number as a field. A fraction is text, and what is infinite is `null` in JSON.
pub struct Figure(pub Number);

impl Figure {
    /// A number where it fits 128 bits.
    pub(crate) fn of_whole(whole: Fraction) -> Self {
        Self(whole.to_string().parse().map_or(Number::Exact(whole), Number::Integer))
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Number::Integer(number) => serializer.serialize_i128(*number),
            Number::Real(number) => serializer.serialize_f64(*number),
            Number::Exact(number) => serializer.collect_str(number),
        }
    }
}
