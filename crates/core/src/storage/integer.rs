//! Telling that a state is a small integer, so that it can index an array.

use std::hash::{Hash, Hasher};

/// The one integer that a state hashes, if it hashes no more. The compiler decides which.
#[inline(always)]
pub(crate) fn as_integer<S: Hash>(state: &S) -> Option<usize> {
    #[derive(Default)]
    struct Reader {
        writes: usize,
        integer: u64,
    }

    impl Hasher for Reader {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            self.writes += 1;
            self.integer = match *bytes {
                [a, b] => u16::from_ne_bytes([a, b]).into(),
                [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
                _ => bytes.try_into().map_or(u64::MAX, u64::from_ne_bytes),
            };
        }

        fn finish(&self) -> u64 {
            self.integer
        }
    }

    if size_of::<S>() > size_of::<u64>() || std::mem::needs_drop::<S>() {
        return None;
    }
    let mut reader = Reader::default();
    state.hash(&mut reader);
    usize::try_from(reader.integer).ok().filter(|_| reader.writes == 1)
}
