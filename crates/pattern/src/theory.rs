//! What the theory of heap games adds to a sample: a proof, or a warning.

use optiplay_core::erased::{Allowed, AnyGame, AnyLayout};
use optiplay_core::{Error, Outcome, Result, Verdict};

use crate::pattern::Pattern;
use crate::sample::{Sample, Subject};

/// What more is known of a game's heaps than a sample shows.
#[derive(Debug)]
pub enum Theory {
    /// A period gives the pattern for all sizes.
    Proves(Pattern),
    /// Why whatever the sample shows would be an accident of its range.
    Warns(String),
    /// Nothing.
    Silent,
}

impl Theory {
    /// For a sample whose numbers are the game's own heaps. It changes which solvers are allowed.
    ///
    /// # Errors
    /// The engine's.
    pub fn of(game: &mut dyn AnyGame, sample: &Sample) -> Result<Self> {
        match consult(game, sample) {
            // Heaps with a cycle have no Grundy values to consult.
            Err(Error::Cycle { .. }) => Ok(Self::Silent),
            theory => theory,
        }
    }

    /// The pattern to offer, or else why there is none.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn conclude(self, sample: &Sample) -> Result<Result<Pattern, String>> {
        Ok(match self {
            Self::Proves(pattern) => Ok(pattern),
            Self::Warns(why) => Err(format!("no pattern is offered, as {why}")),
            Self::Silent => sample.pattern()?.ok_or_else(|| {
                format!("no pattern was found. These were tried: {}", sample.tried().join("; "))
            }),
        })
    }
}

fn consult(game: &mut dyn AnyGame, sample: &Sample) -> Result<Theory> {
    /// The single heaps of a sum are cheap, so they are looked at this far at least.
    const SINGLE_HEAPS: u64 = 1000;
    let is_misere = !game.rules().is_impartial();
    let is_sum = sample.width() > 1;
    let applies = match is_sum {
        true => game.adds_heaps(),
        false => {
            game.layout() == AnyLayout::Heaps(1)
                && !(is_misere && sample.subject() == Subject::Grundy)
        }
    };
    if !applies {
        return Ok(Theory::Silent);
    }
    let largest = u64::try_from(sample.largest()).unwrap_or(0).min(1 << 22);
    if let Some(needed) = game.period(Some(0))?.and_then(|it| it.least_needed()) {
        if let Some(period) = game.period(Some(largest.max(20_000)))?.and_then(|it| it.proved()) {
            let values = single_heaps(game, period.preperiod() + period.period())?;
            return Ok(sample
                .proved_pattern(period, &values)
                .map_or(Theory::Silent, Theory::Proves));
        }
        if largest / 4 < needed {
            return Ok(Theory::Warns(format!(
                "some moves of this game show only in heaps near {needed}"
            )));
        }
    }
    if is_sum && largest < SINGLE_HEAPS {
        let mut single = Sample::of_integers(Subject::Grundy, game.options());
        for (heap, value) in (0..).zip(single_heaps(game, SINGLE_HEAPS + 1)?) {
            single.add(&[heap], Verdict::from_grundy(value))?;
        }
        if single.pattern()?.is_none() {
            let tried = single.tried().join("; ");
            return Ok(Theory::Warns(format!(
                "the Grundy values of single heaps up to {SINGLE_HEAPS} show none. These were tried: {tried}"
            )));
        }
    }
    Ok(Theory::Silent)
}

/// The Grundy values of the first heaps. In misère play, just 0 for lost and 1 for won.
fn single_heaps(game: &mut dyn AnyGame, count: u64) -> Result<Vec<u64>> {
    game.allow(if game.rules().is_impartial() {
        Allowed::ForGrundyValues
    } else {
        Allowed::ForRanges
    })?;
    let mut values = Vec::new();
    for heap in (0..count).rev() {
        let verdict = game.verdict_on_heap(heap)?;
        values.push(verdict.grundy().unwrap_or((verdict.outcome() != Outcome::Loss).into()));
    }
    values.reverse();
    Ok(values)
}
