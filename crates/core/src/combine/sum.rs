//! The sum of games: several played side by side, a move being a move in one of them.

use std::fmt::{self, Debug};

use itertools::Itertools;
use smallvec::SmallVec;

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Impartial, Outcome, Step, Verdict, legal_moves};
use crate::solver::{Fit, Listing, Method, OfState, Solver, Solvers};
use crate::view::{DynSum, Rules, TypedRules};

/// Several positions of an impartial game, played at once. For different games, sum a
/// [`OneOf`](crate::OneOf).
///
/// A move is a part's place and a move in that part. The Grundy value of a sum is the XOR of its
/// parts' values, so a sum costs no more to solve than its largest part.
///
/// ```
#[doc = crate::coins!()]
/// # use optiplay_core::Impartial;
/// # impl Impartial for Coins {}
/// use optiplay_core::{Parts, Sum, solve};
///
/// let answer = solve(&Sum::new(Coins), &Parts::from([4, 5]))?;
/// assert_eq!(answer.verdict().grundy(), Some(1 ^ 2));
/// assert_eq!(answer.line()[0], (0, 2)); // take 2 from the first heap
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum<G> {
    pub(super) game: G,
    sorts_keys: Option<fn(&G) -> bool>,
}

/// The state of a [`Sum`]: one state for each part.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Parts<S>(SmallVec<[S; 3]>);

impl<S> std::ops::Deref for Parts<S> {
    type Target = [S];

    fn deref(&self) -> &[S] {
        &self.0
    }
}

impl<S> FromIterator<S> for Parts<S> {
    fn from_iter<I: IntoIterator<Item = S>>(parts: I) -> Self {
        Self(parts.into_iter().collect())
    }
}

impl<S, const N: usize> From<[S; N]> for Parts<S> {
    fn from(parts: [S; N]) -> Self {
        parts.into_iter().collect()
    }
}

impl<S: Debug> Debug for Parts<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<G: Impartial<State: Ord>> Sum<G> {
    /// Sums of positions of `game`.
    pub const fn new(game: G) -> Self {
        Self { game, sorts_keys: None }
    }

    /// For parts whose order differs from one run to the next. Whenever `wanted` holds, a table key
    /// has the parts in the order of their own keys, so that canonical states keep theirs.
    #[doc(hidden)]
    pub fn sorting_keys(self, wanted: fn(&G) -> bool) -> Self {
        Self { sorts_keys: Some(wanted), ..self }
    }

    /// The game that each part is played by.
    pub const fn game(&self) -> &G {
        &self.game
    }
}

impl<G: Impartial<State: Ord>> Game for Sum<G> {
    type State = Parts<G::State>;
    type Move = (usize, G::Move);
    type Value = Outcome;

    fn moves(&self, parts: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        (0..parts.len())
            .flat_map(move |at| legal_moves(&self.game, &parts[at]).map(move |mv| (at, mv)))
    }

    fn play(&self, parts: &Self::State, (at, mv): &Self::Move) -> Step<Self> {
        self.game.play(&parts[*at], mv).map(|next| {
            let mut parts = parts.clone();
            parts.0[*at] = next;
            parts
        })
    }

    fn canonical(&self, parts: Self::State) -> Self::State {
        let mut parts: Self::State =
            parts.0.into_iter().map(|part| self.game.canonical(part)).collect();
        parts.0.sort_unstable();
        parts
    }

    /// The part's solvers serve for one part alone, and those that find Grundy values for any sum.
    fn solvers(&self) -> Solvers<'_, Self> {
        let mut inner = self.game.solvers();
        if !inner.has_fallbacks {
            return Solvers::new(self)
                .refusing("a game of chance or of one player cannot be a part of a sum");
        }
        if !inner.listings.iter().any(|listing| listing.candidate.method == Method::Grundy) {
            inner = inner.grundy();
        }
        let mut solvers = Solvers::new(self).impartial();
        solvers.listings = inner.listings.into_iter().map(|listing| self.lift(listing)).collect();
        solvers.claims.sum = Some(self);
        let solvers = match inner.heap_size {
            Some(size) => {
                solvers.tame_by(move |parts: &Self::State| parts.iter().map(size).collect())
            }
            None => solvers.with_misere_by_multisets(),
        };
        Solvers { heaps: inner.heaps, may_cycle: inner.may_cycle, ..solvers }
    }

    fn failure(&self) -> Option<String> {
        self.game.failure()
    }

    fn show(&self, parts: &Self::State) -> String {
        join(parts.iter().map(|part| self.game.show(part)))
    }

    fn table_key(&self, parts: &Self::State) -> String {
        let mut keys = parts.iter().map(|part| self.game.table_key(part)).collect_vec();
        if self.sorts_keys.is_some_and(|wanted| wanted(&self.game)) {
            keys.sort_unstable();
        }
        let joined = join(keys.iter().cloned());
        if keys.iter().all(|key| !key.is_empty() && !key.contains([' ', '\x1f'])) {
            return joined;
        }
        // The spaces no longer say where a part ends, so their lengths do.
        format!("{joined}\x1f{}\x1e", keys.iter().map(String::len).join(","))
    }

    /// `2:4` is the move `4` in the second part. A lone part needs no number.
    fn show_move(&self, parts: &Self::State, (at, mv): &Self::Move) -> String {
        let shown = self.game.show_move(&parts[*at], mv);
        if parts.len() == 1 { shown } else { format!("{}:{shown}", at + 1) }
    }
}

/// Joins by spaces or, if a part holds one, by ` + `. There may be millions, so none is kept.
fn join(mut parts: impl Iterator<Item = String> + Clone) -> String {
    let mut text = String::new();
    for (at, part) in parts.clone().enumerate() {
        if part.contains(' ') {
            return parts.join(" + ");
        }
        if at == 0 {
            text = part;
        } else {
            text.extend([" ", &part]);
        }
    }
    text
}

impl<G: Impartial<State: Ord>> Sum<G> {
    /// Turns a solver of one part into a solver of sums. Only Grundy values add, so any other
    /// suits only a sum of one part.
    fn lift<'g>(&'g self, mut listing: Listing<'g, G>) -> Listing<'g, Self> {
        let finds_grundy = listing.candidate.method == Method::Grundy;
        // A sum splits, so its outcome is quickest by Grundy values.
        listing.candidate.not_for_outcomes &= !finds_grundy;
        let refit = |inner: Option<OfState<'g, G::State, Fit>>| {
            let fit_of = move |part: &G::State| inner.as_ref().map_or(Fit::Good, |fit| fit(part));
            let fit_of_sum: OfState<'g, Parts<G::State>, Fit> = Box::new(move |parts| {
                let all_fit = || parts.iter().all(|part| fit_of(part) != Fit::No);
                match &parts[..] {
                    [part] => fit_of(part),
                    _ if finds_grundy && all_fit() => Fit::Good,
                    _ => Fit::No,
                }
            });
            Some(fit_of_sum)
        };
        listing.wrapped(|inner| BySummands { game: &self.game, inner }, refit)
    }
}

impl<G: Impartial<State: Ord>> DynSum<Parts<G::State>> for Sum<G> {
    fn summands(
        &self,
        sums: Vec<&Parts<G::State>>,
        options: &Options,
    ) -> Result<Box<dyn Rules + '_>> {
        let claims = self.game.solvers().impartial().claims;
        let mut rules = TypedRules::new(&self.game, claims, options);
        for part in sums.into_iter().flat_map(|parts| parts.iter()) {
            rules.position(part.clone())?;
        }
        Ok(Box::new(rules))
    }
}

impl<G: Impartial<State: Ord>> Impartial for Sum<G> {
    fn parts(&self, parts: &Self::State) -> impl IntoIterator<Item = Self::State> {
        parts.iter().flat_map(|part| self.game.parts(part)).map(|part| Parts::from([part]))
    }

    /// Where a formula gives the value of every part, as in Nim.
    fn move_to_grundy(&self, parts: &Self::State, grundy: u64) -> Option<Self::Move> {
        let value = |part| {
            self.game
                .parts(part)
                .into_iter()
                .try_fold(0, |xor, it| Some(xor ^ self.game.known_grundy(&it)?))
        };
        let change = parts.iter().try_fold(grundy, |xor, part| Some(xor ^ value(part)?))?;
        parts.iter().enumerate().find_map(|(at, part)| {
            let wanted = value(part).filter(|own| own ^ change < *own)? ^ change;
            Some((at, self.game.move_to_grundy(part, wanted)?))
        })
    }
}

/// Solves a sum with a solver of its parts.
struct BySummands<'g, G> {
    game: &'g G,
    inner: Box<dyn Solver<G> + 'g>,
}

impl<G: Impartial> BySummands<'_, G> {
    fn grundy(&mut self, part: &G::State) -> Result<u64> {
        let missing = || Error::Unsupported("a sum needs a solver that finds Grundy values".into());
        self.inner.verdict(part)?.grundy().ok_or_else(missing)
    }

    fn xor(&mut self, parts: &[G::State]) -> Result<u64> {
        parts.iter().try_fold(0, |xor, part| Ok(xor ^ self.grundy(part)?))
    }
}

impl<G: Impartial<State: Ord>> Solver<Sum<G>> for BySummands<'_, G> {
    fn verdict(&mut self, parts: &Parts<G::State>) -> Result<Verdict> {
        match &parts[..] {
            [part] => self.inner.verdict(part),
            _ => self.xor(parts).map(Verdict::from_grundy),
        }
    }

    fn outcome(&mut self, parts: &Parts<G::State>) -> Result<Outcome> {
        match &parts[..] {
            [part] => self.inner.outcome(part),
            _ => self.verdict(parts).map(|verdict| verdict.outcome()),
        }
    }

    fn prepare(&mut self, states: &[Parts<G::State>]) {
        self.inner.prepare(&states.iter().flat_map(|parts| parts.iter().cloned()).collect_vec());
    }

    /// A part whose value falls when XORed with the total has a move to that smaller value, by
    /// the definition of the mex. That move makes the total 0.
    fn best_move(&mut self, parts: &Parts<G::State>) -> Result<Option<(usize, G::Move)>> {
        let verdict = self.verdict(parts)?;
        let Some(total) = verdict.grundy().filter(|_| verdict.remoteness().is_none()) else {
            return Ok(None);
        };
        let game = self.game;
        for (at, part) in parts.iter().enumerate() {
            let value = self.grundy(part)?;
            let wanted = value ^ total;
            if wanted >= value {
                continue;
            }
            if let Some(mv) = game.move_to_grundy(part, wanted) {
                return Ok(Some((at, mv)));
            }
            for mv in legal_moves(game, part) {
                if self.grundy(game.play(part, &mv).next())? == wanted {
                    return Ok(Some((at, mv)));
                }
            }
        }
        Ok(None)
    }
}
