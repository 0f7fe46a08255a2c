//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8 and UTF-16, with or without a byte order mark, and otherwise Windows-1252.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("it is a workbook or an archive; save the sheet as CSV".into());
    }
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let strictly = |encoding: &'static Encoding, bytes: &[u8]| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.map(String::from).ok_or_else(|| format!("it is not valid {}", encoding.name()))
    };
    bytes.drain(..mark);
    let mut text = if encoding == UTF_8 {
        // In place, as the file may be a gigabyte.
        String::from_utf8(bytes).or_else(|error| {
            strictly(if mark == 0 { WINDOWS_1252 } else { UTF_8 }, error.as_bytes())
        })?
    } else {
        strictly(encoding, &bytes)?
    };
    if text.contains('\0') {
        return Err("it is not a text file".into());
    }
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(text)
}
