//! JSON adjacency lists: `{"a": ["b", {"to": "c", "gain": 2}], "c": "won"}`, or an array of lists
//! whose nodes are numbered from 0.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::{Builder, EdgeMarks, Meaning};
use crate::read::{Parsed, flaw, quote};

pub(super) fn read<'a>(text: &'a str, builder: &mut Builder<'_>) -> Parsed<'a, ()> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let Err(error) = parser.deserialize_any(Lists(builder)).and_then(|()| parser.end()) else {
        return Ok(());
    };
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&message[..], |(message, _)| message);
    flaw(&place[..place.ceil_char_boundary(1)], message)
}

struct Lists<'b, 'o>(&'b mut Builder<'o>);

impl<'de> Visitor<'de> for Lists<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("adjacency lists")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut listed = HashSet::new();
        while let Some((name, moves)) = map.next_entry::<String, Value>()? {
            let node = self.0.node(&name).map_err(de::Error::custom)?;
            if !listed.insert(node) {
                return Err(de::Error::custom(format!(
                    "node {} has two lists; join them",
                    quote(&name)
                )));
            }
            self.add(node, &moves).map_err(de::Error::custom)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut lists: A) -> Result<(), A::Error> {
        let mut count = 0usize;
        while let Some(moves) = lists.next_element::<Value>()? {
            self.0
                .node(&count.to_string())
                .and_then(|node| self.add(node, &moves))
                .map_err(de::Error::custom)?;
            count += 1;
        }
        let mut names = (0..self.0.list.node_count()).map(|node| self.0.list.name(node));
        match names.find(|name| {
            !name.parse().is_ok_and(|number: usize| number < count && number.to_string() == *name)
        }) {
            Some(name) => Err(de::Error::custom(format!(
                "an array holds the moves of nodes 0 to {}, so there is no node {}; for named nodes write {{\"a\": [\"b\"]}}",
                count - 1,
                quote(name)
            ))),
            None => Ok(()),
        }
    }
}

impl Lists<'_, '_> {
    fn add(&mut self, from: usize, moves: &Value) -> Meaning<()> {
        match moves {
            Value::String(outcome) => {
                self.0.end(from, outcome).map_err(|why| why + ", or put moves in a list")
            }
            Value::Array(moves) => moves.iter().try_for_each(|mv| self.add_move(from, mv)),
            _ => Err(format!(
                "node {} needs a list of moves, or \"won\", \"lost\" or \"drawn\"",
                quote(self.0.list.name(from))
            )),
        }
    }

    fn add_move(&mut self, from: usize, mv: &Value) -> Meaning<()> {
        let mut marks = EdgeMarks::default();
        for (key, value) in mv.as_object().into_iter().flatten().filter(|(key, _)| *key != "to") {
            if !["gain", "again", "label"].contains(&key.as_str()) {
                return Err(format!(
                    "a move has the fields to, gain, again and label, but not {}",
                    quote(key)
                ));
            }
            if value.as_f64().is_some_and(|float| value.is_f64() && float.abs() >= 2f64.powi(53)) {
                return Err("write so large a gain as plain digits, within 64 bits".into());
            }
            marks.set(key, &value.as_str().map_or_else(|| value.to_string(), String::from))?;
        }
        let to = match mv.get("to").unwrap_or(mv) {
            Value::String(name) => self.0.node(name)?,
            Value::Number(number) if !number.is_f64() => self.0.node(&number.to_string())?,
            other => {
                return Err(format!(
                    "{} is no move; write a node's name, or {{\"to\": name, \"gain\": 1}}",
                    quote(&other.to_string())
                ));
            }
        };
        self.0.edge(from, to, marks)
    }
}
