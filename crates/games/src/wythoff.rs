//! Wythoff's game.

use optiplay_core::{
    About, Game, Impartial, Indexed, Input, InputError, Layout, Notation, Outcome, Reversible,
    Solvers, Step, draw_heaps,
};

/// Two heaps: take any number from one, or the same number from both. A move is the amount taken
/// from each heap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wythoff;

impl Game for Wythoff {
    type State = [u64; 2];
    type Move = [u64; 2];
    type Value = Outcome;

    fn moves(&self, &[a, b]: &[u64; 2]) -> impl IntoIterator<Item = [u64; 2]> {
        takes(a, b, a.min(b))
    }

    fn play(&self, [a, b]: &[u64; 2], [from_a, from_b]: &[u64; 2]) -> Step<Self> {
        Step::to([a - from_a, b - from_b])
    }

    fn canonical(&self, [a, b]: [u64; 2]) -> [u64; 2] {
        [a.min(b), a.max(b)]
    }

    /// Grundy values cost a look at every move; outcomes cost only the few lost positions.
    fn solvers(&self) -> Solvers<'_, Self> {
        let moves_in_all =
            |&[a, b]: &[u64; 2]| (a as f64 + 1.0) * (b as f64 + 1.0) * (a as f64 + b as f64);
        Solvers::new(self)
            .grundy()
            .slow_if(move |heaps| moves_in_all(heaps) > 5e7)
            .packed_retrograde()
    }

    fn show(&self, [a, b]: &[u64; 2]) -> String {
        format!("{a} {b}")
    }

    fn show_move(&self, _: &[u64; 2], take: &[u64; 2]) -> String {
        match take {
            [take, 0] => format!("1:{take}"),
            [0, take] => format!("2:{take}"),
            [take, _] => format!("both:{take}"),
        }
    }
}

/// Up to `a` from the first heap, up to `b` from the second, and up to `both` from each.
fn takes(a: u64, b: u64, both: u64) -> impl Iterator<Item = [u64; 2]> {
    (1..=a).map(|n| [n, 0]).chain((1..=b).map(|n| [0, n])).chain((1..=both).map(|n| [n, n]))
}

impl Impartial for Wythoff {}

/// Positions are numbered diagonal by diagonal, so taking counters lowers the number.
impl Indexed for Wythoff {
    fn index(&self, &[a, b]: &[u64; 2]) -> u64 {
        diagonal_start(a.saturating_add(b)).saturating_add(a)
    }

    fn state(&self, index: u64) -> [u64; 2] {
        let total = diagonal_of(index);
        let a = index - diagonal_start(total);
        [a, total - a]
    }
}

fn diagonal_start(total: u64) -> u64 {
    (u128::from(total) * (u128::from(total) + 1) / 2).try_into().unwrap_or(u64::MAX)
}

fn diagonal_of(index: u64) -> u64 {
    ((8 * u128::from(index) + 1).isqrt() as u64 - 1) / 2
}

impl Reversible for Wythoff {
    const DESCENDS: bool = true;

    fn index_limit(&self, heaps: &[u64; 2]) -> u64 {
        self.index(heaps).saturating_add(1)
    }

    fn predecessors(&self, &[a, b]: &[u64; 2], limit: u64) -> impl IntoIterator<Item = [u64; 2]> {
        let room = diagonal_of(limit).saturating_sub(a + b);
        takes(room, room, room / 2).map(move |[from_a, from_b]| [a + from_a, b + from_b])
    }
}

impl Notation for Wythoff {
    const ABOUT: About = About::new(
        "wythoff",
        "Take any number of counters from one of two heaps (1:3, 2:3), or the same number from both (both:3). \
         Whoever cannot move loses.",
        "4 6",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<[u64; 2], InputError> {
        let wrong = |heaps: Vec<u64>| {
            InputError::new(format!("wythoff takes two heaps, not {}", heaps.len()))
        };
        input.heaps()?.try_into().map_err(wrong)
    }

    fn draw(&self, heaps: &[u64; 2]) -> String {
        draw_heaps(heaps)
    }

    fn layout(&self) -> Layout<'_, [u64; 2]> {
        Layout::heaps(2, |heaps| [heaps[0], heaps[1]], |heaps| heaps.to_vec())
    }
}
