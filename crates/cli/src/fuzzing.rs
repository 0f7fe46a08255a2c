//! The readers, opened to the fuzz targets. Each must return, whatever the bytes.

use optiplay_core::erased::AnyGame;
use optiplay_core::{Engine, Notation, Options};

use crate::read::{Hints, Reading, batch, decode::decode, graph, moves, sheet};

/// The first two bytes choose the flags, and the rest is the file.
fn split(data: &[u8]) -> Option<(Hints, String)> {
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
        ..Hints::default()
    };
    Some((hints, decode(file.to_vec(), None).ok()?.0))
}

/// Rows, heaps, lists of lists and batches. A row must read the same when written out plainly.
pub fn numbers(data: &[u8]) {
    let Some((hints, text)) = split(data) else { return };
    let mut reading = Reading::new(&text, &hints);
    match sheet::row::<i64>(&mut reading, &mut |_| true) {
        Ok(row) => {
            let (plain, hints) = (format!("{row:?}"), Hints::default());
            assert_eq!(sheet::typed(&mut Reading::new(&plain, &hints)).ok(), Some(row));
        }
        Err(flaw) => drop(flaw.locate(&text, Some("file"))),
    }
    let _ = sheet::typed::<u64>(&mut reading).map_err(|flaw| flaw.locate(&text, None));
    let _ = sheet::rows(&mut reading).map_err(|flaw| flaw.locate(&text, None));
    let _ = batch::positions(&mut reading).map(|(_, positions)| positions.count());
    let _ = crate::args::bytes(&text);
}

/// All three graph formats.
pub fn graph(data: &[u8]) {
    let Some((hints, text)) = split(data) else { return };
    let options = Options::new().with_memory(64 << 20);
    let mut budget = graph::Budget::new(&options).expect("nothing is reserved yet");
    let _ = graph::read(&mut Reading::new(&text, &hints), &mut budget)
        .map_err(|flaw| flaw.locate(&text, Some("file")));
}

/// A list of moves.
pub fn moves<G: Notation>(game: &G, state: G::State, text: &str) {
    let (mut game, position) = AnyGame::with_start(Engine::new(game, &Options::new()), state);
    let played = moves::play(&mut game, moves::Played { position, banked: [0; 2] }, text, &[]);
    let _ = played.expect("a few positions fit").map_err(|flaw| flaw.locate(text, None));
}
