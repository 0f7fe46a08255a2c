//! Rows, lists, batches and trees. A row must read the same when it is written out plainly.

#![no_main]

use optiplay_core::Options;
use optiplay_read::{Hints, Reader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((hints, text)) = optiplay_fuzz::split(data) else { return };
    let options = Options::new();
    let mut reader = Reader::new(&text, &hints, &options);
    if let Ok(row) = reader.row::<i64>() {
        let (plain, no_hints) = (format!("{row:?}"), Hints::default());
        assert_eq!(Reader::new(&plain, &no_hints, &options).list().ok(), Some(row));
    }
    for batch in [reader.batch(), reader.cases()].into_iter().flatten() {
        assert_eq!(batch.lines.count() as u64, batch.count);
    }
    if let Ok(tree) = reader.tree() {
        assert_eq!(tree.edges().len() + 1, tree.node_count());
    }
    let _ = (reader.list::<u64>(), reader.rows(), reader.ranges(), reader.words());
});
