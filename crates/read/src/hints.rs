//! The options that settle input which could mean two things.

use encoding_rs::Encoding;

/// What the user has said about a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The first number counts the rest, or a graph's first line its nodes and edges.
    pub counted: bool,
    /// Every number is data: none is a count, a total or a row's number.
    pub uncounted: bool,
    /// The last number is the total of the others.
    pub totals: bool,
    /// The first column only numbers the rows.
    pub index: bool,
    /// Commas, points and spaces never group thousands.
    pub no_thousands: bool,
    /// Empty cells at the end of the only row are padding.
    pub padded: bool,
    /// The column to read, by its name or its number from 1, or the lists, by their names.
    pub column: Option<String>,
    /// How many lines at the top to pass over. No others are then taken for titles.
    pub skip_lines: Option<usize>,
    /// A line that starts with `#` or `//` is a comment, even with no space after that.
    pub comments: bool,
    /// The encoding of a file that has no byte order mark.
    pub encoding: Option<&'static Encoding>,
    /// The column or attribute that holds a graph's gains. Other numbers on edges are remarks.
    pub gain: Option<String>,
    /// Columns and attributes of a graph to pass over.
    pub ignore: Vec<String>,
    /// The number of the first node of a counted graph.
    pub first_node: Option<u8>,
    /// Names that differ only in spaces, in Unicode form or as 2 and 2.0 are one node.
    pub merge_names: bool,
    /// Every name is a node, just as it is written.
    pub exact_names: bool,
    /// A JSON array holds edges.
    pub pairs: bool,
    /// JSON lists hold each node's moves.
    pub adjacency: bool,
}

impl Hints {
    /// What the column or attribute that holds the gains is called.
    pub(crate) fn gain_name(&self) -> &str {
        self.gain.as_deref().unwrap_or("gain")
    }
}

/// One field of [`Hints`], by its name, with a value for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A switch.
    On(&'static str),
    /// A field that takes a number.
    Number(&'static str, usize),
    /// A field that takes a text.
    Text(&'static str, String),
}
