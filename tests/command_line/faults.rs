//! Limits, and a world that goes wrong.

use std::process::Stdio;

use itertools::Itertools;

use crate::{command, file, run, run_with};

#[test]
fn work_that_cannot_fit_is_refused_or_stopped() {
    run("solve stone-game-iv 10^18+2 --memory 20M").refused(3, "a larger --memory");
    run("solve grundys-game 10^18 --memory 20M").refused(3, "a larger --memory");
    run("census dodgem:6 --memory 10M").refused(3, "needs at least");
    run("census connect-four --memory 2M").refused(3, "stopped after");
    run("solve connect-four:8x7 --time-limit 0.2").refused(3, "time limit");
}

#[test]
fn a_failed_command_leaves_the_old_file_whole() {
    let old = file("old");
    let path = old.path().display();
    run(&format!("table stone-game-iv --to 10^18 --memory 20M --format csv -o {path}"))
        .refused(3, "memory");
    run(&format!("census connect-four --time-limit 0.2 --save {path}")).refused(3, "time limit");
    assert_eq!(std::fs::read_to_string(old.path()).unwrap(), "old");
}

#[test]
fn a_missing_file_is_named() {
    for arguments in [
        "solve nim --input no-such-file",
        "solve graph:no-such-file a",
        "solve nim 1 --load no-such-file",
        "solve nim 1 -o no-such-file/x",
    ] {
        run(arguments).refused(1, "no-such-file");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command("table nim --to 10^7 --format csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    run("solve nim 1 -o /dev/full").refused(1, "No space");
    run("census nim 1 --save /dev/full").refused(1, "No space");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(command("solve nim 1").stdout(full).output().unwrap().status.code(), Some(1));
}

#[test]
fn a_small_position_on_a_large_board_is_solved() {
    assert_eq!(run("solve chomp:20x20 r1c3 r3c1 --json").json()["grundy"], 2);
}

#[test]
fn scores_that_fit_are_not_refused() {
    let row = "-2305843009213693951 1152921504606846975 0 2305843009213693951";
    let answer = run(&format!("solve stone-game {row} --solver alpha-beta --brief --json")).json();
    assert_eq!(answer["value"], 5_764_607_523_034_234_877i64);
}

#[test]
fn the_lines_of_a_batch_do_not_change_each_others_answers() {
    let graph = file("a a\nb c\n");
    let graph = format!("graph:{}", graph.path().display());
    for (game, lines) in [
        (graph.as_str(), ["b", "a", "c"]),
        ("nim --misere --memory 1M", ["5 6 7", "1 2 3 4 5 6 7 8 9 10 11 12 13 14", "2 2"]),
        ("wythoff", ["3 5", "400 600", "4 6"]),
    ] {
        let answers = |lines: &str| {
            let out =
                run_with(&format!("solve {game} --batch - --json --brief"), lines.as_bytes()).out;
            let answered = out.lines().filter(|line| !line.contains("\"error\""));
            answered.map(String::from).sorted().collect_vec()
        };
        let alone = lines.iter().flat_map(|line| answers(line)).sorted().collect_vec();
        assert!(alone.len() >= 2);
        for mut order in lines.iter().permutations(3).map(Vec::into_iter) {
            assert_eq!(answers(&order.join("\n")), alone);
        }
    }
}

#[test]
fn advice_on_a_cycle_works_when_it_is_followed() {
    let (plain, scored) = (file("a b\nb a\n"), file("a b 1\nb a 0\n"));
    let [plain, scored] = [&plain, &scored].map(|it| format!("graph:{} a", it.path().display()));
    run(&format!("solve {plain} --solver minimax")).refused(2, "--solver retrograde");
    run(&format!("solve {plain} --solver retrograde")).text();
    run(&format!("table {plain} --grundy")).refused(2, "leave out --grundy");
    run(&format!("table {plain}")).text();
    run(&format!("solve {scored}")).refused(2, "--endless-wins");
    run(&format!("solve {scored} --endless-wins first")).text();
}

/// Runs a command with a budget of so many MiB, which it must keep to. Returns its status.
#[cfg(unix)]
fn status_within(line: &str, budget: u64) -> Option<i32> {
    use wait4::Wait4;
    let mut command = command(&format!("{line} --memory {budget}M"));
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let usage = child.unwrap().wait4().unwrap();
    // The bound that the docs give, and room for the code of a debug build.
    let bound = (budget * 5 / 4 + 20 + 10) << 20;
    assert!(usage.rusage.maxrss < bound, "{line}: {}", usage.rusage.maxrss);
    usage.status.code()
}

#[cfg(unix)]
const VERBS: [&str; 8] =
    ["solve", "table", "explain", "graph", "lesson", "check", "census", "play"];

#[test]
#[cfg(unix)]
fn large_states_keep_to_the_budget() {
    for (heaps, verb) in [400, 900].into_iter().cartesian_product(VERBS) {
        let heaps = file((1..=heaps).join(" "));
        let line = format!("{verb} nim --input {}", heaps.path().display());
        assert!(matches!(status_within(&line, 16), Some(0 | 3)), "{line}");
    }
}

#[test]
#[cfg(unix)]
fn every_verb_keeps_to_the_budget() {
    let piles = file((1..=100_000).map(|pile| pile % 7 + 1).join(" "));
    let long_row = format!("stone-game-ix --input {}", piles.path().display());
    for (game, verb) in ["connect-four:4x4", &long_row].into_iter().cartesian_product(VERBS) {
        let line = format!("{verb} {game} --time-limit 5");
        assert!(matches!(status_within(&line, 16), Some(0 | 3)), "{line}");
    }
}

#[test]
#[cfg(unix)]
fn a_census_that_outgrows_its_tiers_keeps_to_the_budget() {
    assert_eq!(status_within("census connect-four --threads 2", 64), Some(3));
}

#[test]
fn an_error_names_the_encoding_that_was_guessed() {
    let (solve, bytes) = ("solve stone-game --input -", b"5\xa03\xa04\n");
    crate::run_with(solve, bytes).refused(2, "--encoding");
    let answer = crate::run_with(&format!("{solve} --encoding latin1"), bytes).text();
    assert_eq!(answer, run("solve stone-game 5 3 4").text());
}
