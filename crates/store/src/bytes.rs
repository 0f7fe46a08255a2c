//! Numbers and strings as bytes. A number is little-endian groups of seven bits (LEB128).

use integer_encoding::VarInt;

pub(crate) fn put_number(out: &mut Vec<u8>, number: u64) {
    let mut encoded = [0; 10];
    let length = number.encode_var(&mut encoded);
    out.extend_from_slice(&encoded[..length]);
}

pub(crate) fn put_string(out: &mut Vec<u8>, string: &[u8]) {
    put_number(out, string.len() as u64);
    out.extend_from_slice(string);
}

/// Reads untrusted bytes: whatever does not fit is `None`.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn number(&mut self) -> Option<u64> {
        let (number, length) = u64::decode_var(self.0)?;
        self.0 = &self.0[length..];
        Some(number)
    }

    pub(crate) fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.0.split_off(..length)
    }

    pub(crate) fn text(&mut self) -> Option<String> {
        String::from_utf8(self.string()?.to_vec()).ok()
    }
}
