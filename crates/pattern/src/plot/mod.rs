//! A sample as SVG: Grundy values over one number as points, and all else as a map of cells.

mod colours;
mod frame;

use std::collections::BTreeMap;
use std::fmt::Write;

use optiplay_core::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Int;
use crate::plot::colours::{Key, LOST, POINT};
use crate::plot::frame::{Axis, Frame};
use crate::sample::{Sample, Subject};

/// Cells are merged until the marks take no more bytes than this.
const MOST_BYTES: usize = 1_900_000;
/// The most cells along a side. Print shows no more.
const FINEST: Int = 1200;

/// A place across and up, and the value there.
type Mark = ([Int; 2], u64);

impl Sample {
    /// A plot with axes and a legend, as SVG of less than 2 MB. Its colours differ in lightness, so
    /// they survive grey print and colour blindness.
    ///
    /// # Errors
    /// There are no states, or they have more than two numbers, or a limit was reached.
    pub fn plot(&self, title: &str) -> Result<String> {
        if self.count() == 0 || self.width > 2 {
            let why = "a plot needs some states of one or two numbers each";
            return Err(Error::Unsupported(why.into()));
        }
        let _memory =
            self.options.reserve(100 * self.count().min((FINEST * FINEST) as usize) as u64)?;
        let names = self.names();
        let [least, most] = self.ends(0);
        match (self.width, self.subject) {
            (1, Subject::Grundy) => Ok(self.points(title)),
            (1, Subject::Losing) => {
                // The line of heaps is folded into rows, in which a period shows as stripes.
                let row = Int::pow(10, (most - least + 1).ilog10().div_ceil(2).max(1));
                let up = format!("floor(n / {row})");
                let axes = [
                    Axis::new(format!("n modulo {row}"), [0, row - 1]),
                    Axis::new(up, [least, most].map(|n| n.div_euclid(row))),
                ];
                self.map(title, axes, &|at| [at[0].rem_euclid(row), at[0].div_euclid(row)])
            }
            _ => {
                let axes = [0, 1].map(|axis| Axis::new(names[axis].clone(), self.ends(axis)));
                self.map(title, axes, &|at| [at[0], at[1]])
            }
        }
    }

    fn points(&self, title: &str) -> String {
        let largest = self.entries().map(|(_, value)| value).max().unwrap_or(0);
        let axes = [
            Axis::new("n".into(), self.ends(0)),
            Axis::new("Grundy value".into(), [0, largest.into()]),
        ];
        let frame = Frame::wide(axes);
        let size = (60.0 / (self.count() as f64).sqrt()).clamp(1.4, 6.0);
        // Points that fall on one spot are drawn once, and neighbours as one line.
        let mut spots = [Vec::new(), Vec::new()];
        let mut taken = FxHashSet::default();
        for (at, value) in self.entries() {
            let [x, y] = frame.centre([at[0], value.into()]).map(|it| it.floor() as Int);
            if taken.insert((value == 0, x, y)) {
                spots[usize::from(value == 0)].push([y, x]);
            }
        }
        let paths = spots.into_iter().zip([POINT, LOST]).map(|(spots, colour)| {
            format!(
                r#"<path stroke="{colour}" stroke-width="{size:.1}" stroke-linecap="round" d="{}"/>"#,
                runs(spots, 0)
            )
        });
        let legend = [(LOST.into(), "0: lost".into()), (POINT.into(), "above 0: won".into())];
        frame.svg(title, &paths.collect::<String>(), &legend, "")
    }

    fn map(
        &self,
        title: &str,
        axes: [Axis; 2],
        place: &dyn Fn(&[Int]) -> [Int; 2],
    ) -> Result<String> {
        let frame = Frame::square(axes);
        let marks = || self.entries().map(|(at, value)| (place(at), value));
        let mut finest = FINEST;
        loop {
            self.options.check_limits()?;
            let merged = frame.counts().map(|count| (count + finest - 1) / finest);
            let is_merged = merged != [1, 1];
            let cells = cells(
                marks(),
                frame.origin(),
                merged,
                is_merged && self.subject == Subject::Losing,
            );
            let key = Key::new(self.subject, is_merged, cells.iter().map(|&(_, mean)| mean));
            let mut by_colour = BTreeMap::<usize, Vec<[Int; 2]>>::new();
            for (cell, mean) in cells {
                by_colour.entry(key.level(mean)).or_default().push(cell);
            }
            let paths = by_colour.into_iter().map(|(level, cells)| {
                format!(r#"<path stroke="{}" d="{}"/>"#, key.colour(level), runs(cells, 1))
            });
            let marks = frame.in_cells(merged, &paths.collect::<String>());
            if marks.len() <= MOST_BYTES {
                let [across, up] = merged;
                let note = format!("Each cell is the mean of {across} by {up} positions.");
                return Ok(frame.svg(
                    title,
                    &marks,
                    &key.legend(),
                    if is_merged { &note } else { "" },
                ));
            }
            finest = finest.min(frame.counts().into_iter().max().unwrap_or(1)) * 2 / 3;
        }
    }
}

/// The row and the column of each cell, with the mean of its values or else the share that is lost.
fn cells(
    marks: impl Iterator<Item = Mark>,
    origin: [Int; 2],
    merged: [Int; 2],
    wants_share: bool,
) -> Vec<([Int; 2], f64)> {
    let mut totals = FxHashMap::<[u16; 2], (f64, f64)>::default();
    for (at, value) in marks {
        let cell = [1, 0].map(|axis| ((at[axis] - origin[axis]) / merged[axis]) as u16);
        let (total, count) = totals.entry(cell).or_default();
        *total += if wants_share { f64::from(value == 0) } else { value as f64 };
        *count += 1.0;
    }
    totals.into_iter().map(|(cell, (total, count))| (cell.map(Int::from), total / count)).collect()
}

/// Path data with one line for each run of neighbours. A spot is a row and a column, and a lone one
/// is `length` long.
fn runs(mut spots: Vec<[Int; 2]>, length: Int) -> String {
    spots.sort_unstable();
    let mut path = String::new();
    let mut pen = [0, 0];
    for run in spots.chunk_by(|one, next| *next == [one[0], one[1] + 1]) {
        let [row, column] = run[0];
        let drawn = run.len() as Int - 1 + length;
        write!(path, "m{} {}h{drawn}", column - pen[1], row - pen[0]).expect("a string has room");
        pen = [row, column + drawn];
    }
    path
}
