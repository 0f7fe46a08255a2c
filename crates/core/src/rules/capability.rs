//! What a game can say beyond its rules, to be solved faster.
//!
//! Each trait's laws are tested by [`check`](crate::check) once the game lists the solver that
//! needs it in [`Game::solvers`].

use std::ops::Range;

use crate::limits::{Options, Result};
use crate::rules::{BreakRule, Fraction, Game, Outcome, Verdict};

/// States can be numbered. The numbers may have gaps, though [`Reversible`] pays for them.
///
/// Law: `state(index(s)) == s`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not number its states",
    note = "implement `Indexed`, or use `Minimax` or `Retrograde`, which need only the rules"
)]
pub trait Indexed: Game {
    /// The number of a state.
    fn index(&self, state: &Self::State) -> u64;

    /// The state with that number.
    fn state(&self, index: u64) -> Self::State;
}

/// Moves can be taken back, so retrograde analysis needs no stored edges.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot take moves back",
    note = "implement `Reversible`, or use `Retrograde`, which stores the edges instead"
)]
pub trait Reversible: Indexed<Value = Outcome> {
    /// Promises that every move lowers the index and passes the turn, and that no game is
    /// drawn. One bit a state is then enough, and only lost states cost time.
    ///
    /// [`state`](Indexed::state) is then called for every number below the limit. For a gap in
    /// the numbering it may return any state, but must not panic.
    const DESCENDS: bool = false;

    /// Promises that [`predecessors`](Self::predecessors) leaves out no state, whatever the limit,
    /// not even the mirror image of one that play reaches. A result found with symmetry then
    /// needs no second pass to verify it.
    const ALL_PREDECESSORS: bool = false;

    /// A number above the index of every state reachable from `start`, itself included.
    fn index_limit(&self, start: &Self::State) -> u64;

    /// The states with a move to `state`. Those with an index of `limit` or more may be left out.
    fn predecessors(
        &self,
        state: &Self::State,
        limit: u64,
    ) -> impl IntoIterator<Item = Self::State>;
}

/// States fall into tiers, and play only goes down.
///
/// Law: every move leads to a lower tier, and symmetric states share a tier.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not sort its states into tiers",
    note = "implement `Tiered`, or use `Minimax`, which needs only the rules"
)]
pub trait Tiered: Game {
    /// The tier of a state, such as the count of piles or empty squares left.
    fn tier(&self, state: &Self::State) -> usize;
}

/// States fall into tiers, and play may go round within one, but never goes up.
///
/// Law: no move leads to a higher tier, and symmetric states share a tier.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not sort its states into tiers with cycles",
    note = "implement `CyclicTiers`, or `Tiered` if every move leads to a lower tier"
)]
pub trait CyclicTiers: Indexed<Value = Outcome> {
    /// The tier of a state, such as the count of pieces left.
    fn tier(&self, state: &Self::State) -> u32;

    /// A part of its tier that no move leaves, except for a lower tier. Pockets are solved side by
    /// side, and one that fits in memory in a single pass. A poor choice costs only time.
    fn pocket(&self, _state: &Self::State) -> u32 {
        0
    }
}

/// Each tier is an array, so a sweep can fill one from those just below it.
///
/// The sweep is vectorised when [`Game::moves`] returns an array, [`Game::terminal`] ends the
/// game, and the methods are `#[inline]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not lay its tiers out as arrays",
    note = "implement `Sweepable`, or use `Minimax`, which needs only the rules"
)]
pub trait Sweepable: Tiered {
    /// The most tiers that one move goes down.
    const REACH: usize = 1;

    /// Where a state lies in its tier.
    fn place(&self, state: &Self::State) -> usize;

    /// The state at a place. Law: it has that tier and that place.
    fn state_at(&self, tier: usize, place: usize) -> Self::State;

    /// The places of `tier` that matter when play begins at `start`.
    ///
    /// Law: these spans hold `start`, and every move from within them stays within them.
    fn span(&self, start: &Self::State, tier: usize) -> Range<usize>;

    /// A limit on the points of one move. It spares the sweep a test of each gain for overflow,
    /// which is a third of its time.
    ///
    /// Law: no move gains more, or loses more.
    fn largest_gain(&self) -> Option<u64> {
        None
    }

    /// A move's gain, read from an array of `i16`, of which a vector holds four times as many. It is
    /// asked only if [`largest_gain`](Self::largest_gain) fits an `i16`.
    ///
    /// Law: it is the gain that [`Game::play`] gives.
    fn small_gain(&self, _state: &Self::State, _mv: &Self::Move) -> Option<i16> {
        None
    }
}

/// The game has a method of its own, for positions too large for any generic solver.
///
/// Law: it agrees with plain minimax.
#[diagnostic::on_unimplemented(message = "`{Self}` has no shortcut", note = "implement `Shortcut`")]
pub trait Shortcut: Game {
    /// The verdict on a state.
    ///
    /// # Errors
    /// Long work should pass on the errors of [`Options::checkpoint`] and [`Options::reserve`].
    fn shortcut(&self, state: &Self::State, options: &Options) -> Result<Verdict>;

    /// About how many steps one call takes. Each ply of a best line costs a call or more, so
    /// this decides where the line is cut.
    fn cost(&self, _state: &Self::State) -> u64 {
        1
    }

    /// Promises that a call takes no time to speak of, so that a table can make one for each cell.
    const IS_FORMULA: bool = false;

    /// A best move, for a state with too many to try in turn.
    fn best_move(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }
}

/// At some states nobody chooses: the move is drawn at random.
///
/// A roll of a die is such a state with six moves. Its values are seen by the player who rolls, so
/// a move that lets them go on is [`again`](crate::Step::again), as is their choice to roll.
/// The game must list [`chance`](crate::Solvers::chance), which has an example. Without that, a
/// player would choose what they roll.
///
/// Law: no weight is negative, and some move of each chance node has more than 0.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no chance nodes",
    note = "implement `Chance`"
)]
pub trait Chance: Game {
    /// Whether this state is a chance node, at which the move is drawn by lot.
    fn is_lot(&self, state: &Self::State) -> bool;

    /// How likely a move of a chance node is, in proportion to the others there. A move of weight 0
    /// is never made.
    fn weight(&self, _state: &Self::State, _mv: &Self::Move) -> u64 {
        1
    }

    /// In place of [`weight`](Chance::weight), one that is a fraction or too large for that.
    fn fractional_weight(&self, _state: &Self::State, _mv: &Self::Move) -> Option<Fraction> {
        None
    }

    /// In a game of points, what a move gains on top of its step's whole points.
    fn fractional_gain(&self, _state: &Self::State, _mv: &Self::Move) -> Option<Fraction> {
        None
    }

    /// In a game of points, what a finished game is worth on top of its whole final score.
    fn fractional_score(&self, _state: &Self::State) -> Option<Fraction> {
        None
    }

    /// Whether a chance node is only the second half of a move, as a die in the air is. A census
    /// neither counts nor saves those.
    ///
    /// Law: at most 64 of them follow one another.
    fn is_mid_move(&self, _state: &Self::State) -> bool {
        false
    }
}

/// Both players have the same moves, and whoever cannot move loses.
///
/// Law: there are no extra turns, and every end is a loss for the player to move.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared impartial",
    note = "if both players have the same moves and the last move wins, add `impl Impartial for {Self} {{}}`"
)]
pub trait Impartial: Game<Value = Outcome> {
    /// The independent parts of a state: a move in one changes no other.
    ///
    /// Law: their Grundy values XOR to the state's.
    fn parts(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State> {
        [state.clone()]
    }

    /// How much play is left in a part: by default, its number of moves.
    /// [`grundy_search`](crate::Solvers::grundy_search) tries small parts first, so this changes
    /// only its speed.
    fn part_size(&self, part: &Self::State) -> usize {
        self.moves(part).into_iter().count()
    }

    /// The Grundy value of a part, where a formula gives it.
    fn known_grundy(&self, _part: &Self::State) -> Option<u64> {
        None
    }

    /// A move to a state of the given Grundy value, where a formula gives one.
    fn move_to_grundy(&self, _state: &Self::State, _grundy: u64) -> Option<Self::Move> {
        None
    }
}

/// One heap, from which a move takes an amount out of a fixed set.
///
/// Law: [`Game::moves`] gives the set's members up to the heap in rising order, and a move
/// subtracts itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared a subtraction game",
    note = "implement `Subtractive` for a game whose states and moves are `u64`"
)]
pub trait Subtractive: Impartial<State = u64, Move = u64> {
    /// The largest member, if the set is finite. Only then can a period be proved.
    fn largest_take(&self) -> Option<u64> {
        None
    }
}

/// Heaps, from one of which a move takes counters and may break what is left in two.
///
/// Law: the moves are those that [`rule`](TakeAndBreak::rule) describes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared a take-and-break game",
    note = "implement `TakeAndBreak`, or use `Grundy`, which needs only `Impartial`"
)]
pub trait TakeAndBreak: Impartial {
    /// What may be done to a heap.
    fn rule(&self) -> &BreakRule;

    /// The sizes of a state's heaps.
    fn heaps(&self, state: &Self::State) -> impl IntoIterator<Item = u64>;

    /// The move that replaces the heap at place `at` by `left`, one of its
    /// [`options`](crate::BreakRule::options).
    fn move_leaving(&self, state: &Self::State, at: usize, left: [u64; 2]) -> Self::Move;
}
