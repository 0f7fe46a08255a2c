//! Cutting a tier into blocks.

use std::ops::RangeInclusive;

use crate::census::tiered::page::Page;
use crate::census::tiered::rules::Place;

/// The positions of one bucket whose indexes lie in a range.
#[derive(Clone)]
pub(super) struct Piece {
    pub(super) bucket: u64,
    pub(super) indexes: RangeInclusive<u64>,
}

impl Piece {
    #[inline(always)]
    pub(super) fn holds(&self, Place { bucket, index }: Place) -> bool {
        (bucket == self.bucket) & (*self.indexes.start() <= index) & (index <= *self.indexes.end())
    }

    /// Those of the sorted `pages` that may hold any of it.
    pub(super) fn among<'a>(&'a self, pages: &'a [Page]) -> impl Iterator<Item = &'a Page> {
        let start = pages.partition_point(|page| page.bucket < self.bucket);
        let end =
            pages.partition_point(|it| (it.bucket, it.first) <= (self.bucket, *self.indexes.end()));
        pages[start..end].iter().filter(|page| page.last >= *self.indexes.start())
    }
}

/// The work that one thread does at a time, and that is lost if it is stopped.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) pieces: Vec<Piece>,
    /// About how many indexes it reads.
    pub(super) weight: u64,
}

/// Blocks of about `block` indexes each, from pages sorted by bucket and first index. A bucket of
/// up to `piece` indexes is left whole, and the pieces of any other cover all its indexes.
pub(super) fn cut(pages: &[Page], block: u64, piece: u64) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    let mut add = |piece, weight| {
        if blocks.last().is_none_or(|last| last.weight + weight > block) {
            blocks.push(Block::default());
        }
        let last = blocks.last_mut().expect("there is a block by now");
        last.pieces.push(piece);
        last.weight += weight;
    };
    for pages in pages.chunk_by(|a, b| a.bucket == b.bucket) {
        let bucket = pages[0].bucket;
        let mut low = 0;
        let mut weight = 0;
        for page in pages {
            if weight + u64::from(page.count) > piece && page.first > low.max(pages[0].first) {
                add(Piece { bucket, indexes: low..=page.first - 1 }, weight);
                (low, weight) = (page.first, 0);
            }
            weight += u64::from(page.count);
        }
        add(Piece { bucket, indexes: low..=u64::MAX }, weight);
    }
    blocks
}
