//! `solve --strategy` and `check --strategy`.

use std::fs::read_to_string;

use crate::{file, run};

fn strategy_of(question: &str) -> String {
    let written = file("");
    run(&format!("solve {question} --brief --strategy {}", written.path().display())).text();
    read_to_string(written).unwrap()
}

fn check(question: &str, strategy: impl AsRef<[u8]>) -> crate::Run {
    let saved = file(strategy);
    run(&format!("check {question} --strategy {}", saved.path().display()))
}

#[track_caller]
fn fails(question: &str, strategy: &str, words: &str) {
    let checked = check(question, strategy);
    assert_eq!(checked.status, Some(1), "{}", checked.err);
    assert!(checked.out.contains(words), "{}", checked.out);
}

#[test]
fn what_solve_writes_proves_its_answer() {
    for (question, claim) in [
        ("stone-game 5 3 4 5", "1"),
        ("stone-game-iv 20", "loss"),
        ("nim 1 1 --misere", "win"),
        ("tic-tac-toe", "draw"),
        ("dodgem:3", "win"),
        ("kalah:3,2", "4"),
    ] {
        let checked = check(&format!("{question} --json"), strategy_of(question)).json();
        assert_eq!(checked["proves"], claim, "{question}");
    }
}

#[test]
fn the_docs_show_what_is_written() {
    assert!(include_str!("../../docs/strategies.md").contains(&strategy_of("stone-game-iv 8")));
}

#[test]
fn a_file_of_version_1_still_holds_however_an_editor_saves_it() {
    let saved = include_str!("../data/dodgem-3.v1.strategy");
    let from_windows = format!("\u{feff}{}\r\n\r\n", saved.replace('\n', " \r\n"));
    for text in [saved, &from_windows, &saved.replace('\n', "\r")] {
        assert_eq!(check("dodgem:3 --json", text).json()["proves"], "win");
    }
}

#[test]
fn a_wrong_strategy_fails_at_a_position_that_is_named() {
    let strategy = strategy_of("stone-game-iv 8");
    fails("stone-game-iv 8", &strategy.replace("6\t4\n", ""), "at 6: the first player is given no");
    fails(
        "stone-game-iv 8",
        &strategy.replace("6\t4", "6\t2"),
        "at 6: the first player is given an illegal",
    );
    fails("stone-game-iv 8 --misere", &strategy, "at 0: the first player gets too little");
    fails("stone-game-iv 9", &strategy, "it is a strategy for 8");
}

#[test]
fn going_round_for_ever_is_no_win() {
    let graph = file("a b\nb a\na end\n");
    let question = format!("graph:{} a", graph.path().display());
    let strategy = strategy_of(&question);
    assert!(strategy.ends_with("a\tend\n"), "{strategy}");
    fails(&question, &strategy.replace("a\tend", "a\tb"), "round a cycle for ever");
}

#[test]
fn a_file_that_is_no_strategy_is_refused() {
    let strategy = strategy_of("stone-game-iv 8");
    for (text, words) in [
        (String::new(), "optiplay strategy 1"),
        (strategy.replace("strategy 1", "strategy 2"), "version 2"),
        (strategy.replace('\t', " "), "line 5 has no tab"),
        (strategy + "8\t4\n", "line 9 gives 8 a second move"),
    ] {
        check("stone-game-iv 8", text).refused(2, words);
    }
}

#[test]
fn a_folder_that_is_not_there_is_refused_before_the_work_begins() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/moves.txt");
    let question = format!("solve connect-four:9x7 --time-limit 2 --strategy {}", path.display());
    run(&question).refused(1, "cannot write");
}

#[test]
fn a_refused_question_leaves_the_file_as_it_was() {
    let kept = file("3 4");
    let path = kept.path().display();
    run(&format!("solve pig:5 --strategy {path}")).refused(2, "chance");
    run(&format!("solve nim --input {path} --strategy {path}")).refused(2, "--strategy");
    run(&format!("solve nim 1 -o {path} --strategy {path}")).refused(2, "the strategy is written");
    assert_eq!(read_to_string(&kept).unwrap(), "3 4");
}
