//! `table`: the values of a whole range of positions.

use optiplay_core::erased::{Allowed, AnyGame, AnyLayout, Place, Position};
use optiplay_core::{Detail, Outcome, Progress, Verdict};
use optiplay_pattern::{BigUint, Order};
use optiplay_teach::{Description, TableStyle, Tutor};

use crate::asking::Asking;
use crate::open::{OpenGame, Purpose};
use crate::records::Row;
use crate::refusal::{Kind, Refusal, Result, refuse_together};
use crate::request::Request;
use crate::verbs::count::{count_by_formula, refuse_endless_list};

#[derive(Clone, Copy, Default)]
pub struct TableRequest {
    /// The heaps from 0 to this, in place of a position.
    pub to: Option<u64>,
    /// Whether the rows are just the positions that the request gives.
    pub is_list: bool,
    /// Only the positions that the player to move loses.
    pub losing: bool,
    /// Only how many rows there are.
    pub count: bool,
    pub grundy: bool,
    /// Whether positions that differ only in the order of their heaps come once.
    pub unordered: bool,
}

/// The positions of a table, ready to be drawn or listed.
pub struct Table<'a> {
    game: &'a mut dyn AnyGame,
    description: &'a Description,
    has_objects: bool,
    /// The position whose table it is.
    largest: Position,
    /// The positions of the rows, if they are given one by one.
    listed: Option<Vec<Position>>,
    wanted: TableRequest,
}

impl OpenGame {
    /// Hands the table to `work`, which may run twice.
    pub fn table<T>(
        &mut self,
        request: &Request<'_>,
        wanted: TableRequest,
        mut work: impl FnMut(Table<'_>) -> Result<T>,
    ) -> Result<T> {
        let wants_heaps = wanted.to.is_some();
        refuse_together(("to", wants_heaps), &[("after", !request.after.is_empty())])?;
        if wants_heaps && request.has_position() {
            let refusal = Refusal::input("a position has a table of its own");
            return Err(refusal.advise(", so it cannot be used with {to}"));
        }
        self.ask(request, Purpose { wants_heaps, ..Purpose::default() }, |asking| {
            work(Table::new(asking, wanted)?).map_err(|refusal| {
                let is_for_grundy = wanted.grundy && refusal.kind == Kind::Cycle;
                let refusal = asking.advise_on_cycles(refusal);
                match request.setup.solver {
                    _ if !is_for_grundy => refusal,
                    Some(_) => refusal.advise("; leave out {grundy} and {solver}"),
                    None => refusal.advise("; leave out {grundy}"),
                }
            })
        })
    }
}

impl<'a> Table<'a> {
    fn new(asking: &'a mut Asking<'_>, wanted: TableRequest) -> Result<Self> {
        let request = asking.request;
        let listed = wanted.is_list.then(|| asking.starts()).transpose()?;
        let is_bare = !request.has_position() && request.after.is_empty();
        let largest = match (&listed, asking.game.layout(), wanted.to) {
            (Some(listed), ..) => listed[0],
            (_, AnyLayout::Heaps(count), Some(to)) => asking.game.at(&vec![to; count])?,
            (.., Some(_)) => {
                let game = &asking.description.name;
                let refusal = Refusal::input(format!("{game} is not laid out as heaps"));
                return Err(refusal.advise(", so {to} has no meaning; give a position"));
            }
            (_, AnyLayout::Heaps(_), None) if !request.has_position() => {
                return Err(
                    Refusal::input("give a position").advise(", or the largest heap with {to}")
                );
            }
            (_, AnyLayout::Numbered(_), None) if is_bare => asking.game.at(&[0])?,
            _ => asking.start()?.position,
        };
        if wanted.losing && asking.game.rules().has_chance() {
            let refusal = Refusal::input("in a game of chance no position is simply lost");
            return Err(refusal.advise("; leave out {losing}"));
        }
        if wanted.unordered && !matches!(asking.game.place(largest), Place::Heaps(_)) {
            let game = &asking.description.name;
            let refusal = Refusal::input(format!("{game} is not laid out as heaps"));
            return Err(refusal.advise(", so {unordered} has no meaning"));
        }
        if !wanted.count
            && !wanted.is_list
            && let Place::Heaps(heaps) = asking.game.place(largest)
            && heaps.len() > 2
        {
            refuse_endless_list(&heaps, wanted.unordered)?;
        }
        if wanted.grundy {
            asking.hold_to_grundy()?;
        } else if request.setup.solver.is_none() && !wanted.is_list {
            asking.game.allow(Allowed::ForRanges)?;
        }
        asking.spot_check(largest)?;
        let Asking { description, has_objects, .. } = *asking;
        Ok(Self { game: asking.game, description, has_objects, largest, listed, wanted })
    }

    pub fn has_chance(&self) -> bool {
        self.game.rules().has_chance()
    }

    pub fn is_scored(&self) -> bool {
        self.game.rules().is_scored()
    }

    /// The largest size of each heap, if the positions are heaps.
    pub fn heaps(&self) -> Option<Vec<u64>> {
        let Place::Heaps(mut heaps) = self.game.place(self.largest) else { return None };
        if self.wanted.unordered {
            heaps.sort_unstable();
        }
        Some(heaps).filter(|heaps| self.listed.is_none() && !heaps.is_empty())
    }

    fn order(&self) -> Order {
        if self.wanted.unordered { Order::Ignored } else { Order::Matters }
    }

    /// The table drawn for people, or `None` if it is too large for that.
    pub fn draw(&mut self, style: TableStyle) -> Result<Option<String>> {
        let mut tutor = Tutor::borrowing(self.game, self.largest, self.description.clone());
        Ok(tutor.table(style.with_grundy(self.wanted.grundy))?)
    }

    /// Hands each row to `emit`, unless they are only to be counted. Returns how many there are.
    pub fn list(mut self, emit: &mut dyn FnMut(Row) -> Result<()>) -> Result<BigUint> {
        if self.wanted.count
            && let (Some(heaps), order) = (self.heaps(), self.order())
            && let Some(count) = count_by_formula(self.game, &heaps, order, self.wanted.losing)?
        {
            return Ok(count);
        }
        let Self { wanted, has_objects, .. } = self;
        let options = self.game.options().clone();
        let mut seen = 0_u64;
        let mut count = 0_u64;
        let mut add = |row: &mut dyn FnMut() -> Result<Row>, verdict: Verdict| {
            seen += 1;
            if seen.is_multiple_of(1 << 12) {
                options.checkpoint(Progress::new(seen, "rows"))?;
            }
            if wanted.losing && verdict.outcome() != Outcome::Loss {
                return Ok(());
            }
            count += 1;
            if wanted.count { Ok(()) } else { emit(row()?) }
        };

        if wanted.losing
            && let Some(&[to]) = self.heaps().as_deref()
            && let Some(sieved) = self.game.losing_heaps(to)?
        {
            let lost = Verdict::from_outcome(Outcome::Loss);
            for heap in sieved.iter() {
                let mut row = || {
                    let mut row = Row::new(heap.to_string(), lost);
                    if has_objects {
                        row.state = self
                            .game
                            .scope(|game| game.at(&[heap]).and_then(|at| game.object(at)))?;
                    }
                    Ok(row)
                };
                add(&mut row, lost)?;
            }
        } else {
            // The largest first, so that one pass of the solver settles them all.
            self.game.verdict(self.largest)?;
            self.for_each(&mut |game, position, heaps| {
                // Nobody has a choice to look up at a chance node.
                if game.rules().has_chance() && game.weights(position)?.is_some() {
                    return Ok(());
                }
                let verdict = game.verdict(position)?;
                add(&mut || row(game, position, heaps, verdict), verdict)
            })?;
        }
        Ok(count.into())
    }

    /// Visits the positions in the table's order.
    fn for_each(&mut self, visit: Visit<'_>) -> Result<()> {
        if let Some(listed) = &self.listed {
            return listed.iter().try_for_each(|&position| visit(self.game, position, &[]));
        }
        if let (Some(heaps), order) = (self.heaps(), self.order()) {
            return for_each_size(self.game, &heaps, order, visit);
        }
        let layout = self.game.layout();
        let place = self.game.place(self.largest);
        let mut visit_at = |coordinates: &[u64]| {
            self.game.scope(|game| {
                let position = game.at(coordinates)?;
                visit(game, position, &[])
            })
        };
        match (layout, place) {
            (AnyLayout::Numbered(count), _) => (0..count as u64).try_for_each(|n| visit_at(&[n])),
            (_, Place::Interval(row)) => (1..=row.len() as u64).try_for_each(|length| {
                let starts = row.start as u64..=row.end as u64 - length;
                starts.into_iter().try_for_each(|start| visit_at(&[start, start + length]))
            }),
            _ => {
                let all = reachable(self.game, self.largest)?;
                all.into_iter().try_for_each(|position| visit(self.game, position, &[]))
            }
        }
    }
}

/// Gets a position and, if it is heaps, their sizes.
type Visit<'v> = &'v mut dyn FnMut(&mut dyn AnyGame, Position, &[u64]) -> Result<()>;

/// Visits all heaps up to the `largest`, the last changing fastest. If their order is ignored, the
/// largest must rise.
pub(super) fn for_each_size(
    game: &mut dyn AnyGame,
    largest: &[u64],
    order: Order,
    visit: Visit<'_>,
) -> Result<()> {
    let mut heaps = vec![0; largest.len()];
    loop {
        game.scope(|game| {
            let position = game.at(&heaps)?;
            visit(game, position, &heaps)
        })?;
        let Some(place) = heaps.iter().zip(largest).rposition(|(heap, most)| heap < most) else {
            return Ok(());
        };
        heaps[place] += 1;
        let least = if order == Order::Ignored { heaps[place] } else { 0 };
        heaps[place + 1..].fill(least);
    }
}

fn row(game: &mut dyn AnyGame, position: Position, heaps: &[u64], verdict: Verdict) -> Result<Row> {
    let mut row = Row::new(game.show(position)?, verdict);
    row.side = game.rules().side(position);
    if heaps.len() > 1 {
        row.heaps = heaps.to_vec();
    }
    row.state = game.object(position)?;
    row.endless_winner = game.endless_winner(position);
    if game.rules().has_chance() {
        let analysis = game.analyse(position, Detail::Moves)?;
        row.exact = analysis.exact.map(|exact| exact.to_string());
        row.best = analysis.moves.into_iter().find(|mv| mv.best).map(|mv| mv.name);
    }
    Ok(row)
}

/// Breadth first from `start`.
fn reachable(game: &mut dyn AnyGame, start: Position) -> Result<Vec<Position>> {
    let mut found = Vec::new();
    let mut seen = Vec::new();
    let mut at = 0;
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
