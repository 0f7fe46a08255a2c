//! From the game and position that a page names to an open game and a request.

use optiplay_core::{About, Options};
use optiplay_questions::{
    Given, Hints, Move, Named, OpenGame, Refusal, Request, Result, Setup, example_game,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::explorer::Serving;

/// A game and a position, as they would be typed.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct Setting {
    game: String,
    position: String,
    after: String,
    misere: bool,
}

/// What is fixed for all pages.
pub(crate) struct Site {
    pub(crate) serving: Serving,
    start: Setting,
}

impl Site {
    /// A game or position that cannot be read is refused here, as by any other verb.
    pub(crate) fn new(mut serving: Serving) -> Result<Self> {
        let about = serving.game.about();
        let rules = &mut serving.game.rules;
        if matches!(rules.as_deref(), Some("-" | "@-")) {
            let why = "explore reads the game's file many times, so it cannot be standard input";
            return Err(Refusal::input(why));
        }
        if let Some(about) = about.filter(|_| rules.is_none()) {
            let example = Some(about.example_rules()).filter(|rules| !rules.is_empty());
            *rules = about.default_rules().or(example).map(String::from);
        }
        let start = Setting {
            game: serving.game.as_typed(),
            position: serving.position.clone(),
            after: Vec::from_iter(serving.after.iter().map(|mv| mv.trim())).join(" "),
            misere: serving.setup.variant.misere,
        };
        let mut site = Self { serving, start };

        // The door's own game hears of any fault in the rules.
        let try_start = |site: &Self| site.try_out(&site.start, site.serving.game.clone());
        if let Err(refusal) = try_start(&site) {
            if !site.start.position.is_empty() || site.serving.file.is_some() {
                return Err(refusal);
            }
            // The game needs a position, and the page is the place to type another.
            site.start.position = about.map_or("", |about| about.example()).into();
            try_start(&site).map_err(|_| refusal)?;
        }
        Ok(site)
    }

    fn try_out(&self, setting: &Setting, game: Named) -> Result<()> {
        let options = self.serving.setup.allowance.options();
        let mut open = OpenGame::new(game, self.hints(setting), options)?;
        self.with_request(setting, |request| open.state(request).map(drop))
    }

    pub(crate) fn page(&self) -> String {
        let own = self.serving.game.about();
        // A game that needs a file is on offer only if it has been given one.
        let can_open = |about: &About| {
            let example = Setting {
                game: example_game(about),
                position: about.example().into(),
                after: String::new(),
                misere: false,
            };
            own == Some(*about)
                || self.find(&example).and_then(|it| self.try_out(&example, it)).is_ok()
        };
        let entry =
            |name, rules, position| json!({"name": name, "rules": rules, "position": position});
        let games: Vec<_> = match own {
            None => vec![entry(self.start.game.as_str(), "", self.start.position.as_str())],
            Some(_) => {
                let listed = self.serving.catalogue.entries().filter(can_open);
                listed.map(|it| entry(it.name(), it.example_rules(), it.example())).collect()
            }
        };
        let explorer = json!({"games": games, "start": self.start});
        optiplay_teach::page::explorer(&explorer, self.serving.hide_answers)
    }

    /// The files, the hints and the choice of solver are meant for the first game alone.
    fn is_own(&self, setting: &Setting) -> bool {
        setting.game == self.start.game
    }

    fn find(&self, setting: &Setting) -> Result<Named> {
        if self.is_own(setting) {
            return Ok(self.serving.game.copy());
        }
        let mut named = self.serving.catalogue.find(&setting.game)?;
        named.may_read_files = false;
        Ok(named)
    }

    fn hints(&self, setting: &Setting) -> Hints {
        if self.is_own(setting) { self.serving.hints.clone() } else { Hints::default() }
    }

    pub(crate) fn open(&self, setting: &Setting, options: Options) -> Result<OpenGame> {
        OpenGame::new(self.find(setting)?, self.hints(setting), options)
    }

    pub(crate) fn with_request<T>(
        &self,
        setting: &Setting,
        ask: impl FnOnce(&Request<'_>) -> T,
    ) -> T {
        let Serving { setup, file, after, .. } = &self.serving;
        let is_own = self.is_own(setting);
        let mut own = if is_own { setup.clone() } else { Setup::new(setup.allowance) };
        own.variant.no_symmetry = setup.variant.no_symmetry;
        own.variant.misere = setting.misere;
        // Moves that were given one by one stay apart.
        let is_as_given = setting.after == self.start.after;
        let names = if is_as_given { after } else { std::slice::from_ref(&setting.after) };
        let after = Vec::from_iter(names.iter().cloned().map(Move::Named));
        let position = match file {
            Some(file) if is_own && setting.position.is_empty() => Given::File(file),
            _ => Given::Typed(setting.position.trim()),
        };
        ask(&Request { after: &after, ..Request::new(&own, position) })
    }
}
