//! Random clean files with a header: none may be misread, and fewer than 1 in 1,000 doubted.

use fastrand::Rng;
use itertools::Itertools;
use optiplay_core::{EdgeList, GraphEdge};
use optiplay_read::Refusal;

use crate::{graph, plainly, row};

const FILES: u64 = 10_000;
const PEOPLE: [&str; 12] = [
    "Ann", "Bob", "Carl", "Dora", "Max", "Eve Lee", "O'Neil", "Zoë", "x", "y", "J. Doe", "Lee, Jr.",
];
const NOTES: [&str; 8] =
    ["", "", "fine", "red; large", "a, b", "say \"hi\"", "two\nlines", "see\t3"];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The rows as a spreadsheet or a CSV library saves them.
fn saved(rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let (separator, end) = (pick(rng, &[",", ",", ";", "\t"]), pick(rng, &["\n", "\r\n"]));
    let quotes_all = rng.u8(..5) == 0;
    let cell = |cell: &String| match quotes_all
        || cell.contains(separator)
        || cell.contains(['"', '\n'])
    {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    rows.iter().map(|row| row.iter().map(cell).join(separator) + end).collect()
}

/// Short rows of small numbers are the likeliest to show a pattern by chance.
fn piles(rng: &mut Rng) -> Vec<i64> {
    let (least, most) = pick(
        rng,
        &[
            (1, 5),
            (1, 9),
            (0, 9),
            (1, 20),
            (1, 100),
            (1, 500),
            (-9, 9),
            (-1000, 1000),
            (1, 1_000_000),
        ],
    );
    let longest = pick(rng, &[6, 12, 40]);
    (0..rng.usize(1..=longest)).map(|_| rng.i64(least..=most)).collect()
}

fn holds<T: PartialEq + std::fmt::Debug>(
    kind: &str,
    file: impl Fn(&mut Rng) -> (String, Result<T, Refusal>, T),
) {
    let mut doubted = Vec::new();
    for seed in 0..FILES {
        match file(&mut Rng::with_seed(seed)) {
            (text, Ok(read), wanted) => assert_eq!(read, wanted, "{text:?}"),
            (text, Err(refusal), _) => {
                assert!(!refusal.remedies.is_empty(), "{text:?}: {refusal:?}");
                doubted.push((text, refusal.cause));
            }
        }
    }
    println!("{kind}: {} of {FILES} doubted", doubted.len());
    assert!(1000 * (doubted.len() as u64) < FILES, "{doubted:#?}");
}

#[test]
fn one_column() {
    holds("one column", |rng| {
        let piles = piles(rng);
        let name = pick(rng, &["piles", "n", "x", "stones", "Pile size", "V1", "_n", "Größe"]);
        let rows = [name.into()].into_iter().chain(piles.iter().map(i64::to_string));
        let text = saved(rng, &rows.map(|cell| vec![cell]).collect_vec());
        (text.clone(), row(&text, ""), piles)
    });
}

#[test]
fn one_row() {
    holds("one row", |rng| {
        let (piles, stem) = (piles(rng), pick(rng, &["p", "pile_", "X"]));
        let names = (1..=piles.len()).map(|number| format!("{stem}{number}")).collect();
        let text = saved(rng, &[names, piles.iter().map(i64::to_string).collect()]);
        (text.clone(), row(&text, ""), piles)
    });
}

#[test]
fn a_column_of_a_table() {
    holds("a column of a table", |rng| {
        let piles = piles(rng);
        let mut names =
            ["id", "name", "note", "score"].into_iter().filter(|_| rng.bool()).collect_vec();
        names.push("piles");
        rng.shuffle(&mut names);
        let mut rows = vec![names.iter().map(|name| name.to_string()).collect_vec()];
        for (number, pile) in piles.iter().enumerate() {
            let cell = |name: &&str| match *name {
                "id" => number.to_string(),
                "name" => pick(rng, &PEOPLE).into(),
                "note" => pick(rng, &NOTES).into(),
                "score" => rng.u8(..).to_string(),
                _ => pile.to_string(),
            };
            rows.push(names.iter().map(cell).collect());
        }
        let text = saved(rng, &rows);
        let place = names.iter().position(|&name| name == "piles").unwrap() + 1;
        let column = if rng.bool() { "column=piles".into() } else { format!("column={place}") };
        (text.clone(), row(&text, &column), piles)
    });
}

#[test]
fn an_edge_list() {
    holds("an edge list", |rng| {
        let (style, count) = (rng.u8(..4), rng.usize(2..12));
        let name = |node: usize| match style {
            0 => node.to_string(),
            1 => format!("n{node}"),
            2 => PEOPLE[node].into(),
            _ => format!("({}, {})", node / 3, node % 3),
        };
        let [from, to] = pick(rng, &[["from", "to"], ["Source", "Target"], ["state", "next"]]);
        let mut names = ["gain", "label"].into_iter().filter(|_| rng.bool()).collect_vec();
        names.extend([from, to]);
        rng.shuffle(&mut names);
        let mut list = EdgeList::new();
        let mut rows = vec![names.iter().map(|name| name.to_string()).collect_vec()];
        for _ in 0..rng.usize(1..15) {
            let [tail, head] = [(); 2].map(|()| name(rng.usize(..count)));
            let mut edge = GraphEdge::new(list.insert_node(&tail), list.insert_node(&head));
            edge.gain = names.contains(&"gain").then(|| rng.i64(-9..=9));
            list.add_edge(edge);
            let cell = |&name: &&str| match name {
                "gain" => edge.gain.unwrap().to_string(),
                "label" => pick(rng, &NOTES).into(),
                _ if name == from => tail.clone(),
                _ => head.clone(),
            };
            rows.push(names.iter().map(cell).collect());
        }
        let text = saved(rng, &rows);
        (text.clone(), graph(&text, ""), plainly(&list))
    });
}
