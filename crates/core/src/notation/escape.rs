//! Users' text, made safe for its medium.

use std::borrow::Cow;

/// `text` with each character that a terminal would act on written as an escape, such as `\u202e`.
/// Line feeds and tabs stay. JSON remains the same JSON.
///
/// ```
/// assert_eq!(optiplay_core::printable("a\x1b[2J"), r"a\u001b[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut out = String::new();
    for c in text.chars() {
        if is_unprintable(c) {
            out += &format!("\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out.into()
}

/// Control characters, and those that change the direction of text or break its lines.
fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text for HTML or SVG, between tags or in a quoted attribute.
pub fn escape_markup(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\'' => out += "&#39;",
            // XML has no way to write these.
            '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                out.push(char::REPLACEMENT_CHARACTER)
            }
            _ if is_unprintable(c) => out += &format!("&#{};", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}
