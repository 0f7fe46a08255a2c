//! The questions that can be asked of any game. It serves optiplay's own crates, and is no part of
//! the stable API.
//!
//! An [`OpenGame`] takes a typed [`Request`], and gives one of the [`records`] or a [`Refusal`].
//! The command line, Python and the explorer are doors to it. This crate knows none of them: it
//! names an option or a verb as a [`Term`], which each door spells in its own way.
//!
//! ```
#![doc = optiplay_core::coins!()]
//! # use optiplay_core::{About, Input, InputError, Notation, Outcome};
//! # impl Notation for Coins {
//! #     const ABOUT: About = About::new("coins", "Take one or two.", "10");
//! #     fn from_input(_: &dyn Input) -> Result<Self, InputError> { Ok(Coins) }
//! #     fn start(&self, input: &dyn Input) -> Result<u64, InputError> { input.heap() }
//! # }
//! use optiplay_questions::{Allowance, Catalogue, Given, Hints, OpenGame, Request, Setup};
//!
//! let named = Catalogue::default().game::<Coins>().find("coins")?;
//! let setup = Setup::new(Allowance::new(None, None, None));
//! let mut game = OpenGame::new(named, Hints::default(), setup.allowance.options())?;
//! assert_eq!(game.outcome(&Request::new(&setup, Given::Typed("9")))?, Outcome::Loss);
//! # Ok::<(), optiplay_questions::Refusal>(())
//! ```
#![allow(missing_docs, missing_debug_implementations)]

mod asking;
mod catalogue;
mod game_type;
mod listed;
mod machine;
mod made;
mod open;
pub mod parse;
mod reading;
pub mod records;
mod refusal;
mod request;
mod source;
mod targets;
pub mod text;
mod verbs;

pub use catalogue::{Catalogue, Files, Named, example_game};
pub use game_type::{GameType, Making, engine};
pub use listed::ListedState;
pub use machine::fit_allocator_to;
pub use open::OpenGame;
pub use optiplay_read::{Encoding, Hint, Hints, Place};
pub use reading::TextFile;
pub use refusal::{Kind, Refusal, Result, Spell, Term};
pub use request::{Allowance, Given, Move, Request, Setup, Variant};
pub use targets::Targets;
pub use verbs::batch::{Answers, BatchFile};
pub use verbs::census::CensusRequest;
pub use verbs::matches::Plays;
pub use verbs::pattern::RangeRequest;
pub use verbs::solve::detail;
pub use verbs::strategy::Offered;
pub use verbs::table::{Table, TableRequest};
pub use verbs::teach::{GraphFormat, LessonRequest, Values};
