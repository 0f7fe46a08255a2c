//! JSON taken apart into slices of its text, so that numbers stay exact and messages have a place.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::refusal::{Parsed, flaw, quote};

/// The names and values of an object, in order and with any repeats.
pub(crate) type Fields<'a> = Vec<(Cow<'a, str>, &'a str)>;

pub(crate) fn fields(object: &str) -> Parsed<'_, Fields<'_>> {
    parse(object).map(|Object(fields)| fields)
}

pub(crate) fn distinct_fields(object: &str) -> Parsed<'_, Fields<'_>> {
    let fields = fields(object)?;
    if let Some((name, value)) = fields.iter().duplicates_by(|(name, _)| name).next() {
        return flaw(value, format!("two fields are called {}", quote(name)));
    }
    Ok(fields)
}

pub(crate) fn field<'a>(fields: &Fields<'a>, name: &str) -> Option<&'a str> {
    fields.iter().find(|(key, _)| key == name).map(|&(_, value)| value)
}

pub(crate) fn items(array: &str) -> Parsed<'_, Vec<&str>> {
    Ok(parse::<Vec<&RawValue>>(array)?.into_iter().map(RawValue::get).collect())
}

/// What a string says, or any other value as it is written.
pub(crate) fn text(value: &str) -> Parsed<'_, Cow<'_, str>> {
    if value.starts_with('"') { parse(value).map(|Name(name)| name) } else { Ok(value.into()) }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<'a, T> {
    serde_json::from_str(text).or_else(|error| {
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
        let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&message[..], |(message, _)| message);
        flaw(
            &place[..place.ceil_char_boundary(1)],
            format!("this cannot be read as JSON: {message}"),
        )
    })
}

/// A string, which is borrowed unless it has an escape in it.
#[derive(serde::Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

struct Object<'a>(Fields<'a>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Name(name), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((name, value.get()));
        }
        Ok(self)
    }
}
