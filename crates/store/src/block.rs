//! One block of a table before compression: its keys, then its verdicts.

use optiplay_core::{Expectation, Measure, Outcome, Verdict};

use crate::bytes::{Reader, put_number, put_string};

/// A block is closed at this many positions, or once its keys reach `FULL_BYTES`.
const FULL: usize = 1 << 14;
const FULL_BYTES: usize = 1 << 20;
/// No block, packed or not, and no block's keys laid end to end, may be larger.
pub(crate) const MOST_BYTES: usize = 1 << 24;

const LOSS: u64 = 0;
const WIN: u64 = 1;
const TIE: u64 = 2;
const ENDLESS: u64 = 3;
const SCORE: u64 = 4;
/// Goes before any other kind, for a verdict that has more to say about cycles.
const CYCLES: u64 = 5;
const COST: u64 = 6;
const INFINITE_COST: u64 = 7;
/// The kinds from here on are expectations, one for each of `MEASURES`.
const EXPECTATION: u64 = 8;
const MEASURES: [Measure; 4] = [Measure::Win, Measure::WinOrDraw, Measure::Lead, Measure::Cost];

#[derive(Default)]
pub(crate) struct BlockWriter {
    pub(crate) first_key: Vec<u8>,
    last_key: Vec<u8>,
    keys: Vec<u8>,
    verdicts: Vec<u8>,
    pub(crate) count: usize,
    pub(crate) key_bytes: usize,
}

impl BlockWriter {
    /// Adds a position whose key is above the last.
    pub(crate) fn push(&mut self, key: &[u8], verdict: Verdict) {
        if self.count == 0 {
            self.first_key = key.to_vec();
        }
        let shared = self.last_key.iter().zip(key).take_while(|(a, b)| a == b).count();
        put_number(&mut self.keys, shared as u64);
        put_string(&mut self.keys, &key[shared..]);
        // The first new byte is stored as a difference, which is mostly 1 and compresses well.
        if let Some(&old) = self.last_key.get(shared) {
            let at = self.keys.len() - (key.len() - shared);
            self.keys[at] -= old;
        }
        key.clone_into(&mut self.last_key);

        put_verdict(&mut self.verdicts, verdict);
        self.count += 1;
        self.key_bytes += key.len();
    }

    pub(crate) fn is_full(&self) -> bool {
        self.count >= FULL || self.key_bytes >= FULL_BYTES
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_string(&mut bytes, &self.keys);
        put_string(&mut bytes, &self.verdicts);
        bytes
    }
}

/// A block, ready for looking up.
pub(crate) struct Block {
    keys: Vec<u8>,
    entries: Vec<(std::ops::Range<usize>, Verdict)>,
}

impl Block {
    /// `None` unless the bytes are a block of one or more keys in rising order.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let mut columns = Reader(bytes);
        let mut keys = Reader(columns.string()?);
        let mut verdicts = Reader(columns.string()?);
        let mut block = Self { keys: Vec::new(), entries: Vec::new() };
        let mut last = 0..0;
        while !keys.0.is_empty() {
            let shared =
                usize::try_from(keys.number()?).ok().filter(|&shared| shared <= last.len())?;
            let rest = keys.string()?;
            let start = block.keys.len();
            block.keys.extend_from_within(last.start..last.start + shared);
            block.keys.extend_from_slice(rest);
            if shared < last.len() {
                let step = rest.first().filter(|&&step| step > 0)?;
                block.keys[start + shared] = block.keys[last.start + shared].checked_add(*step)?;
            } else if rest.is_empty() && !block.entries.is_empty() {
                return None;
            }
            last = start..block.keys.len();
            block.entries.push((last.clone(), read_verdict(&mut verdicts)?));
            if block.keys.len() > MOST_BYTES || block.entries.len() > FULL {
                return None;
            }
        }
        (columns.0.is_empty() && verdicts.0.is_empty() && !block.entries.is_empty())
            .then_some(block)
    }

    pub(crate) fn get(&self, key: &[u8]) -> Option<Verdict> {
        let found = self.entries.binary_search_by(|(range, _)| self.keys[range.clone()].cmp(key));
        found.ok().map(|at| self.entries[at].1)
    }

    pub(crate) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.entries.iter().map(|&(_, verdict)| verdict)
    }

    /// Whether its keys start with `first`, and end below the first of the `next` block.
    pub(crate) fn spans(&self, first: &[u8], next: Option<&[u8]>) -> bool {
        let key = |at: usize| &self.keys[self.entries[at].0.clone()];
        key(0) == first && next.is_none_or(|next| key(self.entries.len() - 1) < next)
    }
}

fn put_verdict(out: &mut Vec<u8>, verdict: Verdict) {
    let mut put = |numbers: &[u64]| numbers.iter().for_each(|&number| put_number(out, number));
    let is_plain_draw = verdict.score().is_none() && verdict.outcome() == Outcome::Draw;
    if verdict.stage() != 0 || (verdict.is_endless() && !is_plain_draw && !verdict.is_cost()) {
        put(&[CYCLES, verdict.is_endless().into(), verdict.stage()]);
    }
    if let Some(expectation) = verdict.expectation() {
        let measure = MEASURES.iter().take_while(|&&it| it != expectation.measure()).count();
        let low = expectation.low().to_bits();
        // The bounds share most of their bits.
        return put(&[EXPECTATION + measure as u64, low, low ^ expectation.high().to_bits()]);
    }
    // A census knows the remoteness of every win but an endless one.
    let plies = verdict.remoteness().unwrap_or(0);
    match (verdict.score(), verdict.outcome()) {
        (Some(score), _) => put(&[
            if verdict.is_cost() { COST } else { SCORE },
            ((score << 1) ^ (score >> 63)) as u64,
        ]),
        _ if verdict.is_cost() => put(&[INFINITE_COST]),
        (None, Outcome::Draw) => put(&[if verdict.is_endless() { ENDLESS } else { TIE }]),
        (None, Outcome::Win) => put(&[WIN, plies]),
        (None, Outcome::Loss) => put(&[LOSS, plies]),
    }
}

fn read_verdict(bytes: &mut Reader<'_>) -> Option<Verdict> {
    let kind = bytes.number()?;
    if kind != CYCLES {
        return read_result(kind, bytes);
    }
    let endless = bytes.number()? != 0;
    let stage = bytes.number()?;
    let result = read_result(bytes.number()?, bytes)?;
    let has_no_plies = endless && result.remoteness().is_some();
    Some(
        if has_no_plies { Verdict::from_outcome(result.outcome()) } else { result }
            .with_cycles(endless, stage),
    )
}

fn read_result(kind: u64, bytes: &mut Reader<'_>) -> Option<Verdict> {
    let signed = |code: u64| (code >> 1) as i64 ^ -((code & 1) as i64);
    match kind {
        LOSS => bytes.number().map(Verdict::loss_in),
        WIN => bytes.number().map(Verdict::win_in),
        TIE => Some(Verdict::TIE),
        ENDLESS => Some(Verdict::ENDLESS),
        SCORE => bytes.number().map(signed).map(Verdict::from_score),
        COST => bytes.number().map(signed).map(Verdict::from_cost),
        INFINITE_COST => Some(Verdict::INFINITE_COST),
        _ => {
            let measure = *MEASURES.get(usize::try_from(kind.checked_sub(EXPECTATION)?).ok()?)?;
            let bits = bytes.number()?;
            let [low, high] = [bits, bits ^ bytes.number()?].map(f64::from_bits);
            (low <= high).then(|| Verdict::from_expectation(Expectation::new(low, high, measure)))
        }
    }
}
