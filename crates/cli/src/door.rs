//! The command line's own words: flags, commands and exit statuses.

use itertools::Itertools;
use optiplay_questions::{Hint, Kind, Refusal, Term};

use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Also for output that nobody reads any more.
    Answered = 0,
    /// A file could not be read or written, or a law is broken.
    Fault = 1,
    /// The question cannot be asked so.
    BadInput = 2,
    /// Memory or time ran out, or the question is too large.
    Limit = 3,
    /// 128 + SIGINT, as shells expect.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Unread => Self::Answered,
            Kind::Rules | Kind::Fault => Self::Fault,
            Kind::Input | Kind::Cycle | Kind::Overflow => Self::BadInput,
            Kind::Memory | Kind::Limit => Self::Limit,
            Kind::Cancelled => Self::Interrupted,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Door {
    pub(crate) program: &'static str,
}

impl Door {
    pub(crate) fn spell(self, term: &Term) -> String {
        match term {
            Term::Option("output") => "-o".into(),
            Term::Option(name) => flag(name),
            Term::Values(hints) => hints.iter().map(with_value).join(" "),
            Term::Verb(verb) => format!("`{} {verb}`", self.program),
            Term::Field(_) => "--json".into(),
            Term::Example { game, position } => {
                format!("{} solve {game} {position}", self.program).trim_end().into()
            }
        }
    }

    pub(crate) fn word(self, refusal: &Refusal) -> String {
        refusal.in_words(&|term| self.spell(term))
    }

    /// Tells the user of a refusal.
    pub(crate) fn report(self, refusal: &Refusal) -> Status {
        if refusal.kind != Kind::Unread {
            terminal::complain(&self.word(refusal));
        }
        Status::of(refusal.kind)
    }
}

fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

/// As a shell would need it.
fn with_value(hint: &Hint) -> String {
    let is_plain = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-,".contains(c))
    };
    match hint {
        Hint::On(name) => flag(name),
        Hint::Number(name, number) => format!("{} {number}", flag(name)),
        Hint::Text(name, text) if is_plain(text) => format!("{} {text}", flag(name)),
        Hint::Text(name, text) => format!("{} '{}'", flag(name), text.replace('\'', r"'\''")),
    }
}
