//! Input as people bring it is read rightly, or refused with options that settle it.

mod clean_files;
mod graphs;
mod numbers;

use itertools::Itertools;
use optiplay_core::{EdgeList, Options};
use optiplay_read::{Error, Hint, Hints, Reader, Refusal};

/// Hints from text such as `counted skip_lines=2`. A `~` stands for a space.
fn hints(text: &str) -> Hints {
    let mut hints = Hints::default();
    for word in text.split_whitespace() {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let value = value.replace('~', " ");
        match name {
            "counted" => hints.counted = true,
            "uncounted" => hints.uncounted = true,
            "totals" => hints.totals = true,
            "index" => hints.index = true,
            "no_thousands" => hints.no_thousands = true,
            "padded" => hints.padded = true,
            "comments" => hints.comments = true,
            "merge_names" => hints.merge_names = true,
            "exact_names" => hints.exact_names = true,
            "pairs" => hints.pairs = true,
            "adjacency" => hints.adjacency = true,
            "column" => hints.column = Some(value),
            "gain" => hints.gain = Some(value),
            "ignore" => hints.ignore.push(value),
            "skip_lines" => hints.skip_lines = Some(value.parse().unwrap()),
            "first_node" => hints.first_node = Some(value.parse().unwrap()),
            _ => panic!("no hint is called {name}"),
        }
    }
    hints
}

fn read<T>(
    text: &str,
    given: &str,
    how: impl FnOnce(&mut Reader<'_>) -> Result<T, Error>,
) -> Result<T, Refusal> {
    how(&mut Reader::new(text, &hints(given), &Options::new())).map_err(|error| match error {
        Error::Refused(refusal) => refusal,
        Error::Stopped(error) => panic!("{error}"),
    })
}

fn row(text: &str, given: &str) -> Result<Vec<i64>, Refusal> {
    read(text, given, |reader| reader.row())
}

/// The edges, then the marks, then the nodes that have neither, each in the order of the alphabet.
fn plainly(list: &EdgeList) -> String {
    let edges = list.edges().iter().map(|edge| {
        let gain = edge.gain.map(|gain| format!(" {gain}")).unwrap_or_default();
        let again = if edge.again { " again" } else { "" };
        format!("{}>{}{gain}{again}", list.name(edge.from), list.name(edge.to))
    });
    let nodes = (0..list.node_count()).filter_map(|node| {
        let marks = [
            list.end(node).map(|it| it.to_string()),
            list.value(node).map(|it| it.to_string()),
            list.owner(node).map(|it| it.to_string()),
        ];
        let marks: String = marks.iter().flatten().map(|mark| format!("={mark}")).collect();
        let has_edge = list.edges().iter().any(|edge| edge.from == node || edge.to == node);
        (!has_edge || !marks.is_empty()).then(|| format!("{}{marks}", list.name(node)))
    });
    edges.sorted().chain(nodes.sorted()).join(", ")
}

fn graph(text: &str, given: &str) -> Result<String, Refusal> {
    read(text, given, |reader| reader.graph()).map(|list| plainly(&list))
}

/// The remedies of a refusal, as [`hints`] reads them.
fn remedies(refusal: &Refusal) -> Vec<String> {
    let spell = |hint: &Hint| match hint {
        Hint::On(name) => name.to_string(),
        Hint::Number(name, number) => format!("{name}={number}"),
        Hint::Text(name, text) => format!("{name}={}", text.replace(' ', "~")),
    };
    refusal.remedies.iter().map(|remedy| remedy.hints.iter().map(spell).join(" ")).collect()
}

/// Runs every case, and fails with all that are `faults`.
#[track_caller]
fn assert_none<T>(cases: impl IntoIterator<Item = T>, fault: impl Fn(T) -> Option<String>) {
    let faults = cases.into_iter().filter_map(fault).join("\n");
    assert!(faults.is_empty(), "{faults}");
}

fn unless_read<T: PartialEq + std::fmt::Debug>(
    text: &str,
    read: Result<T, Refusal>,
    wanted: T,
) -> Option<String> {
    (read.as_ref() != Ok(&wanted)).then(|| format!("{text:?} gives {read:?}, not {wanted:?}"))
}

fn unless_refused<T: std::fmt::Debug>(
    text: &str,
    read: Result<T, Refusal>,
    cause: &str,
) -> Option<String> {
    let is_right = read.as_ref().is_err_and(|it| it.cause.contains(cause) && it.place.is_some());
    (!is_right).then(|| format!("{text:?} gives {read:?}, not a refusal with {cause:?}"))
}

fn unless_offered<T: std::fmt::Debug>(
    text: &str,
    read: Result<T, Refusal>,
    remedy: &str,
) -> Option<String> {
    let is_offered = read.as_ref().is_err_and(|it| remedies(it).iter().any(|it| it == remedy));
    (!is_offered).then(|| format!("{text:?} gives {read:?}, which does not offer {remedy}"))
}
