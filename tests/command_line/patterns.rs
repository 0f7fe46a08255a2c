//! `pattern`, `plot`, counts of sums, and misère Grundy values.

use crate::run;

fn statement(arguments: &str) -> (String, bool) {
    let answer = run(&format!("pattern {arguments} --json")).json();
    assert_eq!(answer["found"], answer["code"].is_string());
    (answer["statement"].as_str().unwrap().into(), answer["proved"] == true)
}

#[test]
fn a_pattern_is_proved_only_by_a_theorem() {
    for (arguments, words, is_proved) in [
        ("subtraction:1,3,4", "lost exactly where n is 0 or 2 modulo 7", true),
        ("subtraction:1,3,4 --misere", "lost exactly where n is 1 or 3 modulo 7", true),
        ("subtraction:1,2 --grundy --misere", "is 1, 0 and 2 as n is 0 to 2 modulo 3", false),
        ("subtraction:1,2 9 9", "f(a) XOR f(b) is 0, where f(n) is n modulo 3", true),
        ("octal:0.77", "lost exactly where n is 0", true),
        ("nim --grundy", "the Grundy value is n", false),
        ("nim 15 15 15", "lost exactly where a XOR b XOR c is 0", false),
        ("wythoff", "(floor(k * (1 + sqrt(5)) / 2), floor(k * (3 + sqrt(5)) / 2))", false),
        ("stone-game-iv --to 2000", "no pattern was found. These were tried: a threshold;", false),
        // Its values have the period 5 as far as heap 24.
        ("stone-game-iv 22 22", "no pattern is offered", false),
        ("wythoff 40 40 --grundy", "no pattern was found", false),
    ] {
        let (statement, proved) = statement(arguments);
        assert!(statement.contains(words) && proved == is_proved, "{arguments}: {statement}");
    }
}

#[test]
fn a_take_beyond_the_range_is_not_overlooked() {
    let (near, is_proved) = statement("subtraction:1,2,300 --to 100");
    assert!(is_proved && near.contains("modulo 301"), "{near}");
    assert!(statement("subtraction:1,2,300000 --to 100").0.starts_with("no pattern is offered"));
}

#[test]
fn what_has_no_range_is_refused() {
    run("pattern stone-game 1 2 3").refused(2, "not laid out as heaps");
    run("plot tic-tac-toe").refused(2, "not laid out as heaps");
    run("pattern nim 5 --to 9").refused(2, "--to");
    run("plot nim 3 3 3").refused(2, "one or two numbers");
    run("plot nim -o plot.png").refused(2, "not .png");
    run("pattern nim --to 10^12 --memory 1G").refused(3, "memory");
    run("table tic-tac-toe --unordered").refused(2, "--unordered has no meaning");
}

#[test]
fn a_count_is_that_of_the_rows() {
    for heaps in [
        "nim 5 2 7",
        "subtraction:2,3 6 6 4",
        "octal:0.77 5 3 5 2",
        "wythoff 9 6",
        "nim 2 3 3 --misere",
    ] {
        for flags in ["--losing", "--losing --unordered", "--unordered"] {
            let rows = run(&format!("table {heaps} {flags}")).text().lines().count();
            let count = run(&format!("table {heaps} {flags} --count --json")).json();
            assert_eq!(count["count"], rows, "{heaps} {flags}");
        }
    }
}

#[test]
fn counts_are_exact_at_any_size() {
    // Project Euler 310 gives this figure in its statement.
    assert_eq!(run("table stone-game-iv 29 29 29 --losing --count --unordered").text(), "1160\n");
    // Each of four values has a quarter of the 4 * 10^18 sizes, and the third heap must match.
    let heaps = "3999999999999999999 ".repeat(3);
    let count = run(&format!("table subtraction:1,2,3 {heaps} --losing --count --json")).text();
    assert_eq!(count, format!("{{\"count\":16{}}}\n", "0".repeat(54)));
    let one_heap = run("table subtraction:1,2,3 --to 10^9 --losing --count --memory 20M");
    assert_eq!(one_heap.text(), "250000001\n");
}

#[test]
fn a_b_file_has_pairs_one_after_the_other() {
    // OEIS A072061, after the pair of zeros.
    let lines = run("table wythoff 7 7 --losing --unordered --format bfile").text();
    assert_eq!(lines, "0 0\n1 0\n2 1\n3 2\n4 3\n5 5\n6 4\n7 7\n");
    run("table wythoff 7 7 --format bfile").refused(2, "b-file");
}

#[test]
fn a_plot_marks_the_lost_positions() {
    let svg = run("plot wythoff 5 5").text();
    // From (0, 0) on to (2, 1), (1, 2), (5, 3) and (3, 5).
    assert!(
        svg.contains(r##"<path stroke="#10143c" d="m0 0h1m1 1h1m-2 1h1m3 1h1m-3 2h1"/>"##),
        "{svg}"
    );
    for words in ["wythoff: outcomes", ">lost<", ">won<", ">a<", ">b<"] {
        assert!(svg.contains(words), "{words}");
    }
}

#[test]
fn misere_play_has_grundy_values_of_its_own() {
    let answer = run("solve cram:1x4 --misere --json").json();
    assert_eq!((&answer["misere_grundy"], answer.get("grundy")), (&2.into(), None));
    assert_eq!(
        run("solve nim 10^18 1 --misere --brief --json").json()["misere_grundy"],
        10_u64.pow(18) + 1
    );
    assert_eq!(run("solve cram:1x4 --json").json().get("misere_grundy"), None);
    assert_eq!(run("solve tic-tac-toe --misere --brief --json").json().get("misere_grundy"), None);
    let table = run("table nim --to 3 --grundy --misere --format bfile").text();
    assert_eq!(table, "0 1\n1 0\n2 2\n3 3\n");
    run("solve nim 3 --misere --solver grundy").refused(2, "cannot be solved by grundy");
}

#[test]
fn a_sum_is_counted_from_its_saved_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nim.table");
    run(&format!("census nim 3 3 --save {}", path.display())).text();
    let count = run(&format!("table nim 3 3 --losing --count --load {}", path.display()));
    assert_eq!(count.text(), "4\n");
}
