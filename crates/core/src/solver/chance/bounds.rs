//! Raising a lower bound and lowering an upper one, until they meet.
//!
//! Stopping when little changes proves nothing, as a cycle can be slow. Here every number is a true
//! bound at all times, because every rounding goes outwards.

use crate::limits::{Options, Result};
use crate::solver::chance::equations::{
    Equation, Form, Secured, Term, gain_of, larger, rounding, size, slack, width, worth,
};
use crate::solver::chance::stalling::end_components;
use crate::solver::components::{Component, Kind, Link};
use crate::storage::prefetch;

#[derive(Default)]
pub(super) struct Iteration {
    pub(super) secured: Vec<Secured>,
    /// The widest bounds among the exits.
    pub(super) exit_width: f64,
    /// The largest size of any value, and the least that an exit secures for the other player.
    scale: f64,
    least_for_other: f64,
    slack: f64,
    equations: Vec<Equation>,
    terms: Vec<Term>,
    /// For a mean, the mean size of the gains within the component.
    inner_gains: Vec<f64>,
    /// The bounds before the last sweep, and before the one before.
    earlier: [Vec<Secured>; 2],
    /// Sweeps since the last leap, and how many must pass before the next.
    run: u32,
    wait: u32,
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
        self.inner_gains.clear();
        let exits = component.all_links().filter(|(_, link)| !link.is_inner);
        exits.for_each(|(_, link)| prefetch(&known[link.to as usize]));
        let mut exit_width = 0.0;
        let mut scale = 0.0;
        let mut least_for_other = f64::INFINITY;
        for place in 0..component.len() {
            let (equation, inner_gain) =
                Equation::new(component, place, known, &mut self.terms, |exit| {
                    exit_width = larger(exit_width, width(exit));
                    scale = larger(scale, size(exit));
                    least_for_other = -larger(-least_for_other, -exit[1]);
                });
            self.equations.push(equation);
            self.inner_gains.push(inner_gain);
        }
        self.exit_width = exit_width;
        self.least_for_other = least_for_other;
        self.start_within(scale);
    }

    fn start_within(&mut self, limit: f64) {
        self.scale = limit;
        self.slack = slack(limit);
        self.secured.clear();
        self.secured.resize(self.equations.len(), [-limit; 2]);
        self.run = 0;
        self.wait = 3;
    }

    /// Where play surely leaves the component, finds a limit for the values that includes its
    /// gains. Returns whether play leaves soon enough for that.
    pub(super) fn widen_by_gains(&mut self, options: &Options) -> Result<bool> {
        self.widen(false, options)
    }

    /// The same where a lone player has only costs. They need pay no more than it takes to leave
    /// soon, and can pay no less than at the cheapest exit.
    pub(super) fn widen_by_costs(&mut self, options: &Options) -> Result<bool> {
        let is_bounded = self.widen(true, options)?;
        self.secured.iter_mut().for_each(|[_, other]| *other = self.least_for_other);
        Ok(is_bounded)
    }

    /// If some sweeps collect at most `x`, and play is still within after them with a chance of at
    /// most `p`, then it collects at most `x / (1 - p)` in all.
    fn widen(&mut self, hurries: bool, options: &Options) -> Result<bool> {
        const SWEEPS: usize = 10_000;
        // For each place `p`, and then `x`.
        let mut most = vec![[1.0_f64, 0.0]; self.equations.len()];
        for _ in 0..SWEEPS {
            options.check_limits()?;
            for (place, (equation, terms)) in with_terms(&self.equations, &self.terms).enumerate() {
                let after = terms.iter().map(|term| (term.number, most[term.own as usize / 2]));
                let sums = if equation.form == Form::Mean {
                    after.fold([0.0, self.inner_gains[place]], |sums, (probability, next)| {
                        [sums[0] + probability * next[0], sums[1] + probability * next[1]]
                    })
                } else {
                    let moves = after.map(|(gain, [within, more])| [within, more + gain.abs()]);
                    match (hurries, equation.constant[0].is_finite()) {
                        (true, true) => [0.0; 2],
                        (true, false) => {
                            moves.fold([f64::MAX; 2], |a, b| if a[0] <= b[0] { a } else { b })
                        }
                        (false, _) => {
                            moves.fold([0.0; 2], |a, b| [larger(a[0], b[0]), larger(a[1], b[1])])
                        }
                    }
                };
                most[place] = sums.map(|sum| sum * (1.0 + 2.0 * rounding(terms.len())));
            }
            if most.iter().all(|&[within, _]| within <= 0.49) {
                let collected = most.iter().map(|&[_, collected]| collected).fold(0.0, f64::max);
                self.start_within((self.scale + 2.0 * collected).next_up());
                return Ok(self.scale.is_finite());
            }
        }
        Ok(false)
    }

    /// The size of the largest bound.
    pub(super) fn largest(&self) -> f64 {
        self.secured.iter().map(|&secured| size(secured)).fold(0.0, f64::max)
    }

    /// Applies every equation once, each using what those before it have found.
    pub(super) fn sweep(&mut self) -> Swept {
        let mut swept = Swept { widest: 0.0, has_moved: false };
        for (place, (equation, terms)) in with_terms(&self.equations, &self.terms).enumerate() {
            let [own, other] = equation.apply(terms, &self.secured, self.slack);
            let old = self.secured[place];
            let new = [larger(old[0], own), larger(old[1], other)];
            self.secured[place] = new;
            swept.widest = larger(swept.widest, width(new));
            swept.has_moved |= new != old;
        }
        swept
    }

    /// For equations that have only one solution. Each sweep then soon raises the bounds by the same
    /// share of what the one before did, so the rest of that series can be added at once.
    pub(super) fn sweep_or_leap(&mut self) -> Swept {
        self.run += 1;
        if let Some(left) = self.wait.checked_sub(self.run) {
            if let Some(earlier) = self.earlier.get_mut(left as usize) {
                earlier.clone_from(&self.secured);
            }
            return self.sweep();
        }
        self.run = 0;
        let leapt = self.extrapolate().then(|| self.verify_guess()).flatten();
        self.wait = if leapt.is_some() { 2 } else { (self.wait + 1).min(64) };
        leapt.unwrap_or_else(|| self.sweep())
    }

    /// Leaves a guess in `earlier[0]`. Returns whether it is worth a test.
    fn extrapolate(&mut self) -> bool {
        let noise = 1e-14 * self.scale;
        let now = self.secured.as_flattened();
        let [before, first] = self.earlier.each_mut().map(|it| it.as_flattened_mut());
        let mut ratio = 1.0_f64;
        let mut largest_rise = 0.0;
        for ((now, before), first) in now.iter().zip(&*before).zip(&*first) {
            let last_rise = before - first;
            largest_rise = larger(largest_rise, now - before);
            if last_rise > noise && now - before < ratio * last_rise {
                ratio = (now - before) / last_rise;
            }
        }
        // Short of the whole series, so that rounding does not fail the test.
        let factor = (1.0 - (30.0 * noise / largest_rise).min(0.1)) * ratio / (1.0 - ratio);
        let margin = noise * (3.0 + factor);
        for (before, now) in before.iter_mut().zip(now) {
            *before = now + larger(0.0, factor * (now - *before) - margin);
        }
        (0.1..1e9).contains(&factor)
    }

    /// Numbers that a sweep does not lower lie below the only solution, and so are bounds.
    fn verify_guess(&mut self) -> Option<Swept> {
        let guess = &mut self.earlier[0];
        for _ in 0..2 {
            let mut widest = 0.0;
            let mut has_fallen = false;
            for (place, (equation, terms)) in with_terms(&self.equations, &self.terms).enumerate() {
                let [own, other] = equation.apply(terms, guess, self.slack);
                let proved = self.secured[place];
                let new = [larger(proved[0], own), larger(proved[1], other)];
                has_fallen |= (new[0] < guess[place][0]) | (new[1] < guess[place][1]);
                guess[place] = new;
                widest = larger(widest, width(new));
            }
            if !has_fallen {
                std::mem::swap(&mut self.secured, guess);
                return Some(Swept { widest, has_moved: true });
            }
        }
        None
    }

    fn worth_of(&self, component: &Component, link: &Link, known: &[Secured]) -> Secured {
        let after = if link.is_inner { &self.secured } else { known }[link.to as usize];
        worth(gain_of(component, link), link.again, after)
    }

    /// For each place, the number of the move that looks best.
    pub(super) fn likely_best(&self, component: &Component, known: &[Secured]) -> Vec<usize> {
        let middle = |link: &Link| {
            let [own, other] = self.worth_of(component, link, known);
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
            let hope = |link| -self.worth_of(component, link, known)[1];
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
                floors[end_component] =
                    floors[end_component].min(self.worth_of(component, link, known)[1]);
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

#[inline(always)]
fn with_terms<'a>(
    equations: &'a [Equation],
    mut terms: &'a [Term],
) -> impl Iterator<Item = (&'a Equation, &'a [Term])> {
    equations.iter().map(move |equation| {
        let own;
        (own, terms) = terms.split_at(equation.terms as usize);
        (equation, own)
    })
}
