//! A census tier by tier, on sorted indexes. It is the same in memory, on disk and on many ranks.
//!
//! Going down, the runs that higher tiers have sent to a tier are merged into its positions, and
//! their moves make runs for the tiers below. Coming back up, each tier is valued from those that
//! its moves reach. Either is a *step*: it is cut into blocks that need nothing of each other, and
//! each block reads and writes only whole pages on a [`Shelf`](crate::Shelf).
//!
//! Where moves stay within a tier, a block follows those that stay within itself. If any crosses
//! to another block, the step is repeated until nothing changes.
//!
//! | File | Job |
//! |---|---|
//! | `rules` | the one loop that needs the game's type |
//! | `page`, `plan` | pages of indexes, and cutting a tier into blocks |
//! | `steps` | sharing out a step's blocks, and skipping those that an earlier run has done |
//! | `find`, `value` | the work of one block, going down and coming up |
//! | `outbox`, `words` | gathering what moves reach, in sparse bitmaps |
//! | `same_rules` | noticing that an earlier run had other rules |
//! | `lookup`, `cycles` | the values of moves that leave a block, and of those that do not |

mod cycles;
mod find;
mod lookup;
mod outbox;
mod page;
mod plan;
mod rules;
mod same_rules;
mod steps;
mod value;
mod words;

use std::collections::BTreeMap;

use crate::census::tiered::lookup::Valued;
use crate::census::tiered::page::{ENDLESS, Page};
use crate::census::tiered::rules::{Place, TierRules, Traits, Typed};
use crate::census::tiered::steps::{Phase, Steps};
use crate::limits::{Error, Options, Progress, Result};
use crate::rules::{
    CyclicTiers, Game, HasUtility, Indexed, Outcome, Tiered, Utility, Value, Verdict,
};
use crate::solver::{CompactCensus, Counted, Solvers, Tally, Visit, lone, walked};
use crate::storage::Workplace;

impl<G: Game> Solvers<'_, G> {
    /// Takes a census tier by tier, on sorted indexes: in memory, or at a [`Workplace`].
    pub fn tiered_census(mut self) -> Self
    where
        G: Indexed + Tiered,
    {
        let game = self.game;
        self.claims.indexed = Some(game);
        self.claims.tiered = Some(game);
        let place = |state: &_| Place { bucket: game.tier(state) as u64, index: game.index(state) };
        self.census = Some(tiered::<G, false>(game, place, false));
        self.tiered = Some(Box::new(move |misere| tiered::<G, false>(game, place, misere)));
        self
    }

    /// The same for tiers with cycles inside them. In memory, a game that also lists
    /// [packed retrograde analysis](Solvers::packed_retrograde) is counted by that, which is
    /// quicker.
    pub fn cyclic_tiered_census(mut self) -> Self
    where
        G: CyclicTiers,
    {
        let game = self.game;
        self.claims.indexed = Some(game);
        self.claims.cyclic_tiers = Some(game);
        let place = |state: &_| Place {
            bucket: u64::from(game.tier(state)) << 32 | u64::from(game.pocket(state)),
            index: game.index(state),
        };
        self.census.get_or_insert_with(|| tiered::<G, true>(game, place, false));
        self.tiered = Some(Box::new(move |misere| tiered::<G, true>(game, place, misere)));
        self.may_cycle()
    }
}

fn tiered<'g, G: Indexed, const IS_CYCLIC: bool>(
    game: &'g G,
    place: impl Fn(&G::State) -> Place + Copy + Send + Sync + 'g,
    misere: bool,
) -> CompactCensus<'g, G::State> {
    CompactCensus {
        count: Box::new(move |starts, options, workplace, by_state| {
            let symmetry = options.symmetry();
            let traits =
                Traits { is_score: G::Value::IS_SCORE, is_cyclic: IS_CYCLIC, symmetry, misere };
            let rules = Typed::<G, _, IS_CYCLIC> { game, place, traits };
            walked(game, census(&rules, place(lone(starts)?), options, workplace), by_state)
        }),
        key: Box::new(move |state| key(place(state)).to_vec()),
        scheme: "tier-index",
        is_array: false,
    }
}

/// Both numbers are big-endian, so that keys sort as places do.
fn key(Place { bucket, index }: Place) -> [u8; 16] {
    (u128::from(bucket) << 64 | u128::from(index)).to_be_bytes()
}

/// The pages of each tier.
type Tiers = BTreeMap<u64, Vec<Page>>;

fn census<'g>(
    rules: &dyn TierRules,
    start: Place,
    options: &Options,
    workplace: Option<&Workplace>,
) -> Counted<'g> {
    let sample = workplace.map(|_| same_rules::sample(rules, start)).transpose()?;
    let workplace = workplace.cloned().unwrap_or_else(|| Workplace::in_memory(options));
    let mut steps = Steps::new(rules, &workplace, options);
    let has_digest = steps.claim(start, sample.as_ref().map_or(0, |&(_, digest)| digest))?;
    let positions = find_positions(&mut steps, start)?;
    let (valued, counts) = value_positions(&mut steps, positions)?;

    let is_score = rules.traits().is_score;
    if let Some((sampled, _)) = sample.filter(|_| !has_digest) {
        same_rules::test_values(&sampled, &valued, &workplace, is_score)?;
    }
    let utility = valued.utility(start, &workplace, is_score)?.expect("the start was found");
    let tally = Solved { valued, counts, is_score, workplace, options: options.clone() };
    Ok((verdict(utility, is_score), Box::new(tally)))
}

fn find_positions(steps: &mut Steps<'_>, start: Place) -> Result<Tiers> {
    let traits = steps.rules.traits();
    let mut runs = Tiers::from([(traits.tier_of(start.bucket), vec![steps.begin(start)?])]);
    let mut positions = Tiers::new();
    while let Some((tier, mut sources)) = runs.pop_last() {
        // A tier that has sent runs to itself is gone through again.
        sources.extend(positions.remove(&tier).unwrap_or_default());
        sources.sort_by_key(|page| (page.bucket, page.first));
        let progress = |done, all| Progress::new(done, "positions merged").of(all).in_tier(tier);
        let report = steps.run(Phase::Find, &sources, &progress, &|block, task| {
            find::find(block, &sources, task)
        })?;
        for page in report.pages {
            let tiers = if page.is_run() { &mut runs } else { &mut positions };
            tiers.entry(traits.tier_of(page.bucket)).or_default().push(page);
        }
        steps.release(&sources)?;
    }
    Ok(positions)
}

/// Also returns how many positions are lost, drawn and won.
fn value_positions(steps: &mut Steps<'_>, positions: Tiers) -> Result<(Valued, [u64; 3])> {
    let total = positions.values().flatten().map(|page| u64::from(page.count)).sum();
    let mut valued = Valued::default();
    let mut counts = [0; 3];
    for (tier, mut sources) in positions {
        let earlier: u64 = counts.iter().sum();
        let progress = |done, _| Progress::new(earlier + done, "positions").of(total).in_tier(tier);
        loop {
            let report = steps.run(Phase::Value, &sources, &progress, &|block, task| {
                value::value(block, &sources, &valued, task)
            })?;
            valued.replace(&report.pages);
            steps.release(&sources)?;
            sources = report.pages;
            if !(report.has_crossed && report.has_changed) {
                counts = [0, 1, 2].map(|outcome| counts[outcome] + report.counts[outcome]);
                break;
            }
        }
    }
    Ok((valued, counts))
}

fn verdict(utility: Utility, is_score: bool) -> Verdict {
    match utility {
        _ if is_score => Verdict::from_score(utility),
        ENDLESS => Verdict::ENDLESS,
        _ => Outcome::verdict(utility),
    }
}

/// Rules that gave other moves going down, or a shelf that has served another version of them.
fn changed_rules() -> Error {
    Error::BrokenLaw("the moves are not the same as when the positions were found".into())
}

struct Solved {
    valued: Valued,
    counts: [u64; 3],
    is_score: bool,
    workplace: Workplace,
    options: Options,
}

impl Tally for Solved {
    fn counts(&self) -> [u64; 3] {
        self.counts
    }

    fn visit(&self, visit: Visit<'_>) -> Result<()> {
        for page in self.valued.pages() {
            self.options.check_limits()?;
            let (indexes, utilities) = page.read_valued(&self.workplace, self.is_score)?;
            for (index, utility) in indexes.into_iter().zip(utilities) {
                let place = Place { bucket: page.bucket, index };
                if visit(&key(place), verdict(utility, self.is_score)).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
