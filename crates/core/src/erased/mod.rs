//! One type for every game and its engine, for code that should be compiled once. It serves
//! optiplay's own crates, and is no part of the stable API.
//!
//! In an [`AnyGame`], positions are numbers and moves are text. The checker, the teaching views
//! and the verbs are all written against it. The solvers behind it still run on the game's own
//! types, at full speed.
//!
//! ```
#![doc = crate::coins!()]
//! use optiplay_core::erased::{BareRules, erase_at};
//! use optiplay_core::{Detail, Engine, Options};
//!
//! let (mut game, start) = erase_at(Engine::new(&Coins, &Options::new()), BareRules, 5);
//! assert_eq!(game.analyse(start, Detail::Line)?.line, ["2", "1", "2"]);
//! # Ok::<(), optiplay_core::Error>(())
//! ```
#![allow(missing_debug_implementations)]

mod endless_wins;
mod everything;
mod notation;
mod objects;
mod owned;
mod records;
mod typed;

use std::any::Any;

use crate::census::Census;
use crate::engine::analysis::Detail;
use crate::limits::{Options, Result};
use crate::notation::{Input, InputError, Picture, PictureCell};
use crate::rules::{Fraction, Objective, Outcome, Player, Seat, Verdict};
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::LosingHeaps;
use crate::solver::{Method, Role};
use crate::view::{Moves, Rules, Text};

pub use notation::{AnyNotation, BareRules, ByNotation};
pub use objects::{MoveObject, Object, Objects};
pub use owned::OwnedGame;
pub use records::{AnyAnalysis, AnyLayout, AnyMove, CensusPlan, Place};
pub use typed::{erase, erase_at};

pub use crate::engine::choice::Allowed;
pub use crate::notation::picture::Figure;
pub use crate::view::{AnyStep, Position};

/// Any game, with an engine that keeps what it has solved. Most methods are those of
/// [`Engine`](crate::Engine) and [`Notation`](crate::Notation), asked about positions.
///
/// Each position that it returns stays in memory, charged to the budget, until the `scope` in
/// which it was first met ends. A method panics or answers for another position if it is given one
/// of another game, or of a scope that has ended.
///
/// # Errors
/// Every method that returns a `Result` can fail as an engine does: at a limit, or because the
/// rules have [failed](crate::Game::failure).
pub trait AnyGame: Send {
    fn rules(&self) -> &dyn Rules;
    fn rules_mut(&mut self) -> &mut dyn Rules;
    fn options(&self) -> &Options;

    // The engine.

    /// Says which solvers may answer from now on, and returns which could until now. What the
    /// others have solved is kept.
    fn allow(&mut self, allowed: Allowed) -> Result<Allowed>;
    fn verdict(&mut self, at: Position) -> Result<Verdict>;
    fn outcome(&mut self, at: Position) -> Result<Outcome>;
    fn misere_grundy(&mut self, at: Position) -> Result<Option<u64>>;
    /// See [`Solver::appraise`](crate::solver::Solver::appraise).
    fn appraise(&mut self, at: Position, is_brief: bool) -> Result<Option<Object>>;
    /// Hands `take` the verdict on each state that `objects` stand for. Only the last of them
    /// becomes a position.
    fn verdicts_of(
        &mut self,
        objects: &dyn Any,
        take: &mut dyn FnMut(Verdict) -> Result<()>,
    ) -> Result<Option<Position>>;
    /// Who wins, if it takes only a look-up.
    fn known_outcome(&self, at: Position) -> Option<Outcome>;
    fn analyse(&mut self, at: Position, detail: Detail) -> Result<AnyAnalysis>;
    /// The value of each move, and beside each where it leads.
    fn study(&mut self, at: Position) -> Result<(AnyAnalysis, Vec<AnyStep>)>;
    /// Announces positions that will be analysed next, so that they share passes and threads.
    /// Returns the analyses that are found on the way, with `None` for each other position.
    fn announce(&mut self, positions: &[Position], detail: Detail) -> Vec<Option<AnyAnalysis>>;
    fn census(&self, starts: &[Position], plan: CensusPlan<'_>) -> Result<Census<'_>>;
    /// The [key](crate::Keys::key) under which a census files a position, or with `symmetry` its
    /// canonical one. See [`Keys::preferring`](crate::Keys::preferring) for `scheme`.
    fn census_key(&self, at: Position, symmetry: bool, scheme: &str) -> Result<Vec<u8>>;
    /// Whether it can take a census at a [`Workplace`](crate::Workplace).
    fn has_tiers(&self) -> bool;
    fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>>;
    fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>>;
    fn grundy_histograms(&self, bounds: &[u64]) -> Result<Option<Vec<Vec<u128>>>>;
    /// Whether the Grundy value of several heaps is the XOR of theirs, and the engine may find it.
    fn adds_heaps(&self) -> bool;
    fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>>;
    /// Who wins endless play, if anyone does. The player to move at this position is the first.
    fn endless_winner(&self, at: Position) -> Option<Seat>;
    fn model_note(&self) -> Option<&'static str>;

    // The notation. An inner error is the fault of the input.

    fn start(&mut self, input: &dyn Input) -> Result<Result<Position, InputError>>;
    fn read_position(&mut self, text: &str) -> Result<Option<Result<Position, InputError>>>;
    /// Plays the move that is written `text`, if it is legal.
    fn play(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>>;
    /// The position to ask about, when moves have led to this one.
    fn as_start(&mut self, at: Position) -> Result<Position>;
    fn moves_run_together(&self) -> bool;
    fn player(&self, at: Position) -> Option<Player>;
    fn seat(&self, at: Position) -> Seat;
    fn draw(&self, at: Position) -> Result<String>;
    fn picture(&self, at: Position) -> Result<Option<Picture>>;
    /// The cells of the move of this name, if the game names any.
    fn own_touches(&self, at: Position, name: &str) -> Option<Vec<PictureCell>>;
    fn layout(&self) -> AnyLayout;
    fn place(&self, at: Position) -> Place;
    /// The position with these heaps, with these two ends of an interval, or with this number,
    /// whichever the game's layout has.
    fn at(&mut self, coordinates: &[u64]) -> Result<Position>;

    // States and moves as the caller's own values: see `Objects`.

    fn positions_of(&mut self, objects: &dyn Any) -> Result<Vec<Position>>;
    fn object(&self, at: Position) -> Result<Option<Object>>;
    fn move_objects(&self, at: Position) -> Result<Vec<MoveObject>>;

    // For the checker, which tests each solver on its own.

    /// On how many positions the game's laws have had a spot check.
    fn spot_checked(&mut self) -> &mut usize;
    fn has_compact_census(&self) -> bool;
    /// The solvers in the engine's list.
    fn listings(&self) -> Vec<(Method, Role)>;
    /// Builds the solver at that place in the list, apart from the engine's own, and tells it of
    /// the questions to come. Returns its number.
    fn build_solver(&mut self, listing: usize, options: &Options, coming: &[Position]) -> usize;
    /// The verdict of the solver with this number, unless it cannot be asked about the position.
    fn ask_solver(&mut self, solver: usize, at: Position) -> Result<Option<Verdict>>;
    /// Drops the solvers from this number on.
    fn drop_solvers(&mut self, first: usize);
}

/// What the rules say, once it is sure that they have not failed.
impl dyn AnyGame + '_ {
    /// Runs `work`, and then forgets the positions that it was the first to meet. What has been
    /// solved is kept.
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.rules().count();
        let result = work(self);
        self.rules_mut().truncate(count);
        result
    }

    /// The verdict on a single heap, of which no position is kept.
    pub fn verdict_on_heap(&mut self, heap: u64) -> Result<Verdict> {
        self.scope(|game| game.at(&[heap]).and_then(|at| game.verdict(at)))
    }

    /// The same as [`endless_winner`](AnyGame::endless_winner), but that a lone player who wants
    /// to reach an end loses endless play, as if to a second.
    pub(crate) fn winner_of_endless_play(&self, at: Position) -> Option<Seat> {
        match self.rules().objective() {
            Objective::Versus => self.endless_winner(at),
            Objective::Solitaire if self.rules().is_scored() => None,
            Objective::Solitaire | Objective::Minimize => Some(Seat::Second),
        }
    }

    fn confirmed<T>(&self, result: Result<T>) -> Result<T> {
        self.rules().confirm().and(result)
    }

    /// See [`Game::show`](crate::Game::show).
    pub fn show(&self, at: Position) -> Result<String> {
        self.confirmed(Ok(self.rules().show(at)))
    }

    /// See [`Game::terminal`](crate::Game::terminal).
    pub fn terminal(&self, at: Position) -> Result<Option<Verdict>> {
        self.confirmed(Ok(self.rules().terminal(at)))
    }

    /// The names of the first `most` legal moves.
    pub fn move_names(&self, at: Position, most: usize) -> Result<Vec<String>> {
        self.confirmed(self.rules().move_names(at, Moves::Legal, most, Text::Shown))
    }

    /// Where the first `most` legal moves lead. Solves nothing.
    pub fn steps(&mut self, at: Position, most: usize) -> Result<Vec<AnyStep>> {
        let steps = self.rules_mut().steps(at, Moves::Legal, most);
        self.confirmed(steps)
    }

    /// The weight of each move, if the move at this position is drawn at random.
    pub fn weights(&self, at: Position) -> Result<Option<Vec<Fraction>>> {
        self.confirmed(Ok(self.rules().weights(at)))
    }

    /// The independent parts of a position; none unless the game is impartial.
    pub fn parts(&mut self, at: Position) -> Result<Vec<Position>> {
        let parts = self.rules_mut().parts(at);
        self.confirmed(parts)
    }

    /// The cells that a person clicks to make the move of this name, which takes this step. See
    /// [`Notation::touches`](crate::Notation::touches).
    pub fn touches(&self, at: Position, name: &str, step: AnyStep) -> Result<Vec<PictureCell>> {
        if let Some(cells) = self.own_touches(at, name) {
            return self.confirmed(Ok(cells));
        }
        let pictures = self.picture(at)?.zip(self.picture(step.to)?);
        Ok(pictures.map_or_else(Vec::new, |(before, after)| before.changes(&after, step.again)))
    }
}
