//! Points with cycles: endgames of Oware. With few seeds left, play can go round for ever, and that
//! adds nothing to either side.
//!
//! Try `cargo run --release --example oware -- solve 0 0 1 0 2 1 1 0 0 2 0 1`.

use std::process::ExitCode;

use itertools::Itertools;
use optiplay::{About, Cli, Game, Input, InputError, Notation, Picture, Score, Step};

struct Oware;

/// The mover's six pits and then the opponent's, in the direction of sowing.
type Pits = [u8; 12];

fn seeds(pits: &[u8]) -> Score {
    pits.iter().map(|&seeds| Score::from(seeds)).sum()
}

impl Game for Oware {
    type State = Pits;
    type Move = usize;
    type Value = Score;

    /// An opponent who has no seeds must be given some.
    fn moves(&self, pits: &Pits) -> impl IntoIterator<Item = usize> {
        let must_feed = seeds(&pits[6..]) == 0;
        (0..6).filter(move |&pit| usize::from(pits[pit]) >= if must_feed { 6 - pit } else { 1 })
    }

    fn play(&self, &(mut pits): &Pits, &from: &usize) -> Step<Self> {
        let sown = std::mem::take(&mut pits[from]);
        let mut last = from;
        for pit in (0..12).cycle().skip(from).filter(|&pit| pit != from).take(sown.into()) {
            pits[pit] += 1;
            last = pit;
        }
        let taken = (6..=last).rev().take_while(|&pit| matches!(pits[pit], 2 | 3)).count();
        let taken = last + 1 - taken..last + 1;
        // A move that would take all the opponent's seeds takes none.
        let gain = Some(seeds(&pits[taken.clone()])).filter(|&gain| gain < seeds(&pits[6..]));
        if gain.is_some() {
            pits[taken].fill(0);
        }
        pits.rotate_left(6);
        Step::to(pits).gain(gain.unwrap_or(0))
    }

    /// When the mover has no move, each player keeps the seeds on their side.
    fn terminal(&self, pits: &Pits) -> Option<Score> {
        let is_stuck = self.moves(pits).into_iter().next().is_none();
        is_stuck.then(|| seeds(&pits[..6]) - seeds(&pits[6..]))
    }

    fn show(&self, pits: &Pits) -> String {
        pits.iter().join(" ")
    }
}

impl Notation for Oware {
    const ABOUT: About = About::new(
        "oware",
        "Sow the seeds of one of your pits, numbered from 0. If the last makes 2 or 3 in a pit of the \
         opponent's, take those, and any such pits just before it.",
        "0 0 0 0 1 1 1 0 0 0 0 1",
    );

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<Pits, InputError> {
        let pits = input.heaps()?.into_iter().map(|seeds| seeds.min(49) as u8).collect_array();
        pits.filter(|pits: &Pits| seeds(pits) <= 48).ok_or_else(|| {
            InputError::new(
                "give your six pits and then the opponent's, with at most 48 seeds in all",
            )
        })
    }

    fn picture(&self, pits: &Pits) -> Option<Picture> {
        Some(Picture::pits(&pits[..6], &pits[6..]).with_column_labels(0..))
    }
}

fn main() -> ExitCode {
    Cli::new("oware").game::<Oware>().run()
}
