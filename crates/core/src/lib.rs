//! Exact solvers for two-player games of perfect information.
//!
//! Write the rules once as a [`Game`], and [`solve`] tells who wins, by how much and with which
//! moves. From there:
//!
//! | To | Use |
//! |---|---|
//! | ask many questions, or set limits | [`Engine`], [`Options`] |
//! | test the rules | [`check`] |
//! | let anyone verify an answer | [`Strategy`] |
//! | go faster | [`Solvers`], and the traits that its methods name |
//! | add games, or reverse their ends | [`Sum`], [`OneOf`], [`Misere`] |
//! | let endless play win, or roll dice | [`EndlessWins`], [`Chance`] |
//! | play alone, or for the least cost | [`Objective`] |
//! | see how play goes with imperfect players | [`play_match`], [`mistakes`] |
//! | solve every position | [`Engine::census`] |
//! | get a command line | [`Notation`] |
//! | read how the solvers work, or pick one by hand | [`solver`] |
//!
//! Every value is seen by the player to move. No solver of the engine recurses, identifies a state by its hash
//! alone, or lets a score wrap. This crate prints nothing and opens no file.

mod census;
mod check;
mod combine;
mod engine;
#[doc(hidden)]
pub mod erased;
mod limits;
mod matches;
mod notation;
mod rules;
pub mod solver;
mod storage;
mod strategy;
mod view;

pub use census::Census;
pub use census::keys::Keys;
pub use check::check;
pub use check::report::{Law, Report, Violation};
pub use combine::endless_wins::EndlessWins;
pub use combine::misere::Misere;
pub use combine::one_of::OneOf;
pub use combine::sum::{Parts, Sum};
pub use either::Either;
pub use engine::analysis::{Analysis, Detail, ValuedMove};
pub use engine::{Engine, solve};
pub use limits::error::{Error, Result};
pub use limits::memory::Reservation;
pub use limits::options::Options;
pub use limits::progress::Progress;
pub use matches::Match;
pub use matches::typed::{Mistake, Policy, mistakes, play_match};
pub use notation::Notation;
pub use notation::about::About;
pub use notation::edge_list::{EdgeList, GraphEdge};
pub use notation::input::{Input, InputError};
pub use notation::layout::Layout;
pub use notation::picture::{Picture, PictureCell};
pub use notation::text::{draw_heaps, show_piles};
pub use rules::break_rule::BreakRule;
pub use rules::capability::{
    Chance, CyclicTiers, Impartial, Indexed, Reversible, Shortcut, Subtractive, Sweepable,
    TakeAndBreak, Tiered,
};
pub use rules::expectation::Expectation;
pub use rules::fraction::Fraction;
pub use rules::game::{Game, legal_moves};
pub use rules::number::Number;
pub use rules::objective::Objective;
pub use rules::player::{Player, Seat, Side};
pub use rules::step::Step;
pub use rules::value::{Bounds, Outcome, Score, Value};
pub use rules::verdict::Verdict;
pub use solver::heap::period::{Period, PeriodSearch};
pub use solver::heap::sieve::LosingHeaps;
pub use solver::list::Solvers;
pub use solver::method::Method;
pub use storage::workplace::{Shelf, Team, Workplace};
pub use strategy::{Claim, Flaw, Strategy, Verified};
#[doc(hidden)]
pub use {
    census::stored::TableRules,
    limits::memory::heap_bytes,
    limits::threads::locked,
    matches::{AnyMistake, AnyPolicy, Picks},
    notation::escape::{escape_markup, printable},
    rules::expectation::Measure,
    rules::heap_rule::BoundedTakes,
    rules::number::Points,
    storage::cache::release_freed_memory,
    view::claims::Sided,
};

/// The game that the examples in these docs are played on, as their hidden first lines.
#[doc(hidden)]
#[macro_export]
macro_rules! coins {
    () => {
        "# struct Coins;
# impl optiplay_core::Game for Coins {
#     type State = u64; type Move = u64; type Value = optiplay_core::Outcome;
#     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
#     fn play(&self, n: &u64, take: &u64) -> optiplay_core::Step<Self> { optiplay_core::Step::to(n - take) }
# }"
    };
}
