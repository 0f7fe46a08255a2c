//! Input as people bring it: the same answer as for clean input, or a refusal that says why.

use crate::{Run, file, run, run_with};

fn row_file(content: impl AsRef<[u8]>, flags: &str) -> Run {
    run_with(&format!("solve stone-game --input - --json --brief {flags}"), content.as_ref())
}

fn graph_file(content: &str, flags: &str) -> Run {
    let graph = file(content);
    run(&format!("table graph:{} --format csv {flags}", graph.path().display()))
}

#[test]
fn typed_rows() {
    for typed in [
        "5 3 4 5",
        "5,3,4,5",
        "[5, 3, 4, 5]",
        "{5,3,4,5}",
        "(5;3;4;5)",
        "Input: piles = [5,3,4,5,]",
        "+5 3.0 2^2 0.5e1",
    ] {
        assert_eq!(
            run(&format!("solve stone-game {typed} --json")).json()["position"],
            "[5 3 4 5]",
            "{typed}"
        );
    }
    for (typed, read) in [
        ("5 -1", "[5 -1]"),
        ("-1,−2", "[-1 -2]"),
        ("2^31 - 1", "[2147483647]"),
        ("[100,200]", "[100 200]"),
        ("10 100", "[10 100]"),
    ] {
        assert_eq!(run(&format!("solve stone-game {typed} --json")).json()["position"], read);
    }
}

#[test]
fn exact_integers() {
    for typed in [
        "10^18+1",
        "10**18+1",
        "1e18+1",
        "10¹⁸+1",
        "1.000000000000000001e18",
        "n = 1_000_000_000_000_000_001",
        "5*10^17*2+1",
    ] {
        assert_eq!(
            run(&format!("solve nim {typed} --json --brief")).json()["grundy"],
            10u64.pow(18) + 1,
            "{typed}"
        );
    }
}

#[test]
fn typed_mistakes_show_the_place() {
    for (typed, words) in [
        ("5 3 x 5", "  5 3 x 5\n      ^\n"),
        ("[5,3", "never closed"),
        ("2.5", "not a whole number"),
        ("[5,3] junk", "follows the end"),
        ("", "for example"),
        ("5,,4", "empty"),
        ("100,000", "one number or several"),
        ("1 000 000", "thousands"),
        ("1.000", "thousands"),
        ("2,5;3,5", "decimal comma"),
        ("2024-01-05", "one number or several"),
        ("2^63", "64 bits"),
        ("9^9^9", "not a number"),
        ("1e999999999999", "64 bits"),
    ] {
        run(&format!("solve stone-game {typed}")).refused(2, words);
    }
    run("solve nim 3 -1").refused(2, "negative");
    run("solve stone-gmae 1").refused(2, "did you mean stone-game?");
    run("solve nim:3 1").refused(2, "nothing after a colon");
    run("solve connect-four:9x8").refused(2, "holds boards");
}

#[test]
fn saved_rows() {
    let utf16: Vec<u8> =
        "\u{feff}5\t3\t4\t5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 13] = [
        b"A report\n\"\"\npiles\n5\n3\n4\n5\n",
        b"4\n5 3 4 5\n",
        b"\xef\xbb\xbf5,3,4,5",
        &utf16,
        b"Homework 3\n\npiles\n\"5\"\n\"3\"\n\n\"4\"\n\"5\"\n",
        b"Gr\xf6\xdfe\r5\r3\r4\r5\r",
        b"a;b;c;d\r\n;;;\r\n5;3;4;5\r\n",
        b"sep=,\npiles,\n5,\n3,\n4,\n5,\n",
        b"piles,5,3,4,5\n",
        b"# mine\n[\n  5,\n  3,\n  4,\n  5\n]\n",
        b",piles\n,5\n,3\n,4\n,5\n",
        b"\"5,3,4,5\"\n",
        b"piles = [5,3,4,5]\n",
    ];
    for content in files {
        assert_eq!(
            row_file(content, "").json()["position"],
            "[5 3 4 5]",
            "{}",
            content.escape_ascii()
        );
    }
}

#[test]
fn an_ambiguous_file_names_the_flag_that_settles_it() {
    for (content, flag) in [
        ("4\n5\n3\n4\n5\n", "--counted"),
        ("5\n3 4 5\n", "--uncounted"),
        ("5,3,4,5,\n", "--padded"),
        ("size,note\n5,a\n3,b\n4,c\n5,d\n", "--column size"),
        ("n,size\n1,5\n2,3\n3,4\n4,5\n", "--column size"),
    ] {
        row_file(content, "").refused(2, flag.split(' ').next().unwrap());
        assert_eq!(row_file(content, flag).json()["position"], "[5 3 4 5]");
    }
}

#[test]
fn a_typo_is_no_header_and_an_empty_cell_is_not_nothing() {
    for content in [
        "5x\n3\n4\n",
        "O\n3\n4\n",
        "x5\n3\n4\n",
        "NaN\n3\n4\n",
        "x,3,4\n",
        "five 3 4\n7\n",
        "5\n\"\"\n4\n",
        "a,b,c\n5,3,\n",
        "5\t\t4\n",
        "piles\n2,5\n",
        "piles\nx\n3\n4\n",
        "5\n####\n4\n",
        "name,pile\nAnn,5\nTotal,5\n",
        "5\n3\nTotal: 8\n",
        "5\n(3)\n4\n",
        "a,b,c\n5,3\n",
    ] {
        row_file(content, "").refused(2, "standard input, line ");
    }
}

#[test]
fn moves() {
    let position = |moves: &str| {
        run(&format!("solve connect-four:4x4 {moves} --json --brief")).json()["position"].clone()
    };
    assert_eq!(position("2233"), "..../..../.OO./.XX.");
    assert_eq!(position("2,2 --after 3 3"), position("2233"));
    run("solve connect-four:4x4 11111").refused(2, "move 5");
    // A score after the moves, as in published test sets, is not one more move.
    run("solve connect-four:4x4 2233 1").refused(2, "not legal");
    run("solve nim 5 --after 12").refused(2, "not legal");
}

#[test]
fn graphs_in_every_format() {
    let wanted = "position,outcome,remoteness\na,draw,\nb,draw,\nc,draw,\n";
    for content in [
        "a b\na c\nb c\nc = drawn\n",
        "from,to,Remarks\na,b,checked\na,c,\nb,c,fine\nc = drawn",
        "My game\r\n\r\nTo;From\r\nb;a\r\n\"c\";\"a\"\r\nc;b\r\nc = tie",
        "a -> b\na->c;\n// note\nb → c\nc = draw",
        "from,to,outcome\na,b,\na,c,\nb,c,\nc,,drawn\n",
        "/* x */ strict digraph \"g\" { rankdir=LR; a -> {b c} [color=red]; subgraph { b:n -> \"c\" } c [outcome=drawn] }",
        r#"{"a": ["b", {"to": "c"}], "b": ["c"], "c": "drawn"}"#,
    ] {
        assert_eq!(graph_file(content, "").text(), wanted, "{content}");
    }
    for content in [
        "a b 5\nb c -2\n",
        "digraph { edge [gain=5]; a -> b; b -> c [gain=-2] }",
        r#"{"a": [{"to": "b", "gain": 5}], "b": [{"to": "c", "gain": -2}]}"#,
    ] {
        assert!(graph_file(content, "").text().contains("a,win,7"), "{content}");
    }
}

#[test]
fn doubtful_graphs_are_refused() {
    let nested = format!("digraph {}", "{".repeat(5000));
    for (content, words) in [
        ("a b 1\nb a 1\n", "cycle"),
        ("a b 1\nb c\n", "have none"),
        ("from,to,gain\na,b,\n", "empty"),
        ("from,to,weight\na,b,1\n", "call it gain"),
        ("a,\n", "two nodes"),
        ("from,to,payoff\na,b,-5\n", "call it gain"),
        ("digraph { b [outcom=won] }", "to mark an end"),
        ("digraph { a -> b [outcome=won] }", "on a node"),
        ("x y\nstate next\nc d\n", "--skip-lines"),
        ("u,v\na,b\n", "--skip-lines"),
        ("My graph\na,b\n", "--skip-lines"),
        ("u v\n1 2\n2 3\n", "--skip-lines"),
        ("3 2\n1 2\n2 3\n", "--counted"),
        ("graph { a -- b }", "digraph"),
        ("digraph { a -> b [gian=1] }", "call it gain"),
        ("digraph { a -> b", "expected }"),
        (&nested, "nest"),
        (r#"{"a": ["b"], "a": []}"#, "two lists"),
        ("[[1], [5]]", "no node"),
        ("a b 1\nb = won\n", "one or the other"),
    ] {
        graph_file(content, "").refused(2, words);
    }
}

#[test]
fn a_column_is_picked_from_a_batch_too_and_its_rows_must_line_up() {
    let answers =
        run_with("solve stone-game-iv --batch - --column n --brief", b"id,n\n1,7\n").text();
    assert!(answers.starts_with("stone-game-iv 7: "));
    row_file("name,pile\nx,1,500\n", "--column pile").refused(2, "3 cells");
    run("solve nim 1 2 --column 1").refused(2, "--column");
}

#[test]
fn a_row_of_totals_is_not_a_pile() {
    let with = |label: &str| row_file(format!("name,pile\na,5\nb,3\n{label},8\n"), "--column pile");
    for label in ["Total", "TOTAL:", "Grand total", "Sum of piles", "Average"] {
        with(label).refused(2, "line 4");
    }
    for label in ["Summer", "the last of a total of three"] {
        assert_eq!(with(label).json()["position"], "[5 3 8]");
    }
}

#[test]
fn a_chain_that_counts_down_is_not_a_judges_input() {
    assert!(graph_file("3 2\n2 1\n1 0\n", "").text().contains("3,win,3"));
}

#[test]
fn no_word_for_an_outcome_passes_for_a_remark() {
    for word in ["won", "lose", "Tie"] {
        for (content, cause) in [
            (format!("from,to,state\na,b,{word}\n"), "column 3"),
            (format!("digraph {{ a -> b; b [{word}=true] }}"), "outcome=won"),
        ] {
            let graph = file(content);
            run(&format!("solve graph:{} a", graph.path().display())).refused(2, cause);
        }
    }
}
