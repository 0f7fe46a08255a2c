//! States and moves as values, for a caller such as Python that holds them between questions.

use std::any::Any;
use std::sync::Arc;

use crate::limits::Result;
use crate::rules::{Fraction, Game};

/// A value whose type only the caller and the game's [`Objects`] know.
pub type Object = Arc<dyn Any + Send + Sync>;

/// A move, as values.
#[derive(Clone, Debug)]
pub struct MoveObject {
    /// The move as people read and type it.
    pub name: String,
    /// The state after it.
    pub next: Object,
    pub gain: Fraction,
    pub again: bool,
    /// The move as the rules gave it, if they give objects.
    pub given: Option<Object>,
}

/// Between a game's states and the caller's values.
pub trait Objects<G: Game>: Send {
    /// Hands `keep` each state that `objects` stand for.
    fn read(&self, objects: &dyn Any, keep: &mut dyn FnMut(G::State) -> Result<()>) -> Result<()>;

    fn object(&self, state: &G::State) -> Result<Object>;

    /// See [`MoveObject::given`].
    fn given(&self, _state: &G::State, _mv: &G::Move) -> Result<Option<Object>> {
        Ok(None)
    }
}
