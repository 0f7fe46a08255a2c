//! What the program says in words is true.

use crate::{file, run, run_with};

#[test]
fn an_explanation_counts_the_points_already_taken() {
    let explained = run("explain stone-game 5 100 1 3 --after left").text();
    assert!(explained.contains("5 already taken, the whole game is won by 93."), "{explained}");
}

#[test]
fn a_player_who_trails_loses_no_lead() {
    let played = run_with("play stone-game 1 1 100 1 3", b"left\nquit\n").out;
    assert!(played.contains("costs you 4 points"), "{played}");
}

#[test]
fn a_census_says_what_it_merges() {
    let counted = run("census cram:2x3").text();
    assert!(counted.contains("shift") && !counted.contains("symmetric"), "{counted}");
}

#[test]
fn kayles_is_a_game_on_heaps_in_misere_play_too() {
    let refusal = run("period octal:0.77 --misere");
    assert!(!refusal.err.contains("not a game on heaps"));
    refusal.refused(2, "mis");
}

#[test]
fn each_argument_of_after_is_read_by_itself() {
    let graph = file("from,to\ns,1\ns,1 2\n1,2\n");
    let solve = format!("solve graph:{} s --json --after", graph.path().display());
    assert_eq!(run(&format!("{solve} 1 2")).json()["position"], "2");
    assert_eq!(run(&format!("{solve} 1~2")).json()["position"], "1 2");
}

#[test]
fn a_very_long_name_is_printed_whole() {
    let name = "n".repeat(66_000);
    let graph = file(format!("a {name}\na b\n"));
    for verb in ["solve", "table --format csv", "explain", "graph", "lesson"] {
        let text = run(&format!("{verb} graph:{} a", graph.path().display())).text();
        assert!(text.contains(&name) || verb == "graph", "{verb}");
    }
}
