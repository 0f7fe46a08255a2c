//! A game of one's own with every verb of the command line:
//!
//! ```text
//! cargo run --example own_command_line -- explain 12
//! ```

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Impartial, Input, InputError, Notation, Outcome, Step, Sum};

/// Take a divisor of the heap, but not the whole heap.
struct Divisors;

impl Game for Divisors {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        (1..=heap / 2).filter(move |take| heap % take == 0)
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }
}

impl Impartial for Divisors {}

impl Notation for Divisors {
    const ABOUT: About = About::new(
        "divisors",
        "Take a divisor of one heap, but not the whole heap. Whoever cannot move loses.",
        "12",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }
}

fn main() -> ExitCode {
    // `Sum` turns a game on one heap into one on several, with Grundy values and tables.
    Cli::new("divisors").game::<Sum<Divisors>>().run()
}
