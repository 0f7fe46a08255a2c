//! From the game and position that a page names to an open game.

use itertools::Itertools;
use optiplay_core::erased::AnyGame;
use optiplay_core::{About, Options};
use optiplay_read::Played;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::args::{Common, Exploration, GameVerb, Solver};
use crate::door::Door;
use crate::failure::{Failure, Result};
use crate::hints::HintFlags;
use crate::host::{FindGuest, Guest, MakeGuest};
use crate::limits::{Allowance, Limits};
use crate::print::Form;
use crate::reading::{Reading, TextFile};
use crate::request::Opened;
use crate::source::Given;
use crate::targets::Targets;
use crate::{Asked, Cli, Named, catalogue};

/// A game and a position, as they would be typed.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) struct Setting {
    game: String,
    position: String,
    after: String,
    misere: bool,
}

/// What the command has fixed for all pages.
pub(super) struct Site {
    cli: Cli,
    common: Common,
    pub(super) allowance: Allowance,
    start: Setting,
    /// The position of `--input`, which stands for an empty one.
    file: Option<TextFile>,
    /// A guest is the only game on offer.
    guest: Option<MakeGuest>,
    hidden_answers: bool,
}

/// Gets the game, its start, and a guest that must be told when the work pauses.
type Work<'a> = &'a mut dyn FnMut(AnyGame<'_>, Played, Option<&dyn Guest>) -> Result<()>;

impl Site {
    /// A game or position that cannot be read is refused here, as by any other verb.
    pub(super) fn new(
        cli: &Cli,
        flags: &Exploration,
        allowance: Allowance,
        find_guest: FindGuest<'_>,
    ) -> Result<Self> {
        let (common, options) = (flags.common.clone(), allowance.options());
        let first = cli.games.first().map(|game| game.about.name());
        let guest = cli.guest(&common, find_guest)?;
        let (named, position) = match (&guest, common.game.as_deref()) {
            (Some(guest), _) => {
                (Named::Guest(guest.as_ref()), crate::joined(None, &common.position))
            }
            (None, game) => cli.choose_game(game.or(first), &common.position)?,
        };
        let (game, example) = match named {
            Named::Guest(guest) => (guest.name().to_owned(), ""),
            Named::Listed { rules: Some("-" | "@-"), .. } => {
                let why =
                    "explore reads the game's file many times, so it cannot be standard input";
                return Err(Failure::input(why));
            }
            Named::Listed { candidates, rules } => {
                let about = candidates[0].about;
                let example = Some(about.example_rules()).filter(|rules| !rules.is_empty());
                let rules = rules.or(about.default_rules()).or(example);
                ([about.name()].into_iter().chain(rules).join(":"), about.example())
            }
        };
        let (door, targets) = (Door::CommandLine, &Targets::default());
        let read = |path| Reading::new(&common, door, &options, targets).file(path);
        let after = common.after.iter().map(|mv| mv.trim()).join(" ");
        let mut site = Self {
            cli: cli.clone(),
            allowance,
            start: Setting { game, position, after, misere: common.misere },
            file: common.input.as_deref().map(read).transpose()?,
            guest: guest.as_ref().map(|guest| guest.copies()),
            hidden_answers: flags.hide_answers,
            common: common.clone(),
        };

        let try_start = |site: &Self| site.open(&site.start, door, &options, &mut |_, _, _| Ok(()));
        if let Err(failure) = try_start(&site) {
            if !site.start.position.is_empty() || site.file.is_some() {
                return Err(failure);
            }
            // The game needs a position, and the page is the place to type another.
            site.start.position = example.into();
            try_start(&site).map_err(|_| failure)?;
        }
        Ok(site)
    }

    pub(super) fn page(&self) -> String {
        let options = self.allowance.options();
        // A game that needs a file is on offer only if the command has named one.
        let can_open = |about: &About| {
            let game =
                [about.name(), about.example_rules()].iter().filter(|it| !it.is_empty()).join(":");
            let example = Setting {
                game,
                position: about.example().into(),
                after: String::new(),
                misere: false,
            };
            about.name() == crate::name_and_rules(&self.start.game).0
                || self.open(&example, Door::Page, &options, &mut |_, _, _| Ok(())).is_ok()
        };
        let listed = self.cli.games.iter().map(|game| game.about).dedup().filter(can_open).map(|about| {
            json!({"name": about.name(), "rules": about.example_rules(), "position": about.example()})
        });
        let games = match self.guest {
            Some(_) => {
                vec![json!({"name": self.start.game, "rules": "", "position": self.start.position})]
            }
            None => listed.collect(),
        };
        let explorer = json!({"games": games, "start": self.start});
        optiplay_teach::page::explorer(&explorer, self.hidden_answers)
    }

    pub(super) fn open(
        &self,
        setting: &Setting,
        door: Door,
        options: &Options,
        work: Work<'_>,
    ) -> Result<()> {
        // The command's files and its choice of solver are meant for its own game.
        let is_own = setting.game == self.start.game;
        let mut common = self.common.clone();
        common.misere = setting.misere;
        if setting.after != self.start.after {
            common.after = vec![setting.after.clone()];
        }
        if !is_own {
            common = Common {
                solver: Solver(None),
                load: None,
                endless_wins: None,
                tolerance: None,
                exact: false,
                hints: HintFlags::default(),
                ..common
            };
        }
        let guest = self.guest.as_ref().filter(|_| is_own).map(|make| make());
        let (name, rules) = crate::name_and_rules(&setting.game);
        let named = match (&guest, catalogue::find(&self.cli.games, name)) {
            (Some(guest), _) => Named::Guest(guest.as_ref()),
            (None, candidates) if !candidates.is_empty() => Named::Listed { candidates, rules },
            _ => return Err(Failure::input(format!("no game here is called {name:?}"))),
        };
        let position = match &self.file {
            Some(file) if is_own && setting.position.is_empty() => Given::File(file),
            _ => Given::Typed(setting.position.trim()),
        };
        let verb = &GameVerb::Lesson { hide_answers: false, common };
        let limits = &Limits::hosted(self.allowance, options);
        let targets = &Targets::default();
        let asked = Asked {
            verb,
            named,
            position,
            limits,
            targets,
            form: Form::Json,
            door,
            may_read_files: is_own,
        };
        self.cli.with_request(asked, &mut |request| {
            request.open(position, |Opened { mut game, source, .. }| {
                let start = request.start(&mut game, source)?;
                work(game, start, guest.as_deref())
            })
        })
    }
}
