//! `value`, `--first`, and the other verbs on partisan games.

use serde_json::json;

use crate::{file, run, run_with};

#[test]
fn a_value_has_its_fields() {
    let found = run("value domineering:2x3 --json").json();
    let fields = ["canonical", "class", "mean", "temperature", "stops"].map(|name| &found[name]);
    assert_eq!(json!(fields), json!(["{2|-1/2}", "N", "3/4", "5/4", ["2", "-1/2"]]));
    assert_eq!(run("value nim 3 4 --json").json()["canonical"], "*7");
    assert!(run("value conway 10^6").text().contains("no power"));
    assert_eq!(run("value conway -{1|0} - ^ --json").json()["canonical"], "{v|-1v}");
}

#[test]
fn first_says_who_moves_before_any_moves_are_played() {
    let solve = |position: &str| {
        let found = run(&format!("solve {position} --brief --json")).json();
        json!([found["side"], found["outcome"], found["class"]])
    };
    assert_eq!(solve("clobber XXO"), json!(["left", "win", "L"]));
    assert_eq!(solve("clobber XXO --first right"), json!(["right", "loss", "L"]));
    assert_eq!(solve("clobber XXO~(Right~to~move)"), json!(["right", "loss", "L"]));
    assert_eq!(solve("clobber XXO --first right --after 3-2"), json!(["left", "win", "N"]));
    assert_eq!(solve("domineering:2x2 r1c1 --first right"), json!(["left", "loss", "R"]));
    assert_eq!(solve("domineering:2x2 ##/.. --first right"), json!(["right", "win", "R"]));
    assert_eq!(run("solve clobber XXO --outcome-only --json").json().get("class"), None);
    let batch = run_with("solve clobber --batch - --first right --brief", b"XXO\nXOO\n").text();
    assert!(batch.contains("XXO (Right to move): Right, moving first, loses"), "{batch}");
}

#[test]
fn a_board_is_read_as_it_is_printed_or_saved() {
    for text in ["#../...", "#..\r\n...\r\n", "#..\r...\r", "\u{feff}# . .\n. . .\n"] {
        let board = file(text);
        let found = run(&format!("value domineering --input {} --json", board.path().display()));
        assert_eq!(found.json()["position"], "#../...");
    }
    for (text, rows) in [
        ("# A corner\n#\n# . .\n. . .\n# # .\n# The end\n", "#../.../##."),
        ("# .\n# .\n", "#./#."),
        ("#\n.\n.\n#\n", "#/././#"),
    ] {
        let found = run_with("value domineering --input - --json", text.as_bytes());
        assert_eq!(found.json()["position"], rows);
    }
}

#[test]
fn what_has_no_value_is_refused() {
    for (arguments, words) in [
        ("value conway {1|", "never closed"),
        ("value conway 1/3", "power of two"),
        ("value clobber XO XO", "+ between boards"),
        ("value clobber XO/X", "row 2 has 1"),
        ("value domineering ../.. + .Z", "in board 2, row 1 holds 'Z'"),
        ("value domineering 2x3", "2x3 goes after a colon"),
        ("value nogo XO", "touches no empty point"),
        ("value stone-game 1 2", "only partisan and impartial"),
        ("value clobber XO --misere", "normal play"),
        ("solve nim 3 --first left", "not a partisan game"),
    ] {
        run(arguments).refused(2, words);
    }
    run("value domineering:8x8 --memory 5M").refused(3, "memory");
}

#[test]
fn explain_says_what_becomes_of_each_option_and_part() {
    let said = |position: &str| {
        Vec::from_iter(run(&format!("explain {position}")).text().split_whitespace()).join(" ")
    };
    let text = said("conway {0,1|{2|-1},*}");
    assert!(text.contains("to 0, by 0. That is dominated, as 1 is better for Left."), "{text}");
    assert!(text.contains("reversible, as Left's answer 2 is no better for Right"), "{text}");
    assert!(text.contains("What remains is {1|*}."), "{text}");
    assert!(said("hackenbush BRRB + GR").contains("3/8 + v* = 3/8v*."));
}

#[test]
fn a_thermograph_is_written_to_a_file_that_ends_in_svg() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("heat.svg");
    run(&format!("value conway {{3|1}} -o {}", path.display())).text();
    assert!(std::fs::read_to_string(path).unwrap().starts_with("<svg"));
}

#[test]
fn a_saved_table_and_a_strategy_keep_the_sides_apart() {
    let folder = tempfile::tempdir().unwrap();
    let [table, moves] =
        ["table", "moves"].map(|name| folder.path().join(name).display().to_string());
    run(&format!("census toads-and-frogs T.TFF --save {table}")).text();
    let found = run(&format!("solve toads-and-frogs T.TFF --load {table} --json")).json();
    assert_eq!(found["outcome"], "win");
    run(&format!("solve domineering #.../..../.... --first right --strategy {moves}")).text();
    let checked =
        run(&format!("check domineering #.../..../.... --first right --strategy {moves} --json"));
    assert_eq!(checked.json()["ok"], true);
}
