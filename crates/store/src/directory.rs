//! The directory at the end of a table: what it is a table of, and where its blocks lie.

use crate::HEADER_BYTES;
use crate::block::MOST_BYTES;
use crate::bytes::{Reader, put_number, put_string};

#[derive(Debug)]
pub(crate) struct Directory {
    pub(crate) game: String,
    pub(crate) key_scheme: String,
    pub(crate) symmetry: bool,
    pub(crate) start_key: Vec<u8>,
    /// Positions lost, drawn and won.
    pub(crate) counts: [u64; 3],
    pub(crate) blocks: Vec<BlockLocation>,
}

#[derive(Debug)]
pub(crate) struct BlockLocation {
    pub(crate) first_key: Vec<u8>,
    pub(crate) offset: u64,
    pub(crate) length: u64,
    pub(crate) checksum: u32,
}

impl Directory {
    /// Where the blocks end.
    pub(crate) fn end(&self) -> u64 {
        self.blocks.last().map_or(HEADER_BYTES, |last| last.offset + last.length)
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, self.game.as_bytes());
        put_string(&mut out, self.key_scheme.as_bytes());
        put_number(&mut out, self.symmetry.into());
        put_string(&mut out, &self.start_key);
        self.counts.iter().for_each(|&count| put_number(&mut out, count));
        for block in &self.blocks {
            put_string(&mut out, &block.first_key);
            put_number(&mut out, block.length);
            put_number(&mut out, block.checksum.into());
        }
        out
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let mut bytes = Reader(bytes);
        let mut directory = Self {
            game: bytes.text()?,
            key_scheme: bytes.text()?,
            symmetry: bytes.number().filter(|&flag| flag <= 1)? == 1,
            start_key: bytes.string()?.to_vec(),
            counts: [bytes.number()?, bytes.number()?, bytes.number()?],
            blocks: Vec::new(),
        };
        while !bytes.0.is_empty() {
            directory.blocks.push(BlockLocation {
                first_key: bytes.string()?.to_vec(),
                offset: directory.end(),
                length: bytes.number().filter(|&length| length <= MOST_BYTES as u64)?,
                checksum: bytes.number()?.try_into().ok()?,
            });
        }
        directory.blocks.is_sorted_by(|a, b| a.first_key < b.first_key).then_some(directory)
    }
}
