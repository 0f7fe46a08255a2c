//! A board of marks, of any size.

use itertools::Itertools;
use optiplay_core::InputError;
use smallvec::SmallVec;

pub(super) const EMPTY: u8 = b'.';

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board {
    pub(super) columns: usize,
    /// Row by row, from the top.
    pub(super) cells: SmallVec<[u8; 48]>,
}

impl Board {
    /// With `may_be_spaced`, it takes a space between every two marks too, as a picture has.
    pub(super) fn read(text: &str, marks: &str, may_be_spaced: bool) -> Result<Self, InputError> {
        let is_spaced =
            may_be_spaced && text.split([' ', '/', '\n', '\r']).all(|word| word.len() <= 1);
        let text = if is_spaced { text.replace(' ', "") } else { text.into() };
        let rows =
            text.lines().flat_map(|line| line.split(['/', '\r'])).map(str::trim).collect_vec();
        let columns = rows.first().ok_or_else(|| InputError::new("the board is empty"))?.len();
        for (row, number) in rows.iter().zip(1..) {
            let fault = match row.chars().find(|mark| !marks.contains(mark.to_ascii_uppercase())) {
                Some(' ') => "holds a space; write / between rows, and + between boards".into(),
                Some('0'..='9') => "holds a digit; a size such as 2x3 goes after a colon".into(),
                Some(mark) => format!("holds {mark:?}; the marks are {}", marks.chars().join(" ")),
                None if row.is_empty() => "is empty".into(),
                None if row.len() != columns => {
                    format!("has {} squares, and the first has {columns}", row.len())
                }
                None => continue,
            };
            return Err(InputError::new(format!("row {number} {fault}")));
        }
        Ok(Self { columns, cells: rows.concat().to_ascii_uppercase().bytes().collect() })
    }

    pub(super) fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.columns)
    }

    pub(super) fn show(&self) -> String {
        self.rows().map(String::from_utf8_lossy).join("/")
    }

    pub(super) fn with(&self, changes: &[(usize, u8)]) -> Self {
        let mut board = Self { columns: self.columns, cells: SmallVec::from_slice(&self.cells) };
        changes.iter().for_each(|&(cell, mark)| board.cells[cell] = mark);
        board
    }

    pub(super) fn east_of(&self, cell: usize) -> Option<usize> {
        Some(cell + 1).filter(|east| !east.is_multiple_of(self.columns))
    }

    pub(super) fn south_of(&self, cell: usize) -> Option<usize> {
        Some(cell + self.columns).filter(|&south| south < self.cells.len())
    }

    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = cell as u32 % self.columns as u32;
        let west = (column > 0).then(|| cell - 1);
        let east = (column as usize + 1 < self.columns).then_some(cell + 1);
        [cell.checked_sub(self.columns), west, east, self.south_of(cell)].into_iter().flatten()
    }

    /// The cells that `start` reaches by way of neighbours whose marks are `linked`. They are
    /// marked as `seen`.
    pub(super) fn flood(
        &self,
        start: usize,
        seen: &mut [bool],
        linked: impl Fn(u8, u8) -> bool,
    ) -> SmallVec<[usize; 32]> {
        let mut cells = SmallVec::from_slice(&[start]);
        seen[start] = true;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            for other in self.neighbours(cell) {
                if !seen[other] && linked(self.cells[cell], self.cells[other]) {
                    seen[other] = true;
                    cells.push(other);
                }
            }
            next += 1;
        }
        cells
    }

    /// Each set of linked cells as the least board that holds it, with `blank` on its other cells.
    pub(super) fn regions(
        &self,
        blank: u8,
        linked: impl Fn(u8, u8) -> bool,
    ) -> SmallVec<[Self; 2]> {
        let mut seen = SmallVec::<[bool; 64]>::from_elem(false, self.cells.len());
        let mut regions = SmallVec::new();
        for start in 0..self.cells.len() {
            if seen[start] || self.cells[start] == blank {
                continue;
            }
            let cells = self.flood(start, &mut seen, |a, b| b != blank && linked(a, b));
            let place = |&cell: &usize| {
                (
                    (cell as u32 / self.columns as u32) as usize,
                    (cell as u32 % self.columns as u32) as usize,
                )
            };
            let (top, mut west) = place(&start);
            let (mut bottom, mut east) = (top, west);
            for (row, column) in cells.iter().map(place) {
                bottom = bottom.max(row);
                west = west.min(column);
                east = east.max(column);
            }
            let columns = east + 1 - west;
            let mut region =
                Self { columns, cells: SmallVec::from_elem(blank, columns * (bottom + 1 - top)) };
            for cell in &cells {
                let (row, column) = place(cell);
                region.cells[(row - top) * columns + column - west] = self.cells[*cell];
            }
            regions.push(region);
        }
        regions
    }

    pub(super) fn transposed(&self) -> Self {
        let column = |first: usize| self.cells.iter().copied().skip(first).step_by(self.columns);
        Self {
            columns: self.cells.len() / self.columns,
            cells: (0..self.columns).flat_map(column).collect(),
        }
    }

    /// With each of two marks in place of the other.
    pub(super) fn swapped(&self, [a, b]: [u8; 2]) -> Self {
        let other = |&mark: &u8| {
            if mark == a {
                b
            } else if mark == b {
                a
            } else {
                mark
            }
        };
        Self { columns: self.columns, cells: self.cells.iter().map(other).collect() }
    }

    /// The least of its reflections from left to right and from top to bottom.
    pub(super) fn least_reflection(mut self) -> Self {
        let mut image = self.with(&[]);
        for turn in 0..3 {
            match turn {
                1 => image.cells.reverse(),
                _ => image.cells.chunks_mut(self.columns).for_each(<[u8]>::reverse),
            }
            if image.cells[..] < self.cells[..] {
                self.cells.copy_from_slice(&image.cells);
            }
        }
        self
    }

    /// The least of all its reflections and rotations.
    pub(super) fn least_image(self) -> Self {
        let turned = self.transposed().least_reflection();
        // The wider, so that a row stays a row.
        std::cmp::min_by(self.least_reflection(), turned, |a, b| {
            b.columns.cmp(&a.columns).then_with(|| a.cmp(b))
        })
    }
}
