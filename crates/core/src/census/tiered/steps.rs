//! Sharing out the blocks of each step, and skipping those that an earlier run has done.
//!
//! A step's plan goes on the shelf first. Each block ends by adding a report, which lists the pages
//! that it has written. Plans and reports are never removed, and all that the census does next
//! follows from them. So going on after a stop is only running again, and finding reports there.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::census::tiered::page::{Page, Record, encode, put_number, take_number, unreadable};
use crate::census::tiered::plan::{Block, Piece, cut};
use crate::census::tiered::rules::{Place, Successors, TierRules};
use crate::census::tiered::same_rules::other_rules;
use crate::limits::{Error, Options, Progress, Reservation, Result};
use crate::rules::Utility;
use crate::storage::Workplace;

/// A block is at least and at most so large, if memory allows.
const SMALLEST: u64 = 1 << 15;
const LARGEST: u64 = 1 << 22;
/// How many blocks each thread gets in a step, and at most between two meetings of the ranks.
const TURNS: u64 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Find,
    Value,
}

/// What a block has done, or all blocks of a step.
#[derive(Default)]
pub(super) struct Report {
    pub(super) pages: Vec<Page>,
    /// How many of its positions are lost, drawn and won.
    pub(super) counts: [u64; 3],
    /// Whether a move within the tier was valued from the step before, and whether any value
    /// differs from that step's.
    pub(super) has_crossed: bool,
    pub(super) has_changed: bool,
}

/// One block's means of work.
pub(super) struct Task<'a> {
    pub(super) rules: &'a dyn TierRules,
    pub(super) workplace: &'a Workplace,
    pub(super) options: &'a Options,
    /// The bytes of memory that it should keep to.
    pub(super) room: usize,
    pub(super) report: Report,
    /// Its positions, and the runs that are not on the shelf yet.
    unwritten: [Unwritten; 2],
}

struct Unwritten {
    record: Record,
    pages: Vec<Vec<u8>>,
    memory: Reservation,
}

impl Task<'_> {
    /// The most positions that it takes on at once.
    pub(super) fn most_positions(&self) -> usize {
        positions_in(self.room, self.rules.traits().is_cyclic)
    }

    /// [`TierRules::expand`], and now and then a look at the limits.
    pub(super) fn expand(
        &self,
        piece: &Piece,
        indexes: &[u64],
        first: usize,
        successors: &mut Successors,
    ) -> Result<usize> {
        if first % (128 * Successors::PARENTS) < Successors::PARENTS {
            self.options.check_limits()?;
        }
        self.rules.expand(piece, indexes, first, successors)
    }

    /// `utilities` is empty while positions are being found.
    pub(super) fn add_positions(
        &mut self,
        bucket: u64,
        indexes: &[u64],
        utilities: &[Utility],
    ) -> Result<()> {
        let utilities = utilities.chunks(Page::POSITIONS).chain(std::iter::repeat(&[][..]));
        indexes
            .chunks(Page::POSITIONS)
            .zip(utilities)
            .try_for_each(|(it, utilities)| self.add_page(0, bucket, it, utilities))
    }

    pub(super) fn add_run(&mut self, bucket: u64, indexes: &[u64]) -> Result<()> {
        indexes.chunks(Page::RUN).try_for_each(|indexes| self.add_page(1, bucket, indexes, &[]))
    }

    fn add_page(
        &mut self,
        kind: usize,
        bucket: u64,
        indexes: &[u64],
        utilities: &[Utility],
    ) -> Result<()> {
        let Unwritten { record, pages, memory } = &mut self.unwritten[kind];
        let bytes = encode(indexes, utilities, self.rules.traits().is_score);
        memory.grow((bytes.len() + 2 * size_of::<Page>()) as u64)?;
        let first = indexes[0];
        let last = indexes[indexes.len() - 1];
        let count = indexes.len() as u32;
        let number = pages.len() as u32;
        self.report.pages.push(Page { bucket, first, last, count, record: *record, number });
        pages.push(bytes);
        Ok(())
    }

    pub(super) fn write_runs(&mut self) -> Result<()> {
        let Unwritten { record, pages, memory } = &mut self.unwritten[1];
        if !pages.is_empty() {
            self.workplace.shelf.put(&record.to_string(), &std::mem::take(pages))?;
            *memory = self.options.reservation();
            record.part += 1;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.write_runs()?;
        let [Unwritten { record, pages, .. }, _] = &self.unwritten;
        if !pages.is_empty() {
            self.workplace.shelf.put(&record.to_string(), pages)?;
        }
        let Report { pages, counts, has_crossed, has_changed } = self.report;
        let pages = pages.iter().flat_map(|page| {
            let part = page.record.part.into();
            let number = page.number.into();
            [part, number, page.bucket, page.first, page.last - page.first, page.count.into()]
        });
        let numbers = counts.into_iter().chain([has_crossed.into(), has_changed.into()]);
        write_numbers(self.workplace, &report_name(record.step, record.block), numbers.chain(pages))
    }
}

/// Among cycles, a position needs room for its moves as well.
fn positions_in(room: usize, is_cyclic: bool) -> usize {
    (room / if is_cyclic { 192 } else { 64 }).max(1)
}

fn report_name(step: u32, block: u32) -> String {
    format!("{step}-{block}.report")
}

fn write_numbers(
    workplace: &Workplace,
    name: &str,
    numbers: impl IntoIterator<Item = u64>,
) -> Result<()> {
    let mut bytes = Vec::new();
    numbers.into_iter().for_each(|number| put_number(&mut bytes, number));
    workplace.shelf.put(name, &[bytes])
}

fn read_numbers(workplace: &Workplace, name: &str) -> Result<Vec<u64>> {
    let bytes = workplace.shelf.page(name, 0)?;
    let rest = &mut &bytes[..];
    Ok(std::iter::from_fn(|| take_number(rest)).collect())
}

type Wording<'a> = &'a (dyn Fn(u64, u64) -> Progress + Sync);
type Work<'a> = &'a (dyn Fn(&Block, &mut Task<'_>) -> Result<()> + Sync);

pub(super) struct Steps<'a> {
    pub(super) rules: &'a dyn TierRules,
    workplace: &'a Workplace,
    options: &'a Options,
    /// The number of the step in hand.
    step: u32,
    /// For each record, how many of its pages are still to be read.
    unread: FxHashMap<Record, u32>,
    /// Pays for the lists of pages.
    pub(super) memory: Reservation,
}

impl<'a> Steps<'a> {
    pub(super) fn new(
        rules: &'a dyn TierRules,
        workplace: &'a Workplace,
        options: &'a Options,
    ) -> Self {
        let unread = FxHashMap::default();
        let memory = options.reservation();
        Self { rules, workplace, options, step: 0, unread, memory }
    }

    /// Marks a new shelf with the question and the `digest` of the rules, and refuses one that has
    /// served another census. Returns whether the shelf has a digest.
    pub(super) fn claim(&self, start: Place, digest: u64) -> Result<bool> {
        const RULES: &str = "0.rules";
        let workplace = self.workplace;
        let traits = self.rules.traits();
        let switches = [traits.is_score, traits.is_cyclic, traits.symmetry, traits.misere];
        let question = [start.bucket, start.index].into_iter().chain(switches.map(u64::from));
        self.by_the_first_rank(&|| {
            if !workplace.shelf.has("start")? {
                write_numbers(workplace, RULES, [digest])?;
                return write_numbers(workplace, "start", question.clone());
            }
            if read_numbers(workplace, "start")?.into_iter().ne(question.clone()) {
                return Err(Error::Unsupported("the work so far is that of another census".into()));
            }
            if workplace.shelf.has(RULES)? && read_numbers(workplace, RULES)? != [digest] {
                return Err(other_rules());
            }
            Ok(())
        })?;
        workplace.shelf.has(RULES)
    }

    /// Step 0 makes a run of the start alone.
    pub(super) fn begin(&mut self, start: Place) -> Result<Page> {
        let seed = |_: &Block, task: &mut Task<'_>| task.add_run(start.bucket, &[start.index]);
        let progress = |_, _| Progress::new(0, "positions");
        let report = self.carry_out(1, &[Block::default()], &progress, &seed)?;
        report.pages.first().copied().ok_or_else(|| unreadable(report_name(0, 0)))
    }

    /// Does the next step, on `sources` sorted by bucket and first index. `progress` words how many
    /// of how many indexes are done.
    pub(super) fn run(
        &mut self,
        phase: Phase,
        sources: &[Page],
        progress: Wording<'_>,
        work: Work<'_>,
    ) -> Result<Report> {
        self.step += 1;
        let shelf = &self.workplace.shelf;
        let name = format!("{}.plan", self.step);
        // Reports without their plan cannot be matched with blocks, so reading it must then fail.
        self.by_the_first_rank(&|| match shelf.has(&name)?
            || shelf.has(&report_name(self.step, 0))?
        {
            true => Ok(()),
            false => write_numbers(self.workplace, &name, self.plan(phase, sources)),
        })?;
        let numbers = read_numbers(self.workplace, &name)?;
        let (&turns, pieces) = numbers.split_first().ok_or_else(|| unreadable(&name))?;
        let blocks =
            pieces.as_chunks().0.chunk_by(|a: &[u64; 5], b| a[0] == b[0]).map(|pieces| Block {
                weight: pieces[0][1],
                pieces: pieces
                    .iter()
                    .map(|&[.., bucket, low, high]| Piece { bucket, indexes: low..=high })
                    .collect(),
            });
        self.carry_out(turns as usize, &blocks.collect_vec(), progress, work)
    }

    fn by_the_first_rank(&self, work: &dyn Fn() -> Result<()>) -> Result<()> {
        let team = &self.workplace.team;
        team.meet(if team.rank() == 0 { work() } else { Ok(()) })
    }

    fn room(&self) -> usize {
        (self.options.free_memory() / 5 * 4 / self.options.threads() as u64) as usize
    }

    /// How many blocks a rank does between two meetings. Then for each piece, the number and the
    /// weight of its block, its bucket, and its lowest and highest index.
    fn plan(&self, phase: Phase, sources: &[Page]) -> Vec<u64> {
        let is_cyclic = self.rules.traits().is_cyclic;
        let turns = TURNS * self.options.threads() as u64;
        let total: u64 = sources.iter().map(|page| u64::from(page.count)).sum();
        let most = positions_in(self.room(), is_cyclic) as u64;
        let share = total.div_ceil(turns * self.workplace.team.size() as u64);
        let block = (share + Page::POSITIONS as u64).clamp(SMALLEST, LARGEST).min(most);
        // To cut a cycle costs further steps. Runs hold each position several times.
        let piece = match (is_cyclic, phase) {
            (false, _) => block,
            (true, Phase::Find) => 3 * most,
            (true, Phase::Value) => most,
        };
        let mut numbers = vec![turns];
        for (Block { pieces, weight }, number) in cut(sources, block, piece).into_iter().zip(0..) {
            for Piece { bucket, indexes } in pieces {
                numbers.extend([number, weight, bucket, *indexes.start(), *indexes.end()]);
            }
        }
        numbers
    }

    fn carry_out(
        &mut self,
        turns: usize,
        blocks: &[Block],
        progress: Wording<'_>,
        work: Work<'_>,
    ) -> Result<Report> {
        let Workplace { shelf, team } = self.workplace;
        let total = blocks.iter().map(|block| block.weight).sum();
        let done = AtomicU64::new(0);
        let numbered = blocks.iter().zip(0..).collect_vec();
        // The ranks meet after a few blocks each, so that a failure soon stops them all.
        for wave in numbered.chunks(turns.max(1) * team.size()) {
            let own = wave.iter().skip(team.rank()).step_by(team.size()).collect_vec();
            let room = self.room();
            let job = |at: usize| {
                let (block, number) = *own[at];
                if !shelf.has(&report_name(self.step, number))? {
                    self.options.checkpoint(progress(done.load(Relaxed).min(total), total))?;
                    let mut task = self.task(number, room);
                    work(block, &mut task)?;
                    task.finish()?;
                }
                // The other ranks are taken to keep pace.
                done.fetch_add(block.weight * team.size() as u64, Relaxed);
                self.options.check_limits()
            };
            team.meet(self.options.share_out(own.len(), &job))?;
        }

        let mut all = Report::default();
        (0..blocks.len() as u32).try_for_each(|block| self.add_report(block, &mut all))?;
        self.memory.grow_by::<Page>(2 * all.pages.len() as u64)?;
        all.pages.iter().for_each(|page| *self.unread.entry(page.record).or_default() += 1);
        Ok(all)
    }

    fn task(&self, block: u32, room: usize) -> Task<'a> {
        let Self { rules, workplace, options, step, .. } = *self;
        let unwritten = [0, 1].map(|part| Unwritten {
            record: Record { step, block, part },
            pages: Vec::new(),
            memory: options.reservation(),
        });
        Task { rules, workplace, options, room, report: Report::default(), unwritten }
    }

    fn add_report(&self, block: u32, all: &mut Report) -> Result<()> {
        let name = report_name(self.step, block);
        let numbers = read_numbers(self.workplace, &name)?;
        let [lost, drawn, won, has_crossed, has_changed, ref pages @ ..] = numbers[..] else {
            return Err(unreadable(name));
        };
        all.counts = [all.counts[0] + lost, all.counts[1] + drawn, all.counts[2] + won];
        all.has_crossed |= has_crossed != 0;
        all.has_changed |= has_changed != 0;
        all.pages.extend(pages.as_chunks().0.iter().map(
            |&[part, number, bucket, first, span, count]| Page {
                bucket,
                first,
                last: first + span,
                count: count as u32,
                record: Record { step: self.step, block, part: part as u32 },
                number: number as u32,
            },
        ));
        Ok(())
    }

    /// These pages are not needed again. A record goes once none of its pages is.
    pub(super) fn release(&mut self, pages: &[Page]) -> Result<()> {
        for Page { record, .. } in pages {
            let unread = self.unread.get_mut(record).expect("each page is released once");
            *unread -= 1;
            if *unread == 0 {
                self.unread.remove(record);
                if self.workplace.team.rank() == 0 {
                    self.workplace.shelf.remove(&record.to_string())?;
                }
            }
        }
        self.memory.shrink((2 * size_of_val(pages)) as u64);
        Ok(())
    }
}
