//! [`EndlessWins`] round an erased game, so that it is not compiled again for each type of game.

use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::combine::endless_wins::{EndlessWins, Seat};
use crate::engine::Engine;
use crate::erased::{AnyGame, AnyLayout, AnyStep, Dialect, Place, Position};
use crate::limits::error::{Error, Result};
use crate::notation::input::{Input, InputError};
use crate::notation::layout::Layout;
use crate::notation::picture::{Picture, PictureCell};
use crate::rules::game::Game;
use crate::rules::player::Player;
use crate::rules::step::Step;
use crate::rules::value::{Outcome, Score, Value};
use crate::rules::verdict::Verdict;
use crate::view::{Moves, Text};

impl<'g> AnyGame<'g> {
    /// Runs `work` on the same game with endless play as a win for `winner`, and on these
    /// positions in it, with the first seat to move.
    pub fn with_endless_winner<T>(
        &mut self,
        winner: Seat,
        positions: &[Position],
        work: impl FnOnce(AnyGame<'_>, Vec<Position>) -> T,
    ) -> Result<T> {
        if self.has_chance() {
            return Err(Error::Unsupported(
                "in a game of chance, endless play cannot be made a win".into(),
            ));
        }
        if self.is_scored() {
            Shared::<Score>::new(self).lend(winner, positions, work)
        } else {
            Shared::<Outcome>::new(self).lend(winner, positions, work)
        }
    }
}

/// The value that a verdict on a finished game stands for.
trait Ending: Value {
    fn of(verdict: Verdict) -> Self;
}

impl Ending for Score {
    fn of(verdict: Verdict) -> Self {
        verdict.score().unwrap_or(0)
    }
}

impl Ending for Outcome {
    fn of(verdict: Verdict) -> Self {
        verdict.outcome()
    }
}

/// An erased game as a [`Game`] again.
struct Shared<'a, 'g, V> {
    game: Mutex<&'a mut AnyGame<'g>>,
    /// The first limit or fault that the game has met.
    error: Mutex<Option<Error>>,
    /// The names of the moves of the position that was last asked for one.
    names: Mutex<Option<(Position, Vec<String>)>>,
    value: PhantomData<V>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, 'g, V: Ending> Shared<'a, 'g, V> {
    fn new(game: &'a mut AnyGame<'g>) -> Self {
        Self {
            game: Mutex::new(game),
            error: Mutex::default(),
            names: Mutex::default(),
            value: PhantomData,
        }
    }

    fn lend<T>(
        self,
        winner: Seat,
        positions: &[Position],
        work: impl FnOnce(AnyGame<'_>, Vec<Position>) -> T,
    ) -> Result<T> {
        let (options, name, title, rules) = {
            let game = locked(&self.game);
            (game.options().clone(), game.name.clone(), game.title.clone(), game.rules.clone())
        };
        let seated = EndlessWins::new(self, winner);
        let mut engine = Engine::new(&seated, &options);
        let states: Vec<_> = positions.iter().map(|&at| (at, Seat::First)).collect();
        let (mut game, positions) = AnyGame::lent(&mut engine, &seated.game, &states)?;
        game.describe(name, rules);
        (game.title, game.endless_winner) = (title, Some(winner));
        let done = work(game, positions);
        let error = locked(&seated.game.error).take();
        error.map_or(Ok(done), Err)
    }

    /// `None` once anything has failed.
    fn ask<T>(&self, question: impl FnOnce(&mut AnyGame<'g>) -> Result<T>) -> Option<T> {
        let mut error = locked(&self.error);
        if error.is_some() {
            return None;
        }
        question(&mut locked(&self.game)).map_err(|found| *error = Some(found)).ok()
    }

    fn at(&self, coordinates: &[u64]) -> (Position, Seat) {
        (self.ask(|game| game.at(coordinates)).unwrap_or(Position(0)), Seat::First)
    }

    fn place(&self, &(at, _): &(Position, Seat)) -> Place {
        self.ask(|game| Ok(game.place(at))).unwrap_or(Place::Listed)
    }
}

impl<V: Ending> Game for Shared<'_, '_, V> {
    type State = Position;
    type Move = (usize, AnyStep);
    type Value = V;

    fn moves(&self, &at: &Position) -> impl IntoIterator<Item = Self::Move> {
        self.ask(|game| game.steps(at, usize::MAX)).unwrap_or_default().into_iter().enumerate()
    }

    fn play(&self, _: &Position, (_, step): &Self::Move) -> Step<Self> {
        Step { next: step.to, edge: step.edge() }
    }

    fn terminal(&self, &at: &Position) -> Option<V> {
        self.ask(|game| Ok(game.engine.rules().terminal(at)))?.map(V::of)
    }

    fn canonical(&self, at: Position) -> Position {
        self.ask(|game| game.engine.rules_mut().canonical(at)).unwrap_or(at)
    }

    fn failure(&self) -> Option<String> {
        self.ask(|game| game.engine.rules().confirm());
        locked(&self.error).as_ref().map(Error::to_string)
    }

    fn show(&self, &at: &Position) -> String {
        self.ask(|game| game.show(at)).unwrap_or_default()
    }

    fn table_key(&self, &at: &Position) -> String {
        self.ask(|game| Ok(game.engine.rules().table_key(at))).unwrap_or_default()
    }

    fn show_move(&self, &at: &Position, &(number, _): &Self::Move) -> String {
        let mut names = locked(&self.names);
        if names.as_ref().is_none_or(|&(named, _)| named != at) {
            let all = self.ask(|game| {
                game.engine.rules().move_names(at, Moves::Legal, usize::MAX, Text::Shown)
            });
            *names = all.map(|all| (at, all));
        }
        names.as_ref().and_then(|(_, names)| names.get(number)).cloned().unwrap_or_default()
    }
}

impl<V: Ending> Dialect<(Position, Seat)> for Shared<'_, '_, V> {
    fn start(&self, input: &dyn Input) -> Result<(Position, Seat), InputError> {
        let start = self.ask(|game| game.start(input));
        let failed = || Err(InputError::new(self.failure().unwrap_or_default()));
        start.unwrap_or_else(failed).map(|at| (at, Seat::First))
    }

    fn read_position(&self, text: &str) -> Option<Result<(Position, Seat), InputError>> {
        Some(self.ask(|game| game.read_position(text))??.map(|at| (at, Seat::First)))
    }

    fn moves_run_together(&self) -> bool {
        locked(&self.game).moves_run_together()
    }

    fn as_start(&self, &(at, _): &(Position, Seat)) -> Option<(Position, Seat)> {
        Some((at, Seat::First))
    }

    fn player(&self, &(at, _): &(Position, Seat)) -> Option<Player> {
        self.ask(|game| Ok(game.player(at)))?
    }

    fn draw(&self, &(at, _): &(Position, Seat)) -> Option<String> {
        self.ask(|game| game.draw(at))
    }

    fn picture(&self, &(at, _): &(Position, Seat)) -> Option<Picture> {
        self.ask(|game| game.picture(at))?
    }

    fn touches(&self, &(at, _): &(Position, Seat), mv: &str) -> Option<Vec<PictureCell>> {
        self.ask(|game| Ok(game.engine.touches(at, mv)))?
    }

    fn layout(&self) -> Layout<'_, (Position, Seat)> {
        match self.ask(|game| Ok(game.layout())) {
            Some(AnyLayout::Numbered(count)) => {
                Layout::numbered(count, |number| self.at(&[number as u64]))
            }
            Some(AnyLayout::Heaps(count)) => Layout::heaps(
                count,
                |heaps| self.at(heaps),
                |state| {
                    if let Place::Heaps(heaps) = self.place(state) { heaps } else { Vec::new() }
                },
            ),
            Some(AnyLayout::Intervals) => Layout::intervals(
                |piles| self.at(&[piles.start as u64, piles.end as u64]),
                |state| if let Place::Interval(piles) = self.place(state) { piles } else { 0..0 },
            ),
            Some(AnyLayout::Reachable) | None => Layout::Reachable,
        }
    }
}
