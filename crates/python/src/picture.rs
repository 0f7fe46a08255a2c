//! `optiplay.Picture`.

use optiplay::erased::Figure;
use pyo3::prelude::*;

use crate::rules::text_of;

/// What a state looks like in lessons and the explorer. A cell is a pair of a row and a column.
#[pyclass(frozen, module = "optiplay")]
pub(crate) struct Picture(pub(crate) optiplay::Picture);

/// Spare labels are ignored, so there may be no end of them.
fn labels(given: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
    let labels = given.map(|given| given.try_iter()).transpose()?.into_iter().flatten();
    labels.take(1000).map(|label| text_of(&label?)).collect()
}

#[pymethods]
impl Picture {
    /// Piles in a row. `left` holds the places of those that are left; by default, all.
    ///
    /// The cell `(0, n)` is pile `n`.
    #[staticmethod]
    #[pyo3(signature = (piles, left = None, *, caption = ""))]
    fn piles(
        piles: &Bound<'_, PyAny>,
        left: Option<&Bound<'_, PyAny>>,
        caption: &str,
    ) -> PyResult<Self> {
        let piles = piles.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        let is_left =
            (0..piles.len()).map(|place| left.map_or(Ok(true), |left| left.contains(place)));
        let is_left = is_left.collect::<PyResult<Vec<_>>>()?;
        let row =
            optiplay::Picture::row(piles.len(), |place| is_left[place], |place| &piles[place]);
        Ok(Self(row.with_caption(caption)))
    }

    /// Heaps of counters: one size, or several.
    ///
    /// The cell `(h, n)` is the counter of heap `h` that has `n` before it.
    #[staticmethod]
    #[pyo3(signature = (heaps, *, caption = ""))]
    fn heaps(heaps: &Bound<'_, PyAny>, caption: &str) -> PyResult<Self> {
        let heaps: Vec<u64> = match heaps.try_iter() {
            Ok(heaps) => heaps.map(|heap| heap?.extract()).collect::<PyResult<_>>()?,
            Err(_) => vec![heaps.extract()?],
        };
        let picture = optiplay::Picture::heaps(&heaps);
        Ok(Self(if caption.is_empty() { picture } else { picture.with_caption(caption) }))
    }

    /// A board: its rows from the top, as strings or in one with `/` between them.
    ///
    /// A `.` is an empty square, `#` a filled one, a space no square, and any other character a
    /// piece. `players` are the marks of each player's pieces, and `mover` is one of the mover's.
    #[staticmethod]
    #[pyo3(signature = (rows, *, players = None, mover = None, row_labels = None, column_labels = None, caption = ""))]
    fn grid(
        rows: &Bound<'_, PyAny>,
        players: Option<[String; 2]>,
        mover: Option<char>,
        row_labels: Option<&Bound<'_, PyAny>>,
        column_labels: Option<&Bound<'_, PyAny>>,
        caption: &str,
    ) -> PyResult<Self> {
        let row = |row: PyResult<Bound<'_, PyAny>>| -> PyResult<String> {
            row?.try_iter()?.map(|mark| mark?.extract::<char>()).collect()
        };
        let text = match rows.extract::<String>() {
            Ok(text) => text,
            Err(_) => rows.try_iter()?.map(row).collect::<PyResult<Vec<_>>>()?.join("\n"),
        };
        let [first, second] = players.unwrap_or_default();
        let grid =
            optiplay::Picture::grid(&text).with_players(&first, &second).with_caption(caption);
        let grid =
            grid.with_row_labels(labels(row_labels)?).with_column_labels(labels(column_labels)?);
        Ok(Self(mover.into_iter().fold(grid, optiplay::Picture::with_mover)))
    }

    /// Two sides of pits, each in the direction of sowing. Row 0 is the mover's.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, *, labels = None, caption = ""))]
    fn pits(
        mover: Vec<u64>,
        opponent: Vec<u64>,
        labels: Option<&Bound<'_, PyAny>>,
        caption: &str,
    ) -> PyResult<Self> {
        let pits = optiplay::Picture::pits(&mover, &opponent);
        Ok(Self(pits.with_column_labels(self::labels(labels)?).with_caption(caption)))
    }

    /// A race to `goal`. The mover may yet lose `at_stake` more.
    #[staticmethod]
    #[pyo3(signature = (goal, mover, opponent, *, at_stake = 0, caption = ""))]
    fn race(goal: u64, mover: u64, opponent: u64, at_stake: u64, caption: &str) -> Self {
        Self(optiplay::Picture::race(goal, [mover, opponent], at_stake).with_caption(caption))
    }

    /// Tokens, each a pair of its place and those that it can go to.
    ///
    /// The cell `(t, n)` is choice `n` of token `t`.
    #[staticmethod]
    fn tokens(tokens: Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>) -> PyResult<Self> {
        let named = tokens.iter().map(|(place, next)| Ok((text_of(place)?, labels(Some(next))?)));
        Ok(Self(optiplay::Picture::tokens(named.collect::<PyResult<Vec<_>>>()?.into_iter())))
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// The heaps of all the parts of a sum, if each has nothing but heaps.
pub(crate) fn side_by_side(
    parts: impl Iterator<Item = Option<optiplay::Picture>>,
) -> Option<optiplay::Picture> {
    let heaps = parts.map(|part| match part?.figure {
        Figure::Heaps(heaps) => Some(heaps),
        _ => None,
    });
    Some(optiplay::Picture::heaps(&heaps.collect::<Option<Vec<_>>>()?.concat()))
}
