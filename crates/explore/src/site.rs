//! From the game and position that a page names to an open game and a request.

use optiplay_core::{About, Options};
use optiplay_questions::{
    Files, Given, Hints, Move, Named, OpenGame, Refusal, Request, Result, Setup, example_game,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::explorer::Serving;
use crate::hints;

/// A game and a position, as they would be typed.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Setting {
    game: String,
    position: String,
    after: String,
    misere: bool,
    #[serde(default)]
    hints: Vec<String>,
}

impl Setting {
    /// What stands before the colon.
    pub(crate) fn name(&self) -> &str {
        self.game.split(':').next().unwrap_or_default()
    }
}

/// A game in the page's list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    name: String,
    title: String,
    example: Setting,
    takes_rules: bool,
    takes_misere: bool,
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
            hints: Vec::new(),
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

    fn try_out(&self, setting: &Setting, game: Named) -> Result<OpenGame> {
        let options = self.serving.setup.allowance.options();
        let mut open = OpenGame::new(game, self.hints(setting)?, options)?;
        self.with_request(setting, |request| open.state(request).map(drop))?;
        Ok(open)
    }

    pub(crate) fn page(&self) -> String {
        let Serving { catalogue, game, file, hide_answers, opens_on_course, .. } = &self.serving;
        let own = || self.entry(&self.start.game, self.start.game.clone(), self.start.clone());
        let listed = |about: About| {
            let position = about.example().into();
            let example = Setting { game: example_game(&about), position, ..Setting::default() };
            let entry = |example| self.entry(about.name(), title(&about), example);
            // A game that needs a file is on offer only if it has been given one.
            entry(example)
                .or_else(|| entry(self.start.clone()).filter(|_| game.about() == Some(about)))
        };
        let games: Vec<_> = match game.about() {
            Some(_) => catalogue.entries().filter_map(listed).collect(),
            None => own().into_iter().collect(),
        };
        let has_course = catalogue.has_course() && game.about().is_some();
        let explorer = json!({
            "games": games,
            "start": self.start,
            "hasFile": file.is_some(),
            "hasCourse": has_course,
            "opensOnCourse": has_course && *opens_on_course,
        });
        optiplay_teach::page::explorer(&explorer, *hide_answers)
    }

    /// What a game takes is found by trying. `None` if its example cannot be opened.
    fn entry(&self, name: &str, title: String, example: Setting) -> Option<Entry> {
        let open = |setting| self.find(setting).and_then(|game| self.try_out(setting, game));
        let misere = Setting { misere: true, ..example.clone() };
        let takes_rules = open(&example).ok()?.has_read_rules();
        let takes_misere = open(&misere).is_ok();
        Some(Entry { name: name.into(), title, example, takes_rules, takes_misere })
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
        named.files = Files::Forbidden;
        Ok(named)
    }

    /// The game by its own name, with the rules that it has by default.
    pub(crate) fn proper_name(&self, setting: &Setting) -> Result<String> {
        let mut named = self.find(setting)?;
        let default = named.about().and_then(|about| about.default_rules());
        named.rules = named.rules.or(default.map(String::from));
        Ok(named.as_typed())
    }

    fn hints(&self, setting: &Setting) -> Result<Hints> {
        let own = if self.is_own(setting) { self.serving.hints.clone() } else { Hints::default() };
        hints::apply(own, &setting.hints)
    }

    pub(crate) fn open(&self, setting: &Setting, options: Options) -> Result<OpenGame> {
        OpenGame::new(self.find(setting)?, self.hints(setting)?, options)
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

/// With the credit in brackets that may end its rules, such as `(LeetCode 877)`.
fn title(about: &About) -> String {
    let title = about.title().unwrap_or(about.name());
    match about.rules().rsplit_once(". (").filter(|(_, credit)| credit.ends_with(')')) {
        Some((_, credit)) => format!("{title} ({credit}"),
        None => title.into(),
    }
}
