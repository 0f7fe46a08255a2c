//! The readers, opened to the fuzz targets. Each must return, whatever the bytes.

use optiplay_core::{Notation, Options};

use crate::read::{Hints, decode::decode, graph, line, moves, sheet};

/// The first byte chooses the flags, and the rest is the file.
fn split(data: &[u8]) -> Option<(Hints, String)> {
    let (&flags, file) = data.split_first()?;
    let bit = |place: u8| flags >> place & 1 == 1;
    let hints = Hints {
        counted: bit(0),
        uncounted: bit(1) && !bit(0),
        no_thousands: bit(2),
        padded: bit(7),
        column: bit(3).then(|| if bit(4) { "2" } else { "a" }.into()),
        skip_lines: bit(5).then_some(bit(6).into()),
    };
    Some((hints, decode(file.to_vec()).ok()?))
}

/// Rows, heaps and lists of lists. What is read must read the same when written out plainly.
pub fn numbers(data: &[u8]) {
    let Some((hints, text)) = split(data) else { return };
    match sheet::read::<i64>(&text, &hints, &mut |_| true) {
        Ok(row) => assert_eq!(
            sheet::read_typed::<i64>(&format!("{row:?}"), &Hints::default()).ok(),
            Some(row)
        ),
        Err(flaw) => drop(flaw.locate(&text, Some("file"))),
    }
    let _ = sheet::read_typed::<u64>(&text, &hints).map_err(|flaw| flaw.locate(&text, None));
    let _ = line::lists(sheet::below_titles(&text, &hints), &hints)
        .map_err(|flaw| flaw.locate(&text, None));
    let _ = crate::args::bytes(&text);
}

/// All three graph formats.
pub fn graph(data: &[u8]) {
    let Some((hints, text)) = split(data) else { return };
    let options = Options::new().with_memory(64 << 20);
    let mut builder = graph::Builder::new(&options).expect("nothing is reserved yet");
    let _ =
        graph::read(&text, &hints, &mut builder).map_err(|flaw| flaw.locate(&text, Some("file")));
}

/// A list of moves.
pub fn moves<G: Notation>(game: &G, state: G::State, text: &str) {
    let _ = moves::play(game, moves::Played { state, banked: [0; 2] }, text)
        .map_err(|flaw| flaw.locate(text, None));
}
