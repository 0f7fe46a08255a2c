//! Input on its way from the command line to a game. The reader's own tests are in its crate.

use crate::{Run, file, run, run_with};

fn row_file(content: impl AsRef<[u8]>, flags: &str) -> Run {
    run_with(&format!("solve stone-game --input - --json --brief {flags}"), content.as_ref())
}

fn position(arguments: &str) -> String {
    run(&format!("solve {arguments} --json --brief")).json()["position"].as_str().unwrap().into()
}

fn positions(arguments: &str, content: &str) -> Vec<String> {
    let answers = run_with(&format!("solve {arguments} --json --brief"), content.as_bytes()).text();
    let answers =
        answers.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    answers.map(|answer| answer["position"].as_str().unwrap().into()).collect()
}

#[test]
fn typed_mistakes_show_the_place() {
    run("solve stone-game 5 3 x 5").refused(2, "  5 3 x 5\n      ^\n");
    run("solve stone-game").refused(2, "for example");
    run("solve nim 3 -1").refused(2, "negative");
    run("solve stone-gmae 1").refused(2, "did you mean stone-game?");
    run("solve nim:3 1").refused(2, "nothing after a colon");
    run("solve connect-four:9x8").refused(2, "holds boards");
    run("solve subtraction:1,x 5").refused(2, "after the colon");
    run("solve nim 1 2 --column 1").refused(2, "--column");
}

#[test]
fn a_refusal_names_the_place_and_flags_that_settle_it() {
    let wanted = "standard input, line 1, column 1: \"4\" could count the numbers that follow, or be \
                  the first of them. Give --counted if it is a count, or --uncounted if it is data";
    row_file("4\n5\n3\n4\n5\n", "").refused(2, wanted);
    for (content, flag) in [
        ("4\n5\n3\n4\n5\n", "--counted"),
        ("5\n3 4 5\n", "--uncounted"),
        ("5,3,4,5,\n", "--padded"),
        (",a,b,c,d\n0,5,3,4,5\n", "--index"),
        ("3rd try\npiles\n5\n3\n4\n5\n", "--skip-lines 2"),
        ("5\n3\n4\n5\n17\n", "--totals"),
        ("5.000\n3\n4\n5\n", "--no-thousands"),
        ("5\n#2\n3\n4\n5\n", "--comments"),
        (r#"{"k": 1, "b": [5,3,4,5]}"#, "--column b"),
    ] {
        row_file(content, "").refused(2, flag);
        assert_eq!(row_file(content, flag).json()["position"], "[5 3 4 5]");
    }
    for (content, given, flags) in [
        ("digraph { 1 -> 2 [weight=0] }", "", "--gain weight"),
        ("digraph { 1 -> 2 [\"my turn\"=no] }", "", "--ignore 'my turn'"),
        ("[[1, 2]]", "", "--pairs"),
        (r#"{"1": ["2"], "2 ": []}"#, "", "--merge-names"),
        ("1 2\n3 NA\n", "", "--exact-names"),
        ("3 1\n1 2\n", "--counted", "--first-node 0"),
    ] {
        let graph = file(content);
        let solve = format!("graph:{} 1 {given}", graph.path().display());
        run(&format!("solve {solve}")).refused(2, flags);
        assert_eq!(position(&format!("{solve} {}", flags.replace("'my turn'", "my~turn"))), "1");
    }
}

#[test]
fn a_counted_graph_keeps_to_the_budget() {
    let graph = file("1000000000000 1\n0 1\n");
    run(&format!("solve graph:{} 0 --counted --memory 1M", graph.path().display()))
        .refused(3, "memory");
}

#[test]
fn bytes_that_are_not_text_name_the_encoding_flag() {
    let unmarked: Vec<u8> = "5 3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    row_file(&unmarked, "").refused(2, "--encoding utf-16le");
    assert_eq!(row_file(&unmarked, "--encoding utf-16le").json()["position"], "[5 3]");
    row_file(b"PK\x03\x04\x14\0\0\0", "").refused(2, "as CSV");
}

#[test]
fn moves() {
    assert_eq!(position("connect-four:4x4 2233"), "..../..../.OO./.XX.");
    assert_eq!(position("connect-four:4x4 [2,2] --after 3 3"), "..../..../.OO./.XX.");
    run("solve connect-four:4x4 11111").refused(2, "move 5");
    // A score after the moves, as in published test sets, is not one more move.
    run("solve connect-four:4x4 2233 1").refused(2, "not legal");
    run("solve tic-tac-toe [[1,2],[3,4]]").refused(2, "not legal");
    run("solve nim 5 --after 12").refused(2, "not legal");
}

#[test]
fn a_board_may_be_a_list_or_lines() {
    for board in [
        r#"["X","X","","O","O","","","",""]"#,
        "[['x','x','~'],['o','o','_'],[None,None,None]]",
        r#"["XX.","OO~","---"]"#,
    ] {
        assert_eq!(position(&format!("tic-tac-toe {board}")), "XX./OO./...", "{board}");
    }
    assert_eq!(
        positions("tic-tac-toe --input -", "# mine\nX X .\nO O .\n. . .\n"),
        ["XX./OO./..."]
    );
    assert_eq!(position("cram:2x2 [[#,#],[.,.]]"), "##/..");
    assert_eq!(positions("cram:2x2 --input -", "##/..\n"), ["##/.."]);
    assert_eq!(positions("cram:2x2 --input -", "# #\r# #\r"), ["##/##"]);
    assert_eq!(positions("tic-tac-toe --input -", "X,,\n,O,\n_,-,.\n"), ["X../.O./..."]);
    assert_eq!(position("chomp:3x2 [[P,#],[#,],[,]]"), "P#/#");
    assert_eq!(position("dodgem:3 [[>,,],[>,,],[,^,^]] >"), ">../>../.^^ >");
    for nothing in ["", "# none\n# at all\n"] {
        run_with("solve tic-tac-toe --input -", nothing.as_bytes()).refused(2, "write start");
    }
    run("solve tic-tac-toe [[X,X,.],[O,O,.]]").refused(2, "3 rows, not 2");
    run("solve tic-tac-toe [X,X,X,X,.,.,.,.,.]").refused(2, "X moves first");
}

#[test]
fn named_lists_may_be_typed() {
    let turned = "stone-game-vi bob = [2,1], alice = [1,3]";
    run(&format!("solve {turned}")).refused(2, "--column alice,bob");
    assert_eq!(
        position(&format!("{turned} --column alice,bob")),
        position("stone-game-vi [1,3] [2,1]")
    );
}

#[test]
fn flags_reach_each_line_of_a_batch() {
    assert_eq!(positions("nim --batch - --counted", "2 5 3\n"), ["5 3"]);
    assert_eq!(
        positions("nim --batch - --column n --totals", "id,n\na,5\nb,3\nSum,8\n"),
        ["5", "3"]
    );
    let graph = file(r#"{"0": ["1"], "1": ["2"], "2": []}"#);
    let graph = format!("graph:{}", graph.path().display());
    assert_eq!(positions(&format!("{graph} --batch - --counted"), "2 1 1\n1 0\n"), ["1 1", "0"]);
    assert_eq!(positions(&format!("{graph} --cases -"), "2\n2 1 1\n1 0\n"), ["1 1", "0"]);
    assert_eq!(position(&format!("{graph} 2 1 1 --counted")), "1 1");

    // A judge's graph has the counts, and the tokens beside it need none.
    let judges = file("3 2\n1 2\n2 3\n");
    let judges = format!("graph:{} --counted", judges.path().display());
    assert_eq!(position(&format!("{judges} 1 2")), "1 2");
    assert_eq!(positions(&format!("{judges} --batch -"), "1\n2 3 3\n"), ["1", "3 3"]);
}
