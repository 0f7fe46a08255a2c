//! Rows and columns of numbers, named lists, batches and trees.

use itertools::Itertools;
use optiplay_read::{Error, decode};

use crate::{assert_none, plainly, read, row, unless_offered, unless_read, unless_refused};

const PILES: [i64; 4] = [5, 3, 4, 5];

#[test]
fn typed_lists() {
    let cases: [(_, &[i64]); 13] = [
        ("5 3 4 5", &PILES),
        ("{5,3,4,5}", &PILES),
        ("(5;3;4;5)", &PILES),
        ("Input: piles = [5,3,4,5,]", &PILES),
        ("Input: piles = [5,3,4,5] Output: true", &PILES),
        ("Input:\u{a0}piles\u{a0}=\u{a0}[5,\u{a0}3,4,5]\u{200b}", &PILES),
        ("+5 3.0 2^2 0.5e1", &PILES),
        ("5 -1", &[5, -1]),
        ("-1,−2", &[-1, -2]),
        ("2^31 - 1", &[(1 << 31) - 1]),
        ("[100,200]", &[100, 200]),
        ("10 100", &[10, 100]),
        ("5 3 4 5 17", &[5, 3, 4, 5, 17]),
    ];
    assert_none(cases, |(text, it)| unless_read(text, read(text, "", |it| it.list()), it.to_vec()));
}

#[test]
fn integers_are_exact() {
    let forms = [
        "10^18+1",
        "10**18+1",
        "1e18+1",
        "10¹⁸+1",
        "1.000000000000000001e18",
        "n = 1_000_000_000_000_000_001",
        "5*10^17*2+1",
    ];
    assert_none(forms, |text| unless_read(text, row(text, ""), vec![10i64.pow(18) + 1]));
}

#[test]
fn typed_mistakes() {
    let cases = [
        ("5 3 x 5", "\"x\" is not a number"),
        ("[5,3", "never closed"),
        ("2.5", "not a whole number"),
        ("[5,3] junk", "follows the end"),
        ("piles = [5,3], k = 2", "follows the end"),
        ("Output: 5", "not a number"),
        ("5,,4", "empty"),
        ("100,000", "thousands"),
        ("5 1 000 000 7", "\"1 000 000\" may be one number"),
        ("1\u{202f}500", "thousands"),
        ("1.000", "thousands"),
        ("2,5;3,5", "decimal comma"),
        ("2024-01-05", "one number or several"),
        ("2^63", "64 bits"),
        ("9^9^9", "not a number"),
        ("1e999999999999", "64 bits"),
    ];
    assert_none(cases, |(text, cause)| {
        unless_refused(text, read(text, "", |it| it.list::<i64>()), cause)
    });
    assert_eq!(unless_refused("", read("3 -1", "", |it| it.list::<u64>()), "negative"), None);
}

#[test]
fn ordinary_files() {
    let files = [
        "A report\n\"\"\npiles\n5\n3\n4\n5\n",
        "4\n5 3 4 5\n",
        "4,,,\n5,3,4,5\n",
        "n = 4\npiles = [5,3,4,5]\n",
        "Homework 3\n\npiles\n\"5\"\n\"3\"\n\n\"4\"\n\"5\"\n",
        "Homework 3\npiles\n5\n3\n4\n5\n",
        "Homework 3\n\n5 3 4 5\n",
        "Größe\r5\r3\r4\r5\r",
        "x\n5\n3\n4\n5\n\x1a",
        "_piles\n5\n3\n4\n5\n",
        "#piles\n5\n3\n4\n5\n",
        "a;b;c;d\r\n;;;\r\n5;3;4;5\r\n",
        "Pile 1,Pile 2,Pile 3,Pile 4\n5,3,4,5\n",
        "name,a,b,c,d\nAnn,5,3,4,5\n",
        "sep=,\npiles,\n5,\n3,\n4,\n5,\n",
        "piles,5,3,4,5\n",
        "# problem 877\n5 3 4 5\n# 6 7\n",
        "# mine\n[\n  5,\n  3,\n  4,\n  5\n]\n# end\n",
        ",piles\n,5\n,3\n,4\n,5\n",
        "\"5,3,4,5\"\n",
        "{\n \"name\": \"mine\", \"piles\": [\n 5,\n 3,\n 4,\n 5\n ]\n}\n",
        "\"the\npiles\"\n5\n3\n4\n5\n",
        "Piles, as dealt\n5;3;4;5\n",
        "Piles, as dealt\n5,3,4,5\n",
        "Example 1:\n\nInput: piles = [5,3,4,5]\nOutput: true\nExplanation: Alice takes 5, and 3.\n",
        "Input\n4\n5 3 4 5\nOutput\n9\n",
    ];
    assert_none(files, |text| unless_read(text, row(text, ""), PILES.to_vec()));
    let columns = [
        ("name,2023,2024\nAl,1,5\nBo,1,3\nCy,1,4\nDi,1,5\n", "2024"),
        ("name,piles,note\nAl,5,red; large\nBo,3,\nCy,4,\nDi,5,\n", "piles"),
        ("Al,5,red\tlarge\nBo,3,\nCy,4,\nDi,5,\n", "2"),
        ("_id,piles\n17,5\n12,3\n19,4\n11,5\n", "piles"),
        ("#,name,piles\n1,Al,5\n2,Bo,3\n3,Cy,4\n4,Di,5\n", "piles"),
        ("#\tpiles\n1\t5\n2\t3\n3\t4\n4\t5\n", "Piles"),
        ("# id piles\n1 5\n2 3\n3 4\n4 5\n", "piles"),
        ("My piles, all of them\n\nid,piles\n1,5\n2,3\n3,4\n4,5\n", "2"),
        ("The piles of today\nid piles\n1 5\n2 3\n3 4\n4 5\n", "piles"),
        ("\"id\" \"n\"\n\"1\" 7 5\n\"2\" 7 3\n\"3\" 7 4\n\"4\" 7 5\n", "n"),
        ("my piles\n5\n3\n4\n5\n", "my~piles"),
        ("piles,note\n5,\"one\n\n# 2\n\"\"two\"\"\"\n3,a;b\n4,\n5,\n", "piles"),
        ("piles;note\n\"5\";a,b\n# an open \" quote\n3;\"c;d\"\n4;\n5;\n", "piles"),
        ("note,piles\r\n7\" disk, \"5\"\r\n9\" disk,3\r\n,4\r\n,5\r\n", "piles"),
        (",0\n0,5\n1,3\n2,4\n3,5\n", "2"),
        ("k = [2], piles = [5,3,4,5]", "piles"),
    ];
    assert_none(columns, |(text, name)| {
        unless_read(text, row(text, &format!("column={name}")), PILES.to_vec())
    });
}

#[test]
fn an_accident_is_no_evidence() {
    let cases: [(_, _, &[i64]); 6] = [
        ("piles\n1\n2\n3\n", "", &[1, 2, 3]),
        ("1000\n2000\n3000\n", "", &[1000, 2000, 3000]),
        ("piles\n2\n5\n3\n", "", &[2, 5, 3]),
        ("a,b\n100,200\n", "", &[100, 200]),
        ("name,piles\nAlpha,5\nBravo,3\nCarl,4\n", "column=piles", &[5, 3, 4]),
        ("id,piles\na,1\nb,2\nc,3\n", "column=piles", &[1, 2, 3]),
    ];
    assert_none(cases, |(text, given, it)| unless_read(text, row(text, given), it.to_vec()));
}

#[test]
fn a_doubt_offers_what_settles_it() {
    let cases = [
        ("4\n5\n3\n4\n5\n", "", "counted"),
        ("5\n3 4 5\n", "", "uncounted"),
        ("5,3\n4,5\n", "", "uncounted"),
        ("5,3,4,5,\n", "", "padded"),
        ("5.000\n3.000\n4.000\n5.000\n", "", "no_thousands"),
        ("id,n\n1,5.000\n2,3\n3,4\n4,5\n", "column=n", "no_thousands"),
        (",a,b,c,d\n0,5,3,4,5\n", "", "index"),
        (",0,1,2,3\n0,5,3,4,5\n", "", "index"),
        (",piles\n0,5\n1,3\n2,4\n3,5\n", "", "index"),
        ("Unnamed: 0,a,b,c,d\n0,5,3,4,5\n", "", "index"),
        ("a,b,c,d\n1,5,3,4,5\n", "", "index"),
        ("\"x\"\n\"1\" 5\n\"2\" 3\n\"3\" 4\n\"4\" 5\n", "", "index"),
        ("   a  b  c  d\n0  5  3  4  5\n", "", "index"),
        ("piles\n5\n3\n4\n5\n17\n", "", "totals"),
        ("a,b,c,d,Summe\n5,3,4,5,17\n", "", "totals"),
        ("3rd try\npiles\n5\n3\n4\n5\n", "", "skip_lines=2"),
        ("piles 7\n5\n3\n4\n5\n", "", "skip_lines=1"),
        ("piles\nx\n5\n3\n4\n5\n", "", "skip_lines=2"),
        ("name,2023,2024\nAl,1,5\nBo,1,3\nCy,1,4\nDi,1,5\n", "column=3", "skip_lines=1"),
        ("5\n#7\n3\n4\n5\n", "", "comments"),
        (r#"{"k": 2, "piles": [5,3,4,5]}"#, "", "column=piles"),
    ];
    assert_none(cases, |(text, given, remedy)| {
        unless_offered(text, row(text, given), remedy)
            .or_else(|| unless_read(text, row(text, &format!("{given} {remedy}")), PILES.to_vec()))
    });
    let several = ["size,note\n5,a\n3,b\n", "n,size\n1,5\n2,3\n", r#"{"a": [1], "b": [5]}"#];
    assert_none(several, |text| unless_offered(text, row(text, ""), "column=NAME"));
}

#[test]
fn a_row_that_sums_up_shows_by_its_label() {
    for label in ["Total", "Grand total:", "Gesamt", "合計", "Yhteensä", ""] {
        let text = &format!("name,pile\na,5\nb,3\n{label},8\n");
        assert_eq!(unless_offered(text, row(text, "column=pile"), "totals"), None);
        assert_eq!(row(text, "column=pile totals"), Ok(vec![5, 3]));
        assert_eq!(row(text, "column=pile uncounted"), Ok(vec![5, 3, 8]));
    }
    let sheets =
        ["Total,15\nAnna,1\nBob,5\nEve,9", "Anna,1\nBob,5\nAverage,3", "Al,1\nSum,1\nBo,2"];
    assert_none(sheets, |rows| {
        unless_refused(rows, row(&format!("name,pile\n{rows}"), "column=2"), "sum up")
    });
    assert_eq!(unless_refused("", row("5\n3\n9\n", "totals"), "add up to 8"), None);
    assert_eq!(unless_refused("", row("731\n402\n1133\n", ""), "sum of the others"), None);
}

#[test]
fn a_slip_is_no_header_and_an_empty_cell_is_not_nothing() {
    let cases = [
        ("5x\n3\n4\n", "", "\"5x\" is not a number"),
        ("NA\n3\n4\n", "", "\"NA\" is not a number"),
        ("None,13,4\n", "", "\"None\" is not a number"),
        ("a,b,c\nNone,5,3\n", "", "\"None\" is not a number"),
        ("#REF!\n3\n4\n", "", "is not a number"),
        ("n/a,3,4\n", "", "is not a number"),
        ("x,3,4\n", "", "\"x\" is not a number"),
        ("a;b\n2,5\n", "", "not one whole number"),
        ("five 3 4\n7\n", "", "could be a title"),
        ("5\n\"\"\n4\n", "", "empty"),
        ("a,b,c\n5,3,\n", "", "empty"),
        ("a,b,c\n5,3\n", "", "empty"),
        ("a,b,c\n,5,3\n", "", "empty"),
        ("5\t\t4\n", "", "empty"),
        ("piles\n2,5\n", "", "inside a number"),
        ("5\n####\n4\n", "", "is not a number"),
        ("5\n3\nTotal: 8\n", "", "not written like"),
        ("5\n(3)\n4\n", "", "not written like"),
        ("1,2\n3;4\n", "uncounted", "separator"),
        ("piles\n", "", "no numbers"),
        ("Input: n = 1\nOutput: true\nInput: n = 2\n", "", "another example"),
        ("name,pile\nx,1,500\n", "column=pile", "3 cells"),
        ("name,pile\nAnn,\nBob,3\n", "column=2", "empty"),
        ("name,pile\nAnn,tbd\nBob,3\n", "column=2", "\"tbd\" is not a number"),
        ("Ann,5kg\nBob,3\n", "column=2", "\"5kg\" is not a number"),
        ("Ann,\nBob,3\n", "column=2", "empty"),
        ("name,pile\nx,1\n", "column=size", "no column"),
        ("pile,pile\n2,1\n", "column=pile", "two columns"),
        ("a,b\n\"5\"3,x\n", "column=a", "quote"),
        ("a,b\n5,\"x\n3,y\n", "column=a", "quote"),
        ("Al,5\nname,pile\nBo,3\n", "column=pile", "could be a title"),
    ];
    assert_none(cases, |(text, given, cause)| unless_refused(text, row(text, given), cause));
}

#[test]
fn a_refusal_has_its_place() {
    let line = "7 ".repeat(140_000);
    let place = row(&format!("# a\r\n\r\n{line}x y\n{line}\n"), "").unwrap_err().place.unwrap();
    assert_eq!((place.line, place.column), (3, 280_001));
    assert_eq!(&place.excerpt[place.marked], "x");
}

#[test]
fn named_lists_must_come_in_the_order_of_their_names() {
    let rows = |text, given| read(text, given, |reader| reader.rows());
    let wanted = || vec![vec![1, 3], vec![2, 1]];
    let plain = [
        "[1,3] [2,1]",
        "[[1, 3], [2, 1]]",
        r#"{"alice": [1, 3], "bob": [2, 1]}"#,
        "Input: aliceValues = [1,3], bobValues = [2,1]\nOutput: 1\n",
    ];
    assert_none(plain, |text| unless_read(text, rows(text, ""), wanted()));
    assert_none([r#"{"bob": [2, 1], "alice": [1, 3]}"#, "Bob = [2,1], alice = [1,3]"], |text| {
        unless_offered(text, rows(text, ""), "column=alice,bob")
            .or_else(|| unless_read(text, rows(text, "column=alice,bob"), wanted()))
    });
}

#[test]
fn batches() {
    let batch = |text, given| {
        read(text, given, |reader| {
            let lines = reader.batch()?.lines;
            Ok(lines
                .map(|line| format!("{}: {}", line.number, line.text.unwrap_or("?".into())))
                .join(", "))
        })
    };
    let table = "id,n\n\"a\nb\",5\nc,\n\"d\ne\",3 4\nSumme,8\n";
    let cases = [
        ("5\n# 4\n\n3 1\n", "", "1: 5, 4: 3 1"),
        ("0,5\n1,3\n", "", "1: 0,5, 2: 1,3"),
        ("0,5\n1,3\n2,4\n", "index", "1: 5, 2: 3, 3: 4"),
        ("position\n3 4 5\n", "column=position", "2: 3 4 5"),
        (table, "column=n totals", "2: 5, 4: ?, 5: 3 4"),
    ];
    assert_none(cases, |(text, given, it)| unless_read(text, batch(text, given), it.into()));
    let doubted = [
        ("0,5\n1,3\n2,4\n", "", "index"),
        (",n\n0,5\n", "", "index"),
        (table, "column=n", "totals"),
    ];
    assert_none(doubted, |(text, given, remedy)| unless_offered(text, batch(text, given), remedy));
}

#[test]
fn a_count_that_is_off_does_not_shift_the_cases() {
    let count = |text| read(text, "", |reader| Ok(reader.cases()?.count));
    assert_eq!(count("2 2 5 3 1 7"), Ok(2));
    assert_eq!(count("2\n3\n5 3\n4\n1\n7\n"), Ok(2));
    assert_eq!(unless_refused("", count("2\n3 1\n5 3 4\n2 1\n1 7"), "in the midst"), None);
}

#[test]
fn no_flag_is_offered_that_would_drop_a_missing_number() {
    for text in ["piles\n#N/A\n3\n4\n", "piles\nNaN\n3\n4\n"] {
        assert_eq!(row(text, "").unwrap_err().remedies, []);
    }
}

#[test]
fn trees() {
    let tree = |text: &str| read(text, "", |reader| reader.tree()).map(|it| plainly(&it));
    let wanted = "0>1, 0>4, 1>2, 1>3, 2=3, 3=-12, 4=2";
    let forms = ["[[3, -12], 2]", "((3 -12) 2)", "# mine\ntree = [\n [3,-12,],\n 2\n]\n"];
    assert_none(forms, |text| unless_read(text, tree(text), wanted.into()));
    let deep = "[".repeat(100_000);
    let cases = [
        ("[[3], []]", "empty"),
        ("[[3, 1]", "never closed"),
        ("[3] 4", "follows"),
        ("MIN: [3]", "MAX moves"),
        ("[2.5]", "whole"),
        ("[1,,2]", "not a number"),
        ("[1,000]", "thousands"),
        (&deep, "nest"),
    ];
    assert_none(cases, |(text, cause)| unless_refused(cause, tree(text), cause));
}

#[test]
fn bytes_become_text() {
    let text = |bytes: &[u8]| decode(bytes.to_vec(), None).map(|(text, _)| text);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert_eq!(text(b"\xef\xbb\xbf5,3").unwrap(), "5,3");
    assert_eq!(text(&utf16("\u{feff}5\t3")).unwrap(), "5\t3");
    assert_eq!(text(b"\xea\xf3\xf7\xea\xe8 \xea\xe0\xec\xed\xe5\xe9").unwrap(), "кучки камней");
    for bytes in [&utf16("5 3")[..], b"PK\x03\x04\x14\0\0\0", b"\xef\xbb\xbf5 \xff"] {
        assert!(matches!(text(bytes), Err(Error::Refused(it)) if it.remedies.len() == 1));
    }
}
