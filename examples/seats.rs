//! The game of `docs/guide.md`, with every step taken: `cargo run --example seats -- solve 40`.

use std::process::ExitCode;

use optiplay::{About, Cli, Game, Impartial, Input, InputError, Notation, Outcome, Solvers, Step};

/// Players take turns seating a guest in a row. No two guests may sit side by side.
struct Seats;

impl Game for Seats {
    type State = u64; // a bit for each seat that can still be taken
    type Move = u32;
    type Value = Outcome;

    fn moves(&self, &free: &u64) -> impl IntoIterator<Item = u32> {
        (0..64).filter(move |seat| free >> seat & 1 == 1)
    }

    fn play(&self, free: &u64, seat: &u32) -> Step<Self> {
        let taken = 1 << seat;
        Step::to(free & !(taken << 1 | taken | taken >> 1))
    }

    fn canonical(&self, free: u64) -> u64 {
        let flush = |seats: u64| seats.unbounded_shr(seats.trailing_zeros());
        flush(free).min(flush(free.reverse_bits()))
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).grundy()
    }

    fn show(&self, free: &u64) -> String {
        format!("{free:b}")
    }
}

impl Impartial for Seats {
    fn parts(&self, free: &u64) -> impl IntoIterator<Item = u64> {
        let mut rest = *free;
        std::iter::from_fn(move || {
            // Adding the lowest free seat carries through its whole run.
            let run = rest & !rest.wrapping_add(rest & rest.wrapping_neg());
            rest ^= run;
            (run != 0).then_some(run)
        })
    }
}

fn row(seats: u64) -> u64 {
    u64::MAX.unbounded_shr(64 - seats as u32)
}

impl Notation for Seats {
    const ABOUT: About =
        About::new("seats", "Seat a guest, not next to another. No move loses.", "9");

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Seats)
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        match input.heap()? {
            seats @ ..=64 => Ok(row(seats)),
            _ => Err(InputError::new("a row has at most 64 seats")),
        }
    }
}

fn main() -> ExitCode {
    Cli::new("seats").game::<Seats>().run()
}
