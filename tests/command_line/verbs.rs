//! What each verb answers.

use serde_json::{Value, json};

use crate::{file, run, run_with};

fn has_the_outcome_however_it_is_asked(example: &str, outcome: &Value) {
    let bare = run(&format!("solve {example} --json --outcome-only")).json();
    assert_eq!(bare["outcome"], *outcome, "{example}");
    let table = file("");
    let saved = table.path().display();
    assert_eq!(
        run(&format!("census {example} --json --save {saved}")).json()["start"]["outcome"],
        *outcome,
        "{example}"
    );
    assert_eq!(
        run(&format!("solve {example} --json --load {saved}")).json()["outcome"],
        *outcome,
        "{example}"
    );
}

#[test]
fn every_verb_works_on_every_game() {
    let graph = file("a b\nb a\nb c\n");
    for line in run("games --json").text().lines() {
        let game: Value = serde_json::from_str(line).unwrap();
        let example = game["example"].as_str().unwrap().replace("optiplay solve ", "");
        let example = example
            .replace("FILE NODE", &format!("{} a", graph.path().display()))
            .replace("2233", "2233144");
        // A game of chance has no outcome.
        let outcome = run(&format!("solve {example} --json")).json().get("outcome").cloned();
        if let Some(outcome) = &outcome {
            has_the_outcome_however_it_is_asked(&example, outcome);
        }
        assert_eq!(run(&format!("check {example} --json")).json()["ok"], true, "{example}");
        let heading = match outcome {
            _ if game["name"] == "stone-game-v" => "the best score",
            Some(_) => "player to move",
            None => "chance to win",
        };
        for (verb, words) in [
            ("table", heading),
            ("explain", "So "),
            ("graph", "digraph"),
            ("graph --format svg", "</svg>"),
            ("lesson", "</html>"),
        ] {
            assert!(run(&format!("{verb} {example}")).text().contains(words), "{verb} {example}");
        }
        assert!(
            run_with(&format!("play {example} --side second"), b"hint\n").text().contains("I play"),
            "{example}"
        );
    }
}

#[test]
fn solve_gives_every_field() {
    let wanted = json!({
        "game": "stone-game", "position": "[5 100 1 3]", "outcome": "win", "value": 97, "totals": [103, 6],
        "moves": [
            {"move": "left", "outcome": "loss", "value": -93, "best": false},
            {"move": "right", "outcome": "win", "value": 97, "best": true},
        ],
        "moves_complete": true, "line": ["right", "left", "left", "left"], "line_complete": true, "solver": "sweep",
    });
    assert_eq!(run("solve stone-game 5 100 1 3 --json").json(), wanted);
}

#[test]
fn moves_played_first_are_banked() {
    let answer = run("solve stone-game 5 100 1 3 --after left --json --brief").json();
    assert_eq!((&answer["value"], &answer["banked"]), (&json!(98), &json!([0, 5])));
}

#[test]
fn a_huge_heap_still_gets_its_winning_move() {
    for game in ["nim 10^18 300", "octal:0.77 10^18 300"] {
        let answer = run(&format!("solve {game} --json")).json();
        assert_eq!(answer["moves_complete"], false);
        let after = run(&format!(
            "solve {game} --json --brief --after {}",
            answer["line"][0].as_str().unwrap()
        ))
        .json();
        assert_eq!(after["grundy"], 0);
    }
}

#[test]
fn a_batch_answers_in_order_and_goes_on_after_a_bad_line() {
    let done = run_with("solve stone-game-iv --batch - --json --brief", b"7\n\nx\n8\r\n");
    let answers: Vec<Value> =
        done.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(done.status, Some(2));
    assert_eq!(
        (&answers[0]["outcome"], &answers[1]["input_line"], &answers[2]["outcome"]),
        (&json!("loss"), &json!(3), &json!("win"))
    );
}

#[test]
fn tables_come_in_each_format() {
    assert_eq!(
        run("table stone-game-iv --to 7 --losing --format bfile").text(),
        "0 0\n1 2\n2 5\n3 7\n"
    );
    assert_eq!(
        run("table nim --to 1 --grundy --format csv").text(),
        "position,outcome,grundy\n0,loss,0\n1,win,1\n"
    );
    assert_eq!(run("table wythoff --to 5 --losing --count").text(), "5\n");
    assert_eq!(run("table stone-game 1 2 3 --json").text().lines().count(), 6);
}

#[test]
fn a_table_fits_the_terminal_and_has_no_colour_in_a_pipe() {
    let piles = (1000..1040).map(|pile| pile.to_string()).collect::<Vec<_>>().join(" ");
    for position in [
        format!("stone-game {piles}"),
        "wythoff --to 50 --grundy".into(),
        "octal:0.156 --to 900 --grundy".into(),
    ] {
        let table = run(&format!("table {position}")).text();
        assert!(
            table.lines().all(|line| line.chars().count() <= 80) && !table.contains('\x1b'),
            "{table}"
        );
    }
}

#[test]
fn explain_says_when_greed_fails() {
    assert!(run("explain stone-game-iv 8").text().contains("move 4 takes the most, but loses"));
    assert!(!run("explain stone-game-iv 4").text().contains("Greedy"));
}

#[test]
fn play_asks_again_comments_and_takes_back() {
    let game = run_with("play stone-game-iv 8", b"3\n4\n").text();
    assert!(
        game.contains("\"3\" is not a legal move")
            && game.contains("throws away the win: 1 was best")
            && game.contains("I win")
    );
    let game = run_with("play stone-game 5 100 1 3", b"left\nundo\nright\nleft\n").text();
    assert!(game.contains("You have 103, I have 6") && game.contains("you win by 97"), "{game}");
}

#[test]
fn a_large_graph_says_that_it_is_cut() {
    assert!(run("graph tic-tac-toe").text().contains("Cut at depth 1"));
    assert!(!run("graph stone-game-iv 7").text().contains("Cut"));
}

#[test]
fn names_stay_text_in_every_medium() {
    let graph = file(r#"{"a": ["</script><b>\"@rules@\\", "=1+1"]}"#);
    let game = format!("graph:{} a", graph.path().display());
    let lesson = run(&format!("lesson {game}")).text();
    assert!(
        !lesson.contains("<b>")
            && lesson.matches("</script>").count() == 2
            && lesson.contains("@rules@")
    );
    assert!(
        run(&format!("graph {game} --format svg"))
            .text()
            .contains("&lt;/script&gt;&lt;b&gt;&quot;")
    );
    assert!(run(&format!("graph {game}")).text().contains(r#"<b>\"@rules@\\"#));
    assert!(run(&format!("table {game} --format csv")).text().contains("\n'=1+1,loss,0"));
}

#[test]
fn every_verb_has_help_with_an_example_and_completions_name_the_games() {
    for verb in [
        "solve",
        "table",
        "period",
        "census",
        "check",
        "explain",
        "graph",
        "lesson",
        "play",
        "games",
        "completions",
    ] {
        assert!(
            run(&format!("{verb} --help"))
                .text()
                .contains(&format!("Examples:\n  optiplay {verb}"))
        );
    }
    assert!(run("completions bash").text().contains("stone-game-iv"));
}

#[test]
fn alpha_beta_refuses_a_cycle_that_it_could_prune() {
    for content in ["a b\nb c\nb b\nc = drawn\n", "a b 1\na a 1\n"] {
        let graph = file(content);
        run(&format!("solve graph:{} a --brief --solver alpha-beta", graph.path().display()))
            .refused(2, "cycle");
    }
}

#[test]
fn json_names_the_game_as_it_is_typed() {
    let answer = run("solve subtraction:primes 20 20 20 --misere --json").json();
    assert_eq!((&answer["game"], &answer["misere"]), (&json!("subtraction:primes"), &json!(true)));
}

#[test]
fn edges_to_one_node_are_told_apart() {
    let graph = file("a b 3\na b 0\na c 1\n");
    let answer = run(&format!("solve graph:{} a --json", graph.path().display())).json();
    let names: Vec<_> = answer["moves"].as_array().unwrap().iter().map(|mv| &mv["move"]).collect();
    assert_eq!(names, ["b(+3)", "b", "c"]);
}

#[test]
fn outcome_only_says_no_more_than_it_has_proved() {
    let answer = run("solve kalah:4,3 --outcome-only --json").json();
    let wanted = json!({
        "game": "kalah:4,3", "position": "3 3 3 3 | 3 3 3 3", "outcome": "win", "solver": "alpha-beta",
    });
    assert_eq!(answer, wanted);
    let banked = run("solve kalah:4,3 1 --outcome-only").text();
    assert!(
        banked.ends_with("from here on. That leaves out the 1 to 0 already taken.\n"),
        "{banked}"
    );

    // A bare draw must not pass for a tie.
    let graph = file("a b\nb a\nc a\nc d\ne c\n");
    let command = format!("solve graph:{} --outcome-only", graph.path().display());
    assert!(run(&format!("{command} a")).text().ends_with(" a: the player to move draws.\n"));
    let batch = run_with(&format!("{command} --json --batch -"), b"a\nc\nnone\ne\n");
    let answers: Vec<Value> =
        batch.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let outcomes: Vec<_> = answers.iter().map(|answer| answer["outcome"].as_str()).collect();
    assert_eq!(outcomes, [Some("draw"), Some("win"), None, Some("loss")]);
    assert!(answers.iter().all(|answer| answer.get("endless").is_none()));
}
