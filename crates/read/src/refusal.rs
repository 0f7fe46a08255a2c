//! Why a text was not read, as data.

use crate::Hint;

/// Why there is no result.
#[derive(Clone, Debug)]
pub enum Error {
    /// The text is at fault.
    Refused(Refusal),
    /// A limit was reached, or the rules of the game failed.
    Stopped(optiplay_core::Error),
}

/// What is wrong with a text, or what else it could mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// One clause, which names no option.
    pub cause: String,
    /// `None` if the cause has no place in the text.
    pub place: Option<Place>,
    /// The ways to settle it without changing the text.
    pub remedies: Vec<Remedy>,
}

/// Options that settle a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// What to give, all together.
    pub hints: Vec<Hint>,
    /// When it is right to, such as `if it is a count`.
    pub when: &'static str,
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The text round the place, on its line.
    pub excerpt: String,
    /// The characters of the excerpt that are at fault.
    pub marked: std::ops::Range<usize>,
}

impl Place {
    fn of(text: &str, part: &str) -> Self {
        const CONTEXT: usize = 36;
        let (before, after) = text.split_at(offset(text, part));
        let lead = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let column = lead.chars().count() + 1;
        let shown = CONTEXT.min(column - 1);
        let rest = after.chars().take_while(|c| !['\n', '\r'].contains(c)).take(CONTEXT);
        let marked = shown..shown + rest.clone().zip(part.chars()).count().max(1);
        let excerpt = lead.chars().skip(column - 1 - shown).chain(rest);
        let excerpt = excerpt.map(|c| if c.is_control() { ' ' } else { c }).collect();
        Self { line: 1 + line_ends(before), column, excerpt, marked }
    }
}

/// An error on its way out, which knows its place as a slice of the text.
#[derive(Debug)]
pub(crate) struct Flaw<'a> {
    at: &'a str,
    error: Box<Error>,
}

pub(crate) type Parsed<'a, T> = Result<T, Flaw<'a>>;

#[cold]
pub(crate) fn flaw<'a, T>(at: &'a str, cause: impl Into<String>) -> Parsed<'a, T> {
    Err(Flaw::new(at, cause.into(), Vec::new()))
}

impl<'a> Flaw<'a> {
    pub(crate) fn new(at: &'a str, cause: String, remedies: Vec<Remedy>) -> Self {
        Self { at, error: Box::new(Error::Refused(Refusal { cause, place: None, remedies })) }
    }

    /// Offers a remedy, unless there is one already.
    pub(crate) fn or_give(mut self, hints: impl Into<Vec<Hint>>, when: &'static str) -> Self {
        if let Error::Refused(refusal) = &mut *self.error
            && refusal.remedies.is_empty()
        {
            refusal.remedies.push(Remedy { hints: hints.into(), when });
        }
        self
    }

    /// The same flaw at another slice, for one that was found in a copy of the text.
    pub(crate) fn moved_to(self, at: &str) -> Flaw<'_> {
        Flaw { at, error: self.error }
    }

    pub(crate) fn placed_in(mut self, text: &str) -> Error {
        if let Error::Refused(refusal) = &mut *self.error {
            refusal.place = Some(Place::of(text, self.at));
        }
        *self.error
    }

    /// The error with no place, which takes a pass over the text to find.
    pub(crate) fn unplaced(self) -> Error {
        *self.error
    }
}

impl From<optiplay_core::Error> for Flaw<'_> {
    fn from(error: optiplay_core::Error) -> Self {
        Self { at: "", error: Box::new(Error::Stopped(error)) }
    }
}

/// Where a slice of `text` starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    if text.is_char_boundary(offset) { offset } else { 0 }
}

pub(crate) fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// A short quotation of the user's text, for a message.
pub(crate) fn quote(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    format!("{short:?}{}", if short.len() < text.len() { "..." } else { "" })
}
