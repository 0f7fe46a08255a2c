//! Strategies: a move for each position that can arise, which proves an answer without a solver.

mod find;
mod text;
mod verify;

use rustc_hash::FxHashMap;

use crate::engine::Engine;
use crate::erased::{AnyGame, BareRules, erase_at};
use crate::limits::{Options, Result};
use crate::rules::{Game, Outcome, Score};
use crate::strategy::text::escaped;
use crate::view::Position;

pub use verify::{Flaw, Verified};

/// What a strategy says of its start, for the player to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Who wins. In a game of points, that is a win by endless play.
    Outcome(Outcome),
    /// The lead or the least cost, in a game of points.
    Lead(Score),
}

/// The winner's moves or, for a draw or a score, those of both players. Its text is the
/// format of `solve --strategy`.
///
/// ```
#[doc = crate::coins!()]
/// use optiplay_core::{Claim, Options, Outcome, Strategy};
///
/// let text = Strategy::find(&Coins, &4, &Options::new())?.to_string();
/// assert_eq!(text, "optiplay strategy 1\nstart 4\nclaim win\n4\t1\n1\t1\n2\t2\n");
///
/// let strategy: Strategy = text.parse()?;
/// let verified = strategy.check(&Coins, &4, &Options::new())?;
/// assert_eq!(verified.map(|it| it.claim), Ok(Claim::Outcome(Outcome::Win)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// All texts are as the file has them.
    game: Option<String>,
    start: String,
    claim: Claim,
    /// Each position's key, and the name of its move.
    moves: Vec<(String, String)>,
}

impl Strategy {
    /// Solves `start`, and gathers the moves that secure the answer.
    ///
    /// # Errors
    /// A limit was reached, or the game has chance in it.
    pub fn find<G: Game>(game: &G, start: &G::State, options: &Options) -> Result<Self> {
        let (mut game, start) = erase_at(Engine::new(game, options), BareRules, start.clone());
        game.strategy(start).map(|(strategy, _)| strategy)
    }

    /// Follows it against every reply. That asks the rules alone, and no solver.
    ///
    /// # Errors
    /// A limit was reached, or the game has chance in it.
    pub fn check<G: Game>(
        &self,
        game: &G,
        start: &G::State,
        options: &Options,
    ) -> Result<Result<Verified, Flaw>> {
        let (mut game, start) = erase_at(Engine::new(game, options), BareRules, start.clone());
        self.check_erased(game.as_mut(), start)
    }

    /// The same, with a name for its game. That is for people, and is not checked.
    #[must_use]
    pub fn named(self, game: &str) -> Self {
        Self { game: Some(escaped(game)), ..self }
    }

    /// What it claims.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    #[doc(hidden)]
    pub fn check_erased(
        &self,
        game: &mut dyn AnyGame,
        start: Position,
    ) -> Result<Result<Verified, Flaw>> {
        if escaped(&game.rules().table_key(start)) != self.start {
            let detail = format!("it is a strategy for {}", self.start);
            return Ok(Err(Flaw { position: game.show(start)?, detail }));
        }
        let mut choose = self.chooser(game.options())?;
        game.verify(start, Some(self.claim), &mut choose)
    }

    /// Gives the place of its move among the legal ones, if it has a move there. That of an illegal
    /// move lies past their end.
    pub(crate) fn chooser(
        &self,
        options: &Options,
    ) -> Result<impl Fn(&mut dyn AnyGame, Position) -> Result<Option<usize>> + use<'_>> {
        let memory = options.reserve(80 * self.moves.len() as u64)?;
        let moves: FxHashMap<&str, &str> =
            self.moves.iter().map(|(at, mv)| (&**at, &**mv)).collect();
        Ok(move |game: &mut dyn AnyGame, at| {
            let _paid = &memory;
            let Some(&name) = moves.get(&*escaped(&game.rules().table_key(at))) else {
                return Ok(None);
            };
            let names = game.move_names(at, usize::MAX)?;
            Ok(Some(names.iter().position(|it| escaped(it) == name).unwrap_or(names.len())))
        })
    }
}
