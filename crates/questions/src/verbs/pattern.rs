//! `pattern` and `plot`: a range of heaps, described and drawn.

use optiplay_core::Progress;
use optiplay_core::erased::{Allowed, AnyLayout, Place};
use optiplay_pattern::{Order, Sample, Subject, Theory};

use crate::open::{OpenGame, Purpose};
use crate::records::{Document, PatternFound};
use crate::refusal::{Refusal, Result};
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
            theory = self.ask(&bare, ON_HEAPS, |asking| Ok(Theory::of(asking.game, sample)?))?;
        }
        let pattern =
            theory.conclude(sample).map_err(|it| request.setup.allowance.advise(it.into()))?;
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
        let what = sample.subject().in_words();
        Ok(Document::Svg(sample.plot(&format!("{}: {what}", self.heading(request.setup).title()))?))
    }
}
