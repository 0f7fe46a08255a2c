//! [`EndlessWins`] round an erased game, so that it is not compiled again for each type of game.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, OnceLock};

use crate::combine::endless_wins::EndlessWins;
use crate::engine::Engine;
use crate::erased::{
    AnyGame, AnyLayout, AnyNotation, AnyStep, MoveObject, Object, Objects, OwnedGame, Place,
    Position, erase,
};
use crate::limits::{Error, Result, locked};
use crate::notation::{Input, InputError, Layout, Picture, PictureCell};
use crate::rules::{Game, Outcome, Player, Score, Seat, Step, Value, Verdict};

impl OwnedGame {
    /// The same game with endless play as a win for `winner`. `has_objects` says whether this one
    /// was erased with [`Objects`].
    ///
    /// # Errors
    /// It is a game of chance, or of one player.
    pub fn with_endless_winner(self, winner: Seat, has_objects: bool) -> Result<Self> {
        let rules = self.get().rules();
        if rules.has_chance() || rules.objective().is_alone() {
            let why = "in a game of chance or of one player, endless play cannot be made a win";
            return Err(Error::Unsupported(why.into()));
        }
        if rules.is_scored() {
            Inner::<Score>::wrap(self, winner, has_objects)
        } else {
            Inner::<Outcome>::wrap(self, winner, has_objects)
        }
    }
}

/// The value that a verdict on a finished game stands for.
trait Ending: Value + 'static {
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
struct Inner<V> {
    game: Mutex<OwnedGame>,
    /// The first limit or fault that the game has met.
    obstacle: Arc<OnceLock<Error>>,
    names: OfEachMove<String>,
    objects: OfEachMove<MoveObject>,
    value: PhantomData<fn() -> V>,
}

/// A list for the position that was last asked about, as it is made for all moves at once.
type OfEachMove<T> = Mutex<Option<(Position, Vec<T>)>>;

type Seated = (Position, Seat);

impl<V: Ending> Inner<V> {
    fn wrap(game: OwnedGame, winner: Seat, has_objects: bool) -> Result<OwnedGame> {
        let options = game.get().options().clone();
        let obstacle = Arc::<OnceLock<Error>>::default();
        let inner = Self {
            game: Mutex::new(game),
            obstacle: Arc::clone(&obstacle),
            names: Mutex::default(),
            objects: Mutex::default(),
            value: PhantomData,
        };
        let mut wrapped = OwnedGame::new(Arc::new(EndlessWins::new(inner, winner)), |seated| {
            let objects = has_objects.then(|| Box::new(&seated.game) as _);
            Ok::<_, Error>(erase(Engine::new(seated, &options), &seated.game, objects))
        })?;
        wrapped.obstacle = obstacle;
        Ok(wrapped)
    }

    /// Once anything has failed, all does.
    fn ask<T>(&self, question: impl FnOnce(&mut dyn AnyGame) -> Result<T>) -> Result<T> {
        if let Some(error) = self.obstacle.get() {
            return Err(error.clone());
        }
        let answer = question(locked(&self.game).get_mut());
        answer.map_err(|error| self.obstacle.get_or_init(|| error).clone())
    }

    fn of_move<T: Clone>(
        &self,
        kept: &OfEachMove<T>,
        at: Position,
        number: usize,
        list: impl FnOnce(&mut dyn AnyGame) -> Result<Vec<T>>,
    ) -> Result<Option<T>> {
        let mut kept = locked(kept);
        if kept.as_ref().is_none_or(|&(listed, _)| listed != at) {
            *kept = Some((at, self.ask(list)?));
        }
        Ok(kept.as_ref().and_then(|(_, all)| all.get(number)).cloned())
    }

    fn at(&self, coordinates: &[u64]) -> Seated {
        (self.ask(|game| game.at(coordinates)).unwrap_or(Position(0)), Seat::First)
    }

    fn place(&self, &(at, _): &Seated) -> Place {
        self.ask(|game| Ok(game.place(at))).unwrap_or(Place::Listed)
    }
}

impl<V: Ending> Game for Inner<V> {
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
        self.ask(|game| Ok(game.rules().terminal(at))).ok()?.map(V::of)
    }

    fn canonical(&self, at: Position) -> Position {
        self.ask(|game| game.rules_mut().canonical(at)).unwrap_or(at)
    }

    fn failure(&self) -> Option<String> {
        self.ask(|game| game.rules().confirm()).err().map(|error| error.to_string())
    }

    fn show(&self, &at: &Position) -> String {
        self.ask(|game| game.show(at)).unwrap_or_default()
    }

    fn table_key(&self, &at: &Position) -> String {
        self.ask(|game| Ok(game.rules().table_key(at))).unwrap_or_default()
    }

    fn show_move(&self, &at: &Position, &(number, _): &Self::Move) -> String {
        let name = self.of_move(&self.names, at, number, |game| game.move_names(at, usize::MAX));
        name.ok().flatten().unwrap_or_default()
    }
}

type Wrapped<V> = EndlessWins<Inner<V>>;

impl<V: Ending> AnyNotation<Wrapped<V>> for &Inner<V> {
    fn start(&self, _: &Wrapped<V>, input: &dyn Input) -> Result<Seated, InputError> {
        let start = self.ask(|game| game.start(input));
        Ok((start.map_err(|error| InputError::new(error.to_string()))??, Seat::First))
    }

    fn read_position(&self, _: &Wrapped<V>, text: &str) -> Option<Result<Seated, InputError>> {
        Some(self.ask(|game| game.read_position(text)).ok()??.map(|at| (at, Seat::First)))
    }

    fn moves_run_together(&self, _: &Wrapped<V>) -> bool {
        locked(&self.game).get().moves_run_together()
    }

    fn as_start(&self, &(at, _): &Seated) -> Option<Seated> {
        Some((at, Seat::First))
    }

    fn player(&self, _: &Wrapped<V>, &(at, _): &Seated) -> Option<Player> {
        self.ask(|game| Ok(game.player(at))).ok()?
    }

    fn seat(&self, _: &Wrapped<V>, &(at, _): &Seated) -> Seat {
        self.ask(|game| Ok(game.seat(at))).unwrap_or(Seat::First)
    }

    fn draw(&self, _: &Wrapped<V>, &(at, _): &Seated) -> String {
        self.ask(|game| game.draw(at)).unwrap_or_default()
    }

    fn picture(&self, _: &Wrapped<V>, &(at, _): &Seated) -> Option<Picture> {
        self.ask(|game| game.picture(at)).ok()?
    }

    fn touches(&self, _: &Wrapped<V>, &(at, _): &Seated, name: &str) -> Option<Vec<PictureCell>> {
        self.ask(|game| Ok(game.own_touches(at, name))).ok()?
    }

    fn layout<'a>(&'a self, _: &'a Wrapped<V>) -> Layout<'a, Seated> {
        match self.ask(|game| Ok(game.layout())) {
            Ok(AnyLayout::Numbered(count)) => {
                Layout::numbered(count, |number| self.at(&[number as u64]))
            }
            Ok(AnyLayout::Heaps(count)) => Layout::heaps(
                count,
                |heaps| self.at(heaps),
                |state| {
                    if let Place::Heaps(heaps) = self.place(state) { heaps } else { Vec::new() }
                },
            ),
            Ok(AnyLayout::Intervals) => Layout::intervals(
                |piles| self.at(&[piles.start as u64, piles.end as u64]),
                |state| if let Place::Interval(piles) = self.place(state) { piles } else { 0..0 },
            ),
            Ok(AnyLayout::Reachable) | Err(_) => Layout::Reachable,
        }
    }
}

impl<V: Ending> Objects<Wrapped<V>> for &Inner<V> {
    fn read(&self, objects: &dyn Any, keep: &mut dyn FnMut(Seated) -> Result<()>) -> Result<()> {
        let positions = self.ask(|game| game.positions_of(objects))?;
        positions.into_iter().try_for_each(|at| keep((at, Seat::First)))
    }

    fn object(&self, &(at, _): &Seated) -> Result<Object> {
        Ok(self.ask(|game| game.object(at))?.expect("the wrapper has objects if the game has"))
    }

    fn given(&self, &(at, _): &Seated, &(number, _): &(usize, AnyStep)) -> Result<Option<Object>> {
        let object = self.of_move(&self.objects, at, number, |game| game.move_objects(at))?;
        Ok(object.and_then(|object| object.given))
    }
}
