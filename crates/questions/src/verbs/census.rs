//! `census`: counting the reachable positions, and saving or verifying their table.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, AnyLayout, Position};
use optiplay_core::{Outcome, Verdict, Workplace};
use optiplay_store::WorkFolder;
use optiplay_store::files::check_writable;

use crate::args::CensusFlags;
use crate::failure::{Failure, Obstacle, Result};
use crate::print::Form;
use crate::records::{Counts, Extent, Fields, Histogram, Longest, RemotenessCount, ValueCount};
use crate::request::{Opened, Request};
use crate::source::Given;

pub(crate) fn census<'a>(request: &Request<'a>, flags: &'a CensusFlags) -> Result<Counts> {
    request.open(request.position, |mut opened| {
        let (starts, extent) = starts(request, flags, &mut opened)?;
        let game = &mut opened.game;
        starts.iter().rev().try_for_each(|&start| request.spot_check(game, start))?;
        let position = game.show(starts[0])?;
        let may_merge =
            request.form != Form::Json && game.options().symmetry() && !game.has_chance();
        let counts = match &request.common().load {
            Some(path) => verify(request, &mut opened, &starts, path)?,
            None if flags.all && request.endless_winner().is_some() => {
                ask_each(&mut opened.game, &starts, flags)?
            }
            None => {
                if let Some(path) = &flags.workdir {
                    let workplace = workplace(request, &opened, &position, path)?;
                    opened.game.work_at(workplace);
                }
                let taken = take(request, &opened, &starts, flags);
                if opened.game.has_tiers() && flags.workdir.is_none() && starts.len() == 1 {
                    let advice =
                        ". Try a larger --memory, or --workdir DIR to keep the work on disk";
                    taken.map_err(|failure| failure.advised(Obstacle::Memory, advice))?
                } else {
                    taken?
                }
            }
        };
        let has_merged = may_merge && counts.symmetry && opened.game.has_symmetry(starts[0])?;
        let merged = request.subject.about().map_or("symmetric ones", |about| about.merged());
        Ok(Counts { position, extent, merged: has_merged.then_some(merged), ..counts })
    })
}

fn starts<'a>(
    request: &Request<'a>,
    flags: &'a CensusFlags,
    opened: &mut Opened<'_, '_>,
) -> Result<(Vec<Position>, Extent)> {
    let (game, mut starts) = (&mut opened.game, Vec::new());
    if !flags.from.is_empty() && request.is_made_from_position() {
        return Err(Failure::input(format!(
            "each position of {} is a game of its own, so --from has no meaning",
            game.name()
        )));
    }
    if flags.all && !request.has_position() && matches!(game.layout(), AnyLayout::Numbered(_)) {
        starts.push(game.at(&[0])?);
    } else if request.has_position() || flags.from.is_empty() {
        starts.push(request.start(game, opened.source)?.position);
    }
    starts.extend(opened.source.passed.get().into_iter().flatten().skip(1));
    for text in &flags.from {
        starts.push(request.start(game, &request.source(Given::Typed(text.trim())))?.position);
    }
    if !flags.all {
        let extent =
            if starts.len() == 1 { Extent::OneStart } else { Extent::Starts(starts.len()) };
        return Ok((starts, extent));
    }
    let Some(all) = game.all_positions(starts[0])? else {
        return Err(Failure::input(format!(
            "{} can neither list nor number its positions; leave out --all",
            game.name()
        )));
    };
    starts.extend(all);
    Ok((starts, Extent::All))
}

/// The first rank makes sure of the folder before any other looks at it.
fn workplace(
    request: &Request<'_>,
    opened: &Opened<'_, '_>,
    start: &str,
    path: &Path,
) -> Result<Workplace> {
    if !opened.game.has_tiers() {
        return Err(Failure::input(format!(
            "{} lists no tiered census, which is the only kind that can leave memory; leave out --workdir",
            request.game
        )));
    }
    let limits = request.limits;
    let symmetry = if limits.options.symmetry() { "" } else { " with --no-symmetry" };
    let game = format!("{} from {start}{symmetry}", opened.identity);
    let folder = if limits.speaks() {
        WorkFolder::open(path, &game)?
    } else {
        WorkFolder::join(path, &game)
    };
    limits.agree(request.rules.reading.targets.spare_work_folder(path))?;
    let workplace = Workplace::new(Arc::new(folder));
    Ok(limits
        .ranks
        .iter()
        .fold(workplace, |workplace, ranks| workplace.with_team(Arc::clone(ranks) as _)))
}

/// A rank that does not speak only helps to count.
fn take(
    request: &Request<'_>,
    Opened { game, identity, .. }: &Opened<'_, '_>,
    starts: &[Position],
    flags: &CensusFlags,
) -> Result<Counts> {
    let speaks = request.limits.speaks();
    let save = flags.save.as_deref().filter(|_| speaks);
    if let Some(path) = save {
        check_writable(path).map_err(|error| Failure::file("write", path, &error))?;
    }
    let mut tally = Tally::default();
    let census = match flags.histogram && speaks {
        true => game.walk_census(starts, |show, verdict| tally.add(show, verdict))?,
        false => game.census_from(starts)?,
    };
    if let Some(path) = save {
        request.subject.spare_files(request.rules.reading.targets)?;
        optiplay_store::save(&census, identity, path, game.options())?;
    }
    let counts =
        counts(&|outcome| census.count(outcome), census.start_verdict(), census.merges_symmetry());
    Ok(if flags.histogram {
        Counts { histogram: tally.into_histogram(game), ..counts }
    } else {
        counts
    })
}

/// Counts each position once, with the first seat to move. A census would add whichever of them
/// the second seat can meet.
fn ask_each(game: &mut AnyGame<'_>, all: &[Position], flags: &CensusFlags) -> Result<Counts> {
    let (mut tally, mut outcomes) = (Tally::default(), Vec::new());
    for &position in all.iter().unique() {
        let (verdict, name) = (game.verdict(position)?, game.show(position)?);
        outcomes.push(verdict.outcome());
        tally.add(&|| name.clone(), verdict);
    }
    let count = |outcome| outcomes.iter().filter(|&&it| it == outcome).count() as u64;
    let histogram = if flags.histogram { tally.into_histogram(game) } else { Histogram::default() };
    Ok(Counts { histogram, ..counts(&count, game.verdict(all[0])?, false) })
}

fn verify(
    request: &Request<'_>,
    opened: &mut Opened<'_, '_>,
    starts: &[Position],
    path: &Path,
) -> Result<Counts> {
    let Opened { game, identity, .. } = opened;
    let mut table = request.open_table(path, identity)?;
    table.verify(game.options())?;
    let sound_but =
        |why: &str| Err(Failure::input(format!("{} is sound, but {why}", path.display())));
    if starts.len() > 1 {
        return sound_but(
            "does not say which starts it was saved from; solve --load can still answer from it",
        );
    }
    if !table.starts_at(game, starts[0])? {
        let position = game.show(starts[0])?;
        return sound_but(&format!(
            "does not name {position} as the position that it was saved from"
        ));
    }
    if table.merges_symmetry() && request.common().no_symmetry {
        return sound_but("merges symmetric positions; leave out --no-symmetry");
    }
    let counts =
        counts(&|outcome| table.count(outcome), game.verdict(starts[0])?, table.merges_symmetry());
    Ok(Counts { verified: Some(path.into()), ..counts })
}

fn counts(count: &dyn Fn(Outcome) -> u64, start: Verdict, symmetry: bool) -> Counts {
    let [win, loss, draw] = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count);
    Counts {
        position: String::new(),
        positions: win + loss + draw,
        win,
        loss,
        draw,
        symmetry,
        start: Fields(start),
        histogram: Histogram::default(),
        extent: Extent::OneStart,
        merged: None,
        verified: None,
    }
}

/// A histogram in the making.
#[derive(Default)]
struct Tally {
    by_remoteness: BTreeMap<u64, RemotenessCount>,
    by_value: BTreeMap<i64, u64>,
    longest: Option<Longest>,
}

impl Tally {
    fn add(&mut self, show: &dyn Fn() -> String, verdict: Verdict) {
        if let Some(value) = verdict.score() {
            *self.by_value.entry(value).or_default() += 1;
        }
        let Some(remoteness) = verdict.remoteness() else { return };
        let row = self.by_remoteness.entry(remoteness).or_insert(RemotenessCount {
            remoteness,
            win: 0,
            loss: 0,
        });
        *if verdict.outcome() == Outcome::Win { &mut row.win } else { &mut row.loss } += 1;
        // Of equals it keeps the first by name, as their order may depend on the threads.
        if self.longest.as_ref().is_none_or(|longest| remoteness >= longest.remoteness) {
            let position = show();
            if self
                .longest
                .as_ref()
                .is_none_or(|it| remoteness > it.remoteness || position < it.position)
            {
                self.longest = Some(Longest { position, remoteness });
            }
        }
    }

    fn into_histogram(self, game: &AnyGame<'_>) -> Histogram {
        let by_value =
            self.by_value.into_iter().map(|(value, positions)| ValueCount { value, positions });
        Histogram {
            by_remoteness: (!game.is_scored()).then(|| self.by_remoteness.into_values().collect()),
            by_value: game.is_scored().then(|| by_value.collect()),
            longest: self.longest,
        }
    }
}
