//! Printing the verbs' records, as JSON or for people.

#[path = "../../../questions/src/text/reports.rs"]
mod reports;
pub(crate) mod rows;
#[path = "../../../questions/src/text/solution.rs"]
mod solution;

use std::io::{self, Write};

use optiplay_teach::printable;
use serde::Serialize;

/// A record that people can read.
pub(crate) trait Readable: Serialize {
    /// `game` is the game's title.
    fn write_text(&self, game: &str, out: &mut dyn Write) -> io::Result<()>;
}

/// Whom a record is printed for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Text,
    Json,
    /// JSON with the text as one more field, for a host that offers both.
    Both,
}

/// Prints records about one game.
pub(crate) struct Printer<'a> {
    /// The game's name and rules as one would type them.
    pub(crate) game: &'a str,
    pub(crate) title: String,
    pub(crate) misere: bool,
    pub(crate) form: Form,
}

impl Printer<'_> {
    pub(crate) fn print(&self, record: &impl Readable, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct AboutGame<'a, T> {
            game: &'a str,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            misere: bool,
            #[serde(flatten)]
            record: T,
            #[serde(skip_serializing_if = "Option::is_none")]
            text: Option<String>,
        }

        let text = match self.form {
            Form::Text => return record.write_text(&self.title, out),
            Form::Json => None,
            Form::Both => {
                let mut text = Vec::new();
                record.write_text(&self.title, &mut text)?;
                Some(printable(&String::from_utf8_lossy(&text)).into())
            }
        };
        write_json(&AboutGame { game: self.game, misere: self.misere, record, text }, out)
    }
}

/// One line of JSON.
pub(crate) fn write_json(record: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    out.write_all(&line)
}
