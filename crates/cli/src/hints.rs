//! The flags that settle input which could mean two things.

use clap::Args;
use optiplay_questions::{Encoding, Hints, parse};

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct HintFlags {
    /// The first number counts the rest, or a graph's first line its nodes and edges
    #[arg(long)]
    counted: bool,
    /// Every number is data: none is a count, a total or a row's number
    #[arg(long)]
    uncounted: bool,
    /// The last number is the total of the others
    #[arg(long)]
    totals: bool,
    /// The first column only numbers the rows, as pandas writes it
    #[arg(long)]
    index: bool,
    /// Commas, points and spaces never group thousands: 100,200 is two numbers
    #[arg(long)]
    no_thousands: bool,
    /// Empty cells at the end of a file's only row are padding, not missing numbers
    #[arg(long)]
    padded: bool,
    /// Read only this column of a table, by its name or its number from 1, or these named lists
    #[arg(long, value_name = "NAME")]
    pub(crate) column: Option<String>,
    /// Ignore this many lines at the top of the file, and take no others for a title
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// A line that starts with # or // is a comment, even with no space after that
    #[arg(long)]
    comments: bool,
    /// Such as utf-16le or windows-1252 [default: told from the bytes]
    #[arg(long, value_name = "LABEL", value_parser = parse::encoding)]
    encoding: Option<&'static Encoding>,
    /// The column or attribute that holds a graph's gains; other numbers on edges are remarks
    #[arg(long, value_name = "NAME")]
    gain: Option<String>,
    /// Pass over this column or attribute of a graph; give it as often as you like
    #[arg(long, value_name = "NAME")]
    ignore: Vec<String>,
    /// Whether the nodes of a counted graph are numbered from 0 or from 1
    #[arg(long, value_name = "N", value_parser = parse::first_node)]
    first_node: Option<u8>,
    /// Names that differ only in spaces, in Unicode form or as 2 and 2.0 are one node
    #[arg(long)]
    merge_names: bool,
    /// Every name is a node, just as it is written
    #[arg(long)]
    exact_names: bool,
    /// A JSON array holds edges, as [from, to] or [from, to, gain]
    #[arg(long)]
    pairs: bool,
    /// JSON lists hold each node's moves, whatever they look like
    #[arg(long)]
    adjacency: bool,
}

impl HintFlags {
    pub(crate) fn to_hints(&self) -> Hints {
        Hints {
            counted: self.counted,
            uncounted: self.uncounted,
            totals: self.totals,
            index: self.index,
            no_thousands: self.no_thousands,
            padded: self.padded,
            column: self.column.clone(),
            skip_lines: self.skip_lines,
            comments: self.comments,
            encoding: self.encoding,
            gain: self.gain.clone(),
            ignore: self.ignore.clone(),
            first_node: self.first_node,
            merge_names: self.merge_names,
            exact_names: self.exact_names,
            pairs: self.pairs,
            adjacency: self.adjacency,
        }
    }
}
