//! Marking in bulk, from the residue classes in which losing heaps crowd.
//!
//! With squares as takes, 99% of the losing heaps lie in a third of the classes modulo 65. Store
//! each crowded class as its own row of bits. Adding one take to a whole class is then a shifted
//! copy of that row onto another class:
//!
//! ```text
//! class 2 (mod 65)    heaps  2  67 132 197 ...     losing   1 0 0 1 ...
//! + 4 = class 6       heaps  6  71 136 201 ...     won     |= the same bits
//! ```
//!
//! One vector instruction does that for 256 heaps, and a class with no heap left unmarked skips
//! the remaining takes. The modulus and the classes come from a trial run, for any set of takes.

use itertools::Itertools;
use multiversion::multiversion;
use rayon::prelude::*;

use crate::limits::{Options, Reservation, Result};
use crate::storage::{Bits, ones};

/// Bytes of a row read at once: eight 256-bit registers.
const WINDOW: usize = 256;
/// Bytes of a row in one block. The window's last byte is lost to shifting.
const LANE: usize = WINDOW - 1;
/// A class is crowded if one heap in this many loses: bulk marking is then the cheaper.
const CROWDED: u64 = 300;

/// Where one take reads for one target class.
#[derive(Clone, Copy)]
struct Source {
    row: u32,
    bytes_back: u32,
}

pub(super) struct Classes {
    modulus: usize,
    /// The row of each crowded class.
    row_of: Vec<Option<usize>>,
    /// All rows, each after a window of zeros that stands for heaps below 0.
    rows: Vec<u8>,
    row_bytes: usize,
    /// For each target class and each shift of 0 to 7 bits, its sources, nearest first.
    sources: Vec<[Vec<Source>; 8]>,
    _memory: Option<Reservation>,
}

impl Classes {
    /// No class is crowded.
    pub(super) fn none() -> Self {
        let modulus = 64;
        let rows = Vec::new();
        let sources = Vec::new();
        Self { modulus, row_of: vec![None; modulus], rows, row_bytes: 0, sources, _memory: None }
    }

    /// Plans for heaps below `limit`, from the losing heaps below `trial_limit`.
    pub(super) fn new(
        trial: impl Iterator<Item = u64>,
        trial_limit: u64,
        takes: &[usize],
        limit: u64,
        options: &Options,
    ) -> Result<Self> {
        let sample = trial.take(1 << 16).collect_vec();
        let span = sample.get((1 << 16) - 1).copied().unwrap_or(trial_limit);
        let (modulus, crowded) = crowded_classes(&sample, span);
        let row_bytes = (limit as usize).div_ceil(modulus * LANE * 8) * LANE + 2 * WINDOW;
        let bytes = crowded.len() * (row_bytes + takes.len() * size_of::<Source>());
        // The rows only save time, so a tight budget does without them.
        let affordable =
            bytes as u64 <= options.free_memory() / 4 * 3 && u32::try_from(row_bytes).is_ok();
        if crowded.is_empty() || !affordable {
            return Ok(Self::none());
        }
        let memory = options.reserve(bytes as u64)?;

        let mut sources = vec![<[Vec<Source>; 8]>::default(); modulus];
        for takes in takes.chunks(1 << 16) {
            options.check_limits()?;
            for (take, (&class, row)) in takes.iter().cartesian_product(crowded.iter().zip(0..)) {
                let bits_back = (class + take) / modulus;
                let target = (class + take) % modulus;
                let bytes_back = bits_back.div_ceil(8);
                sources[target][8 * bytes_back - bits_back]
                    .push(Source { row, bytes_back: bytes_back as u32 });
            }
        }
        for list in sources.iter_mut().flatten() {
            list.sort_by_key(|source| source.bytes_back);
            list.shrink_to_fit();
        }
        let row_of = (0..modulus).map(|class| crowded.binary_search(&class).ok()).collect();
        let rows = vec![0; crowded.len() * row_bytes];
        Ok(Self { modulus, row_of, rows, row_bytes, sources, _memory: Some(memory) })
    }

    pub(super) fn block_length(&self) -> usize {
        self.modulus * LANE * 8
    }

    /// Records a losing heap if its class is crowded, and says whether it is.
    pub(super) fn admit(&mut self, heap: usize) -> bool {
        let Some(row) = self.row_of[heap % self.modulus] else { return false };
        let bit = heap / self.modulus;
        self.rows[row * self.row_bytes + WINDOW + bit / 8] |= 1 << (bit % 8);
        true
    }

    /// Sets `survivors` to the offsets in the block at `start` that no recorded heap marks.
    /// `meanwhile` runs beside that work.
    pub(super) fn find_survivors(
        &self,
        start: usize,
        survivors: &mut Bits,
        meanwhile: impl FnOnce() + Send,
    ) {
        if self.sources.is_empty() {
            survivors.words.fill(!0);
            return meanwhile();
        }
        let at = start / self.modulus / 8;
        let mark = |sources| mark_class(&self.rows, self.row_bytes, at, sources);
        let ((), marked) =
            rayon::join(meanwhile, || self.sources.par_iter().map(mark).collect::<Vec<_>>());
        survivors.words.fill(0);
        for (class, won) in marked.iter().enumerate() {
            for (bytes, first_bit) in won.as_chunks().0.iter().zip((0..).step_by(64)) {
                for bit in ones(!u64::from_le_bytes(*bytes)) {
                    survivors.insert((first_bit + bit) * self.modulus as u64 + class as u64);
                }
            }
        }
    }
}

/// The modulus that makes marking cheapest for the losing heaps below `span`, and its crowded
/// classes. Every smaller modulus has a multiple among those tried.
fn crowded_classes(losing: &[u64], span: u64) -> (usize, Vec<usize>) {
    let plans = (64..128u32).map(|modulus| {
        let mut counts = vec![0; modulus as usize];
        losing.iter().for_each(|&heap| counts[(heap as u32 % modulus) as usize] += 1);
        let bulk_cost = span / u64::from(modulus);
        let cost: u64 = counts.iter().map(|&count| bulk_cost.min(count * CROWDED)).sum();
        // A larger modulus means a longer block, and more marks within it.
        let handicap = cost / 1024 * u64::from(modulus);
        (
            cost + handicap,
            modulus as usize,
            counts.iter().positions(|&count| count * CROWDED > bulk_cost).collect(),
        )
    });
    let (_, modulus, crowded) = plans.min().expect("some modulus is tried");
    (modulus, crowded)
}

/// The heaps of one class and one block that the crowded classes mark as won.
#[multiversion(targets("x86_64+avx2"))]
fn mark_class(
    rows: &[u8],
    row_bytes: usize,
    at: usize,
    sources: &[Vec<Source>; 8],
) -> [u8; WINDOW] {
    let mut won = [0; WINDOW];
    won[LANE] = !0;
    for (shift, sources) in sources.iter().enumerate() {
        // Windows with the same shift are ORed in registers, and shifted once.
        let mut union = [0u8; WINDOW];
        for source in sources {
            let Some(offset) = (WINDOW + at).checked_sub(source.bytes_back as usize) else { break };
            let window = &rows[source.row as usize * row_bytes + offset..][..WINDOW];
            for byte in 0..WINDOW {
                union[byte] |= window[byte];
            }
        }
        for byte in 0..LANE {
            won[byte] |= (u16::from_le_bytes([union[byte], union[byte + 1]]) >> shift) as u8;
        }
        if won == [!0; WINDOW] {
            break;
        }
    }
    won
}
