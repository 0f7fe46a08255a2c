//! From a text to its lines, and from a line to its cells.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use super::{Parsed, Reading, flaw, line_ends, quote};

/// What may stand between a spreadsheet's cells, the surest sign first.
pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Trimmed lines, whichever way they end, each with its number from 1.
#[derive(Clone)]
struct Lines<'a> {
    rest: &'a str,
    read: usize,
    /// Whether a line goes on while a quote is open, as a record of CSV does.
    spanning: bool,
}

impl<'a> Iterator for Lines<'a> {
    type Item = (&'a str, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let (text, number) = (self.rest, self.read + 1);
        let line_end = |from: usize| {
            memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..])
                .map_or(text.len(), |at| from + at)
        };
        let quotes = |part: &str| memchr::memchr_iter(b'"', part.as_bytes()).count();
        let mut end = line_end(0);
        let line = text[..end].trim_start();
        let opens_cell = |(at, _)| at == 0 || line[..at].ends_with([' ', '\t', ',', ';']);
        let mut open = self.spanning
            && quotes(line) % 2 == 1
            && line.match_indices('"').step_by(2).any(opens_cell)
            && !is_comment(line)
            && !line.starts_with("//");
        while open && let Some(close) = text[end..].find('"') {
            let more = &text[end..line_end(end + close)];
            (open, end) = (quotes(more) % 2 == 0, end + more.len());
            self.read += line_ends(more);
        }
        self.read += 1;
        self.rest = text[end..].strip_prefix("\r\n").or(text.get(end + 1..)).unwrap_or_default();
        // Tabs stay, since they may mark empty cells.
        let is_padding = |c: char| c.is_whitespace() && c != '\t' || c == '\u{feff}';
        (!text.is_empty()).then(|| (text[..end].trim_matches(is_padding), number))
    }
}

/// Hashes alone are no comment: a spreadsheet shows them for a number too wide for its cell.
fn is_comment(line: &str) -> bool {
    line == "#" || line.starts_with('#') && line.trim_start_matches('#').starts_with([' ', '\t'])
}

/// A blank line or a spreadsheet's empty row. A lone `""` is an empty cell, which is not nothing.
fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || SEPARATORS.contains(&c))
        || line.starts_with("\"\"")
            && line.len() > 2
            && line.split(SEPARATORS).all(|cell| cell == "\"\"")
}

impl<'a> Reading<'a> {
    fn unskipped(&self, spanning: bool) -> Lines<'a> {
        let mut lines = Lines { rest: self.text, read: 0, spanning: false };
        lines.by_ref().take(self.hints.skip_lines.unwrap_or(0)).for_each(drop);
        Lines { spanning, ..lines }
    }

    /// The numbered lines that hold something. If `spanning`, a quoted cell may hold line ends.
    pub(super) fn lines(
        &self,
        spanning: bool,
    ) -> impl Iterator<Item = (&'a str, usize)> + Clone + use<'a> {
        self.unskipped(spanning).filter(|&(line, number)| {
            let is_excels_hint = number == 1 && line.len() <= 5 && line.starts_with("sep=");
            !(is_empty_row(line) || is_comment(line) || is_excels_hint)
        })
    }

    /// Warns of the first comment that `may_be_data`.
    pub(super) fn doubt_comments(&mut self, may_be_data: impl Fn(&str) -> bool) {
        if self.hints.comments || !self.text.contains('#') && !self.text.contains("//") {
            return;
        }
        let doubtful =
            |line: &&str| (is_comment(line) || line.starts_with("//")) && may_be_data(line);
        if let Some(line) = self.unskipped(true).map(|(line, _)| line).find(doubtful) {
            let advice = "unmark it if it is data, or give --comments";
            self.warn(line, format!("{} is passed over as a comment; {advice}", quote(line)));
        }
    }
}

/// Whether `mark` stands in the line outside quotes.
pub(super) fn has_bare(line: &str, mark: &str) -> bool {
    line.contains(mark) && line.split('"').step_by(2).any(|bare| bare.contains(mark))
}

/// The separator that a header or a first line fixes for its file.
pub(super) fn separator(line: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|mark| has_bare(line, mark.encode_utf8(&mut [0])))
}

/// What a cell holds, without its quotes.
pub(super) fn unquoted(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        inner => inner.unwrap_or(cell).into(),
    }
}

/// The one CSV reader of a file. It is handed line after line, since comments and titles need not
/// be valid CSV.
pub(super) struct Splitter<'a> {
    pub(super) separator: char,
    reader: csv::Reader<Cursor<&'a str>>,
    record: csv::ByteRecord,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(separator: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator as u8);
        Self { separator, reader: builder.from_reader(Cursor::new("")), record: Default::default() }
    }

    /// The cells of a line as they are written, quotes and all, so that a message can point at one.
    pub(super) fn cells(&mut self, line: &'a str) -> Parsed<'a, Vec<&'a str>> {
        const WIDEST: usize = 1 << 18;
        if line.len() > WIDEST && line.matches(self.separator).count() >= WIDEST {
            return flaw(line, format!("a table may have {WIDEST} columns"));
        }
        *self.reader.get_mut() = Cursor::new(line);
        let read = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        read.and_then(|()| self.reader.read_byte_record(&mut self.record))
            .or_else(|error| flaw(line, error.to_string()))?;

        // The csv crate mends bad quotes in silence, and would read "5"3 as 53.
        let (mut cells, mut rest) = (Vec::with_capacity(self.record.len()), line);
        for field in &self.record {
            let quotes = || 2 + field.iter().filter(|&&byte| byte == b'"').count();
            let length = field.len() + if rest.starts_with('"') { quotes() } else { 0 };
            let closed = |cell: &&str| !cell.starts_with('"') || cell[1..].ends_with('"');
            let Some(cell) = rest.get(..length).map(str::trim).filter(closed) else { break };
            if self.separator != ' ' || !cell.is_empty() {
                cells.push(cell);
            }
            rest = rest[length..].strip_prefix(self.separator).unwrap_or(&rest[length..]);
        }
        if rest.is_empty() {
            return Ok(cells);
        }
        flaw(
            rest,
            "a quote must open straight after the separator, and close at the end of its cell",
        )
    }
}
