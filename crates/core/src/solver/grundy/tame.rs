//! Misère play of games that behave like Nim, from their Grundy values in normal play.
//!
//! Bouton's rule: play as in normal Nim, unless every heap is 0 or 1, and then the other way round.
//! Ferguson showed that it holds for subtraction games too, with Grundy values for heaps.

use crate::limits::{Error, Options, Result};
use crate::rules::{Impartial, Verdict};
use crate::solver::{AnySolver, Fit, Listing, Method, Role, Solver, Solvers, boxed};

struct Tame<'g, G: Impartial> {
    game: &'g G,
    grundy: AnySolver<'g, G>,
    /// Whether its verdicts hold the misère Grundy value.
    gives_values: bool,
}

impl<'g, G: Impartial> Tame<'g, G> {
    fn new(game: &'g G, options: &Options, gives_values: bool) -> Self {
        let mut listings = game.solvers().grundy().listings.into_iter();
        let listing = listings.find(|it| it.candidate.method == Method::Grundy);
        let build = listing.expect("one was just listed").build;
        Self { game, grundy: build(options), gives_values }
    }

    /// The XOR of the parts' values, and how many of them are above 1.
    fn total(&mut self, state: &G::State) -> Result<(u64, usize)> {
        self.game.parts(state).into_iter().try_fold((0, 0), |(xor, large), part| {
            let value = self.grundy.verdict(&part)?.grundy();
            let value = value
                .ok_or_else(|| Error::Unsupported("a tame game needs Grundy values".into()))?;
            Ok((xor ^ value, large + usize::from(value > 1)))
        })
    }
}

impl<G: Impartial> Solver<G> for Tame<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let (xor, large) = self.total(state)?;
        let verdict = Verdict::from_grundy(xor ^ u64::from(large == 0));
        Ok(if self.gives_values { verdict } else { verdict.bare() })
    }

    fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>> {
        let (_, large) = self.total(state)?;
        Ok(self.game.move_to_grundy(state, u64::from(large <= 1)))
    }
}

impl<'g, G: Impartial> Solvers<'g, G> {
    /// Promises that misère play of the game, and of its sums, follows the rule of misère Nim on
    /// the Grundy values of the heaps. Positions that are too large to search are then solved so.
    pub fn tame(mut self) -> Self
    where
        G: Impartial<State = u64>,
    {
        self.heap_size = Some(|&heap| heap);
        self.tame_by(|&heap| vec![heap])
    }

    pub(crate) fn tame_by(
        mut self,
        heaps: impl Fn(&G::State) -> Vec<u64> + Copy + Send + Sync + 'g,
    ) -> Self {
        if !self.has_fallbacks {
            return self;
        }
        let game = self.game;
        self.misere_grundy = Some(boxed(move |options| Tame::new(game, options, true)));
        self.for_misere = Some(Box::new(move || {
            // Minimax also finds the plies, so it keeps the positions that it can manage.
            let fit = move |state: &G::State| {
                if is_searchable(game, state, &heaps(state)) { Fit::No } else { Fit::Good }
            };
            let listing = |role| {
                let build = move |options: &Options| Tame::new(game, options, false);
                let mut listing = Listing::new(Method::Shortcut, build);
                listing.candidate.role = role;
                listing.candidate.suits_ranges = true;
                listing
            };
            vec![listing(Role::Listed).when(fit), listing(Role::ByName)]
        }));
        self
    }
}

fn is_searchable<G: Impartial>(game: &G, state: &G::State, heaps: &[u64]) -> bool {
    // About half a second.
    const STEPS: f64 = 1e7;
    let largest = heaps.iter().copied().max().unwrap_or(0) as f64;
    let in_order: f64 = heaps.iter().map(|&heap| heap as f64 + 1.0).product();
    let sorted: f64 = (1..=heaps.len()).map(|count| 1.0 + largest / count as f64).product();
    // A move copies and sorts the heaps, and a state costs as much as a few moves.
    let moves = STEPS / in_order.min(sorted) / heaps.len().max(1) as f64 - 10.0;
    moves >= 0.0 && game.moves(state).into_iter().nth(moves as usize).is_none()
}
