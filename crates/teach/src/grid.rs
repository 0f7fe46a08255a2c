//! A position's table, arranged as its game's layout suggests.

use itertools::{Itertools, iproduct};
use optiplay_core::Result;
use optiplay_core::erased::{Place, Position};
use rustc_hash::FxHashMap;

use crate::subject::Subject;
use crate::walk::reachable;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// One heap: a single row.
    Strip,
    /// Two heaps.
    Square,
    /// The intervals of a row.
    Triangle,
    /// Positions that are pairs of numbers, where play reaches them.
    Pairs,
    /// Anything else: a single column.
    List,
}

pub(crate) struct Grid {
    pub(crate) shape: Shape,
    /// The numbers beside the rows and above the columns.
    pub(crate) rows: Vec<u64>,
    pub(crate) columns: Vec<u64>,
    /// Row, column and position, in an order in which the table can be filled in.
    pub(crate) cells: Vec<(usize, usize, Position)>,
}

impl Grid {
    /// The table of `start`, or `None` if it has more than `most` cells.
    pub(crate) fn new(
        subject: &mut Subject<'_>,
        start: Position,
        most: usize,
    ) -> Result<Option<Self>> {
        match subject.game.place(start) {
            Place::Heaps(heaps) if (1..=2).contains(&heaps.len()) => {
                Self::of_heaps(subject, &heaps, most)
            }
            Place::Interval(piles) if !piles.is_empty() => {
                let first = piles.start as u64;
                let length = piles.len();
                if length.saturating_mul(length + 1) / 2 > most {
                    return Ok(None);
                }
                let numbers = (first + 1..).take(length).collect_vec();
                let places = (0..length)
                    .flat_map(|extra| (0..length - extra).map(move |row| (row, row + extra)));
                let cells = places
                    .map(|(row, column)| {
                        Ok((row, column, subject.game.at(&[numbers[row] - 1, numbers[column]])?))
                    })
                    .collect::<Result<_>>()?;
                Ok(Some(Self {
                    shape: Shape::Triangle,
                    rows: numbers.clone(),
                    columns: numbers,
                    cells,
                }))
            }
            _ => Self::of_reachable(subject, start, most),
        }
    }

    fn of_heaps(subject: &mut Subject<'_>, heaps: &[u64], most: usize) -> Result<Option<Self>> {
        if count_sizes(heaps) > most as u64 {
            return Ok(None);
        }
        let (shape, last_row) =
            if heaps.len() == 1 { (Shape::Strip, 0) } else { (Shape::Square, heaps[0]) };
        let (rows, columns) =
            ((0..=last_row).collect_vec(), (0..=heaps[heaps.len() - 1]).collect_vec());
        let cell = |(&row, &column)| {
            Ok((row as usize, column as usize, subject.game.at(&[row, column][2 - heaps.len()..])?))
        };
        let cells = iproduct!(&rows, &columns).map(cell).collect::<Result<_>>()?;
        Ok(Some(Self { shape, rows, columns, cells }))
    }

    /// A list of all sizes up to those of `heaps`.
    pub(crate) fn of_many_heaps(
        subject: &mut Subject<'_>,
        heaps: &[u64],
        most: usize,
    ) -> Result<Option<Self>> {
        if count_sizes(heaps) > most as u64 {
            return Ok(None);
        }
        let sizes = heaps.iter().map(|&heap| 0..=heap).multi_cartesian_product();
        let all: Vec<_> = sizes.map(|sizes| subject.game.at(&sizes)).try_collect()?;
        Ok(Some(Self::list(all.into_iter())))
    }

    /// Nearest the end first: by the longest line from each, or with cycles by remoteness.
    fn of_reachable(
        subject: &mut Subject<'_>,
        start: Position,
        most: usize,
    ) -> Result<Option<Self>> {
        let Some(all) = reachable(&mut *subject.game, start, most, 100 * most)? else {
            return Ok(None);
        };
        let mut heights = FxHashMap::<Position, u64>::default();
        for &id in &all.order {
            let height = if all.cyclic {
                subject.game.verdict(id)?.remoteness().unwrap_or(u64::MAX)
            } else {
                all.successors[&id].iter().map(|next| heights[next] + 1).max().unwrap_or(0)
            };
            heights.insert(id, height);
        }
        let order = all.order.into_iter().sorted_by_key(|id| heights[id]).collect_vec();
        Ok(Some(Self::of_pairs(subject, &order).unwrap_or_else(|| Self::list(order.into_iter()))))
    }

    /// `None` unless they are all pairs, and fill a fair part of their grid.
    fn of_pairs(subject: &Subject<'_>, order: &[Position]) -> Option<Self> {
        let pair = |&at: &Position| match subject.game.place(at) {
            Place::Numbers(numbers) => <[u64; 2]>::try_from(numbers).ok(),
            _ => None,
        };
        let pairs: Vec<_> = order.iter().map(pair).collect::<Option<_>>()?;
        let [rows, columns] =
            [0, 1].map(|axis| pairs.iter().map(|pair| pair[axis]).sorted().dedup().collect_vec());
        let is_grid = rows.len().min(columns.len()) > 1
            && rows.len() * columns.len() <= 4 * pairs.len()
            && pairs.iter().all_unique();
        let place = |numbers: &[u64], number| numbers.partition_point(|&it| it < number);
        let cells = pairs.iter().zip(order);
        let cells = cells.map(|(&[a, b], &at)| (place(&rows, a), place(&columns, b), at)).collect();
        is_grid.then_some(Self { shape: Shape::Pairs, rows, columns, cells })
    }

    pub(crate) fn list(ids: impl Iterator<Item = Position>) -> Self {
        let cells = ids.enumerate().map(|(row, id)| (row, 0, id)).collect();
        Self { shape: Shape::List, rows: Vec::new(), columns: Vec::new(), cells }
    }

    /// How to read it.
    pub(crate) fn caption(&self) -> &'static str {
        match self.shape {
            Shape::Strip => "One cell for each size of the heap.",
            Shape::Square => "The first heap runs down and the second across.",
            Shape::Triangle => {
                "A cell is what is left of the row: its first pile runs down and its last across."
            }
            Shape::Pairs => {
                "A position is a pair: its first number runs down and its second across."
            }
            Shape::List => "One entry for each position.",
        }
    }
}

fn count_sizes(heaps: &[u64]) -> u64 {
    heaps.iter().fold(1, |count, heap| count.saturating_mul(heap.saturating_add(1)))
}
