//! Random bytes never pass a checksum, so the input is also wrapped in sound ones: as a directory,
//! and as a block.

#![no_main]

use optiplay_core::{Detail, Engine, Options};
use optiplay_games::Nim;
use optiplay_store::SavedTable;

fn table(blocks: &[u8], directory: &[u8]) -> Vec<u8> {
    let (length, checksum) = (directory.len() as u64, crc32fast::hash(directory));
    [
        b"OPTIPLAY\x01\0\0\0",
        blocks,
        directory,
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
        b"OPTIPLAY",
    ]
    .concat()
}

/// LEB128, always in five bytes.
fn number(value: u32) -> [u8; 5] {
    std::array::from_fn(|at| (value >> (7 * at)) as u8 & 0x7f | if at < 4 { 0x80 } else { 0 })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let block = zstd::bulk::compress(data, 1).unwrap();
    let directory = [
        &b"\x01g\x04text\x00\x011\x01\x00\x01\x010"[..],
        &number(block.len() as u32),
        &number(crc32fast::hash(&block)),
    ]
    .concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [data.to_vec(), table(&[], data), table(&block, &directory)] {
        std::fs::write(file.path(), bytes).unwrap();
        let Ok(mut table) = SavedTable::open(file.path(), "g") else { continue };
        let _ = table.verify(&Options::new());
        if let Ok(solver) = table.into_solver(&Nim) {
            let _ = Engine::new(&Nim, &Options::new()).with_table(solver).analyse(&1, Detail::Line);
        }
    }
});
