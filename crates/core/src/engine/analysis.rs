//! A solved position: its verdict, the value of each move, the best line and the totals.

use crate::rules::{Fraction, Game, Step, Verdict};
use crate::solver::Method;

/// How much to work out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Who wins, and no more: see [`Engine::outcome`](crate::Engine::outcome).
    Outcome,
    /// The verdict alone.
    Verdict,
    /// Also one best move. It values no more moves than it takes to find that.
    BestMove,
    /// Also the value of each move.
    Moves,
    /// Also the best line and the totals.
    Line,
    /// The same, however long the line is and whatever it costs.
    WholeLine,
}

/// A solved position: who wins, by how much, and with which moves.
pub struct Analysis<G: Game> {
    pub(crate) verdict: Verdict,
    pub(crate) method: Method,
    pub(crate) moves: Vec<ValuedMove<G>>,
    pub(crate) moves_complete: bool,
    pub(crate) line: Vec<G::Move>,
    pub(crate) line_complete: bool,
    pub(crate) totals: Option<[i128; 2]>,
    /// Whether the totals hold a final score, which is a lead and not points that anyone takes.
    pub(crate) has_final_score: bool,
    pub(crate) exact: Option<Box<Fraction>>,
}

/// A move and what the mover gets by it.
pub struct ValuedMove<G: Game> {
    pub(crate) mv: G::Move,
    pub(crate) step: Step<G>,
    pub(crate) after: Verdict,
    pub(crate) verdict: Verdict,
    pub(crate) best: bool,
    pub(crate) exact: Option<Box<Fraction>>,
}

impl<G: Game> ValuedMove<G> {
    /// The move.
    pub fn mv(&self) -> &G::Move {
        &self.mv
    }

    /// Where it leads, and what it gains.
    pub fn step(&self) -> &Step<G> {
        &self.step
    }

    /// What the mover gets by it, with best play afterwards.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict on the position after it, for whoever moves there.
    pub fn verdict_after(&self) -> Verdict {
        self.after
    }

    /// In a game of chance, what the mover gets exactly, if the
    /// [options](crate::Options::with_exact) ask.
    pub fn exact(&self) -> Option<&Fraction> {
        self.exact.as_deref()
    }

    /// Whether no move is better. Where remoteness is known, a slower win is not a best move, and
    /// neither is one that only goes round a cycle. With chance, any move is best that the bounds
    /// cannot tell from the best, and no move of a chance node is.
    pub fn is_best(&self) -> bool {
        self.best
    }
}

impl<G: Game> Analysis<G> {
    /// The result of best play.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// In a game of chance, the exact value, if the [options](crate::Options::with_exact) ask.
    pub fn exact(&self) -> Option<&Fraction> {
        self.exact.as_deref()
    }

    /// The solver that answered.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The legal moves in the game's order, each with its value.
    pub fn moves(&self) -> &[ValuedMove<G>] {
        &self.moves
    }

    /// Whether [`moves`](Analysis::moves) holds them all. Past the game's
    /// [`move_limit`](crate::Solvers::move_limit) it holds the first few and a best one.
    pub fn moves_complete(&self) -> bool {
        self.moves_complete
    }

    /// Best play by both sides.
    pub fn line(&self) -> &[G::Move] {
        &self.line
    }

    /// Whether the line reaches the end of the game. It is cut where a position repeats, at a
    /// chance node, after 10,000 plies, and where going on would cost far more than the verdict
    /// did.
    pub fn line_complete(&self) -> bool {
        self.line_complete
    }

    /// In a game of points, what the mover and the opponent collect along the whole best line. A
    /// final score counts for the player whom it favours.
    pub fn totals(&self) -> Option<[i128; 2]> {
        self.totals
    }
}

impl<G: Game> Clone for Analysis<G> {
    fn clone(&self) -> Self {
        Self {
            moves: self.moves.clone(),
            line: self.line.clone(),
            exact: self.exact.clone(),
            ..*self
        }
    }
}

impl<G: Game> Clone for ValuedMove<G> {
    fn clone(&self) -> Self {
        Self { mv: self.mv.clone(), step: self.step.clone(), exact: self.exact.clone(), ..*self }
    }
}

impl<G: Game> std::fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Analysis")
            .field("verdict", &self.verdict)
            .field("moves", &self.moves)
            .field("line", &self.line)
            .finish_non_exhaustive()
    }
}

impl<G: Game> std::fmt::Debug for ValuedMove<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}: {}", self.mv, self.verdict)
    }
}
