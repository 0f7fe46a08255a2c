//! The flags that settle ambiguous input.

use clap::Args;
use encoding_rs::Encoding;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Hints {
    /// The first number counts the rest, or a graph's first line its nodes and edges
    #[arg(long, conflicts_with = "uncounted")]
    pub(crate) counted: bool,
    /// Every number is data: none is a count, a total or a row's number
    #[arg(long)]
    pub(crate) uncounted: bool,
    /// The last number is the total of the others
    #[arg(long)]
    pub(crate) totals: bool,
    /// The first column only numbers the rows, as pandas writes it
    #[arg(long)]
    pub(crate) index: bool,
    /// Commas and spaces never group thousands: 100,200 is two numbers
    #[arg(long)]
    pub(crate) no_thousands: bool,
    /// Empty cells at the end of a file's only row are padding, not missing numbers
    #[arg(long)]
    pub(crate) padded: bool,
    /// Read only this column of a table, by its name or its number from 1, or this JSON field
    #[arg(long, value_name = "NAME")]
    pub(crate) column: Option<String>,
    /// Ignore this many lines at the top of the file, and take no others for a title
    #[arg(long, value_name = "N")]
    pub(crate) skip_lines: Option<usize>,
    /// A comment is a comment, even if it looks like data
    #[arg(long)]
    pub(crate) comments: bool,
    /// Such as utf-16le or windows-1252 [default: told from the bytes]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
    /// The column or attribute that holds a graph's gains; other numbers are remarks
    #[arg(long, value_name = "NAME")]
    pub(crate) gain: Option<String>,
    /// Whether the nodes of a counted graph are numbered from 0 or from 1
    #[arg(long, value_name = "N", requires = "counted", value_parser = clap::value_parser!(u8).range(..2))]
    pub(crate) first_node: Option<u8>,
    /// Names that differ only in spaces, in Unicode form or as 2 and 2.0 are one node
    #[arg(long, conflicts_with = "exact_names")]
    pub(crate) merge_names: bool,
    /// Such names are different nodes
    #[arg(long)]
    pub(crate) exact_names: bool,
    /// A JSON array holds edges, as [from, to] or [from, to, gain]
    #[arg(long, conflicts_with = "adjacency")]
    pub(crate) pairs: bool,
    /// JSON lists hold each node's moves, whatever they look like
    #[arg(long)]
    pub(crate) adjacency: bool,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("write a label such as utf-8, utf-16le, windows-1252 or shift_jis")
}
