//! A board as a program holds it: a list of cells, a list of rows, or lines.

use itertools::Itertools;

use crate::words::{is_missing, is_space};

/// The board as `XO./.X./...`, if the text holds marks for so many rows and columns. Moves have
/// digits in them, and marks have none.
pub(crate) fn as_printed(text: &str, rows: usize, columns: usize) -> Option<String> {
    if text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // Who is to move may follow a list.
    let (board, mover) = text.split_at(text.rfind(']').map_or(text.len(), |end| end + 1));
    let row = |text: &str| unquoted(text).chars().map(mark).collect();
    let lines: Vec<String> = match inside(board).map(str::trim) {
        Some(nested) if nested.starts_with('[') => {
            let lists = nested.trim_end_matches(',').split_terminator(']');
            lists.map(|list| marks(list.split_once('[')?.1)).collect::<Option<_>>()?
        }
        Some(flat) => match marks(flat).filter(|all| all.chars().count() == rows * columns) {
            Some(all) => all.chars().chunks(columns).into_iter().map(String::from_iter).collect(),
            None => flat.split(',').map(row).collect(),
        },
        None => {
            let lines = board.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
            lines
                .map(|line| marks(line).unwrap_or_else(|| row(&line.replace(is_space, ""))))
                .collect()
        }
    };
    // A nested list is meant as a board whatever its shape, and the game says what is wrong with it.
    let fits = lines.len() == rows && lines.iter().all(|line| line.chars().count() <= columns);
    (fits || board.matches('[').count() > 1).then(|| lines.join("/") + mover)
}

fn inside(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

fn unquoted(cell: &str) -> &str {
    cell.trim_matches(is_space).trim_matches(['"', '\''])
}

fn mark(written: char) -> char {
    if [' ', '_', '-'].contains(&written) { '.' } else { written }
}

/// One mark for each cell of a list.
fn marks(list: &str) -> Option<String> {
    let cells = list.split(',').map(unquoted);
    let one = |cell: &str| match cell.is_empty() || is_missing(cell) {
        true => Some('.'),
        false => cell.chars().exactly_one().ok().map(mark),
    };
    cells.map(one).collect()
}
