//! `table`: the values of a whole range of positions.

use optiplay_core::erased::{AnyGame, AnyLayout, Place, Position};
use optiplay_core::{Detail, Method, Outcome, Progress, Verdict};
use optiplay_teach::{TableStyle, Tutor};

use crate::args::TableFlags;
use crate::catalogue::Subject;
use crate::failure::{Failure, Result, Status};
use crate::host::Passed;
use crate::records::{Row, RowCount};
use crate::request::{Opened, Request};
use crate::source::Given;

/// The positions of a table, ready to be drawn or listed.
pub(crate) struct Table<'a, 'g> {
    game: AnyGame<'g>,
    /// The position whose table it is.
    largest: Position,
    /// The positions of the rows, if they are given one by one.
    listed: Option<Vec<Position>>,
    flags: &'a TableFlags,
}

impl<'a, 'g> Table<'a, 'g> {
    pub(crate) fn new(
        request: &Request<'_>,
        opened: Opened<'_, 'g>,
        flags: &'a TableFlags,
    ) -> Result<Self> {
        let Opened { mut game, source, .. } = opened;
        let is_bare = !request.has_position() && request.common().after.is_empty();
        let largest = match (game.layout(), flags.to) {
            (AnyLayout::Heaps(count), Some(to)) => game.at(&vec![to; count])?,
            (_, Some(_)) => {
                return Err(Failure::input(format!(
                    "{} is not laid out as heaps, so --to has no meaning; give a position",
                    game.name()
                )));
            }
            (AnyLayout::Heaps(_), None) if !request.has_position() => {
                return Err(Failure::input("give the largest heap with --to N, or a position"));
            }
            (AnyLayout::Numbered(_), None) if is_bare => game.at(&[0])?,
            _ => request.start(&mut game, source)?.position,
        };
        if flags.losing && game.has_chance() {
            return Err(Failure::input(
                "in a game of chance no position is simply lost; leave out --losing",
            ));
        }
        if flags.grundy {
            hold_to_grundy(request, &mut game)?;
        } else if matches!(request.subject, Subject::Listed(_)) {
            // A guest's engine is only lent, and must stay fit for any question.
            game.prefer_ranges();
        }
        let is_list = matches!(request.position, Given::Passed(Passed::List));
        let listed = source.passed.get().filter(|_| is_list).cloned();
        for &position in listed.iter().flatten().rev().chain([&largest]) {
            request.spot_check(&mut game, position)?;
        }
        Ok(Self { game, largest, listed, flags })
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.game.has_chance()
    }

    /// The largest heap, if the positions are single heaps.
    pub(crate) fn last_heap(&self) -> Option<u64> {
        match self.game.place(self.largest) {
            Place::Heaps(heaps) if heaps.len() == 1 => Some(heaps[0]),
            _ => None,
        }
    }

    /// The table drawn for people, or `None` if it is too large for that.
    pub(crate) fn draw(self, style: TableStyle) -> Result<(Option<String>, Self)> {
        let mut tutor = Tutor::for_position(self.game, self.largest);
        let drawn = tutor.table(style.with_grundy(self.flags.grundy))?;
        Ok((drawn, Self { game: tutor.into_game(), ..self }))
    }

    /// Hands each row to `emit`, unless they are only to be counted.
    pub(crate) fn list(mut self, emit: &mut dyn FnMut(Row) -> Result<()>) -> Result<RowCount> {
        if self.flags.count
            && let Some(count) = self.count_by_formula()?
        {
            return Ok(RowCount { count });
        }
        let (flags, options) = (self.flags, self.game.options().clone());
        let (mut seen, mut count) = (0u64, 0);
        let mut add = |row: &mut dyn FnMut() -> Result<Row>, verdict: Verdict| {
            seen += 1;
            if seen.is_multiple_of(1 << 12) {
                options.checkpoint(Progress::new(seen, "rows"))?;
            }
            if flags.losing && verdict.outcome() != Outcome::Loss {
                return Ok(());
            }
            count += 1;
            if flags.count { Ok(()) } else { emit(row()?) }
        };

        if flags.losing
            && let Some(to) = self.last_heap()
            && let Some(sieved) = self.game.losing_heaps(to)?
        {
            let lost = Verdict::from_outcome(Outcome::Loss);
            sieved
                .iter()
                .try_for_each(|heap| add(&mut || Ok(Row::new(heap.to_string(), lost)), lost))?;
        } else {
            // The largest first, so that one pass of the solver settles them all.
            self.game.verdict(self.largest)?;
            self.for_each(&mut |game, position| {
                // Nobody has a choice to look up at a chance node.
                if game.has_chance() && game.weights(position)?.is_some() {
                    return Ok(());
                }
                let verdict = game.verdict(position)?;
                add(&mut || row(game, position, verdict), verdict)
            })?;
        }
        Ok(RowCount { count })
    }

    /// The number of rows, where there are too many heaps to go through.
    fn count_by_formula(&self) -> Result<Option<u64>> {
        const MANY: u64 = 1 << 30;
        const TOO_MANY: u64 = 1 << 40;
        let Place::Heaps(heaps) = self.game.place(self.largest) else { return Ok(None) };
        let rows =
            heaps.iter().try_fold(1_u64, |rows, heap| rows.checked_mul(heap.checked_add(1)?));
        if heaps.len() > 2 || self.listed.is_some() || rows.is_some_and(|rows| rows <= MANY) {
            return Ok(None);
        }
        let count = match (self.flags.losing, self.last_heap()) {
            (false, _) => rows,
            (true, Some(to)) => self.game.count_losing_heaps(to)?,
            (true, None) => None,
        };
        if count.is_none() && rows.is_none_or(|rows| rows > TOO_MANY) {
            let why = "there are too many positions to count one by one, and no period is proved for them";
            return Err(Failure::new(Status::Limit, why));
        }
        Ok(count)
    }

    /// Visits the positions in the table's order.
    fn for_each(
        &mut self,
        visit: &mut dyn FnMut(&mut AnyGame<'g>, Position) -> Result<()>,
    ) -> Result<()> {
        if let Some(listed) = &self.listed {
            return listed.iter().try_for_each(|&position| visit(&mut self.game, position));
        }
        let (layout, place) = (self.game.layout(), self.game.place(self.largest));
        let mut visit_at = |coordinates: &[u64]| {
            self.game.scope(|game| {
                let position = game.at(coordinates)?;
                visit(game, position)
            })
        };
        match (layout, place) {
            (AnyLayout::Numbered(count), _) => (0..count as u64).try_for_each(|n| visit_at(&[n])),
            (_, Place::Heaps(heaps)) if heaps.len() == 1 => {
                (0..=heaps[0]).try_for_each(|heap| visit_at(&[heap]))
            }
            (_, Place::Heaps(heaps)) if heaps.len() == 2 => {
                (0..=heaps[0]).try_for_each(|a| (0..=heaps[1]).try_for_each(|b| visit_at(&[a, b])))
            }
            (_, Place::Interval(row)) => (1..=row.len() as u64).try_for_each(|length| {
                let starts = row.start as u64..=row.end as u64 - length;
                starts.into_iter().try_for_each(|start| visit_at(&[start, start + length]))
            }),
            _ => {
                let all = reachable(&mut self.game, self.largest)?;
                all.into_iter().try_for_each(|position| visit(&mut self.game, position))
            }
        }
    }
}

fn row(game: &mut AnyGame<'_>, position: Position, verdict: Verdict) -> Result<Row> {
    let mut row = Row::new(game.show(position)?, verdict);
    if game.has_chance() {
        let analysis = game.analyse(position, Detail::Moves)?;
        row.exact = analysis.exact.map(|exact| exact.to_string());
        row.best = analysis.moves.into_iter().find(|mv| mv.best).map(|mv| mv.name);
    }
    Ok(row)
}

fn hold_to_grundy(request: &Request<'_>, game: &mut AnyGame<'_>) -> Result<()> {
    let common = request.common();
    if common.load.is_some() || common.solver.0.is_some_and(|method| method != Method::Grundy) {
        return Err(Failure::input(
            "only the grundy solver finds Grundy values; leave out --solver and --load",
        ));
    }
    game.hold_to(Method::Grundy).map_err(|_| {
        let game = request.title();
        Failure::input(format!(
            "{game} is not an impartial game in normal play, so it has no Grundy values"
        ))
    })
}

/// Breadth first from `start`.
fn reachable(game: &mut AnyGame<'_>, start: Position) -> Result<Vec<Position>> {
    let (mut found, mut seen, mut at) = (Vec::new(), Vec::new(), 0);
    let mut add = |found: &mut Vec<Position>, position: Position| {
        let number = position.number() as usize;
        seen.resize(seen.len().max(number + 1), false);
        if !std::mem::replace(&mut seen[number], true) {
            found.push(position);
        }
    };
    add(&mut found, start);
    while let Some(&position) = found.get(at) {
        game.steps(position, usize::MAX)?.into_iter().for_each(|step| add(&mut found, step.to));
        at += 1;
        if at.is_multiple_of(1 << 8) {
            game.options().checkpoint(Progress::new(found.len() as u64, "positions found"))?;
        }
    }
    Ok(found)
}
