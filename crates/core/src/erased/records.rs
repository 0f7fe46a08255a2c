//! What an [`AnyGame`](super::AnyGame) answers with: plain data, with no type of the game in it.

use std::ops::Range;

use crate::erased::objects::MoveObject;
use crate::rules::{Fraction, Verdict};
use crate::solver::Method;
use crate::storage::Workplace;

/// An [`Analysis`](crate::Analysis) with its moves as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyAnalysis {
    /// The result of best play.
    pub verdict: Verdict,
    /// The solver that answered.
    pub method: Method,
    /// The legal moves in the game's order.
    pub moves: Vec<AnyMove>,
    /// The same as objects, if the game has any.
    pub move_objects: Vec<MoveObject>,
    /// Whether `moves` holds them all.
    pub moves_complete: bool,
    /// Best play by both sides.
    pub line: Vec<String>,
    /// The same as objects, if the game has any.
    pub line_objects: Vec<MoveObject>,
    /// Whether `line` reaches the end of the game.
    pub line_complete: bool,
    /// In a game of points, what the mover and the opponent collect along the whole best line.
    pub totals: Option<[i128; 2]>,
    /// Whether the totals hold a final score, which is a lead and not points that anyone takes.
    pub has_final_score: bool,
    /// In a game of chance, the exact value, if the options ask for it.
    pub exact: Option<Fraction>,
}

/// A [`ValuedMove`](crate::ValuedMove) as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyMove {
    /// The move as people read and type it.
    pub name: String,
    /// What the mover gets by it.
    pub verdict: Verdict,
    /// The verdict on the position after it, for whoever moves there.
    pub after: Verdict,
    /// Whether no move is better.
    pub best: bool,
    /// In a game of chance, what the mover gets exactly, if the options ask for it.
    pub exact: Option<Fraction>,
}

/// Receives a way to write a position, and its verdict.
type Visit<'a> = &'a dyn Fn(&dyn Fn() -> String, Verdict);

/// How a census is taken. By default, as [`Engine::census_from`](crate::Engine::census_from) does.
#[derive(Clone, Copy, Default)]
pub struct CensusPlan<'a> {
    /// In place of the method that the engine is held to, if any.
    pub method: Option<Method>,
    /// See [`Engine::with_workplace`](crate::Engine::with_workplace).
    pub workplace: Option<&'a Workplace>,
    /// See [`Engine::walk_census`](crate::Engine::walk_census).
    pub visit: Option<Visit<'a>>,
}

/// A [`Layout`](crate::Layout) without its conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyLayout {
    /// A list of the reachable positions.
    Reachable,
    /// Heaps. A table that is given only a size has this many.
    Heaps(usize),
    /// The intervals of a row.
    Intervals,
    /// A list of this many positions.
    Numbered(usize),
}

/// Where a position lies in its game's [`Layout`](crate::Layout).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The layout is a list.
    Listed,
    /// The layout is a list, but the state is these whole numbers. Others need not be states.
    Numbers(Vec<u64>),
    /// The sizes of its heaps.
    Heaps(Vec<u64>),
    /// The piles that are left.
    Interval(Range<usize>),
}
