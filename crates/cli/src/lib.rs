//! The command line, for any game: `PROGRAM VERB GAME[:RULES] [POSITION...] [OPTIONS]`.
//!
//! This crate names no game. A game that implements [`Notation`] gets every verb:
//!
//! ```no_run
#![doc = optiplay_core::coins!()]
//! # use optiplay_core::{About, Input, InputError, Notation};
//! # impl Notation for Coins {
//! #     const ABOUT: About = About::new("coins", "Take one or two.", "10");
//! #     fn from_input(_: &dyn Input) -> Result<Self, InputError> { Ok(Coins) }
//! #     fn start(&self, input: &dyn Input) -> Result<u64, InputError> { input.heap() }
//! # }
//! fn main() -> std::process::ExitCode {
//!     optiplay_cli::Cli::new("coins").game::<Coins>().run()
//! }
//! ```

mod args;
mod door;
mod help;
mod hints;
mod limits;
mod output;
mod print;
mod ranks;
mod rows;
mod run;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::FromArgMatches;
use clap::builder::IntoResettable;
use itertools::Itertools;
use optiplay_core::Notation;
use optiplay_explore::{Explorer, Serving};
use optiplay_questions::records::{Document, GameSummary};
use optiplay_questions::{
    Catalogue, Given, Move, Named, OpenGame, Refusal, Request, Result, Targets, TextFile,
};
use optiplay_store::files::Blocking;

use args::{Command, Common, Exploration, GameVerb, Verb};
use door::{Door, Status};
use limits::Limits;
use output::Output;
use print::{Printer, write_json, write_text};
use ranks::Ranks;
use run::Run;

/// A command-line program over some games. With only one, the game's name may be left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cli {
    program: &'static str,
    version: Option<&'static str>,
    catalogue: Catalogue,
}

/// The game that a `GAME` argument names, if it is in no catalogue.
type FindUnlisted<'a> = &'a dyn Fn(&str) -> Result<Option<Named>>;

impl Cli {
    /// A program of this name, with no games yet.
    pub fn new(program: &'static str) -> Self {
        Self { program, version: None, catalogue: Catalogue::default() }
    }

    /// Gives the program a `--version`, usually `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Gives the program these games in place of its own.
    #[doc(hidden)]
    pub fn with_catalogue(self, catalogue: Catalogue) -> Self {
        Self { catalogue, ..self }
    }

    /// Adds a game. Before its first answer, the laws that it declares are tested on a few positions.
    pub fn game<G: Notation + Send + 'static>(self) -> Self {
        Self { catalogue: self.catalogue.game::<G>(), ..self }
    }

    /// Does what the process's arguments say. It takes over Ctrl-C and `SIGTERM`: once the work
    /// has stopped, the process dies of that signal. It also ends the process if work does not
    /// stop soon after `--time-limit`. `explore` serves until a signal ends it.
    pub fn run(&self) -> ExitCode {
        ExitCode::from(self.run_on(&std::env::args_os().collect_vec(), &|_| Ok(None)))
    }

    /// [`run`](Cli::run) on these arguments, the program's name first. Returns the exit status.
    #[doc(hidden)]
    pub fn run_on(&self, arguments: &[OsString], find: FindUnlisted<'_>) -> u8 {
        let mut command =
            help::command(self.program, &self.catalogue).version(self.version.into_resettable());
        let matches = command
            .try_get_matches_from_mut(arguments.iter().cloned().map(args::protect_negatives));
        let verb = match matches.and_then(|matches| Command::from_arg_matches(&matches)) {
            Ok(parsed) => parsed.verb,
            Err(error) => {
                // clap repeats a bad argument as it was typed.
                let plain = arguments.iter().all(|it| is_printable(&it.to_string_lossy()));
                if plain || !error.use_stderr() {
                    let _ = error.print();
                } else {
                    terminal::complain(error.to_string().trim_start_matches("error: ").trim_end());
                }
                return error.exit_code() as u8;
            }
        };
        let done = match verb {
            Verb::OnGame(verb) => return self.within_limits(&verb, find) as u8,
            Verb::Explore(flags) => self.explore(&flags, find),
            Verb::Course { output, json } => self.course(output.as_deref(), json),
            Verb::Games { json } => self.list_games(json),
            Verb::Completions { shell } => {
                let mut script = Vec::new();
                let mut command = help::with_game_names(command, &self.catalogue);
                clap_complete::generate(shell, &mut command, self.program, &mut script);
                Blocking(io::stdout()).write_all(&script).map_err(Refusal::from)
            }
        };
        done.map_or_else(|refusal| self.door().report(&refusal), |()| Status::Answered) as u8
    }

    fn door(&self) -> Door {
        Door { program: self.program }
    }

    fn within_limits(&self, verb: &GameVerb, find: FindUnlisted<'_>) -> Status {
        let ranks = match verb.wants_mpi().then(|| Ranks::join(self.door())).transpose() {
            Ok(ranks) => ranks.map(Arc::new),
            Err(refusal) => return self.door().report(&refusal),
        };
        let limits = Limits::new(verb.common(), matches!(verb, GameVerb::Play { .. }), ranks);
        let mut done = self.on_game(verb, &limits, find);
        if let Some(ranks) = &limits.ranks {
            done = ranks.agree(done.clone().map(drop)).and(done);
        }
        limits.bar.clear();
        let status = match done {
            Ok(status) => status,
            Err(refusal) if limits.speaks() => self.door().report(&refusal),
            Err(refusal) => Status::of(refusal.kind),
        };
        if status != Status::Answered {
            limits.stop.note_reported();
        }
        limits.stop.die_if_signalled();
        status
    }

    fn on_game(&self, verb: &GameVerb, limits: &Limits, find: FindUnlisted<'_>) -> Result<Status> {
        let common = verb.common();
        let (named, typed) = self.choose_game(common.game.as_deref(), &common.position, find)?;
        let setup = &common.setup(limits.allowance);
        let census = verb.census_flags().map(|flags| flags.to_request()).unwrap_or_default();
        let mut targets = Targets::new(common.output_file(), setup, &census)?;
        if let GameVerb::Solve { strategy: Some(path), .. } = verb {
            targets = targets.with_strategy(path, setup)?;
        }
        let targets = &targets;
        let hints = common.hints.to_hints();
        let read = |path| TextFile::read(path, &hints, &limits.options, targets);
        let file = common.input.as_deref().map(read).transpose();
        let file = file.map_err(|it| limits.allowance.advise(it))?;
        let has_file = file.is_some() || verb.batch_file().is_some();
        if has_file && !typed.is_empty() {
            return Err(Refusal::input("give the position as arguments or in a file, not both"));
        }
        if hints.column.is_some() && !has_file && !typed.contains(['=', ':']) {
            return Err(Refusal::input(
                "--column picks from the file of --input or --batch, and there is none",
            ));
        }

        let game = OpenGame::new(named, hints, limits.options.clone())?;
        let printer =
            Printer { door: self.door(), heading: game.heading(setup), json: common.json };
        let position = file.as_ref().map_or(Given::Typed(&typed), Given::File);
        let after = &common.after.iter().cloned().map(Move::Named).collect_vec();
        let request = Request { setup, position, after, targets, is_for_people: !common.json };
        let mut run = Run { game, request, limits, printer };
        if !limits.speaks() {
            return Output::new(&mut io::sink()).fill(|out| run.answer(verb, out));
        }
        output::deliver(common.output_file(), &|| limits.bar.clear(), |out| run.answer(verb, out))
    }

    /// Serves until a signal ends the process.
    fn explore(&self, flags: &Exploration, find: FindUnlisted<'_>) -> Result<()> {
        let Exploration { host, port, hide_answers, common, .. } = flags;
        let Common { output, input, after, memory, .. } = common;
        if output.is_some() {
            return Err(Refusal::input(
                "explore serves a page, so it takes no -o; lesson writes one",
            ));
        }
        let first = self.catalogue.entries().next().map(|about| about.name());
        let (game, position) =
            self.choose_game(common.game.as_deref().or(first), &common.position, find)?;
        let setup = common.setup(common.allowance());
        let hints = common.hints.to_hints();
        let read = |path| TextFile::read(path, &hints, &setup.allowance.options(), Targets::none());
        let explorer = Explorer::start(Serving {
            catalogue: self.catalogue.clone(),
            game,
            opens_on_course: common.game.is_none(),
            position,
            file: input.as_deref().map(read).transpose()?,
            after: after.clone(),
            hints,
            setup,
            has_budget: memory.is_some(),
            host: host.clone(),
            port: *port,
            hide_answers: *hide_answers,
        })?;
        if common.json {
            write_json(&serde_json::json!({"url": explorer.url()}), &mut io::stdout())?;
        } else {
            writeln!(io::stdout(), "{}", explorer.url())?;
            let _ = writeln!(io::stderr(), "The explorer is at that address. Ctrl-C stops it.");
        }
        if !flags.no_open {
            explorer.show();
        }
        loop {
            std::thread::park();
        }
    }

    fn course(&self, path: Option<&Path>, json: bool) -> Result<()> {
        let page = self.catalogue.course(false)?;
        let write = |out: &mut Output<'_>| {
            match json {
                true => write_json(&Document::Html(page), out)?,
                false => out.verbatim().write_all(page.as_bytes())?,
            }
            Ok(Status::Answered)
        };
        output::deliver(path.filter(|path| path.as_os_str() != "-"), &|| {}, write).map(drop)
    }

    fn list_games(&self, json: bool) -> Result<()> {
        let out = &mut Blocking(io::stdout());
        for about in self.catalogue.entries() {
            let game = GameSummary::new(&about, &|term| self.door().spell(term));
            if json {
                write_json(&game, out)
            } else {
                write_text(&game, game.name, self.door(), out)
            }?;
        }
        Ok(())
    }

    /// The game that the arguments name, and its position as one text.
    fn choose_game(
        &self,
        game: Option<&str>,
        position: &[String],
        find: FindUnlisted<'_>,
    ) -> Result<(Named, String)> {
        let joined = |first: Option<&str>| {
            let words = first.into_iter().chain(position.iter().map(String::as_str));
            words.map(str::trim).join(" ").trim().to_owned()
        };
        let unknown = match game.map(|game| self.catalogue.find(game)) {
            Some(Ok(named)) => return Ok((named, joined(None))),
            Some(Err(unknown)) => unknown,
            None => Refusal::input(format!("name a game; `{} games` lists them", self.program)),
        };
        if let Some(unlisted) = game.map(find).transpose()?.flatten() {
            return Ok((unlisted, joined(None)));
        }
        let only = self.catalogue.entries().exactly_one().map_err(|_| unknown)?.name();
        match game {
            Some(rules) if rules.starts_with(':') => {
                Ok((self.catalogue.find(&format!("{only}{rules}"))?, joined(None)))
            }
            _ => Ok((self.catalogue.find(only)?, joined(game))),
        }
    }
}

fn is_printable(text: &str) -> bool {
    optiplay_core::printable(text) == text
}
