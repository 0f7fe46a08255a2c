//! An erased game that borrows nothing, and so can be kept from one question to the next.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use self_cell::self_cell;

use crate::erased::AnyGame;
use crate::limits::Error;

type Erased<'g> = Box<dyn AnyGame + 'g>;

self_cell!(
    struct Cell {
        owner: Arc<dyn Any + Send + Sync>,
        #[covariant]
        dependent: Erased,
    }
);

/// An [`AnyGame`], and the game that its engine borrows.
pub struct OwnedGame {
    cell: Cell,
    pub(super) obstacle: Arc<OnceLock<Error>>,
}

impl OwnedGame {
    /// Keeps `game`, and what `erase` makes of it.
    ///
    /// # Errors
    /// That of `erase`.
    pub fn new<G: Any + Send + Sync, E>(
        game: Arc<G>,
        erase: impl FnOnce(&G) -> Result<Box<dyn AnyGame + '_>, E>,
    ) -> Result<Self, E> {
        let cell = Cell::try_new(game, |game| erase(game.downcast_ref().expect("it is a G")))?;
        Ok(Self { cell, obstacle: Arc::default() })
    }

    pub fn get(&self) -> &dyn AnyGame {
        self.cell.borrow_dependent().as_ref()
    }

    pub fn get_mut(&mut self) -> &mut dyn AnyGame {
        self.cell.with_dependent_mut(|_, game| game.as_mut() as &mut dyn AnyGame)
    }

    /// For a game that wraps another: what has stopped that one. The engine can tell only that its
    /// rules have failed, and the game is of no more use.
    pub fn obstacle(&self) -> Option<&Error> {
        self.obstacle.get()
    }
}
