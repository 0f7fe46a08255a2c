//! The rows above the data: titles, and a header.
//!
//! There is one rule. The header is the first row near the top that its reader knows for one. The
//! rows above it are titles, and a title that could be a row of the table is doubted.

use crate::Hints;
use crate::doubt::Doubt;
use crate::lines::Lines;
use crate::list::{opens_list, without_labels};
use crate::number::leading_number;
use crate::refusal::Parsed;
use crate::table::{LONGEST_HEADER, SEPARATORS, Table, bare};
use crate::words::{has_word, is_value};

/// How many rows down a header may stand.
const DEEPEST: usize = 20;

/// A row near the top, split at whichever separator it has.
pub(crate) struct Row<'a> {
    pub(crate) text: &'a str,
    pub(crate) cells: Vec<&'a str>,
    pub(crate) separator: char,
    pub(crate) below: Lines<'a>,
}

impl<'a> Row<'a> {
    pub(crate) fn first(mut lines: Lines<'a>) -> Option<Self> {
        lines.next().map(|line| Self::of(line, lines))
    }

    pub(crate) fn all(lines: Lines<'a>) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::first(lines), Self::next)
    }

    fn next(&self) -> Option<Self> {
        Self::first(self.below)
    }

    fn of(line: &'a str, mut below: Lines<'a>) -> Self {
        let second = below.peek().map_or("", |next| below.from(next));
        let mut table = Table::starting(below.from(line), second);
        // A title need not be good CSV, and a row of 10^8 numbers is no header.
        let split = (line.len() < LONGEST_HEADER).then(|| table.row(line, &mut below).ok());
        let separator = table.separator;
        let Some(text) = split.flatten() else {
            return Self { text: line, cells: vec![line], separator, below };
        };
        let mut row = Self { text, cells: table.cells, separator, below };
        // R writes, and pandas prints, row numbers with no cell above them.
        let is_numbered = second.starts_with("\"1\"") && text.starts_with('"')
            || second.starts_with("0 ") && text.contains("  ");
        if is_numbered && row.width_below() == row.cells.len() + 1 {
            row.cells.insert(0, &text[..0]);
        }
        row
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| bare(cell))
    }

    /// How many cells the next row has, if it is split as this one is.
    pub(crate) fn width_below(&self) -> usize {
        self.below.peek().map_or(0, |next| Table::new(self.separator).width(self.below.from(next)))
    }

    /// Whether it has a cell for each of the next row's.
    pub(crate) fn is_aligned(&self) -> bool {
        self.cells.len() == self.width_below()
    }

    pub(crate) fn filled(&self) -> usize {
        self.names().filter(|name| !name.is_empty()).count()
    }

    /// Whether a blank line parts it from the rows below, which have none between them.
    pub(crate) fn is_set_apart(&self) -> bool {
        self.below.has_gap() && self.next().is_some_and(|next| !next.below.has_gap())
    }

    /// Whether it is words about numbers, and holds none of them.
    pub(crate) fn is_words(&self) -> bool {
        let list = without_labels(self.text);
        let is_labelled = list.len() < self.text.len() && leading_number(list, true).is_ok();
        let has_value = match self.separator {
            // `Homework 3` is a title, and `5x` is not.
            ' ' => self
                .names()
                .take(1)
                .any(|first| is_value(first) || first.starts_with(|c: char| c.is_ascii_digit())),
            _ => self.cells.iter().any(|cell| match cell.starts_with('"') {
                true => is_value(bare(cell)),
                // The last row has none below it to confirm its separator.
                false => cell.split(SEPARATORS).any(is_value),
            }),
        };
        let is_data = self.text.len() >= LONGEST_HEADER
            || opens_list(list)
            || has_value
            || is_labelled && !has_word(list);
        // Above a header, a lone empty cell is a spreadsheet's blank row.
        let is_blank = self.text == "\"\"" && self.below.peek().is_some_and(has_word);
        !is_data && self.text.contains(char::is_alphabetic) || is_blank || self.heads_an_index()
    }

    /// Whether it stands over pandas's row numbers, which have no name and start at 0.
    pub(crate) fn heads_an_index(&self) -> bool {
        let first_below = self.below.peek().and_then(|next| next.split_once(self.separator));
        self.cells.len() > 1
            && is_unnamed(bare(self.cells[0]))
            && first_below.is_some_and(|(cell, _)| bare(cell) == "0")
    }

    fn is_one_word(&self) -> bool {
        self.filled() == 1 && !self.text.contains(' ')
    }

    /// Whether this title has the form of a row of the table under `header`.
    fn could_be_under(&self, header: &Self) -> bool {
        let fits = match header.filled() {
            1 => is_value(bare(self.text)),
            filled => self.filled() == filled && self.separator == header.separator,
        };
        fits && !self.is_set_apart()
    }
}

/// pandas calls a column with no name `Unnamed: 0`.
pub(crate) fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

/// The header, by the rule above. A comment may be one, if it has a name for each cell below it.
pub(crate) fn find<'a>(
    lines: Lines<'a>,
    hints: &Hints,
    is_header: impl Fn(&Row<'a>) -> bool,
) -> Parsed<'a, Option<Row<'a>>> {
    let depth = if hints.skip_lines.is_some() { 1 } else { DEEPEST };
    let mut titles = Vec::<Row<'_>>::new();
    for row in Row::all(lines).take(depth) {
        if is_header(&row) {
            return match titles.iter().find(|title| title.could_be_under(&row)) {
                Some(title) => Doubt::Title(titles[titles.len() - 1].below.number).at(title.text),
                None => Ok(Some(row)),
            };
        }
        titles.push(row);
    }
    let comment = lines.last_comment().map(|(said, below)| Row::of(said, below));
    Ok(comment.filter(|row| row.is_aligned() && is_header(row)))
}

/// The last row of words above the numbers.
pub(crate) fn over_numbers<'a>(lines: Lines<'a>, hints: &Hints) -> Parsed<'a, Option<Row<'a>>> {
    if !Row::first(lines).is_some_and(|first| first.is_words()) {
        return Ok(None);
    }
    let is_last = |row: &Row<'_>| row.is_words() && row.next().is_some_and(|next| !next.is_words());
    let Some(header) = find(lines, hints, is_last)? else { return Ok(None) };

    // In `piles`, `x`, `3`, the second line may be a header or a slip.
    let mut top = Row::all(lines).take(DEEPEST);
    let above =
        top.find(|row| row.below.peek().is_some_and(|next| next.as_ptr() == header.text.as_ptr()));
    let follows_header = above.is_some_and(|it| it.is_one_word() && !it.is_set_apart());
    // `piles 5` above a 3 may be a label and the first pile.
    let last_word = header.text.rsplit([' ', '=', ':']).next().unwrap_or_default();
    let heads_a_list = header
        .below
        .peek()
        .is_some_and(|next| opens_list(next) || without_labels(next).len() < next.len());
    let ends_in_number = header.separator == ' ' && last_word.parse::<f64>().is_ok();
    if follows_header && header.is_one_word()
        || ends_in_number && !header.is_set_apart() && !heads_a_list
    {
        return Doubt::Title(header.below.number).at(header.text);
    }
    Ok(Some(header))
}
