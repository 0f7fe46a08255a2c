//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::{Error, Hint, Refusal, Remedy};

/// Decodes by the byte order mark, or else as `encoding`, or else as chardetng says. Returns the
/// text and the encoding used.
pub fn decode(
    mut bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), Error> {
    let (text, used, is_malformed) = encoding.unwrap_or_else(|| guess(&bytes)).decode(&bytes);
    if is_malformed || text.contains('\0') {
        let fault = if is_malformed { "is not" } else { "holds NUL bytes, unlike" };
        let hints = vec![Hint::Text("encoding", "utf-16le".into())];
        return Err(Error::Refused(Refusal {
            cause: format!("it {fault} {} text; save a workbook as CSV", used.name()),
            place: None,
            remedies: vec![Remedy { hints, when: "or whichever encoding it has" }],
        }));
    }
    let text = match text {
        Cow::Owned(text) => text,
        // In place, as the file may be a gigabyte.
        Cow::Borrowed(text) => {
            bytes.drain(..bytes.len() - text.len());
            String::from_utf8(bytes).expect("borrowed text is UTF-8")
        }
    };
    Ok((text, used))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow from the first byte past ASCII, so it sees only so much from there.
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 18));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
