//! A Rust type as a [`GameType`]. This is the only code above core that is compiled for each game.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use optiplay_core::erased::{ByNotation, Object, Objects, OwnedGame, erase};
use optiplay_core::{About, EdgeList, Error, Game, Input, InputError, Misere, Notation, Value};
use optiplay_read::Hints;
use optiplay_teach::Description;

use crate::game_type::{GameType, Making, engine};
use crate::refusal::Result;

pub(crate) type FromInput<G> = Arc<dyn Fn(&dyn Input) -> Result<G, InputError> + Send + Sync>;

pub(crate) struct Listed<G> {
    pub(crate) is_checked: bool,
    pub(crate) about: About,
    pub(crate) accepts: fn(&dyn Input) -> bool,
    pub(crate) from_input: FromInput<G>,
}

impl<G: Notation + Send + 'static> GameType for Listed<G> {
    fn name(&self) -> &str {
        self.about.name()
    }

    fn is_scored(&self) -> bool {
        G::Value::IS_SCORE
    }

    fn needs_spot_check(&self) -> bool {
        !self.is_checked
    }

    fn make(&self, input: &dyn Input, making: &Making<'_>) -> Result<(OwnedGame, Description)> {
        let game = (self.from_input)(input).map_err(making.refuse)?;
        let game = Arc::new(Misere::when(making.misere, game));
        let table = (making.table)()?;
        let objects = making.has_objects.then(|| {
            Box::new(States { game: Arc::clone(&game), origin: Arc::new((making.origin)()) })
        });
        let description = Description::of(game.as_ref());
        let game = OwnedGame::new(game, |game| {
            let engine = engine(game, making.options, table);
            engine.map(|engine| erase(engine, ByNotation, objects.map(|it| it as _)))
        })?;
        Ok((game, description))
    }

    fn copy(&self) -> Arc<dyn GameType> {
        Arc::new(Self { from_input: Arc::clone(&self.from_input), ..*self })
    }

    fn about(&self) -> Option<About> {
        Some(self.about)
    }

    fn accepts(&self, input: &dyn Input) -> bool {
        (self.accepts)(input)
    }

    fn probe(&self, input: &dyn Input) {
        drop((self.from_input)(input));
    }
}

/// All that a game was made from. A state means nothing in a game of another origin.
#[derive(PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) name: String,
    /// Which of the types of that name.
    pub(crate) number: usize,
    pub(crate) rules: Option<String>,
    pub(crate) graph: Option<Arc<EdgeList>>,
    /// For a game that is made from its position, as a row of piles is.
    pub(crate) position: Option<(String, Hints)>,
}

/// A state of a listed game, as an [`Object`]. It can be asked about after its engine has gone.
pub struct ListedState {
    pub(crate) origin: Arc<Origin>,
    value: Box<dyn AnyState>,
}

impl ListedState {
    /// See [`Game::show`].
    pub fn show(&self) -> String {
        self.value.show()
    }
}

impl PartialEq for ListedState {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin && self.value.is(other.value.state())
    }
}

impl Hash for ListedState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash(hasher);
    }
}

trait AnyState: Send + Sync {
    fn state(&self) -> &dyn Any;
    fn is(&self, other: &dyn Any) -> bool;
    fn hash(&self, hasher: &mut dyn Hasher);
    fn show(&self) -> String;
}

impl<G: Game + Send + 'static> AnyState for (Arc<G>, G::State) {
    fn state(&self) -> &dyn Any {
        &self.1
    }

    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(&self.1)
    }

    fn hash(&self, mut hasher: &mut dyn Hasher) {
        self.1.hash(&mut hasher);
    }

    fn show(&self) -> String {
        self.0.show(&self.1)
    }
}

struct States<G> {
    game: Arc<G>,
    origin: Arc<Origin>,
}

impl<G: Game + Send + 'static> Objects<G> for States<G> {
    fn read(
        &self,
        objects: &dyn Any,
        keep: &mut dyn FnMut(G::State) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let state = own_state(objects, &self.origin)?.downcast_ref::<G::State>();
        keep(state.expect("games of one origin have one type").clone())
    }

    fn object(&self, state: &G::State) -> Result<Object, Error> {
        let value = Box::new((Arc::clone(&self.game), state.clone()));
        Ok(Arc::new(ListedState { origin: Arc::clone(&self.origin), value }))
    }
}

fn own_state<'a>(objects: &'a dyn Any, origin: &Arc<Origin>) -> Result<&'a dyn Any, Error> {
    let state = objects.downcast_ref::<ListedState>().expect("a listed game gets no other objects");
    if state.origin == *origin { Ok(state.value.state()) } else { Err(of_another_game(state)) }
}

pub(crate) fn of_another_game(state: &ListedState) -> Error {
    Error::Unsupported(format!("{} is a state of another game", state.show()))
}
