//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Decodes by the byte order mark, or else as `encoding`, or else as the detector says. Returns the
/// text and the encoding used.
pub(crate) fn decode(
    mut bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), String> {
    let (text, used, malformed) = encoding.unwrap_or_else(|| detect(&bytes)).decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(format!(
            "it is not {} text; name its encoding, as in --encoding utf-16le or utf-16be, or if it is a workbook, save the sheet as CSV",
            used.name()
        ));
    }
    let mut text = match text {
        Cow::Owned(text) => text,
        // In place, as the file may be a gigabyte.
        Cow::Borrowed(text) => {
            let mark = bytes.len() - text.len();
            bytes.drain(..mark);
            String::from_utf8(bytes).map_err(|error| error.to_string())?
        }
    };
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok((text, used))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow from the first byte past ASCII, so it sees only so much from there.
    const SAMPLE: usize = 1 << 18;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[end.saturating_sub(2 * SAMPLE)..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
