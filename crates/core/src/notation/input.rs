//! What was typed, as a game asks for it.

use std::sync::Arc;

use crate::notation::EdgeList;

/// What was typed as `GAME:RULES POSITION`, read in whichever way the game asks for.
///
/// Every method fails with a message that shows the place. Methods that later releases add will
/// have defaults.
pub trait Input {
    /// The text after the colon, if there is any. A game that never asks for it refuses it.
    fn rules(&self) -> Option<&str>;

    /// The whole numbers after the colon: `3x4`, `6,4` or `1,3,4`. Empty if there is no colon.
    fn rule_numbers(&self) -> Result<Vec<u64>, InputError>;

    /// The same as a set, which may also hold ranges, as `1..10,15` does, or stand in a file, `@FILE`.
    fn rule_set(&self) -> Result<Vec<u64>, InputError> {
        self.rule_numbers()
    }

    /// The graph in the file named after the colon.
    fn graph(&self) -> Result<Arc<EdgeList>, InputError>;

    /// The position as text, trimmed.
    fn text(&self) -> Result<String, InputError>;

    /// The position as a row of one or more integers.
    fn row(&self) -> Result<Vec<i64>, InputError>;

    /// The position as one or more bracketed rows.
    fn rows(&self) -> Result<Vec<Vec<i64>>, InputError>;

    /// The position as a tree of nested lists, with a value on each leaf. Its root is node 0.
    fn tree(&self) -> Result<EdgeList, InputError> {
        Err(InputError::new("this input holds no tree"))
    }

    /// The position as one or more heaps, none negative.
    fn heaps(&self) -> Result<Vec<u64>, InputError>;

    /// The position as exactly one heap.
    fn heap(&self) -> Result<u64, InputError> {
        match self.heaps()?[..] {
            [heap] => Ok(heap),
            ref heaps => {
                Err(InputError::new(format!("this game takes one number, not {}", heaps.len())))
            }
        }
    }
}

/// Input that does not describe a game or a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
}

impl InputError {
    /// An error that says what is wrong and, if it can, what to type instead.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}
