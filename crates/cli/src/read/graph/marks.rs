//! What the columns and attributes of an edge or a node mean, in every format.

use optiplay_core::Outcome;
use strsim::damerau_levenshtein;

use crate::read::number::whole_number;
use crate::read::{Hints, Parsed, flaw, quote};

/// The names whose values are only for people, whatever they hold.
const REMARKS: &str = "label move name id key note notes comment color colour style";

/// A column of one row, or an attribute.
pub(super) struct Attribute<'a, 'k> {
    pub(super) key: &'k str,
    pub(super) value: &'k str,
    pub(super) at: &'a str,
}

/// What an edge says besides its two nodes. `None` is what it has not spoken of.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// In DOT an empty value takes a gain back, which is `Some(None)`.
    pub(super) gain: Option<Option<i64>>,
    pub(super) again: Option<bool>,
}

impl Marks {
    pub(super) fn or(self, defaults: Self) -> Self {
        Self { gain: self.gain.or(defaults.gain), again: self.again.or(defaults.again) }
    }

    /// Takes in an attribute, and says whether it was the gain or the extra turn.
    pub(super) fn take<'a>(
        &mut self,
        attribute: &Attribute<'a, '_>,
        hints: &Hints,
    ) -> Parsed<'a, bool> {
        let &Attribute { key, value, at } = attribute;
        if key.eq_ignore_ascii_case(hints.gain.as_deref().unwrap_or("gain")) {
            self.gain = Some(if value.is_empty() { None } else { Some(gain(value, at)?) });
        } else if key.eq_ignore_ascii_case("again") {
            let Some(again) = truth(value).or(value.is_empty().then_some(false)) else {
                return flaw(at, format!("again must be true or false, not {}", quote(value)));
            };
            self.again = Some(again);
        } else if marks_an_end(key) && !value.is_empty() {
            return flaw(at, "an outcome belongs on a node, not on an edge");
        } else if hints.gain.is_none() && is_slip(key, "gain") {
            return flaw(at, may_be_the_gain(key));
        } else if is_slip(key, "again") && !key.eq_ignore_ascii_case("gain") {
            return flaw(at, format!("{} may be meant as again", quote(key)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes in an attribute that must have a meaning or be a remark.
    pub(super) fn set<'a>(
        &mut self,
        attribute: &Attribute<'a, '_>,
        hints: &Hints,
    ) -> Parsed<'a, ()> {
        let &Attribute { key, value, at } = attribute;
        if self.take(attribute, hints)? {
            return if value.is_empty() {
                flaw(at, format!("the {key} is empty; write 0"))
            } else {
                Ok(())
            };
        }
        if value.is_empty() || REMARKS.split(' ').any(|name| key.eq_ignore_ascii_case(name)) {
            Ok(())
        } else if !value.starts_with(char::is_alphabetic) {
            if hints.gain.is_some() { Ok(()) } else { flaw(at, may_be_the_gain(key)) }
        } else if outcome(value, at).is_ok() || truth(value).is_some() {
            flaw(at, format!("{} has no meaning here; call it again, outcome or label", quote(key)))
        } else {
            Ok(())
        }
    }
}

pub(super) fn may_be_the_gain(key: &str) -> String {
    let key = quote(key);
    format!(
        "{key} may be meant as the gain; if so, call it gain or give --gain {key}, and if not, give --gain gain"
    )
}

pub(super) fn gain<'a>(value: &str, at: &'a str) -> Parsed<'a, i64> {
    let gain =
        whole_number(value).or_else(|why| flaw(at, format!("in the gain, {}", why.message)))?;
    gain.try_into().or_else(|_| flaw(at, "the gain does not fit in 64 bits"))
}

fn truth(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "yes" | "1" | "1.0" => Some(true),
        "false" | "no" | "0" | "0.0" => Some(false),
        _ => None,
    }
}

fn is_slip(key: &str, meant: &str) -> bool {
    key.len().abs_diff(meant.len()) <= 1 && damerau_levenshtein(&key.to_lowercase(), meant) == 1
}

pub(super) fn outcome<'a>(word: &str, at: &'a str) -> Parsed<'a, Outcome> {
    match word.to_lowercase().as_str() {
        "win" | "won" => Ok(Outcome::Win),
        "loss" | "lost" | "lose" => Ok(Outcome::Loss),
        "draw" | "drawn" | "tie" => Ok(Outcome::Draw),
        _ => flaw(at, format!("{} is no outcome; write won, lost or drawn", quote(word))),
    }
}

pub(super) fn marks_an_end(key: &str) -> bool {
    ["outcome", "result", "end", "terminal"].iter().any(|name| key.eq_ignore_ascii_case(name))
}

/// What a node's attribute says of its end, if anything. An empty value says that it is none.
pub(super) fn end<'a>(attribute: &Attribute<'a, '_>) -> Parsed<'a, Option<Option<Outcome>>> {
    let &Attribute { key, value, at } = attribute;
    if marks_an_end(key) {
        Ok(Some(if value.is_empty() { None } else { Some(outcome(value, at)?) }))
    } else if key.eq_ignore_ascii_case("gain") && !value.is_empty() {
        flaw(at, "a gain belongs on an edge, not on a node")
    } else if is_slip(key, "outcome") || outcome(key, at).is_ok() {
        flaw(at, "to mark an end, write outcome=won, outcome=lost or outcome=drawn")
    } else {
        Ok(None)
    }
}
