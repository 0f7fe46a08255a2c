//! Input as people bring it: the same answer as for clean input, or a refusal that says why.

mod graphs;

use crate::{Run, run, run_with};

fn row_file(content: impl AsRef<[u8]>, flags: &str) -> Run {
    run_with(&format!("solve stone-game --input - --json --brief {flags}"), content.as_ref())
}

/// The row that a file gives with no word of doubt.
#[track_caller]
fn row(content: impl AsRef<[u8]>, flags: &str) -> String {
    row_file(content, flags).json()["position"].as_str().unwrap().into()
}

impl Run {
    /// The output, which came with one line of warning.
    #[track_caller]
    fn warned(self, words: &str) -> String {
        assert_eq!((self.status, self.err.lines().count()), (Some(0), 1), "{}", self.err);
        assert!(self.err.starts_with("warning: ") && self.err.contains(words), "{}", self.err);
        self.out
    }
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
    let files: [&[u8]; 16] = [
        b"A report\n\"\"\npiles\n5\n3\n4\n5\n",
        b"4\n5 3 4 5\n",
        b"\xef\xbb\xbf5,3,4,5",
        &utf16,
        b"Homework\n\npiles\n\"5\"\n\"3\"\n\n\"4\"\n\"5\"\n",
        b"Gr\xf6\xdfe\r5\r3\r4\r5\r",
        b"a;b;c;d\r\n;;;\r\n5;3;4;5\r\n",
        b"sep=,\npiles,\n5,\n3,\n4,\n5,\n",
        b"piles,5,3,4,5\n",
        b"# mine\n[\n  5,\n  3,\n  4,\n  5\n]\n",
        b",piles\n,5\n,3\n,4\n,5\n",
        b"\"5,3,4,5\"\n",
        b"piles = [5,3,4,5]\n",
        b"{\n \"piles\": [\n 5,\n 3,\n 4,\n 5\n ]\n}\n",
        b"\"the\npiles\"\n5\n3\n4\n5\n",
        b"Piles, as dealt\n5;3;4;5\n",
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
        (",a,b,c,d\n0,5,3,4,5\n", "--index"),
        (",0,1,2,3\n0,5,3,4,5\n", "--index"),
        (",piles\n0,5\n1,3\n2,4\n3,5\n", "--index"),
        ("Unnamed: 0,a,b,c,d\n0,5,3,4,5\n", "--index"),
        ("3rd try\npiles\n5\n3\n4\n5\n", "--skip-lines 2"),
        (r#"{"a": [1], "b": [5,3,4,5]}"#, "--column b"),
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
        "null\n3\n4\n",
        "n/a,3,4\n",
        "a;b\n2,5\n",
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
fn a_column_is_picked_from_a_batch_too_and_its_rows_must_line_up() {
    let answers =
        run_with("solve stone-game-iv --batch - --column n --brief", b"id,n\n1,7\n").text();
    assert!(answers.starts_with("stone-game-iv 7: "));
    row_file("name,pile\nx,1,500\n", "--column pile").refused(2, "3 cells");
    run("solve nim 1 2 --column 1").refused(2, "--column");
}

#[test]
fn a_doubtful_reading_is_kept_with_a_warning_that_its_flag_silences() {
    for (content, flag, read) in [
        ("piles 5\n3\n4\n5\n", "--skip-lines 1", "[3 4 5]"),
        ("Homework 3\n\npiles\n5\n3\n", "--skip-lines 3", "[5 3]"),
        ("Run 2\n,piles\n,5\n,3\n", "--skip-lines 2", "[5 3]"),
        ("O\n3\n4\n", "--skip-lines 1", "[3 4]"),
        ("5\n# 4\n3\n# 2\n", "--comments", "[5 3]"),
        ("1\n2\n3\n", "--uncounted", "[1 2 3]"),
        ("a,b,Summe\n5,3,8\n", "--uncounted", "[5 3 8]"),
        ("a,b\n1,5,3\n", "--uncounted", "[1 5 3]"),
        ("a,b,c\nNone,5,3\n", "--index", "[5 3]"),
        (r#"{"n": 2, "piles": [5, 3]}"#, "--column", "[5 3]"),
    ] {
        assert!(row_file(content, "").warned(flag).contains(read), "{content}");
        assert_eq!(row(content, &flag.replace("--column", "--column piles")), read);
    }
    assert_eq!(row("1 2 3\n", ""), "[1 2 3]");
}

#[test]
fn a_row_of_totals_shows_by_its_sum() {
    for label in ["Total", "Gesamt", "合計", ""] {
        let content = format!("name,pile\na,5\nb,3\n{label},8\n");
        row_file(&content, "--column pile").refused(2, "--totals");
        assert_eq!(row(&content, "--column pile --totals"), "[5 3]");
        assert_eq!(row(&content, "--column pile --uncounted"), "[5 3 8]");
    }
    assert!(
        row_file("id,pile\na,1\nb,2\nc,3\n", "--column pile")
            .warned("--totals")
            .contains("[1 2 3]")
    );
    row_file("id,pile\na,5\nb,3\nMittel,4\n", "--column pile").warned("--uncounted");
    row_file("id,pile\na,5\nb,3\nSum,8\nc,1\n", "--column pile").warned("line 4");
    assert_eq!(row("5\n3\n8\n", "--totals"), "[5 3]");
    row_file("5\n3\n9\n", "--totals").refused(2, "add up to 8");
}

#[test]
fn a_table_has_one_separator_and_its_cells_may_span_lines() {
    for content in [
        "piles,note\n5,\"one\n\n# 2\n\"\"two\"\"\"\n3,a;b\n",
        "piles;note\n\"5\";a,b\n# an open \" quote\n3;\"c;d\"\n",
        "note,piles\r\n7\" disk, \"5\"\r\n9\" disk,3\r\n",
    ] {
        assert_eq!(row(content, "--column piles"), "[5 3]", "{content}");
    }
    row_file("Ann 5\n7 3\n", "--column 2").warned("--skip-lines 1");
    assert_eq!(row(",0\n0,5\n1,3\n", "--column 2"), "[5 3]");
    for content in ["a,b\n\"5\"3,x\n", "a,b\n5,\"x\n3,y\n"] {
        row_file(content, "--column a").refused(2, "line 2");
    }
    row_file("1,2\n3;4\n", "--uncounted").refused(2, "separator");
}

#[test]
fn bytes_that_are_not_text_name_the_encoding_flag() {
    let unmarked: Vec<u8> = "5 3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    row_file(&unmarked, "").refused(2, "--encoding utf-16le");
    assert_eq!(row(&unmarked, "--encoding utf-16le"), "[5 3]");
    row_file(b"PK\x03\x04\x14\0\0\0", "").refused(2, "as CSV");
    row_file(b"\xef\xbb\xbf5 \xff", "").refused(2, "--encoding");
    assert_eq!(
        row(b"\xea\xf3\xf7\xea\xe8 \xea\xe0\xec\xed\xe5\xe9,x\n5,1\n", "--column кучки~камней"),
        "[5]"
    );
}

#[test]
fn a_slip_late_in_a_long_line_is_found() {
    let line = "7 ".repeat(140_000);
    row_file(format!("{line}x\n{line}\n"), "").refused(2, "line 1, column 280001");
}

#[test]
fn an_object_may_hold_two_rows() {
    let solve = |content: &str, flags: &str| {
        run_with(&format!("solve stone-game-vi --input - --brief {flags}"), content.as_bytes())
    };
    let wanted = solve("[1,3] [2,1]", "").text();
    assert_eq!(solve(r#"{"alice": [1, 3], "bob": [2, 1]}"#, "").text(), wanted);
    let turned = r#"{"bob": [2, 1], "alice": [1, 3]}"#;
    solve(turned, "").warned("--column");
    assert_eq!(solve(turned, "--column alice,bob").text(), wanted);
}

#[test]
fn a_batch_warns_once() {
    let batch = |content: &str, flags: &str| {
        run_with(&format!("solve nim --batch - --brief {flags}"), content.as_bytes())
    };
    let wanted = batch("5\n3\n", "").text();
    assert_eq!(batch("5\n# 4\n3\n# 6\n", "").warned("--comments"), wanted);
    batch("0,5\n1,3\n", "").warned("--index");
    assert_eq!(batch("0,5\n1,3\n", "--index").text(), wanted);
    let table = "id,n\n\"a\nb\",5\n\"c\nd\",3\nSumme,8\n";
    batch(table, "--column n").warned("line 6");
    assert_eq!(batch(table, "--column n --totals").text(), wanted);
}
