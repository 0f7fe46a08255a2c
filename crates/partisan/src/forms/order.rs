//! The partial order: `g <= h` unless Left has an option of `g` that is at least `h`, or Right has
//! one of `h` that is at most `g`.

use std::sync::Arc;

use optiplay_core::{Result, Side};

use crate::forms::{DRAFT, Forms, Id};

/// A comparison that waits for those of its options.
struct Open {
    pair: (Id, Id),
    /// Left's options of the first, and Right's of the second.
    options: [Arc<[Id]>; 2],
    next: usize,
}

impl Open {
    /// The comparison that would refute it by the option with this number.
    fn refutation(&self, number: usize) -> Option<(Id, Id)> {
        let [left, right] = &self.options;
        match left.get(number) {
            Some(&option) => Some((self.pair.1, option)),
            None => right.get(number - left.len()).map(|&option| (option, self.pair.0)),
        }
    }
}

impl Forms {
    /// Whether `a` is no better for a side than `b` is.
    #[inline]
    pub(crate) fn is_no_better(&mut self, a: Id, b: Id, side: Side) -> Result<bool> {
        if side == Side::Left { self.is_at_most(a, b) } else { self.is_at_most(b, a) }
    }

    pub(crate) fn is_at_most(&mut self, g: Id, h: Id) -> Result<bool> {
        if let Some(known) = self.known_order((g, h)) {
            return Ok(known);
        }
        let mut path = vec![self.open((g, h))?];
        loop {
            let open = path.last_mut().expect("it returns once the path is empty");
            let holds = match open.refutation(open.next).map(|pair| (pair, self.known_order(pair)))
            {
                None => true,
                Some((_, Some(true))) => false,
                Some((_, Some(false))) => {
                    open.next += 1;
                    continue;
                }
                Some((pair, None)) => {
                    path.push(self.open(pair)?);
                    continue;
                }
            };
            self.order[table(open.pair)].insert(open.pair, holds);
            path.pop();
            if path.is_empty() {
                return Ok(holds);
            }
        }
    }

    fn open(&mut self, pair: (Id, Id)) -> Result<Open> {
        self.step(if table(pair) == 0 { 36 } else { 0 })?;
        let options = [self.options(pair.0, Side::Left)?, self.options(pair.1, Side::Right)?];
        // An option that is known to refute it spares the work on those before it.
        let mut open = Open { pair, options, next: 0 };
        let refutations = (0..).map_while(|number| open.refutation(number));
        open.next =
            refutations.into_iter().position(|it| self.by_stops(it) == Some(true)).unwrap_or(0);
        Ok(open)
    }

    #[inline]
    fn known_order(&self, pair: (Id, Id)) -> Option<bool> {
        self.by_stops(pair).or_else(|| self.order[table(pair)].get(&pair).copied())
    }

    /// The stops settle most comparisons, and every one with a number.
    #[inline]
    fn by_stops(&self, (g, h): (Id, Id)) -> Option<bool> {
        if g == h {
            return Some(true);
        }
        if let Some((g, h)) = self.name(g).zip(self.name(h)) {
            return Some(g.is_at_most(h));
        }
        let [g_left, g_right] = &self.entries[g as usize].stops;
        let [h_left, h_right] = &self.entries[h as usize].stops;
        if g_left.number > h_left.number || g_right.number > h_right.number {
            return Some(false);
        }
        match g_left.number.cmp(&h_right.number) {
            std::cmp::Ordering::Less => return Some(true),
            std::cmp::Ordering::Equal if g_left.is_bound && h_right.is_bound => return Some(true),
            _ => {}
        }
        // Whatever number is above `h` must be above `g`, and the other way round.
        let is_refuted = (g_left.number == h_left.number && h_left.is_bound && !g_left.is_bound)
            || (g_right.number == h_right.number && g_right.is_bound && !h_right.is_bound);
        is_refuted.then_some(false)
    }
}

#[inline]
fn table((g, h): (Id, Id)) -> usize {
    usize::from(g == DRAFT || h == DRAFT)
}
