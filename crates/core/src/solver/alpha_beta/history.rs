//! Which moves have been good lately, wherever they were played.
//!
//! This is Jonathan Schaeffer's history heuristic, as a moving average. A move that gives a cutoff
//! rises, and those that were tried in vain before it fall. A costly search counts for more.

const SLOTS: usize = 1 << 11;

/// What [`Game::move_key`](crate::Game::move_key) calls a move, spread over 32 bits.
pub(super) type MoveKey = u32;

#[derive(Clone)]
pub(super) struct History {
    merits: Box<[(MoveKey, f32); SLOTS]>,
    /// How often the opponent's refutations failed when they were tried next, and how often they
    /// gave a cutoff, each by its weight.
    threats: [f64; 2],
}

impl History {
    pub(super) fn new() -> Self {
        Self { merits: Box::new([(0, 0.0); SLOTS]), threats: [0.0; 2] }
    }

    /// From -1 to 1, and 0 for a move that it does not know.
    #[inline(always)]
    pub(super) fn merit(&self, key: MoveKey) -> f32 {
        let (held, merit) = self.merits[key as usize % SLOTS];
        if held == key { merit } else { 0.0 }
    }

    /// `work` is how many states it took to find the cutoff.
    #[inline]
    pub(super) fn note(&mut self, key: MoveKey, gave_cutoff: bool, work: u64) {
        let merit = self.merit(key);
        let aim = if gave_cutoff { 1.0 } else { -1.0 };
        self.merits[key as usize % SLOTS] = (key, merit + weight(work) * (aim - merit));
    }

    #[inline]
    pub(super) fn note_threat(&mut self, gave_cutoff: bool, work: u64) {
        self.threats[usize::from(gave_cutoff)] += f64::from(weight(work));
    }

    /// In Hex five in six give a cutoff, and in Breakthrough one in four.
    #[inline(always)]
    pub(super) fn threats_pay(&self) -> bool {
        let [failed, succeeded] = self.threats;
        succeeded >= 2.0 * failed
    }
}

/// The power of 3/4 was found by trial, on Hex, Breakthrough and the m,n,k game.
#[inline(always)]
fn weight(work: u64) -> f32 {
    let root = (work as f32).sqrt();
    (root * root.sqrt() / 100_000.0).min(0.5)
}
