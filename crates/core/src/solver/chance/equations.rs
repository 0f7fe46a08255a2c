//! The equations of a component in floats. Every rounding goes outwards.

use crate::rules::{Fraction, add_down};
use crate::solver::components::{Component, Kind, Link};

/// What the player to move is sure of, and what the other player is. The second is minus the upper
/// bound, so both are rounded down, and passing the turn just swaps them.
pub(super) type Secured = [f64; 2];

/// An infinite cost.
pub(super) const ENDLESS: Secured = [f64::NEG_INFINITY, f64::INFINITY];

#[inline]
pub(super) fn around(exact: &Fraction) -> Secured {
    match exact.to_i64() {
        Some(small) if small.unsigned_abs() < 1 << 53 => [small as f64, -small as f64],
        _ => [exact.rounded_down(), (-exact.clone()).rounded_down()],
    }
}

/// What a move secures, given its gain and what is secured after it.
#[inline(always)]
pub(super) fn worth(gain: Secured, again: bool, [first, second]: Secured) -> Secured {
    let [own, other] = if again { [first, second] } else { [second, first] };
    if gain == [0.0; 2] { [own, other] } else { [add_down(gain[0], own), add_down(gain[1], other)] }
}

#[inline(always)]
pub(super) fn gain_of(component: &Component, link: &Link) -> Secured {
    if link.gain == 0 { [0.0; 2] } else { around(&component.gain(link)) }
}

#[inline(always)]
pub(super) fn width([own, other]: Secured) -> f64 {
    -(own + other)
}

#[inline(always)]
pub(super) fn size([own, other]: Secured) -> f64 {
    larger(own.abs(), other.abs())
}

/// `f64::max` without its care for NaN, which costs several instructions.
#[inline(always)]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A place's equation, with all that is known already folded into a constant. It and its terms are
/// kept small, as a sweep mostly waits for them to arrive from memory.
pub(super) struct Equation {
    /// For a choice, the best exit. For a chance node, the exits' share of the mean, and that of the
    /// gains within the component.
    pub(super) constant: Secured,
    /// How many terms it has.
    pub(super) terms: u32,
    pub(super) form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Mean,
    Best,
    /// Some of its terms have a gain.
    BestWithGains,
}

/// A move within the component.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Term {
    /// `2 * place + side`: where the mover's bound stands after it. The other's is its neighbour.
    pub(super) own: u32,
    /// For a mean its probability, and otherwise its gain.
    pub(super) number: f64,
}

/// By how much of its size a mean of so many terms can be rounded. The sum rounds once a term,
/// and a term a few times more. Each rounding errs by half of `EPSILON` at most.
#[inline(always)]
pub(super) fn rounding(terms: usize) -> f64 {
    f64::from(terms as u32 + 4) * f64::EPSILON
}

impl Equation {
    /// Adds the place's terms to `terms`, and shows `exit` what each move out of it secures. Also
    /// returns, for a mean, the mean size of the gains within the component.
    #[inline(always)]
    pub(super) fn new(
        component: &Component,
        place: usize,
        known: &[Secured],
        terms: &mut Vec<Term>,
        mut exit: impl FnMut(Secured),
    ) -> (Self, f64) {
        let links = component.links(place);
        let first = terms.len();
        let own = |link: &Link| 2 * link.to + u32::from(!link.again);
        let mut worth_of_exit = |link: &Link| {
            let secured = worth(gain_of(component, link), link.again, known[link.to as usize]);
            exit(secured);
            secured
        };
        if component.kinds[place] != Kind::Chance {
            let mut equation = Self { constant: ENDLESS, terms: 0, form: Form::Best };
            for link in links {
                if link.is_inner {
                    terms.push(Term { own: own(link), number: gain_of(component, link)[0] });
                    equation.terms += 1;
                    equation.form =
                        if link.gain == 0 { equation.form } else { Form::BestWithGains };
                } else {
                    equation.constant = best_of(equation.constant, worth_of_exit(link));
                }
            }
            return (equation, 0.0);
        }

        let exact_total =
            (!component.fractionals.is_empty()).then(|| component.total_weight(place));
        let total = links.iter().map(|link| u128::from(link.weight)).sum::<u128>();
        let total = i64::try_from(total).map_or_else(|_| total as f64, |small| small as f64);
        let mut sums = [0.0; 2];
        let mut sizes = 0.0;
        let mut inner_gain = 0.0;
        for link in links {
            let probability = match &exact_total {
                Some(total) => component.weight(link).share_of(total),
                None => link.weight as f64 / total,
            };
            if link.is_inner {
                terms.push(Term { own: own(link), number: probability });
                if link.gain == 0 {
                    continue;
                }
            }
            let part = if link.is_inner { gain_of(component, link) } else { worth_of_exit(link) };
            let part_size = probability * size(part) + slack(size(part)) / f64::EPSILON;
            sums = [sums[0] + probability * part[0], sums[1] + probability * part[1]];
            sizes += part_size;
            inner_gain += if link.is_inner { part_size } else { 0.0 };
        }
        let constant = sums.map(|sum| sum - sizes * rounding(links.len()));
        (Self { constant, terms: (terms.len() - first) as u32, form: Form::Mean }, inner_gain)
    }

    /// What its place secures, by the bounds of all places.
    #[inline(always)]
    pub(super) fn apply(&self, terms: &[Term], bounds: &[Secured], slack: f64) -> Secured {
        let after = |term: &Term| {
            let [first, second] = bounds[term.own as usize / 2];
            if term.own.is_multiple_of(2) { [first, second] } else { [second, first] }
        };
        match self.form {
            Form::Best => terms.iter().map(after).fold(self.constant, best_of),
            Form::BestWithGains => {
                // A gain has been rounded down.
                let gain = |term: &Term| [term.number, -term.number.next_up()];
                let moves = terms.iter().map(|term| worth(gain(term), true, after(term)));
                moves.fold(self.constant, best_of)
            }
            Form::Mean => {
                let mut sums = self.constant;
                let mut sizes = sums.map(f64::abs);
                for term in terms {
                    let products = after(term).map(|bound| term.number * bound);
                    sums = [sums[0] + products[0], sums[1] + products[1]];
                    sizes = [sizes[0] + products[0].abs(), sizes[1] + products[1].abs()];
                }
                [0, 1].map(|side| sums[side] - (sizes[side] * rounding(terms.len()) + slack))
            }
        }
    }
}

#[inline(always)]
fn best_of(a: Secured, b: Secured) -> Secured {
    [larger(a[0], b[0]), if a[1] < b[1] { a[1] } else { b[1] }]
}

/// Covers the products and the probabilities that are too small for a float, in a mean of values
/// of at most this size.
pub(super) fn slack(scale: f64) -> f64 {
    f64::MIN_POSITIVE * scale.max(1.0)
}

/// The value of the only place of a component with no cycle.
pub(super) fn without_cycle(component: &Component, known: &[Secured]) -> Secured {
    let mut least = [f64::INFINITY; 2];
    let mut scale = 0.0;
    let (equation, _) = Equation::new(component, 0, known, &mut Vec::new(), |exit| {
        least = [least[0].min(exit[0]), least[1].min(exit[1])];
        scale = larger(scale, size(exit));
    });
    if equation.form == Form::Mean && scale == f64::INFINITY {
        return ENDLESS;
    }
    // A mean is no less than its least term. That keeps a sure result sure.
    let [own, other] = equation.constant;
    [larger(own, least[0]), larger(other, least[1])]
}
