//! `census`: counting the reachable positions, and saving or verifying their table.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, AnyLayout, CensusPlan, Position};
use optiplay_core::{Objective, Outcome, Team, Verdict, Workplace};
use optiplay_store::WorkFolder;
use optiplay_store::files::check_writable;

use crate::asking::Asking;
use crate::made::{open_table, table_name};
use crate::open::{OpenGame, Purpose};
use crate::records::{Counts, Extent, Fields, Histogram, Longest, RemotenessCount, ValueCount};
use crate::refusal::{Kind, Refusal, Result, refuse_together};
use crate::request::{Given, Request};

#[derive(Clone, Default)]
pub struct CensusRequest<'a> {
    /// Where to write the solved table.
    pub save: Option<&'a Path>,
    /// Every position that the game can list or number, whether or not play reaches it.
    pub all: bool,
    /// More positions to start from.
    pub from: Vec<Given<'a>>,
    pub histogram: bool,
    /// The folder that holds the work, in place of memory.
    pub workdir: Option<&'a Path>,
    /// The processes that share that folder. Only the first saves, and makes a histogram.
    pub team: Option<Arc<dyn Team>>,
}

impl CensusRequest<'_> {
    fn refuse_conflicts(&self, request: &Request<'_>) -> Result<()> {
        let setup = request.setup;
        let load = ("load", setup.load.is_some());
        let all = ("all", self.all);
        let from = ("from", !self.from.is_empty());
        refuse_together(load, &[("save", self.save.is_some()), ("histogram", self.histogram)])?;
        refuse_together(from, &[all, ("after", !request.after.is_empty())])?;
        let solver = ("solver", setup.solver.is_some());
        let endless_wins = ("endless_wins", setup.variant.endless_wins.is_some());
        refuse_together(
            ("workdir", self.workdir.is_some()),
            &[load, all, from, solver, endless_wins],
        )
    }

    fn is_leader(&self) -> bool {
        self.team.as_ref().is_none_or(|team| team.rank() == 0)
    }
}

impl OpenGame {
    pub fn census(&mut self, request: &Request<'_>, wanted: &CensusRequest<'_>) -> Result<Counts> {
        wanted.refuse_conflicts(request)?;
        if !wanted.from.is_empty() && self.is_made_from_position(request)? {
            let game = self.heading(request.setup).title();
            let refusal = Refusal::input(format!("each position of {game} is a game of its own"));
            return Err(refusal.advise(", so {from} has no meaning"));
        }
        let saves_table = wanted.save.is_some() || wanted.workdir.is_some();
        self.ask(request, Purpose { saves_table, ..Purpose::default() }, |asking| {
            if wanted.histogram && asking.game.rules().has_chance() {
                let refusal = Refusal::input("a game of chance has no plies or scores to count by");
                return Err(refusal.advise("; leave out {histogram}"));
            }
            let (starts, extent) = starts(asking, wanted)?;
            starts.iter().rev().try_for_each(|&start| asking.spot_check(start))?;
            let position = asking.game.show(starts[0])?;
            let counts = match &request.setup.load {
                Some(path) => verify(asking, &starts, path)?,
                None if wanted.all && asking.description.endless_winner.is_some() => {
                    ask_each(asking.game, &starts, wanted)?
                }
                None => take(asking, &starts, wanted)?,
            };
            let has_merged =
                request.is_for_people && counts.symmetry && asking.game.has_symmetry(starts[0])?;
            let merged = asking.game_type.about().map_or("symmetric ones", |about| about.merged());
            let objective = asking.game.rules().objective();
            Ok(Counts {
                position,
                objective,
                extent,
                merged: has_merged.then_some(merged),
                ..counts
            })
        })
    }
}

fn starts(asking: &mut Asking<'_>, wanted: &CensusRequest<'_>) -> Result<(Vec<Position>, Extent)> {
    let has_position = asking.request.has_position();
    let mut starts = match asking.game.layout() {
        AnyLayout::Numbered(_) if wanted.all && !has_position => vec![asking.game.at(&[0])?],
        _ if has_position || wanted.from.is_empty() => asking.starts()?,
        _ => Vec::new(),
    };
    for &position in &wanted.from {
        starts.push(asking.start_at(position)?.position);
    }
    if !wanted.all {
        let extent =
            if starts.len() == 1 { Extent::OneStart } else { Extent::Starts(starts.len()) };
        return Ok((starts, extent));
    }
    let Some(all) = asking.game.all_positions(starts[0])? else {
        let game = &asking.description.name;
        let refusal = Refusal::input(format!("{game} can neither list nor number its positions"));
        return Err(refusal.advise("; leave out {all}"));
    };
    starts.extend(all);
    Ok((starts, Extent::All))
}

/// The leader makes sure of the folder before any other process looks at it.
fn workplace(
    asking: &Asking<'_>,
    start: Position,
    path: &Path,
    wanted: &CensusRequest<'_>,
) -> Result<Workplace> {
    if !asking.game.has_tiers() {
        let refusal = Refusal::input(format!(
            "{} lists no tiered census, which is the only kind that can leave memory",
            asking.description.name
        ));
        return Err(refusal.advise("; leave out {workdir}"));
    }
    // These words are stored in the folder, and so are the same at every door.
    let symmetry =
        if asking.request.setup.variant.no_symmetry { " with --no-symmetry" } else { "" };
    let name = table_name(asking.game_type, asking.identity)?;
    let game = format!("{name} from {}{symmetry}", asking.game.show(start)?);
    let folder = if wanted.is_leader() {
        WorkFolder::open(path, &game)?
    } else {
        WorkFolder::join(path, &game)
    };
    asking.request.targets.spare_work_folder(path)?;
    let workplace = Workplace::new(Arc::new(folder));
    let Some(team) = &wanted.team else { return Ok(workplace) };
    team.meet(Ok(()))?;
    Ok(workplace.with_team(Arc::clone(team)))
}

fn take(asking: &Asking<'_>, starts: &[Position], wanted: &CensusRequest<'_>) -> Result<Counts> {
    let game = &*asking.game;
    let workplace =
        wanted.workdir.map(|path| workplace(asking, starts[0], path, wanted)).transpose()?;
    let save = wanted.save.filter(|_| wanted.is_leader());
    if let Some(path) = save {
        check_writable(path).map_err(|error| Refusal::file("write", path, &error))?;
    }
    let name = save.map(|_| table_name(asking.game_type, asking.identity)).transpose()?;

    let tally = RefCell::new(Tally::default());
    let add = |show: &dyn Fn() -> String, verdict| tally.borrow_mut().add(show, verdict);
    let visit = (wanted.histogram && wanted.is_leader()).then_some(&add as _);
    let plan = CensusPlan { method: None, workplace: workplace.as_ref(), visit };
    let census = game.census(starts, plan).map_err(|error| {
        let refusal = Refusal::from(error);
        let could_leave_memory = game.has_tiers() && workplace.is_none() && starts.len() == 1;
        if refusal.kind == Kind::Memory && could_leave_memory {
            return refusal
                .advise(". Try a larger {memory}, or {workdir} to keep the work on disk");
        }
        refusal
    })?;

    if let Some((path, name)) = save.zip(name) {
        asking.game_type.files()?.iter().try_for_each(|file| asking.request.targets.spare(file))?;
        optiplay_store::save(&census, &name, path, game.options())?;
    }
    let histogram = tally.take().into_histogram(game, wanted);
    let count = |outcome| census.count(outcome);
    Ok(Counts { histogram, ..counts(&count, census.start_verdict(), census.merges_symmetry()) })
}

/// Counts each position once, with the first seat to move. A census would add whichever of them
/// the second seat can meet.
fn ask_each(
    game: &mut dyn AnyGame,
    all: &[Position],
    wanted: &CensusRequest<'_>,
) -> Result<Counts> {
    let mut tally = Tally::default();
    let mut outcomes = Vec::new();
    for &position in all.iter().unique() {
        let verdict = game.verdict(position)?;
        let name = game.show(position)?;
        outcomes.push(verdict.outcome());
        tally.add(&|| name.clone(), verdict);
    }
    let count = |outcome| outcomes.iter().filter(|&&it| it == outcome).count() as u64;
    let histogram = tally.into_histogram(game, wanted);
    Ok(Counts { histogram, ..counts(&count, game.verdict(all[0])?, false) })
}

fn verify(asking: &mut Asking<'_>, starts: &[Position], path: &Path) -> Result<Counts> {
    let game = &mut *asking.game;
    let mut table = open_table(path, asking.game_type, asking.identity, game.options())?;
    table.verify(game.options())?;
    let sound_but = |why: &str| Refusal::input(format!("{} is sound, but {why}", path.display()));
    if starts.len() > 1 {
        let refusal = sound_but("does not say which starts it was saved from");
        return Err(refusal.advise("; other questions can still answer from it with {load}"));
    }
    if !table.starts_at(game, starts[0])? {
        let position = game.show(starts[0])?;
        return Err(sound_but(&format!(
            "does not name {position} as the position that it was saved from"
        )));
    }
    if table.merges_symmetry() && asking.request.setup.variant.no_symmetry {
        return Err(sound_but("merges symmetric positions").advise("; leave out {no_symmetry}"));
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
        objective: Objective::Versus,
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

    fn into_histogram(self, game: &dyn AnyGame, wanted: &CensusRequest<'_>) -> Histogram {
        if !wanted.histogram {
            return Histogram::default();
        }
        let is_scored = game.rules().is_scored();
        let by_value =
            self.by_value.into_iter().map(|(value, positions)| ValueCount { value, positions });
        Histogram {
            by_remoteness: (!is_scored).then(|| self.by_remoteness.into_values().collect()),
            by_value: is_scored.then(|| by_value.collect()),
            longest: self.longest,
        }
    }
}
