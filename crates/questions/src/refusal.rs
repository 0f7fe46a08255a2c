//! Why a question got no answer, as data that each door puts in its own words.

use std::io;
use std::path::Path;

use optiplay_core::{Error, InputError};
use optiplay_read::{Hint, Place};
use optiplay_store::TableError;

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: Kind,
    /// What stands before the cause, such as `piles.csv, line 3, column 1: `.
    pub place: String,
    /// It names no option, and so suits any door.
    pub cause: String,
    /// What would settle it. It goes on from the cause.
    advice: Vec<Piece>,
    /// The text that is at fault. Boxed, as every result has room for a refusal.
    pub excerpt: Option<Box<Place>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The question cannot be asked so.
    Input,
    /// A cycle leaves no score, or no Grundy value.
    Cycle,
    /// A score does not fit.
    Overflow,
    /// The budget is too small.
    Memory,
    /// Time ran out, or the question is too large for any budget.
    Limit,
    Cancelled,
    /// The rules themselves have failed.
    Rules,
    /// A file could not be read or written, or a law is broken.
    Fault,
    /// Nobody reads the answer any more.
    Unread,
}

/// Something that a user writes differently at each door.
#[derive(Clone, Debug)]
pub enum Term {
    /// An option, by its name in snake case.
    Option(&'static str),
    /// Options to be given together, with their values.
    Values(Vec<Hint>),
    Verb(&'static str),
    /// The way to get a field of a record whole.
    Field(&'static str),
    /// `solve` on a game and a position.
    Example {
        game: String,
        position: &'static str,
    },
}

/// How a door writes a term.
pub type Spell<'a> = &'a dyn Fn(&Term) -> String;

#[derive(Clone, Debug)]
enum Piece {
    Words(&'static str),
    Term(Term),
}

impl Refusal {
    pub fn new(kind: Kind, cause: impl Into<String>) -> Self {
        Self { kind, place: String::new(), cause: cause.into(), advice: Vec::new(), excerpt: None }
    }

    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(Kind::Input, cause)
    }

    pub fn file(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(Kind::Fault, format!("cannot {action} {}: {error}", path.display()))
    }

    /// That of a text, which came from the file called `origin` if there is one.
    pub(crate) fn of_text(error: optiplay_read::Error, origin: Option<&str>) -> Self {
        let read = match error {
            optiplay_read::Error::Refused(read) => read,
            optiplay_read::Error::Stopped(error) => return error.into(),
        };
        let mut refusal = Self::input(read.cause);
        refusal.place = match (origin, &read.place) {
            (Some(origin), Some(Place { line, column, .. })) => {
                format!("{origin}, line {line}, column {column}: ")
            }
            (Some(origin), None) => format!("cannot read {origin}: "),
            (None, Some(Place { line: line @ 2.., .. })) => format!("line {line}: "),
            (None, _) => String::new(),
        };
        refusal.excerpt = read.place.filter(|place| !place.excerpt.is_empty()).map(Box::new);
        for (number, remedy) in read.remedies.into_iter().enumerate() {
            let lead = if number == 0 { ". Give " } else { ", or " };
            refusal = refusal.advise(lead).naming(Term::Values(remedy.hints));
            refusal = refusal.advise(" ").advise(remedy.when);
        }
        refusal
    }

    /// Goes on with these words. In them `{name}` is an option, and `{name=value}` gives it a value.
    #[must_use]
    pub(crate) fn advise(mut self, mut words: &'static str) -> Self {
        while let Some((before, rest)) = words.split_once('{')
            && let Some((option, after)) = rest.split_once('}')
        {
            let term = match option.split_once('=') {
                Some((name, value)) => Term::Values(vec![Hint::Text(name, value.into())]),
                None => Term::Option(option),
            };
            self.advice.extend([Piece::Words(before), Piece::Term(term)]);
            words = after;
        }
        self.advice.push(Piece::Words(words));
        self
    }

    /// Goes on with this term.
    #[must_use]
    pub(crate) fn naming(mut self, term: Term) -> Self {
        self.advice.push(Piece::Term(term));
        self
    }

    pub(crate) fn has_advice(&self) -> bool {
        !self.advice.is_empty()
    }

    /// All of it, with the terms as a door spells them.
    pub fn in_words(&self, spell: Spell<'_>) -> String {
        let advice = self.advice.iter().map(|piece| match piece {
            Piece::Words(words) => (*words).into(),
            Piece::Term(term) => spell(term),
        });
        let excerpt = self.excerpt.iter().map(|place| {
            let margin = " ".repeat(place.marked.start);
            format!("\n  {}\n  {margin}{}", place.excerpt, "^".repeat(place.marked.len()))
        });
        [self.place.clone(), self.cause.clone()].into_iter().chain(advice).chain(excerpt).collect()
    }

    /// The options and the verbs that its advice names.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.advice.iter().filter_map(|piece| match piece {
            Piece::Term(term) => Some(term),
            Piece::Words(_) => None,
        })
    }

    /// For the value of an option, which no other option can settle.
    pub(crate) fn without_advice(self) -> String {
        Self { advice: Vec::new(), ..self }.in_words(&|_| String::new())
    }
}

/// Refuses an option together with any of some others. Each comes with whether it is given.
pub(crate) fn refuse_together(
    (name, is_given): (&'static str, bool),
    others: &[(&'static str, bool)],
) -> Result<()> {
    match others.iter().find(|&&(_, is_other_given)| is_given && is_other_given) {
        Some(&(other, _)) => Err(Refusal::input("two options conflict")
            .advise(": ")
            .naming(Term::Option(name))
            .advise(" cannot be used with ")
            .naming(Term::Option(other))),
        None => Ok(()),
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Memory { .. } => Kind::Memory,
            Error::TimeLimit { .. } | Error::TooLarge(_) | Error::Unsettled(_) => Kind::Limit,
            Error::Cancelled { .. } => Kind::Cancelled,
            Error::Table(_) | Error::BrokenLaw(_) => Kind::Fault,
            Error::Rules(_) => Kind::Rules,
            Error::Overflow => Kind::Overflow,
            Error::Cycle { .. } => Kind::Cycle,
            _ => Kind::Input,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::input(error.to_string())
    }
}

impl From<TableError> for Refusal {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Solver(error) => error.into(),
            TableError::Foreign { .. } => Self::input(error.to_string()),
            _ => Self::new(Kind::Fault, error.to_string()),
        }
    }
}

/// An error on the stream of answers.
impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Error>() {
            Ok(error) => error.into(),
            Err(error) => {
                let is_unread = error.kind() == io::ErrorKind::BrokenPipe;
                let kind = if is_unread { Kind::Unread } else { Kind::Fault };
                Self::new(kind, format!("cannot write the answer: {error}"))
            }
        }
    }
}
