//! `match`.

use crate::run;

#[test]
fn two_random_players_of_tic_tac_toe() {
    let found =
        run("match tic-tac-toe --first-plays random --second-plays random --exact --json").json();
    assert_eq!([&found["win"], &found["draw"], &found["loss"]], ["737/1260", "8/63", "121/420"]);
}

#[test]
fn a_saved_strategy_plays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.txt");
    run(&format!("solve nim 3 4 5 --strategy {}", path.display())).text();
    let found = run(&format!(
        "match nim 3 4 5 --first-plays {} --second-plays random --json",
        path.display()
    ));
    assert_eq!(found.json()["win"], 1.0);
}
