//! The words and marks of the DOT language.

use std::borrow::Cow;

use crate::read::{Parsed, flaw, quote};

#[derive(Clone, PartialEq)]
pub(super) enum Kind<'a> {
    /// A name without quotes, which may be a keyword.
    Word,
    Quoted(Cow<'a, str>),
    /// An arrow or one character of punctuation.
    Mark,
    End,
}

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) text: &'a str,
}

impl<'a> Token<'a> {
    /// Whether this is the given mark or keyword.
    pub(super) fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark) && self.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn name(&self) -> Option<Cow<'a, str>> {
        match &self.kind {
            Kind::Word => Some(self.text.into()),
            Kind::Quoted(name) => Some(name.clone()),
            Kind::Mark | Kind::End => None,
        }
    }
}

/// Splits the next token off `rest`.
pub(super) fn next_token<'a>(rest: &mut &'a str) -> Parsed<'a, Token<'a>> {
    let text = skip_comments(rest)?;
    let (kind, length) = match text.chars().next() {
        None => (Kind::End, 0),
        _ if text.starts_with("->") || text.starts_with("--") => (Kind::Mark, 2),
        Some('{' | '}' | '[' | ']' | '=' | ';' | ',' | ':') => (Kind::Mark, 1),
        Some('"') => quoted(text)?,
        Some('<') => html(text)?,
        Some(first) if in_word(first) || first == '-' => (
            Kind::Word,
            text[first.len_utf8()..]
                .find(|c| !in_word(c))
                .map_or(text.len(), |end| end + first.len_utf8()),
        ),
        Some(other) => {
            let at = &text[..other.len_utf8()];
            return flaw(
                at,
                format!("{} has no meaning here; a name with it needs straight quotes", quote(at)),
            );
        }
    };
    *rest = &text[length..];
    Ok(Token { kind, text: &text[..length] })
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn skip_comments(mut text: &str) -> Parsed<'_, &str> {
    loop {
        text = text.trim_start();
        if text.starts_with("//") || text.starts_with('#') {
            text = &text[text.find(['\n', '\r']).unwrap_or(text.len())..];
        } else if let Some(inside) = text.strip_prefix("/*") {
            let Some((_, after)) = inside.split_once("*/") else {
                return flaw(&text[..2], "this comment is never closed");
            };
            text = after;
        } else {
            return Ok(text);
        }
    }
}

fn quoted(text: &str) -> Parsed<'_, (Kind<'_>, usize)> {
    let mut escaped = false;
    let closes = |c: char| {
        !std::mem::replace(&mut escaped, false)
            && (c == '"' || {
                escaped = c == '\\';
                false
            })
    };
    let Some(end) = text[1..].find(closes) else {
        return flaw(&text[..1], "this quote is never closed");
    };
    let inner = &text[1..=end];
    let name = if inner.contains('\\') {
        inner.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into()
    } else {
        inner.into()
    };
    Ok((Kind::Quoted(name), end + 2))
}

fn html(text: &str) -> Parsed<'_, (Kind<'_>, usize)> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i64::from(c == '<') - i64::from(c == '>');
        depth == 0
    };
    let Some(end) = text.find(closes) else { return flaw(&text[..1], "this < is never closed") };
    Ok((Kind::Quoted(text[1..end].into()), end + 1))
}
