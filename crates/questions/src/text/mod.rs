//! Records as people read them. The text is the same at every door, but for its terms.

mod matched;
mod reports;
mod solution;

use std::io::{self, Write};

use crate::refusal::{Spell, Term};

pub use reports::lesson_caveat;

const PLAYS_FOR_LEAD: &str = "Best play maximises the expected lead, and not the chance to win.";

/// How a door shows text.
pub struct Style<'a> {
    /// The [title](crate::records::Heading::title) of the game.
    pub game: &'a str,
    /// The width of a line.
    pub width: usize,
    pub spell: Spell<'a>,
}

impl Style<'_> {
    fn option(&self, name: &'static str) -> String {
        (self.spell)(&Term::Option(name))
    }
}

/// A record that people can read.
pub trait Readable {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()>;
}
