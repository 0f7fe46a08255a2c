//! Two games under one type, so that a sum can mix them.

use either::Either;

use crate::engine::Engine;
use crate::limits::Result;
use crate::rules::{Game, Impartial, Outcome, Step, Verdict};
use crate::solver::{Listing, Method, Solver, Solvers};

/// A game whose every position belongs to one of two impartial games. Nest it for more.
///
/// ```
/// # use optiplay_core::{Game, Impartial, Outcome, Step};
/// # struct TakeUpTo(u64);
/// # impl Game for TakeUpTo {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(self.0) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// # impl Impartial for TakeUpTo {}
/// use optiplay_core::{Either::{Left, Right}, OneOf, Parts, Sum, solve};
///
/// let game = Sum::new(OneOf::new(TakeUpTo(2), TakeUpTo(3)));
/// let answer = solve(&game, &Parts::from([Left(7), Right(7)]))?;
/// assert_eq!(answer.verdict().grundy(), Some(1 ^ 3));
/// # Ok::<(), optiplay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct OneOf<A, B> {
    left: A,
    right: B,
}

impl<A: Impartial, B: Impartial> OneOf<A, B> {
    /// States `Left(_)` are played as `left`, and `Right(_)` as `right`.
    pub const fn new(left: A, right: B) -> Self {
        Self { left, right }
    }
}

impl<A: Impartial, B: Impartial> Game for OneOf<A, B> {
    type State = Either<A::State, B::State>;
    type Move = Either<A::Move, B::Move>;
    type Value = Outcome;

    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        state
            .as_ref()
            .map_either(|a| self.left.moves(a), |b| self.right.moves(b))
            .factor_into_iter()
    }

    fn play(&self, state: &Self::State, mv: &Self::Move) -> Step<Self> {
        match (state, mv) {
            (Either::Left(state), Either::Left(mv)) => self.left.play(state, mv).map(Either::Left),
            (Either::Right(state), Either::Right(mv)) => {
                self.right.play(state, mv).map(Either::Right)
            }
            _ => panic!("{mv:?} is a move of the other game"),
        }
    }

    fn terminal(&self, state: &Self::State) -> Option<Outcome> {
        state.as_ref().either(|a| self.left.terminal(a), |b| self.right.terminal(b))
    }

    fn canonical(&self, state: Self::State) -> Self::State {
        state.map_either(|a| self.left.canonical(a), |b| self.right.canonical(b))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let may_cycle = self.left.solvers().may_cycle || self.right.solvers().may_cycle;
        let solvers = Solvers { may_cycle, ..Solvers::new(self) };
        solvers.impartial().with(Listing::new(Method::Grundy, |options| Both {
            left: Engine::for_grundy_values(&self.left, options),
            right: Engine::for_grundy_values(&self.right, options),
        }))
    }

    fn failure(&self) -> Option<String> {
        self.left.failure().or_else(|| self.right.failure())
    }

    fn show(&self, state: &Self::State) -> String {
        state.as_ref().either(
            |a| format!("A({})", self.left.show(a)),
            |b| format!("B({})", self.right.show(b)),
        )
    }

    fn table_key(&self, state: &Self::State) -> String {
        state.as_ref().either(
            |a| format!("A({})", self.left.table_key(a)),
            |b| format!("B({})", self.right.table_key(b)),
        )
    }

    fn show_move(&self, state: &Self::State, mv: &Self::Move) -> String {
        match (state, mv) {
            (Either::Left(state), Either::Left(mv)) => self.left.show_move(state, mv),
            (Either::Right(state), Either::Right(mv)) => self.right.show_move(state, mv),
            _ => format!("{mv:?}"),
        }
    }
}

impl<A: Impartial, B: Impartial> Impartial for OneOf<A, B> {
    fn parts(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State> {
        state
            .as_ref()
            .map_either(|a| self.left.parts(a), |b| self.right.parts(b))
            .factor_into_iter()
    }

    fn part_size(&self, part: &Self::State) -> usize {
        part.as_ref().either(|a| self.left.part_size(a), |b| self.right.part_size(b))
    }

    fn known_grundy(&self, part: &Self::State) -> Option<u64> {
        part.as_ref().either(|a| self.left.known_grundy(a), |b| self.right.known_grundy(b))
    }

    fn move_to_grundy(&self, state: &Self::State, grundy: u64) -> Option<Self::Move> {
        match state {
            Either::Left(a) => self.left.move_to_grundy(a, grundy).map(Either::Left),
            Either::Right(b) => self.right.move_to_grundy(b, grundy).map(Either::Right),
        }
    }
}

/// Each game is valued by its own best solver.
struct Both<'g, A: Game, B: Game> {
    left: Engine<'g, A>,
    right: Engine<'g, B>,
}

impl<A: Impartial, B: Impartial> Solver<OneOf<A, B>> for Both<'_, A, B> {
    fn verdict(&mut self, state: &Either<A::State, B::State>) -> Result<Verdict> {
        state.as_ref().either(|a| self.left.verdict(a), |b| self.right.verdict(b))
    }
}
