//! The verbs, for a program that hosts them, as the Python package does. No part of the stable API.
//!
//! A host asks what the command line would, with the same flags, and gets the same records. It may
//! bring games of its own, which are defined while it runs.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Parser;
use optiplay_core::erased::{AnyGame, Dialect};
use optiplay_core::{Engine, Game, Method, Options, Seat};

use crate::args::{self, GameVerb, Verb};
use crate::door::Door;
use crate::failure::Result;
use crate::limits::Limits;
use crate::output::Output;
use crate::print::{Form, write_json};
use crate::source::Given;
use crate::targets::Targets;
use crate::{Asked, Cli, Named, verbs};

pub use crate::catalogue::Opening;
pub use crate::explore::Explorer;
pub use crate::failure::{Failure, Obstacle, Status};
pub use crate::limits::Allowance;
pub use crate::records::Checked;

/// A game that the host brings.
pub trait Guest {
    /// What it is called in answers.
    fn name(&self) -> &str;
    /// Its rules, for lessons and play.
    fn rules_in_words(&self) -> &str;
    /// Whether it is played for points.
    fn is_scored(&self) -> bool;
    /// Whether it promises anything beyond its moves and its ends, such as a symmetry.
    fn declares_laws(&self) -> bool;
    /// The seat for which its rules make endless play a win.
    fn endless_winner(&self) -> Option<Seat>;
    /// Text that changes when its rules do. A table that was saved with another is tested in full.
    fn fingerprint(&self) -> Result<String>;
    /// The files that its rules have been read from, which no answer may replace.
    fn files(&self) -> Result<Vec<PathBuf>>;
    /// Calls [`Opening::lend`] with an engine of the game.
    fn open(&self, opening: Opening<'_>) -> Result<()>;
    /// Adds to the answer of `check` what only the host can test.
    fn amend(&self, checked: &mut Checked);
    /// A way to make the same game anew on any thread.
    fn copies(&self) -> MakeGuest;
    /// Runs `wait` in the midst of [`open`](Guest::open), and lets other threads work meanwhile.
    /// Returns whether the rules are still the same.
    fn pause(&self, wait: &mut (dyn FnMut() + Send)) -> bool;
}

/// Makes a guest that shares nothing with any other.
pub type MakeGuest = Box<dyn Fn() -> Box<dyn Guest> + Send + Sync>;

/// The guest that a `GAME` argument names, if it names one.
pub type FindGuest<'a> = &'a dyn Fn(&str) -> Result<Option<Box<dyn Guest + 'a>>>;

/// What the states are that a guest passes as values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passed {
    /// The position. A census may have several.
    Starts,
    /// The rows of a table, or positions to solve one by one.
    List,
}

impl Opening<'_> {
    /// Does the command's work on `engine`, which keeps what that solves. `states` stand in for a
    /// position's text, if there are any. The engine must answer from the command's `table`, if it
    /// has one, and it stays held to the command's solver.
    pub fn lend<G: Game>(
        self,
        engine: &mut Engine<'_, G>,
        dialect: &dyn Dialect<G::State>,
        states: &[G::State],
    ) -> Result<()> {
        let mut spare = self.wants_grundy.then(|| Engine::new(engine.game(), engine.options()));
        let (game, positions) = match &mut spare {
            Some(spare) => AnyGame::lent(spare, dialect, states)?,
            None => AnyGame::lent(engine, dialect, states)?,
        };
        (self.work)(game, positions)
    }
}

/// A verb and its flags, read once and asked any number of times.
pub struct Question {
    verb: GameVerb,
    allowance: Allowance,
}

/// What a [`Question`] is asked of.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A game of the program as `NAME[:RULES]`, and a position as it would be typed.
    Listed(&'a str, &'a str),
    /// A guest, which passes its states as values.
    Guest(&'a dyn Guest, Passed),
}

impl Question {
    /// Reads a verb and its flags, as they would follow the program's name.
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let Verb::OnGame(verb) = parse(arguments)? else {
            return Err(Failure::input("this verb asks nothing of a game"));
        };
        let common = verb.common();
        let is_batch = verb.batch_file().is_some();
        if is_batch
            || common.json
            || common.output.is_some()
            || common.input.is_some()
            || verb.wants_mpi()
        {
            return Err(Failure::input(
                "--batch, --input, --json, --mpi and --output are for the command line alone",
            ));
        }
        Ok(Self { allowance: Allowance::new(common), verb: *verb })
    }

    /// The limits that it sets.
    pub fn allowance(&self) -> Allowance {
        self.allowance
    }

    /// Whether it is `play`.
    pub fn is_conversation(&self) -> bool {
        matches!(self.verb, GameVerb::Play { .. })
    }

    /// The solver that it names, or `table` if it loads one.
    pub fn solver(&self) -> Option<Method> {
        let common = self.verb.common();
        common.load.as_ref().map(|_| Method::Table).or(common.solver.0)
    }

    /// Whether it asks for misère play.
    pub fn is_misere(&self) -> bool {
        self.verb.common().misere
    }

    /// Writes its records to `out`, a line of JSON each. A record other than a table's row has its
    /// text for people as the field `text`. `play` converses instead, and reads from `typed`.
    pub fn ask(
        &self,
        cli: &Cli,
        target: Target<'_>,
        options: &Options,
        typed: &mut dyn Read,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (named, position) = match target {
            Target::Listed(game, text) => {
                (cli.choose_game(Some(game), &[])?.0, Given::Typed(text.trim()))
            }
            Target::Guest(guest, passed) => (Named::Guest(guest), Given::Passed(passed)),
        };
        let limits = &Limits::hosted(self.allowance, options);
        let asked = Asked {
            verb: &self.verb,
            named,
            position,
            limits,
            targets: &Targets::of(&self.verb)?,
            form: Form::Both,
            door: Door::Python,
            may_read_files: true,
        };
        Output::new(out).fill(|out| cli.answer(asked, typed, out))
    }
}

fn parse(arguments: &[String]) -> Result<Verb> {
    let arguments = [""].into_iter().chain(arguments.iter().map(String::as_str));
    let parsed = args::Command::try_parse_from(arguments).map_err(|error| {
        let message = error.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default();
        Failure::input(cause.trim_start_matches("error: ").trim_end())
    })?;
    Ok(parsed.verb)
}

/// Starts `explore`, from the verb and all that would follow it.
pub fn explore<'a>(cli: &Cli, arguments: &[String], find_guest: FindGuest<'a>) -> Result<Explorer> {
    match parse(arguments)? {
        Verb::Explore(flags) => Explorer::start(cli, &flags, find_guest),
        _ => Err(Failure::input("this verb serves no page")),
    }
}

/// Writes the records of `games`, a line of JSON each.
pub fn list_games(cli: &Cli, out: &mut dyn Write) -> Result<()> {
    let games = verbs::games::games(&cli.games, cli.program);
    Ok(games.iter().try_for_each(|game| write_json(game, out))?)
}

/// [`Cli::run`] on these arguments, the program's name first, and with guests beside its own
/// games. Returns the exit status.
pub fn run<'a>(cli: &'a Cli, arguments: &[OsString], find_guest: FindGuest<'a>) -> u8 {
    cli.run_on(arguments, find_guest)
}

impl std::fmt::Debug for Question {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Question").field("allowance", &self.allowance).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Listed(game, _) => f.write_str(game),
            Self::Guest(guest, _) => f.write_str(guest.name()),
        }
    }
}
