//! What the rules say of a position. Nothing is solved.

use optiplay_core::erased::{AnyGame, Object, Position};
use optiplay_core::{Either, Fraction, Outcome};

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

    /// The outcome or the final score: see [`Game::terminal`](optiplay_core::Game::terminal).
    pub fn terminal(&mut self, request: &Request<'_>) -> Result<Option<Either<Outcome, Fraction>>> {
        self.consult(request, |game, at| {
            Ok(game.terminal(at)?.map(|end| match end.score() {
                Some(score) => {
                    Either::Right(game.rules().further_score(at).unwrap_or_default() + score.into())
                }
                None => Either::Left(end.outcome()),
            }))
        })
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
