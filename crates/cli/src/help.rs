//! `--help`, with examples made from the program's own games.

use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use itertools::Itertools;
use optiplay_core::About;
use optiplay_questions::{Catalogue, example_game};

/// A game's example, as it follows a verb.
fn example(about: About) -> String {
    format!("{} {}", example_game(&about), about.example()).trim_end().into()
}

pub(crate) fn command(program: &'static str, games: &Catalogue) -> Command {
    let examples = games.entries().map(example).collect_vec();
    let first = examples.first().map_or("GAME", String::as_str);
    let second = examples.get(1).map_or(first, String::as_str);
    let name = |example: &'_ str| example.split(' ').next().unwrap_or_default().to_owned();
    // Games on heaps are those whose example is one number, and a period needs finite rules.
    let on_heaps = games.entries().filter(|game| game.example().parse::<u64>().is_ok());
    let heap_game = on_heaps
        .min_by_key(|game| game.example_rules().is_empty())
        .map_or_else(|| name(first), |game| name(&example(game)));

    // Partisan games are those whose rules speak of Left.
    let partisan = games.entries().find(|game| game.rules().contains("Left")).map(example);
    let valued = partisan.as_deref().unwrap_or(first);

    let uses = [
        (
            "solve",
            vec![
                first.into(),
                format!("{second} --json"),
                format!("{} --batch positions.txt --brief", name(second)),
                format!("{second} --strategy moves.txt"),
            ],
        ),
        (
            "table",
            vec![
                first.into(),
                format!("{heap_game} --to 100 --grundy"),
                format!("{heap_game} --to 10^6 --losing --count"),
            ],
        ),
        ("value", vec![valued.into(), format!("{valued} -o thermograph.svg")]),
        ("period", vec![heap_game.clone(), format!("{heap_game} --to 10^6")]),
        ("pattern", vec![heap_game.clone(), format!("{heap_game} --to 10^4 --grundy")]),
        (
            "plot",
            vec![
                format!("{heap_game} --grundy -o values.svg"),
                format!("{heap_game} 50 50 -o pairs.svg"),
            ],
        ),
        (
            "census",
            vec![format!("{second} --save solved.table"), format!("{second} --load solved.table")],
        ),
        (
            "match",
            vec![
                format!("{first} --first-plays greedy"),
                format!("{second} --first-plays random --second-plays random --exact"),
            ],
        ),
        ("check", vec![first.into(), format!("{second} --strategy moves.txt")]),
        ("explain", vec![first.into(), format!("{second} --depth 2")]),
        ("graph", vec![format!("{first} -o game.svg"), format!("{second} --depth 2 -o game.dot")]),
        (
            "lesson",
            vec![
                format!("{first} -o lesson.html"),
                format!("{second} --title 'Week 2' --values outcomes -o lesson.html"),
            ],
        ),
        ("course", vec!["-o course.html".into()]),
        ("play", vec![first.into(), format!("{second} --side second")]),
        ("explore", vec![String::new(), format!("{first} --hide-answers")]),
        ("games", vec![String::new()]),
        (
            "completions",
            vec![format!("bash > ~/.local/share/bash-completion/completions/{program}")],
        ),
    ];
    let command = crate::args::Command::command().name(program).bin_name(program);
    let command = command.mut_subcommand("course", |verb| verb.hide(!games.has_course()));
    let command = command.after_help(format!(
        "Examples:\n  {program} solve {first}\n  {program} games\n  {program} solve --help"
    ));
    uses.into_iter().fold(command, |command, (verb, uses)| {
        let lines = uses
            .iter()
            .map(|arguments| format!("  {program} {verb} {arguments}").trim_end().to_owned())
            .join("\n");
        command.mut_subcommand(verb, |verb| verb.after_help(format!("Examples:\n{lines}")))
    })
}

/// The same command with the games' names as the choices for `GAME`, for completion only.
pub(crate) fn with_game_names(command: Command, games: &Catalogue) -> Command {
    let names = PossibleValuesParser::new(games.entries().map(|game| game.name()));
    command.mut_subcommands(|verb| {
        verb.mut_args(
            |arg| if arg.get_id() == "game" { arg.value_parser(names.clone()) } else { arg },
        )
    })
}
