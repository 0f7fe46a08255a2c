//! The reader's refusals, in the words of the door by which the input came.

use itertools::Itertools;
use optiplay_read::{Error, Hint, Place};

use crate::failure::Failure;

#[derive(Clone, Copy)]
pub(crate) enum Door {
    CommandLine,
    Python,
    /// A page has no options to give.
    Page,
}

impl Door {
    /// The failure of a text, which came from the file called `origin` if there is one.
    pub(crate) fn refuse(self, error: Error, origin: Option<&str>) -> Failure {
        let refusal = match error {
            Error::Refused(refusal) => refusal,
            Error::Stopped(error) => return error.into(),
        };
        let mut message = match (origin, &refusal.place) {
            (Some(origin), Some(Place { line, column, .. })) => {
                format!("{origin}, line {line}, column {column}: ")
            }
            (Some(origin), None) => format!("cannot read {origin}: "),
            (None, Some(Place { line: line @ 2.., .. })) => format!("line {line}: "),
            (None, _) => String::new(),
        };
        message += &refusal.cause;
        if !matches!(self, Self::Page) && !refusal.remedies.is_empty() {
            let mut remedies = refusal.remedies.iter().map(|remedy| {
                let between = if matches!(self, Self::Python) { " and " } else { " " };
                format!(
                    "{} {}",
                    remedy.hints.iter().map(|it| self.spell(it)).join(between),
                    remedy.when
                )
            });
            message += &format!(". Give {}", remedies.join(", or "));
        }
        if let Some(Place { excerpt, marked, .. }) =
            refusal.place.filter(|it| !it.excerpt.is_empty())
        {
            message += &format!(
                "\n  {excerpt}\n  {}{}",
                " ".repeat(marked.start),
                "^".repeat(marked.len())
            );
        }
        Failure::input(message)
    }

    fn spell(self, hint: &Hint) -> String {
        let flag = |name: &str| format!("--{}", name.replace('_', "-"));
        let is_plain = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-,".contains(c))
        };
        match (self, hint) {
            (Self::Python, Hint::On(name)) => format!("{name}=True"),
            (Self::Python, Hint::Number(name, number)) => format!("{name}={number}"),
            (Self::Python, Hint::Text(name, text)) => format!("{name}={text:?}"),
            (_, Hint::On(name)) => flag(name),
            (_, Hint::Number(name, number)) => format!("{} {number}", flag(name)),
            (_, Hint::Text(name, text)) if is_plain(text) => format!("{} {text}", flag(name)),
            (_, Hint::Text(name, text)) => {
                format!("{} '{}'", flag(name), text.replace('\'', r"'\''"))
            }
        }
    }
}
