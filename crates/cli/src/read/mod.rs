//! The one reader of what people type and save. It never guesses: input that could mean two things
//! is refused, with the place and the flag that settles it.

pub(crate) mod decode;
pub(crate) mod graph;
pub(crate) mod line;
pub(crate) mod moves;
pub(crate) mod number;
pub(crate) mod sheet;

use std::fmt::Write;

use clap::Args;

/// What may stand between a spreadsheet's cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The flags that settle ambiguous input.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Hints {
    /// The first number is a count of the rest, as in a judge's input
    #[arg(long, conflicts_with = "uncounted")]
    pub(crate) counted: bool,
    /// Every number is part of the position
    #[arg(long)]
    pub(crate) uncounted: bool,
    /// Commas and spaces never group thousands: 100,200 is two numbers
    #[arg(long)]
    pub(crate) no_thousands: bool,
    /// Empty cells at the end of a file's only row are padding, not missing numbers
    #[arg(long)]
    pub(crate) padded: bool,
    /// Read only this column of a table, by its name or its number from 1
    #[arg(long, value_name = "NAME")]
    pub(crate) column: Option<String>,
    /// Ignore this many lines at the top of the file, and take no others for a title or a header
    #[arg(long, value_name = "N")]
    pub(crate) skip_lines: Option<usize>,
}

/// Something wrong in a text, at the slice of it that is at fault.
#[derive(Debug)]
pub(crate) struct Flaw<'a> {
    at: &'a str,
    message: String,
}

pub(crate) type Parsed<'a, T> = Result<T, Flaw<'a>>;

pub(crate) fn flaw<'a, T>(at: &'a str, message: impl Into<String>) -> Parsed<'a, T> {
    Err(Flaw { at, message: message.into() })
}

impl Flaw<'_> {
    /// The message, then the line of `text` with a mark under the place. `origin` names the file,
    /// if there is one.
    pub(crate) fn locate(&self, text: &str, origin: Option<&str>) -> String {
        const CONTEXT: usize = 36;
        let offset = (self.at.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        let (before, after) = text.split_at_checked(offset).unwrap_or(("", text));
        let start = before.rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
        let column = before[start..].chars().count();
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let lead: String =
            before[start..].chars().skip(column.saturating_sub(CONTEXT)).map(visible).collect();
        let rest: String = after
            .chars()
            .take_while(|c| !['\n', '\r'].contains(c))
            .take(CONTEXT)
            .map(visible)
            .collect();
        let marks = self.at.chars().take(rest.chars().count()).count().max(1);

        let mut out = String::new();
        if let Some(origin) = origin {
            let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
            let _ = write!(out, "{origin}, line {line}, column {}: ", column + 1);
        }
        out += &self.message;
        if !lead.is_empty() || !rest.is_empty() {
            let _ = write!(
                out,
                "\n  {lead}{rest}\n  {}{}",
                " ".repeat(lead.chars().count()),
                "^".repeat(marks)
            );
        }
        out
    }
}

/// The lines of a text, whichever way they end, each with its number from 1.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    text.lines().flat_map(|line| line.split('\r')).zip(1..)
}

/// The trimmed lines that hold something: not blank, not a spreadsheet's empty row, not a `#`
/// comment, not Excel's `sep=` line, and not skipped.
pub(crate) fn content_lines<'a>(
    text: &'a str,
    hints: &Hints,
) -> impl Iterator<Item = (&'a str, usize)> + Clone + use<'a> {
    let lines = numbered_lines(text).skip(hints.skip_lines.unwrap_or(0));
    // Tabs stay, since they may mark empty cells.
    let lines = lines.map(|(line, number)| {
        (line.trim_matches(|c: char| c.is_whitespace() && c != '\t'), number)
    });
    lines.filter(|&(line, number)| {
        let empty = line.chars().all(|c| c.is_whitespace() || [',', ';'].contains(&c))
            || is_quoted_empty_row(line);
        // Hashes alone are how a spreadsheet shows a number too wide for its cell.
        let comment = line.starts_with('#')
            && (line == "#" || line.trim_start_matches('#').starts_with([' ', '\t']));
        !(empty || comment || (number == 1 && line.len() <= 5 && line.starts_with("sep=")))
    })
}

/// `"","",""`. A lone `""` is an empty cell, which is not nothing.
fn is_quoted_empty_row(line: &str) -> bool {
    line.len() > 2 && line.split(DELIMITERS).all(|cell| cell == "\"\"")
}

/// The cells of one line of CSV, trimmed.
pub(crate) fn cells(line: &str, delimiter: u8) -> Parsed<'_, Vec<String>> {
    if !line.contains('"') {
        return Ok(line.split(char::from(delimiter)).map(|cell| cell.trim().into()).collect());
    }
    if line.matches('"').count() % 2 == 1 {
        return flaw(&line[line.rfind('"').unwrap_or(0)..], "this quote is never closed");
    }
    // The csv crate sees a quote only straight after a delimiter.
    let tight = line
        .replace(&format!("{} \"", char::from(delimiter)), &format!("{}\"", char::from(delimiter)));
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(tight.len())
        .trim(csv::Trim::All);
    match builder.from_reader(tight.as_bytes()).records().next() {
        Some(Ok(record)) => Ok(record.iter().map(String::from).collect()),
        _ => flaw(line, "this line is not valid CSV"),
    }
}

/// The delimiter of a line of CSV: the first of tab, semicolon and comma that stands outside quotes.
pub(crate) fn delimiter(line: &str) -> Option<u8> {
    [b'\t', b';', b',']
        .into_iter()
        .find(|&mark| line.split('"').step_by(2).any(|bare| bare.as_bytes().contains(&mark)))
}

/// A short quotation of the user's text, for a message.
pub(crate) fn quote(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    format!("{short:?}{}", if short.len() < text.len() { "..." } else { "" })
}
