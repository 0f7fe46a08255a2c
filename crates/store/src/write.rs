//! Saving a census.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use optiplay_core::{Census, Error, Options, Outcome, Progress};

use crate::block::{BlockWriter, MOST_BYTES};
use crate::directory::{BlockLocation, Directory};
use crate::{MAGIC, TableError, VERSION, write_whole};

/// Writes a census to `path`, whole or not at all.
///
/// `game` must name the game and every choice of rules, such as `dodgem:3`. The table opens only
/// under that name.
///
/// # Errors
/// The file cannot be written, a limit was reached, or two positions have the same key.
pub fn save(
    census: &Census<'_>,
    game: &str,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<(), TableError> {
    let path = path.as_ref();
    let io_error = |source| TableError::Io { path: path.into(), source };
    let mut directory = Directory {
        game: game.into(),
        key_scheme: census.key_scheme().into(),
        symmetry: census.merges_symmetry(),
        start_key: census.start_key().into(),
        counts: [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| census.count(outcome)),
        blocks: Vec::new(),
    };

    write_whole(path, io_error, |out| {
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat()).map_err(io_error)?;
        let mut block = BlockWriter::default();
        let mut saved = 0;
        let mut status = Ok(());
        let mut close = |block: BlockWriter| {
            if block.key_bytes > MOST_BYTES / 2 {
                return Err(
                    Error::TooLarge("a position's text is too long for a table".into()).into()
                );
            }
            saved += block.count as u64;
            options.checkpoint(Progress::new(saved, "positions saved").of(census.positions()))?;
            write_block(out, block, &mut directory).map_err(io_error)
        };
        census.for_each(|key, verdict| {
            if block.is_full() {
                status = close(std::mem::take(&mut block));
            }
            block.push(key, verdict);
            if status.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        status.and_then(|()| close(block))?;

        let bytes = directory.bytes();
        let length = bytes.len() as u64;
        let checksum = crc32fast::hash(&bytes);
        out.write_all(&[&bytes[..], &length.to_le_bytes(), &checksum.to_le_bytes(), MAGIC].concat())
            .map_err(io_error)
    })
}

fn write_block(
    out: &mut dyn Write,
    block: BlockWriter,
    directory: &mut Directory,
) -> io::Result<()> {
    let packed = zstd::bulk::compress(&block.bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)?;
    let offset = directory.end();
    let length = packed.len() as u64;
    let checksum = crc32fast::hash(&packed);
    directory.blocks.push(BlockLocation { first_key: block.first_key, offset, length, checksum });
    out.write_all(&packed)
}
