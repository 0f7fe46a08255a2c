//! The words and marks of the DOT language.

use std::borrow::Cow;

use crate::refusal::{Parsed, flaw, quote};
use crate::words::is_one_of;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// A name, a keyword, an arrow or one character of punctuation.
pub(super) struct Token<'a> {
    /// As it is written, with any quotes. It is empty at the end of the file.
    pub(super) text: &'a str,
    /// What it says, if it is a name. A keyword is one only in quotes.
    pub(super) name: Option<Cow<'a, str>>,
}

impl Token<'_> {
    /// Whether this is the given mark or keyword.
    pub(super) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }
}

/// Splits the next token off `rest`.
pub(super) fn next_token<'a>(rest: &mut &'a str) -> Parsed<'a, Token<'a>> {
    let text = skip_comments(rest)?;
    let (name, length) = match text.chars().next() {
        None => (None, 0),
        _ if text.starts_with("->") || text.starts_with("--") => (None, 2),
        Some('{' | '}' | '[' | ']' | '=' | ';' | ',' | ':') => (None, 1),
        Some('"' | '<') => joined(text).map(|(name, length)| (Some(name), length))?,
        Some(_) => {
            let word = word(text)?;
            ((!is_one_of(word, &KEYWORDS)).then_some(word.into()), word.len())
        }
    };
    *rest = &text[length..];
    Ok(Token { text: &text[..length], name })
}

/// The name or the numeral at the start. Graphviz would split `1a` or `a-1` in two, and take a curly
/// quote or `→` for a letter, which nobody means.
fn word(text: &str) -> Parsed<'_, &str> {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_' || !c.is_ascii();
    let ends = |&(at, c): &(usize, char)| match c {
        '-' => text[at + 1..].starts_with(['>', '-']),
        _ => !(is_letter(c) || c.is_ascii_digit() || c == '.'),
    };
    let word = &text[..text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at)];
    let is_name = word.starts_with(is_letter) && !word.contains(['.', '-', '“', '”', '„', '→']);
    let is_numeral =
        !word.contains(is_letter) && !word.starts_with('+') && word.parse::<f64>().is_ok();
    if is_name || is_numeral {
        return Ok(word);
    }
    flaw(word, format!("{} has no meaning here; such a name needs straight quotes", quote(word)))
}

/// A string, or several with `+` between them.
fn joined(text: &str) -> Parsed<'_, (Cow<'_, str>, usize)> {
    let mut name = Cow::Borrowed("");
    let mut rest = text;
    loop {
        let (part, length) = match rest.chars().next() {
            Some('"') => quoted(rest)?,
            Some('<') => html(rest)?,
            _ => return flaw(rest, "a + joins only strings in quotes"),
        };
        name += part;
        rest = &rest[length..];
        let Some(more) = skip_comments(rest)?.strip_prefix('+') else {
            return Ok((name, text.len() - rest.len()));
        };
        rest = skip_comments(more)?;
    }
}

fn skip_comments(mut text: &str) -> Parsed<'_, &str> {
    loop {
        text = text.trim_ascii_start();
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

fn quoted(text: &str) -> Parsed<'_, (Cow<'_, str>, usize)> {
    let mut escaped = false;
    let closes = |c: char| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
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
    Ok((name, end + 2))
}

fn html(text: &str) -> Parsed<'_, (Cow<'_, str>, usize)> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i64::from(c == '<') - i64::from(c == '>');
        depth == 0
    };
    let Some(end) = text.find(closes) else { return flaw(&text[..1], "this < is never closed") };
    Ok((text[1..end].into(), end + 1))
}
