//! Saved tables.

use crate::{file, run};

/// A table of each key scheme in version 1 of the format, and in version 2 those of a sum and of
/// points on a cycle. They must open for ever.
const SAVED: [(&str, &str); 5] = [
    ("dodgem:3", "dodgem-3.v1"),
    ("kalah:2,2", "kalah-2-2.v1"),
    ("tic-tac-toe", "tic-tac-toe.v1"),
    ("stone-game-iv 4 6", "stone-game-iv-sum.v2"),
    ("graph:tests/data/cycle.csv a", "cycle.v2"),
];

#[test]
fn a_saved_table_of_chances_still_answers() {
    let loaded = run("solve piglet:2 --load tests/data/piglet-2.v2.table --json").json();
    assert_eq!(loaded["solver"], "table");
    assert!((loaded["expected"].as_f64().unwrap() - 4.0 / 7.0).abs() < 1e-9, "{loaded}");
}

#[test]
fn tables_of_each_version_still_answer() {
    for (game, name) in SAVED {
        let load = format!("--json --load tests/data/{name}.table");
        assert_eq!(
            run(&format!("census {game} {load}")).json(),
            run(&format!("census {game} --json")).json()
        );
        let (mut loaded, solved) = (
            run(&format!("solve {game} {load}")).json(),
            run(&format!("solve {game} --json")).json(),
        );
        assert_eq!(std::mem::replace(&mut loaded["solver"], solved["solver"].clone()), "table");
        // A table has plies where the solver of sums has Grundy values.
        if solved["grundy"].is_null() {
            assert_eq!(loaded, solved);
        }
        assert_eq!(loaded["outcome"], solved["outcome"]);
    }
}

#[test]
fn a_cut_or_damaged_table_is_refused_by_name() {
    let sound = std::fs::read("tests/data/dodgem-3.v1.table").unwrap();
    for at in (0..sound.len()).step_by(41).chain([8, sound.len() - 15, sound.len() - 1]) {
        let mut damaged = sound.clone();
        damaged[at] ^= 0x10;
        for bytes in [&damaged[..], &sound[..at]] {
            let table = file(bytes);
            let name = table.path().to_str().unwrap();
            run(&format!("census dodgem:3 --load {name}")).refused(1, name);
        }
    }
}

#[test]
fn a_table_answers_only_for_its_own_game() {
    run("solve dodgem:4 --load tests/data/dodgem-3.v1.table")
        .refused(2, "is a table of dodgem:3, not of dodgem:4");
    run("solve connect-four --load tests/data/dodgem-3.v1.table")
        .refused(2, "not of connect-four:7,6");
    run("solve dodgem:3 --misere --load tests/data/dodgem-3.v1.table").refused(2, "not of");
    let table = file("");
    let path = table.path().display();
    run(&format!("census stone-game-vi [1,2] [3,1] --save {path}")).text();
    run(&format!("solve stone-game-vi [1,2] [3,2] --load {path}")).refused(2, "not of");
    run(&format!("census nim 2 2 --save {path}")).text();
    run(&format!("solve nim 2 3 --load {path}")).refused(2, "does not hold");
}

#[test]
fn a_table_of_many_blocks_is_the_same_on_any_number_of_threads() {
    let saved = [1, 3].map(|threads| {
        let table = file("");
        let path = table.path().display();
        run(&format!("census connect-four:4x4 --threads {threads} --save {path}")).text();
        assert_eq!(
            run(&format!("solve connect-four:4x4 1213 --json --load {path}")).json()["moves"],
            run("solve connect-four:4x4 1213 --json").json()["moves"]
        );
        std::fs::read(table.path()).unwrap()
    });
    assert!(saved[0] == saved[1]);
}

/// Past 16 stones these games leave some out of a position's text.
#[test]
fn a_table_tells_apart_positions_that_are_shown_alike() {
    let stones = format!("[{}900]", "1,".repeat(17));
    let game = format!("stone-game-vi {stones} {stones}");
    // The table holds the position after move 18, under the text that the one after move 17 has too.
    let old = "--load tests/data/stone-game-vi-18.v1.table --brief --json";
    run(&format!("solve {game} --after 17 {old}")).refused(2, "does not hold");
    assert_eq!(run(&format!("solve {game} --after 18 1 {old}")).json()["value"], 0);

    // Any first stone ends this game, so its table is small.
    let game = format!("stone-game-ix {}", "3 ".repeat(19));
    let table = file("");
    let path = table.path().display();
    run(&format!("census {game} --after 18 --save {path}")).text();
    run(&format!("solve {game} --after 19 --load {path}")).refused(2, "does not hold");
    assert_eq!(run(&format!("census {game} --json --save {path}")).json()["positions"], 20);
    assert_eq!(
        run(&format!("solve {game} --after 19 --json --load {path}")).json()["outcome"],
        "win"
    );
}
