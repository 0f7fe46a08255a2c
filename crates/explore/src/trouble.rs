//! The page's own words for a refusal: its fields and buttons, in place of flags.

use std::any::Any;

use optiplay_questions::{Hint, Kind, Place, Refusal, Term};
use serde::Serialize;

use crate::hints::{self, Remedy};

/// Why a question got no answer, as `types.js` has it.
#[derive(Debug, Serialize)]
pub(crate) struct Trouble {
    error: String,
    kind: Blame,
    /// The user's text before the fault, the fault, and what follows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<Box<[String; 3]>>,
    remedies: Vec<Remedy>,
}

/// It decides what the page advises.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Blame {
    Input,
    Size,
    Rules,
    /// Nobody has asked about the job for a long time.
    Forgotten,
    Other,
}

/// What the command line has after a colon, the page has in a field.
const FIELD_WORDS: [(&str, &str); 4] = [
    ("after the colon, ", "in “Size or rules”, "),
    ("after the colon", "in “Size or rules”"),
    ("after a colon", "in “Size or rules”"),
    (" :", " "),
];

impl Trouble {
    pub(crate) fn new(kind: Blame, error: impl Into<String>) -> Self {
        Self { error: error.into(), kind, excerpt: None, remedies: Vec::new() }
    }

    /// `game` is the name that stands before the colon in examples.
    pub(crate) fn of(refusal: &Refusal, game: &str) -> Self {
        let kind = match refusal.kind {
            Kind::Input | Kind::Overflow => Blame::Input,
            Kind::Memory | Kind::Limit => Blame::Size,
            Kind::Rules => Blame::Rules,
            _ => Blame::Other,
        };
        let mut error = format!("{}{}", refusal.place, refusal.cause);
        if refusal.kind == Kind::Input {
            error = in_fields(&error, game);
        }
        let mut remedies = Vec::new();
        for term in refusal.terms() {
            match term {
                Term::Values(given) if let Some(remedy) = hints::remedy(given) => {
                    remedies.push(remedy)
                }
                Term::Values(given) if matches!(given[..], [Hint::Text("column", _)]) => {
                    error += ". Paste only the column or the list that you mean";
                }
                Term::Option("misere") => error += ", so “Last move loses” has no meaning",
                Term::Option("after") => error.insert_str(0, "in “Moves played”, "),
                _ => {}
            }
        }
        Self {
            error,
            kind,
            excerpt: refusal.excerpt.as_deref().map(|it| split(it).into()),
            remedies,
        }
    }

    pub(crate) fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let error =
            format!("the rules panicked: {message}. The terminal has the file and the line");
        Self::new(Blame::Rules, error)
    }
}

/// The user's own text stands in quotation marks, and is left as it is.
fn in_fields(message: &str, game: &str) -> String {
    let reword = |(at, piece): (usize, &str)| match at % 2 {
        0 => {
            let piece = piece.replace(&format!(" {game}:"), " ");
            FIELD_WORDS.iter().fold(piece, |piece, (old, new)| piece.replace(old, new))
        }
        _ => piece.into(),
    };
    Vec::from_iter(message.split('"').enumerate().map(reword)).join("\"")
}

fn split(place: &Place) -> [String; 3] {
    let mut characters = place.excerpt.chars();
    [place.marked.start, place.marked.len(), usize::MAX]
        .map(|count| characters.by_ref().take(count).collect())
}
