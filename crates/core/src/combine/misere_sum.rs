//! Misère play of a sum, which no XOR can settle.
//!
//! The sum must be searched, but its parts are few. So each part's moves are asked of the rules
//! once, and the search plays a model: a sorted list of the parts' numbers, without finished ones.

use std::sync::{Arc, PoisonError, RwLock};

use self_cell::self_cell;
use smallvec::SmallVec;

use crate::combine::sum::{Parts, Sum};
use crate::limits::{Options, Progress, Reservation, Result};
use crate::rules::{Game, Impartial, Outcome, Step, Verdict, canonical_if, legal_moves};
use crate::solver::grundy::mex::option;
use crate::solver::proof::WhoWins;
use crate::solver::{
    AnySolver, Fit, Grundy, Listing, Method, Minimax, Role, Solver, Solvers, boxed,
};
use crate::storage::{StateMap, hash_of};

/// The numbers of some unfinished parts, rising.
type Multiset = SmallVec<[u32; 6]>;

/// For each part, the parts that its moves lead to. It grows only between searches.
type PartMoves = Arc<RwLock<Vec<Vec<u32>>>>;

struct Model {
    moves: PartMoves,
    /// What it is worth to have no move.
    end: Outcome,
}

impl Game for Model {
    type State = Multiset;
    /// A part, and what it becomes unless that is finished.
    type Move = (u32, Option<u32>);
    type Value = Outcome;

    fn moves(&self, parts: &Multiset) -> impl IntoIterator<Item = Self::Move> {
        let moves = self.moves.read().unwrap_or_else(PoisonError::into_inner);
        let unfinished = |part: u32| (!moves[part as usize].is_empty()).then_some(part);
        let mut all = SmallVec::<[_; 32]>::new();
        for part in parts.chunk_by(u32::eq).map(|equals| equals[0]) {
            all.extend(moves[part as usize].iter().map(|&next| (part, unfinished(next))));
        }
        all
    }

    fn play(&self, parts: &Multiset, &(part, next): &Self::Move) -> Step<Self> {
        let mut parts = Multiset::from_slice(parts);
        parts.remove(parts.partition_point(|&other| other < part));
        if let Some(next) = next {
            parts.insert(parts.partition_point(|&other| other < next), next);
        }
        Step::to(parts)
    }

    fn terminal(&self, parts: &Multiset) -> Option<Outcome> {
        parts.is_empty().then_some(self.end)
    }
}

impl Impartial for Model {}

type ModelSolver<'m> = AnySolver<'m, Model>;

self_cell!(
    struct Search {
        owner: Model,
        #[covariant]
        dependent: ModelSolver,
    }
);

impl Search {
    /// It is not generic, so the solvers of the model are compiled once.
    fn by(method: Method, options: &Options) -> Self {
        // The solver of Grundy values reverses the end by itself.
        let end = if method == Method::Grundy { Outcome::Loss } else { Outcome::Win };
        Self::new(Model { moves: PartMoves::default(), end }, |model| match method {
            Method::Grundy => Box::new(Grundy::for_misere(model, options)),
            Method::Proof => Box::new(WhoWins::new(model, options)),
            _ => Box::new(Minimax::new(model, options)),
        })
    }

    fn verdict(&mut self, parts: &Multiset) -> Result<Verdict> {
        self.with_dependent_mut(|_, solver| solver.verdict(parts))
    }
}

struct ByMultisets<'g, G: Game> {
    game: &'g G,
    /// A part's number is its place here.
    parts: StateMap<G::State, ()>,
    search: Search,
    options: Options,
    memory: Reservation,
}

impl<'g, G: Impartial> ByMultisets<'g, G> {
    fn new(game: &'g G, method: Method, options: &Options) -> Self {
        Self {
            game,
            parts: StateMap::new(options),
            search: Search::by(method, options),
            options: options.clone(),
            memory: options.reservation(),
        }
    }

    fn number(&mut self, part: G::State) -> Result<u32> {
        let part = canonical_if(self.game, self.options.symmetry(), part);
        self.parts.find_or_add(hash_of(&part), part, ())
    }

    /// Adds these parts, and all that they lead to, to the model.
    fn learn(&mut self, parts: &[G::State], moves: &mut Vec<Vec<u32>>) -> Result<Multiset> {
        let game = self.game;
        let mut numbers =
            parts.iter().map(|part| self.number(part.clone())).collect::<Result<Multiset>>()?;
        while let Some((part, ())) = self.parts.entries().get(moves.len()).cloned() {
            let mut reached = Vec::new();
            for mv in legal_moves(game, &part) {
                let next = self.number(option(game, &part, &mv)?)?;
                self.memory.push(&mut reached, next)?;
            }
            reached.sort_unstable();
            reached.dedup();
            self.memory.push(moves, reached)?;
            self.options.checkpoint(Progress::new(moves.len() as u64, "parts"))?;
        }
        numbers.retain(|part| !moves[*part as usize].is_empty());
        numbers.sort_unstable();
        Ok(numbers)
    }
}

impl<G: Impartial<State: Ord>> Solver<Sum<G>> for ByMultisets<'_, G> {
    fn verdict(&mut self, parts: &Parts<G::State>) -> Result<Verdict> {
        let shared = Arc::clone(&self.search.borrow_owner().moves);
        let mut moves = shared.write().unwrap_or_else(PoisonError::into_inner);
        let known = moves.len();
        let numbers = self.learn(parts, &mut moves).inspect_err(|_| {
            // A later question must not inherit what this one could not finish.
            moves.truncate(known);
            self.parts.truncate(known);
        })?;
        drop(moves);
        self.search.verdict(&numbers)
    }
}

impl<G: Impartial<State: Ord>> Solvers<'_, Sum<G>> {
    pub(super) fn with_misere_by_multisets(mut self) -> Self {
        let game = self.game.game();
        let solver = move |method| move |options: &Options| ByMultisets::new(game, method, options);
        self.misere_grundy = Some(boxed(solver(Method::Grundy)));
        self.for_misere = Some(Box::new(move || {
            let mut who_wins = Listing::new(Method::Proof, solver(Method::Proof));
            who_wins.candidate.role = Role::ForOutcomes;
            let fit = |parts: &Parts<G::State>| if parts.len() > 1 { Fit::Good } else { Fit::No };
            let mut minimax = Listing::new(Method::Minimax, solver(Method::Minimax)).when(fit);
            minimax.candidate.not_for_outcomes = true;
            vec![who_wins, minimax]
        }));
        self
    }
}
