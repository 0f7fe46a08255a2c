//! Wythoff's game.

use optiplay_core::{
    About, Game, Impartial, Indexed, Input, InputError, Layout, Notation, Options, Outcome,
    Reversible, Shortcut, Solvers, Step, Verdict, draw_heaps,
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

    /// Grundy values cost a look at every move; outcomes cost only the few lost positions, and
    /// there is a formula for those.
    fn solvers(&self) -> Solvers<'_, Self> {
        let moves_in_all =
            |&[a, b]: &[u64; 2]| (a as f64 + 1.0) * (b as f64 + 1.0) * (a as f64 + b as f64);
        Solvers::new(self)
            .grundy()
            .slow_if(move |heaps| moves_in_all(heaps) > 5e7)
            .packed_retrograde()
            .slow_if(|&[a, b]| a.saturating_add(b) > 20_000)
            .shortcut()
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

/// Wythoff's theorem: the lost position whose heaps differ by `k` has `floor(k φ)` in the smaller,
/// where φ is the golden ratio. `None` if that has more than 64 bits.
fn lost_pair(difference: u64) -> Option<[u64; 2]> {
    let k = u128::from(difference);
    let smaller = u64::try_from((k + (k * k).checked_mul(5)?.isqrt()) / 2).ok()?;
    Some([smaller, smaller.checked_add(difference)?])
}

/// The heap that makes a lost position with this one. Every number is in exactly one lost pair.
fn partner(heap: u64) -> Option<u64> {
    [0, 1].into_iter().find_map(|side| {
        // Both heaps of a pair rise with the difference, so it can be found by halving.
        let (mut low, mut high) = (0, heap);
        while low < high {
            let middle = u64::midpoint(low, high);
            (low, high) = if lost_pair(middle).is_some_and(|pair| pair[side] < heap) {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        lost_pair(low).filter(|pair| pair[side] == heap).map(|pair| pair[1 - side])
    })
}

impl Shortcut for Wythoff {
    const IS_FORMULA: bool = true;

    fn shortcut(&self, &[a, b]: &[u64; 2], _: &Options) -> optiplay_core::Result<Verdict> {
        let is_lost = lost_pair(a.abs_diff(b)) == Some([a.min(b), a.max(b)]);
        Ok(Verdict::from_outcome(if is_lost { Outcome::Loss } else { Outcome::Win }))
    }

    fn best_move(&self, &[a, b]: &[u64; 2]) -> Option<[u64; 2]> {
        let from_both = || a.min(b).checked_sub(lost_pair(a.abs_diff(b))?[0]).map(|take| [take; 2]);
        let from_first = || Some([a.checked_sub(partner(b)?)?, 0]);
        let from_second = || Some([0, b.checked_sub(partner(a)?)?]);
        from_both().or_else(from_first).or_else(from_second).filter(|&take| take != [0, 0])
    }
}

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
    ).with_title("Wythoff's game");

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<[u64; 2], InputError> {
        let wrong = |heaps: Vec<u64>| {
            InputError::new(format!("wythoff takes two heaps, not {}", heaps.len()))
        };
        input.heaps()?.try_into().map_err(wrong)
    }

    fn read_move(&self, &[a, b]: &[u64; 2], text: &str) -> Option<[u64; 2]> {
        let (heap, take) = text.split_once(':')?;
        let take = take.parse().ok().filter(|&take| take > 0)?;
        let mv = [("1", [take, 0]), ("2", [0, take]), ("both", [take; 2])]
            .into_iter()
            .find(|it| it.0 == heap)?
            .1;
        (mv[0] <= a && mv[1] <= b).then_some(mv)
    }

    fn draw(&self, heaps: &[u64; 2]) -> String {
        draw_heaps(heaps)
    }

    fn layout(&self) -> Layout<'_, [u64; 2]> {
        Layout::heaps(2, |heaps| [heaps[0], heaps[1]], |heaps| heaps.to_vec())
    }
}
