//! From solved positions to a formula, a plot or a count.
//!
//! A [`Sample`] holds the verdicts on states that are integers or tuples of them. It finds their
//! [pattern](Sample::pattern) and draws their [plot](Sample::plot). [`count_losing`] counts the
//! lost positions of a sum.
//!
//! ```
#![doc = optiplay_core::coins!()]
//! use optiplay_core::{Engine, Options};
//! use optiplay_pattern::{Sample, Subject};
//!
//! let options = Options::new();
//! let mut engine = Engine::new(&Coins, &options);
//! let mut sample = Sample::of_integers(Subject::Losing, &options);
//! for coins in 0..100 {
//!     sample.add(&[coins.into()], engine.verdict(&coins)?)?;
//! }
//! let pattern = sample.pattern()?.expect("one fits");
//! assert_eq!(pattern.statement(), "lost exactly where n is 0 modulo 3");
//! # Ok::<(), optiplay_core::Error>(())
//! ```

mod count;
mod evidence;
mod families;
mod formula;
mod pattern;
mod plot;
mod sample;
mod table;
mod theory;

pub use count::{Order, count_losing};
pub use num_bigint::BigUint;
pub use pattern::Pattern;
pub use sample::{Sample, Subject};
#[doc(hidden)]
pub use theory::Theory;

/// Wide enough for any small multiple of a state's numbers, which have 64 bits.
type Int = i128;
