//! Every text that could mean two things, with the evidence for the doubt and what settles it.
//!
//! A clean file of a documented form is read as that form. It is doubted only where two common
//! forms look alike, or on evidence that data show by chance less than once in a thousand files.

use crate::Hint::{self, Number, On, Text};
use crate::refusal::{Flaw, Parsed, Remedy, quote};

pub(crate) enum Doubt<'n> {
    /// `100,000`, `1 000` or `1.000`.
    Thousands,
    /// A row `2,5` under a header that names one column, and ends on this line.
    DecimalComma(usize),
    /// With no header, the first number of a column counts the others.
    Count,
    /// A lone number above a row does not count that row.
    WrongCount,
    /// The last number is the sum of the others, and that is [no accident](crate::totals).
    Total,
    /// A row or a column is called `Total`, `Average` or the like.
    Summary,
    /// A first column has no name, or runs 0, 1, 2 and so on.
    Index,
    /// The only row ends in an empty cell.
    Padding,
    /// One row of numbers is wanted, and there are several rows and several columns.
    Columns,
    /// What stands above the data has the form of data. The data may start below this line.
    Title(usize),
    /// With no header, the first row is years that follow one another. It ends on this line.
    Years(usize),
    /// A line starts with `#` or `//`, and no space follows.
    Comment,
    /// An object has a field beside the lists, which have these names.
    Field(&'n str),
    /// Lists have names that are not in alphabetical order, as `bob` and `alice`.
    Order(&'n [String]),
    /// The first edge of a list with no header fits as the counts of its nodes and edges.
    GraphCounts,
    /// No edge of a counted graph names node 0, or the node of this number.
    FirstNode(usize),
    /// An edge on this line has the names of a header, or a header those of nodes.
    Header(usize),
    /// Edges have numbers under this name.
    Gain(&'n str),
    /// An attribute has this name, which is neither understood nor known to be harmless.
    Attribute(&'n str),
    /// This attribute draws an edge backwards, both ways or not at all.
    Direction(&'n str),
    /// Two names differ only in spaces, in Unicode form or as `2` and `2.0`.
    Twins(&'n str, &'n str),
    /// Two names are one word, but for capitals or a full stop.
    Spelling(&'n str),
    /// A node of an edge list is called `NA`, `None` or the like.
    Missing,
    /// A target is written as a list, and no source is.
    Targets(&'n str),
    /// The lists of a JSON array all have two items, or all three.
    Pairs,
    /// JSON lists are a square of numbers, or two long lists called `from` and `to`.
    Matrix,
    /// JSON lists hold numbers, where every node that has a list has a name.
    Leaves,
}

impl Doubt<'_> {
    #[cold]
    pub(crate) fn at<T>(self, at: &str) -> Parsed<'_, T> {
        let (cause, remedies) = self.in_words(&quote(at));
        let remedies = remedies.into_iter().map(|(hint, when)| Remedy { hints: vec![hint], when });
        Err(Flaw::new(at, cause, remedies.collect()))
    }

    fn in_words(self, it: &str) -> (String, Vec<(Hint, &'static str)>) {
        let data = (On("uncounted"), "if it is data");
        let name = (On("exact_names"), "if it is a name");
        let moves = (On("adjacency"), "if they are each node's moves");
        let skip = |lines| Number("skip_lines", lines);
        let ignore = |name: &str| (Text("ignore", name.into()), "to pass it over");
        match self {
            Self::Thousands => (
                format!(
                    "{it} may be one number with its thousands marked; write that in one piece"
                ),
                vec![(On("no_thousands"), "if nothing marks thousands")],
            ),
            Self::DecimalComma(line) => (
                "the header names one column, so this comma may stand inside a number".into(),
                vec![(skip(line), "if it parts two numbers")],
            ),
            Self::Count => (
                format!("{it} could count the numbers that follow, or be the first of them"),
                vec![(On("counted"), "if it is a count"), data],
            ),
            Self::WrongCount => {
                (format!("{it} stands alone like a count, but does not count the rest"), vec![data])
            }
            Self::Total => (
                "the last number is the sum of the others".into(),
                vec![(On("totals"), "to leave it out"), data],
            ),
            Self::Summary => (
                format!("{it} may sum up the others; take it out"),
                vec![(On("totals"), "if it is their total and comes last"), data],
            ),
            Self::Index => (
                "the first column may only number the rows".into(),
                vec![(On("index"), "to leave it out"), data],
            ),
            Self::Padding => (
                "the last cell is empty; write 0 if a number is missing".into(),
                vec![(On("padded"), "if the cell is only padding")],
            ),
            Self::Columns => (
                "there are several rows and several columns, where one position is wanted".into(),
                vec![
                    (Text("column", "NAME".into()), "to pick a column"),
                    (On("uncounted"), "to read every number in order"),
                ],
            ),
            Self::Title(line) => (
                format!("{it} could be a title, or data with a fault in it"),
                vec![(skip(line), "if it is a title")],
            ),
            Self::Years(line) => (
                "these years could be the names of the columns".into(),
                vec![(skip(line), "if they are"), (skip(line - 1), "if they are data")],
            ),
            Self::Comment => (
                "this line could be a comment; a name that starts so needs quotes".into(),
                vec![(On("comments"), "if it is a comment")],
            ),
            Self::Field(lists) => (
                format!("{it} stands beside the numbers, and could be part of the game"),
                vec![(Text("column", lists.into()), "to read nothing else")],
            ),
            Self::Order(names) => (
                "the names of these lists suggest another order; put the first player's first"
                    .into(),
                vec![
                    (Text("column", names.join(",")), "for this order"),
                    (
                        Text("column", itertools::join(itertools::sorted(names), ",")),
                        "for the other",
                    ),
                ],
            ),
            Self::GraphCounts => (
                format!("{it} could be an edge, or the counts of the nodes and the edges"),
                vec![(On("counted"), "if it counts them"), (On("uncounted"), "if it is an edge")],
            ),
            Self::FirstNode(count) => (
                format!("no edge names node 0 or node {count}, so either could be in the graph"),
                vec![
                    (Number("first_node", 0), "if the nodes start at 0"),
                    (Number("first_node", 1), "if they start at 1"),
                ],
            ),
            Self::Header(line) => (
                format!("{it} could be a header or an edge"),
                vec![(skip(line), "if it is a header"), (skip(line - 1), "if it is an edge")],
            ),
            Self::Gain(key) => (
                format!("{} has no meaning here, and could be meant as the gain", quote(key)),
                vec![(Text("gain", key.into()), "if it is the gain"), ignore(key)],
            ),
            Self::Attribute(key) => (
                format!(
                    "{} has no meaning here, and could be part of the game; a node takes outcome, \
                     value and player, and an edge gain and again",
                    quote(key)
                ),
                vec![ignore(key)],
            ),
            Self::Direction(key) => (
                format!(
                    "by its {}, this edge may be no move from its first node to its second; write \
                     a plain edge for each move",
                    quote(key)
                ),
                vec![ignore(key)],
            ),
            Self::Twins(first, second) => (
                format!("{} and {} look like one name", quote(first), quote(second)),
                vec![
                    (On("merge_names"), "if they are one node"),
                    (On("exact_names"), "if they are two"),
                ],
            ),
            Self::Spelling(other) => (
                format!("{it} may be meant as {}; spell them alike", quote(other)),
                vec![(On("exact_names"), "if they are two nodes")],
            ),
            Self::Missing => (
                format!(
                    "{it} is what programs write for an empty cell, and an edge needs two nodes"
                ),
                vec![name],
            ),
            Self::Targets(target) => (
                format!("{} looks like a list of nodes; write one edge a line", quote(target)),
                vec![name],
            ),
            Self::Pairs => (
                "these lists could be edges, or each node's moves".into(),
                vec![(On("pairs"), "if they are edges"), moves],
            ),
            Self::Matrix => (
                "these lists look like a matrix or a table; write a list of moves for each node"
                    .into(),
                vec![moves],
            ),
            Self::Leaves => (
                format!("{it} could be a node or a value; name each leaf, and add \"leaf\": 5"),
                vec![(On("adjacency"), "if such numbers are nodes")],
            ),
        }
    }
}
