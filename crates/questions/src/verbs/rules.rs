//! What the rules say of a position. Nothing is solved.

use optiplay_core::Verdict;
use optiplay_core::erased::{AnyGame, Object, Position};

use crate::open::{OpenGame, Purpose};
use crate::records::LegalMoves;
use crate::refusal::Result;
use crate::request::Request;

impl OpenGame {
    /// The position as an object, if the game [has any](OpenGame::with_objects). It also tells
    /// whether the position can be read.
    pub fn state(&mut self, request: &Request<'_>) -> Result<Option<Object>> {
        self.consult(request, |game, at| Ok(game.object(at)?))
    }

    pub fn moves(&mut self, request: &Request<'_>) -> Result<LegalMoves> {
        self.consult(request, |game, at| {
            Ok(LegalMoves { moves: game.move_objects(at)?, weights: game.weights(at)? })
        })
    }

    /// See [`Game::terminal`](optiplay_core::Game::terminal).
    pub fn terminal(&mut self, request: &Request<'_>) -> Result<Option<Verdict>> {
        self.consult(request, |game, at| Ok(game.terminal(at)?))
    }

    fn consult<T>(
        &mut self,
        request: &Request<'_>,
        question: fn(&dyn AnyGame, Position) -> Result<T>,
    ) -> Result<T> {
        self.ask(request, Purpose { trusts_nothing: true, ..Purpose::default() }, |asking| {
            let start = asking.start()?;
            question(asking.game, start.position)
        })
    }
}
