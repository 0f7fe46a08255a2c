//! Rules from Python as a partisan game. Python's states are its positions, without the turn.

use std::sync::Arc;

use optiplay::erased::Object;
use optiplay::partisan::Partisan;
use optiplay::{Either, Picture, Side};
use pyo3::prelude::*;

use crate::key::Key;
use crate::model::Translator;
use crate::rules::Rules;
use crate::watch::Fault;

#[derive(Clone)]
pub(crate) struct Sides(pub(crate) Arc<Rules>);

impl Partisan for Sides {
    type Position = Key;

    fn options(&self, &position: &Key, side: Side) -> impl IntoIterator<Item = Key> {
        self.0.options_of(position, side)
    }

    fn parts(&self, &position: &Key) -> impl IntoIterator<Item = Key> {
        self.0.parts(position)
    }

    fn canonical(&self, position: Key) -> Key {
        self.0.canonical(position)
    }

    fn show(&self, &position: &Key) -> String {
        self.0.show(position)
    }

    fn table_key(&self, &position: &Key) -> String {
        self.0.table_key(position)
    }

    fn show_move(&self, &from: &Key, side: Side, &to: &Key) -> String {
        self.0.show_option(from, side, to)
    }

    fn failure(&self) -> Option<String> {
        self.0.failure()
    }
}

impl Translator<(Key, Side), Key> for Sides {
    fn state(&self, position: &Bound<'_, PyAny>) -> Result<(Key, Side), Fault> {
        Ok((self.0.asked_key(position)?, Side::Left))
    }

    fn object(&self, py: Python<'_>, &(position, _): &(Key, Side)) -> PyResult<Py<PyAny>> {
        self.0.object(py, position)
    }

    fn picture(&self, &(position, side): &(Key, Side)) -> Option<Either<Picture, String>> {
        let picture = self.0.picture(position)?;
        Some(picture.map_either(
            |it| it.with_side(side),
            |text| format!("{}\n{side} is to move.", text.trim_end()),
        ))
    }

    fn given(
        &self,
        py: Python<'_>,
        &(from, side): &(Key, Side),
        &to: &Key,
    ) -> Result<Option<Object>, Fault> {
        Ok(self.0.given_option(py, from, side, to)?.map(|given| given as _))
    }
}
