//! The lines of a text that hold something.

use crate::Hints;
use crate::refusal::{line_ends, offset};
use crate::table::SEPARATORS;
use crate::words::is_space;

/// Trimmed lines, whichever way they end, without the blank ones and the comments.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    rest: &'a str,
    /// The number of the last line that has been passed, from 1.
    pub(crate) number: usize,
    needs_space_in_comment: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, hints: &Hints) -> Self {
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end_matches('\x1a');
        let mut lines =
            Self { text, rest: text, number: 0, needs_space_in_comment: !hints.comments };
        let has_excels_hint =
            { lines }.next_of_all().is_some_and(|line| line.len() <= 5 && line.starts_with("sep="));
        let skipped = hints.skip_lines.unwrap_or(0).max(has_excels_hint.into());
        while lines.number < skipped && lines.next_of_all().is_some() {}
        lines
    }

    pub(crate) fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// All the text from the start of one of its lines.
    pub(crate) fn from(&self, line: &str) -> &'a str {
        &self.text[offset(self.text, line)..]
    }

    /// Goes on below a record, which starts on the line just passed and may span more.
    pub(crate) fn pass(&mut self, record: &str) {
        let last = self.number + line_ends(record);
        self.rest = &self.from(record)[record.len()..];
        self.next_of_all();
        self.number = last;
    }

    /// The text from the next line to the last that holds something.
    pub(crate) fn remainder(self) -> &'a str {
        let Some(first) = self.peek() else { return &self.text[self.text.len()..] };
        let mut text = self.from(first);
        while let Some(end) = memchr::memrchr2(b'\n', b'\r', text.as_bytes())
            && self.is_filler(text[end..].trim_matches(is_space))
        {
            text = &text[..end];
        }
        text.trim_matches(is_space)
    }

    /// The same with the rows of a board that look like comments, as `# . .` does.
    pub(crate) fn remainder_as_board(self) -> &'a str {
        let kept = self.remainder();
        let mut lines = self;
        let all = std::iter::from_fn(move || lines.next_of_all());
        let marks = |line: &str| line.chars().filter(|&c| !is_space(c)).count();
        let is_spaced =
            |line: &&str| line.starts_with('#') && line.split(' ').all(|it| it.len() == 1);
        let width = self.peek().or_else(|| all.clone().find(is_spaced)).map(marks);
        let hidden = all.filter(is_spaced).filter(|line| Some(marks(line)) == width);
        let spans = hidden.chain(Some(kept).filter(|it| !it.is_empty())).map(|piece| {
            let start = offset(self.text, piece);
            (start, start + piece.len())
        });
        let span = spans.reduce(|(start, end), next| (start.min(next.0), end.max(next.1)));
        span.map(|(start, end)| &self.text[start..end])
            .filter(|it| it.contains('.'))
            .unwrap_or(kept)
    }

    /// Whether a blank line comes next, and more after it.
    pub(crate) fn has_gap(mut self) -> bool {
        self.next_of_all().is_some_and(is_blank) && self.next().is_some()
    }

    /// What the last comment above the next line says, and the lines below that comment.
    pub(crate) fn last_comment(mut self) -> Option<(&'a str, Self)> {
        let mut comment = None;
        while let Some(line) = self.next_of_all().filter(|line| self.is_filler(line)) {
            if !is_blank(line) {
                comment = Some((line.trim_start_matches(['#', '/', ' ']), self));
            }
        }
        comment
    }

    fn next_of_all(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = &rest[if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }..];
        self.number += 1;
        // Tabs stay, since they may mark empty cells.
        Some(line.trim_matches(|c| is_space(c) && c != '\t'))
    }

    fn is_filler(&self, line: &str) -> bool {
        match line.trim_start_matches('\t').as_bytes() {
            [b'0'..=b'9', ..] => false,
            [b'#', ..] | [b'/', b'/', ..] => {
                // Hashes alone are what a spreadsheet shows for a number too wide for its cell.
                let said = line.trim_start_matches(['\t', '#', '/']);
                !self.needs_space_in_comment || line == "#" || said.starts_with(' ')
            }
            _ => is_blank(line),
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let line = self.next_of_all()?;
            if !self.is_filler(line) {
                return Some(line);
            }
        }
    }
}

/// A blank line or a spreadsheet's empty row. A lone `""` is an empty cell, which is not nothing.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| is_space(c) || SEPARATORS.contains(&c))
        || line.starts_with("\"\"")
            && line.len() > 2
            && line.split(SEPARATORS).all(|cell| cell == "\"\"")
}
