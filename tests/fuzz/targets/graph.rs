//! All three formats of a graph, and the game that is made of it.

#![no_main]

use optiplay_core::{Options, Outcome, Score};
use optiplay_games::Graph;
use optiplay_read::Reader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((hints, text)) = optiplay_fuzz::split(data) else { return };
    let options = Options::new().with_memory(1 << 20);
    if let Ok(list) = Reader::new(&text, &hints, &options).graph() {
        let _ = (Graph::<Outcome>::new(list.clone()), Graph::<Score>::new(list));
    }
});
