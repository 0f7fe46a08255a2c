//! Chance, cycles, and everyday questions.

use serde_json::json;
use tempfile::NamedTempFile;

use crate::{file, run, run_with};

fn graph(edges: &str) -> (NamedTempFile, String) {
    let file = file(edges);
    let name = format!("graph:{}", file.path().display());
    (file, name)
}

#[test]
fn points_with_cycles() {
    let (_file, game) = graph("from,to,gain\ns,a,2\na,b,0\nb,a,0\nb,end,5\nx,y,0\ny,x,0\nw,x,3\n");
    let answer = run(&format!("solve {game} s --json")).json();
    assert_eq!((&answer["value"], &answer["line"]), (&json!(7), &json!(["a", "b", "end"])));
    let answer = run(&format!("solve {game} w --json")).json();
    assert_eq!((&answer["endless"], &answer["totals"]), (&json!(true), &json!([3, 0])));

    let table = NamedTempFile::new().unwrap();
    let table = table.path().display();
    run(&format!("census {game} --all --save {table}")).text();
    for node in ["s", "b", "w"] {
        let solve = |how: &str| run(&format!("solve {game} {node} {how}")).text();
        assert_eq!(
            solve(&format!("--load {table}")).replace("by table", "by retrograde"),
            solve("")
        );
    }
    for verb in ["explain", "graph", "lesson", "play", "check", "table"] {
        assert!(!run(&format!("{verb} {game} w")).text().is_empty());
    }

    let (_file, game) = graph("from,to,gain\na,b,1\nb,a,0\na,end,5\n");
    run(&format!("solve {game} a")).refused(2, "a -> b -> a. A move on it gains");
    let answer = run(&format!("solve {game} a --endless-wins first --json")).json();
    assert_eq!((&answer["outcome"], answer.get("value")), (&json!("win"), None));
    run(&format!("solve {game} a --endless-wins second"))
        .refused(2, "favours the player who loses");
}

#[test]
fn the_first_seat_is_whoever_moves_in_the_position_asked_about() {
    let (_file, game) = graph("a b\nb a\n");
    for after in ["", "--after b"] {
        let answer = run(&format!("solve {game} a {after} --endless-wins first --brief")).text();
        assert!(answer.ends_with(": the player to move wins by endless play.\n"), "{answer}");
    }
    for verb in ["solve", "explain", "graph", "lesson", "play", "check", "table", "census"] {
        assert!(!run(&format!("{verb} dodgem:2 --endless-wins second")).text().is_empty());
    }
    run("solve nim 10^9 --endless-wins first --memory 20M").refused(3, "of memory");
}

#[test]
fn chance() {
    let answer = run("solve piglet:2 0 0 1 --exact --json").json();
    assert_eq!((answer.get("outcome"), &answer["exact"]), (None, &json!("5/7")));
    assert_eq!(
        (&answer["moves"][1]["exact"], &answer["moves"][1]["best"]),
        (&json!("3/5"), &json!(false))
    );
    assert_eq!(run("solve piglet:2 --after roll --json").json()["moves"][0]["weight"], 1);
    assert!(run("table pig:40 --format csv").text().lines().any(|row| row.ends_with(",hold")));
    assert!(run("table piglet:2").text().contains("0 0 1  0.7143  roll"));
    assert!(run("explain piglet:2").text().contains("With a chance of 1/2, tails"));
    assert!(run("graph piglet:2").text().contains("heads (1/2)"));
    assert!(run("lesson pig:6").text().contains("chance to win"));
    assert!(run("check pig:6").text().contains("weights"));
    assert!(run_with("play pig:2", "roll\n".repeat(1000).as_bytes()).text().contains("Game over"));
    assert!(run("census pig:6").text().contains("wins with a chance of 0.774194"));

    run("solve pig:6 --outcome-only").refused(2, "nobody is sure to win");
    run("solve pig:6 --endless-wins first").refused(2, "cannot be made a win");
    run("solve pig:6 --tolerance 1e-30").refused(3, "lies between 0.774");
    run("solve pig:6 6 0 0").refused(2, "below 6");
    run("solve nim 3 --exact").refused(2, "no chance in it");
}

#[test]
fn a_board_that_play_could_not_lead_to_is_refused() {
    for (position, words) in [
        ("tic-tac-toe XX./.../...", "2 of X and 0 of O"),
        ("tic-tac-toe XXX/OO./O..", "has won already"),
        ("tic-tac-toe XO/.../...", "row 1 of the board has 2 squares"),
        ("connect-four:4x2 .X../O...", "column 2 has nothing under it"),
        ("cram:2x2 .é/..", "holds 'é'"),
        ("chomp:3x4 P#/###", "longer than the one above"),
        ("chomp:2x2 P##", "larger than the whole bar"),
        ("kalah:2,1 9~9~|~0~0", "at most 4 seeds"),
        ("dodgem:3 >>>/.../.^. >", "at most 2 cars"),
        ("dodgem:3 >../>../.^^", "who is to move"),
    ] {
        run(&format!("solve {position}")).refused(2, words);
    }
    let answers = run_with("solve cram:2x2 --batch - --brief", b"##/..\nr1c1v\n").text();
    assert_eq!(answers.matches("wins").count(), 2);
}

#[test]
fn a_census_of_more_than_one_start() {
    let (_file, game) = graph("a b\nb a\nc a\nc d\ne c\nf d\n");
    let positions =
        |how: &str| run(&format!("census {game} {how} --json")).json()["positions"].clone();
    assert_eq!(
        [positions("a"), positions("a --from f"), positions("--from d"), positions("--all")],
        [2, 4, 1, 6]
    );
    // Each side has one car or none on four squares, and the mover has one.
    assert_eq!(run("census dodgem:2 --all --no-symmetry --json").json()["positions"], 2 * 4 * 4);
    run("census tic-tac-toe --all").refused(2, "neither list nor number");

    let census = run("census stone-game 1 2 --histogram --json").json();
    assert_eq!(
        census["by_value"],
        json!([{"value": 0, "positions": 3}, {"value": 1, "positions": 2}, {"value": 2, "positions": 1}])
    );
    for game in ["connect-four:4x4", "dodgem:3"] {
        let histogram = |how: &str| run(&format!("census {game} --histogram --json {how}")).json();
        assert_eq!(histogram(""), histogram("--solver retrograde"));
    }
}

#[test]
fn only_a_game_with_symmetry_is_said_to_have_it() {
    for verb in ["census", "check"] {
        assert!(!run(&format!("{verb} stone-game 1 2 3")).text().contains("symmetr"));
        assert!(run(&format!("{verb} tic-tac-toe")).text().contains("symmetr"));
    }
}

#[test]
fn sets_of_takes() {
    let takes = file("1\n2\n3\n7\n");
    let values =
        |set: &str| run(&format!("table subtraction:{set} --to 40 --grundy --format bfile")).text();
    assert_eq!(values("1..3,7"), values("1,2,3,7"));
    assert_eq!(values(&format!("@{}", takes.path().display())), values("1,2,3,7"));
    run("solve subtraction:5..1 9").refused(2, "from its smaller end");
    run("solve subtraction:0..3 9").refused(2, "a take of 0");
    run("solve subtraction:1..10^15 9").refused(3, "of memory");
    run("solve subtraction:@absent 9").refused(1, "cannot read absent");
    assert_eq!(
        run("table subtraction:1..3 --to 10^18 --losing --count --misere").text(),
        "250000000000000000\n"
    );
    run("table stone-game-iv --to 10^18 --losing --count").refused(3, "too many positions");
}

#[test]
fn tokens_on_a_graph() {
    let (_file, game) = graph("from,to\na,b\na,c\nb,c\na b,c\n");
    let answers =
        run_with(&format!("solve {game} --batch - --brief"), b"a\na a\na b\nb a\n").text();
    let values: Vec<_> = answers.lines().filter_map(|line| line.split("value ").nth(1)).collect();
    assert_eq!(values, ["2).", "0).", "1).", "3)."]);
    let (_file, game) = graph("from,to,gain\na,b,1\n");
    run(&format!("solve {game} a b")).refused(2, "several tokens need");
}

#[test]
fn a_judges_cases() {
    let solve = |game: &str, cases: &str| {
        run_with(&format!("solve {game} --cases - --brief"), cases.as_bytes())
    };
    assert_eq!(
        solve("nim", "2\n2\n1 100\n1\n0\n").text(),
        run_with("solve nim --batch - --brief", b"[1, 100]\n0\n").text()
    );
    assert_eq!(solve("stone-game-iv", "3\r\n1\r\n2\r\n7\r\n").text().matches("loses").count(), 2);
    solve("nim", "2\n2\n4 4\n3\n1 2\n").refused(2, "line 4, column 1: case 2 announces 3 numbers");
    solve("nim", "1\n2\n4 4\n1\n1\n").refused(2, "goes on after them");
    solve("nim", "4\n2\n4 4\n").refused(2, "announces 4 cases, but holds 1");
}

#[test]
fn the_whole_of_a_long_line() {
    let plies = |flag: &str| {
        run(&format!("solve subtraction:1 20000 --json {flag}")).json()["line"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([plies(""), plies("--whole-line")], [10_000, 20_000]);
    assert_eq!(run("solve subtraction:1 70 --whole-line").text().matches("1,").count(), 69);
}

#[test]
fn tokens_are_not_taken_for_a_node_with_their_names() {
    let (_file, game) = graph("from,to\na,c\nb,c\na b,c\ns,a\n");
    let table = NamedTempFile::new().unwrap();
    let table = table.path().display();
    run(&format!("census {game} s b --save {table}")).text();
    assert_eq!(run(&format!("solve {game} b a --load {table} --json")).json()["outcome"], "loss");
    run(&format!("solve {game} a b --load {table}")).refused(2, "a b");
    run(&format!("solve {game} a b c")).refused(2, "\"a b\" may be one node or several");
    assert_eq!(run(&format!("solve {game} a b + c --json")).json()["outcome"], "win");
    assert_eq!(run(&format!("solve {game} a + b + c --json")).json()["outcome"], "loss");
}

#[test]
fn endless_wins_are_checked_and_counted() {
    let (_file, game) = graph("from,to\na,a\nb,a\n");
    for (seat, wins) in [("first", 2), ("second", 0)] {
        run(&format!("check {game} a --endless-wins {seat}")).text();
        let counts = run(&format!("census {game} --all --endless-wins {seat} --json")).json();
        assert_eq!((&counts["positions"], &counts["win"]), (&json!(2), &json!(wins)));
    }
}

#[test]
fn a_lesson_on_a_long_row_solves_few_positions() {
    let piles = file("3 1 4 1 5 ".repeat(6000));
    let page = run(&format!("lesson stone-game --input {}", piles.path().display())).out;
    assert!((100..1000).contains(&page.matches("\"moves\":").count()));
}
