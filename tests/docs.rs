//! The docs say what the program does.

#[test]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    trycmd::TestCases::new()
        .env("COLUMNS", "100")
        .case("README.md")
        .case("docs/cycles-and-chance.md")
        .case("docs/input.md")
        .case("docs/matches.md")
        .case("docs/partisan.md")
        .case("docs/patterns.md")
        .case("docs/tutorial.md")
        .case("docs/guide.md");
}

#[test]
fn the_excerpts_in_the_guide_come_from_its_example() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let example = words(include_str!("../examples/seats.rs"));
    let blocks: Vec<_> = include_str!("../docs/guide.md").split("```rust,ignore").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let excerpt = block.split("```").next().unwrap();
        assert!(example.contains(&words(excerpt)), "not in examples/seats.rs: {excerpt}");
    }
}

#[test]
fn the_pictures_are_current() {
    for (arguments, path) in [
        ("graph stone-game 5 3 4 5 --format svg", "docs/stone-game.svg"),
        ("plot octal:0.137 --to 135 --grundy", "docs/seats.svg"),
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_optiplay"));
        let drawn = command.args(arguments.split(' ')).output().unwrap();
        assert_eq!(drawn.stdout, std::fs::read(path).unwrap(), "{path}");
    }
}
