//! The command line, for any game: `PROGRAM VERB GAME[:RULES] [POSITION...] [OPTIONS]`.
//!
//! This crate names no game. A game that implements [`Notation`] gets every verb:
//!
//! ```no_run
//! # use optiplay_core::{About, Game, Input, InputError, Notation, Outcome, Step};
//! # struct Coins;
//! # impl Game for Coins {
//! #     type State = u64; type Move = u64; type Value = Outcome;
//! #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
//! #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
//! # }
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
#[path = "../../questions/src/catalogue.rs"]
mod catalogue;
mod door;
#[path = "../../explore/src/explorer.rs"]
mod explore;
#[path = "../../questions/src/refusal.rs"]
mod failure;
mod help;
mod hints;
#[doc(hidden)]
pub mod host;
mod limits;
mod output;
mod print;
mod ranks;
#[path = "../../questions/src/reading.rs"]
mod reading;
#[path = "../../questions/src/records.rs"]
mod records;
#[path = "../../questions/src/request.rs"]
mod request;
mod run;
#[path = "../../questions/src/source.rs"]
mod source;
#[path = "../../questions/src/targets.rs"]
mod targets;
mod terminal;
#[path = "../../questions/src/verbs/mod.rs"]
mod verbs;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::FromArgMatches;
use clap::builder::IntoResettable;
use optiplay_core::Notation;
use optiplay_store::files::Blocking;

use args::{Command, Common, GameVerb, Verb};
use catalogue::{GameType, Subject};
use door::Door;
use failure::{Failure, Result};
use host::{FindGuest, Guest};
use limits::Limits;
use output::Output;
use print::Form;
use ranks::Ranks;
use reading::Reading;
use request::Request;
use source::{Given, RulesText, Source};
use targets::Targets;

/// A command-line program over some games. With only one, the game's name may be left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cli {
    program: &'static str,
    version: Option<&'static str>,
    games: Vec<GameType>,
    is_checked: bool,
}

/// What the name of a game stands for.
enum Named<'a> {
    /// The types of that name, and the text after the colon.
    Listed {
        candidates: Vec<&'a GameType>,
        rules: Option<&'a str>,
    },
    Guest(&'a dyn Guest),
}

/// A question, before the input has chosen among the types of its game.
struct Asked<'a> {
    verb: &'a GameVerb,
    named: Named<'a>,
    position: Given<'a>,
    limits: &'a Limits,
    targets: &'a Targets,
    form: Form,
    door: Door,
    /// Whether the text after the colon may name a file.
    may_read_files: bool,
}

impl Cli {
    /// A program of this name, with no games yet.
    pub fn new(program: &'static str) -> Self {
        Self { program, version: None, games: Vec::new(), is_checked: false }
    }

    /// Gives the program a `--version`, usually `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Spares its games the spot check of their laws, as tests run the whole check on them.
    #[doc(hidden)]
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    /// Adds a game. Before its first answer, the laws that it declares are tested on a few positions.
    pub fn game<G: Notation>(mut self) -> Self {
        self.games.push(GameType::of::<G>());
        self
    }

    /// Does what the process's arguments say. It takes over Ctrl-C and `SIGTERM`: once the work
    /// has stopped, the process dies of that signal. It also ends the process if work does not
    /// stop soon after `--time-limit`. `explore` serves until a signal ends it.
    pub fn run(&self) -> ExitCode {
        ExitCode::from(self.run_on(&std::env::args_os().collect::<Vec<_>>(), &|_| Ok(None)))
    }

    /// Returns the exit status.
    fn run_on(&self, arguments: &[OsString], find_guest: FindGuest<'_>) -> u8 {
        let mut command =
            help::command(self.program, &self.games).version(self.version.into_resettable());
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
            Verb::OnGame(verb) => {
                let ranks = match verb.wants_mpi().then(Ranks::join).transpose() {
                    Ok(ranks) => ranks.map(Arc::new),
                    Err(failure) => return report(Err(failure)),
                };
                let limits =
                    Limits::new(verb.common(), matches!(*verb, GameVerb::Play { .. }), ranks);
                let done = limits.agree(self.on_game(&verb, &limits, find_guest));
                limits.bar.clear();
                let status = match done {
                    Err(failure) if !limits.speaks() => failure.status as u8,
                    done => report(done),
                };
                limits.stop.die_if_signalled();
                return status;
            }
            Verb::Explore(flags) => explore::serve(self, &flags, find_guest),
            Verb::Games { json } => {
                run::list_games(&verbs::games::games(&self.games, self.program), json)
            }
            Verb::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut help::with_game_names(command, &self.games),
                    self.program,
                    &mut script,
                );
                Blocking(io::stdout()).write_all(&script).map_err(Failure::from)
            }
        };
        report(done)
    }

    /// The guest that the command is about, if it names no game of the program.
    fn guest<'a>(
        &self,
        common: &Common,
        find: FindGuest<'a>,
    ) -> Result<Option<Box<dyn Guest + 'a>>> {
        let is_unlisted =
            |game: &&str| catalogue::find(&self.games, name_and_rules(game).0).is_empty();
        Ok(common.game.as_deref().filter(is_unlisted).map(find).transpose()?.flatten())
    }

    fn on_game(&self, verb: &GameVerb, limits: &Limits, find_guest: FindGuest<'_>) -> Result<()> {
        let common = verb.common();
        let guest = self.guest(common, find_guest)?;
        let (named, typed) = match &guest {
            Some(guest) => (Named::Guest(guest.as_ref()), joined(None, &common.position)),
            None => self.choose_game(common.game.as_deref(), &common.position)?,
        };
        let targets = &Targets::of(verb)?;
        let door = Door::CommandLine;
        let reading = Reading::new(common, door, &limits.options, targets);
        let read = |path| reading.file(path);
        let file = common.input.as_deref().map(read).transpose();
        let file = file.map_err(|it| limits.allowance.advise(it))?;
        if !typed.is_empty() && (file.is_some() || verb.batch_file().is_some()) {
            return Err(Failure::input("give the position as arguments or in a file, not both"));
        }

        let has_names = file.is_some() || verb.batch_file().is_some() || typed.contains(['=', ':']);
        if common.hints.column.is_some() && !has_names {
            return Err(Failure::input(
                "--column picks from the file of --input or --batch, and there is none",
            ));
        }

        let position = file.as_ref().map_or(Given::Typed(&typed), Given::File);
        let form = if common.json { Form::Json } else { Form::Text };
        let asked =
            Asked { verb, named, position, limits, targets, form, door, may_read_files: true };
        if !limits.speaks() {
            return Output::new(&mut io::sink())
                .fill(|out| self.answer(asked, &mut io::empty(), out));
        }
        output::deliver(common.output_file(), &limits.bar, |out| {
            self.answer(asked, &mut Blocking(io::stdin()), out)
        })
    }

    fn answer(&self, asked: Asked<'_>, typed: &mut dyn Read, out: &mut Output<'_>) -> Result<()> {
        self.with_request(asked, &mut |request| run::run(request, typed, out))
    }

    fn with_request(
        &self,
        asked: Asked<'_>,
        work: &mut dyn FnMut(&Request<'_>) -> Result<()>,
    ) -> Result<()> {
        let Asked { verb, named, position, limits, targets, form, door, may_read_files } = asked;
        let rules_text = |text| {
            let reading = Reading::new(verb.common(), door, &limits.options, targets);
            RulesText::new(text, reading).with_files(may_read_files)
        };
        let namesakes = match &named {
            Named::Listed { candidates, .. } => &candidates.clone(),
            Named::Guest(_) => &Vec::new(),
        };
        let (subject, rules, game) = match named {
            Named::Guest(guest) => (Subject::Guest(guest), rules_text(None), guest.name().into()),
            Named::Listed { candidates, rules } => {
                let (first, name) = (candidates[0], candidates[0].about.name());
                let game = rules.map_or_else(|| name.into(), |rules| format!("{name}:{rules}"));
                let rules = rules_text(rules.or(first.about.default_rules()));
                let accepts =
                    |game: &&GameType| (game.accepts)(&Source::new(&rules, position, false));
                let accepting = candidates.into_iter().find(accepts).unwrap_or(first);
                (Subject::Listed(accepting), rules, game)
            }
        };
        let Self { program, is_checked, .. } = *self;
        let request = Request {
            verb,
            subject,
            namesakes,
            limits,
            rules: &rules,
            position,
            game,
            program,
            is_checked,
            form,
        };
        if verb.common().misere && subject.is_scored() {
            let name = subject.name();
            return Err(Failure::input(format!(
                "{name} is played for points, so --misere has no meaning"
            )));
        }
        subject.spare_files(targets)?;
        let done = work(&request).map_err(|it| request.advise(it));
        subject.spare_files(targets).and(done)
    }

    /// The games that `game` names, and the position as one text.
    fn choose_game<'a>(
        &'a self,
        game: Option<&'a str>,
        position: &[String],
    ) -> Result<(Named<'a>, String)> {
        let chosen = |candidates, rules, first| {
            Ok((Named::Listed { candidates, rules }, joined(first, position)))
        };
        let (name, rules) = name_and_rules(game.unwrap_or_default());
        let named = catalogue::find(&self.games, name);
        let only_one = self
            .games
            .first()
            .is_some_and(|first| self.games.iter().all(|game| game.about == first.about));
        match game {
            _ if !named.is_empty() => chosen(named, rules, None),
            Some(_) if only_one && name.is_empty() => {
                chosen(self.games.iter().collect(), rules, None)
            }
            _ if only_one => chosen(self.games.iter().collect(), None, game),
            Some(_) => Err(catalogue::unknown(&self.games, name, self.program)),
            None => {
                Err(Failure::input(format!("name a game; `{} games` lists them", self.program)))
            }
        }
    }
}

fn name_and_rules(game: &str) -> (&str, Option<&str>) {
    game.split_once(':').map_or((game, None), |(name, rules)| (name, Some(rules)))
}

fn is_printable(text: &str) -> bool {
    optiplay_teach::printable(text) == text
}

fn joined(first: Option<&str>, rest: &[String]) -> String {
    let words = first.into_iter().chain(rest.iter().map(String::as_str));
    words.map(str::trim).collect::<Vec<_>>().join(" ").trim().to_owned()
}

fn report(done: Result<()>) -> u8 {
    let Err(failure) = done else { return 0 };
    if !failure.message.is_empty() {
        terminal::complain(&failure.message);
    }
    failure.status as u8
}
