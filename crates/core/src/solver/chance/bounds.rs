//! Raising a lower bound and lowering an upper one, until they meet.
//!
//! Stopping when little changes proves nothing, as a cycle can be slow. Here every number is a true
//! bound at all times, because every rounding goes outwards.

use crate::limits::{Options, Result};
use crate::rules::gain_down;
use crate::solver::chance::stalling::end_components;
use crate::solver::components::{Component, Kind, Link};

/// What the player to move is sure of, and what the other player is. The second is minus the upper
/// bound, so both are rounded down, and passing the turn just swaps them.
pub(super) type Secured = [f64; 2];

/// What a move secures, given what is secured after it.
#[inline]
pub(super) fn worth(link: &Link, [first, second]: Secured) -> Secured {
    with_gain(link.gain, if link.again { [first, second] } else { [second, first] })
}

#[inline(always)]
fn with_gain(gain: i64, secured @ [own, other]: Secured) -> Secured {
    if gain == 0 {
        secured
    } else {
        [gain_down(gain.into(), own), gain_down(-i128::from(gain), other)]
    }
}

fn width([own, other]: Secured) -> f64 {
    -(own + other)
}

/// A place's equation, with the moves that leave the component folded into a constant.
struct Equation {
    is_chance_node: bool,
    exits: Secured,
    /// For a chance node: the mean size of the exits, and by how much of its size a mean can be
    /// rounded.
    exit_size: f64,
    rounding: f64,
    /// Where its terms end.
    end: usize,
}

/// A move within the component.
struct Term {
    /// `2 * place + side`: where the mover's bound stands after it. The other's is its neighbour.
    own: usize,
    gain: i64,
    probability: f64,
}

#[derive(Default)]
pub(super) struct Iteration {
    pub(super) secured: Vec<Secured>,
    /// The widest bounds among the exits, and the largest size of any value.
    pub(super) exit_width: f64,
    pub(super) scale: f64,
    equations: Vec<Equation>,
    terms: Vec<Term>,
}

pub(super) struct Swept {
    pub(super) widest: f64,
    pub(super) has_moved: bool,
}

impl Iteration {
    /// Starts from bounds that hold if nothing is gained within the component.
    pub(super) fn begin(&mut self, component: &Component, known: &[Secured]) {
        self.equations.clear();
        self.terms.clear();
        (self.exit_width, self.scale) = (0.0, 0.0);
        for place in 0..component.len() {
            let links = component.links(place);
            let is_chance_node = component.kinds[place] == Kind::Chance;
            let total: f64 = links.iter().map(|link| link.weight as f64).sum();
            let mut exits =
                if is_chance_node { [0.0; 2] } else { [f64::NEG_INFINITY, f64::INFINITY] };
            let mut exit_size = 0.0;
            let first = self.terms.len();
            for &link in links {
                let probability = if is_chance_node { link.weight as f64 / total } else { 1.0 };
                if link.is_inner {
                    let own = 2 * link.to as usize + usize::from(!link.again);
                    self.terms.push(Term { own, gain: link.gain, probability });
                    continue;
                }
                let exit @ [own, other] = worth(&link, known[link.to as usize]);
                self.exit_width = self.exit_width.max(width(exit));
                self.scale = self.scale.max(own.abs()).max(other.abs());
                exit_size += probability * own.abs().max(other.abs());
                exits = if is_chance_node {
                    [exits[0] + probability * own, exits[1] + probability * other]
                } else {
                    [exits[0].max(own), exits[1].min(other)]
                };
            }
            // The place that a sweep has just left comes last, so that less waits for it.
            self.terms[first..].sort_unstable_by_key(|term| (term.own / 2).wrapping_sub(place));
            // The total and the mean each round once a move, and a term a few times more. Each
            // rounding errs by at most half of `EPSILON`.
            let rounding = (links.len() + 4) as f64 * f64::EPSILON;
            self.equations.push(Equation {
                is_chance_node,
                exits,
                exit_size,
                rounding,
                end: self.terms.len(),
            });
        }
        self.start_within(self.scale, component);
    }

    fn start_within(&mut self, limit: f64, component: &Component) {
        self.scale = limit;
        self.secured.clear();
        self.secured.resize(component.len(), [-limit; 2]);
    }

    /// Where play surely leaves the component, finds a limit for the values that includes its
    /// gains. If some sweeps collect at most `x`, and play is still within after them with a chance
    /// of at most `p`, that is `x / (1 - p)`. Returns whether `p` fell soon enough.
    pub(super) fn widen_by_gains(
        &mut self,
        component: &Component,
        options: &Options,
    ) -> Result<bool> {
        const SWEEPS: usize = 10_000;
        let mut most = vec![[0.0_f64, 1.0]; component.len()];
        for _ in 0..SWEEPS {
            options.check_limits()?;
            let mut first = 0;
            for (place, equation) in self.equations.iter().enumerate() {
                let mut sums = [0.0_f64; 2];
                for Term { own, gain, probability } in &self.terms[first..equation.end] {
                    let [collected, within] = most[own / 2];
                    let term = [collected + gain.unsigned_abs() as f64, within];
                    let add = |at: usize| {
                        if equation.is_chance_node {
                            sums[at] + probability * term[at]
                        } else {
                            sums[at].max(term[at])
                        }
                    };
                    sums = [add(0), add(1)];
                }
                most[place] = sums.map(|sum| sum * (1.0 + 2.0 * equation.rounding));
                first = equation.end;
            }
            if most.iter().all(|&[_, within]| within <= 0.5) {
                let collected = most.iter().map(|&[collected, _]| collected).fold(0.0, f64::max);
                self.start_within((self.scale + 2.0 * collected).next_up(), component);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Applies every equation once, each using what those before it have found.
    pub(super) fn sweep(&mut self) -> Swept {
        let mut swept = Swept { widest: 0.0, has_moved: false };
        let mut first = 0;
        for (place, equation) in self.equations.iter().enumerate() {
            let ([mut own, mut other], mut size) = (equation.exits, equation.exit_size);
            let terms = self.terms[first..equation.end].iter();
            let secured = self.secured.as_flattened();
            let terms = terms.map(|&Term { own, gain, probability }| {
                (probability, with_gain(gain, [secured[own], secured[own ^ 1]]))
            });
            if equation.is_chance_node {
                for (probability, [a, b]) in terms {
                    (own, other) = (own + probability * a, other + probability * b);
                    size += probability * larger(a.abs(), b.abs());
                }
                // The least number covers products that are too small for a float.
                let error = size * equation.rounding + f64::MIN_POSITIVE;
                (own, other) = (own - error, other - error);
            } else {
                for (_, [a, b]) in terms {
                    (own, other) = (larger(own, a), -larger(-other, -b));
                }
            }
            let old = self.secured[place];
            let new = [larger(old[0], own), larger(old[1], other)];
            self.secured[place] = new;
            swept = Swept {
                widest: larger(swept.widest, width(new)),
                has_moved: swept.has_moved | (new != old),
            };
            first = equation.end;
        }
        swept
    }

    fn worth_of(&self, link: &Link, known: &[Secured]) -> Secured {
        worth(link, if link.is_inner { &self.secured } else { known }[link.to as usize])
    }

    /// For each place, the number of the move that looks best.
    pub(super) fn likely_best(&self, component: &Component, known: &[Secured]) -> Vec<usize> {
        let middle = |link: &Link| {
            let [own, other] = self.worth_of(link, known);
            own - other
        };
        let best = |links: &[Link]| {
            (0..links.len()).max_by(|&a, &b| middle(&links[a]).total_cmp(&middle(&links[b])))
        };
        (0..component.len()).map(|place| best(component.links(place)).unwrap_or(0)).collect()
    }

    /// The equations cannot tell a player that going round for ever is safe: each bound on a cycle
    /// just repeats the next. But where they can keep play, they are sure of 0, or of the worst
    /// that the other can leave for. Returns whether that raised any bound.
    ///
    /// The method is Kelmendi, Krämer, Křetínský and Weininger's. A node here is `2 * place +
    /// side`: on side 0 the player in question moves, and on side 1 the other.
    pub(super) fn cut_to_exits(
        &mut self,
        component: &Component,
        known: &[Secured],
        options: &Options,
    ) -> Result<bool> {
        let next = |link: &Link, side: usize| 2 * link.to + (side as u32 ^ u32::from(!link.again));
        let graph = (0..2 * component.len()).map(|node| {
            let links = component.links(node / 2);
            let side = node % 2;
            let is_chance_node = component.kinds[node / 2] == Kind::Chance;
            // Any of their moves would be sound, but those that may be best raise the most.
            let hope = |link| -self.worth_of(link, known)[1];
            let best =
                links.iter().map(hope).fold(f64::NEG_INFINITY, f64::max) - 1e-12 * self.scale;
            let allowed =
                links.iter().filter(|link| is_chance_node || side == 1 || hope(link) >= best);
            (is_chance_node, allowed.map(|link| link.is_inner.then(|| next(link, side))).collect())
        });
        let end_component_at = end_components(graph.collect(), options)?;

        let mut floors = vec![0.0_f64; end_component_at.len()];
        for (place, link) in component.all_links() {
            if let Some(end_component) = end_component_at[2 * place + 1]
                && (!link.is_inner
                    || end_component_at[next(link, 1) as usize] != Some(end_component))
            {
                floors[end_component] = floors[end_component].min(self.worth_of(link, known)[1]);
            }
        }
        let mut has_moved = false;
        for (secured, end_component) in
            self.secured.as_flattened_mut().iter_mut().zip(end_component_at)
        {
            if let Some(floor) = end_component
                .map(|end_component| floors[end_component])
                .filter(|floor| floor > secured)
            {
                (*secured, has_moved) = (floor, true);
            }
        }
        Ok(has_moved)
    }
}

/// `f64::max` without its care for NaN, which costs several instructions.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
