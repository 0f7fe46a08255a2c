//! `pattern` and `plot`: a range of heaps, described and drawn.

use optiplay_core::erased::{Allowed, AnyGame, AnyLayout, Place};
use optiplay_core::{Outcome, Progress, Verdict};
use optiplay_pattern::{Order, Pattern, Sample, Subject};

use crate::open::{OpenGame, Purpose};
use crate::records::{Document, PatternFound};
use crate::refusal::{Kind, Refusal, Result};
use crate::request::{Given, Request};
use crate::verbs::table::for_each_size;

#[derive(Clone, Copy)]
pub struct RangeRequest {
    /// The largest heap, in place of a position.
    pub to: Option<u64>,
    pub subject: Subject,
}

impl RangeRequest {
    pub fn new(to: Option<u64>, grundy: bool) -> Self {
        Self { to, subject: if grundy { Subject::Grundy } else { Subject::Losing } }
    }
}

const ON_HEAPS: Purpose =
    Purpose { wants_heaps: true, saves_table: false, trusts_nothing: false, adds_chance: false };

impl OpenGame {
    /// Solves all heaps up to those of the position, or up to a size.
    pub fn sample(&mut self, request: &Request<'_>, wanted: RangeRequest) -> Result<Sample> {
        if wanted.to.is_some() && request.has_position() {
            let refusal = Refusal::input("a position has a range of its own");
            return Err(refusal.advise(", so it cannot be used with {to}"));
        }
        let no_heaps = Refusal::input(format!(
            "{} is not laid out as heaps, so its positions have no numbers to go by",
            self.heading(request.setup).title()
        ));
        if self.is_made_from_position(request)? {
            return Err(no_heaps);
        }
        self.ask(request, ON_HEAPS, |asking| {
            let AnyLayout::Heaps(count) = asking.game.layout() else {
                return Err(no_heaps.clone());
            };
            let largest = if request.has_position() || !request.after.is_empty() {
                asking.start()?.position
            } else {
                let by_default = [1000, 100].get(count - 1).copied().unwrap_or(15);
                asking.game.at(&vec![wanted.to.unwrap_or(by_default); count])?
            };
            if wanted.subject == Subject::Grundy {
                asking.hold_to_grundy()?;
            } else if request.setup.solver.is_none() {
                asking.game.allow(Allowed::ForRanges)?;
            }
            asking.spot_check(largest)?;

            let options = asking.game.options().clone();
            let (heaps, mut sample) = match asking.game.place(largest) {
                Place::Heaps(heaps) if heaps.len() == 1 => {
                    (heaps, Sample::of_integers(wanted.subject, &options))
                }
                Place::Heaps(heaps) if heaps.len() > 1 => {
                    let sample = Sample::of_tuples(heaps.len(), wanted.subject, &options);
                    (heaps, sample)
                }
                _ => return Err(no_heaps.clone()),
            };
            // A range that cannot fit is refused before it is solved.
            drop(options.reserve(
                heaps.iter().fold(24, |bytes, heap| heap.saturating_add(1).saturating_mul(bytes)),
            )?);
            // The largest first, so that one pass of the solver settles them all.
            asking.game.verdict(largest)?;
            let mut state = Vec::new();
            for_each_size(asking.game, &heaps, Order::Matters, &mut |game, position, heaps| {
                state.clear();
                state.extend(heaps.iter().copied().map(i128::from));
                sample.add(&state, game.verdict(position)?)?;
                if sample.count().is_multiple_of(1 << 12) {
                    options.checkpoint(Progress::new(sample.count() as u64, "positions"))?;
                }
                Ok(())
            })?;
            Ok(sample)
        })
    }

    /// With `are_states`, the numbers of the sample are the game's own states, and not parameters.
    /// A theorem about its heaps may then apply.
    pub fn pattern(
        &mut self,
        request: &Request<'_>,
        sample: &Sample,
        are_states: bool,
    ) -> Result<PatternFound> {
        let bare = request.at(Given::Typed(""));
        let mut theory = Theory::Silent;
        if are_states && request.setup.load.is_none() && !self.is_made_from_position(request)? {
            match self.ask(&bare, ON_HEAPS, |asking| consult_theory(asking.game, sample)) {
                // Heaps with a cycle have no Grundy values to consult.
                Err(refusal) if refusal.kind == Kind::Cycle => {}
                consulted => theory = consulted?,
            }
        }
        let pattern = match theory {
            Theory::Proves(pattern) => Ok(pattern),
            Theory::Warns(why) => Err(format!("no pattern is offered, as {why}")),
            Theory::Silent => {
                let found = sample
                    .pattern()
                    .map_err(|error| request.setup.allowance.advise(error.into()))?;
                found.ok_or_else(|| {
                    format!("no pattern was found. These were tried: {}", sample.tried().join("; "))
                })
            }
        };
        Ok(PatternFound {
            found: pattern.is_ok(),
            proved: pattern.as_ref().is_ok_and(|it| it.is_proved()),
            code: pattern.as_ref().ok().map(|it| it.code().into()),
            statement: pattern.map_or_else(|why| why, |it| it.statement().into()),
            checked: sample.count(),
            extent: sample.extent(),
        })
    }

    pub fn plot(&self, request: &Request<'_>, sample: &Sample) -> Result<Document> {
        let what = match sample.subject() {
            Subject::Losing => "outcomes for the player to move",
            Subject::Grundy => "Grundy values",
        };
        Ok(Document::Svg(sample.plot(&format!("{}: {what}", self.heading(request.setup).title()))?))
    }
}

/// What more is known of a game's heaps than a sample shows.
enum Theory {
    Proves(Pattern),
    /// Why whatever the sample shows would be an accident of its range.
    Warns(String),
    Silent,
}

fn consult_theory(game: &mut dyn AnyGame, sample: &Sample) -> Result<Theory> {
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
