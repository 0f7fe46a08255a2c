//! One type for every game and its engine, for code that should be compiled once. It serves
//! optiplay's own crates, and is no part of the stable API.
//!
//! In an [`AnyGame`], positions are numbers and moves are text. The checker, the teaching views
//! and the verbs of the command line are all written against it. The solvers behind it still run
//! on the game's own types, at full speed.
//!
//! ```
//! # use optiplay_core::{Game, Outcome, Step};
//! # struct Coins;
//! # impl Game for Coins {
//! #     type State = u64; type Move = u64; type Value = Outcome;
//! #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
//! #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
//! # }
//! use optiplay_core::erased::AnyGame;
//! use optiplay_core::{Detail, Engine, Options};
//!
//! let engine = Engine::new(&Coins, &Options::new());
//! let (mut game, start) = AnyGame::from_rules(engine, 5);
//! game.describe("coins", "Take one or two.");
//! assert_eq!(game.analyse(start, Detail::Line)?.line, ["2", "1", "2"]);
//! # Ok::<(), optiplay_core::Error>(())
//! ```

mod endless_wins;
mod everything;
mod notation;
pub(crate) mod records;
pub(crate) mod typed;

use std::cell::RefCell;
use std::fmt;

use either::Either;

use crate::census::Census;
use crate::combine::endless_wins::Seat;
use crate::engine::Engine;
use crate::engine::analysis::Detail;
use crate::erased::typed::{DynEngine, TypedEngine};
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::notation::Notation;
use crate::notation::input::{Input, InputError};
use crate::notation::picture::{Picture, PictureCell};
use crate::rules::game::Game;
use crate::rules::player::Player;
use crate::rules::value::Outcome;
use crate::rules::verdict::Verdict;
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::LosingHeaps;
use crate::solver::method::Method;
use crate::storage::workplace::Workplace;
use crate::view::{Moves, Text};

pub use notation::Dialect;
pub use records::{AnyAnalysis, AnyLayout, AnyMove, Place};

pub use crate::notation::picture::Figure;
pub use crate::view::{AnyStep, Position};

/// Any game, with an engine that keeps what it has solved.
///
/// Each position that it returns stays in memory, charged to the budget, until the
/// [`scope`](AnyGame::scope) in which it was first met ends. A method panics or answers for
/// another position if it is given one of another game, or of a scope that has ended.
///
/// # Errors
/// Every method that returns a `Result` can fail as an [`Engine`] does: at a limit, or because
/// the rules have [failed](Game::failure).
pub struct AnyGame<'g> {
    pub(crate) engine: Box<dyn DynEngine<'g> + 'g>,
    name: String,
    title: Option<String>,
    endless_winner: Option<Seat>,
    rules: String,
}

impl<'g> AnyGame<'g> {
    /// Erases the type of an engine's game.
    pub fn new<G: Notation>(engine: Engine<'g, G>) -> Self {
        let game = engine.game();
        Self::unnamed(Box::new(typed_with_notation(engine))).named_after(game)
    }

    /// The same, and the position of `start`.
    pub fn with_start<G: Notation>(engine: Engine<'g, G>, start: G::State) -> (Self, Position) {
        let typed = engine.game();
        let (game, start) = Self::starting(typed_with_notation(engine), start);
        (game.named_after(typed), start)
    }

    /// [`with_start`](AnyGame::with_start) for a game that has no [`Notation`], and so no name
    /// until it is [described](AnyGame::describe).
    pub fn from_rules<G: Game>(engine: Engine<'g, G>, start: G::State) -> (Self, Position) {
        Self::starting(TypedEngine::new(Either::Left(Box::new(engine))), start)
    }

    /// Erases the type of an engine that is only lent, and so keeps what is solved afterwards.
    /// Returns the positions of `states` too. The game has no name until it is
    /// [described](AnyGame::describe).
    pub fn lent<G: Game>(
        engine: &'g mut Engine<'_, G>,
        dialect: &'g dyn Dialect<G::State>,
        states: &[G::State],
    ) -> Result<(Self, Vec<Position>)> {
        let notation = (engine.game(), dialect);
        let mut engine = TypedEngine::new(Either::Right(engine)).with_notation(notation);
        let positions = states.iter().map(|state| engine.rules.position(state.clone()));
        let positions = positions.collect::<Result<_>>()?;
        Ok((Self::unnamed(Box::new(engine)), positions))
    }

    fn starting<G: Game>(mut engine: TypedEngine<'g, 'g, G>, start: G::State) -> (Self, Position) {
        let start = engine.rules.start_at(start);
        (Self::unnamed(Box::new(engine)), start)
    }

    fn unnamed(engine: Box<dyn DynEngine<'g> + 'g>) -> Self {
        Self {
            engine,
            name: String::new(),
            title: None,
            endless_winner: None,
            rules: String::new(),
        }
    }

    fn named_after<G: Notation>(self, game: &G) -> Self {
        let (name, title, rules) = (G::ABOUT.name().into(), game.title(), game.rules_in_words());
        Self { name, title, rules, ..self }
    }

    /// Sets the name and the rules in words.
    pub fn describe(&mut self, name: impl Into<String>, rules: impl Into<String>) {
        (self.name, self.rules) = (name.into(), rules.into());
    }

    /// What the game is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// See [`Notation::title`].
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Sets the title.
    pub fn entitle(&mut self, title: Option<String>) {
        self.title = title;
    }

    /// The rules in words.
    pub fn rules_in_words(&self) -> &str {
        &self.rules
    }

    /// The seat that [endless play is a win for](AnyGame::with_endless_winner), if any.
    pub fn endless_winner(&self) -> Option<Seat> {
        self.endless_winner
    }

    /// Whether the game is played for points.
    pub fn is_scored(&self) -> bool {
        self.engine.rules().is_scored()
    }

    /// Whether it is a game of [chance](crate::Chance).
    pub fn has_chance(&self) -> bool {
        self.engine.rules().has_chance()
    }

    /// The weight of each move, if the move at this position is drawn at random.
    pub fn weights(&self, at: Position) -> Result<Option<Vec<u64>>> {
        self.confirmed(Ok(self.engine.rules().weights(at)))
    }

    /// Whether the game says what is [still to be shared out](Game::pot) at a position.
    pub fn has_pot(&self, at: Position) -> bool {
        self.engine.rules().pot(at).is_some()
    }

    /// The limits under which it works.
    pub fn options(&self) -> &Options {
        self.engine.options()
    }

    /// Runs `work`, and then forgets the positions that it was the first to meet. What has been
    /// solved is kept.
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.engine.rules().count();
        let result = work(self);
        self.engine.rules_mut().truncate(count);
        result
    }

    fn confirmed<T>(&self, result: Result<T>) -> Result<T> {
        self.engine.rules().confirm().and(result)
    }

    /// For work that meets one new position: old tables must not crowd it out.
    fn making_room<T>(
        &mut self,
        work: &mut dyn FnMut(&mut dyn DynEngine<'g>) -> Result<T>,
    ) -> Result<T> {
        let mut result = work(self.engine.as_mut());
        if matches!(result, Err(Error::Memory { .. })) {
            self.engine.forget();
            result = work(self.engine.as_mut());
        }
        self.confirmed(result)
    }

    /// See [`Game::show`].
    pub fn show(&self, at: Position) -> Result<String> {
        self.confirmed(Ok(self.engine.rules().show(at)))
    }

    /// The names of the first `most` legal moves.
    pub fn move_names(&self, at: Position, most: usize) -> Result<Vec<String>> {
        self.confirmed(self.engine.rules().move_names(at, Moves::Legal, most, Text::Shown))
    }

    /// Where the first `most` legal moves lead. Solves nothing.
    pub fn steps(&mut self, at: Position, most: usize) -> Result<Vec<AnyStep>> {
        let steps = self.engine.rules_mut().steps(at, Moves::Legal, most);
        self.confirmed(steps)
    }

    /// The independent parts of a position; none unless the game is impartial.
    pub fn parts(&mut self, at: Position) -> Result<Vec<Position>> {
        let parts = self.engine.rules_mut().parts(at);
        self.confirmed(parts)
    }

    /// See [`Engine::with_method`].
    pub fn hold_to(&mut self, method: Method) -> Result<()> {
        self.engine.hold_to(method)
    }

    /// Prefers solvers that remember every state, for questions about a whole range of them.
    pub fn prefer_ranges(&mut self) {
        self.engine.prefer_ranges();
    }

    /// See [`Engine::model_note`].
    pub fn model_note(&self) -> Option<&'static str> {
        self.engine.model_note()
    }

    /// See [`Engine::verdict`].
    pub fn verdict(&mut self, at: Position) -> Result<Verdict> {
        self.engine.verdict(at)
    }

    /// The [outcome](Engine::outcome) of each position, and the solver that found it. They share
    /// passes and threads as in [`Engine::analyse_batch`].
    pub fn outcomes(&mut self, positions: &[Position]) -> Vec<Result<(Outcome, Method)>> {
        self.engine.outcomes(positions)
    }

    /// See [`Engine::analyse`].
    pub fn analyse(&mut self, at: Position, detail: Detail) -> Result<AnyAnalysis> {
        let analysis = self.engine.analyse(at, detail, None);
        self.confirmed(analysis)
    }

    /// The value of each move, and beside each where it leads.
    pub fn study(&mut self, at: Position) -> Result<(AnyAnalysis, Vec<AnyStep>)> {
        let mut steps = Vec::new();
        let analysis = self.engine.analyse(at, Detail::Moves, Some(&mut steps));
        Ok((self.confirmed(analysis)?, steps))
    }

    /// Announces positions that [`analyse`](AnyGame::analyse) will be asked about next, so that
    /// they share passes and threads as in [`Engine::analyse_batch`]. Returns the analyses that
    /// are found on the way, with `None` for each position that is still to be asked about.
    pub fn announce(&mut self, positions: &[Position], detail: Detail) -> Vec<Option<AnyAnalysis>> {
        let found = self.engine.announce(positions, detail);
        found.into_iter().map(|found| self.confirmed(Ok(found)).ok().flatten()).collect()
    }

    /// See [`Engine::census_from`].
    pub fn census_from(&self, starts: &[Position]) -> Result<Census<'g>> {
        self.engine.census(starts, None, None)
    }

    /// See [`Engine::walk_census`]. `visit` gets a function that shows the position.
    pub fn walk_census(
        &self,
        starts: &[Position],
        visit: impl FnMut(&dyn Fn() -> String, Verdict),
    ) -> Result<Census<'g>> {
        let visit = RefCell::new(visit);
        self.engine.census(starts, None, Some(&|show, verdict| visit.borrow_mut()(show, verdict)))
    }

    /// The [key](crate::Keys::key) under which a census files a position, or with `symmetry` its
    /// canonical one. See [`Keys::preferring`](crate::Keys::preferring) for `scheme`.
    pub fn census_key(&self, at: Position, symmetry: bool, scheme: &str) -> Result<Vec<u8>> {
        self.confirmed(Ok(self.engine.census_key(at, symmetry, scheme)))
    }

    /// Whether it can take a census at a [`Workplace`].
    pub fn has_tiers(&self) -> bool {
        self.engine.has_tiers()
    }

    /// See [`Engine::with_workplace`].
    pub fn work_at(&mut self, workplace: Workplace) {
        self.engine.work_at(workplace);
    }

    /// See [`Engine::losing_heaps`].
    pub fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>> {
        self.engine.losing_heaps(to)
    }

    /// See [`Engine::count_losing_heaps`].
    pub fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>> {
        self.engine.count_losing_heaps(to)
    }

    /// See [`Engine::period`].
    pub fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>> {
        self.engine.period(to)
    }

    /// See [`Notation::start`]. The inner error is the input's fault.
    pub fn start(&mut self, input: &dyn Input) -> Result<Result<Position, InputError>> {
        self.making_room(&mut |engine| engine.start(input))
    }

    /// See [`Notation::read_position`]. The inner error is the text's fault.
    pub fn read_position(&mut self, text: &str) -> Result<Option<Result<Position, InputError>>> {
        self.making_room(&mut |engine| engine.read_position(text))
    }

    /// The position to ask about, when moves have led to this one. See [`Dialect::as_start`].
    pub fn as_start(&mut self, at: Position) -> Result<Position> {
        self.making_room(&mut |engine| engine.as_start(at))
    }

    /// Plays the move that is written `text`, if it is legal. See [`Notation::read_move`].
    pub fn play(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>> {
        self.making_room(&mut |engine| engine.play(at, text))
    }

    /// See [`Notation::moves_run_together`].
    pub fn moves_run_together(&self) -> bool {
        self.engine.moves_run_together()
    }

    /// See [`Notation::player`].
    pub fn player(&self, at: Position) -> Option<Player> {
        self.engine.player(at)
    }

    /// See [`Notation::draw`].
    pub fn draw(&self, at: Position) -> Result<String> {
        self.confirmed(Ok(self.engine.draw(at)))
    }

    /// See [`Notation::picture`].
    pub fn picture(&self, at: Position) -> Result<Option<Picture>> {
        self.confirmed(Ok(self.engine.picture(at)))
    }

    /// The cells that a person clicks to make the move of this name, which takes this step. See
    /// [`Notation::touches`].
    pub fn touches(&self, at: Position, name: &str, step: AnyStep) -> Result<Vec<PictureCell>> {
        let changes = || {
            let (before, after) = (self.engine.picture(at)?, self.engine.picture(step.to)?);
            Some(before.changes(&after, step.again))
        };
        self.confirmed(Ok(self.engine.touches(at, name).or_else(changes).unwrap_or_default()))
    }

    /// Where a position lies in the game's [`Layout`](crate::Layout).
    pub fn place(&self, at: Position) -> Place {
        self.engine.place(at)
    }

    /// How the game's positions are arranged in a table.
    pub fn layout(&self) -> AnyLayout {
        self.engine.layout()
    }

    /// The position with these heaps, with these two ends of an interval, or with this number,
    /// whichever the game's layout has.
    pub fn at(&mut self, coordinates: &[u64]) -> Result<Position> {
        self.making_room(&mut |engine| engine.at(coordinates))
    }
}

fn typed_with_notation<'g, G: Notation>(engine: Engine<'g, G>) -> TypedEngine<'g, 'g, G> {
    let game = engine.game();
    TypedEngine::new(Either::Left(Box::new(engine))).with_notation(game)
}

impl fmt::Debug for AnyGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyGame").field("name", &self.name).finish_non_exhaustive()
    }
}
