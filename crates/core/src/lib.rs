//! Exact solvers for two-player games of perfect information.
//!
//! Write the rules once as a [`Game`], and [`solve`] tells who wins, by how much and with which
//! moves. From there:
//!
//! | To | Use |
//! |---|---|
//! | ask many questions, or set limits | [`Engine`], [`Options`] |
//! | test the rules | [`check`] |
//! | go faster | [`Solvers`], and the traits that its methods name |
//! | add games, or reverse their ends | [`Sum`], [`OneOf`], [`Misere`] |
//! | solve every position | [`Engine::census`] |
//! | get a command line | [`Notation`] |
//! | pick a solver by hand | [`solver`] |
//!
//! Every value is seen by the player to move. No solver recurses, identifies a state by its hash
//! alone, or lets a score wrap. This crate prints nothing and opens no file.

mod adapters;
mod analysis;
mod bits;
mod capability;
mod census;
mod check;
mod dispatch;
mod edge_list;
mod engine;
mod error;
mod game;
mod heap;
mod impartial;
mod memory;
mod misere;
mod notation;
mod options;
pub mod solver;
mod solvers;
mod table;
mod value;
mod verdict;

pub use analysis::{Analysis, Detail, ValuedMove};
pub use capability::{
    Impartial, Indexed, Reversible, Shortcut, Subtractive, Sweepable, TakeAndBreak, Tiered,
};
pub use census::{Census, Keys};
pub use check::{Law, Report, Violation, check};
pub use edge_list::{EdgeList, GraphEdge};
pub use either::Either;
pub use engine::{Engine, solve};
pub use error::{Error, Result};
pub use game::{Game, Step, legal_moves};
pub use heap::{BreakRule, LosingHeaps, Period, PeriodSearch};
pub use impartial::{OneOf, Parts, Sum};
pub use memory::Reservation;
pub use misere::Misere;
pub use notation::{About, Input, InputError, Layout, Notation, draw_heaps, show_piles};
pub use options::{Options, Progress};
pub use solvers::{Method, Solvers};
pub use value::{Bounds, Outcome, Score, Value};
pub use verdict::Verdict;
