//! What the targets for the reader share.

use optiplay_read::{Hints, decode};

/// The first two bytes choose the hints, and the rest is the file.
pub fn split(data: &[u8]) -> Option<(Hints, String)> {
    let (&flags, file) = data.split_first_chunk()?;
    let bit = |place: u8| u16::from_le_bytes(flags) >> place & 1 == 1;
    let hints = Hints {
        counted: bit(0),
        uncounted: bit(1) && !bit(0),
        no_thousands: bit(2),
        column: bit(3).then(|| if bit(4) { "2" } else { "a" }.into()),
        skip_lines: bit(5).then_some(bit(6).into()),
        padded: bit(7),
        totals: bit(8),
        index: bit(9),
        gain: bit(10).then(|| "a".into()),
        merge_names: bit(11),
        exact_names: bit(12) && !bit(11),
        pairs: bit(13),
        adjacency: bit(14) && !bit(13),
        comments: bit(15),
        ..Hints::default()
    };
    // To guess an encoding takes longer than to read the text.
    let encoding = optiplay_read::Encoding::for_label(b"utf-8");
    Some((hints, decode(file.to_vec(), encoding).ok()?.0))
}
